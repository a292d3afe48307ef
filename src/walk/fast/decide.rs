//! Between two moves: each agent runs leaves, and so asks and turns, until it wants to move.
//!
//! Agents differ in how many leaves that takes. All lanes run leaves together, and a lane whose agent has
//! decided sits the rest out.

// See `kernel.rs`.
#![allow(clippy::inline_always)]

use super::lanes::{Lanes, Stored};
use super::leaf::{self, Leaf};
use super::senses::Senses;
use super::tables::{Block, Compiled};

/// The most leaves that a round runs. An agent that has not moved by then goes on in the next.
const LEAVES_A_ROUND: usize = 5;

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

/// Lanes that can look their answers up in a program's tables.
pub(super) trait Decide: Lanes {
    /// Runs leaves until each live agent wants to move, and is facing that way. `room` has a place for each block but
    /// the first.
    fn decide(decision: &mut Decision<Self>, program: &Compiled, answers: &Answers<'_, Self>, room: &mut [[Stored; 4]]);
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
        let mut deciding = self.live;
        let mut turning = self.heading;
        for _ in 0..LEAVES_A_ROUND {
            let leaf = chooser.choose(self.next, turning, self.flags);
            let effects = leaf.effects.and(deciding);
            self.next = V::select(deciding, leaf.next, self.next);
            self.after = self.after.or(leaf.after.and(deciding));
            self.effects = self.effects.or(effects);
            turning = turning.add(leaf.turning.and(deciding));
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
        self.heading = turning.only(3);
        self.turns = self.turns.add(turning.shr(leaf::TURNS));
    }
}
