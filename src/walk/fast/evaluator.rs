//! The quickest way that there is to walk a program.

use super::{Attempt, Compiled, Course, Ending, Exact, Layout};
use crate::map::Rules;
use crate::program::Program;
use crate::walk::{Outcome, Trace};

pub(crate) enum Evaluator {
    /// Its figures of a failure are only good enough for a task's own error.
    Quick(Compiled),
    Exact(Box<Exact>),
    /// The kernel has no routes.
    Reference(Program),
}

impl Evaluator {
    /// The layout must have every sense of the program, and be that of any course that it walks.
    pub fn quick(program: &Program, layout: &Layout) -> Self {
        if program.has_routes() {
            Self::Reference(program.clone())
        } else {
            Self::Quick(Compiled::new(program, layout))
        }
    }

    /// As `quick`, for callers that need the figures of failures too.
    pub fn exact(program: &Program, layout: &Layout) -> Self {
        if program.has_routes() {
            Self::quick(program, layout)
        } else {
            Self::Exact(Exact::new(program, layout).into())
        }
    }

    /// Makes the walks, and fills in their results. Only a quick one can chase.
    pub fn walk(&self, course: &Course, attempts: &mut [Attempt]) {
        match self {
            Self::Quick(compiled) => compiled.walk(course, attempts),
            Self::Exact(exact) => exact.walk(course, attempts),
            Self::Reference(program) => attempts.iter_mut().for_each(|attempt| by_reference(program, course, attempt)),
        }
    }
}

fn by_reference(program: &Program, course: &Course, attempt: &mut Attempt) {
    let case = course.case_of(attempt);
    let mut trace = Trace::new(program, &case, Rules { max_moves: Some(attempt.max_moves.into()), ..course.rules });
    let (outcome, tally, end, record) = trace.ending();
    *attempt = Attempt {
        ending: match outcome {
            Outcome::Arrived => Ending::Arrived,
            Outcome::Exhausted => Ending::OutOfMoves,
            _ => Ending::Failed,
        },
        died: outcome == Outcome::Died,
        tally,
        record,
        short_by: (case.goal.x - end.x, case.goal.y - end.y),
        cells: Some(trace.agent().0.trail.cells() as u32),
        remembered: trace.agent().cells_remembered() as u32,
        ..*attempt
    };
}
