//! The connected parts of a map, and drawing start and goal pairs that have a route.

use std::sync::Arc;

use rand::RngExt;

use super::{Case, Map, Movement, Position};
use crate::error::Figures;
use crate::seed::Random;

/// The open cells that have an open neighbour, sorted by the region that they belong to.
pub(crate) struct Regions {
    /// Indices into the padded map.
    cells: Vec<u32>,
    /// Where each region ends in `cells`.
    ends: Vec<usize>,
}

impl Regions {
    pub fn of(map: &Map, movement: Movement) -> Self {
        let mut unseen: Vec<bool> = map.padded().iter().map(|cell| cell.is_open()).collect();
        let (mut cells, mut ends) = (Vec::with_capacity(map.open_cells()), Vec::new());
        for first in 0..unseen.len() {
            if !std::mem::take(&mut unseen[first]) {
                continue;
            }
            let begin = cells.len();
            cells.push(first as u32);
            let mut next = begin;
            while let Some(&cell) = cells.get(next) {
                let mut join = |neighbour: usize| {
                    if std::mem::take(&mut unseen[neighbour]) {
                        cells.push(neighbour as u32);
                    }
                };
                if movement.cuts_corners() {
                    movement.ways().for_each(|way| join(map.beside(cell as usize, way)));
                } else {
                    map.around(cell as usize).into_iter().for_each(join);
                }
                next += 1;
            }
            if cells.len() - begin > 1 {
                ends.push(cells.len());
            } else {
                cells.pop();
            }
        }
        Self { cells, ends }
    }

    /// The cells of each region.
    fn each(&self) -> impl Iterator<Item = &[u32]> {
        std::iter::once(&0).chain(&self.ends).zip(&self.ends).map(|(&begin, &end)| &self.cells[begin..end])
    }

    /// The padded cells of the region whose first cell passes a test.
    pub fn cells_where(&self, is_wanted: impl Fn(usize) -> bool) -> &[u32] {
        self.each().find(|cells| is_wanted(cells[0] as usize)).unwrap_or_default()
    }

    /// The number of ordered pairs of different cells that have a route.
    pub fn pairs(&self) -> u64 {
        self.each().map(|cells| cells.len() as u64).map(|cells| cells * (cells - 1)).sum()
    }

    /// The cells of the largest region.
    pub fn largest(&self, map: &Map) -> impl Iterator<Item = Position> {
        let largest = self.each().min_by_key(|cells| std::cmp::Reverse(cells.len())).unwrap_or_default();
        largest.iter().map(|&cell| map.position(cell as usize))
    }

    /// Two different cells with a route between them; `None` if the map has no such pair.
    pub fn draw(&self, map: &Map, random: &mut Random) -> Option<(Position, Position)> {
        if self.cells.is_empty() {
            return None;
        }
        let start = random.random_range(0..self.cells.len());
        let region = self.ends.partition_point(|&end| end <= start);
        let begin = region.checked_sub(1).map_or(0, |before| self.ends[before]);
        let other = random.random_range(begin..self.ends[region] - 1);
        let goal = other + usize::from(other >= start);
        Some((map.position(self.cells[start] as usize), map.position(self.cells[goal] as usize)))
    }

    /// The pair furthest apart out of several draws.
    pub fn draw_far(&self, map: &Map, draws: usize, random: &mut Random) -> Option<(Position, Position)> {
        (0..draws).filter_map(|_| self.draw(map, random)).max_by_key(|(start, goal)| start.distance(*goal))
    }
}

/// A map's walls and regions, where a cell with no open neighbour is a region too.
pub(crate) fn figures(map: &Map) -> Figures {
    let Regions { cells, ends } = Regions::of(map, Movement::Four);
    Figures { walls: map.size().cells() - map.open_cells(), regions: ends.len() + map.open_cells() - cells.len() }
}

/// Tells whether cases have a route, with no search. It remembers the regions of the last case's map, so
/// ask about the cases of one map together.
pub(crate) struct Routes {
    movement: Movement,
    map: Option<Arc<Map>>,
    /// For each padded cell, the number of its region from 1; 0 for a wall, or a cell with no open neighbour.
    labels: Vec<u32>,
}

impl Routes {
    pub fn new(movement: Movement) -> Self {
        Self { movement, map: None, labels: Vec::new() }
    }

    pub fn has_route(&mut self, Case { map, start, goal, .. }: &Case) -> bool {
        if self.map.as_ref().is_none_or(|known| !Arc::ptr_eq(known, map)) {
            let regions = Regions::of(map, self.movement);
            (self.map, self.labels) = (Some(map.clone()), vec![0; map.padded().len()]);
            for (cells, label) in regions.each().zip(1..) {
                for &cell in cells {
                    self.labels[cell as usize] = label;
                }
            }
        }
        let [from, to] = [start, goal].map(|&end| self.labels[map.index(end)]);
        start == goal || (from == to && from != 0)
    }
}
