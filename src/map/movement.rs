//! Which steps a walker may take, and what each costs.

use super::{Cost, Heading, Position};
use crate::names::named_enum;

named_enum! {
    /// Whether a walker may step diagonally, and at what price.
    #[derive(Default)]
    pub enum Movement as "movement" {
        /// No diagonal steps.
        #[default]
        Four = "four",
        /// A diagonal step costs √2 × (1 + penalty), and both cells beside it must be open.
        Octile = "octile",
        /// A diagonal step costs 1 + penalty, and may pass corners and diagonal gaps.
        King = "king",
    }
}

/// All that sets one movement apart from another.
struct Table {
    /// The ways that a step may go, clockwise from east.
    ways: &'static [Way],
    /// The cost of getting to a diagonal neighbour over ground with no penalty.
    diagonal_cost: Cost,
    /// Whether a diagonal step may pass a wall that is beside it.
    cuts_corners: bool,
}

impl Movement {
    const fn table(self) -> &'static Table {
        match self {
            Self::Four => const { &Table { ways: &Way::STRAIGHT, diagonal_cost: Cost::whole(2), cuts_corners: false } },
            Self::Octile => const { &Table { ways: &Way::ALL, diagonal_cost: Cost::new(0, 1), cuts_corners: false } },
            Self::King => const { &Table { ways: &Way::ALL, diagonal_cost: Cost::whole(1), cuts_corners: true } },
        }
    }

    /// `None` for the default, which files and reports leave unsaid.
    pub(crate) fn if_unusual(self) -> Option<Self> {
        (self != Self::default()).then_some(self)
    }

    pub(crate) fn ways(self) -> impl ExactSizeIterator<Item = Way> {
        self.table().ways.iter().copied()
    }

    pub(crate) const fn has_diagonals(self) -> bool {
        self.table().ways.len() > Way::STRAIGHT.len()
    }

    /// If not, its routes join the same cells as straight steps do.
    pub(crate) const fn cuts_corners(self) -> bool {
        self.table().cuts_corners
    }

    pub(crate) const fn diagonal_cost(self) -> Cost {
        self.table().diagonal_cost
    }

    /// Whether a step may be taken. `is_open` tells of the neighbour that lies some way.
    pub(crate) fn allows(self, way: Way, is_open: impl Fn(Way) -> bool) -> bool {
        let has_room = || self.cuts_corners() || is_open(way.turned(Way::RIGHT)) && is_open(way.turned(Way::LEFT));
        if way.is_diagonal() { self.has_diagonals() && is_open(way) && has_room() } else { is_open(way) }
    }

    /// The cost of a step into a cell of this price.
    pub(crate) fn cost(self, way: Way, price: u32) -> Cost {
        if way.is_diagonal() { self.diagonal_cost() * price.into() } else { Cost::whole(price.into()) }
    }

    /// The cost of the cheapest route over open ground with no penalty.
    pub(crate) fn distance(self, from: Position, to: Position) -> Cost {
        let (across, down) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
        Cost::whole(across.abs_diff(down)) + self.diagonal_cost() * across.min(down)
    }

    /// Whether a hunter has caught its target: it is on that cell, or on a neighbour that nothing can part from it.
    pub(crate) fn is_beside(self, hunter: Position, target: Position) -> bool {
        self.connectivity().distance(hunter, target) <= Cost::whole(1)
    }

    /// The plainest movement that joins the same cells.
    pub(crate) fn connectivity(self) -> Self {
        if self.cuts_corners() { self } else { Self::Four }
    }
}

/// The direction of a step, in eighths of a turn clockwise from east.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Way(u8);

impl Way {
    pub const ALL: [Self; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];
    const STRAIGHT: [Self; 4] = [Self(0), Self(2), Self(4), Self(6)];

    /// An eighth of a turn either way, as eighths clockwise.
    pub const RIGHT: usize = 1;
    pub const LEFT: usize = 7;

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn is_diagonal(self) -> bool {
        self.0 % 2 == 1
    }

    pub const fn turned(self, eighths: usize) -> Self {
        Self(((self.0 as usize + eighths) % 8) as u8)
    }

    pub const fn back(self) -> Self {
        self.turned(4)
    }

    /// What a step this way adds to x and y.
    #[inline]
    pub const fn delta(self) -> (i32, i32) {
        [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)][self.index()]
    }

    /// The cell that a step this way leads to.
    pub const fn from(self, at: Position) -> Position {
        Position::new(at.x + self.delta().0, at.y + self.delta().1)
    }

    /// The way from a cell to another, if that is one of its eight neighbours.
    pub fn between(from: Position, to: Position) -> Option<Self> {
        Self::ALL.into_iter().find(|way| way.from(from) == to)
    }

    pub const fn of(heading: Heading) -> Self {
        Self(2 * heading as u8)
    }

    /// The eighths clockwise from a heading to this way.
    pub const fn eighths_from(self, heading: Heading) -> usize {
        (self.index() + 8 - Self::of(heading).index()) % 8
    }

    /// The heading that an agent turns to for a step this way. It steps ahead or diagonally ahead, and turns as
    /// little as it can.
    pub const fn faced_from(self, heading: Heading) -> Heading {
        heading.turned([0, 0, 1, 1, 2, 3, 3, 0][self.eighths_from(heading)])
    }
}
