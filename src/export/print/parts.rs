//! The parts of a file that every language has.

use super::body::Body;
use super::printer::Printer;
use super::text::{each, fill, only_if};
use crate::export::code::{Agent, CellKind, Constant, Expression, OCCUPIED, Role, Variant};
use crate::walk::{STATE_FIELDS, STATE_VERSION};

const AXES: &str = "x grows to the east and y to the SOUTH (down the page). An agent starts facing east.";

pub(super) trait Parts: Printer {
    fn expression(&self, expression: &Expression) -> String {
        Body(self).expression(expression)
    }

    /// Values with commas between them.
    fn list(&self, values: &[Expression]) -> String {
        values.iter().map(|value| self.expression(value)).collect::<Vec<_>>().join(", ")
    }

    /// A constant's value. In `table`, the pattern for one with several, `{0}` is their list.
    fn value(&self, constant: &Constant, table: &str) -> String {
        let values = self.list(&constant.values);
        if constant.values.len() == 1 { values } else { fill(table, &[values]) }
    }

    /// The numbers of a saved state, as indented lines with a comma after each number.
    fn state(&self, agent: &Agent) -> String {
        let mut lines = vec![String::new()];
        for value in agent.state.iter().map(|value| self.expression(value) + ",") {
            match lines.last_mut() {
                Some(line) if line.len() + value.len() < 80 => {
                    *line += &(only_if(!line.is_empty(), " ").to_owned() + &value);
                }
                _ => lines.push(value),
            }
        }
        Self::indent(&lines.join("\n"))
    }

    /// One statement for each kind of cell, from a pattern of its name and its penalty.
    fn prices(&self, agent: &Agent, pattern: &str) -> String {
        each(&agent.kinds, |kind| fill(pattern, &[self.name(Role::Kind, &kind.name), self.expression(&kind.penalty)]))
    }

    /// All of the agent's methods, each after a blank line.
    fn methods(&self, agent: &Agent) -> String {
        each(&agent.methods, |method| "\n".to_owned() + &self.method(method, &Body(self).of(method)))
    }

    /// What the usage comment ends with: the price of each kind, and the guard's promise.
    fn notes(&self, agent: &Agent) -> String {
        let meaning = |kind: &CellKind| match kind.penalty {
            _ if kind.name == OCCUPIED => "another unit or a closed door, which it goes round or waits for".to_owned(),
            Expression::Int(penalty) => format!("penalty {penalty}"),
            _ => "a wall to this agent".to_owned(),
        };
        let kinds =
            each(&agent.kinds, |kind| format!("    {}: {}\n", self.name(Role::Kind, &kind.name), meaning(kind)));
        let guard = "\nIt has the guard: it arrives wherever a route exists, and otherwise says that there is none.\n";
        format!("\nBesides walls and plain ground, a cell can be:\n\n{kinds}{}", only_if(agent.guarded, guard))
    }

    /// The comment on how to call the agent. In `example`, `{0}` is its class.
    fn usage(&self, agent: &Agent, example: &str) -> String {
        format!("{AXES}\n{}{}", fill(example, &[agent.class()]), self.notes(agent))
    }
}

impl<P: Printer> Parts for P {}

/// `Move` and `Step`, each with its comment and its variants.
pub(super) fn enums(agent: &Agent) -> [(&'static str, &'static str, &[Variant]); 2] {
    [
        ("Move", "What the agent did in one game turn.", &agent.moves),
        ("Step", "What the agent did in one step.", &agent.steps),
    ]
}

/// Code about a saved state, in which `{0}` is its version and `{1}` the count of numbers before its trail.
pub(super) fn about_state(pattern: &str) -> String {
    fill(pattern, &[STATE_VERSION.to_string(), STATE_FIELDS.to_string()])
}
