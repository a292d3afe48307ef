//! A vector of one lane, for every processor, for the last walks of a batch, and for counts that outgrow 16 bits.

use std::hint::select_unpredictable;

use super::target::Target;
use super::vector::{Lanes, Stored, Vector, Wide};
use crate::walk::fast::decide::{Answers, Choose, Decide, Decision};
use crate::walk::fast::groups::{goal, sight};
use crate::walk::fast::kernel::{Kernel, Pause};
use crate::walk::fast::leaf::Leaf;
use crate::walk::fast::senses::Senses;
use crate::walk::fast::tables::{BLOCK, Block, Compiled};

#[derive(Clone, Copy)]
pub(super) struct One(i32);

impl Target for One {
    #[inline(never)]
    fn run<const TRAIL: bool, const EXTRA: bool, const STARTS: bool>(kernel: &mut Kernel<'_>, lane: usize) -> Pause {
        kernel.run::<Self, TRAIL, EXTRA, STARTS>(lane)
    }
}

impl Vector for One {
    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self(value)
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(self.0.wrapping_mul(other.0))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    #[inline(always)]
    fn equal(self, other: Self) -> Self {
        Self(-i32::from(self.0 == other.0))
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        Self(-i32::from(self.0 > other.0))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0.wrapping_abs())
    }

    #[inline(always)]
    fn shl(self, bits: i32) -> Self {
        Self(self.0 << bits)
    }

    #[inline(always)]
    fn shr(self, bits: i32) -> Self {
        Self((self.0 as u32 >> bits) as i32)
    }

    #[inline(always)]
    fn pick(self, values: [Self; 4]) -> Self {
        values[self.0 as usize & 3]
    }

    #[inline(always)]
    fn select(mask: Self, yes: Self, no: Self) -> Self {
        select_unpredictable(mask.0 != 0, yes, no)
    }
}

// One lane is never idle.
impl Wide for One {
    #[inline(always)]
    fn load(from: &[i32]) -> Self {
        Self(from[0])
    }

    #[inline(always)]
    fn store(self, to: &mut [i32]) {
        to[0] = self.0;
    }

    #[inline(always)]
    fn gather(table: &[i32], index: Self) -> Self {
        Self(table[index.0 as usize])
    }

    #[inline(always)]
    fn gather_sides(table: &[i32], index: Self) -> [Self; 2] {
        [Self(table[index.0 as usize + 1]), Self(table[index.0 as usize - 1])]
    }

    #[inline(always)]
    fn scatter(self, table: &mut [i32], index: Self, mask: Self) {
        table[index.and(mask).0 as usize] = self.and(mask).0;
    }
}

impl Lanes for One {
    type Wide = Self;
    const MAX: i32 = i32::MAX;

    #[inline(always)]
    fn load(from: &[i16]) -> Self {
        Self(from[0].into())
    }

    #[inline(always)]
    fn store(self, to: &mut [i16]) {
        to[0] = self.0 as i16;
    }

    #[inline(always)]
    fn widen(self) -> Self {
        self
    }

    #[inline(always)]
    fn narrow(wide: Self) -> Self {
        wide
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        (self.0 & 1) as u32
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    fn bit(self) -> Self {
        Self(1 << self.0)
    }

    #[inline(always)]
    fn gather_words(table: &[[u16; 4]], index: Self) -> [Self; 4] {
        let [a, b, c, d] = table[index.0 as usize];
        [Self(a.into()), Self(b.into()), Self(c.into()), Self(d.into())]
    }
}

impl Decide for One {
    #[inline(always)]
    fn decide(decision: &mut Decision<Self>, program: &Compiled, answers: &Answers<'_, Self>, _: &mut [[Stored; 4]]) {
        decision.decide(&Tables { blocks: &program.blocks, answers });
    }
}

/// Choosing a leaf by looking up the answers at one heading.
struct Tables<'a> {
    blocks: &'a [Block],
    answers: &'a Answers<'a, One>,
}

impl Tables<'_> {
    /// The groups' values at one heading, each in its low four bits.
    #[inline(always)]
    fn groups(&self, heading: i32) -> [i32; 8] {
        let Senses { sight, ground, at_record, toward, aside, visited, freshest } = self.answers.senses;
        let byte = |[first, second]: [One; 2]| (first.0 | second.0 << 16) >> (8 * heading);
        let (sight, ground, ways) = (byte(sight), byte(ground), ring(toward, heading));
        let record = (ways & 1) << goal::AHEAD
            | (aside.0 >> heading & 1) << goal::ASIDE
            | at_record.0 & 1 << goal::AT_RECORD
            | (sight & 1 << sight::OPEN) >> 4;
        [sight, sight >> 4, ground, ground >> 4, ways, record, ring(visited, heading), ring(freshest, heading)]
    }

    #[inline(always)]
    fn allowed(&self, block: &Block, groups: &[i32; 8], heading: One, flags: One) -> u16 {
        let mut allowed = block.by_flags[flags.0 as usize >> 2 & 3];
        for (table, &group) in block.by_groups[..self.answers.groups_in_use].iter().zip(groups) {
            allowed &= table.whole[group as usize & 15];
        }
        if let Some((values, _)) = self.answers.gates {
            for (gate, table) in &block.by_gates {
                allowed &= table.whole[ring(values[*gate].get::<One>().only(15), heading.0) as usize & 15];
            }
        }
        allowed & !self.answers.ruled_out_by_flag_gates(block, heading, flags).0 as u16
    }
}

/// Given a bit for each way, the answers ahead, right, behind and left are the low four bits of this.
#[inline(always)]
fn ring(ways: One, heading: i32) -> i32 {
    (ways.0 * 0x11) >> heading
}

impl Choose<One> for Tables<'_> {
    #[inline(always)]
    fn choose(&self, One(first): One, heading: One, flags: One) -> Leaf<One> {
        let (mut number, mut wanted) = (first as usize / BLOCK, u16::MAX << (first as usize % BLOCK));
        let (heading, groups) = (heading.only(3), self.groups(heading.0 & 3));
        loop {
            let allowed = wanted & self.allowed(&self.blocks[number], &groups, heading, flags);
            if allowed != 0 {
                return self.blocks[number].leaves[allowed.trailing_zeros() as usize].map(|field| One(field.into()));
            }
            (number, wanted) = (number + 1, u16::MAX);
        }
    }
}
