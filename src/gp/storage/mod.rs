//! What a run keeps on disk.

mod checkpoint;
mod edits;
mod folder;
mod results;

pub(super) use checkpoint::Checkpoint;
pub use folder::RunFolder;
