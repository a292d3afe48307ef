//! The guard: it takes over from a program that is about to die or is getting nowhere.

use super::body::Body;
use super::bug::Bug;
use super::{Surroundings, World};
use crate::map::{Cell, Position, Way};

/// How long a program may go without progress.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Patience(pub Option<u32>);

impl Patience {
    /// In actions. `docs/results.md` has the measurements behind the default.
    pub fn actions(self) -> u32 {
        self.0.unwrap_or(1024)
    }

    /// The actions that a game turn counts as. A user's patience is in turns.
    pub fn turn_weight(self) -> u32 {
        if self.0.is_some() { 1 } else { 4 }
    }

    /// Whether a provable loop hands over at once. A user who gives a patience wants the wait.
    pub fn heeds_loops(self) -> bool {
        self.0.is_none()
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Guard {
    pub patience: Patience,
    /// The nearest that the agent has been to its goal or target, and the actions since.
    pub nearest: u32,
    pub idle: u32,
    /// Present while the guard is in control.
    pub bug: Option<Bug>,
    /// The bug's next step, while the agent turns to face it.
    pub way: Option<Way>,
    /// The steps for which the bug follows a wall after meeting a unit, before it tries afresh.
    pub detour: u32,
    /// It has proved that there is no route, and the agent has not moved or started afresh since.
    pub has_no_route: bool,
    pub loops: LoopFinder,
    pub takeovers: u64,
}

/// What the guard wants the agent to do.
pub(super) enum Advice {
    Go(Way),
    /// Units are in the way, or its lap proved nothing.
    Pause,
    GiveUp,
}

impl Guard {
    pub fn in_control(&self) -> bool {
        self.bug.is_some()
    }

    pub fn is_impatient(&self) -> bool {
        self.idle > self.patience.actions()
    }

    /// Counts so many actions against the program, and takes over from one that stands in a wall.
    pub fn prepare(&mut self, actions: u32, body: &Body, world: &impl World) {
        self.idle = (self.idle + actions).min(self.patience.actions() + 1);
        if !self.in_control() && !world.cell(body.position).is_open() {
            self.take_over(body);
        }
    }

    pub fn take_over(&mut self, body: &Body) {
        self.takeovers += u64::from(!self.in_control());
        (self.bug, self.way) = (Some(Bug::new(body.position, body.goal)), None);
    }

    /// The guard's next step. It takes over if it is not in control yet.
    pub fn steer(&mut self, body: &Body, world: &impl World) -> Advice {
        let view = Surroundings::new(body.position, body.goal, body.movement, world);
        // The map may have changed while the agent was turning.
        if !self.in_control() || self.way.is_some_and(|way| !view.is_open(way)) {
            self.take_over(body);
        }
        self.way = self.way.or_else(|| self.choose_way(&view, world));
        if let Some(way) = self.way {
            Advice::Go(way)
        } else if self.bug.is_some_and(|bug| bug.doubt.is_some()) {
            self.take_over(body);
            Advice::Pause
        } else {
            self.has_no_route = true;
            Advice::GiveUp
        }
    }

    fn choose_way(&mut self, view: &Surroundings, world: &impl World) -> Option<Way> {
        let bug = self.bug.as_mut()?;
        // The unit that turned it aside may have gone. Each try is longer, to get round one that stays.
        if bug.doubt.is_some_and(|doubt| doubt.met_unit && doubt.steps > self.detour) {
            (self.detour, *bug) = (2 * self.detour + 4, Bug::new(view.position, view.goal));
        }
        if view.movement.ways().any(|way| world.cell(way.from(view.position)) == Cell::OCCUPIED) {
            bug.doubt.get_or_insert_default().met_unit = true;
        }
        if world.cell(view.position).is_open() { bug.next(view) } else { bug.leave_wall(view, world) }
    }

    /// The agent is nearer its goal or target than ever, at this distance.
    pub fn note_progress(&mut self, distance: u32) {
        (self.nearest, self.idle, self.detour) = (distance, 0, 0);
    }

    /// The program has its turn again.
    pub fn stand_down(&mut self) {
        (self.bug, self.way, self.has_no_route, self.loops) = (None, None, false, LoopFinder::default());
    }

    /// The agent or the goal has been moved, so nothing that the guard knew still holds.
    pub fn start_afresh(&mut self, body: &Body) {
        let bug = self.bug.map(|_| Bug::new(body.position, body.goal));
        self.stand_down();
        (self.bug, self.nearest) = (bug, body.distance());
    }

    /// Walls have changed. The lap goes on, since the change is likely to be far off, but it proves nothing.
    pub fn doubt_the_lap(&mut self) {
        if let Some(bug) = self.bug.as_mut().filter(|bug| bug.lap.is_some()) {
            bug.doubt.get_or_insert_default();
        }
    }
}

/// Finds a loop of moves by Brent's method: it remembers the state after 1, 3, 7... of them.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LoopFinder {
    /// The position, the heading with the flags, and the program's next node.
    pub seen: (Position, u32, usize),
    pub moves: u32,
    pub seen_at: u32,
}

impl LoopFinder {
    /// Call this after each move.
    pub fn has_seen(&mut self, state: (Position, u32, usize)) -> bool {
        if self.moves > 0 && state == self.seen {
            return true;
        }
        self.moves += 1;
        if self.moves > 2 * self.seen_at {
            (self.seen, self.seen_at) = (state, self.moves);
        }
        false
    }
}
