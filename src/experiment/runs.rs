//! The figures of an experiment's runs.

use serde::Serialize;

use super::ranks;
use crate::search::{ArchiveScores, Sample};

/// A finished run, and its champion's figures on the held-out cases.
#[derive(Default, Serialize)]
pub(crate) struct Run {
    pub variant: String,
    pub seed: u64,
    pub efficiency: f64,
    pub arrival: f64,
    pub nodes: usize,
    pub generations: u64,
    pub evaluations: u64,
    pub seconds: f64,
    /// In a chase or a crowd, the mean turns of an arrival.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game_turns: Option<f64>,
    /// The champion's efficiency on its last training cases, where the run recorded that.
    pub training: Option<f64>,
    /// That, minus its efficiency on the test.
    pub gap: Option<f64>,
    /// Those of its archive, on the run's own test cases.
    #[serde(flatten)]
    pub archive: ArchiveScores,
    /// Its place among the experiment's finished runs.
    #[serde(skip)]
    pub(super) number: usize,
    #[serde(skip)]
    pub(super) curve: Vec<Sample>,
}

/// A figure of the runs that have it.
pub(super) fn sorted(runs: &[&Run], figure: impl Fn(&Run) -> Option<f64>) -> Vec<f64> {
    let mut values: Vec<f64> = runs.iter().filter_map(|run| figure(run)).collect();
    values.sort_by(f64::total_cmp);
    values
}

pub(super) fn median(runs: &[&Run], figure: impl Fn(&Run) -> Option<f64>) -> Option<f64> {
    Some(sorted(runs, figure)).filter(|values| !values.is_empty()).map(|values| ranks::quantile(&values, 0.5))
}
