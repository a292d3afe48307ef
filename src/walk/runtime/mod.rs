//! The agent: its turn, its guard and its saved state, for the library and for every exported file.
//!
//! The library compiles this folder as it is, and `export` reads the same files and prints them in seven languages.
//! So they keep to a subset of Rust that C and Lua can both say:
//!
//! - The items are constants, tables, enums without data, `Nature`, the fields, and the methods of `Runtime`.
//! - The types are `i32`, `usize` (for what indexes a table), `bool`, `Step`, `Move`, `Cell`, a `List`, another
//!   agent and a state's numbers.
//! - The statements are `let` with a type, `=`, `+=`, `-=`, a call, `if`, `for` over a range, `loop` and `return`.
//!   An `if` has no value. No local may shadow another, or have the name of a private field.
//! - The operators are `+`, `-`, `*`, `/` and `%` of what is not negative, comparisons, `!`, `&&`, `||` and `as`.
//!   The methods of numbers are `abs`, `min` and `max`.
//! - What `native.rs` defines is written by each printer in its own way. `decide`, `penalty_of_kind`, `read_fields`
//!   and the methods of `formulas.rs` are made from the program and the fields.
//! - A parameter called `world` is the game's look-up.
//!
//! An exported file has the `pub` members, and only as much else as they reach once `Nature` is known. It has the `///`
//! comments too, but no others.

// These lints ask for Rust that is outside the subset.
#![allow(clippy::manual_range_contains, clippy::manual_is_multiple_of, clippy::manual_clamp, clippy::unused_self)]
#![allow(clippy::struct_excessive_bools, clippy::too_many_arguments)]

mod actions;
mod beliefs;
mod bug;
mod calls;
pub(crate) mod constants;
mod door;
mod fields;
mod frontier;
mod gathering;
mod guard;
mod lookahead;
mod looking;
mod memory;
mod nature;
mod roaming;
mod saving;
mod sight;
mod target;
mod turn;
mod yielding;

pub use fields::Move;
pub(crate) use fields::{LIMITS, Runtime, Step};
pub(crate) use nature::Nature;

/// The files, in the order in which an exported file has their members.
pub(crate) const SOURCE: [&str; 20] = [
    include_str!("constants.rs"),
    include_str!("nature.rs"),
    include_str!("fields.rs"),
    include_str!("calls.rs"),
    include_str!("target.rs"),
    include_str!("turn.rs"),
    include_str!("yielding.rs"),
    include_str!("gathering.rs"),
    include_str!("roaming.rs"),
    include_str!("door.rs"),
    include_str!("actions.rs"),
    include_str!("looking.rs"),
    include_str!("lookahead.rs"),
    include_str!("frontier.rs"),
    include_str!("beliefs.rs"),
    include_str!("sight.rs"),
    include_str!("memory.rs"),
    include_str!("guard.rs"),
    include_str!("bug.rs"),
    include_str!("saving.rs"),
];

// The subset has no imports, so the runtime repeats these limits.
const _: () = assert!(
    constants::MOST_VIEW as usize == crate::limits::VIEW
        && constants::MOST_LOOKAHEAD as usize == crate::limits::LOOKAHEAD
        && constants::MOST_MEMORY as usize == crate::limits::MEMORY
);
