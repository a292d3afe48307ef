//! The settings of an evolution: as a struct, as changes to one, as a file and as a command.

mod changes;
mod check;
mod command;
mod defaults;
mod file;
mod table;
mod weights;

pub(crate) use changes::Changes;
#[cfg(feature = "cli")]
pub(crate) use file::{Entries, parse_count, toml_error, unquoted};
pub use table::{Fitness, Recipe, SelectionScheme, Settings};
pub(crate) use table::{Given, PartKind, Setting};
pub use weights::{Operator, OperatorWeights};
