//! The recipes: how one generation makes the next.
//!
//! Each is a `Procedure` that works on an `Island`, and most are made of the same two things: a `population`, which
//! breeds, and a `climber`, which polishes one tree by letting its children `race`.

mod climb;
mod climber;
mod generational;
mod island;
mod list;
mod original;
mod population;
mod procedure;
mod race;
mod random;
mod standard;

pub(crate) use island::{Generation, Island};
pub(crate) use population::Copies;
