//! The guard: it takes over from a tree that is about to die or is getting nowhere, until the agent sets a record.

use super::constants::{BLOCKED, NO_WAY};
use super::fields::{Runtime, Step};
use crate::walk::native::World;

impl Runtime {
    pub(super) fn count_idle(&mut self, world: &impl World, actions: i32) {
        self.idle = (self.idle + actions).min(self.nature.patience + 1);
        if self.nature.is_guarded && !self.guarding && self.penalty_at(world, self.x, self.y) == BLOCKED {
            self.take_over();
        }
    }

    pub(super) fn needs_guard(&self, world: &impl World) -> bool {
        // Flags make a loop slower to prove, but none can help an agent that is boxed in.
        if self.nature.heeds_loops && self.nature.reads_flags && self.spins == 5 && self.open_ways(world) == 0 {
            return true;
        }
        self.guarding || self.idle > self.nature.patience || (self.nature.heeds_loops && self.spins > self.nature.spins)
    }

    pub(crate) fn take_over(&mut self) {
        if !self.guarding {
            self.takeovers += 1;
        }
        self.guarding = true;
        self.reset_guard(self.distance());
    }

    /// The agent is getting somewhere, so the tree has its turn again.
    pub(super) fn stand_down(&mut self) {
        self.idle = 0;
        self.detour = 0;
        self.door = 0;
        self.vigil = 0;
        self.watch = 0;
        self.guarding = false;
        self.no_route = false;
        self.met_unit = false;
        self.forget_loop();
    }

    // The guard's next action. It takes over if it is not in control yet.
    pub(super) fn steer(&mut self, world: &impl World) -> Step {
        self.has_steered = true;
        self.next_part = 0;
        // The map may have changed while the agent was turning.
        if !self.guarding || (self.has_way && self.is_blocked(world, self.next_way)) {
            self.take_over();
        }
        if !self.has_way {
            if self.is_held_at_door(world) {
                return self.pause();
            }
            self.has_way = self.choose_way(world);
        }
        if self.has_way {
            return self.take_way(self.next_way);
        }
        if self.met_unit {
            self.plan_watch(self.lap_steps);
        }
        if self.doubts {
            self.reset_guard(self.distance());
            return self.pause();
        }
        self.no_route = true;
        self.waiting = true;
        Step::Unreachable
    }

    /// It waits only where its next step would be through the door, so that it goes on when that opens.
    fn is_held_at_door(&mut self, world: &impl World) -> bool {
        let mut way: usize = self.goalward();
        if self.following {
            self.ignores_units = true;
            way = self.way_along_wall(world);
            self.ignores_units = false;
        }
        way != NO_WAY && self.keeps_watch(world, way)
    }

    /// Call this after each move. It remembers the state after 1, 3, 7... moves, as Brent's method does.
    pub(super) fn is_in_loop(&mut self) -> bool {
        let is_same: bool = self.x == self.seen_x && self.y == self.seen_y && self.pose() == self.seen_pose;
        if self.moves > 0 && is_same && (!self.nature.resumes || self.next_part == self.seen_part) {
            return true;
        }
        self.moves += 1;
        if self.moves > 2 * self.seen_at {
            self.seen_at = self.moves;
            self.seen_x = self.x;
            self.seen_y = self.y;
            self.seen_pose = self.pose();
            self.seen_part = self.next_part;
        }
        false
    }

    /// The heading and the flags, as one number.
    fn pose(&self) -> i32 {
        if !self.nature.reads_flags {
            return self.heading as i32;
        }
        self.heading as i32 + 4 * i32::from(self.flag_a) + 8 * i32::from(self.flag_b)
    }

    pub(super) fn forget_loop(&mut self) {
        self.moves = 0;
        self.seen_at = 0;
    }
}
