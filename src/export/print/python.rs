//! Python, with type hints.

use super::body::Writer;
use super::printer::Printer;
use super::syntax::{C_FAMILY, Syntax};
use super::text::{commented, each, only_if};
use crate::export::code::{Agent, Field, Method, Native, Role, Type};

/// The longest line that the linter takes.
const LINE_LENGTH: usize = 120;

const USAGE: &str = "
    def cell_at(x, y):
        ...  # WALL, a kind from below or a penalty from 0 to 9; WALL outside the level

    agent = {0}(cell_at, start_x, start_y, goal_x, goal_y)
    move = agent.move_toward(target_x, target_y)  # one game turn; agent.x and agent.y follow it
    step = agent.step()  # or: one move or turn on the spot, toward the goal
";

// The remainder of an infinity or of NaN is NaN, which is true.
const CHECK_WHOLE: &str = r#"if x % 1 or y % 1:
    raise TypeError("positions count whole cells: round them with math.floor")
"#;

const CHECK_STATE: &str = "\
if len(state) < {1} or state[0] != {0} or (len(state) - {1}) % 3 or any(number % 1 for number in state):
    return False
state = [int(number) for number in state]
";

const SAVE_TRAIL: &str =
    "return [\n{2}    *(number for cell, count in self._trail.items() for number in (*cell, count)),\n]\n";
const LOAD_TRAIL: &str =
    "self._trail = {(state[at], state[at + 1]): state[at + 2] for at in range({1}, len(state), 3)}\n";

const CONSTRUCTOR: &str =
    "def __init__(self, cell_at: Callable[[int, int], int], x: int, y: int, goal_x: int, goal_y: int) -> None";

pub(super) struct Python<'a>(pub &'a Agent);

impl Python<'_> {
    /// A field's first value, which for a position is the constructor's parameter of the same name.
    fn field(&self, field: &Field) -> String {
        let value = match field.of {
            _ if ["x", "y", "goal_x", "goal_y"].contains(&field.name.as_str()) => format!(" = {}", field.name),
            Type::Bool => " = False".to_owned(),
            Type::Trail => format!(": {} = {{}}", Self::type_name(field.of)),
            _ => " = 0".to_owned(),
        };
        format!("{}self.{}{value}\n", commented("#", &field.comment), self.0.member(&field.name))
    }

    /// Python has no jump table, so a dispatch looks its method up in this one.
    fn parts(&self) -> Option<String> {
        let (entries, class) =
            (Self::indent(&each(self.0.parts()?, |method| self.0.member(method) + ",\n")), self.0.class());
        Some(format!("\n_PARTS: ClassVar[list[Callable[[{class}], Step]]] = [\n{entries}]\n"))
    }
}

impl Printer for Python<'_> {
    const SYNTAX: Syntax = Syntax {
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
        wrap: "{0} % 4",
        wrap_eighths: "{0} % 8",
        world: "self._cell_at({0}, {1})",
        bit: "int({0})",
        price: "    {0}: {1},\n",
        // Linters refuse `I` and `O`, which look like digits.
        reserved: "PENALTIES I O",
        ..C_FAMILY
    };

    fn file(&self) -> String {
        let (agent, parts) = (self.0, self.parts());
        let writer = Writer { printer: self, agent };
        // The summary has a command to copy, so it is not wrapped.
        let excused = |line: &String| line.clone() + only_if(line.len() + 2 > LINE_LENGTH, "  # noqa: E501");
        let summary = commented("#", agent.summary.iter().map(excused));
        let usage = writer.usage(USAGE);
        let typing = only_if(parts.is_some(), "from typing import ClassVar\n");
        let kinds = writer.kinds("{0} = {1}\n");
        let constants = writer.constants("{0} = {1}\n", "{0} = ({1})\n");
        let (penalties, class) = (writer.prices(), agent.class());
        let enums = writer.enums("class {0}(Enum):\n    \"\"\"{1}\"\"\"\n\n{2}\n\n", "{0} = \"{1}\"\n");
        let fields = each(&agent.fields, |field| self.field(field));
        let constructor = Self::block(
            CONSTRUCTOR,
            &format!("self._cell_at = cell_at\n{fields}self._check_whole(goal_x, goal_y)\nself.move_to(x, y, 0)\n"),
        );
        let members = Self::indent(&(constructor + &writer.methods() + &parts.unwrap_or_default()));
        format!(
            r#"# A pathfinder exported by hampton. It has no dependencies.
#
{summary}"""A pathfinder that a game calls one turn at a time.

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


{enums}class {class}:
    """One pathfinder. Many can share one look-up function."""

{members}"#
        )
    }

    fn method(&self, method: &Method, body: &str) -> String {
        let parameters = each(&method.parameters, |(name, of)| format!(", {name}: {}", Self::type_name(*of)));
        let (name, result) = (self.0.member(&method.name), method.returns.map_or("None", Self::type_name));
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
            Role::Field | Role::Method => format!("self.{}", self.0.member(name)),
            Role::Constant | Role::Kind => name.to_uppercase(),
            Role::Variant(of) => format!("{of}.{}", name.to_uppercase()),
        }
    }

    fn type_name(of: Type) -> &'static str {
        match of {
            Type::Int | Type::Way | Type::Cell => "int",
            Type::Bool => "bool",
            Type::Step => "Step",
            Type::Move => "Move",
            Type::State => "list[int]",
            Type::Trail => "dict[tuple[int, int], int]",
        }
    }

    fn native(native: Native) -> impl AsRef<str> {
        match native {
            Native::CheckWhole => CHECK_WHOLE,
            Native::ReturnPenalty => "return PENALTIES.get(cell, min(cell, 9))\n",
            Native::ReturnVisits => "return self._trail.get((x, y), 0)\n",
            Native::AddVisit => "self._trail[self.x, self.y] = self._trail.get((self.x, self.y), 0) + 1\n",
            Native::ClearTrail => "self._trail.clear()\n",
            Native::ReturnState => "return [\n{2}]\n",
            Native::ReturnStateAndTrail => SAVE_TRAIL,
            Native::CheckState => CHECK_STATE,
            Native::LoadTrail => LOAD_TRAIL,
        }
    }

    fn dispatch(&self, index: &str, _: &[String]) -> String {
        format!("return self._PARTS[{index}](self)\n")
    }
}
