//! Following a target that moves.
//!
//! An agent whose goal moves with every step of its target may never get round a wall. So the goal follows at once only
//! where that is sure to be progress. Otherwise it follows on a leash, which grows each time that it pulls. A target
//! that paces therefore soon stops moving the goal, and any other leaves it still for longer and longer.

use super::constants::{BLOCKED, DRIFT, LONGEST_WATCH, MOST, MOST_ORDERS, SHORT_LEASH, SIGHT, STEP_X, STEP_Y};
use super::fields::Runtime;
use crate::walk::native::World;

impl Runtime {
    /// Notes where the target is. The goal follows it more and more slowly, until the agent gets there.
    pub(super) fn track(&mut self, x: i32, y: i32) {
        let leap: i32 = (x - self.target_x).abs() + (y - self.target_y).abs();
        let gap: i32 = (x - self.goal_x).abs() + (y - self.goal_y).abs();
        self.target_x = x;
        self.target_y = y;
        if self.distance() == 0 {
            // Its next journey begins with a fresh trail.
            self.drift = DRIFT - 1;
            self.orders = 0;
            // A target that has just changed places with it is pacing, so it waits a turn for that to come back.
            self.leash = self.leash.min(1);
            if gap != 1 || x != self.x - STEP_X[self.last_way] || y != self.y - STEP_Y[self.last_way] {
                self.leash = 0;
            }
            // One that it keeps missing, and on this very cell before, is on patrol, so it lies in wait.
            if self.lag == 0 {
                self.misses = 0;
            } else if self.nature.is_guarded && self.misses > 7 && self.x == self.miss_x && self.y == self.miss_y {
                self.leash = SHORT_LEASH * self.misses.min(LONGEST_WATCH);
            }
        }
        self.lag += gap;
        if gap == 0 {
            self.lag = 0;
        } else if leap > SIGHT && self.orders < MOST_ORDERS {
            self.orders += 1;
            self.leash = 0;
            self.begin_journey();
        } else if (x - self.x).abs() + (y - self.y).abs() < self.record.max(1) {
            self.follow_target();
        } else if self.lag > self.leash || (self.nature.is_guarded && self.no_route) {
            self.leash = (2 * self.leash - SHORT_LEASH).max(self.leash + 1).min(MOST);
            self.closing_in = false;
            self.follow_target();
        }
    }

    // It sets out for the target as a new agent would.
    pub(super) fn begin_journey(&mut self) {
        self.aim_at(self.target_x, self.target_y);
        self.set_record();
        self.begin_trail();
        self.next_part = 0;
        self.flag_a = false;
        self.flag_b = false;
    }

    /// Moves the goal to the target. The record stays with its cell, unless this one is now as near.
    fn follow_target(&mut self) {
        if self.distance() == 0 {
            self.misses += 1;
            if self.misses == 1 || self.misses > 2 * self.miss_mark {
                self.miss_mark = self.misses;
                self.miss_x = self.x;
                self.miss_y = self.y;
            }
        }
        self.drift += (self.target_x - self.goal_x).abs() + (self.target_y - self.goal_y).abs();
        self.goal_x = self.target_x;
        self.goal_y = self.target_y;
        if self.drift >= DRIFT {
            self.begin_trail();
        }
        self.lag = 0;
        self.guarding = false;
        self.record = (self.goal_x - self.record_x).abs() + (self.goal_y - self.record_y).abs();
        if self.distance() <= self.record {
            self.set_record();
        }
        self.drop_plans();
    }

    /// Whether a target that has been on the move is near, with nothing in the way.
    pub(super) fn is_target_at_hand(&self, world: &impl World) -> bool {
        let mut dx: i32 = self.target_x - self.x;
        let mut dy: i32 = self.target_y - self.y;
        loop {
            if (self.lag + self.drift == 0 && self.leash <= 1) || dx.abs().max(dy.abs()) > SIGHT {
                return false;
            }
            if dx.abs() > dy.abs() {
                dx -= dx.min(1).max(-1);
            } else {
                dy -= dy.min(1).max(-1);
            }
            if dx == 0 && dy == 0 {
                return true;
            }
            if self.penalty_at(world, self.x + dx, self.y + dy) == BLOCKED {
                return false;
            }
        }
    }
}
