//! What an agent with routes sees: every cell within its view that no wall hides.
//!
//! This is symmetric shadowcasting. An open cell is seen if the line to its centre is clear, and a wall if any part of
//! it is lit. Nothing else of the world reaches a route.

use super::constants::{AHEAD_X, AHEAD_Y, BLOCKED, CELL_BUSY, CELL_KIND, CELL_PRICE, LARGEST_NUMBER, LONG_SHUT};
use super::constants::{MEAN_SAMPLE, ONE_WHOLE, RIGHT_X, RIGHT_Y};
use super::fields::Runtime;
use crate::map::Cell;
use crate::walk::native::{World, cell_at};

impl Runtime {
    pub(super) fn look_around(&mut self, world: &impl World) {
        for facing in 0..4 {
            self.scan(world, facing, 1, -1, 1, 1, 1);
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
    fn see_cell(&mut self, world: &impl World, x: i32, y: i32, is_lit: bool) -> bool {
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
            self.cells[cell + CELL_BUSY] = (self.cells[cell + CELL_BUSY] + 1).min(LONG_SHUT);
        }
        true
    }

    /// It believes its eyes over its memory.
    #[inline]
    fn check_ground(&mut self, world: &impl World, x: i32, y: i32, price: i32) {
        let cell: i32 = self.recall_cell(x, y);
        if self.cells[cell + CELL_PRICE] != price || self.cells[cell + CELL_BUSY] != 0 {
            self.note_ground(cell, price);
        }
        if self.nature.reads_kinds {
            self.cells[cell + CELL_KIND] = self.number_of_kind(cell_at(world, x, y));
        }
    }

    fn note_ground(&mut self, cell: i32, price: i32) {
        let before: i32 = self.cells[cell + CELL_PRICE];
        if price < LARGEST_NUMBER && (before == LARGEST_NUMBER || self.cells[cell + CELL_BUSY] == LONG_SHUT) {
            // A way has opened.
            self.forget_rises();
        } else if price < LARGEST_NUMBER && before == 0 {
            self.note_price(price / ONE_WHOLE);
        }
        // The plans did not reckon with a wall here, or with ground so dear.
        if price > 2 * self.read_mean_price() {
            self.drop_route_plans();
        }
        self.cells[cell + CELL_PRICE] = price;
        self.cells[cell + CELL_BUSY] = 0;
    }

    /// Old ground counts for less and less in the mean.
    fn note_price(&mut self, price: i32) {
        if self.price_count >= MEAN_SAMPLE {
            self.price_total /= 2;
            self.price_count /= 2;
        }
        self.price_total += price;
        self.price_count += 1;
    }
}
