//! Thinking ahead along a route, by real-time adaptive A* (Koenig and Likhachev, 2006).
//!
//! The route's formulas say what a step costs and what is left from a cell. The search expands a bounded number of cells,
//! raises its guess for each of them to what it has found, and plans the first steps toward the best cell of its
//! frontier. A guess that keeps rising is what leads an agent out of a dead end.
//!
//! An agent that flees or explores has no goal, so any cell whose guess is 0 will do for one.
//!
//! `nodes` has a record for each cell that the search has reached. As with cells, the first is no node's.

use super::constants::{CELL_BUSY, CELL_NODE, CELL_PRICE, CELL_RISES, CELL_X, CELL_Y, LARGEST_NUMBER, MOST_ROUTES};
use super::constants::{CELL_COUNT, CELL_LESSON, CELL_SIZE, FIRST_CELL, FLEEING, GATHERING, PLAN_PLACES};
use super::constants::{
    NODE_BLIND, NODE_CELL, NODE_EXPANDED, NODE_GUESS, NODE_PLAN, NODE_SIZE, NODE_SO_FAR, NODE_STEP,
};
use super::constants::{NODE_WEIGHT, PLAN_END, SHUT_AFTER, STEP_X, STEP_Y};
use super::fields::Runtime;
use crate::walk::native::{World, scaled};

impl Runtime {
    /// Looks round, and thinks again about each route whose plan has run out or is blocked.
    pub(super) fn update_routes(&mut self, world: &impl World) {
        self.look_around(world);
        self.has_looked = true;
        for route in 0..MOST_ROUTES {
            if self.is_route_asked(route) && self.needs_plan(world, route) {
                self.route_in_mind = route;
                let fresh: i32 = self.think_ahead();
                self.set_plan(route, fresh);
            }
        }
        self.make_room();
    }

    pub(crate) fn needs_plan(&self, world: &impl World, route: i32) -> bool {
        let plan: i32 = self.plan_of(route);
        plan % 9 == 0 || self.is_blocked(world, (plan + 8) as usize % 9)
    }

    fn plan_of(&self, route: i32) -> i32 {
        self.plans / PLAN_PLACES[route as usize] % PLAN_END
    }

    pub(crate) fn set_plan(&mut self, route: i32, plan: i32) {
        self.plans += (plan - self.plan_of(route)) * PLAN_PLACES[route as usize];
    }

    /// Whether a route's next step is the one that is so many eighths to the right of straight ahead.
    pub(crate) fn is_route_way(&self, facing: usize, route: i32, eighths: usize) -> bool {
        let mut way: usize = (2 * facing + eighths) % 8;
        if facing >= 4 {
            way = (2 * facing - eighths) % 8;
        }
        self.plan_of(route) % 9 == way as i32 + 1
    }

    /// After a move, a plan goes on only if the move was its own.
    pub(super) fn advance_plans(&mut self) {
        self.has_looked = false;
        for route in 0..MOST_ROUTES {
            if self.plans >= PLAN_PLACES[route as usize] {
                let plan: i32 = self.plan_of(route);
                self.set_plan(route, plan / 9 * i32::from(plan % 9 == self.last_way as i32 + 1));
            }
        }
    }

    /// Returns a plan: its digits in base 9, from the last, are each one more than the way of a step.
    pub(crate) fn think_ahead(&mut self) -> i32 {
        self.node_end = NODE_SIZE;
        self.queue_end = 0;
        let here: i32 = self.recall_cell(self.x, self.y);
        let mut node: i32 = self.add_node(here);
        self.nodes[node + NODE_WEIGHT] = 1;
        self.nodes[node + NODE_SO_FAR] = 0;
        self.nodes[node + NODE_BLIND] = 0;
        if self.is_good_enough(node) {
            return 0;
        }
        for _ in 0..(self.most_expanded / self.nature.route_count).max(1) {
            self.expand_node(node);
            node = self.take_best_node();
            if node == 0 {
                self.doubt_memory();
                return 0;
            }
            // Far into the unseen there is nothing more to learn than the guess says.
            if self.nodes[node + NODE_BLIND] > self.most_expanded / 16
                || self.is_goal_cell(self.nodes[node + NODE_CELL])
                || self.is_good_enough(node)
            {
                return self.learn_from(node);
            }
        }
        // It has had no time to get clear of what it knows, so it will think on after one step.
        self.learn_from(node) % 9
    }

    /// It believes that it is shut in. A door may have opened out of its sight, or else a wall.
    fn doubt_memory(&mut self) {
        let mut doors: i32 = 0;
        for number in 0..self.cells[CELL_COUNT] {
            let at: i32 = FIRST_CELL + number * CELL_SIZE + CELL_BUSY;
            doors += i32::from(self.cells[at] >= SHUT_AFTER);
            self.cells[at] = 0;
        }
        self.forget_rises(false);
        if doors == 0 {
            self.forget_from(0);
        }
    }

    /// Raises the guess of each expanded cell to what it would cost to go on from there as the best node does.
    fn learn_from(&mut self, best: i32) -> i32 {
        let total: i32 = self.nodes[best + NODE_SO_FAR] + self.nodes[best + NODE_GUESS];
        for number in 1..self.node_end / NODE_SIZE {
            let node: i32 = number * NODE_SIZE;
            let gap: i32 = total - self.nodes[node + NODE_SO_FAR] - self.nodes[node + NODE_GUESS];
            if gap > 0 && self.nodes[node + NODE_EXPANDED] == 1 {
                self.raise_guess(self.nodes[node + NODE_CELL], gap);
            }
        }
        let plan: i32 = self.nodes[best + NODE_PLAN];
        // On a patrol the guesses would rise until they were all alike.
        if self.errand >= FLEEING && total >= LARGEST_NUMBER {
            self.forget_rises(false);
        }
        plan
    }

    /// A cell holds what was learned for one goal at a time.
    fn raise_guess(&mut self, cell: i32, gain: i32) {
        if self.cells[cell + CELL_LESSON] != self.lesson {
            self.cells[cell + CELL_LESSON] = self.lesson;
            for route in 0..MOST_ROUTES {
                self.cells[cell + CELL_RISES + route] = 0;
            }
        }
        let at: i32 = cell + CELL_RISES + self.route_in_mind;
        self.cells[at] = (self.cells[at] + gain).min(LARGEST_NUMBER);
    }

    fn is_goal_cell(&self, cell: i32) -> bool {
        self.cells[cell + CELL_X] == self.goal_x && self.cells[cell + CELL_Y] == self.goal_y && self.errand < FLEEING
    }

    fn is_good_enough(&self, node: i32) -> bool {
        self.errand >= FLEEING && self.nodes[node + NODE_GUESS] == 0
    }

    /// Whether it takes a cell that stays occupied for a shut door. It does not in a queue, or if its formulas
    /// price such cells.
    pub(super) fn sees_doors(&self) -> bool {
        !self.nature.reads_stillness && self.errand != GATHERING
    }

    fn seems_open(&self, cell: i32) -> bool {
        let is_shut: bool = self.cells[cell + CELL_BUSY] >= SHUT_AFTER && self.sees_doors() && !self.is_goal_cell(cell);
        self.cells[cell + CELL_PRICE] != LARGEST_NUMBER && !is_shut
    }

    fn expand_node(&mut self, node: i32) {
        self.nodes[node + NODE_EXPANDED] = 1;
        self.expansions += 1;
        let here: i32 = self.nodes[node + NODE_CELL];
        let x: i32 = self.cells[here + CELL_X];
        let y: i32 = self.cells[here + CELL_Y];
        for way in (0..8).step_by(self.nature.stride) {
            let cell: i32 = self.recall_cell(x + STEP_X[way], y + STEP_Y[way]);
            let is_tight: bool = self.nature.minds_corners && way % 2 == 1 && self.seems_tight(x, y, way);
            if !is_tight && self.seems_open(cell) {
                self.reach_cell(cell, node, way);
            }
        }
    }

    // A diagonal step needs both of the cells beside it.
    fn seems_tight(&self, x: i32, y: i32, way: usize) -> bool {
        !self.seems_open(self.find_cell(x + STEP_X[way], y)) || !self.seems_open(self.find_cell(x, y + STEP_Y[way]))
    }

    fn reach_cell(&mut self, cell: i32, parent: i32, way: usize) {
        let mut node: i32 = self.cells[cell + CELL_NODE];
        // The link may be left from an earlier search.
        if node == 0 || node >= self.node_end || self.nodes[node + NODE_CELL] != cell {
            node = self.add_node(cell);
        }
        let mut price: i32 = self.nodes[node + NODE_STEP];
        if self.nature.has_diagonals && way % 2 == 1 {
            price = scaled(price, self.nature.diagonal_price);
        }
        let so_far: i32 = (self.nodes[parent + NODE_SO_FAR] + price).min(LARGEST_NUMBER);
        if so_far < self.nodes[node + NODE_SO_FAR] && self.nodes[node + NODE_EXPANDED] == 0 {
            self.nodes[node + NODE_SO_FAR] = so_far;
            let is_seen: bool = self.cells[cell + CELL_PRICE] > 0;
            self.nodes[node + NODE_BLIND] = (self.nodes[parent + NODE_BLIND] + 1) * i32::from(!is_seen);
            // A plan is short, and ends where the unseen begins. The weight is that of its next digit, or 0 at its end.
            let weight: i32 = self.nodes[parent + NODE_WEIGHT];
            let digit: i32 = weight * i32::from(is_seen || weight == 1);
            self.nodes[node + NODE_PLAN] = self.nodes[parent + NODE_PLAN] + digit * (way as i32 + 1);
            self.nodes[node + NODE_WEIGHT] = 9 * digit % PLAN_END;
            self.queue_node(node, so_far + self.nodes[node + NODE_GUESS]);
        }
    }

    fn add_node(&mut self, cell: i32) -> i32 {
        let node: i32 = self.node_end;
        self.node_end += NODE_SIZE;
        self.nodes.reserve(self.node_end);
        self.cells[cell + CELL_NODE] = node;
        self.cell_in_mind = cell;
        let mut guess: i32 = 0;
        if !self.is_goal_cell(cell) {
            guess = self.route_guess();
            if guess > 0 || self.errand < FLEEING {
                guess += self.read_rise();
            }
        }
        self.nodes[node + NODE_CELL] = cell;
        self.nodes[node + NODE_STEP] = self.route_cost().max(1);
        self.nodes[node + NODE_GUESS] = guess;
        self.nodes[node + NODE_SO_FAR] = LARGEST_NUMBER + 1;
        self.nodes[node + NODE_EXPANDED] = 0;
        self.nodes[node + NODE_PLAN] = 0;
        node
    }
}
