//! Fitness cases on maps. Whatever their kind, the walks go to the run's fitness in batches.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::fitness::Scorer;
use super::gauge::{Gauge, Judged, Reading};
use super::results::CaseResult;
use super::trials::{CrowdSprint, Field, Found, Journey, Match, Patience, Runner, Sprint, Trial};
use crate::error::Result;
use crate::map::{Case, Rules};
use crate::program::Program;
use crate::task::{BuiltInTask, Game, OwnTask, Seat, Setup, WalkSummary, Walks};
use crate::walk::Look;
use crate::walk::fast::{Attempt, Course, Layout};

/// The fewest cases of one program that a thread takes at a time. Lanes stand idle at the end of each share, so shares
/// are as large as still gives every thread two.
const LEAST_SHARE: usize = 108;
/// About the most walks that a fitness is given at once.
pub(super) const BATCH: usize = 1 << 16;

/// This is more than the rules allow on a map of 40 by 40.
pub(crate) const LONG_WALK: u32 = 1 << 14;

/// How a run walks its cases, and what it makes of the walks.
#[derive(Clone)]
pub(crate) struct Judge {
    pub rules: Rules,
    pub game: Option<Game>,
    /// A user's, whose cases are not on maps.
    pub task: Option<OwnTask>,
    pub scorer: Scorer,
    /// The figures of its archive, if it keeps one.
    pub gauges: Vec<Gauge>,
    pub layout: Arc<Layout>,
}

pub(crate) struct MapCases {
    trials: Vec<Box<dyn Trial>>,
    course: Course,
    /// The case of every agent, and for each trial the place of its first agent's.
    cases: Arc<[Case]>,
    firsts: Vec<usize>,
    seats: Option<Arc<[Seat]>>,
    rules: Rules,
    /// A wait never helps a lone agent, and the vector evaluator cannot price one. So where one stands in for a crowd,
    /// a tree that may wait when it is alone fails.
    forbids_waits: bool,
    /// Whether the vector evaluator has any part in it.
    is_accelerated: bool,
    task: BuiltInTask,
    scorer: Scorer,
    gauges: Vec<Gauge>,
}

/// A program and some cases, each with the moves that it may take beyond its cap.
pub(crate) type Entry<'a> = (&'a Runner, &'a [(usize, u32)]);

impl MapCases {
    /// Cases for one agent, who stands in for the crowd.
    pub(super) fn without_crowd(cases: &[Case], judge: &Judge) -> Self {
        let alone = Judge { game: judge.game.and_then(Game::alone), ..judge.clone() };
        Self { forbids_waits: true, ..Self::new(cases, &alone) }
    }

    pub(super) fn of_sprints(sprints: Vec<(Case, Field)>, moves: u32, judge: &Judge) -> Self {
        let cases: Vec<Case> = sprints.iter().map(|(case, _)| case.clone()).collect();
        let trials = sprints.into_iter().map(|(case, field)| Sprint::new(case, field, moves, judge.rules));
        Self::of_trials(trials.collect(), &cases, judge)
    }

    /// Whole walks or games. Every case must have a route.
    pub fn new(cases: &[Case], judge: &Judge) -> Self {
        let Some(game) = judge.game else {
            let trials = cases.par_iter().map(|case| Journey::new(case, judge.rules));
            return Self::of_trials(trials.collect(), cases, judge);
        };
        let prepare = |case| Match::new(Setup::new(game, case, judge.rules), game.is_accelerated());
        let matches: Vec<Match> = cases.par_iter().map(prepare).collect();
        let games: Vec<Arc<Setup>> = matches.iter().map(|trial| trial.setup.clone()).collect();
        let mut set = Self::of_games(matches, &games, judge);
        if game.is_accelerated() && !games[0].route.is_empty() {
            set.course = set.course.chasing(games.iter().map(|game| &*game.route));
        }
        set
    }

    pub(super) fn of_crowd_sprints(sprints: Vec<CrowdSprint>, judge: &Judge) -> Self {
        let games: Vec<Arc<Setup>> = sprints.iter().map(|sprint| sprint.setup.clone()).collect();
        Self::of_games(sprints, &games, judge)
    }

    fn of_games(trials: Vec<impl Trial + 'static>, games: &[Arc<Setup>], judge: &Judge) -> Self {
        let firsts: Vec<Case> = games.iter().map(|game| game.cases[0].clone()).collect();
        let cases = games.iter().flat_map(|game| game.cases.clone()).collect();
        Self { cases, seats: Some(Seat::all(games)), ..Self::of_trials(trials, &firsts, judge) }
    }

    fn of_trials(trials: Vec<impl Trial + 'static>, cases: &[Case], judge: &Judge) -> Self {
        let firsts = trials.iter().scan(0, |next, trial| Some(std::mem::replace(next, *next + trial.agents())));
        Self {
            firsts: firsts.collect(),
            trials: trials.into_iter().map(|trial| Box::new(trial) as _).collect(),
            course: Course::new(cases, judge.rules, &judge.layout),
            cases: cases.into(),
            seats: None,
            forbids_waits: false,
            is_accelerated: judge.game.is_none_or(Game::is_accelerated),
            rules: judge.rules,
            task: judge.game.map(|game| game.task).unwrap_or_default(),
            scorer: judge.scorer.clone(),
            gauges: judge.gauges.clone(),
        }
    }

    pub fn len(&self) -> usize {
        self.trials.len()
    }

    /// How many of its cases make about so many walks.
    pub fn cases_for(&self, walks: usize) -> usize {
        walks.saturating_mul(self.len()).div_ceil(self.cases.len())
    }

    /// The case of every agent.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    pub fn compile(&self, program: Program) -> Runner {
        if self.is_accelerated {
            Runner::new(program, &self.course.layout, !self.scorer.is_tasks_own || self.needs_looks())
        } else {
            Runner::uncompiled(program)
        }
    }

    fn needs_looks(&self) -> bool {
        self.scorer.reads_looks() || self.gauges.iter().any(|gauge| gauge.figure.is_of_path())
    }

    /// The results of each entry, on all cores. A walk that is cut short counts as a failure.
    pub fn score<T: From<Reading>>(&self, mut entries: &[Entry<'_>]) -> Result<Vec<Vec<T>>> {
        let mut all = Vec::with_capacity(entries.len());
        while !entries.is_empty() {
            let mut room = BATCH;
            let fits = |(_, cases): &&Entry<'_>| {
                let had_room = room > 0;
                room = room.saturating_sub(cases.len() * self.trials[0].agents());
                had_room
            };
            let batch;
            (batch, entries) = entries.split_at(entries.iter().take_while(fits).count());
            let walks = self.walks(batch);
            let (errors, columns) = (self.scorer.errors(&walks)?, self.scorer.columns.len());
            let judged = |walk: usize| Judged {
                walk: &walks.summaries[walk],
                look: walks.looks.get().map_or(Look::NONE, |looks| &looks[walk]),
                columns: &errors[walk * columns..][..columns],
            };
            let mut next = 0;
            let mut result = |runner: &Runner, &(case, moves): &(usize, u32)| {
                let trial = &self.trials[case];
                let own = next..next + trial.agents();
                next = own.end;
                let was_capped = self.limit(runner, case, moves) < self.limit(runner, case, u32::MAX);
                let errors = own.clone().map(|walk| errors[walk * columns]);
                let result = CaseResult::of(&walks.summaries[own.clone()], errors, was_capped);
                Reading::new(result, &self.gauges, &runner.program, &own.map(judged)).into()
            };
            all.extend(batch.iter().map(|(runner, cases)| cases.iter().map(|case| result(runner, case)).collect()));
        }
        Ok(all)
    }

    pub fn walks(&self, entries: &[Entry<'_>]) -> Walks {
        let total: usize = entries.iter().map(|(_, cases)| cases.len()).sum();
        let fills_lanes = self.is_accelerated && entries.iter().any(|(runner, _)| !runner.program.has_routes());
        let share = match total.div_ceil(2 * rayon::current_num_threads()) {
            even if fills_lanes => even.max(self.cases_for(LEAST_SHARE)),
            // A few of these walks are far longer than the rest, so small shares keep every core at work.
            even => even.div_ceil(4).max(1),
        };
        let shares: Vec<_> = (entries.iter().enumerate())
            .flat_map(|(number, &(runner, cases))| cases.chunks(share).map(move |cases| (number, runner, cases)))
            .collect();
        let needs_looks = self.needs_looks();
        let (summaries, looks): (Vec<_>, Vec<_>) = shares
            .par_iter()
            .with_max_len(4)
            .map(|&(number, runner, cases)| self.walk(number, runner, cases, needs_looks))
            .unzip();
        Walks {
            programs: entries.iter().map(|(runner, _)| runner.program.clone()).collect(),
            cases: self.cases.clone(),
            task: self.task,
            seats: self.seats.clone(),
            rules: self.rules,
            summaries: summaries.concat(),
            looks: Arc::new(if needs_looks {
                looks.into_iter().flatten().collect::<Vec<_>>().into()
            } else {
                OnceLock::new()
            }),
            onlooker: None,
        }
    }

    fn walk(
        &self,
        program: usize,
        runner: &Runner,
        cases: &[(usize, u32)],
        needs_looks: bool,
    ) -> (Vec<WalkSummary>, Vec<Look>) {
        let attempt = |&(case, moves): &(usize, u32)| {
            let mut attempt = self.course.attempt(case);
            attempt.max_moves = self.limit(runner, case, moves);
            attempt
        };
        let mut attempts: Vec<Attempt> = cases.iter().map(attempt).collect();
        let mut found = Found { walks: Vec::with_capacity(attempts.len()), looks: Vec::new(), needs_looks };
        if self.trials[0].needs_attempt(runner) && !(self.forbids_waits && runner.may_wait_alone) {
            found.looks = runner.evaluator.walk_and_look(&self.course, &mut attempts, needs_looks);
        }
        for attempt in &attempts {
            let first = found.walks.len();
            self.trials[attempt.case].summarise(runner, attempt, &mut found);
            for (walk, case) in found.walks[first..].iter_mut().zip(self.firsts[attempt.case]..) {
                walk.program = program;
                walk.case = case;
            }
        }
        (found.walks, found.looks)
    }

    fn limit(&self, runner: &Runner, case: usize, moves: u32) -> u32 {
        let trial = &self.trials[case];
        let is_slow = runner.program.has_routes() || trial.agents() > 1;
        let moves = moves.min(match (runner.patience, is_slow) {
            (Patience::Little | Patience::Cheap, true) => 0,
            (Patience::Little, false) => LONG_WALK,
            (Patience::Great, true) => LONG_WALK.max(trial.cap().saturating_mul(2)),
            (Patience::Cheap | Patience::Great, false) => u32::MAX,
        });
        if self.scorer.allows_caps { trial.length().min(trial.cap().max(moves)) } else { trial.length() }
    }
}
