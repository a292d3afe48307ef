//! The walkers that take a few lines each.
//!
//! "The best" neighbour is the nearest the goal, then the cheapest, then the nearest in a straight
//! line. A walker with no open neighbour has proved that there is no route.

use rand::seq::IteratorRandom;
use rustc_hash::FxHashMap;

use super::walker::{Choice, Stepper, View};
use crate::map::{Case, Heading, Position, Rules, Way};
use crate::program::{Action, Program};
use crate::seed::Random;
use crate::walk::Agent;
use crate::walk::Outcome::{Stuck, Unreachable};

/// The best neighbour, with no memory. Going straight back proves a loop.
pub(super) fn greedy() -> impl FnMut(&View<'_>) -> Choice {
    let mut last_two = [None; 2];
    move |view| {
        let way = view.near.best(|_| true).ok_or(Unreachable)?;
        if last_two[0] == Some(view.near.position) {
            return Err(Stuck);
        }
        last_two = [last_two[1], Some(view.near.position)];
        Ok(way)
    }
}

pub(super) fn random_walk(mut random: Random) -> impl FnMut(&View<'_>) -> Choice {
    move |view| view.near.open_ways().choose(&mut random).ok_or(Unreachable)
}

/// Walks ahead until it meets a wall, then keeps that on its left. A whole lap proves a loop.
pub(super) fn wall_follower() -> impl FnMut(&View<'_>) -> Choice {
    let (mut heading, mut first_step) = (Way::of(Heading::East), None);
    move |view| {
        let near = &view.near;
        if first_step.is_none() && near.is_open(heading) && near.is_open(heading.turned(2 * Way::LEFT)) {
            return Ok(heading);
        }
        let is_along_wall = first_step.is_some() || near.is_open(heading);
        let first = if is_along_wall { heading.turned(2 * Way::LEFT) } else { heading };
        heading = near.sweep(first).ok_or(Unreachable)?;
        if first_step == Some((near.position, heading)) {
            return Err(Stuck);
        }
        first_step.get_or_insert((near.position, heading));
        Ok(heading)
    }
}

/// An agent whose guard makes every move.
pub(super) fn bug_agent(case: &Case, rules: Rules) -> Agent {
    let idle = Program::from(Action::TurnLeft);
    Agent::new(&idle.with_movement(rules.movement()), case.start, case.goal).guarded_after(0)
}

/// The same walk, without the turns on the spot. It looks only at its neighbours.
pub(super) fn bug(case: &Case, rules: Rules) -> impl FnMut(&View<'_>) -> Choice {
    let Agent(mut guard) = bug_agent(case, rules);
    guard.take_over();
    move |view| {
        guard.x = view.near.position.x;
        guard.y = view.near.position.y;
        guard.choose_way(&*case.map).then(|| Way::ALL[guard.next_way]).ok_or(Unreachable)
    }
}

/// The best of the neighbours with the fewest visits.
#[derive(Default)]
pub(super) struct LeastVisited(FxHashMap<Position, u32>);

impl Stepper for LeastVisited {
    fn choose(&mut self, View { near, .. }: &View<'_>) -> Choice {
        *self.0.entry(near.position).or_default() += 1;
        let count = |way: Way| self.0.get(&way.from(near.position)).copied();
        near.open_ways().min_by_key(|&way| (count(way), near.rank(way))).ok_or(Unreachable)
    }

    fn cells_remembered(&self) -> usize {
        self.0.len()
    }
}

/// Depth first: the best unvisited neighbour, or else back the way it first came.
#[derive(Default)]
pub(super) struct Tremaux {
    way_back: FxHashMap<Position, Option<Way>>,
}

impl Stepper for Tremaux {
    fn choose(&mut self, View { near, .. }: &View<'_>) -> Choice {
        let back = *self.way_back.entry(near.position).or_default();
        let Some(way) = near.best(|way| !self.way_back.contains_key(&way.from(near.position))) else {
            return back.ok_or(Unreachable);
        };
        self.way_back.insert(way.from(near.position), Some(way.back()));
        Ok(way)
    }

    fn cells_remembered(&self) -> usize {
        self.way_back.len()
    }
}
