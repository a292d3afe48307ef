//! One move of every walk in flight. This is the hot loop of the whole crate.
//!
//! Memory is the slow part, so each round reads a cell's surroundings once, for all four headings.
//! The agents then ask and turn in registers until each wants to move.

// The vector operations compile to single instructions only when they are inlined into the function
// that enables the instruction set. For the same reason there are no closures here.
#![allow(clippy::inline_always)]

use super::lanes::{Lanes, Mask};
use super::senses::{GROUPS, PRICE_AHEAD};
use super::tables::{Block, leaf};

/// Declares the state of the walks in flight, which is the same as vectors and as plain arrays.
macro_rules! walks {
    ($($(#[$doc:meta])* $field:ident,)+) => {
        #[derive(Clone, Copy, Default)]
        pub(super) struct Walks<T> {
            $($(#[$doc])* pub $field: T,)+
        }

        impl Walks<[i32; MOST_LANES]> {
            #[inline(always)]
            fn load<V: Lanes>(&self, lane: usize) -> Walks<V> {
                Walks { $($field: V::load(&self.$field[lane..]),)+ }
            }

            #[inline(always)]
            fn store<V: Lanes>(&mut self, lane: usize, walks: &Walks<V>) {
                $(walks.$field.store(&mut self.$field[lane..]);)+
            }

            pub fn lane(&self, lane: usize) -> Walks<i32> {
                Walks { $($field: self.$field[lane],)+ }
            }

            pub fn set_lane(&mut self, lane: usize, walk: &Walks<i32>) {
                $(self.$field[lane] = walk.$field;)+
            }
        }
    };
}

pub(super) const MOST_LANES: usize = 16;

walks! {
    /// 1 while the lane holds a walk.
    live,
    /// The cell's number in the course.
    cell,
    /// Quarters clockwise from east, in the low two bits.
    heading,
    stride,
    /// From the agent to the goal.
    dx,
    dy,
    record,
    /// The last leaf that ran, which names the next tree.
    leaf,
    /// At their place in their group of answers.
    flags,
    moves_left,
    /// Moves and penalties.
    price,
    turns,
    /// From a cell's number in the course to its place in the table of visits.
    trail_offset,
    /// The table is never cleared: a walk counts up from where the lane's last one stopped.
    unvisited,
    /// Brent's loop finding: a state seen before, what has happened since, and the steps since
    /// the last progress: a new record or, with a trail, a new cell.
    seen_cell,
    seen_mind,
    since_seen,
    age,
}

/// Bits of `since_seen`. A state that comes back is a loop unless the agent both moved and compared
/// counts that its moves may have changed.
const MOVED: i32 = leaf::MOVES;
const COUNTED: i32 = leaf::COUNTS;
/// A count of turns with this bit is about to overflow.
const DIZZY: i32 = 1 << 30;

/// The most leaves that a round runs. An agent that has not moved by then goes on in the next.
const LEAVES_A_ROUND: usize = 5;

pub(super) struct Kernel<'a> {
    pub blocks: &'a [Block],
    pub senses: &'a [[i32; 2]],
    pub visits: &'a mut [i32],
    pub walks: Walks<[i32; MOST_LANES]>,
}

/// The lanes whose walks have ended, and those whose count of turns is about to overflow.
pub(super) struct Halt {
    pub ended: u32,
    pub dizzy: u32,
}

/// What an agent senses from its cell, whichever way it faces.
///
/// An answer that turns with the agent is a byte: a bit for each heading, twice over. Shifted right
/// by the heading, its low bits are the answers ahead, right, behind and left.
struct Surroundings<V> {
    /// The precomputed senses: facing east and south, and facing west and north.
    map: [V; 2],
    /// Bytes: nearer the goal, mostly toward it, and a new record.
    goal: V,
    at_record: V,
    /// Bytes: visited, and freshest.
    trail: V,
    /// The neighbours' visits, from the east.
    counts: [V; 4],
    /// `COUNTED` where no neighbour is new: only there can another visit change which is freshest.
    counts_matter: V,
}

/// The bits of a heading in a byte of answers.
const fn facing(heading: i32) -> i32 {
    0x11 << heading
}

impl Kernel<'_> {
    /// Runs the lanes from `lane` on until one of them needs attention.
    #[inline(always)]
    pub fn run<V: Lanes, const TRAIL: bool, const FLAGS: bool>(&mut self, lane: usize) -> Halt {
        let mut w: Walks<V> = self.walks.load(lane);
        let (zero, one, live) = (V::splat(0), V::splat(1), w.live.any_of(1));
        loop {
            let near = self.look::<V, TRAIL>(&w);
            let (wants_to_move, ran) = think::<V, TRAIL, FLAGS>(self.blocks, &mut w, &near, live);

            let price = map_senses(&near, w.heading).shr(PRICE_AHEAD).and(V::splat(15)).min(V::splat(10));
            let moves = wants_to_move.and(price.any_of(15));
            let (vertical, backward) = (w.heading.any_of(1), w.heading.any_of(2));
            let step = V::select(moves, negate_if(backward, one), zero);
            let offset = negate_if(backward, V::select(vertical, w.stride, one));
            w.cell = V::select(moves, w.cell.add(offset), w.cell);
            w.dx = V::select(vertical, w.dx, w.dx.sub(step));
            w.dy = V::select(vertical, w.dy.sub(step), w.dy);
            w.heading = w.heading.add(w.leaf.shr(leaf::TURN_AFTER)).and(V::splat(3));
            w.moves_left = V::select(moves, w.moves_left.sub(one), w.moves_left);
            w.price = V::select(moves, w.price.add(price), w.price);
            let distance = w.dx.abs().add(w.dy.abs());
            let mut progress = w.record.greater(distance);
            w.record = w.record.min(distance);
            if TRAIL {
                let [east, south, west, north] = near.counts;
                let count = V::select(backward, V::select(vertical, north, west), V::select(vertical, south, east));
                count.add(one).scatter(self.visits, w.cell.add(w.trail_offset), moves);
                progress = moves.and(count.equal(w.unvisited));
            }

            w.since_seen = w.since_seen.or(ran.and(near.counts_matter.or(V::splat(MOVED))));
            let ended = wants_to_move
                .and_not(moves)
                .or(distance.min(w.moves_left).equal(zero))
                .or(is_looping(&mut w, progress));
            let dizzy = w.turns.any_of(DIZZY);
            if ended.or(dizzy).and(live).bits() != 0 {
                self.walks.store(lane, &w);
                return Halt { ended: ended.and(live).bits() << lane, dizzy: dizzy.and(live).bits() << lane };
            }
        }
    }

    #[inline(always)]
    fn look<V: Lanes, const TRAIL: bool>(&self, w: &Walks<V>) -> Surroundings<V> {
        let zero = V::splat(0);
        let map = V::gather_pairs(self.senses, w.cell);
        let (low, high) = (15 << PRICE_AHEAD, 15 << (16 + PRICE_AHEAD));
        let open = [map[0].any_of(low), map[0].any_of(high), map[1].any_of(low), map[1].any_of(high)];

        let (across, down) = (w.dx.abs(), w.dy.abs());
        let nearer = byte::<V>([w.dx.greater(zero), w.dy.greater(zero), zero.greater(w.dx), zero.greater(w.dy)]);
        let minor =
            zero.with(down.greater(across), facing(0) | facing(2)).with(across.greater(down), facing(1) | facing(3));
        let at_record = across.add(down).equal(w.record);
        let record = V::select(at_record, nearer.and(byte::<V>(open)), zero);
        let goal = nearer.or(nearer.and_not(minor).shl(8)).or(record.shl(16));
        let at_record = zero.with(at_record, 2);
        if !TRAIL {
            return Surroundings { map, goal, at_record, trail: zero, counts: [zero; 4], counts_matter: zero };
        }

        let (here, one) = (w.cell.add(w.trail_offset), V::splat(1));
        let (mut counts, mut fewest) =
            ([here.add(one), here.add(w.stride), here.sub(one), here.sub(w.stride)], V::splat(i32::MAX));
        for (count, open) in counts.iter_mut().zip(open) {
            *count = V::gather(self.visits, *count).max(w.unvisited);
            fewest = V::select(open, fewest.min(*count), fewest);
        }
        let mut trail = zero;
        for ((count, open), way) in counts.into_iter().zip(open).zip(0..) {
            trail = trail
                .with(count.greater(w.unvisited), facing(way))
                .with(open.and(count.equal(fewest)), facing(way) << 8);
        }
        Surroundings {
            map,
            goal,
            at_record,
            trail,
            counts,
            counts_matter: zero.with(fewest.greater(w.unvisited), COUNTED),
        }
    }
}

/// Runs leaves until each agent wants to move, and is facing that way. Returns those that do, and the
/// bits of all the leaves that ran.
#[inline(always)]
fn think<V: Lanes, const TRAIL: bool, const FLAGS: bool>(
    blocks: &[Block],
    w: &mut Walks<V>,
    near: &Surroundings<V>,
    live: V::Mask,
) -> (V::Mask, V) {
    let (mut thinking, mut ran) = (live, V::splat(0));
    for _ in 0..LEAVES_A_ROUND {
        let (map, goal, trail) =
            (map_senses(near, w.heading), near.goal.shr_each(w.heading), near.trail.shr_each(w.heading));
        let answers: [V; GROUPS] = [
            map,
            map.shr(5),
            map.shr(10),
            goal.and(V::splat(15)).or(goal.shr(4).and(V::splat(16))),
            goal.shr(16).and(V::splat(1)).or(near.at_record).or(w.flags),
            trail,
            trail.shr(8),
        ];
        let chosen = choose(blocks, &answers[..if TRAIL { GROUPS } else { GROUPS - 2 }], w.leaf.shr(leaf::NEXT));
        w.leaf = V::select(thinking, chosen, w.leaf);
        let chosen = V::select(thinking, chosen, V::splat(0));
        w.heading = w.heading.add(chosen).and(V::splat(3));
        w.turns = w.turns.add(chosen.shr(leaf::TURNS).and(V::splat(leaf::MOST_TURNS)));
        if FLAGS {
            let both = V::splat(3 << 2);
            w.flags = w.flags.or(chosen.shr(leaf::SET - 2).and(both)).and_not(chosen.shr(leaf::CLEAR - 2));
        }
        ran = ran.or(chosen);
        thinking = thinking.and_not(chosen.any_of(leaf::MOVES));
        if thinking.bits() == 0 {
            break;
        }
    }
    (live.and_not(thinking), ran)
}

/// The precomputed senses for a heading, in the low 16 bits.
#[inline(always)]
fn map_senses<V: Lanes>(near: &Surroundings<V>, heading: V) -> V {
    V::select(heading.any_of(2), near.map[1], near.map[0]).shr_each(heading.shl(4).and(V::splat(16)))
}

/// The leaf that the tree beginning at leaf `first` reaches.
#[inline(always)]
fn choose<V: Lanes>(blocks: &[Block], answers: &[V], first: V) -> V {
    let mut chosen = V::splat(0);
    for (number, block) in blocks.iter().enumerate().rev() {
        let skipped = first.sub(V::splat(32 * number as i32)).max(V::splat(0));
        let mut allowed = V::splat(-1).shl_each(skipped);
        for (group, table) in answers.iter().zip(&block.allowed) {
            allowed = allowed.and(group.look_up(table));
        }
        chosen = V::select(allowed.any_of(-1), allowed.lowest_bit().look_up(&block.leaves), chosen);
    }
    chosen
}

/// Compares the state with the one remembered, and remembers it at 0, 1, 2, 4, 8... rounds after the
/// last progress.
#[inline(always)]
fn is_looping<V: Lanes>(w: &mut Walks<V>, progress: V::Mask) -> V::Mask {
    let (zero, one) = (V::splat(0), V::splat(1));
    let mind = w.leaf.and(V::splat(-1 << leaf::NEXT)).or(w.flags).or(w.heading);
    let changed = w.since_seen.equal(V::splat(MOVED | COUNTED)).or(progress);
    let looping = w.cell.equal(w.seen_cell).and(mind.equal(w.seen_mind)).and_not(changed);
    w.age = V::select(progress, zero, w.age.add(one));
    let due = w.age.and(w.age.sub(one)).equal(zero);
    w.seen_cell = V::select(due, w.cell, w.seen_cell);
    w.seen_mind = V::select(due, mind, w.seen_mind);
    w.since_seen = V::select(due, zero, w.since_seen);
    looping
}

/// A byte of answers from one mask for each heading.
#[inline(always)]
fn byte<V: Lanes>([east, south, west, north]: [V::Mask; 4]) -> V {
    V::splat(0).with(east, facing(0)).with(south, facing(1)).with(west, facing(2)).with(north, facing(3))
}

#[inline(always)]
fn negate_if<V: Lanes>(mask: V::Mask, value: V) -> V {
    V::select(mask, V::splat(0).sub(value), value)
}
