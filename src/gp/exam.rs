//! Cases ready for scoring, and the error that training minimises.
//!
//! A *journey* is a whole case. A *sprint* is the first few moves of one, judged by how much of the
//! true cost to the goal it removed for what it spent. Sprints all end together, which keeps the fast
//! evaluator's lanes full, so they cost a tenth as much.

use std::sync::Arc;

use rayon::prelude::*;

use super::Fitness;
use crate::map::{Case, Planner, Position, Rules, efficiency};
use crate::program::{Program, Scores};
use crate::walk::fast::{Attempt, Compiled, Course, Ending};

/// The error of an arrival is under 1.
const SLOWEST_ARRIVAL: f64 = 1.0;
/// The least error of a failure. One that came no nearer the goal has a little more.
const FAILED_JOURNEY: f64 = 3.0;
const FAILED_SPRINT: f64 = 1.6;
/// A hasty walk may make this many times the moves of the cheapest route, and a hundred more.
const DETOUR: u32 = 16;
/// The cases of one task, when a program is scored on all cores.
const BATCH: usize = 216;

pub(super) struct Exam {
    cases: Vec<Case>,
    course: Course,
    optima: Vec<u64>,
    /// The moves after which a hasty walk is cut short.
    patience: Vec<u32>,
    /// For sprints, the cost to the goal from each padded cell.
    fields: Vec<Field>,
    rules: Rules,
    fitness: Fitness,
}

pub(super) type Field = Arc<[u32]>;

/// How one walk went.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub error: f64,
    /// 0 for a failure; for a sprint, its progress over its cost.
    pub efficiency: f64,
    pub moves: u32,
    pub ending: Ending,
}

/// A program's mean error and its scores.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(super) struct Grade {
    pub error: f64,
    pub scores: Scores,
}

impl Grade {
    pub fn of(marks: &[Mark]) -> Self {
        let mean = |figure: fn(&Mark) -> f64| marks.iter().map(figure).sum::<f64>() / marks.len() as f64;
        let arrived = marks.iter().filter(|mark| mark.ending == Ending::Arrived).count();
        Self {
            error: mean(|mark| mark.error),
            scores: Scores { cases: marks.len(), arrived, efficiency: mean(|mark| mark.efficiency) },
        }
    }
}

impl Exam {
    /// Every case must have a route.
    pub fn of_journeys(cases: Vec<Case>, rules: Rules, fitness: Fitness) -> Self {
        let plan = |case: &Case| {
            Planner::with(|planner| planner.optimum_and_moves(case, rules))
                .map_or((0, 0), |(cost, moves)| (cost, DETOUR * moves + 100))
        };
        let (optima, patience) = cases.par_iter().map(plan).unzip();
        Self { course: Course::new(&cases, rules), cases, optima, patience, fields: Vec::new(), rules, fitness }
    }

    pub fn of_sprints(sprints: Vec<(Case, Field)>, moves: u32, rules: Rules) -> Self {
        let (cases, fields): (Vec<Case>, Vec<Field>) = sprints.into_iter().unzip();
        let optima = cases.iter().zip(&fields).map(|(case, field)| field[case.map.index(case.start)].into()).collect();
        let (course, patience) = (Course::new(&cases, rules), vec![moves; cases.len()]);
        Self { cases, course, optima, patience, fields, rules, fitness: Fitness::Efficiency }
    }

    pub fn len(&self) -> usize {
        self.cases.len()
    }

    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// The size of an error that is worth about a whole unit of efficiency.
    pub fn unit(&self) -> f64 {
        match self.fitness {
            Fitness::Efficiency => 1.0,
            Fitness::Score => 2.0 * self.optima.iter().sum::<u64>() as f64 / self.len() as f64,
        }
    }

    /// Walks cases to their ends.
    pub fn thorough(&self, program: &Runnable<'_>, cases: impl Iterator<Item = usize>) -> Vec<Mark> {
        self.walk(program, cases.map(|case| self.course.attempt(case)).collect())
    }

    /// Walks cases, each for its usual patience or the moves given with it, whichever is more. A walk
    /// that is cut short counts as a failure. Scores are never hurried: a failure's is its whole walk's.
    pub fn hasty(&self, program: &Runnable<'_>, cases: impl Iterator<Item = (usize, u32)>) -> Vec<Mark> {
        let attempt = |(case, moves): (usize, u32)| {
            let mut attempt = self.course.attempt(case);
            if self.fitness == Fitness::Efficiency {
                attempt.max_moves = attempt.max_moves.min(self.patience[case].max(moves));
            }
            attempt
        };
        self.walk(program, cases.map(attempt).collect())
    }

    /// The marks of the cases in a range, on all cores. Sprints stop at their length.
    pub fn marks(&self, program: &Program, cases: std::ops::Range<usize>) -> Vec<Mark> {
        let program = Runnable::new(program);
        let batch = |first: usize| {
            let cases = first..(first + BATCH).min(cases.end);
            if self.fields.is_empty() {
                self.thorough(&program, cases)
            } else {
                self.hasty(&program, cases.map(|case| (case, 0)))
            }
        };
        cases.clone().into_par_iter().step_by(BATCH).flat_map_iter(batch).collect()
    }

    pub fn grade(&self, program: &Program) -> Grade {
        Grade::of(&self.marks(program, 0..self.len()))
    }

    /// The least that the error of a walk which was cut short could turn out to be, near enough.
    pub fn hope(&self, mark: Mark) -> f64 {
        if mark.ending == Ending::OutOfMoves && self.fitness == Fitness::Efficiency {
            mark.error.min(SLOWEST_ARRIVAL)
        } else {
            mark.error
        }
    }

    fn walk(&self, program: &Runnable<'_>, mut attempts: Vec<Attempt>) -> Vec<Mark> {
        program.compiled.walk(&self.course, &mut attempts);
        attempts.iter().map(|attempt| self.mark(program.program, attempt)).collect()
    }

    fn mark(&self, program: &Program, attempt: &Attempt) -> Mark {
        let (case, optimum, cost) =
            (&self.cases[attempt.case], self.optima[attempt.case], attempt.tally.cost(self.rules));
        let field = self.fields.get(attempt.case);
        let efficiency = match (attempt.ending, field) {
            (Ending::Arrived, _) => efficiency(optimum, cost),
            (Ending::OutOfMoves, Some(field)) => {
                let end = Position::new(case.goal.x - attempt.short_by.0, case.goal.y - attempt.short_by.1);
                efficiency(optimum.saturating_sub(field[case.map.index(end)].into()), cost)
            }
            _ => 0.0,
        };
        let still_to_go = || f64::from(attempt.record) / f64::from(case.start.distance(case.goal));
        let error = match (self.fitness, attempt.ending, field) {
            (Fitness::Score, Ending::Arrived, _) => cost as f64,
            // The score of a failure depends on just where it ended, which only the reference knows.
            (Fitness::Score, ..) => program.walk(case, self.rules).score as f64,
            (_, Ending::Arrived, _) | (_, Ending::OutOfMoves, Some(_)) => 1.0 - efficiency,
            (_, _, Some(_)) => FAILED_SPRINT + 0.2 * still_to_go(),
            (_, _, None) => FAILED_JOURNEY + 0.5 * still_to_go(),
        };
        Mark { error, efficiency, moves: attempt.tally.moves as u32, ending: attempt.ending }
    }
}

/// A program with its compiled form.
pub(super) struct Runnable<'a> {
    pub program: &'a Program,
    compiled: Compiled,
}

impl<'a> Runnable<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self { program, compiled: Compiled::new(program) }
    }
}
