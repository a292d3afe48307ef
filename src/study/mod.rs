//! Judging pathfinders: comparing them, verifying them, explaining them finding their hardest maps,
//! and experiments on how they evolve.

mod compare;
#[cfg(feature = "cli")]
pub(crate) mod experiment;
mod explain;
mod hardest;
#[cfg(feature = "workbench")]
pub(crate) mod heat;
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
#[cfg(feature = "pictures")]
pub(crate) use {pathfinder::IN_SIGHT, verify::FromStart};
pub use report::{Difference, Grouping, Report, Standing};
pub use verify::{Finding, Verdict, Verification};
