//! The map as an agent with routes believes it to be.
//!
//! `cells` has a record for each cell that it has seen or thought about, and a cell is known by where its record
//! begins. The first record is no cell's. So 0 means none, and that record has room for the plans.

use super::constants::{CELL_BUCKETS, CELL_CHAIN, CELL_PRICE, CELL_RISES, CELL_SAVED, CELL_SIZE, CELL_X, CELL_Y};
use super::constants::{FURTHEST, LARGEST_NUMBER, MOST_ROUTES};
use super::fields::Runtime;

impl Runtime {
    pub(super) fn begin_memory(&mut self) {
        self.sight_radius = self.nature.first_view;
        self.most_expanded = self.nature.first_lookahead;
        self.most_cells = self.nature.first_memory;
        self.buckets.reserve(CELL_BUCKETS);
        self.cells.reserve(CELL_SIZE);
        self.cell_count = 1;
    }

    fn bucket_of(&self, x: i32, y: i32) -> i32 {
        ((x + 2 * FURTHEST) as usize % 64 + 64 * ((y + 2 * FURTHEST) as usize % 64)) as i32
    }

    /// The record of a cell, or 0 if it has none.
    pub(super) fn find_cell(&self, x: i32, y: i32) -> i32 {
        let mut cell: i32 = self.buckets[self.bucket_of(x, y)];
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
        let cell: i32 = self.cell_count * CELL_SIZE;
        self.cell_count += 1;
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
        let bucket: i32 = self.bucket_of(self.cells[cell + CELL_X], self.cells[cell + CELL_Y]);
        self.cells[cell + CELL_CHAIN] = self.buckets[bucket];
        self.buckets[bucket] = cell;
    }

    /// It keeps the nearest cells, and leaves room for a quarter more.
    pub(super) fn make_room(&mut self) {
        let mut reach: i32 = self.most_cells.min(1024);
        for _ in 0..24 {
            if 4 * (self.cell_count - 1) > 3 * self.most_cells {
                reach = 3 * reach / 4;
                self.forget_from(reach);
            }
        }
    }

    /// Forgets each cell that is this many columns or rows away, or more.
    pub(super) fn forget_from(&mut self, reach: i32) {
        let old_end: i32 = self.cell_count * CELL_SIZE;
        for number in 1..self.cell_count {
            let old: i32 = number * CELL_SIZE;
            let bucket: i32 = self.bucket_of(self.cells[old + CELL_X], self.cells[old + CELL_Y]);
            self.buckets[bucket] = 0;
        }
        self.cell_count = 1;
        for number in 1..old_end / CELL_SIZE {
            let old: i32 = number * CELL_SIZE;
            let across: i32 = (self.cells[old + CELL_X] - self.x).abs();
            if across < reach && (self.cells[old + CELL_Y] - self.y).abs() < reach {
                let kept: i32 = self.cell_count * CELL_SIZE;
                self.cell_count += 1;
                for at in 0..CELL_SAVED {
                    self.cells[kept + at] = self.cells[old + at];
                }
                self.link_cell(kept);
            }
        }
    }

    /// What it had learned of the way to the goal no longer holds. The ground that it has seen still does.
    pub(super) fn forget_rises(&mut self) {
        for number in 0..self.cell_count {
            for route in 0..MOST_ROUTES {
                self.cells[number * CELL_SIZE + CELL_RISES + route] = 0;
            }
        }
    }

    // One of the numbers that a saved state has of the cells.
    pub(crate) fn saved_of_cells(&self, at: i32) -> i32 {
        self.cells[at / CELL_SAVED * CELL_SIZE + at % CELL_SAVED]
    }

    /// Takes up the cells of a saved state, in which they begin at `first`.
    pub(super) fn load_cells(&mut self, state: &[i32], first: usize, count: i32) {
        for number in 0..count.min(self.most_cells + 1) {
            let record_at: usize = first + (number * CELL_SAVED) as usize;
            let mut cell: i32 = 0;
            if number > 0 {
                let x: i32 = state[record_at].min(2 * FURTHEST).max(-2 * FURTHEST);
                let y: i32 = state[record_at + 1].min(2 * FURTHEST).max(-2 * FURTHEST);
                cell = self.recall_cell(x, y);
            }
            for at in CELL_PRICE..CELL_SAVED {
                self.cells[cell + at] = state[record_at + at as usize].min(LARGEST_NUMBER).max(0);
            }
        }
    }
}
