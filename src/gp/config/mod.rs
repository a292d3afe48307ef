//! From what a user gives to the settings and inputs of a run, and back to a file or a command that repeats it.

mod changes;
mod check;
mod command;
mod defaults;
mod file;
mod inputs;
pub(crate) mod migration;

pub(crate) use changes::Changes;
pub(crate) use file::{Entries, parse_count, toml_error};
pub(crate) use inputs::Inputs;
