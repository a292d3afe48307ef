//! A whole evolution, and what it keeps on disk.

mod checkpoint;
mod edits;
mod evolution;
mod folder;
mod results;
#[cfg(any(feature = "cli", feature = "python"))]
mod start;

pub use evolution::Evolution;
#[cfg(feature = "workbench")]
pub(crate) use folder::INPUTS_FILE;
pub use folder::RunFolder;
#[cfg(any(feature = "cli", feature = "python"))]
pub(crate) use start::{Out, Start};
