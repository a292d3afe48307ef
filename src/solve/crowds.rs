//! The rivals in a crowd that know the whole map.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::rc::Rc;

use rand::seq::SliceRandom;
use rustc_hash::{FxHashMap, FxHashSet};

use super::surroundings::Surroundings;
use crate::map::{Case, NO_ROUTE, Planner, Position, Rules};
use crate::seed::Random;
use crate::task::{Board, Player, Setup};

/// A flow field would sooner wait than take a step that loses more than this, as one into a camp does.
const MOST_LOSS: f64 = 12.0;

/// A target, and the cost to it from every cell.
type Field = Option<(Position, Rc<[u32]>)>;

/// It steps to the free neighbour that is cheapest by the whole map. Agents with one target share one table.
pub(super) struct DijkstraMap<'a> {
    case: &'a Case,
    rules: Rules,
    own: Field,
    latest: Rc<RefCell<Field>>,
    /// Whether it only ever steps downhill, as a flow field does.
    queues: bool,
}

impl<'a> DijkstraMap<'a> {
    pub fn new(case: &'a Case, rules: Rules, latest: Rc<RefCell<Field>>, queues: bool) -> Self {
        Self { case, rules, own: None, latest, queues }
    }
}

impl Player for DijkstraMap<'_> {
    fn play(&mut self, board: &Board<'_>, here: Position, target: Position) -> Position {
        let (movement, is_current) = (self.rules.movement(), |field: &(Position, Rc<[u32]>)| field.0 == target);
        let known = self.own.take().filter(is_current).or_else(|| self.latest.take().filter(is_current));
        let flood = |planner: &mut Planner| planner.costs_to_goal(&self.case.between(here, target), movement);
        let (_, costs) = self.own.insert(known.unwrap_or_else(|| (target, Planner::with(flood).into())));
        self.latest.replace(Some((target, costs.clone())));
        let (near, unit) = (Surroundings::new(here, target, movement, board), Planner::unit(movement));
        let level = costs[board.map.index(here)];
        let totals = near.steps().map(|(way, cost)| (way.from(here), cost)).filter_map(|(to, cost)| {
            let rest = Some(costs[board.map.index(to)]).filter(|&rest| rest != NO_ROUTE)?;
            let total = u64::from(rest) + (cost.value() * unit).round() as u64;
            let is_downhill = rest < level && total as f64 <= f64::from(level) + MOST_LOSS * unit;
            (is_downhill || !self.queues).then(|| (total, to.beeline(target), to))
        });
        totals.min_by_key(|&(total, beeline, _)| (total, beeline)).map_or(here, |(.., to)| to)
    }
}

/// Priority inheritance with backtracking (Okumura, Machida, Défago and Tamura, 2019). The agent that has been longest
/// off its goal chooses first, and one that is in its way must move on.
struct Pibt {
    /// For each agent, the cost to its goal from each padded cell, and the turns since it was on that.
    costs: Vec<Vec<u32>>,
    waited: Vec<u32>,
    cells: Vec<Position>,
    /// The steps of this turn so far, and who is where before them.
    next: Vec<Option<Position>>,
    claimed: FxHashSet<Position>,
    occupants: FxHashMap<Position, usize>,
    random: Random,
}

/// One agent's share of the plan.
struct Follower {
    plan: Rc<RefCell<Pibt>>,
    agent: usize,
}

pub(super) fn pibt(setup: &Setup, random: Random) -> impl Iterator<Item = impl Player + use<>> + use<> {
    let (agents, movement) = (setup.cases.len(), setup.rules.movement());
    let plan = Rc::new(RefCell::new(Pibt {
        costs: setup.cases.iter().map(|case| Planner::with(|planner| planner.costs_to_goal(case, movement))).collect(),
        waited: vec![0; agents],
        cells: setup.cases.iter().map(|case| case.start).collect(),
        next: vec![None; agents],
        claimed: FxHashSet::default(),
        occupants: FxHashMap::default(),
        random,
    }));
    (0..agents).map(move |agent| Follower { plan: plan.clone(), agent })
}

impl Player for Follower {
    fn play(&mut self, board: &Board<'_>, here: Position, _: Position) -> Position {
        let mut plan = self.plan.borrow_mut();
        if plan.next[self.agent].is_none() {
            plan.plan_turn(board);
        }
        plan.next[self.agent].take().unwrap_or(here)
    }
}

impl Pibt {
    fn plan_turn(&mut self, board: &Board<'_>) {
        self.next.fill(None);
        self.claimed.clear();
        self.occupants = self.cells.iter().copied().zip(0..).collect();
        let mut order: Vec<usize> = (0..self.cells.len()).collect();
        order.sort_by_key(|&agent| Reverse(self.waited[agent]));
        for agent in order {
            if self.next[agent].is_none() {
                self.place(board, agent, None);
            }
        }
        for agent in 0..self.cells.len() {
            self.cells[agent] = self.next[agent].unwrap_or(self.cells[agent]);
            let is_home = self.costs[agent][board.map.index(self.cells[agent])] == 0;
            self.waited[agent] = if is_home { 0 } else { self.waited[agent] + 1 };
        }
    }

    /// Returns whether it found a cell. It may not take that of the agent that is pushing it.
    fn place(&mut self, board: &Board<'_>, agent: usize, pusher: Option<Position>) -> bool {
        let here = self.cells[agent];
        let mut choices: Vec<Position> = board.steps(here, |at| board.map.is_open(at)).chain([here]).collect();
        choices.shuffle(&mut self.random);
        choices.sort_by_key(|at| (self.costs[agent][board.map.index(*at)], self.occupants.contains_key(at)));
        for to in choices {
            if Some(to) == pusher || !self.claimed.insert(to) {
                continue;
            }
            self.next[agent] = Some(to);
            let in_the_way = self.occupants.get(&to).copied().filter(|&other| self.next[other].is_none());
            if in_the_way.is_none_or(|other| self.place(board, other, Some(here))) {
                return true;
            }
        }
        self.next[agent] = Some(here);
        false
    }
}
