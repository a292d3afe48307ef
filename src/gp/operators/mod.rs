//! The genetic operators: growing random trees, and making children by crossover and mutation.

mod breeder;
mod flags;
mod formulas;
mod grow;
mod splice;
mod vary;

pub use breeder::Variation;
pub(super) use breeder::{Breeder, Chances, OwnOperator};
pub use grow::PrimitiveSet;
