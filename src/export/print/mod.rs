//! The intermediate form as source code.
//!
//! Statements and expressions look much alike everywhere, so `body.rs` prints them from a table of patterns, the
//! `Syntax`. A `Printer` supplies that table and all that is really its language's own: the layout of the file and
//! the spelling of names. It fills its file with the parts that a `Writer` makes.
//!
//! # Adding an export language
//!
//! 1. Add it to `Language` in `export/language.rs`, and to `Target::ALL` in `target.rs`, which the command reads.
//! 2. Write a `Syntax` table and an `impl Printer` in `export/print/`. Declare the module, and add it to `file` and
//!    `reserved` in `print/languages.rs`.
//! 3. Add a driver to `tests/drivers`, a test to `tests/all/exports/mod.rs`, and the compiler's package to `.ci/run`.
//!    Run `cargo test --test all exports::`, and your test with `--ignored` if it is marked so.
//! 4. List it twice in `cli/export.rs`, and in `python/hampton/_program.py`, `docs/games.md` and the README.
//!
//! A new call for games is one `pub fn` in `walk/runtime/calls.rs`, and a method of `Agent` that calls it.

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
