//! Eight lanes, with AVX2.

use std::arch::x86_64::*;

use crate::walk::fast::lanes::bytes::{ByHeading, Bytes};
use crate::walk::fast::lanes::two::Two;
use crate::walk::fast::lanes::{Answers, Block, Decision, Instructions, Kernel, Lanes, Mask, ONE_LANE, Pause, Stored, Width, last_index, run};

pub(super) fn detect() -> Option<Instructions> {
    // SAFETY: only `detect` hands these out, and only if AVX2 was detected.
    const WIDTHS: [Width; 3] = [
        Width { lanes: 16, fewest: 9, run: |kernel, lane| unsafe { run_avx2::<Two<Eight>>(kernel, lane) } },
        Width { lanes: 8, fewest: 3, run: |kernel, lane| unsafe { run_avx2::<Eight>(kernel, lane) } },
        ONE_LANE,
    ];
    is_x86_feature_detected!("avx2").then_some(Instructions { name: "avx2", widths: &WIDTHS })
}

#[target_feature(enable = "avx2")]
fn run_avx2<V: Lanes>(kernel: &mut Kernel<'_>, lane: usize) -> Pause {
    run::<V>(kernel, lane)
}

/// The same vector, of which the compiler then knows nothing. Where it knows that a vector is a mask, it keeps it in a
/// narrower form, and spends more on converting that than on the work.
#[target_feature(enable = "avx2")]
#[inline]
fn opaque(mut vector: __m256i) -> __m256i {
    // SAFETY: there is no instruction.
    unsafe { std::arch::asm!("/* {0} */", inout(ymm_reg) vector, options(pure, nomem, nostack, preserves_flags)) };
    vector
}

#[derive(Clone, Copy)]
struct Eight(__m256i);

/// All ones in the lanes that are on.
#[derive(Clone, Copy)]
struct EightMask(__m256i);

impl Eight {
    /// The lanes as numbers. They go through memory, which is quicker than taking them out of the register one by one.
    #[inline(always)]
    fn spilled(self) -> [usize; 8] {
        let (mut lanes, mut numbers) = ([0; 8], [0; 8]);
        self.store(&mut lanes);
        for (number, lane) in numbers.iter_mut().zip(&lanes) {
            // SAFETY: a reference is valid for reading.
            *number = unsafe { std::ptr::read_volatile(lane) } as u32 as usize;
        }
        numbers
    }

    /// The lanes, as indices at which `count` entries lie inside the table.
    #[inline(always)]
    fn clamped<T>(self, table: &[T], count: usize) -> [usize; 8] {
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_min_epu32(self.0, Self::splat(last_index(table, count)).0) }).spilled()
    }

    /// The 16 bytes from each lane's index on: those of lanes 0 and 4, of lanes 1 and 5, and so on.
    #[inline(always)]
    fn runs<T>(self, table: &[T]) -> [Self; 4] {
        let (indices, mut runs) = (self.clamped(table, 16_usize.div_ceil(size_of::<T>())), [Self::splat(0); 4]);
        for (lane, run) in runs.iter_mut().enumerate() {
            // SAFETY: AVX2 was detected, and `clamped` keeps the 16 bytes from every index inside the table.
            *run = Self(unsafe {
                let (low, high) = (table.as_ptr().add(indices[lane]), table.as_ptr().add(indices[lane + 4]));
                _mm256_loadu2_m128i(high.cast(), low.cast())
            });
        }
        runs
    }

    /// Chooses by one bit of each lane.
    #[inline(always)]
    fn by_bit(self, bit: i32, set: Self, clear: Self) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_castps_si256(_mm256_blendv_ps(clear.floats(), set.floats(), Self(opaque(self.shl(31 - bit).0)).floats())) })
    }

    /// Two lanes from each run of four in `self`, and then the same two from `other`. `WHICH` has their places.
    #[inline(always)]
    fn two_of_each<const WHICH: i32>(self, other: Self) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_castps_si256(_mm256_shuffle_ps::<WHICH>(self.floats(), other.floats())) })
    }

    /// `table[self & 7]`.
    #[inline(always)]
    fn look_up(self, table: &[i32]) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_permutevar8x32_epi32(Self::load(table).0, self.0) })
    }

    #[inline(always)]
    fn floats(self) -> __m256 {
        // SAFETY: AVX2 was detected.
        unsafe { _mm256_castsi256_ps(self.0) }
    }
}

const FIRST_TWO: i32 = 0b01_00_01_00;
const EVEN: i32 = 0b10_00_10_00;
const ODD: i32 = 0b11_01_11_01;

impl Lanes for Eight {
    type Mask = EightMask;

    binary! {
        add = _mm256_add_epi32,
        sub = _mm256_sub_epi32,
        mul = _mm256_mullo_epi32,
        and = _mm256_and_si256,
        or = _mm256_or_si256,
        min = _mm256_min_epi32,
        max = _mm256_max_epi32,
        shl_each = _mm256_sllv_epi32,
        shr_each = _mm256_srlv_epi32,
    }

    #[inline(always)]
    fn splat(value: i32) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_set1_epi32(value) })
    }

    #[inline(always)]
    fn load(from: &[i32]) -> Self {
        // SAFETY: AVX2 was detected, and slicing has checked the length.
        Self(unsafe { _mm256_loadu_si256(from[..8].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, to: &mut [i32]) {
        // SAFETY: AVX2 was detected, and slicing has checked the length.
        unsafe { _mm256_storeu_si256(to[..8].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn abs(self) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_abs_epi32(self.0) })
    }

    #[inline(always)]
    fn signum(self) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_sign_epi32(Self::splat(1).0, self.0) })
    }

    #[inline(always)]
    fn equal(self, other: Self) -> EightMask {
        // SAFETY: AVX2 was detected.
        EightMask(unsafe { opaque(_mm256_cmpeq_epi32(self.0, other.0)) })
    }

    #[inline(always)]
    fn greater(self, other: Self) -> EightMask {
        // SAFETY: AVX2 was detected.
        EightMask(unsafe { opaque(_mm256_cmpgt_epi32(self.0, other.0)) })
    }

    #[inline(always)]
    fn any_of(self, bits: i32) -> EightMask {
        let found = self.and(Self::splat(bits));
        if bits >= 0 { found.greater(Self::splat(0)) } else { EightMask(Self::splat(-1).0).and_not(found.equal(Self::splat(0))) }
    }

    #[inline(always)]
    fn select(mask: EightMask, yes: Self, no: Self) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_blendv_epi8(no.0, yes.0, mask.0) })
    }

    #[inline(always)]
    fn with(self, mask: EightMask, bits: i32) -> Self {
        self.or(Self(mask.0).and(Self::splat(bits)))
    }

    #[inline(always)]
    fn only(self, mask: EightMask) -> Self {
        self.and(Self(mask.0))
    }

    /// Eight plain loads beat the gather instruction on most processors that lack AVX-512.
    #[inline(always)]
    fn gather(table: &[i32], index: Self) -> Self {
        let mut values = [0; 8];
        for (value, index) in values.iter_mut().zip(index.clamped(table, 1)) {
            // SAFETY: `clamped` keeps every index inside the table.
            *value = unsafe { *table.get_unchecked(index) };
        }
        Self::load(&values)
    }

    #[inline(always)]
    fn gather_pairs(table: &[[i32; 2]], index: Self) -> [Self; 2] {
        let [a, b, c, d] = index.runs(table);
        let (low, high) = (a.two_of_each::<FIRST_TWO>(b), c.two_of_each::<FIRST_TWO>(d));
        [low.two_of_each::<EVEN>(high), low.two_of_each::<ODD>(high)]
    }

    #[inline(always)]
    fn gather_sides(table: &[i32], index: Self) -> [Self; 2] {
        let [a, b, c, d] = index.sub(Self::splat(1)).runs(table);
        let (low, high) = (a.two_of_each::<EVEN>(b), c.two_of_each::<EVEN>(d));
        [low.two_of_each::<ODD>(high), low.two_of_each::<EVEN>(high)]
    }

    #[inline(always)]
    fn prefetch<T>(self, table: &[T]) {
        for index in self.spilled() {
            // SAFETY: a prefetch never faults, whatever its address.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(table.as_ptr().wrapping_add(index).cast()) };
        }
    }

    #[inline(always)]
    fn scatter(self, table: &mut [i32], index: Self, mask: EightMask) {
        // AVX2 has no scatter. Lanes that are off write to entry 0, a corner of the border.
        for (value, index) in self.only(mask).spilled().into_iter().zip(index.only(mask).clamped(table, 1)) {
            // SAFETY: `clamped` keeps every index inside the table.
            unsafe { *table.get_unchecked_mut(index) = value as i32 };
        }
    }

    #[inline(always)]
    fn one_of(self, [a, b, c, d]: [i32; 4]) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_castps_si256(_mm256_permutevar_ps(Self::load(&[a, b, c, d, a, b, c, d]).floats(), self.0)) })
    }

    #[inline(always)]
    fn pick(self, [first, second, third, fourth]: [Self; 4]) -> Self {
        self.by_bit(1, self.by_bit(0, fourth, third), self.by_bit(0, second, first))
    }

    #[inline(always)]
    fn first_leaf<const LEAVES: usize>(self, block: &Block) -> Self {
        let (alone, leaves) = (self.and(Self::splat(0).sub(self)), &block.leaves);
        // SAFETY: AVX2 was detected.
        let float = Self(unsafe { _mm256_castps_si256(_mm256_cvtepi32_ps(alone.0)) });
        // The exponent of a single bit is 127 more than its number.
        let index = float.shr(23).sub(Self::splat(-1));
        let low = index.by_bit(3, index.look_up(&leaves[8..]), index.look_up(leaves));
        if LEAVES <= 16 {
            return low;
        }
        index.by_bit(4, index.by_bit(3, index.look_up(&leaves[24..]), index.look_up(&leaves[16..])), low)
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

impl Mask for EightMask {
    const LANES: usize = 8;

    binary! {
        and = _mm256_and_si256,
        or = _mm256_or_si256,
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        // SAFETY: AVX2 was detected.
        unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(self.0)) as u32 }
    }
}

impl Bytes for Eight {
    binary! {
        shuffle = _mm256_shuffle_epi8,
        zip_low_bytes = _mm256_unpacklo_epi8,
        zip_high_bytes = _mm256_unpackhi_epi8,
        zip_low_words = _mm256_unpacklo_epi16,
        zip_high_words = _mm256_unpackhi_epi16,
    }

    #[inline(always)]
    fn repeat(bytes: &[u8; 16]) -> Self {
        // SAFETY: AVX2 was detected, and the array has the 16 bytes that are read.
        Self(unsafe { _mm256_broadcastsi128_si256(_mm_loadu_si128(bytes.as_ptr().cast())) })
    }
}
