//! What the kernel has observed in one round.

// See `kernel.rs`.
#![allow(clippy::inline_always)]

use super::groups::sight;
use super::lanes::Lanes;

/// What an agent senses from its cell, whichever way it faces.
#[derive(Clone, Copy)]
pub(super) struct Senses<V> {
    /// The precomputed bytes: facing east and south, and facing west and north.
    pub sight: [V; 2],
    pub ground: [V; 2],
    /// A mask.
    pub at_record: V,
    /// The rest have a bit for each way, from the east. At a heading that is `aside`, the goal is further to a side
    /// than it is ahead or behind.
    pub toward: V,
    pub aside: V,
    pub visited: V,
    pub freshest: V,
}

impl<V: Lanes> Senses<V> {
    /// A mask for each way from the east, of the lanes that have a wall there.
    #[inline(always)]
    pub fn walls(&self) -> [V; 4] {
        let ([first, second], low, high) = (self.sight, 1 << sight::OPEN, 0x100 << sight::OPEN);
        [first.only(low).is_zero(), first.only(high).is_zero(), second.only(low).is_zero(), second.only(high).is_zero()]
    }
}

/// A bit for each of four masks.
#[inline(always)]
pub(super) fn four_bits<V: Lanes>([a, b, c, d]: [V; 4]) -> V {
    a.only(1).with(b, 2).or(c.only(4).with(d, 8))
}
