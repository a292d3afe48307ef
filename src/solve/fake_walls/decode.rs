//! The depth-first search that turns a set of fake walls into a route.

use crate::map::{Case, Map};
use crate::solve::route::{Marks, Route};

pub(super) struct Decoder<'a> {
    map: &'a Map,
    start: u32,
    goal: u32,
    /// Fake walls, and cells that the search has marked.
    closed: Marks,
    /// The cells that the last search marked, in order.
    pub searched: Vec<u32>,
}

/// A cell's neighbours in the order in which the search tries them: +x, −x, +y, −y.
pub(super) fn in_order(map: &Map, cell: u32) -> [u32; 4] {
    let [east, south, west, north] = map.around(cell as usize);
    [east, west, south, north].map(|cell| cell as u32)
}

impl<'a> Decoder<'a> {
    pub fn new(case: &'a Case) -> Self {
        let (map, index) = (&*case.map, |at| case.map.index(at) as u32);
        Self { map, start: index(case.start), goal: index(case.goal), closed: Marks::new(map), searched: Vec::new() }
    }

    /// The search's way to the goal, if it gets there. No fake wall counts on the start or goal.
    pub fn route(&mut self, walls: &[u32]) -> Option<Route> {
        self.closed.number(walls);
        self.closed.set(self.start, 0);
        self.searched.clear();
        let mut route = vec![self.start];
        while *route.last()? != self.goal {
            let is_free = |&cell: &u32| {
                cell == self.goal || (self.map.padded()[cell as usize].is_open() && !self.closed.has(cell))
            };
            match in_order(self.map, *route.last()?).into_iter().find(is_free) {
                Some(next) => {
                    self.closed.set(next, 0);
                    self.searched.push(next);
                    route.push(next);
                }
                None => _ = route.pop(),
            }
        }
        Some(route)
    }
}
