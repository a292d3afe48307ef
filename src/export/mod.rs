//! Programs for other tools: Graphviz, and source code for games.

mod code;
mod dot;
mod identifiers;
mod kinds;
mod language;
mod nature;
mod print;
mod prune;
mod routes;
mod senses;
mod source;
mod state;
mod subset;
mod tree;
mod uses;
mod words;

pub use language::Language;
pub use source::SourceOptions;
