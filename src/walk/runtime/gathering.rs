//! Gathering at one place with many other units.
//!
//! A unit cannot tell a queue at a pass from the edge of the crowd that has gathered, and need not: in both it waits,
//! and takes any step that is free. Only its answer and its restlessness depend on how long it has been held up.

use super::constants::{CROWD_REACH, FAR_GOAL, GATHERING, NO_WAY, SETTLE_AFTER, STEP_X, STEP_Y};
use super::fields::{Move, Runtime, Step};
use crate::walk::native::World;

impl Runtime {
    pub(super) fn gather(&mut self, world: &impl World, x: i32, y: i32) -> Move {
        self.set_errand(GATHERING);
        if x != self.goal_x || y != self.goal_y {
            self.aim_at(x, y);
            self.begin_journey();
        }
        if self.distance() == 0 {
            return Move::Arrived;
        }
        // Of the steps that lead nearer, it looks for one that a unit is in, and for the best that is free.
        let mut is_held_up: bool = false;
        let mut best: usize = NO_WAY;
        for way in (0..8).step_by(self.nature.stride) {
            if self.gap_after(way) < self.gap_after(NO_WAY) {
                is_held_up = is_held_up || self.is_occupied(world, way);
                if self.penalty_after(world, way) <= 9 && self.gap_after(way) < self.gap_after(best) {
                    best = way;
                }
            }
        }
        if !self.has_settled(world) {
            self.queued += i32::from(is_held_up);
            return self.play_turn(world);
        }
        if best == NO_WAY && !self.nature.has_diagonals {
            best = self.way_to_a_corner(world);
        }
        if best != NO_WAY {
            let turns: i32 = self.queued;
            self.turn_and_step(best);
            self.queued = turns;
            return Move::Moved;
        }
        if is_held_up {
            return Move::Arrived;
        }
        // The crowd has gone.
        self.queued = 0;
        self.play_turn(world)
    }

    // The first of two steps to a free diagonal cell that is nearer, or a squad would settle in a long tail.
    fn way_to_a_corner(&self, world: &impl World) -> usize {
        for way in (0..8).step_by(2) {
            let is_free: bool = self.penalty_after(world, way) <= 9;
            if is_free && (self.is_better_place(world, (way + 7) % 8) || self.is_better_place(world, way + 1)) {
                return way;
            }
        }
        NO_WAY
    }

    fn is_better_place(&self, world: &impl World, way: usize) -> bool {
        let penalty: i32 = self.penalty_at(world, self.x + STEP_X[way], self.y + STEP_Y[way]);
        penalty <= 9 && self.gap_after(way) < self.gap_after(NO_WAY)
    }

    // The square of the straight line to the goal, after a step or with none.
    fn gap_after(&self, way: usize) -> i32 {
        let mut dx: i32 = (self.goal_x - self.x).min(FAR_GOAL).max(-FAR_GOAL);
        let mut dy: i32 = (self.goal_y - self.y).min(FAR_GOAL).max(-FAR_GOAL);
        if way != NO_WAY {
            dx -= STEP_X[way];
            dy -= STEP_Y[way];
        }
        dx * dx + dy * dy
    }

    // The further off it is, the more units it takes to fill the ground between, so the longer it keeps trying.
    // With a wall between, it is more likely to be in a queue.
    fn has_settled(&self, world: &impl World) -> bool {
        let turns: i32 = SETTLE_AFTER + self.gap_after(NO_WAY) / 4;
        self.queued >= turns && (self.queued >= 8 * turns || self.can_see_target(world, CROWD_REACH))
    }

    // A unit is where the tree would step. It slips past, or waits, and only after long gives a step.
    pub(super) fn queue_up(&mut self, world: &impl World, wanted: usize) -> Step {
        self.idle = (self.idle - self.nature.turn_weight).max(0);
        self.next_part = 0;
        let mut best: usize = NO_WAY;
        for turn in (self.nature.stride..5).step_by(self.nature.stride) {
            let is_due: bool = turn == 1 || (turn == 2 && self.waits > 0) || self.waits >= 4 * self.hesitation();
            if best == NO_WAY && is_due {
                best = self.way_aside(world, (wanted + turn) % 8, (wanted + 8 - turn) % 8);
            }
        }
        if best == NO_WAY {
            self.waits = (self.waits + 1).min(4 * self.hesitation());
            return self.pause();
        }
        self.turn_and_step(best);
        Step::Forward
    }
}
