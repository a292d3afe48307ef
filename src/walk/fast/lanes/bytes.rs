//! Choosing a leaf with AVX2 or NEON, which look up every byte of a register in a table of 16 at once.
//!
//! A lane has two bytes, so one look-up serves eight leaves for two headings. All four headings are looked up once
//! a round, and each leaf of the round then only picks its heading.

use super::{Lanes, Stored};
use crate::walk::fast::Compiled;
use crate::walk::fast::decide::{Answers, Choose, Leaf, ring};
use crate::walk::fast::groups::GROUPS;
use crate::walk::fast::tables::{BLOCK, Block, DE_BRUIJN, Table};

pub(super) trait Bytes: Lanes {
    /// Each byte becomes its entry of the table. The bytes are under 16.
    fn look_up_bytes(self, table: &[u8; 16]) -> Self;
    /// Each lane becomes the table's entry for its low byte, or 0 if that is 16 or more.
    fn look_up(self, table: &[u8; 16]) -> Self;
    /// The low bytes of both vectors side by side, and their high bytes.
    fn transpose(self, other: Self) -> [Self; 2];
}

/// The leaves that are allowed this round at each heading, the flags aside.
pub(super) struct ByHeading<'a, V> {
    program: &'a Compiled,
    answers: &'a Answers<'a, V>,
    first: [V; 4],
    later: &'a [[Stored; 4]],
}

impl<'a, V: Bytes> ByHeading<'a, V> {
    #[inline(always)]
    pub fn new(program: &'a Compiled, answers: &'a Answers<'a, V>, room: &'a mut [[Stored; 4]]) -> Self {
        let groups = answers.groups();
        for (number, stored) in room.iter_mut().enumerate() {
let block = &program.blocks[number + 1];
            for (stored, leaves) in stored.iter_mut().zip(allowed(block, &groups, answers)) {
                stored.set(leaves);
            }
        }
        Self { program, answers, first: allowed(&program.blocks[0], &groups, answers), later: room }
    }

    /// The kind of the first leaf of a block that is among `allowed` and that the flags allow, and a mask of the lanes
    /// that have no such leaf.
    #[inline(always)]
    fn kind_in(&self, block: &Block, mut allowed: V, heading: V, flags: V) -> (V, V) {
        if self.program.reads_flags {
            let both_bytes = flags.mul(V::splat(0x0101)).add(V::splat(0x0100));
            allowed = allowed.and(both_bytes.look_up_bytes(&block.by_flags_in_bytes));
            allowed = allowed.and_not(self.answers.ruled_out_by_flag_gates(block, heading, flags));
        }
        (allowed.lowest().mul(V::splat(DE_BRUIJN.into())).shr(12).look_up(&block.kinds), allowed.is_zero())
    }
}

impl<V: Bytes> Choose<V> for ByHeading<'_, V> {
    #[inline(always)]
    fn choose(&self, first: V, heading: V, flags: V) -> Leaf<V> {
        let Compiled { blocks, kinds, .. } = self.program;
        let (mut kind, mut missing) =
            self.kind_in(&blocks[0], heading.pick(self.first).and(first.ones_from(0)), heading, flags);
        for (number, [east, south, west, north]) in (1..).zip(self.later) {
            let allowed = heading.pick([east.get(), south.get(), west.get(), north.get()]);
            let allowed = allowed.and(first.ones_from((BLOCK * number) as i32));
            let (found, none) = self.kind_in(&blocks[number], allowed, heading, flags);
            (kind, missing) = (V::select(missing, found, kind), missing.and(none));
        }
        let none = V::splat(0);
        let mut leaf = with_kind(Leaf { next: none, turning: none, effects: none, after: none }, kind, &kinds[0]);
        for sixteen in &kinds[1..] {
            kind = kind.sub(V::splat(16));
            leaf = with_kind(leaf, kind, sixteen);
        }
        leaf
    }
}

/// Fills in the lanes whose kind is one of these sixteen.
#[inline(always)]
fn with_kind<V: Bytes>(leaf: Leaf<V>, kind: V, sixteen: &Leaf<[u8; 16]>) -> Leaf<V> {
    Leaf {
        next: leaf.next.or(kind.look_up(&sixteen.next)),
        turning: leaf.turning.or(kind.look_up(&sixteen.turning)),
        effects: leaf.effects.or(kind.look_up(&sixteen.effects)),
        after: leaf.after.or(kind.look_up(&sixteen.after)),
    }
}

#[inline(always)]
fn allowed<V: Bytes>(block: &Block, groups: &[[V; 2]; GROUPS], answers: &Answers<'_, V>) -> [V; 4] {
    let mut allowed = [[V::splat(-1); 2]; 2];
    for (table, &group) in block.by_groups[..answers.groups_in_use].iter().zip(groups) {
        restrict(&mut allowed, table, group);
    }
    if let Some((values, _)) = answers.gates {
        for (gate, table) in &block.by_gates {
            restrict(&mut allowed, table, ring(values[*gate].get::<V>().only(15)));
        }
    }
    let [low, high] = allowed;
    let ([east, south], [west, north]) = (low[0].transpose(high[0]), low[1].transpose(high[1]));
    [east, south, west, north]
}

/// `allowed` has a vector for each eight leaves and each pair of headings.
#[inline(always)]
fn restrict<V: Bytes>(allowed: &mut [[V; 2]; 2], table: &Table, [first, second]: [V; 2]) {
    for (allowed, bytes) in allowed.iter_mut().zip(&table.by_eights) {
        *allowed = [allowed[0].and(first.look_up_bytes(bytes)), allowed[1].and(second.look_up_bytes(bytes))];
    }
}
