//! What the three searches have in common.

use crate::search::{History, Search};
use crate::walk::Outcome;

/// A search whose scene has a path to the goal, once it has found one.
pub(super) trait PathSearch: Search {
    /// An empty history, which names its steps and its measure.
    fn history(&self) -> History;
    /// What it means if there is no path in the end.
    fn failure(&self) -> Outcome;
}
