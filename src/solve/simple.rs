//! The walkers that take a few lines each. Each is a closure that picks its next step.
//!
//! "The best" neighbour is the nearest the goal, then the cheapest, then the nearest in a straight
//! line. A walker with no open neighbour has proved that there is no route.

use rand::seq::IteratorRandom;
use rustc_hash::FxHashMap;

use super::walker::View;
use crate::map::{Heading, Position};
use crate::seed::Random;
use crate::walk::Outcome::{self, Stuck, Unreachable};
use crate::walk::bug::Bug;

type Choice = Result<Heading, Outcome>;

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
    let (mut heading, mut first_step) = (Heading::East, None);
    move |view| {
        let near = &view.near;
        if first_step.is_none() && near.is_open(heading) && near.is_open(heading.left()) {
            return Ok(heading);
        }
        let from = if first_step.is_some() { heading.left() } else { heading };
        heading = near.sweep(from, 1).ok_or(Unreachable)?;
        if first_step == Some((near.position, heading)) {
            return Err(Stuck);
        }
        first_step.get_or_insert((near.position, heading));
        Ok(heading)
    }
}

pub(super) fn bug(start: Position, goal: Position) -> impl FnMut(&View<'_>) -> Choice {
    let mut bug = Bug::new(start, goal);
    move |view| bug.next(&view.near).ok_or(Unreachable)
}

/// The best of the neighbours with the fewest visits.
pub(super) fn least_visited() -> impl FnMut(&View<'_>) -> Choice {
    let mut visits = FxHashMap::<Position, u32>::default();
    move |View { near, .. }| {
        *visits.entry(near.position).or_default() += 1;
        let count = |way| visits.get(&near.position.step(way)).copied();
        near.open_ways().min_by_key(|&way| (count(way), near.rank(way))).ok_or(Unreachable)
    }
}

/// Depth first: the best unvisited neighbour, or else back the way it first came.
pub(super) fn tremaux(start: Position) -> impl FnMut(&View<'_>) -> Choice {
    let mut way_back = FxHashMap::from_iter([(start, None)]);
    move |View { near, .. }| match near.best(|way| !way_back.contains_key(&near.position.step(way))) {
        Some(way) => {
            way_back.insert(near.position.step(way), Some(way.back()));
            Ok(way)
        }
        None => way_back[&near.position].ok_or(Unreachable),
    }
}

/// Korf's learning real-time A*, from the Manhattan distance. Ties go to the step nearest the goal in
/// a straight line.
pub(super) fn lrta() -> impl FnMut(&View<'_>) -> Choice {
    let mut learned = FxHashMap::<Position, u64>::default();
    move |View { near, .. }| {
        let estimate = |at: Position| learned.get(&at).copied().unwrap_or(at.distance(near.goal).into());
        let outlook = |way: Heading| {
            let (there, price) = (near.position.step(way), near.neighbours[way as usize].price()?);
            Some(((u64::from(price) + estimate(there), there.beeline(near.goal)), way))
        };
        let ((total, _), way) = Heading::ALL.into_iter().filter_map(outlook).min_by_key(|o| o.0).ok_or(Unreachable)?;
        learned.insert(near.position, total.max(estimate(near.position)));
        Ok(way)
    }
}
