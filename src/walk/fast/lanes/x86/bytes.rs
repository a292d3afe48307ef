//! Choosing a leaf with AVX2, which can look up bytes in a table of 16 but no wider table of numbers.
//!
//! A lane has four bytes, so one look-up serves eight leaves for all four headings. That is done once
//! a round, and each leaf of the round then only picks its heading.

use std::array::from_fn;

use crate::walk::fast::decide::{Answers, Choose};
use crate::walk::fast::lanes::Lanes;
use crate::walk::fast::tables::{Block, Compiled};

/// Programs with more blocks of leaves than this walk one at a time.
pub const MOST_BLOCKS: usize = 4;
/// Each look-up's group of answers, and the first of the 16 values that it covers.
const LOOK_UPS: [(usize, usize); 11] =
    [(0, 0), (0, 16), (1, 0), (1, 16), (2, 0), (2, 16), (3, 0), (3, 16), (4, 0), (5, 0), (6, 0)];

/// What choosing asks of a vector. Bytes move only within each run of four lanes, which is 16 bytes.
pub(super) trait Bytes: Lanes {
    /// The same bytes in every run.
    fn repeat(bytes: &[u8; 16]) -> Self;
    /// Each byte becomes `self[index % 16]`, or 0 where the index has its top bit.
    fn shuffle(self, index: Self) -> Self;
    /// `self[index % 8]`, by whole lanes.
    fn permute(self, index: Self) -> Self;
    fn add_bytes(self, other: Self) -> Self;
    /// The 16-bit words of one and then of the other, as bytes.
    fn narrow(self, other: Self) -> Self;
    /// The bytes or words of half a run, from one and from the other in turn.
    fn zip_low_bytes(self, other: Self) -> Self;
    fn zip_high_bytes(self, other: Self) -> Self;
    fn zip_low_words(self, other: Self) -> Self;
    fn zip_high_words(self, other: Self) -> Self;
    /// The number of the lowest bit that is set.
    fn lowest_bit(self) -> Self;
}

/// A [`Block`] as the leaves that answers rule out.
pub struct ByteBlock {
    /// For each eight leaves, a table for each of `LOOK_UPS`.
    by_answers: [[[u8; 16]; LOOK_UPS.len()]; 4],
    /// Some gates of the circuit, each with a table for each eight leaves.
    by_gates: Vec<(usize, [[u8; 16]; 4])>,
    /// How many of those eights are in use.
    eights: usize,
    /// Flags change within a round, so they are looked up for each leaf.
    by_flags: [i32; 8],
}

impl ByteBlock {
    fn new(block: &Block) -> Self {
        // A leaf's demands on the record and on the flags are independent, so each can stand alone.
        let allowed_by = |values: [usize; 4]| values.iter().fold(0, |all, &value| all | block.allowed[4][value]);
        let by_flags = from_fn(|flags| !allowed_by([0, 1, 2, 3].map(|record| flags % 4 * 4 + record)));
        let mut allowed = block.allowed;
        for (record, leaves) in allowed[4][..4].iter_mut().enumerate() {
            *leaves = allowed_by([0, 4, 8, 12].map(|flags| flags + record));
        }
        let used = allowed[4][..4].iter().fold(0, |all, leaves| all | leaves);
        let eights = 4 - used.leading_zeros() as usize / 8;
        let mut by_answers = [[[0; 16]; LOOK_UPS.len()]; 4];
        for (eight, tables) in by_answers[..eights].iter_mut().enumerate() {
            for (table, (group, first)) in tables.iter_mut().zip(LOOK_UPS) {
                for (byte, leaves) in table.iter_mut().zip(&allowed[group][first..]) {
                    *byte = !(leaves >> (8 * eight)) as u8;
                }
            }
        }
        let bytes = |allowed: &[i32; 32]| from_fn(|eight| from_fn(|value| !(allowed[value] >> (8 * eight)) as u8));
        let by_gates = block.allowed_by_gates.iter().map(|(gate, allowed)| (*gate, bytes(allowed))).collect();
        Self { by_answers, by_gates, eights, by_flags }
    }

    /// The leaves that are ruled out at each heading.
    #[inline(always)]
    fn ruled_out<V: Bytes>(&self, indices: &[V], answers: &Answers<'_, V>) -> [V; 4] {
        let mut eights = [V::splat(-1); 4];
        for (number, (eight, tables)) in eights.iter_mut().zip(&self.by_answers).enumerate() {
            if number < self.eights {
                *eight = V::splat(0);
                for (table, &index) in tables.iter().zip(indices) {
                    *eight = eight.or(V::repeat(table).shuffle(index));
                }
            }
        }
        if let Some((values, _)) = answers.gates {
            for (gate, tables) in &self.by_gates {
                let index = turned(Answers::byte_of(values, *gate), 0, 15);
                for (eight, table) in eights.iter_mut().zip(tables) {
                    *eight = eight.or(V::repeat(table).shuffle(index));
                }
            }
        }
        let [a, b, c, d] = eights;
        let (low, high) = ([a.zip_low_bytes(b), c.zip_low_bytes(d)], [a.zip_high_bytes(b), c.zip_high_bytes(d)]);
        [
            low[0].zip_low_words(low[1]),
            low[0].zip_high_words(low[1]),
            high[0].zip_low_words(high[1]),
            high[0].zip_high_words(high[1]),
        ]
    }
}

/// The leaves that are ruled out this round, for each block and heading.
pub(super) struct RuledOut<'a, V, const FLAGS: bool> {
    blocks: &'a [Block],
    answers: &'a Answers<'a, V>,
    byte_blocks: &'a [ByteBlock],
    leaves: [[V; 4]; MOST_BLOCKS],
}

impl<'a, V: Bytes, const FLAGS: bool> RuledOut<'a, V, FLAGS> {
    #[inline(always)]
    pub fn new<const TRAIL: bool>(program: &'a Compiled, answers: &'a Answers<'a, V>) -> Self {
        let byte_blocks = program.byte_blocks.get_or_init(|| program.blocks.iter().map(ByteBlock::new).collect());
        let (indices, mut leaves) = (indices(answers), [[V::splat(0); 4]; MOST_BLOCKS]);
        for (leaves, block) in leaves.iter_mut().zip(byte_blocks) {
            *leaves = block.ruled_out(&indices[..if TRAIL { LOOK_UPS.len() } else { LOOK_UPS.len() - 2 }], answers);
        }
        Self { blocks: &program.blocks, answers, byte_blocks, leaves }
    }
}

impl<V: Bytes, const FLAGS: bool> Choose<V> for RuledOut<'_, V, FLAGS> {
    #[inline(always)]
    fn choose(&self, first: V, heading: V, flags: V) -> V {
        let (vertical, backward, mut chosen) = (heading.any_of(1), heading.any_of(2), V::splat(0));
        for (number, (block, &[east, south, west, north])) in
            self.byte_blocks.iter().zip(&self.leaves).enumerate().rev()
        {
            let mut out = V::select(backward, V::select(vertical, north, west), V::select(vertical, south, east));
            if FLAGS {
                out = out.or(V::load(&block.by_flags).permute(flags.shr(2)));
            }
            out = out.or(self.answers.ruled_out_by_flag_gates(&self.blocks[number], heading, flags));
            let skipped = first.sub(V::splat(32 * number as i32)).max(V::splat(0));
            let allowed = V::splat(-1).shl_each(skipped).and_not(out);
            let (index, leaves) = (allowed.lowest_bit(), &self.blocks[number].leaves);
            let mut leaf = V::load(leaves).permute(index);
            for eight in 1..4 {
                if eight < block.eights {
                    let later = V::load(&leaves[8 * eight..]).permute(index);
                    leaf = V::select(index.greater(V::splat(8 * eight as i32 - 1)), later, leaf);
                }
            }
            chosen = V::select(allowed.equal(V::splat(0)), chosen, leaf);
        }
        chosen
    }
}

/// The index for each of `LOOK_UPS`. A run of 16 bytes has four agents facing east, then south, west and north.
#[inline(always)]
fn indices<V: Bytes>(answers: &Answers<'_, V>) -> [V; LOOK_UPS.len()] {
    let by_heading = V::repeat(&[0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15]);
    let map = [answers.map[0].shuffle(by_heading), answers.map[1].shuffle(by_heading)];
    let goal = turned(answers.goal, 0, 15).or(turned(answers.goal, 1, 1).shl(4));
    let record = turned(answers.goal, 2, 1).or(spread(answers.at_record, 0));
    let (first, second, third) = (halves(group(map, 0)), halves(group(map, 1)), halves(group(map, 2)));
    let (goal, trail) = (halves(goal), [turned(answers.trail, 0, 15), turned(answers.trail, 1, 15)]);
    [first[0], first[1], second[0], second[1], third[0], third[1], goal[0], goal[1], record, trail[0], trail[1]]
}

/// One group of the precomputed senses.
#[inline(always)]
fn group<V: Bytes>(map: [V; 2], number: i32) -> V {
    let five_bits = V::splat(0x001f_001f);
    map[0].shr(5 * number).and(five_bits).narrow(map[1].shr(5 * number).and(five_bits))
}

/// Indices for the two halves of a table of 32. The half that a value is not in gives 0.
#[inline(always)]
fn halves<V: Bytes>(values: V) -> [V; 2] {
    [values.add_bytes(V::repeat(&[128 - 16; 16])), values.add_bytes(V::repeat(&[0_u8.wrapping_sub(16); 16]))]
}

/// One byte of each agent, for every heading.
#[inline(always)]
fn spread<V: Bytes>(lanes: V, byte: u8) -> V {
    lanes.shuffle(V::splat(i32::from_le_bytes([byte, byte + 4, byte + 8, byte + 12])))
}

/// Some `bits` of a byte of answers that turn with the agent.
#[inline(always)]
fn turned<V: Bytes>(lanes: V, byte: u8, bits: u8) -> V {
    spread(lanes, byte).shr_each(V::load(&[0, 1, 2, 3, 0, 1, 2, 3])).and(V::repeat(&[bits; 16]))
}
