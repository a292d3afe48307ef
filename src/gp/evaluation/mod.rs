//! Fitness evaluation: where the cases come from, and what a tree's walks on them are worth.

mod case_set;
mod fitness;
mod games;
mod own_cases;
mod source;
mod training_set;

pub(super) use case_set::{CaseResult, CaseSet, Evaluation, Judge, Runnable};
pub use fitness::FitnessFunction;
pub(super) use fitness::OwnFitness;
pub(super) use games::cases_for;
pub use own_cases::{CaseSource, Draw, Set};
pub(super) use source::Source;
pub(super) use training_set::TrainingSet;
