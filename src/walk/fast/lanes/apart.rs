//! Thinking for AVX2, which needs seven instructions to look up a table. Its eight lanes think apart, as
//! plain numbers, so that a quick one costs nothing while the others finish.

use super::portable::One;
use super::{Compiled, Lanes, Mind, Sight};
use crate::walk::fast::senses::GROUPS;
use crate::walk::fast::tables::{Block, leaf};
use crate::walk::fast::think::{LEAVES_A_ROUND, flags_after};

/// The tables for 64 leaves, by the four bytes of [`packed`] answers.
pub struct WideBlock {
    allowed: [[u64; 256]; 4],
    leaves: [i32; 64],
}

impl WideBlock {
    /// Of one block or two.
    fn new(blocks: &[Block]) -> Self {
        let (mut groups, mut leaves) = ([[0; 32]; GROUPS], [0; 64]);
        for (block, first) in blocks.iter().zip([0, 32]) {
            leaves[first..first + 32].copy_from_slice(&block.leaves);
            for (wide, &narrow) in groups.as_flattened_mut().iter_mut().zip(block.allowed.as_flattened()) {
                *wide |= u64::from(narrow as u32) << first;
            }
        }
        let mut allowed = [[0; 256]; 4];
        for high in 0..8 {
            // A leaf's demands on the record and on the flags are independent, so each half can stand alone.
            let any_of = |values: [usize; 4]| values.iter().fold(0, |leaves, &value| leaves | groups[4][value]);
            let record = any_of([0, 4, 8, 12].map(|flags| flags + high % 4));
            let flags = any_of([0, 1, 2, 3].map(|record| record + high % 4 * 4));
            for (byte, by_high) in [groups[5][high], groups[6][high], record, flags].into_iter().enumerate() {
                for low in 0..32 {
                    allowed[byte][32 * high + low] = groups[byte][low] & by_high;
                }
            }
        }
        Self { allowed, leaves }
    }

    #[inline(always)]
    fn allowed(&self, answers: [u8; 4], flags: i32) -> u64 {
        let ([first, second, third, fourth], [a, b, c, d]) = (&self.allowed, answers.map(usize::from));
        first[a] & second[b] & third[c] & fourth[(d | (flags as usize) << 3) % 256]
    }
}

/// The first four groups, a byte each. Above them in those bytes are the visits, the freshest, the
/// record, and room for the flags.
#[inline(always)]
fn packed<V: Lanes>(sight: &Sight<V>, heading: i32) -> [[u8; 4]; 8] {
    let [a, b, c, d, record, visited, freshest] = sight.answers(V::splat(heading), V::splat(0));
    let low = a.and(V::splat(31)).or(b.shl(8).and(V::splat(31 << 8))).or(c.shl(16).and(V::splat(31 << 16)));
    let high = visited.shl(5).and(V::splat(7 << 5)).or(freshest.shl(13).and(V::splat(7 << 13))).or(record.shl(21));
    spill(low.or(d.shl(24)).or(high)).map(i32::to_le_bytes)
}

/// As `Mind::think_together`. The lanes take turns, a leaf at a time, so that the processor can overlap them.
#[inline(always)]
pub(super) fn think<V: Lanes, const FLAGS: bool>(program: &Compiled, mind: &mut Mind<V>, sight: &Sight<V>, live: u32) {
    /// The parts of a leaf that are added up over a round. Each has room to carry.
    const SUMMED: i32 = leaf::MOVES | leaf::COUNTS | leaf::MOST_TURNS << leaf::TURNS;
    let blocks = program.wide_blocks.get_or_init(|| program.blocks.chunks(2).map(WideBlock::new).collect());
    let answers = [packed(sight, 0), packed(sight, 1), packed(sight, 2), packed(sight, 3)];
    let (mut leaves, mut headings, mut flags) = (spill(mind.leaf), spill(mind.heading), spill(mind.flags));
    let (mut sums, mut thinking, near) = ([0; 8], live, &blocks[0]);
    for _ in 0..LEAVES_A_ROUND {
        let mut waiting = thinking;
        while waiting != 0 {
            let lane = waiting.trailing_zeros() as usize % 8;
            let (first, heading) = ((leaves[lane] as u32 >> leaf::NEXT) as usize, headings[lane] & 3);
            let (answers, own_flags) = (answers[heading as usize][lane], if FLAGS { flags[lane] } else { 0 });
            let allowed = near.allowed(answers, own_flags) & u64::MAX << (first % 64);
            let chosen = if first < 64 && allowed != 0 {
                near.leaves[allowed.trailing_zeros() as usize]
            } else {
                choose_far(blocks, answers, own_flags, first)
            };
            (leaves[lane], headings[lane]) = (chosen, heading + chosen);
            sums[lane] += chosen & SUMMED;
            if FLAGS {
                flags[lane] = flags_after(One(own_flags), One(chosen)).0;
            }
            thinking ^= u32::from(chosen & leaf::MOVES != 0) << lane;
            waiting &= waiting - 1;
        }
        if thinking == 0 {
            break;
        }
    }
    let sums = V::load(&sums);
    (mind.leaf, mind.heading, mind.flags) = (V::load(&leaves), V::load(&headings).and(V::splat(3)), V::load(&flags));
    mind.turns = mind.turns.add(sums.shr(leaf::TURNS));
    mind.ran = sums.with(sums.any_of(7 * leaf::COUNTS), leaf::COUNTS);
}

/// For the few programs that have over 64 leaves.
#[cold]
fn choose_far(blocks: &[WideBlock], answers: [u8; 4], flags: i32, first: usize) -> i32 {
    let within = |(number, block): (usize, &WideBlock)| {
        let allowed = block.allowed(answers, flags) & u64::MAX << first.saturating_sub(64 * number);
        block.leaves.get(allowed.trailing_zeros() as usize).copied()
    };
    blocks.iter().enumerate().skip(first / 64).find_map(within).expect("a tree reaches one of its leaves")
}

#[inline(always)]
pub(super) fn spill<V: Lanes>(vector: V) -> [i32; 8] {
    let mut lanes = [0; 8];
    vector.store(&mut lanes);
    lanes
}
