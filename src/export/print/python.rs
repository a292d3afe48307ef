//! Python, with type hints.

use super::body::Writer;
use super::printer::Printer;
use super::syntax::{C_FAMILY, Syntax};
use super::text::{commented, each, fill, only_if};
use crate::export::code::{Agent, BRAIN, Field, Method, Role, Type};

/// The longest line that the linter takes.
const LINE_LENGTH: usize = 120;

const USAGE: &str = "
    def cell_at(x, y):
        ...  # WALL, a kind from below or a penalty from 0 to 9; WALL outside the level

    agent = {0}(cell_at, start_x, start_y, goal_x, goal_y{1})
    move = agent.move_toward(target_x, target_y)  # one game turn; agent.x and agent.y follow it
    step = agent.step()  # or: one move or turn on the spot, toward the goal
";

// NumPy's integers would overflow in sums, and `True` would pass for a penalty of 1.
const HELPERS: &str = r#"def _whole(number: object) -> int:
    if isinstance(number, bool) or not isinstance(number, (int, Real)) or number % 1:
        raise TypeError(f"{number!r} is not a whole number: round positions, and give each cell its constant")
    return number if isinstance(number, int) else int(float(number))


def _coordinate(number: int) -> int:
    if type(number) is not int:
        number = _whole(number)
    if abs(number) > FURTHEST:
        raise ValueError(f"{number} is beyond the largest coordinate, {FURTHEST}")
    return number
"#;

const ROUTES: &str = "

def _scaled(a: int, b: int) -> int:
    return min(a * b // ONE_WHOLE, LARGEST_NUMBER)


def _reserve(numbers: list[int], length: int) -> None:
    if len(numbers) < length:
        numbers.extend([0] * (length + length // 2 - len(numbers)))
";

const GROUND: &str = "\
if type(cell) is not int:
    cell = _whole(cell)
if 0 <= cell <= 9:
    return cell
";

const REFUSE_OTHER_DATA: &str = "\
try:
    state = [_whole(number) for number in state]
except TypeError:
    return False
";

const SAVE_TRAIL: &str =
    "return [\n{0}{1}    *(number for cell, count in self._trail.items() for number in (*cell, count)),\n]\n";

const BORROW_MEMORY: &str = "\
if other._cells is not self._cells:
    own, self._cells = self._cells, other._cells
    self._join_memory(own)
";

const CONSTRUCTOR: &str =
    "def __init__({0}self, cell_at: Callable[[int, int], int], x: int, y: int, goal_x: int, goal_y: int{1}) -> None";

const GAME: [&str; 2] = [",\n    call_game: Callable[[Word], bool]", "self._call_game = call_game\n"];

pub(super) struct Python<'a>(pub &'a Agent);

impl Python<'_> {
    /// Fields of one type that share a comment, with their first value.
    fn fields(&self, fields: &[Field]) -> String {
        let value = match fields[0].of {
            _ if fields[0].name == BRAIN => " = Brain(brain).value".to_owned(),
            Type::Bool => " = False".to_owned(),
            Type::Trail => format!(": {} = {{}}", Self::type_name(Type::Trail)),
            Type::List => format!(": {} = []", Self::type_name(Type::List)),
            _ => " = 0".to_owned(),
        };
        let names: Vec<String> = fields.iter().map(|field| self.name(Role::Field, &field.name)).collect();
        commented("#", &fields[0].comment) + &each(names.chunks(4), |names| format!("{}{value}\n", names.join(" = ")))
    }

    /// Python has no jump table, so a dispatch looks its method up in this one.
    fn parts(&self) -> Option<String> {
        let entries = Self::indent(&each(self.0.parts()?, |method| self.0.member(method) + ",\n"));
        let class = self.0.class();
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
        for_heads: ["for {0} in range({1}, {2})", "for {0} in range({1}, {2}, {3})"],
        loop_head: "while True",
        joins_assignments: true,
        choice: Some("{1} if {0} else {2}"),
        has_short_if: false,
        wraps_in_brackets: true,
        not: "not ",
        and: "and",
        or: "or",
        booleans: ["False", "True"],
        step_equality: ["is", "is not"],
        bit: "int({0})",
        coordinate: "_coordinate({0})",
        quarters: "_whole({0}) % 4",
        cell_at: "self._cell_at({0}, {1})",
        call_game: "self._call_game({0})",
        visits: "{0}.get(({1}, {2}), 0)",
        set_visits: "{0}[{1}, {2}] = {3}",
        quotient: "{0} // {1}",
        scaled: "_scaled({0}, {1})",
        reserve: "_reserve({0}, {1})",
        save_cells: "    *map(self._saved_of_memory, range(self._memory_length())),\n",
        borrow_memory: BORROW_MEMORY,
        length: "len({0})",
        return_penalty_of_ground: GROUND,
        refuse_other_data: REFUSE_OTHER_DATA,
        return_state: ["return [\n{0}]\n", SAVE_TRAIL],
        // Linters refuse `I` and `O`, which look like digits.
        reserved: "I O",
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
        let (class, routes) = (agent.class(), only_if(agent.has_routes(), ROUTES));
        let enums = writer.enums("class {0}(Enum):\n    \"\"\"{1}\"\"\"\n\n{2}\n\n", "{0} = {1}\n");
        let is_alike =
            |a: &Field, b: &Field| a.of == b.of && a.of != Type::List && b.comment.is_empty() && b.name != BRAIN;
        let fields = each(agent.fields.chunk_by(is_alike), |fields| self.fields(fields));
        let [game, kept] = GAME.map(|part| only_if(agent.calls_game(), part));
        let more = only_if(agent.has_brains(), ", brain: Brain").to_owned() + game;
        let parts_of_head = if more.is_empty() { <_>::default() } else { ["\n    ".to_owned(), more + "\n"] };
        let constructor = Self::block(
            &fill(CONSTRUCTOR, &parts_of_head),
            &format!("self._cell_at = cell_at\n{kept}{fields}self._begin(x, y, goal_x, goal_y)\n"),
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
from numbers import Real
{typing}
WALL = -1
{kinds}
{constants}

{HELPERS}{routes}

{enums}class {class}:
    """One pathfinder. Many can share one look-up function."""

{members}"#
        )
    }

    fn method(&self, method: &Method, body: &str) -> String {
        let parameters = each(&method.parameters, |(name, of)| format!(", {name}: {}", self.0.type_name::<Self>(*of)));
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
            Type::Int | Type::Index | Type::Cell => "int",
            Type::Bool => "bool",
            Type::Step | Type::Move | Type::Brain | Type::Word | Type::Agent => of.name(),
            Type::State | Type::List => "list[int]",
            Type::Trail => "dict[tuple[int, int], int]",
        }
    }

    fn dispatch(&self, index: &str, _: &[String]) -> String {
        format!("return self._PARTS[{index}](self)\n")
    }
}
