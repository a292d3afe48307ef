//! A whole evolution, and what it keeps on disk.

mod checkpoint;
mod edits;
mod evolution;
mod folder;
mod pick;
mod results;
mod start;

pub use evolution::Evolution;
pub(crate) use folder::INPUTS_FILE;
pub use folder::RunFolder;
pub(crate) use pick::{Candidate, Limit, Pick, Picked};
pub(crate) use start::{Out, Start};
