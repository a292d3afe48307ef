//! The agent's state as plain numbers, in the layout of `fields.rs`.

use super::constants::{CELL_SAVED, FURTHEST, HEAD_SAVED, MOST, STATE_VERSION, TRAIL_AT};
use super::fields::{LIMITS, Runtime};
use crate::walk::native::{refuse_other_data, return_state};

impl Runtime {
    /// All that it remembers, as whole numbers for a saved game. The first is their version.
    pub fn save_state(&self) -> Vec<i32> {
        return_state!(self)
    }

    /// Takes up a saved state. Given anything else, it changes nothing and says no.
    pub fn load_state(&mut self, state: &[i32]) -> bool {
        refuse_other_data!(state);
        if !self.is_state(state, state.len()) {
            return false;
        }
        if self.nature.has_routes {
            self.load_with_memory(state);
        } else {
            self.read_fields(state);
            self.keeps_memory = false;
        }
        if state[0] == 1 {
            // The places of `lag` and `orders` had other uses, and an agent might have no target.
            self.aim_at(self.goal_x, self.goal_y);
            self.orders = 0;
        }
        if !self.nature.has_diagonals {
            self.last_way = self.straighten(self.last_way, state[0]);
            self.next_way = self.straighten(self.next_way, state[0]);
            self.lap_way = self.straighten(self.lap_way, state[0]);
        }
        // Another tree may have saved it.
        if self.next_part >= self.nature.parts {
            self.next_part = 0;
        }
        if self.nature.keeps_trail {
            self.trail.clear();
            for at in (self.trail_start(state)..state.len()).step_by(3) {
                self.trail.set(state[at], state[at + 1], state[at + 2]);
            }
        }
        true
    }

    fn load_with_memory(&mut self, state: &[i32]) {
        // Whose memory it has is for the game to say, and not the state.
        let is_keeper: bool = self.keeps_memory;
        self.read_fields(state);
        self.keeps_memory = is_keeper;
        // An agent with no routes saves no dials.
        if self.sight_radius == 0 {
            self.begin_memory();
            self.change_lesson();
        }
        if self.keeps_memory {
            self.forget_from(0);
        }
        self.set_view(self.sight_radius);
        self.set_lookahead(self.most_expanded);
        self.set_memory(self.most_cells);
        if self.saved(state, TRAIL_AT[3] - 1) != 0 {
            self.load_cells(state, TRAIL_AT[3]);
        }
    }

    fn trail_start(&self, state: &[i32]) -> usize {
        if self.saved(state, TRAIL_AT[3] - 1) == 0 {
            return TRAIL_AT[state[0] as usize];
        }
        let cells: i32 = state[TRAIL_AT[3]].min(MOST / 2).max(0);
        TRAIL_AT[3] + (HEAD_SAVED + CELL_SAVED * cells) as usize
    }

    fn is_state(&self, state: &[i32], length: usize) -> bool {
        if length == 0 || state[0] < 1 || state[0] > STATE_VERSION || length < TRAIL_AT[state[0] as usize] {
            return false;
        }
        let fields: usize = TRAIL_AT[state[0] as usize];
        if length == fields && self.saved(state, TRAIL_AT[3] - 1) != 0 {
            return false;
        }
        let start: usize = self.trail_start(state);
        for at in 1..length {
            let mut limit: i32 = LIMITS[at.min(fields)];
            if at >= start {
                limit = LIMITS[TRAIL_AT[STATE_VERSION as usize] + (at - start) % 3];
            }
            // Its memory is put in range as it is read.
            let is_wrong: bool = state[at] > limit || state[at] < -limit || (state[at] < 0 && limit != FURTHEST);
            if is_wrong && (at < fields || at >= start) {
                return false;
            }
        }
        length >= start && (length - start) % 3 == 0
    }

    // A field of a state; 0 if its version did not have that yet.
    pub(crate) fn saved(&self, state: &[i32], at: usize) -> i32 {
        if at < TRAIL_AT[state[0] as usize] {
            return state[at];
        }
        0
    }

    // One of the four straight ways. Version 1 counted those in quarters.
    fn straighten(&self, way: usize, version: i32) -> usize {
        if version == 1 {
            return 2 * way % 8;
        }
        way - way % 2
    }
}
