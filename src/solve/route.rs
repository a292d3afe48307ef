//! Paths as cell indices, which is how the searches hold them.

use crate::map::{Heading, Map, Position, Rules};

/// Indices into the padded map, each a neighbour of the last.
pub(super) type Route = Vec<u32>;

pub(super) fn positions(map: &Map, route: &[u32]) -> Vec<Position> {
    route.iter().map(|&cell| map.position(cell as usize)).collect()
}

/// The cost that `Walk::along` would give. The searches call this far too often to check each step.
pub(super) fn cost(map: &Map, rules: Rules, route: &[u32]) -> u64 {
    let penalties = route[1..].iter().map(|&cell| u64::from(map.padded()[cell as usize].penalty().unwrap_or(0))).sum();
    let (mut heading, mut turns) = (Heading::East, 0);
    for pair in route.windows(2).take_while(|_| rules.turn_cost() > 0) {
        let way = map.around(pair[0] as usize).iter().position(|&next| next == pair[1] as usize);
        let way = Heading::ALL[way.unwrap_or(0)];
        turns += u64::from(heading.turns_to(way));
        heading = way;
    }
    rules.cost(route.len() as u64 - 1, penalties, turns)
}

/// A number for some cells of a map, which can be wiped in constant time.
pub(super) struct Marks {
    slots: Vec<(u32, u32)>,
    stamp: u32,
}

impl Marks {
    pub fn new(map: &Map) -> Self {
        Self { slots: vec![(0, 0); map.padded().len()], stamp: 1 }
    }

    pub fn clear(&mut self) {
        if self.stamp == u32::MAX {
            self.slots.fill((0, 0));
            self.stamp = 0;
        }
        self.stamp += 1;
    }

    pub fn set(&mut self, cell: u32, number: usize) {
        self.slots[cell as usize] = (self.stamp, number as u32);
    }

    pub fn get(&self, cell: u32) -> Option<usize> {
        let (stamp, number) = self.slots[cell as usize];
        (stamp == self.stamp).then_some(number as usize)
    }

    pub fn has(&self, cell: u32) -> bool {
        self.get(cell).is_some()
    }

    /// Marks just these cells, each with the last place at which it comes.
    pub fn number(&mut self, cells: &[u32]) {
        self.clear();
        cells.iter().enumerate().for_each(|(place, &cell)| self.set(cell, place));
    }

    /// The route without its loops.
    pub fn without_loops(&mut self, route: &[u32]) -> Route {
        self.number(route);
        let next = |&cell: &u32| route.get(self.get(cell)? + 1).copied();
        std::iter::successors(route.first().copied(), next).collect()
    }
}
