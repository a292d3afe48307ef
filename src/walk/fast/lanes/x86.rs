//! AVX2 and AVX-512 vectors. All of the crate's unsafe code is here.
//!
//! Safety: the two vector types are private, and are used only by the two functions that
//! [`available`] hands out once it has found their instructions. Loads and stores check their
//! slices' lengths, and gathers and scatters clamp their indices.

#![allow(unsafe_code, clippy::wildcard_imports)]

use std::arch::x86_64::*;

use super::apart::{self, spill};
use super::{Compiled, Halt, Instructions, Kernel, Lanes, LookUp, Mask, Mind, Sight, run};

pub(super) fn available() -> impl Iterator<Item = Instructions> {
    let avx2 = Instructions { name: "avx2", lanes: 8, run: |kernel, lane| unsafe { run_avx2(kernel, lane) } };
    let avx512 = Instructions { name: "avx512", lanes: 16, run: |kernel, lane| unsafe { run_avx512(kernel, lane) } };
    let has_avx512 = is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512cd");
    let has_avx2 =
        is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2");
    [has_avx2.then_some(avx2), has_avx512.then_some(avx512)].into_iter().flatten()
}

#[target_feature(enable = "avx2,bmi1,bmi2")]
fn run_avx2(kernel: &mut Kernel<'_>, lane: usize) -> Halt {
    run::<Eight>(kernel, lane)
}

#[target_feature(enable = "avx512f,avx512cd")]
fn run_avx512(kernel: &mut Kernel<'_>, lane: usize) -> Halt {
    run::<Sixteen>(kernel, lane)
}

/// Methods that are one instruction on two vectors.
macro_rules! binary {
    ($($name:ident = $instruction:ident,)+) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self(unsafe { $instruction(self.0, other.0) })
        }
    )+};
}

/// The highest index that may be read, which must fit a lane.
#[inline(always)]
fn last_index<T>(table: &[T]) -> i32 {
    assert!(!table.is_empty());
    (table.len() - 1).min(i32::MAX as usize) as i32
}

#[derive(Clone, Copy)]
struct Sixteen(__m512i);

impl LookUp for Sixteen {
    #[inline(always)]
    fn lowest_bit(self) -> Self {
        let alone = self.and(Self::splat(0).sub(self));
        Self::splat(31).sub(Self(unsafe { _mm512_lzcnt_epi32(alone.0) }))
    }

    #[inline(always)]
    fn look_up(self, table: &[i32; 32]) -> Self {
        Self(unsafe { _mm512_permutex2var_epi32(Self::load(table).0, self.0, Self::load(&table[16..]).0) })
    }
}

impl Lanes for Sixteen {
    type Mask = __mmask16;

    binary! {
        add = _mm512_add_epi32,
        sub = _mm512_sub_epi32,
        and = _mm512_and_si512,
        or = _mm512_or_si512,
        min = _mm512_min_epi32,
        max = _mm512_max_epi32,
        shl_each = _mm512_sllv_epi32,
        shr_each = _mm512_srlv_epi32,
    }

    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self(unsafe { _mm512_set1_epi32(value) })
    }

    #[inline(always)]
    fn load(from: &[i32]) -> Self {
        Self(unsafe { _mm512_loadu_epi32(from[..16].as_ptr()) })
    }

    #[inline(always)]
    fn store(self, to: &mut [i32]) {
        unsafe { _mm512_storeu_epi32(to[..16].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(unsafe { _mm512_andnot_si512(other.0, self.0) })
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(unsafe { _mm512_abs_epi32(self.0) })
    }

    #[inline(always)]
    fn equal(self, other: Self) -> __mmask16 {
        unsafe { _mm512_cmpeq_epi32_mask(self.0, other.0) }
    }

    #[inline(always)]
    fn greater(self, other: Self) -> __mmask16 {
        unsafe { _mm512_cmpgt_epi32_mask(self.0, other.0) }
    }

    #[inline(always)]
    fn any_of(self, bits: i32) -> __mmask16 {
        unsafe { _mm512_test_epi32_mask(self.0, Self::splat(bits).0) }
    }

    #[inline(always)]
    fn select(mask: __mmask16, yes: Self, no: Self) -> Self {
        Self(unsafe { _mm512_mask_blend_epi32(mask, no.0, yes.0) })
    }

    #[inline(always)]
    fn gather(table: &[i32], index: Self) -> Self {
        let last = Self::splat(last_index(table));
        Self(unsafe { _mm512_i32gather_epi32::<4>(_mm512_min_epu32(index.0, last.0), table.as_ptr()) })
    }

    #[inline(always)]
    fn gather_pairs(table: &[[i32; 2]], index: Self) -> [Self; 2] {
        const EVEN: [i32; 16] = [0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30];
        let (even, odd) = (Self::load(&EVEN), Self::load(&EVEN).add(Self::splat(1)));
        unsafe {
            let index = _mm512_min_epu32(index.0, Self::splat(last_index(table)).0);
            let low = _mm512_i32gather_epi64::<8>(_mm512_castsi512_si256(index), table.as_ptr().cast());
            let high = _mm512_i32gather_epi64::<8>(_mm512_extracti64x4_epi64::<1>(index), table.as_ptr().cast());
            [Self(_mm512_permutex2var_epi32(low, even.0, high)), Self(_mm512_permutex2var_epi32(low, odd.0, high))]
        }
    }

    #[inline(always)]
    fn scatter(self, table: &mut [i32], index: Self, mask: __mmask16) {
        let last = Self::splat(last_index(table));
        unsafe {
            _mm512_mask_i32scatter_epi32::<4>(table.as_mut_ptr(), mask, _mm512_min_epu32(index.0, last.0), self.0);
        }
    }

    #[inline(always)]
    fn think<const TRAIL: bool, const FLAGS: bool>(
        program: &Compiled,
        mind: &mut Mind<Self>,
        sight: &Sight<Self>,
        live: __mmask16,
    ) {
        mind.think_together::<TRAIL, FLAGS>(program, sight, live);
    }
}

impl Mask for __mmask16 {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        self.into()
    }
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
        spill(Self(unsafe { _mm256_min_epu32(self.0, Self::splat(last_index(table)).0) }))
    }
}

impl Lanes for Eight {
    type Mask = EightMask;

    binary! {
        add = _mm256_add_epi32,
        sub = _mm256_sub_epi32,
        and = _mm256_and_si256,
        or = _mm256_or_si256,
        min = _mm256_min_epi32,
        max = _mm256_max_epi32,
        shl_each = _mm256_sllv_epi32,
        shr_each = _mm256_srlv_epi32,
    }

    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self(unsafe { _mm256_set1_epi32(value) })
    }

    #[inline(always)]
    fn load(from: &[i32]) -> Self {
        Self(unsafe { _mm256_loadu_si256(from[..8].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, to: &mut [i32]) {
        unsafe { _mm256_storeu_si256(to[..8].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(unsafe { _mm256_abs_epi32(self.0) })
    }

    #[inline(always)]
    fn equal(self, other: Self) -> EightMask {
        EightMask(unsafe { _mm256_cmpeq_epi32(self.0, other.0) })
    }

    #[inline(always)]
    fn greater(self, other: Self) -> EightMask {
        EightMask(unsafe { _mm256_cmpgt_epi32(self.0, other.0) })
    }

    #[inline(always)]
    fn any_of(self, bits: i32) -> EightMask {
        EightMask(Self::splat(-1).0).and_not(self.and(Self::splat(bits)).equal(Self::splat(0)))
    }

    #[inline(always)]
    fn select(mask: EightMask, yes: Self, no: Self) -> Self {
        Self(unsafe { _mm256_blendv_epi8(no.0, yes.0, mask.0) })
    }

    /// Eight plain loads beat the gather instruction on most processors that lack AVX-512.
    #[inline(always)]
    fn gather(table: &[i32], index: Self) -> Self {
        let mut values = index.clamped(table);
        for value in &mut values {
            *value = unsafe { *table.get_unchecked(*value as u32 as usize) };
        }
        Self::load(&values)
    }

    #[inline(always)]
    fn gather_pairs(table: &[[i32; 2]], index: Self) -> [Self; 2] {
        let (indices, mut halves) = (index.clamped(table), [[0; 8]; 2]);
        for lane in 0..8 {
            [halves[0][lane], halves[1][lane]] = unsafe { *table.get_unchecked(indices[lane] as u32 as usize) };
        }
        [Self::load(&halves[0]), Self::load(&halves[1])]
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
    fn think<const TRAIL: bool, const FLAGS: bool>(
        program: &Compiled,
        mind: &mut Mind<Self>,
        sight: &Sight<Self>,
        live: EightMask,
    ) {
        apart::think::<Self, FLAGS>(program, mind, sight, live.bits());
    }
}

impl Mask for EightMask {
    binary! {
        and = _mm256_and_si256,
        or = _mm256_or_si256,
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(self.0)) as u32 }
    }
}
