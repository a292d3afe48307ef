//! An evolution, as Python holds it.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use serde_json::{Value, json};

use super::job::{PresentCaller, wait_for};
use super::level::Level;
use super::parts::{Functions, Population};
use super::program::Program;
use super::task::Environments;
use super::{warn, world};
use crate::error::{Error, Note, Result};
use crate::gp::{Evolved, FrontMember, Setting, Settings};
use crate::picture::Picture;
use crate::run::{self, Out};
use crate::search::Sample;
use crate::threads::thread_pool;

/// How a run begins.
#[derive(FromPyObject)]
pub(super) struct Start {
    settings: String,
    config: Option<PathBuf>,
    levels: Vec<Py<Level>>,
    /// Those of the programs to go on from that the settings have as text.
    programs: Vec<Py<Program>>,
    functions: Functions,
    task: Option<Environments>,
    out: Option<PathBuf>,
    resume: bool,
    threads: usize,
}

impl Start {
    fn prepare(self, caller: &PresentCaller) -> Result<(run::Evolution, Vec<Note>)> {
        let task = self.task.map(|task| task.into_parts(caller)).unwrap_or_default();
        let mut typed = world::changes(&self.settings)?.with_task_of(&task)?;
        typed.runs.extend(Settings::of_runs(self.programs.iter().map(|program| &program.get().0)));
        let start = run::Start {
            typed,
            config: self.config,
            levels: self.levels.iter().map(|level| level.get().0.clone()).collect(),
            out: self.out.map_or(Out::Nowhere, Out::At),
            resume: self.resume,
        };
        let mut evolution =
            start.evolution(|settings| Ok(self.functions.added_to(task, caller, settings.rules()?, self.threads)))?;
        let notes = evolution.drain_notes();
        Ok((evolution, notes))
    }
}

/// Its methods take it mutably, so a callback that uses its own evolution gets an error, and not a deadlock.
#[pyclass(module = "hampton._native")]
pub(super) struct Evolution {
    /// `None` once it is closed. A job that Ctrl-C has left behind may still hold the lock.
    evolution: Arc<Mutex<Option<run::Evolution>>>,
    caller: PresentCaller,
    pool: Arc<rayon::ThreadPool>,
}

impl Evolution {
    fn with<T: Send + 'static>(
        &mut self,
        py: Python<'_>,
        job: impl FnOnce(&mut run::Evolution) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let evolution = self.evolution.clone();
        let present = self.caller.clone();
        let pool = self.pool.clone();
        wait_for(py, move |caller| {
            let mut evolution = evolution.lock().unwrap_or_else(PoisonError::into_inner);
            let evolution = evolution.as_mut().ok_or_else(|| Error::input("the evolution is closed"))?;
            present.set(caller);
            pool.install(|| job(evolution))
        })
    }
}

/// A generation's figures, under the names that `history.csv` gives them.
fn record(Sample { step, evaluations, mean, best, best_so_far, statistics }: &Sample) -> Value {
    let figures = [("training_mean", mean), ("training_best", best), ("validation_best_so_far", best_so_far)];
    let counts = [("generation", step), ("evaluations", evaluations)].map(|(name, count)| (name.into(), json!(count)));
    let figures = figures.map(|(name, figure)| (name.to_owned(), json!(figure)));
    counts.into_iter().chain(figures).chain(statistics.iter().flat_map(crate::search::Statistics::columns)).collect()
}

fn state(evolution: &run::Evolution) -> Value {
    json!({
        "generations": evolution.generations(), "is_finished": evolution.is_finished(),
        "seconds": evolution.elapsed().as_secs_f64(), "last": evolution.history().samples().last().map(record),
    })
}

#[pymethods]
impl Evolution {
    #[new]
    fn new(py: Python<'_>, start: Start) -> PyResult<Self> {
        let (caller, pool) = (PresentCaller::default(), Arc::new(thread_pool(start.threads)?));
        let (present, threads) = (caller.clone(), pool.clone());
        let (evolution, notes) = wait_for(py, move |caller| {
            present.set(caller);
            threads.install(|| start.prepare(&present))
        })?;
        warn(py, notes).map(|()| Self { evolution: Arc::new(Mutex::new(Some(evolution))), caller, pool })
    }

    fn settings(&mut self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |evolution| {
            let values = evolution.settings().to_json();
            let value = |&setting: &Setting| (setting.name().replace('-', "_"), values[setting.name()].clone());
            Ok(Setting::ALL.iter().map(value).collect::<Value>().to_string())
        })
    }

    fn state(&mut self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |evolution| Ok(state(evolution).to_string()))
    }

    /// Returns the state after it.
    fn step(&mut self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |evolution| evolution.step().map(|_| state(evolution).to_string()))
    }

    fn history(&mut self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |evolution| Ok(evolution.history().samples().iter().map(record).collect::<Value>().to_string()))
    }

    fn champion(&mut self, py: Python<'_>) -> PyResult<Option<Program>> {
        self.with(py, |evolution| Ok(evolution.champion().map(Program::from)))
    }

    fn population(&mut self, py: Python<'_>) -> PyResult<Population> {
        self.with(py, |evolution| evolution.population().map(Population))
    }

    /// The champion, the front, the members of any archive, and the rest as JSON.
    fn finish(&mut self, py: Python<'_>) -> PyResult<(Program, Vec<Program>, Vec<Program>, String)> {
        self.with(py, |evolution| {
            let Evolved { champion, front, archive, coverage, history, stopped } = evolution.finish()?;
            let named = |member: &FrontMember| Program(member.named_after(&champion));
            let elites = archive.iter().flat_map(|archive| &archive.members).map(|elite| named(&elite.tree)).collect();
            let archive = archive.map(|archive| {
                let cells: Vec<_> = archive.members.iter().map(|elite| &elite.cell).collect();
                let svg = Picture::of_archive(&archive).to_svg().to_owned();
                json!({ "test": archive.test, "table": archive.table(), "cells": cells, "svg": svg })
            });
            let svg = Picture::of_history("Evolution", &history).to_svg().to_owned();
            let rest = json!({ "stopped": stopped, "test_covers": coverage, "archive": archive, "svg": svg });
            Ok((Program(champion.clone()), front.iter().map(named).collect(), elites, rest.to_string()))
        })
    }

    /// Lets go of the run's folder: now, or else once a job that was left behind has ended.
    fn close(&mut self, py: Python<'_>, waits: bool) -> PyResult<()> {
        let evolution = std::mem::take(&mut self.evolution);
        if !waits {
            return Ok(());
        }
        wait_for(py, move |_| {
            *evolution.lock().unwrap_or_else(PoisonError::into_inner) = None;
            Ok(())
        })
    }
}
