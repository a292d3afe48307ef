//! Where an agent is, what it remembers, and what each primitive of a sense means.

use rustc_hash::FxHashMap;

use crate::map::{Cell, Heading, Map, Movement, Position, Way};
use crate::program::{Action, Combination, Condition, Number, Offset};

/// What an agent can look at: a [`Map`], or a closure over a game's own grid.
///
/// Everything outside the level must be [`Cell::WALL`]. A cell with another unit in it may be [`Cell::OCCUPIED`].
pub trait World {
    /// The cell at a position.
    fn cell(&self, at: Position) -> Cell;
}

impl World for Map {
    fn cell(&self, at: Position) -> Cell {
        Map::cell(self, at)
    }
}

impl<F: Fn(Position) -> Cell> World for F {
    fn cell(&self, at: Position) -> Cell {
        self(at)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub position: Position,
    pub heading: Heading,
    pub goal: Position,
    pub movement: Movement,
    /// The lowest distance to the goal of any cell stood on, and that cell.
    pub record: u32,
    pub record_cell: Position,
    pub flags: [bool; 2],
    /// `None` for a program that never asks about its trail.
    pub visits: Option<FxHashMap<Position, u32>>,
}

impl Body {
    pub fn new(position: Position, goal: Position, movement: Movement, keeps_trail: bool) -> Self {
        let visits = keeps_trail.then(FxHashMap::default);
        let mut body = Self {
            position,
            heading: Heading::East,
            goal,
            movement,
            record: position.distance(goal),
            record_cell: position,
            flags: [false; 2],
            visits,
        };
        body.enter(position);
        body
    }

    pub fn distance(&self) -> u32 {
        self.position.distance(self.goal)
    }

    /// The way that an action steps, if it is a move.
    pub fn way_of(&self, action: Action) -> Option<Way> {
        action.slant().map(|eighths| Way::of(self.heading).turned(eighths))
    }

    pub fn can_step(&self, way: Way, world: &impl World) -> bool {
        self.movement.allows(way, |way| world.cell(way.from(self.position)).is_open())
    }

    pub fn enter(&mut self, cell: Position) {
        self.position = cell;
        if self.distance() < self.record {
            self.set_record();
        }
        self.count_visit(cell);
    }

    pub fn count_visit(&mut self, cell: Position) {
        if let Some(visits) = &mut self.visits {
            let count = visits.entry(cell).or_default();
            *count = count.saturating_add(1);
        }
    }

    /// Makes this cell the record, whatever it was.
    pub fn set_record(&mut self) {
        (self.record, self.record_cell) = (self.distance(), self.position);
    }

    /// Moves the goal. The record stays with its cell, unless this one is now as near.
    pub fn move_goal(&mut self, goal: Position) {
        (self.goal, self.record) = (goal, self.record_cell.distance(goal));
        if self.distance() <= self.record {
            self.set_record();
        }
    }

    /// The move that steps this way if the agent faces it, and otherwise a turn toward it.
    pub fn action_toward(&self, way: Way) -> Action {
        match way.eighths_from(self.heading) {
            0 => Action::MoveForward,
            Way::RIGHT => Action::MoveAheadRight,
            Way::LEFT => Action::MoveAheadLeft,
            2..=4 => Action::TurnRight,
            _ => Action::TurnLeft,
        }
    }

    /// Carries out an action. The caller has checked that a move is allowed.
    pub fn perform(&mut self, action: Action) {
        match (action.flag(), self.way_of(action)) {
            (Some((flag, value)), _) => self.flags[flag as usize] = value,
            (_, Some(way)) => self.enter(way.from(self.position)),
            _ => self.heading = self.heading.turned(action.quarters()),
        }
    }

    /// The answer to a sense. It looks at no more cells than it needs to.
    pub fn holds(&self, condition: &Condition, world: &impl World) -> bool {
        match *condition {
            Condition::Wall(offset) => !world.cell(self.at(offset)).is_open(),
            Condition::Blocked(offset) => !self.can_step(offset.way(self.heading), world),
            Condition::Kind(symbol, offset) => world.cell(self.at(offset)).is_of_kind(symbol),
            Condition::Less(a, b) => self.number(a, world) < self.number(b, world),
            Condition::Flag(flag) => self.flags[flag as usize],
            Condition::Not(ref inner) => !self.holds(inner, world),
            Condition::And(ref parts) => parts.iter().all(|part| self.holds(part, world)),
            Condition::Or(ref parts) => parts.iter().any(|part| self.holds(part, world)),
            Condition::Sense(sense) => self.holds(sense.condition(), world),
        }
    }

    fn number(&self, number: Number, world: &impl World) -> i64 {
        // A game's positions may be anywhere, so distances can pass `Number::WALL`.
        const WALL: i64 = i64::MAX;
        let visits = |at| self.visits.as_ref().and_then(|visits| visits.get(&at)).map_or(0, |&count| count.into());
        match number {
            Number::Constant(value) => value.into(),
            Number::Penalty(offset) => world.cell(self.at(offset)).penalty().map_or(WALL, i64::from),
            Number::Visits(offset) => visits(self.at(offset)),
            Number::FewestVisits => self
                .position
                .neighbours()
                .into_iter()
                .filter(|&at| world.cell(at).is_open())
                .map(visits)
                .min()
                .unwrap_or(WALL),
            Number::Distance(offset) => self.at(offset).distance(self.goal).into(),
            Number::Toward(offset) => {
                let (dx, dy) = offset.delta(self.heading);
                let (across, down) = self.position.offset_to(self.goal);
                i64::from(dx) * across + i64::from(dy) * down
            }
            Number::Record => self.record.into(),
            Number::Combined(combination, terms) => {
                let terms = terms.iter().map(|&term| self.number(term, world));
                match combination {
                    Combination::Sum => terms.fold(0, i64::saturating_add),
                    Combination::Min => terms.fold(WALL, i64::min),
                }
            }
        }
    }

    fn at(&self, offset: Offset) -> Position {
        offset.from(self.position, self.heading)
    }
}
