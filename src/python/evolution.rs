//! An evolution, as Python holds it.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use serde_json::{Value, json};

use super::job::wait_for;
use super::level::Level;
use super::parts::{Functions, Population, PresentCaller};
use super::program::Program;
use super::{warn, world};
use crate::error::{Error, Note, Result};
use crate::gp::{self, Changes, Evolved, RunFolder, Setting};
use crate::picture::Picture;
use crate::search::Sample;
use crate::threads::thread_pool;

/// How a run begins.
#[derive(FromPyObject)]
pub(super) struct Start {
    settings: String,
    config: Option<PathBuf>,
    levels: Vec<Py<Level>>,
    functions: Functions,
    out: Option<PathBuf>,
    resume: bool,
    threads: usize,
}

impl Start {
    /// Nothing is created until the input is known to be good.
    fn prepare(self, caller: &PresentCaller) -> Result<(gp::Evolution, Vec<Note>)> {
        let typed = world::changes(&self.settings)?;
        let changes = typed.clone().over(self.config.as_deref().map(Changes::load).transpose()?.unwrap_or_default());
        let levels = self.levels.iter().map(|level| level.get().0.clone()).collect();
        let mut notes: Vec<Note> = Vec::new();
        let mut evolution = if let Some(out) = self.out.as_ref().filter(|out| self.resume && RunFolder::holds_run(out))
        {
            let folder = RunFolder::open(out)?;
            let settings = changes.applied_to(folder.settings()?)?;
            let parts = self.functions.into_parts(caller, settings.rules()?, self.threads);
            gp::Evolution::resume_with_parts(folder, settings, levels, parts)?
        } else {
            self.out.as_deref().map_or(Ok(()), RunFolder::check_free)?;
            notes.extend(self.resume.then(|| RunFolder::NOTHING_TO_RESUME.to_owned().into()));
            let settings = changes.with_movement_of(typed.given.from.as_deref().unwrap_or_default())?.resolve()?;
            let parts = self.functions.into_parts(caller, settings.rules()?, self.threads);
            let evolution = gp::Evolution::with_parts(settings, levels, parts)?;
            self.out.iter().try_fold(evolution, |evolution, out| evolution.saving_to(RunFolder::create(out)?))?
        };
        notes.extend(evolution.drain_notes().into_iter().chain(typed.unread_defaults(evolution.settings())));
        Ok((evolution, notes))
    }
}

/// Its methods take it mutably, so a callback that uses its own evolution gets an error, and not a deadlock.
#[pyclass(module = "hampton._native")]
pub(super) struct Evolution {
    /// `None` once it is closed. A job that Ctrl-C has left behind may still hold the lock.
    evolution: Arc<Mutex<Option<gp::Evolution>>>,
    caller: PresentCaller,
    pool: Arc<rayon::ThreadPool>,
}

impl Evolution {
    fn with<T: Send + 'static>(
        &mut self,
        py: Python<'_>,
        job: impl FnOnce(&mut gp::Evolution) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let (evolution, present, pool) = (self.evolution.clone(), self.caller.clone(), self.pool.clone());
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

fn state(evolution: &gp::Evolution) -> Value {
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
            let value = |&setting: &Setting| (setting.name().replace('-', "_"), evolution.settings().value(setting));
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

    /// The champion, the front, the rest as JSON, and the picture of the history.
    fn finish(&mut self, py: Python<'_>) -> PyResult<(Program, Vec<Program>, String, String)> {
        self.with(py, |evolution| {
            let Evolved { champion, front, coverage, history, stopped } = evolution.finish()?;
            let front = front.iter().map(|member| Program(member.named_after(&champion))).collect();
            let rest = json!({ "stopped": stopped, "test_covers": coverage }).to_string();
            Ok((Program(champion), front, rest, Picture::of_history("Evolution", &history).to_svg().to_owned()))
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
