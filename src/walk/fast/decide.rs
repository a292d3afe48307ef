//! Between two moves: each agent runs leaves, and so asks and turns, until it wants to move.
//!
//! Agents differ in how many leaves that takes. All lanes run leaves together, and a lane whose agent has
//! decided sits the rest out.

// See `kernel.rs`.
#![allow(clippy::inline_always)]

use super::groups::sight;
use super::lanes::{Lanes, Stored};
use super::tables::Block;

/// The most leaves that a round runs. An agent that has not moved by then goes on in the next.
const LEAVES_A_ROUND: usize = 5;

/// A leaf stands for all the actions up to the next question or second move.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Leaf<T> {
    /// The first leaf of the tree that runs next.
    pub next: T,
    /// The other fields are a byte each, with the bits that `leaf` names.
    pub turning: T,
    pub effects: T,
    pub after: T,
}

impl<T> Leaf<T> {
    #[inline(always)]
    pub fn map<U>(self, change: impl Fn(T) -> U) -> Leaf<U> {
        let Self { next, turning, effects, after } = self;
        Leaf { next: change(next), turning: change(turning), effects: change(effects), after: change(after) }
    }
}

pub(super) mod leaf {
    /// `turning` has the quarters clockwise before the move in its lowest two bits, and from this bit on the count of
    /// all the leaf's turns. `after` has the same of the turns that follow the move. The gap lets a round add them up.
    pub const TURNS: i32 = 5;
    pub const MOST_TURNS: i32 = 7;
    /// In `after`, for a diagonal move: the quarters clockwise from the heading to the move's other half, 1 or 3.
    pub const SIDE: i32 = 2;
    /// The rest are in `effects`.
    pub const MOVES: i32 = 1;
    /// A question on the way to this leaf compares counts of visits.
    pub const COUNTS: i32 = 2;
    /// Two bits each: flags to set, and flags to clear.
    pub const SET: i32 = 2;
    pub const CLEAR: i32 = 4;
}

/// What an agent senses from its cell, whichever way it faces.
#[derive(Clone, Copy)]
pub(super) struct Senses<V> {
    /// The precomputed bytes: facing east and south, and facing west and north.
    pub sight: [V; 2],
    pub ground: [V; 2],
    /// A mask.
    pub at_record: V,
    /// The rest have a bit for each way, from the east. At a heading that is `aside`, the goal is further to a side
    /// than it is ahead or behind.
    pub toward: V,
    pub aside: V,
    pub visited: V,
    pub freshest: V,
}

impl<V: Lanes> Senses<V> {
    /// A mask for each way from the east, of the lanes that have a wall there.
    #[inline(always)]
    pub fn walls(&self) -> [V; 4] {
        let ([first, second], low, high) = (self.sight, 1 << sight::OPEN, 0x100 << sight::OPEN);
        [first.only(low).is_zero(), first.only(high).is_zero(), second.only(low).is_zero(), second.only(high).is_zero()]
    }
}

/// A bit for each of four masks.
#[inline(always)]
pub(super) fn four_bits<V: Lanes>([a, b, c, d]: [V; 4]) -> V {
    a.only(1).with(b, 2).or(c.only(4).with(d, 8))
}

/// All that a program's tables are looked up with.
pub(super) struct Answers<'a, V> {
    pub senses: Senses<V>,
    /// How many groups the program may read. This is known at compile time.
    pub groups_in_use: usize,
    /// The values of the circuit's gates, and the bits of the flags that they depend on. It is `None` at compile
    /// time in the copies of the kernel that have no circuit.
    pub gates: Option<(&'a [Stored], i32)>,
}

impl<V: Lanes> Answers<'_, V> {
    /// The leaves of a block that are ruled out by the senses of the circuit that read flags.
    #[inline(always)]
    pub fn ruled_out_by_flag_gates(&self, block: &Block, heading: V, flags: V) -> V {
        let mut ruled_out = V::splat(0);
        if let Some((values, flag_bits)) = self.gates {
            for &(gate, [by_no, by_yes]) in &block.by_flag_gates {
                let is_no = values[gate].get::<V>().and(heading.only(3).or(flags.only(flag_bits)).bit()).is_zero();
                ruled_out = ruled_out.or(V::select(is_no, V::splat(by_no.into()), V::splat(by_yes.into())));
            }
        }
        ruled_out
    }
}

/// A way to run one of the program's trees.
pub(super) trait Choose<V> {
    /// If not, it is only for walks that keep no flags.
    const HAS_FLAGS: bool = true;

    /// The leaf that the tree beginning at leaf `first` reaches. The heading is in the low two bits.
    fn choose(&self, first: V, heading: V, flags: V) -> Leaf<V>;
}

/// The part of a walk's state that running leaves changes.
pub(super) struct Decision<V> {
    pub next: V,
    /// These two gather the bits of every leaf of this round.
    pub after: V,
    pub effects: V,
    pub heading: V,
    pub flags: V,
    pub turns: V,
    /// A mask of the lanes that have a walk.
    pub live: V,
    pub keeps_flags: bool,
    /// Whether an agent also stops when its root is next. This is known at compile time.
    pub stops_at_root: bool,
}

impl<V: Lanes> Decision<V> {
    #[inline(always)]
    pub fn decide<C: Choose<V>>(&mut self, chooser: &C) {
        let (mut deciding, mut turning) = (self.live, self.heading);
        for _ in 0..LEAVES_A_ROUND {
            let leaf = chooser.choose(self.next, turning, self.flags);
            let effects = leaf.effects.and(deciding);
            (self.next, self.after) =
                (V::select(deciding, leaf.next, self.next), self.after.or(leaf.after.and(deciding)));
            (turning, self.effects) = (turning.add(leaf.turning.and(deciding)), self.effects.or(effects));
            if C::HAS_FLAGS && self.keeps_flags {
                self.flags = self.flags.or(effects.only(3 << leaf::SET)).and_not(effects.shr(leaf::CLEAR - leaf::SET));
            }
            deciding = deciding.and(leaf.effects.only(leaf::MOVES).is_zero());
            if self.stops_at_root {
                deciding = deciding.and_not(leaf.next.is_zero());
            }
            if deciding.is_empty() {
                break;
            }
        }
        (self.heading, self.turns) = (turning.only(3), self.turns.add(turning.shr(leaf::TURNS)));
    }
}
