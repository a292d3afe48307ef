//! The start and the goal, and where they may be.

use super::{Map, Position};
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
}
