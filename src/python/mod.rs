//! The module `hampton._native`, which the package in `python/hampton` wraps. It is not public. Settings and tables
//! cross as JSON, so that their names and checks are those of the command.
//!
//! | Module | Job |
//! |---|---|
//! | `errors` | Errors as exceptions, and notes as warnings |
//! | `job` | Working without the interpreter's lock, and calling back into Python |
//! | `world` | The settings, programs and maps of a call |
//! | `program`, `level`, `walk`, `walks` | Those values, as Python holds them |
//! | `study` | `evaluate`, `compare` and `verify` |
//! | `parts` | Python functions as the parts of an evolution |
//! | `evolution` | The whole run |

// PyO3 hands over most arguments by value, and each class is named after the value that it holds.
#![allow(clippy::needless_pass_by_value, clippy::struct_field_names)]

mod errors;
mod evolution;
mod job;
mod level;
mod parts;
mod program;
mod study;
mod walk;
mod walks;
mod world;

use pyo3::prelude::*;

use self::errors::{IllegalTree, warn};

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        errors::{Error, IllegalTree},
        evolution::Evolution,
        level::{Level, read_maps},
        parts::{Population, PrimitiveSet},
        program::Program,
        study::{Report, compare, evaluate, verify},
        walk::Walk,
        walks::Walks,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
