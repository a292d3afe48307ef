//! What all searches share: one step-wise loop with its stopping rules, progress and history, and the
//! ways of choosing parents.

mod history;
pub(crate) mod pareto;
mod run;
pub(crate) mod select;
mod statistics;

pub(crate) use history::Figures;
pub use history::{History, Sample};
pub use pareto::{hypervolume, pareto_ranks};
pub use run::{Control, Method, Progress, Stopped};
pub(crate) use run::{Scene, Search, is_finished, parse_time, run, run_for};
pub use statistics::{ArchiveScores, Statistics};
