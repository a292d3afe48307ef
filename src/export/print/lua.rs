//! Lua, from 5.1 to 5.4. The module is the class, and holds the constants too.

use super::body::Writer;
use super::printer::Printer;
use super::syntax::{C_FAMILY, Syntax};
use super::text::{commented, each, fill};
use crate::export::code::{Agent, Method, Native, Role, Type};

const USAGE: &str = r#"
    local {0} = require("agent")
    local function cell_at(x, y) ... end -- {0}.WALL, a kind from below or a penalty from 0 to 9;
                                         -- {0}.WALL outside the level
    local agent = {0}.new(cell_at, start_x, start_y, goal_x, goal_y)
    local move = agent:move_toward(target_x, target_y) -- one game turn; agent.x and agent.y follow it
    local step = agent:step() -- or: one move or turn on the spot, toward the goal
"#;

const CONSTRUCTOR: &str = "\
-- Many agents can share one cell_at.
function {0}.new(cell_at, x, y, goal_x, goal_y)
  local self = setmetatable({}, {0})
  self._cell_at = cell_at
{1}  self:set_goal(goal_x, goal_y)
  self:move_to(x, y, 0)
  return self
end
";

const CHECK_WHOLE: &str = r#"if x % 1 ~= 0 or y % 1 ~= 0 then
  error("positions count whole cells: round them with math.floor", 3)
end
"#;

const ADD_VISIT: &str = "\
local row = self._trail[self.y] or {}
self._trail[self.y] = row
row[self.x] = (row[self.x] or 0) + 1
";

const CHECK_STATE: &str = "\
if state[1] ~= {0} or #state < {1} or (#state - {1}) % 3 ~= 0 then
  return false
end
";

const SAVE_TRAIL: &str = "\
local state = {
{2}}
for y, row in pairs(self._trail) do
  for x, count in pairs(row) do
    local at = #state
    state[at + 1], state[at + 2], state[at + 3] = x, y, count
  end
end
return state
";

const LOAD_TRAIL: &str = "\
self._trail = {}
for at = {1} + 1, #state, 3 do
  local row = self._trail[state[at + 1]] or {}
  self._trail[state[at + 1]] = row
  row[state[at]] = state[at + 2]
end
";

pub(super) struct Lua<'a>(pub &'a Agent);

impl Printer for Lua<'_> {
    const SYNTAX: Syntax = Syntax {
        indent: "  ",
        method_depth: 0,
        comment: "--",
        end: "",
        open: "",
        close: "end\n",
        constant_local: "local {0} = ",
        mutable_local: "local {0} = ",
        add: "{0} = {0} + {1}",
        if_head: "if {0} then",
        else_if_head: "elseif {0} then",
        else_head: "else",
        for_head: "for {0} = 0, {2} do",
        loop_head: "while true do",
        has_short_if: false,
        not: "not ",
        and: "and",
        or: "or",
        equality: ["==", "~="],
        step_equality: ["==", "~="],
        abs: "math.abs({0})",
        min: "math.min({0}, {1})",
        wrap: "{0} % 4",
        wrap_eighths: "{0} % 8",
        world: "self._cell_at({0}, {1})",
        bit: "{0} and 1 or 0",
        // A reader of JSON may give 3.0 for 3, which Lua 5.3 would go on printing so.
        saved: "math.floor(state[{0} + 1])",
        price: "  [{0}] = {1},\n",
        reserved: "PARTS PENALTIES",
        ..C_FAMILY
    };

    fn file(&self) -> String {
        let (agent, class) = (self.0, self.0.class());
        let writer = Writer { printer: self, agent };
        let preface = writer.preface(USAGE);
        let kinds = writer.kinds("{0} = {1}\n");
        let declaration = "-- {1}\nlocal {0} = {\n{2}}\n".to_owned() + class + ".{0} = {0}\n\n";
        let enums = writer.enums(&declaration, "{0} = \"{1}\",\n");
        let constants = writer.constants("local {0} = {1}\n", "local {0} = { [0] = {1} }\n");
        let parts = each(agent.parts(), |methods| {
            format!("local PARTS = {{\n{}}}\n", each(methods, |method| format!("  \"{}\",\n", self.0.member(method))))
        });
        let constructor = fill(CONSTRUCTOR, &[class, &Self::indent(&writer.fields("{0} = {1}\n"))]);
        let (penalties, methods) = (writer.prices(), writer.methods());
        format!(
            "\
-- luacheck: ignore 212/self
-- A pathfinder exported by hampton, for Lua 5.1 to 5.4 and LuaJIT. It has no dependencies.
--
{preface}
local {class} = {{}}
{class}.__index = {class}

{class}.WALL = -1
{kinds}
{enums}{constants}local PENALTIES = {{
  [{class}.WALL] = BLOCKED,
{penalties}}}
{parts}
{constructor}{methods}
return {class}
"
        )
    }

    fn method(&self, method: &Method, body: &str) -> String {
        let parameters: Vec<&str> = method.parameters.iter().map(|(name, _)| name.as_str()).collect();
        let head = format!("function {}:{}({})", self.0.class(), self.0.member(&method.name), parameters.join(", "));
        commented("--", &method.comment) + &Self::block(&head, body)
    }

    fn name(&self, role: Role, name: &str) -> String {
        match role {
            Role::Local => name.to_owned(),
            Role::Field => format!("self.{}", self.0.member(name)),
            Role::Method => format!("self:{}", self.0.member(name)),
            Role::Constant => name.to_uppercase(),
            Role::Kind => format!("{}.{}", self.0.class(), name.to_uppercase()),
            Role::Variant(of) => format!("{of}.{}", name.to_uppercase()),
        }
    }

    fn type_name(_: Type) -> &'static str {
        ""
    }

    fn native(native: Native) -> impl AsRef<str> {
        match native {
            Native::CheckWhole => CHECK_WHOLE,
            Native::ReturnPenalty => "return PENALTIES[cell] or math.min(cell, 9)\n",
            Native::ReturnVisits => "local row = self._trail[y]\nreturn row and row[x] or 0\n",
            Native::AddVisit => ADD_VISIT,
            Native::ClearTrail => "self._trail = {}\n",
            Native::ReturnState => "return {\n{2}}\n",
            Native::ReturnStateAndTrail => SAVE_TRAIL,
            Native::CheckState => CHECK_STATE,
            Native::LoadTrail => LOAD_TRAIL,
        }
    }

    fn dispatch(&self, index: &str, _: &[String]) -> String {
        format!("return self[PARTS[{index} + 1]](self)\n")
    }
}
