//! Eight lanes, with AVX2.

use std::arch::x86_64::*;

use super::bytes::{Bytes, MOST_BLOCKS, RuledOut};
use super::last_index;
use crate::walk::fast::lanes::{Answers, Compiled, Decision, Instructions, Kernel, Lanes, Mask, Pause, run};

pub(super) fn detect() -> Option<Instructions> {
    is_x86_feature_detected!("avx2").then_some(Instructions {
        name: "avx2",
        lanes: 8,
        most_blocks: MOST_BLOCKS,
        // SAFETY: AVX2 was detected.
        run: |kernel, lane| unsafe { run_avx2(kernel, lane) },
    })
}

#[target_feature(enable = "avx2")]
fn run_avx2(kernel: &mut Kernel<'_>, lane: usize) -> Pause {
    run::<Eight>(kernel, lane)
}

#[derive(Clone, Copy)]
struct Eight(__m256i);

/// All ones in the lanes that are on.
#[derive(Clone, Copy)]
struct EightMask(__m256i);

impl Eight {
    /// The lanes, as indices that are inside the table.
    #[inline(always)]
    fn clamped<T>(self, table: &[T]) -> [i32; 8] {
        // SAFETY: AVX2 was detected.
        spill(Self(unsafe { _mm256_min_epu32(self.0, Self::splat(last_index(table)).0) }))
    }
}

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
    fn equal(self, other: Self) -> EightMask {
        // SAFETY: AVX2 was detected.
        EightMask(unsafe { _mm256_cmpeq_epi32(self.0, other.0) })
    }

    #[inline(always)]
    fn greater(self, other: Self) -> EightMask {
        // SAFETY: AVX2 was detected.
        EightMask(unsafe { _mm256_cmpgt_epi32(self.0, other.0) })
    }

    #[inline(always)]
    fn any_of(self, bits: i32) -> EightMask {
        EightMask(Self::splat(-1).0).and_not(self.and(Self::splat(bits)).equal(Self::splat(0)))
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

    /// Eight plain loads beat the gather instruction on most processors that lack AVX-512.
    #[inline(always)]
    fn gather(table: &[i32], index: Self) -> Self {
        let mut values = index.clamped(table);
        for value in &mut values {
            // SAFETY: `clamped` keeps every index inside the table.
            *value = unsafe { *table.get_unchecked(*value as u32 as usize) };
        }
        Self::load(&values)
    }

    #[inline(always)]
    fn gather_pairs(table: &[[i32; 2]], index: Self) -> [Self; 2] {
        let (indices, mut halves) = (index.clamped(table), [[0; 8]; 2]);
        for lane in 0..8 {
            // SAFETY: `clamped` keeps every index inside the table.
            [halves[0][lane], halves[1][lane]] = unsafe { *table.get_unchecked(indices[lane] as u32 as usize) };
        }
        [Self::load(&halves[0]), Self::load(&halves[1])]
    }

    #[inline(always)]
    fn prefetch<T>(self, table: &[T]) {
        for index in spill(self) {
            // SAFETY: a prefetch never faults, whatever its address.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(table.as_ptr().wrapping_add(index as u32 as usize).cast()) };
        }
    }

    #[inline(always)]
    fn scatter(self, table: &mut [i32], index: Self, mask: EightMask) {
        // AVX2 has no scatter. Lanes that are off write to entry 0, a corner of the border.
        let (values, indices) = (spill(self.and(Self(mask.0))), spill(index.and(Self(mask.0))));
        for lane in 0..8 {
            table[indices[lane] as usize] = values[lane];
        }
    }

    #[inline(always)]
    fn decide<const TRAIL: bool, const FLAGS: bool>(
        program: &Compiled,
        decision: &mut Decision<Self>,
        answers: &Answers<'_, Self>,
        live: EightMask,
    ) {
        decision.decide::<FLAGS>(&RuledOut::<_, FLAGS>::new::<TRAIL>(program, answers), live);
    }
}

impl Mask for EightMask {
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

#[inline(always)]
fn spill(vector: Eight) -> [i32; 8] {
    let mut lanes = [0; 8];
    vector.store(&mut lanes);
    lanes
}

impl Bytes for Eight {
    binary! {
        shuffle = _mm256_shuffle_epi8,
        permute = _mm256_permutevar8x32_epi32,
        add_bytes = _mm256_add_epi8,
        narrow = _mm256_packus_epi16,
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

    /// Read from the exponent of that bit as a float.
    #[inline(always)]
    fn lowest_bit(self) -> Self {
        let alone = self.and(Self::splat(0).sub(self));
        // SAFETY: AVX2 was detected.
        let float = Self(unsafe { _mm256_castps_si256(_mm256_cvtepi32_ps(alone.0)) });
        float.shr(23).add(Self::splat(1)).and(Self::splat(31))
    }
}
