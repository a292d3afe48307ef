//! The record of a search, step by step.

use serde::{Deserialize, Serialize};

use super::Statistics;

/// What one step found. Each search says what its figures measure.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Figures {
    pub evaluations: u64,
    pub mean: f64,
    pub best: f64,
    pub best_so_far: f64,
    pub statistics: Option<Statistics>,
}

/// The figures of one step of a search. What they measure is the search's own: see
/// [`History::measure`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sample {
    /// The number of the generation, round or iteration, from 1.
    pub step: u64,
    /// The evaluations made up to and including this step.
    pub evaluations: u64,
    /// The mean over the population. In an evolution, it is on the generation's training cases.
    pub mean: f64,
    /// The best of this step. In an evolution, it is on the generation's training cases.
    pub best: f64,
    /// The best that the search holds. In an evolution, it is the champion's figure on the validation cases,
    /// which is brought up to date every ten generations, or every era in the original recipe.
    pub best_so_far: f64,
    /// Sizes, diversity and errors. Only an evolution has them, and not for generations that the first release made.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub statistics: Option<Statistics>,
}

impl From<Sample> for Figures {
    /// For a copy of a history that is only drawn, and so counts no evaluations.
    fn from(Sample { mean, best, best_so_far, statistics, .. }: Sample) -> Self {
        Self { evaluations: 0, mean, best, best_so_far, statistics }
    }
}

/// The samples of a search. Past 8,192 steps it keeps every second one, then every fourth and so on,
/// and always the first and last, so that its memory is bounded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct History {
    step_name: String,
    measure: String,
    samples: Vec<Sample>,
    /// Whether `best_so_far` is measured on validation cases, and the other figures on training cases.
    is_validated: bool,
}

const MOST_SAMPLES: u64 = 8192;

impl History {
    pub(crate) fn new(step_name: &str, measure: &str) -> Self {
        Self { step_name: step_name.into(), measure: measure.into(), samples: Vec::new(), is_validated: false }
    }

    /// Marks it as the history of an evolution.
    pub(crate) fn validated(self) -> Self {
        Self { is_validated: true, ..self }
    }

    /// What a chart calls `mean`, `best` and `best_so_far`.
    pub(crate) fn labels(&self) -> [String; 3] {
        let step = &self.step_name;
        if self.is_validated {
            let champion = "champion at its last check, on validation cases".to_owned();
            ["mean, on training cases".to_owned(), format!("best of the {step}, on training cases"), champion]
        } else {
            ["mean".to_owned(), format!("best of the {step}"), "best so far".to_owned()]
        }
    }

    /// What a step is called: "generation", say.
    pub fn step_name(&self) -> &str {
        &self.step_name
    }

    /// What the figures measure: "efficiency" or "cost", say.
    pub fn measure(&self) -> &str {
        &self.measure
    }

    /// The samples, oldest first.
    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// How many steps the search has made.
    pub fn steps(&self) -> u64 {
        self.samples.last().map_or(0, |last| last.step)
    }

    pub(crate) fn evaluations(&self) -> u64 {
        self.samples.last().map_or(0, |last| last.evaluations)
    }

    pub(crate) fn record(&mut self, Figures { evaluations, mean, best, best_so_far, statistics }: Figures) -> Sample {
        let (step, evaluations) = (self.steps() + 1, self.evaluations().saturating_add(evaluations));
        let stride = step.div_ceil(MOST_SAMPLES).next_power_of_two();
        let is_kept = |sample: &Sample| (sample.step - 1).is_multiple_of(stride);
        self.samples.pop_if(|last| !is_kept(last));
        if self.samples.len() as u64 >= MOST_SAMPLES {
            self.samples.retain(is_kept);
        }
        let sample = Sample { step, evaluations, mean, best, best_so_far, statistics };
        self.samples.push(sample);
        sample
    }

    /// What files call `mean`, `best` and `best_so_far`. An evolution's names say which cases each is measured on.
    pub(crate) fn columns(&self) -> [&'static str; 3] {
        if self.is_validated {
            ["training_mean", "training_best", "validation_best_so_far"]
        } else {
            ["mean", "best", "best_so_far"]
        }
    }

    /// A CSV file with a row for each sample. An evolution's rows end with their [`Statistics`].
    pub fn to_csv(&self) -> String {
        let statistics = |sample: &Sample| sample.statistics.as_ref().map(Statistics::columns).unwrap_or_default();
        let more = self.samples.last().map(statistics).unwrap_or_default();
        let header = [&*self.step_name, "evaluations"].into_iter().chain(self.columns());
        let mut table = csv::Writer::from_writer(Vec::new());
        // Writing rows of one length into memory has no way to fail.
        _ = table.write_record(header.chain(more.keys().map(String::as_str)));
        for sample in &self.samples {
            let counts = [sample.step, sample.evaluations].map(|count| count.to_string());
            let figures = [sample.mean, sample.best, sample.best_so_far].map(|figure| format!("{figure:.5}"));
            // A user's errors may have any scale, so these are not rounded.
            let values = statistics(sample);
            let values = more.keys().map(|name| values.get(name).map(ToString::to_string).unwrap_or_default());
            _ = table.write_record(counts.into_iter().chain(figures).chain(values));
        }
        String::from_utf8_lossy(table.into_inner().unwrap_or_default().as_slice()).into_owned()
    }
}
