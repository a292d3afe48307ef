//! A program in motion, one action at a time.

use super::body::{Body, World};
use super::guard::{Advice, Guard, LoopFinder, Patience};
use super::units::{self, dodges};
use super::{LINGER, Outcome, Surroundings, approach};
use crate::limits;
use crate::map::{Cell, Heading, Movement, Position, Way};
use crate::program::{Action, Flag, Node, Program, Reads};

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

/// An action and its node, which is `None` for the guard's actions; or why there was no action.
pub(super) type Acted = Result<(Action, Option<usize>), Outcome>;

/// A pathfinder for a game loop. It borrows the world only during a step, so many agents can share
/// one map, and the game can change that map between steps.
///
/// Call [`move_toward`](Self::move_toward) once for each game turn, or [`step`](Self::step) for each move or turn on the spot.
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
    pub(super) program: Program,
    reads: Reads,
    right: Vec<usize>,
    pub(super) successors: Vec<usize>,
    /// The node that runs next: the root, or the second child of a `doBoth`.
    pub(super) next: usize,
    pub(super) body: Body,
    pub(super) guard: Option<Guard>,
    /// How often the program has started from its root on this cell.
    pub(super) spins: u32,
    /// Where a moving target is. The goal may lag behind it.
    pub(super) target: Option<Position>,
    /// Whether its last action was to make for that target, in plain sight.
    pub(super) is_closing_in: bool,
    /// How far the target has moved since the trail was forgotten.
    pub(super) drift: u32,
    /// The way of its last step, and the turns that it has waited since for a unit to pass.
    pub(super) last_way: Way,
    pub(super) waits: u32,
    /// Whether the game turn is over without a move.
    pub(super) is_waiting: bool,
}

/// A program that starts from its root more often than this on one cell is in a loop: it has four headings, and
/// two flags have four states.
pub(crate) fn most_spins(reads: Reads) -> u32 {
    if reads.any_of(Reads::FLAGS) { 16 } else { 4 }
}

impl Agent {
    /// An agent at `start`, facing east. It has the program's [movement](Program::movement).
    pub fn new(program: &Program, start: Position, goal: Position) -> Self {
        let (right, reads) = (program.right_children(), program.reads());
        Self {
            program: program.clone(),
            reads,
            successors: program.successors(&right),
            right,
            next: 0,
            body: Body::new(start, goal, program.movement(), reads.any_of(Reads::TRAIL)),
            guard: None,
            spins: 0,
            target: None,
            is_closing_in: false,
            drift: 0,
            last_way: Way::default(),
            waits: 0,
            is_waiting: false,
        }
    }

    /// Adds the guard: the agent then arrives wherever a route exists, and otherwise stops as
    /// [`Outcome::Unreachable`].
    #[must_use]
    pub fn guarded(mut self) -> Self {
        self.guard.get_or_insert(Guard { nearest: self.body.record, ..Guard::default() });
        self
    }

    /// Adds a guard that waits for this many game turns without progress, or under [`step`](Self::step) this many
    /// actions, even if the program is plainly in a loop. Anything above [`limits::GUARD_PATIENCE`] is taken as that.
    #[must_use]
    pub fn guarded_after(self, patience: u32) -> Self {
        self.guarded_with(Patience(Some(patience.min(limits::GUARD_PATIENCE))))
    }

    pub(crate) fn guarded_with(self, patience: Patience) -> Self {
        let agent = self.guarded();
        Self { guard: agent.guard.map(|guard| Guard { patience, ..guard }), ..agent }
    }

    /// Moves or turns once. Every call returns promptly, whatever the program. The kinds of terrain that
    /// the program defines have its prices, and not the world's.
    ///
    /// An unguarded agent that would enter a wall stays where it is and stops as [`Outcome::Died`];
    /// one whose program only ever writes flags or waits stops as [`Outcome::Stuck`].
    pub fn step(&mut self, world: &impl World) -> Step {
        let world = &self.own_view(world);
        // Two flags have four states, so a fifth return to the root has seen one of them twice.
        let mut passes = 0;
        while passes < 5 || self.guard.is_some() {
            match self.act_alone(world, |_, _| {}) {
                Ok((action, _)) if action.is_move() => return Step::Forward,
                Ok((Action::TurnLeft, _)) => return Step::TurnLeft,
                Ok((Action::TurnRight, _)) => return Step::TurnRight,
                Ok(_) => passes += usize::from(self.next == 0),
                Err(outcome) => return Step::Stopped(outcome),
            }
        }
        Step::Stopped(Outcome::Stuck)
    }

    /// A game's world at the program's prices, and without this agent, which the game may count among its units.
    pub(super) fn own_view<'a, W: World>(&self, world: &'a W) -> impl World + use<'a, W> {
        let (here, terrain) = (self.position(), self.program.terrain().clone());
        move |at: Position| {
            let cell = world.cell(at);
            terrain.priced(if cell == Cell::OCCUPIED && at == here { Cell::OPEN } else { cell })
        }
    }

    /// As `act`, for an action that is not part of a game turn.
    pub(super) fn act_alone(&mut self, world: &impl World, asked: impl FnMut(usize, bool)) -> Acted {
        if let Some(guard) = &mut self.guard {
            guard.prepare(1, &self.body, world);
        }
        self.act(world, false, asked)
    }

    /// Runs to the next action and performs it. `asked` hears each question's node and answer.
    pub(super) fn act(&mut self, world: &impl World, is_game_turn: bool, asked: impl FnMut(usize, bool)) -> Acted {
        let target = self.target.filter(|_| self.guard.is_some() && self.waits < LINGER);
        let in_sight = |target| Some((target, approach::way_to(target, self.position(), self.body.movement, world)?));
        if let Some((target, way)) = target.and_then(in_sight) {
            return self.approach(target, way, world);
        }
        self.is_closing_in = false;
        if self.body.distance() == 0 {
            self.guard.iter_mut().for_each(|guard| guard.idle = 0);
            return Err(Outcome::Arrived);
        }
        self.spins = (self.spins + u32::from(self.next == 0)).min(most_spins(self.reads) + 1);
        // Flags make a loop slower to prove, but none can help an agent that is boxed in.
        let is_boxed_in = || self.spins == 5 && self.open_ways(world) == 0;
        let is_due = |guard: Guard| {
            guard.is_impatient() || guard.patience.heeds_loops() && (self.is_spinning() || is_boxed_in())
        };
        if !self.guard.is_some_and(|guard| guard.in_control() || is_due(guard)) {
            let ignores_units = is_game_turn && dodges(self.reads);
            let seen = &units::seen(world, ignores_units);
            let (action, node) = self.decide(seen, asked);
            let way = self.body.way_of(action);
            if way.is_none_or(|way| self.body.can_step(way, seen)) {
                self.next = self.successors[node];
                if let Some(way) = way.filter(|&way| ignores_units && !self.body.can_step(way, world)) {
                    // With no trail to turn it away, the program would come straight back.
                    let needs_guard = self.body.visits.is_none() && self.is_late();
                    if needs_guard && self.guard.is_some_and(|guard| guard.patience.heeds_loops()) {
                        return self.steer(world);
                    }
                    return Ok((self.dodge(way, world), None));
                }
                self.perform(action);
                return Ok((action, Some(node)));
            }
        }
        self.steer(world)
    }

    fn steer(&mut self, world: &impl World) -> Acted {
        self.next = 0;
        let advice = self.guard.as_mut().ok_or(Outcome::Died)?.steer(&self.body, world);
        self.follow(&advice)
    }

    fn approach(&mut self, target: Position, way: Way, world: &impl World) -> Acted {
        self.next = 0;
        self.move_goal(target);
        if let Some(guard) = &mut self.guard {
            guard.note_progress(self.body.distance());
            guard.stand_down();
        }
        self.is_closing_in = self.body.can_step(way, world);
        self.follow(&if self.is_closing_in { Advice::Go(way) } else { Advice::Pause })
    }

    fn follow(&mut self, advice: &Advice) -> Acted {
        let action = match *advice {
            Advice::Go(way) => self.body.action_toward(way),
            // A step cannot be a wait, so the agent turns on the spot.
            Advice::Pause => Action::TurnRight,
            Advice::GiveUp => return Err(Outcome::Unreachable),
        };
        self.is_waiting |= matches!(advice, Advice::Pause);
        self.perform(action);
        Ok((action, None))
    }

    /// Two agents that meet head on wait for different times, so that one of them gives way.
    pub(super) fn hesitation(&self) -> u32 {
        if self.last_way.index() < 4 { 3 } else { 1 }
    }

    /// Whether it has waited long enough for a unit to pass.
    fn is_late(&self) -> bool {
        self.waits >= self.hesitation()
    }

    /// A unit is where the program would step. The agent slips past it, or waits, and in the end gives way.
    fn dodge(&mut self, wanted: Way, world: &impl World) -> Action {
        let (here, goal, is_late) = (self.position(), self.goal(), self.is_late());
        let is_free = |way: &Way| self.body.can_step(*way, world) && approach::is_plain(world.cell(way.from(here)));
        let aside = |eighths: usize| {
            let ways = [wanted.turned(eighths), wanted.turned(8 - eighths)].into_iter();
            ways.filter(is_free).min_by_key(|way| way.from(here).distance(goal))
        };
        let unit = self.eighths_per_way();
        let Some(way) = (unit..=if is_late { 4 } else { unit }).step_by(unit).find_map(aside) else {
            (self.waits, self.next, self.is_waiting) = ((self.waits + 1).min(self.hesitation()), 0, true);
            return Action::Wait;
        };
        if is_late {
            // A visit stops a closed door from drawing the program.
            self.body.count_visit(wanted.from(here));
        }
        let facing = self.heading();
        loop {
            let action = self.body.action_toward(way);
            self.perform(action);
            if action.is_move() {
                // To slip past is to keep on its course.
                if !is_late {
                    self.body.heading = facing;
                }
                return action;
            }
        }
    }

    fn perform(&mut self, action: Action) {
        let (record, way) = (self.body.record, self.body.way_of(action));
        self.body.perform(action);
        self.is_waiting |= action == Action::Wait;
        let Some(way) = way else { return };
        (self.last_way, self.spins, self.waits) = (way, 0, 0);
        let Some(guard) = &mut self.guard else { return };
        let body = &mut self.body;
        guard.way = None;
        // A move after a proof that there is no route means that the map has changed.
        if guard.has_no_route || body.distance() < guard.nearest {
            guard.note_progress(body.distance());
        }
        if guard.has_no_route || body.record < record {
            body.set_record();
            guard.stand_down();
        } else if guard.patience.heeds_loops() && body.visits.is_none() && !guard.in_control() {
            let flag = |flag: Flag| u32::from(body.flags[flag as usize] && self.reads.any_of(Reads::flag(flag)));
            let pose = body.heading as u32 + 4 * flag(Flag::A) + 8 * flag(Flag::B);
            if guard.loops.has_seen((body.position, pose, self.next)) {
                guard.take_over(body);
            }
        }
    }

    pub(super) fn open_ways(&self, world: &impl World) -> usize {
        Surroundings::new(self.position(), self.goal(), self.body.movement, world).open_ways().count()
    }

    pub(super) fn is_spinning(&self) -> bool {
        self.spins > most_spins(self.reads)
    }

    /// Moves the goal without starting afresh.
    pub(super) fn move_goal(&mut self, goal: Position) {
        if goal != self.body.goal {
            self.body.move_goal(goal);
            self.guard.iter_mut().for_each(|guard| guard.loops = LoopFinder::default());
        }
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
    /// nothing. For a goal that keeps moving, use [`move_toward`](Self::move_toward) or [`chase`](Self::chase).
    pub fn set_goal(&mut self, goal: Position) {
        self.target = None;
        if goal != self.body.goal {
            self.body.goal = goal;
            self.start_afresh();
        }
    }

    /// Follows a moving target; call it before every step.
    ///
    /// An agent that starts afresh whenever its target moves may never get round a wall. So this
    /// changes the goal only when `target` is nearer than the agent has been to its goal, or when
    /// that goal is reached or unreachable. The guard also goes straight to where it has had the target in plain sight.
    pub fn chase(&mut self, target: Position) {
        // A target that jumps about would otherwise draw it to and fro for ever.
        if self.is_closing_in && self.body.distance() > 0 {
            return;
        }
        let has_no_route = self.guard.is_some_and(|guard| guard.has_no_route);
        if has_no_route || self.body.distance() == 0 || self.body.position.distance(target) < self.body.record {
            self.set_goal(target);
        }
        self.target = Some(target);
    }

    /// Puts the agent somewhere else. Its program starts again from the root.
    pub fn move_to(&mut self, position: Position, heading: Heading) {
        self.body.enter(position);
        self.body.heading = heading;
        self.next = 0;
        self.start_afresh();
    }

    /// Tells the agent that walls have changed, so that the guard drops what it had proved.
    pub fn map_changed(&mut self) {
        match &mut self.guard {
            Some(guard) if !guard.has_no_route => guard.doubt_the_lap(),
            _ => self.start_afresh(),
        }
    }

    fn start_afresh(&mut self) {
        self.body.set_record();
        (self.spins, self.is_closing_in) = (0, false);
        if let Some(guard) = &mut self.guard {
            guard.start_afresh(&self.body);
        }
    }

    /// Clears the count of visits. An agent shuns its old trail, so call this when a new journey begins.
    pub fn forget_trail(&mut self) {
        if let Some(visits) = &mut self.body.visits {
            visits.clear();
        }
        self.drift = 0;
        self.body.enter(self.body.position);
    }

    /// The same agent under another movement than its program's.
    pub(crate) fn moving(mut self, movement: Movement) -> Self {
        self.body.movement = movement;
        self
    }

    pub(crate) fn takeovers(&self) -> u64 {
        self.guard.map_or(0, |guard| guard.takeovers)
    }
}
