//! How an agent regards the other units of a game.

use super::World;
use crate::map::{Cell, Position};
use crate::program::Reads;

/// After this many turns beside a target that is occupied, an agent steps aside. It may be in that unit's way.
pub(crate) const LINGER: u32 = 8;

/// Whether a program looks through other units in a game turn, and is moved aside when one is in its way. That loses
/// less than taking them for walls, unless its flags say that it is following a wall, which it would then lose.
pub(crate) fn dodges(reads: Reads) -> bool {
    !reads.any_of(Reads::FLAGS)
}

/// The world as a program senses it.
pub(super) fn seen(world: &impl World, ignores_units: bool) -> impl World {
    move |at: Position| match world.cell(at) {
        Cell::OCCUPIED if ignores_units => Cell::of_kind(Cell::OCCUPIED.symbol(), Some(0)),
        cell => cell,
    }
}
