//! Statements and expressions, in any language that a `Syntax` describes.

use super::printer::Printer;
use super::text::{commented, each, fill, only_if};
use crate::export::code::{Agent, Binding, BuiltIn, Connective, Expression, Method, Native};
use crate::export::code::{Operator, Role, Statement};

/// A condition that would pass this column is wrapped.
const WIDTH: usize = 114;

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
        if let [before @ .., branch, last] = statements
            && let Some(line) = self.choice(branch, last).filter(|line| line.len() <= room)
        {
            return self.runs(before, room) + &line;
        }
        self.runs(statements, room)
    }

    /// `if a: return b` and then `return c`, as one line, unless those are conditions themselves.
    fn choice(&self, branch: &Statement, last: &Statement) -> Option<String> {
        let pattern = P::SYNTAX.choice?;
        let (Statement::If(condition, then, otherwise), Statement::Return(other)) = (branch, last) else { return None };
        let ([Statement::Return(first)], []) = (&then[..], &otherwise[..]) else { return None };
        let parts = [condition, first, other].map(|part| self.expression(part));
        let line = format!("return {}\n", fill(pattern, &parts));
        [first, other].iter().all(|it| !matches!(it, Expression::Bool(_) | Expression::Chain(..))).then_some(line)
    }

    /// Statements, of which some neighbours share a line.
    fn runs(&self, statements: &[Statement], room: usize) -> String {
        let is_run = |a: &_, b: &_| P::SYNTAX.joins_assignments && (have_one_constant(a, b) || are_x_and_y(a, b));
        each(statements.chunk_by(is_run), |run| {
            let Some(assignments) = run.iter().map(assignment).collect::<Option<Vec<_>>>().filter(|_| run.len() > 1)
            else {
                return self.statement(&run[0], room);
            };
            let (targets, values): (Vec<_>, Vec<_>) =
                assignments.iter().map(|(target, value)| (self.expression(target), self.expression(value))).unzip();
            let line = if run.windows(2).all(|pair| have_one_constant(&pair[0], &pair[1])) {
                format!("{} = {}\n", targets.join(" = "), values[0])
            } else {
                format!("{} = {}\n", targets.join(", "), values.join(", "))
            };
            if line.len() <= room { line } else { each(run, |statement| self.statement(statement, room)) }
        })
    }

    fn statement(&self, statement: &Statement, room: usize) -> String {
        let (printer, syntax) = (self.printer, P::SYNTAX);
        let simple = |code: String| code + syntax.end + "\n";
        let block = |head: &str, body| P::block(head, &self.statements(body, Self::narrower(room)));
        match statement {
            Statement::Let { name, of, is_mutable, value } => {
                let pattern = if *is_mutable { syntax.mutable_local } else { syntax.constant_local };
                let parts = [printer.name(Role::Local, name), printer.named(P::type_name(*of)), P::annotation(*of)];
                let before = fill(pattern, &parts);
                simple(self.wrapped(&before, value, room))
            }
            Statement::Assign(target, Expression::Binary(left, operator, right))
                if syntax.has_updates && **left == *target && operator.binding() == Binding::Sum =>
            {
                simple(format!("{} {operator}= {}", self.expression(target), self.expression(right)))
            }
            Statement::Assign(target, value) => {
                simple(self.wrapped(&format!("{} = ", self.expression(target)), value, room))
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
            Statement::For(name, range, body) => {
                let [start, end, step] = range.each_ref().map(|it| self.expression(it));
                let head = syntax.for_heads[usize::from(range[2] != Expression::Int(1))];
                block(&fill(head, &[printer.name(Role::Local, name), start, end, step]), body)
            }
            Statement::Loop(body) => block(syntax.loop_head, body),
            Statement::Return(result) => simple(self.wrapped("return ", result, room)),
            Statement::Dispatch(index, methods) => printer.dispatch(&self.expression(index), methods),
            Statement::Native(Native::ReturnPenaltyOfGround) => printer.named(syntax.return_penalty_of_ground),
            Statement::Native(Native::RefuseOtherData) => printer.named(syntax.refuse_other_data),
            Statement::Native(Native::BorrowMemory) => printer.named(syntax.borrow_memory),
            Statement::Native(Native::ReturnState) => {
                let pattern = printer.named(syntax.return_state[usize::from(self.agent.has_trail())]);
                let cells = printer.named(only_if(self.agent.has_routes(), syntax.save_cells));
                fill(&pattern, &[self.listed(&self.agent.state), cells])
            }
        }
    }

    /// Values as indented lines, with a comma after each.
    pub fn listed(&self, values: &[Expression]) -> String {
        let mut lines = vec![String::new()];
        for value in values.iter().map(|value| self.expression(value) + ",") {
            match lines.last_mut() {
                Some(line) if line.len() + value.len() < 96 => {
                    *line += &(only_if(!line.is_empty(), " ").to_owned() + &value);
                }
                _ => lines.push(value),
            }
        }
        P::indent(&lines.join("\n"))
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

    /// `before` and an expression. A chain that is too long is broken between its parts.
    fn wrapped(&self, before: &str, expression: &Expression, room: usize) -> String {
        match (expression, self.on_one_line(before, expression, Binding::Chain, room)) {
            (Expression::Chain(connective, parts), None) => {
                let lines = self.part_by_part(*connective, parts, Self::narrower(room));
                if P::SYNTAX.wraps_in_brackets {
                    format!("{before}(\n{lines})")
                } else {
                    before.to_owned() + lines.trim()
                }
            }
            (_, line) => line.unwrap_or_default(),
        }
    }

    /// `before` and an expression, unless that is a chain which does not fit.
    fn on_one_line(&self, before: &str, expression: &Expression, wanted: Binding, room: usize) -> Option<String> {
        let line = || before.to_owned() + &self.operand(expression, wanted);
        match expression {
            // It need not be written out to see that so many parts are too long.
            Expression::Chain(_, parts) if parts.len() > room / 8 => None,
            Expression::Chain(..) => Some(line()).filter(|line| line.len() < room),
            _ => Some(line()),
        }
    }

    /// The parts of a chain on indented lines. Plain tests share a line as far as they fit, and an inner chain has its own.
    fn part_by_part(&self, connective: Connective, parts: &[Expression], room: usize) -> String {
        let (mut lines, mut is_shared) = (Vec::<String>::new(), false);
        for part in parts {
            let before = if lines.is_empty() { String::new() } else { format!("{} ", Self::word(connective)) };
            match (part, self.on_one_line(&before, part, Binding::Comparison, room), lines.last_mut()) {
                (Expression::Chain(inner, parts), None, _) => {
                    let inner = self.part_by_part(*inner, parts, Self::narrower(room));
                    let inner =
                        if P::SYNTAX.wraps_in_brackets { format!("\n{inner}") } else { inner.trim().to_owned() };
                    lines.push(format!("{before}({inner})"));
                }
                (Expression::Chain(..), text, _) => lines.extend(text),
                (_, Some(text), Some(line)) if is_shared && line.len() + text.len() < room => {
                    *line = format!("{line} {text}");
                }
                (_, text, _) => lines.extend(text),
            }
            is_shared = !matches!(part, Expression::Chain(..));
        }
        P::indent(&lines.join("\n"))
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
            Expression::BuiltIn(function, arguments) => self.built_in(*function, arguments),
            Expression::Not(inner) => P::SYNTAX.not.to_owned() + &self.operand(inner, Binding::Atom),
            Expression::Negative(inner) => format!("-{}", self.operand(inner, Binding::Product)),
            Expression::Binary(left, operator, right) => self.binary(left, *operator, right),
            Expression::Chain(connective, parts) => {
                let parts: Vec<String> = parts.iter().map(|part| self.operand(part, Binding::Comparison)).collect();
                parts.join(&format!(" {} ", Self::word(*connective)))
            }
        }
    }

    fn built_in(&self, function: BuiltIn, arguments: &[Expression]) -> String {
        let syntax = P::SYNTAX;
        let pattern = match function {
            BuiltIn::Abs => syntax.abs,
            BuiltIn::Min => syntax.min,
            BuiltIn::Max => syntax.max,
            BuiltIn::Bit => syntax.bit,
            BuiltIn::Int => syntax.int,
            BuiltIn::Index => syntax.index,
            BuiltIn::Coordinate => syntax.coordinate,
            BuiltIn::Quarters => syntax.quarters,
            BuiltIn::CellAt => syntax.cell_at,
            BuiltIn::CallGame => syntax.call_game,
            BuiltIn::Visits => syntax.visits,
            BuiltIn::SetVisits => syntax.set_visits,
            BuiltIn::ClearTrail => syntax.clear_trail,
            BuiltIn::Scaled => syntax.scaled,
            BuiltIn::Item => "{0}[{1}]",
            BuiltIn::Reserve => syntax.reserve,
            BuiltIn::Length => syntax.length,
            BuiltIn::Saved => syntax.saved,
        };
        if pattern == "{0}" {
            return self.operand(&arguments[0], Binding::Atom);
        }
        let part = |(number, argument)| {
            let is_enclosed =
                ["(", "[", ", ", "= "].iter().any(|before| pattern.contains(&format!("{before}{{{number}}}")));
            // An `and` that follows would take the last part of an `or` for its own.
            let loosest =
                if pattern.contains(&format!("{{{number}}} and")) { Binding::Comparison } else { Binding::Chain };
            self.operand(argument, if is_enclosed { loosest } else { Binding::Atom })
        };
        let parts: Vec<String> = arguments.iter().enumerate().map(part).collect();
        fill(&self.printer.named(pattern), &parts)
    }

    fn binary(&self, left: &Expression, operator: Operator, right: &Expression) -> String {
        if let Some(product) = P::SYNTAX.product
            && operator == Operator::Times
            && !matches!(left, Expression::Int(_))
        {
            return fill(product, &[self.expression(left), self.expression(right)]);
        }
        let is_step = matches!(right, Expression::Name(Role::Variant(_), _));
        let [equal, unequal] = if is_step { P::SYNTAX.step_equality } else { P::SYNTAX.equality };
        let symbol = match operator {
            Operator::Equal => equal,
            Operator::Unequal => unequal,
            _ => operator.name(),
        };
        let (on_left, on_right) = match operator {
            Operator::Times | Operator::Quotient | Operator::Remainder => (Binding::Product, Binding::Prefix),
            Operator::Plus | Operator::Minus => (Binding::Sum, Binding::Product),
            _ => (Binding::Sum, Binding::Sum),
        };
        let operands = [self.operand(left, on_left), self.operand(right, on_right)];
        if operator == Operator::Quotient {
            fill(P::SYNTAX.quotient, &operands)
        } else {
            operands.join(&format!(" {symbol} "))
        }
    }

    fn operand(&self, expression: &Expression, wanted: Binding) -> String {
        let binding = match expression {
            Expression::Chain(..) => Binding::Chain,
            Expression::Binary(_, operator, _) => operator.binding(),
            Expression::Not(_) | Expression::Negative(_) | Expression::Int(..0) => Binding::Prefix,
            _ => Binding::Atom,
        };
        // In Rust, a cast must not come before a `<` or a method's dot.
        let is_cast = matches!(expression, Expression::BuiltIn(BuiltIn::Int | BuiltIn::Index, _));
        let binding = if is_cast && P::SYNTAX.int != "{0}" { Binding::Prefix } else { binding };
        let code = self.expression(expression);
        if binding < wanted { format!("({code})") } else { code }
    }
}

/// The variable that a statement sets, and its value.
fn assignment(statement: &Statement) -> Option<(Expression, &Expression)> {
    match statement {
        Statement::Let { name, value, .. } => Some((Expression::name(Role::Local, name), value)),
        Statement::Assign(target, value) => Some((target.clone(), value)),
        _ => None,
    }
}

fn have_one_constant(a: &Statement, b: &Statement) -> bool {
    let values = assignment(a).zip(assignment(b)).map(|(a, b)| (a.1, b.1));
    values.is_some_and(|(a, b)| a == b && matches!(a, Expression::Int(_) | Expression::Bool(_)))
}

/// Whether they set the two coordinates of one thing. The runtime never works out such a y from its x.
fn are_x_and_y(a: &Statement, b: &Statement) -> bool {
    let stem = |statement, axis: char| match assignment(statement)? {
        (target, Expression::Binary(left, ..)) if **left == target => None,
        (Expression::Name(_, name), _) => name.strip_suffix(axis).map(str::to_owned),
        _ => None,
    };
    stem(a, 'x').is_some_and(|stem_of_x| stem(b, 'y') == Some(stem_of_x))
}
