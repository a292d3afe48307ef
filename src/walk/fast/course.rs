//! Cases made ready for the fast evaluator.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Layout;
use super::planes::{PARTS_PER_WORD, Planes};
use super::precompute::precompute;
use crate::map::{Case, Map, Position, Rules};
use crate::walk::Tally;

/// Cases whose maps lie in one array, so that one gather serves walks on different maps. Each map is
/// held once, however many cases share it.
pub(crate) struct Course {
    pub layout: Arc<Layout>,
    /// For each cell, the kernel's groups that depend on the map alone.
    pub(super) groups: Vec<[u16; 4]>,
    /// For each word of the layout's parts, its value at each cell.
    pub(super) words: Vec<Vec<i32>>,
    /// The price of entering each cell, if the layout needs that.
    pub(super) prices: Vec<i32>,
    /// In a chase, each case's target's move in every turn, as the bits of `route`.
    pub(super) routes: Vec<i32>,
    starts: Vec<Start>,
    cases: Vec<Case>,
    pub(super) rules: Rules,
    /// The padded cells of the largest map.
    pub(super) largest: usize,
}

/// How a walk of one case begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Start {
    /// Cell numbers in the course: of the map's first padded cell, and of the start.
    pub origin: i32,
    pub cell: i32,
    pub stride: i32,
    /// From the start to the goal.
    pub dx: i32,
    pub dy: i32,
    pub max_moves: u32,
    /// In a chase, where its target's moves begin in the course's table.
    pub route: i32,
}

/// The bits of a target's move.
pub(super) mod route {
    /// One more than the move across, in the lowest two bits, and than the move down.
    pub const DOWN: i32 = 2;
    pub const STAYS: i32 = 1 | 1 << DOWN;
}

/// One walk to make, and afterwards its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Attempt {
    pub case: usize,
    pub(super) start: Start,
    /// Starts as the rules' limit; training may lower it.
    pub max_moves: u32,
    pub ending: Ending,
    /// Whether it failed by moving into a wall.
    pub died: bool,
    /// The totals as far as the walk went. They equal the reference's unless it was in a loop.
    pub tally: Tally,
    /// The lowest distance to the goal that the walk reached.
    pub record: u32,
    /// From the cell where it ended to the goal.
    pub short_by: (i32, i32),
    /// The different cells that it stood on; `None` for a program that keeps no trail.
    pub cells: Option<u32>,
    /// The cells that its routes remembered at the end.
    pub remembered: u32,
}

/// How a walk ended. It is the same for every instruction set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Arrived,
    /// It died, or was proved to be in a loop.
    Failed,
    /// It made its last move, perhaps in a loop that was not yet proved.
    OutOfMoves,
}

impl Attempt {
    /// The same map with other ends, which must be open.
    pub fn between(self, from: Position, to: Position) -> Self {
        let cell = self.start.origin + (from.y + 1) * self.start.stride + from.x + 1;
        Self { start: Start { cell, dx: to.x - from.x, dy: to.y - from.y, ..self.start }, ..self }
    }

    pub fn arrival(&self) -> Option<Tally> {
        (self.ending == Ending::Arrived).then_some(self.tally)
    }
}

impl Course {
    /// The maps together must have under 2³⁰ cells, which `limits::TOTAL_CELLS` sees to. They must have usual
    /// prices if the layout says so.
    pub fn new(cases: &[Case], rules: Rules, layout: &Arc<Layout>) -> Self {
        let mut maps = Vec::<&Map>::new();
        let mut origins = FxHashMap::default();
        let mut cells = 0;
        let mut starts = Vec::with_capacity(cases.len());
        for case in cases {
            let map = &*case.map;
            let origin = *origins.entry(Arc::as_ptr(&case.map)).or_insert_with(|| {
                maps.push(map);
                cells += map.padded().len();
                cells - map.padded().len()
            });
            starts.push(Start {
                origin: origin as i32,
                cell: (origin + map.index(case.start)) as i32,
                stride: map.stride() as i32,
                dx: case.goal.x - case.start.x,
                dy: case.goal.y - case.start.y,
                max_moves: rules.max_moves(map) as u32,
                route: 0,
            });
        }
        let groups = for_each_map(&maps, precompute);
        let word = |parts| for_each_map(&maps, |map, words| Planes::new(map, layout.movement).fill(parts, words));
        let prices = for_each_map(if layout.needs_prices { &maps } else { &[] }, |map, prices| {
            prices.iter_mut().zip(map.padded()).for_each(|(price, cell)| *price = cell.price().unwrap_or(0) as i32);
        });
        let largest = maps.iter().map(|map| map.padded().len()).max().unwrap_or(0);
        Self {
            layout: layout.clone(),
            groups,
            words: layout.parts.chunks(PARTS_PER_WORD).map(word).collect(),
            prices,
            routes: Vec::new(),
            starts,
            cases: cases.to_vec(),
            rules: rules.with_movement(layout.movement),
            largest,
        }
    }

    /// Makes each case a chase, given its target's cell at first and after each turn. A walk arrives when it is
    /// beside the target. It fails where an agent in a game would wait.
    pub fn chasing<'a>(mut self, routes: impl Iterator<Item = &'a [Position]>) -> Self {
        for (start, cells) in self.starts.iter_mut().zip(routes) {
            (start.route, start.max_moves) = (self.routes.len() as i32, cells.len() as u32 - 1);
            for step in cells.windows(2) {
                let (across, down) = (step[1].x - step[0].x, step[1].y - step[0].y);
                self.routes.push((across + 1) | (down + 1) << route::DOWN);
            }
        }
        self
    }

    /// Whether a walk that is this far from its goal has arrived.
    pub(super) fn is_arrival(&self, dx: i32, dy: i32) -> bool {
        let (here, goal) = (Position::default(), Position::new(dx, dy));
        if self.routes.is_empty() { here == goal } else { self.layout.movement.is_beside(here, goal) }
    }

    /// The map and the ends of an attempt.
    pub(super) fn ends_of(&self, attempt: &Attempt) -> (&Map, Position, Position) {
        let (Start { origin, cell, dx, dy, .. }, map) = (attempt.start, &self.cases[attempt.case].map);
        let start = map.position((cell - origin) as usize);
        (map, start, Position::new(start.x + dx, start.y + dy))
    }

    pub(super) fn case_of(&self, attempt: &Attempt) -> Case {
        let (_, start, goal) = self.ends_of(attempt);
        self.cases[attempt.case].between(start, goal)
    }

    /// An attempt at each case.
    pub fn attempts(&self) -> Vec<Attempt> {
        (0..self.starts.len()).map(|case| self.attempt(case)).collect()
    }

    pub fn attempt(&self, case: usize) -> Attempt {
        let start = self.starts[case];
        Attempt {
            case,
            start,
            max_moves: start.max_moves,
            ending: Ending::Failed,
            died: false,
            tally: Tally::default(),
            record: start.dx.unsigned_abs() + start.dy.unsigned_abs(),
            short_by: (0, 0),
            cells: None,
            remembered: 0,
        }
    }
}

/// One array for the padded cells of all the maps, with each map's share filled in by `fill`.
fn for_each_map<T: Copy + Default + Send>(maps: &[&Map], fill: impl Fn(&Map, &mut [T]) + Sync) -> Vec<T> {
    let mut all = vec![T::default(); maps.iter().map(|map| map.padded().len()).sum()];
    let mut rest = all.as_mut_slice();
    let shares: Vec<_> = maps.iter().map_while(|map| rest.split_off_mut(..map.padded().len())).collect();
    maps.par_iter().zip(shares).for_each(|(map, share)| fill(map, share));
    all
}
