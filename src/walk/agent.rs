//! The library's agent: the runtime of every exported file, with the library's types.

use super::native::World;
use super::outcome::Outcome;
use super::runtime::constants::{CELL_COUNT, CELL_PRICE, CELL_SIZE, CELL_X, CELL_Y, FIRST_CELL};
use super::runtime::{self, Move, Runtime};
use crate::error::{Error, Result};
use crate::limits;
use crate::map::{Heading, Position};
use crate::program::{GameAction, Program};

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

impl From<runtime::Step> for Step {
    fn from(step: runtime::Step) -> Self {
        match step {
            runtime::Step::Forward => Self::Forward,
            runtime::Step::TurnLeft => Self::TurnLeft,
            runtime::Step::TurnRight => Self::TurnRight,
            runtime::Step::Arrived => Self::Stopped(Outcome::Arrived),
            runtime::Step::Unreachable => Self::Stopped(Outcome::Unreachable),
            runtime::Step::Died => Self::Stopped(Outcome::Died),
            runtime::Step::Idle | runtime::Step::Acted => Self::Stopped(Outcome::Stuck),
        }
    }
}

/// A pathfinder for a game loop. It borrows the world only during a step, so many agents can share
/// one map, and the game can change that map between steps.
///
/// Call [`move_toward`](Self::move_toward) once for each game turn, or [`step`](Self::step) for each move or turn on the spot.
/// The kinds of terrain that the program defines have its prices, and not the world's. A coordinate beyond
/// 30,000,000, either way, is taken as that.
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
pub struct Agent(pub(crate) Runtime);

impl Agent {
    /// An agent at `start`, facing east. It has the program's [movement](Program::movement).
    pub fn new(program: &Program, start: Position, goal: Position) -> Self {
        Self(Runtime::new(program, start, goal))
    }

    /// Adds the guard: the agent then arrives wherever a route exists, and otherwise stops as
    /// [`Outcome::Unreachable`].
    #[must_use]
    pub fn guarded(self) -> Self {
        if self.0.nature.is_guarded { self } else { self.guarded_with(None) }
    }

    /// Adds a guard that waits for this many game turns without progress, or under [`step`](Self::step) this many
    /// actions, even if the program is plainly in a loop. Anything above [`limits::GUARD_PATIENCE`] is taken as that.
    #[must_use]
    pub fn guarded_after(self, patience: u32) -> Self {
        self.guarded_with(Some(patience.min(limits::GUARD_PATIENCE)))
    }

    pub(crate) fn guarded_with(mut self, patience: Option<u32>) -> Self {
        self.0.nature = self.0.nature.guarded(patience);
        self
    }

    /// Plays one game turn toward a target, which may have moved. The agent turns as it needs to, and then steps
    /// to one cell or waits. It never enters a cell that is [`OCCUPIED`](crate::Cell::OCCUPIED).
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
        self.0.tree.deed = None;
        self.0.with_memory(|agent| agent.move_toward(world, target.x, target.y))
    }

    /// Plays one game turn toward a place where many units are to gather. It queues where the way is full, and
    /// answers [`Move::Arrived`] once it has settled as near as it can. Go on calling it, and it closes any gap.
    pub fn gather_at(&mut self, world: &impl World, place: Position) -> Move {
        self.0.tree.deed = None;
        self.0.with_memory(|agent| agent.gather_at(world, place.x, place.y))
    }

    /// Adds the ground that it has seen to another agent's memory, and uses that memory from now on. Agents with one
    /// goal also share what they learn of the way there. It does nothing unless both have routes.
    ///
    /// Only the agent whose memory it is [saves](Self::save_state) it, so call this again after loading both. A clone
    /// of either shares the memory too.
    pub fn share_memory(&mut self, other: &mut Self) {
        if self.0.nature.has_routes && other.0.nature.has_routes {
            self.0.share_memory(&mut other.0);
        }
    }

    /// Plays one game turn away from a pursuer, for a program that was evolved to flee. The guard keeps it out of
    /// walls, and never steers it toward the pursuer.
    pub fn move_away(&mut self, world: &impl World, pursuer: Position) -> Move {
        self.0.with_memory(|agent| agent.move_away(world, pursuer.x, pursuer.y))
    }

    /// Plays one game turn with no target, for a program that was evolved to explore, to collect, or for a
    /// [`Task`](crate::Task) with no goal.
    pub fn explore(&mut self, world: &impl World) -> Move {
        self.0.with_memory(|agent| agent.explore(world))
    }

    /// The name of the `(action NAME)` with which the latest turn or step ended, for your game to carry out.
    pub fn game_action(&self) -> Option<&'static str> {
        self.0.tree.deed.map(GameAction::name)
    }

    /// Moves or turns once. Every call returns promptly, whatever the program.
    ///
    /// An unguarded agent that would enter a wall stays where it is and stops as [`Outcome::Died`];
    /// one whose program only ever writes flags or waits stops as [`Outcome::Stuck`].
    pub fn step(&mut self, world: &impl World) -> Step {
        self.0.tree.deed = None;
        self.0.with_memory(|agent| agent.step(world)).into()
    }

    /// The cell that the agent stands on.
    pub fn position(&self) -> Position {
        Position::new(self.0.x, self.0.y)
    }

    /// The way that it faces.
    pub fn heading(&self) -> Heading {
        Heading::ALL[self.0.heading]
    }

    /// Where it is going. That may lag behind a target that moves.
    pub fn goal(&self) -> Position {
        Position::new(self.0.goal_x, self.0.goal_y)
    }

    /// Whether the guard, and not the program, chooses the next step.
    pub fn is_guard_in_control(&self) -> bool {
        self.0.nature.is_guarded && self.0.guarding
    }

    /// Gives the agent another goal, and it starts afresh. The goal that it has already changes
    /// nothing. For a goal that keeps moving, use [`move_toward`](Self::move_toward) or [`chase`](Self::chase).
    pub fn set_goal(&mut self, goal: Position) {
        self.0.set_goal(goal.x, goal.y);
    }

    /// Follows a moving target as [`move_toward`](Self::move_toward) does; call it before every step.
    ///
    /// An agent that starts afresh whenever its target moves may never get round a wall. So the goal follows the
    /// target more and more slowly, until the agent gets there.
    pub fn chase(&mut self, target: Position) {
        self.0.chase(target.x, target.y);
    }

    /// Puts the agent somewhere else, and its program starts again from the root. On the cell where it is already,
    /// this only sets its heading.
    pub fn move_to(&mut self, position: Position, heading: Heading) {
        self.0.move_to(position.x, position.y, heading as usize);
    }

    /// Tells the agent that walls have changed, so that the guard drops what it had proved.
    pub fn map_changed(&mut self) {
        self.0.map_changed();
    }

    /// Clears the count of visits, and what its routes have learned of the way. An agent shuns its old trail, so call this
    /// when a new journey begins. It keeps the ground that it has seen.
    pub fn forget_trail(&mut self) {
        self.0.with_memory(Runtime::forget_trail);
    }

    /// Sets how many cells far its routes see. A value outside [the range](crate::Dial::range) is taken as the nearest
    /// end, here and in the next two calls.
    pub fn set_view(&mut self, radius: usize) {
        self.0.set_view(radius.min(limits::VIEW) as i32);
    }

    /// Sets the most cells that its routes expand in one turn.
    pub fn set_lookahead(&mut self, cells: usize) {
        self.0.set_lookahead(cells.min(limits::LOOKAHEAD) as i32);
    }

    /// Sets the most cells that it remembers. If it has more, it forgets the furthest.
    pub fn set_memory(&mut self, cells: usize) {
        self.0.with_memory(|agent| agent.set_memory(cells.min(limits::MEMORY) as i32));
    }

    /// The cells that it has seen and still remembers, for a game that wants to show them.
    pub fn cells_seen(&self) -> impl Iterator<Item = Position> {
        let records = (0..self.cells_remembered() as i32).map(|number| FIRST_CELL + number * CELL_SIZE);
        let seen = self.0.read_memory(|cells| {
            let seen = records.filter(|cell| cells[cell + CELL_PRICE] > 0);
            seen.map(|cell| Position::new(cells[cell + CELL_X], cells[cell + CELL_Y])).collect::<Vec<_>>()
        });
        seen.into_iter()
    }

    /// The cells that it has seen or thought about, and still remembers. An agent with no route has none.
    pub fn cells_remembered(&self) -> usize {
        if self.0.nature.has_routes { self.0.read_memory(|cells| cells[CELL_COUNT]) as usize } else { 0 }
    }

    /// All that the agent remembers, as plain numbers for a saved game. The first is the layout's version.
    pub fn save_state(&self) -> Vec<i32> {
        if self.0.shared.is_some() {
            self.0.clone().with_memory(|agent| agent.save_state())
        } else {
            self.0.save_state()
        }
    }

    /// Takes up a state from [`save_state`](Self::save_state), or from an exported agent's call of that name.
    ///
    /// # Errors
    ///
    /// If the numbers are not such a state. The agent is then unchanged.
    pub fn load_state(&mut self, state: &[i32]) -> Result<()> {
        self.0.with_memory(|agent| agent.load_state(state)).then_some(()).ok_or_else(|| {
            Error::input("these numbers are not an agent's state").with_help("give all that save_state gave, unchanged")
        })
    }

    /// Makes it count how often each node of its program runs.
    pub(crate) fn counting(mut self) -> Self {
        self.0.tree.runs = vec![0; self.0.tree.program.nodes().len()];
        self
    }

    pub(crate) fn into_runs(self) -> Vec<u64> {
        self.0.tree.runs
    }

    pub(crate) fn takeovers(&self) -> u64 {
        self.0.takeovers
    }
}
