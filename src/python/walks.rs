//! Finished walks, as Python holds them.

use std::sync::Arc;

use numpy::PyArray1;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;

use super::job::on_threads;
use super::level::Level;
use super::pickles::{PickledWalks, from_json, to_json};
use super::program::Program;
use super::walk::{Walk, coordinates};
use crate::error::Result;
use crate::map::Terrain;
use crate::names;
use crate::program::NamedProgram;
use crate::task::{self, WalkSummary};
use crate::walk::{self, Look, Outcome};

#[pyclass(frozen, module = "hampton._native")]
pub(super) struct Walks {
    pub walks: Arc<task::Walks>,
    /// The programs' names, if they have any.
    pub names: Vec<String>,
    /// For replaying the walks.
    pub threads: usize,
}

impl Walks {
    fn figures<'py, T: numpy::Element>(&self, py: Python<'py>, figure: fn(&WalkSummary) -> T) -> Bound<'py, PyAny> {
        PyArray1::from_iter(py, self.walks.summaries.iter().map(figure)).into_any()
    }

    fn measured<T: Send + 'static>(&self, py: Python<'_>, measure: fn(&walk::Walk) -> T) -> PyResult<Vec<T>> {
        let walks = self.walks.clone();
        on_threads(py, self.threads, move |_| Ok(walks.measure(measure)))
    }

    fn counted<'py>(&self, py: Python<'py>, count: impl Fn(&Look) -> u64) -> PyResult<Bound<'py, PyAny>> {
        if self.walks.looks.get().is_none() {
            let walks = self.walks.clone();
            on_threads(py, self.threads, move |_| Ok(walks.looks().len()))?;
        }
        Ok(PyArray1::from_iter(py, self.walks.looks().iter().map(|look| count(look) as i64)).into_any())
    }

    fn program(&self, index: usize) -> NamedProgram {
        NamedProgram::new(self.names.get(index).map_or("tree", String::as_str), self.walks.programs[index].clone())
    }
}

#[pymethods]
impl Walks {
    #[staticmethod]
    fn outcomes() -> Vec<&'static str> {
        Outcome::ALL.iter().map(|outcome| outcome.name()).collect()
    }

    fn count(&self) -> usize {
        self.walks.summaries.len()
    }

    /// Counts are signed, so that subtracting them does not wrap around.
    fn column<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        Ok(match name {
            "program" => self.figures(py, |walk| walk.program as i64),
            "case" => self.figures(py, |walk| walk.case as i64),
            "outcome" => self.figures(py, |walk| walk.outcome as i64),
            "arrived" => self.figures(py, WalkSummary::arrived),
            "moves" => self.figures(py, |walk| walk.moves as i64),
            "turns" => self.figures(py, |walk| walk.turns as i64),
            "cost" => self.figures(py, |walk| walk.cost),
            "optimum" => self.figures(py, |walk| walk.optimum),
            "efficiency" => self.figures(py, |walk| walk.efficiency),
            "nearest" => self.figures(py, |walk| i64::from(walk.nearest)),
            "end_x" => self.figures(py, |walk| i64::from(walk.end.x)),
            "end_y" => self.figures(py, |walk| i64::from(walk.end.y)),
            "error" => self.figures(py, |walk| walk.error),
            "game_turns" => self.figures(py, |walk| walk.game_turns as i64),
            "reversals" => self.counted(py, |look| look.reversals)?,
            "revisits" => self.counted(py, |look| look.revisits)?,
            "along_walls" => self.counted(py, |look| look.along_walls)?,
            "detour" => self.counted(py, |look| look.detour)?,
            "expanded" => self.counted(py, |look| look.expanded)?,
            _ => return Err(PyKeyError::new_err(name.to_owned())),
        })
    }

    /// The moves into cells of a kind that any of the maps or programs names.
    fn entered<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        let of_maps = self.walks.cases.iter().map(|case| case.map.terrain());
        let all = of_maps.chain(self.walks.programs.iter().map(crate::Program::terrain));
        let terrain = self.walks.task.terrain(&all.fold(Terrain::default(), |all, next| all.over(next)))?;
        let kind =
            names::find("kind", name, &terrain.kinds().map(|kind| (&*kind.name, kind.cell)).collect::<Vec<_>>())?;
        self.counted(py, |look| look.entered(kind))
    }

    #[staticmethod]
    fn of_json(json: &str) -> Result<Self> {
        let (walks, names) = from_json::<PickledWalks>(json)?.walks()?;
        Ok(Self { walks: Arc::new(walks), names, threads: 0 })
    }

    fn json(&self) -> String {
        to_json(&PickledWalks::of(&self.walks, (0..self.walks.programs.len()).map(|it| self.program(it)).collect()))
    }

    fn paths<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyArray1<i32>>>> {
        let paths = self.measured(py, |walk| coordinates(&walk.path))?;
        Ok(paths.into_iter().map(|path| PyArray1::from_vec(py, path)).collect())
    }

    fn programs(&self) -> Vec<Program> {
        (0..self.walks.programs.len()).map(|index| Program(self.program(index))).collect()
    }

    fn cases(&self) -> Vec<Level> {
        self.walks.cases.iter().map(|case| Level(case.clone().into())).collect()
    }

    fn replay(&self, py: Python<'_>, index: usize) -> Walk {
        let WalkSummary { program, case, .. } = self.walks.summaries[index];
        let (name, case) = (self.program(program).name, self.walks.cases[case].clone());
        py.detach(|| Walk { optimum: case.optimum(self.walks.rules), name, case, walk: self.walks.replay(index) })
    }
}
