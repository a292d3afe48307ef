//! What the kernel needs of a vector.
//!
//! Nearly all of a walk's state fits 16 bits, so that a register holds twice as many walks as with 32. Places in
//! tables need 32, and take two registers.

pub(in crate::walk::fast) const MOST_LANES: usize = 16;

/// A number for each lane. Sums and products wrap, and right shifts bring in zeros.
///
/// A *mask* is a vector with all ones in the lanes that are on, and zero in the others.
pub(in crate::walk::fast) trait Vector: Copy {
    fn splat(value: i32) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn abs(self) -> Self;
    fn shl(self, bits: i32) -> Self;
    fn shr(self, bits: i32) -> Self;
    fn equal(self, other: Self) -> Self;
    fn greater(self, other: Self) -> Self;
    fn select(mask: Self, yes: Self, no: Self) -> Self;

    /// Only these bits of each lane.
    #[inline(always)]
    fn only(self, bits: i32) -> Self {
        self.and(Self::splat(bits))
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        self.equal(Self::splat(0))
    }

    /// The lanes that have any of these bits, of which none may be the sign.
    #[inline(always)]
    fn any_of(self, bits: i32) -> Self {
        self.only(bits).greater(Self::splat(0))
    }

    /// Sets `bits` in the lanes of the mask.
    #[inline(always)]
    fn with(self, mask: Self, bits: i32) -> Self {
        self.or(mask.only(bits))
    }

    /// One of four values, by the low two bits of each lane.
    #[inline(always)]
    fn pick(self, [first, second, third, fourth]: [Self; 4]) -> Self {
        let is_odd = self.any_of(1);
        Self::select(self.any_of(2), Self::select(is_odd, fourth, third), Self::select(is_odd, second, first))
    }
}

/// Lanes of 32 bits. An idle lane's index may be out of range, and then reads near the end of the table.
pub(in crate::walk::fast) trait Wide: Vector {
    fn load(from: &[i32]) -> Self;
    fn store(self, to: &mut [i32]);
    /// `table[index]`.
    fn gather(table: &[i32], index: Self) -> Self;
    /// `table[index + 1]` and `table[index - 1]`. The table must go on after the first of those.
    fn gather_sides(table: &[i32], index: Self) -> [Self; 2];
    /// `table[index] = self`, in the lanes of the mask. The others may clear entry 0.
    fn scatter(self, table: &mut [i32], index: Self, mask: Self);
}

/// Lanes of at least 16 bits.
pub(in crate::walk::fast) trait Lanes: Vector {
    type Wide: Wide;
    const MAX: i32 = i16::MAX as i32;

    fn load(from: &[i16]) -> Self;
    fn store(self, to: &mut [i16]);
    fn widen(self) -> Self::Wide;
    /// A number that does not fit becomes the nearest that does.
    fn narrow(wide: Self::Wide) -> Self;
    /// A mask as one bit for each lane.
    fn bits(self) -> u32;
    fn is_empty(self) -> bool;
    /// `1 << self`, which is under 16.
    fn bit(self) -> Self;
    /// `table[index]`, which must not be the last entry.
    fn gather_words(table: &[[u16; 4]], index: Self::Wide) -> [Self; 4];
}

/// A vector in memory, within one line of the cache.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(in crate::walk::fast) struct Stored([i16; MOST_LANES]);

impl Stored {
    #[inline(always)]
    pub fn get<V: Lanes>(&self) -> V {
        V::load(&self.0)
    }

    #[inline(always)]
    pub fn set<V: Lanes>(&mut self, value: V) {
        value.store(&mut self.0);
    }
}
