//! All that a walker with no map may know: where it and the goal are, and the steps that it can take.

use crate::map::{Cell, Cost, Movement, Position, Way};
use crate::walk::World;

#[derive(Clone, Copy)]
pub(super) struct Surroundings {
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

    /// The first open way, turning clockwise from `first`.
    pub fn sweep(&self, first: Way) -> Option<Way> {
        (0..8).map(|eighths| first.turned(eighths)).find(|&way| self.is_open(way))
    }
}
