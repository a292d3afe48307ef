//! Two registers of 32-bit lanes as one vector.
//!
//! Each holds runs of four lanes, and the runs of the two take turns. That is the order in which one instruction
//! packs them into a register of 16-bit lanes.

use super::vector::{Vector, Wide};

#[derive(Clone, Copy)]
pub(super) struct Two<V>(pub V, pub V);

/// Methods that do the same to each half of their arguments.
macro_rules! by_halves {
    ($($name:ident),+) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self(self.0.$name(other.0), self.1.$name(other.1))
        }
    )+};
}

impl<V: Vector> Vector for Two<V> {
    by_halves!(add, sub, mul, and, or, and_not, min, max, equal, greater);

    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self(V::splat(value), V::splat(value))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0.abs(), self.1.abs())
    }

    #[inline(always)]
    fn shl(self, bits: i32) -> Self {
        Self(self.0.shl(bits), self.1.shl(bits))
    }

    #[inline(always)]
    fn shr(self, bits: i32) -> Self {
        Self(self.0.shr(bits), self.1.shr(bits))
    }

    #[inline(always)]
    fn select(mask: Self, yes: Self, no: Self) -> Self {
        Self(V::select(mask.0, yes.0, no.0), V::select(mask.1, yes.1, no.1))
    }
}

impl<V: Wide> Wide for Two<V> {
    #[inline(always)]
    fn load(from: &[i32]) -> Self {
        Self(V::load(from), V::load(&from[4..]))
    }

    #[inline(always)]
    fn store(self, to: &mut [i32]) {
        self.0.store(to);
        self.1.store(&mut to[4..]);
    }

    #[inline(always)]
    fn gather(table: &[i32], index: Self) -> Self {
        Self(V::gather(table, index.0), V::gather(table, index.1))
    }

    #[inline(always)]
    fn gather_sides(table: &[i32], index: Self) -> [Self; 2] {
        let ([a, b], [c, d]) = (V::gather_sides(table, index.0), V::gather_sides(table, index.1));
        [Self(a, c), Self(b, d)]
    }

    #[inline(always)]
    fn scatter(self, table: &mut [i32], index: Self, mask: Self) {
        self.0.scatter(table, index.0, mask.0);
        self.1.scatter(table, index.1, mask.1);
    }
}

/// The highest index at which `count` entries may be read, which must fit a lane.
#[inline(always)]
pub(super) fn last_index<T>(table: &[T], count: usize) -> i32 {
    assert!(table.len() >= count);
    (table.len() - count).min(i32::MAX as usize) as i32
}
