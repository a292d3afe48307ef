//! Judging pathfinders: comparing them, verifying them, explaining them, finding their hardest maps,
//! and experiments on how they evolve.

mod compare;
#[cfg(feature = "cli")]
pub(crate) mod experiment;
mod explain;
mod games;
mod hardest;
mod pathfinder;
#[cfg(feature = "cli")]
mod ranks;
mod report;
mod statistics;
mod verify;

pub use compare::Comparison;
pub use explain::Explanation;
pub use hardest::{HardestMap, HardestSearch};
pub use pathfinder::{Pathfinder, Walker};
pub use report::{Difference, Grouping, Report, Standing};
pub use verify::{Finding, Verdict, Verification};
#[cfg(feature = "pictures")]
pub(crate) use {pathfinder::IN_SIGHT, verify::FromStart};
