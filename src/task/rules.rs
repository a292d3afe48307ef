//! What a task decides. Every method has a default, which is that of walking to a goal.

use std::sync::Arc;

use rand::seq::SliceRandom;

use crate::map::{Case, Map, Planner, Position, Rules};
use crate::seed::{Random, pick};

/// The least error of an agent that fails. That of one that succeeds is at most 1.
const FAILURE: f64 = 3.0;

pub(crate) trait TaskRules: Sync {
    /// What the agents do, as a clause.
    fn describe(&self, crowd: usize, target_speed: f64) -> String;

    fn wording(&self) -> Wording {
        Wording::USUAL
    }

    /// Whether it has a target that moves at `target-speed`. The target's whole route is then made beforehand.
    fn has_target(&self) -> bool {
        false
    }

    /// The turns that a game lasts at most, unless the rules say.
    fn usual_turns(&self, map: &Map) -> u64 {
        Rules::default().max_moves(map)
    }

    /// Adds what the setup lacks: the agents after the first, and the route of any target.
    fn set_up(&self, setup: &mut Setup, crowd: usize, _target_speed: f64, random: &mut Random) {
        setup.add_agents(crowd, |_| true, |cells, random| *pick(cells, random), random);
    }

    /// The cell toward which an agent is sent in a turn.
    fn target(&self, setup: &Setup, agent: usize, _turn: u32) -> Position {
        setup.cases[agent].goal
    }

    /// Whether an agent on this cell has succeeded. It then leaves the map.
    fn is_done(&self, _setup: &Setup, at: Position, target: Position) -> bool {
        at == target
    }

    /// What training minimises.
    fn error(&self, effort: Effort) -> f64 {
        if effort.succeeded { 1.0 - effort.efficiency } else { FAILURE }
    }

    fn screening(&self) -> Screening {
        Screening::NONE
    }

    /// How far the vector evaluator can stand in for playing the turns.
    fn acceleration(&self) -> Acceleration {
        Acceleration::None
    }
}

/// The words in which figures of a task are told.
pub(crate) struct Wording {
    /// What a program does when it succeeds, and what an agent has then done.
    pub succeeds: &'static str,
    pub succeeded: &'static str,
    /// The heading of the share that succeed.
    pub heading: &'static str,
    pub usual_turns: &'static str,
}

impl Wording {
    const USUAL: Self =
        Self { succeeds: "arrives", succeeded: "arrived", heading: "arrives", usual_turns: "8 times the open cells" };
}

/// How a game went for one agent.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub succeeded: bool,
    /// Its optimum over its cost.
    pub efficiency: f64,
    /// Its cost, as a share of about what it would spend if it moved in every turn.
    pub spent: f64,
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
}

impl Screening {
    pub const NONE: Self = Self { sprint: 0, cuts_detours: false, ready: 0.97 };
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
    pub turns: u32,
    /// The target's cell before the first turn and after each one; empty if there is no target.
    pub route: Arc<[Position]>,
}

impl Setup {
    /// Adds agents on cells of their own that `is_free` allows. `goal` chooses from the cells that they can reach. A
    /// crowd fills at most half of those, so there may be fewer agents than were asked for.
    pub fn add_agents(
        &mut self,
        crowd: usize,
        is_free: impl Fn(Position) -> bool,
        mut goal: impl FnMut(&[Position], &mut Random) -> Position,
        random: &mut Random,
    ) {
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
