//! JavaScript, as an ES module with `JSDoc` types.

use super::body::Writer;
use super::printer::Printer;
use super::syntax::{C_FAMILY, Syntax};
use super::text::{commented, each, only_if};
use crate::export::code::{Agent, Field, Method, Native, Role, Type};
use crate::export::identifiers::camel_case;

const USAGE: &str = r#"
    import { {0}, Move, WALL } from "./agent.js";
    const cellAt = (x, y) => ...; // WALL, a kind from below or a penalty from 0 to 9; WALL outside the level
    const agent = new {0}(cellAt, startX, startY, goalX, goalY);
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
 */
constructor(cellAt, x, y, goalX, goalY) {
  this.#cellAt = cellAt;
  this.setGoal(goalX, goalY);
  this.moveTo(x, y, 0);
}

/** What JSON.stringify writes. Give its `state` to loadState. */
toJSON() {
  return { x: this.x, y: this.y, heading: this.heading, state: this.saveState() };
}
";

const CHECK_WHOLE: &str = r#"if (!Number.isInteger(x) || !Number.isInteger(y)) {
  throw new TypeError("positions count whole cells: round them with Math.floor");
}
"#;

const ADD_VISIT: &str = "const key = `${this.x},${this.y}`;\nthis.#trail.set(key, (this.#trail.get(key) ?? 0) + 1);\n";

const CHECK_STATE: &str = "\
if (!Array.isArray(state) || !state.every(Number.isInteger)) return false;
if (state[0] !== {0} || state.length < {1} || (state.length - {1}) % 3 !== 0) return false;
";

const SAVE_TRAIL: &str = r#"const state = [
{2}];
for (const [key, count] of this.#trail) state.push(...key.split(",").map(Number), count);
return state;
"#;

const LOAD_TRAIL: &str = "\
this.#trail.clear();
for (let at = {1}; at < state.length; at += 3) this.#trail.set(`${state[at]},${state[at + 1]}`, state[at + 2]);
";

const RETURN_PENALTY: &str = "\
if (!Number.isInteger(cell)) throw new TypeError(`cellAt gave ${cell}, not WALL, WATER, ENEMY or a penalty`);
if (cell === WALL) return BLOCKED;
{3}return Math.min(cell, 9);
";

pub(super) struct JavaScript<'a>(pub &'a Agent);

fn member(name: &str, is_public: bool) -> String {
    only_if(!is_public, "#").to_owned() + &camel_case(name)
}

fn field(field: &Field) -> String {
    let (value, annotation) = match field.of {
        Type::Bool => ("false", None),
        Type::Trail => ("new Map()", Some(format!("@type {{{}}}", JavaScript::type_name(field.of)))),
        _ => ("0", None),
    };
    let comment = JavaScript::documentation(&[&field.comment, annotation.as_slice()].concat(), field.is_public);
    format!("{comment}{} = {value};\n", member(&field.name, field.is_public))
}

impl Printer for JavaScript<'_> {
    const SYNTAX: Syntax = Syntax {
        indent: "  ",
        constant_local: "const {0} = ",
        mutable_local: "let {0} = ",
        for_head: "for (let {0} = 0; {0} < {1}; {0}++)",
        loop_head: "for (;;)",
        equality: ["===", "!=="],
        step_equality: ["===", "!=="],
        abs: "Math.abs({0})",
        min: "Math.min({0}, {1})",
        world: "this.#cellAt({0}, {1})",
        bit: "Number({0})",
        price: "if (cell === {0}) return {1};\n",
        ..C_FAMILY
    };

    fn file(&self) -> String {
        let agent = self.0;
        let writer = Writer { printer: self, agent };
        let preface = writer.preface(USAGE);
        let kinds = writer.kinds("export const {0} = {1};\n");
        let enums = writer.enums("/** {1} */\nexport const {0} = Object.freeze({\n{2}});\n\n", "{0}: \"{1}\",\n");
        let constants = writer.constants("const {0} = {1};\n", "const {0} = [{1}];\n");
        let members = format!("{}#cellAt;\n\n{CONSTRUCTOR}{}", each(&agent.fields, field), writer.methods());
        let class = Self::block(&format!("export class {}", agent.class()), &members);
        format!(
            "\
// A pathfinder exported by hampton, as an ES module. It has no dependencies.
//
{preface}
export const WALL = -1;
{kinds}
{enums}{constants}
{class}"
        )
    }

    fn method(&self, method: &Method, body: &str) -> String {
        let (mut comment, mut parameters) = (method.comment.clone(), Vec::new());
        for (name, of) in &method.parameters {
            comment.push(format!("@param {{{}}} {}", Self::type_name(*of), camel_case(name)));
            parameters.push(camel_case(name));
        }
        // Left to infer the tree's result, TypeScript would refuse to compare it with a step that it never takes.
        if method.returns == Some(Type::Step) && !method.comment.is_empty() {
            comment.push("@returns {string} One of Step.".to_owned());
        }
        comment.extend((method.returns == Some(Type::Move)).then(|| "@returns {string} One of Move.".to_owned()));
        let head = format!("{}({})", member(&method.name, method.is_public), parameters.join(", "));
        Self::documentation(&comment, method.is_public) + &Self::block(&head, body)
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
            Role::Field | Role::Method => format!("this.{}", member(name, self.0.is_public(name))),
            Role::Constant | Role::Kind => name.to_uppercase(),
            Role::Variant(of) => format!("{of}.{}", name.to_uppercase()),
        }
    }

    fn type_name(of: Type) -> &'static str {
        match of {
            Type::Int | Type::Way | Type::Cell => "number",
            Type::Bool => "boolean",
            Type::Step | Type::Move => "string",
            Type::State => "number[]",
            Type::Trail => "Map<string, number>",
        }
    }

    fn native(native: Native) -> impl AsRef<str> {
        match native {
            Native::CheckWhole => CHECK_WHOLE,
            Native::ReturnPenalty => RETURN_PENALTY,
            Native::ReturnVisits => "return this.#trail.get(`${x},${y}`) ?? 0;\n",
            Native::AddVisit => ADD_VISIT,
            Native::ClearTrail => "this.#trail.clear();\n",
            Native::ReturnState => "return [\n{2}];\n",
            Native::ReturnStateAndTrail => SAVE_TRAIL,
            Native::CheckState => CHECK_STATE,
            Native::LoadTrail => LOAD_TRAIL,
        }
    }
}
