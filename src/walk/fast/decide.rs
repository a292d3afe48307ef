//! Between two moves: each agent runs leaves, and so asks and turns, until it wants to move.
//!
//! Agents differ in how many leaves that takes. All lanes run leaves together, and a lane whose agent has
//! decided sits the rest out.

// See `kernel.rs`.
#![allow(clippy::inline_always)]

use super::groups::{FLAGS, WORDS};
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
pub(super) struct Decision<V> {
    pub leaf: V,
    pub heading: V,
    pub flags: V,
    pub turns: V,
    /// `leaf::MOVES` and `leaf::COUNTS`, if any leaf of this round had them.
    pub ran: V,
    /// Whether the program reads flags, and whether an agent also stops when its root is next. These are known at
    /// compile time.
    pub has_flags: bool,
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
    /// The leaves of the block with this number that the answers at a heading allow, the flags aside.
    fn at(&self, number: usize, block: &Block, heading: V) -> V;
}

impl<V: Lanes> Decision<V> {
    #[inline(always)]
    pub fn decide(&mut self, blocks: &[Block], answers: &Answers<'_, V>, allowed: &impl Allowed<V>, live: V::Mask) {
        let (mut deciding, mut chosen, mut turns) = (live, self.leaf, V::splat(0));
        for _ in 0..LEAVES_A_ROUND {
            chosen = self.choose(blocks, answers, allowed, chosen.shr(leaf::NEXT));
            self.leaf = V::select(deciding, chosen, self.leaf);
            let running = chosen.only(deciding);
            self.heading = self.heading.add(running);
            turns = turns.add(running.and(V::splat(leaf::MOST_TURNS << leaf::TURNS)));
            if self.has_flags {
                let set = running.shr(leaf::SET - 2).and(V::splat(3 << 2));
                self.flags = self.flags.or(set).and_not(running.shr(leaf::CLEAR - 2));
            }
            self.ran = self.ran.or(running);
            deciding = deciding.and_not(chosen.any_of(leaf::MOVES));
            if self.stops_at_root {
                deciding = deciding.and(chosen.any_of(-1 << leaf::NEXT));
            }
            if deciding.is_empty() {
                break;
            }
        }
        (self.heading, self.turns) = (self.heading.and(V::splat(3)), self.turns.add(turns.shr(leaf::TURNS)));
    }

    /// The leaf that the tree beginning at leaf `first` reaches.
    #[inline(always)]
    fn choose(&self, blocks: &[Block], answers: &Answers<'_, V>, allowed: &impl Allowed<V>, mut first: V) -> V {
        let (zero, by_answers) = (V::splat(0), allowed.at(0, &blocks[0], self.heading));
        let mut found = self.left_of(&blocks[0], answers, by_answers, first);
        let mut chosen = found.first_leaf(&blocks[0]);
        for (number, block) in blocks.iter().enumerate().skip(1) {
            first = first.sub(V::splat(32));
            let left = self.left_of(block, answers, allowed.at(number, block, self.heading), first.max(zero));
            chosen = V::select(found.equal(zero), left.first_leaf(block), chosen);
            found = found.or(left);
        }
        chosen
    }

    /// Those of a block's `allowed` leaves that the flags allow too, from `first` on.
    #[inline(always)]
    fn left_of(&self, block: &Block, answers: &Answers<'_, V>, allowed: V, first: V) -> V {
        let mut left = allowed.and(V::splat(-1).shl_each(first));
        if !self.has_flags {
            return left;
        }
        let [neither, a, b, both, ..] = block.allowed[FLAGS].whole;
        left = left.and(self.flags.shr(2).one_of([neither, a, b, both]));
        if let Some((values, flag_bits)) = answers.gates {
            let state = self.heading.and(V::splat(3)).or(self.flags.and(V::splat(flag_bits)));
            for &(gate, [by_no, by_yes]) in &block.by_flag_gates {
                let is_yes = values[gate].get::<V>().shr_each(state).any_of(1);
                left = left.and_not(V::select(is_yes, V::splat(by_yes), V::splat(by_no)));
            }
        }
        left
    }
}
