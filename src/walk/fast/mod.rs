//! The fast evaluator: up to sixteen walks at once, one in each lane of a vector, with no branch on any answer.
//!
//! A plain interpreter spends its time on branches that the processor cannot predict. Here every lane works out
//! all the answers, and tables made from the program turn them into the next move.
//!
//! - `groups` lists what the kernel observes by itself. `precompute` works out the part that depends on the map alone.
//! - `layout` finds, for each sense of a run, how to get its answer from those observations. Where it cannot,
//!   it makes a `circuit`, whose tests of the map are precomputed in `planes`.
//!   `observed` lists the tests that a circuit can take ready-made from the kernel.
//! - `course` holds some cases with all that was precomputed for them.
//! - `tables` compiles a program into look-ups from the answers to a `leaf`, which is the next move.
//! - `kernel` makes one move of the `walks` in all lanes, and is written once over the vectors of `lanes`. It observes
//!   the `senses`, and `decide` runs the program on them.
//! - `scheduler` gives a lane its next walk when the last one ends.
//!
//! It agrees with the reference on whether a walk arrives or dies, on its totals if so, and on its record.
//! It notices a loop at another moment, so `exact` makes such a walk again. `evaluator` chooses between those two, and
//! leaves a program with routes to the reference, whose thinking `routes` makes quicker.
//!
//! Lanes have 16 bits: there are sixteen with AVX2 or AVX-512, eight with NEON, and one with plain integers. Registers
//! of 512 bits are no quicker, because the kernel mostly waits for memory and for the last long walks of a batch. A
//! program of more than 256 leaves walks one lane at a time. Loops are found by Brent's method.

mod circuit;
mod course;
mod decide;
mod evaluator;
mod exact;
mod groups;
mod kernel;
mod lanes;
mod layout;
mod leaf;
mod observed;
mod planes;
mod precompute;
mod routes;
mod scheduler;
mod senses;
mod tables;
mod walks;

pub(crate) use course::{Attempt, Course, Ending};
pub(crate) use evaluator::Evaluator;
use exact::Exact;
pub(crate) use lanes::Instructions;
pub(crate) use layout::Layout;
pub(crate) use tables::Compiled;

#[cfg(test)]
mod tests;
