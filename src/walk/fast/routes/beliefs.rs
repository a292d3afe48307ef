//! What the agent believes of each cell, in one table of a fixed size, whatever the map's is.
//!
//! A cell's place in the table is the low bits of its id. Cells share a place only if they are hundreds of rows or
//! columns apart. If the agent comes to know two such, its walk is left to the reference.

use crate::map::{Cell, Position, Way};
use crate::program::RouteName;

pub(super) const PLACES: usize = 1 << 18;
/// A search may stray this far off the map.
pub(super) const MARGIN: i32 = 128;
/// From the id of a cell to that of the one below it. Being odd, it spreads the rows over the processor's cache.
const ROW: i32 = 4613;

/// A mark is the id of the cell that has the place, or 0, with these bits.
const SEEN: u32 = 1 << 30;
const WALL: u32 = 1 << 31;
const ID: u32 = SEEN - 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Id(u32);

impl Id {
    pub fn of(at: Position) -> Self {
        Self(((at.y + MARGIN) * ROW + at.x + MARGIN) as u32)
    }

    /// What `moved` needs to go so many columns and rows.
    pub const fn offset((dx, dy): (i32, i32)) -> i32 {
        dy * ROW + dx
    }

    pub fn moved(self, offset: i32) -> Self {
        Self(self.0.wrapping_add_signed(offset))
    }

    pub fn step(self, way: Way) -> Self {
        self.moved(Self::offset(way.delta()))
    }

    pub fn position(self) -> Position {
        Position::new((self.0 % ROW as u32) as i32 - MARGIN, (self.0 / ROW as u32) as i32 - MARGIN)
    }

    pub fn number(self) -> u64 {
        self.0.into()
    }

    pub fn place(self) -> usize {
        self.0 as usize % PLACES
    }
}

#[derive(Clone, Copy)]
pub(super) struct Belief {
    /// A wall until it has been seen.
    pub ground: Cell,
    pub rises: [i32; RouteName::ALL.len()],
}

const BLANK: Belief = Belief { ground: Cell::WALL, rises: [0; RouteName::ALL.len()] };

pub(super) struct Beliefs {
    marks: Box<[u32; PLACES]>,
    cells: Box<[Belief; PLACES]>,
    /// The cells that it has seen or thought about.
    known: Vec<Id>,
    /// Whether it has met something that only the reference can deal with.
    pub has_failed: bool,
}

#[allow(clippy::unnecessary_box_returns, reason = "it is too large for the stack")]
pub(super) fn table<T: Clone, const LENGTH: usize>(blank: T) -> Box<[T; LENGTH]> {
    vec![blank; LENGTH].try_into().unwrap_or_else(|_| unreachable!("it has that length"))
}

impl Default for Beliefs {
    fn default() -> Self {
        Self { marks: table(0), cells: table(BLANK), known: Vec::new(), has_failed: false }
    }
}

impl Beliefs {
    pub fn count(&self) -> usize {
        self.known.len()
    }

    pub fn is_seen(&self, id: Id) -> bool {
        self.marks[id.place()] & !WALL == id.0 | SEEN
    }

    pub fn is_wall(&self, id: Id) -> bool {
        self.marks[id.place()] == id.0 | SEEN | WALL
    }

    /// Its belief about a cell, which it now knows of.
    #[inline]
    pub fn recall(&mut self, id: Id) -> &mut Belief {
        let mark = &mut self.marks[id.place()];
        if *mark & ID != id.0 {
            self.has_failed |= std::mem::replace(mark, id.0) != 0;
            self.cells[id.place()] = BLANK;
            self.known.push(id);
        }
        &mut self.cells[id.place()]
    }

    /// Those of a cell that it knows of.
    pub fn rises(&mut self, id: Id) -> &mut [i32; RouteName::ALL.len()] {
        &mut self.cells[id.place()].rises
    }

    pub fn see(&mut self, id: Id, ground: Cell) {
        self.recall(id).ground = ground;
        self.marks[id.place()] |= SEEN | (WALL * u32::from(!ground.is_open()));
        self.has_failed |= ground == Cell::OCCUPIED;
    }

    /// Forgets each cell that is this many columns or rows away, or more.
    pub fn forget_from(&mut self, here: Position, reach: i32) {
        self.known.retain(|id| {
            let is_kept = reach > 0 && (id.position().x - here.x).abs().max((id.position().y - here.y).abs()) < reach;
            self.marks[id.place()] *= u32::from(is_kept);
            is_kept
        });
    }
}
