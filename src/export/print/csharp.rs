//! C# 6, which Unity and Godot both take.

use super::body::Writer;
use super::printer::Printer;
use super::syntax::{C_FAMILY, Syntax};
use super::text::{commented, each, fill, only_if};
use crate::export::code::{Agent, Field, Method, Native, Role, Type};
use crate::export::identifiers::{camel_case, pascal_case};

const USAGE: &str = "\
Godot's TileMap agrees; Unity's Tilemap has y upward, so negate y on the way in and out.

    using Hampton;
    int CellAt(int x, int y) { ... } // {0}.Wall, a kind from below or a penalty from 0 to 9;
                                     // {0}.Wall outside the level
    var agent = new {0}(CellAt, startX, startY, goalX, goalY);
    Move move = agent.MoveToward(targetX, targetY); // one game turn; agent.X and agent.Y follow it
    Step step = agent.Advance();     // or: one move or turn on the spot, toward the goal
";

const CHECK_STATE: &str =
    "if (state == null || state.Length < {1} || state[0] != {0} || (state.Length - {1}) % 3 != 0) return false;\n";

const SAVE_TRAIL: &str = "\
var state = new List<int>
{
{2}};
foreach (var cell in trail)
{
    long y = (long)Math.Round((double)cell.Key / Key(0, 1));
    state.AddRange(new[] { (int)(cell.Key - y * Key(0, 1)), (int)y, cell.Value });
}
return state.ToArray();
";

const LOAD_TRAIL: &str = "\
trail.Clear();
for (int at = {1}; at < state.Length; at += 3) trail[Key(state[at], state[at + 1])] = state[at + 2];
";

const CONSTRUCTOR: &str = "\
/// <summary>Many agents can share one cellAt.</summary>
public {0}(Func<int, int, int> cellAt, int x, int y, int goalX, int goalY)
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
    fn field(&self, field: &Field) -> String {
        let (name, of) = (self.name(Role::Field, &field.name), Self::type_name(field.of));
        let declaration = match field.of {
            _ if field.is_public => format!("public {of} {name} {{ get; private set; }}\n"),
            Type::Trail => format!("private readonly {of} {name} = new {of}();\n"),
            // Without a value, a flag that nothing sets would draw a warning.
            Type::Bool => format!("private {of} {name} = false;\n"),
            _ => format!("private {of} {name};\n"),
        };
        Self::documentation(&field.comment, field.is_public) + &declaration
    }
}

impl Printer for CSharp<'_> {
    const SYNTAX: Syntax = Syntax {
        method_depth: 2,
        open: "\n{",
        else_if_head: "}\nelse if ({0})",
        else_head: "}\nelse",
        abs: "Math.Abs({0})",
        min: "Math.Min({0}, {1})",
        bit: "{0} ? 1 : 0",
        // A constant would hide the types that the file uses, and the members of `object`.
        reserved: "Advance Key Dictionary Func List Math System \
                   Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString",
        ..C_FAMILY
    };

    fn file(&self) -> String {
        let (agent, has_trail) = (self.0, self.0.has_trail());
        let writer = Writer { printer: self, agent };
        // From outside, a class's name alone would mean the namespace of that name.
        let outside = agent.name.as_ref().map_or(USAGE.to_owned(), |name| {
            USAGE
                .replace("    using Hampton;\n", "")
                .replace("{0}", &format!("{name}.{name}"))
                .replace("Move move", "var move")
                .replace("Step step", "var step")
        });
        let (preface, constructor) = (writer.preface(&outside), fill(CONSTRUCTOR, &[agent.class()]));
        let collections = only_if(has_trail, "using System.Collections.Generic;\n");
        let enums = writer.enums("/// <summary>{1}</summary>\npublic enum {0}\n{\n{2}}\n\n", "{0},\n");
        let kinds = writer.kinds("public const int {0} = {1};\n");
        let constants =
            writer.constants("private const {2} {0} = {1};\n", "private static readonly {2}[] {0} = { {1} };\n");
        let fields = |public| each(agent.fields.iter().filter(|f| f.is_public == public), |field| self.field(field));
        let (properties, fields) = (fields(true), fields(false));
        let (methods, key) = (writer.methods(), only_if(has_trail, TRAIL_KEY));
        let members = format!(
            "\
public const int Wall = -1;
{kinds}
{constants}
{properties}
private readonly Func<int, int, int> cellAt;
{fields}
{constructor}{methods}{key}"
        );
        let types = enums + &Self::block(&format!("public sealed class {}", agent.class()), &members);
        let namespace = Self::block(&format!("namespace {}", agent.name.as_deref().unwrap_or("Hampton")), &types);
        format!(
            "\
// A pathfinder exported by hampton. It has no dependencies, and suits Unity and Godot.
//
{preface}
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
        Self::documentation(&method.comment, method.is_public) + &Self::block(&head, body)
    }

    fn documentation(comment: &[String], is_public: bool) -> String {
        match comment {
            [line] if is_public => format!("/// <summary>{line}</summary>\n"),
            [_, ..] if is_public => format!("/// <summary>\n{}/// </summary>\n", commented("///", comment)),
            _ => commented("//", comment),
        }
    }

    fn name(&self, role: Role, name: &str) -> String {
        match role {
            // A method called `Step` would hide the type.
            Role::Method if name == "step" => "Advance".to_owned(),
            Role::Field if self.0.is_public(name) => pascal_case(name),
            Role::Local | Role::Field => camel_case(name),
            Role::Method | Role::Constant | Role::Kind => pascal_case(name),
            Role::Variant(of) => format!("{of}.{}", pascal_case(name)),
        }
    }

    fn type_name(of: Type) -> &'static str {
        match of {
            Type::Int | Type::Way | Type::Cell => "int",
            Type::Bool => "bool",
            Type::Step => "Step",
            Type::Move => "Move",
            Type::State => "int[]",
            Type::Trail => "Dictionary<long, int>",
        }
    }

    fn native(native: Native) -> impl AsRef<str> {
        match native {
            Native::CheckWhole => "",
            Native::ReturnPenalty => "if (cell == Wall) return Blocked;\n{3}return Math.Min(cell, 9);\n",
            Native::ReturnVisits => "int count;\nreturn trail.TryGetValue(Key(x, y), out count) ? count : 0;\n",
            Native::AddVisit => "trail[Key(X, Y)] = VisitsAt(X, Y) + 1;\n",
            Native::ClearTrail => "trail.Clear();\n",
            Native::ReturnState => "return new[]\n{\n{2}};\n",
            Native::ReturnStateAndTrail => SAVE_TRAIL,
            Native::CheckState => CHECK_STATE,
            Native::LoadTrail => LOAD_TRAIL,
        }
    }
}
