//! Running programs: the agent, the reference evaluator built on it, and the fast evaluator that evolution and
//! comparisons use.
//!
//! | Part | In the library | In an exported file |
//! |---|---|---|
//! | What does not change, such as the movement | The fields of `Nature` | Constants, and code that they rule out is dropped. Where a file's programs differ, a table. |
//! | The tree and its senses | `walk/interpreter.rs` | Methods from `export/tree.rs` and `senses.rs` |
//! | The formulas of its routes | `walk/formulas.rs` | Methods from `export/routes.rs` |
//! | The layout of a saved state, from the list of fields | `walk/layout.rs` | `export/state.rs` |
//! | The world, the trail, a shared memory and checks of input | `walk/native.rs`, `sharing.rs` | Each printer's `Syntax` |

mod agent;
pub(crate) mod fast;
mod formulas;
mod interpreter;
mod layout;
mod look;
mod machine;
mod native;
mod outcome;
mod reference;
pub(crate) mod runtime;
mod sharing;
#[cfg(feature = "workbench")]
pub(crate) mod thought;
mod tree;

pub use agent::{Agent, Step};
pub use look::Look;
pub(crate) use look::Observer;
pub use native::World;
pub(crate) use outcome::Tally;
pub use outcome::{Outcome, Walk};
pub use reference::{Event, Trace};
pub use runtime::Move;
pub(crate) use tree::Tree;
