//! The start and the goal: checking them, and choosing them for a map that lacks them.

use super::{Map, Movement, Planner, Position, Regions};
use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Start,
    Goal,
}

impl End {
    pub const BOTH: [Self; 2] = [Self::Start, Self::Goal];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Goal => "goal",
        }
    }

    /// Refuses a place that is on a wall or off the map.
    pub fn check(self, map: &Map, at: Position) -> Result<()> {
        if map.is_open(at) {
            return Ok(());
        }
        let place = if map.contains(at) { "on a wall".to_owned() } else { format!("off the {} map", map.size()) };
        let error = Error::input(format!("the {} {at} is {place}", self.name()));
        let far = |open: &Position| u64::from(open.x.abs_diff(at.x)) + u64::from(open.y.abs_diff(at.y));
        Err(match map.open_positions().min_by_key(far) {
            Some(open) => error
                .with_help(format!("the nearest open cell is {open} (column, row, from 0 at the top left)"))
                .suggesting(self.name(), open),
            None => error.with_help("the map has no open cell"),
        })
    }

    /// Where it is by default: the start top left, the goal bottom right.
    pub fn corner(self, map: &Map) -> Position {
        if self == Self::Start { Position::default() } else { map.size().last() }
    }

    /// A place for this end that has a route to the first of the `others` and is none of them: its corner, or else the
    /// cell furthest from that one.
    pub fn away_from(self, others: &[Position], map: &Map, movement: Movement) -> Option<Position> {
        let (mut planner, corner) = (Planner::default(), self.corner(map));
        planner.flood_moves(map, *others.first()?, movement.connectivity());
        let others: rustc_hash::FxHashSet<&Position> = others.iter().collect();
        let reached = map
            .open_positions()
            .filter(|at| !others.contains(at))
            .filter_map(|at| Some((at, planner.moves_to(map, at)?)));
        reached.max_by_key(|&(at, moves)| (at == corner, moves)).map(|(at, _)| at)
    }
}

/// A start for a map with no ends: its corner if that has a route to the other corner, or else the cell of the largest
/// region that is nearest to it.
pub(super) fn first_start(map: &Map, movement: Movement) -> Option<Position> {
    let [start, goal] = End::BOTH.map(|end| end.corner(map));
    if map.is_open(start) && End::Goal.away_from(&[start], map, movement) == Some(goal) {
        return Some(start);
    }
    Regions::of(map, movement).largest(map).min_by_key(|at| (at.distance(start), at.y))
}
