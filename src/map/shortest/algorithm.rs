//! The choice of search.

/// What a search minimises, and how.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Algorithm {
    AStar,
    Dijkstra,
    /// It counts moves, and neither penalties nor turns.
    BreadthFirst,
}
