//! `evaluate`, `compare` and `verify`.

use std::sync::Arc;

use pyo3::prelude::*;
use serde_json::json;

use super::job::on_threads;
use super::program::Program;
use super::walks::Walks;
use super::warn;
use super::world::{DIALS, DRAWING, GAME, MapSource, READING, RULES, World};
use crate::error::{Error, Result};
use crate::gp::Setting;
use crate::picture::Picture;
use crate::solve::{Solver, SolverSettings};
use crate::study::{self, Comparison, Verification, Walker};

/// The arguments that the three have in common.
#[derive(FromPyObject)]
pub(super) struct Study {
    programs: Vec<Py<Program>>,
    maps: Option<Vec<MapSource>>,
    cases: Option<usize>,
    threads: usize,
    settings: String,
}

#[pyfunction]
pub(super) fn evaluate(py: Python<'_>, study: Study) -> PyResult<Walks> {
    let Study { programs, maps, cases, threads, settings } = study;
    let (walks, notes) = on_threads(py, threads, move |_| {
        let mut world = World::new(&settings, &[RULES, DIALS, READING, DRAWING])?;
        let programs = world.programs(programs.iter().map(|program| &program.get().0))?;
        world.note_idle_dials(&programs, &[]);
        let (names, programs): (_, Vec<_>) = programs.into_iter().map(|named| (named.name, named.program)).unzip();
        let walks = crate::task::Walks::of(&programs, world.cases(maps.as_deref(), cases)?.cases(), world.rules)?;
        Ok((Walks { walks: Arc::new(walks), names, threads }, world.notes))
    })?;
    warn(py, notes).map(|()| walks)
}

#[pyclass(frozen, module = "hampton._native")]
pub(super) struct Report(study::Report);

#[pymethods]
impl Report {
    /// Each walker's standing, and its difference from the first walker.
    fn standings(&self) -> String {
        let standings = self.0.standings();
        let differences: Vec<_> = (0..standings.len()).map(|walker| self.0.difference(walker, 0)).collect();
        json!({ "standings": standings, "differences": differences, "unreachable": self.0.unreachable() }).to_string()
    }

    fn per_case(&self) -> String {
        serde_json::to_string(&self.0.rows().collect::<Vec<_>>()).unwrap_or_default()
    }

    fn svg(&self) -> String {
        Picture::of_report(&self.0).to_svg().to_owned()
    }
}

#[pyfunction]
pub(super) fn compare(
    py: Python<'_>,
    study: Study,
    against: Vec<String>,
    guarded: bool,
    progress: Py<PyAny>,
) -> PyResult<Report> {
    let Study { programs, maps, cases, threads, settings } = study;
    let (report, notes) = on_threads(py, threads, move |caller| {
        let mut world = World::new(&settings, &[RULES, DIALS, READING, DRAWING, GAME])?;
        let (seed, programs) = (world.settings.seed, world.programs(programs.iter().map(|program| &program.get().0))?);
        let game = world.settings.game(seed)?;
        let solvers = Solver::named(&against, game.is_some())?;
        world.note_idle_dials(&programs, &solvers);
        let settings = SolverSettings { seed, ..<_>::default() }.turned(world.dials());
        let solvers = solvers.into_iter().map(|solver| Walker::solver(solver, &settings));
        let walkers: Vec<_> = programs.iter().map(|named| Walker::program(named, guarded)).chain(solvers).collect();
        if walkers.is_empty() {
            return Err(Error::input("there is nothing to compare").with_help("give a program or a solver"));
        }
        let comparison = game.into_iter().fold(world.cases(maps.as_deref(), cases)?, Comparison::in_game);
        let progress = caller.reporting_to(progress);
        Ok((comparison.run_in_stages(&walkers, |_, due| progress(0, due), &progress)?, world.notes))
    })?;
    warn(py, notes).map(|()| Report(report))
}

/// The verdict as JSON, and its picture.
#[pyfunction]
pub(super) fn verify(py: Python<'_>, study: Study, guarded: bool, progress: Py<PyAny>) -> PyResult<(String, String)> {
    let Study { programs, maps, cases, threads, settings } = study;
    let (verdict, notes) = on_threads(py, threads, move |caller| -> Result<_> {
        let mut world = World::new(&settings, &[RULES, DIALS, READING, &[Setting::Seed]])?;
        let mut programs = world.programs(programs.iter().map(|program| &program.get().0))?;
        world.note_idle_dials(&programs, &[]);
        let program = programs.remove(0).program;
        let levels = world.levels(&maps.unwrap_or_default())?;
        let pairs = cases.map(|cases| cases as u64);
        let verification = Verification { rules: world.rules, guarded, pairs, seed: world.settings.seed };
        let verdict = verification.run_with_progress(&program, &levels, caller.reporting_to(progress))?;
        Ok(((json!(verdict).to_string(), Picture::of_verdict(&levels, &verdict).to_svg().to_owned()), world.notes))
    })?;
    warn(py, notes).map(|()| verdict)
}
