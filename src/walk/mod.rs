//! Running programs: the step-at-a-time agent, the reference evaluator built on it, and the fast
//! evaluator that evolution and comparisons use.

mod agent;
mod body;
pub(crate) mod bug;
pub(crate) mod fast;
mod guard;
mod outcome;
mod reference;
mod surroundings;

pub use agent::{Agent, Step};
#[cfg(test)]
pub(crate) use body::Body;
pub use body::World;
pub(crate) use guard::PATIENCE;
pub(crate) use outcome::Tally;
pub use outcome::{Outcome, Walk};
pub use reference::{Event, Trace};
pub(crate) use surroundings::Surroundings;
