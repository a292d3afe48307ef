//! Checking a program on every start and goal pair of some maps.

use std::sync::atomic::{AtomicU64, Ordering};

use rand::seq::IndexedRandom;
use rayon::prelude::*;
use serde::Serialize;

use crate::error::{Error, Result};
use crate::map::{Case, Level, Planner, Position, Rules, efficiency};
use crate::program::Program;
use crate::seed::{self, DEFAULT_SEED, Purpose};
use crate::walk::fast::{Compiled, Course};
use crate::walk::{Outcome, Tally, Trace};

/// The most failures and detours that are kept.
const KEPT_FAILURES: usize = 200;
const KEPT_DETOURS: usize = 10;
/// By default, pairs × the square root of the open cells, which is about how a walk's length grows,
/// stay under this. That is under a minute of work.
const DEFAULT_WORK: u64 = 250_000_000;

/// The settings of a verification.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verification {
    /// The rules of each walk.
    pub rules: Rules,
    /// Whether the program has the guard.
    pub guarded: bool,
    /// The most pairs to walk, over all maps. Past it, a seeded sample is walked. `None` allows about
    /// a minute's work.
    pub pairs: Option<u64>,
    /// The seed of the sample.
    pub seed: u64,
}

impl Default for Verification {
    fn default() -> Self {
        Self { rules: Rules::default(), guarded: false, pairs: None, seed: DEFAULT_SEED }
    }
}

/// A pair that went badly.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The name of its map.
    pub map: String,
    /// The number of its level, in the order given.
    #[serde(skip)]
    pub level: usize,
    /// Where the walk started.
    pub start: Position,
    /// Where it should have ended.
    pub goal: Position,
    /// How it ended.
    pub outcome: Outcome,
    /// Where it ended.
    pub end: Position,
    /// Its cost.
    pub cost: u64,
    /// The cheapest cost.
    pub optimum: u64,
}

/// What a verification found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The pairs walked, all with a route.
    pub cases: u64,
    /// How many of them arrived.
    pub arrived: u64,
    /// The pairs left out because they have no route.
    pub unreachable: u64,
    /// Whether these are a sample, and not all the pairs.
    pub sampled: bool,
    /// All the pairs that there are.
    pub pairs: u64,
    /// The mean of optimum / cost, a failure counting 0.
    pub efficiency: f64,
    /// The pairs on which the guard took over at all.
    pub guarded_cases: u64,
    /// Up to 200 failures, drawn evenly from all of them, shortest journeys first.
    pub failures: Vec<Finding>,
    /// The ten arrivals that cost most above their optimum, at most one from each start.
    pub detours: Vec<Finding>,
    /// The level that went worst, and how each start did on it.
    #[serde(skip)]
    #[cfg_attr(not(feature = "pictures"), expect(dead_code, reason = "only pictures show it"))]
    pub(crate) worst: (usize, Vec<FromStart>),
}

/// The totals of the walks from one start, or from many.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FromStart {
    pub start: Position,
    pub cases: u64,
    pub arrived: u64,
    pub efficiency_sum: f64,
    unreachable: u64,
    guarded_cases: u64,
    /// One failure and the worst detour, each as its rank (lowest first) and its goal.
    failure: Option<(u64, Position)>,
    detour: Option<(u64, Position)>,
}

/// The starts of one level, and how to find the goals of each.
struct Plan<'a> {
    level: &'a Level,
    open: Vec<Position>,
    starts: Vec<Position>,
    /// `None` for every other open cell, or for a scenario's own goal.
    goals_each: Option<usize>,
}

impl Plan<'_> {
    fn pairs(level: &Level) -> u64 {
        let open = level.map.open_cells() as u64;
        if level.listed.is_empty() { open * open.saturating_sub(1) } else { level.listed.len() as u64 }
    }
}

impl Verification {
    /// Walks every pair of different open cells of each level, or the rows of a `.scen`.
    ///
    /// # Errors
    ///
    /// If no pair has a route, or `pairs` is 0.
    pub fn run(&self, program: &Program, levels: &[Level]) -> Result<Verdict> {
        self.run_with_progress(program, levels, |_, _| {})
    }

    /// As [`run`](Self::run). `progress` hears the starts done and due, from any thread.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run).
    pub fn run_with_progress(
        &self,
        program: &Program,
        levels: &[Level],
        progress: impl Fn(u64, u64) + Sync,
    ) -> Result<Verdict> {
        crate::limits::check("cases", self.pairs.unwrap_or(1), 1..=u64::MAX)?;
        let share = self.share(levels);
        let plan = |number: usize| self.plan(&levels[number], number, share);
        let (done, due) = (AtomicU64::new(0), (0..levels.len()).map(|number| plan(number).starts.len() as u64).sum());
        let (mut total, mut failures, mut detours) = (FromStart::default(), Vec::new(), Vec::new());
        let (mut worst, mut worst_figures) = ((0, Vec::new()), (f64::INFINITY, f64::INFINITY));
        for number in 0..levels.len() {
            let advance = || progress(done.fetch_add(1, Ordering::Relaxed) + 1, due);
            let starts = self.walk_level(program, &plan(number), number, advance);
            let keep = |kept: &mut Vec<_>, most: usize, of: fn(&FromStart) -> Option<(u64, Position)>| {
                kept.extend(
                    starts.iter().filter_map(|from| of(from).map(|(rank, goal)| (rank, number, from.start, goal))),
                );
                kept.sort_by_key(|&(rank, ..)| rank);
                kept.truncate(most);
            };
            keep(&mut failures, KEPT_FAILURES, |from| from.failure);
            keep(&mut detours, KEPT_DETOURS, |from| from.detour);
            let sum = starts.iter().fold(FromStart::default(), FromStart::plus);
            total = total.plus(&sum);
            let figures = (sum.arrived as f64 / sum.cases as f64, sum.efficiency_sum / sum.cases as f64);
            if figures < worst_figures {
                (worst, worst_figures) = ((number, starts), figures);
            }
        }
        if total.cases == 0 {
            return Err(Error::input("no start and goal pair of these maps has a route"));
        }
        let describe = |kept: Vec<_>| -> Vec<Finding> {
            kept.into_par_iter()
                .map(|(_, level, start, goal)| self.finding(program, level, &levels[level].between(start, goal)))
                .collect()
        };
        let (mut failures, pairs) = (describe(failures), levels.iter().map(Plan::pairs).sum());
        failures.sort_by_key(|failure| failure.optimum);
        let FromStart { cases, arrived, unreachable, guarded_cases, efficiency_sum, .. } = total;
        let (efficiency, sampled) = (efficiency_sum / cases as f64, cases + unreachable < pairs);
        Ok(Verdict {
            cases,
            arrived,
            unreachable,
            sampled,
            pairs,
            efficiency,
            guarded_cases,
            failures,
            detours: describe(detours),
            worst,
        })
    }

    /// The share of all pairs that can be walked.
    fn share(&self, levels: &[Level]) -> f64 {
        let length = |level: &Level| if self.pairs.is_some() { 1.0 } else { (level.map.open_cells() as f64).sqrt() };
        // The walks on a large map are long out of proportion, since a lost agent searches an area.
        let work = |level: &Level| Plan::pairs(level) as f64 * length(level) * (length(level) / 50.0).max(1.0);
        self.pairs.unwrap_or(DEFAULT_WORK) as f64 / levels.iter().map(work).sum::<f64>()
    }

    fn plan<'a>(&self, level: &'a Level, number: usize, share: f64) -> Plan<'a> {
        if !level.listed.is_empty() {
            return Plan {
                level,
                open: Vec::new(),
                starts: level.listed.iter().map(|ends| ends.0).collect(),
                goals_each: None,
            };
        }
        let open: Vec<Position> = level.map.open_positions().collect();
        if share >= 1.0 || open.len() < 2 {
            return Plan { level, starts: open.clone(), open, goals_each: None };
        }
        // Each start costs a search of the whole map, so it gets enough goals to pay for that.
        let pairs = ((share * Plan::pairs(level) as f64).round() as usize).max(1);
        let goals = pairs.div_ceil(open.len()).max(pairs.isqrt()).min(open.len() - 1);
        let starts = open
            .sample(&mut seed::stream(self.seed, Purpose::Verify, &[number as u64]), pairs / goals)
            .copied()
            .collect();
        Plan { level, open, starts, goals_each: Some(goals) }
    }

    fn walk_level(
        &self,
        program: &Program,
        plan: &Plan<'_>,
        number: usize,
        advance: impl Fn() + Sync,
    ) -> Vec<FromStart> {
        let Some(&first) = plan.starts.first() else { return Vec::new() };
        let (level, compiled) = (plan.level, Compiled::new(program));
        let course = Course::new(&[level.between(first, first)], self.rules);
        let from_start = |(row, &start): (usize, &Position)| {
            let place = [number as u64, row as u64];
            let others = |&goal: &Position| goal != start;
            let goals: Vec<Position> = match (level.listed.get(row), plan.goals_each) {
                (Some(&(_, goal)), _) => vec![goal],
                (None, None) => plan.open.iter().copied().filter(others).collect(),
                (None, Some(goals)) => {
                    let drawn = plan.open.sample(&mut seed::stream(self.seed, Purpose::Verify, &place), goals + 1);
                    drawn.copied().filter(others).take(goals).collect()
                }
            };
            let reachable: Vec<(Position, u64)> = Planner::with(|planner| {
                planner.flood(&level.map, start, self.rules);
                goals.iter().filter_map(|&goal| Some((goal, planner.cost_to(&level.map, goal)?))).collect()
            });
            let walks: Vec<(bool, Tally)> = if self.guarded {
                let walk = |goal| Trace::new(program, &level.between(start, goal), self.rules).guarded().totals();
                reachable
                    .iter()
                    .map(|&(goal, _)| walk(goal))
                    .map(|(outcome, tally)| (outcome == Outcome::Arrived, tally))
                    .collect()
            } else {
                let mut attempts: Vec<_> =
                    reachable.iter().map(|&(goal, _)| course.attempt(0).between(start, goal)).collect();
                compiled.walk(&course, &mut attempts);
                attempts.iter().map(|attempt| (attempt.arrival().is_some(), attempt.tally)).collect()
            };
            let mut from =
                FromStart { start, unreachable: (goals.len() - reachable.len()) as u64, ..FromStart::default() };
            for ((goal, optimum), (arrived, tally)) in reachable.into_iter().zip(walks) {
                let luck =
                    || seed::mix(self.seed, Purpose::Verify, &[place[0], place[1], level.map.index(goal) as u64]);
                from.count(goal, optimum, arrived.then(|| tally.cost(self.rules)), tally.takeovers > 0, luck);
            }
            advance();
            from
        };
        plan.starts.par_iter().enumerate().map(from_start).collect()
    }

    /// Walks the pair again with the reference evaluator, which can tell how it ended.
    fn finding(&self, program: &Program, level: usize, case: &Case) -> Finding {
        let walk = Trace::new(program, case, self.rules).guarded_if(self.guarded).finish();
        let (map, optimum) = (case.group.to_string(), case.optimum(self.rules).unwrap_or(0));
        Finding {
            map,
            level,
            start: case.start,
            goal: case.goal,
            outcome: walk.outcome,
            end: walk.end(),
            cost: walk.cost,
            optimum,
        }
    }
}

impl FromStart {
    /// `cost` is `None` for a failure, which `luck` then ranks at random.
    fn count(&mut self, goal: Position, optimum: u64, cost: Option<u64>, guarded: bool, luck: impl Fn() -> u64) {
        self.cases += 1;
        self.guarded_cases += u64::from(guarded);
        let (kept, rank) = match cost {
            Some(cost) => {
                self.arrived += 1;
                self.efficiency_sum += efficiency(optimum, cost);
                (&mut self.detour, u64::MAX - (cost - optimum))
            }
            None => (&mut self.failure, luck()),
        };
        if rank < kept.map_or(u64::MAX, |(rank, _)| rank) {
            *kept = Some((rank, goal));
        }
    }

    fn plus(self, other: &Self) -> Self {
        Self {
            cases: self.cases + other.cases,
            arrived: self.arrived + other.arrived,
            efficiency_sum: self.efficiency_sum + other.efficiency_sum,
            unreachable: self.unreachable + other.unreachable,
            guarded_cases: self.guarded_cases + other.guarded_cases,
            ..self
        }
    }
}
