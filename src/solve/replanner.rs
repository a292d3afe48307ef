//! A* under fog, in a game. It plans again when the target has moved or a cell has surprised it, and it plans round
//! the units that it sees.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{SolverSettings, forgetting};
use crate::map::{Algorithm, Case, Cell, Map, Planner, Position, Rules, Sight};
use crate::task::{Board, Player, Setup};
use crate::walk::World;

/// A unit's cell has the square of the turns that it has stood there as a penalty. Where units stay on their goals, that
/// grows until any way round is better. Elsewhere they move on, and a queue is worth joining.
const LONGEST_STAY: u8 = 15;
const LONGEST_HALT: u8 = 2;

pub(super) struct Replanner {
    /// What it believes, with ends that it sets before each plan.
    belief: Case,
    rules: Rules,
    sight: Sight,
    unseen: Cell,
    memory: Option<usize>,
    units_stay: bool,
    /// The cells that it has seen, if its memory has a limit.
    seen: FxHashSet<Position>,
    /// The turns for which it has seen a unit in each cell.
    stillness: FxHashMap<Position, u8>,
    /// The cells to come, the next one last.
    plan: Vec<Position>,
}

impl Replanner {
    pub fn new(case: &Case, setup: &Setup, settings: &SolverSettings) -> Self {
        let unseen = Cell::ground(settings.unseen_penalty);
        Self {
            belief: Case { map: Map::of_size(case.map.size(), |_| unseen).into(), ..case.clone() },
            rules: setup.rules,
            sight: settings.fog_sight(),
            unseen,
            memory: settings.memory,
            units_stay: setup.task.moves_at_once(),
            seen: FxHashSet::default(),
            stillness: FxHashMap::default(),
            plan: Vec::new(),
        }
    }

    /// Returns whether anything that it sees may change its plan.
    fn look(&mut self, board: &Board<'_>, here: Position) -> bool {
        let belief = Arc::make_mut(&mut self.belief.map);
        if let Some(memory) = self.memory.filter(|&memory| self.seen.len() > memory) {
            let is_kept = forgetting::kept(self.seen.clone().into_iter(), here, memory);
            self.seen.extract_if(|at| !is_kept(at)).for_each(|at| belief.set(at, self.unseen));
        }
        let mut in_sight = FxHashSet::default();
        self.sight.scan(|at| board.map.cell(at), here, self.rules.movement(), |at, _| _ = in_sight.insert(at));
        let (longest, mut has_news) = (if self.units_stay { LONGEST_STAY } else { LONGEST_HALT }, false);
        for at in in_sight.into_iter().filter(|&at| board.map.contains(at)) {
            self.seen.extend(self.memory.map(|_| at));
            let (mut cell, before) = (board.map.cell(at), self.stillness.remove(&at));
            if board.cell(at) == Cell::OCCUPIED {
                let turns = (before.unwrap_or(0) + 1).min(longest);
                self.stillness.insert(at, turns);
                cell = Cell::of_kind('/', cell.penalty().map(|penalty| penalty.saturating_add(turns * turns)));
            }
            let is_of_units = before.is_some() || board.cell(at) == Cell::OCCUPIED;
            has_news |= belief.cell(at) != cell && (self.units_stay || !is_of_units || self.plan.last() == Some(&at));
            belief.set(at, cell);
        }
        has_news
    }
}

impl Player for Replanner {
    fn play(&mut self, board: &Board<'_>, here: Position, target: Position) -> Position {
        let is_off_course = self.plan.last().is_some_and(|&next| !board.steps(here, |_| true).any(|to| to == next));
        if self.look(board, here) || is_off_course || self.plan.first() != Some(&target) {
            let route = Planner::with(|it| it.route(&self.belief.between(here, target), self.rules, Algorithm::AStar));
            self.plan = route.map_or_else(Vec::new, |(path, _)| path[1..].iter().rev().copied().collect());
        }
        let Some(&next) = self.plan.last() else { return here };
        if board.free_steps(here).any(|to| to == next) {
            self.plan.pop();
            return next;
        }
        // With a unit in its way, it slips past if that leads on, and otherwise waits.
        let onward = self.plan[self.plan.len().saturating_sub(3)];
        let is_cheap = |&to: &Position| !self.units_stay && board.map.cell(to).penalty() <= Some(9);
        [here]
            .into_iter()
            .chain(board.free_steps(here).filter(is_cheap))
            .min_by_key(|to| to.beeline(onward))
            .unwrap_or(here)
    }
}
