//! The batch evaluator: many programs on many cases, with the figures of every walk.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::fast::{Attempt, Course, Ending, Exact, Layout};
use super::{Outcome, Trace, Walk};
use crate::error::Result;
use crate::limits;
use crate::map::{Case, Position, Rules, Terrain, efficiency};
use crate::program::Program;

/// The cases of one task.
const TASK: usize = 512;

/// The figures of one walk, which equal those of [`Program::walk`] whether or not it arrived.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WalkSummary {
    /// The index of its program in [`Walks::programs`].
    pub program: usize,
    /// The index of its case in [`Walks::cases`].
    pub case: usize,
    /// How it ended.
    pub outcome: Outcome,
    /// Cells entered.
    pub moves: u64,
    /// Quarter turns.
    pub turns: u64,
    /// Moves, penalties and priced turns, as far as the walk went.
    pub cost: f64,
    /// The cheapest cost of its case; infinite if there is no route.
    pub optimum: f64,
    /// The optimum over the cost; 0 if it did not arrive.
    pub efficiency: f64,
    /// The nearest that it came to the goal, in columns plus rows.
    pub nearest: u32,
    /// The cell where it ended.
    pub end: Position,
}

impl WalkSummary {
    /// Whether the walk reached its goal.
    pub fn arrived(&self) -> bool {
        self.outcome == Outcome::Arrived
    }

    /// The summary of a walk that [`Exact`] has made, with the number 0 for its program.
    pub(crate) fn of_attempt(attempt: &Attempt, program: &Program, case: &Case, optimum: f64, rules: Rules) -> Self {
        let end = Position::new(case.goal.x - attempt.short_by.0, case.goal.y - attempt.short_by.1);
        let outcome = match attempt.ending {
            _ if !optimum.is_finite() => None,
            Ending::Arrived => Some(Outcome::Arrived),
            Ending::OutOfMoves => Some(Outcome::Exhausted),
            Ending::Failed if attempt.died => Some(Outcome::Died),
            Ending::Failed => attempt.cells.is_none().then_some(Outcome::Stuck),
        };
        // The reference walks the few that are left: with no route, or with a trail and turning on the spot.
        let (outcome, tally, end, nearest) = outcome.map_or_else(
            || Trace::new(program, case, Rules { max_moves: Some(attempt.max_moves.into()), ..rules }).ending(),
            |outcome| (outcome, attempt.tally, end, attempt.record),
        );
        let cost = tally.cost(rules);
        Self {
            program: 0,
            case: attempt.case,
            outcome,
            moves: tally.moves,
            turns: tally.turns,
            cost: cost.value(),
            optimum,
            efficiency: if outcome == Outcome::Arrived { efficiency(optimum, cost) } else { 0.0 },
            nearest,
            end,
        }
    }
}

/// A batch of finished walks.
///
/// ```
/// use hampton::{Generator, NamedProgram, Rules, Walks};
///
/// let programs = [NamedProgram::shipped("tracker")?.program, "moveForward".parse()?];
/// let walks = Walks::of(&programs, &Generator::default().cases(12, 1)?, Rules::default())?;
/// assert!(walks.summaries()[..12].iter().all(|walk| walk.arrived()));
/// println!("The first walk steps straight back {} times.", walks.replay(0).reversals());
/// # Ok::<(), hampton::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Walks {
    pub(crate) programs: Vec<Program>,
    pub(crate) cases: std::sync::Arc<[Case]>,
    pub(crate) rules: Rules,
    pub(crate) summaries: Vec<WalkSummary>,
}

impl Walks {
    /// Walks every program on every case, with the fast evaluator on the threads of the current `rayon` pool. The
    /// first program's walks come first. Prices and movement are settled as in a [`Comparison`](crate::Comparison).
    ///
    /// # Errors
    ///
    /// If that is over [`limits::COMPARED_WALKS`], two programs give one symbol to different kinds, or the programs
    /// do not fit one movement.
    pub fn of(programs: &[Program], cases: &[Case], rules: Rules) -> Result<Self> {
        limits::check("programs × cases", programs.len().saturating_mul(cases.len()), 0..=limits::COMPARED_WALKS)?;
        let rules = rules.for_programs(&programs.iter().map(|program| ("a program", program)).collect::<Vec<_>>())?;
        let terrain = programs.iter().try_fold(Terrain::default(), |all, program| all.joined(program.terrain()))?;
        let programs: Vec<Program> = programs.iter().map(|program| program.under(&terrain)).collect();
        let cases = Case::all_priced(cases, &terrain);
        let optima: Vec<f64> = cases.par_iter().map(|case| case.optimum(rules).unwrap_or(f64::INFINITY)).collect();
        let layout = Layout::of(&programs, &cases, rules.movement());
        // A population has many copies, and each tree walks only once.
        let mut walked: FxHashMap<&Program, Vec<WalkSummary>> =
            programs.iter().map(|program| (program, Vec::new())).collect();
        let mut first = 0;
        for part in layout.parts_of(&cases)? {
            let course = Course::new(part, rules, &layout);
            walked.par_iter_mut().for_each(|(program, summaries)| {
                let compiled = Exact::new(program, &layout);
                let mut attempts = course.attempts();
                summaries.par_extend(attempts.par_chunks_mut(TASK).flat_map_iter(|attempts| {
                    compiled.walk(&course, attempts);
                    attempts.iter().map(|attempt| {
                        let case = first + attempt.case;
                        WalkSummary {
                            case,
                            ..WalkSummary::of_attempt(attempt, program, &cases[case], optima[case], rules)
                        }
                    })
                }));
            });
            first += part.len();
        }
        let numbered =
            |(number, program)| walked[program].iter().map(move |&walk| WalkSummary { program: number, ..walk });
        let summaries = programs.iter().enumerate().flat_map(numbered).collect();
        Ok(Self { programs, cases: cases.into(), rules, summaries })
    }

    /// The figures of each walk.
    pub fn summaries(&self) -> &[WalkSummary] {
        &self.summaries
    }

    /// The programs that the summaries refer to.
    pub fn programs(&self) -> &[Program] {
        &self.programs
    }

    /// The cases that the summaries refer to.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// Makes one walk again with the reference evaluator, which keeps its path but is several times slower.
    ///
    /// # Panics
    ///
    /// If there is no such walk.
    pub fn replay(&self, walk: usize) -> Walk {
        let WalkSummary { program, case, outcome, moves, .. } = self.summaries[walk];
        // Training may have cut it short.
        let max_moves = if outcome == Outcome::Exhausted { Some(moves) } else { self.rules.max_moves };
        self.programs[program].walk(&self.cases[case], Rules { max_moves, ..self.rules })
    }

    /// Replays every walk on all threads, and keeps what `measure` makes of each, such as [`Walk::reversals`].
    pub fn measure<T: Send>(&self, measure: impl Fn(&Walk) -> T + Sync) -> Vec<T> {
        (0..self.summaries.len()).into_par_iter().map(|walk| measure(&self.replay(walk))).collect()
    }
}
