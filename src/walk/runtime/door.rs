//! Waiting at a door, which is any cell that stays occupied.
//!
//! An agent cannot tell a door from another agent that is waiting for it in turn, or know that no other way has opened.
//! So it never waits for ever. It looks round again after each wait, and waits eight times as long if it finds the same
//! door shut. When the door opens, its waits are short again. Of two agents that wait for each other, one
//! is thus always soon on its way.

use super::constants::{LONGEST_WATCH, SHORT_WATCH};
use super::fields::Runtime;
use crate::walk::native::World;

impl Runtime {
    /// It has found no way past the units, so it will wait at the one that is nearest the goal.
    pub(super) fn plan_watch(&mut self, steps: i32) {
        if self.watch == 0 {
            self.vigil = (8 * self.vigil).min(LONGEST_WATCH) + steps + self.hesitation();
        } else {
            // It never came by the door of its last plan. The guard would have, so that was a unit that has gone.
            self.door = 0;
            if self.nature.is_guarded {
                self.vigil = 0;
            }
        }
        self.watch = self.vigil;
    }

    /// Whether the door to wait at lies this way. It also learns which door is nearest the goal.
    pub(super) fn keeps_watch(&mut self, world: &impl World, way: usize) -> bool {
        let distance: i32 = self.distance_after(way);
        if distance == 0 || !self.is_occupied(world, way) {
            return false;
        }
        if self.door > 0 && distance > self.door {
            // Another door may be the one that opens. The other half of a double door is not another.
            if distance > self.door + 2 {
                self.shorten_watch();
            }
            return false;
        }
        if distance < self.door {
            self.vigil = 0;
            self.watch = 0;
        }
        self.door = distance;
        if self.watch == 0 {
            return false;
        }
        self.watch -= 1;
        true
    }

    pub(super) fn shorten_watch(&mut self) {
        self.vigil = self.vigil.min(SHORT_WATCH);
        self.watch = self.watch.min(SHORT_WATCH);
    }

    /// With nothing to prove that there is no other way, it waits at a door once it has lost patience.
    pub(super) fn waits_at_door(&mut self, world: &impl World) -> bool {
        if self.idle > self.nature.patience {
            self.idle = 0;
            self.plan_watch(0);
        }
        // A tree with no flags bumps into a door, so until then there is no need to look for one.
        if self.vigil == 0 || !(self.nature.reads_flags || self.met_unit) {
            return false;
        }
        for way in (0..8).step_by(self.nature.stride) {
            if self.keeps_watch(world, way) {
                return true;
            }
        }
        false
    }
}
