//! What the game calls.

use super::constants::{EXPLORING, FLEEING, MOST_LOOKAHEAD, MOST_MEMORY, MOST_VIEW};
use super::fields::{Move, Runtime, Step};
use crate::walk::native::{World, borrow_memory, coordinate, quarters};

impl Runtime {
    /// Plays one game turn toward a target that may have moved: one step, or a wait.
    pub fn move_toward(&mut self, world: &impl World, x: i32, y: i32) -> Move {
        self.set_errand(0);
        // Most turns have no news of the target.
        if x != self.goal_x || y != self.goal_y || self.lag > 0 || self.record == 0 {
            self.track(coordinate(x), coordinate(y));
        }
        let is_there: bool = self.x == self.target_x && self.y == self.target_y;
        if is_there {
            // Its next journey begins at once.
            self.leash = 0;
        }
        if self.nature.reads_stillness && (is_there || self.yielding > 0) {
            return self.make_way(world);
        }
        if is_there {
            return Move::Arrived;
        }
        if self.must_wait(world) {
            return Move::Waited;
        }
        self.play_turn(world)
    }

    /// Plays one game turn toward a place where many units are to gather. It queues where the way is full, and says
    /// that it has arrived once it has settled as near as it can.
    pub fn gather_at(&mut self, world: &impl World, x: i32, y: i32) -> Move {
        self.gather(world, coordinate(x), coordinate(y))
    }

    /// Plays one game turn away from a pursuer. The program should have been evolved to flee.
    pub fn move_away(&mut self, world: &impl World, x: i32, y: i32) -> Move {
        self.roam(world, FLEEING, coordinate(x), coordinate(y))
    }

    /// Plays one game turn with no target. The program should have been evolved for such a task.
    pub fn explore(&mut self, world: &impl World) -> Move {
        self.roam(world, EXPLORING, self.x, self.y)
    }

    /// Moves or turns once.
    pub fn step(&mut self, world: &impl World) -> Step {
        self.set_errand(0);
        self.in_turn = false;
        self.has_looked = false;
        if !self.nature.idles {
            if self.nature.is_guarded {
                self.count_idle(world, 1);
            }
            return self.act(world);
        }
        if self.nature.is_guarded {
            loop {
                self.count_idle(world, 1);
                let step: Step = self.act(world);
                if step != Step::Idle {
                    return step;
                }
            }
        }
        // Two flags have four states, so a fifth return to the root is a loop.
        let mut passes: i32 = 0;
        loop {
            let step: Step = self.act(world);
            if !self.nature.resumes || self.next_part == 0 {
                passes += 1;
            }
            if step != Step::Idle || passes == 5 {
                return step;
            }
        }
    }

    /// Gives the agent another goal, and it starts afresh. The same goal changes nothing.
    pub fn set_goal(&mut self, x: i32, y: i32) {
        self.set_errand(0);
        self.aim_at(coordinate(x), coordinate(y));
    }

    /// Follows a moving target; call it before every step.
    pub fn chase(&mut self, x: i32, y: i32) {
        self.set_errand(0);
        self.track(coordinate(x), coordinate(y));
    }

    /// Puts the agent somewhere else. On the cell where it is already, this only sets its heading.
    pub fn move_to(&mut self, x: i32, y: i32, heading: usize) {
        if coordinate(x) != self.x || coordinate(y) != self.y {
            self.put_at(coordinate(x), coordinate(y));
        }
        self.heading = quarters(heading);
    }

    /// Call this when walls have changed, or a door has opened.
    pub fn map_changed(&mut self) {
        self.shorten_watch();
        if self.nature.is_guarded && self.no_route {
            self.start_afresh();
        } else if self.nature.is_guarded && self.following {
            // The lap goes on, since the change is likely to be far off, but it proves nothing.
            self.doubts = true;
        }
    }

    /// A tree that counts its visits shuns its old trail, so call this when a new journey begins.
    pub fn forget_trail(&mut self) {
        self.begin_trail();
        if self.nature.has_routes {
            self.forget_rises(false);
        }
    }

    /// Adds the ground that it has seen to another agent's memory, and uses that memory from now on.
    /// Only the agent whose memory it is saves it, so call this again after loading both.
    pub fn share_memory(&mut self, other: &mut Self) {
        borrow_memory!(self, other);
    }

    /// Sets how many cells far its routes see.
    pub fn set_view(&mut self, radius: i32) {
        self.sight_radius = coordinate(radius).min(MOST_VIEW).max(1);
    }

    /// Sets the most cells that its routes expand in one turn.
    pub fn set_lookahead(&mut self, count: i32) {
        self.most_expanded = coordinate(count).min(MOST_LOOKAHEAD).max(1);
    }

    /// Sets the most cells that it remembers. If it has more, it forgets the furthest.
    pub fn set_memory(&mut self, count: i32) {
        self.most_cells = coordinate(count).min(MOST_MEMORY).max(0);
        if self.nature.has_routes {
            self.make_room();
        }
    }

    // Every language's constructor calls this, once the fields are all zero or false.
    pub(crate) fn begin(&mut self, x: i32, y: i32, goal_x: i32, goal_y: i32) {
        if self.nature.has_routes {
            self.begin_memory();
            self.keeps_memory = true;
        }
        self.aim_at(coordinate(goal_x), coordinate(goal_y));
        self.change_lesson();
        self.put_at(coordinate(x), coordinate(y));
    }

    pub(super) fn aim_at(&mut self, x: i32, y: i32) {
        self.lag = 0;
        self.target_x = x;
        self.target_y = y;
        if x != self.goal_x || y != self.goal_y {
            self.goal_x = x;
            self.goal_y = y;
            self.start_afresh();
            self.change_lesson();
        }
    }

    pub(super) fn begin_trail(&mut self) {
        self.trail.clear();
        self.drift = 0;
        self.yields = 0;
        self.visit(self.x, self.y);
        self.change_lesson();
    }

    fn put_at(&mut self, x: i32, y: i32) {
        self.x = x;
        self.y = y;
        self.next_part = 0;
        self.visit(x, y);
        self.start_afresh();
    }

    fn start_afresh(&mut self) {
        self.spins = 0;
        self.closing_in = false;
        self.set_record();
        self.drop_plans();
    }

    /// The agent or its goal has been moved, so nothing that it had worked out still holds.
    pub(super) fn drop_plans(&mut self) {
        if self.nature.is_guarded && self.no_route {
            self.stand_down();
        }
        self.door = 0;
        self.watch = 0;
        self.forget_loop();
        self.plans = 0;
        self.has_looked = false;
        if self.nature.is_guarded {
            self.reset_guard(self.distance());
        }
    }
}
