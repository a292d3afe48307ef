//! The search of `runtime/lookahead.rs`, which gives the same plans.
//!
//! Whether a neighbour is a wall, is new or is reached more cheaply cannot be predicted, so none of those is a branch.

#![allow(clippy::needless_bitwise_bool, reason = "a lazy operator is a branch")]

use std::hint::select_unpredictable;

use super::beliefs::{Beliefs, Id, PLACES, table};
use super::formulas::Formulas;
use crate::map::{Position, Way};
use crate::program::RouteName;
use crate::program::formula::{Input, LARGEST, Operation};
use crate::walk::runtime::Runtime;
use crate::walk::runtime::constants::PLAN_END;

/// The bits of a `step` beyond its cost.
const WALL: u32 = 1 << 31;
const UNSEEN: u32 = 1 << 30;
/// A node's key is its total times this, less its index, so that the least key is the best node's. With `NORMAL`
/// added, its bits are those of a double in the same order, and every processor can find the least of several at once.
const KEY_SCALE: i64 = 1 << 16;
const NORMAL: i64 = 1 << 61;
const LANES: usize = 8;

/// What a route's searches have worked out about a cell.
#[derive(Clone, Copy, Default)]
struct Spot {
    /// The cell's id and the epoch, while `step` and `guess` hold.
    tag: u64,
    step: u32,
    guess: i32,
    /// The serial number of its latest node, and the cost so far of that. It is 0 once the node is expanded.
    node: u32,
    so_far: u32,
}

/// The spots of one route. They outlive a program, since a new epoch makes them all stale.
pub(super) struct Spots {
    cells: Box<[Spot; PLACES]>,
    epoch: u64,
    /// The serial number of the next search's first node.
    serial: u32,
}

impl Default for Spots {
    fn default() -> Self {
        Self { cells: table(Spot::default()), epoch: 0, serial: 1 }
    }
}

impl Spots {
    pub fn forget_all(&mut self) {
        self.epoch += 1 << 32;
    }

    pub fn forget(&mut self, id: Id) {
        self.cells[id.place()].tag = 0;
    }
}

#[derive(Clone, Copy)]
struct Node {
    id: Id,
    /// The index of its parent, and the way from that.
    parent: u32,
    way: Way,
    blind: u16,
}

/// The search of one route.
pub(super) struct Search {
    pub route: RouteName,
    pub formulas: Formulas,
    /// Each has room for the most nodes that a search can make. The last place takes whatever is not wanted.
    nodes: Vec<Node>,
    keys: Vec<f64>,
    /// Each expanded cell, with its total.
    expanded: Vec<(Id, i32)>,
    mean_price: i32,
}

impl Search {
    pub fn new(route: RouteName, formulas: Formulas, lookahead: usize) -> Self {
        let room = (Way::ALL.len() * (lookahead + 2)).next_multiple_of(LANES) + LANES;
        let nodes = vec![Node { id: Id::of(Position::default()), parent: 0, way: Way::ALL[0], blind: 0 }; room];
        Self { route, formulas, nodes, keys: vec![f64::INFINITY; room], expanded: Vec::new(), mean_price: 0 }
    }

    /// A plan; `None` if the agent believes that it is shut in.
    pub fn think_ahead(&mut self, agent: &mut Runtime, beliefs: &mut Beliefs, spots: &mut Spots) -> Option<i32> {
        if spots.serial > u32::MAX / 2 {
            *spots = Spots::default();
        }
        if self.formulas.read(Input::MeanPrice)
            && std::mem::replace(&mut self.mean_price, agent.read_mean_price()) != self.mean_price
        {
            spots.forget_all();
        }
        self.expanded.clear();
        let search = if agent.nature.has_diagonals { Self::search::<1> } else { Self::search::<2> };
        let (best, count, is_clear) = search(self, agent, beliefs, spots);
        self.keys[..count].fill(f64::INFINITY);
        spots.serial += count as u32;
        agent.expansions += self.expanded.len() as u64;

        let best = best?;
        let Spot { so_far, guess, .. } = spots.cells[self.nodes[best].id.place()];
        let reads_rise = self.formulas.read(Input::Rise);
        for &(id, total) in &self.expanded {
            let (rise, spot) = (&mut beliefs.rises(id)[self.route as usize], &mut spots.cells[id.place()]);
            let gain = (so_far as i32 + guess - total).clamp(0, LARGEST - *rise);
            *rise += gain;
            spot.guess += gain;
            spot.tag *= u64::from(!reads_rise | (gain == 0));
        }
        let plan = self.plan_to(best);
        Some(if is_clear { plan } else { plan % 9 })
    }

    /// The best node of the frontier, the number of nodes, and whether the search has got clear of what the agent knows.
    /// `STRIDE` is the eighths from one way to the next.
    fn search<const STRIDE: usize>(
        &mut self,
        agent: &Runtime,
        beliefs: &mut Beliefs,
        spots: &mut Spots,
    ) -> (Option<usize>, usize, bool) {
        let Self { route, formulas, nodes, keys, expanded, .. } = self;
        let (spots, epoch, serial, nodes) = (&mut *spots.cells, spots.epoch, spots.serial, &mut nodes[..]);
        let (here, goal) = (Id::of(Position::new(agent.x, agent.y)), Id::of(Position::new(agent.goal_x, agent.goal_y)));
        let (keys, spare) = (&mut keys[..nodes.len()], nodes.len() - 1);
        let mut refresh = |id, spot: &mut Spot, beliefs: &mut Beliefs| {
            refresh(id, goal, *route, formulas, agent, beliefs, spot, epoch);
        };
        refresh(here, &mut spots[here.place()], beliefs);
        spots[here.place()] = Spot { node: serial, so_far: 0, ..spots[here.place()] };
        nodes[0] = Node { id: here, blind: 0, ..nodes[0] };
        let (mut best, mut count) = (0, 1_usize);
        for _ in 0..(agent.most_expanded / agent.nature.route_count).max(1) {
            let (parent, spot) = (nodes[best], &mut spots[nodes[best].id.place()]);
            let cost = std::mem::take(&mut spot.so_far);
            expanded.push((parent.id, cost as i32 + spot.guess));
            keys[best] = f64::INFINITY;
            // Keys only fall, so this need not wait for the neighbours'.
            let (older, mut newer) = (least(&keys[..count.next_multiple_of(LANES)]), i64::MAX);
            for way in (0..8 / STRIDE).map(|way| Way::ALL[way * STRIDE]) {
                let (id, is_slant) = (parent.id.step(way), STRIDE == 1 && way.is_diagonal());
                let spot = &mut spots[id.place()];
                if spot.tag != epoch | id.number() {
                    refresh(id, spot, beliefs);
                }
                let mut price = spot.step % UNSEEN;
                let mut barred = spot.step & WALL;
                if is_slant {
                    let is_wall = |turn| beliefs.is_wall(parent.id.step(way.turned(turn)));
                    barred |= WALL * u32::from(agent.nature.minds_corners && is_wall(Way::LEFT) | is_wall(Way::RIGHT));
                    price = Operation::Times.apply(price as i32, agent.nature.diagonal_price) as u32;
                }
                let (so_far, is_new) = ((cost + price).min(LARGEST as u32) | barred, spot.node < serial);
                let is_better = so_far < select_unpredictable(is_new, WALL, spot.so_far);
                let index = select_unpredictable(is_new, count, spot.node.wrapping_sub(serial) as usize);
                count += usize::from(is_new & is_better);
                spot.so_far = select_unpredictable(is_better, so_far, spot.so_far);
                spot.node = select_unpredictable(is_better, serial + index as u32, spot.node);

                let place = select_unpredictable(is_better, index, spare);
                let blind = select_unpredictable(spot.step & UNSEEN == 0, 0, parent.blind + 1);
                nodes[place] = Node { id, parent: best as u32, way, blind };
                let key = (i64::from(so_far) + i64::from(spot.guess)) * KEY_SCALE - index as i64;
                keys[place] = f64::from_bits((key + NORMAL) as u64);
                newer = newer.min(select_unpredictable(is_better, key + NORMAL, i64::MAX));
            }
            let key = newer.min(older.to_bits() as i64);
            if key == f64::INFINITY.to_bits() as i64 {
                return (None, count, false);
            }
            best = (-key & (KEY_SCALE - 1)) as usize;
            if (i32::from(nodes[best].blind) > agent.most_expanded / 16) | (nodes[best].id == goal) {
                return (Some(best), count, true);
            }
        }
        (Some(best), count, false)
    }

    /// The first steps of the way to a node, as far as they have been seen.
    fn plan_to(&self, mut index: usize) -> i32 {
        let (mut plan, mut is_next_seen) = (0, false);
        while index != 0 {
            let Node { parent, way, blind, .. } = self.nodes[index];
            plan = (9 * plan * i32::from(is_next_seen) + way.index() as i32 + 1) % PLAN_END;
            (index, is_next_seen) = (parent as usize, blind == 0);
        }
        plan
    }
}

#[inline(never)]
#[expect(clippy::too_many_arguments, reason = "the search holds them apart, so that they stay in registers")]
fn refresh(
    id: Id,
    goal: Id,
    route: RouteName,
    formulas: &mut Formulas,
    agent: &Runtime,
    beliefs: &mut Beliefs,
    spot: &mut Spot,
    epoch: u64,
) {
    let belief = *beliefs.recall(id);
    spot.tag = epoch | id.number();
    if beliefs.is_wall(id) {
        spot.step = WALL;
        return;
    }
    let rise = belief.rises[route as usize];
    let [cost, guess] = formulas.values(id, belief.ground, rise, beliefs, agent);
    spot.step = cost.max(1) as u32 | (UNSEEN * u32::from(!belief.ground.is_open()));
    spot.guess = (guess + rise) * i32::from(id != goal);
}

#[inline]
fn least(keys: &[f64]) -> f64 {
    // `f64::min` would spend time on NaN, and there is none.
    let lesser = |a: f64, b: f64| if a < b { a } else { b };
    let mut lanes = [f64::INFINITY; LANES];
    for chunk in keys.as_chunks::<LANES>().0 {
        for lane in 0..LANES {
            lanes[lane] = lesser(lanes[lane], chunk[lane]);
        }
    }
    let pair = |lane: usize| lesser(lanes[lane], lanes[lane + 4]);
    lesser(lesser(pair(0), pair(2)), lesser(pair(1), pair(3)))
}
