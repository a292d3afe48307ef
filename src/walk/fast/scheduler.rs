//! Keeping the kernel's lanes full.
//!
//! Walks differ in length by a factor of hundreds. So the kernel pauses whenever one ends, its result is taken,
//! and its lane gets the next walk while the other lanes go on from where they were.

use std::cell::RefCell;

use super::kernel::{ALL_STARTS, Kernel, Walks};
use super::lanes::{MOST_LANES, Stored};
use super::tables::leaf;
use super::{Attempt, Compiled, Course, Ending, Instructions};
use crate::walk::Tally;

/// A table of visits for every lane is not worth its memory on maps larger than this.
const LARGEST_FOR_LANES: usize = 1 << 19;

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
        self.walk_with(Instructions::best(), course, attempts);
    }

    pub fn walk_with(&self, instructions: Instructions, course: &Course, attempts: &mut [Attempt]) {
        let needs_table = self.reads_trail || self.keeps_starts();
        let too_large = needs_table && course.largest > LARGEST_FOR_LANES;
        let instructions = if too_large { Instructions::PORTABLE } else { instructions };
        // One more, for `Lanes::gather_sides` in the last row.
        let cells = if needs_table { course.largest + 1 } else { 0 };
        TRAILS.with_borrow_mut(|trails| {
            if trails.visits.len() < cells * instructions.lanes() {
                *trails = Trails { visits: vec![0; cells * instructions.lanes()], highest: 0 };
            }
            let (visits, walks) = (trails.visits.as_mut_slice(), Walks::default());
            let gates = &mut vec![Stored::default(); self.circuit.len()];
            let room = &mut vec![[Stored::default(); 4]; self.blocks.len() - 1];
            let kernel = Kernel { program: self, course, visits, gates, room, walks };
            let mut scheduler = Scheduler { kernel, attempts, cells, next: 0, slots: [Slot::default(); MOST_LANES] };
            let live = scheduler.fill(instructions.lanes(), trails.highest);
            scheduler.run(instructions, live, &mut trails.highest);
        });
    }
}

struct Scheduler<'a> {
    kernel: Kernel<'a>,
    attempts: &'a mut [Attempt],
    /// The size of one lane's table of visits.
    cells: usize,
    /// The first attempt that has not started.
    next: usize,
    slots: [Slot; MOST_LANES],
}

/// A lane's attempt, and the parts of its totals that no longer fitted the kernel's 32 bits.
#[derive(Clone, Copy, Default)]
struct Slot {
    attempt: usize,
    turns: u64,
    price: u64,
    diagonal_price: u64,
}

impl Scheduler<'_> {
    /// Starts a walk in every lane that there is one for. Returns those lanes, as bits.
    fn fill(&mut self, lanes: usize, unvisited: i32) -> u32 {
        (0..lanes).fold(0, |live, lane| live | u32::from(self.start(lane, unvisited)) << lane)
    }

    /// Makes every walk. No count of visits is above `highest`, before or afterwards.
    fn run(&mut self, instructions: Instructions, mut live: u32, highest: &mut i32) {
        let mut widths = instructions.widths;
        while live != 0 {
            // A narrower vector is quicker than one that is mostly empty.
            while (live.count_ones() as usize) < widths[0].fewest {
                (widths, live) = (&widths[1..], self.close_up(live));
            }
            let first = live.trailing_zeros() as usize / widths[0].lanes * widths[0].lanes;
            let pause = (widths[0].run)(&mut self.kernel, first);
            for lane in lanes(pause.overflowing) {
                self.slots[lane].turns += std::mem::take(&mut self.kernel.walks.turns[lane]) as u64;
                self.slots[lane].price += std::mem::take(&mut self.kernel.walks.price[lane]) as u64;
                self.slots[lane].diagonal_price += std::mem::take(&mut self.kernel.walks.diagonal_price[lane]) as u64;
            }
            for lane in lanes(pause.ended) {
                let unvisited = self.finish(lane, pause.died >> lane & 1 == 1);
                *highest = unvisited.max(*highest);
                live &= !(u32::from(!self.start(lane, unvisited)) << lane);
            }
        }
        if *highest > 1 << 29 {
            self.kernel.visits.fill(0);
            *highest = 0;
        }
    }

    /// Moves the last walks to the first lanes, and returns those lanes. Each walk keeps its table of visits.
    fn close_up(&mut self, live: u32) -> u32 {
        for (to, from) in lanes(live).enumerate().filter(|(to, from)| to != from) {
            self.kernel.walks.set_lane(to, &self.kernel.walks.lane(from));
            (self.slots[to], self.kernel.walks.live[from]) = (self.slots[from], 0);
        }
        (1 << live.count_ones()) - 1
    }

    /// Puts the next walk in the lane; false if there is none.
    fn start(&mut self, lane: usize, mut unvisited: i32) -> bool {
        let table = lane * self.cells;
        if unvisited > 1 << 30 {
            self.kernel.visits[table..table + self.cells].fill(0);
            unvisited = 0;
        }
        while let Some(attempt) = self.attempts.get_mut(self.next) {
            self.slots[lane] = Slot { attempt: self.next, ..Slot::default() };
            self.next += 1;
            let start = attempt.start;
            let record = start.dx.abs() + start.dy.abs();
            if self.kernel.course.is_arrival(start.dx, start.dy) {
                (attempt.ending, attempt.tally, attempt.record) = (Ending::Arrived, Tally::default(), 0);
                attempt.cells = self.kernel.program.reads_trail.then_some(1);
                continue;
            }
            let trail_offset = table as i32 - start.origin;
            if self.cells > 0 {
                // One visit, or one start of the root facing east with no flag set.
                self.kernel.visits[(start.cell + trail_offset) as usize] = unvisited + 1;
            }
            let (cell, stride, dx, dy) = (start.cell, start.stride, start.dx, start.dy);
            let moves_left = attempt.max_moves as i32;
            let walk = Walks { cell, stride, dx, dy, record, moves_left, trail_offset, unvisited, ..Walks::default() };
            let walk = Walks { live: 1, seen_cell: cell, route: start.route, record_dx: dx, record_dy: dy, ..walk };
            self.kernel.walks.set_lane(lane, &walk);
            return true;
        }
        self.kernel.walks.live[lane] = 0;
        false
    }

    /// Records the lane's result. Returns a number that no count in its table is above.
    fn finish(&mut self, lane: usize, died: bool) -> i32 {
        let (walk, slot) = (self.kernel.walks.lane(lane), self.slots[lane]);
        let attempt = &mut self.attempts[slot.attempt];
        let moves = attempt.max_moves as i32 - walk.moves_left;
        (attempt.record, attempt.short_by) = (walk.record as u32, (walk.dx, walk.dy));
        attempt.cells = self.kernel.program.reads_trail.then_some(1 + walk.new_cells as u32);
        attempt.ending = match walk.moves_left {
            _ if self.kernel.course.is_arrival(walk.dx, walk.dy) => Ending::Arrived,
            0 => Ending::OutOfMoves,
            _ => Ending::Failed,
        };
        attempt.died = died;
        let keeps_starts = self.kernel.program.keeps_starts();
        let is_stuck_at_root = keeps_starts && attempt.ending == Ending::Failed && !died;
        // Any other walk ends on a move, before the turns that its last leaf makes afterwards.
        let unmade = if is_stuck_at_root { 0 } else { walk.leaf >> leaf::TURNS_AFTER & leaf::MOST_TURNS };
        attempt.tally = Tally {
            moves: moves as u64,
            penalties: slot.price + walk.price as u64 - moves as u64,
            diagonal: slot.diagonal_price + walk.diagonal_price as u64,
            turns: slot.turns + walk.turns as u64 - unmade as u64,
            takeovers: 0,
        };
        match self.cells {
            0 => walk.unvisited,
            _ if keeps_starts => walk.unvisited + ALL_STARTS,
            _ => walk.unvisited + moves + 1,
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

    /// A corridor of 40 cells of `floor`, to be walked from west to east.
    fn corridor(floor: Cell) -> Case {
        Case::new(Map::new(40, 1, floor).unwrap(), Position::default(), Position::new(39, 0)).unwrap()
    }

    #[test]
    fn totals_that_pass_32_bits_stay_exact() {
        let program: Program = "(doBoth turnLeft (doBoth turnRight moveForward))".parse().unwrap();
        let cases = vec![corridor(Cell::of_kind('*', Some(255))); MOST_LANES];
        let course = Course::new(&cases, Rules::default(), &Layout::of([&program], &cases, Movement::Four));
        let (compiled, head_start) = (Compiled::new(&program, &course.layout), (1 << 30) - 5);
        for instructions in Instructions::available() {
            let attempts = &mut (0..instructions.lanes()).map(|case| course.attempt(case)).collect::<Vec<_>>();
            let kernel = Kernel {
                program: &compiled,
                course: &course,
                visits: &mut [],
                gates: &mut [],
                room: &mut [],
                walks: Walks::default(),
            };
            let mut scheduler = Scheduler { kernel, attempts, cells: 0, next: 0, slots: [Slot::default(); MOST_LANES] };
            let live = scheduler.fill(instructions.lanes(), 0);
            // As if each walk had been long already, with more of it in its slot than 32 bits hold.
            (scheduler.kernel.walks.turns, scheduler.kernel.walks.price) =
                ([head_start; MOST_LANES], [head_start; MOST_LANES]);
            scheduler.slots.iter_mut().for_each(|slot| (slot.turns, slot.price) = (1 << 32, 1 << 32));
            scheduler.run(instructions, live, &mut 0);
            assert!(
                scheduler.kernel.walks.turns[0] < 100 && scheduler.kernel.walks.price[0] < 10_000,
                "{}",
                instructions.name
            );
            let before = (1 << 32) + head_start as u64;
            let expected =
                Tally { moves: 39, penalties: before + 39 * 255, turns: before + 2 * 39, ..Tally::default() };
            assert!(attempts.iter().all(|attempt| attempt.arrival() == Some(expected)), "{}", instructions.name);
        }
    }

    #[test]
    fn counts_of_visits_start_again_before_they_overflow() {
        let program = NamedProgram::shipped("hand-least-visited").unwrap().program;
        let cases = vec![corridor(Cell::OPEN); 5 * MOST_LANES];
        let course = Course::new(&cases, Rules::default(), &Layout::of([&program], &cases, Movement::Four));
        for instructions in Instructions::available() {
            let highest = (1 << 30) - 50;
            TRAILS.set(Trails { visits: vec![highest; (course.largest + 1) * MOST_LANES], highest });
            let mut attempts: Vec<Attempt> = (0..cases.len()).map(|case| course.attempt(case)).collect();
            Compiled::new(&program, &course.layout).walk_with(instructions, &course, &mut attempts);
            assert!(
                attempts.iter().all(|attempt| attempt.arrival().is_some_and(|tally| tally.moves == 39)),
                "{}",
                instructions.name
            );
            assert!(TRAILS.with_borrow(|trails| trails.highest == 0 && trails.visits.iter().all(|&count| count == 0)));
        }
    }
}
