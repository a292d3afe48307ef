//! The bug algorithm: it arrives wherever a route exists, with a few bytes of memory. It is both a
//! solver and the guard's way of walking.
//!
//! It steps to the best cell that is nearer the goal than ever, if there is one. Otherwise it follows
//! the wall that blocks its way until there is. A whole lap of that wall proves that there is no route.
//!
//! The proof is the same under every movement. Take a staircase of straight steps from where the lap begins to
//! the goal. The cell after its last one in that wall is nearer the goal than ever, and lies against the wall, so
//! the lap passes it if there is a route. Only what makes one wall differs: cells that touch at a corner are one
//! wall, except under `king`, where the lap goes between them.

use super::constants::{BLOCKED, LEFT, NO_WAY, REHEARSAL, RIGHT, STEP_X, STEP_Y};
use super::fields::Runtime;
use crate::walk::native::World;

impl Runtime {
    pub(super) fn reset_guard(&mut self, distance: i32) {
        self.guard_record = distance;
        self.has_way = false;
        self.following = false;
        self.doubts = false;
        self.met_unit = false;
        self.lap_steps = 0;
        self.lap_mark = 0;
    }

    /// Chooses the guard's next way, unless the agent is boxed in or has made a whole lap.
    pub(crate) fn choose_way(&mut self, world: &impl World) -> bool {
        // The unit that turned it aside may have gone. Each try is longer, to get round one that stays.
        if self.met_unit && self.lap_steps > self.detour {
            self.detour = 2 * self.detour + 4;
            self.reset_guard(self.distance());
        }
        for way in (0..8).step_by(self.nature.stride) {
            if self.is_occupied(world, way) {
                self.doubts = true;
                self.met_unit = true;
            }
        }
        if self.penalty_at(world, self.x, self.y) == BLOCKED {
            return self.choose_way_out(world);
        }
        self.choose_nearer_way(world) || self.choose_way_along_wall(world)
    }

    /// From inside a wall there is no coming back, so it shuns a way out that has no route.
    fn choose_way_out(&mut self, world: &impl World) -> bool {
        let mut best: usize = NO_WAY;
        let mut is_hopeful: bool = false;
        for way in (0..8).step_by(self.nature.stride) {
            if !self.is_blocked(world, way) {
                let has_hope: bool = self.may_have_route(world, way);
                let wins: bool = best == NO_WAY || (has_hope && !is_hopeful);
                if wins || (has_hope == is_hopeful && self.is_better(world, way, best)) {
                    best = way;
                    is_hopeful = has_hope;
                }
            }
        }
        self.set_out(best)
    }

    /// Tries the guard's walk from a neighbour in its head, for a limited number of steps.
    fn may_have_route(&mut self, world: &impl World, way: usize) -> bool {
        let x: i32 = self.x;
        let y: i32 = self.y;
        let mut steps: i32 = 0;
        self.next_way = way;
        self.reset_guard(self.distance_after(way));
        loop {
            self.x += STEP_X[self.next_way];
            self.y += STEP_Y[self.next_way];
            steps += 1;
            let is_over: bool = self.distance() == 0 || steps == REHEARSAL;
            if is_over || !(self.choose_nearer_way(world) || self.choose_way_along_wall(world)) {
                self.x = x;
                self.y = y;
                return is_over;
            }
        }
    }

    // Chooses the best step that is nearer the goal than the guard has been, if there is one.
    fn choose_nearer_way(&mut self, world: &impl World) -> bool {
        let mut best: usize = NO_WAY;
        for way in (0..8).step_by(self.nature.stride) {
            let is_progress: bool = self.distance_after(way) < self.guard_record && !self.is_blocked(world, way);
            if is_progress && (best == NO_WAY || self.is_better(world, way, best)) {
                best = way;
            }
        }
        self.set_out(best)
    }

    // Takes a way, if there is one, and begins afresh from where that leads.
    fn set_out(&mut self, way: usize) -> bool {
        if way != NO_WAY {
            self.next_way = way;
            self.reset_guard(self.distance_after(way));
        }
        way != NO_WAY
    }

    fn choose_way_along_wall(&mut self, world: &impl World) -> bool {
        if !self.following {
            return self.start_lap(world);
        }
        let way: usize = self.way_along_wall(world);
        // Wall following is reversible, so a whole lap comes back to exactly the marked step.
        if way == NO_WAY || (self.x == self.lap_x && self.y == self.lap_y && way == self.lap_way) {
            return false;
        }
        self.next_way = way;
        // On a wall that has changed it may never be back at the mark, so the mark follows it.
        if self.doubts {
            self.lap_steps += 1;
            if self.lap_steps > 2 * self.lap_mark {
                self.lap_mark = self.lap_steps;
                self.mark_lap();
            }
        }
        true
    }

    /// Sets off round the wall on whichever side looks better.
    fn start_lap(&mut self, world: &impl World) -> bool {
        let right: usize = self.sweep(world, self.goalward(), RIGHT);
        if right == NO_WAY {
            return false;
        }
        self.away = RIGHT;
        if self.is_better(world, self.sweep(world, self.goalward(), LEFT), right) {
            self.away = LEFT;
        }
        self.next_way = self.sweep(world, self.goalward(), self.away);
        self.following = true;
        self.mark_lap();
        true
    }

    fn mark_lap(&mut self) {
        self.lap_x = self.x;
        self.lap_y = self.y;
        self.lap_way = self.next_way;
    }

    // The sweep begins a quarter turn toward the wall.
    pub(super) fn way_along_wall(&self, world: &impl World) -> usize {
        self.sweep(world, self.next_way + 6 * self.away, self.away)
    }

    /// The first open way, turning to the right or left from the first way given.
    fn sweep(&self, world: &impl World, first: usize, turn: usize) -> usize {
        for eighths in (0..8).step_by(self.nature.stride) {
            let way: usize = (first + eighths * turn) % 8;
            if !self.is_blocked(world, way) {
                return way;
            }
        }
        NO_WAY
    }

    // The straight way along which the goal is furthest off.
    pub(super) fn goalward(&self) -> usize {
        let dx: i32 = self.goal_x - self.x;
        let dy: i32 = self.goal_y - self.y;
        if dx >= dy.abs() {
            return 0;
        }
        if dx + dy.abs() <= 0 {
            return 4;
        }
        if dy > 0 {
            return 2;
        }
        6
    }

    /// Nearer the goal is better, then cheaper, then nearer in a straight line.
    fn is_better(&self, world: &impl World, way: usize, other: usize) -> bool {
        let mut gain: i32 = self.distance_after(other) - self.distance_after(way);
        if gain == 0 {
            gain = self.penalty_after(world, other) - self.penalty_after(world, way);
        }
        if gain == 0 {
            gain = (self.goal_x - self.x) * (STEP_X[way] - STEP_X[other]);
            gain += (self.goal_y - self.y) * (STEP_Y[way] - STEP_Y[other]);
        }
        gain > 0
    }
}
