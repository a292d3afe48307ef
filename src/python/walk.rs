//! One finished walk, as Python holds it.

use numpy::PyArray1;
use pyo3::prelude::*;
use serde_json::json;

use crate::map::{Case, Position};
use crate::picture::Picture;

/// The columns and rows of a path, by turns.
pub(super) fn coordinates(path: &[Position]) -> Vec<i32> {
    path.iter().flat_map(|at| [at.x, at.y]).collect()
}

#[pyclass(frozen, module = "hampton._native")]
pub(super) struct Walk {
    pub name: String,
    pub case: Case,
    pub optimum: Option<f64>,
    pub walk: crate::walk::Walk,
}

#[pymethods]
impl Walk {
    fn json(&self) -> String {
        let Self { walk, optimum, .. } = self;
        let figures = json!({
            "outcome": walk.outcome, "moves": walk.moves, "turns": walk.turns, "cost": walk.cost,
            "optimum": optimum, "efficiency": optimum.map_or(0.0, |optimum| walk.efficiency(optimum)),
            "reversals": walk.reversals(), "revisits": walk.revisits(),
        });
        figures.to_string()
    }

    fn path<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i32>> {
        PyArray1::from_vec(py, coordinates(&self.walk.path))
    }

    fn svg(&self, py: Python<'_>) -> String {
        py.detach(|| Picture::of_walks(&self.case, &[(&self.name, &self.walk)]).to_svg().to_owned())
    }
}
