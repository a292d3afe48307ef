//! How a game goes for one agent.

use super::board::Board;
use crate::map::{Cost, Heading, Position, Rules, Way};
use crate::walk::{Outcome, Tally};

/// An agent is held up in a turn if it ends next to another, and it has waited or has been within this many cells of
/// one place for this many turns. It is deadlocked if time runs out, and it was held up in a quarter of so many.
const HAUNT: u32 = 8;
const DEADLOCK_TURNS: u32 = u32::BITS;

/// What a task with nowhere to arrive makes of a game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Merit {
    /// The task's figure is so many out of so many.
    pub count: u32,
    pub out_of: u32,
    /// What training minimises, from 0 to 1.
    pub error: f64,
}

impl Merit {
    pub fn share(self) -> f64 {
        f64::from(self.count) / f64::from(self.out_of.max(1))
    }
}

/// An agent whose own game is over leaves the map.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Finish {
    /// Whether it has succeeded, and whether the referee has ended its game against it.
    pub arrived: bool,
    pub has_failed: bool,
    pub merit: Option<Merit>,
    /// The game turns that it played, and its moves, quarter turns and waits.
    pub turns: u32,
    pub actions: u64,
    /// The turns of the whole game.
    pub played: u32,
    pub tally: Tally,
    pub position: Position,
    /// The nearest that it came to its target.
    pub nearest: u32,
    /// The turns since its latest move, and whether it should have come to rest by the end and had not.
    pub rested: u32,
    pub is_restless: bool,
    pub(super) heading: Heading,
    /// The place that it has stayed near, and for how many turns.
    haunt: (Position, u32),
    /// A bit for each of its latest turns, set if it was held up.
    hold_ups: u32,
}

impl Finish {
    pub(super) fn at(position: Position) -> Self {
        Self { position, nearest: u32::MAX, haunt: (position, 0), ..Self::default() }
    }

    /// A wait costs 1, or an agent could let its target come to it at no cost.
    pub fn tally_with_waits(&self) -> Tally {
        Tally { penalties: self.tally.penalties + u64::from(self.turns) - self.tally.moves, ..self.tally }
    }

    pub fn cost(&self, rules: Rules) -> Cost {
        self.tally_with_waits().cost(rules)
    }

    pub fn outcome(&self) -> Outcome {
        if self.arrived { Outcome::Arrived } else { Outcome::Exhausted }
    }

    /// Whether it was caught, or had not got where it was going.
    pub fn is_loss(&self) -> bool {
        self.has_failed || self.merit.is_none() && !self.arrived
    }

    pub fn is_deadlocked(&self) -> bool {
        !self.arrived && self.hold_ups.count_ones() >= DEADLOCK_TURNS / 4
    }

    /// For a task in which agents stay where they arrive. The waits after its last move cost it nothing.
    pub(super) fn come_to_rest(&mut self, has_arrived: bool) {
        self.arrived = has_arrived;
        self.turns -= if has_arrived { self.rested } else { 0 };
    }

    /// The fewest quarter turns before a step.
    pub(super) fn turns_before(&self, way: Way) -> u64 {
        self.heading.turns_to(way.faced_from(self.heading)).into()
    }

    /// A turn in which it steps some way, or waits.
    pub(super) fn record_turn(&mut self, way: Option<Way>, board: &Board<'_>) {
        self.turns += 1;
        self.rested = if way.is_some() { 0 } else { self.rested + 1 };
        if let Some(way) = way {
            self.position = board.step(self.position, way);
            self.tally.step(way, board.ground(self.position).penalty().unwrap_or(0));
            self.tally.turns += self.turns_before(way);
            self.heading = way.faced_from(self.heading);
        }
    }

    /// Call this after each turn in a crowd.
    pub(super) fn record_company(&mut self, has_waited: bool, board: &Board<'_>) {
        let (here, (place, turns)) = (self.position, self.haunt);
        let is_still = has_waited || turns >= DEADLOCK_TURNS;
        self.haunt = if place.distance(here) > HAUNT { (here, 0) } else { (place, turns + 1) };
        let is_held_up = is_still && Way::ALL.iter().any(|way| board.has_agent(way.from(here)));
        self.hold_ups = self.hold_ups << 1 | u32::from(is_held_up);
    }
}
