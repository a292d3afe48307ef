//! What a walk is worth. The built-in fitnesses and a user's own have one interface.

use std::sync::Arc;

use crate::error::{Error, Result};
use crate::gp::Fitness;
use crate::task::{WalkSummary, Walks};

/// The standard deviation of a task's own errors of arrivals, whose scale is 1.
const USUAL_SPREAD: f64 = 0.28;

/// Turns walks into errors, which evolution minimises. A closure from `&Walks` to `Vec<f64>` is one too.
///
/// In a chase or a crowd, each agent is a walk, and a game has the mean of its agents' errors.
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
        let error = |walk: &WalkSummary| match self {
            Self::Efficiency => walk.error,
            Self::Score if walk.arrived() => walk.cost,
            Self::Score => walk.cost + walks.rules.failure_penalty(&walks.cases[walk.case], walk.end) as f64,
        };
        Ok(walks.summaries.iter().map(error).collect())
    }
}

/// A run's fitness, and what the search may assume of it.
#[derive(Clone)]
pub(crate) struct Scorer {
    name: Arc<str>,
    function: Arc<dyn FitnessFunction>,
    /// The scale of the errors: about how much they change when efficiency goes from 1 to 0.
    pub unit: f64,
    /// Whether the errors are the task's. Only then do its screenings tell a poor tree, and only then is the error of
    /// an arrival at most 1.
    pub is_tasks_own: bool,
    /// Whether a long walk may be cut short.
    pub allows_caps: bool,
}

impl Scorer {
    pub fn of_task() -> Self {
        Self { is_tasks_own: true, ..Self::new(Fitness::Efficiency.name(), Arc::new(Fitness::Efficiency)) }
    }

    /// Strom's score, for cases whose cheapest routes cost about `optimum`. A failure scores its whole walk.
    pub fn of_score(optimum: f64) -> Self {
        Self { unit: 2.0 * optimum, allows_caps: false, ..Self::new(Fitness::Score.name(), Arc::new(Fitness::Score)) }
    }

    pub fn new(name: &str, function: Arc<dyn FitnessFunction>) -> Self {
        Self { name: name.into(), function, unit: 1.0, is_tasks_own: false, allows_caps: true }
    }

    /// Measures the scale on some walks, so that the price of a node and the ε of lexicase mean what they usually do.
    pub fn scaled_on(self, walks: &Walks) -> Result<Self> {
        let errors = self.errors(walks)?;
        let of_arrivals = errors.iter().zip(&walks.summaries).filter(|(_, walk)| walk.arrived()).map(|pair| *pair.0);
        let spread = standard_deviation(&of_arrivals.collect::<Vec<_>>()).or_else(|| standard_deviation(&errors));
        Ok(Self { unit: spread.map_or(1.0, |spread| spread / USUAL_SPREAD), ..self })
    }

    pub fn errors(&self, walks: &Walks) -> Result<Vec<f64>> {
        let (name, count) = (&self.name, walks.summaries.len());
        let errors = if count == 0 { Vec::new() } else { self.function.errors(walks)? };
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
