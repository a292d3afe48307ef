//! Running programs: the step-at-a-time agent, the reference evaluator built on it, and the fast
//! evaluator that evolution and comparisons use.

mod agent;
mod approach;
mod body;
pub(crate) mod bug;
pub(crate) mod fast;
mod guard;
mod outcome;
mod reference;
mod state;
mod surroundings;
mod turn;
mod units;

pub(crate) use agent::most_spins;
pub use agent::{Agent, Step};
pub(crate) use approach::SIGHT;
#[cfg(test)]
pub(crate) use body::Body;
pub use body::World;
pub(crate) use guard::Patience;
pub(crate) use outcome::Tally;
pub use outcome::{Outcome, Walk};
pub use reference::{Event, Trace};
pub(crate) use state::{STATE_FIELDS, STATE_VERSION};
pub(crate) use surroundings::Surroundings;
pub(crate) use turn::DRIFT;
pub use turn::Move;
pub(crate) use units::{LINGER, dodges};
