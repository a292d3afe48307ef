//! Removes all that an agent's public members do not reach.
//!
//! A member is needed if needed code reads or calls it. A write to a field is needed only if the
//! field is, and an `if` or a call only if something inside it is. Starting from nothing and adding
//! until nothing changes also drops a field that is read only to update itself, as the record is in
//! a tree that never asks about it. So the runtime need not say which program needs what.

use super::code::{Agent, Expression, Method, Role, Statement, Type};
use super::uses::{Uses, written_field};

pub(super) fn prune(agent: &mut Agent) {
    let mut needed = Uses::default();
    agent.methods = loop {
        let methods = Pass { agent, needed: &needed }.methods();
        let found = Uses::of(methods.iter().flat_map(|method| &method.body));
        if found.count() == needed.count() {
            break methods;
        }
        needed = found;
    };
    agent.steps.retain(|step| needed.has(Role::Variant(Type::Step), &step.name));
    agent.constants.retain(|constant| needed.has(Role::Constant, &constant.name));
    agent.fields.retain(|field| field.is_public || needed.has(Role::Field, &field.name));
}

fn body_of<'a>(agent: &'a Agent, name: &str) -> &'a [Statement] {
    let method = agent.methods.iter().find(|method| method.name == name);
    &method.unwrap_or_else(|| panic!("there is no method {name}")).body
}

/// Finds the code that is needed, given the names that are known to be.
struct Pass<'a> {
    agent: &'a Agent,
    needed: &'a Uses,
}

impl Pass<'_> {
    fn methods(&self) -> Vec<Method> {
        let is_needed = |method: &&Method| match &method.needs {
            Some(field) => self.needs_field(field),
            None => method.is_public || self.needed.has(Role::Method, &method.name),
        };
        let trimmed = |method: &Method| Method { body: self.block(&method.body), ..method.clone() };
        self.agent.methods.iter().filter(is_needed).map(trimmed).collect()
    }

    fn needs_field(&self, name: &str) -> bool {
        let field = self.agent.field(name).unwrap_or_else(|| panic!("there is no field {name}"));
        field.is_public || self.needed.has(Role::Field, name)
    }

    fn block(&self, statements: &[Statement]) -> Vec<Statement> {
        let mut block = Vec::new();
        for statement in statements {
            Statement::append(&mut block, self.statement(statement));
        }
        block
    }

    fn statement(&self, statement: &Statement) -> Vec<Statement> {
        match statement {
            Statement::If(condition, then, otherwise) => {
                Statement::branch(condition.clone(), self.block(then), self.block(otherwise))
            }
            Statement::For(name, end, body) => vec![Statement::For(name.clone(), *end, self.block(body))],
            Statement::Loop(body) => vec![Statement::Loop(self.block(body))],
            Statement::Call(Expression::Call(method, _)) if self.block(body_of(self.agent, method)).is_empty() => {
                Vec::new()
            }
            _ if written_field(statement).is_some_and(|field| !self.needs_field(field)) => Vec::new(),
            _ => vec![statement.clone()],
        }
    }
}
