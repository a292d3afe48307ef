//! Eight lanes, with NEON.
//!
//! An intrinsic is unsafe on a processor that lacks its instruction. The vector types are private to this file, and are
//! used only by the function that `available` hands out if the target always has NEON. The `SAFETY` comments that touch
//! memory also say why they stay inside it.

#![allow(unsafe_code, clippy::wildcard_imports)]
#![deny(clippy::undocumented_unsafe_blocks)]

use std::arch::aarch64::*;

use super::bytes::Bytes;
use super::target::{Instructions, Target, run};
use super::two::{Two, last_index};
use super::vector::{Lanes, Vector, Wide};
use crate::walk::fast::kernel::{Kernel, Pause};

pub(super) fn available() -> Option<Instructions> {
    let is_usable = cfg!(all(target_feature = "neon", target_endian = "little"));
    is_usable.then_some(Instructions { name: "neon", lanes: 8, run: run::<Eight> })
}

impl Target for Eight {
    #[inline(never)]
    fn run<const TRAIL: bool, const EXTRA: bool, const STARTS: bool>(kernel: &mut Kernel<'_>, lane: usize) -> Pause {
        kernel.run::<Self, TRAIL, EXTRA, STARTS>(lane)
    }
}

#[derive(Clone, Copy)]
struct Eight(int16x8_t);

#[derive(Clone, Copy)]
struct Four(int32x4_t);

macro_rules! vector {
    (
        $vector:ident: $splat:ident, $abs:ident, $shift:ident, $equal:ident, $greater:ident, $select:ident,
        $signed:ident, $unsigned:ident; $($binary:tt)+
    ) => {
        impl $vector {
            /// The same mask, of which the compiler then knows nothing. Otherwise it keeps a mask in a narrower form,
            /// and spends more on converting that than on the work.
            #[inline(always)]
            fn opaque(mut self) -> Self {
                // SAFETY: there is no instruction.
                unsafe { std::arch::asm!("/* {0:v} */", inout(vreg) self.0, options(pure, nomem, nostack, preserves_flags)) };
                self
            }
        }

        impl Vector for $vector {
            binary! { $($binary)+ }

            #[inline(always)]
            fn splat(value: i32) -> Self {
                // SAFETY: the target has NEON.
                Self(unsafe { $splat(value as _) })
            }

            #[inline(always)]
            fn abs(self) -> Self {
                // SAFETY: the target has NEON.
                Self(unsafe { $abs(self.0) })
            }

            #[inline(always)]
            fn shl(self, bits: i32) -> Self {
                // SAFETY: the target has NEON.
                Self(unsafe { $signed($shift($unsigned(self.0), Self::splat(bits).0)) })
            }

            #[inline(always)]
            fn shr(self, bits: i32) -> Self {
                self.shl(-bits)
            }

            #[inline(always)]
            fn equal(self, other: Self) -> Self {
                // SAFETY: the target has NEON.
                Self(unsafe { $signed($equal(self.0, other.0)) }).opaque()
            }

            #[inline(always)]
            fn greater(self, other: Self) -> Self {
                // SAFETY: the target has NEON.
                Self(unsafe { $signed($greater(self.0, other.0)) }).opaque()
            }

            #[inline(always)]
            fn select(mask: Self, yes: Self, no: Self) -> Self {
                // SAFETY: the target has NEON.
                Self(unsafe { $select($unsigned(mask.0), yes.0, no.0) })
            }
        }
    };
}

vector! {
    Eight: vdupq_n_s16, vabsq_s16, vshlq_u16, vceqq_s16, vcgtq_s16, vbslq_s16, vreinterpretq_s16_u16, vreinterpretq_u16_s16;
    add = vaddq_s16, sub = vsubq_s16, mul = vmulq_s16, min = vminq_s16, max = vmaxq_s16,
    and = vandq_s16, or = vorrq_s16, and_not = vbicq_s16,
}

vector! {
    Four: vdupq_n_s32, vabsq_s32, vshlq_u32, vceqq_s32, vcgtq_s32, vbslq_s32, vreinterpretq_s32_u32, vreinterpretq_u32_s32;
    add = vaddq_s32, sub = vsubq_s32, mul = vmulq_s32, min = vminq_s32, max = vmaxq_s32,
    and = vandq_s32, or = vorrq_s32, and_not = vbicq_s32,
}

impl Four {
    #[inline(always)]
    fn spilled(self) -> [i32; 4] {
        let mut lanes = [0; 4];
        self.store(&mut lanes);
        lanes
    }

    /// The lanes, as indices at which `count` entries lie inside the table.
    #[inline(always)]
    fn clamped<T>(self, table: &[T], count: usize) -> [usize; 4] {
        let last = last_index(table, count) as u32;
        // SAFETY: the target has NEON.
        let clamped = unsafe { vreinterpretq_s32_u32(vminq_u32(vreinterpretq_u32_s32(self.0), vdupq_n_u32(last))) };
        Self(clamped).spilled().map(|lane| lane as u32 as usize)
    }

    /// The first and third words of each lane's entry, and the second and fourth.
    #[inline(always)]
    fn words(self, table: &[[u16; 4]]) -> [uint16x8_t; 2] {
        // SAFETY: the target has NEON, and `clamped` keeps every index inside the table.
        unsafe {
            let [a, b, c, d] = self.clamped(table, 1).map(|index| vld1_u16(table.get_unchecked(index).as_ptr()));
            let (low, high) = (vcombine_u16(a, b), vcombine_u16(c, d));
            [vuzp1q_u16(low, high), vuzp2q_u16(low, high)]
        }
    }
}

impl Wide for Four {
    #[inline(always)]
    fn load(from: &[i32]) -> Self {
        // SAFETY: the target has NEON, and slicing has checked the length.
        Self(unsafe { vld1q_s32(from[..4].as_ptr()) })
    }

    #[inline(always)]
    fn store(self, to: &mut [i32]) {
        // SAFETY: the target has NEON, and slicing has checked the length.
        unsafe { vst1q_s32(to[..4].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn gather(table: &[i32], index: Self) -> Self {
        // SAFETY: `clamped` keeps every index inside the table.
        Self::load(&index.clamped(table, 1).map(|index| unsafe { *table.get_unchecked(index) }))
    }

    #[inline(always)]
    fn gather_sides(table: &[i32], index: Self) -> [Self; 2] {
        // SAFETY: the target has NEON, and `clamped` keeps the four entries from every index inside the table.
        unsafe {
            let [a, b, c, d] =
                index.sub(Self::splat(1)).clamped(table, 4).map(|index| vld1q_s32(table.as_ptr().add(index)));
            let (low, high) = (vuzp1q_s32(a, b), vuzp1q_s32(c, d));
            [Self(vuzp2q_s32(low, high)), Self(vuzp1q_s32(low, high))]
        }
    }

    #[inline(always)]
    fn scatter(self, table: &mut [i32], index: Self, mask: Self) {
        for (value, index) in self.and(mask).spilled().into_iter().zip(index.and(mask).clamped(table, 1)) {
            // SAFETY: `clamped` keeps every index inside the table.
            unsafe { *table.get_unchecked_mut(index) = value };
        }
    }
}

impl Lanes for Eight {
    type Wide = Two<Four>;

    #[inline(always)]
    fn load(from: &[i16]) -> Self {
        // SAFETY: the target has NEON, and slicing has checked the length.
        Self(unsafe { vld1q_s16(from[..8].as_ptr()) })
    }

    #[inline(always)]
    fn store(self, to: &mut [i16]) {
        // SAFETY: the target has NEON, and slicing has checked the length.
        unsafe { vst1q_s16(to[..8].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn widen(self) -> Two<Four> {
        // SAFETY: the target has NEON.
        unsafe { Two(Four(vmovl_s16(vget_low_s16(self.0))), Four(vmovl_high_s16(self.0))) }
    }

    #[inline(always)]
    fn narrow(Two(low, high): Two<Four>) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vqmovn_high_s32(vqmovn_s32(low.0), high.0) })
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        // SAFETY: the target has NEON.
        unsafe { vaddvq_s16(Self::load(&[1, 2, 4, 8, 16, 32, 64, 128]).and(self).0) as u32 }
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        // SAFETY: the target has NEON.
        unsafe { vget_lane_u64::<0>(vreinterpret_u64_s8(vmovn_s16(self.0))) == 0 }
    }

    #[inline(always)]
    fn bit(self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vshlq_s16(Self::splat(1).0, self.0) })
    }

    #[inline(always)]
    fn gather_words(table: &[[u16; 4]], Two(low, high): Two<Four>) -> [Self; 4] {
        let ([a, b], [c, d]) = (low.words(table), high.words(table));
        // SAFETY: the target has NEON.
        unsafe {
            [vuzp1q_u16(a, c), vuzp1q_u16(b, d), vuzp2q_u16(a, c), vuzp2q_u16(b, d)]
                .map(|word| Self(vreinterpretq_s16_u16(word)))
        }
    }
}

impl Bytes for Eight {
    #[inline(always)]
    fn less_bytes(self, other: Self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vreinterpretq_s16_u8(vqsubq_u8(vreinterpretq_u8_s16(self.0), vreinterpretq_u8_s16(other.0))) })
    }

    #[inline(always)]
    fn ones_from(self) -> Self {
        self.look_up_bytes(&[0xff, 0xfe, 0xfc, 0xf8, 0xf0, 0xe0, 0xc0, 0x80, 0, 0, 0, 0, 0, 0, 0, 0])
    }

    #[inline(always)]
    fn look_up_bytes(self, table: &[u8; 16]) -> Self {
        // SAFETY: the target has NEON, and the table has the 16 bytes that are read.
        Self(unsafe { vreinterpretq_s16_u8(vqtbl1q_u8(vld1q_u8(table.as_ptr()), vreinterpretq_u8_s16(self.0))) })
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        // The instruction gives 0 for a byte of 16 or more.
        self.or(Self::splat(0x8000)).look_up_bytes(table)
    }

    #[inline(always)]
    fn transpose(self, other: Self) -> [Self; 2] {
        // SAFETY: the target has NEON.
        unsafe {
            let (one, other) = (vreinterpretq_u8_s16(self.0), vreinterpretq_u8_s16(other.0));
            [Self(vreinterpretq_s16_u8(vtrn1q_u8(one, other))), Self(vreinterpretq_s16_u8(vtrn2q_u8(one, other)))]
        }
    }
}
