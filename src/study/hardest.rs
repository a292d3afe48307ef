//! The search for a walker's hardest map.
//!
//! It climbs from generated maps by changing walls, penalties and ends, and keeps only maps that have
//! a route. Once the walker fails, it shrinks the map for as long as the failure stays.

use rand::RngExt;

use super::Walker;
use crate::error::{Error, Result};
use crate::limits;
use crate::map::generate::anywhere;
use crate::map::{Case, Cell, Family, Heading, Map, Position, Rules, Size, Terrain};
use crate::search::{self, Control, Figures, History, Search, Stopped};
use crate::seed::{self, DEFAULT_SEED, Purpose, Random, pick};
use crate::walk::Walk;

/// The first iterations try new generated maps.
const SCOUTING: u64 = 120;
/// Shrinking ends after this many tries in a row that gain nothing.
const SHRINK_TRIES: u64 = 4000;

/// The settings of a search for the map on which a walker does worst.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HardestSearch {
    /// The size of the maps that it tries.
    pub size: Size,
    /// The rules of each walk.
    pub rules: Rules,
    /// The seed.
    pub seed: u64,
    /// How many maps to try at most.
    pub iterations: u64,
    /// Kinds to paint with, beside those of the walker.
    pub(crate) terrain: Terrain,
}

impl Default for HardestSearch {
    fn default() -> Self {
        Self {
            size: Size { width: 24, height: 24 },
            rules: Rules::default(),
            seed: DEFAULT_SEED,
            iterations: 20_000,
            terrain: Terrain::default(),
        }
    }
}

/// The hardest case that a search found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HardestMap {
    /// The case. It has a route.
    pub case: Case,
    /// What the walker does on it.
    pub walk: Walk,
    /// The cheapest cost.
    pub optimum: f64,
    /// The walker's efficiency on each map tried, and on the hardest.
    pub history: History,
    /// Why the search stopped.
    pub stopped: Stopped,
}

impl HardestSearch {
    /// Searches for a map on which `walker` fails, or else for its worst detour.
    ///
    /// # Errors
    ///
    /// If a setting is outside its limits, or the walker fails with an error.
    pub fn run(&self, walker: &Walker, control: &mut Control<'_>) -> Result<HardestMap> {
        limits::check("iterations", self.iterations, 1..=limits::STEPS)?;
        limits::check_two_cells(self.size.cells())?;
        let random = seed::stream(self.seed, Purpose::Hardest, &[]);
        let mut climb = Climb {
            settings: self,
            rules: Walker::rules_for(std::slice::from_ref(walker), self.rules)?,
            walker,
            terrain: walker.terrain().over(&self.terrain),
            hardest: None,
            futile: 0,
            random,
        };
        let mut history = History::new("iteration", "efficiency");
        let stopped = search::run(&mut climb, &mut history, control)?;
        let Trial { case, walk, optimum } =
            climb.hardest.ok_or_else(|| Error::input("no map with a route was found"))?;
        Ok(HardestMap { case, walk, optimum, history, stopped })
    }
}

struct Trial {
    case: Case,
    walk: Walk,
    optimum: f64,
}

impl Trial {
    fn efficiency(&self) -> f64 {
        self.walk.efficiency(self.optimum)
    }

    /// Lower is harder; and among failures, smaller and plainer.
    fn rank(&self) -> (f64, usize, usize) {
        let map = &self.case.map;
        if self.walk.arrived() {
            return (self.efficiency(), 0, 0);
        }
        (0.0, map.size().cells(), map.positions().filter(|&at| map.cell(at) != Cell::OPEN).count())
    }
}

struct Climb<'a> {
    settings: &'a HardestSearch,
    rules: Rules,
    walker: &'a Walker,
    terrain: Terrain,
    hardest: Option<Trial>,
    futile: u64,
    random: Random,
}

impl Climb<'_> {
    fn propose(&mut self, step: u64) -> (Map, Position, Position) {
        let random = &mut self.random;
        match &self.hardest {
            Some(trial) if !trial.walk.arrived() => shrink(trial, random),
            Some(trial) if step >= SCOUTING => mutate(trial, &self.terrain, random),
            _ => {
                let case = pick(Family::STANDARD, random).generate(self.settings.size, random.random());
                ((*case.map).clone(), case.start, case.goal)
            }
        }
    }

    /// The ends are plain ground, as they will be when the map is saved.
    fn trial(&self, (map, start, goal): (Map, Position, Position)) -> Option<Result<Trial>> {
        let mut map = map.repriced(&self.terrain).unwrap_or(map);
        map.set(start, Cell::OPEN);
        map.set(goal, Cell::OPEN);
        let case = Case::new(map, start, goal).ok().filter(|_| start != goal)?.in_group("hardest");
        let optimum = case.optimum(self.rules)?;
        Some(self.walker.walk(&case, self.rules).map(|walk| Trial { case, walk, optimum }))
    }
}

impl Search for Climb<'_> {
    fn step(&mut self, step: u64) -> Result<Figures> {
        let proposal = self.propose(step);
        let trial = self.trial(proposal).transpose()?;
        let (tried, before) = (trial.as_ref().map(Trial::efficiency), self.hardest.as_ref().map(Trial::rank));
        self.futile += 1;
        if let Some(trial) = trial.filter(|trial| before.is_none_or(|before| trial.rank() <= before)) {
            self.futile = if Some(trial.rank()) == before { self.futile } else { 0 };
            self.hardest = Some(trial);
        }
        let lowest = self.hardest.as_ref().map_or(1.0, Trial::efficiency);
        Ok(Figures {
            evaluations: 1,
            mean: lowest,
            best: tried.unwrap_or(lowest),
            best_so_far: lowest,
            statistics: None,
        })
    }

    fn last_step(&self) -> Option<u64> {
        Some(self.settings.iterations)
    }

    fn is_done(&self) -> bool {
        self.futile >= SHRINK_TRIES && self.hardest.as_ref().is_some_and(|trial| !trial.walk.arrived())
    }
}

/// Moves an end, or paints a short line near the walker's path, where a change can matter.
fn mutate(Trial { case, walk, .. }: &Trial, terrain: &Terrain, random: &mut Random) -> (Map, Position, Position) {
    let mut map = (*case.map).clone();
    let mut start = case.start;
    let mut goal = case.goal;
    match random.random_range(0..12) {
        0 => start = anywhere(map.size(), random),
        1 => goal = anywhere(map.size(), random),
        _ => {
            let penalty = Cell::ground(random.random_range(1..=9));
            let plain = [Cell::WALL, Cell::WALL, Cell::OPEN, Cell::OPEN, penalty];
            let cell =
                *pick(&plain.into_iter().chain(terrain.kinds().map(|kind| kind.cell)).collect::<Vec<_>>(), random);
            let mut at = pick(&walk.path, random).step(*pick(&Heading::ALL, random));
            let way = *pick(&Heading::ALL, random);
            for _ in 0..*pick(&[1, 1, 2, 4], random) {
                map.set(at, cell);
                at = at.step(way);
            }
        }
    }
    (map, start, goal)
}

/// Drops some rows or columns, clears a cell, or starts further along the walk.
fn shrink(Trial { case, walk, .. }: &Trial, random: &mut Random) -> (Map, Position, Position) {
    let (map, spot) = (&*case.map, anywhere(case.map.size(), random));
    let mut cleared = map.clone();
    let (dx, dy) = match random.random_range(0..8) {
        0 => return (cleared, *pick(&walk.path, random), case.goal),
        1 => return (cleared, case.start, case.goal.step(*pick(&Heading::ALL, random))),
        2 | 3 => (random.random_range(1..=(map.size().last().x - spot.x).clamp(1, 2)), 0),
        4 | 5 => (0, random.random_range(1..=(map.size().last().y - spot.y).clamp(1, 2))),
        _ => {
            cleared.set(spot, Cell::OPEN);
            return (cleared, case.start, case.goal);
        }
    };
    let Ok(size) = Size::new(map.width() - dx as usize, map.height() - dy as usize) else {
        return (cleared, case.start, case.goal);
    };
    let shift = |at: Position, by: i32| {
        Position::new(at.x + if at.x >= spot.x { by * dx } else { 0 }, at.y + if at.y >= spot.y { by * dy } else { 0 })
    };
    (Map::of_size(size, |at| map.cell(shift(at, 1))), shift(case.start, -1), shift(case.goal, -1))
}
