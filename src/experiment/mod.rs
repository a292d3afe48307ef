//! Experiments: many seeds of several variants, tested on the same held-out cases.
//!
//! An experiment's folder has a folder for each variant, and in that an ordinary run folder for each
//! seed. Nothing else records its progress, so any number of processes can work on it at once.

mod contrasts;
mod curves;
mod file;
mod identity;
mod jobs;
mod ranks;
mod results;
mod runs;
mod test;
mod variant;

pub(crate) use contrasts::Paired;
pub(crate) use curves::{Band, Curves};
pub use file::Experiment;
pub(crate) use jobs::{Job, Status};
pub use results::{ExperimentResults, VariantSummary};
