//! All that a walker with no map may know: where it and the goal are, and the steps that it can take.

use super::World;
use crate::map::{Cell, Cost, Heading, Movement, Position, Way};

#[derive(Clone, Copy)]
pub(crate) struct Surroundings {
    pub position: Position,
    pub goal: Position,
    pub movement: Movement,
    /// For each way that is open, the price of the cell there.
    prices: [Option<u32>; 8],
}

impl Surroundings {
    pub fn new(position: Position, goal: Position, movement: Movement, world: &impl World) -> Self {
        let (mut cells, mut prices) = ([Cell::WALL; 8], [None; 8]);
        movement.ways().for_each(|way| cells[way.index()] = world.cell(way.from(position)));
        for way in movement.ways().filter(|&way| movement.allows(way, |way| cells[way.index()].is_open())) {
            prices[way.index()] = cells[way.index()].price();
        }
        Self { position, goal, movement, prices }
    }

    pub fn is_open(&self, way: Way) -> bool {
        self.prices[way.index()].is_some()
    }

    pub fn open_ways(&self) -> impl Iterator<Item = Way> {
        self.movement.ways().filter(|&way| self.is_open(way))
    }

    /// Each open way, with the cost of a step along it.
    pub fn steps(&self) -> impl Iterator<Item = (Way, Cost)> {
        self.movement.ways().filter_map(|way| Some((way, self.movement.cost(way, self.prices[way.index()]?))))
    }

    pub fn distance_after(&self, way: Way) -> u32 {
        way.from(self.position).distance(self.goal)
    }

    /// Lower is better: nearest the goal, then cheapest, then nearest in a straight line.
    pub fn rank(&self, way: Way) -> (u32, Option<u32>, u64) {
        (self.distance_after(way), self.prices[way.index()], way.from(self.position).beeline(self.goal))
    }

    /// The best open way that `allowed` lets through; on a tie, the first clockwise from east.
    pub fn best(&self, allowed: impl Fn(Way) -> bool) -> Option<Way> {
        self.open_ways().filter(|&way| allowed(way)).min_by_key(|&way| self.rank(way))
    }

    /// The first open way, sweeping from `first` by `Way::RIGHT` or `Way::LEFT`.
    pub fn sweep(&self, first: Way, turn: usize) -> Option<Way> {
        (0..8).map(|turns| first.turned(turns * turn)).find(|&way| self.is_open(way))
    }

    /// The next step along a wall. The sweep begins a quarter turn toward the wall, and turns `away` from it.
    pub fn along_wall(&self, last_way: Way, away: usize) -> Option<Way> {
        self.sweep(last_way.turned(6 * away), away)
    }

    /// The straight way along which the goal is furthest off.
    pub fn goalward(&self) -> Way {
        let (dx, dy) = self.position.offset_to(self.goal);
        Way::of(match (dx.abs() >= dy.abs(), dx > 0, dy > 0) {
            (true, true, _) => Heading::East,
            (true, false, _) => Heading::West,
            (false, _, true) => Heading::South,
            (false, _, false) => Heading::North,
        })
    }
}
