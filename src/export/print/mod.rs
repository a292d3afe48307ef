//! The intermediate form as source code.
//!
//! Statements and expressions look much alike everywhere, so `body.rs` prints them from a table of
//! patterns, the [`Syntax`]. A [`Printer`] supplies that table and all that is really its language's
//! own: the layout of the file, the spelling of names, and the native statements.
//!
//! Text is passed around as whole lines, each with its newline, and is indented by whoever encloses it.

mod body;
mod c;
mod csharp;
mod gdscript;
mod javascript;
mod lua;
mod python;
mod rust;

use super::Language;
use super::code::{Agent, BuiltIn, CellKind, Constant, Expression, Method, Native, OCCUPIED, Role, Type, Variant};
use crate::walk::{STATE_FIELDS, STATE_VERSION};
use body::{Body, fill};

const AXES: &str = "x grows to the east and y to the SOUTH (down the page). An agent starts facing east.";

pub(super) fn file(language: Language, agent: &Agent) -> String {
    match language {
        Language::Rust => rust::Rust::new(agent).file(),
        Language::CSharp => csharp::CSharp(agent).file(),
        Language::JavaScript => javascript::JavaScript(agent).file(),
        Language::Python => python::Python(agent).file(),
        Language::GdScript => gdscript::GdScript(agent).file(),
        Language::Lua => lua::Lua(agent).file(),
        Language::C => c::C::new(agent).file(),
    }
}

/// The names that any printer keeps for itself. A kind avoids them all, to have one name everywhere.
pub(super) fn reserved<'a>() -> impl Iterator<Item = &'a str> {
    let all =
        [rust::SYNTAX, csharp::SYNTAX, javascript::SYNTAX, python::SYNTAX, gdscript::SYNTAX, lua::SYNTAX, c::SYNTAX];
    all.into_iter().flat_map(|syntax| syntax.reserved.split_whitespace()).chain(["Agent", "Step", "Move", "Wall"])
}

/// Whether some language's file uses a type or a value of this name, which a class would hide.
pub(super) fn is_type(name: &str) -> bool {
    const TYPES: &str = "Array Callable Cell ClassVar Crowd Default Enum False FILE List Map None NULL Number Object \
                         Option Some True TypeError Vec Vector2 World";
    TYPES.split_whitespace().any(|taken| taken == name)
}

/// How a language spells statements. In a pattern, `{0}`, `{1}` and so on are the parts that vary.
struct Syntax {
    indent: &'static str,
    /// How many levels a method is indented.
    method_depth: usize,
    comment: &'static str,
    /// What ends a simple statement.
    end: &'static str,
    /// What follows the head of a block, and the line that closes one.
    open: &'static str,
    close: &'static str,
    /// What precedes the value of a local that never changes, and of one that does: its name and its type.
    constant_local: &'static str,
    mutable_local: &'static str,
    /// What adds a value to a variable.
    add: &'static str,
    if_head: &'static str,
    /// These two take the place of the line that would close the branch before them.
    else_if_head: &'static str,
    else_head: &'static str,
    /// The counter, the number at which it stops, and its last value.
    for_head: &'static str,
    loop_head: &'static str,
    /// Whether an `if` with one short statement goes on one line.
    has_short_if: bool,
    /// Whether a method ends in its result, with no `return`.
    has_tail_result: bool,
    /// Whether an expression must be in brackets to run over several lines.
    wraps_in_brackets: bool,
    not: &'static str,
    and: &'static str,
    or: &'static str,
    booleans: [&'static str; 2],
    /// Equal and unequal, for numbers and for steps.
    equality: [&'static str; 2],
    step_equality: [&'static str; 2],
    /// The names that a kind of cell must not take.
    reserved: &'static str,
}

/// What the heirs of C share.
const C_FAMILY: Syntax = Syntax {
    indent: "    ",
    method_depth: 1,
    comment: "//",
    end: ";",
    open: " {",
    close: "}\n",
    constant_local: "{1} {0} = ",
    mutable_local: "{1} {0} = ",
    add: "{0} += {1}",
    if_head: "if ({0})",
    else_if_head: "} else if ({0})",
    else_head: "} else",
    for_head: "for (int {0} = 0; {0} < {1}; {0}++)",
    loop_head: "while (true)",
    has_short_if: true,
    has_tail_result: false,
    wraps_in_brackets: false,
    not: "!",
    and: "&&",
    or: "||",
    booleans: ["false", "true"],
    equality: ["==", "!="],
    step_equality: ["==", "!="],
    reserved: "",
};

trait Printer: Sized {
    const SYNTAX: Syntax;

    /// The whole file.
    fn file(&self) -> String;

    /// A method with its comment, around its printed body.
    fn method(&self, method: &Method, body: &str) -> String;

    /// A name, as code inside the agent refers to it.
    fn name(&self, role: Role, name: &str) -> String;

    fn type_name(of: Type) -> &'static str;

    /// The type of a local.
    fn local_type(&self, of: Type) -> String {
        Self::type_name(of).to_owned()
    }

    /// The pattern of a built-in function. Unless `{0}` follows a bracket, it must bind as tightly as a call.
    fn built_in(&self, function: BuiltIn) -> &str;

    fn native(&self, native: Native) -> String;

    /// Returns the result of the method at `index`, where the first is the default.
    fn dispatch(&self, index: &str, methods: &[String]) -> String {
        let call = |number: usize| self.call(&methods[number], &[]);
        let cases = each(1..methods.len(), |number| format!("case {number}: return {};\n", call(number)));
        Self::block(&format!("switch ({index})"), &format!("{cases}default: return {};\n", call(0)))
    }

    fn call(&self, method: &str, arguments: &[String]) -> String {
        format!("{}({})", self.name(Role::Method, method), arguments.join(", "))
    }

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

    fn indent(text: &str) -> String {
        each(text.lines(), |line| format!("{}{line}\n", only_if(!line.is_empty(), Self::SYNTAX.indent)))
    }

    /// A statement or a declaration with a block.
    fn block(head: &str, body: &str) -> String {
        format!("{head}{}\n{}{}", Self::SYNTAX.open, Self::indent(body), Self::SYNTAX.close)
    }
}

fn each<T>(items: impl IntoIterator<Item = T>, print: impl FnMut(T) -> String) -> String {
    items.into_iter().map(print).collect()
}

fn only_if(condition: bool, text: &str) -> &str {
    if condition { text } else { "" }
}

/// Lines with a comment's marker before each.
fn commented(marker: &str, lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    each(lines, |line| format!("{marker} {}", line.as_ref()).trim_end().to_owned() + "\n")
}

/// `Move` and `Step`, each with its comment and its variants.
fn enums(agent: &Agent) -> [(&'static str, &'static str, &[Variant]); 2] {
    [
        ("Move", "What the agent did in one game turn.", &agent.moves),
        ("Step", "What the agent did in one step.", &agent.steps),
    ]
}

/// Code about a saved state, in which `{0}` is its version and `{1}` the count of numbers before its trail.
fn about_state(pattern: &str) -> String {
    fill(pattern, &[STATE_VERSION.to_string(), STATE_FIELDS.to_string()])
}
