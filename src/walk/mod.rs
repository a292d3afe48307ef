//! Running programs: the agent, the reference evaluator built on it, and the fast evaluator that evolution and
//! comparisons use.

mod agent;
pub(crate) mod fast;
mod formulas;
mod interpreter;
mod layout;
mod machine;
mod native;
mod outcome;
mod reference;
pub(crate) mod runtime;
mod tree;

pub use agent::{Agent, Step};
pub use native::World;
pub(crate) use outcome::Tally;
pub use outcome::{Outcome, Walk};
pub use reference::{Event, Trace};
pub use runtime::Move;
pub(crate) use tree::Tree;
