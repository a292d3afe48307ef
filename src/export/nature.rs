//! Fits the runtime to its programs. What they have in common is a constant, and what they do not is a table.

use rustc_hash::FxHashMap;

use super::code::{Agent, Expression, Role, Statement, Type};
use crate::walk::runtime::Nature;

/// Gives the fields of `Nature` their values, and leaves out the code that those rule out.
pub(super) fn apply(agent: &mut Agent, natures: &[Nature]) {
    let natures = serde_json::json!(natures);
    let natures = natures.as_array().expect("a slice is a list");
    let mut known = Known::default();
    for constant in agent.constants.iter_mut().filter(|constant| constant.values.is_empty()) {
        let value = |nature: &serde_json::Value| match nature[&constant.name].as_i64() {
            Some(number) => Expression::Int(number as i32),
            None => Expression::Bool(nature[&constant.name] == true),
        };
        constant.values = natures.iter().map(value).collect();
        if constant.values.iter().any(|value| *value != constant.values[0]) {
            known.0.insert(constant.name.clone(), Expression::of_brain(&constant.name));
            continue;
        }
        constant.values.truncate(1);
        known.0.extend((constant.of == Type::Bool).then(|| (constant.name.clone(), constant.values[0].clone())));
    }
    for method in &mut agent.methods {
        method.body = known.block(std::mem::take(&mut method.body));
    }
}

/// What takes the place of each of these constants.
#[derive(Default)]
struct Known(FxHashMap<String, Expression>);

impl Known {
    fn block(&self, statements: Vec<Statement>) -> Vec<Statement> {
        let mut block: Vec<Statement> = statements.into_iter().flat_map(|it| self.statement(it)).collect();
        let end = block.iter().position(|it| matches!(it, Statement::Return(_) | Statement::Loop(_)));
        block.truncate(end.map_or(block.len(), |end| end + 1));
        // The code that changed a local may have been ruled out.
        for index in 0..block.len() {
            if let ([.., Statement::Let { name, is_mutable, .. }], rest) = block.split_at_mut(index + 1) {
                *is_mutable = assigns(rest, name);
            }
        }
        block
    }

    fn statement(&self, statement: Statement) -> Vec<Statement> {
        vec![match statement {
            Statement::If(condition, then, otherwise) => {
                return Statement::branch(self.expression(condition), self.block(then), self.block(otherwise));
            }
            Statement::Let { name, of, is_mutable, value } => {
                Statement::Let { name, of, is_mutable, value: self.expression(value) }
            }
            Statement::Assign(target, value) => Statement::Assign(target, self.expression(value)),
            Statement::Call(call) => Statement::Call(self.expression(call)),
            Statement::For(name, range, body) => {
                Statement::For(name, range.map(|it| self.expression(it)), self.block(body))
            }
            Statement::Loop(body) => Statement::Loop(self.block(body)),
            Statement::Return(result) => Statement::Return(self.expression(result)),
            Statement::Dispatch(..) | Statement::Native(_) => statement,
        }]
    }

    fn expression(&self, expression: Expression) -> Expression {
        let all = |parts: Vec<Expression>| parts.into_iter().map(|part| self.expression(part)).collect::<Vec<_>>();
        match expression {
            Expression::Name(Role::Constant, ref name) => self.0.get(name).cloned().unwrap_or(expression),
            Expression::Element(table, index) => Expression::Element(table, Box::new(self.expression(*index))),
            Expression::Call(method, arguments) => Expression::Call(method, all(arguments)),
            Expression::BuiltIn(function, arguments) => Expression::BuiltIn(function, all(arguments)),
            Expression::Not(inner) => self.expression(*inner).negated(),
            Expression::Negative(inner) => Expression::Negative(Box::new(self.expression(*inner))),
            Expression::Binary(left, operator, right) => {
                self.expression(*left).binary(operator, self.expression(*right))
            }
            Expression::Chain(connective, parts) => Expression::chain(connective, all(parts)),
            Expression::Int(_) | Expression::Bool(_) | Expression::Name(..) => expression,
        }
    }
}

fn assigns(block: &[Statement], local: &str) -> bool {
    block.iter().any(|statement| match statement {
        Statement::Assign(Expression::Name(Role::Local, name), _) => name == local,
        Statement::If(_, then, otherwise) => assigns(then, local) || assigns(otherwise, local),
        Statement::For(.., body) | Statement::Loop(body) => assigns(body, local),
        _ => false,
    })
}
