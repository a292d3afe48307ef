//! What a block of code uses.

use rustc_hash::FxHashSet;

use super::code::{BuiltIn, Expression, Role, Statement};

/// What some code uses itself, and not through the methods that it calls.
#[derive(Default)]
pub(super) struct Uses<'a> {
    /// The names that it reads or calls.
    names: FxHashSet<(Role, &'a str)>,
    /// Each method that it calls, added when it is first met.
    pub new_calls: Vec<&'a str>,
    pub reads_world: bool,
    pub calls_game: bool,
    pub writes_fields: bool,
}

impl<'a> Uses<'a> {
    pub fn of(statements: &'a [Statement]) -> Self {
        let mut uses = Self::default();
        uses.statements(statements, &|_| true);
        uses
    }

    pub fn has(&self, role: Role, name: &str) -> bool {
        let names: &FxHashSet<(Role, &str)> = &self.names;
        names.contains(&(role, name))
    }

    pub fn all(&self, role: Role) -> impl Iterator<Item = &'a str> {
        self.names.iter().filter(move |(its, _)| *its == role).map(|(_, name)| *name)
    }

    pub fn add(&mut self, role: Role, name: &'a str) {
        if self.names.insert((role, name)) && role == Role::Method {
            self.new_calls.push(name);
        }
    }

    /// Adds what these statements use, as far as they count.
    pub fn statements(&mut self, statements: &'a [Statement], counts: &impl Fn(&Statement) -> bool) {
        for statement in statements.iter().filter(|statement| counts(statement)) {
            self.writes_fields |= written_field(statement).is_some();
            if let Statement::Assign(Expression::BuiltIn(BuiltIn::Item, parts), _) = statement {
                self.expression(&parts[1]);
            }
            match statement {
                Statement::Let { value, .. }
                | Statement::Assign(_, value)
                | Statement::Call(value)
                | Statement::Return(value) => self.expression(value),
                Statement::If(condition, then, otherwise) => {
                    self.expression(condition);
                    self.statements(then, counts);
                    self.statements(otherwise, counts);
                }
                Statement::For(_, range, body) => {
                    self.expressions(range);
                    self.statements(body, counts);
                }
                Statement::Loop(body) => self.statements(body, counts),
                Statement::Dispatch(index, methods) => {
                    self.expression(index);
                    for method in methods {
                        self.add(Role::Method, method);
                    }
                }
                Statement::Native(_) => {}
            }
        }
    }

    pub fn expressions(&mut self, expressions: &'a [Expression]) {
        for expression in expressions {
            self.expression(expression);
        }
    }

    fn expression(&mut self, expression: &'a Expression) {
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
                self.reads_world |= *function == BuiltIn::CellAt;
                self.calls_game |= *function == BuiltIn::CallGame;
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
        Statement::Assign(Expression::Name(Role::Field, field), _) => Some(field),
        Statement::Call(Expression::BuiltIn(BuiltIn::SetVisits | BuiltIn::ClearTrail, _)) => Some("trail"),
        Statement::Assign(Expression::BuiltIn(BuiltIn::Item, parts), _)
        | Statement::Call(Expression::BuiltIn(BuiltIn::Reserve, parts)) => match &parts[0] {
            Expression::Name(_, list) => Some(list),
            _ => None,
        },
        _ => None,
    }
}
