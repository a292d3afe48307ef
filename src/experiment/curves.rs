//! The quartiles of a figure over a variant's runs, as they went.

use super::ranks;
use super::runs::{Run, sorted};
use crate::search::{Sample, Statistics};

/// The points of a band.
const BAND_POINTS: u32 = 120;
/// Of the generations that have the same champion, a run keeps one each time that their number grows by this factor.
const KEPT_GROWTH: f64 = 1.02;

/// Places on an axis, each with the three quartiles there.
pub(crate) type Band = Vec<(f64, [f64; 3])>;

pub(crate) struct Curves {
    /// Of validation efficiency.
    pub by_generation: Band,
    pub by_evaluations: Band,
    /// Of the population, by generation.
    pub mean_nodes: Band,
    pub diversity: Band,
}

impl Curves {
    pub(super) fn of(runs: &[&Run]) -> Self {
        let by_generation = |figure: &dyn Fn(&Sample) -> Option<f64>| band(runs, |sample| sample.step, figure);
        let of_population = |figure: fn(Statistics) -> f64| by_generation(&|sample| sample.statistics.map(figure));
        Self {
            by_generation: by_generation(&|sample| Some(sample.best_so_far)),
            by_evaluations: band(runs, |sample| sample.evaluations, &|sample| Some(sample.best_so_far)),
            mean_nodes: of_population(|statistics| statistics.mean_nodes),
            diversity: of_population(|statistics| statistics.behavioural_diversity),
        }
    }
}

/// Enough of a history to draw its bands, so that thousands of runs fit in memory.
pub(super) fn thinned(samples: &[Sample]) -> Vec<Sample> {
    let mut kept: Vec<Sample> = Vec::new();
    for sample in samples {
        let is_news = kept.last().is_none_or(|last| {
            last.best_so_far.to_bits() != sample.best_so_far.to_bits()
                || sample.step as f64 >= KEPT_GROWTH * last.step as f64
        });
        kept.extend((is_news || Some(sample) == samples.last()).then_some(*sample));
    }
    kept
}

/// Evenly spaced on a logarithmic axis, over the stretch that every run covers.
fn band(runs: &[&Run], axis: fn(&Sample) -> u64, figure: &dyn Fn(&Sample) -> Option<f64>) -> Band {
    let first = runs.iter().filter_map(|run| run.curve.first().map(axis)).max().unwrap_or(1).max(1);
    let last = runs.iter().filter_map(|run| run.curve.last().map(axis)).min().unwrap_or(1).max(first);
    let place = |point: u32| {
        (first as f64 * libm::pow(last as f64 / first as f64, f64::from(point) / f64::from(BAND_POINTS))).round() as u64
    };
    let mut places: Vec<u64> = (0..=BAND_POINTS).map(place).collect();
    places.dedup();
    let quartiles = |place: u64| {
        let values = sorted(runs, |run| run.curve.iter().rfind(|sample| axis(sample) <= place).and_then(figure));
        (!values.is_empty()).then(|| (place as f64, [0.25, 0.5, 0.75].map(|share| ranks::quantile(&values, share))))
    };
    places.into_iter().filter_map(quartiles).collect()
}
