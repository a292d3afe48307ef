//! Real-time heuristic search: walkers that plan a bounded distance ahead, and learn a table of estimates.
//!
//! Costs and estimates are in fixed point. Ties go to the step nearest the goal in a straight line.
//!
//! The defaults were chosen on 1,200 maps that no result is reported on (`--seed 700`). There, 5 is the best of the
//! weights from 3 to 12, and both weightings together score 0.05 more than weighting only the step. With a view of 5
//! and a lookahead of 64, 2.5 is the best estimate from 1 to 4.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::forgetting;
use super::settings::SolverSettings;
use super::surroundings::Surroundings;
use super::walker::{Choice, Stepper, View};
use crate::map::{Cell, Cost, Position, Way};
use crate::walk::Outcome::Unreachable;

/// The estimate of a cell that leads nowhere.
const FAR: u64 = u64::MAX / 4;

/// Each cell's estimated cost to the goal. It starts as the distance over open ground, times `scale`.
struct Estimates {
    /// What it has added to each first estimate. Unlike the sum, that still means something when the goal has moved.
    learned: FxHashMap<Position, i64>,
    scale: f64,
}

impl Estimates {
    fn new(scale: f64) -> Self {
        Self { learned: FxHashMap::default(), scale }
    }

    fn first(&self, at: Position, near: &Surroundings) -> u64 {
        (self.scale * near.movement.distance(at, near.goal).fixed() as f64) as u64
    }

    fn of(&self, at: Position, near: &Surroundings) -> u64 {
        self.first(at, near).saturating_add_signed(self.learned.get(&at).copied().unwrap_or(0))
    }

    fn set(&mut self, at: Position, estimate: u64, near: &Surroundings) {
        self.learned.insert(at, estimate.cast_signed() - self.first(at, near).cast_signed());
    }

    /// The best step, and the estimated totals of it and of the second best.
    fn best_two(&self, near: &Surroundings) -> Option<(Way, u64, u64)> {
        let mut best: Option<((u64, u64), Way)> = None;
        let mut second = FAR;
        for (way, cost) in near.steps() {
            let there = way.from(near.position);
            let rank = ((cost.fixed() + self.of(there, near)).min(FAR), there.beeline(near.goal));
            let beaten =
                if best.is_none_or(|best| rank < best.0) { best.replace((rank, way)) } else { Some((rank, way)) };
            second = beaten.map_or(second, |(rank, _)| second.min(rank.0));
        }
        best.map(|(rank, way)| (way, rank.0, second))
    }

    fn raise(&mut self, at: Position, estimate: u64, near: &Surroundings) {
        self.set(at, estimate.max(self.of(at, near)), near);
    }
}

/// Korf's real-time A* (1990). On leaving a cell it stores the second best total, which is what coming back to
/// that cell would be worth.
pub(super) struct Rta(Estimates);

impl Rta {
    pub fn new() -> Self {
        Self(Estimates::new(1.0))
    }
}

impl Stepper for Rta {
    fn choose(&mut self, View { near, .. }: &View<'_>) -> Choice {
        let (way, _, second) = self.0.best_two(near).filter(|best| best.1 < FAR).ok_or(Unreachable)?;
        self.0.set(near.position, second, near);
        Ok(way)
    }

    fn cells_remembered(&self) -> usize {
        self.0.learned.len()
    }
}

/// Korf's learning real-time A*.
pub(super) struct Lrta {
    estimates: Estimates,
    /// How many times a step's cost counts when it learns.
    learning: f64,
}

impl Lrta {
    pub fn new() -> Self {
        Self { estimates: Estimates::new(1.0), learning: 1.0 }
    }

    /// Both published ways to weight it, which do better together than either alone. Its first estimates are
    /// `weight` times the distance (Shimbo and Ishida, 2003), so that it keeps toward the goal. A step counts for
    /// more still when it learns (Rivera, Baier and Hernández, 2015), so that it soon fills a dead end in.
    pub fn weighted(weight: f64) -> Self {
        Self { estimates: Estimates::new(weight), learning: 3.0 * weight - 2.0 }
    }
}

impl Stepper for Lrta {
    fn choose(&mut self, View { near, .. }: &View<'_>) -> Choice {
        let (way, ..) = self.estimates.best_two(near).ok_or(Unreachable)?;
        let weighted = |(way, cost): (Way, Cost)| {
            (self.learning * cost.fixed() as f64) as u64 + self.estimates.of(way.from(near.position), near)
        };
        let estimate = near.steps().map(weighted).fold(FAR, u64::min);
        self.estimates.raise(near.position, estimate, near);
        Ok(way)
    }

    fn cells_remembered(&self) -> usize {
        self.estimates.learned.len()
    }
}

/// Real-time adaptive A* (Koenig and Likhachev, 2006). It runs A* for a few expansions over what it believes,
/// raises the estimates of the cells expanded, and walks toward the best cell of the frontier. It expects one
/// price of every unseen cell, and its first estimates are the distance at that price. As published, the price is 1.
pub(super) struct Rtaa {
    estimates: Estimates,
    seen: FxHashMap<Position, Cell>,
    lookahead: usize,
    memory: Option<usize>,
    /// Hernández and Baier (2012): it walks to the cell of the frontier whose estimate has risen least, since
    /// that one lies least deep in a dead end.
    avoids_depressions: bool,
    /// The steps that are left, the next one last, each with the cost that was expected of it.
    plan: Vec<(Way, u64)>,
}

/// How the lookahead reached a cell.
#[derive(Clone, Copy)]
struct Reached {
    cost: u64,
    by: Option<(Way, u64)>,
    is_expanded: bool,
}

impl Rtaa {
    pub fn new(settings: &SolverSettings, avoids_depressions: bool) -> Self {
        Self {
            estimates: Estimates::new(settings.estimate),
            seen: FxHashMap::default(),
            lookahead: settings.lookahead,
            memory: settings.memory,
            avoids_depressions,
            plan: Vec::new(),
        }
    }

    fn known_cells(&self) -> impl Iterator<Item = Position> {
        self.seen.keys().chain(self.estimates.learned.keys().filter(|at| !self.seen.contains_key(at))).copied()
    }

    /// The cost that it expects of a step; `None` if it knows that the step cannot be made.
    fn expected(&self, from: Position, way: Way, near: &Surroundings) -> Option<u64> {
        let cell = |way: Way| self.seen.get(&way.from(from)).copied().unwrap_or(Cell::OPEN);
        let price = cell(way).price().filter(|_| near.movement.allows(way, |way| cell(way).is_open()))?;
        let scale = if self.seen.contains_key(&way.from(from)) { 1.0 } else { self.estimates.scale };
        Some((scale * near.movement.cost(way, price).fixed() as f64) as u64)
    }

    /// Whether no step of the plan has turned out dearer than expected.
    fn plan_holds(&self, near: &Surroundings) -> bool {
        let follow =
            |at: Position, &(way, cost): &(Way, u64)| (self.expected(at, way, near)? <= cost).then(|| way.from(at));
        !self.plan.is_empty() && self.plan.iter().rev().try_fold(near.position, follow).is_some()
    }

    /// A* from where it stands, until the goal is the best cell of the frontier or the expansions are spent.
    fn look_ahead(&self, near: &Surroundings) -> FxHashMap<Position, Reached> {
        let mut reached = FxHashMap::from_iter([(near.position, Reached { cost: 0, by: None, is_expanded: false })]);
        let (mut queue, mut expansions) = (BinaryHeap::from([Reverse((self.rank(near.position, 0, near), 0))]), 0);
        while let Some(Reverse(((.., spot), cost))) = queue.pop().filter(|_| expansions < self.lookahead) {
            let at = Position::from(spot);
            if at == near.goal {
                break;
            }
            match reached.get_mut(&at) {
                Some(state) if state.cost == cost && !state.is_expanded => state.is_expanded = true,
                _ => continue,
            }
            expansions += 1;
            for (way, step) in near.movement.ways().filter_map(|way| Some((way, self.expected(at, way, near)?))) {
                let (there, cost) = (way.from(at), cost + step);
                if reached.get(&there).is_none_or(|known| cost < known.cost && !known.is_expanded) {
                    reached.insert(there, Reached { cost, by: Some((way, step)), is_expanded: false });
                    queue.push(Reverse((self.rank(there, cost, near), cost)));
                }
            }
        }
        reached
    }

    /// Lower is better: the estimated total, then the further along, then the nearer the goal.
    fn rank(&self, at: Position, cost: u64, near: &Surroundings) -> (u64, Reverse<u64>, u64, [i32; 2]) {
        (cost + self.estimates.of(at, near), Reverse(cost), at.beeline(near.goal), at.into())
    }

    /// Learns from a lookahead, and plans the way to its frontier. `None` if it has no frontier.
    fn replan(&mut self, near: &Surroundings) -> Option<()> {
        let reached = self.look_ahead(near);
        let frontier = || {
            let waiting = reached.iter().filter(|(_, state)| !state.is_expanded);
            waiting.map(|(&at, state)| (self.rank(at, state.cost, near), at))
        };
        let (best, best_cell) = frontier().min_by_key(|&(rank, _)| rank)?;
        let rise = |at: Position| self.estimates.of(at, near) - self.estimates.first(at, near);
        let avoids = self.avoids_depressions && best_cell != near.goal;
        let mut at = if avoids { frontier().min_by_key(|&(rank, at)| (rise(at), rank))?.1 } else { best_cell };
        for (&cell, state) in reached.iter().filter(|(_, state)| state.is_expanded) {
            self.estimates.raise(cell, best.0.saturating_sub(state.cost), near);
        }
        self.plan.clear();
        while let Some(step) = reached[&at].by {
            self.plan.push(step);
            at = step.0.back().from(at);
        }
        Some(())
    }
}

impl Stepper for Rtaa {
    fn choose(&mut self, view: &View<'_>) -> Choice {
        view.look(|at, cell| _ = self.seen.insert(at, cell));
        if !self.plan_holds(&view.near) {
            self.replan(&view.near).ok_or(Unreachable)?;
        }
        // The sum is quick to find, and is never below the count.
        let may_be_full = |&memory: &usize| self.seen.len() + self.estimates.learned.len() > memory;
        if let Some(memory) = self.memory.filter(may_be_full).filter(|&memory| self.cells_remembered() > memory) {
            let is_kept = forgetting::kept(self.known_cells(), view.near.position, memory);
            let is_kept: FxHashSet<Position> = self.known_cells().filter(is_kept).collect();
            self.seen.retain(|at, _| is_kept.contains(at));
            self.estimates.learned.retain(|at, _| is_kept.contains(at));
        }
        self.plan.pop().map(|step| step.0).ok_or(Unreachable)
    }

    fn cells_remembered(&self) -> usize {
        self.known_cells().count()
    }
}
