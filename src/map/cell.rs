//! What one square of a map holds.

use std::fmt;

/// A wall, ground with a penalty of 0 to 9, water, an enemy, or [a kind of your own](crate::Words::cell).
///
/// It displays as its character in the text format.
// The low bits hold the price of entering, with 0 for a wall. The others hold the symbol of a named kind.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell(u32);

const PRICE_BITS: u32 = 9;

impl Cell {
    /// Ground with no penalty.
    pub const OPEN: Self = Self::ground(0);
    /// Water: penalty 5.
    pub const WATER: Self = Self::of_kind('~', Some(5));
    /// An enemy: penalty 9.
    pub const ENEMY: Self = Self::of_kind('V', Some(9));
    /// Food, which has no penalty. An agent of the task `collect` eats it.
    pub const FOOD: Self = Self::of_kind('f', Some(0));
    /// A wall. Everything outside a map is one too.
    pub const WALL: Self = Self(0);
    /// Another unit or a closed door, for a game's [`World`](crate::World) to answer. An agent never enters it,
    /// but knows that it may go away.
    // No kind of a user's can have this symbol.
    pub const OCCUPIED: Self = Self::of_kind('/', None);

    /// Ground with this penalty. Anything above 9 is taken as 9.
    pub const fn ground(penalty: u8) -> Self {
        Self(1 + if penalty > 9 { 9 } else { penalty as u32 })
    }

    /// A cell of the kind that has this symbol. With no penalty, it cannot be entered.
    pub(crate) const fn of_kind(symbol: char, penalty: Option<u8>) -> Self {
        Self((symbol as u32) << PRICE_BITS | if let Some(penalty) = penalty { 1 + penalty as u32 } else { 0 })
    }

    /// Whether an agent can stand here.
    pub const fn is_open(self) -> bool {
        self.price().is_some()
    }

    /// What entering costs beyond the move itself; `None` for a wall.
    pub const fn penalty(self) -> Option<u8> {
        if let Some(price) = self.price() { Some((price - 1) as u8) } else { None }
    }

    /// The whole price of entering; `None` for a wall.
    pub(crate) const fn price(self) -> Option<u32> {
        match self.0 % (1 << PRICE_BITS) {
            0 => None,
            price => Some(price),
        }
    }

    /// The symbol of its kind; `None` for plain ground and plain walls.
    pub(crate) fn kind(self) -> Option<char> {
        char::from_u32(self.0 >> PRICE_BITS).filter(|&symbol| symbol != '\0')
    }

    /// A number below 2³⁰ that no other cell has. That of a plain wall is 0.
    pub(crate) const fn bits(self) -> u32 {
        self.0
    }

    pub(crate) fn is_of_kind(self, symbol: char) -> bool {
        self.0 >> PRICE_BITS == symbol as u32
    }

    pub(crate) fn is_same_kind(self, other: Self) -> bool {
        self.0 >> PRICE_BITS == other.0 >> PRICE_BITS
    }

    /// Whether it is no dearer than ground can be, and is no repriced enemy. Maps of such cells allow shortcuts.
    pub(crate) fn has_usual_price(self) -> bool {
        self.0 % (1 << PRICE_BITS) <= 10 && (self == Self::ENEMY || !self.is_same_kind(Self::ENEMY))
    }

    pub(crate) fn symbol(self) -> char {
        self.kind().unwrap_or_else(|| b"X.123456789"[self.0 as usize] as char)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol().fmt(f)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Cell").field(&self.symbol()).field(&self.penalty()).finish()
    }
}
