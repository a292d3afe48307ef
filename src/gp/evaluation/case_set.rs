//! Fitness cases ready for scoring. Whatever their kind, the walks go to the run's fitness in batches.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::fitness::Scorer;
use super::trials::{Field, Journey, Match, Runner, Sprint, Trial};
use crate::error::Result;
use crate::map::{Case, Rules};
use crate::program::{Program, Scores};
use crate::task::{Game, Seat, Setup, WalkSummary, Walks};
use crate::walk::Outcome;
use crate::walk::fast::{Attempt, Course, Layout};

/// The fewest cases of one program that a thread takes at a time. Lanes stand idle at the end of each share, so shares
/// are as large as still gives every thread two.
const LEAST_SHARE: usize = 108;
/// About the most walks that a fitness is given at once.
const BATCH: usize = 1 << 16;

/// How a run walks its cases, and what it makes of the walks.
#[derive(Clone)]
pub(crate) struct Judge {
    pub rules: Rules,
    pub game: Option<Game>,
    pub scorer: Scorer,
    pub layout: Arc<Layout>,
}

pub(crate) struct CaseSet {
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
    /// A route that wanders is never proved to be in a loop, and its walk is slow. So unless this is set, a program with
    /// routes gets no more moves than a case's cap.
    pub is_patient: bool,
    pub scorer: Scorer,
}

/// A program and some cases, each with the moves that it may take beyond its cap.
pub(crate) type Entry<'a> = (&'a Runner, &'a [(usize, u32)]);

/// How one case went.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CaseResult {
    pub error: f64,
    /// 0 for a failure; for a sprint, its progress over its cost.
    pub efficiency: f64,
    pub moves: u32,
    /// Whether it may yet arrive if it is given more moves.
    pub is_cut_short: bool,
    /// How many agents there were, and how many of them arrived.
    pub agents: u16,
    pub arrived: u16,
}

impl CaseResult {
    pub fn all_arrived(self) -> bool {
        self.arrived == self.agents
    }

    fn of(walks: &[WalkSummary], errors: &[f64], was_capped: bool) -> Self {
        let agents = walks.len() as f64;
        Self {
            error: errors.iter().map(|error| error / agents).sum(),
            efficiency: walks.iter().map(|walk| walk.efficiency / agents).sum(),
            moves: walks.iter().map(|walk| walk.game_turns as u32).max().unwrap_or(0),
            is_cut_short: was_capped && walks.iter().any(|walk| walk.outcome == Outcome::Exhausted),
            agents: walks.len() as u16,
            arrived: walks.iter().filter(|walk| walk.arrived()).count() as u16,
        }
    }
}

/// A program's mean error and its scores.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Evaluation {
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
    /// The same cases for one agent, who stands in for the crowd.
    pub fn without_crowd(cases: &[Case], judge: &Judge) -> Self {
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
        let seats = games.iter().flat_map(|game| (0..game.cases.len()).map(|agent| Seat { game: game.clone(), agent }));
        let mut set = Self::of_trials(matches, cases, judge);
        set.cases = games.iter().flat_map(|game| game.cases.clone()).collect();
        set.seats = Some(seats.collect());
        if game.is_accelerated() && game.task.rules().has_target() {
            set.course = set.course.chasing(games.iter().map(|game| &*game.route));
        }
        set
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
            is_patient: false,
            rules: judge.rules,
            scorer: judge.scorer.clone(),
        }
    }

    pub fn len(&self) -> usize {
        self.trials.len()
    }

    /// The case of every agent.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// Makes a program ready for this set, and for every other of the same run.
    pub fn compile(&self, program: Program) -> Runner {
        Runner::new(program, &self.course.layout, !self.scorer.is_tasks_own)
    }

    pub fn evaluate(&self, program: &Program) -> Result<Evaluation> {
        Ok(Evaluation::of(&self.results(program, 0..self.len())?))
    }

    /// The results of the cases in a range, each walked to its end.
    pub fn results(&self, program: &Program, cases: Range<usize>) -> Result<Vec<CaseResult>> {
        if cases.is_empty() {
            return Ok(Vec::new());
        }
        let whole: Vec<_> = cases.map(|case| (case, u32::MAX)).collect();
        Ok(self.score(&[(&self.compile(program.clone()), &whole)])?.concat())
    }

    /// Every program's results on the same capped walks.
    pub fn score_all(&self, programs: &[&Program], cases: &[usize]) -> Result<Vec<Vec<CaseResult>>> {
        let cases: Vec<_> = cases.iter().map(|&case| (case, 0)).collect();
        let mut all = Vec::with_capacity(programs.len());
        // A compiled program is large, so only those of one batch are kept.
        for programs in programs.chunks(BATCH.div_ceil(cases.len().max(16))) {
            let runners: Vec<Runner> = programs.par_iter().map(|&program| self.compile(program.clone())).collect();
            all.extend(self.score(&runners.iter().map(|runner| (runner, &cases[..])).collect::<Vec<_>>())?);
        }
        Ok(all)
    }

    /// The results of each entry, on all cores. A walk that is cut short counts as a failure.
    pub fn score(&self, mut entries: &[Entry<'_>]) -> Result<Vec<Vec<CaseResult>>> {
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
            let errors = self.scorer.errors(&walks)?;
            let mut next = 0;
            let mut result = |runner: &Runner, &(case, moves): &(usize, u32)| {
                let trial = &self.trials[case];
                let own = next..next + trial.agents();
                next = own.end;
                let was_capped = self.limit(runner, case, moves) < self.limit(runner, case, u32::MAX);
                CaseResult::of(&walks.summaries[own.clone()], &errors[own], was_capped)
            };
            all.extend(batch.iter().map(|(runner, cases)| cases.iter().map(|case| result(runner, case)).collect()));
        }
        Ok(all)
    }

    pub fn walks(&self, entries: &[Entry<'_>]) -> Walks {
        let total: usize = entries.iter().map(|(_, cases)| cases.len()).sum();
        let share = total.div_ceil(2 * rayon::current_num_threads()).max(LEAST_SHARE);
        let shares: Vec<_> = (entries.iter().enumerate())
            .flat_map(|(number, &(runner, cases))| cases.chunks(share).map(move |cases| (number, runner, cases)))
            .collect();
        let summaries: Vec<_> = shares
            .par_iter()
            .with_max_len(4)
            .map(|&(number, runner, cases)| self.walk(number, runner, cases))
            .collect();
        Walks {
            programs: entries.iter().map(|(runner, _)| runner.program.clone()).collect(),
            cases: self.cases.clone(),
            seats: self.seats.clone(),
            rules: self.rules,
            summaries: summaries.concat(),
        }
    }

    fn walk(&self, program: usize, runner: &Runner, cases: &[(usize, u32)]) -> Vec<WalkSummary> {
        let attempt = |&(case, moves): &(usize, u32)| {
            let mut attempt = self.course.attempt(case);
            attempt.max_moves = self.limit(runner, case, moves);
            attempt
        };
        let mut attempts: Vec<Attempt> = cases.iter().map(attempt).collect();
        if self.trials[0].needs_attempt(runner) && !(self.forbids_waits && runner.may_wait_alone) {
            runner.walk(&self.course, &mut attempts);
        }
        let mut walks = Vec::with_capacity(attempts.len());
        for attempt in &attempts {
            let first = walks.len();
            self.trials[attempt.case].summarise(runner, attempt, &mut walks);
            for (walk, case) in walks[first..].iter_mut().zip(self.firsts[attempt.case]..) {
                walk.program = program;
                walk.case = case;
            }
        }
        walks
    }

    fn limit(&self, runner: &Runner, case: usize, moves: u32) -> u32 {
        let trial = &self.trials[case];
        let moves = if runner.program.has_routes() && !self.is_patient { 0 } else { moves };
        if self.scorer.allows_caps { trial.length().min(trial.cap().max(moves)) } else { trial.length() }
    }
}
