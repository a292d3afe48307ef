//! Fitness evaluation: where the cases come from, and what a tree's walks on them are worth.

mod case_set;
mod fitness;
mod gauge;
mod map_cases;
mod own_cases;
mod own_maps;
mod results;
mod source;
mod training_set;
mod trials;

pub(crate) use case_set::CaseSet;
pub use fitness::FitnessFunction;
pub(crate) use fitness::Scorer;
pub use gauge::Axis;
pub(crate) use gauge::{Gauge, Reading};
pub(crate) use map_cases::LONG_WALK;
pub(crate) use map_cases::{Entry, Judge, MapCases};
pub use own_cases::{CaseSource, Draw, Set};
pub(crate) use results::{CaseResult, Evaluation};
pub(crate) use source::{Drawn, Source};
pub(crate) use training_set::TrainingSet;
pub(crate) use trials::{Patience, Runner};
