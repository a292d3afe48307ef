//! What one square of a map holds.

use std::fmt;

/// A wall, ground with a penalty of 0 to 9, water or an enemy.
///
/// It displays as its character in the text format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell(u8);

impl Cell {
    /// Ground with no penalty.
    pub const OPEN: Self = Self(0);
    /// Water: penalty 5.
    pub const WATER: Self = Self(10);
    /// An enemy: penalty 9.
    pub const ENEMY: Self = Self(11);
    /// A wall. Everything outside a map is one too.
    pub const WALL: Self = Self(12);

    /// Ground with this penalty. Anything above 9 is taken as 9.
    pub const fn ground(penalty: u8) -> Self {
        Self(if penalty > 9 { 9 } else { penalty })
    }

    /// Whether an agent can stand here.
    pub const fn is_open(self) -> bool {
        self.0 != Self::WALL.0
    }

    /// What entering costs beyond the move itself; `None` for a wall.
    pub const fn penalty(self) -> Option<u8> {
        match self {
            Self::WALL => None,
            Self::WATER => Some(5),
            Self::ENEMY => Some(9),
            Self(penalty) => Some(penalty),
        }
    }

    /// The whole price of entering; `None` for a wall.
    pub(crate) fn price(self) -> Option<u32> {
        self.penalty().map(|penalty| 1 + u32::from(penalty))
    }

    pub(crate) const fn symbol(self) -> char {
        b".123456789~VX"[self.0 as usize] as char
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol().fmt(f)
    }
}
