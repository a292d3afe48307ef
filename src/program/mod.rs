//! The language: its words and their definitions, programs as trees and as text, and simplifying them.

mod build;
mod built_in;
mod condition;
mod define;
mod facts;
mod group;
mod intern;
mod movement;
mod node;
mod preamble;
mod presets;
mod prices;
mod primitives;
mod senses;
mod serial;
mod simplify;
mod stored;
mod syntax;
mod text;
mod tree;
mod words;

pub(crate) use condition::Condition;
pub use condition::Sense;
pub(crate) use group::Group;
pub use node::{Action, Node};
pub(crate) use primitives::{Combination, Flag, Number, Offset, Reads};
pub use senses::Senses;
pub(crate) use serial::{all_as_text, as_text};
pub(crate) use stored::{CHAMPION_FILE, CHECKPOINT_FILE};
pub use stored::{NamedProgram, Origin, Scores};
pub use tree::Program;
pub(crate) use tree::levels;
pub(crate) use tree::{depth, subtree_size};
pub use words::Words;
