//! JavaScript, as an ES module with `JSDoc` types.

use super::body::Writer;
use super::printer::Printer;
use super::syntax::{C_FAMILY, Syntax};
use super::text::{commented, each, fill, only_if};
use crate::export::code::{Agent, Field, MEMORY, Method, Role, Type};
use crate::export::identifiers::camel_case;

const USAGE: &str = r#"
    import { {0}, Move, WALL } from "./agent.js";
    const cellAt = (x, y) => ...; // WALL, a kind from below or a penalty from 0 to 9; WALL outside the level
    const agent = new {0}(cellAt, startX, startY, goalX, goalY{1});
    const move = agent.moveToward(targetX, targetY); // one game turn; agent.x and agent.y follow it
    const step = agent.step(); // or: one move or turn on the spot, toward the goal
"#;

const CONSTRUCTOR: &str = "\
/**
 * @param {(x: number, y: number) => number} cellAt Many agents can share one.
 * @param {number} x
 * @param {number} y
 * @param {number} goalX
 * @param {number} goalY
{0} */
constructor(cellAt, x, y, goalX, goalY{1}) {
  this.#cellAt = cellAt;
{2}  this.#begin(x, y, goalX, goalY);
}

/** What JSON.stringify writes. Give its `state` to loadState. */
toJSON() {
  return { x: this.x, y: this.y, heading: this.heading, state: this.saveState() };
}
";

const BRAIN: [&str; 3] = [
    " * @param {number} brain One of Brain.\n",
    ", brain",
    "  if (!(brain in FIRST_PART)) throw new TypeError(\"the last argument must be one of Brain\");\n  this.#brain = brain;\n",
];

const GAME: [&str; 3] =
    [" * @param {(word: string) => boolean} callGame\n", ", callGame", "  this.#callGame = callGame;\n"];

const COORDINATE: &str = r#"/** @param {number} number */
function coordinate(number) {
  if (!Number.isInteger(number)) throw new TypeError("positions count whole cells: round them with Math.floor");
  if (Math.abs(number) > FURTHEST) throw new RangeError(`${number} is beyond the largest coordinate, ${FURTHEST}`);
  return number | 0;
}
"#;

const TRAIL: &str = "
/** A count for each cell. Unlike a Map, it takes no new memory once it is large enough. */
class Trail {
  /** A hash table of x, y and count, in which a count of 0 is an empty slot. */
  slots = new Int32Array(3 * 16);
  used = 0;

  /** @param {number} x @param {number} y */
  find(x, y) {
    const slots = this.slots;
    let at = 3 * ((Math.imul(Math.imul(x, 40503) + y, 1640531527) >>> 8) % (slots.length / 3));
    while (slots[at + 2] !== 0 && (slots[at] !== x || slots[at + 1] !== y)) at = at + 3 < slots.length ? at + 3 : 0;
    return at;
  }

  /** @param {number} x @param {number} y */
  get(x, y) {
    return this.slots[this.find(x, y) + 2];
  }

  /** @param {number} x @param {number} y @param {number} count */
  set(x, y, count) {
    const slots = this.slots;
    const at = this.find(x, y);
    if (slots[at + 2] === 0) this.used++;
    slots[at] = x;
    slots[at + 1] = y;
    slots[at + 2] = count;
    if (5 * this.used < slots.length) return;
    this.slots = new Int32Array(2 * slots.length);
    this.used = 0;
    for (let old = 0; old < slots.length; old += 3) {
      if (slots[old + 2] !== 0) this.set(slots[old], slots[old + 1], slots[old + 2]);
    }
  }

  clear() {
    this.slots.fill(0);
    this.used = 0;
  }
}
";

const ROUTES: &str = "
/** @param {number} a @param {number} b */
function scaled(a, b) {
  return Math.min((a * b) / ONE_WHOLE, LARGEST_NUMBER) | 0;
}

/** The list, or a longer copy of it. @param {Int32Array} list @param {number} length @returns {Int32Array} */
function reserved(list, length) {
  if (list.length >= length) return list;
  const longer = new Int32Array(length + (length >> 1));
  longer.set(list);
  return longer;
}
";

const GROUND: &str = "\
if (!Number.isInteger(cell)) throw new TypeError(`cellAt gave ${cell}, not WALL, a kind or a penalty`);
if (cell >= 0 && cell <= 9) return cell;
";

const BORROW_MEMORY: &str = "\
const own = this.#cells.list;
if (other.#cells === this.#cells) return;
this.#cells = other.#cells;
this.#joinMemory(own);
";

const SAVE_TRAIL: &str = "\
const state = [
{0}];
{1}const slots = this.#trail.slots;
for (let at = 0; at < slots.length; at += 3) {
  if (slots[at + 2] !== 0) state.push(slots[at], slots[at + 1], slots[at + 2]);
}
return state;
";

pub(super) struct JavaScript<'a>(pub &'a Agent);

impl JavaScript<'_> {
    fn field(&self, field: &Field) -> String {
        let value = match field.of {
            Type::Bool => "false",
            Type::Trail => "new Trail()",
            // A list grows by being replaced, so agents share a box that holds it.
            Type::List if field.name == MEMORY => "{ list: /** @type {Int32Array} */ (new Int32Array(0)) }",
            Type::List => "/** @type {Int32Array} */ (new Int32Array(0))",
            _ => "0",
        };
        format!("{}{} = {value};\n", Self::documentation(&field.comment, false), self.member(&field.name))
    }

    fn member(&self, name: &str) -> String {
        only_if(!self.0.is_public(name), "#").to_owned() + &camel_case(name)
    }
}

impl Printer for JavaScript<'_> {
    const SYNTAX: Syntax = Syntax {
        indent: "  ",
        constant_local: "const {0} = ",
        mutable_local: "let {0} = ",
        for_heads: ["for (let {0} = {1}; {0} < {2}; {0}++)", "for (let {0} = {1}; {0} < {2}; {0} += {3})"],
        loop_head: "for (;;)",
        equality: ["===", "!=="],
        step_equality: ["===", "!=="],
        // With `*`, 0 and -1 would make -0, which is no integer to the engine and so takes memory.
        product: Some("Math.imul({0}, {1})"),
        quotient: "(({0} / {1}) | 0)",
        reserve: "{0} = reserved({0}, {1})",
        save_cells: "for (let at = 0; at < this.#memoryLength(); at++) state.push(this.#savedOfMemory(at));\n",
        borrow_memory: BORROW_MEMORY,
        abs: "Math.abs({0})",
        min: "Math.min({0}, {1})",
        max: "Math.max({0}, {1})",
        bit: "Number({0})",
        cell_at: "this.#cellAt({0}, {1})",
        call_game: "this.#callGame({0})",
        return_penalty_of_ground: GROUND,
        refuse_other_data: "if (!Array.isArray(state) || ![...state].every(Number.isInteger)) return false;\n",
        return_state: ["return [\n{0}];\n", SAVE_TRAIL],
        ..C_FAMILY
    };

    fn file(&self) -> String {
        let agent = self.0;
        let writer = Writer { printer: self, agent };
        let preface = writer.preface(USAGE);
        let kinds = writer.kinds("export const {0} = {1};\n");
        let enums = writer.enums("/** {1} */\nexport const {0} = Object.freeze({\n{2}});\n\n", "{0}: {1},\n");
        let constants = writer.constants("const {0} = {1};\n", "const {0} = [{1}];\n");
        let constructor = fill(CONSTRUCTOR, &writer.options(BRAIN, GAME));
        let fields = each(&agent.fields, |field| self.field(field));
        let trail = only_if(agent.has_trail(), TRAIL).to_owned() + only_if(agent.has_routes(), ROUTES);
        let members = format!(
            "{fields}#cellAt;\n{}\n{constructor}{}",
            only_if(agent.calls_game(), "#callGame;\n"),
            writer.methods()
        );
        let class = Self::block(&format!("export class {}", agent.class()), &members);
        format!(
            "\
// A pathfinder exported by hampton, as an ES module. It has no dependencies.
//
{preface}
export const WALL = -1;
{kinds}
{enums}{constants}
{COORDINATE}{trail}
{class}"
        )
    }

    fn method(&self, method: &Method, body: &str) -> String {
        let (mut comment, mut parameters) = (method.comment.clone(), Vec::new());
        for (name, of) in &method.parameters {
            comment.push(format!("@param {{{}}} {}", self.0.type_name::<Self>(*of), camel_case(name)));
            parameters.push(camel_case(name));
        }
        // Left to infer the tree's result, TypeScript would refuse to compare it with a step that it never takes.
        if method.returns == Some(Type::Step) && !method.comment.is_empty() {
            comment.push("@returns {string} One of Step.".to_owned());
        }
        comment.extend((method.returns == Some(Type::Move)).then(|| "@returns {string} One of Move.".to_owned()));
        let head = format!("{}({})", self.member(&method.name), parameters.join(", "));
        Self::documentation(&comment, false) + &Self::block(&head, body)
    }

    fn documentation(comment: &[String], _: bool) -> String {
        match comment {
            [] => String::new(),
            [line] => format!("/** {line} */\n"),
            _ => format!("/**\n{} */\n", commented(" *", comment)),
        }
    }

    fn name(&self, role: Role, name: &str) -> String {
        match role {
            Role::Local => camel_case(name),
            Role::Field if name == MEMORY => format!("this.#{MEMORY}.list"),
            Role::Field | Role::Method => format!("this.{}", self.member(name)),
            Role::Constant | Role::Kind => name.to_uppercase(),
            Role::Variant(of) => format!("{of}.{}", name.to_uppercase()),
        }
    }

    fn type_name(of: Type) -> &'static str {
        match of {
            Type::Int | Type::Index | Type::Cell | Type::Brain => "number",
            Type::Bool => "boolean",
            Type::Step | Type::Move | Type::Word => "string",
            Type::State => "number[]",
            Type::Trail | Type::Agent => of.name(),
            Type::List => "Int32Array",
        }
    }
}
