//! Judging pathfinders: comparing them, verifying them, explaining them and finding their hardest maps.

mod compare;
mod explain;
mod hardest;
mod pathfinder;
mod report;
mod statistics;
mod verify;

pub use compare::Comparison;
pub use explain::Explanation;
pub use hardest::{HardestMap, HardestSearch};
pub use pathfinder::{Pathfinder, Walker};
#[cfg(feature = "pictures")]
pub(crate) use {pathfinder::IN_SIGHT, verify::FromStart};
pub use report::{Difference, Grouping, Report, Standing};
pub use verify::{Finding, Verdict, Verification};
