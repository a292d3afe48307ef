//! Looking answers up by bytes, for AVX2 and NEON. They can look up bytes in a table of 16, but not whole numbers.
//!
//! A lane has four bytes, so one look-up serves eight leaves for all four headings. That is done once
//! a round, and each leaf of the round then only picks its heading.

use super::{Lanes, Stored};
use crate::walk::fast::decide::{Allowed, Answers, twice_over};
use crate::walk::fast::groups::WORDS;
use crate::walk::fast::tables::Block;

/// A vector in which bytes move only within each run of four lanes, which is 16 bytes.
pub(super) trait Bytes: Lanes {
    /// The same bytes in every run.
    fn repeat(bytes: &[u8; 16]) -> Self;
    /// Each byte becomes `self[index]`. The indices are under 16.
    fn shuffle(self, index: Self) -> Self;
    /// The bytes or 16-bit words of half a run, from one and from the other in turn.
    fn zip_low_bytes(self, other: Self) -> Self;
    fn zip_high_bytes(self, other: Self) -> Self;
    fn zip_low_words(self, other: Self) -> Self;
    fn zip_high_words(self, other: Self) -> Self;
}

/// The leaves that are allowed this round at each heading. Most programs have only the first block.
pub(super) struct ByHeading<'a, V> {
    first: [V; 4],
    later: &'a [[Stored; 4]],
}

impl<'a, V: Bytes> ByHeading<'a, V> {
    /// `room` has a place for each block but the first.
    #[inline(always)]
    pub fn new(blocks: &[Block], answers: &Answers<'_, V>, room: &'a mut [[Stored; 4]]) -> Self {
        // A run then has four agents facing east, and the same facing south, west and north.
        let by_heading = V::repeat(&[0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15]);
        let (low_half, mut groups) = (V::repeat(&[15; 16]), [V::splat(0); 2 * WORDS]);
        for word in 0..answers.in_use {
            let bytes = answers.words[word].shuffle(by_heading);
            (groups[2 * word], groups[2 * word + 1]) = (bytes.and(low_half), bytes.shr(4).and(low_half));
        }
        let groups = &groups[..2 * answers.in_use];
        for (block, stored) in blocks[1..].iter().zip(room.iter_mut()) {
            let leaves = allowed(block, groups, answers);
            for heading in 0..4 {
                stored[heading].set(leaves[heading]);
            }
        }
        Self { first: allowed(&blocks[0], groups, answers), later: room }
    }
}

impl<V: Bytes> Allowed<V> for ByHeading<'_, V> {
    #[inline(always)]
    fn at(&self, number: usize, _: &Block, heading: V) -> V {
        if number == 0 {
            return heading.pick(self.first);
        }
        let [east, south, west, north] = &self.later[number - 1];
        heading.pick([east.get(), south.get(), west.get(), north.get()])
    }
}

#[inline(always)]
fn allowed<V: Bytes>(block: &Block, groups: &[V], answers: &Answers<'_, V>) -> [V; 4] {
    let mut eights = [V::splat(0); 4];
    for (number, eight) in eights.iter_mut().enumerate() {
        if number > 0 && number >= block.eights {
            break;
        }
        *eight = V::splat(-1);
        for (table, &group) in block.allowed.iter().zip(groups) {
            *eight = eight.and(V::repeat(&table.by_eights[number]).shuffle(group));
        }
    }
    if let Some((values, _)) = answers.gates {
        for (gate, table) in &block.allowed_by_gates {
            let in_each_byte = twice_over::<V>(&values[*gate]).shuffle(V::splat(i32::from_le_bytes([0, 4, 8, 12])));
            let ring = in_each_byte.shr_each(V::repeat(&[0, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0])).and(V::repeat(&[15; 16]));
            for (eight, bytes) in eights.iter_mut().zip(&table.by_eights) {
                *eight = eight.and(V::repeat(bytes).shuffle(ring));
            }
        }
    }
    let [a, b, c, d] = eights;
    let (low, high) = ([a.zip_low_bytes(b), c.zip_low_bytes(d)], [a.zip_high_bytes(b), c.zip_high_bytes(d)]);
    [
        low[0].zip_low_words(low[1]),
        low[0].zip_high_words(low[1]),
        high[0].zip_low_words(high[1]),
        high[0].zip_high_words(high[1]),
    ]
}
