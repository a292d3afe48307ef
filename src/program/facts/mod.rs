//! What is known about the senses at one point of a program, whatever the map.
//!
//! The simplifier carries these facts down a tree. An answer adds to them, a turn turns them, and a move or a
//! wait leaves only those about the flags. There are two sorts: `ruled` facts relate the built-in senses to each other, and
//! `derived` facts come from the form of any definition.

mod derived;
mod ruled;

use self::derived::Derived;
use self::ruled::Ruled;
use super::{Action, Flag, Node, Program, Question, Reads};

#[derive(Clone)]
pub(super) struct Facts {
    ruled: Ruled,
    consequences: &'static [[Ruled; 2]],
    /// `None` where the rules cover every question of the program, since they then know all that these could.
    derived: Option<Derived>,
}

const fn question_of(flag: Flag) -> Question {
    match flag {
        Flag::A => Question::FlagA,
        Flag::B => Question::FlagB,
    }
}

impl Facts {
    /// No facts yet, about this program.
    pub fn none(program: &Program) -> Self {
        let is_uncovered =
            |node: &Node| node.is_question() && !matches!(*node, Node::Ask(question) if Ruled::covers(question));
        Self {
            ruled: Ruled::default(),
            consequences: ruled::consequences(program.terrain().is_standard()),
            derived: program.nodes().iter().any(is_uncovered).then(|| Derived::none(program.nodes())),
        }
    }

    /// The answer to a node's question, if it is known. Any other node has none.
    pub fn answer(&self, node: Node) -> Option<bool> {
        let by_rule = if let Node::Ask(question) = node { self.ruled.answer(question) } else { None };
        by_rule.or_else(|| self.derived.as_ref()?.answer(node))
    }

    pub fn flag(&self, flag: Flag) -> Option<bool> {
        self.ruled.answer(question_of(flag))
    }

    /// These facts, one more answer, and all that follows from that answer.
    pub fn with(&self, node: Node, answer: bool) -> Self {
        let mut facts = self.clone();
        if let Node::Ask(question) = node {
            facts.ruled = facts.ruled.and(self.consequences[question as usize][usize::from(answer)]);
        }
        if let Some(derived) = &mut facts.derived {
            derived.add(node, answer);
        }
        facts
    }

    pub fn with_flag(&self, flag: Flag, value: bool) -> Self {
        self.with(Node::Ask(question_of(flag)), value)
    }

    /// What holds whichever of two branches ran.
    pub fn or(mut self, other: &Self) -> Self {
        if let (Some(derived), Some(other)) = (&mut self.derived, &other.derived) {
            derived.keep_shared_with(other);
        }
        Self { ruled: self.ruled.or(other.ruled), ..self }
    }

    /// What is known once the agent has done `action` and lived.
    pub fn after(mut self, action: Action) -> Self {
        if let Some((flag, value)) = action.flag() {
            self.ruled = self.ruled.without(question_of(flag));
            self.keeping(|reads| !reads.any_of(Reads::flag(flag))).with_flag(flag, value)
        } else if action.is_move() || action == Action::Wait {
            self.ruled = self.ruled.only(&[Question::FlagA, Question::FlagB]);
            self.keeping(|reads| reads.only(Reads::FLAGS))
        } else {
            self.ruled = self.ruled.turned(action.quarters());
            self.derived.iter_mut().for_each(|derived| derived.turn(action.quarters()));
            self
        }
    }

    fn keeping(mut self, holds: impl Fn(Reads) -> bool) -> Self {
        self.derived.iter_mut().for_each(|derived| derived.keep(&holds));
        self
    }
}
