//! Sixteen lanes, with AVX-512.

use std::arch::x86_64::*;

use crate::walk::fast::lanes::whole::LookUp;
use crate::walk::fast::lanes::{Answers, Block, Decision, Instructions, Kernel, Lanes, Mask, ONE_LANE, Pause, Stored, Width, last_index, run};

pub(super) fn detect() -> Option<Instructions> {
    // SAFETY: only `detect` hands it out, and only if AVX-512 was detected.
    const SIXTEEN: Width = Width { lanes: 16, fewest: 3, run: |kernel, lane| unsafe { run_avx512(kernel, lane) } };
    let found = is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512cd");
    found.then_some(Instructions { name: "avx512", widths: &[SIXTEEN, ONE_LANE] })
}

#[target_feature(enable = "avx512f,avx512cd")]
fn run_avx512(kernel: &mut Kernel<'_>, lane: usize) -> Pause {
    run::<Sixteen>(kernel, lane)
}

#[derive(Clone, Copy)]
struct Sixteen(__m512i);

impl LookUp for Sixteen {
    #[inline(always)]
    fn look_up(self, table: &[i32; 16]) -> Self {
        // SAFETY: AVX-512 was detected.
        Self(unsafe { _mm512_permutexvar_epi32(self.0, Self::load(table).0) })
    }
}

impl Lanes for Sixteen {
    type Mask = __mmask16;

    binary! {
        add = _mm512_add_epi32,
        sub = _mm512_sub_epi32,
        mul = _mm512_mullo_epi32,
        and = _mm512_and_si512,
        or = _mm512_or_si512,
        min = _mm512_min_epi32,
        max = _mm512_max_epi32,
        shl_each = _mm512_sllv_epi32,
        shr_each = _mm512_srlv_epi32,
    }

    #[inline(always)]
    fn splat(value: i32) -> Self {
        // SAFETY: AVX-512 was detected.
        Self(unsafe { _mm512_set1_epi32(value) })
    }

    #[inline(always)]
    fn load(from: &[i32]) -> Self {
        // SAFETY: AVX-512 was detected, and slicing has checked the length.
        Self(unsafe { _mm512_loadu_epi32(from[..16].as_ptr()) })
    }

    #[inline(always)]
    fn store(self, to: &mut [i32]) {
        // SAFETY: AVX-512 was detected, and slicing has checked the length.
        unsafe { _mm512_storeu_epi32(to[..16].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        // SAFETY: AVX-512 was detected.
        Self(unsafe { _mm512_andnot_si512(other.0, self.0) })
    }

    #[inline(always)]
    fn abs(self) -> Self {
        // SAFETY: AVX-512 was detected.
        Self(unsafe { _mm512_abs_epi32(self.0) })
    }

    #[inline(always)]
    fn equal(self, other: Self) -> __mmask16 {
        // SAFETY: AVX-512 was detected.
        unsafe { _mm512_cmpeq_epi32_mask(self.0, other.0) }
    }

    #[inline(always)]
    fn greater(self, other: Self) -> __mmask16 {
        // SAFETY: AVX-512 was detected.
        unsafe { _mm512_cmpgt_epi32_mask(self.0, other.0) }
    }

    #[inline(always)]
    fn any_of(self, bits: i32) -> __mmask16 {
        // SAFETY: AVX-512 was detected.
        unsafe { _mm512_test_epi32_mask(self.0, Self::splat(bits).0) }
    }

    #[inline(always)]
    fn select(mask: __mmask16, yes: Self, no: Self) -> Self {
        // SAFETY: AVX-512 was detected.
        Self(unsafe { _mm512_mask_blend_epi32(mask, no.0, yes.0) })
    }

    #[inline(always)]
    fn gather(table: &[i32], index: Self) -> Self {
        let last = Self::splat(last_index(table, 1));
        // SAFETY: AVX-512 was detected, and every index is clamped to the last entry.
        Self(unsafe { _mm512_i32gather_epi32::<4>(_mm512_min_epu32(index.0, last.0), table.as_ptr()) })
    }

    #[inline(always)]
    fn gather_pairs(table: &[[i32; 2]], index: Self) -> [Self; 2] {
        const EVEN: [i32; 16] = [0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30];
        let (even, odd) = (Self::load(&EVEN), Self::load(&EVEN).add(Self::splat(1)));
        // SAFETY: AVX-512 was detected, and every index is clamped to the last entry.
        unsafe {
            let index = _mm512_min_epu32(index.0, Self::splat(last_index(table, 1)).0);
            let low = _mm512_i32gather_epi64::<8>(_mm512_castsi512_si256(index), table.as_ptr().cast());
            let high = _mm512_i32gather_epi64::<8>(_mm512_extracti64x4_epi64::<1>(index), table.as_ptr().cast());
            [Self(_mm512_permutex2var_epi32(low, even.0, high)), Self(_mm512_permutex2var_epi32(low, odd.0, high))]
        }
    }

    #[inline(always)]
    fn scatter(self, table: &mut [i32], index: Self, mask: __mmask16) {
        let last = Self::splat(last_index(table, 1));
        // SAFETY: AVX-512 was detected, and every index is clamped to the last entry.
        unsafe {
            _mm512_mask_i32scatter_epi32::<4>(table.as_mut_ptr(), mask, _mm512_min_epu32(index.0, last.0), self.0);
        }
    }

    #[inline(always)]
    fn one_of(self, values: [i32; 4]) -> Self {
        // SAFETY: AVX-512 was detected, and the array has the 16 bytes that are read.
        Self(unsafe { _mm512_permutexvar_epi32(self.0, _mm512_broadcast_i32x4(_mm_loadu_si128(values.as_ptr().cast()))) })
    }

    #[inline(always)]
    fn first_leaf<const LEAVES: usize>(self, block: &Block) -> Self {
        let (alone, leaves) = (self.and(Self::splat(0).sub(self)), &block.leaves);
        // SAFETY: AVX-512 was detected.
        unsafe {
            let index = Self::splat(31).sub(Self(_mm512_lzcnt_epi32(alone.0)));
            Self(_mm512_permutex2var_epi32(Self::load(leaves).0, index.0, Self::load(&leaves[16..]).0))
        }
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

impl Mask for __mmask16 {
    const LANES: usize = 16;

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
