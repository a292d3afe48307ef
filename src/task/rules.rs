//! What a task decides. Every method has a default, which is that of walking to a goal.

use std::sync::Arc;

use rand::seq::SliceRandom;

use super::board::Board;
use super::call::Call;
use super::finish::Finish;
use super::terms::{Term, Terms};
use crate::map::{Case, Map, Planner, Position, Rules};
use crate::program::formula::Input;
use crate::seed::{Random, pick};

/// The least error of an agent that fails. That of one that succeeds is at most 1.
const FAILURE: f64 = 3.0;

pub(crate) trait TaskRules: Sync {
    /// What the agents do, as a clause.
    fn describe(&self, terms: Terms) -> String;

    fn wording(&self, _terms: Terms) -> Wording {
        Wording::USUAL
    }

    /// The numbers that it reads, of those that not every task does.
    fn reads(&self) -> &'static [Term] {
        &[]
    }

    fn aim(&self) -> Aim {
        Aim::Goal
    }

    /// The turns that a game lasts at most, unless the rules say.
    fn usual_turns(&self, map: &Map) -> u64 {
        Rules::default().max_moves(map)
    }

    /// Adds what the setup lacks: the agents after the first, and any route or food.
    fn set_up(&self, setup: &mut Setup, random: &mut Random) {
        setup.add_agents(|_| true, |cells, random| *pick(cells, random), random);
    }

    fn referee<'a>(&self, setup: &'a Setup) -> Box<dyn Referee + 'a> {
        Box::new(Goals(&setup.cases))
    }

    /// The call that a game would make in each turn.
    fn call(&self) -> Call {
        Call::MoveToward
    }

    /// Whether all agents choose their steps before any is taken.
    fn moves_at_once(&self) -> bool {
        false
    }

    /// Whether the agents of a program have one memory.
    fn shares_memory(&self) -> bool {
        false
    }

    /// Whether the rows of a scenario are the agents of one game.
    fn plays_rows_together(&self) -> bool {
        false
    }

    /// What training minimises, unless the referee gives a merit.
    fn error(&self, effort: Effort) -> f64 {
        if effort.succeeded { 1.0 - effort.efficiency } else { FAILURE }
    }

    /// Whether agents are known by how often they succeed, more than by their efficiency.
    fn is_known_by_success(&self) -> bool {
        false
    }

    fn screening(&self) -> Screening {
        Screening::NONE
    }

    /// How far the vector evaluator can stand in for playing the turns.
    fn acceleration(&self) -> Acceleration {
        Acceleration::None
    }

    /// The senses of a run that names none; `None` for the usual ones.
    fn preset(&self) -> Option<&'static str> {
        None
    }

    /// The numbers of which evolution makes formulas.
    fn inputs(&self) -> &'static [Input] {
        &Input::ALL[..=Input::MeanPrice as usize]
    }

    /// The names of the solvers that can play it; `None` for all that head for a target in turns.
    fn rivals(&self) -> Option<&'static [&'static str]> {
        None
    }
}

/// What a task makes of the two ends of a case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    /// The agent is to reach the goal, or a target that starts there.
    Goal,
    /// It is to keep from a pursuer that comes from there.
    Distance,
    /// Only the start counts.
    Floor,
    /// Likewise, and one that a map marks is its only start, since the food is laid out for it.
    Food,
}

impl Aim {
    pub fn has_target(self) -> bool {
        matches!(self, Self::Goal | Self::Distance)
    }
}

/// All that changes in one game, besides the agents.
pub(crate) trait Referee: Send + Sync {
    /// The world's own turn. It comes before each of the agents' turns, and after their last.
    fn advance(&mut self, _turn: u32, _playing: &[usize], _agents: &[Finish], _board: &mut Board<'_>) {}

    /// The cell that an agent is told of.
    fn target(&self, _agent: usize) -> Position {
        Position::default()
    }

    /// Whether an agent on this cell has succeeded or failed; `None` while its game goes on.
    fn verdict(&self, agent: usize, at: Position) -> Option<bool>;

    /// Whether the game ends here for all that are still playing.
    fn is_over(&self, _agents: &[Finish]) -> bool {
        false
    }

    /// Adds to an agent's figures once the whole game is over.
    fn conclude(&self, _agent: usize, _finish: &mut Finish) {}
}

/// Each agent has a goal that stays where it is.
struct Goals<'a>(&'a [Case]);

impl Referee for Goals<'_> {
    fn target(&self, agent: usize) -> Position {
        self.0[agent].goal
    }

    fn verdict(&self, agent: usize, at: Position) -> Option<bool> {
        (at == self.target(agent)).then_some(true)
    }
}

/// The words in which figures of a task are told.
pub(crate) struct Wording {
    /// What a program does when it succeeds, and what an agent has then done.
    pub succeeds: &'static str,
    pub succeeded: &'static str,
    /// The heading of the share that succeed.
    pub heading: &'static str,
    /// The name of its figure from 0 to 1, which files call efficiency, and what that is.
    pub figure: &'static str,
    pub meaning: &'static str,
    /// What the figure counts, if it is a share.
    pub counted: &'static str,
    pub usual_turns: &'static str,
    /// Whether it tells how many agents are still moving at the end, and not how many are deadlocked.
    pub counts_restless: bool,
}

impl Wording {
    pub const USUAL: Self = Self {
        succeeds: "arrives",
        succeeded: "arrived",
        heading: "arrives",
        figure: "efficiency",
        meaning: "optimum / cost",
        counted: "",
        usual_turns: "8 times the open cells",
        counts_restless: false,
    };

    /// For a task that lasts for `short_turns`.
    pub const SHORT: Self = Self { usual_turns: "twice the width and height", ..Self::USUAL };
}

/// The turns of a game that would not end by itself.
pub(super) fn short_turns(map: &Map) -> u64 {
    2 * (map.width() + map.height()) as u64
}

/// How a game went for one agent.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub succeeded: bool,
    /// Its optimum over its cost.
    pub efficiency: f64,
    /// Its cost, as a share of about what it would spend if it moved in every turn.
    pub spent: f64,
    /// The share of the distance to its goal that is left where it ended.
    pub left: f64,
}

/// The short cuts by which training may weed out poor trees.
#[derive(Clone, Copy)]
pub(crate) struct Screening {
    /// The length of a sprint, as a multiple of the setting; 0 if sprints say nothing about the task.
    pub sprint: u32,
    /// Whether a game may be cut short once it has taken many times the moves of the cheapest route.
    pub cuts_detours: bool,
    /// The share of its cases on which a tree must succeed before a climber takes it up.
    pub ready: f64,
    /// Whether a child may earn a race by succeeding where its parent fails.
    pub mends: bool,
}

impl Screening {
    pub const NONE: Self = Self { sprint: 0, cuts_detours: false, ready: 0.97, mends: true };
    /// For a task on which even the best seldom succeed outright.
    pub const GRADED: Self = Self { ready: 0.0, mends: false, ..Self::NONE };
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Acceleration {
    /// The reference plays every game.
    None,
    /// It can play a lone agent, which follows the setup's route until it is beside the target.
    Route,
    /// A lone agent makes a plain walk, which needs no game at all.
    Walk,
}

/// One game, ready for any players.
#[derive(Clone)]
pub(crate) struct Setup {
    pub task: &'static dyn TaskRules,
    /// Each agent's start and goal. The first has the case's own. A target starts on that goal.
    pub cases: Vec<Case>,
    pub rules: Rules,
    pub terms: Terms,
    pub turns: u32,
    /// The target's cell before the first turn and after each one; empty unless that is known beforehand.
    pub route: Arc<[Position]>,
    /// The cells that have food at first.
    pub food: Arc<[Position]>,
}

impl Setup {
    /// Adds agents on cells of their own that `is_free` allows. `goal` chooses from the cells that they can reach. A
    /// crowd fills at most half of those, so there may be fewer agents than were asked for.
    pub fn add_agents(
        &mut self,
        is_free: impl Fn(Position) -> bool,
        mut goal: impl FnMut(&[Position], &mut Random) -> Position,
        random: &mut Random,
    ) {
        let crowd = self.terms.crowd;
        if crowd == 1 {
            return;
        }
        let first = self.cases[0].clone();
        let cells: Vec<Position> = Planner::with(|planner| {
            planner.flood_moves(&first.map, first.goal, self.rules.movement().connectivity());
            first.map.positions().filter(|&at| planner.moves_to(&first.map, at).is_some()).collect()
        });
        let mut free: Vec<Position> = cells.iter().copied().filter(|&at| at != first.start && is_free(at)).collect();
        let (starts, _) = free.partial_shuffle(random, crowd.min(cells.len() / 2).saturating_sub(1));
        self.cases.extend(starts.iter().map(|&start| first.between(start, goal(&cells, random))));
    }
}

impl std::fmt::Debug for Setup {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Setup").field("cases", &self.cases).finish_non_exhaustive()
    }
}

/// The error of a walk that came this near its goal, and failed.
pub(super) fn failure_error(case: &Case, nearest: u32) -> f64 {
    FAILURE + 0.5 * still_to_go(case, nearest)
}

/// The share of the distance from the start to the goal that is left.
pub(crate) fn still_to_go(case: &Case, nearest: u32) -> f64 {
    (f64::from(nearest) / f64::from(case.start.distance(case.goal))).min(1.0)
}
