//! The guard goes straight to a target that is near and in plain sight, whatever the program would do.

use super::World;
use crate::map::{Cell, Movement, Position, Way};

/// How far off, across and down, a target is still in sight.
pub(crate) const SIGHT: u32 = 3;

/// Terrain that is dearer than plain ground is there to be shunned.
pub(super) fn is_plain(cell: Cell) -> bool {
    cell.penalty().is_some_and(|penalty| penalty <= 9)
}

/// Whether the movement allows this step, whatever is in the cell that it leads to.
pub(super) fn allows_step(way: Way, from: Position, movement: Movement, world: &impl World) -> bool {
    movement.allows(way, |side| side == way || world.cell(side.from(from)).is_open())
}

/// The first step, if steps that each get nearer the target lead all the way to it.
pub(super) fn way_to(target: Position, from: Position, movement: Movement, world: &impl World) -> Option<Way> {
    if from.x.abs_diff(target.x).max(from.y.abs_diff(target.y)) > SIGHT {
        return None;
    }
    let is_clear = |at: Position| match world.cell(at) {
        cell if at == target => cell.is_open() || cell == Cell::OCCUPIED,
        cell => is_plain(cell),
    };
    let direct = |at: Position| {
        let is_direct = |&way: &Way| {
            way.from(at).beeline(target) < at.beeline(target)
                && allows_step(way, at, movement, world)
                && is_clear(way.from(at))
        };
        movement.ways().filter(is_direct).min_by_key(|way| way.from(at).beeline(target))
    };
    let first = direct(from)?;
    let mut at = first.from(from);
    while at != target {
        at = direct(at)?.from(at);
    }
    Some(first)
}
