//! The things that a sense can look at.

use std::ops::BitOr;

use crate::map::{Heading, Position, Way};

/// A cell, as the agent sees it from where it stands and faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Offset {
    pub forward: i8,
    pub right: i8,
}

impl Offset {
    /// What it adds to x and y, for an agent with this heading.
    pub fn delta(self, heading: Heading) -> (i32, i32) {
        let ((dx, dy), forward, right) = (heading.delta(), i32::from(self.forward), i32::from(self.right));
        (forward * dx - right * dy, forward * dy + right * dx)
    }

    pub fn from(self, at: Position, heading: Heading) -> Position {
        let (dx, dy) = self.delta(heading);
        Position::new(at.x + dx, at.y + dy)
    }

    /// The way to it, which must be one of the eight neighbours.
    pub fn way(self, heading: Heading) -> Way {
        let origin = Position::default();
        Way::between(origin, self.from(origin, heading)).expect("the offset is a neighbour")
    }

    /// The same cell, for an agent that has made a quarter turn clockwise.
    pub fn after_right_turn(self) -> Self {
        Self { forward: self.right, right: -self.forward }
    }

    pub fn mirrored(self) -> Self {
        Self { right: -self.right, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Flag {
    A,
    B,
}

/// A whole number that a sense can compare with another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Number {
    Constant(i32),
    /// [`Number::WALL`] for a cell that cannot be entered.
    Penalty(Offset),
    /// How often the agent has stood on the cell.
    Visits(Offset),
    /// The fewest visits to any open one of the four neighbours; [`Number::WALL`] if none is open.
    FewestVisits,
    /// From the cell to the goal, walls ignored.
    Distance(Offset),
    /// How far the goal lies in the direction of the offset: the dot product of the two.
    Toward(Offset),
    /// The lowest distance of any cell stood on.
    Record,
}

impl Number {
    /// Above every other number.
    pub const WALL: i32 = i32::MAX;

    pub fn reads(self) -> Reads {
        match self {
            Self::Constant(_) => Reads::NOTHING,
            Self::Penalty(_) => Reads::MAP,
            Self::Visits(_) => Reads::TRAIL,
            Self::FewestVisits => Reads::TRAIL | Reads::MAP,
            Self::Distance(_) | Self::Toward(_) => Reads::GOAL,
            Self::Record => Reads::RECORD,
        }
    }
}

/// The things that an answer depends on, as a set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Reads(u8);

impl Reads {
    pub const NOTHING: Self = Self(0);
    pub const MAP: Self = Self(1);
    pub const GOAL: Self = Self(2);
    pub const RECORD: Self = Self(4);
    pub const TRAIL: Self = Self(8);
    /// How many visits a cell has had, and not only whether it has had any.
    pub const COUNTS: Self = Self(16);
    pub const FLAGS: Self = Self(32 | 64);

    pub const fn flag(flag: Flag) -> Self {
        Self(32 << flag as u8)
    }

    pub fn any_of(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    /// What an agent must remember for such answers, in a few words.
    pub fn memory(self) -> &'static str {
        if self.any_of(Self::TRAIL) {
            "its trail"
        } else if self.any_of(Self::RECORD | Self::FLAGS) {
            "a few bytes"
        } else {
            "its place in the tree"
        }
    }

    pub fn only(self, others: Self) -> bool {
        self.0 & !others.0 == 0
    }
}

impl BitOr for Reads {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
