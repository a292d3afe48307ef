//! Fitness evaluation: where the cases come from, and what a tree's walks on them are worth.

mod case_set;
mod games;
mod source;
mod training_set;

pub(super) use case_set::{CaseResult, CaseSet, Evaluation, Runnable};
pub(super) use games::cases_for;
pub(super) use source::{Set, Source};
pub(super) use training_set::TrainingSet;
