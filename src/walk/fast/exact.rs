//! Walks that end just where the reference's do, even in a loop.

use super::{Attempt, Compiled, Course, Ending, Instructions, Layout};
use crate::program::Program;
use crate::walk::Look;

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

    /// As `Compiled::walk_with`. The course must not be a chase.
    pub fn walk_with(&self, instructions: Instructions, course: &Course, attempts: &mut [Attempt], looks: &mut [Look]) {
        self.quick.walk_with(instructions, course, attempts, looks);
        let may_loop = |&number: &usize| match attempts[number].ending {
            Ending::Arrived => false,
            Ending::Failed => !attempts[number].died,
            Ending::OutOfMoves => !self.quick.reads_trail,
        };
        let numbers: Vec<usize> = (0..attempts.len()).filter(may_loop).collect();
        let mut again: Vec<Attempt> = numbers.iter().map(|&number| attempts[number]).collect();
        let mut new_looks = vec![Look::default(); numbers.len().min(looks.len())];
        self.exact.walk_with(instructions, course, &mut again, &mut new_looks);
        numbers.iter().zip(again).for_each(|(&number, attempt)| attempts[number] = attempt);
        numbers.iter().zip(new_looks).for_each(|(&number, look)| looks[number] = look);
    }
}
