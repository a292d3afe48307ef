//! Vectors of 32-bit lanes, and the choice of instruction set at run time.

// See `kernel.rs`.
#![allow(clippy::inline_always)]

#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon", target_endian = "little")))]
mod bytes;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod portable;
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon", target_endian = "little")))]
mod two;
mod whole;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::LazyLock;

use super::decide::{Answers, Decision};
use super::kernel::{Kernel, Pause};
use super::tables::Block;

pub(super) const MOST_LANES: usize = 16;

/// A vector of any width in memory, within one line of the cache.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Stored([i32; MOST_LANES]);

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

/// What the kernel asks of a vector. Sums and products wrap, and right shifts bring in zeros.
pub(super) trait Lanes: Copy {
    type Mask: Mask;

    fn splat(value: i32) -> Self;
    fn load(from: &[i32]) -> Self;
    fn store(self, to: &mut [i32]);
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
    /// A shift by 32 or more gives 0.
    fn shl_each(self, bits: Self) -> Self;
    /// The shifts are under 32.
    fn shr_each(self, bits: Self) -> Self;
    fn equal(self, other: Self) -> Self::Mask;
    fn greater(self, other: Self) -> Self::Mask;
    /// The lanes that have any of these bits.
    fn any_of(self, bits: i32) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    /// `table[index]`. An idle lane's index may be out of range, and reads the last entry.
    fn gather(table: &[i32], index: Self) -> Self;
    /// `table[index] = self`, in the lanes of the mask.
    fn scatter(self, table: &mut [i32], index: Self, mask: Self::Mask);
    /// `values[self & 3]`.
    fn one_of(self, values: [i32; 4]) -> Self;
    /// The block's leaf that the lowest set bit stands for; any leaf if there is none. The block has at most `LEAVES`.
    fn first_leaf<const LEAVES: usize>(self, block: &Block) -> Self;
    /// Runs leaves until each live agent wants to move, and is facing that way. `room` has a place for each block but
    /// the first.
    fn decide(
        decision: &mut Decision<Self>,
        blocks: &[Block],
        answers: &Answers<'_, Self>,
        room: &mut [[Stored; 4]],
        live: Self::Mask,
    );

    #[inline(always)]
    fn shl(self, bits: i32) -> Self {
        self.shl_each(Self::splat(bits))
    }

    #[inline(always)]
    fn shr(self, bits: i32) -> Self {
        self.shr_each(Self::splat(bits))
    }

    #[inline(always)]
    fn signum(self) -> Self {
        self.min(Self::splat(1)).max(Self::splat(-1))
    }

    /// Both halves of `table[index]`, which must not be the last entry.
    #[inline(always)]
    fn gather_pairs(table: &[[i32; 2]], index: Self) -> [Self; 2] {
        let (table, first) = (table.as_flattened(), index.shl(1));
        [Self::gather(table, first), Self::gather(table, first.add(Self::splat(1)))]
    }

    /// `table[index + 1]` and `table[index - 1]`. The table must go on after the first of those.
    #[inline(always)]
    fn gather_sides(table: &[i32], index: Self) -> [Self; 2] {
        [Self::gather(table, index.add(Self::splat(1))), Self::gather(table, index.sub(Self::splat(1)))]
    }

    /// A hint that `table[self]` may be read soon.
    #[inline(always)]
    fn prefetch<T>(self, _table: &[T]) {}

    /// As [`one_of`](Self::one_of), for values that differ from lane to lane.
    #[inline(always)]
    fn pick(self, [first, second, third, fourth]: [Self; 4]) -> Self {
        let is_odd = self.any_of(1);
        Self::select(self.any_of(2), Self::select(is_odd, fourth, third), Self::select(is_odd, second, first))
    }

    /// 0 in the lanes outside the mask.
    #[inline(always)]
    fn only(self, mask: Self::Mask) -> Self {
        Self::select(mask, self, Self::splat(0))
    }

    /// Sets `bits` in the lanes of the mask.
    #[inline(always)]
    fn with(self, mask: Self::Mask, bits: i32) -> Self {
        Self::select(mask, self.or(Self::splat(bits)), self)
    }
}

/// A yes or no for each lane.
pub(super) trait Mask: Copy {
    const LANES: usize;

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn and_not(self, other: Self) -> Self;
    fn bits(self) -> u32;

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.bits() == 0
    }
}

/// A copy of the kernel for vectors of one width.
#[derive(Clone, Copy)]
pub(super) struct Width {
    pub lanes: usize,
    /// Fewer walks than this are quicker on the next narrower vector.
    pub fewest: usize,
    /// Runs the lanes from the given one on.
    pub run: fn(&mut Kernel<'_>, usize) -> Pause,
}

const ONE_LANE: Width = Width { lanes: 1, fewest: 1, run: run::<portable::One> };

/// An instruction set that this processor has. They all give the same results.
#[derive(Clone, Copy)]
pub(crate) struct Instructions {
    pub name: &'static str,
    /// The widest first, down to `ONE_LANE`.
    pub(super) widths: &'static [Width],
}

impl Instructions {
    pub const PORTABLE: Self = Self { name: "portable", widths: &[ONE_LANE] };

    /// Slowest first.
    pub fn available() -> Vec<Self> {
        let found = std::iter::once(Self::PORTABLE);
        #[cfg(target_arch = "x86_64")]
        let found = found.chain(x86::available());
        #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
        let found = found.chain([neon::NEON]);
        found.collect()
    }

    /// The fastest, unless the variable `HAMPTON_SIMD` names another that is available.
    pub fn best() -> Self {
        static BEST: LazyLock<Instructions> = LazyLock::new(|| {
            let wanted = std::env::var("HAMPTON_SIMD").unwrap_or_default();
            let best = Instructions::available().into_iter().max_by_key(|set| set.name == wanted);
            best.unwrap_or(Instructions::PORTABLE)
        });
        *BEST
    }

    pub(super) fn lanes(self) -> usize {
        self.widths[0].lanes
    }
}

/// Runs the copy of the kernel that leaves out what this program does not need.
#[inline(always)]
fn run<V: Lanes>(kernel: &mut Kernel<'_>, lane: usize) -> Pause {
    let (program, course) = (kernel.program, kernel.course);
    let is_extra = program.circuit.len() > 0
        || program.moves_diagonally
        || !course.layout.has_usual_prices
        || !course.routes.is_empty();
    match (program.reads_trail, is_extra) {
        (_, false) if program.keeps_starts() => kernel.run::<V, false, false, true>(lane),
        (_, true) if program.keeps_starts() => kernel.run::<V, false, true, true>(lane),
        (false, false) => kernel.run::<V, false, false, false>(lane),
        (true, false) => kernel.run::<V, true, false, false>(lane),
        (false, true) => kernel.run::<V, false, true, false>(lane),
        (true, true) => kernel.run::<V, true, true, false>(lane),
    }
}

/// The highest index at which `count` entries may be read, which must fit a lane.
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon", target_endian = "little")))]
#[inline(always)]
fn last_index<T>(table: &[T], count: usize) -> i32 {
    assert!(table.len() >= count);
    (table.len() - count).min(i32::MAX as usize) as i32
}
