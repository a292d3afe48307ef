//! The search for movements with diagonal steps, on a binary heap.
//!
//! When turns are priced, a state is a cell and a heading; otherwise just a cell.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::map::{Case, Cost, Heading, Map, Movement, Position, Way};

/// The best known way into a state. A cheapest route is short enough for 32 bits.
#[derive(Clone, Copy)]
struct Arrival {
    whole: u32,
    diagonal: u32,
    parent: u32,
}

const UNREACHED: Arrival = Arrival { whole: u32::MAX, diagonal: 0, parent: 0 };

#[derive(Default)]
pub(super) struct DiagonalSearch {
    arrivals: Vec<Arrival>,
    /// The states that the last search wrote to.
    touched: Vec<u32>,
    /// The estimated total, the estimate that is left, and the state. So ties go toward the goal.
    queue: BinaryHeap<Reverse<(u64, u64, u32)>>,
    headings: usize,
}

impl DiagonalSearch {
    /// Prices the walk from every cell to `goal`. Each step is made backward, so it pays for the cell that it leaves.
    pub fn flood_backward(&mut self, map: &Map, goal: Position, movement: Movement) {
        self.search(map, (goal, None), (movement, 0), |way, from, _| movement.cost(way, from), |_| 0);
    }

    pub fn cost(&self, state: usize) -> Option<Cost> {
        let Arrival { whole, diagonal, .. } = self.arrivals[state];
        (whole != UNREACHED.whole).then(|| Cost::new(whole.into(), diagonal.into()))
    }

    pub fn cost_to(&self, map: &Map, at: Position) -> Option<Cost> {
        (0..self.headings).filter_map(|heading| self.cost(map.index(at) * self.headings + heading)).min()
    }

    pub fn path(&self, case: &Case, last: usize) -> Vec<Position> {
        let parent = |&state: &usize| Some(self.arrivals[state].parent as usize).filter(|&parent| parent != state);
        let states = std::iter::successors(Some(last), parent);
        let mut path: Vec<Position> = states.map(|state| case.map.position(state / self.headings)).collect();
        path.reverse();
        path
    }

    /// The state in which the goal is reached. `step_cost` is given a step's way, and the prices of the cells that it
    /// leaves and enters.
    pub fn search(
        &mut self,
        map: &Map,
        (start, goal): (Position, Option<Position>),
        (movement, turn_cost): (Movement, u32),
        step_cost: impl Fn(Way, u32, u32) -> Cost,
        estimate: impl Fn(Position) -> u64,
    ) -> Option<usize> {
        self.reset(map, turn_cost);
        let (headings, cells) = (self.headings, map.padded());
        let first = map.index(start) * headings;
        self.reach(first, first, Cost::default(), estimate(start));
        while let Some(Reverse((total, left, state))) = self.queue.pop() {
            let state = state as usize;
            let cost = self.cost(state)?;
            let index = state / headings;
            let heading = Heading::ALL[state % headings];
            if cost.fixed() + left != total {
                continue; // A cheaper way here was found after this entry was queued.
            }
            let at = map.position(index);
            if Some(at) == goal {
                return Some(state);
            }
            let is_open = |way| cells[map.beside(index, way)].is_open();
            for way in movement.ways().filter(|&way| movement.allows(way, is_open)) {
                let (there, faced) = (map.beside(index, way), way.faced_from(heading));
                let [from, to] = [index, there].map(|index| cells[index].price().unwrap_or(0));
                let turns = Cost::whole((turn_cost * heading.turns_to(faced)).into());
                let next = there * headings + faced as usize % headings;
                let cost = cost + step_cost(way, from, to) + turns;
                if self.cost(next).is_none_or(|known| cost.fixed() < known.fixed()) {
                    self.reach(next, state, cost, estimate(way.from(at)));
                }
            }
        }
        None
    }

    fn reach(&mut self, state: usize, parent: usize, cost: Cost, left: u64) {
        if self.cost(state).is_none() {
            self.touched.push(state as u32);
        }
        let (whole, diagonal) = cost.parts();
        self.arrivals[state] = Arrival { whole: whole as u32, diagonal: diagonal as u32, parent: parent as u32 };
        self.queue.push(Reverse((cost.fixed() + left, left, state as u32)));
    }

    fn reset(&mut self, map: &Map, turn_cost: u32) {
        self.touched.drain(..).for_each(|state| self.arrivals[state as usize] = UNREACHED);
        self.queue.clear();
        self.headings = if turn_cost == 0 { 1 } else { 4 };
        self.arrivals.resize((map.padded().len() * self.headings).max(self.arrivals.len()), UNREACHED);
    }
}
