//! Judging pathfinders: comparing them, verifying them, explaining them, and finding their hardest maps.

mod compare;
mod explain;
mod games;
mod hardest;
mod pathfinder;
mod record;
mod report;
pub(crate) mod statistics;
mod verify;

pub use compare::Comparison;
pub use explain::Explanation;
pub use hardest::{HardestMap, HardestSearch};
#[cfg(feature = "python")]
pub(crate) use pathfinder::Policy;
pub use pathfinder::{Pathfinder, Walker};
pub(crate) use record::Record;
pub use report::{Difference, Grouping, Report, Standing};
pub(crate) use verify::FromStart;
pub use verify::{Finding, Verdict, Verification};
