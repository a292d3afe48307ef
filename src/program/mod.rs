//! The language: its words, programs as trees and as text, and simplifying them.

mod facts;
mod node;
mod senses;
mod simplify;
mod stored;
mod text;
mod tree;

pub(crate) use node::Group;
pub use node::{Action, Node, Question};
pub use senses::Senses;
pub(crate) use stored::{CHAMPION_FILE, CHECKPOINT_FILE};
pub use stored::{NamedProgram, Origin, Scores};
pub(crate) use text::{all_as_text, as_text};
pub use tree::Program;
#[cfg(feature = "workbench")]
pub(crate) use tree::levels;
pub(crate) use tree::{depth, subtree_size};
