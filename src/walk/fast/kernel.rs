//! One move of every lane's walk, which is a *round*. This is the hot loop of the whole crate.
//!
//! Memory is the slow part, so each round reads a cell's surroundings once, for all four headings.
//! The agents then ask and turn in registers until each wants to move.

// The vector operations compile to single instructions only when they are inlined into the function
// that enables the instruction set. For the same reason there are no closures here.
#![allow(clippy::inline_always)]

use super::circuit::Inputs;
use super::course::{Course, route};
use super::decide::{Answers, Decision};
use super::groups::{WORDS, at_all_headings, goal, ground, ring, sight};
use super::lanes::{Lanes, MOST_LANES, Mask, Stored};
use super::tables::{Compiled, leaf};
use crate::map::Movement;

/// Declares the state of the lanes' walks, which is the same as vectors and as plain arrays.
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

            #[inline(always)]
            pub fn lane(&self, lane: usize) -> Walks<i32> {
                Walks { $($field: self.$field[lane],)+ }
            }

            #[inline(always)]
            pub fn set_lane(&mut self, lane: usize, walk: &Walks<i32>) {
                $(self.$field[lane] = walk.$field;)+
            }
        }
    };
}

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
    /// Flag A in bit 2 and flag B in bit 3, which is where their group of answers wants them.
    flags,
    moves_left,
    /// Moves and penalties.
    price,
    /// The part of the price that diagonal steps made.
    diagonal_price,
    turns,
    /// From a cell's number in the course to its place in the table of visits.
    trail_offset,
    /// The table is never cleared: a walk counts up from where the lane's last one stopped.
    unvisited,
    /// The moves into a cell that the walk had not stood on.
    new_cells,
    /// For finding loops by Brent's method: the cell of an earlier round, and the rest of that round's state.
    seen_cell,
    seen_state,
    /// `MOVED` and `COUNTED`, if they have happened since that round.
    since_seen,
    /// The rounds since the last progress, which is a new record or, with a trail, a new cell.
    age,
    /// In a chase: the place in the course's table of the target's next move, and the way from the record's cell to
    /// the target.
    route,
    record_dx,
    record_dy,
}

/// Bits of `since_seen`. A state that comes back is a loop unless the agent both moved and compared
/// counts that its moves may have changed.
const MOVED: i32 = leaf::MOVES;
const COUNTED: i32 = leaf::COUNTS;
/// The most that `starts_again` adds to `unvisited` in a cell.
pub(super) const ALL_STARTS: i32 = 0xffff;
/// A running total with this bit must be moved to a wider one.
const NEAR_OVERFLOW: i32 = 1 << 30;

pub(super) struct Kernel<'a> {
    pub program: &'a Compiled,
    pub course: &'a Course,
    pub visits: &'a mut [i32],
    pub gates: &'a mut [Stored],
    /// For what `Lanes::decide` works out about each block but the first.
    pub room: &'a mut [[Stored; 4]],
    pub walks: Walks<[i32; MOST_LANES]>,
}

/// The lanes whose walks have ended, those of them that hit a wall, and those with a total that is near overflow.
pub(super) struct Pause {
    pub ended: u32,
    pub died: u32,
    pub overflowing: u32,
}

/// What the agents see from their cells, and what their next moves will need.
struct Observed<V> {
    words: [V; WORDS],
    /// The neighbours' visits, from the east.
    counts: [V; 4],
    fewest: V,
    /// `COUNTED` where no neighbour is new: only there can another visit change which is freshest.
    counts_matter: V,
}

impl Kernel<'_> {
    /// Runs the lanes from `lane` on until one of them needs attention. `EXTRA` adds the circuit, unusual prices,
    /// diagonal moves and a target that moves. `STARTS` finds loops as the reference does, for a program with no trail.
    #[inline(always)]
    pub fn run<V: Lanes, const TRAIL: bool, const EXTRA: bool, const STARTS: bool>(
        &mut self,
        lane: usize,
    ) -> Pause {
        let mut w: Walks<V> = self.walks.load(lane);
        let (zero, one, live) = (V::splat(0), V::splat(1), w.live.any_of(1));
        let (groups, blocks) = (self.course.groups.as_slice(), self.program.blocks.as_slice());
        // Checked here, these need no checking in the loop.
        assert!(!blocks.is_empty() && groups.len() > 1 && (self.visits.len() > 3 || !TRAIL && !STARTS));
        let walks_on = V::splat(self.program.is_exact.into()).any_of(1);
        loop {
            let near = self.look::<V, TRAIL>(groups, &w);
            let mut decision = Decision {
                leaf: w.leaf,
                heading: w.heading,
                flags: w.flags,
                turns: w.turns,
                counted: zero.any_of(0),
                has_flags: STARTS || self.program.reads_flags,
                stops_at_root: STARTS,
            };
            let mut counts_matter = near.counts_matter;
            let first_word = if EXTRA { self.first_word(&w) } else { zero };
            let corners = if EXTRA && self.program.circuit.reads_corners { Some(self.corners(&w)) } else { None };
            if EXTRA {
                self.run_circuit(&w, &near, first_word, corners);
                counts_matter =
                    counts_matter.or(V::splat(if self.program.circuit.compares_counts { COUNTED } else { 0 }));
            }
            let flag_bits = if self.program.circuit.reads_flags { 3 << 2 } else { 0 };
            let gates = if EXTRA { Some((&*self.gates, flag_bits)) } else { None };
            let answers = Answers { words: near.words, in_use: if TRAIL { WORDS } else { WORDS - 1 }, gates };
            V::decide(&mut decision, blocks, &answers, self.room, live);
            (w.leaf, w.heading, w.flags, w.turns) = (decision.leaf, decision.heading, decision.flags, decision.turns);
            let wants_to_move = w.leaf.any_of(leaf::MOVES).and(live);

            let ahead = near.words[1].shr_each(w.heading.shl(3)).and(V::splat(15));
            let mut price = ahead.min(V::splat(ground::DEAREST.into()));
            let mut moves = wants_to_move.and(ahead.greater(zero));
            let is_diagonal = EXTRA && self.program.moves_diagonally;
            let (mut slants, mut corner) = (zero.any_of(0), zero);
            if is_diagonal {
                // The first part has a bit for each corner, which lies between a heading and the next clockwise.
                let side = w.leaf.shr(leaf::SIDE).and(V::splat(3));
                corner = V::select(side.any_of(2), w.heading.add(side), w.heading).and(V::splat(3));
                slants = wants_to_move.and(side.any_of(3)).and_not(first_word.shr_each(corner).any_of(1));
                moves = moves.and_not(side.any_of(3)).or(slants);
                let other_half = w.heading.add(side);
                step(&mut w, other_half, slants);
            }
            let heading = w.heading;
            step(&mut w, heading, moves);
            w.heading = w.heading.add(w.leaf.shr(leaf::TURN_AFTER)).and(V::splat(3));
            w.moves_left = w.moves_left.sub(one.only(moves));
            if is_diagonal || EXTRA && !self.course.layout.has_usual_prices {
                price = V::gather(&self.course.prices, w.cell);
                w.diagonal_price = w.diagonal_price.add(price.only(slants));
            }
            w.price = w.price.add(price.only(moves));
            let mut distance = w.dx.abs().add(w.dy.abs());
            let mut progress = w.record.greater(distance);
            let is_record = progress;
            w.record = w.record.min(distance);
            if TRAIL {
                let count = match corners {
                    Some(corners) => V::select(slants, corner.pick(corners), heading.pick(near.counts)),
                    None if is_diagonal => V::gather(self.visits, w.cell.add(w.trail_offset)).max(w.unvisited),
                    None => heading.pick(near.counts),
                };
                count.add(one).scatter(self.visits, w.cell.add(w.trail_offset), moves);
                progress = moves.and(count.equal(w.unvisited));
                w.new_cells = w.new_cells.add(one.only(progress));
                progress = progress.or(moves.and(walks_on));
            }

            if EXTRA && !self.course.routes.is_empty() {
                distance = self.chase::<V, TRAIL>(&mut w, moves.and(live), is_record);
                // The target may yet break a loop of moves.
                progress = moves;
            }

            let happened = counts_matter.only(decision.counted).with(wants_to_move, MOVED);
            let died = wants_to_move.and_not(moves);
            let looping =
                if STARTS { self.starts_again(&mut w, is_record, live) } else { is_looping::<V, TRAIL>(&mut w, happened, progress) };
            let ended = died.or(distance.min(w.moves_left).equal(zero)).or(looping);
            let overflowing = if EXTRA { w.turns.or(w.price) } else { w.turns }.any_of(NEAR_OVERFLOW);
            if !ended.or(overflowing).and(live).is_empty() {
                self.walks.store(lane, &w);
                return Pause {
                    ended: ended.and(live).bits() << lane,
                    died: died.bits() << lane,
                    overflowing: overflowing.and(live).bits() << lane,
                };
            }
        }
    }

    /// Whether the root is about to start in a state in which it has started since the last record. In place of a count
    /// of visits, a cell has a bit for each heading and value of the flags.
    #[inline(always)]
    fn starts_again<V: Lanes>(&mut self, w: &mut Walks<V>, is_record: V::Mask, live: V::Mask) -> V::Mask {
        w.unvisited = V::select(is_record, w.unvisited.add(V::splat(ALL_STARTS)), w.unvisited);
        let (place, at_root) = (w.cell.add(w.trail_offset), live.and_not(w.leaf.any_of(-1 << leaf::NEXT)));
        let starts = V::gather(self.visits, place).max(w.unvisited).sub(w.unvisited);
        let state = V::splat(1).shl_each(w.flags.or(w.heading));
        starts.or(state).add(w.unvisited).scatter(self.visits, place, at_root);
        at_root.and(starts.and(state).any_of(-1))
    }

    /// Moves the target wherever the agent has made its move without catching it, and does to the record and the
    /// trail what `Agent::move_toward` does. Returns 0 where the target is caught.
    #[inline(always)]
    fn chase<V: Lanes, const TRAIL: bool>(&mut self, w: &mut Walks<V>, moved: V::Mask, is_record: V::Mask) -> V {
        let (zero, one, is_king) = (V::splat(0), V::splat(1), self.course.layout.movement == Movement::King);
        let goes_on = moved.and(gap(w, is_king).greater(zero));
        let turn = V::select(goes_on, V::gather(&self.course.routes, w.route), V::splat(route::STAYS));
        w.route = V::select(goes_on, w.route.add(one), w.route);
        let (across, down) = (turn.and(V::splat(3)).sub(one), turn.shr(route::DOWN).and(V::splat(3)).sub(one));
        w.record_dx = V::select(is_record, w.dx, w.record_dx).add(across);
        w.record_dy = V::select(is_record, w.dy, w.record_dy).add(down);
        (w.dx, w.dy) = (w.dx.add(across), w.dy.add(down));
        let (distance, old) = (w.dx.abs().add(w.dy.abs()), w.record_dx.abs().add(w.record_dy.abs()));
        let takes_over = across.or(down).any_of(-1).and_not(distance.greater(old));
        (w.record_dx, w.record_dy) =
            (V::select(takes_over, w.dx, w.record_dx), V::select(takes_over, w.dy, w.record_dy));
        w.record = distance.min(old);
        let forgets = turn.shr(route::FORGETS).any_of(-1);
        if TRAIL && !forgets.is_empty() {
            w.unvisited = w.unvisited.add(turn.shr(route::FORGETS));
            w.unvisited.add(one).scatter(self.visits, w.cell.add(w.trail_offset), forgets);
        }
        gap(w, is_king)
    }

    #[inline(always)]
    fn first_word<V: Lanes>(&self, w: &Walks<V>) -> V {
        let Some(words) = self.course.words.first() else { return V::splat(0) };
        w.cell.add(w.stride).prefetch(words);
        w.cell.sub(w.stride).prefetch(words);
        V::gather(words, w.cell)
    }

    /// The visits to the four diagonal neighbours, from the south-east.
    #[inline(always)]
    fn corners<V: Lanes>(&self, w: &Walks<V>) -> [V; 4] {
        let here = w.cell.add(w.trail_offset);
        let (below, above) = (here.add(w.stride), here.sub(w.stride));
        let ([south_east, south_west], [north_east, north_west]) =
            (V::gather_sides(self.visits, below), V::gather_sides(self.visits, above));
        let mut corners = [south_east, south_west, north_west, north_east];
        for corner in &mut corners {
            *corner = corner.max(w.unvisited);
        }
        corners
    }

    #[inline(always)]
    fn run_circuit<V: Lanes>(&mut self, w: &Walks<V>, near: &Observed<V>, first_word: V, corners: Option<[V; 4]>) {
        let (counts, fewest, zero) = (near.counts, near.fewest, V::splat(0));
        let (Course { words, prices, .. }, &Walks { cell, stride, dx, dy, record, unvisited, .. }) = (self.course, w);
        let (visits, trail) = (&*self.visits, cell.add(w.trail_offset));
        let mut rings = zero;
        if let Some(corners) = corners {
            for (count, way) in corners.into_iter().zip(0..) {
                rings = rings.with(count.greater(unvisited), ring(way)).with(count.greater(fewest), ring(way) << 4);
            }
        }
        let inputs = Inputs {
            words,
            first_word,
            goal: near.words[2],
            neighbours: near.words[3],
            corners: rings,
            prices,
            visits,
            cell,
            stride,
            dx,
            dy,
            record,
            trail,
            unvisited,
            counts,
            fewest,
        };
        self.program.circuit.run(&inputs, self.gates);
    }

    #[inline(always)]
    fn look<V: Lanes, const TRAIL: bool>(&self, groups: &[[i32; 2]], w: &Walks<V>) -> Observed<V> {
        let zero = V::splat(0);
        let [sight, ground] = V::gather_pairs(groups, w.cell);
        // The next cell is not known until the agent has decided, which leaves time to fetch the rows beside this one.
        w.cell.add(w.stride).prefetch(groups);
        w.cell.sub(w.stride).prefetch(groups);

        let (across, down) = (w.dx.abs(), w.dy.abs());
        let goal = by_sign(w.dx, toward(0), toward(2))
            .or(by_sign(w.dy, toward(1), toward(3)))
            .or(by_sign(down.sub(across), 0x0001_0001 << goal::ASIDE, 0x0100_0100 << goal::ASIDE))
            .or(sight.and(V::splat(at_all_headings(sight::OPEN))))
            .with(across.add(down).equal(w.record), at_all_headings(goal::AT_RECORD));
        if !TRAIL {
            return Observed { words: [sight, ground, goal, zero], counts: [zero; 4], fewest: zero, counts_matter: zero };
        }

        let here = w.cell.add(w.trail_offset);
        let [east, west] = V::gather_sides(self.visits, here);
        let (south, north) = (V::gather(self.visits, here.add(w.stride)), V::gather(self.visits, here.sub(w.stride)));
        let (mut counts, mut if_open, mut fewest) = ([east, south, west, north], [zero; 4], V::splat(i32::MAX));
        for (way, count) in counts.iter_mut().enumerate() {
            *count = count.max(w.unvisited);
            if_open[way] = V::select(sight.any_of(1 << sight::OPEN << (8 * way)), *count, V::splat(i32::MAX));
            fewest = fewest.min(if_open[way]);
        }
        // With walls all round, none is the freshest.
        let (freshest, mut trail) = (fewest.min(V::splat(i32::MAX - 1)), zero);
        for ((count, if_open), way) in counts.into_iter().zip(if_open).zip(0..) {
            trail = trail.with(count.greater(w.unvisited), ring(way)).with(if_open.equal(freshest), ring(way) << 4);
        }
        let counts_matter = zero.with(fewest.greater(w.unvisited), COUNTED);
        Observed { words: [sight, ground, goal, trail], counts, fewest, counts_matter }
    }
}

/// The bits of the goal's word that are set when the way `heading` leads toward it.
const fn toward(heading: u8) -> i32 {
    ring(heading) | 1 << goal::AHEAD << (8 * heading)
}

/// 0 where the value is 0.
#[inline(always)]
fn by_sign<V: Lanes>(value: V, positive: i32, negative: i32) -> V {
    value.signum().one_of([0, positive, 0, negative])
}

/// The steps between a hunter and the cells beside its target, over open ground.
#[inline(always)]
fn gap<V: Lanes>(w: &Walks<V>, is_king: bool) -> V {
    let steps = if is_king { w.dx.abs().max(w.dy.abs()) } else { w.dx.abs().add(w.dy.abs()) };
    steps.sub(V::splat(1)).max(V::splat(0))
}

/// Moves the agents of a mask one cell along a heading, which is in the low two bits.
#[inline(always)]
fn step<V: Lanes>(w: &mut Walks<V>, heading: V, moves: V::Mask) {
    let (across, down) = (heading.one_of([1, 0, -1, 0]), heading.one_of([0, 1, 0, -1]));
    w.cell = w.cell.add(down.mul(w.stride).add(across).only(moves));
    (w.dx, w.dy) = (w.dx.sub(across.only(moves)), w.dy.sub(down.only(moves)));
}

/// Compares the state with the one remembered, and remembers it at 0, 1, 2, 4, 8... rounds after the
/// last progress.
#[inline(always)]
fn is_looping<V: Lanes, const TRAIL: bool>(w: &mut Walks<V>, happened: V, progress: V::Mask) -> V::Mask {
    let (zero, one) = (V::splat(0), V::splat(1));
    let state = w.leaf.and(V::splat(-1 << leaf::NEXT)).or(w.flags).or(w.heading);
    let since_seen = if TRAIL { w.since_seen.or(happened) } else { zero };
    let changed = if TRAIL { since_seen.equal(V::splat(MOVED | COUNTED)).or(progress) } else { progress };
    let looping = w.cell.equal(w.seen_cell).and(state.equal(w.seen_state)).and_not(changed);
    w.age = V::select(progress, zero, w.age.add(one));
    let due = w.age.and(w.age.sub(one)).equal(zero);
    w.seen_cell = V::select(due, w.cell, w.seen_cell);
    w.seen_state = V::select(due, state, w.seen_state);
    w.since_seen = V::select(due, zero, since_seen);
    looping
}
