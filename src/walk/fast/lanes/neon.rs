//! Eight lanes, with NEON.
//!
//! A register has only four. But a round is one long chain of instructions that wait for each other, so a second
//! register's chain runs in the gaps of the first, and the two share the loads of the program's tables.
//!
//! An intrinsic is unsafe on a processor that lacks its instruction. This file is compiled only for targets that always
//! have NEON, which is what the `SAFETY` comments mean by "the target has NEON".

#![allow(unsafe_code, clippy::wildcard_imports)]
#![deny(clippy::undocumented_unsafe_blocks)]

use std::arch::aarch64::*;

use super::bytes::{ByHeading, Bytes};
use super::{Answers, Block, Decision, Instructions, Lanes, Mask, Stored, last_index, run};

pub(super) const NEON: Instructions = Instructions { name: "neon", lanes: 8, run: run::<Eight> };

/// As a mask, it has all ones in the lanes that are on.
#[derive(Clone, Copy)]
struct Eight([int32x4_t; 2]);

/// The same instruction on both registers of each vector, which it takes as `$register`s.
macro_rules! on_both {
    ($instruction:ident($($vector:expr),+) as $register:ty) => {
        // SAFETY: the target has NEON, and every kind of register is 16 bytes of any value.
        unsafe {
            let half = |half: usize| {
                #[allow(clippy::useless_transmute, clippy::missing_transmute_annotations)]
                std::mem::transmute::<_, int32x4_t>($instruction($(
                    std::mem::transmute::<int32x4_t, $register>($vector.0[half])
                ),+))
            };
            Eight([half(0), half(1)])
        }
    };
}

/// Methods that are one instruction on two vectors.
macro_rules! binary {
    ($($name:ident = $instruction:ident as $register:ty,)+) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            on_both!($instruction(self, other) as $register)
        }
    )+};
}

impl Eight {
    #[inline(always)]
    fn spilled(self) -> [usize; 8] {
        let (mut lanes, mut numbers) = ([0; 8], [0; 8]);
        self.store(&mut lanes);
        for (number, lane) in numbers.iter_mut().zip(lanes) {
            *number = lane as u32 as usize;
        }
        numbers
    }

    /// The lanes, as indices at which `count` entries lie inside the table.
    #[inline(always)]
    fn clamped<T>(self, table: &[T], count: usize) -> [usize; 8] {
        let last = Self::splat(last_index(table, count));
        on_both!(vminq_u32(self, last) as uint32x4_t).spilled()
    }

    /// The even and the odd lanes of `self`'s registers make one register each, and so do those of `other`.
    #[inline(always)]
    fn unzipped(self, other: Self) -> [Self; 2] {
        let (first, second) = (Self([self.0[0], other.0[0]]), Self([self.0[1], other.0[1]]));
        [on_both!(vuzp1q_s32(first, second) as int32x4_t), on_both!(vuzp2q_s32(first, second) as int32x4_t)]
    }

    /// For lanes that are indices into a table of numbers: the indices of those numbers' bytes.
    #[inline(always)]
    fn byte_indices(self) -> Self {
        self.mul(Self::splat(0x0404_0404)).add(Self::splat(0x0302_0100))
    }
}

impl Lanes for Eight {
    type Mask = Self;

    binary! {
        add = vaddq_s32 as int32x4_t,
        sub = vsubq_s32 as int32x4_t,
        mul = vmulq_s32 as int32x4_t,
        and = vandq_s32 as int32x4_t,
        or = vorrq_s32 as int32x4_t,
        and_not = vbicq_s32 as int32x4_t,
        min = vminq_s32 as int32x4_t,
        max = vmaxq_s32 as int32x4_t,
        equal = vceqq_s32 as int32x4_t,
        greater = vcgtq_s32 as int32x4_t,
    }

    #[inline(always)]
    fn splat(value: i32) -> Self {
        // SAFETY: the target has NEON.
        Self([unsafe { vdupq_n_s32(value) }; 2])
    }

    #[inline(always)]
    fn load(from: &[i32]) -> Self {
        let from = &from[..8];
        // SAFETY: the target has NEON, and slicing has checked the length.
        Self(unsafe { [vld1q_s32(from.as_ptr()), vld1q_s32(from[4..].as_ptr())] })
    }

    #[inline(always)]
    fn store(self, to: &mut [i32]) {
        let to = &mut to[..8];
        // SAFETY: the target has NEON, and slicing has checked the length.
        unsafe {
            vst1q_s32(to.as_mut_ptr(), self.0[0]);
            vst1q_s32(to[4..].as_mut_ptr(), self.0[1]);
        }
    }

    #[inline(always)]
    fn abs(self) -> Self {
        on_both!(vabsq_s32(self) as int32x4_t)
    }

    #[inline(always)]
    fn shl_each(self, bits: Self) -> Self {
        // The instruction reads only the low byte of a count.
        let bits = bits.min(Self::splat(32));
        on_both!(vshlq_s32(self, bits) as int32x4_t)
    }

    #[inline(always)]
    fn shr_each(self, bits: Self) -> Self {
        let bits = Self::splat(0).sub(bits);
        // SAFETY: the target has NEON.
        let half = |half: usize| unsafe {
            vreinterpretq_s32_u32(vshlq_u32(vreinterpretq_u32_s32(self.0[half]), bits.0[half]))
        };
        Self([half(0), half(1)])
    }

    #[inline(always)]
    fn any_of(self, bits: i32) -> Self {
        let bits = Self::splat(bits);
        on_both!(vtstq_s32(self, bits) as int32x4_t)
    }

    #[inline(always)]
    fn select(mask: Self, yes: Self, no: Self) -> Self {
        on_both!(vbslq_u32(mask, yes, no) as uint32x4_t)
    }

    #[inline(always)]
    fn only(self, mask: Self) -> Self {
        Lanes::and(self, mask)
    }

    #[inline(always)]
    fn with(self, mask: Self, bits: i32) -> Self {
        Lanes::or(self, Self::splat(bits).only(mask))
    }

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
        let indices = index.clamped(table, 1);
        // SAFETY: the target has NEON, and `clamped` keeps every index inside the table.
        let two = |lane: usize| unsafe {
            let (first, second) = (table.get_unchecked(indices[lane]), table.get_unchecked(indices[lane + 1]));
            vcombine_s32(vld1_s32(first.as_ptr()), vld1_s32(second.as_ptr()))
        };
        Self([two(0), two(2)]).unzipped(Self([two(4), two(6)]))
    }

    #[inline(always)]
    fn gather_sides(table: &[i32], index: Self) -> [Self; 2] {
        let indices = index.sub(Self::splat(1)).clamped(table, 4);
        // SAFETY: the target has NEON, and `clamped` keeps the four entries from every index inside the table.
        let two = |lane: usize| unsafe {
            vuzp1q_s32(vld1q_s32(table.as_ptr().add(indices[lane])), vld1q_s32(table.as_ptr().add(indices[lane + 1])))
        };
        let [before, after] = Self([two(0), two(2)]).unzipped(Self([two(4), two(6)]));
        [after, before]
    }

    #[inline(always)]
    fn scatter(self, table: &mut [i32], index: Self, mask: Self) {
        // NEON has no scatter. Lanes that are off write to entry 0, a corner of the border.
        for (value, index) in self.only(mask).spilled().into_iter().zip(index.only(mask).clamped(table, 1)) {
            // SAFETY: `clamped` keeps every index inside the table.
            unsafe { *table.get_unchecked_mut(index) = value as i32 };
        }
    }

    #[inline(always)]
    fn one_of(self, [a, b, c, d]: [i32; 4]) -> Self {
        Self::load(&[a, b, c, d, a, b, c, d]).shuffle(Lanes::and(self, Self::splat(3)).byte_indices())
    }

    #[inline(always)]
    fn first_leaf(self, block: &Block) -> Self {
        let alone = Lanes::and(self, Self::splat(0).sub(self));
        let index = Self::splat(31).sub(on_both!(vclzq_s32(alone) as int32x4_t)).byte_indices();
        // SAFETY: the target has NEON, and the leaves are the 128 bytes that are read.
        unsafe {
            let bytes = block.leaves.as_ptr().cast::<u8>();
            let (low, high) = (vreinterpretq_u8_s32(index.0[0]), vreinterpretq_u8_s32(index.0[1]));
            let table = vld1q_u8_x4(bytes);
            let mut leaves = [vqtbl4q_u8(table, low), vqtbl4q_u8(table, high)];
            if block.eights > 2 {
                // An index that is out of range leaves its byte as it was.
                let (table, passed) = (vld1q_u8_x4(bytes.add(64)), vdupq_n_u8(64));
                leaves[0] = vqtbx4q_u8(leaves[0], table, vsubq_u8(low, passed));
                leaves[1] = vqtbx4q_u8(leaves[1], table, vsubq_u8(high, passed));
            }
            Self([vreinterpretq_s32_u8(leaves[0]), vreinterpretq_s32_u8(leaves[1])])
        }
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

impl Mask for Eight {
    binary! {
        and = vandq_s32 as int32x4_t,
        or = vorrq_s32 as int32x4_t,
        and_not = vbicq_s32 as int32x4_t,
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        let bits = Self::load(&[1, 2, 4, 8, 16, 32, 64, 128]).only(self);
        // SAFETY: the target has NEON.
        unsafe { vaddvq_s32(vorrq_s32(bits.0[0], bits.0[1])) as u32 }
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        // SAFETY: the target has NEON.
        unsafe { vminvq_s32(vorrq_s32(self.0[0], self.0[1])) == 0 }
    }
}

impl Bytes for Eight {
    binary! {
        shuffle = vqtbl1q_u8 as uint8x16_t,
        zip_low_bytes = vzip1q_u8 as uint8x16_t,
        zip_high_bytes = vzip2q_u8 as uint8x16_t,
        zip_low_words = vzip1q_u16 as uint16x8_t,
        zip_high_words = vzip2q_u16 as uint16x8_t,
    }

    #[inline(always)]
    fn repeat(bytes: &[u8; 16]) -> Self {
        // SAFETY: the target has NEON, and the array has the 16 bytes that are read.
        Self([unsafe { vreinterpretq_s32_u8(vld1q_u8(bytes.as_ptr())) }; 2])
    }
}
