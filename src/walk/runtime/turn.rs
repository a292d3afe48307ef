//! One game turn, among other units.

use super::constants::{GATHERING, LINGER, NO_WAY, STEP_X, STEP_Y};
use super::fields::{Move, Runtime, Step};
use crate::map::Cell;
use crate::walk::native::{World, cell_at};

impl Runtime {
    pub(super) fn play_turn(&mut self, world: &impl World) -> Move {
        self.begin_turn(world);
        loop {
            let step: Step = self.act(world);
            if step == Step::Forward {
                return Move::Moved;
            }
            if self.nature.is_guarded && step == Step::Unreachable && self.lag == 0 {
                return Move::Unreachable;
            }
            if self.is_turn_over() {
                return Move::Waited;
            }
        }
    }

    pub(crate) fn begin_turn(&mut self, world: &impl World) {
        self.count_idle(world, self.nature.turn_weight);
        self.spins = 0;
        self.waiting = false;
        self.in_turn = true;
        self.has_looked = false;
    }

    pub(crate) fn is_turn_over(&self) -> bool {
        self.waiting || (self.spins > self.nature.spins && !(self.nature.is_guarded && self.guarding))
    }

    /// It waits for a while beside a target that fills its cell, and behind a unit in a corridor.
    pub(super) fn must_wait(&mut self, world: &impl World) -> bool {
        // A route that knows how long units have stood decides for itself.
        if self.nature.reads_stillness {
            return false;
        }
        if !self.nature.is_guarded && self.waits_at_door(world) {
            return true;
        }
        let mut limit: i32 = 0;
        if self.is_beside_target(world) && cell_at(world, self.target_x, self.target_y) == Cell::OCCUPIED {
            limit = LINGER + self.hesitation();
            self.misses = 0;
        } else if self.is_occupied(world, self.last_way) && self.open_ways(world) <= 1 {
            limit = self.hesitation();
        }
        if self.waits >= limit {
            return false;
        }
        self.waits += 1;
        true
    }

    fn is_beside_target(&self, world: &impl World) -> bool {
        if !self.nature.has_diagonals {
            return (self.target_x - self.x).abs() + (self.target_y - self.y).abs() == 1;
        }
        let dx: i32 = self.target_x - self.x;
        let dy: i32 = self.target_y - self.y;
        dx.abs() <= 1 && dy.abs() <= 1 && !(self.nature.minds_corners && self.cuts_corner(world, dx, dy))
    }

    /// Two agents that meet head on wait for different times, so that one of them gives way.
    pub(super) fn hesitation(&self) -> i32 {
        if self.last_way < 4 {
            return 3;
        }
        1
    }

    // A unit is where the tree would step. The agent slips past it, or waits, and in the end gives way.
    pub(super) fn dodge(&mut self, world: &impl World) -> Step {
        let wanted: usize = self.way_ahead();
        if self.errand == GATHERING {
            return self.queue_up(world, wanted);
        }
        // Such a route goes round a unit that stays, so if it leads through this one, that is worth a wait.
        if self.nature.reads_stillness {
            self.next_part = 0;
            return self.pause();
        }
        let is_late: bool = self.waits >= self.hesitation();
        // With no trail to turn it away, the tree would come straight back.
        if self.nature.heeds_loops && !self.nature.keeps_trail && is_late {
            return self.steer(world);
        }
        if !self.nature.is_guarded {
            self.met_unit = true;
        }
        let mut best: usize = NO_WAY;
        for turn in (self.nature.stride..5).step_by(self.nature.stride) {
            if best == NO_WAY && (turn == self.nature.stride || is_late) {
                best = self.way_aside(world, (wanted + turn) % 8, (wanted + 8 - turn) % 8);
            }
        }
        if best == NO_WAY {
            self.waits = (self.waits + 1).min(self.hesitation());
            self.next_part = 0;
            return self.pause();
        }
        if is_late {
            // A visit stops a closed door from drawing the tree.
            self.visit(self.x + STEP_X[wanted], self.y + STEP_Y[wanted]);
        }
        let facing: usize = self.heading;
        self.turn_and_step(best);
        // To slip past is to keep on its course.
        if !is_late {
            self.heading = facing;
        }
        Step::Forward
    }

    // Of two ways, the one that is nearer the goal and no dearer than plain ground can be.
    pub(super) fn way_aside(&self, world: &impl World, right: usize, left: usize) -> usize {
        let is_right_free: bool = self.penalty_after(world, right) <= 9;
        let is_left_better: bool = !is_right_free || self.distance_after(left) < self.distance_after(right);
        if is_left_better && self.penalty_after(world, left) <= 9 {
            return left;
        }
        if is_right_free {
            return right;
        }
        NO_WAY
    }

    // Ends a game turn. A step cannot be a wait, so there the agent turns on the spot.
    pub(super) fn pause(&mut self) -> Step {
        self.waiting = true;
        if self.in_turn {
            // The turn is over, so nothing reads this.
            return Step::TurnRight;
        }
        self.perform(Step::TurnRight)
    }
}
