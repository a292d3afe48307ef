//! C99, as one header that never allocates. C has no namespaces, so every name begins with the agent's own.
//!
//! In the patterns here, `Name`, `name_` and `NAME_` stand for that in its three spellings.

use super::parts::{Parts, about_state, enums};
use super::printer::Printer;
use super::syntax::{C_FAMILY, Syntax};
use super::text::{commented, each, only_if};
use crate::export::code::{Agent, BuiltIn, Method, Native, Role, Type};
use crate::export::identifiers::snake_case;

pub(super) const SYNTAX: Syntax = Syntax {
    method_depth: 0,
    constant_local: "const {1} {0} = ",
    reserved: "Included Init Min Slot SetVisits StateFields StepForward StepTurnLeft StepTurnRight StepArrived StepUnreachable \
               StepDied StepIdle MoveMoved MoveWaited MoveArrived MoveUnreachable",
    ..C_FAMILY
};

const USAGE: &str = "
    int cell_at(void *level, int x, int y); // NAME_WALL, a kind from below or a penalty from 0 to 9;
                                            // NAME_WALL outside the level
    Name agent;
    NameVisit visits[1024];
    name_init(&agent, cell_at, &level, visits, 1024, start_x, start_y, goal_x, goal_y);
    NameMove move = name_move_toward(&agent, target_x, target_y); // one game turn; agent.x and agent.y follow it
    NameStep step = name_step(&agent); // or: one move or turn on the spot, toward the goal
";

const WITH_TRAIL: &str = "
The buffer of visits is its trail, and must last as long as it does. When three quarters of the buffer
are full, it forgets that trail and begins another.
";
const WITHOUT_TRAIL: &str = "\nThis agent counts no visits, so the buffer may be NULL and its capacity 0.\n";

const TYPES: &str = "\
// The numbers that a saved state has at least. Each cell in the buffer of visits adds three.
enum { NAME_STATE_FIELDS = {1} };

typedef struct NameVisit {
    int x, y, count;
} NameVisit;
";

const OWN_FIELDS: &str = "\
int (*cell_at)(void *level, int x, int y);
void *level;
// A hash table, in which a count of 0 is an empty slot.
NameVisit *visits;
int capacity, used;
";

const CONSTRUCTOR: &str = "\
static inline int name_min(int a, int b) {
    return a < b ? a : b;
}

// Many agents can share one level.
static inline void name_init(Name *self, int (*cell_at)(void *level, int x, int y), void *level,
                             NameVisit *visits, int capacity, int x, int y, int goal_x, int goal_y) {
    memset(self, 0, sizeof *self);
    self->cell_at = cell_at;
    self->level = level;
    self->visits = visits;
    self->capacity = visits && capacity > 1 ? capacity : 0;
    for (int at = 0; at < self->capacity; at++) visits[at].count = 0;
    name_set_goal(self, goal_x, goal_y);
    name_move_to(self, x, y, 0);
}
";

const TRAIL: &str = "
// The slot of a cell, or the empty one where it would go.
static inline NameVisit *name_slot(const Name *self, int x, int y) {
    unsigned at = (((unsigned)x * 40503u + (unsigned)y) * 2654435761u >> 4) % (unsigned)self->capacity;
    while (self->visits[at].count != 0 && (self->visits[at].x != x || self->visits[at].y != y)) {
        at = (at + 1) % (unsigned)self->capacity;
    }
    return &self->visits[at];
}

static inline void name_set_visits(Name *self, int x, int y, int count) {
    if (self->capacity == 0 || count <= 0) return;
    if (name_slot(self, x, y)->count == 0 && ++self->used >= self->capacity - self->capacity / 4) {
        for (int at = 0; at < self->capacity; at++) self->visits[at].count = 0;
        self->used = 1;
    }
    const NameVisit visit = {x, y, count};
    *name_slot(self, x, y) = visit;
}
";

const CLEAR_TRAIL: &str = "for (int at = 0; at < self->capacity; at++) self->visits[at].count = 0;\nself->used = 0;\n";

const SAVE: &str = "\
int length = NAME_STATE_FIELDS;
if (capacity < length + 3 * self->used) return length + 3 * self->used;
memcpy(state, fields, sizeof fields);
";

const SAVE_TRAIL: &str = "\
for (int at = 0; at < self->capacity; at++) {
    if (self->visits[at].count == 0) continue;
    state[length++] = self->visits[at].x;
    state[length++] = self->visits[at].y;
    state[length++] = self->visits[at].count;
}
";

const LOAD_TRAIL: &str =
    "for (int at = {1}; at < length; at += 3) name_set_visits(self, state[at], state[at + 1], state[at + 2]);\n";

pub(super) struct C<'a> {
    agent: &'a Agent,
    prefix: String,
    /// The pattern of `min`, which C lacks.
    min: String,
}

impl<'a> C<'a> {
    pub fn new(agent: &'a Agent) -> Self {
        let prefix = snake_case(agent.class()) + "_";
        Self { agent, min: format!("{prefix}min({{0}}, {{1}})"), prefix }
    }

    fn named(&self, pattern: &str) -> String {
        let spellings = [("Name", self.agent.class()), ("name_", &self.prefix), ("NAME_", &self.prefix.to_uppercase())];
        let (mut text, mut rest) = (String::new(), pattern);
        // In one pass, since the agent's name may have one of these in it.
        while let Some((at, (old, new))) = spellings.iter().filter_map(|pair| Some((rest.find(pair.0)?, *pair))).min() {
            text = text + &rest[..at] + new;
            rest = &rest[at + old.len()..];
        }
        text + rest
    }

    fn head(&self, method: &Method) -> String {
        let (own, result) = match (method.returns, method.parameters.first()) {
            (Some(Type::State), _) => ("const Name *self, int *state, int capacity", "int"),
            (_, Some((_, Type::State))) => ("Name *self, const int *state, int length", "bool"),
            (result, _) => ("Name *self", result.map_or("void", Self::type_name)),
        };
        let plain = method.parameters.iter().filter(|(_, of)| *of != Type::State);
        let parameters = each(plain, |(name, of)| format!(", {} {name}", self.local_type(*of)));
        let (own, result, name) = (self.named(own), self.named(result), self.name(Role::Method, &method.name));
        format!("static inline {result} {name}({own}{parameters})")
    }
}

impl Printer for C<'_> {
    const SYNTAX: Syntax = SYNTAX;

    fn file(&self) -> String {
        let (agent, class, upper) = (self.agent, self.agent.class(), self.prefix.to_uppercase());
        // A backslash at the end of a line, or the trigraph for one, would carry a comment on.
        let harmless = |line: &String| line.replace("??", "? ?") + only_if(line.trim_end().ends_with('\\'), ".");
        let summary = commented("//", agent.summary.iter().map(harmless));
        let example = self.named(USAGE) + if agent.has_trail() { WITH_TRAIL } else { WITHOUT_TRAIL };
        let usage = commented("//", self.usage(agent, &example).lines());
        let kinds = each(&agent.kinds, |kind| format!("    {} = {},\n", self.name(Role::Kind, &kind.name), kind.code));
        let enums = each(enums(agent), |(name, comment, variants)| {
            let prefix = format!("{upper}{}_", name.to_uppercase());
            let variants =
                each(variants, |one| commented("//", &one.comment) + &prefix + &one.name.to_uppercase() + ",\n");
            format!("// {comment}\ntypedef enum {class}{name} {{\n{}}} {class}{name};\n\n", Self::indent(&variants))
        });
        let constants = each(&agent.constants, |constant| {
            let (name, values) = (self.name(Role::Constant, &constant.name), self.list(&constant.values));
            let value = if constant.values.len() == 1 { format!(" = {values}") } else { format!("[] = {{{values}}}") };
            format!("{}static const int {name}{value};\n", commented("//", &constant.comment))
        });
        let fields = each(agent.fields.iter().filter(|field| field.of != Type::Trail), |field| {
            format!("{}{} {};\n", commented("//", &field.comment), Self::type_name(field.of), field.name)
        });
        let (types, fields) = (self.named(&about_state(TYPES)), Self::indent(&(fields + &self.named(OWN_FIELDS))));
        let declarations = each(&agent.methods, |method| self.head(method) + ";\n");
        let (helpers, methods) =
            (self.named(&(CONSTRUCTOR.to_owned() + only_if(agent.has_trail(), TRAIL))), self.methods(agent));
        format!(
            "\
// A pathfinder exported by hampton, as a C99 header. It has no dependencies, and never allocates.
//
{summary}//
{usage}
#ifndef {upper}INCLUDED
#define {upper}INCLUDED

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {{
    {upper}WALL = -1,
{kinds}}};

{enums}{types}
// A game reads x, y and heading. The other fields are the agent's own.
typedef struct {class} {{
{fields}}} {class};

{constants}
{declarations}
{helpers}{methods}
#endif
"
        )
    }

    fn method(&self, method: &Method, body: &str) -> String {
        let size = "// It returns how many there are, and writes none if that is more than the capacity.\n";
        let comment = commented("//", &method.comment) + only_if(method.returns == Some(Type::State), size);
        comment
            + &Self::block(&self.head(method), &(only_if(!body.contains("self"), "(void)self;\n").to_owned() + body))
    }

    fn name(&self, role: Role, name: &str) -> String {
        let upper = |kind: &str| format!("{}{kind}{name}", self.prefix).to_uppercase();
        match role {
            Role::Local => name.to_owned(),
            Role::Field => format!("self->{name}"),
            Role::Method => format!("{}{name}", self.prefix),
            Role::Constant | Role::Kind => upper(""),
            Role::Step => upper("step_"),
            Role::Move => upper("move_"),
        }
    }

    fn type_name(of: Type) -> &'static str {
        match of {
            Type::Bool => "bool",
            Type::Step => "NameStep",
            Type::Move => "NameMove",
            _ => "int",
        }
    }

    fn local_type(&self, of: Type) -> String {
        self.named(Self::type_name(of))
    }

    fn built_in(&self, function: BuiltIn) -> &str {
        match function {
            BuiltIn::Abs => "abs({0})",
            BuiltIn::Min => &self.min,
            BuiltIn::Wrap => "{0} & 3",
            BuiltIn::WrapEighths => "{0} & 7",
            BuiltIn::World => "self->cell_at(self->level, {0}, {1})",
            BuiltIn::Int | BuiltIn::Way | BuiltIn::Bit => "{0}",
            BuiltIn::Saved => "state[{0}]",
        }
    }

    fn native(&self, native: Native) -> String {
        match native {
            Native::CheckWhole => String::new(),
            Native::ReturnPenalty => {
                let kinds = self.prices(self.agent, "if (cell == {0}) return {1};\n");
                self.named("if (cell == NAME_WALL) return NAME_BLOCKED;\n")
                    + &kinds
                    + &self.named("return name_min(cell, 9);\n")
            }
            Native::ReturnVisits => self.named("return self->capacity == 0 ? 0 : name_slot(self, x, y)->count;\n"),
            Native::AddVisit => {
                self.named("name_set_visits(self, self->x, self->y, name_visits_at(self, self->x, self->y) + 1);\n")
            }
            Native::ClearTrail => CLEAR_TRAIL.to_owned(),
            Native::ReturnState => {
                let (fields, trail) = (self.state(self.agent), only_if(self.agent.has_trail(), SAVE_TRAIL));
                format!("const int fields[] = {{\n{fields}}};\n{}{trail}return length;\n", self.named(SAVE))
            }
            Native::CheckState => {
                about_state("if (length < {1} || state[0] != {0} || (length - {1}) % 3 != 0) return false;\n")
            }
            Native::LoadTrail => CLEAR_TRAIL.to_owned() + &self.named(&about_state(LOAD_TRAIL)),
        }
    }

    fn call(&self, method: &str, arguments: &[String]) -> String {
        format!("{}(self{})", self.name(Role::Method, method), each(arguments, |argument| format!(", {argument}")))
    }
}
