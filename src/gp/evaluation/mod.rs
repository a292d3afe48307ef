//! Fitness evaluation: where the cases come from, and what a tree's walks on them are worth.

mod case_set;
mod fitness;
mod own_cases;
mod source;
mod training_set;
mod trials;

pub(crate) use case_set::{CaseResult, CaseSet, Entry, Evaluation, Judge};
pub use fitness::FitnessFunction;
pub(crate) use fitness::Scorer;
pub use own_cases::{CaseSource, Draw, Set};
pub(crate) use source::Source;
pub(crate) use training_set::{TrainingSet, cases_for};
pub(crate) use trials::Runner;
