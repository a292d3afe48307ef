//! A program's tree as methods.
//!
//! An agent takes one action a call, so a `doBoth` has to resume later. The tree is therefore cut
//! into parts, one method each: the root, and each node at which it can resume. An action notes the
//! part that comes next, and `decide` goes there.

use super::code::{Expression, Method, Role, Statement, Type};
use super::identifiers::Identifiers;
use super::senses::SenseMethods;
use crate::map::Way;
use crate::program::{Action, Node, Program};

/// The method through which the agent runs the tree.
pub(super) const DECIDE: &str = "decide";

pub(super) struct Tree<'a> {
    program: &'a Program,
    right: Vec<usize>,
    successors: Vec<usize>,
    /// The first node of each part, in order.
    parts: Vec<usize>,
}

impl<'a> Tree<'a> {
    pub fn new(program: &'a Program) -> Self {
        let right = program.right_children();
        let successors = program.successors(&right);
        let parts = Program::parts(&successors);
        Self { program, right, successors, parts }
    }

    pub fn parts(&self) -> usize {
        self.parts.len()
    }

    pub fn resumes(&self) -> bool {
        self.parts() > 1
    }

    /// Whether it has an action that is neither a move nor a turn.
    pub fn idles(&self) -> bool {
        self.program.nodes().iter().any(|node| matches!(node, Node::Act(action) if effect(*action).1.is_some()))
    }

    /// `decide`, and the parts if there are several.
    pub fn methods(&self, senses: &SenseMethods, identifiers: &mut Identifiers) -> Vec<Method> {
        let method =
            |name: &str, body| Method { name: name.to_owned(), returns: Some(Type::Step), body, ..Method::default() };
        let decide =
            |body| Method { comment: vec!["Runs the tree to its next action.".to_owned()], ..method(DECIDE, body) };
        if !self.resumes() {
            return vec![decide(self.decisions(0, senses))];
        }
        let mut names = vec![identifiers.unique("root")];
        names.extend((1..self.parts.len()).map(|number| identifiers.unique(&format!("part_{number}"))));
        let dispatch = vec![
            Statement::Let { name: "part".to_owned(), of: Type::Int, is_mutable: false, value: next_part() },
            Statement::Assign(next_part(), Expression::Int(0)),
            Statement::Dispatch(Expression::name(Role::Local, "part"), names.clone()),
        ];
        let parts = names.iter().zip(&self.parts).map(|(name, &root)| method(name, self.decisions(root, senses)));
        std::iter::once(decide(dispatch)).chain(parts).collect()
    }

    /// The decisions from `node` down to an action. The smaller branch of a question goes in the `if`
    /// and the larger follows it, so even the largest tree nests no more than 13 deep.
    fn decisions(&self, mut node: usize, senses: &SenseMethods) -> Vec<Statement> {
        let mut block = Vec::new();
        loop {
            let word = self.program.nodes()[node];
            if let Node::Act(action) = word {
                block.extend(self.action(node, action));
                return block;
            }
            let Some(sense) = word.sense() else {
                node += 1; // A `doBoth` begins with its first child.
                continue;
            };
            let (no, yes, answer) = (node + 1, self.right[node], senses.call(sense));
            let (condition, smaller, larger) = if yes - no < self.program.subtree(yes).len() {
                (answer.negated(), no, yes)
            } else {
                (answer, yes, no)
            };
            block.push(Statement::If(condition, self.decisions(smaller, senses), Vec::new()));
            node = larger;
        }
    }

    fn action(&self, node: usize, action: Action) -> Vec<Statement> {
        let (mut block, (step, flag)) = (Vec::new(), effect(action));
        if let Ok(part @ 1..) = self.parts.binary_search(&self.successors[node]) {
            block.push(Statement::Assign(next_part(), Expression::Int(part as i32)));
        }
        if let Some((field, value)) = flag {
            block.push(Statement::Assign(Expression::name(Role::Field, field), Expression::Bool(value)));
        }
        if let Some(slant @ 1..) = action.slant() {
            let turn =
                Expression::name(Role::Constant, if slant == Way::RIGHT { "eighth_right" } else { "eighth_left" });
            block.push(Statement::Assign(Expression::name(Role::Field, "slant"), turn));
        }
        block.push(Statement::Return(Expression::name(Role::Variant(Type::Step), step)));
        block
    }
}

fn next_part() -> Expression {
    Expression::name(Role::Field, "next_part")
}

/// The step that an action reports, and the field that it writes.
const fn effect(action: Action) -> (&'static str, Option<(&'static str, bool)>) {
    match action {
        Action::MoveForward | Action::MoveAheadLeft | Action::MoveAheadRight => ("forward", None),
        Action::TurnLeft => ("turn_left", None),
        Action::TurnRight => ("turn_right", None),
        Action::SetFlagA => ("idle", Some(("flag_a", true))),
        Action::ClearFlagA => ("idle", Some(("flag_a", false))),
        Action::SetFlagB => ("idle", Some(("flag_b", true))),
        Action::ClearFlagB => ("idle", Some(("flag_b", false))),
        Action::Wait => ("idle", Some(("waiting", true))),
    }
}
