//! Between two moves: each agent runs leaves, and so asks and turns, until it wants to move.
//!
//! Agents differ in how many leaves that takes. All lanes run leaves together, and a lane whose agent has
//! decided sits the rest out.

// See `kernel.rs`.
#![allow(clippy::inline_always)]

use super::circuit::GateValue;
use super::groups::GROUPS;
use super::lanes::{Lanes, LookUp, Mask};
use super::tables::{Block, leaf};

/// The most leaves that a round runs. An agent that has not moved by then goes on in the next.
const LEAVES_A_ROUND: usize = 5;

/// What an agent senses from its cell, whichever way it faces.
///
/// An answer that turns with the agent is a byte: a bit for each heading, twice over. Shifted right
/// by the heading, its low bits are the answers ahead, right, behind and left.
pub(super) struct Answers<'a, V> {
    /// The precomputed senses: facing east and south, and facing west and north.
    pub map: [V; 2],
    /// Bytes: nearer the goal, mostly toward it, and a new record.
    pub goal: V,
    pub at_record: V,
    /// Bytes: visited, and freshest. These two begin with the answer to the left.
    pub trail: V,
    /// The values of the circuit's gates, and the bits of the flags that they depend on. It is `None` at compile
    /// time in the copies of the kernel that have no circuit.
    pub gates: Option<(&'a [GateValue], i32)>,
}

/// The part of a walk's state that running leaves changes.
pub(super) struct Decision<V> {
    pub leaf: V,
    pub heading: V,
    pub flags: V,
    pub turns: V,
    /// `leaf::MOVES` and `leaf::COUNTS`, if any leaf of this round had them.
    pub ran: V,
    /// Whether an agent also stops when its root is next. This is known at compile time.
    pub stops_at_root: bool,
}

impl<V: Lanes> Answers<'_, V> {
    /// The precomputed senses for a heading, in the low 16 bits.
    #[inline(always)]
    pub fn map_senses(&self, heading: V) -> V {
        V::select(heading.any_of(2), self.map[1], self.map[0]).shr_each(heading.shl(4).and(V::splat(16)))
    }

    /// The groups of answers for a heading, each in its low five bits.
    #[inline(always)]
    pub fn groups(&self, heading: V, flags: V) -> [V; GROUPS] {
        let (map, goal, trail) = (self.map_senses(heading), self.goal.shr_each(heading), self.trail.shr_each(heading));
        [
            map,
            map.shr(5),
            map.shr(10),
            goal.and(V::splat(15)).or(goal.shr(4).and(V::splat(16))),
            goal.shr(16).and(V::splat(1)).or(self.at_record).or(flags),
            trail,
            trail.shr(8),
        ]
    }

    /// A gate's answers as a byte that turns with the agent.
    #[inline(always)]
    pub fn byte_of(values: &[GateValue], gate: usize) -> V {
        let answers = V::load(&values[gate]).and(V::splat(15));
        answers.or(answers.shl(4))
    }

    /// The leaves of a block that are ruled out by the senses of the circuit that read flags.
    #[inline(always)]
    pub fn ruled_out_by_flag_gates(&self, block: &Block, heading: V, flags: V) -> V {
        let mut ruled_out = V::splat(0);
        if let Some((values, flag_bits)) = self.gates {
            let state = heading.or(flags.and(V::splat(flag_bits)));
            for &(gate, [by_no, by_yes]) in &block.by_flag_gates {
                let is_yes = V::load(&values[gate]).shr_each(state).any_of(1);
                ruled_out = ruled_out.or(V::select(is_yes, V::splat(by_yes), V::splat(by_no)));
            }
        }
        ruled_out
    }
}

/// A way to run one of the program's trees.
pub(super) trait Choose<V> {
    /// The leaf that the tree beginning at leaf `first` reaches.
    fn choose(&self, first: V, heading: V, flags: V) -> V;
}

impl<V: Lanes> Decision<V> {
    #[inline(always)]
    pub fn decide<const FLAGS: bool>(&mut self, chooser: &impl Choose<V>, mut deciding: V::Mask) {
        for _ in 0..LEAVES_A_ROUND {
            let chosen = chooser.choose(self.leaf.shr(leaf::NEXT), self.heading, self.flags);
            self.leaf = V::select(deciding, chosen, self.leaf);
            let chosen = V::select(deciding, chosen, V::splat(0));
            self.heading = self.heading.add(chosen).and(V::splat(3));
            self.turns = self.turns.add(chosen.shr(leaf::TURNS).and(V::splat(leaf::MOST_TURNS)));
            if FLAGS {
                self.flags = flags_after(self.flags, chosen);
            }
            self.ran = self.ran.or(chosen);
            deciding = deciding.and_not(chosen.any_of(leaf::MOVES));
            if self.stops_at_root {
                deciding = deciding.and(chosen.any_of(-1 << leaf::NEXT));
            }
            if deciding.bits() == 0 {
                break;
            }
        }
    }
}

#[inline(always)]
fn flags_after<V: Lanes>(flags: V, chosen: V) -> V {
    flags.or(chosen.shr(leaf::SET - 2).and(V::splat(3 << 2))).and_not(chosen.shr(leaf::CLEAR - 2))
}

/// Choosing by whole look-ups, where one instruction does that. `lanes/x86/bytes.rs` is the way for AVX2.
pub(super) struct Tables<'a, V, const TRAIL: bool>(pub &'a [Block], pub &'a Answers<'a, V>);

impl<V: LookUp, const TRAIL: bool> Choose<V> for Tables<'_, V, TRAIL> {
    #[inline(always)]
    fn choose(&self, first: V, heading: V, flags: V) -> V {
        let (answers, groups) = (self.1.groups(heading, flags), if TRAIL { GROUPS } else { GROUPS - 2 });
        let mut chosen = V::splat(0);
        for (number, block) in self.0.iter().enumerate().rev() {
            let skipped = first.sub(V::splat(32 * number as i32)).max(V::splat(0));
            let mut allowed =
                V::splat(-1).shl_each(skipped).and_not(self.1.ruled_out_by_flag_gates(block, heading, flags));
            for (group, table) in answers[..groups].iter().zip(&block.allowed) {
                allowed = allowed.and(group.look_up(table));
            }
            if let Some((values, _)) = self.1.gates {
                for (gate, table) in &block.allowed_by_gates {
                    allowed = allowed.and(Answers::<V>::byte_of(values, *gate).shr_each(heading).look_up(table));
                }
            }
            chosen = V::select(allowed.any_of(-1), allowed.lowest_bit().look_up(&block.leaves), chosen);
        }
        chosen
    }
}
