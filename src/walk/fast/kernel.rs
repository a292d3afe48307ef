//! One move of every lane's walk, which is a *round*. This is the hot loop of the whole crate.
//!
//! Memory is the slow part, so each round reads a cell's surroundings once, for all four headings.
//! The agents then ask and turn in registers until each wants to move.

// The vector operations compile to single instructions only when they are inlined into the function
// that enables the instruction set. For the same reason there are no closures here.
#![allow(clippy::inline_always)]

use super::circuit::{Gates, Inputs};
use super::course::{Course, route};
use super::decide::{Answers, Decide, Decision};
use super::groups::{GROUPS, WITHOUT_TRAIL, ground};
use super::lanes::{Lanes, MOST_LANES, Stored, Vector, Wide};
use super::leaf;
use super::senses::{Senses, four_bits};
use super::tables::Compiled;
use super::walks::{AllWalks, Vectors};
use crate::walk::runtime::constants::{DRIFT, MOST, SHORT_LEASH};

/// The most that `starts_again` adds to `unvisited` in a cell.
pub(super) const ALL_STARTS: i32 = 0xffff;
/// A running total with this bit must be moved to a wider one.
pub(super) const NEAR_OVERFLOW: i32 = 1 << 14;

pub(super) struct Kernel<'a> {
    pub program: &'a Compiled,
    pub course: &'a Course,
    pub visits: &'a mut [i32],
    pub gates: Gates<'a>,
    /// For what `Decide::decide` works out about each block but the first.
    pub room: &'a mut [[Stored; 4]],
    pub walks: AllWalks,
    /// Room for each round's `dx` and `dy`, if the walks are observed, and how much of it is in use.
    pub tape: &'a mut [[[i16; MOST_LANES]; 2]],
    pub taped: usize,
}

/// Why the kernel has stopped, with a bit for each lane.
pub(super) struct Pause {
    /// Every lane that needs attention. Those that are in none of the sets below have no moves left, or a total that is
    /// near overflow.
    pub waiting: u32,
    /// They have arrived, died or been found in a loop.
    pub ended: u32,
    pub died: u32,
    /// They have a count of visits that may soon outgrow a lane.
    pub outgrown: u32,
}

/// What the agents see from their cells, and what their next moves will need.
struct Observed<V> {
    senses: Senses<V>,
    /// The neighbours' visits, from the east, and the fewest of the open ones.
    counts: [V; 4],
    fewest: V,
}

impl Kernel<'_> {
    /// Runs the lanes from `lane` on until one of them needs attention. `EXTRA` adds the circuit, unusual prices,
    /// diagonal moves and a target that moves. `STARTS` finds loops as the reference does, for a program with no trail.
    #[inline(always)]
    pub fn run<V: Decide, const TRAIL: bool, const EXTRA: bool, const STARTS: bool>(&mut self, lane: usize) -> Pause {
        let mut w = self.walks.load::<V>(lane);
        let program = self.program;
        let zero = V::splat(0);
        let groups = self.course.groups.as_slice();
        // Checked here, these need no checking in the loop.
        assert!(self.room.len() + 1 == program.blocks.len() && !program.blocks.is_empty());
        assert!(groups.len() > 1 && (self.visits.len() > 3 || !TRAIL && !STARTS));
        loop {
            let near = self.look::<V, TRAIL>(groups, &w);
            let first_word = if EXTRA { self.first_word::<V>(&w) } else { Vector::splat(0) };
            let corners = if EXTRA && TRAIL && program.circuit.reads_corners { Some(self.corners(&w)) } else { None };
            if EXTRA {
                self.run_circuit(&w, &near, first_word, corners);
            }
            let effects = self.decide::<V, TRAIL, EXTRA, STARTS>(&mut w, near.senses);
            let wants_to_move = effects.any_of(leaf::MOVES);
            let heading = w.heading;

            let [first, second] = near.senses.ground;
            let ahead = heading.pick([first, first.shr(8), second, second.shr(8)]).only(15);
            let mut price = ahead.min(V::splat(ground::DEAREST.into()));
            let mut moves = wants_to_move.and_not(ahead.is_zero());
            let is_diagonal = EXTRA && program.moves_diagonally;
            let (mut slants, mut corner) = (zero, zero);
            if is_diagonal {
                // The first part has a bit for each corner, which lies between a heading and the next clockwise.
                let side = w.after.shr(leaf::SIDE).only(3);
                corner = V::select(side.any_of(2), heading.add(side), heading).only(3);
                slants = side.any_of(3).and(V::narrow(first_word.only(15)).and(corner.bit()).is_zero());
                moves = moves.and(side.is_zero()).or(slants);
                step(&mut w, heading.add(side), slants);
            }
            step(&mut w, heading, moves);
            w.heading = heading.add(w.after).only(3);
            // A mask is -1 where it is on.
            w.moves_left = w.moves_left.add(moves);
            if is_diagonal || EXTRA && !self.course.layout.has_usual_prices {
                price = V::narrow(Wide::gather(&self.course.prices, w.cell));
                w.diagonal_price = w.diagonal_price.add(price.and(slants));
            }
            w.price = w.price.add(price.and(moves));
            let mut distance = w.dx.abs().add(w.dy.abs());
            let is_record = w.record.greater(distance);
            let mut progress = is_record;
            let mut outgrown = zero;
            w.record = w.record.min(distance);
            if TRAIL {
                let place = w.cell.add(w.trail_offset);
                let count = match corners {
                    Some(corners) => V::select(slants, corner.pick(corners), heading.pick(near.counts)),
                    None if is_diagonal => visits_of(Wide::gather(self.visits, place), &w),
                    None => heading.pick(near.counts),
                };
                count.add(V::splat(1)).widen().add(w.unvisited).scatter(self.visits, place, moves.widen());
                let is_new = moves.and(count.is_zero());
                w.new_cells = w.new_cells.sub(is_new);
                outgrown = count.greater(V::splat(V::MAX - 2)).and(moves);
                progress = if program.is_exact { moves } else { is_new };
            }

            if EXTRA && !self.course.routes.is_empty() {
                distance = self.chase::<V, TRAIL>(&mut w, moves, is_record);
                // The target may yet break a loop of moves.
                progress = moves;
            }

            // Only where no neighbour is new can another visit change which is freshest.
            let counts_matter = if EXTRA && program.circuit.compares_counts {
                V::splat(leaf::COUNTS)
            } else {
                near.fewest.greater(zero).only(leaf::COUNTS)
            };
            let happened = effects.and(counts_matter.or(V::splat(leaf::MOVES)));
            let looping = if STARTS {
                self.starts_again(&mut w, is_record)
            } else {
                is_looping::<V, TRAIL>(&mut w, happened, progress)
            };
            let died = wants_to_move.and_not(moves);
            let ended = died.or(distance.is_zero()).or(looping);
            let is_spent = w.moves_left.is_zero().or(w.turns.or(w.price).any_of(NEAR_OVERFLOW));
            let waiting = ended.or(is_spent).or(outgrown).and(w.live);
            if self.record(&w, lane) | !waiting.is_empty() {
                self.walks.store(lane, &w);
                let ended = ended.bits() << lane;
                let died = died.bits() << lane;
                let outgrown = outgrown.bits() << lane;
                return Pause { waiting: waiting.bits() << lane, ended, died, outgrown };
            }
        }
    }

    /// Puts the round on the tape, if there is one. Returns whether that is full.
    #[inline(always)]
    fn record<V: Lanes>(&mut self, w: &Vectors<V>, lane: usize) -> bool {
        let Some([across, down]) = self.tape.get_mut(self.taped) else { return false };
        w.dx.store(&mut across[lane..]);
        w.dy.store(&mut down[lane..]);
        self.taped += 1;
        self.taped == self.tape.len()
    }

    /// Runs the program until each agent wants to move. Returns the effects of the leaves that ran.
    #[inline(always)]
    fn decide<V: Decide, const TRAIL: bool, const EXTRA: bool, const STARTS: bool>(
        &mut self,
        w: &mut Vectors<V>,
        senses: Senses<V>,
    ) -> V {
        let flag_bits = if self.program.circuit.reads_flags { 3 << leaf::SET } else { 0 };
        let gates = if EXTRA { Some((&*self.gates.answers, flag_bits)) } else { None };
        let answers = Answers { senses, groups_in_use: if TRAIL { GROUPS } else { WITHOUT_TRAIL }, gates };
        let mut decision = Decision {
            next: w.next,
            after: V::splat(0),
            effects: V::splat(0),
            heading: w.heading,
            flags: w.flags,
            turns: w.turns,
            live: w.live,
            keeps_flags: STARTS || self.program.reads_flags,
            stops_at_root: STARTS,
        };
        V::decide(&mut decision, self.program, &answers, self.room);
        Decision { next: w.next, after: w.after, heading: w.heading, flags: w.flags, turns: w.turns, .. } = decision;
        decision.effects
    }

    /// Whether the root is about to start in a state in which it has started since the last record. In place of a count
    /// of visits, a cell has a bit for each heading and value of the flags.
    #[inline(always)]
    fn starts_again<V: Lanes>(&mut self, w: &mut Vectors<V>, is_record: V) -> V {
        w.unvisited = w.unvisited.add(is_record.widen().only(ALL_STARTS));
        let place = w.cell.add(w.trail_offset);
        let at_root = w.live.and(w.next.is_zero());
        let starts = V::Wide::gather(self.visits, place).max(w.unvisited).sub(w.unvisited);
        let state = w.flags.or(w.heading).bit().widen().only(ALL_STARTS);
        starts.or(state).add(w.unvisited).scatter(self.visits, place, at_root.widen());
        at_root.and_not(V::narrow(starts.and(state).is_zero()))
    }

    /// Moves the target wherever the agent has made its move without catching it, and does to the goal, the record and
    /// the trail what `runtime/target.rs` does. Returns 0 where the target is caught.
    #[inline(always)]
    fn chase<V: Lanes, const TRAIL: bool>(&mut self, w: &mut Vectors<V>, moved: V, is_record: V) -> V {
        let one = V::splat(1);
        let cuts_corners = self.course.layout.movement.cuts_corners();
        let goes_on = moved.and_not(steps_to_catch(w, cuts_corners).is_zero());
        let next = Wide::gather(&self.course.routes, w.route);
        let way = V::select(goes_on, V::narrow(next), V::splat(route::STAYS));
        w.route = w.route.sub(goes_on.widen());
        w.gap_dx = w.gap_dx.add(way.only(3).sub(one));
        w.gap_dy = w.gap_dy.add(way.shr(route::DOWN).sub(one));

        let follows = goal_follows(w, goes_on);
        let (across, down) = (w.gap_dx.and(follows), w.gap_dy.and(follows));
        (w.gap_dx, w.gap_dy) = (w.gap_dx.sub(across), w.gap_dy.sub(down));
        (w.dx, w.dy, w.record_dx, w.record_dy) = (
            w.dx.add(across),
            w.dy.add(down),
            V::select(is_record, w.dx, w.record_dx).add(across),
            V::select(is_record, w.dy, w.record_dy).add(down),
        );
        let (distance, old) = (w.dx.abs().add(w.dy.abs()), w.record_dx.abs().add(w.record_dy.abs()));
        let sets_record = follows.and_not(distance.greater(old));
        w.record_dx = V::select(sets_record, w.dx, w.record_dx);
        w.record_dy = V::select(sets_record, w.dy, w.record_dy);
        w.record = distance.min(old);

        w.drift = w.drift.add(across.abs()).add(down.abs());
        let forgets = w.drift.greater(V::splat(DRIFT - 1));
        w.drift = w.drift.and_not(forgets);
        if TRAIL && !forgets.is_empty() {
            // No cell has had more visits than there have been turns.
            let (forgets, one) = (forgets.widen(), V::Wide::splat(1));
            w.unvisited = w.unvisited.add(w.route.sub(w.trail_route).add(one).and(forgets));
            w.trail_route = Vector::select(forgets, w.route, w.trail_route);
            w.unvisited.add(one).scatter(self.visits, w.cell.add(w.trail_offset), forgets);
        }
        steps_to_catch(w, cuts_corners)
    }

    #[inline(always)]
    fn first_word<V: Lanes>(&self, w: &Vectors<V>) -> V::Wide {
        let Some(words) = self.course.words.first() else { return Vector::splat(0) };
        Wide::gather(words, w.cell)
    }

    /// The visits to the four diagonal neighbours, from the south-east.
    #[inline(always)]
    fn corners<V: Lanes>(&self, w: &Vectors<V>) -> [V; 4] {
        let (here, stride) = (w.cell.add(w.trail_offset), w.stride.widen());
        let ([south_east, south_west], [north_east, north_west]) =
            (Wide::gather_sides(self.visits, here.add(stride)), Wide::gather_sides(self.visits, here.sub(stride)));
        [visits_of(south_east, w), visits_of(south_west, w), visits_of(north_west, w), visits_of(north_east, w)]
    }

    #[inline(always)]
    fn run_circuit<V: Lanes>(
        &mut self,
        w: &Vectors<V>,
        near: &Observed<V>,
        first_word: V::Wide,
        corners: Option<[V; 4]>,
    ) {
        let &Observed { senses, counts, fewest } = near;
        let Course { words, prices, .. } = self.course;
        let corners = corners.unwrap_or(counts);
        let inputs =
            Inputs { words, first_word, prices, visits: self.visits, walks: w, senses, counts, corners, fewest };
        self.program.circuit.run(&inputs, &mut self.gates);
    }

    #[inline(always)]
    fn look<V: Lanes, const TRAIL: bool>(&self, groups: &[[u16; 4]], w: &Vectors<V>) -> Observed<V> {
        let words = V::gather_words(groups, w.cell);
        let zero = V::splat(0);
        let (across, down) = (w.dx.abs(), w.dy.abs());
        let mut senses = Senses {
            sight: [words[0], words[1]],
            ground: [words[2], words[3]],
            at_record: across.add(down).equal(w.record),
            toward: four_bits([w.dx.greater(zero), w.dy.greater(zero), zero.greater(w.dx), zero.greater(w.dy)]),
            aside: down.greater(across).only(0b0101).with(across.greater(down), 0b1010),
            visited: zero,
            freshest: zero,
        };
        if !TRAIL {
            return Observed { senses, counts: [zero; 4], fewest: zero };
        }

        let (here, stride) = (w.cell.add(w.trail_offset), w.stride.widen());
        let [east, west] = Wide::gather_sides(self.visits, here);
        let (south, north) = (Wide::gather(self.visits, here.add(stride)), Wide::gather(self.visits, here.sub(stride)));
        let counts: [V; 4] = [visits_of(east, w), visits_of(south, w), visits_of(west, w), visits_of(north, w)];
        let walls = senses.walls();
        let mut fewest = V::splat(V::MAX);
        let mut visited = counts;
        let mut freshest = counts;
        for way in 0..4 {
            fewest = fewest.min(counts[way].with(walls[way], V::MAX));
        }
        for way in 0..4 {
            (visited[way], freshest[way]) = (counts[way].greater(zero), counts[way].equal(fewest).and_not(walls[way]));
        }
        (senses.visited, senses.freshest) = (four_bits(visited), four_bits(freshest));
        Observed { senses, counts, fewest }
    }
}

/// The visits that entries of the table stand for.
#[inline(always)]
fn visits_of<V: Lanes>(entries: V::Wide, w: &Vectors<V>) -> V {
    V::narrow(entries.sub(w.unvisited)).max(V::splat(0))
}

/// The steps between a hunter and the cells beside its target, over open ground.
#[inline(always)]
fn steps_to_catch<V: Lanes>(w: &Vectors<V>, cuts_corners: bool) -> V {
    let (across, down) = (w.dx.add(w.gap_dx).abs(), w.dy.add(w.gap_dy).abs());
    let steps = if cuts_corners { across.max(down) } else { across.add(down) };
    steps.sub(V::splat(1)).max(V::splat(0))
}

/// The lanes, of those that begin a turn, in which the goal moves to the target. It keeps their lags and leashes.
#[inline(always)]
fn goal_follows<V: Lanes>(w: &mut Vectors<V>, begins_turn: V) -> V {
    let gap = w.gap_dx.abs().add(w.gap_dy.abs());
    let is_apart = begins_turn.and_not(gap.is_zero());
    let is_on_goal = w.dx.or(w.dy).is_zero();
    w.drift = V::select(is_on_goal, V::splat(DRIFT - 1), w.drift);
    w.leash = w.leash.and_not(is_on_goal.widen());
    w.lag = w.lag.add(gap.and(begins_turn).widen()).and_not(gap.is_zero().widen());
    let is_nearer = w.record.greater(w.dx.add(w.gap_dx).abs().add(w.dy.add(w.gap_dy).abs())).and(is_apart);
    let pulls = V::narrow(w.lag.greater(w.leash)).and(is_apart).and_not(is_nearer);
    let longer = w.leash.add(w.leash.sub(Vector::splat(SHORT_LEASH)).max(Vector::splat(1)));
    w.leash = Vector::select(pulls.widen(), longer.min(Vector::splat(MOST)), w.leash);
    w.lag = w.lag.and_not(is_nearer.or(pulls).widen());
    is_nearer.or(pulls)
}

/// Moves the agents of a mask one cell along a heading, which is in the low two bits.
#[inline(always)]
fn step<V: Lanes>(w: &mut Vectors<V>, heading: V, moves: V) {
    let (vertical, sign) = (heading.any_of(1), heading.any_of(2).or(V::splat(1)));
    let (across, down) = (sign.and_not(vertical), sign.and(vertical));
    w.cell = w.cell.add(down.mul(w.stride).add(across).and(moves).widen());
    (w.dx, w.dy) = (w.dx.sub(across.and(moves)), w.dy.sub(down.and(moves)));
}

/// Compares the state with the one remembered, and remembers it at 0, 1, 2, 4, 8... rounds after the last progress.
/// A state that comes back is a loop, unless the agent both moved and compared counts that its moves may have changed.
#[inline(always)]
fn is_looping<V: Lanes, const TRAIL: bool>(w: &mut Vectors<V>, happened: V, progress: V) -> V {
    let pose = w.flags.or(w.heading);
    let one = V::Wide::splat(1);
    let is_same_cell = w.dx.equal(w.seen_dx).and(w.dy.equal(w.seen_dy));
    let mut looping =
        is_same_cell.and(w.next.equal(w.seen_next).and(pose.equal(w.seen_heading_and_flags))).and_not(progress);
    w.age = w.age.add(one).and_not(progress.widen());
    let due = V::narrow(w.age.and(w.age.sub(one))).is_zero();
    if TRAIL {
        let since_seen = w.since_seen.or(happened);
        looping = looping.and_not(since_seen.equal(V::splat(leaf::MOVES | leaf::COUNTS)));
        w.since_seen = since_seen.and_not(due);
    }
    (w.seen_dx, w.seen_dy) = (V::select(due, w.dx, w.seen_dx), V::select(due, w.dy, w.seen_dy));
    w.seen_next = V::select(due, w.next, w.seen_next);
    w.seen_heading_and_flags = V::select(due, pose, w.seen_heading_and_flags);
    looping
}
