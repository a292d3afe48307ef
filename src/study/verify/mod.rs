//! Checking a program on every start and goal pair of some maps.

mod plan;
mod walks;

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use serde::Serialize;

use self::plan::Plan;
pub(crate) use self::walks::FromStart;
use self::walks::Walks;
use crate::error::{Error, Result};
use crate::map::{Case, Level, Position, Printed, Rules};
use crate::program::Program;
use crate::seed::DEFAULT_SEED;
use crate::walk::fast::Layout;
use crate::walk::{Outcome, Trace};

/// The most failures and detours that are kept.
const KEPT_FAILURES: usize = 200;
const KEPT_DETOURS: usize = 10;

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
    #[serde(serialize_with = "Printed::field")]
    pub cost: f64,
    /// The cheapest cost.
    #[serde(serialize_with = "Printed::field")]
    pub optimum: f64,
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
    /// Up to 200 failures (fewer where walks are very long), drawn evenly from all of them, shortest journeys first.
    pub failures: Vec<Finding>,
    /// The ten arrivals that cost most above their optimum, at most one from each start.
    pub detours: Vec<Finding>,
    /// The level that went worst, and how each start did on it.
    #[serde(skip)]
    pub(crate) worst: (usize, Vec<FromStart>),
}

impl Verification {
    /// Walks every pair of different open cells of each level, or the rows of a `.scen`.
    ///
    /// # Errors
    ///
    /// If no pair has a route, `pairs` is 0, or the movement does not allow the program's moves.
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
        if self.pairs == Some(0) {
            return Err(Error::input("with 0 cases there is nothing to verify").with_help("give cases 1 or more"));
        }
        let rules = self.rules.for_programs(&[("the program", program)])?;
        let priced = |level: &Level| {
            let priced = level.priced(program.terrain());
            if priced.listed.is_empty() && !level.listed.is_empty() {
                return Err(Error::input(format!(
                    "under the program's prices, every case of {} has an end on a wall",
                    level.name
                )));
            }
            let any_case = [priced.between(Position::default(), Position::default())];
            Layout::of([program], &any_case, rules.movement()).check(level.map.padded().len()).map(|()| priced)
        };
        let levels = &levels.iter().map(priced).collect::<Result<Vec<_>>>()?;
        let walks = Walks { program, rules, guarded: self.guarded, seed: self.seed };
        let budget = plan::budget(&walks, levels, self.pairs);
        let plan = |number: usize| Plan::new(levels, number, &budget, self.seed);
        let (done, due) = (AtomicU64::new(0), (0..levels.len()).map(|number| plan(number).starts() as u64).sum());
        let kept_failures = budget.findings.clamp(KEPT_DETOURS, KEPT_FAILURES);
        let mut total = FromStart::default();
        let mut failures = Vec::new();
        let mut detours = Vec::new();
        let (mut worst, mut worst_figures) = ((0, Vec::new()), (f64::INFINITY, f64::INFINITY));
        for number in 0..levels.len() {
            let advance =
                |starts: usize| progress(done.fetch_add(starts as u64, Ordering::Relaxed) + starts as u64, due);
            let starts = plan(number).walk(&walks, advance);
            let keep = |kept: &mut Vec<_>, most: usize, of: fn(&FromStart) -> Option<(u64, Position)>| {
                kept.extend(
                    starts.iter().filter_map(|from| of(from).map(|(rank, goal)| (rank, number, from.start, goal))),
                );
                kept.sort_by_key(|&(rank, ..)| rank);
                kept.truncate(most);
            };
            keep(&mut failures, kept_failures, |from| from.failure);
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
                .map(|(_, level, start, goal)| walks.finding(level, &levels[level].between(start, goal)))
                .collect()
        };
        let (mut failures, pairs) = (describe(failures), levels.iter().map(plan::pairs).sum());
        failures.sort_by(|a, b| a.optimum.total_cmp(&b.optimum));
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
}

impl Walks<'_> {
    /// Walks the pair again with the reference evaluator, which can tell how it ended.
    fn finding(&self, level: usize, case: &Case) -> Finding {
        let walk = Trace::new(self.program, case, self.rules).guarded_if(self.guarded).finish();
        Finding {
            map: case.group.to_string(),
            level,
            start: case.start,
            goal: case.goal,
            outcome: walk.outcome,
            end: walk.end(),
            cost: walk.cost,
            optimum: case.optimum(self.rules).unwrap_or_default(),
        }
    }
}
