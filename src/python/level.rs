//! A map with its ends, as Python holds it.

use std::path::PathBuf;

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use super::job::on_threads;
use super::pickles::{PickledLevel, from_json, to_json};
use super::warn;
use super::world::{DRAWING, MapSource, READING, World};
use crate::error::Result;
use crate::map::{self, Position, Size};
use crate::picture::Picture;

#[pyclass(frozen, module = "hampton._native")]
pub(super) struct Level(pub map::Level);

impl FromPyObject<'_, '_> for MapSource {
    type Error = PyErr;

    fn extract(map: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match map.cast::<Level>() {
            Ok(level) => Ok(Self::Level(level.get().0.clone().into())),
            Err(_) => map.extract().map(Self::Path),
        }
    }
}

#[pymethods]
impl Level {
    #[staticmethod]
    fn of_text(py: Python<'_>, name: &str, text: &str, settings: &str) -> PyResult<Self> {
        let mut reader = World::new(settings, &[READING])?.reader()?;
        let level = reader.parse(name, text.as_bytes())?;
        warn(py, reader.finish()).map(|()| Self(map::Level { name: name.into(), file: None, ..level }))
    }

    /// `cells` has the index in `values` of each cell, row by row. A cell with no value there is a wall.
    #[staticmethod]
    fn of_array(
        name: &str,
        shape: (usize, usize),
        values: Vec<String>,
        cells: PyReadonlyArray1<'_, usize>,
        settings: &str,
    ) -> PyResult<Self> {
        let ((height, width), reader) = (shape, World::new(settings, &[READING])?.reader()?);
        Ok(Self(reader.read_array(name, Size::new(width, height)?, &values, cells.as_slice()?)?))
    }

    #[staticmethod]
    fn generate(py: Python<'_>, count: usize, settings: &str) -> PyResult<Vec<Self>> {
        let mut world = World::new(settings, &[DRAWING])?;
        let cases = on_threads(py, 0, move |_| world.cases(None, Some(count)))?;
        Ok(cases.cases().iter().map(|case| Self(case.clone().into())).collect())
    }

    #[staticmethod]
    fn of_json(json: &str) -> Result<Self> {
        from_json::<PickledLevel>(json)?.level().map(Self)
    }

    fn json(&self) -> String {
        to_json(&PickledLevel::of(self.0.clone()))
    }

    fn with_ends(&self, start: Option<[i32; 2]>, goal: Option<[i32; 2]>) -> Result<Self> {
        self.0.with_ends(start.map(Position::from), goal.map(Position::from)).map(Self)
    }

    fn name(&self) -> &str {
        self.0.name()
    }

    fn shape(&self) -> (usize, usize) {
        (self.0.map.height(), self.0.map.width())
    }

    /// The start and the goal, where the map settles them.
    fn ends(&self) -> [Option<(i32, i32)>; 2] {
        let given = self.0.given_cases(map::Rules::default()).first().map(|case| [case.start, case.goal].map(Some));
        given.unwrap_or([self.0.start, self.0.goals.first().copied()]).map(|end| end.map(|at| (at.x, at.y)))
    }

    /// Row by row, with -1 for a wall.
    fn penalties<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        let map = &self.0.map;
        PyArray1::from_iter(py, map.positions().map(|at| map.cell(at).penalty().map_or(-1, i64::from)))
    }

    fn text(&self) -> String {
        self.0.to_rows()
    }

    fn svg(&self, py: Python<'_>) -> String {
        py.detach(|| Picture::of_level(&self.0).to_svg().to_owned())
    }
}

#[pyfunction]
pub(super) fn read_maps(py: Python<'_>, path: PathBuf, settings: &str) -> PyResult<Vec<Level>> {
    let mut world = World::new(settings, &[READING])?;
    let (levels, notes) = on_threads(py, 0, move |_| Ok((world.levels(&[MapSource::Path(path)])?, world.notes)))?;
    warn(py, notes).map(|()| levels.into_iter().map(Level).collect())
}
