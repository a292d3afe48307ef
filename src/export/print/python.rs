//! Python, with type hints.

use super::{AXES, C_FAMILY, Printer, Syntax, commented, each, only_if};
use crate::export::code::{Agent, BuiltIn, Field, Method, Native, Role, Statement, Type};

pub(super) const SYNTAX: Syntax = Syntax {
    comment: "#",
    end: "",
    open: ":",
    close: "",
    constant_local: "{0} = ",
    mutable_local: "{0} = ",
    if_head: "if {0}",
    else_if_head: "elif {0}",
    else_head: "else",
    for_head: "for {0} in range({1})",
    loop_head: "while True",
    has_short_if: false,
    wraps_in_brackets: true,
    not: "not ",
    and: "and",
    or: "or",
    booleans: ["False", "True"],
    step_equality: ["is", "is not"],
    // Linters refuse `I` and `O`, which look like digits.
    reserved: "PENALTIES I O",
    ..C_FAMILY
};

/// The longest line that the linter takes.
const LINE_LENGTH: usize = 120;

const USAGE: &str = "
    def cell_at(x, y):
        ...  # WALL, a kind from below or a penalty from 0 to 9; WALL outside the level

    agent = Agent(cell_at, start_x, start_y, goal_x, goal_y)
    step = agent.step()  # one move or turn; agent.x and agent.y follow it
";
const CHASE: &str = "    agent.chase(player_x, player_y)  # before every step, if the goal keeps moving\n";

const CONSTRUCTOR: &str =
    "def __init__(self, cell_at: Callable[[int, int], int], x: int, y: int, goal_x: int, goal_y: int) -> None";

pub(super) struct Python<'a>(pub &'a Agent);

impl Python<'_> {
    fn member(&self, name: &str) -> String {
        only_if(!self.0.is_public(name), "_").to_owned() + name
    }

    /// A field's first value, which for a position is the constructor's parameter of the same name.
    fn field(&self, field: &Field) -> String {
        let value = match field.of {
            _ if ["x", "y", "goal_x", "goal_y"].contains(&field.name.as_str()) => format!(" = {}", field.name),
            Type::Bool => " = False".to_owned(),
            Type::Trail => format!(": {} = {{}}", Self::type_name(field.of)),
            _ => " = 0".to_owned(),
        };
        format!("{}self.{}{value}\n", commented("#", &field.comment), self.member(&field.name))
    }

    /// Python has no jump table, so a dispatch looks its method up in this one.
    fn parts(&self) -> Option<String> {
        let mut statements = self.0.methods.iter().flat_map(|method| &method.body);
        statements.find_map(|statement| {
            let Statement::Dispatch(_, methods) = statement else { return None };
            let entries = Self::indent(&each(methods, |method| self.member(method) + ",\n"));
            Some(format!("\n_PARTS: ClassVar[list[Callable[[Agent], Step]]] = [\n{entries}]\n"))
        })
    }
}

impl Printer for Python<'_> {
    const SYNTAX: Syntax = SYNTAX;

    fn file(&self) -> String {
        let (agent, parts) = (self.0, self.parts());
        // The summary has a command to copy, so it is not wrapped.
        let excused = |line: &String| line.clone() + only_if(line.len() + 2 > LINE_LENGTH, "  # noqa: E501");
        let summary = commented("#", agent.summary.iter().map(excused));
        let usage = format!("{AXES}\n{USAGE}{}{}", only_if(agent.guarded, CHASE), self.notes(agent));
        let typing = only_if(parts.is_some(), "from typing import ClassVar\n");
        let kinds = each(&agent.kinds, |kind| format!("{} = {}\n", kind.name.to_uppercase(), kind.code));
        let constants = each(&agent.constants, |constant| {
            let values = self.list(&constant.values);
            let value = if constant.values.len() == 1 { values } else { format!("({values})") };
            format!("{}{} = {value}\n", commented("#", &constant.comment), constant.name.to_uppercase())
        });
        let penalties = each(&agent.kinds, |kind| {
            format!("    {}: {},\n", kind.name.to_uppercase(), self.expression(&kind.penalty))
        });
        let steps = Self::indent(&each(&agent.steps, |step| {
            let (name, text) = (step.name.to_uppercase(), step.name.replace('_', "-"));
            format!("{}{name} = \"{text}\"\n", commented("#", &step.comment))
        }));
        let fields = each(&agent.fields, |field| self.field(field));
        let constructor =
            Self::block(CONSTRUCTOR, &format!("self._cell_at = cell_at\n{fields}self.move_to(x, y, 0)\n"));
        let members = Self::indent(&(constructor + &self.methods(agent) + &parts.unwrap_or_default()));
        format!(
            r#"# A pathfinder exported by hampton. It has no dependencies.
#
{summary}"""A pathfinder that a game calls one step at a time.

{usage}"""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
{typing}
WALL = -1
{kinds}
{constants}PENALTIES = {{
    WALL: BLOCKED,
{penalties}}}


class Step(Enum):
    """What the agent did on one call of step()."""

{steps}

class Agent:
    """One pathfinder. Many can share one look-up function."""

{members}"#
        )
    }

    fn method(&self, method: &Method, body: &str) -> String {
        let parameters = each(&method.parameters, |(name, of)| format!(", {name}: {}", Self::type_name(*of)));
        let (name, result) = (self.member(&method.name), method.returns.map_or("None", Self::type_name));
        let docstring = match &method.comment[..] {
            [] => String::new(),
            [line] => format!("\"\"\"{line}\"\"\"\n"),
            lines => format!("\"\"\"{}\n\"\"\"\n", lines.join("\n")),
        };
        Self::block(&format!("def {name}(self{parameters}) -> {result}"), &(docstring + body))
    }

    fn name(&self, role: Role, name: &str) -> String {
        match role {
            Role::Local => name.to_owned(),
            Role::Field | Role::Method => format!("self.{}", self.member(name)),
            Role::Constant | Role::Kind => name.to_uppercase(),
            Role::Step => format!("Step.{}", name.to_uppercase()),
        }
    }

    fn type_name(of: Type) -> &'static str {
        match of {
            Type::Int | Type::Way | Type::Cell => "int",
            Type::Bool => "bool",
            Type::Step => "Step",
            Type::Trail => "dict[tuple[int, int], int]",
        }
    }

    fn built_in(function: BuiltIn) -> &'static str {
        match function {
            BuiltIn::Abs => "abs({0})",
            BuiltIn::Min => "min({0}, {1})",
            BuiltIn::Wrap => "{0} % 4",
            BuiltIn::WrapEighths => "{0} % 8",
            BuiltIn::World => "self._cell_at({0}, {1})",
        }
    }

    fn native(&self, native: Native) -> String {
        let code = match native {
            Native::CheckPositions => "",
            Native::ReturnPenalty => "cell = self._cell_at(x, y)\nreturn PENALTIES.get(cell, min(cell, 9))\n",
            Native::ReturnVisits => "return self._trail.get((x, y), 0)\n",
            Native::AddVisit => "self._trail[self.x, self.y] = self._trail.get((self.x, self.y), 0) + 1\n",
            Native::ClearTrail => "self._trail.clear()\n",
        };
        code.to_owned()
    }

    fn dispatch(&self, index: &str, _: &[String]) -> String {
        format!("return self._PARTS[{index}](self)\n")
    }
}
