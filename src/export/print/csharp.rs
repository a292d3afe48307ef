//! C# 6, which Unity and Godot both take.

use super::{AXES, C_FAMILY, Printer, Syntax, commented, each, only_if};
use crate::export::code::{Agent, BuiltIn, Constant, Field, Method, Native, Role, Type};
use crate::export::identifiers::{camel_case, pascal_case};

pub(super) const SYNTAX: Syntax = Syntax {
    method_depth: 2,
    open: "\n{",
    else_if_head: "}\nelse if ({0})",
    else_head: "}\nelse",
    // A constant would hide the types that the file uses, and the members of `object`.
    reserved: "Advance Key Dictionary Func Math System \
               Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString",
    ..C_FAMILY
};

const USAGE: &str = "\
Godot's TileMap agrees; Unity's Tilemap has y upward, so negate y on the way in and out.

    int CellAt(int x, int y) { ... } // Agent.Wall, a kind from below or a penalty from 0 to 9;
                                     // Agent.Wall outside the level
    var agent = new Agent(CellAt, startX, startY, goalX, goalY);
    Step step = agent.Advance();     // one move or turn; agent.X and agent.Y follow it
";
const CHASE: &str = "    agent.Chase(playerX, playerY);   // before every step, if the goal keeps moving\n";

const CONSTRUCTOR: &str = "\
/// <summary>Many agents can share one cellAt.</summary>
public Agent(Func<int, int, int> cellAt, int x, int y, int goalX, int goalY)
{
    this.cellAt = cellAt;
    this.goalX = goalX;
    this.goalY = goalY;
    MoveTo(x, y, 0);
}
";

const TRAIL_KEY: &str = "
// The multiplier is odd and large, so that the keys of nearby cells hash apart.
private static long Key(int x, int y)
{
    return x + y * 2654435761L;
}
";

pub(super) struct CSharp<'a>(pub &'a Agent);

impl CSharp<'_> {
    fn constant(&self, constant: &Constant) -> String {
        let (name, of) = (pascal_case(&constant.name), Self::type_name(constant.of));
        let (comment, values) = (documentation(&constant.comment, false), self.list(&constant.values));
        match constant.values.len() {
            1 => format!("{comment}private const {of} {name} = {values};\n"),
            _ => format!("{comment}private static readonly {of}[] {name} = {{ {values} }};\n"),
        }
    }

    fn field(&self, field: &Field) -> String {
        let (name, of) = (self.name(Role::Field, &field.name), Self::type_name(field.of));
        let declaration = match field.of {
            _ if field.is_public => format!("public {of} {name} {{ get; private set; }}\n"),
            Type::Trail => format!("private readonly {of} {name} = new {of}();\n"),
            // Without a value, a flag that nothing sets would draw a warning.
            Type::Bool => format!("private {of} {name} = false;\n"),
            _ => format!("private {of} {name};\n"),
        };
        documentation(&field.comment, field.is_public) + &declaration
    }
}

fn documentation(comment: &[String], is_public: bool) -> String {
    match comment {
        [line] if is_public => format!("/// <summary>{line}</summary>\n"),
        [_, ..] if is_public => format!("/// <summary>\n{}/// </summary>\n", commented("///", comment)),
        _ => commented("//", comment),
    }
}

impl Printer for CSharp<'_> {
    const SYNTAX: Syntax = SYNTAX;

    fn file(&self) -> String {
        let (agent, has_trail) = (self.0, self.0.field("trail").is_some());
        let summary = commented("//", &agent.summary);
        let usage = format!("{AXES}\n{USAGE}{}{}", only_if(agent.guarded, CHASE), self.notes(agent));
        let usage = commented("//", usage.lines());
        let collections = only_if(has_trail, "using System.Collections.Generic;\n");
        let steps = each(&agent.steps, |step| documentation(&step.comment, true) + &pascal_case(&step.name) + ",\n");
        let kinds =
            each(&agent.kinds, |kind| format!("public const int {} = {};\n", pascal_case(&kind.name), kind.code));
        let constants = each(&agent.constants, |constant| self.constant(constant));
        let fields = |public| each(agent.fields.iter().filter(|f| f.is_public == public), |field| self.field(field));
        let (properties, fields) = (fields(true), fields(false));
        let (methods, key) = (self.methods(agent), only_if(has_trail, TRAIL_KEY));
        let members = format!(
            "\
public const int Wall = -1;
{kinds}
{constants}
{properties}
private readonly Func<int, int, int> cellAt;
{fields}
{CONSTRUCTOR}{methods}{key}"
        );
        let (step, class) =
            (Self::block("public enum Step", &steps), Self::block("public sealed class Agent", &members));
        let types = format!("/// <summary>What the agent did on one call of Advance.</summary>\n{step}\n{class}");
        let namespace = Self::block("namespace Hampton", &types);
        format!(
            "\
// A pathfinder exported by hampton. It has no dependencies, and suits Unity and Godot.
//
{summary}//
{usage}
using System;
{collections}
{namespace}"
        )
    }

    fn method(&self, method: &Method, body: &str) -> String {
        let access = if method.is_public { "public" } else { "private" };
        let (result, name) = (method.returns.map_or("void", Self::type_name), self.name(Role::Method, &method.name));
        let parameter = |(name, of): &(String, Type)| format!("{} {}", Self::type_name(*of), camel_case(name));
        let parameters = method.parameters.iter().map(parameter).collect::<Vec<_>>().join(", ");
        let head = format!("{access} {result} {name}({parameters})");
        documentation(&method.comment, method.is_public) + &Self::block(&head, body)
    }

    fn name(&self, role: Role, name: &str) -> String {
        match role {
            // A method called `Step` would hide the type.
            Role::Method if name == "step" => "Advance".to_owned(),
            Role::Field if self.0.is_public(name) => pascal_case(name),
            Role::Local | Role::Field => camel_case(name),
            Role::Method | Role::Constant | Role::Kind => pascal_case(name),
            Role::Step => format!("Step.{}", pascal_case(name)),
        }
    }

    fn type_name(of: Type) -> &'static str {
        match of {
            Type::Int | Type::Way | Type::Cell => "int",
            Type::Bool => "bool",
            Type::Step => "Step",
            Type::Trail => "Dictionary<long, int>",
        }
    }

    fn built_in(function: BuiltIn) -> &'static str {
        match function {
            BuiltIn::Abs => "Math.Abs({0})",
            BuiltIn::Min => "Math.Min({0}, {1})",
            BuiltIn::Wrap => "{0} & 3",
            BuiltIn::WrapEighths => "{0} & 7",
            BuiltIn::World => "cellAt({0}, {1})",
        }
    }

    fn native(&self, native: Native) -> String {
        match native {
            Native::CheckPositions => String::new(),
            Native::ReturnPenalty => {
                let kinds = each(&self.0.kinds, |kind| {
                    format!("if (cell == {}) return {};\n", pascal_case(&kind.name), self.expression(&kind.penalty))
                });
                format!(
                    "int cell = cellAt(x, y);\nif (cell == Wall) return Blocked;\n{kinds}return Math.Min(cell, 9);\n"
                )
            }
            Native::ReturnVisits => {
                "int count;\nreturn trail.TryGetValue(Key(x, y), out count) ? count : 0;\n".to_owned()
            }
            Native::AddVisit => "trail[Key(X, Y)] = VisitsAt(X, Y) + 1;\n".to_owned(),
            Native::ClearTrail => "trail.Clear();\n".to_owned(),
        }
    }

    fn dispatch(&self, index: &str, methods: &[String]) -> String {
        let call = |number: usize| self.call(&methods[number], &[]);
        let cases = each(1..methods.len(), |number| format!("case {number}: return {};\n", call(number)));
        Self::block(&format!("switch ({index})"), &format!("{cases}default: return {};\n", call(0)))
    }
}
