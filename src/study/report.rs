//! The results of a comparison, and the figures made from them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::{Walker, statistics};
use crate::map::{Case, Movement, Position, Printed, Rules, efficiency};
use crate::names::named_enum;
use crate::program::Reads;
use crate::task::{Finish, Game, Merit};
use crate::walk::Walk;
use crate::walk::fast::Attempt;

named_enum! {
    /// How to break a comparison down.
    pub enum Grouping as "grouping" {
        /// By generated family; and by file name without its number, so `caves-07.txt` is `caves`.
        Family = "family",
        /// By map file.
        File = "file",
    }
}

/// What one walker did on one case.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Trip {
    pub arrived: bool,
    is_deadlocked: bool,
    is_restless: bool,
    takeovers: u16,
    /// In a game, the turns that it played.
    game_turns: u32,
    moves: u32,
    /// The different cells that it stood on; 0 if they were not counted.
    pub cells: u32,
    /// The cells that a solver or a route remembered.
    remembered: u32,
    turns: u64,
    cost: f64,
    /// The figure of a task with nowhere to arrive.
    merit: f64,
}

impl Trip {
    pub fn of_walk((walk, remembered): &(Walk, Option<usize>)) -> Self {
        Self {
            arrived: walk.arrived(),
            takeovers: walk.takeovers.try_into().unwrap_or(u16::MAX),
            moves: walk.moves as u32,
            cells: if walk.arrived() { (walk.moves + 1 - walk.revisits()) as u32 } else { 0 },
            remembered: remembered.unwrap_or(0) as u32,
            turns: walk.turns,
            cost: walk.cost,
            ..Self::default()
        }
    }

    pub fn of_finish(finish: &Finish, rules: Rules) -> Self {
        Self {
            arrived: finish.arrived,
            is_deadlocked: finish.is_deadlocked(),
            is_restless: finish.is_restless,
            takeovers: finish.tally.takeovers.try_into().unwrap_or(u16::MAX),
            game_turns: finish.turns,
            moves: finish.tally.moves as u32,
            cost: finish.cost(rules).value(),
            merit: finish.merit.map_or(0.0, Merit::share),
            ..Self::default()
        }
    }

    pub fn of_attempt(attempt: &Attempt, rules: Rules) -> Self {
        attempt.arrival().map_or_else(Self::default, |tally| Self {
            arrived: true,
            moves: tally.moves as u32,
            cells: attempt.cells.unwrap_or(0),
            remembered: attempt.remembered,
            turns: tally.turns,
            cost: tally.cost(rules).value(),
            ..Self::default()
        })
    }
}

/// A case without its map.
#[derive(Clone, Debug)]
pub(super) struct Journey {
    group: Arc<str>,
    start: Position,
    goal: Position,
}

impl Journey {
    pub fn of(case: &Case) -> Self {
        Self { group: case.group.clone(), start: case.start, goal: case.goal }
    }
}

/// What one walker did on one case, as a row of a table. A failure has no totals.
#[derive(Serialize)]
pub(crate) struct CaseRow<'a> {
    name: &'a str,
    /// From 1.
    case: usize,
    group: &'a str,
    start_x: i32,
    start_y: i32,
    goal_x: i32,
    goal_y: i32,
    arrived: bool,
    moves: Option<u32>,
    turns: Option<u64>,
    cost: Option<f64>,
    optimum: f64,
    efficiency: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    game_turns: Option<u32>,
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    walker: Walker,
    pub trips: Vec<Trip>,
    pub seconds: f64,
}

impl Entry {
    pub fn new(walker: &Walker, cases: usize) -> Self {
        Self { walker: walker.clone(), trips: vec![Trip::default(); cases], seconds: 0.0 }
    }
}

/// What every walker did on every case of a [`Comparison`](crate::Comparison). Walkers are numbered
/// in the order in which they were given.
#[derive(Clone, Debug)]
pub struct Report {
    pub(super) entries: Vec<Entry>,
    pub(super) optima: Vec<f64>,
    pub(super) movement: Movement,
    pub(super) journeys: Vec<Journey>,
    pub(crate) game: Option<Game>,
    /// In a game, a case is one agent, and this is the number of its game. Otherwise it is empty.
    pub(super) games: Vec<usize>,
    pub(super) unreachable: usize,
}

/// One walker's figures on some cases. Intervals are 95%, and take the cases as independent; in a crowd, they take
/// the games so.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// The walker's name.
    pub name: String,
    /// The number of cases, all with a route.
    pub cases: usize,
    /// How many of them it arrived on.
    pub arrived: usize,
    /// Wilson's interval for the share that it arrives on.
    pub arrival_interval: [f64; 2],
    /// The mean of optimum / cost, a failure counting 0. A task with nowhere to arrive has its own figure here.
    pub efficiency: f64,
    /// Student's interval for the efficiency; `None` for a single case.
    pub efficiency_interval: Option<[f64; 2]>,
    /// The cost, summed over arrivals.
    #[serde(serialize_with = "Printed::field")]
    pub total_cost: f64,
    /// The moves, summed over arrivals.
    pub total_moves: u64,
    /// The turns, summed over arrivals.
    pub total_turns: u64,
    /// For a guarded program, the cases on which the guard took over at all.
    pub guarded_cases: Option<usize>,
    /// For a guarded program, how often the guard took over.
    pub takeovers: Option<u64>,
    /// The mean time of a walk on one core, over the whole comparison.
    pub seconds_per_case: f64,
    /// What the walker knows of the map.
    pub knows: &'static str,
    /// What it keeps as it goes.
    pub remembers: &'static str,
    /// Whether it is a tree, and not a solver or a user's own walker.
    #[serde(skip)]
    pub is_program: bool,
    /// The mean of cost / optimum over arrivals; `None` if there is none.
    pub suboptimality: Option<f64>,
    /// The mean over arrivals of the visits for each cell visited, which is 1 for a path that never comes back to
    /// a cell. In a comparison of over 100 programs, it is `None` for those that keep no trail.
    pub scrubbing: Option<f64>,
    /// The mean over arrivals of the cells that it had stored something about, or had been given. It is `None` for a
    /// [`Pathfinder`](crate::Pathfinder) of your own.
    pub memory_cells: Option<f64>,
    /// In a [`Game`](crate::Game), the mean over arrivals of the turns that they took.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game_turns: Option<f64>,
    /// In a [`Game`](crate::Game), the agents that others were holding up when time ran out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deadlocked: Option<usize>,
    /// In a rally, the agents that moved in its last 20 turns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub still_moving: Option<usize>,
}

impl Standing {
    /// The share of the cases that it arrived on.
    pub(crate) fn arrival(&self) -> f64 {
        self.arrived as f64 / self.cases.max(1) as f64
    }
}

/// How much more efficient one walker is than another, case by case.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The first walker.
    pub name: String,
    /// The walker that it is measured against.
    pub baseline: String,
    /// The mean of the first's efficiency minus the baseline's.
    pub mean: f64,
    /// Student's paired 95% interval; `None` for a single case.
    pub interval: Option<[f64; 2]>,
}

impl Report {
    /// The number of cases that were left out because they have no route.
    pub fn unreachable(&self) -> usize {
        self.unreachable
    }

    /// The movement of every walker, and of the optimum.
    pub fn movement(&self) -> Movement {
        self.movement
    }

    /// Each walker's figures on all the cases.
    pub fn standings(&self) -> Vec<Standing> {
        self.standings_on(&(0..self.optima.len()).collect::<Vec<_>>())
    }

    /// Each group's name and standings, in order of name.
    pub fn by_group(&self, grouping: Grouping) -> Vec<(String, Vec<Standing>)> {
        let mut groups = BTreeMap::<&str, Vec<usize>>::new();
        for (case, Journey { group: file, .. }) in self.journeys.iter().enumerate() {
            groups.entry(if grouping == Grouping::Family { family_of(file) } else { file }).or_default().push(case);
        }
        groups.into_iter().map(|(name, cases)| (name.to_owned(), self.standings_on(&cases))).collect()
    }

    /// The paired difference between two walkers, by their numbers.
    ///
    /// # Panics
    ///
    /// If there is no such walker.
    pub fn difference(&self, walker: usize, baseline: usize) -> Difference {
        let (first, second) = (&self.entries[walker], &self.entries[baseline]);
        let cases: Vec<usize> = (0..self.optima.len()).collect();
        let lead = |&case: &usize| self.efficiency(first, case) - self.efficiency(second, case);
        let (mean, interval) = self.mean(&cases, &cases.iter().map(lead).collect::<Vec<_>>());
        Difference { name: first.walker.name().into(), baseline: second.walker.name().into(), mean, interval }
    }

    /// A row for each walker and case.
    pub(crate) fn rows(&self) -> impl Iterator<Item = CaseRow<'_>> {
        let cases = self.entries.iter().flat_map(|entry| (0..self.optima.len()).map(move |case| (entry, case)));
        cases.map(|(entry, case)| {
            let (trip, Journey { group, start, goal }) = (entry.trips[case], &self.journeys[case]);
            let is_game = !self.games.is_empty();
            CaseRow {
                name: entry.walker.name(),
                case: case + 1,
                group,
                start_x: start.x,
                start_y: start.y,
                goal_x: goal.x,
                goal_y: goal.y,
                arrived: trip.arrived,
                moves: trip.arrived.then_some(trip.moves),
                turns: (trip.arrived && !is_game).then_some(trip.turns),
                cost: trip.arrived.then_some(trip.cost),
                optimum: self.optima[case],
                efficiency: self.efficiency(entry, case),
                game_turns: is_game.then_some(trip.game_turns),
            }
        })
    }

    fn efficiency(&self, entry: &Entry, case: usize) -> f64 {
        if self.game.is_some_and(|game| !game.task.is_journey()) {
            return entry.trips[case].merit;
        }
        // A target may come to meet its hunter.
        if entry.trips[case].arrived { efficiency(self.optima[case], entry.trips[case].cost).min(1.0) } else { 0.0 }
    }

    /// The cases in runs that are independent of each other. The agents of one game are not.
    fn samples<'a>(&'a self, cases: &'a [usize]) -> impl Iterator<Item = &'a [usize]> + Clone {
        cases.chunk_by(|&a, &b| !self.games.is_empty() && self.games[a] == self.games[b])
    }

    /// The mean of a figure of each case, with its interval.
    fn mean(&self, cases: &[usize], mut figures: &[f64]) -> (f64, Option<[f64; 2]>) {
        if self.games.is_empty() {
            return statistics::mean(figures.iter().copied());
        }
        let mean = |sample: &[usize]| {
            let own = figures.split_off(..sample.len()).unwrap_or_default();
            own.iter().sum::<f64>() / own.len() as f64
        };
        statistics::mean(self.samples(cases).map(mean).collect::<Vec<_>>().into_iter())
    }

    fn standings_on(&self, cases: &[usize]) -> Vec<Standing> {
        let (is_game, samples) = (!self.games.is_empty(), self.samples(cases).count());
        let standing = |entry: &Entry| {
            let efficiencies: Vec<f64> = cases.iter().map(|&case| self.efficiency(entry, case)).collect();
            let (efficiency, interval) = self.mean(cases, &efficiencies);
            let mut sums = Sums::default();
            cases.iter().zip(efficiencies).for_each(|(&case, efficiency)| sums.add(&entry.trips[case], efficiency));
            let guarded = entry.walker.is_guarded();
            let (knows, remembers) =
                entry.walker.abilities(self.movement, self.game.map(|it| it.task).unwrap_or_default());
            let mean = |sum: f64| (sums.arrived > 0).then(|| sum / sums.arrived as f64);
            let memory_cells = match entry.walker.as_program() {
                _ if is_game || entry.walker.is_custom() => None,
                Some(program) if program.reads().any_of(Reads::TRAIL) && !program.has_routes() => {
                    mean(sums.cells as f64)
                }
                _ => mean(sums.remembered as f64),
            };
            Standing {
                name: entry.walker.name().into(),
                cases: cases.len(),
                arrived: sums.arrived,
                arrival_interval: statistics::share_of_samples(sums.arrived, cases.len(), samples),
                efficiency,
                efficiency_interval: interval.map(|ends| ends.map(|end| end.clamp(0.0, 1.0))),
                total_cost: sums.cost,
                total_moves: sums.moves,
                total_turns: sums.turns,
                guarded_cases: guarded.then_some(sums.guarded),
                takeovers: guarded.then_some(sums.takeovers),
                seconds_per_case: entry.seconds / self.optima.len().max(1) as f64,
                knows,
                remembers,
                is_program: entry.walker.as_program().is_some(),
                suboptimality: mean(sums.suboptimality).filter(|_| !is_game),
                scrubbing: mean(sums.scrubbing).filter(|mean| mean.is_finite()),
                memory_cells,
                game_turns: mean(sums.game_turns as f64).filter(|_| is_game),
                deadlocked: is_game.then_some(sums.deadlocked),
                still_moving: self.game.filter(|game| game.wording().counts_restless).map(|_| sums.restless),
            }
        };
        self.entries.iter().map(standing).collect()
    }
}

/// One walker's trips, added up.
#[derive(Default)]
struct Sums {
    guarded: usize,
    takeovers: u64,
    deadlocked: usize,
    restless: usize,
    /// The rest is of arrivals alone.
    arrived: usize,
    cost: f64,
    moves: u64,
    turns: u64,
    game_turns: u64,
    cells: u64,
    remembered: u64,
    suboptimality: f64,
    scrubbing: f64,
}

impl Sums {
    fn add(&mut self, trip: &Trip, efficiency: f64) {
        self.guarded += usize::from(trip.takeovers > 0);
        self.takeovers += u64::from(trip.takeovers);
        self.deadlocked += usize::from(trip.is_deadlocked);
        self.restless += usize::from(trip.is_restless);
        if trip.arrived {
            self.arrived += 1;
            self.cost += trip.cost;
            self.moves += u64::from(trip.moves);
            self.turns += trip.turns;
            self.game_turns += u64::from(trip.game_turns);
            self.cells += u64::from(trip.cells);
            self.remembered += u64::from(trip.remembered);
            self.suboptimality += efficiency.recip();
            self.scrubbing += (f64::from(trip.moves) + 1.0) / f64::from(trip.cells);
        }
    }
}

fn family_of(file: &str) -> &str {
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    Some(stem.trim_end_matches(|c: char| c.is_ascii_digit() || "-_ ".contains(c)))
        .filter(|name| !name.is_empty())
        .unwrap_or(stem)
}
