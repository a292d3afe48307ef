//! What a walk is worth. The built-in fitnesses and a user's own have one interface.
//!
//! A user's errors may have any scale. So a run first measures their spread on 216 walks of two hand-written trees,
//! which play no other part in it, and scales the parsimony and the ε of lexicase selection by that.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Error, Result};
use crate::gp::Fitness;
use crate::limits;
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
    /// For a recipe that keeps an [`Archive`](crate::Archive), each walk may have several numbers in a row. Those are
    /// then the objectives, or the quality and the behaviours. The first picks the champion.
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
    /// The usual range of each number that it gives a walk. The first is the error.
    pub columns: Vec<[f64; 2]>,
    /// Whether it has ever asked how walks look, so that they are better observed as they are made.
    reads_looks: Arc<AtomicBool>,
}

impl Scorer {
    pub fn of_task() -> Self {
        Self { is_tasks_own: true, columns: vec![[0.0, 4.0]], ..Self::of_episodes() }
    }

    /// For a user's task.
    pub fn of_episodes() -> Self {
        Self::new(Fitness::Efficiency.name(), Arc::new(Fitness::Efficiency))
    }

    /// Strom's score, for cases whose cheapest routes cost about `optimum`. A failure scores its whole walk.
    pub fn of_score(optimum: f64) -> Self {
        let plain = Self::new(Fitness::Score.name(), Arc::new(Fitness::Score));
        Self { unit: 2.0 * optimum, allows_caps: false, columns: vec![[0.0, round_limit(10.0 * optimum)]], ..plain }
    }

    pub fn new(name: &str, function: Arc<dyn FitnessFunction>) -> Self {
        let (columns, reads_looks) = (vec![[0.0, 1.0]], Arc::default());
        Self { name: name.into(), function, unit: 1.0, is_tasks_own: false, allows_caps: true, columns, reads_looks }
    }

    pub fn reads_looks(&self) -> bool {
        self.reads_looks.load(Ordering::Relaxed)
    }

    /// Measures the scale on some walks, so that the price of a node and the ε of lexicase mean what they usually do.
    pub fn scaled_on(self, walks: &Walks, takes_columns: bool) -> Result<Self> {
        let numbers = self.call(walks)?;
        let count = if takes_columns { (numbers.len() / walks.summaries.len()).max(1) } else { 1 };
        limits::check("the number of columns of the fitness", count, 1..=limits::OBJECTIVES)?;
        self.check(&numbers, count, walks)?;
        let column = |first: usize| numbers[first..].iter().step_by(count).copied();
        let range = |first| {
            let (low, high) = column(first).fold((0.0, 0.0), |(low, high), it| (it.min(low), it.max(high)));
            [
                if low < 0.0 { -round_limit(-low) } else { 0.0 },
                if high > 0.0 || low >= 0.0 { round_limit(high) } else { 0.0 },
            ]
        };
        let of_arrivals = column(0).zip(&walks.summaries).filter(|(_, walk)| walk.arrived()).map(|pair| pair.0);
        let spread = standard_deviation(&of_arrivals.collect::<Vec<_>>());
        let spread = spread.or_else(|| standard_deviation(&column(0).collect::<Vec<_>>()));
        let unit = spread.map_or(1.0, |spread| spread / USUAL_SPREAD);
        Ok(Self { unit, columns: (0..count).map(range).collect(), ..self })
    }

    /// The columns of each walk in turn.
    pub fn errors(&self, walks: &Walks) -> Result<Vec<f64>> {
        let numbers = self.call(walks)?;
        self.check(&numbers, self.columns.len(), walks).map(|()| numbers)
    }

    fn call(&self, walks: &Walks) -> Result<Vec<f64>> {
        let had_looks = walks.looks.get().is_some();
        let numbers = if walks.summaries.is_empty() { Vec::new() } else { self.function.errors(walks)? };
        self.reads_looks.fetch_or(!had_looks && walks.looks.get().is_some(), Ordering::Relaxed);
        Ok(numbers)
    }

    fn check(&self, numbers: &[f64], columns: usize, walks: &Walks) -> Result<()> {
        let (name, count) = (&self.name, walks.summaries.len());
        if numbers.len() != count * columns {
            let help = match columns {
                1 => "return one number for each walk; only the recipes nsga2 and map-elites take several".to_owned(),
                _ => format!("return {columns} numbers for each walk, as it did at first"),
            };
            let message = format!("the fitness `{name}` gave {} errors for {count} walks", numbers.len());
            return Err(Error::input(message).with_help(help));
        }
        let Some(place) = numbers.iter().position(|error| !error.is_finite()) else { return Ok(()) };
        let (error, WalkSummary { outcome, moves, .. }) = (numbers[place], walks.summaries[place / columns]);
        Err(Error::input(format!(
            "the fitness `{name}` gave {error} for a walk that ended as `{outcome}` on move {moves}"
        ))
        .with_help("return a finite number for every walk; one that fails has efficiency 0, and may have cost 0"))
    }
}

/// The least power of ten, from 1 up, that is not below a value. Runs with other seeds then mostly have the same ranges.
fn round_limit(value: f64) -> f64 {
    std::iter::successors(Some(1.0), |limit| Some(10.0 * limit))
        .find(|&limit| limit >= value)
        .unwrap_or(value)
        .min(f64::MAX / 2.0)
}

/// `None` if the values do not differ.
fn standard_deviation(values: &[f64]) -> Option<f64> {
    let differ = values.iter().any(|value| value.to_bits() != values[0].to_bits());
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    let variance = values.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>() / values.len() as f64;
    Some(variance.sqrt()).filter(|spread| differ && spread.is_normal())
}
