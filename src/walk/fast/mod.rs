//! The fast evaluator: up to sixteen walks in flight at once, with no branch on any answer.
//!
//! - `course` works out beforehand the senses that depend on the map alone.
//! - `tables` compiles a program into look-ups from all the answers at once to the next move.
//! - `kernel` takes one step of every walk in flight, written once over the vectors of `lanes`.
//! - `think` is the part of that step which runs the program.
//! - `flight` starts and lands the walks.
//!
//! It agrees with the reference on whether a walk arrives, on its totals if so, and on its record.
//! It may notice a loop later, so it does not say how a walk failed.

mod course;
mod flight;
mod kernel;
mod lanes;
mod senses;
mod tables;
mod think;

pub(crate) use course::{Attempt, Course, Ending};
pub(crate) use lanes::Instructions;
pub(crate) use tables::Compiled;

#[cfg(test)]
mod tests;
