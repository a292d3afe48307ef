//! Looking round, and the primitives of which senses are made.

use super::constants::{AHEAD_X, AHEAD_Y, BLOCKED, RIGHT_X, RIGHT_Y, STEP_X, STEP_Y};
use super::fields::Runtime;
use crate::map::Cell;
use crate::walk::native::{World, cell_at, return_penalty_of_ground};

impl Runtime {
    pub(crate) fn distance(&self) -> i32 {
        (self.goal_x - self.x).abs() + (self.goal_y - self.y).abs()
    }

    pub(super) fn distance_after(&self, way: usize) -> i32 {
        (self.goal_x - self.x - STEP_X[way]).abs() + (self.goal_y - self.y - STEP_Y[way]).abs()
    }

    pub(crate) fn way_ahead(&self) -> usize {
        (2 * self.heading + self.slant) % 8
    }

    pub(super) fn penalty_at(&self, world: &impl World, x: i32, y: i32) -> i32 {
        let cell: Cell = cell_at(world, x, y);
        return_penalty_of_ground!(cell);
        if cell == Cell::WALL {
            return BLOCKED;
        }
        // The game may count this agent among its units.
        if cell == Cell::OCCUPIED && (self.ignores_units || (x == self.x && y == self.y)) {
            return 0;
        }
        self.penalty_of_kind(cell)
    }

    pub(super) fn penalty_after(&self, world: &impl World, way: usize) -> i32 {
        if !self.nature.has_diagonals && way % 2 == 1 {
            return BLOCKED;
        }
        if self.nature.minds_corners && self.cuts_corner(world, STEP_X[way], STEP_Y[way]) {
            return BLOCKED;
        }
        self.penalty_at(world, self.x + STEP_X[way], self.y + STEP_Y[way])
    }

    // A diagonal step needs both of the cells beside it to be open.
    pub(super) fn cuts_corner(&self, world: &impl World, dx: i32, dy: i32) -> bool {
        if dx == 0 || dy == 0 {
            return false;
        }
        self.penalty_at(world, self.x + dx, self.y) == BLOCKED || self.penalty_at(world, self.x, self.y + dy) == BLOCKED
    }

    pub(super) fn is_blocked(&self, world: &impl World, way: usize) -> bool {
        self.penalty_after(world, way) == BLOCKED
    }

    pub(super) fn is_occupied(&self, world: &impl World, way: usize) -> bool {
        cell_at(world, self.x + STEP_X[way], self.y + STEP_Y[way]) == Cell::OCCUPIED
    }

    pub(super) fn open_ways(&self, world: &impl World) -> i32 {
        let mut count: i32 = 0;
        for way in (0..8).step_by(self.nature.stride) {
            if !self.is_blocked(world, way) {
                count += 1;
            }
        }
        count
    }

    // Each of the next four works out its own cell, because calls are slow in scripts.

    /// The penalty of the cell that is so many ahead and so many to the right.
    pub(crate) fn penalty(&self, world: &impl World, facing: usize, ahead: i32, right: i32) -> i32 {
        let x: i32 = self.x + ahead * AHEAD_X[facing] + right * RIGHT_X[facing];
        self.penalty_at(world, x, self.y + ahead * AHEAD_Y[facing] + right * RIGHT_Y[facing])
    }

    pub(crate) fn look(&self, world: &impl World, facing: usize, ahead: i32, right: i32) -> Cell {
        let x: i32 = self.x + ahead * AHEAD_X[facing] + right * RIGHT_X[facing];
        cell_at(world, x, self.y + ahead * AHEAD_Y[facing] + right * RIGHT_Y[facing])
    }

    pub(crate) fn visits(&self, facing: usize, ahead: i32, right: i32) -> i32 {
        let x: i32 = self.x + ahead * AHEAD_X[facing] + right * RIGHT_X[facing];
        let y: i32 = self.y + ahead * AHEAD_Y[facing] + right * RIGHT_Y[facing];
        self.trail.get(x, y)
    }

    pub(crate) fn distance_from(&self, facing: usize, ahead: i32, right: i32) -> i32 {
        let x: i32 = self.x + ahead * AHEAD_X[facing] + right * RIGHT_X[facing];
        let y: i32 = self.y + ahead * AHEAD_Y[facing] + right * RIGHT_Y[facing];
        (self.goal_x - x).abs() + (self.goal_y - y).abs()
    }

    /// Whether it cannot take the step that is so many eighths to the right of straight ahead.
    pub(crate) fn is_barred(&self, world: &impl World, facing: usize, eighths: usize) -> bool {
        if facing < 4 {
            return self.is_blocked(world, (2 * facing + eighths) % 8);
        }
        self.is_blocked(world, (2 * facing - eighths) % 8)
    }

    // The fewest visits to any open one of the four neighbours.
    pub(crate) fn fewest_visits(&self, world: &impl World) -> i32 {
        let mut fewest: i32 = BLOCKED;
        for way in (0..8).step_by(2) {
            if fewest > 0 && !self.is_blocked(world, way) {
                let count: i32 = self.trail.get(self.x + STEP_X[way], self.y + STEP_Y[way]);
                fewest = fewest.min(count);
            }
        }
        fewest
    }

    /// Whether the target is within reach, with no wall on the straight line to it.
    pub(crate) fn can_see_target(&self, world: &impl World, reach: i32) -> bool {
        let dx: i32 = self.target_x - self.x;
        let dy: i32 = self.target_y - self.y;
        let steps: i32 = dx.abs().max(dy.abs());
        if steps > reach || dx * dx + dy * dy > reach * reach + reach {
            return false;
        }
        for along in 1..steps {
            let x: i32 = self.x + (2 * along * (dx + steps) + steps) / (2 * steps) - along;
            let y: i32 = self.y + (2 * along * (dy + steps) + steps) / (2 * steps) - along;
            if self.penalty_at(world, x, y) == BLOCKED && cell_at(world, x, y) != Cell::OCCUPIED {
                return false;
            }
        }
        true
    }

    /// How far ahead the goal is; negative if it is behind.
    pub(crate) fn goal_ahead(&self, facing: usize) -> i32 {
        (self.goal_x - self.x) * AHEAD_X[facing] + (self.goal_y - self.y) * AHEAD_Y[facing]
    }

    pub(crate) fn goal_right(&self, facing: usize) -> i32 {
        (self.goal_x - self.x) * RIGHT_X[facing] + (self.goal_y - self.y) * RIGHT_Y[facing]
    }
}
