//! The genetic operators: growing random trees, and making children by crossover and mutation.

mod grow;
mod vary;

pub(super) use grow::PrimitiveSet;
