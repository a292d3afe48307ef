//! The guard: it takes over from a program that is about to die or is getting nowhere.

use super::body::Body;
use super::bug::Bug;
use super::{Surroundings, World};
use crate::map::Way;
use crate::program::Action;

/// The actions that a program may take without lowering the record. `docs/results.md` has the
/// measurements behind this number.
pub(crate) const PATIENCE: u32 = 1024;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Guard {
    /// The program's actions since the record last fell.
    idle: u32,
    /// Present while the guard is in control.
    bug: Option<Bug>,
    /// The bug's next step, while the agent turns to face it.
    way: Option<Way>,
    /// It has proved that there is no route, and the agent has not moved or started afresh since.
    pub has_no_route: bool,
    pub takeovers: u64,
}

impl Guard {
    pub fn in_control(&self) -> bool {
        self.bug.is_some()
    }

    /// Counts an action that the program wants, and takes over if it should not have it.
    pub fn allows(&mut self, body: &Body, fatal: bool) -> bool {
        if fatal || self.idle >= PATIENCE {
            self.takeovers += 1;
            self.bug = Some(Bug::new(body.position, body.goal));
            return false;
        }
        self.idle += 1;
        true
    }

    /// The guard's own next action; `None` when it has proved that there is no route.
    pub fn steer(&mut self, body: &Body, world: &impl World) -> Option<Action> {
        let view = Surroundings::new(body.position, body.goal, body.movement, world);
        if self.way.is_some_and(|way| !view.is_open(way)) {
            self.start_afresh(body); // The map changed while the agent was turning.
        }
        if self.way.is_none() {
            if !world.cell(body.position).is_open() {
                self.bug = Some(Bug::walled_in(body.position, body.goal));
            }
            self.way = self.bug.as_mut()?.next(&view);
        }
        self.has_no_route |= self.way.is_none();
        let action = match self.way?.eighths_from(body.heading) {
            0 => Action::MoveForward,
            Way::RIGHT => Action::MoveAheadRight,
            Way::LEFT => Action::MoveAheadLeft,
            2..=4 => Action::TurnRight,
            _ => Action::TurnLeft,
        };
        self.way = self.way.filter(|_| !action.is_move());
        Some(action)
    }

    /// The walk's record fell, so the program has its turn again.
    pub fn stand_down(&mut self) {
        *self = Self { takeovers: self.takeovers, ..Self::default() };
    }

    /// The agent, the goal or the map changed, so the bug's record and lap mean nothing any more.
    pub fn start_afresh(&mut self, body: &Body) {
        self.bug = self.bug.map(|_| Bug::new(body.position, body.goal));
        self.way = None;
    }
}
