//! The rivals in games with nowhere to arrive: fleeing, exploring and collecting.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::map::Position;
use crate::seed::{Random, pick};
use crate::task::{Board, Flood, Player, SIGHT};

/// A tour of more pellets than this goes to the nearest each time, and is not improved.
const MOST_STOPS: usize = 300;

/// A player that is one closure.
struct Rule<F>(F);

impl<F: FnMut(&Board<'_>, Position, Position) -> Position> Player for Rule<F> {
    fn play(&mut self, board: &Board<'_>, here: Position, target: Position) -> Position {
        self.0(board, here, target)
    }
}

/// The step of the lowest rank, or a wait. It shuns any cell that the pursuer could come beside with one move.
fn safest(board: &Board<'_>, here: Position, pursuer: Position, mut rank: impl FnMut(Position) -> f64) -> Position {
    let threats: Vec<Position> = board.steps(pursuer, |at| board.map.is_open(at)).collect();
    let is_beside = |hunter: &Position, at| board.movement.is_beside(*hunter, at);
    let ranked = board
        .free_steps(here)
        .chain([here])
        .map(|to| (to, (is_beside(&pursuer, to), threats.iter().any(|threat| is_beside(threat, to))), rank(to)));
    ranked.min_by(|a, b| a.1.cmp(&b.1).then(a.2.total_cmp(&b.2))).map_or(here, |best| best.0)
}

/// How far a cell is from where an agent that flees should be.
fn miss(at: Position, pursuer: Position, keep: Option<u32>) -> f64 {
    let distance = (at.beeline(pursuer) as f64).sqrt();
    keep.map_or(-distance, |keep| (distance - f64::from(keep)).abs())
}

pub(super) fn greedy_runner(keep: Option<u32>) -> impl Player {
    Rule(move |board: &Board<'_>, here, pursuer| safest(board, here, pursuer, |to| miss(to, pursuer, keep)))
}

/// It shuns the cells that it has stood on, and those beside them.
pub(super) fn least_visited(flees: bool, keep: Option<u32>) -> impl Player {
    let mut visits = FxHashMap::<Position, u32>::default();
    Rule(move |board: &Board<'_>, here, pursuer| {
        *visits.entry(here).or_default() += 1;
        let count = |at| visits.get(&at).copied().unwrap_or(0);
        let around = |at| board.steps(at, |_| true).map(count);
        if flees {
            let worn = |to| 3 * count(to) + around(to).filter(|&count| count > 0).count() as u32;
            return safest(board, here, pursuer, |to| f64::from(worn(to)) + miss(to, pursuer, keep));
        }
        let rank = |&to: &Position| (!board.has_food(to), 3 * count(to) + around(to).sum::<u32>());
        board.free_steps(here).min_by_key(rank).unwrap_or(here)
    })
}

pub(super) fn random_walk(mut random: Random) -> impl Player {
    Rule(move |board: &Board<'_>, here, _| {
        let steps: Vec<Position> = board.free_steps(here).collect();
        if steps.is_empty() { here } else { *pick(&steps, &mut random) }
    })
}

/// The roguelikes' method: the moves from the pursuer times -1.2, settled again so that far places draw it past near
/// dead ends. With a distance to keep, it follows that map only when it is too near.
pub(super) fn flee_map(keep: Option<u32>) -> impl Player {
    let mut flood = Flood::default();
    let mut values = Vec::new();
    let mut made_for = None;
    Rule(move |board: &Board<'_>, here: Position, pursuer: Position| {
        let map = board.map;
        if made_for.replace(pursuer) != Some(pursuer) {
            flood.spread(board, pursuer, |at| map.is_open(at), |_| false);
            values = vec![i64::MAX; map.padded().len()];
            let first =
                |&at: &Position| Reverse((-6 * i64::from(flood.moves_to(board, at).unwrap_or(0)), map.index(at)));
            let mut queue: BinaryHeap<_> = flood.reached().iter().map(first).collect();
            while let Some(Reverse((value, index))) = queue.pop() {
                if values[index] == i64::MAX {
                    values[index] = value;
                    let steps = board.steps(map.position(index), |at| map.is_open(at));
                    let clear = steps.filter(|&to| !board.movement.is_beside(pursuer, to));
                    queue.extend(clear.map(|to| Reverse((value + 5, map.index(to)))));
                }
            }
        }
        let runs = keep.is_none_or(|keep| here.beeline(pursuer) < u64::from(keep).pow(2));
        safest(board, here, pursuer, |to| if runs { values[map.index(to)] as f64 } else { miss(to, pursuer, keep) })
    })
}

/// It takes the fewest moves to the nearest food that it has seen, if it `eats`, and otherwise to the nearest cell
/// that it has not seen. When there is none, it begins again.
pub(super) fn nearest_unseen(eats: bool) -> impl Player {
    let (mut seen, mut flood) = (FxHashSet::default(), Flood::default());
    Rule(move |board: &Board<'_>, here: Position, _| {
        seen.insert(here);
        SIGHT.scan(|at| board.ground(at), here, board.movement, |at, _| _ = seen.insert(board.wrapped(at)));
        let is_known_open = |at| seen.contains(&at) && board.map.is_open(at);
        let meal = eats.then(|| flood.spread(board, here, is_known_open, |at| board.has_food(at))).flatten();
        let is_unseen = |at| !seen.contains(&at);
        let Some(to) =
            meal.or_else(|| flood.spread(board, here, |at| is_unseen(at) || board.map.is_open(at), is_unseen))
        else {
            seen.clear();
            return here;
        };
        step_or_wait(board, here, flood.first_step(board, to))
    })
}

/// With an agent in its way, it steps as near as it can.
fn step_or_wait(board: &Board<'_>, here: Position, wanted: Position) -> Position {
    board.free_steps(here).min_by_key(|to| to.beeline(wanted)).unwrap_or(here)
}

/// It knows the map and the food, and plans the order in which to eat as much as it has the turns for.
pub(super) fn tour(pellets: &[Position], turns: u32) -> impl Player {
    let (mut flood, mut stops) = (Flood::default(), None::<Vec<Position>>);
    Rule(move |board: &Board<'_>, here: Position, _| {
        let stops = stops.get_or_insert_with(|| plan_tour(board, here, pellets, turns));
        stops.retain(|&stop| board.has_food(stop));
        let is_next = |at| stops.first().map_or_else(|| board.has_food(at), |&stop| stop == at);
        let next = flood.spread(board, here, |at| board.map.is_open(at), is_next);
        next.map_or(here, |next| step_or_wait(board, here, flood.first_step(board, next)))
    })
}

/// Cheapest insertion until the turns are used up, with 2-opt after each pellet.
fn plan_tour(board: &Board<'_>, start: Position, pellets: &[Position], turns: u32) -> Vec<Position> {
    if pellets.len() > MOST_STOPS {
        return Vec::new();
    }
    let (places, mut flood) = ([&[start], pellets].concat(), Flood::default());
    let from = |&place: &Position| {
        flood.spread(board, place, |at| board.map.is_open(at), |_| false);
        places.iter().map(|&other| flood.moves_to(board, other)).collect::<Vec<_>>()
    };
    let table: Vec<Vec<Option<u32>>> = places.iter().map(from).collect();
    let moves = |a: usize, b: usize| table[a][b].unwrap_or(0);
    let mut left: Vec<usize> = (1..places.len()).filter(|&stop| table[0][stop].is_some()).collect();
    let mut order = vec![0];
    while order.windows(2).map(|leg| moves(leg[0], leg[1])).sum::<u32>() < turns {
        // The cheapest place for each pellet: after the last stop, or between two.
        let detour = |stop, after: usize| {
            let onward = order
                .get(after + 1)
                .map_or(0, |&next| i64::from(moves(stop, next)) - i64::from(moves(order[after], next)));
            i64::from(moves(order[after], stop)) + onward
        };
        let choices = (0..left.len()).flat_map(|which| (0..order.len()).map(move |after| (which, after)));
        let Some((which, after)) = choices.min_by_key(|&(which, after)| detour(left[which], after)) else { break };
        order.insert(after + 1, left.swap_remove(which));
        untangle(&mut order, moves);
    }
    order[1..].iter().map(|&stop| places[stop]).collect()
}

/// One pass of 2-opt over a path whose first stop is fixed.
fn untangle(order: &mut [usize], moves: impl Fn(usize, usize) -> u32) {
    for first in 1..order.len() {
        for last in first + 1..order.len() {
            let legs =
                |a: usize, b: usize| moves(order[first - 1], a) + order.get(last + 1).map_or(0, |&next| moves(b, next));
            if legs(order[last], order[first]) < legs(order[first], order[last]) {
                order[first..=last].reverse();
            }
        }
    }
}
