//! The search for four-way movement.
//!
//! Prices are small whole numbers, so the queue is a ring of buckets, one for each estimate. The
//! newest entry of a bucket goes first, which breaks ties toward the goal. When turns are priced, a
//! state is a cell and a heading; otherwise just a cell.

use crate::map::{Case, Cell, Cost, Heading, Map, NO_ROUTE, Position};

#[derive(Default)]
pub(super) struct StraightSearch {
    costs: Vec<u32>,
    /// The heading on entering each state's parent (high bits) and the state itself (low two).
    came: Vec<u8>,
    /// The part of `costs` that the last search wrote to.
    touched: std::ops::Range<usize>,
    buckets: Vec<Vec<Entry>>,
    headings: usize,
}

#[derive(Clone, Copy)]
struct Entry {
    x: i16,
    y: i16,
    heading: Heading,
}

impl StraightSearch {
    /// After a flood from `goal` with free turns: the cheapest cost to it from each padded cell.
    pub fn reversed_costs(&self, map: &Map, goal: Position) -> Vec<u32> {
        // The flood paid to enter each cell; a walk from there pays to enter the goal.
        let last_step = map.cell(goal).price().unwrap_or(0);
        let reversed = |(cell, &cost): (&Cell, &u32)| {
            cell.price().filter(|_| cost != NO_ROUTE).map_or(NO_ROUTE, |price| cost + last_step - price)
        };
        map.padded().iter().zip(&self.costs).map(reversed).collect()
    }

    pub fn cost(&self, state: usize) -> Option<Cost> {
        (self.costs[state] != NO_ROUTE).then(|| Cost::whole(self.costs[state].into()))
    }

    pub fn cost_to(&self, map: &Map, at: Position) -> Option<Cost> {
        (map.index(at) * self.headings..)
            .take(self.headings)
            .min_by_key(|&state| self.costs[state])
            .and_then(|state| self.cost(state))
    }

    /// The state in which the goal is reached. `estimate` may change by at most 1 a step.
    pub fn search(
        &mut self,
        map: &Map,
        start: Position,
        goal: Option<Position>,
        turn_cost: u32,
        price: impl Fn(Cell) -> Option<u32>,
        estimate: impl Fn(Position) -> u32,
    ) -> Option<usize> {
        self.reset(map, turn_cost);
        let (headings, ring) = (self.headings, self.buckets.len() - 1);
        let state_of = |index: usize, heading: Heading| index * headings + (heading as usize & (headings - 1));
        let entry = |at: Position, heading| Entry { x: at.x as i16, y: at.y as i16, heading };

        let first = state_of(map.index(start), Heading::East);
        self.costs[first] = 0;
        let (mut lowest, mut highest) = (first, first);
        let mut total = estimate(start);
        self.buckets[total as usize & ring].push(entry(start, Heading::East));
        let (mut waiting, mut found) = (1_usize, None);
        while waiting > 0 {
            let Some(Entry { x, y, heading }) = self.buckets[total as usize & ring].pop() else {
                total += 1;
                continue;
            };
            waiting -= 1;
            let at = Position::new(x.into(), y.into());
            let state = state_of(map.index(at), heading);
            let cost = self.costs[state];
            if cost + estimate(at) != total {
                continue; // A cheaper way here was found after this entry was queued.
            }
            (lowest, highest) = (lowest.min(state), highest.max(state));
            if Some(at) == goal {
                found = Some(state);
                break;
            }
            for (way, index) in Heading::ALL.into_iter().zip(map.around(map.index(at))) {
                let Some(price) = price(map.padded()[index]) else { continue };
                let (next, next_cost) = (state_of(index, way), cost + price + turn_cost * heading.turns_to(way));
                if next_cost < self.costs[next] {
                    self.costs[next] = next_cost;
                    self.came[next] = (heading as u8) << 2 | way as u8;
                    let there = at.step(way);
                    self.buckets[(next_cost + estimate(there)) as usize & ring].push(entry(there, way));
                    waiting += 1;
                }
            }
        }
        let row = (map.stride() + 1) * headings;
        self.touched = lowest.saturating_sub(row)..(highest + row).min(self.costs.len());
        found
    }

    fn reset(&mut self, map: &Map, turn_cost: u32) {
        self.costs[self.touched.clone()].fill(NO_ROUTE);
        self.headings = if turn_cost == 0 { 1 } else { 4 };
        let states = (map.padded().len() * self.headings).max(self.costs.len());
        self.costs.resize(states, NO_ROUTE);
        self.came.resize(states, 0);
        self.buckets.iter_mut().for_each(Vec::clear);
        // One step raises the total by at most its price, a half turn and 1 of estimate.
        self.buckets.resize(((map.price_bound() + 2 * turn_cost + 2) as usize).next_power_of_two(), Vec::new());
    }

    pub fn path(&self, case: &Case, mut state: usize) -> Vec<Position> {
        let mut at = case.goal;
        let mut path = vec![at];
        while self.costs[state] > 0 {
            let entry = usize::from(self.came[state]);
            at = at.step(Heading::ALL[entry & 3].back());
            state = case.map.index(at) * self.headings + ((entry >> 2) & (self.headings - 1));
            path.push(at);
        }
        path.reverse();
        path
    }
}
