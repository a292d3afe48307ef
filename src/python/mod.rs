//! The module `hampton._native`, which the package in `python/hampton` wraps. It is not public. Settings and tables
//! cross as JSON, so that their names and checks are those of the command.
//!
//! | Module | Job |
//! |---|---|
//! | `job` | Working without the interpreter's lock, and calling back into Python |
//! | `world` | The settings, programs and maps of a call |
//! | `program`, `level`, `walks` | Those values, as Python holds them |
//! | `study` | `evaluate`, `compare` and `verify` |
//! | `parts` | Python functions as the parts of an evolution |
//! | `evolution` | The whole run |

// PyO3 hands over most arguments by value, and each class is named after the value that it holds.
#![allow(clippy::needless_pass_by_value, clippy::struct_field_names)]

mod evolution;
mod job;
mod level;
mod parts;
mod program;
mod study;
mod walks;
mod world;

use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

use crate::error::{self, ErrorKind, Note};

pyo3::create_exception!(hampton, Error, PyValueError, "A map, a program or a setting is wrong.");
pyo3::create_exception!(hampton, IllegalTree, Error, "A graft or a join would break a rule of the language.");

impl From<error::Error> for PyErr {
    fn from(error: error::Error) -> Self {
        match error.kind() {
            ErrorKind::Input => Error::new_err(error.to_string()),
            ErrorKind::Machine => PyOSError::new_err(error.to_string()),
        }
    }
}

/// Shows each note as a warning.
fn warn(py: Python<'_>, notes: Vec<Note>) -> PyResult<()> {
    notes.iter().try_for_each(|note| py.import("hampton._notes")?.call_method1("warn", (note.to_string(),)).map(drop))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        Error, IllegalTree,
        evolution::Evolution,
        level::{Level, read_maps},
        parts::{Population, PrimitiveSet},
        program::Program,
        study::{Report, compare, evaluate, verify},
        walks::{Walk, Walks},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
