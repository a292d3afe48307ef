//! The batch evaluator: many programs on many cases, with the figures of every walk.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::WalkSummary;
use super::rules::Setup;
use crate::error::Result;
use crate::limits;
use crate::map::{Case, Rules, Terrain};
use crate::program::Program;
use crate::walk::fast::{Course, Evaluator, Layout};
use crate::walk::{Outcome, Walk};

/// The cases that one thread takes at a time.
const SHARE: usize = 512;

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
    pub(crate) cases: Arc<[Case]>,
    /// In a game, where the agent of each case sits.
    pub(crate) seats: Option<Arc<[Seat]>>,
    pub(crate) rules: Rules,
    pub(crate) summaries: Vec<WalkSummary>,
}

#[derive(Clone, Debug)]
pub(crate) struct Seat {
    pub game: Arc<Setup>,
    pub agent: usize,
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
                let compiled = Evaluator::exact(program, &layout);
                let mut attempts = course.attempts();
                summaries.par_extend(attempts.par_chunks_mut(SHARE).flat_map_iter(|attempts| {
                    compiled.walk(&course, attempts);
                    attempts.iter().map(|attempt| {
                        let case = first + attempt.case;
                        WalkSummary {
                            case,
                            ..WalkSummary::of_exact(attempt, program, &cases[case], optima[case], rules)
                        }
                    })
                }));
            });
            first += part.len();
        }
        let numbered =
            |(number, program)| walked[program].iter().map(move |&walk| WalkSummary { program: number, ..walk });
        let summaries = programs.iter().enumerate().flat_map(numbered).collect();
        Ok(Self { programs, cases: cases.into(), seats: None, rules, summaries })
    }

    /// The figures of each walk.
    pub fn summaries(&self) -> &[WalkSummary] {
        &self.summaries
    }

    /// The programs that the summaries refer to.
    pub fn programs(&self) -> &[Program] {
        &self.programs
    }

    /// The cases that the summaries refer to. Each agent of a crowd has one of its own.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// Makes one walk again with the reference evaluator, which keeps its path but is several times slower.
    ///
    /// # Panics
    ///
    /// If there is no such walk.
    pub fn replay(&self, walk: usize) -> Walk {
        self.replay_together(&self.summaries[walk..=walk]).swap_remove(0)
    }

    /// Replays every walk on all threads, and keeps what `measure` makes of each, such as [`Walk::reversals`].
    pub fn measure<T: Send>(&self, measure: impl Fn(&Walk) -> T + Sync) -> Vec<T> {
        let shares_a_game = |_: &WalkSummary, next: &WalkSummary| self.seat(next).is_some_and(|seat| seat.agent > 0);
        let replays = self.summaries.par_chunk_by(shares_a_game).flat_map_iter(|walks| self.replay_together(walks));
        replays.map(|walk| measure(&walk)).collect()
    }

    fn seat(&self, walk: &WalkSummary) -> Option<&Seat> {
        self.seats.as_ref().map(|seats| &seats[walk.case])
    }

    /// One lone walk, or some agents of one game. Training may have cut them short.
    fn replay_together(&self, walks: &[WalkSummary]) -> Vec<Walk> {
        let first = &walks[0];
        let program = &self.programs[first.program];
        let Some(Seat { game, .. }) = self.seat(first) else {
            let max_moves = if first.outcome == Outcome::Exhausted { Some(first.moves) } else { self.rules.max_moves };
            return vec![program.walk(&self.cases[first.case], Rules { max_moves, ..self.rules })];
        };
        let all = game.walks(program, walks.iter().map(|walk| walk.game_turns as u32).max().unwrap_or(0));
        walks.iter().filter_map(|walk| self.seat(walk)).map(|seat| all[seat.agent].clone()).collect()
    }
}
