//! C# 6, which Unity and Godot both take.

use super::body::Writer;
use super::printer::Printer;
use super::syntax::{C_FAMILY, Syntax};
use super::text::{commented, each, fill, only_if};
use crate::export::code::{Agent, Field, MEMORY, Method, Role, Type};
use crate::export::identifiers::{camel_case, pascal_case};

const USAGE: &str = "\
Godot's TileMap agrees; Unity's Tilemap has y upward, so negate y on the way in and out.

    int CellAt(int x, int y) { ... } // Hampton.{0}.Wall, a kind from below or a penalty from 0 to 9;
                                     // Hampton.{0}.Wall outside the level
    var agent = new Hampton.{0}(CellAt, startX, startY, goalX, goalY{1});
    var move = agent.MoveToward(targetX, targetY); // one game turn; agent.X and agent.Y follow it
    var step = agent.Advance();      // or: one move or turn on the spot, toward the goal
";

const SAVE_TRAIL: &str = "\
var state = new List<int>
{
{0}};
{1}foreach (var cell in trail)
{
    long y = (long)Math.Round((double)cell.Key / Key(0, 1));
    state.AddRange(new[] { (int)(cell.Key - y * Key(0, 1)), (int)y, cell.Value });
}
return state.ToArray();
";

const CONSTRUCTOR: &str = "\
/// <summary>Many agents can share one cellAt.</summary>
public {0}(Func<int, int, int> cellAt, int x, int y, int goalX, int goalY{1})
{
    this.cellAt = cellAt;
{2}    Begin(x, y, goalX, goalY);
}

private static int Coordinate(int number)
{
    return Math.Max(-Furthest, Math.Min(number, Furthest));
}
";

const BRAIN: [&str; 3] = [", Brain brain", "    this.brain = (int)brain;\n", ""];
const GAME: [&str; 3] = [
    ",\n    Func<Word, bool> callGame",
    "    this.callGame = callGame;\n",
    "private readonly Func<Word, bool> callGame;\n",
];

const TRAIL: &str = "
// The multiplier is odd and large, so that the keys of nearby cells hash apart.
private static long Key(int x, int y)
{
    return x + y * 2654435761L;
}

private int VisitsAt(int x, int y)
{
    int count;
    return trail.TryGetValue(Key(x, y), out count) ? count : 0;
}
";

const ROUTES: &str = "
private static int ScaledProduct(int a, int b)
{
    return (int)Math.Min((long)a * b / OneWhole, LargestNumber);
}

private static void ReserveRoom(ref int[] list, int length)
{
    if (list.Length < length) Array.Resize(ref list, length + length / 2);
}
";

pub(super) struct CSharp<'a>(pub &'a Agent);

impl CSharp<'_> {
    fn field(&self, field: &Field) -> String {
        let (name, of) = (self.name(Role::Field, &field.name), Self::type_name(field.of));
        let is_public = self.0.is_public(&field.name);
        let declaration = match field.of {
            _ if is_public => format!("public {of} {name} {{ get; private set; }}\n"),
            Type::Trail => format!("private readonly {of} {name} = new {of}();\n"),
            // A list grows by being replaced, so agents share a box that holds it.
            Type::List if field.name == MEMORY => format!("private {of}[] {MEMORY} = {{ new int[0] }};\n"),
            Type::List => format!("private {of} {name} = new int[0];\n"),
            // Without a value, a flag that nothing sets would draw a warning.
            Type::Bool => format!("private {of} {name} = false;\n"),
            _ => format!("private {of} {name};\n"),
        };
        Self::documentation(&field.comment, is_public) + &declaration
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
        max: "Math.Max({0}, {1})",
        bit: "({0} ? 1 : 0)",
        coordinate: "Coordinate({0})",
        visits: "VisitsAt({1}, {2})",
        set_visits: "{0}[Key({1}, {2})] = {3}",
        clear_trail: "{0}.Clear()",
        scaled: "ScaledProduct({0}, {1})",
        reserve: "ReserveRoom(ref {0}, {1})",
        length: "{0}.Length",
        save_cells: "for (int at = 0; at < MemoryLength(); at++) state.Add(SavedOfMemory(at));\n",
        borrow_memory: "int[] own = cells[0];\nif (other.cells == cells) return;\ncells = other.cells;\nJoinMemory(own);\n",
        return_state: ["return new[]\n{\n{0}};\n", SAVE_TRAIL],
        // A constant would hide the types that the file uses, and the members of `object`.
        reserved: "Advance Coordinate Key ReserveRoom ScaledProduct VisitsAt Dictionary Func List Math System \
                   Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString",
        ..C_FAMILY
    };

    fn file(&self) -> String {
        let (agent, has_trail) = (self.0, self.0.has_trail());
        let writer = Writer { printer: self, agent };
        let [parameter, assignment, game] = writer.options(BRAIN, GAME);
        let preface = writer.preface(USAGE);
        let constructor = fill(CONSTRUCTOR, &[agent.class(), &parameter, &assignment]);
        let collections = only_if(has_trail, "using System.Collections.Generic;\n");
        let enums = writer.enums("/// <summary>{1}</summary>\npublic enum {0}\n{\n{2}}\n\n", "{0},\n");
        let kinds = writer.kinds("public const int {0} = {1};\n");
        let constants =
            writer.constants("private const {2} {0} = {1};\n", "private static readonly {2}[] {0} = { {1} };\n");
        let fields =
            |public| each(agent.fields.iter().filter(|f| agent.is_public(&f.name) == public), |f| self.field(f));
        let (properties, fields) = (fields(true), fields(false));
        let methods = writer.methods();
        let trail = only_if(has_trail, TRAIL).to_owned() + only_if(agent.has_routes(), ROUTES);
        // Several files share the namespace, so a class with a name of its own holds its enums.
        let (outer, inner) = if agent.name.is_some() { ("", &*enums) } else { (&*enums, "") };
        let members = format!(
            "\
{inner}public const int Wall = -1;
{kinds}
{constants}
{properties}
private readonly Func<int, int, int> cellAt;
{game}{fields}
{constructor}{methods}{trail}"
        );
        let class = Self::block(&format!("public sealed class {}", agent.class()), &members);
        // Inside the namespace, these come before any of the game's own classes, such as a `Math`.
        let namespace = Self::block("namespace Hampton", &format!("using System;\n{collections}\n{outer}{class}"));
        format!(
            "\
// A pathfinder exported by hampton. It has no dependencies, and suits Unity and Godot.
//
{preface}
{namespace}"
        )
    }

    fn method(&self, method: &Method, body: &str) -> String {
        let is_public = self.0.is_public(&method.name);
        let access = if is_public { "public" } else { "private" };
        let (result, name) = (method.returns.map_or("void", Self::type_name), self.name(Role::Method, &method.name));
        let parameter = |(name, of): &(String, Type)| format!("{} {}", self.0.type_name::<Self>(*of), camel_case(name));
        let parameters = method.parameters.iter().map(parameter).collect::<Vec<_>>().join(", ");
        let head = format!("{access} {result} {name}({parameters})");
        Self::documentation(&method.comment, is_public) + &Self::block(&head, body)
    }

    fn documentation(comment: &[String], is_public: bool) -> String {
        match comment {
            [line] if is_public && line.len() < 80 => format!("/// <summary>{line}</summary>\n"),
            [_, ..] if is_public => format!("/// <summary>\n{}/// </summary>\n", commented("///", comment)),
            _ => commented("//", comment),
        }
    }

    fn name(&self, role: Role, name: &str) -> String {
        match role {
            // A method called `Step` would hide the type.
            Role::Method if name == "step" => "Advance".to_owned(),
            Role::Field if name == MEMORY => format!("{MEMORY}[0]"),
            Role::Field if self.0.is_public(name) => pascal_case(name),
            Role::Local | Role::Field => camel_case(name),
            Role::Method | Role::Constant | Role::Kind => pascal_case(name),
            Role::Variant(of) => format!("{of}.{}", pascal_case(name)),
        }
    }

    fn type_name(of: Type) -> &'static str {
        match of {
            Type::Int | Type::Index | Type::Cell => "int",
            Type::Bool => "bool",
            Type::Step | Type::Move | Type::Brain | Type::Word | Type::Agent => of.name(),
            Type::State | Type::List => "int[]",
            Type::Trail => "Dictionary<long, int>",
        }
    }

    fn outside_name(&self, role: Role, name: &str) -> String {
        format!("Hampton.{}{}", each(&self.0.name, |class| format!("{class}.")), self.name(role, name))
    }
}
