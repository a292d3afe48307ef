//! C99, as one header that never allocates. C has no namespaces, so every name begins with the agent's own.
//!
//! In the patterns here, `Name`, `name_` and `NAME_` stand for that in its three spellings.

use super::body::Writer;
use super::printer::Printer;
use super::syntax::{C_FAMILY, Syntax};
use super::text::{commented, each, fill, only_if};
use crate::export::code::{Agent, Expression, MEMORY, Method, Role, Type};
use crate::export::identifiers::snake_case;
use crate::program::Dial;
use crate::walk::runtime::constants::{CELL_SIZE, FIRST_CELL, MOST_ROUTES, NODE_SIZE};

const USAGE: &str = "
    int cell_at(void *level, int x, int y); // NAME_WALL, a kind from below or a penalty from 0 to 9;
                                            // NAME_WALL outside the level
    Name agent;
    NameVisit visits[1024];
    name_init(&agent, cell_at, &level, visits, 1024, x, y, goal_x, goal_y{1});
    NameMove move = name_move_toward(&agent, target_x, target_y); // one game turn; agent.x and agent.y follow it
    NameStep step = name_step(&agent); // or: one move or turn on the spot, toward the goal
";

const WITH_TRAIL: &str = "
The buffer of visits is its trail, and must last as long as it does. One with twice as many entries as the
level has open cells never fills. A smaller one may, and the agent then forgets where it has been.
";
const WITHOUT_TRAIL: &str = "\nThis agent counts no visits, so the buffer may be NULL and its capacity 0.\n";

const TYPES: &str = "\
// The numbers that a saved state has at least. Each cell in the buffer of visits adds three, and
// a memory of its own adds four, and ten for each cell.
enum { NAME_STATE_FIELDS = {0} };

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
// 1 once the buffer has been full. Every cell then counts as visited, so that old ground cannot lure the tree back.
int has_forgotten;
";

const CONSTRUCTOR: &str = "\
static inline int name_min(int a, int b) {
    return a < b ? a : b;
}

static inline int name_max(int a, int b) {
    return a > b ? a : b;
}

static inline int name_coordinate(int number) {
    return name_max(-NAME_FURTHEST, name_min(number, NAME_FURTHEST));
}

// Many agents can share one level.
static inline void name_init(Name *self, int (*cell_at)(void *level, int x, int y), void *level,
                             NameVisit *visits, int capacity, int x, int y, int goal_x, int goal_y{0}) {
    memset(self, 0, sizeof *self);
    self->cell_at = cell_at;
    self->level = level;
    self->visits = visits;
    self->capacity = visits && capacity > 1 ? capacity : 0;
    for (int at = 0; at < self->capacity; at++) visits[at].count = 0;
{1}    name_begin(self, x, y, goal_x, goal_y);
}
";

const BRAIN: [&str; 3] = [", NameBrain brain", "    self->brain = brain;\n", ""];
const GAME: [&str; 3] = [
    ",\n                             bool (*call_game)(void *level, NameWord word)",
    "    self->call_game = call_game;\n",
    "bool (*call_game)(void *level, NameWord word);\n",
];

const TRAIL: &str = "
// The slot of a cell, or the empty one where it would go.
static inline NameVisit *name_slot(const Name *self, int x, int y) {
    unsigned at = (((unsigned)x * 40503u + (unsigned)y) * 2654435761u >> 4) % (unsigned)self->capacity;
    while (self->visits[at].count != 0 && (self->visits[at].x != x || self->visits[at].y != y)) {
        at = (at + 1) % (unsigned)self->capacity;
    }
    return &self->visits[at];
}

static inline int name_visits_at(const Name *self, int x, int y) {
    return self->capacity == 0 ? 0 : name_slot(self, x, y)->count + self->has_forgotten;
}

static inline void name_clear_trail(Name *self) {
    for (int at = 0; at < self->capacity; at++) self->visits[at].count = 0;
    self->used = self->has_forgotten = 0;
}

static inline void name_set_visits(Name *self, int x, int y, int count) {
    // A saved state ends in this mark if the agent had forgotten.
    if (x == NAME_FURTHEST && y == NAME_FURTHEST && count == 0) self->has_forgotten = 1;
    const NameVisit visit = {x, y, count - self->has_forgotten};
    if (self->capacity == 0 || visit.count <= 0) return;
    if (name_slot(self, x, y)->count == 0 && ++self->used >= self->capacity - self->capacity / 4) {
        name_clear_trail(self);
        self->used = self->has_forgotten = 1;
    }
    *name_slot(self, x, y) = visit;
}
";

const ROUTES: &str = "
static inline int *name_cells(Name *self) {
    return self->lent_cells ? self->lent_cells : self->cells;
}

static inline int name_scaled(int a, int b) {
    const long long product = (long long)a * b / NAME_ONE_WHOLE;
    return product < NAME_LARGEST_NUMBER ? (int)product : NAME_LARGEST_NUMBER;
}
";

const SAVE_CELLS: &str = "\
length += name_memory_length((Name *)self);
for (int at = NAME_STATE_FIELDS; at < length && length + trail <= capacity; at++) {
    state[at] = name_saved_of_memory((Name *)self, at - NAME_STATE_FIELDS);
}
";

const BORROW_MEMORY: &str = "\
// The memory is inside the agent whose own it is, so that one must last and stay where it is.
const int *own = name_cells(self);
if (name_cells(other) == own) return;
self->lent_cells = name_cells(other);
name_join_memory(self, own);
";

const SAVE: &str = "\
const int fields[] = {
{0}};
if (capacity >= NAME_STATE_FIELDS) memcpy(state, fields, sizeof fields);
return NAME_STATE_FIELDS;
";

const SAVE_TRAIL: &str = "\
const int fields[] = {
{0}};
int length = NAME_STATE_FIELDS;
const int trail = 3 * (self->used + self->has_forgotten);
{1}if (capacity < length + trail) return length + trail;
memcpy(state, fields, sizeof fields);
for (int at = 0; at < self->capacity; at++) {
    if (self->visits[at].count == 0) continue;
    state[length++] = self->visits[at].x;
    state[length++] = self->visits[at].y;
    state[length++] = self->visits[at].count;
}
if (self->has_forgotten) {
    state[length++] = NAME_FURTHEST;
    state[length++] = NAME_FURTHEST;
    state[length++] = 0;
}
return length;
";

/// The highest first value of a dial, among the agent's programs.
fn highest(agent: &Agent, dial: &str) -> i32 {
    let firsts = agent.constants.iter().filter(|constant| constant.name == format!("first_{dial}"));
    let number = |value: &Expression| if let Expression::Int(number) = *value { number } else { 0 };
    firsts.flat_map(|constant| &constant.values).map(number).max().unwrap_or(0)
}

pub(super) struct C {
    agent: Agent,
    prefix: String,
}

impl C {
    /// Its lists cannot grow, so its dials go no higher than they are at first.
    pub fn new(agent: &Agent) -> Self {
        let mut fitted = agent.clone();
        for constant in &mut fitted.constants {
            if let Some(dial) = constant.name.strip_prefix("most_").filter(|dial| dial.parse::<Dial>().is_ok()) {
                constant.values = vec![Expression::Int(highest(agent, dial))];
            }
        }
        Self { agent: fitted, prefix: snake_case(agent.class()) + "_" }
    }

    /// The most that a list can come to hold in one turn.
    fn list_length(&self, list: &str) -> i32 {
        let [view, lookahead, memory] = ["view", "lookahead", "memory"].map(|dial| highest(&self.agent, dial));
        // The first record is empty, and the next is the agent's own cell.
        let reached = 2 + 8 * lookahead.max(MOST_ROUTES);
        match list {
            MEMORY => FIRST_CELL + CELL_SIZE * (memory + (2 * view + 1).pow(2) + reached),
            "nodes" => NODE_SIZE * reached,
            _ => 2 * reached,
        }
    }

    fn size_note(&self) -> String {
        let lists = self.agent.fields.iter().filter(|field| field.of == Type::List);
        let kilobytes = lists.map(|list| self.list_length(&list.name)).sum::<i32>() / 250;
        format!(
            "
Its memory is inside it and takes {kilobytes} kB, so keep it off the stack. Export it with a lower --memory to make it
smaller. Its view, lookahead and memory can be turned down, and no higher than they were exported.
"
        )
    }

    fn head(&self, method: &Method) -> String {
        let (own, result) = match method.returns {
            Some(Type::State) => ("const Name *self, int *state, int capacity", "int"),
            result => ("Name *self", result.map_or("void", Self::type_name)),
        };
        let parameters = each(&method.parameters, |(name, of)| match of {
            // A private method is given the length if it needs it.
            Type::State => {
                format!(", const int *{name}{}", only_if(self.agent.is_public(&method.name), ", int length"))
            }
            Type::List => format!(", const int *{name}"),
            Type::Agent => format!(", {} *{name}", self.agent.class()),
            _ => format!(", {} {name}", self.named(Self::type_name(*of))),
        });
        let own = self.named(own);
        let result = self.named(result);
        let name = self.name(Role::Method, &method.name);
        format!("static inline {result} {name}({own}{parameters})")
    }
}

impl Printer for C {
    const SYNTAX: Syntax = Syntax {
        method_depth: 0,
        constant_local: "const {1} {0} = ",
        min: "name_min({0}, {1})",
        max: "name_max({0}, {1})",
        coordinate: "name_coordinate({0})",
        cell_at: "self->cell_at(self->level, {0}, {1})",
        call_game: "self->call_game(self->level, {0})",
        visits: "name_visits_at(self, {1}, {2})",
        set_visits: "name_set_visits(self, {1}, {2}, {3})",
        clear_trail: "name_clear_trail(self)",
        scaled: "name_scaled({0}, {1})",
        // Its lists have room for all that its dials allow.
        reserve: "(void)({1})",
        length: "length",
        refuse_other_data: "if (state == NULL) return false;\n",
        return_state: [SAVE, SAVE_TRAIL],
        save_cells: SAVE_CELLS,
        borrow_memory: BORROW_MEMORY,
        reserved: "Included Init Min Slot SetVisits StateFields StepForward StepTurnLeft StepTurnRight StepArrived \
                   StepUnreachable StepDied StepIdle StepActed MoveMoved MoveWaited MoveArrived MoveUnreachable",
        ..C_FAMILY
    };

    fn file(&self) -> String {
        let agent = &self.agent;
        let class = self.agent.class();
        let upper = self.prefix.to_uppercase();
        let writer = Writer { printer: self, agent };
        // A backslash at the end of a line, or the trigraph for one, would carry a comment on.
        let harmless = |line: &String| line.replace("??", "? ?") + only_if(line.trim_end().ends_with('\\'), ".");
        let summary = commented("//", agent.summary.iter().map(harmless));
        let example = self.named(USAGE) + if agent.has_trail() { WITH_TRAIL } else { WITHOUT_TRAIL };
        let example = example + &if agent.has_routes() { self.size_note() } else { String::new() };
        let usage = commented("//", writer.usage(&example).lines());
        let kinds = writer.kinds("    {0} = {1},\n");
        let enums = writer.enums(&self.named("// {1}\ntypedef enum Name{0} {\n{2}} Name{0};\n\n"), "{0},\n");
        let constants = writer.constants("enum { {0} = {1} };\n", "static const {2} {0}[] = {{1}};\n");
        let fields = each(agent.fields.iter().filter(|field| field.of != Type::Trail), |field| {
            let length =
                if field.of == Type::List { format!("[{}]", self.list_length(&field.name)) } else { String::new() };
            format!("{}{} {}{length};\n", commented("//", &field.comment), Self::type_name(field.of), field.name)
        });
        let types = fill(&self.named(TYPES), &[agent.state.len().to_string()]);
        let options = writer.options(BRAIN, GAME);
        let fields = fields + only_if(agent.has_routes(), "int *lent_cells;\n");
        let fields = Self::indent(&(fields + &self.named(&(options[2].clone() + OWN_FIELDS))));
        let declarations = each(&agent.methods, |method| self.head(method) + ";\n");
        let helpers = self.named(
            &(fill(CONSTRUCTOR, &options) + only_if(agent.has_trail(), TRAIL) + only_if(agent.has_routes(), ROUTES)),
        );
        let methods = writer.methods();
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
            Role::Field if name == MEMORY => format!("{}{MEMORY}(self)", self.prefix),
            Role::Field => format!("self->{name}"),
            Role::Method => format!("{}{name}", self.prefix),
            Role::Constant | Role::Kind => upper(""),
            Role::Variant(of) => upper(&format!("{of}_")),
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

    fn call(&self, method: &str, arguments: &[String]) -> String {
        format!("{}(self{})", self.name(Role::Method, method), each(arguments, |argument| format!(", {argument}")))
    }
}
