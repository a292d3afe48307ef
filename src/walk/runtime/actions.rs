//! Choosing one action, and carrying it out.

use super::constants::{LEFT, RIGHT, STEP_X, STEP_Y, TO_LEFT, TO_RIGHT};
use super::fields::{Runtime, Step};
use crate::walk::native::World;

impl Runtime {
    /// Takes the tree's next action, or the guard's.
    pub(crate) fn act(&mut self, world: &impl World) -> Step {
        if self.distance() == 0 {
            self.idle = 0;
            self.waiting = true;
            return Step::Arrived;
        }
        // What it remembers is of other goals, and might lead it past a target that it can see. It drops that only
        // once between pulls of the leash, or a target that is in sight by turns would draw it to and fro.
        if self.nature.is_guarded && !self.closing_in && self.is_target_at_hand(world) {
            self.begin_journey();
            self.stand_down();
            self.closing_in = true;
        }
        self.start_pass(world);
        if self.nature.is_guarded && self.needs_guard(world) {
            return self.steer(world);
        }
        self.slant = 0;
        // A tree loses less by looking through units than by taking them for walls, unless its flags say that it is
        // following a wall, which it would then lose.
        self.ignores_units = !self.nature.reads_flags && self.in_turn;
        let step: Step = self.decide(world);
        let is_fatal: bool = step == Step::Forward && self.is_blocked(world, self.way_ahead());
        self.ignores_units = false;
        if is_fatal {
            if self.nature.is_guarded {
                return self.steer(world);
            }
            self.next_part = 0;
            self.waiting = true;
            return Step::Died;
        }
        if !self.nature.reads_flags && step == Step::Forward && self.in_turn && self.is_blocked(world, self.way_ahead())
        {
            return self.dodge(world);
        }
        self.perform(step)
    }

    // What comes before each of the tree's decisions.
    pub(super) fn start_pass(&mut self, world: &impl World) {
        if self.nature.has_routes && !self.has_looked {
            self.update_routes(world);
        }
        if !self.nature.resumes || self.next_part == 0 {
            self.spins = self.spins.min(self.nature.spins) + 1;
        }
    }

    // Steps this way if the agent faces it, and otherwise turns toward it.
    pub(super) fn take_way(&mut self, way: usize) -> Step {
        self.slant = (way + 8 - 2 * self.heading) % 8;
        if self.slant <= RIGHT || self.slant == LEFT {
            return self.perform(Step::Forward);
        }
        if self.slant > 4 {
            return self.perform(Step::TurnLeft);
        }
        self.perform(Step::TurnRight)
    }

    // It needs two turns at most.
    pub(super) fn turn_and_step(&mut self, way: usize) {
        let mut has_stepped: bool = false;
        for _ in 0..3 {
            if !has_stepped {
                has_stepped = self.take_way(way) == Step::Forward;
            }
        }
    }

    pub(super) fn perform(&mut self, step: Step) -> Step {
        self.actions += u64::from(step != Step::Idle);
        if step == Step::TurnLeft {
            self.heading = TO_LEFT[self.heading];
        } else if step == Step::TurnRight {
            self.heading = TO_RIGHT[self.heading];
        } else if step == Step::Forward {
            self.last_way = self.way_ahead();
            self.x += STEP_X[self.last_way];
            self.y += STEP_Y[self.last_way];
            self.spins = 0;
            self.waits = 0;
            self.has_way = false;
            self.visit(self.x, self.y);
            self.note_progress();
            if self.nature.has_routes {
                self.advance_plans();
            }
        }
        step
    }

    fn note_progress(&mut self) {
        // To move in the middle of a wait means that the door has opened.
        if self.watch > 0 && self.watch < self.vigil {
            self.door = 0;
            self.vigil = 0;
            self.watch = 0;
        }
        // A move after a proof that there is no route means that the map has changed.
        if self.distance() < self.record.max(1) || (self.nature.is_guarded && self.no_route) {
            self.set_record();
            self.stand_down();
        } else if self.nature.heeds_loops && !self.nature.keeps_trail && !self.guarding && self.is_in_loop() {
            self.take_over();
        }
    }

    pub(super) fn set_record(&mut self) {
        self.record = self.distance();
        self.record_x = self.x;
        self.record_y = self.y;
        self.queued = 0;
    }

    pub(super) fn visit(&mut self, x: i32, y: i32) {
        if self.nature.keeps_trail {
            self.trail.set(x, y, self.trail.get(x, y) + 1);
        }
    }
}
