//! `GDScript`, in the part that Godot 3 and Godot 4 share.
//!
//! They have no kind of function value in common, so the game's look-up is a method of an object. They name their
//! base class differently, so the script takes the default.

use super::body::Writer;
use super::printer::Printer;
use super::python::Python;
use super::syntax::Syntax;
use super::text::{commented, each, only_if};
use crate::export::code::{Agent, Method, Native, Role, Statement, Type};

const USAGE: &str = "
    func cell_at(x: int, y: int) -> int:
        ...  # {0}.WALL, a kind from below or a penalty from 0 to 9; {0}.WALL outside the level

    var agent = {0}.new(self, start_x, start_y, goal_x, goal_y)  # self has cell_at
    var move = agent.move_toward(target_x, target_y)  # one game turn; agent.x and agent.y follow it
    var step = agent.step()  # or: one move or turn on the spot, toward the goal
";

const CONSTRUCTOR: &str = "\
## Many agents can share one level, which is any object with a method cell_at(x, y).
func _init(level: Object, start_x: int, start_y: int, goal_x: int, goal_y: int) -> void:
\t_level = level
\tset_goal(goal_x, goal_y)
\tmove_to(start_x, start_y, 0)
";

const CHECK_STATE: &str = "\
if state.size() < {1} or state[0] != {0} or (state.size() - {1}) % 3 != 0:
\treturn false
";

const SAVE_TRAIL: &str = "\
var state: Array = [
{2}]
for cell in _trail:
\tfor number in [cell.x, cell.y, _trail[cell]]:
\t\tstate.append(int(number))
return state
";

const LOAD_TRAIL: &str = "\
_trail.clear()
for at in range({1}, state.size(), 3):
\t_trail[Vector2(state[at], state[at + 1])] = int(state[at + 2])
";

pub(super) struct GdScript<'a>(pub &'a Agent);

impl Printer for GdScript<'_> {
    const SYNTAX: Syntax = Syntax {
        indent: "\t",
        method_depth: 0,
        constant_local: "var {0}: {1} = ",
        mutable_local: "var {0}: {1} = ",
        loop_head: "while true",
        booleans: ["false", "true"],
        step_equality: ["==", "!="],
        abs: "int(abs({0}))",
        min: "int(min({0}, {1}))",
        wrap: "{0} & 3",
        wrap_eighths: "{0} & 7",
        world: "_level.cell_at({0}, {1})",
        // Godot reads every number of a JSON file as a float.
        saved: "int(state[{0}])",
        price: "\t{0}: {1},\n",
        reserved: "INF NAN PI TAU PENALTIES",
        ..Python::SYNTAX
    };

    fn file(&self) -> String {
        let (agent, class) = (self.0, self.0.class());
        let writer = Writer { printer: self, agent };
        let preface = writer.preface(USAGE);
        let enums = writer.enums("## {1}\nenum {0} {\n{2}}\n\n", "{0},\n");
        let kinds = writer.kinds("const {0} = {1}\n");
        let constants = writer.constants("const {0} = {1}\n", "const {0} = [{1}]\n");
        let (penalties, fields) = (writer.prices(), writer.fields("var {0}: {2} = {1}\n"));
        let methods = writer.methods();
        format!(
            "\
# gdlint: disable=max-returns,max-line-length,max-file-lines
# A pathfinder exported by hampton, for Godot 4 and Godot 3. It has no dependencies.
#
{preface}class_name {class}

{enums}const WALL = -1
{kinds}
{constants}const PENALTIES = {{
\tWALL: BLOCKED,
{penalties}}}

{fields}var _level: Object


{CONSTRUCTOR}{methods}"
        )
    }

    fn method(&self, method: &Method, body: &str) -> String {
        let parameter =
            |(name, of): &(String, Type)| format!("{}: {}", self.name(Role::Local, name), Self::type_name(*of));
        let parameters = method.parameters.iter().map(parameter).collect::<Vec<_>>().join(", ");
        let (name, result) = (self.name(Role::Method, &method.name), method.returns.map_or("void", Self::type_name));
        let ending = match (method.body.last(), method.returns) {
            (None, _) => "pass\n",
            (Some(Statement::Loop(_)), Some(Type::Bool)) => "return false  # Never reached, but Godot cannot tell.\n",
            (Some(Statement::Loop(_)), _) => "return 0  # Never reached, but Godot cannot tell.\n",
            _ => "",
        };
        let function = Self::block(&format!("func {name}({parameters}) -> {result}"), &format!("{body}{ending}"));
        format!("\n{}{function}", Self::documentation(&method.comment, method.is_public))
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
            Type::Int | Type::Way | Type::Cell | Type::Step | Type::Move => "int",
            Type::Bool => "bool",
            Type::Trail => "Dictionary",
            Type::State => "Array",
        }
    }

    fn native(native: Native) -> impl AsRef<str> {
        match native {
            Native::CheckWhole => "",
            Native::ReturnPenalty => "return PENALTIES.get(cell, int(min(cell, 9)))\n",
            Native::ReturnVisits => "return _trail.get(Vector2(p_x, p_y), 0)\n",
            Native::AddVisit => "_trail[Vector2(x, y)] = _visits_at(x, y) + 1\n",
            Native::ClearTrail => "_trail.clear()\n",
            Native::ReturnState => "return [\n{2}]\n",
            Native::ReturnStateAndTrail => SAVE_TRAIL,
            Native::CheckState => CHECK_STATE,
            Native::LoadTrail => LOAD_TRAIL,
        }
    }

    fn dispatch(&self, index: &str, methods: &[String]) -> String {
        let call = |number: usize| format!("return {}\n", self.call(&methods[number], &[]));
        let cases = each(1..methods.len(), |number| Self::block(&number.to_string(), &call(number)));
        Self::block(&format!("match {index}"), &cases) + &call(0)
    }
}
