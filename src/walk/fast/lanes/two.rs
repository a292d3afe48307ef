//! Two vectors as one.
//!
//! A round is one long chain of instructions, each of which waits for the last. A second vector's chain runs in the gaps
//! of the first, and the two share their branches and the loads of the program's tables.

use super::bytes::{ByHeading, Bytes};
use super::{Answers, Block, Decision, Lanes, Mask, Stored};

#[derive(Clone, Copy)]
pub(super) struct Two<V>(V, V);

/// Methods that do the same to each half of their arguments.
macro_rules! by_halves {
    ($($name:ident($($other:ident)?),)+) => {$(
        #[inline(always)]
        fn $name(self $(, $other: Self)?) -> Self {
            Self(self.0.$name($($other.0)?), self.1.$name($($other.1)?))
        }
    )+};
}

#[inline(always)]
fn zip<V>([a, b]: [V; 2], [c, d]: [V; 2]) -> [Two<V>; 2] {
    [Two(a, c), Two(b, d)]
}

impl<V: Bytes> Lanes for Two<V> {
    type Mask = Two<V::Mask>;

    by_halves! {
        add(other), sub(other), mul(other), and(other), or(other), and_not(other), min(other), max(other), abs(),
        signum(), shl_each(bits), shr_each(bits),
    }

    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self(V::splat(value), V::splat(value))
    }

    #[inline(always)]
    fn load(from: &[i32]) -> Self {
        Self(V::load(from), V::load(&from[V::Mask::LANES..]))
    }

    #[inline(always)]
    fn store(self, to: &mut [i32]) {
        self.0.store(to);
        self.1.store(&mut to[V::Mask::LANES..]);
    }

    #[inline(always)]
    fn equal(self, other: Self) -> Self::Mask {
        Two(self.0.equal(other.0), self.1.equal(other.1))
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self::Mask {
        Two(self.0.greater(other.0), self.1.greater(other.1))
    }

    #[inline(always)]
    fn any_of(self, bits: i32) -> Self::Mask {
        Two(self.0.any_of(bits), self.1.any_of(bits))
    }

    #[inline(always)]
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self {
        Self(V::select(mask.0, yes.0, no.0), V::select(mask.1, yes.1, no.1))
    }

    #[inline(always)]
    fn only(self, mask: Self::Mask) -> Self {
        Self(self.0.only(mask.0), self.1.only(mask.1))
    }

    #[inline(always)]
    fn with(self, mask: Self::Mask, bits: i32) -> Self {
        Self(self.0.with(mask.0, bits), self.1.with(mask.1, bits))
    }

    #[inline(always)]
    fn gather(table: &[i32], index: Self) -> Self {
        Self(V::gather(table, index.0), V::gather(table, index.1))
    }

    #[inline(always)]
    fn gather_pairs(table: &[[i32; 2]], index: Self) -> [Self; 2] {
        zip(V::gather_pairs(table, index.0), V::gather_pairs(table, index.1))
    }

    #[inline(always)]
    fn gather_sides(table: &[i32], index: Self) -> [Self; 2] {
        zip(V::gather_sides(table, index.0), V::gather_sides(table, index.1))
    }

    #[inline(always)]
    fn prefetch<T>(self, table: &[T]) {
        self.0.prefetch(table);
        self.1.prefetch(table);
    }

    #[inline(always)]
    fn scatter(self, table: &mut [i32], index: Self, mask: Self::Mask) {
        self.0.scatter(table, index.0, mask.0);
        self.1.scatter(table, index.1, mask.1);
    }

    #[inline(always)]
    fn one_of(self, values: [i32; 4]) -> Self {
        Self(self.0.one_of(values), self.1.one_of(values))
    }

    #[inline(always)]
    fn pick(self, [a, b, c, d]: [Self; 4]) -> Self {
        Self(self.0.pick([a.0, b.0, c.0, d.0]), self.1.pick([a.1, b.1, c.1, d.1]))
    }

    #[inline(always)]
    fn first_leaf<const LEAVES: usize>(self, block: &Block) -> Self {
        Self(self.0.first_leaf::<LEAVES>(block), self.1.first_leaf::<LEAVES>(block))
    }

    #[inline(always)]
    fn decide(
        decision: &mut Decision<Self>,
        blocks: &[Block],
        answers: &Answers<'_, Self>,
        room: &mut [[Stored; 4]],
        live: Self::Mask,
    ) {
        decision.decide(blocks, answers, &ByHeading::new(blocks, answers, room), live);
    }
}

impl<M: Mask> Mask for Two<M> {
    const LANES: usize = 2 * M::LANES;

    by_halves! { and(other), or(other), and_not(other), }

    #[inline(always)]
    fn bits(self) -> u32 {
        self.0.bits() | self.1.bits() << M::LANES
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0.or(self.1).is_empty()
    }
}

impl<V: Bytes> Bytes for Two<V> {
    by_halves! { shuffle(index), zip_low_bytes(other), zip_high_bytes(other), zip_low_words(other), zip_high_words(other), }

    #[inline(always)]
    fn repeat(bytes: &[u8; 16]) -> Self {
        Self(V::repeat(bytes), V::repeat(bytes))
    }
}
