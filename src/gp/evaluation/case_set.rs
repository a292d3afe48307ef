//! Fitness cases ready for scoring, and the error that training minimises.
//!
//! A *journey* is a whole case. A *sprint* is the first few moves of one, judged by how much of the
//! true cost to the goal it removed for what it spent. Sprints all end together, which keeps the fast
//! evaluator's lanes full, so they cost a tenth as much.

use std::sync::Arc;

use rayon::prelude::*;

use super::fitness::{OwnFitness, failure_error, still_to_go};
use super::games::{TrainingGame, may_wait_alone};
use crate::error::Result;
use crate::gp::Fitness;
use crate::map::{Algorithm, Case, Planner, Position, Rules, efficiency};
use crate::program::{Program, Scores};
use crate::task::Game;
use crate::walk::fast::{Attempt, Compiled, Course, Ending, Exact, Layout};
use crate::walk::{WalkSummary, Walks};

/// The error of an arrival is under 1.
const SLOWEST_ARRIVAL: f64 = 1.0;
const FAILED_SPRINT: f64 = 1.6;
/// A capped walk may make this many times the moves of the cheapest route, and a hundred more.
const DETOUR: u32 = 16;
/// The cases of one task, when a program is scored on all cores.
const BATCH: usize = 216;
/// The most walks that a user's fitness is given at once.
const OWN_BATCH: usize = 1 << 16;

/// How a run walks its cases, and what it makes of the walks.
#[derive(Clone)]
pub(in crate::gp) struct Judge {
    pub rules: Rules,
    pub game: Option<Game>,
    pub fitness: Fitness,
    /// It takes the place of `fitness`.
    pub own: Option<OwnFitness>,
    pub layout: Arc<Layout>,
}

pub(in crate::gp) struct CaseSet {
    cases: Arc<[Case]>,
    course: Course,
    optima: Vec<f64>,
    /// The moves after which a capped walk is cut short.
    caps: Vec<u32>,
    /// For sprints, the cost to the goal from each padded cell, in the planner's units.
    fields: Vec<Field>,
    /// In a chase or a crowd, each case's game.
    games: Vec<TrainingGame>,
    /// Whether a tree that may wait when it is alone fails every case.
    forbids_waits: bool,
    rules: Rules,
    fitness: Fitness,
    own: Option<OwnFitness>,
}

pub(in crate::gp) type Field = Arc<[u32]>;

/// How one walk went.
#[derive(Clone, Copy, Debug)]
pub(in crate::gp) struct CaseResult {
    pub error: f64,
    /// 0 for a failure; for a sprint, its progress over its cost.
    pub efficiency: f64,
    pub moves: u32,
    pub ending: Ending,
    /// How many agents there were, and how many of them arrived.
    pub agents: u16,
    pub arrived: u16,
}

/// A program's mean error and its scores.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(in crate::gp) struct Evaluation {
    pub error: f64,
    pub scores: Scores,
}

impl Evaluation {
    pub fn of(results: &[CaseResult]) -> Self {
        let mean = |figure: fn(&CaseResult) -> f64| results.iter().map(figure).sum::<f64>() / results.len() as f64;
        let total = |count: fn(&CaseResult) -> u16| results.iter().map(|result| usize::from(count(result))).sum();
        let (cases, arrived) = (total(|result| result.agents), total(|result| result.arrived));
        Self {
            error: mean(|result| result.error),
            scores: Scores { cases, arrived, efficiency: mean(|result| result.efficiency) },
        }
    }

    /// The error, once each node of the program has been charged `price`.
    pub fn charged(&self, program: &Program, price: f64) -> f64 {
        self.error + price * program.size() as f64
    }
}

impl CaseSet {
    /// Every case must have a route.
    pub fn of_journeys(cases: Vec<Case>, judge: &Judge) -> Self {
        let (set, rules) = (Self::new(cases, judge), judge.rules);
        let Some(game) = judge.game else {
            let (optima, caps) = set.cases.par_iter().map(|case| plan(case, rules)).unzip();
            return Self { optima, caps, ..set };
        };
        let games = TrainingGame::all(game, &set.cases, rules);
        let routes = games.iter().map(|game| &game.setup.route[..]);
        let course = if game.is_chase() { set.course.chasing(routes) } else { set.course };
        Self { course, caps: games.iter().map(|game| game.cap).collect(), games, ..set }
    }

    pub fn of_sprints(sprints: Vec<(Case, Field)>, moves: u32, judge: &Judge) -> Self {
        let (cases, fields): (Vec<Case>, Vec<Field>) = sprints.into_iter().unzip();
        let optima =
            cases.iter().zip(&fields).map(|(case, field)| cost_to_goal(field, case, case.start, judge.rules)).collect();
        Self { optima, caps: vec![moves; cases.len()], fields, ..Self::new(cases, judge) }
    }

    fn new(cases: Vec<Case>, judge: &Judge) -> Self {
        let Judge { rules, fitness, own, layout, .. } = judge.clone();
        let (course, (optima, caps, fields, games)) = (Course::new(&cases, rules, &layout), Default::default());
        Self { cases: cases.into(), course, optima, caps, fields, games, forbids_waits: false, rules, fitness, own }
    }

    /// For lone walks that stand in for a crowd's. A wait never helps them, and the fast evaluator cannot price one.
    pub fn forbidding_waits(self) -> Self {
        Self { forbids_waits: true, ..self }
    }

    pub fn len(&self) -> usize {
        self.cases.len()
    }

    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// The scale of the errors: about how much they change when efficiency goes from 1 to 0.
    pub fn unit(&self) -> f64 {
        match self.fitness {
            Fitness::Efficiency => self.own.as_ref().map_or(1.0, |own| own.unit),
            Fitness::Score => 2.0 * self.optima.iter().sum::<f64>() / self.len() as f64,
        }
    }

    /// Whether the errors are a user's, of which nothing is known but their scale. Only `score_all`, `results` and
    /// `evaluate` give those.
    pub fn has_own_fitness(&self) -> bool {
        self.own.is_some()
    }

    /// Makes a program ready for this set, and for every other of the same run.
    pub fn compile<'a>(&self, program: &'a Program) -> Runnable<'a> {
        Runnable { program, compiled: Compiled::new(program, &self.course.layout), may_wait: may_wait_alone(program) }
    }

    /// Walks cases to their ends.
    pub fn walk_fully(&self, program: &Runnable<'_>, cases: impl Iterator<Item = usize>) -> Vec<CaseResult> {
        self.walk(program, cases.map(|case| self.course.attempt(case)).collect())
    }

    /// Walks cases, each up to its cap or the moves given with it, whichever is more. A walk that is cut
    /// short counts as a failure. Under Strom's score there is no cap, since a failure scores its whole walk.
    pub fn walk_capped(&self, program: &Runnable<'_>, cases: impl Iterator<Item = (usize, u32)>) -> Vec<CaseResult> {
        self.walk(program, cases.map(|case| self.capped(case)).collect())
    }

    fn capped(&self, (case, moves): (usize, u32)) -> Attempt {
        let mut attempt = self.course.attempt(case);
        if self.fitness == Fitness::Efficiency {
            attempt.max_moves = attempt.max_moves.min(self.caps[case].max(moves));
        }
        attempt
    }

    /// Every program's results on the same capped walks, on all cores.
    pub fn score_all(&self, programs: &[&Program], cases: &[(usize, u32)]) -> Result<Vec<Vec<CaseResult>>> {
        let Some(own) = self.own.as_ref().filter(|_| !cases.is_empty()) else {
            let score = |program: &&Program| self.walk_capped(&self.compile(program), cases.iter().copied());
            return Ok(programs.par_iter().map(score).collect());
        };
        let mut all = Vec::with_capacity(programs.len());
        for programs in programs.chunks(OWN_BATCH.div_ceil(cases.len())) {
            let walks = self.walks(programs, cases);
            let result = |(walk, error): (&WalkSummary, f64)| {
                let ending = if walk.arrived() { Ending::Arrived } else { Ending::Failed };
                let (efficiency, moves) = (walk.efficiency, walk.moves as u32);
                CaseResult { error, efficiency, moves, ending, agents: 1, arrived: walk.arrived().into() }
            };
            let mut results = walks.summaries.iter().zip(own.errors(&walks)?).map(result);
            all.extend(programs.iter().map(|_| results.by_ref().take(cases.len()).collect()));
        }
        Ok(all)
    }

    /// The same walks, for a user's fitness.
    fn walks(&self, programs: &[&Program], cases: &[(usize, u32)]) -> Walks {
        let summaries_of = |(number, program): (usize, &&Program)| {
            let compiled = Exact::new(program, &self.course.layout);
            let summary = |attempt: Attempt| {
                let (case, optimum) = (&self.cases[attempt.case], self.optima[attempt.case]);
                WalkSummary { program: number, ..WalkSummary::of_attempt(&attempt, program, case, optimum, self.rules) }
            };
            let batch = |cases: &[(usize, u32)]| {
                let mut attempts: Vec<Attempt> = cases.iter().map(|&case| self.capped(case)).collect();
                compiled.walk(&self.course, &mut attempts);
                attempts.into_iter().map(summary)
            };
            cases.par_chunks(BATCH).flat_map_iter(batch).collect::<Vec<_>>()
        };
        let summaries = programs.par_iter().enumerate().map(summaries_of).collect::<Vec<_>>().concat();
        let programs = programs.iter().map(|&program| program.clone()).collect();
        Walks { programs, cases: self.cases.clone(), rules: self.rules, summaries }
    }

    /// The results of the cases in a range, on all cores. Sprints stop at their length.
    pub fn results(&self, program: &Program, cases: std::ops::Range<usize>) -> Result<Vec<CaseResult>> {
        if self.has_own_fitness() {
            let whole: Vec<_> = cases.map(|case| (case, u32::MAX)).collect();
            return Ok(self.score_all(&[program], &whole)?.concat());
        }
        let program = self.compile(program);
        let batch = |first: usize| {
            let cases = first..(first + BATCH).min(cases.end);
            if self.fields.is_empty() {
                self.walk_fully(&program, cases)
            } else {
                self.walk_capped(&program, cases.map(|case| (case, 0)))
            }
        };
        Ok(cases.clone().into_par_iter().step_by(BATCH).flat_map_iter(batch).collect())
    }

    pub fn evaluate(&self, program: &Program) -> Result<Evaluation> {
        Ok(Evaluation::of(&self.results(program, 0..self.len())?))
    }

    /// Whether a walk may yet arrive if it is given more moves. A chase is never capped.
    pub fn is_cut_short(&self, result: CaseResult) -> bool {
        result.ending == Ending::OutOfMoves && !self.is_chase()
    }

    pub fn is_chase(&self) -> bool {
        self.games.first().is_some_and(TrainingGame::is_chase)
    }

    /// An optimistic error: a walk that was cut short is taken to arrive in the end, by a very slow route.
    pub fn optimistic_error(&self, result: CaseResult) -> f64 {
        if self.is_cut_short(result) && self.fitness == Fitness::Efficiency {
            result.error.min(SLOWEST_ARRIVAL)
        } else {
            result.error
        }
    }

    fn walk(&self, program: &Runnable<'_>, mut attempts: Vec<Attempt>) -> Vec<CaseResult> {
        // An attempt is a failure until it is walked.
        if !(self.forbids_waits && program.may_wait) {
            program.compiled.walk(&self.course, &mut attempts);
        }
        attempts.iter().map(|attempt| self.result(program, attempt)).collect()
    }

    fn result(&self, program: &Runnable<'_>, attempt: &Attempt) -> CaseResult {
        if let Some(game) = self.games.get(attempt.case) {
            return game.result(program, attempt);
        }
        let (case, optimum, cost) =
            (&self.cases[attempt.case], self.optima[attempt.case], attempt.tally.cost(self.rules));
        let field = self.fields.get(attempt.case);
        let efficiency = match (attempt.ending, field) {
            (Ending::Arrived, _) => efficiency(optimum, cost),
            (Ending::OutOfMoves, Some(field)) => {
                let end = Position::new(case.goal.x - attempt.short_by.0, case.goal.y - attempt.short_by.1);
                efficiency((optimum - cost_to_goal(field, case, end, self.rules)).max(0.0), cost)
            }
            _ => 0.0,
        };
        let error = match (self.fitness, attempt.ending, field) {
            (Fitness::Score, Ending::Arrived, _) => cost.value(),
            // The score of a failure depends on just where it ended, which only the reference knows.
            (Fitness::Score, ..) => program.program.walk(case, self.rules).score,
            (_, Ending::Arrived, _) | (_, Ending::OutOfMoves, Some(_)) => 1.0 - efficiency,
            (_, _, Some(_)) => FAILED_SPRINT + 0.2 * still_to_go(case, attempt.record),
            (_, _, None) => failure_error(case, attempt.record),
        };
        let (moves, ending) = (attempt.tally.moves as u32, attempt.ending);
        CaseResult { error, efficiency, moves, ending, agents: 1, arrived: u16::from(ending == Ending::Arrived) }
    }
}

/// A case's optimum, and the moves after which a capped walk of it is cut short.
pub(super) fn plan(case: &Case, rules: Rules) -> (f64, u32) {
    Planner::with(|planner| planner.route(case, rules, Algorithm::AStar))
        .map_or((0.0, 0), |(path, cost)| (cost.value(), DETOUR * (path.len() as u32 - 1) + 100))
}

fn cost_to_goal(field: &Field, case: &Case, from: Position, rules: Rules) -> f64 {
    f64::from(field[case.map.index(from)]) / Planner::unit(rules.movement())
}

/// A program with its compiled form.
pub(in crate::gp) struct Runnable<'a> {
    pub program: &'a Program,
    compiled: Compiled,
    pub(super) may_wait: bool,
}
