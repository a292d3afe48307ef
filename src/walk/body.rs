//! Where an agent is, what it remembers, and what each question means.

use rustc_hash::FxHashMap;

use crate::map::{Cell, Heading, Map, Position};
use crate::program::{Action, Question};

/// What an agent can look at: a [`Map`], or a closure over a game's own grid.
///
/// Everything outside the level must be [`Cell::WALL`].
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
pub(super) struct Body {
    pub position: Position,
    pub heading: Heading,
    pub goal: Position,
    /// The lowest distance to the goal of any cell stood on.
    pub record: u32,
    /// The flags that are set, as the bits of their questions.
    pub flags: u32,
    /// `None` for a program that never asks about its trail.
    pub visits: Option<FxHashMap<Position, u32>>,
}

impl Body {
    pub fn new(position: Position, goal: Position, keeps_trail: bool) -> Self {
        let visits = keeps_trail.then(FxHashMap::default);
        let mut body = Self { position, heading: Heading::East, goal, record: u32::MAX, flags: 0, visits };
        body.enter(position);
        body
    }

    pub fn distance(&self) -> u32 {
        self.position.distance(self.goal)
    }

    pub fn ahead(&self) -> Position {
        self.position.step(self.heading)
    }

    pub fn enter(&mut self, cell: Position) {
        self.position = cell;
        self.record = self.record.min(self.distance());
        if let Some(visits) = &mut self.visits {
            let count = visits.entry(cell).or_default();
            *count = count.saturating_add(1);
        }
    }

    /// Carries out an action. The caller has checked that a move is into an open cell.
    pub fn perform(&mut self, action: Action) {
        match action.flag() {
            Some((flag, true)) => self.flags |= flag.bit(),
            Some((flag, false)) => self.flags &= !flag.bit(),
            None if action == Action::MoveForward => self.enter(self.ahead()),
            None => self.heading = self.heading.turned(action.quarters()),
        }
    }

    /// The definition of every sense.
    pub fn sense(&self, question: Question, world: &impl World) -> bool {
        use Question as Q;
        let (here, ahead) = (self.position, self.ahead());
        let (left, right) = (here.step(self.heading.left()), here.step(self.heading.right()));
        let penalty = |at| world.cell(at).penalty();
        let blocked = |at| penalty(at).is_none();
        let in_line = |cells| std::iter::successors(Some(ahead), |at| Some(at.step(self.heading))).take(cells);
        let wall_within = |cells| in_line(cells).any(blocked);
        let water_within =
            |cells| in_line(cells).take_while(|&at| !blocked(at)).any(|at| world.cell(at) == Cell::WATER);
        let cheaper = |side| penalty(side).is_some_and(|side| penalty(ahead).is_none_or(|ahead| ahead > side));
        let nearer = |at: Position| at.distance(self.goal) < self.distance();
        let visits = |at| self.visits.as_ref().and_then(|visits| visits.get(&at)).copied().unwrap_or(0);
        let freshest = |at| {
            let count = visits(at);
            !blocked(at)
                && here.neighbours().into_iter().all(|other| count == 0 || blocked(other) || visits(other) >= count)
        };
        match question {
            Q::BlockedAhead1 => wall_within(1),
            Q::BlockedAhead2 => wall_within(2),
            Q::BlockedAhead3 => wall_within(3),
            Q::BlockedAhead4 => wall_within(4),
            Q::BlockedAhead5 => wall_within(5),
            Q::WaterAhead1 => water_within(1),
            Q::WaterAhead2 => water_within(2),
            Q::WaterAhead3 => water_within(3),
            Q::EnemyAhead => world.cell(ahead) == Cell::ENEMY,
            Q::SteeperAhead => penalty(ahead).is_some_and(|ahead| ahead > penalty(here).unwrap_or(u8::MAX)),
            Q::LessSteepAhead => penalty(ahead).is_some_and(|ahead| ahead < penalty(here).unwrap_or(u8::MAX)),
            Q::RoughAhead => penalty(ahead).is_some_and(|ahead| ahead >= 5),
            Q::BlockedLeft => blocked(left),
            Q::BlockedRight => blocked(right),
            Q::CheaperLeft => cheaper(left),
            Q::CheaperRight => cheaper(right),
            Q::GoalAhead => nearer(ahead),
            Q::GoalRight => nearer(right),
            Q::GoalBehind => nearer(here.step(self.heading.back())),
            Q::GoalLeft => nearer(left),
            Q::GoalMostlyAhead => {
                let toward = |(dx, dy): (i32, i32)| (self.goal.x - here.x) * dx + (self.goal.y - here.y) * dy;
                let (forward, sideways) = (toward(self.heading.delta()), toward(self.heading.right().delta()));
                forward > 0 && forward >= sideways.abs()
            }
            Q::AtRecord => self.distance() == self.record,
            Q::RecordAhead => !blocked(ahead) && ahead.distance(self.goal) < self.record,
            Q::VisitedAhead => visits(ahead) > 0,
            Q::VisitedLeft => visits(left) > 0,
            Q::VisitedRight => visits(right) > 0,
            Q::FreshestAhead => freshest(ahead),
            Q::FreshestLeft => freshest(left),
            Q::FreshestRight => freshest(right),
            Q::FlagA | Q::FlagB => self.flags & question.bit() != 0,
        }
    }
}
