//! What a block of code uses.

use std::collections::HashSet;

use super::code::{BuiltIn, Expression, Native, Role, Statement};

/// What some code uses itself, and not through the methods that it calls.
#[derive(Default)]
pub(super) struct Uses {
    /// The names that it reads or calls.
    names: HashSet<(Role, String)>,
    pub reads_world: bool,
    pub writes_fields: bool,
}

impl Uses {
    pub fn of<'a>(statements: impl IntoIterator<Item = &'a Statement>) -> Self {
        let mut uses = Self::default();
        uses.statements(statements);
        uses
    }

    pub fn has(&self, role: Role, name: &str) -> bool {
        self.names.contains(&(role, name.to_owned()))
    }

    pub fn count(&self) -> usize {
        self.names.len()
    }

    pub fn calls(&self) -> impl Iterator<Item = &str> {
        self.names.iter().filter(|(role, _)| *role == Role::Method).map(|(_, name)| name.as_str())
    }

    fn add(&mut self, role: Role, name: &str) {
        self.names.insert((role, name.to_owned()));
    }

    fn statements<'a>(&mut self, statements: impl IntoIterator<Item = &'a Statement>) {
        for statement in statements {
            self.writes_fields |= written_field(statement).is_some();
            match statement {
                Statement::Let { value, .. }
                | Statement::Assign(_, value)
                | Statement::Add(_, value)
                | Statement::Call(value)
                | Statement::Return(value) => self.expression(value),
                Statement::If(condition, then, otherwise) => {
                    self.expression(condition);
                    self.statements(then);
                    self.statements(otherwise);
                }
                Statement::For(_, _, body) | Statement::Loop(body) => self.statements(body),
                Statement::Dispatch(index, methods) => {
                    self.expression(index);
                    self.names.extend(methods.iter().map(|method| (Role::Method, method.clone())));
                }
                Statement::Native(Native::ReturnPenalty) => self.expression(&Expression::blocked()),
                Statement::Native(Native::ReturnVisits) => self.add(Role::Field, "trail"),
                Statement::Native(_) | Statement::Comment(_) => {}
            }
        }
    }

    fn expressions(&mut self, expressions: &[Expression]) {
        for expression in expressions {
            self.expression(expression);
        }
    }

    fn expression(&mut self, expression: &Expression) {
        match expression {
            Expression::Int(_) | Expression::Bool(_) => {}
            Expression::Name(role, name) => self.add(*role, name),
            Expression::Element(table, index) => {
                self.add(Role::Constant, table);
                self.expression(index);
            }
            Expression::Call(method, arguments) => {
                self.add(Role::Method, method);
                self.expressions(arguments);
            }
            Expression::BuiltIn(function, arguments) => {
                self.reads_world |= *function == BuiltIn::World;
                self.expressions(arguments);
            }
            Expression::Not(inner) | Expression::Negative(inner) => self.expression(inner),
            Expression::Binary(left, _, right) => {
                self.expression(left);
                self.expression(right);
            }
            Expression::Chain(_, parts) => self.expressions(parts),
        }
    }
}

/// The field that a statement changes, if that is all it does.
pub(super) fn written_field(statement: &Statement) -> Option<&str> {
    match statement {
        Statement::Assign(Expression::Name(Role::Field, field), _)
        | Statement::Add(Expression::Name(Role::Field, field), _) => Some(field),
        Statement::Native(Native::AddVisit | Native::ClearTrail) => Some("trail"),
        _ => None,
    }
}
