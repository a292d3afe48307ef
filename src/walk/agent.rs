//! A program in motion, one action at a time.

use super::Outcome;
use super::body::{Body, World};
use super::guard::Guard;
use crate::map::{Heading, Position};
use crate::program::{Action, Node, Program, Reads};

/// What an [`Agent`] did on one call of [`step`](Agent::step).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// It entered the cell ahead or, if its movement has diagonal steps, a cell diagonally ahead.
    Forward,
    /// It made a quarter turn anticlockwise.
    TurnLeft,
    /// It made a quarter turn clockwise.
    TurnRight,
    /// It did nothing, for this reason. A guarded agent is only ever `Arrived` or `Unreachable`.
    Stopped(Outcome),
}

/// A pathfinder for a game loop. It borrows the world only during a step, so many agents can share
/// one map, and the game can change that map between steps.
///
/// ```
/// use hampton::{Agent, Cell, Map, Outcome, Position, Step};
///
/// let map = Map::new(9, 5, Cell::OPEN)?;
/// let program = "(isBlockedAhead1 moveForward turnLeft)".parse()?;
/// let mut agent = Agent::new(&program, Position::new(0, 0), Position::new(4, 2)).guarded();
/// while agent.step(&map) != Step::Stopped(Outcome::Arrived) {}
/// assert_eq!(agent.position(), Position::new(4, 2));
/// # Ok::<(), hampton::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Agent {
    program: Program,
    right: Vec<usize>,
    successors: Vec<usize>,
    /// The node that runs next: the root, or the second child of a `doBoth`.
    pub(super) next: usize,
    pub(super) body: Body,
    pub(super) guard: Option<Guard>,
}

impl Agent {
    /// An agent at `start`, facing east. It has the program's [movement](Program::movement).
    pub fn new(program: &Program, start: Position, goal: Position) -> Self {
        let right = program.right_children();
        let body = Body::new(start, goal, program.movement(), program.reads().any_of(Reads::TRAIL));
        Self { program: program.clone(), successors: program.successors(&right), right, next: 0, body, guard: None }
    }

    /// Adds the guard: the agent then arrives wherever a route exists, and otherwise stops as
    /// [`Outcome::Unreachable`].
    #[must_use]
    pub fn guarded(mut self) -> Self {
        self.guard.get_or_insert_default();
        self
    }

    /// Moves or turns once. Every call returns promptly, whatever the program. The kinds of terrain that
    /// the program defines have its prices, and not the world's.
    ///
    /// An unguarded agent that would enter a wall stays where it is and stops as [`Outcome::Died`];
    /// one whose program only ever writes flags stops as [`Outcome::Stuck`].
    pub fn step(&mut self, world: &impl World) -> Step {
        if self.program.terrain().is_standard() {
            return self.step_in(world);
        }
        let terrain = self.program.terrain().clone();
        self.step_in(&|at| terrain.priced(world.cell(at)))
    }

    fn step_in(&mut self, world: &impl World) -> Step {
        // Two flags have four states, so a fifth return to the root has seen one of them twice.
        let mut passes = 0;
        while passes < 5 || self.guard.is_some() {
            match self.act(world, |_, _| {}) {
                Ok((action, _)) if action.is_move() => return Step::Forward,
                Ok((Action::TurnLeft, _)) => return Step::TurnLeft,
                Ok((Action::TurnRight, _)) => return Step::TurnRight,
                Ok(_) => passes += usize::from(self.next == 0),
                Err(outcome) => return Step::Stopped(outcome),
            }
        }
        Step::Stopped(Outcome::Stuck)
    }

    /// Runs to the next action and performs it. Returns it with its node, which is `None` for the
    /// guard's actions. `asked` hears each question's node and answer.
    pub(super) fn act(
        &mut self,
        world: &impl World,
        asked: impl FnMut(usize, bool),
    ) -> Result<(Action, Option<usize>), Outcome> {
        if self.body.distance() == 0 {
            return Err(Outcome::Arrived);
        }
        let mut chosen = None;
        if !self.is_guard_in_control() {
            let (action, node) = self.decide(world, asked);
            let fatal = self.body.way_of(action).is_some_and(|way| !self.body.can_step(way, world));
            let allowed = self.guard.as_mut().map_or(!fatal, |guard| guard.allows(&self.body, fatal));
            self.next = if allowed { self.successors[node] } else { 0 };
            chosen = allowed.then_some((action, Some(node)));
        }
        let (action, node) = match (chosen, &mut self.guard) {
            (Some(chosen), _) => chosen,
            (None, Some(guard)) => (guard.steer(&self.body, world).ok_or(Outcome::Unreachable)?, None),
            (None, None) => return Err(Outcome::Died),
        };
        let record = self.body.record;
        self.body.perform(action);
        // A move after a proof that there is no route means that the map has changed, so the old record is void.
        let has_new_route = action.is_move() && self.has_no_route();
        if let Some(guard) = self.guard.as_mut().filter(|_| has_new_route || self.body.record < record) {
            self.body.record = self.body.distance();
            guard.stand_down();
        }
        Ok((action, node))
    }

    fn decide(&self, world: &impl World, mut asked: impl FnMut(usize, bool)) -> (Action, usize) {
        let mut node = self.next;
        loop {
            node = match self.program.nodes()[node] {
                Node::Act(action) => return (action, node),
                Node::Both => node + 1,
                question => {
                    let answer = question.sense().is_some_and(|sense| self.body.holds(sense.condition(), world));
                    asked(node, answer);
                    if answer { self.right[node] } else { node + 1 }
                }
            }
        }
    }

    fn has_no_route(&self) -> bool {
        self.guard.is_some_and(|guard| guard.has_no_route)
    }

    /// The cell that the agent stands on.
    pub fn position(&self) -> Position {
        self.body.position
    }

    /// The way that it faces.
    pub fn heading(&self) -> Heading {
        self.body.heading
    }

    /// Where it is going.
    pub fn goal(&self) -> Position {
        self.body.goal
    }

    /// Whether the guard, and not the program, chooses the next step.
    pub fn is_guard_in_control(&self) -> bool {
        self.guard.is_some_and(|guard| guard.in_control())
    }

    /// Gives the agent another goal, and it starts afresh. The goal that it has already changes
    /// nothing. For a goal that keeps moving, use [`chase`](Self::chase).
    pub fn set_goal(&mut self, goal: Position) {
        if goal != self.body.goal {
            self.body.goal = goal;
            self.map_changed();
        }
    }

    /// Follows a moving target; call it before every step.
    ///
    /// An agent that starts afresh whenever its target moves may never get round a wall. So this
    /// changes the goal only when `target` is nearer than the agent has been to its goal, or when
    /// that goal is reached or unreachable.
    pub fn chase(&mut self, target: Position) {
        if self.has_no_route() || self.body.distance() == 0 || self.body.position.distance(target) < self.body.record {
            self.set_goal(target);
        }
    }

    /// Puts the agent somewhere else. Its program starts again from the root.
    pub fn move_to(&mut self, position: Position, heading: Heading) {
        self.body.enter(position);
        self.body.heading = heading;
        self.next = 0;
        self.map_changed();
    }

    /// Tells the agent that walls have changed, so that the guard drops what it had proved.
    pub fn map_changed(&mut self) {
        self.body.record = self.body.distance();
        if let Some(guard) = &mut self.guard {
            guard.has_no_route = false;
            guard.start_afresh(&self.body);
        }
    }

    /// Clears the count of visits. An agent shuns its old trail, so call this when a new journey begins.
    pub fn forget_trail(&mut self) {
        if let Some(visits) = &mut self.body.visits {
            visits.clear();
        }
        self.body.enter(self.body.position);
    }
}
