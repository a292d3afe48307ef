//! The reference evaluator: an agent, and the rules of when its walk ends.

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::runtime::{self, Runtime};
use super::{Agent, Look, Observer, Outcome, Step, Tally, Walk};
use crate::map::{Case, Heading, Map, Position, Rules, Way};
use crate::program::{Action, Node, Program};

/// One action of a walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Event {
    /// What the agent did.
    pub action: Action,
    /// The index in [`Program::nodes`] of the terminal that ran; `None` if the guard acted.
    pub node: Option<usize>,
    /// Where the agent is afterwards.
    pub position: Position,
    /// The way that it faces afterwards.
    pub heading: Heading,
}

/// A walk that can be stepped: an iterator over its actions.
///
/// ```
/// use hampton::{Family, Program, Rules, Size, Trace};
///
/// let case = Family::Rooms.generate(Size::DEFAULT, 1);
/// let program: Program = "(isBlockedAhead1 moveForward turnLeft)".parse()?;
/// let mut trace = Trace::new(&program, &case, Rules::default());
/// while let Some(event) = trace.next() {
///     println!("{} after {} questions", event.action, trace.answers().len());
/// }
/// assert!(trace.outcome().is_some());
/// # Ok::<(), hampton::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Trace<'a> {
    /// Under the program's prices.
    case: Cow<'a, Case>,
    rules: Rules,
    agent: Agent,
    tally: Tally,
    outcome: Option<Outcome>,
    /// Whether a guarded agent is in the middle of a game turn.
    is_in_turn: bool,
    /// The states in which the root has started since the record fell or the trail grew.
    starts: FxHashSet<(Position, Heading, [bool; 2])>,
}

impl<'a> Trace<'a> {
    /// A walk that has not begun. The kinds of terrain that the program defines have its prices.
    /// Under four-way movement, a diagonal move is fatal.
    pub fn new(program: &Program, case: &'a Case, rules: Rules) -> Self {
        let rules = rules.or_movement(program.movement());
        let agent = Agent::new(&program.clone().with_movement(rules.movement()), case.start, case.goal);
        let outcome = (case.start == case.goal).then_some(Outcome::Arrived);
        let case = if program.terrain().is_standard() {
            Cow::Borrowed(case)
        } else {
            Cow::Owned(case.priced(program.terrain()))
        };
        Self { case, rules, agent, tally: Tally::default(), outcome, is_in_turn: false, starts: FxHashSet::default() }
    }

    /// Adds the guard. The walk is then that of [`Agent::move_toward`], and has no limit on moves unless the rules name one.
    #[must_use]
    pub fn guarded(self) -> Self {
        Self { agent: self.agent.guarded_with(self.rules.guard_patience), ..self }
    }

    /// As `guarded`, but with the usual limit on moves, for programs that may be very slow to arrive.
    pub(crate) fn guarded_within_limit(mut self) -> Self {
        self.rules.max_moves = Some(self.rules.max_moves(&self.case.map));
        self.guarded()
    }

    pub(crate) fn guarded_if(self, guard: bool) -> Self {
        if guard { self.guarded() } else { self }
    }

    /// Makes it count how often each node runs, for `into_runs`.
    pub(crate) fn counting(self) -> Self {
        Self { agent: self.agent.counting(), ..self }
    }

    pub(crate) fn into_runs(self) -> Vec<u64> {
        self.agent.into_runs()
    }

    /// The questions asked on the way to the last action, or to the wall that ended the walk: each
    /// one's index in [`Program::nodes`], and its answer.
    pub fn answers(&self) -> &[(usize, bool)] {
        &self.agent.0.tree.answers
    }

    /// How the walk ended; `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The agent that walks.
    pub fn agent(&self) -> &Agent {
        &self.agent
    }

    /// Runs the rest of the walk. The path begins where the agent is now.
    pub fn finish(mut self) -> Walk {
        self.walk_on()
    }

    /// As `finish`, for a caller that still wants the agent.
    pub(crate) fn walk_on(&mut self) -> Walk {
        let mut path = vec![self.agent.position()];
        path.extend(self.by_ref().filter(|event| event.action.is_move()).map(|event| event.position));
        let (outcome, tally, ..) = self.ending();
        Walk::new(&self.case, self.rules, outcome, tally, path)
    }

    /// Runs the rest of the walk, and says how it looked.
    pub(crate) fn look(&mut self) -> Look {
        self.look_with(|_, _| {})
    }

    /// As `look`, where `think` may bring an unguarded agent's routes up to date in its place.
    pub(crate) fn look_with(&mut self, mut think: impl FnMut(&mut Runtime, &Map)) -> Look {
        let (map, goal) = (self.case.map.clone(), self.case.goal);
        let mut observer = Observer::new(&map, self.agent.position(), goal);
        while let Some(event) = self.next_with(&mut think) {
            observer.see(event.position, goal);
        }
        observer.finish(self.agent.0.expansions)
    }

    /// Runs the rest of the walk without keeping its path.
    pub(crate) fn totals(mut self) -> (Outcome, Tally) {
        let (outcome, tally, ..) = self.ending();
        (outcome, tally)
    }

    /// As `totals`, with the cell where it ended and the nearest that it came to the goal.
    pub(crate) fn ending(&mut self) -> (Outcome, Tally, Position, u32) {
        self.ending_with(|_, _| {})
    }

    pub(crate) fn ending_with(&mut self, mut think: impl FnMut(&mut Runtime, &Map)) -> (Outcome, Tally, Position, u32) {
        loop {
            if let Err(outcome) = self.advance(&mut think) {
                let tally = Tally { takeovers: self.agent.takeovers(), ..self.tally };
                return (outcome, tally, self.agent.position(), self.agent.0.record.cast_unsigned());
            }
        }
    }

    fn next_with(&mut self, think: &mut impl FnMut(&mut Runtime, &Map)) -> Option<Event> {
        self.advance(think).inspect_err(|&outcome| self.outcome = Some(outcome)).ok()
    }

    fn advance(&mut self, think: &mut impl FnMut(&mut Runtime, &Map)) -> Result<Event, Outcome> {
        self.agent.0.tree.answers.clear();
        self.outcome.map_or(Ok(()), Err)?;
        let (is_guarded, record) = (self.agent.0.nature.is_guarded, self.agent.0.record);
        let step = if is_guarded { self.act_in_turn() } else { self.act(think)? };
        let (runtime, position) = (&self.agent.0, self.agent.position());
        let node = (!runtime.has_steered).then_some(runtime.tree.node);
        let action = match (Step::from(step), runtime.tree.program.nodes()[runtime.tree.node]) {
            (Step::Forward, _) if runtime.slant == Way::RIGHT => Action::MoveAheadRight,
            (Step::Forward, _) if runtime.slant == Way::LEFT => Action::MoveAheadLeft,
            (Step::Forward, _) => Action::MoveForward,
            (Step::TurnLeft, _) => Action::TurnLeft,
            (Step::TurnRight, _) => Action::TurnRight,
            (_, Node::Act(action)) if step == runtime::Step::Idle => action,
            (Step::Stopped(outcome), _) => return Err(outcome),
        };
        self.tally.turns += u64::from(action.quarters() != 0);
        if action.is_move() {
            self.tally.step(Way::ALL[runtime.last_way], self.case.map.cell(position).penalty().unwrap_or(0));
            if runtime.record < record || runtime.nature.keeps_trail {
                self.starts.clear();
            }
            let max_moves = if is_guarded { self.rules.max_moves } else { Some(self.rules.max_moves(&self.case.map)) };
            if position == self.case.goal {
                self.outcome = Some(Outcome::Arrived);
            } else if Some(self.tally.moves) == max_moves {
                self.outcome = Some(Outcome::Exhausted);
            }
        }
        Ok(Event { action, node, position, heading: self.agent.heading() })
    }

    /// The program's next action, unless it has been here before in just this state.
    fn act(&mut self, think: &mut impl FnMut(&mut Runtime, &Map)) -> Result<runtime::Step, Outcome> {
        let (position, heading) = (self.agent.position(), self.agent.heading());
        let runtime = &mut self.agent.0;
        if runtime.next_part == 0 && !self.starts.insert((position, heading, [runtime.flag_a, runtime.flag_b])) {
            return Err(Outcome::Stuck);
        }
        think(runtime, &self.case.map);
        Ok(runtime.act(&*self.case.map))
    }

    /// One pass of the loop in `move_toward`. The rest of that call deals with moving targets and other units.
    fn act_in_turn(&mut self) -> runtime::Step {
        let (runtime, map) = (&mut self.agent.0, &*self.case.map);
        if !self.is_in_turn {
            runtime.begin_turn(map);
        }
        runtime.has_steered = false;
        let step = runtime.act(map);
        self.is_in_turn = step != runtime::Step::Forward && !runtime.is_turn_over();
        step
    }
}

impl Iterator for Trace<'_> {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        self.next_with(&mut |_, _| {})
    }
}

impl Program {
    /// Walks one case with the reference evaluator. [`Trace`] steps the same walk, or guards it.
    pub fn walk(&self, case: &Case, rules: Rules) -> Walk {
        Trace::new(self, case, rules).finish()
    }
}
