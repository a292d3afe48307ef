//! The one way in to both searches.

use super::diagonal::DiagonalSearch;
use super::straight::StraightSearch;
use crate::map::{Case, Cell, Cost, Map, Movement, NO_ROUTE, Position, Rules};

impl Case {
    /// The cheapest cost with the whole map known; `None` if there is no route.
    pub fn optimum(&self, rules: Rules) -> Option<f64> {
        Planner::with(|planner| planner.optimum(self, rules)).filter(|_| self.map.is_open(self.start)).map(Cost::value)
    }
}

/// What a search minimises, and how.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Algorithm {
    AStar,
    Dijkstra,
    /// It counts moves, and neither penalties nor turns.
    BreadthFirst,
}

/// Finds shortest paths, and keeps its tables from one search to the next.
#[derive(Default)]
pub(crate) struct Planner {
    straight: StraightSearch,
    diagonal: DiagonalSearch,
    /// Which of the two made the last search.
    is_diagonal: bool,
}

impl Planner {
    /// Lends this thread's planner, whose tables are ready from the last search.
    pub fn with<T>(job: impl FnOnce(&mut Self) -> T) -> T {
        thread_local! {
            static PLANNER: std::cell::RefCell<Planner> = std::cell::RefCell::default();
        }
        PLANNER.with_borrow_mut(job)
    }

    pub fn optimum(&mut self, case: &Case, rules: Rules) -> Option<Cost> {
        self.search(&case.map, case.start, Some(case.goal), rules, Algorithm::AStar).map(|state| self.cost(state))
    }

    /// A best path, and its cost as the algorithm counts it.
    pub fn route(&mut self, case: &Case, rules: Rules, algorithm: Algorithm) -> Option<(Vec<Position>, Cost)> {
        let state = self.search(&case.map, case.start, Some(case.goal), rules, algorithm)?;
        let path = if self.is_diagonal { self.diagonal.path(case, state) } else { self.straight.path(case, state) };
        Some((path, self.cost(state)))
    }

    /// Prices every cell from `start`, for [`cost_to`](Self::cost_to).
    pub fn flood(&mut self, map: &Map, start: Position, rules: Rules) {
        self.search(map, start, None, rules, Algorithm::Dijkstra);
    }

    /// Counts the moves to every cell from `start`, for [`moves_to`](Self::moves_to).
    pub fn flood_moves(&mut self, map: &Map, start: Position, movement: Movement) {
        self.search(map, start, None, Rules::default().with_movement(movement), Algorithm::BreadthFirst);
    }

    /// The cheapest cost to a cell of the map that was last flooded.
    pub fn cost_to(&self, map: &Map, at: Position) -> Option<Cost> {
        if self.is_diagonal { self.diagonal.cost_to(map, at) } else { self.straight.cost_to(map, at) }
    }

    pub fn moves_to(&self, map: &Map, at: Position) -> Option<u64> {
        self.cost_to(map, at).map(Cost::rounded)
    }

    /// What a cost of 1 is in the table of [`costs_to_goal`](Self::costs_to_goal).
    pub fn unit(movement: Movement) -> f64 {
        if movement.diagonal_cost().value().fract() > 0.0 { 64.0 } else { 1.0 }
    }

    /// The cheapest cost to the goal from each padded cell, turns aside, in [`unit`](Self::unit)s.
    pub fn costs_to_goal(&mut self, Case { map, goal, .. }: &Case, movement: Movement) -> Vec<u32> {
        if !movement.has_diagonals() {
            self.flood(map, *goal, Rules::default());
            return self.straight.reversed_costs(map, *goal);
        }
        self.is_diagonal = true;
        self.diagonal.flood_backward(map, *goal, movement);
        let in_units = |cost: Cost| ((cost.value() * Self::unit(movement)).round() as u32).min(NO_ROUTE - 1);
        (0..map.padded().len()).map(|state| self.diagonal.cost(state).map_or(NO_ROUTE, in_units)).collect()
    }

    fn cost(&self, state: usize) -> Cost {
        if self.is_diagonal { self.diagonal.cost(state) } else { self.straight.cost(state) }.unwrap_or_default()
    }

    /// The state in which the goal is reached.
    fn search(
        &mut self,
        map: &Map,
        start: Position,
        goal: Option<Position>,
        rules: Rules,
        algorithm: Algorithm,
    ) -> Option<usize> {
        let movement = rules.movement();
        self.is_diagonal = movement.has_diagonals();
        let straight = &mut self.straight;
        match (algorithm, goal) {
            (Algorithm::BreadthFirst, _) if self.is_diagonal => {
                self.diagonal.search(map, (start, goal), (movement, 0), |_, _, _| Cost::whole(1), |_| 0)
            }
            _ if self.is_diagonal => {
                let aim = goal.filter(|_| algorithm == Algorithm::AStar);
                let estimate = |at| aim.map_or(0, |goal| movement.distance(at, goal).fixed());
                let step_cost = |way, _, to| movement.cost(way, to);
                self.diagonal.search(map, (start, goal), (movement, rules.turn_cost), step_cost, estimate)
            }
            (Algorithm::BreadthFirst, _) => {
                straight.search(map, start, goal, 0, |cell| cell.is_open().then_some(1), |_| 0)
            }
            (Algorithm::AStar, Some(end)) => {
                straight.search(map, start, goal, rules.turn_cost, Cell::price, |at| at.distance(end))
            }
            _ => straight.search(map, start, goal, rules.turn_cost, Cell::price, |_| 0),
        }
    }
}
