//! What an agent with routes sees: every cell within its view that no wall hides.
//!
//! This is symmetric shadowcasting. An open cell is seen if the line to its centre is clear, and a wall if any part of
//! it is lit. Nothing else of the world reaches a route.

use super::constants::{AHEAD_X, AHEAD_Y, BLOCKED, CELL_BUSY, CELL_KIND, CELL_PRICE, LARGEST_NUMBER, LONG_SHUT};
use super::constants::{CELL_CLOCK, FLEEING, MEAN_SAMPLE, MEMORY_CLOCK, ONE_WHOLE, PRICE_COUNT, PRICE_TOTAL};
use super::constants::{RIGHT_X, RIGHT_Y};
use super::fields::Runtime;
use crate::map::Cell;
use crate::walk::native::{World, cell_at};

impl Runtime {
    /// The first to look in a turn moves the memory's clock on, and those that share it catch up.
    pub(super) fn move_clock(&mut self) {
        if self.clock == self.cells[MEMORY_CLOCK] {
            self.cells[MEMORY_CLOCK] = (self.clock + 1) % LARGEST_NUMBER;
        }
        self.clock = self.cells[MEMORY_CLOCK];
    }

    pub(crate) fn look_around(&mut self, world: &impl World) {
        self.move_clock();
        self.dearest_news = 0;
        // With no goal, its own cell may be the best, or have been food.
        if self.errand >= FLEEING {
            self.see_cell(world, self.x, self.y, true);
        }
        for facing in 0..4 {
            self.scan(world, facing, 1, -1, 1, 1, 1);
        }
        self.weigh_news();
    }

    /// The plans did not reckon with a wall, or with very dear ground. Old ground fades from the mean.
    pub(crate) fn weigh_news(&mut self) {
        if self.dearest_news > 2 * self.read_mean_price() {
            self.plans = 0;
        }
        if self.cells[PRICE_COUNT] >= MEAN_SAMPLE {
            self.cells[PRICE_TOTAL] /= 2;
            self.cells[PRICE_COUNT] /= 2;
        }
    }

    /// Scans one row of a quarter of the view, and all behind it. The row is lit between two slopes.
    /// Each is so many cells to the right, over a run of so many ahead.
    fn scan(
        &mut self,
        world: &impl World,
        facing: usize,
        depth: i32,
        low: i32,
        low_run: i32,
        high: i32,
        high_run: i32,
    ) {
        let first: i32 = (2 * depth * (low + low_run) + low_run) / (2 * low_run) - depth;
        let beyond: i32 = depth + 1 - (2 * depth * (high_run - high) + high_run) / (2 * high_run);
        let mut room: i32 = self.sight_radius * self.sight_radius - depth * depth;
        if self.nature.has_diagonals && depth == 1 {
            room = room.max(1);
        }
        let mut edge: i32 = low;
        let mut edge_run: i32 = low_run;
        let mut was_open: bool = false;
        for side in first..beyond {
            let x: i32 = self.x + depth * AHEAD_X[facing] + side * RIGHT_X[facing];
            let y: i32 = self.y + depth * AHEAD_Y[facing] + side * RIGHT_Y[facing];
            let is_past_edge: bool = side * edge_run >= depth * edge;
            let is_lit: bool = is_past_edge && side * high_run <= depth * high;
            let is_open: bool = side * side > room || self.see_cell(world, x, y, is_lit);
            if is_open && !was_open && side > first {
                edge = 2 * side - 1;
                edge_run = 2 * depth;
            } else if was_open && !is_open && depth < self.sight_radius {
                self.scan(world, facing, depth + 1, edge, edge_run, 2 * side - 1, 2 * depth);
            }
            was_open = is_open;
        }
        if was_open && depth < self.sight_radius {
            self.scan(world, facing, depth + 1, edge, edge_run, high, high_run);
        }
    }

    /// Notes a cell if it can be seen, and says whether light passes it.
    pub(super) fn see_cell(&mut self, world: &impl World, x: i32, y: i32, is_lit: bool) -> bool {
        let extra: i32 = self.penalty_at(world, x, y);
        if extra != BLOCKED {
            if is_lit {
                self.check_ground(world, x, y, ONE_WHOLE * (extra + 1));
            }
            return true;
        }
        if cell_at(world, x, y) != Cell::OCCUPIED {
            self.check_ground(world, x, y, LARGEST_NUMBER);
            return false;
        }
        if is_lit {
            let cell: i32 = self.recall_cell(x, y);
            self.note_unit(cell);
        }
        true
    }

    fn note_unit(&mut self, cell: i32) {
        if self.cells[cell + CELL_CLOCK] != self.clock || self.cells[cell + CELL_BUSY] == 0 {
            let turns_busy: i32 = self.cells[cell + CELL_BUSY] + 1;
            self.cells[cell + CELL_BUSY] = turns_busy.min(LONG_SHUT);
            self.cells[cell + CELL_CLOCK] = self.clock;
        }
        // The unit's price has changed.
        if self.nature.reads_stillness {
            self.plans = 0;
        }
    }

    /// It believes its eyes over its memory.
    #[inline]
    fn check_ground(&mut self, world: &impl World, x: i32, y: i32, price: i32) {
        let cell: i32 = self.recall_cell(x, y);
        if self.cells[cell + CELL_PRICE] != price || self.cells[cell + CELL_BUSY] != 0 {
            self.note_ground(cell, price);
        }
        if self.nature.reads_clock {
            self.cells[cell + CELL_CLOCK] = self.clock;
        }
        if self.nature.reads_kinds {
            self.cells[cell + CELL_KIND] = self.number_of_kind(cell_at(world, x, y));
        }
    }

    fn note_ground(&mut self, cell: i32, price: i32) {
        let before: i32 = self.cells[cell + CELL_PRICE];
        let was_shut: bool = self.cells[cell + CELL_BUSY] == LONG_SHUT && self.sees_doors();
        if price < LARGEST_NUMBER && (before == LARGEST_NUMBER || was_shut) {
            // A way has opened.
            self.forget_rises(true);
        } else if price < LARGEST_NUMBER && before == 0 {
            self.note_price(price / ONE_WHOLE);
        }
        self.dearest_news = self.dearest_news.max(price);
        self.cells[cell + CELL_PRICE] = price;
        self.cells[cell + CELL_BUSY] = 0;
    }

    fn note_price(&mut self, price: i32) {
        self.cells[PRICE_TOTAL] += price;
        self.cells[PRICE_COUNT] += 1;
    }
}
