//! The programs' trees as methods.
//!
//! An agent takes one action a call, so a sequence has to resume later. A tree is therefore cut
//! into parts, one method each: the root, and each node at which it can resume. An action notes the
//! part that comes next, and `decide` goes there.

use super::code::{Agent, Constant, Expression, Method, Operator, Role, Statement, Type};
use super::identifiers::{Identifiers, snake_case};
use super::senses::SenseMethods;
use crate::map::Way;
use crate::program::{Action, NamedProgram, Node};
use crate::walk::Tree;
use crate::walk::runtime::Step;

/// The method through which the agent runs its tree, and the table of where each program's parts begin.
pub(super) const DECIDE: &str = "decide";
pub(super) const FIRST_PART: &str = "first_part";

/// Adds `decide`, and the parts if there are several.
pub(super) fn add(agent: &mut Agent, programs: &[NamedProgram], senses: &SenseMethods, identifiers: &mut Identifiers) {
    let (mut parts, mut firsts) = (Vec::new(), Vec::new());
    for (named, number) in programs.iter().zip(1..) {
        let tree = Tree::new(&named.program);
        let owner = if programs.len() > 1 { format!("program_{number}_") } else { String::new() };
        firsts.push(Expression::Int(parts.len() as i32));
        for (part, &root) in tree.parts.iter().enumerate() {
            let name = if part == 0 { format!("{owner}root") } else { format!("{owner}part_{part}") };
            let (name, body) = (identifiers.unique(&name), decisions(&tree, root, senses));
            parts.push(Method { name, returns: Some(Type::Step), body, ..Method::default() });
        }
    }
    let mut part = field("next_part");
    if programs.len() > 1 {
        part = Expression::of_brain(FIRST_PART).binary(Operator::Plus, part);
        let comment = vec!["Where each program's parts begin.".to_owned()];
        agent.constants.push(Constant { comment, name: FIRST_PART.to_owned(), of: Type::Index, values: firsts });
    }
    let body = match parts.len() {
        1 => parts.remove(0).body,
        _ => vec![
            Statement::Let { name: "part".to_owned(), of: Type::Index, is_mutable: false, value: part },
            Statement::Assign(field("next_part"), Expression::Int(0)),
            Statement::Dispatch(
                Expression::name(Role::Local, "part"),
                parts.iter().map(|it| it.name.clone()).collect(),
            ),
        ],
    };
    let comment = vec!["Runs the tree to its next action.".to_owned()];
    agent.methods.push(Method {
        comment,
        name: DECIDE.to_owned(),
        returns: Some(Type::Step),
        body,
        ..Method::default()
    });
    agent.methods.extend(parts);
}

/// The decisions from `node` down to an action. The smaller branch of a question goes in the `if`
/// and the larger follows it, so even the largest tree nests no more than 13 deep.
fn decisions(tree: &Tree, mut node: usize, senses: &SenseMethods) -> Vec<Statement> {
    let mut block = Vec::new();
    loop {
        let sense = match tree.program.nodes()[node] {
            Node::Act(action) => {
                block.extend(effects(action, tree.next_parts[node]));
                block.push(result(Step::of(action)));
                return block;
            }
            Node::Do(action) => {
                block.extend(effects(Action::Wait, tree.next_parts[node]));
                block.extend([Statement::Call(senses.words.call(action.name())), result(Step::Acted)]);
                return block;
            }
            Node::Both | Node::InOrder => {
                node += 1;
                continue;
            }
            Node::Ask(sense) => sense,
        };
        let no = node + 1;
        let yes = tree.right[node];
        let answer = senses.call(sense, &field("heading"));
        let is_no_smaller = yes - no < tree.program.subtree(yes).len();
        let (condition, smaller, larger) = if is_no_smaller { (answer.negated(), no, yes) } else { (answer, yes, no) };
        block.push(Statement::If(condition, decisions(tree, smaller, senses), Vec::new()));
        node = larger;
    }
}

fn effects(action: Action, next_part: usize) -> Vec<Statement> {
    let set = |name: &str, value| Statement::Assign(field(name), value);
    let mut block = Vec::from_iter((next_part > 0).then(|| set("next_part", Expression::Int(next_part as i32))));
    if let Some((flag, value)) = action.flag() {
        block.push(set(["flag_a", "flag_b"][flag as usize], Expression::Bool(value)));
    }
    if let Some(slant @ 1..) = action.slant() {
        block.push(set("slant", Expression::name(Role::Constant, if slant == Way::RIGHT { "right" } else { "left" })));
    }
    block.extend((action == Action::Wait).then(|| set("waiting", Expression::Bool(true))));
    block
}

fn result(step: Step) -> Statement {
    Statement::Return(Expression::Name(Role::Variant(Type::Step), snake_case(&format!("{step:?}"))))
}

fn field(name: &str) -> Expression {
    Expression::name(Role::Field, name)
}
