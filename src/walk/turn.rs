//! One game turn toward a target that moves, among other units.

use super::approach::allows_step;
use super::{Agent, LINGER, Outcome, World};
use crate::map::{Cell, Position, Way};

/// A trail is forgotten each time that the target has moved this far. By then it would keep the agent from where
/// it should go, and a long game would fill memory with it.
pub(crate) const DRIFT: u32 = 64;

/// What an [`Agent`] did on one call of [`move_toward`](Agent::move_toward).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// It stepped to a neighbouring cell.
    Moved,
    /// It stayed where it was.
    Waited,
    /// It was on the target already.
    Arrived,
    /// It stayed where it was, having proved that there is no route to the target. Only the guard proves that.
    Unreachable,
}

impl Agent {
    /// Plays one game turn toward a target, which may have moved. The agent turns as it needs to, and then steps
    /// to one cell or waits. It never enters a cell that is [`OCCUPIED`](Cell::OCCUPIED).
    ///
    /// The program runs from its root at most 17 times in a turn, or 5 times if it asks about no flag.
    ///
    /// ```
    /// use hampton::{Agent, Cell, Map, Move, NamedProgram, Position};
    ///
    /// let (map, player) = (Map::new(9, 5, Cell::OPEN)?, Position::new(8, 4));
    /// let program = NamedProgram::shipped("scout")?.program;
    /// let mut monster = Agent::new(&program, Position::new(0, 0), player).guarded();
    /// while monster.move_toward(&map, player) == Move::Moved {}
    /// assert_eq!(monster.position(), player);
    /// # Ok::<(), hampton::Error>(())
    /// ```
    pub fn move_toward(&mut self, world: &impl World, target: Position) -> Move {
        let world = &self.own_view(world);
        self.play_turn(world, target)
    }

    /// As `move_toward`, in a world that already has the program's prices and does not show the agent itself.
    pub(crate) fn play_turn(&mut self, world: &impl World, target: Position) -> Move {
        self.track(target);
        if self.position() == target {
            // Its next journey begins with a fresh trail.
            self.drift = DRIFT - 1;
            return Move::Arrived;
        }
        if self.must_wait(world, target) {
            return Move::Waited;
        }
        if let Some(guard) = &mut self.guard {
            guard.prepare(guard.patience.turn_weight(), &self.body, world);
        }
        (self.spins, self.is_waiting) = (0, false);
        loop {
            match self.act(world, true, |_, _| {}) {
                Ok((action, _)) if action.is_move() => return Move::Moved,
                Err(Outcome::Unreachable) if self.goal() == target => return Move::Unreachable,
                Ok(_) if !self.is_waiting && (!self.is_spinning() || self.is_guard_in_control()) => {}
                _ => return Move::Waited,
            }
        }
    }

    /// Takes note of where the target is now.
    fn track(&mut self, target: Position) {
        self.drift = self.drift.saturating_add(self.target.replace(target).map_or(0, |old| old.distance(target)));
        if self.drift >= DRIFT {
            self.forget_trail();
        }
        if let Some(guard) = &mut self.guard {
            let distance = self.body.position.distance(target);
            if distance < guard.nearest || guard.nearest == 0 || guard.has_no_route && target != self.body.goal {
                guard.note_progress(distance);
                guard.stand_down();
            }
        }
        // To get round walls, the guard keeps the goal that it set out for.
        if self.guard.is_none_or(|guard| !guard.in_control() && !guard.is_impatient()) {
            self.move_goal(target);
        }
    }

    /// It waits for a while beside a target that fills its cell, and behind a unit in a corridor.
    fn must_wait(&mut self, world: &impl World, target: Position) -> bool {
        let (here, hesitation) = (self.position(), self.hesitation());
        let is_a_step = |way| allows_step(way, here, self.body.movement, world);
        let is_occupied = |at| world.cell(at) == Cell::OCCUPIED;
        let limit = if Way::between(here, target).is_some_and(is_a_step) && is_occupied(target) {
            LINGER + hesitation
        } else if is_occupied(self.last_way.from(here)) && self.open_ways(world) <= 1 {
            hesitation
        } else {
            0
        };
        let waits = self.waits < limit;
        self.waits += u32::from(waits);
        waits
    }
}
