//! Between two moves: each agent runs leaves, and so asks and turns, until it wants to move.
//!
//! Agents differ in how many leaves that takes. All lanes run leaves together, and a lane whose agent has
//! decided sits the rest out.

// See `kernel.rs`.
#![allow(clippy::inline_always)]

use super::groups::{self, WORDS};
use super::lanes::{Lanes, Mask, Stored};
use super::tables::{Block, leaf};

/// The most leaves that a round runs. An agent that has not moved by then goes on in the next.
const LEAVES_A_ROUND: usize = 5;

/// What an agent senses from its cell, whichever way it faces.
pub(super) struct Answers<'a, V> {
    /// The words that `groups` describes.
    pub words: [V; WORDS],
    /// How many of them the program may read. This is known at compile time.
    pub in_use: usize,
    /// The values of the circuit's gates, and the bits of the flags that they depend on. It is `None` at compile
    /// time in the copies of the kernel that have no circuit.
    pub gates: Option<(&'a [Stored], i32)>,
}

/// The part of a walk's state that running leaves changes.
pub(super) struct Decision<V: Lanes> {
    pub leaf: V,
    pub heading: V,
    pub flags: V,
    pub turns: V,
    /// The lanes that ran a leaf with `leaf::COUNTS` in this round.
    pub counted: V::Mask,
    pub has_flags: bool,
    /// Whether an agent also stops when its root is next. This is known at compile time.
    pub stops_at_root: bool,
}

/// A gate's answers at the four headings, twice over. Shifted right by a heading, its low bits are a ring.
#[inline(always)]
pub(super) fn twice_over<V: Lanes>(gate: &Stored) -> V {
    let answers = gate.get::<V>().and(V::splat(15));
    answers.or(answers.shl(4))
}

/// A way to look the answers up in a program's tables.
pub(super) trait Allowed<V> {
    /// The leaves of the block with this number that the answers allow, the flags aside. The heading is in the low
    /// two bits.
    fn at(&self, number: usize, block: &Block, heading: V) -> V;
}

impl<V: Lanes> Decision<V> {
    #[inline(always)]
    pub fn decide(&mut self, blocks: &[Block], answers: &Answers<'_, V>, allowed: &impl Allowed<V>, live: V::Mask) {
        // The first two are the usual cases, and each has a loop of its own with few branches.
        match (blocks, self.has_flags) {
            ([only], false) if only.eights <= 2 => self.run::<16, false>(only, &[], answers, allowed, live),
            ([only], false) => self.run::<32, false>(only, &[], answers, allowed, live),
            _ => self.run::<32, true>(&blocks[0], &blocks[1..], answers, allowed, live),
        }
    }

    #[inline(always)]
    fn run<const LEAVES: usize, const FLAGS: bool>(
        &mut self,
        block: &Block,
        later: &[Block],
        answers: &Answers<'_, V>,
        allowed: &impl Allowed<V>,
        mut deciding: V::Mask,
    ) {
        /// The fields of a leaf that are added up, all in one number with the heading. Each has room to grow.
        const SUMMED: i32 = 3 | leaf::COUNTS | leaf::MOST_TURNS << leaf::TURNS;
        let (zero, mut sums) = (V::splat(0), self.heading);
        for _ in 0..LEAVES_A_ROUND {
            let mut first = self.leaf.shr(leaf::NEXT);
            let mut found = self.left_of::<FLAGS>(block, answers, allowed.at(0, block, sums), first, sums);
            let mut chosen = found.first_leaf::<LEAVES>(block);
            for (block, number) in later.iter().zip(1..) {
                first = first.sub(V::splat(32));
                let left = self.left_of::<FLAGS>(block, answers, allowed.at(number, block, sums), first.max(zero), sums);
                let leaf = if block.eights <= 2 { left.first_leaf::<16>(block) } else { left.first_leaf::<32>(block) };
                (chosen, found) = (V::select(found.equal(zero), leaf, chosen), found.or(left));
            }
            self.leaf = V::select(deciding, chosen, self.leaf);
            sums = sums.add(chosen.and(V::splat(SUMMED).only(deciding)));
            if FLAGS && self.has_flags {
                let set = chosen.only(deciding).shr(leaf::SET - 2).and(V::splat(3 << 2));
                self.flags = self.flags.or(set).and_not(chosen.only(deciding).shr(leaf::CLEAR - 2));
            }
            deciding = deciding.and_not(chosen.any_of(leaf::MOVES));
            if self.stops_at_root {
                deciding = deciding.and(chosen.any_of(-1 << leaf::NEXT));
            }
            if deciding.is_empty() {
                break;
            }
        }
        (self.heading, self.turns) = (sums.and(V::splat(3)), self.turns.add(sums.shr(leaf::TURNS)));
        self.counted = sums.any_of(7 * leaf::COUNTS);
    }

    /// Those of a block's `allowed` leaves that the flags allow too, from `first` on.
    #[inline(always)]
    fn left_of<const FLAGS: bool>(&self, block: &Block, answers: &Answers<'_, V>, allowed: V, first: V, heading: V) -> V {
        let mut left = allowed.and(V::splat(-1).shl_each(first));
        if !FLAGS {
            return left;
        }
        let [neither, a, b, both, ..] = block.allowed[groups::FLAGS].whole;
        left = left.and(self.flags.shr(2).one_of([neither, a, b, both]));
        if let Some((values, flag_bits)) = answers.gates {
            let state = heading.and(V::splat(3)).or(self.flags.and(V::splat(flag_bits)));
            for &(gate, [by_no, by_yes]) in &block.by_flag_gates {
                let is_yes = values[gate].get::<V>().shr_each(state).any_of(1);
                left = left.and_not(V::select(is_yes, V::splat(by_yes), V::splat(by_no)));
            }
        }
        left
    }
}
