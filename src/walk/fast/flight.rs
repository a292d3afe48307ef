//! Keeping the kernel's lanes full: a walk that ends makes way for the next.

use std::cell::RefCell;

use super::kernel::{Kernel, MOST_LANES, Walks};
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
        let too_large = self.reads_trail && course.largest > LARGEST_FOR_LANES || !instructions.fits(self);
        let instructions = if too_large { Instructions::PORTABLE } else { instructions };
        let cells = if self.reads_trail { course.largest } else { 0 };
        TRAILS.with_borrow_mut(|trails| {
            if trails.visits.len() < cells * instructions.lanes() {
                *trails = Trails { visits: vec![0; cells * instructions.lanes()], highest: 0 };
            }
            let (visits, walks) = (trails.visits.as_mut_slice(), Walks::default());
            let kernel = Kernel { program: self, senses: &course.senses, visits, walks };
            let mut flight = Flight { kernel, attempts, cells, next: 0, slots: [(0, 0); MOST_LANES] };
            flight.fly(instructions, &mut trails.highest);
        });
    }
}

struct Flight<'a> {
    kernel: Kernel<'a>,
    attempts: &'a mut [Attempt],
    /// The size of one lane's table of visits.
    cells: usize,
    /// The first attempt that has not started.
    next: usize,
    /// For each lane, its attempt, and the turns that no longer fitted the kernel's count.
    slots: [(usize, u64); MOST_LANES],
}

impl Flight<'_> {
    fn fly(&mut self, instructions: Instructions, highest: &mut i32) {
        let mut live = 0_u32;
        let first_unvisited = *highest;
        for lane in 0..instructions.lanes() {
            live |= u32::from(self.start(lane, first_unvisited)) << lane;
        }
        while live != 0 {
            // One walk at a time is faster than a vector that is mostly empty.
            let halt = if live.count_ones() as usize > instructions.lanes() / 8 {
                instructions.run(&mut self.kernel, 0)
            } else {
                Instructions::PORTABLE.run(&mut self.kernel, live.trailing_zeros() as usize)
            };
            for lane in lanes(halt.dizzy) {
                self.slots[lane].1 += std::mem::take(&mut self.kernel.walks.turns[lane]) as u64;
            }
            for lane in lanes(halt.ended) {
                let unvisited = self.land(lane);
                *highest = unvisited.max(*highest);
                live &= !(u32::from(!self.start(lane, unvisited)) << lane);
            }
        }
        if *highest > 1 << 29 {
            self.kernel.visits.fill(0);
            *highest = 0;
        }
    }

    /// Puts the next walk in the lane; false if there is none.
    fn start(&mut self, lane: usize, mut unvisited: i32) -> bool {
        let table = lane * self.cells;
        if unvisited > 1 << 30 {
            self.kernel.visits[table..table + self.cells].fill(0);
            unvisited = 0;
        }
        while let Some(attempt) = self.attempts.get_mut(self.next) {
            self.slots[lane] = (self.next, 0);
            self.next += 1;
            let start = attempt.start;
            let record = start.dx.abs() + start.dy.abs();
            if record == 0 {
                (attempt.ending, attempt.tally, attempt.record) = (Ending::Arrived, Tally::default(), 0);
                continue;
            }
            let trail_offset = table as i32 - start.origin;
            if self.cells > 0 {
                self.kernel.visits[(start.cell + trail_offset) as usize] = unvisited + 1;
            }
            let (cell, stride, dx, dy) = (start.cell, start.stride, start.dx, start.dy);
            let moves_left = attempt.max_moves as i32;
            let walk = Walks { cell, stride, dx, dy, record, moves_left, trail_offset, unvisited, ..Walks::default() };
            self.kernel.walks.set_lane(lane, &Walks { live: 1, seen_cell: cell, ..walk });
            return true;
        }
        self.kernel.walks.live[lane] = 0;
        false
    }

    /// Records the lane's result. Returns a number that no count in its table is above.
    fn land(&mut self, lane: usize) -> i32 {
        let (walk, (slot, banked_turns)) = (self.kernel.walks.lane(lane), self.slots[lane]);
        let attempt = &mut self.attempts[slot];
        let moves = attempt.max_moves as i32 - walk.moves_left;
        // A walk ends on entering the goal, before the turns that its last leaf makes afterwards.
        let unmade = walk.leaf >> leaf::TURNS_AFTER & leaf::MOST_TURNS;
        (attempt.record, attempt.short_by) = (walk.record as u32, (walk.dx, walk.dy));
        attempt.ending = match (walk.record, walk.moves_left) {
            (0, _) => Ending::Arrived,
            (_, 0) => Ending::OutOfMoves,
            _ => Ending::Failed,
        };
        attempt.tally = Tally {
            moves: moves as u64,
            penalties: (walk.price - moves) as u64,
            turns: banked_turns + walk.turns as u64 - unmade as u64,
            takeovers: 0,
        };
        if self.cells > 0 { walk.unvisited + moves + 1 } else { walk.unvisited }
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
