//! Four lanes, with NEON.
//!
//! An intrinsic is unsafe on a processor that lacks its instruction. This file is compiled only for targets that always
//! have NEON, which is what the `SAFETY` comments mean by "the target has NEON".

#![allow(unsafe_code, clippy::wildcard_imports)]
#![deny(clippy::undocumented_unsafe_blocks)]

use std::arch::aarch64::*;

use super::bytes::{ByHeading, Bytes};
use super::two::Two;
use super::{Answers, Block, Decision, Instructions, Lanes, Mask, ONE_LANE, Stored, Width, last_index, run};

pub(super) const NEON: Instructions = Instructions {
    name: "neon",
    widths: &[
        Width { lanes: 8, fewest: 5, run: run::<Two<Four>> },
        Width { lanes: 4, fewest: 2, run: run::<Four> },
        ONE_LANE,
    ],
};

#[derive(Clone, Copy)]
struct Four(int32x4_t);

/// All ones in the lanes that are on.
#[derive(Clone, Copy)]
struct FourMask(uint32x4_t);

/// Methods that are one instruction on two vectors, which it may take `as` another kind of register and back.
macro_rules! binary {
    ($($name:ident = $instruction:ident $(as $there:ident, $back:ident)?;)+) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            // SAFETY: the target has NEON.
            Self(unsafe { $($back)?($instruction($($there)?(self.0), $($there)?(other.0))) })
        }
    )+};
}

impl Four {
    #[inline(always)]
    fn unsigned(self) -> uint32x4_t {
        // SAFETY: the target has NEON.
        unsafe { vreinterpretq_u32_s32(self.0) }
    }

    #[inline(always)]
    fn of_unsigned(lanes: uint32x4_t) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vreinterpretq_s32_u32(lanes) })
    }

    #[inline(always)]
    fn spilled(self) -> [usize; 4] {
        let mut lanes = [0; 4];
        self.store(&mut lanes);
        lanes.map(|lane| lane as u32 as usize)
    }

    /// The lanes, as indices at which `count` entries lie inside the table.
    #[inline(always)]
    fn clamped<T>(self, table: &[T], count: usize) -> [usize; 4] {
        // SAFETY: the target has NEON.
        Self::of_unsigned(unsafe { vminq_u32(self.unsigned(), Self::splat(last_index(table, count)).unsigned()) }).spilled()
    }

    /// The even lanes of both vectors, and their odd lanes.
    #[inline(always)]
    fn unzip(self, other: Self) -> [Self; 2] {
        // SAFETY: the target has NEON.
        unsafe { [Self(vuzp1q_s32(self.0, other.0)), Self(vuzp2q_s32(self.0, other.0))] }
    }

    /// For lanes that are indices into a table of numbers: the indices of those numbers' bytes.
    #[inline(always)]
    fn byte_indices(self) -> Self {
        self.mul(Self::splat(0x0404_0404)).add(Self::splat(0x0302_0100))
    }
}

impl Lanes for Four {
    type Mask = FourMask;

    binary! {
        add = vaddq_s32;
        sub = vsubq_s32;
        mul = vmulq_s32;
        and = vandq_s32;
        or = vorrq_s32;
        and_not = vbicq_s32;
        min = vminq_s32;
        max = vmaxq_s32;
    }

    #[inline(always)]
    fn splat(value: i32) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vdupq_n_s32(value) })
    }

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
    fn abs(self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vabsq_s32(self.0) })
    }

    #[inline(always)]
    fn shl_each(self, bits: Self) -> Self {
        // SAFETY: the target has NEON. The instruction reads only the low byte of a count, hence the `min`.
        Self(unsafe { vshlq_s32(self.0, bits.min(Self::splat(32)).0) })
    }

    #[inline(always)]
    fn shr_each(self, bits: Self) -> Self {
        // SAFETY: the target has NEON.
        Self::of_unsigned(unsafe { vshlq_u32(self.unsigned(), Self::splat(0).sub(bits).0) })
    }

    #[inline(always)]
    fn equal(self, other: Self) -> FourMask {
        // SAFETY: the target has NEON.
        FourMask(opaque(unsafe { vceqq_s32(self.0, other.0) }))
    }

    #[inline(always)]
    fn greater(self, other: Self) -> FourMask {
        // SAFETY: the target has NEON.
        FourMask(opaque(unsafe { vcgtq_s32(self.0, other.0) }))
    }

    #[inline(always)]
    fn any_of(self, bits: i32) -> FourMask {
        // SAFETY: the target has NEON.
        FourMask(opaque(unsafe { vtstq_s32(self.0, Self::splat(bits).0) }))
    }

    #[inline(always)]
    fn select(mask: FourMask, yes: Self, no: Self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vbslq_s32(mask.0, yes.0, no.0) })
    }

    #[inline(always)]
    fn only(self, mask: FourMask) -> Self {
        self.and(Self::of_unsigned(mask.0))
    }

    #[inline(always)]
    fn with(self, mask: FourMask, bits: i32) -> Self {
        self.or(Self::splat(bits).only(mask))
    }

    #[inline(always)]
    fn gather(table: &[i32], index: Self) -> Self {
        // SAFETY: `clamped` keeps every index inside the table.
        Self::load(&index.clamped(table, 1).map(|index| unsafe { *table.get_unchecked(index) }))
    }

    #[inline(always)]
    fn gather_pairs(table: &[[i32; 2]], index: Self) -> [Self; 2] {
        // SAFETY: the target has NEON, and `clamped` keeps every index inside the table.
        unsafe {
            let [a, b, c, d] = index.clamped(table, 1).map(|index| vld1_s32(table.get_unchecked(index).as_ptr()));
            Self(vcombine_s32(a, b)).unzip(Self(vcombine_s32(c, d)))
        }
    }

    #[inline(always)]
    fn gather_sides(table: &[i32], index: Self) -> [Self; 2] {
        let indices = index.sub(Self::splat(1)).clamped(table, 4);
        // SAFETY: the target has NEON, and `clamped` keeps the four entries from every index inside the table.
        let [a, b, c, d] = indices.map(|index| Self(unsafe { vld1q_s32(table.as_ptr().add(index)) }));
        let [before, after] = a.unzip(b)[0].unzip(c.unzip(d)[0]);
        [after, before]
    }

    #[inline(always)]
    fn scatter(self, table: &mut [i32], index: Self, mask: FourMask) {
        // NEON has no scatter. Lanes that are off write to entry 0, a corner of the border.
        for (value, index) in self.only(mask).spilled().into_iter().zip(index.only(mask).clamped(table, 1)) {
            // SAFETY: `clamped` keeps every index inside the table.
            unsafe { *table.get_unchecked_mut(index) = value as i32 };
        }
    }

    #[inline(always)]
    fn one_of(self, values: [i32; 4]) -> Self {
        Self::load(&values).shuffle(self.and(Self::splat(3)).byte_indices())
    }

    #[inline(always)]
    fn first_leaf<const LEAVES: usize>(self, block: &Block) -> Self {
        let (alone, bytes) = (self.and(Self::splat(0).sub(self)), block.leaves.as_ptr().cast::<u8>());
        // SAFETY: the target has NEON, and the leaves are the 128 bytes that are read.
        unsafe {
            let index = vreinterpretq_u8_s32(Self::splat(31).sub(Self(vclzq_s32(alone.0))).byte_indices().0);
            let mut leaf = vqtbl4q_u8(vld1q_u8_x4(bytes), index);
            if LEAVES > 16 {
                // An index that is out of range leaves its byte as it was.
                leaf = vqtbx4q_u8(leaf, vld1q_u8_x4(bytes.add(64)), vsubq_u8(index, vdupq_n_u8(64)));
            }
            Self(vreinterpretq_s32_u8(leaf))
        }
    }

    #[inline(always)]
    fn decide(
        decision: &mut Decision<Self>,
        blocks: &[Block],
        answers: &Answers<'_, Self>,
        room: &mut [[Stored; 4]],
        live: FourMask,
    ) {
        decision.decide(blocks, answers, &ByHeading::new(blocks, answers, room), live);
    }
}

impl Mask for FourMask {
    const LANES: usize = 4;

    binary! {
        and = vandq_u32;
        or = vorrq_u32;
        and_not = vbicq_u32;
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        // SAFETY: the target has NEON.
        unsafe { vaddvq_u32(Four::load(&[1, 2, 4, 8]).only(self).unsigned()) }
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        // SAFETY: the target has NEON.
        unsafe { vmaxvq_u32(self.0) == 0 }
    }
}

impl Bytes for Four {
    binary! {
        shuffle = vqtbl1q_u8 as vreinterpretq_u8_s32, vreinterpretq_s32_u8;
        zip_low_bytes = vzip1q_u8 as vreinterpretq_u8_s32, vreinterpretq_s32_u8;
        zip_high_bytes = vzip2q_u8 as vreinterpretq_u8_s32, vreinterpretq_s32_u8;
        zip_low_words = vzip1q_u16 as vreinterpretq_u16_s32, vreinterpretq_s32_u16;
        zip_high_words = vzip2q_u16 as vreinterpretq_u16_s32, vreinterpretq_s32_u16;
    }

    #[inline(always)]
    fn repeat(bytes: &[u8; 16]) -> Self {
        // SAFETY: the target has NEON, and the array has the 16 bytes that are read.
        Self(unsafe { vreinterpretq_s32_u8(vld1q_u8(bytes.as_ptr())) })
    }
}

/// The same mask, of which the compiler then knows nothing. Otherwise it keeps a mask in a narrower form, and spends
/// more on converting that than on the work.
#[inline(always)]
fn opaque(mut mask: uint32x4_t) -> uint32x4_t {
    // SAFETY: there is no instruction.
    unsafe { std::arch::asm!("/* {0:v} */", inout(vreg) mask, options(pure, nomem, nostack, preserves_flags)) };
    mask
}
