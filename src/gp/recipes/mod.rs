//! The recipes: how one generation makes the next.
//!
//! In the `standard` recipe, a `population` breeds by lexicase selection, and a hill `climber` polishes its
//! best tree. The two make a `lineage`. An island runs a few lineages, and restarts those that fall behind.
//! Random search is that recipe with its breeding switched off, and the `generational` recipe is its population alone.
//! The `original` recipe stands alone.

mod climber;
mod lineage;
mod original;
mod population;
mod standard;
mod state;

pub(super) use original::Original;
pub(super) use standard::Island;
pub(super) use state::{State, programs_to_go_on_from};
