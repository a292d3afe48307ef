//! The recipes: how one generation makes the next.
//!
//! Each is a `Procedure` that works on an `Island`, and most are made of the same two things: a `population`, which
//! breeds, and a `climber`, which polishes one tree by letting its children `race`. Those that want
//! many different trees keep `elites`.
//!
//! # Adding a recipe
//!
//! Write a file here that implements `Procedure`, with the settings that it reads and its step, and list it in
//! `list.rs`. `random.rs` is a short one to copy. It then has checkpoints, islands, a front and experiments.

mod climb;
mod climber;
mod elites;
mod generational;
mod island;
mod list;
mod map_elites;
mod nsga2;
mod original;
mod population;
mod procedure;
mod race;
mod random;
mod standard;

pub(crate) use island::{Generation, Island};
pub(crate) use population::Copies;
