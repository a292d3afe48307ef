//! Keeping the kernel's lanes full.
//!
//! Walks differ in length by a factor of hundreds. So the kernel pauses whenever one ends, its result is taken,
//! and its lane gets the next walk while the other lanes go on from where they were.

use std::cell::RefCell;

use super::circuit::Gates;
use super::course::Start;
use super::kernel::{ALL_STARTS, Kernel, NEAR_OVERFLOW};
use super::lanes::{MOST_LANES, Stored};
use super::walks::{AllWalks, Walks};
use super::{Attempt, Compiled, Course, Ending, Instructions, leaf};
use crate::map::Position;
use crate::walk::{Look, Observer, Tally};

/// The most counts of visits, at four bytes each, that the lanes of all threads may have. Past that, each has one lane.
const MOST_VISITS: usize = 1 << 28;
/// The most rounds before their moves are shown to the observers.
const TAPE: usize = 128;

/// Each lane's counts of visits, kept from walk to walk so that none allocates.
#[derive(Default)]
struct Trails {
    visits: Vec<i32>,
    /// No count in `visits` is above this.
    highest: i32,
}

thread_local! {
    static TRAILS: RefCell<Trails> = RefCell::default();
}

impl Compiled {
    /// Makes the walks, and fills in their results.
    pub fn walk(&self, course: &Course, attempts: &mut [Attempt]) {
        self.walk_with(Instructions::best(), course, attempts, &mut []);
    }

    /// It also fills in `looks`, which has a place for each attempt or else for none. A chase has no looks.
    pub fn walk_with(&self, instructions: Instructions, course: &Course, attempts: &mut [Attempt], looks: &mut [Look]) {
        let needs_table = self.reads_trail || self.keeps_starts();
        let visits = course.largest * instructions.lanes * rayon::current_num_threads();
        let too_large = needs_table && visits > MOST_VISITS || self.kinds.is_empty();
        let instructions = if too_large { Instructions::PORTABLE } else { instructions };
        // One more, for `Wide::gather_sides` in the last row.
        let cells = if needs_table { course.largest + 1 } else { 0 };
        TRAILS.with_borrow_mut(|trails| {
            if trails.visits.len() < cells * instructions.lanes {
                *trails = Trails { visits: vec![0; cells * instructions.lanes], highest: 0 };
            }
            let visits = trails.visits.as_mut_slice();
            let walks = AllWalks::default();
            let gates = self.circuit.len();
            let gates =
                Gates { answers: &mut vec![Stored::default(); gates], numbers: &mut vec![[0; MOST_LANES]; gates] };
            let room = &mut vec![[Stored::default(); 4]; self.blocks.len() - 1];
            let tape = &mut vec![[[0; MOST_LANES]; 2]; if looks.is_empty() { 0 } else { TAPE }];
            let kernel = Kernel { program: self, course, visits, gates, room, walks, tape, taped: 0 };
            let (slots, observers) = Default::default();
            let mut scheduler = Scheduler { kernel, attempts, looks, cells, next: 0, slots, observers };
            scheduler.run(instructions, &mut trails.highest);
        });
    }
}

struct Scheduler<'a> {
    kernel: Kernel<'a>,
    attempts: &'a mut [Attempt],
    looks: &'a mut [Look],
    /// The size of one lane's table of visits.
    cells: usize,
    /// The first attempt that has not started.
    next: usize,
    slots: [Slot; MOST_LANES],
    /// Each with its walk's goal.
    observers: [Option<(Observer<'a>, Position)>; MOST_LANES],
}

/// A lane's attempt, and its totals as far as they have been taken over from the kernel.
#[derive(Clone, Copy, Default)]
struct Slot {
    attempt: usize,
    /// The moves that the kernel has not been given yet.
    moves_left: u32,
    new_cells: u32,
    turns: u64,
    price: u64,
    diagonal_price: u64,
}

impl Slot {
    fn take_some_moves(&mut self) -> i16 {
        let moves = self.moves_left.min(NEAR_OVERFLOW as u32);
        self.moves_left -= moves;
        moves as i16
    }
}

impl Scheduler<'_> {
    /// Makes every walk. No count of visits is above `highest`, before or afterwards.
    fn run(&mut self, instructions: Instructions, highest: &mut i32) {
        let mut live =
            (0..instructions.lanes).fold(0, |live, lane| live | u32::from(self.start(lane, *highest)) << lane);
        let mut outgrown = 0;
        while live != 0 {
            // The last walk is quicker alone than in a vector.
            let (pause, running) = if outgrown == 0 && live.count_ones() > 1 {
                ((instructions.run)(&mut self.kernel, 0), live)
            } else {
                let lane = if outgrown == 0 { live } else { outgrown }.trailing_zeros();
                ((Instructions::PORTABLE.run)(&mut self.kernel, lane as usize), 1 << lane)
            };
            if self.kernel.taped > 0 {
                self.show_tape(running);
            }
            outgrown |= pause.outgrown;
            for lane in lanes(pause.waiting) {
                self.take_totals(lane);
                if pause.ended >> lane & 1 == 0 && self.slots[lane].moves_left > 0 {
                    self.kernel.walks.moves_left[lane] = self.slots[lane].take_some_moves();
                    continue;
                }
                let unvisited = self.finish(lane, pause.died >> lane & 1 == 1);
                *highest = unvisited.max(*highest);
                outgrown &= !(1 << lane);
                live &= !(u32::from(!self.start(lane, unvisited)) << lane);
            }
        }
        // Counts only ever rise, so the tables are cleared well before they could overflow.
        if *highest > 1 << 29 {
            self.kernel.visits.fill(0);
            *highest = 0;
        }
    }

    fn show_tape(&mut self, running: u32) {
        let rounds = &self.kernel.tape[..std::mem::take(&mut self.kernel.taped)];
        for lane in lanes(running) {
            let Some((observer, goal)) = &mut self.observers[lane] else { continue };
            for [dx, dy] in rounds {
                observer.see(Position::new(goal.x - i32::from(dx[lane]), goal.y - i32::from(dy[lane])), *goal);
            }
        }
    }

    fn take_totals(&mut self, lane: usize) {
        let (slot, walks) = (&mut self.slots[lane], &mut self.kernel.walks);
        let take = |total: &mut [i16; MOST_LANES]| std::mem::take(&mut total[lane]) as u16;
        slot.moves_left += u32::from(take(&mut walks.moves_left));
        slot.new_cells += u32::from(take(&mut walks.new_cells));
        slot.turns += u64::from(take(&mut walks.turns));
        slot.price += u64::from(take(&mut walks.price));
        slot.diagonal_price += u64::from(take(&mut walks.diagonal_price));
    }

    /// Puts the next walk in the lane; false if there is none.
    fn start(&mut self, lane: usize, mut unvisited: i32) -> bool {
        let table = lane * self.cells;
        // One long batch could overflow a lane's counts before `run` clears them.
        if unvisited > 1 << 30 {
            self.kernel.visits[table..table + self.cells].fill(0);
            unvisited = 0;
        }
        while let Some(attempt) = self.attempts.get_mut(self.next) {
            self.slots[lane] = Slot { attempt: self.next, moves_left: attempt.max_moves, ..Slot::default() };
            self.next += 1;
            let Start { origin, cell, stride, dx, dy, route, .. } = attempt.start;
            if self.kernel.course.is_arrival(dx, dy) {
                attempt.ending = Ending::Arrived;
                attempt.tally = Tally::default();
                attempt.record = 0;
                attempt.cells = self.kernel.program.reads_trail.then_some(1);
                continue;
            }
            if !self.looks.is_empty() {
                let (map, start, goal) = self.kernel.course.ends_of(attempt);
                self.observers[lane] = Some((Observer::new(map, start, goal), goal));
            }
            let trail_offset = table as i32 - origin;
            if self.cells > 0 {
                // One visit, or one start of the root facing east with no flag set.
                self.kernel.visits[(cell + trail_offset) as usize] = unvisited + 1;
            }
            let stride = stride as i16;
            let dx = dx as i16;
            let dy = dy as i16;
            let moves_left = self.slots[lane].take_some_moves();
            let walk =
                Walks { live: -1, cell, stride, dx, dy, record: dx.abs() + dy.abs(), moves_left, ..Walks::default() };
            let walk = Walks {
                trail_offset,
                unvisited,
                seen_dx: dx,
                seen_dy: dy,
                route,
                trail_route: route,
                record_dx: dx,
                record_dy: dy,
                ..walk
            };
            self.kernel.walks.set_lane(lane, &walk);
            return true;
        }
        self.kernel.walks.live[lane] = 0;
        false
    }

    /// Records the lane's result. Returns a number that no count in its table is above.
    fn finish(&mut self, lane: usize, died: bool) -> i32 {
        let Kernel { walks, program, course, .. } = &self.kernel;
        let slot = self.slots[lane];
        if let Some((observer, _)) = self.observers[lane].take() {
            self.looks[slot.attempt] = observer.finish(0);
        }
        let attempt = &mut self.attempts[slot.attempt];
        let moves = attempt.max_moves - slot.moves_left;
        let (dx, dy) = ((walks.dx[lane] + walks.gap_dx[lane]).into(), (walks.dy[lane] + walks.gap_dy[lane]).into());
        attempt.record = walks.record[lane] as u32;
        attempt.short_by = (dx, dy);
        attempt.died = died;
        attempt.cells = program.reads_trail.then_some(1 + slot.new_cells);
        attempt.ending = match slot.moves_left {
            _ if course.is_arrival(dx, dy) => Ending::Arrived,
            0 => Ending::OutOfMoves,
            _ => Ending::Failed,
        };
        let is_stuck_at_root = program.keeps_starts() && attempt.ending == Ending::Failed && !died;
        // Any other walk ends on a move, before the turns that its last leaf makes afterwards.
        let unmade = if is_stuck_at_root { 0 } else { walks.after[lane] >> leaf::TURNS };
        attempt.tally = Tally {
            moves: moves.into(),
            penalties: slot.price - u64::from(moves),
            diagonal: slot.diagonal_price,
            turns: slot.turns - unmade as u64,
            takeovers: 0,
        };
        walks.unvisited[lane]
            + match self.cells {
                0 => 0,
                _ if program.keeps_starts() => ALL_STARTS,
                _ => moves as i32 + 1,
            }
    }
}

/// The lanes whose bits are set.
fn lanes(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::{Case, Cell, Map, Movement, Position, Rules};
    use crate::program::{NamedProgram, Program};
    use crate::walk::fast::Layout;

    #[test]
    fn totals_and_counts_that_pass_16_bits_stay_exact() {
        // It paces between the two ends, by comparing ever higher counts of visits, and never comes to the goal.
        let pacer = "(isFreshestAhead (doBoth turnLeft turnLeft) (doBoth turnLeft (doBoth turnRight moveForward)))";
        let program = pacer.parse::<Program>().unwrap();
        let mut map = Map::new(5, 2, Cell::of_kind('*', Some(255))).unwrap();
        (0..5).for_each(|x| map.set(Position::new(x, 1), Cell::WALL));
        map.set(Position::new(3, 0), Cell::WALL);
        let case = Case::new(map, Position::default(), Position::new(4, 0)).unwrap();
        let (cases, rules) = (vec![case; 5], Rules::new(Some(150_000), 0).unwrap());
        let course = Course::new(&cases, rules, &Layout::of([&program], &cases, Movement::Four));
        let walked = |instructions| {
            let mut attempts = course.attempts();
            Compiled::new(&program, &course.layout).walk_with(instructions, &course, &mut attempts, &mut []);
            attempts
        };
        let portable = walked(Instructions::PORTABLE);
        assert!(portable.iter().all(|attempt| attempt.ending == Ending::OutOfMoves && attempt.cells == Some(3)));
        let Tally { moves, penalties, turns, .. } = portable[0].tally;
        // Two turns with each move, and two more at each end that it has left.
        assert_eq!((moves, penalties, turns), (150_000, 150_000 * 255, 2 * 150_000 + 2 * 74_999));
        for instructions in Instructions::available() {
            assert_eq!(walked(instructions), portable, "{}", instructions.name);
        }
    }

    #[test]
    fn counts_of_visits_start_again_before_they_overflow() {
        let program = NamedProgram::shipped("hand-least-visited").unwrap().program;
        let corridor = Case::new(Map::new(40, 1, Cell::OPEN).unwrap(), Position::default(), Position::new(39, 0));
        let cases = vec![corridor.unwrap(); 5 * MOST_LANES];
        let course = Course::new(&cases, Rules::default(), &Layout::of([&program], &cases, Movement::Four));
        for instructions in Instructions::available() {
            let highest = (1 << 30) - 50;
            TRAILS.set(Trails { visits: vec![highest; (course.largest + 1) * MOST_LANES], highest });
            let mut attempts = course.attempts();
            Compiled::new(&program, &course.layout).walk_with(instructions, &course, &mut attempts, &mut []);
            assert!(
                attempts.iter().all(|attempt| attempt.arrival().is_some_and(|tally| tally.moves == 39)),
                "{}",
                instructions.name
            );
            assert!(TRAILS.with_borrow(|trails| trails.highest == 0 && trails.visits.iter().all(|&count| count == 0)));
        }
    }
}
