//! Running many walkers on the same cases, on all cores.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use rayon::prelude::*;

use super::report::{Entry, Journey, Report, Trip};
use super::{Walker, games};
use crate::error::{Error, Result};
use crate::limits;
use crate::map::{Case, Level, Rules, Terrain};
use crate::program::Program;
use crate::seed::{self, Purpose};
use crate::task::Game;
use crate::walk::fast::{Compiled, Course, Evaluator, Layout};

/// The cases of one task. A program needs many to keep its lanes full; a solver may take seconds on one.
const PROGRAM_BATCH: usize = 512;
const SOLVER_BATCH: usize = 4;
/// A program that keeps no trail must walk a second time to count the cells that it visits. With more programs than
/// this, that is left out.
const MOST_WALKED_TWICE: usize = 100;

/// Programs and solvers on the same cases.
///
/// ```
/// use hampton::{Comparison, Generator, NamedProgram, Rules, Solver, SolverSettings, Walker};
///
/// let walkers = [
///     Walker::program(&NamedProgram::shipped("hand-bug")?, false),
///     Walker::solver(Solver::AStar, &SolverSettings::default()),
/// ];
/// let report = Comparison::new(Generator::default().cases(12, 1)?, Rules::default()).run(&walkers)?;
/// assert!(report.difference(1, 0).mean > 0.0);
/// # Ok::<(), hampton::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Comparison {
    cases: Vec<Case>,
    rules: Rules,
    game: Option<Game>,
}

impl Comparison {
    /// The pairs to draw on a map with no ends, where the user does not say.
    pub(crate) const USUAL_PAIRS: usize = 100;

    /// The maps of this size to generate, likewise.
    pub(crate) fn usual_maps(size: crate::map::Size) -> usize {
        600.min(limits::TOTAL_CELLS / size.cells())
    }
}

impl Comparison {
    /// A comparison on these cases. Those with no route are counted and left out.
    pub fn new(cases: Vec<Case>, rules: Rules) -> Self {
        Self { cases, rules, game: None }
    }

    /// Plays each case out as a game. Every agent then counts as a case of the report. Where a task has no goal, cases
    /// that differ only in that count once.
    #[must_use]
    pub fn in_game(self, game: Game) -> Self {
        Self { game: game.unless_lone_walk(), cases: game.distinct(self.cases), ..self }
    }

    /// A comparison on the cases that the levels give, and on `pairs` seeded start and goal pairs for
    /// each level that gives none.
    ///
    /// # Errors
    ///
    /// If `pairs` is 0 or over [`limits::CASES`].
    pub fn of_levels(levels: &[Level], pairs: usize, seed: u64, rules: Rules) -> Result<Self> {
        let bare = levels.iter().filter(|level| !level.gives_cases()).count();
        limits::check("cases", pairs, 1..=limits::CASES.min(limits::COMPARED_WALKS / bare.max(1)))?;
        let cases_of = |(level, number): (&Level, u64)| {
            let random = &mut seed::stream(seed, Purpose::Compare, &[number]);
            if level.gives_cases() {
                level.given_cases(rules)
            } else {
                level.drawn_cases(pairs, rules.movement(), random)
            }
        };
        Ok(Self::new(levels.iter().zip(0..).flat_map(cases_of).collect(), rules))
    }

    /// The cases, with a route or not.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// Runs every walker on every case that has a route.
    ///
    /// All are judged under one set of prices, so that their figures can be compared. A kind of terrain has the
    /// price of the first program that defines it, or else that of the maps. They have one movement too: that of
    /// the rules, or else the programs' own.
    ///
    /// # Errors
    ///
    /// If that is over [`limits::COMPARED_WALKS`], two programs give one symbol to different kinds, the
    /// programs do not fit one movement, a walker cannot play the game, or a walker fails with an error.
    pub fn run(&self, walkers: &[Walker]) -> Result<Report> {
        self.run_with_progress(walkers, |_, _| {})
    }

    /// As [`run`](Self::run). `progress` hears the walks done and due, from any thread.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run).
    pub fn run_with_progress(&self, walkers: &[Walker], progress: impl Fn(u64, u64) + Sync) -> Result<Report> {
        self.run_in_stages(walkers, |_, _| {}, progress)
    }

    /// Finds every case's optimum, and then makes the walks. Each stage reports the parts done and due.
    pub(crate) fn run_in_stages(
        &self,
        walkers: &[Walker],
        on_optimum: impl Fn(u64, u64) + Sync,
        progress: impl Fn(u64, u64) + Sync,
    ) -> Result<Report> {
        let agents = self.cases.len() * self.game.map_or(1, |game| game.terms.crowd);
        limits::check("walkers × cases", walkers.len().saturating_mul(agents), 0..=limits::COMPARED_WALKS)?;
        let rules = Walker::rules_for(walkers, self.rules)?;
        let terrain =
            walkers.iter().try_fold(Terrain::default(), |terrain, walker| terrain.joined(&walker.terrain()))?;
        let walkers = &walkers.iter().map(|walker| walker.under(&terrain)).collect::<Vec<_>>();
        if let Some(game) = self.game {
            game.check(rules).and_then(|()| walkers.iter().try_for_each(|walker| walker.check_plays(game.task)))?;
        }
        let (found, wanted) = (AtomicU64::new(0), self.cases.len() as u64);
        let with_optimum = |case: &Case| {
            let is_only_a_start = self.game.is_some_and(|game| !game.task.has_target());
            let optimum =
                if is_only_a_start { case.map.is_open(case.start).then_some(0.0) } else { case.optimum(rules) };
            on_optimum(found.fetch_add(1, Ordering::Relaxed) + 1, wanted);
            Some((case.clone(), optimum?))
        };
        let (cases, optima): (Vec<Case>, Vec<f64>) =
            Case::all_priced(&self.cases, &terrain).par_iter().with_max_len(64).filter_map(with_optimum).unzip();
        let (done, due) = (AtomicU64::new(0), (walkers.len() * cases.len()) as u64);
        let advance = |walks: usize| progress(done.fetch_add(walks as u64, Ordering::Relaxed) + walks as u64, due);
        let unreachable = self.cases.len() - cases.len();
        if let Some(game) = self.game {
            return Ok(Report { unreachable, ..games::play_all(game, &cases, rules, walkers, advance)? });
        }

        let mut entries: Vec<Entry> = walkers.iter().map(|walker| Entry::new(walker, cases.len())).collect();
        let mut first = 0;
        let layout = Layout::of(walkers.iter().filter_map(Walker::unguarded_program), &cases, rules.movement());
        let programs = walkers.iter().filter_map(Walker::unguarded_program).count();
        for part in layout.parts_of(&cases)? {
            let course = Course::new(if programs > 0 { part } else { &[] }, rules, &layout);
            entries.par_iter_mut().zip(walkers).try_for_each(|(entry, walker)| {
                let trips = &mut entry.trips[first..first + part.len()];
                entry.seconds += travel(walker, part, rules, &course, trips, &advance)?;
                if let Some(program) = walker.unguarded_program().filter(|_| programs <= MOST_WALKED_TWICE) {
                    count_cells(program, &course, trips);
                }
                Ok::<(), Error>(())
            })?;
            first += part.len();
        }
        let journeys = cases.iter().map(Journey::of).collect();
        Ok(Report { entries, optima, movement: rules.movement(), journeys, game: None, games: Vec::new(), unreachable })
    }
}

/// Fills in one walker's trips. Returns the seconds that its walks took, summed over threads.
fn travel(
    walker: &Walker,
    cases: &[Case],
    rules: Rules,
    course: &Course,
    trips: &mut [Trip],
    advance: &(impl Fn(usize) + Sync),
) -> Result<f64> {
    let compiled = walker.unguarded_program().map(|program| Evaluator::quick(program, &course.layout));
    let batch = match compiled {
        Some(Evaluator::Reference(_)) => cases.len().div_ceil(8 * rayon::current_num_threads()).clamp(1, PROGRAM_BATCH),
        Some(_) => PROGRAM_BATCH,
        None => SOLVER_BATCH,
    };
    let run_batch = |(number, trips): (usize, &mut [Trip])| {
        let (began, numbers) = (Instant::now(), number * batch..);
        if let Some(compiled) = &compiled {
            let mut attempts: Vec<_> = numbers.take(trips.len()).map(|case| course.attempt(case)).collect();
            compiled.walk(course, &mut attempts);
            for (trip, attempt) in trips.iter_mut().zip(attempts) {
                *trip = Trip::of_attempt(&attempt, rules);
            }
        } else {
            for (trip, case) in trips.iter_mut().zip(&cases[numbers]) {
                *trip = Trip::of_walk(&walker.walk_and_memory(case, rules)?);
            }
        }
        let seconds = began.elapsed().as_secs_f64();
        advance(trips.len());
        Ok(seconds)
    };
    trips.par_chunks_mut(batch).enumerate().map(run_batch).sum()
}

/// Walks a program's arrivals again with a trail, if it has none of its own, to count the cells that they visit.
fn count_cells(program: &Program, course: &Course, trips: &mut [Trip]) {
    let uncounted = trips.iter().enumerate().filter(|(_, trip)| trip.arrived && trip.cells == 0);
    let mut attempts: Vec<_> = uncounted.map(|(case, _)| course.attempt(case)).collect();
    if attempts.is_empty() {
        return;
    }
    let compiled = Compiled::new(program, &course.layout).keeping_trail();
    attempts.par_chunks_mut(PROGRAM_BATCH).for_each(|attempts| compiled.walk(course, attempts));
    for attempt in attempts {
        trips[attempt.case].cells = attempt.cells.unwrap_or(0);
    }
}
