//! `evaluate`, `compare` and `verify`.

use std::sync::Arc;

use pyo3::prelude::*;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::job::{KeptPool, on_threads};
use super::policy::PythonPolicy;
use super::program::Program;
use super::walks::Walks;
use super::warn;
use super::world::{DIALS, DRAWING, GAME, MapSource, READING, RULES, World};
use crate::error::{Error, Result};
use crate::gp::Setting;
use crate::picture::Picture;
use crate::program::NamedProgram;
use crate::solve::{Solver, SolverSettings};
use crate::study::{self, Comparison, Verification, Walker};
use crate::task;

/// The arguments that the three have in common.
#[derive(FromPyObject)]
pub(super) struct Study {
    programs: Vec<Py<Program>>,
    maps: Option<Vec<MapSource>>,
    cases: Option<usize>,
    threads: usize,
    settings: String,
}

impl Study {
    /// Its world, its programs under that world's prices, and its cases.
    fn open(&self) -> Result<(World, Vec<NamedProgram>, task::Cases)> {
        let mut world = World::new(&self.settings, &[RULES, DIALS, READING, DRAWING, GAME])?;
        let programs = world.programs(self.programs.iter().map(|program| &program.get().0))?;
        let cases = world.cases(self.maps.as_deref(), self.cases)?.cases().to_vec();
        // Programs that come later may have a movement of their own.
        let rules = if programs.is_empty() { world.given_rules() } else { world.rules };
        let cases = match world.settings.game(world.settings.seed)? {
            Some(game) => task::Cases::new(game.distinct(cases), rules).in_game(game),
            None => task::Cases::new(cases, rules),
        };
        Ok((world, programs, cases))
    }
}

fn walk(cases: &task::Cases, programs: Vec<NamedProgram>, threads: usize) -> Result<Walks> {
    let (names, programs): (_, Vec<_>) = programs.into_iter().map(|named| (named.name, named.program)).unzip();
    Ok(Walks { walks: Arc::new(cases.walk(&programs)?), names, threads })
}

#[pyfunction]
pub(super) fn evaluate(py: Python<'_>, study: Study) -> PyResult<Walks> {
    let (walks, notes) = on_threads(py, study.threads, move |_| {
        let (mut world, programs, cases) = study.open()?;
        world.note_idle_dials(&programs, &[]);
        Ok((walk(&cases.for_one_batch(), programs, study.threads)?, world.notes))
    })?;
    warn(py, notes).map(|()| walks)
}

#[pyclass(frozen, module = "hampton._native")]
pub(super) struct Cases {
    world: World,
    cases: task::Cases,
    threads: KeptPool,
}

#[pymethods]
impl Cases {
    #[new]
    fn new(py: Python<'_>, study: Study) -> PyResult<Self> {
        let threads = KeptPool::new(study.threads);
        let (mut world, _, cases) = threads.run(py, move |_| study.open())?;
        warn(py, std::mem::take(&mut world.notes)).map(|()| Self { world, cases, threads })
    }

    fn count(&self) -> usize {
        self.cases.count()
    }

    fn evaluate(&self, py: Python<'_>, programs: Vec<Py<Program>>) -> PyResult<Walks> {
        let mut world = self.world.clone();
        let cases = self.cases.clone();
        let threads = self.threads.threads;
        world.rules = world.given_rules();
        let programs = world.programs(programs.iter().map(|program| &program.get().0))?;
        world.note_idle_dials(&programs, &[]);
        warn(py, world.notes)?;
        self.threads.run(py, move |_| walk(&cases, programs, threads))
    }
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

/// Those that `compare` sets beside its programs.
#[derive(FromPyObject)]
pub(super) struct Rivals {
    policies: Vec<(String, Py<PyAny>)>,
    solvers: Vec<String>,
    /// The solvers' own, as JSON.
    settings: String,
}

/// The names of the settings that only solvers read.
#[pyfunction]
pub(super) fn solver_settings() -> Vec<String> {
    Solver::unread_settings(&[]).map(|(name, _)| name.replace('-', "_")).collect()
}

fn settings_of(solvers: &[Solver], json: &str, world: &mut World) -> Result<SolverSettings> {
    let given: Map<String, Value> = serde_json::from_str(json).unwrap_or_default();
    for (name, reason) in
        Solver::unread_settings(solvers).filter(|(name, _)| given.contains_key(&name.replace('-', "_")))
    {
        world.notes.push(format!("{} changes nothing: {reason}", name.replace('-', "_")).into());
    }
    let read = |given| SolverSettings::deserialize(Value::Object(given));
    for (name, value) in &given {
        let alone = read(Map::from_iter([(name.clone(), value.clone())]));
        alone.map_err(|cause| Error::input(format!("{name}: {cause}")))?;
    }
    let settings =
        SolverSettings { seed: world.settings.seed, ..read(given).unwrap_or_default() }.turned(world.dials());
    settings.check().map(|()| settings)
}

#[pyfunction]
pub(super) fn compare(
    py: Python<'_>,
    study: Study,
    rivals: Rivals,
    guarded: bool,
    progress: Py<PyAny>,
) -> PyResult<Report> {
    let Study { programs, maps, cases, threads, settings } = study;
    // A policy may have a generator of its own, so it must meet the cases in one order.
    let threads = if rivals.policies.is_empty() { threads } else { 1 };
    let (report, notes) = on_threads(py, threads, move |caller| {
        let mut world = World::new(&settings, &[RULES, DIALS, READING, DRAWING, GAME])?;
        let (seed, programs) = (world.settings.seed, world.programs(programs.iter().map(|program| &program.get().0))?);
        let game = world.settings.game(seed)?;
        let solvers = Solver::named(&rivals.solvers, game)?;
        if rivals.policies.is_empty() {
            world.note_idle_dials(&programs, &solvers);
        }
        let settings = settings_of(&solvers, &rivals.settings, &mut world)?;
        let policies = rivals.policies.into_iter().map(|(name, begin)| {
            Walker::policy(
                &name,
                PythonPolicy { begin: begin.into(), view: world.settings.view, caller: caller.clone() },
            )
        });
        let solvers = solvers.into_iter().map(|solver| Walker::solver(solver, &settings));
        let programs = programs.iter().map(|named| Walker::program(named, guarded));
        let walkers: Vec<_> = programs.chain(policies).chain(solvers).collect();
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
