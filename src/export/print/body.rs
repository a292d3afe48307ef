//! Statements and expressions, in any language that a `Syntax` describes.

use super::printer::Printer;
use super::text::{commented, each, fill, only_if};
use crate::export::code::{Agent, Binding, BuiltIn, Connective, Expression, Method, Operator, Role, Statement};
use crate::walk::{STATE_FIELDS, STATE_VERSION};

/// A condition that would pass this column is wrapped.
const WIDTH: usize = 100;

/// Writes an agent's code in a printer's language.
pub(super) struct Writer<'a, P> {
    pub printer: &'a P,
    pub agent: &'a Agent,
}

impl<P: Printer> Writer<'_, P> {
    pub fn body(&self, method: &Method) -> String {
        let room = Self::narrower(WIDTH - P::SYNTAX.method_depth * P::SYNTAX.indent.len());
        let body = match method.body.split_last() {
            Some((Statement::Return(result), before)) if P::SYNTAX.has_tail_result => {
                self.statements(before, room) + &self.wrapped("", result, room) + "\n"
            }
            _ => self.statements(&method.body, room),
        };
        if body.is_empty() {
            return commented(P::SYNTAX.comment, ["This agent remembers nothing that could be out of date."]);
        }
        body
    }

    /// The columns that are left after one more level of indentation.
    fn narrower(room: usize) -> usize {
        room.saturating_sub(P::SYNTAX.indent.len())
    }

    fn statements(&self, statements: &[Statement], room: usize) -> String {
        each(statements, |statement| self.statement(statement, room))
    }

    fn statement(&self, statement: &Statement, room: usize) -> String {
        let (printer, syntax) = (self.printer, P::SYNTAX);
        let simple = |code: String| code + syntax.end + "\n";
        let block = |head: &str, body| P::block(head, &self.statements(body, Self::narrower(room)));
        match statement {
            Statement::Comment(lines) => commented(syntax.comment, lines),
            Statement::Let { name, of, is_mutable, value } => {
                let pattern = if *is_mutable { syntax.mutable_local } else { syntax.constant_local };
                let before = fill(pattern, &[printer.name(Role::Local, name), printer.named(P::type_name(*of))]);
                simple(self.wrapped(&before, value, room))
            }
            Statement::Assign(target, value) => {
                simple(self.wrapped(&format!("{} = ", self.expression(target)), value, room))
            }
            Statement::Add(target, value) => {
                simple(fill(syntax.add, &[self.expression(target), self.expression(value)]))
            }
            Statement::Call(call) => simple(self.expression(call)),
            Statement::If(condition, then, otherwise) => {
                let head = self.head(syntax.if_head, condition, room);
                let body = self.statements(then, Self::narrower(room));
                let is_short = otherwise.is_empty() && body.lines().count() == 1 && head.len() + body.len() <= room;
                if syntax.has_short_if && is_short && !matches!(then[..], [Statement::If(..)]) {
                    return format!("{head} {body}");
                }
                self.branches(&head, &body, otherwise, room)
            }
            Statement::For(name, end, body) => {
                let parts = [printer.name(Role::Local, name), end.to_string(), (end - 1).to_string()];
                block(&fill(syntax.for_head, &parts), body)
            }
            Statement::Loop(body) => block(syntax.loop_head, body),
            Statement::Return(result) => simple(self.wrapped("return ", result, room)),
            Statement::Dispatch(index, methods) => printer.dispatch(&self.expression(index), methods),
            Statement::Native(native) => self.native(P::native(*native).as_ref()),
        }
    }

    /// Fills a pattern of the kind that `Printer::native` gives.
    pub fn native(&self, pattern: &str) -> String {
        let parts = [STATE_VERSION.to_string(), STATE_FIELDS.to_string(), self.state(), self.prices()];
        fill(&self.printer.named(pattern), &parts)
    }

    /// The numbers of a saved state, as indented lines with a comma after each number.
    fn state(&self) -> String {
        let mut lines = vec![String::new()];
        for value in self.agent.state.iter().map(|value| self.expression(value) + ",") {
            match lines.last_mut() {
                Some(line) if line.len() + value.len() < 80 => {
                    *line += &(only_if(!line.is_empty(), " ").to_owned() + &value);
                }
                _ => lines.push(value),
            }
        }
        P::indent(&lines.join("\n"))
    }

    /// A line for each kind of cell, with its penalty.
    pub fn prices(&self) -> String {
        each(&self.agent.kinds, |kind| {
            fill(P::SYNTAX.price, &[self.printer.name(Role::Kind, &kind.name), self.expression(&kind.penalty)])
        })
    }

    /// One branch of an `if`, and all that follow it.
    fn branches(&self, head: &str, body: &str, otherwise: &[Statement], room: usize) -> String {
        let inner = |statements| self.statements(statements, Self::narrower(room));
        let rest = match otherwise {
            [] => P::SYNTAX.close.to_owned(),
            [Statement::If(condition, then, otherwise)] => {
                self.branches(&self.head(P::SYNTAX.else_if_head, condition, room), &inner(then), otherwise, room)
            }
            _ => P::block(P::SYNTAX.else_head, &inner(otherwise)),
        };
        format!("{head}{}\n{}{rest}", P::SYNTAX.open, P::indent(body))
    }

    fn head(&self, pattern: &str, condition: &Expression, room: usize) -> String {
        let (before, after) = pattern.split_once("{0}").expect("a head has a condition");
        self.wrapped(before, condition, room) + after
    }

    /// `before` and an expression. A chain that is too long gets a line for each of its parts.
    fn wrapped(&self, before: &str, expression: &Expression, room: usize) -> String {
        let line = format!("{before}{}", self.expression(expression));
        match expression {
            Expression::Chain(connective, parts) if line.len() >= room => {
                let lines = self.part_by_part(*connective, parts, Self::narrower(room));
                if P::SYNTAX.wraps_in_brackets {
                    format!("{before}(\n{lines})")
                } else {
                    before.to_owned() + lines.trim()
                }
            }
            _ => line,
        }
    }

    /// The parts of a chain, each on an indented line.
    fn part_by_part(&self, connective: Connective, parts: &[Expression], room: usize) -> String {
        let lines = each(parts.iter().enumerate(), |(number, part)| {
            let before = if number == 0 { String::new() } else { format!("{} ", Self::word(connective)) };
            let line = format!("{before}{}\n", self.operand(part, Binding::Comparison));
            match part {
                Expression::Chain(inner, parts) if line.len() > room => {
                    let lines = self.part_by_part(*inner, parts, Self::narrower(room));
                    let lines =
                        if P::SYNTAX.wraps_in_brackets { format!("\n{lines}") } else { lines.trim().to_owned() };
                    format!("{before}({lines})\n")
                }
                _ => line,
            }
        });
        P::indent(&lines)
    }

    fn word(connective: Connective) -> &'static str {
        if connective == Connective::And { P::SYNTAX.and } else { P::SYNTAX.or }
    }

    pub fn expression(&self, expression: &Expression) -> String {
        match expression {
            Expression::Int(value) => value.to_string(),
            Expression::Bool(value) => P::SYNTAX.booleans[usize::from(*value)].to_owned(),
            Expression::Name(role, name) => self.printer.name(*role, name),
            Expression::Element(table, index) => {
                format!("{}[{}]", self.printer.name(Role::Constant, table), self.expression(index))
            }
            Expression::Call(method, arguments) => self
                .printer
                .call(method, &arguments.iter().map(|argument| self.expression(argument)).collect::<Vec<_>>()),
            Expression::BuiltIn(function, arguments) => {
                let pattern = match function {
                    BuiltIn::Abs => P::SYNTAX.abs,
                    BuiltIn::Min => P::SYNTAX.min,
                    BuiltIn::Wrap => P::SYNTAX.wrap,
                    BuiltIn::WrapEighths => P::SYNTAX.wrap_eighths,
                    BuiltIn::World => P::SYNTAX.world,
                    BuiltIn::Int => P::SYNTAX.int,
                    BuiltIn::Way => P::SYNTAX.way,
                    BuiltIn::Bit => P::SYNTAX.bit,
                    BuiltIn::Saved => P::SYNTAX.saved,
                };
                let first = if pattern.contains("({0}") { Binding::Chain } else { Binding::Atom };
                let mut parts = vec![self.operand(&arguments[0], first)];
                parts.extend(arguments[1..].iter().map(|argument| self.expression(argument)));
                fill(&self.printer.named(pattern), &parts)
            }
            Expression::Not(inner) => P::SYNTAX.not.to_owned() + &self.operand(inner, Binding::Atom),
            Expression::Negative(inner) => format!("-{}", self.operand(inner, Binding::Product)),
            Expression::Binary(left, operator, right) => self.binary(left, *operator, right),
            Expression::Chain(connective, parts) => {
                let parts: Vec<String> = parts.iter().map(|part| self.operand(part, Binding::Comparison)).collect();
                parts.join(&format!(" {} ", Self::word(*connective)))
            }
        }
    }

    fn binary(&self, left: &Expression, operator: Operator, right: &Expression) -> String {
        let is_step = matches!(right, Expression::Name(Role::Variant(_), _));
        let [equal, unequal] = if is_step { P::SYNTAX.step_equality } else { P::SYNTAX.equality };
        let symbol = match operator {
            Operator::Equal => equal,
            Operator::Unequal => unequal,
            _ => operator.name(),
        };
        let (on_left, on_right) = match operator {
            Operator::Times => (Binding::Product, Binding::Prefix),
            Operator::Plus | Operator::Minus => (Binding::Sum, Binding::Product),
            _ => (Binding::Sum, Binding::Sum),
        };
        format!("{} {symbol} {}", self.operand(left, on_left), self.operand(right, on_right))
    }

    fn operand(&self, expression: &Expression, wanted: Binding) -> String {
        let binding = match expression {
            Expression::Chain(..) => Binding::Chain,
            Expression::Binary(_, operator, _) => operator.binding(),
            // Some languages wrap with `&`, which is looser than a comparison.
            Expression::BuiltIn(BuiltIn::Wrap | BuiltIn::WrapEighths, _) => Binding::Comparison,
            Expression::Not(_) | Expression::Negative(_) | Expression::Int(..0) => Binding::Prefix,
            _ => Binding::Atom,
        };
        let code = self.expression(expression);
        if binding < wanted { format!("({code})") } else { code }
    }
}
