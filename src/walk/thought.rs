//! What an agent with routes has in mind, for the workbench to draw.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::native::{World, scaled};
use super::runtime::Runtime;
use super::runtime::constants::{CELL_COUNT, CELL_LESSON, CELL_PRICE, CELL_RISES, CELL_SIZE, CELL_X, CELL_Y};
use super::runtime::constants::{FIRST_CELL, MOST_ROUTES, NODE_CELL, NODE_EXPANDED, NODE_GUESS, NODE_PLAN};
use super::runtime::constants::{NODE_SIZE, NODE_SO_FAR, NODE_STEP, NODE_WEIGHT};
use crate::map::{Position, Way};

/// One search along one route.
#[derive(Serialize)]
pub(crate) struct Thought {
    pub expanded: Vec<Position>,
    /// From the agent to the most promising cell of the frontier.
    pub route: Vec<Position>,
}

/// What an agent remembers of one cell.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Belief {
    pub is_seen: bool,
    /// The most that any route's guess has risen there, in hundredths.
    pub rise: i32,
}

impl Runtime {
    /// The searches that its next action would begin with. An agent moves its records about as it forgets, so they
    /// cannot be read afterwards, and a copy makes them again.
    pub(crate) fn into_thoughts(mut self, world: &impl World) -> Vec<Thought> {
        let mut thoughts = Vec::new();
        self.look_around(world);
        for route in 0..MOST_ROUTES {
            self.route_in_mind = route;
            if self.is_route_asked(route) && self.needs_plan(world, route) && self.think_ahead() != 0 {
                thoughts.push(self.latest_thought());
            }
        }
        thoughts
    }

    pub(crate) fn beliefs(&self) -> FxHashMap<Position, Belief> {
        let belief = |cell: i32| {
            let rises = (0..MOST_ROUTES).map(|route| self.cells[cell + CELL_RISES + route]);
            let rise = rises.max().filter(|_| self.cells[cell + CELL_LESSON] == self.lesson).unwrap_or(0);
            (self.place_of(cell), Belief { is_seen: self.cells[cell + CELL_PRICE] > 0, rise })
        };
        (0..self.cells[CELL_COUNT]).map(|number| belief(FIRST_CELL + number * CELL_SIZE)).collect()
    }

    fn place_of(&self, cell: i32) -> Position {
        Position::new(self.cells[cell + CELL_X], self.cells[cell + CELL_Y])
    }

    fn latest_thought(&self) -> Thought {
        let nodes = &self.nodes;
        let place = |node: i32| self.place_of(nodes[node + NODE_CELL]);
        let all = (1..self.node_end / NODE_SIZE).rev().map(|number| number * NODE_SIZE);
        let (expanded, frontier): (Vec<i32>, Vec<i32>) = all.partition(|&node| nodes[node + NODE_EXPANDED] == 1);
        let best = frontier.into_iter().min_by_key(|&node| nodes[node + NODE_SO_FAR] + nodes[node + NODE_GUESS]);
        let by_place: FxHashMap<Position, i32> = expanded.iter().map(|&node| (place(node), node)).collect();
        let parent = |&node: &i32| {
            let mut around = Way::ALL.iter().filter_map(|way| by_place.get(&way.from(place(node))));
            around
                .find(|&&parent| {
                    Way::between(place(parent), place(node)).is_some_and(|way| self.leads(parent, way, node))
                })
                .copied()
        };
        let mut route: Vec<Position> = std::iter::successors(best, parent).map(place).collect();
        route.reverse();
        Thought { expanded: expanded.into_iter().map(place).collect(), route }
    }

    /// The search keeps no links, but a node's cost and its plan both follow from its parent's.
    fn leads(&self, parent: i32, way: Way, node: i32) -> bool {
        let (nodes, is_diagonal) = (&self.nodes, way.index() % 2 == 1);
        let step = nodes[node + NODE_STEP];
        let price = if is_diagonal { scaled(step, self.nature.diagonal_price) } else { step };
        let added = nodes[node + NODE_PLAN] - nodes[parent + NODE_PLAN];
        (self.nature.has_diagonals || !is_diagonal)
            && nodes[parent + NODE_SO_FAR] + price == nodes[node + NODE_SO_FAR]
            && (added == 0 || added == nodes[parent + NODE_WEIGHT] * (way.index() as i32 + 1))
    }
}
