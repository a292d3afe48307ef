//! Programs for other tools: Graphviz, and source code for games.

mod code;
mod dot;
mod identifiers;
mod parse;
mod print;
mod prune;
mod senses;
mod source;
mod tree;
mod uses;

use crate::names::named_enum;

named_enum! {
    /// A language that a program can be exported to, as one file with no dependencies.
    pub enum Language as "language" {
        /// A Rust module.
        Rust = "rust",
        /// C# 6, which Unity and Godot both take.
        CSharp = "csharp",
        /// A JavaScript module, with `JSDoc` types.
        JavaScript = "javascript",
        /// A Python module, with type hints.
        Python = "python",
    }
}
