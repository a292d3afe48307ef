//! Removes all that an agent's constructor and public members do not reach.
//!
//! A member is needed if needed code reads or calls it. A write to a field is needed only if the
//! field is, and an `if` or a call only if something inside it is. Starting from nothing and adding
//! until nothing changes also drops a field that is read only to update itself, as `drift` is in
//! an agent with no trail. So the runtime need not say which program needs what.

use rustc_hash::{FxHashMap, FxHashSet};

use super::code::{Agent, Expression, Method, Role, Statement, Type};
use super::uses::{Uses, written_field};

/// What every language's constructor calls.
const BEGIN: &str = "begin";

/// The calls that only an agent with routes has, and the methods that the printers' own code calls in one.
const ROUTE_CALLS: [&str; 4] = ["set_view", "set_lookahead", "set_memory", "share_memory"];
const ROUTE_HELPERS: [&str; 3] = ["memory_length", "saved_of_memory", "join_memory"];

pub(super) fn prune(agent: &mut Agent, has_routes: bool) {
    agent.public.retain(|name| has_routes || !ROUTE_CALLS.contains(&name.as_str()));
    let methods = std::mem::take(&mut agent.methods);
    let by_name = methods.iter().map(|method| (method.name.as_str(), method)).collect();
    let is_root =
        |name: &&str| agent.public.contains(*name) || *name == BEGIN || has_routes && ROUTE_HELPERS.contains(name);
    let roots: Vec<&str> = methods.iter().map(|method| method.name.as_str()).filter(is_root).collect();
    let mut pass = Pass { methods: by_name, fields: agent.public.iter().map(String::as_str).collect() };
    pass.fields.extend(has_routes.then_some("trail"));
    let mut needed = loop {
        let (needed, known) = (pass.reach(&roots), pass.fields.len());
        pass.fields.extend(needed.all(Role::Field));
        if pass.fields.len() == known {
            break needed;
        }
    };
    let trimmed = |method: &Method| Method { body: pass.block(&method.body), ..method.clone() };
    agent.methods = methods.iter().filter(|method| needed.has(Role::Method, &method.name)).map(trimmed).collect();
    agent.fields.retain(|field| pass.fields.contains(field.name.as_str()));
    // A game may match on every variant of the others.
    for steps in agent.enums.iter_mut().filter(|it| it.of == Type::Step) {
        steps.variants.retain(|(_, name)| needed.has(Role::Variant(Type::Step), name));
    }
    // A constant may name those above it.
    let constants = std::mem::take(&mut agent.constants);
    for constant in constants.iter().rev() {
        if needed.has(Role::Constant, &constant.name) {
            needed.expressions(&constant.values);
            agent.constants.insert(0, constant.clone());
        }
    }
}

/// Finds the code that is needed, given the fields that are known to be.
struct Pass<'a> {
    methods: FxHashMap<&'a str, &'a Method>,
    fields: FxHashSet<&'a str>,
}

impl<'a> Pass<'a> {
    fn reach(&self, roots: &[&'a str]) -> Uses<'a> {
        let mut needed = Uses::default();
        for root in roots {
            needed.add(Role::Method, root);
        }
        while let Some(name) = needed.new_calls.pop() {
            needed.statements(self.body(name), &|statement| self.is_needed(statement));
        }
        needed
    }

    fn body(&self, name: &str) -> &'a [Statement] {
        &self.methods.get(name).unwrap_or_else(|| panic!("there is no method {name}")).body
    }

    fn is_needed(&self, statement: &Statement) -> bool {
        let any = |block: &[Statement]| block.iter().any(|statement| self.is_needed(statement));
        match statement {
            Statement::If(_, then, otherwise) => any(then) || any(otherwise),
            Statement::For(_, _, body) => any(body),
            Statement::Call(Expression::Call(method, _)) => any(self.body(method)),
            _ => written_field(statement).is_none_or(|field| self.fields.contains(field)),
        }
    }

    fn block(&self, statements: &[Statement]) -> Vec<Statement> {
        let trimmed = |statement: &Statement| match statement {
            Statement::If(condition, then, otherwise) => {
                Statement::branch(condition.clone(), self.block(then), self.block(otherwise))
            }
            Statement::For(name, range, body) => vec![Statement::For(name.clone(), range.clone(), self.block(body))],
            Statement::Loop(body) => vec![Statement::Loop(self.block(body))],
            _ => vec![statement.clone()],
        };
        statements.iter().filter(|statement| self.is_needed(statement)).flat_map(trimmed).collect()
    }
}
