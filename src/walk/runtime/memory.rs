//! The map as an agent with routes believes it to be.
//!
//! `cells` has a record for each cell that it has seen or thought about, and a cell is known by where its record
//! begins. The first record is no cell's, so 0 means none. All of a memory is in that one list, so that agents can
//! share it by sharing the list.

use super::constants::{CELL_CHAIN, CELL_COUNT, CELL_KIND, CELL_LESSON, CELL_PRICE, CELL_SAVED, CELL_SIZE, CELL_X};
use super::constants::{CELL_Y, FIRST_BUCKET, FIRST_CELL, FLEEING, FURTHEST, HEAD_SAVED, LARGEST_NUMBER};
use super::fields::Runtime;
use crate::walk::native::List;

impl Runtime {
    pub(super) fn begin_memory(&mut self) {
        self.sight_radius = self.nature.first_view;
        self.most_expanded = self.nature.first_lookahead;
        self.most_cells = self.nature.first_memory;
        self.cells.reserve(FIRST_CELL);
    }

    fn bucket_of(&self, x: i32, y: i32) -> i32 {
        FIRST_BUCKET + ((x + 2 * FURTHEST) as usize % 64 + 64 * ((y + 2 * FURTHEST) as usize % 64)) as i32
    }

    fn bucket_of_record(&self, cell: i32) -> i32 {
        self.bucket_of(self.cells[cell + CELL_X], self.cells[cell + CELL_Y])
    }

    /// The record of a cell, or 0 if it has none.
    pub(super) fn find_cell(&self, x: i32, y: i32) -> i32 {
        let mut cell: i32 = self.cells[self.bucket_of(x, y)];
        loop {
            if cell == 0 || (self.cells[cell + CELL_X] == x && self.cells[cell + CELL_Y] == y) {
                return cell;
            }
            cell = self.cells[cell + CELL_CHAIN];
        }
    }

    /// The record of a cell, which is blank if it is new.
    #[inline]
    pub(super) fn recall_cell(&mut self, x: i32, y: i32) -> i32 {
        let cell: i32 = self.find_cell(x, y);
        if cell != 0 {
            return cell;
        }
        self.add_cell(x, y)
    }

    #[inline(never)]
    fn add_cell(&mut self, x: i32, y: i32) -> i32 {
        let cell: i32 = FIRST_CELL + self.cells[CELL_COUNT] * CELL_SIZE;
        self.cells.reserve(cell + CELL_SIZE);
        for at in CELL_PRICE..CELL_SIZE {
            self.cells[cell + at] = 0;
        }
        self.cells[cell + CELL_X] = x;
        self.cells[cell + CELL_Y] = y;
        self.link_cell(cell);
        cell
    }

    fn link_cell(&mut self, cell: i32) {
        let bucket: i32 = self.bucket_of_record(cell);
        self.cells[cell + CELL_CHAIN] = self.cells[bucket];
        self.cells[bucket] = cell;
        self.cells[CELL_COUNT] += 1;
    }

    /// If it has too many cells, it keeps the nearest, and leaves room for a quarter more.
    pub(super) fn make_room(&mut self) {
        if self.cells[CELL_COUNT] > self.most_cells {
            let mut reach: i32 = self.most_cells.min(1024);
            for _ in 0..24 {
                if 4 * self.cells[CELL_COUNT] > 3 * self.most_cells {
                    reach = 3 * reach / 4;
                    self.forget_from(reach);
                }
            }
        }
    }

    /// Forgets each cell that is this many columns or rows away, or more.
    pub(super) fn forget_from(&mut self, reach: i32) {
        let count: i32 = self.cells[CELL_COUNT];
        for number in 0..count {
            let bucket: i32 = self.bucket_of_record(FIRST_CELL + number * CELL_SIZE);
            self.cells[bucket] = 0;
        }
        self.cells[CELL_COUNT] = 0;
        for number in 0..count {
            let old: i32 = FIRST_CELL + number * CELL_SIZE;
            let across: i32 = (self.cells[old + CELL_X] - self.x).abs();
            if across < reach && (self.cells[old + CELL_Y] - self.y).abs() < reach {
                let kept: i32 = FIRST_CELL + self.cells[CELL_COUNT] * CELL_SIZE;
                for at in 0..CELL_SAVED {
                    self.cells[kept + at] = self.cells[old + at];
                }
                self.link_cell(kept);
            }
        }
    }

    /// From now on it reads and raises the guesses learned for this goal, by any agent with this memory.
    pub(super) fn change_lesson(&mut self) {
        self.lesson = LARGEST_NUMBER - self.errand;
        if self.errand < FLEEING {
            self.lesson = 1 + (self.goal_x + FURTHEST) % 8192 + 8192 * ((self.goal_y + FURTHEST) % 8192);
        }
        self.plans = 0;
    }

    /// What it had learned of the way to the goal no longer holds. The ground that it has seen still does.
    pub(super) fn forget_rises(&mut self, for_all_goals: bool) {
        self.plans = 0;
        for number in 0..self.cells[CELL_COUNT] {
            let at: i32 = FIRST_CELL + number * CELL_SIZE + CELL_LESSON;
            if for_all_goals || self.cells[at] == self.lesson {
                self.cells[at] = 0;
            }
        }
    }

    /// It has been given another agent's memory, and adds the ground that it had seen itself.
    pub(crate) fn join_memory(&mut self, own: &List) {
        self.keeps_memory = false;
        self.plans = 0;
        if self.nature.has_routes {
            self.cells.reserve(FIRST_CELL);
            for number in 0..own[CELL_COUNT] {
                let old: i32 = FIRST_CELL + number * CELL_SIZE;
                if self.cells[CELL_COUNT] < self.most_cells {
                    let cell: i32 = self.recall_cell(own[old + CELL_X], own[old + CELL_Y]);
                    if self.cells[cell + CELL_PRICE] == 0 {
                        self.cells[cell + CELL_PRICE] = own[old + CELL_PRICE];
                        self.cells[cell + CELL_KIND] = own[old + CELL_KIND];
                    }
                }
            }
        }
    }

    // How many numbers a saved state has of the memory.
    pub(crate) fn memory_length(&self) -> i32 {
        if !self.keeps_memory {
            return 0;
        }
        HEAD_SAVED + CELL_SAVED * self.cells[CELL_COUNT]
    }

    pub(crate) fn saved_of_memory(&self, at: i32) -> i32 {
        if at < HEAD_SAVED {
            return self.cells[CELL_COUNT + at];
        }
        let cell: i32 = FIRST_CELL + (at - HEAD_SAVED) / CELL_SAVED * CELL_SIZE;
        self.cells[cell + (at - HEAD_SAVED) % CELL_SAVED]
    }

    /// Takes up the memory of a saved state, in which it begins at `first`.
    pub(super) fn load_cells(&mut self, state: &[i32], first: usize) {
        for at in 1..HEAD_SAVED {
            self.cells[CELL_COUNT + at] = state[first + at as usize].min(LARGEST_NUMBER).max(0);
        }
        let count: i32 = state[first].min(self.most_cells - self.cells[CELL_COUNT]);
        for number in 0..count {
            let record_at: usize = first + (HEAD_SAVED + number * CELL_SAVED) as usize;
            let x: i32 = state[record_at].min(2 * FURTHEST).max(-2 * FURTHEST);
            let y: i32 = state[record_at + 1].min(2 * FURTHEST).max(-2 * FURTHEST);
            let cell: i32 = self.recall_cell(x, y);
            for at in CELL_PRICE..CELL_SAVED {
                self.cells[cell + at] = state[record_at + at as usize].min(LARGEST_NUMBER).max(0);
            }
        }
    }
}
