//! Looking answers up whole, where one instruction can look a number up in a table of 16.

use super::Lanes;
use crate::walk::fast::decide::{Allowed, Answers, twice_over};
use crate::walk::fast::tables::Block;

pub(super) trait LookUp: Lanes {
    /// `table[self & 15]`.
    fn look_up(self, table: &[i32; 16]) -> Self;
}

impl<V: LookUp> Allowed<V> for Answers<'_, V> {
    #[inline(always)]
    fn at(&self, _: usize, block: &Block, heading: V) -> V {
        let (heading, mut allowed) = (heading.and(V::splat(3)), V::splat(-1));
        for word in 0..self.in_use {
            let byte = self.words[word].shr_each(heading.shl(3));
            let (low, high) = (&block.allowed[2 * word].whole, &block.allowed[2 * word + 1].whole);
            allowed = allowed.and(byte.look_up(low)).and(byte.shr(4).look_up(high));
        }
        if let Some((values, _)) = self.gates {
            for (gate, table) in &block.allowed_by_gates {
                allowed = allowed.and(twice_over::<V>(&values[*gate]).shr_each(heading).look_up(&table.whole));
            }
        }
        allowed
    }
}
