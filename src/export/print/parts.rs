//! The parts of a file that every language has.

use super::body::Writer;
use super::printer::Printer;
use super::text::{commented, each, fill, only_if};
use crate::export::code::{CellKind, Expression, OCCUPIED, Role, Type};

const AXES: &str = "x grows to the east and y to the SOUTH (down the page). An agent starts facing east.";

impl<P: Printer> Writer<'_, P> {
    /// The agent's summary and its usage, as one comment.
    pub fn preface(&self, example: &str) -> String {
        let marker = P::SYNTAX.comment;
        commented(marker, &self.agent.summary) + marker + "\n" + &commented(marker, self.usage(example).lines())
    }

    /// How to call the agent, the price of each kind, and the guard's promise. In `example`, `{0}` is its class.
    pub fn usage(&self, example: &str) -> String {
        let meaning = |kind: &CellKind| match kind.penalty {
            _ if kind.name == OCCUPIED => "another unit or a closed door, which it goes round or waits for".to_owned(),
            Expression::Int(penalty) => format!("penalty {penalty}"),
            _ => "a wall to this agent".to_owned(),
        };
        let line = |kind: &CellKind| format!("    {}: {}\n", self.printer.name(Role::Kind, &kind.name), meaning(kind));
        let (example, kinds) = (fill(example, &[self.agent.class()]), each(&self.agent.kinds, line));
        let guard = "\nIt has the guard: it arrives wherever a route exists, and otherwise says that there is none.\n";
        let guard = only_if(self.agent.guarded, guard);
        format!("{AXES}\n{example}\nBesides walls and plain ground, a cell can be:\n\n{kinds}{guard}")
    }

    /// The kinds of cell, from a pattern of the name and the code.
    pub fn kinds(&self, pattern: &str) -> String {
        let name = |kind: &CellKind| self.printer.name(Role::Kind, &kind.name);
        each(&self.agent.kinds, |kind| fill(pattern, &[name(kind), kind.code.to_string()]))
    }

    /// `Move` and `Step`, from a pattern of the name, the comment and the variants. The pattern of a variant has its
    /// name, and its value where an enum's values are strings.
    pub fn enums(&self, pattern: &str, variant: &str) -> String {
        let enums = [
            (Type::Move, "What the agent did in one game turn.", &self.agent.moves),
            (Type::Step, "What the agent did in one step.", &self.agent.steps),
        ];
        each(enums, |(of, comment, variants)| {
            let variants = each(variants, |one| {
                let path = self.printer.name(Role::Variant(of), &one.name);
                let own_name = path.rsplit(['.', ':']).next().unwrap_or(&path);
                P::documentation(&one.comment, true) + &fill(variant, &[own_name, &one.name.replace('_', "-")])
            });
            fill(pattern, &[of.name(), comment, &P::indent(&variants)])
        })
    }

    /// The constants, from patterns of the name, the values, the type and the count of values.
    pub fn constants(&self, single: &str, table: &str) -> String {
        each(&self.agent.constants, |constant| {
            let name = self.printer.name(Role::Constant, &constant.name);
            let values: Vec<String> = constant.values.iter().map(|value| self.expression(value)).collect();
            let parts = [&name, &values.join(", "), P::type_name(constant.of), &values.len().to_string()];
            P::documentation(&constant.comment, false) + &fill(if values.len() == 1 { single } else { table }, &parts)
        })
    }

    /// The fields, from a pattern of the name, the first value and the type.
    pub fn fields(&self, pattern: &str) -> String {
        each(&self.agent.fields, |field| {
            let value = match field.of {
                Type::Bool => "false",
                Type::Trail => "{}",
                _ => "0",
            };
            let parts = [&self.printer.name(Role::Field, &field.name), value, P::type_name(field.of)];
            P::documentation(&field.comment, field.is_public) + &fill(pattern, &parts)
        })
    }

    /// All of the agent's methods, each after a blank line.
    pub fn methods(&self) -> String {
        each(&self.agent.methods, |method| "\n".to_owned() + &self.printer.method(method, &self.body(method)))
    }
}
