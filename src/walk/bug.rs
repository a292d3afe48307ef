//! The bug algorithm: it arrives wherever a route exists, with a few bytes of memory. It is both a
//! solver and the guard's way of walking.
//!
//! It steps to the best cell that is nearer the goal than ever, if there is one. Otherwise it follows
//! the wall that blocks its way until there is. A whole lap of that wall proves that there is no route.

use crate::map::{Cell, Heading, Position};

/// All that a walker with no map may know: where it and the goal are, and its four neighbours.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings {
    pub position: Position,
    pub goal: Position,
    /// In the order of `Heading::ALL`.
    pub neighbours: [Cell; 4],
}

impl Surroundings {
    pub fn is_open(&self, way: Heading) -> bool {
        self.neighbours[way as usize].is_open()
    }

    pub fn open_ways(&self) -> impl Iterator<Item = Heading> {
        Heading::ALL.into_iter().filter(|&way| self.is_open(way))
    }

    pub fn distance_after(&self, way: Heading) -> u32 {
        self.position.step(way).distance(self.goal)
    }

    /// Lower is better: nearest the goal, then cheapest, then nearest in a straight line.
    pub fn rank(&self, way: Heading) -> (u32, Option<u8>, u64) {
        let penalty = self.neighbours[way as usize].penalty();
        (self.distance_after(way), penalty, self.position.step(way).beeline(self.goal))
    }

    /// The best open way that `allowed` lets through; on a tie, the first clockwise from east.
    pub fn best(&self, allowed: impl Fn(Heading) -> bool) -> Option<Heading> {
        self.open_ways().filter(|&way| allowed(way)).min_by_key(|&way| self.rank(way))
    }

    /// The first open way, sweeping from `first` in steps of `quarters` clockwise.
    pub fn sweep(&self, first: Heading, quarters: usize) -> Option<Heading> {
        (0..4).map(|turn| first.turned(turn * quarters)).find(|&way| self.is_open(way))
    }

    /// The way along which the goal is furthest off.
    pub fn goalward(&self) -> Heading {
        let (dx, dy) = (self.goal.x - self.position.x, self.goal.y - self.position.y);
        match (dx.abs() >= dy.abs(), dx > 0, dy > 0) {
            (true, true, _) => Heading::East,
            (true, false, _) => Heading::West,
            (false, _, true) => Heading::South,
            (false, _, false) => Heading::North,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bug {
    record: u32,
    lap: Option<Lap>,
}

#[derive(Clone, Copy, Debug)]
struct Lap {
    /// Quarters clockwise that lead away from the wall: 1 with it on the left, 3 on the right.
    away: usize,
    /// The first step. Wall following is reversible, so a lap comes back to exactly this step.
    first: (Position, Heading),
    last_way: Heading,
}

impl Bug {
    pub fn new(position: Position, goal: Position) -> Self {
        Self { record: position.distance(goal), lap: None }
    }

    /// For an agent that stands in a wall: any open neighbour is progress.
    pub fn walled_in(position: Position, goal: Position) -> Self {
        Self { record: position.distance(goal) + 2, lap: None }
    }

    /// The next step, which the caller must take; `None` when there is no route.
    pub fn next(&mut self, view: &Surroundings) -> Option<Heading> {
        if let Some(way) = view.best(|way| view.distance_after(way) < self.record) {
            *self = Self::new(view.position.step(way), view.goal);
            return Some(way);
        }
        if let Some(lap) = &mut self.lap {
            let way = view.sweep(lap.last_way.turned(4 - lap.away), lap.away)?;
            if (view.position, way) == lap.first {
                return None;
            }
            lap.last_way = way;
            return Some(way);
        }
        let (clockwise, anticlockwise) = (view.sweep(view.goalward(), 1)?, view.sweep(view.goalward(), 3)?);
        let (way, away) =
            if view.rank(clockwise) <= view.rank(anticlockwise) { (clockwise, 1) } else { (anticlockwise, 3) };
        self.lap = Some(Lap { away, first: (view.position, way), last_way: way });
        Some(way)
    }
}
