//! Errors as exceptions, and notes as warnings.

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
pub(super) fn warn(py: Python<'_>, notes: Vec<Note>) -> PyResult<()> {
    notes.iter().try_for_each(|note| py.import("hampton._notes")?.call_method1("warn", (note.to_string(),)).map(drop))
}
