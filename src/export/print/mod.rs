//! The intermediate form as source code.
//!
//! Statements and expressions look much alike everywhere, so `body.rs` prints them from a table of patterns, the
//! `Syntax`. A `Printer` supplies that table and all that is really its language's own: the layout of the file and
//! the spelling of names. It fills its file with the parts that a `Writer` makes.

mod body;
mod c;
mod csharp;
mod gdscript;
mod godot;
mod javascript;
mod languages;
mod lua;
mod parts;
mod printer;
mod python;
mod rust;
mod syntax;
mod text;

pub(super) use godot::is_godot_class;
pub(super) use languages::{file, is_type, reserved};
