//! Walks that end just where the reference's do, even in a loop.

use super::{Attempt, Compiled, Course, Ending, Instructions, Layout};
use crate::program::Program;

/// A program for callers that need the figures of failures too. The only walks that it leaves unsettled are those of a
/// program with a trail that turns on the spot for ever.
pub(crate) struct Exact {
    quick: Compiled,
    /// It is about half as fast, so it makes only the walks that may have been in a loop.
    exact: Compiled,
}

impl Exact {
    pub fn new(program: &Program, layout: &Layout) -> Self {
        Self { quick: Compiled::new(program, layout), exact: Compiled::exact(program, layout) }
    }

    /// Makes the walks, and fills in their results. The course must not be a chase.
    pub fn walk(&self, course: &Course, attempts: &mut [Attempt]) {
        self.walk_with(Instructions::best(), course, attempts);
    }

    pub(super) fn walk_with(&self, instructions: Instructions, course: &Course, attempts: &mut [Attempt]) {
        self.quick.walk_with(instructions, course, attempts);
        let may_loop = |attempt: &Attempt| match attempt.ending {
            Ending::Arrived => false,
            Ending::Failed => !attempt.died,
            Ending::OutOfMoves => !self.quick.reads_trail,
        };
        let mut again: Vec<Attempt> = attempts.iter().copied().filter(may_loop).collect();
        self.exact.walk_with(instructions, course, &mut again);
        for (attempt, exact) in attempts.iter_mut().filter(|attempt| may_loop(attempt)).zip(again) {
            *attempt = exact;
        }
    }
}
