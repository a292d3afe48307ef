//! What a walk is worth: the built-in errors, and a fitness of a user's own.

use std::sync::Arc;

use crate::error::{Error, Result};
use crate::gp::Fitness;
use crate::map::{Case, Rules};
use crate::program::NamedProgram;
use crate::walk::{WalkSummary, Walks};

/// The least error of a failure. That of an arrival is under 1.
pub(super) const FAILED_JOURNEY: f64 = 3.0;
/// The cases on which the scale of a user's errors is measured.
const SCALE_CASES: usize = 108;
/// The standard deviation of the built-in errors of arrivals, whose scale is 1.
const USUAL_SPREAD: f64 = 0.28;

/// Turns walks into errors, which evolution minimises. A closure from `&Walks` to `Vec<f64>` is one too.
///
/// The errors may have any scale and sign. Each must depend on its own walk alone, because the batches differ.
pub trait FitnessFunction: Send + Sync {
    /// One finite error for each of [`Walks::summaries`]. It may be called from several threads at once.
    ///
    /// # Errors
    ///
    /// Any error stops the run, and leaves it as it was before that generation.
    fn errors(&self, walks: &Walks) -> Result<Vec<f64>>;
}

impl<F: Fn(&Walks) -> Vec<f64> + Send + Sync> FitnessFunction for F {
    fn errors(&self, walks: &Walks) -> Result<Vec<f64>> {
        Ok(self(walks))
    }
}

impl FitnessFunction for Fitness {
    fn errors(&self, walks: &Walks) -> Result<Vec<f64>> {
        let error = |walk: &WalkSummary| {
            if walk.arrived() { 1.0 - walk.efficiency } else { failure_error(&walks.cases[walk.case], walk.nearest) }
        };
        Ok(match self {
            Self::Efficiency => walks.summaries.iter().map(error).collect(),
            Self::Score => walks.measure(|walk| walk.score),
        })
    }
}

/// The built-in error of a walk that came this near its goal, and failed.
pub(super) fn failure_error(case: &Case, nearest: u32) -> f64 {
    FAILED_JOURNEY + 0.5 * still_to_go(case, nearest)
}

pub(super) fn still_to_go(case: &Case, nearest: u32) -> f64 {
    (f64::from(nearest) / f64::from(case.start.distance(case.goal))).min(1.0)
}

#[derive(Clone)]
pub(in crate::gp) struct OwnFitness {
    name: Arc<str>,
    function: Arc<dyn FitnessFunction>,
    /// How many times as widely its errors spread as the built-in ones.
    pub unit: f64,
}

impl OwnFitness {
    /// Measures its scale, so that the price of a node and the ε of lexicase mean what they usually do. Random trees
    /// seldom arrive, and would show only the price of failure. So it judges a few walks of two fixed programs, which
    /// play no other part in the run.
    pub fn new(name: &str, function: Arc<dyn FitnessFunction>, cases: &[Case], rules: Rules) -> Result<Self> {
        let fitness = Self { name: name.into(), function, unit: 1.0 };
        let shipped = |name| Ok(NamedProgram::shipped(name)?.program.with_movement(rules.movement()));
        let programs = ["hand-least-visited", "hand-greedy"].map(shipped).into_iter().collect::<Result<Vec<_>>>()?;
        let walks = Walks::of(&programs, &cases[..cases.len().min(SCALE_CASES)], rules)?;
        let errors = fitness.errors(&walks)?;
        let of_arrivals = errors.iter().zip(&walks.summaries).filter(|(_, walk)| walk.arrived()).map(|pair| *pair.0);
        let spread = standard_deviation(&of_arrivals.collect::<Vec<_>>()).or_else(|| standard_deviation(&errors));
        Ok(Self { unit: spread.map_or(1.0, |spread| spread / USUAL_SPREAD), ..fitness })
    }

    pub fn errors(&self, walks: &Walks) -> Result<Vec<f64>> {
        let (errors, name, count) = (self.function.errors(walks)?, &self.name, walks.summaries.len());
        if errors.len() != count {
            return Err(Error::input(format!("the fitness `{name}` gave {} errors for {count} walks", errors.len()))
                .with_help("return one number for each walk"));
        }
        let Some(walk) = errors.iter().position(|error| !error.is_finite()) else { return Ok(errors) };
        let (error, WalkSummary { outcome, moves, .. }) = (errors[walk], walks.summaries[walk]);
        Err(Error::input(format!(
            "the fitness `{name}` gave {error} for a walk that ended as `{outcome}` on move {moves}"
        ))
        .with_help("return a finite number for every walk; one that fails has efficiency 0, and may have cost 0"))
    }
}

/// `None` if the values do not differ.
fn standard_deviation(values: &[f64]) -> Option<f64> {
    let differ = values.iter().any(|value| value.to_bits() != values[0].to_bits());
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    let variance = values.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>() / values.len() as f64;
    Some(variance.sqrt()).filter(|spread| differ && spread.is_normal())
}
