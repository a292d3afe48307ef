//! Choosing the pairs to walk: all of them, or a seeded sample that fits the budget.
//!
//! How long a walk takes depends on the program and the map by a factor of thousands, so a few trial walks
//! measure it. Work is counted in moves and not in seconds, so that one seed gives one sample on any machine.

use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::walks::{FromStart, Pair, Walks};
use crate::map::{Cost, Level, Movement, Planner, Position, Regions};
use crate::seed::{self, Purpose};

/// The default budget, in moves of the fast evaluator. Two cores make that many in half a minute or less.
const DEFAULT_WORK: f64 = 2.5e9;
/// In that unit: setting a walk up, and one action of the reference evaluator.
const WALK_WORK: f64 = 20.0;
const REFERENCE_WORK: f64 = 4.0;

/// A move of a program with routes, for each cell that it sees or expands.
const ROUTE_WORK: f64 = 2.0;

/// The work of a search, for each cell.
fn search_work(movement: Movement) -> f64 {
    if movement.has_diagonals() { 6.0 } else { 1.0 }
}

/// The trials are on at most this many levels, in batches of this many pairs.
const TRIAL_LEVELS: usize = 16;
const TRIAL_BATCHES: usize = 16;
const TRIAL_BATCH: usize = 4;
/// The rows of a scenario that are walked together, which keeps the fast evaluator's lanes full.
const ROWS_AT_ONCE: usize = 128;

pub(super) struct Budget {
    /// The share of all pairs that can be walked.
    share: f64,
    search: f64,
    /// How many pairs there is time to walk again with the reference evaluator.
    pub findings: usize,
}

pub(super) fn pairs(level: &Level) -> u64 {
    let open = level.map.open_cells() as u64;
    if level.listed.is_empty() { open * open.saturating_sub(1) } else { level.listed.len() as u64 }
}

/// `wanted` is the number of pairs, if the user has given one.
pub(super) fn budget(walks: &Walks<'_>, levels: &[Level], wanted: Option<u64>) -> Budget {
    let mut by_pairs: Vec<&Level> = levels.iter().collect();
    by_pairs.sort_by_key(|level| std::cmp::Reverse(pairs(level)));
    by_pairs.truncate(TRIAL_LEVELS);
    let trials: Vec<(f64, f64)> = by_pairs.par_iter().map(|level| trial(walks, level)).collect();
    let tried: f64 = by_pairs.iter().map(|level| pairs(level) as f64).sum();
    let mean_work =
        by_pairs.iter().zip(&trials).map(|(level, trial)| pairs(level) as f64 * trial.0).sum::<f64>() / tried;
    let dearest_finding = trials.iter().map(|trial| trial.1).fold(1.0, f64::max);
    let all: f64 = levels.iter().map(|level| pairs(level) as f64).sum();
    Budget {
        share: wanted.map_or(DEFAULT_WORK / mean_work, |wanted| wanted as f64) / all,
        search: search_work(walks.rules.movement()),
        findings: (DEFAULT_WORK / 4.0 / dearest_finding) as usize,
    }
}

/// The mean work of a pair of this level, and the most work that one took to walk again as a finding.
fn trial(walks: &Walks<'_>, level: &Level) -> (f64, f64) {
    let walk = walks.on(level);
    let regions = Regions::of(&level.map, walks.rules.movement());
    let random = &mut seed::stream(walks.seed, Purpose::Sample, &[]);
    let search = search_work(walks.rules.movement()) * level.map.open_cells() as f64;
    let mut count = 0.0;
    let mut total = 0.0;
    let mut dearest = 0.0_f64;
    for _ in 0..TRIAL_BATCHES {
        let mut draw = || level.listed.choose(random).copied().or_else(|| regions.draw(&level.map, random));
        let pairs: Vec<Pair> =
            (0..TRIAL_BATCH).filter_map(|_| draw().map(|(start, goal)| (start, goal, Cost::default()))).collect();
        for (_, tally) in walk(&pairs) {
            let thought = walks.program.dials().map_or(0, |dials| 3 * dials.view * dials.view + dials.lookahead);
            let by_reference = REFERENCE_WORK * (tally.moves + tally.turns) as f64;
            let by_reference = by_reference + ROUTE_WORK * thought as f64 * tally.moves as f64;
            total +=
                WALK_WORK + if walks.guarded || walks.program.has_routes() { by_reference } else { tally.moves as f64 };
            (count, dearest) = (count + 1.0, dearest.max(by_reference + search));
        }
        if total > DEFAULT_WORK / 50.0 {
            break;
        }
    }
    // A scenario's row has a search of its own. Other pairs share theirs with all from the same start.
    (total / f64::max(count, 1.0) + if level.listed.is_empty() { 1.0 } else { search / 2.0 }, dearest)
}

/// The pairs to walk on one level.
pub(super) struct Plan<'a> {
    level: &'a Level,
    number: u64,
    pairs: Pairs,
}

enum Pairs {
    /// Rows of a scenario.
    Listed(Vec<(Position, Position)>),
    /// From each start to this many open cells drawn at random; with `None`, to every other open cell.
    FromStarts { starts: Vec<Position>, goals_each: Option<usize> },
}

impl<'a> Plan<'a> {
    pub fn new(levels: &'a [Level], number: usize, &Budget { share, search, .. }: &Budget, seed: u64) -> Self {
        let (level, random) = (&levels[number], &mut seed::stream(seed, Purpose::Verify, &[number as u64]));
        // Rounding the running total, and not each level's part, keeps many small scenarios to the budget.
        let before: u64 = levels[..number].iter().map(pairs).sum();
        let [from, to] = [before, before + pairs(level)].map(|pairs| (share * pairs as f64).round() as usize);
        let is_whole = share >= 1.0 || pairs(level) == 0;
        let open = || level.map.open_positions().collect::<Vec<_>>();
        let pairs = match (level.listed.is_empty(), is_whole) {
            (false, true) => Pairs::Listed(level.listed.clone()),
            (false, false) => Pairs::Listed(level.listed.sample(random, to - from).copied().collect()),
            (true, true) => Pairs::FromStarts { starts: open(), goals_each: None },
            (true, false) => {
                // Each start costs a search of the whole map, so it gets enough goals to pay for that.
                let (open, wanted) = (open(), (to - from).max(1));
                let goals = wanted.div_ceil(open.len()).max(wanted.isqrt()).min(open.len() - 1);
                let affordable = (DEFAULT_WORK / 2.0 / search / (open.len() * levels.len()) as f64) as usize;
                let goals = goals.max(wanted.div_ceil(affordable.max(1))).min(open.len() - 1);
                Pairs::FromStarts {
                    starts: open.sample(random, wanted / goals).copied().collect(),
                    goals_each: Some(goals),
                }
            }
        };
        Self { level, number: number as u64, pairs }
    }

    pub fn starts(&self) -> usize {
        match &self.pairs {
            Pairs::Listed(rows) => rows.len(),
            Pairs::FromStarts { starts, .. } => starts.len(),
        }
    }

    /// The totals of each start. `advance` hears of starts as they are done.
    pub fn walk(&self, walks: &Walks<'_>, advance: impl Fn(usize) + Sync) -> Vec<FromStart> {
        let (level, walk) = (self.level, walks.on(self.level));
        let place = |row: usize, goal: Position| [self.number, row as u64, level.map.index(goal) as u64];
        match &self.pairs {
            Pairs::Listed(rows) => {
                let batch = |(batch, rows): (usize, &[(Position, Position)])| {
                    let with_optimum = |&(start, goal): &_| {
                        let optimum =
                            Planner::with(|planner| planner.optimum(&level.between(start, goal), walks.rules))?;
                        Some((start, goal, optimum))
                    };
                    let pairs: Vec<Option<Pair>> = rows.iter().map(with_optimum).collect();
                    let mut results = walk(&pairs.iter().flatten().copied().collect::<Vec<_>>()).into_iter();
                    let sum_up = |(row, (&(start, goal), pair)): (usize, (&_, Option<Pair>))| {
                        let mut from = FromStart { start, unreachable: pair.is_none().into(), ..FromStart::default() };
                        if let Some((pair, result)) = pair.and_then(|pair| Some((pair, results.next()?))) {
                            walks.count(&mut from, pair, result, place(batch * ROWS_AT_ONCE + row, goal));
                        }
                        from
                    };
                    advance(rows.len());
                    rows.iter().zip(pairs).enumerate().map(sum_up).collect::<Vec<_>>()
                };
                rows.par_chunks(ROWS_AT_ONCE).with_max_len(1).enumerate().flat_map_iter(batch).collect()
            }
            Pairs::FromStarts { starts, goals_each } => {
                let open: Vec<Position> = level.map.open_positions().collect();
                let from_start = |(row, &start): (usize, &Position)| {
                    let random = &mut seed::stream(walks.seed, Purpose::Verify, &[self.number, row as u64]);
                    let mut goals = goals_each
                        .map_or_else(|| open.clone(), |goals| open.sample(random, goals + 1).copied().collect());
                    goals.retain(|&goal| goal != start);
                    goals.truncate(goals_each.unwrap_or(usize::MAX));
                    let pairs: Vec<Pair> = Planner::with(|planner| {
                        planner.flood(&level.map, start, walks.rules);
                        goals
                            .iter()
                            .filter_map(|&goal| Some((start, goal, planner.cost_to(&level.map, goal)?)))
                            .collect()
                    });
                    let mut from =
                        FromStart { start, unreachable: (goals.len() - pairs.len()) as u64, ..FromStart::default() };
                    for (&pair, result) in pairs.iter().zip(walk(&pairs)) {
                        walks.count(&mut from, pair, result, place(row, pair.1));
                    }
                    advance(1);
                    from
                };
                starts.par_iter().enumerate().map(from_start).collect()
            }
        }
    }
}
