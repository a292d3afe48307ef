//! `GDScript`, in the part that Godot 3 and Godot 4 share.
//!
//! They have no kind of function value in common, so the game's look-up is a method of an object. They name their
//! base class differently, so the script takes the default.

use super::body::Writer;
use super::printer::Printer;
use super::python::Python;
use super::syntax::Syntax;
use super::text::{commented, each, fill, only_if};
use crate::export::code::{Agent, Method, Role, Statement, Type};

const USAGE: &str = "
    func cell_at(x: int, y: int) -> int:
        ...  # {0}.WALL, a kind from below or a penalty from 0 to 9; {0}.WALL outside the level

    var agent = {0}.new(self, start_x, start_y, goal_x, goal_y{1})  # self has cell_at
    var move = agent.move_toward(target_x, target_y)  # one game turn; agent.x and agent.y follow it
    var step = agent.step()  # or: one move or turn on the spot, toward the goal
";

const CONSTRUCTOR: &str = "\
## Many agents can share one level, which is any object with a method cell_at(x, y).
func _init(level: Object, start_x: int, start_y: int, goal_x: int, goal_y: int{0}) -> void:
\t_level = level
{1}\t_begin(start_x, start_y, goal_x, goal_y)


func _coordinate(number: int) -> int:
\treturn int(max(-FURTHEST, min(number, FURTHEST)))


# Godot reads every number of a JSON file as a float.
func _whole(number) -> bool:
\treturn typeof(number) == TYPE_INT or (number is float and number == floor(number))
";

const BRAIN: [&str; 2] = [", brain: int", "\t_brain = brain\n"];

const GROUND: &str = "\
if typeof(cell) != TYPE_INT and not _whole(cell):
\treturn BLOCKED
if cell >= 0 and cell <= 9:
\treturn int(cell)
";

// Every type from `TYPE_ARRAY` on is a kind of array.
const REFUSE_OTHER_DATA: &str = "\
if typeof(state) < TYPE_ARRAY:
\treturn false
for number in state:
\tif not _whole(number):
\t\treturn false
";

const SAVE_TRAIL: &str = "\
var state: Array = [
{0}]
{1}for cell in _trail:
\tvar row := int(round(cell / 61000003.0))
\tfor number in [cell - row * 61000003, row, _trail[cell]]:
\t\tstate.append(number)
return state
";

const BORROW_MEMORY: &str = "\
# Godot 3 can only tell whether two arrays are one by changing the first.
var own: Array = _cells
own.append(0)
var length: int = other._cells.size()
own.pop_back()
if other._cells.size() == length:
\t_cells = other._cells
\t_join_memory(own)
";

const ROUTES: &str = "

func _scaled(a: int, b: int) -> int:
\treturn int(min(a * b / ONE_WHOLE, LARGEST_NUMBER))


func _reserve(list: Array, length: int) -> void:
\twhile list.size() < length:
\t\tlist.append(0)
";

pub(super) struct GdScript<'a>(pub &'a Agent);

impl Printer for GdScript<'_> {
    const EMPTY_LIST: &'static str = "[]";
    const SYNTAX: Syntax = Syntax {
        indent: "\t",
        method_depth: 0,
        constant_local: "var {0}{2} = ",
        mutable_local: "var {0}{2} = ",
        joins_assignments: false,
        choice: None,
        loop_head: "while true",
        booleans: ["false", "true"],
        step_equality: ["==", "!="],
        abs: "int(abs({0}))",
        min: "int(min({0}, {1}))",
        max: "int(max({0}, {1}))",
        quarters: "{0} & 3",
        cell_at: "_level.cell_at({0}, {1})",
        call_game: "_level.call_game({0})",
        gives_game: "the level's method call_game",
        // One exact number for each cell, which a `Vector2` is not.
        visits: "{0}.get({1} + {2} * 61000003, 0)",
        set_visits: "{0}[{1} + {2} * 61000003] = {3}",
        quotient: "{0} / {1}",
        save_cells: "for at in range(_memory_length()):\n\tstate.append(_saved_of_memory(at))\n",
        borrow_memory: BORROW_MEMORY,
        saved: "int(state[{0}])",
        return_penalty_of_ground: GROUND,
        refuse_other_data: REFUSE_OTHER_DATA,
        return_state: ["return [\n{0}]\n", SAVE_TRAIL],
        reserved: "INF NAN PI TAU",
        ..Python::SYNTAX
    };

    fn file(&self) -> String {
        let (agent, class) = (self.0, self.0.class());
        let writer = Writer { printer: self, agent };
        let preface = writer.preface(USAGE);
        let enums = writer.enums("## {1}\nenum {0} {\n{2}}\n\n", "{0},\n");
        let kinds = writer.kinds("const {0} = {1}\n");
        let constants = writer.constants("const {0} = {1}\n", "const {0} = [{1}]\n");
        let fields = writer.fields("var {0}: {2} = {1}\n");
        let constructor = fill(CONSTRUCTOR, &BRAIN.map(|part| only_if(agent.has_brains(), part)))
            + only_if(agent.has_routes(), ROUTES);
        let methods = writer.methods();
        format!(
            "\
# gdlint: disable=max-returns,max-line-length,max-file-lines
# A pathfinder exported by hampton, for Godot 4 and Godot 3. It has no dependencies.
#
{preface}class_name {class}

{enums}const WALL = -1
{kinds}
{constants}
{fields}var _level: Object


{constructor}{methods}"
        )
    }

    fn method(&self, method: &Method, body: &str) -> String {
        let parameter = |(name, of): &(String, Type)| self.name(Role::Local, name) + &Self::annotation(*of);
        let parameters = method.parameters.iter().map(parameter).collect::<Vec<_>>().join(", ");
        let (name, result) = (self.name(Role::Method, &method.name), method.returns.map_or("void", Self::type_name));
        let ending = match (method.body.last(), method.returns) {
            (None, _) => "pass\n",
            (Some(Statement::Loop(_)), Some(Type::Bool)) => "return false  # Never reached, but Godot cannot tell.\n",
            (Some(Statement::Loop(_)), _) => "return 0  # Never reached, but Godot cannot tell.\n",
            _ => "",
        };
        let function = Self::block(&format!("func {name}({parameters}) -> {result}"), &format!("{body}{ending}"));
        format!("\n{}{function}", Self::documentation(&method.comment, self.0.is_public(&method.name)))
    }

    fn documentation(comment: &[String], is_public: bool) -> String {
        commented(if is_public { "##" } else { "#" }, comment)
    }

    fn name(&self, role: Role, name: &str) -> String {
        match role {
            // Godot warns of a local that hides a member.
            Role::Local => only_if(self.0.is_public(name), "p_").to_owned() + name,
            Role::Field | Role::Method => self.0.member(name),
            Role::Constant | Role::Kind => name.to_uppercase(),
            Role::Variant(of) => format!("{of}.{}", name.to_uppercase()),
        }
    }

    fn type_name(of: Type) -> &'static str {
        match of {
            // Godot 3 does not take an enum as a type.
            Type::Int | Type::Index | Type::Cell | Type::Step | Type::Move | Type::Brain | Type::Word => "int",
            Type::Bool => "bool",
            Type::Trail => "Dictionary",
            Type::Agent => "Object",
            Type::State | Type::List => "Array",
        }
    }

    /// A cell or a state that comes from the game may be anything, and must not be converted before it is checked.
    fn annotation(of: Type) -> String {
        only_if(![Type::Cell, Type::State, Type::Agent].contains(&of), &format!(": {}", Self::type_name(of))).to_owned()
    }

    fn outside_name(&self, role: Role, name: &str) -> String {
        format!("{}.{}", self.0.class(), self.name(role, name))
    }

    fn dispatch(&self, index: &str, methods: &[String]) -> String {
        let call = |number: usize| format!("return {}\n", self.call(&methods[number], &[]));
        let cases = each(1..methods.len(), |number| Self::block(&number.to_string(), &call(number)));
        Self::block(&format!("match {index}"), &cases) + &call(0)
    }
}
