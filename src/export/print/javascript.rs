//! JavaScript, as an ES module with `JSDoc` types.

use super::{AXES, C_FAMILY, Printer, Syntax, commented, each, only_if};
use crate::export::code::{Agent, BuiltIn, Field, Method, Native, Role, Type};
use crate::export::identifiers::camel_case;

pub(super) const SYNTAX: Syntax = Syntax {
    indent: "  ",
    constant_local: "const {0} = ",
    mutable_local: "let {0} = ",
    for_head: "for (let {0} = 0; {0} < {1}; {0}++)",
    loop_head: "for (;;)",
    equality: ["===", "!=="],
    step_equality: ["===", "!=="],
    ..C_FAMILY
};

const USAGE: &str = r#"
    import { Agent, Step, WALL } from "./agent.js";
    const cellAt = (x, y) => ...; // WALL, a kind from below or a penalty from 0 to 9; WALL outside the level
    const agent = new Agent(cellAt, startX, startY, goalX, goalY);
    const step = agent.step(); // one move or turn; agent.x and agent.y follow it
"#;
const CHASE: &str = "    agent.chase(playerX, playerY); // before every step, if the goal keeps moving\n";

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
  this.#goalX = goalX;
  this.#goalY = goalY;
  this.moveTo(x, y, 0);
}
";

const CHECK_POSITIONS: &str = r#"if (![this.x, this.y, this.#goalX, this.#goalY].every(Number.isInteger)) {
  throw new TypeError("positions count whole cells: round them with Math.floor");
}
"#;

const READ_CELL: &str = "\
const cell = this.#cellAt(x, y);
if (!Number.isInteger(cell)) throw new TypeError(`cellAt gave ${cell}, not WALL, WATER, ENEMY or a penalty`);
if (cell === WALL) return BLOCKED;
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
    let comment = documentation(&[&field.comment, annotation.as_slice()].concat());
    format!("{comment}{} = {value};\n", member(&field.name, field.is_public))
}

fn documentation(lines: &[String]) -> String {
    match lines {
        [] => String::new(),
        [line] => format!("/** {line} */\n"),
        _ => format!("/**\n{} */\n", commented(" *", lines)),
    }
}

impl Printer for JavaScript<'_> {
    const SYNTAX: Syntax = SYNTAX;

    fn file(&self) -> String {
        let agent = self.0;
        let summary = commented("//", &agent.summary);
        let usage = format!("{AXES}\n{USAGE}{}{}", only_if(agent.guarded, CHASE), self.notes(agent));
        let usage = commented("//", usage.lines());
        let kinds = each(&agent.kinds, |kind| format!("export const {} = {};\n", kind.name.to_uppercase(), kind.code));
        let steps = Self::indent(&each(&agent.steps, |step| {
            let (name, text) = (step.name.to_uppercase(), step.name.replace('_', "-"));
            format!("{}{name}: \"{text}\",\n", documentation(&step.comment))
        }));
        let constants = each(&agent.constants, |constant| {
            let values = self.list(&constant.values);
            let value = if constant.values.len() == 1 { values } else { format!("[{values}]") };
            format!("{}const {} = {value};\n", documentation(&constant.comment), constant.name.to_uppercase())
        });
        let members = format!("{}#cellAt;\n\n{CONSTRUCTOR}{}", each(&agent.fields, field), self.methods(agent));
        let class = Self::block("export class Agent", &members);
        format!(
            "\
// A pathfinder exported by hampton, as an ES module. It has no dependencies.
//
{summary}//
{usage}
export const WALL = -1;
{kinds}
/** What the agent did on one call of step(). */
export const Step = Object.freeze({{
{steps}}});

{constants}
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
        let head = format!("{}({})", member(&method.name, method.is_public), parameters.join(", "));
        documentation(&comment) + &Self::block(&head, body)
    }

    fn name(&self, role: Role, name: &str) -> String {
        match role {
            Role::Local => camel_case(name),
            Role::Field | Role::Method => format!("this.{}", member(name, self.0.is_public(name))),
            Role::Constant | Role::Kind => name.to_uppercase(),
            Role::Step => format!("Step.{}", name.to_uppercase()),
        }
    }

    fn type_name(of: Type) -> &'static str {
        match of {
            Type::Int | Type::Way | Type::Cell => "number",
            Type::Bool => "boolean",
            Type::Step => "string",
            Type::Trail => "Map<string, number>",
        }
    }

    fn built_in(function: BuiltIn) -> &'static str {
        match function {
            BuiltIn::Abs => "Math.abs({0})",
            BuiltIn::Min => "Math.min({0}, {1})",
            BuiltIn::Wrap => "{0} & 3",
            BuiltIn::WrapEighths => "{0} & 7",
            BuiltIn::World => "this.#cellAt({0}, {1})",
        }
    }

    fn native(&self, native: Native) -> String {
        match native {
            Native::CheckPositions => CHECK_POSITIONS.to_owned(),
            Native::ReturnPenalty => {
                let kinds = each(&self.0.kinds, |kind| {
                    format!("if (cell === {}) return {};\n", kind.name.to_uppercase(), self.expression(&kind.penalty))
                });
                format!("{READ_CELL}{kinds}return Math.min(cell, 9);\n")
            }
            Native::ReturnVisits => "return this.#trail.get(`${x},${y}`) ?? 0;\n".to_owned(),
            Native::AddVisit => {
                "const key = `${this.x},${this.y}`;\nthis.#trail.set(key, (this.#trail.get(key) ?? 0) + 1);\n"
                    .to_owned()
            }
            Native::ClearTrail => "this.#trail.clear();\n".to_owned(),
        }
    }

    fn dispatch(&self, index: &str, methods: &[String]) -> String {
        let call = |number: usize| self.call(&methods[number], &[]);
        let cases = each(1..methods.len(), |number| format!("case {number}: return {};\n", call(number)));
        Self::block(&format!("switch ({index})"), &format!("{cases}default: return {};\n", call(0)))
    }
}
