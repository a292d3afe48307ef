//! Fast routes, for one agent that walks to its goal on a map that does not change.
//!
//! The reference still runs the tree. A `Pilot` takes the place of its memory, its sight and its search, and gives it
//! the very plans that it would have made. It is quicker because its `beliefs` need no hashing, its `sight` has no
//! branches, and its `formulas` are worked out once for all the cells that are alike.

mod beliefs;
mod formulas;
mod pilot;
mod search;
mod sight;

pub(super) use pilot::Pilot;
