//! Sixteen lanes, with AVX2.
//!
//! An intrinsic is unsafe on a processor that lacks its instruction. The vector types are private to this file, and are
//! used only by the functions that `available` hands out once it has found the instructions. The `SAFETY` comments
//! call that "detected". Those that touch memory also say why they stay inside it.

#![allow(unsafe_code, clippy::wildcard_imports)]
#![deny(clippy::undocumented_unsafe_blocks)]

use std::arch::x86_64::*;

use super::bytes::Bytes;
use super::target::{Instructions, Target, run};
use super::two::{Two, last_index};
use super::vector::{Lanes, Vector, Wide};
use crate::walk::fast::kernel::{Kernel, Pause};

pub(super) fn available() -> impl Iterator<Item = Instructions> {
    let has_avx512 = is_x86_feature_detected!("avx512vl") && is_x86_feature_detected!("avx512bw");
    let avx2 = is_x86_feature_detected!("avx2").then_some(Instructions { name: "avx2", lanes: 16, run: run::<Avx2> });
    avx2.into_iter().chain(has_avx512.then_some(Instructions { name: "avx512", lanes: 16, run: run::<Avx512> }))
}

macro_rules! target {
    ($(#[$doc:meta])* $name:ident = $features:literal) => {
        $(#[$doc])*
        struct $name;

        impl Target for $name {
            fn run<const TRAIL: bool, const EXTRA: bool, const STARTS: bool>(kernel: &mut Kernel<'_>, lane: usize) -> Pause {
                #[target_feature(enable = $features)]
                fn run<const TRAIL: bool, const EXTRA: bool, const STARTS: bool>(kernel: &mut Kernel<'_>, lane: usize) -> Pause {
                    kernel.run::<Sixteen, TRAIL, EXTRA, STARTS>(lane)
                }
                // SAFETY: the instructions were detected.
                unsafe { run::<TRAIL, EXTRA, STARTS>(kernel, lane) }
            }
        }
    };
}

target!(Avx2 = "avx2");
target!(
    /// The same code, for which the compiler has twice the registers and can join logical operations.
    Avx512 = "avx2,avx512vl,avx512bw"
);

#[derive(Clone, Copy)]
struct Sixteen(__m256i);

#[derive(Clone, Copy)]
struct Eight(__m256i);

/// The same vector, of which the compiler then knows nothing. Where it knows that a vector is a mask, it keeps it in a
/// narrower form, and spends more on converting that than on the work.
#[target_feature(enable = "avx2")]
#[inline]
fn opaque(mut vector: __m256i) -> __m256i {
    // SAFETY: there is no instruction.
    unsafe { std::arch::asm!("/* {0} */", inout(ymm_reg) vector, options(pure, nomem, nostack, preserves_flags)) };
    vector
}

macro_rules! vector {
    ($vector:ident: $splat:ident, $abs:ident, $shl:ident, $shr:ident, $equal:ident, $greater:ident; $($binary:tt)+) => {
        impl Vector for $vector {
            binary! { and = _mm256_and_si256, or = _mm256_or_si256, $($binary)+ }

            #[inline(always)]
            fn splat(value: i32) -> Self {
                // SAFETY: AVX2 was detected.
                Self(unsafe { $splat(value as _) })
            }

            #[inline(always)]
            fn and_not(self, other: Self) -> Self {
                // SAFETY: AVX2 was detected.
                Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
            }

            #[inline(always)]
            fn abs(self) -> Self {
                // SAFETY: AVX2 was detected.
                Self(unsafe { $abs(self.0) })
            }

            #[inline(always)]
            fn shl(self, bits: i32) -> Self {
                // SAFETY: AVX2 was detected.
                Self(unsafe { $shl(self.0, _mm_cvtsi32_si128(bits)) })
            }

            #[inline(always)]
            fn shr(self, bits: i32) -> Self {
                // SAFETY: AVX2 was detected.
                Self(unsafe { $shr(self.0, _mm_cvtsi32_si128(bits)) })
            }

            #[inline(always)]
            fn equal(self, other: Self) -> Self {
                // SAFETY: AVX2 was detected.
                Self(unsafe { opaque($equal(self.0, other.0)) })
            }

            #[inline(always)]
            fn greater(self, other: Self) -> Self {
                // SAFETY: AVX2 was detected.
                Self(unsafe { opaque($greater(self.0, other.0)) })
            }

            #[inline(always)]
            fn select(mask: Self, yes: Self, no: Self) -> Self {
                // SAFETY: AVX2 was detected.
                Self(unsafe { _mm256_blendv_epi8(no.0, yes.0, mask.0) })
            }
        }
    };
}

vector! {
    Sixteen: _mm256_set1_epi16, _mm256_abs_epi16, _mm256_sll_epi16, _mm256_srl_epi16, _mm256_cmpeq_epi16, _mm256_cmpgt_epi16;
    add = _mm256_add_epi16, sub = _mm256_sub_epi16, mul = _mm256_mullo_epi16, min = _mm256_min_epi16, max = _mm256_max_epi16,
}

vector! {
    Eight: _mm256_set1_epi32, _mm256_abs_epi32, _mm256_sll_epi32, _mm256_srl_epi32, _mm256_cmpeq_epi32, _mm256_cmpgt_epi32;
    add = _mm256_add_epi32, sub = _mm256_sub_epi32, mul = _mm256_mullo_epi32, min = _mm256_min_epi32, max = _mm256_max_epi32,
}

/// Eight lanes in memory. Reading them from there is quicker than taking them out of a register one by one.
struct Spilled(__m256i);

impl Spilled {
    #[inline(always)]
    fn lane(&self, lane: usize) -> usize {
        // SAFETY: the vector is eight numbers.
        unsafe { (&raw const self.0).cast::<u32>().add(lane % 8).read_volatile() as usize }
    }
}

impl Eight {
    /// The lanes in memory, as indices at which `count` entries lie inside the table.
    #[inline(always)]
    fn clamped<T>(self, table: &[T], count: usize) -> Spilled {
        // SAFETY: AVX2 was detected.
        Spilled(unsafe { _mm256_min_epu32(self.0, Self::splat(last_index(table, count)).0) })
    }

    /// The 16 bytes from each lane's index on: those of lanes 0 and 4, of lanes 1 and 5, and so on.
    #[inline(always)]
    fn runs<T>(self, table: &[T]) -> [__m256i; 4] {
        let (indices, mut runs) = (self.clamped(table, 16_usize.div_ceil(size_of::<T>())), [self.0; 4]);
        for (lane, run) in runs.iter_mut().enumerate() {
            // SAFETY: AVX2 was detected, and `clamped` keeps the 16 bytes from every index inside the table.
            *run = unsafe {
                let (low, high) = (table.as_ptr().add(indices.lane(lane)), table.as_ptr().add(indices.lane(lane + 4)));
                _mm256_loadu2_m128i(high.cast(), low.cast())
            };
        }
        runs
    }

    /// Of each half of a register, two lanes from one and then the same two from the other. `WHICH` has their places.
    #[inline(always)]
    fn two_of_each<const WHICH: i32>(one: __m256i, other: __m256i) -> __m256i {
        // SAFETY: AVX2 was detected.
        unsafe { _mm256_castps_si256(_mm256_shuffle_ps::<WHICH>(_mm256_castsi256_ps(one), _mm256_castsi256_ps(other))) }
    }
}

// As half of a `Two`, it has the first and the third run of four.
impl Wide for Eight {
    #[inline(always)]
    fn load(from: &[i32]) -> Self {
        // SAFETY: AVX2 was detected, and slicing has checked the lengths.
        Self(unsafe { _mm256_loadu2_m128i(from[8..12].as_ptr().cast(), from[..4].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, to: &mut [i32]) {
        let (low, high) = to[..12].split_at_mut(8);
        // SAFETY: AVX2 was detected, and slicing has checked the lengths.
        unsafe { _mm256_storeu2_m128i(high.as_mut_ptr().cast(), low.as_mut_ptr().cast(), self.0) }
    }

    /// Plain loads beat the gather instruction on many processors.
    #[inline(always)]
    fn gather(table: &[i32], index: Self) -> Self {
        let (indices, mut values) = (index.clamped(table, 1), [0; 8]);
        for (lane, value) in values.iter_mut().enumerate() {
            // SAFETY: `clamped` keeps every index inside the table.
            *value = unsafe { *table.get_unchecked(indices.lane(lane)) };
        }
        // SAFETY: both types are 32 bytes of any value.
        Self(unsafe { std::mem::transmute::<[i32; 8], __m256i>(values) })
    }

    #[inline(always)]
    fn gather_sides(table: &[i32], index: Self) -> [Self; 2] {
        const EVEN: i32 = 0b10_00_10_00;
        const ODD: i32 = 0b11_01_11_01;
        let [a, b, c, d] = index.sub(Self::splat(1)).runs(table);
        let (low, high) = (Self::two_of_each::<EVEN>(a, b), Self::two_of_each::<EVEN>(c, d));
        [Self(Self::two_of_each::<ODD>(low, high)), Self(Self::two_of_each::<EVEN>(low, high))]
    }

    #[inline(always)]
    fn scatter(self, table: &mut [i32], index: Self, mask: Self) {
        let (values, indices) = (Spilled(self.and(mask).0), index.and(mask).clamped(table, 1));
        for lane in 0..8 {
            // SAFETY: `clamped` keeps every index inside the table.
            unsafe { *table.get_unchecked_mut(indices.lane(lane)) = values.lane(lane) as i32 };
        }
    }
}

impl Lanes for Sixteen {
    type Wide = Two<Eight>;

    #[inline(always)]
    fn load(from: &[i16]) -> Self {
        // SAFETY: AVX2 was detected, and slicing has checked the length.
        Self(unsafe { _mm256_loadu_si256(from[..16].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, to: &mut [i16]) {
        // SAFETY: AVX2 was detected, and slicing has checked the length.
        unsafe { _mm256_storeu_si256(to[..16].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn widen(self) -> Two<Eight> {
        let signs = Self::splat(0).greater(self);
        // SAFETY: AVX2 was detected.
        unsafe { Two(Eight(_mm256_unpacklo_epi16(self.0, signs.0)), Eight(_mm256_unpackhi_epi16(self.0, signs.0))) }
    }

    #[inline(always)]
    fn narrow(Two(low, high): Two<Eight>) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_packs_epi32(low.0, high.0) })
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        // SAFETY: AVX2 was detected.
        let bits = unsafe { _mm256_movemask_epi8(_mm256_packs_epi16(self.0, Self::splat(0).0)) } as u32;
        (bits | bits >> 8) & 0xffff
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        // SAFETY: AVX2 was detected.
        unsafe { _mm256_movemask_epi8(self.0) == 0 }
    }

    #[inline(always)]
    fn bit(self) -> Self {
        // AVX2 cannot shift each of these lanes by a count of its own, so each byte looks its bit up.
        let bits = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
        self.look_up(&bits).or(self.sub(Self::splat(8)).look_up(&bits).shl(8))
    }

    #[inline(always)]
    #[expect(clippy::many_single_char_names, reason = "they are the rows of a matrix that is transposed")]
    fn gather_words(table: &[[u16; 4]], Two(low, high): Two<Eight>) -> [Self; 4] {
        let ([a, b, c, d], [e, f, g, h]) = (low.runs(table), high.runs(table));
        // SAFETY: AVX2 was detected.
        unsafe {
            let (ab, cd) = (_mm256_unpacklo_epi16(a, b), _mm256_unpacklo_epi16(c, d));
            let (ef, gh) = (_mm256_unpacklo_epi16(e, f), _mm256_unpacklo_epi16(g, h));
            let first = (_mm256_unpacklo_epi32(ab, cd), _mm256_unpacklo_epi32(ef, gh));
            let last = (_mm256_unpackhi_epi32(ab, cd), _mm256_unpackhi_epi32(ef, gh));
            [
                Self(_mm256_unpacklo_epi64(first.0, first.1)),
                Self(_mm256_unpackhi_epi64(first.0, first.1)),
                Self(_mm256_unpacklo_epi64(last.0, last.1)),
                Self(_mm256_unpackhi_epi64(last.0, last.1)),
            ]
        }
    }
}

impl Bytes for Sixteen {
    binary! { less_bytes = _mm256_subs_epu8, }

    #[inline(always)]
    fn ones_from(self) -> Self {
        let ones = [0xff, 0xfe, 0xfc, 0xf8, 0xf0, 0xe0, 0xc0, 0x80, 0, 0, 0, 0, 0, 0, 0, 0];
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_min_epu8(self.0, Self::splat(0x0808).0) }).look_up_bytes(&ones)
    }

    #[inline(always)]
    fn look_up_bytes(self, table: &[u8; 16]) -> Self {
        // SAFETY: AVX2 was detected, and the table has the 16 bytes that are read.
        Self(unsafe {
            _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128(table.as_ptr().cast())), self.0)
        })
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        // The shuffle reads the low four bits of a byte, and gives 0 for one that has its top bit.
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_adds_epu8(self.0, Self::splat(0x8070).0) }).look_up_bytes(table)
    }

    #[inline(always)]
    fn transpose(self, other: Self) -> [Self; 2] {
        let low = Self::splat(0xff);
        [Self::select(low, self, other.shl(8)), Self::select(low, self.shr(8), other)]
    }
}
