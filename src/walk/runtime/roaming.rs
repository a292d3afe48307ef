//! A game turn with nowhere to arrive: fleeing, or exploring.
//!
//! The guard's promise is to reach a goal, so here it does far less. It keeps the agent out of walls, and an explorer
//! from turning on the spot for ever.

use super::constants::EXPLORING;
use super::fields::{Move, Runtime, Step};
use crate::walk::native::World;

impl Runtime {
    /// What it has worked out on one errand would mislead it on another.
    pub(super) fn set_errand(&mut self, wanted: i32) {
        if wanted != self.errand {
            self.errand = wanted;
            self.leash = 0;
            self.begin_journey();
            self.stand_down();
            self.drop_plans();
        }
    }

    pub(super) fn roam(&mut self, world: &impl World, wanted: i32, x: i32, y: i32) -> Move {
        self.set_errand(wanted);
        if wanted != EXPLORING && (x != self.goal_x || y != self.goal_y) {
            self.plans = 0;
        }
        self.goal_x = x;
        self.goal_y = y;
        self.target_x = x;
        self.target_y = y;
        self.set_record();
        self.begin_turn(world);
        self.stand_down();
        loop {
            self.start_pass(world);
            self.slant = 0;
            let step: Step = self.decide(world);
            if step == Step::Forward && self.is_blocked(world, self.way_ahead()) {
                self.next_part = 0;
                return self.sidestep(world);
            }
            if self.perform(step) == Step::Forward {
                return Move::Moved;
            }
            if self.is_turn_over() {
                if self.waiting || wanted != EXPLORING {
                    return Move::Waited;
                }
                return self.sidestep(world);
            }
        }
    }

    /// The guard takes the first open step that leads away from the target. An explorer's is where it stands.
    fn sidestep(&mut self, world: &impl World) -> Move {
        if self.nature.is_guarded {
            for turn in (0..8).step_by(self.nature.stride) {
                let way: usize = (2 * self.heading + turn) % 8;
                if self.distance_after(way) > self.distance() && !self.is_blocked(world, way) {
                    self.takeovers += 1;
                    self.turn_and_step(way);
                    return Move::Moved;
                }
            }
        }
        Move::Waited
    }
}
