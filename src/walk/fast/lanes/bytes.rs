//! Choosing a leaf with AVX2 or NEON, which look up every byte of a register in a table of 16 at once.
//!
//! A lane has two bytes, so one look-up serves eight leaves for two headings. All four headings are looked up once
//! a round, and each leaf of the round then only picks its heading.

use super::vector::{Lanes, Stored};
use crate::walk::fast::decide::{Answers, Choose, Decide, Decision};
use crate::walk::fast::groups::{GROUPS, goal, sight};
use crate::walk::fast::leaf::Leaf;
use crate::walk::fast::senses::Senses;
use crate::walk::fast::tables::{BLOCK, Block, Compiled, DE_BRUIJN};

pub(super) trait Bytes: Lanes {
    /// Each byte becomes its entry of the table. The bytes are under 16.
    fn look_up_bytes(self, table: &[u8; 16]) -> Self;
    /// Each lane becomes the table's entry for its low byte, or 0 if that is 16 or more.
    fn look_up(self, table: &[u8; 16]) -> Self;
    /// The low bytes of both vectors side by side, and their high bytes.
    fn transpose(self, other: Self) -> [Self; 2];
    /// Subtracts byte by byte, and stops at 0.
    fn less_bytes(self, other: Self) -> Self;
    /// Each byte becomes the bits from its number up, which are none from 8 on.
    fn ones_from(self) -> Self;
}

impl<V: Bytes> Decide for V {
    /// Runs the copy of the loop that leaves out what this program does not need.
    #[inline(always)]
    fn decide(decision: &mut Decision<V>, program: &Compiled, answers: &Answers<'_, V>, room: &mut [[Stored; 4]]) {
        let groups = groups(answers.senses);
        let is_plain = !decision.keeps_flags && program.kinds.len() == 1;
        let first = allowed(&program.blocks[0], &groups, answers);
        match &program.blocks[..] {
            [_] if is_plain => decision.decide(&Plain { program, allowed: [first] }),
            [_, second] if is_plain => {
                decision.decide(&Plain { program, allowed: [first, allowed(second, &groups, answers)] });
            }
            blocks => {
                for (number, stored) in room.iter_mut().enumerate() {
                    for (stored, leaves) in stored.iter_mut().zip(allowed(&blocks[number + 1], &groups, answers)) {
                        stored.set(leaves);
                    }
                }
                decision.decide(&General { program, answers, first, later: room });
            }
        }
    }
}

/// The search for the first leaf that is allowed, one block after another.
struct Search<V> {
    /// For each eight leaves of the next block, how many come before the tree's first.
    skipped: V,
    /// In the low byte.
    kind: V,
    /// A mask of the lanes that have found no leaf yet.
    missing: V,
}

impl<V: Bytes> Search<V> {
    #[inline(always)]
    fn new(first: V, block: &Block, allowed: V) -> Self {
        let skipped = first.or(first.shl(8)).less_bytes(V::splat(8 << 8));
        let allowed = allowed.and(skipped.ones_from());
        Self { skipped, kind: first_kind(block, allowed), missing: allowed.is_zero() }
    }

    #[inline(always)]
    fn go_on(&mut self, block: &Block, allowed: V) {
        self.skipped = self.skipped.less_bytes(V::splat(0x0101 * BLOCK as i32));
        let allowed = allowed.and(self.skipped.ones_from());
        self.kind = V::select(self.missing, first_kind(block, allowed), self.kind);
        self.missing = self.missing.and(allowed.is_zero());
    }

    #[inline(always)]
    fn leaf(&self, kinds: &[Leaf<[u8; 16]>]) -> Leaf<V> {
        let none = V::splat(0);
        let mut kind = self.kind;
        let mut leaf = with_kind(Leaf { next: none, turning: none, effects: none, after: none }, kind, &kinds[0]);
        for sixteen in &kinds[1..] {
            kind = kind.sub(V::splat(16));
            leaf = with_kind(leaf, kind, sixteen);
        }
        leaf
    }
}

/// The kind of the first leaf that is allowed; any kind if there is none.
#[inline(always)]
fn first_kind<V: Bytes>(block: &Block, allowed: V) -> V {
    allowed.and(V::splat(0).sub(allowed)).mul(V::splat(DE_BRUIJN.into())).shr(12).look_up_bytes(&block.kinds)
}

/// For a program of so many blocks, with no flags and up to sixteen kinds of leaf.
struct Plain<'a, V, const BLOCKS: usize> {
    program: &'a Compiled,
    /// The leaves that are allowed this round, by block and heading.
    allowed: [[V; 4]; BLOCKS],
}

impl<V: Bytes, const BLOCKS: usize> Choose<V> for Plain<'_, V, BLOCKS> {
    const HAS_FLAGS: bool = false;

    #[inline(always)]
    fn choose(&self, first: V, heading: V, _: V) -> Leaf<V> {
        let mut search = Search::new(first, &self.program.blocks[0], heading.pick(self.allowed[0]));
        for number in 1..BLOCKS {
            search.go_on(&self.program.blocks[number], heading.pick(self.allowed[number]));
        }
        search.leaf(&self.program.kinds[..1])
    }
}

struct General<'a, V> {
    program: &'a Compiled,
    answers: &'a Answers<'a, V>,
    /// The leaves that are allowed this round at each heading, the flags aside: in the first block, and in the others.
    first: [V; 4],
    later: &'a [[Stored; 4]],
}

impl<V: Bytes> General<'_, V> {
    #[inline(always)]
    fn with_flags(&self, block: &Block, allowed: [V; 4], heading: V, flags: V) -> V {
        let by_flags = flags.or(flags.shl(8)).or(V::splat(1 << 8)).look_up_bytes(&block.by_flags_in_bytes);
        heading.pick(allowed).and(by_flags).and_not(self.answers.ruled_out_by_flag_gates(block, heading, flags))
    }
}

impl<V: Bytes> Choose<V> for General<'_, V> {
    #[inline(always)]
    fn choose(&self, first: V, heading: V, flags: V) -> Leaf<V> {
        let blocks = &self.program.blocks[..=self.later.len()];
        let mut search = Search::new(first, &blocks[0], self.with_flags(&blocks[0], self.first, heading, flags));
        for (number, [east, south, west, north]) in self.later.iter().enumerate() {
            let block = &blocks[number + 1];
            let allowed = [east.get(), south.get(), west.get(), north.get()];
            search.go_on(block, self.with_flags(block, allowed, heading, flags));
        }
        search.leaf(&self.program.kinds)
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

/// The leaves of a block that the answers allow at each heading.
#[inline(always)]
fn allowed<V: Bytes>(block: &Block, groups: &[[V; 2]; GROUPS], answers: &Answers<'_, V>) -> [V; 4] {
    let low = allowed_of_eight(block, 0, groups, answers);
    let high = if block.is_half_empty { [V::splat(0); 2] } else { allowed_of_eight(block, 1, groups, answers) };
    let mut eights = [low, high];
    if let Some((values, _)) = answers.gates {
        for (gate, table) in &block.by_gates {
            let group = ring(values[*gate].get::<V>().only(15));
            eights =
                [restricted(eights[0], &table.by_eights[0], group), restricted(eights[1], &table.by_eights[1], group)];
        }
    }
    let [low, high] = eights;
    let ([east, south], [west, north]) = (low[0].transpose(high[0]), low[1].transpose(high[1]));
    [east, south, west, north]
}

#[inline(always)]
fn allowed_of_eight<V: Bytes>(
    block: &Block,
    eight: usize,
    groups: &[[V; 2]; GROUPS],
    answers: &Answers<'_, V>,
) -> [V; 2] {
    let mut allowed = [V::splat(-1); 2];
    for (table, &group) in block.by_groups[..answers.groups_in_use].iter().zip(groups) {
        allowed = restricted(allowed, &table.by_eights[eight], group);
    }
    allowed
}

#[inline(always)]
fn restricted<V: Bytes>(allowed: [V; 2], table: &[u8; 16], group: [V; 2]) -> [V; 2] {
    [allowed[0].and(group[0].look_up_bytes(table)), allowed[1].and(group[1].look_up_bytes(table))]
}

/// The values of the groups, with a byte for each heading: east and south, then west and north.
#[inline(always)]
fn groups<V: Lanes>(senses: Senses<V>) -> [[V; 2]; GROUPS] {
    let Senses { sight, ground, at_record, toward, aside, visited, freshest } = senses;
    let (sight, ground, toward) = (halves(sight), halves(ground), ring(toward));
    // Opposite headings are aside together.
    let shared = aside.mul(V::splat(0x0102)).only(0x0101 << goal::ASIDE).with(at_record, 0x0101 << goal::AT_RECORD);
    let mut record = [shared; 2];
    for half in 0..2 {
        let open = sight[1][half].only(0x0101 << (sight::OPEN - 4));
        record[half] = shared.or(toward[half].only(0x0101 << goal::AHEAD)).or(open);
    }
    [sight[0], sight[1], ground[0], ground[1], toward, record, ring(visited), ring(freshest)]
}

/// The groups in the low and the high halves of some bytes.
#[inline(always)]
fn halves<V: Lanes>([first, second]: [V; 2]) -> [[V; 2]; 2] {
    [[first.only(0x0f0f), second.only(0x0f0f)], [first.shr(4).only(0x0f0f), second.shr(4).only(0x0f0f)]]
}

/// Given a bit for each way, the group that has the answers ahead, right, behind and left.
#[inline(always)]
fn ring<V: Lanes>(ways: V) -> [V; 2] {
    // The product has copies of the four bits, from which the high byte takes them turned by one.
    let first = ways.mul(V::splat(0x0881)).only(0x0f0f);
    [first, first.or(first.shl(4)).shr(2).only(0x0f0f)]
}
