//! The part of the agent that its program decides. The library interprets the program, where an exported file has it
//! as code.

use super::native::World;
use super::runtime::constants::BLOCKED;
use super::runtime::{Nature, Runtime, Step};
use super::tree::Tree;
use crate::map::{Cell, Heading, Position};
use crate::program::{Action, Combination, Condition, Flag, Node, Number, Offset, Program};

impl Runtime {
    pub fn new(program: &Program, start: Position, goal: Position) -> Self {
        let tree = Tree::new(program);
        let mut runtime = Self::blank(Nature::of(&tree), tree);
        runtime.begin(start.x, start.y, goal.x, goal.y);
        runtime
    }

    /// Runs the tree to its next action.
    pub(super) fn decide(&mut self, world: &impl World) -> Step {
        let mut node = self.tree.parts[self.next_part];
        self.tree.answers.clear();
        self.tree.deed = None;
        let action = loop {
            if let Some(runs) = self.tree.runs.get_mut(node) {
                *runs += 1;
            }
            node = match self.tree.program.nodes()[node] {
                Node::Act(action) => break action,
                Node::Do(action) => {
                    self.tree.deed = Some(action);
                    break Action::Wait;
                }
                Node::Both | Node::InOrder => node + 1,
                Node::Ask(sense) => {
                    let answer = self.holds(sense.condition(), world);
                    self.tree.answers.push((node, answer));
                    if answer { self.tree.right[node] } else { node + 1 }
                }
            }
        };
        self.tree.node = node;
        self.next_part = self.tree.next_parts[node];
        self.slant = action.slant().unwrap_or(0);
        match action.flag() {
            Some((Flag::A, value)) => self.flag_a = value,
            Some((Flag::B, value)) => self.flag_b = value,
            None => self.waiting |= action == Action::Wait,
        }
        if self.tree.deed.is_some() { Step::Acted } else { Step::of(action) }
    }

    /// The program's price of a kind that it defines, and otherwise the world's.
    pub(super) fn penalty_of_kind(&self, cell: Cell) -> i32 {
        self.tree.program.terrain().priced(cell).penalty().map_or(BLOCKED, i32::from)
    }

    /// The answer to a sense. It looks at no more cells than it needs to.
    pub fn holds(&self, condition: &Condition, world: &impl World) -> bool {
        match *condition {
            Condition::Wall(offset) => self.number(Number::Penalty(offset), world) == BLOCKED,
            Condition::Blocked(step) => self.is_barred(world, self.heading, step.way(Heading::East).index()),
            // The game may count this agent among its units.
            Condition::Kind(symbol, Offset { forward: 0, right: 0 }) if Cell::OCCUPIED.is_of_kind(symbol) => false,
            Condition::Kind(symbol, at) => {
                self.look(world, self.heading, at.forward.into(), at.right.into()).is_of_kind(symbol)
            }
            Condition::Less(a, b) => self.number(a, world) < self.number(b, world),
            Condition::Flag(Flag::A) => self.flag_a,
            Condition::Flag(Flag::B) => self.flag_b,
            Condition::Route(name, step) => {
                self.nature.has_routes && self.is_route_way(self.heading, name as i32, step.way(Heading::East).index())
            }
            Condition::Sight(reach) => self.can_see_target(world, reach),
            Condition::Game(ref name) => world.answer(name),
            Condition::Not(ref inner) => !self.holds(inner, world),
            Condition::And(ref parts) => parts.iter().all(|part| self.holds(part, world)),
            Condition::Or(ref parts) => parts.iter().any(|part| self.holds(part, world)),
            Condition::Sense(sense) => self.holds(sense.condition(), world),
        }
    }

    fn number(&self, number: Number, world: &impl World) -> i32 {
        let facing = self.heading;
        match number {
            Number::Constant(value) => value,
            Number::Penalty(at) => self.penalty(world, facing, at.forward.into(), at.right.into()),
            Number::Visits(at) => self.visits(facing, at.forward.into(), at.right.into()),
            Number::FewestVisits => self.fewest_visits(world),
            Number::Distance(at) => self.distance_from(facing, at.forward.into(), at.right.into()),
            Number::Toward(Offset { forward, right }) => {
                i32::from(forward) * self.goal_ahead(facing) + i32::from(right) * self.goal_right(facing)
            }
            Number::Record => self.record,
            Number::Combined(combination, terms) => {
                let terms = terms.iter().map(|&term| self.number(term, world));
                match combination {
                    Combination::Sum => terms.fold(0, |sum, term| (sum + term).min(BLOCKED)),
                    Combination::Min => terms.fold(BLOCKED, i32::min),
                }
            }
        }
    }
}

impl Step {
    /// How the agent reports an action.
    pub fn of(action: Action) -> Self {
        match action {
            Action::TurnLeft => Self::TurnLeft,
            Action::TurnRight => Self::TurnRight,
            _ if action.is_move() => Self::Forward,
            _ => Self::Idle,
        }
    }
}
