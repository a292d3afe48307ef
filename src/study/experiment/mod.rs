//! Experiments: many seeds of several variants, tested on the same held-out cases.
//!
//! An experiment's folder has a folder for each variant, and in that an ordinary run folder for each
//! seed. Nothing else records its progress, so any number of processes can work on it at once.

mod file;
mod jobs;
mod results;

use std::path::PathBuf;

pub(crate) use jobs::{Job, Status};
pub(crate) use results::{Results, Summary};

use crate::gp::Settings;
use crate::study::Walker;

pub(crate) struct Experiment {
    pub name: String,
    pub variants: Vec<Variant>,
    pub seeds: Vec<u64>,
    rivals: Vec<Walker>,
    test: Test,
    /// A run succeeds if its champion arrives on at least this share of the test cases.
    pub success: f64,
    pub folder: PathBuf,
}

pub(crate) struct Variant {
    pub name: String,
    /// The name of its folder.
    slug: String,
    settings: Settings,
}

/// The held-out cases.
struct Test {
    /// The settings that all variants share, for the rules and the kind of maps.
    settings: Settings,
    maps: Vec<PathBuf>,
    cases: Option<usize>,
}
