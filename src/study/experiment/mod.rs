//! Experiments: many seeds of several variants, tested on the same held-out cases.
//!
//! An experiment's folder has a folder for each variant, and in that an ordinary run folder for each
//! seed. Nothing else records its progress, so any number of processes can work on it at once.

mod contrasts;
mod curves;
mod file;
mod jobs;
mod results;
mod test;
mod variant;

use std::path::PathBuf;

pub(crate) use contrasts::Paired;
pub(crate) use curves::{Band, Curves};
pub(crate) use jobs::{Job, Status};
pub(crate) use results::{Results, Summary};

use self::test::Test;
use crate::error::{Error, Note};
use crate::gp::Settings;
use crate::study::Walker;

pub(crate) struct Experiment {
    pub name: String,
    pub variants: Vec<Variant>,
    pub seeds: Vec<u64>,
    rivals: Vec<Walker>,
    pub test: Test,
    /// A run succeeds if its champion arrives on at least this share of the test cases.
    pub success: f64,
    pub folder: PathBuf,
    /// Its own file, and those of the programs that it names.
    files: Vec<PathBuf>,
    /// Settings that all variants share and none reads.
    notes: Vec<Note>,
}

pub(crate) struct Variant {
    pub name: String,
    /// The name of its folder.
    slug: String,
    settings: Settings,
    /// Each factor of the experiment, with this variant's level of it.
    factors: Vec<(String, String)>,
    /// What would make its results mislead. It is refused for this if it is new. If its runs were made
    /// already, their report must still open, so this is a warning.
    flaws: Vec<Error>,
}
