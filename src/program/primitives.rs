//! The things that a sense can look at.

use std::ops::BitOr;

use super::intern::Interner;
use crate::map::{Heading, Position, Way};
use crate::names::named_enum;
use crate::seed::{self, Purpose};

pub(super) fn hash(parts: &[u64]) -> u64 {
    seed::mix(0, Purpose::Sample, parts)
}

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

    pub fn is_neighbour(self) -> bool {
        self.forward.abs().max(self.right.abs()) == 1
    }

    /// The way to it, which must be one of the eight neighbours.
    pub fn way(self, heading: Heading) -> Way {
        let origin = Position::default();
        Way::between(origin, self.from(origin, heading)).expect("the offset is a neighbour")
    }

    /// The same cell, for an agent that has made so many quarter turns clockwise.
    pub fn after_right_turns(self, quarters: usize) -> Self {
        (0..quarters % 4).fold(self, |offset, _| Self { forward: offset.right, right: -offset.forward })
    }

    /// A hash of the test of this cell that has this tag.
    pub fn signature(self, tag: u64) -> u64 {
        hash(&[tag, self.forward as u64, self.right as u64])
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

impl Flag {
    pub const ALL: [Self; 2] = [Self::A, Self::B];
}

named_enum! {
    /// One of the routes that a program may have.
    pub(crate) enum RouteName as "route" {
        A = "A",
        B = "B",
        C = "C",
    }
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
    /// Two or more numbers put together.
    Combined(Combination, &'static [Self]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Combination {
    /// Its terms are never negative, so it can stop at [`Number::WALL`].
    Sum,
    Min,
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
            Self::Combined(_, terms) => terms.iter().map(|term| term.reads()).fold(Reads::NOTHING, BitOr::bitor),
        }
    }

    pub fn combined(combination: Combination, terms: Vec<Self>) -> Self {
        static KEPT: Interner<Vec<Number>> = Interner::new();
        Self::Combined(combination, KEPT.intern(terms))
    }

    /// The numbers in it that are not combinations.
    pub fn leaves(self) -> Vec<Self> {
        match self {
            Self::Combined(_, terms) => terms.iter().flat_map(|term| term.leaves()).collect(),
            leaf => vec![leaf],
        }
    }

    /// The same number of other cells.
    pub fn moved(self, moved: &impl Fn(Offset) -> Offset) -> Self {
        match self {
            Self::Penalty(offset) => Self::Penalty(moved(offset)),
            Self::Visits(offset) => Self::Visits(moved(offset)),
            Self::Distance(offset) => Self::Distance(moved(offset)),
            Self::Toward(offset) => Self::Toward(moved(offset)),
            Self::Combined(how, terms) => Self::combined(how, terms.iter().map(|term| term.moved(moved)).collect()),
            Self::Constant(_) | Self::FewestVisits | Self::Record => self,
        }
    }

    /// Its part of a condition's signature.
    pub fn signature(self, moved: &impl Fn(Offset) -> Offset) -> u64 {
        match self {
            Self::Constant(value) => hash(&[1, value as u64]),
            Self::Penalty(offset) => moved(offset).signature(2),
            Self::Visits(offset) => moved(offset).signature(3),
            Self::Distance(offset) => moved(offset).signature(4),
            Self::Toward(offset) => moved(offset).signature(5),
            Self::FewestVisits => 6,
            Self::Record => 7,
            Self::Combined(how, terms) => {
                let each = terms.iter().map(|term| hash(&[term.signature(moved)]));
                hash(&[16, how as u64, each.fold(0, u64::wrapping_add)])
            }
        }
    }
}

/// The things that an answer depends on, as a set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Reads(u16);

impl Reads {
    pub const NOTHING: Self = Self(0);
    pub const MAP: Self = Self(1);
    pub const GOAL: Self = Self(2);
    pub const RECORD: Self = Self(4);
    pub const TRAIL: Self = Self(8);
    /// How many visits a cell has had, and not only whether it has had any.
    pub const COUNTS: Self = Self(16);
    pub const FLAGS: Self = Self(32 | 64);
    pub const ROUTES: Self = Self(128 | 256 | 512);
    /// The line to the target.
    pub const SIGHT: Self = Self(1024);
    pub const GAME: Self = Self(2048);
    /// What the vector evaluator cannot observe.
    pub const BEYOND_KERNEL: Self = Self(Self::ROUTES.0 | Self::SIGHT.0 | Self::GAME.0);

    pub const fn flag(flag: Flag) -> Self {
        Self(32 << flag as u8)
    }

    pub const fn route(name: RouteName) -> Self {
        Self(128 << name as u8)
    }

    pub fn routes(self) -> impl Iterator<Item = RouteName> {
        RouteName::ALL.iter().copied().filter(move |&name| self.any_of(Self::route(name)))
    }

    pub fn any_of(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    /// What an agent must remember for such answers, in a few words.
    pub fn memory(self) -> &'static str {
        if self.any_of(Self::ROUTES) {
            "a map, a table"
        } else if self.any_of(Self::TRAIL) {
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
