//! A vector of one lane, for every processor and for the last walks of a batch.

use std::hint::select_unpredictable;

use super::whole::LookUp;
use super::{Answers, Block, Decision, Lanes, Mask, Stored};

#[derive(Clone, Copy)]
pub(super) struct One(pub i32);

impl Lanes for One {
    type Mask = bool;

    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self(value)
    }

    #[inline(always)]
    fn load(from: &[i32]) -> Self {
        Self(from[0])
    }

    #[inline(always)]
    fn store(self, to: &mut [i32]) {
        to[0] = self.0;
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(self.0.wrapping_mul(other.0))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0.wrapping_abs())
    }

    #[inline(always)]
    fn shl_each(self, bits: Self) -> Self {
        Self(self.0.unbounded_shl(bits.0 as u32))
    }

    #[inline(always)]
    fn shr_each(self, bits: Self) -> Self {
        Self((self.0 as u32).wrapping_shr(bits.0 as u32) as i32)
    }

    #[inline(always)]
    fn equal(self, other: Self) -> bool {
        self.0 == other.0
    }

    #[inline(always)]
    fn greater(self, other: Self) -> bool {
        self.0 > other.0
    }

    #[inline(always)]
    fn any_of(self, bits: i32) -> bool {
        self.0 & bits != 0
    }

    #[inline(always)]
    fn select(mask: bool, yes: Self, no: Self) -> Self {
        select_unpredictable(mask, yes, no)
    }

    #[inline(always)]
    fn gather(table: &[i32], index: Self) -> Self {
        // One lane is never idle.
        Self(table[index.0 as usize])
    }

    #[inline(always)]
    fn scatter(self, table: &mut [i32], index: Self, mask: bool) {
        let slot = &mut table[index.0 as usize];
        *slot = select_unpredictable(mask, self.0, *slot);
    }

    #[inline(always)]
    fn one_of(self, values: [i32; 4]) -> Self {
        Self(values[self.0 as usize & 3])
    }

    #[inline(always)]
    fn first_leaf<const LEAVES: usize>(self, block: &Block) -> Self {
        Self(block.leaves[self.0.trailing_zeros() as usize & 31])
    }

    #[inline(always)]
    fn decide(
        decision: &mut Decision<Self>,
        blocks: &[Block],
        answers: &Answers<'_, Self>,
        _: &mut [[Stored; 4]],
        live: Self::Mask,
    ) {
        decision.decide(blocks, answers, answers, live);
    }
}

impl LookUp for One {
    #[inline(always)]
    fn look_up(self, table: &[i32; 16]) -> Self {
        Self(table[self.0 as usize & 15])
    }
}

impl Mask for bool {
    const LANES: usize = 1;

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }

    #[inline(always)]
    #[expect(clippy::needless_bitwise_bool, reason = "a branch would be mispredicted")]
    fn and_not(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        self.into()
    }
}
