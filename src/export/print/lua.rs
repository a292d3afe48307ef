//! Lua, from 5.1 to 5.4. The module is the class, and holds the constants too.

use super::body::Writer;
use super::printer::Printer;
use super::syntax::{C_FAMILY, Syntax};
use super::text::{commented, each, fill, only_if};
use crate::export::code::{Agent, Method, Role, Type};

const USAGE: &str = r#"
    local {0} = require("agent")
    local function cell_at(x, y) ... end -- {0}.WALL, a kind from below or a penalty from 0 to 9;
                                         -- {0}.WALL outside the level
    local agent = {0}.new(cell_at, start_x, start_y, goal_x, goal_y{1})
    local move = agent:move_toward(target_x, target_y) -- one game turn; agent.x and agent.y follow it
    local step = agent:step() -- or: one move or turn on the spot, toward the goal
"#;

const CONSTRUCTOR: &str = "\
-- Many agents can share one cell_at.
function {0}.new(cell_at, x, y, goal_x, goal_y{2})
  local self = setmetatable({}, {0})
  self._cell_at = cell_at
{1}{3}  self:_begin(x, y, goal_x, goal_y)
  return self
end
";

const SET_BRAIN: &str = "  self._brain = assert(FIRST_PART[brain] and brain, \"the last argument must be a Brain\")\n";

const HELPERS: &str = r#"local function is_whole(number)
  return type(number) == "number" and number % 1 == 0
end

local function coordinate(number)
  if not is_whole(number) or math.abs(number) > FURTHEST then
    error("positions count whole cells, up to " .. FURTHEST .. " either way: round them with math.floor", 3)
  end
  return math.floor(number)
end
"#;

const KEY: &str = "
-- One exact number for each cell.
local ROW = 61000003
local function key(x, y)
  return x + y * ROW
end
";

const ROUTES: &str = "
local function scaled(a, b)
  return math.min(math.floor(a * b / ONE_WHOLE), LARGEST_NUMBER)
end

-- A list counts from 0.
local function reserve(list, length)
  list[0] = list[0] or 0
  for at = #list + 1, length - 1 do
    list[at] = 0
  end
end
";

const SAVE_CELLS: &str = "\
for at = 0, self:_memory_length() - 1 do
  state[#state + 1] = self:_saved_of_memory(at)
end
";

const BORROW_MEMORY: &str = "\
local own = self._cells
if other._cells ~= own then
  self._cells = other._cells
  self:_join_memory(own)
end
";

const GROUND: &str = r#"if type(cell) ~= "number" or cell % 1 ~= 0 then
  error("cell_at gave " .. tostring(cell) .. ", not WALL, a kind or a penalty")
elseif cell >= 0 and cell <= 9 then
  return cell
end
"#;

const REFUSE_OTHER_DATA: &str = r#"if type(state) ~= "table" then
  return false
end
for at = 1, #state do
  if not is_whole(state[at]) then
    return false
  end
end
"#;

const SAVE_TRAIL: &str = "\
local state = {
{0}}
{1}for cell, count in pairs(self._trail) do
  local at, y = #state, math.floor(cell / ROW + 0.5)
  state[at + 1], state[at + 2], state[at + 3] = cell - y * ROW, y, count
end
return state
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
        has_updates: false,
        if_head: "if {0} then",
        else_if_head: "elseif {0} then",
        else_head: "else",
        for_heads: ["for {0} = {1}, {2} - 1 do", "for {0} = {1}, {2} - 1, {3} do"],
        loop_head: "while true do",
        has_short_if: false,
        not: "not ",
        and: "and",
        or: "or",
        equality: ["==", "~="],
        step_equality: ["==", "~="],
        abs: "math.abs({0})",
        min: "math.min({0}, {1})",
        max: "math.max({0}, {1})",
        bit: "({0} and 1 or 0)",
        quarters: "coordinate({0}) % 4",
        cell_at: "self._cell_at({0}, {1})",
        call_game: "self._call_game({0})",
        visits: "({0}[key({1}, {2})] or 0)",
        set_visits: "{0}[key({1}, {2})] = {3}",
        clear_trail: "{0} = {}",
        quotient: "math.floor({0} / {1})",
        reserve: "reserve({0}, {1})",
        save_cells: SAVE_CELLS,
        borrow_memory: BORROW_MEMORY,
        length: "#{0}",
        // A reader of JSON may give 3.0 for 3, which Lua 5.3 would go on printing so.
        saved: "math.floor(state[{0} + 1])",
        return_penalty_of_ground: GROUND,
        refuse_other_data: REFUSE_OTHER_DATA,
        return_state: ["return {\n{0}}\n", SAVE_TRAIL],
        ..C_FAMILY
    };

    fn file(&self) -> String {
        let (agent, class) = (self.0, self.0.class());
        let writer = Writer { printer: self, agent };
        let preface = writer.preface(USAGE);
        let kinds = writer.kinds("{0} = {1}\n");
        let declaration = "-- {1}\nlocal {0} = {\n{2}}\n".to_owned() + class + ".{0} = {0}\n\n";
        let enums = writer.enums(&declaration, "{0} = {1},\n");
        let constants = writer.constants("local {0} = {1}\n", "local {0} = { [0] = {1} }\n");
        let parts = each(agent.parts(), |methods| {
            format!(
                "local PART_NAMES = {{\n{}}}\n",
                each(methods, |method| format!("  \"{}\",\n", self.0.member(method)))
            )
        });
        let fields = Self::indent(&writer.fields("{0} = {1}\n"));
        let [more, kept] = writer.options([", brain", SET_BRAIN], [", call_game", "  self._call_game = call_game\n"]);
        let constructor = fill(CONSTRUCTOR, &[class, &fields, &more, &kept]);
        let key = only_if(agent.has_trail(), KEY).to_owned() + only_if(agent.has_routes(), ROUTES);
        let methods = writer.methods();
        format!(
            "\
-- luacheck: ignore 212/self 213 631
-- A pathfinder exported by hampton, for Lua 5.1 to 5.4 and LuaJIT. It has no dependencies.
--
{preface}
local {class} = {{}}
{class}.__index = {class}

{class}.WALL = -1
{kinds}
{enums}{constants}{parts}
{HELPERS}{key}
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

    fn outside_name(&self, role: Role, name: &str) -> String {
        format!("{}.{}", self.0.class(), self.name(role, name))
    }

    fn type_name(_: Type) -> &'static str {
        ""
    }

    fn dispatch(&self, index: &str, _: &[String]) -> String {
        format!("return self[PART_NAMES[{index} + 1]](self)\n")
    }
}
