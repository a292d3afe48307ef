//! The module `hampton._native`, which the package in `python/hampton` wraps. It is not public. Settings and tables
//! cross as JSON, so that their names and checks are those of the command.
//!
//! | Module | Job |
//! |---|---|
//! | `errors` | Errors as exceptions, and notes as warnings |
//! | `job` | Working without the interpreter's lock, and calling back into Python |
//! | `world` | The settings, programs and maps of a call |
//! | `program`, `level`, `walk`, `walks` | Those values, as Python holds them |
//! | `pickles` | Maps and walks on their way to another process |
//! | `view`, `policy`, `environment` | What a Python policy sees; as a walker; and our tasks for Gymnasium |
//! | `study` | `evaluate`, `compare` and `verify` |
//! | `parts` | Python functions as the parts of an evolution |
//! | `task` | Gymnasium's environments as a task |
//! | `evolution` | The whole run |

// PyO3 hands over most arguments by value, and each class is named after the value that it holds.
#![allow(clippy::needless_pass_by_value, clippy::struct_field_names)]

mod environment;
mod errors;
mod evolution;
mod job;
mod level;
mod parts;
mod pickles;
mod policy;
mod program;
mod study;
mod task;
mod view;
mod walk;
mod walks;
mod world;

use pyo3::prelude::*;

use self::errors::{IllegalTree, warn};

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        environment::{Environment, Episode},
        errors::{Error, IllegalTree},
        evolution::Evolution,
        level::{Level, read_maps},
        parts::{Population, PrimitiveSet},
        program::Program,
        study::{Cases, Report, compare, evaluate, solver_settings, verify},
        task::play,
        walk::Walk,
        walks::Walks,
    };

    #[pyo3::pyfunction]
    fn pareto_ranks(points: Vec<Vec<f64>>) -> crate::Result<Vec<usize>> {
        crate::pareto_ranks(&points)
    }

    #[pyo3::pyfunction]
    fn hypervolume(points: Vec<Vec<f64>>, reference: Vec<f64>) -> crate::Result<f64> {
        crate::hypervolume(&points, &reference)
    }

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
