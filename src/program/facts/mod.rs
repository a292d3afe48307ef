//! What the simplifier knows about the senses, whatever the map.
//!
//! `consequences` works out from a sense's definition what else an answer to it settles. `theory` compares those of
//! many senses, and keeps the result as bits. `known` is the bits that hold at one point of a program.

mod consequences;
mod known;
mod theory;

pub(super) use known::Facts;
pub(super) use theory::Theory;
