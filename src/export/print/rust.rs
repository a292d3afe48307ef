//! Rust. The agent does not keep the world, so each method that needs it is lent it.

use std::collections::HashSet;

use super::body::Writer;
use super::printer::Printer;
use super::syntax::{C_FAMILY, Syntax};
use super::text::{commented, each, fill, only_if};
use crate::export::code::{Agent, Expression, MEMORY, Method, OCCUPIED, Role, Statement, Type};
use crate::export::identifiers::pascal_case;
use crate::export::uses::Uses;

const USAGE: &str = "
    let mut agent = {0}::new(start_x, start_y, goal_x, goal_y{1});
    let crowd = |x: i32, y: i32| /* OCCUPIED, or Some(your cell there); Some(Cell::Wall) outside the level */;
    match agent.move_toward(&crowd, target_x, target_y) { /* one game turn; agent.x and agent.y follow it */ }

Or, for one move or turn on the spot toward the goal, with no other units:

    let world = |x: i32, y: i32| /* your cell there; Cell::Wall outside the level */;
    match agent.step(&world) { ... }
";

/// `step` takes a `World`, which has no occupied cells, and the methods that it calls take a `Crowd`.
const WITHOUT_UNITS: &str = "let world: &Crowd = &|x, y| Some(world(x, y));\n";

const GROUND: &str = "if let Some(Cell::Ground(penalty)) = cell {\n    return penalty.min(9).into();\n}\n";

const SAVE_TRAIL: &str = "\
let mut state = vec![
{0}];
{1}state.extend(self.trail.iter().flat_map(|(&(x, y), &count)| [x, y, count]));
state
";

const ROUTES: &str = "
fn scaled(a: i32, b: i32) -> i32 {
    (i64::from(a) * i64::from(b) / i64::from(ONE_WHOLE)).min(LARGEST_NUMBER.into()) as i32
}

/// Whole numbers by their places, from 0.
#[derive(Clone, Debug, Default)]
struct List(Vec<i32>);

type SharedList = std::sync::Arc<std::sync::Mutex<List>>;

impl List {
    fn reserve(&mut self, length: i32) {
        self.0.resize(self.0.len().max(length as usize), 0);
    }
}

impl std::ops::Index<i32> for List {
    type Output = i32;

    fn index(&self, at: i32) -> &i32 {
        &self.0[at as usize]
    }
}

impl std::ops::IndexMut<i32> for List {
    fn index_mut(&mut self, at: i32) -> &mut i32 {
        &mut self.0[at as usize]
    }
}
";

const WITH_MEMORY: &str = "
/// Makes a call with a shared memory in the place of its own.
fn with_memory<T>(&mut self, shared: SharedList, call: impl FnOnce(&mut Self) -> T) -> T {
    let mut memory = shared.lock().unwrap();
    std::mem::swap(&mut self.cells, &mut memory);
    let result = call(self);
    std::mem::swap(&mut self.cells, &mut memory);
    self.shared_cells = Some(shared.clone());
    result
}
";

/// The first lines of a public method that uses the memory. `{0}` is a call of the same method.
const TAKE_MEMORY: &str = "if let Some(shared) = self.shared_cells.take() {\n    return self.with_memory(shared, |agent| {\n        {0}\n    });\n}\n";
const COPY_MEMORY: &str = "\
if let Some(shared) = self.shared_cells.as_ref().filter(|_| self.keeps_memory) {
    return Self { cells: shared.lock().unwrap().clone(), shared_cells: None, ..self.clone() }.save_state();
}
";

const BORROW_MEMORY: &str = "\
let cells = std::mem::take(&mut other.cells);
let theirs = other.shared_cells.get_or_insert_with(|| SharedList::new(cells.into())).clone();
let own = match &self.shared_cells {
    Some(own) if SharedList::ptr_eq(own, &theirs) => return,
    Some(own) => own.lock().unwrap().clone(),
    None => std::mem::take(&mut self.cells),
};
self.with_memory(theirs, |agent| agent.join_memory(&own));
";

const CONSTRUCTOR: &str = "\
pub fn new(x: i32, y: i32, goal_x: i32, goal_y: i32{0}) -> Self {
    let mut agent = {1};
    agent.begin(x, y, goal_x, goal_y);
    agent
}
";

pub(super) struct Rust<'a> {
    agent: &'a Agent,
    /// The methods that take the world, the game's function, and `&mut self`; and those that use the memory.
    looking: HashSet<&'a str>,
    calling: HashSet<&'a str>,
    mutating: HashSet<&'a str>,
    remembering: HashSet<&'a str>,
}

impl<'a> Rust<'a> {
    pub fn new(agent: &'a Agent) -> Self {
        let looking = with_callers(agent, |uses| uses.reads_world);
        let calling = with_callers(agent, |uses| uses.calls_game);
        let mutating = with_callers(agent, |uses| uses.writes_fields);
        let remembering = with_callers(agent, |uses| uses.has(Role::Field, MEMORY));
        Self { agent, looking, calling, mutating, remembering }
    }

    /// What a method does first, in case the memory is shared.
    fn fetch_memory(&self, Method { name, parameters, returns, .. }: &Method) -> String {
        if *returns == Some(Type::State) {
            return only_if(self.agent.has_routes(), COPY_MEMORY).to_owned();
        }
        let arguments: Vec<String> = parameters.iter().map(|(name, _)| name.clone()).collect();
        let again = fill(TAKE_MEMORY, &[self.call(name, &arguments).replacen("self", "agent", 1)]);
        only_if(self.agent.is_public(name) && self.remembering.contains(name.as_str()), &again).to_owned()
    }

    fn cell(&self) -> String {
        let kinds = self.agent.kinds.iter().filter(|kind| kind.name != OCCUPIED);
        let names: Vec<String> = kinds.map(|kind| pascal_case(&kind.name)).collect();
        let offends_clippy = |name: &String| name.contains("Cell") || !name.contains(char::is_lowercase);
        let allow = "#[allow(clippy::enum_variant_names, clippy::upper_case_acronyms)]\n";
        let head = only_if(names.iter().any(offends_clippy), allow).to_owned() + "pub enum Cell";
        let kinds = each(&names, |name| format!("{name},\n"));
        Self::block(&head, &format!("Wall,\n/// Ground with a penalty from 0 to 9.\nGround(u8),\n{kinds}"))
    }
}

/// The methods whose own code passes a test, and all that call them, however indirectly.
fn with_callers(agent: &Agent, test: fn(&Uses<'_>) -> bool) -> HashSet<&str> {
    let methods: Vec<_> = agent.methods.iter().map(|method| (method.name.as_str(), Uses::of(&method.body))).collect();
    let mut found = HashSet::new();
    loop {
        let count = found.len();
        for (name, uses) in &methods {
            if test(uses) || uses.new_calls.iter().any(|callee| found.contains(callee)) {
                found.insert(*name);
            }
        }
        if found.len() == count {
            return found;
        }
    }
}

impl Printer for Rust<'_> {
    const SYNTAX: Syntax = Syntax {
        constant_local: "let {0}{2} = ",
        mutable_local: "let mut {0}{2} = ",
        if_head: "if {0}",
        else_if_head: "} else if {0}",
        for_heads: ["for {0} in {1}..{2}", "for {0} in ({1}..{2}).step_by({3})"],
        loop_head: "loop",
        has_short_if: false,
        has_tail_result: true,
        abs: "{0}.abs()",
        min: "{0}.min({1})",
        max: "{0}.max({1})",
        bit: "i32::from({0})",
        int: "{0} as i32",
        index: "{0} as usize",
        coordinate: "{0}.clamp(-FURTHEST, FURTHEST)",
        quarters: "{0} % 4",
        cell_at: "world({0}, {1})",
        call_game: "call_game({0})",
        gives_game: "the argument after the look-up",
        visits: "{0}.get(&({1}, {2})).copied().unwrap_or(0)",
        set_visits: "{0}.insert(({1}, {2}), {3})",
        length: "{0}.len()",
        save_cells: "state.extend((0..self.memory_length()).map(|at| self.saved_of_memory(at)));\n",
        borrow_memory: BORROW_MEMORY,
        return_penalty_of_ground: GROUND,
        refuse_other_data: "",
        return_state: ["vec![\n{0}]\n", SAVE_TRAIL],
        reserved: "Ground Self SharedList",
        ..C_FAMILY
    };

    fn file(&self) -> String {
        let agent = self.agent;
        let writer = Writer { printer: self, agent };
        let (preface, cell) = (writer.preface(USAGE), self.cell());
        let enums =
            writer.enums("/// {1}\n#[derive(Clone, Copy, Debug, PartialEq, Eq)]\npub enum {0} {\n{2}}\n\n", "{0},\n");
        let constants = writer.constants("const {0}: {2} = {1};\n", "const {0}: [{2}; {3}] = [{1}];\n");
        let fields = each(&agent.fields, |field| {
            let (comment, public) = (commented("///", &field.comment), only_if(agent.is_public(&field.name), "pub "));
            format!("{comment}{public}{}: {},\n", field.name, Self::type_name(field.of))
        });
        let fields = fields + only_if(agent.has_routes(), "shared_cells: Option<SharedList>,\n");
        let state = Self::block(&format!("pub struct {}", agent.class()), &fields);
        let routes = only_if(agent.has_routes(), ROUTES);
        let brain = [", brain: Brain", "Self { brain: brain as usize, ..Self::default() }"];
        let constructor = fill(CONSTRUCTOR, &if agent.has_brains() { brain } else { ["", "Self::default()"] });
        let methods = constructor + &writer.methods() + only_if(agent.has_routes(), WITH_MEMORY);
        let methods = Self::block(&format!("impl {}", agent.class()), &methods);
        format!(
            "\
// A pathfinder exported by hampton. It has no dependencies.
//
{preface}
// A game need not use every cell, step and method.
#![allow(dead_code)]
#![allow(clippy::manual_clamp, clippy::manual_is_multiple_of, clippy::manual_range_contains, unknown_lints)]
#![allow(clippy::too_many_arguments)]

/// What the game says is at a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
{cell}
/// The game's look-up of the cell at x, y.
pub type World<'a> = dyn Fn(i32, i32) -> Cell + 'a;

/// A look-up that can also answer [`OCCUPIED`].
pub type Crowd<'a> = dyn Fn(i32, i32) -> Option<Cell> + 'a;

/// Another unit or a closed door.
pub const OCCUPIED: Option<Cell> = None;

{enums}{constants}{routes}
#[derive(Clone, Debug, Default)]
{state}
{methods}"
        )
    }

    fn method(&self, method: &Method, body: &str) -> String {
        let (name, is_public) = (method.name.as_str(), self.agent.is_public(&method.name));
        let is_mutable = is_public && method.returns != Some(Type::State) || self.mutating.contains(name);
        let receiver = if is_mutable { "&mut self" } else { "&self" };
        let world =
            if name == "step" { ", world: &World" } else { only_if(self.looking.contains(name), ", world: &Crowd") };
        let body = &(self.fetch_memory(method) + only_if(name == "step", WITHOUT_UNITS) + body);
        let lent = |of: Type| match of {
            Type::State => "&[i32]",
            Type::List => "&List",
            _ => Self::type_name(of),
        };
        let parameters = each(&method.parameters, |(name, of)| format!(", {name}: {}", lent(*of)));
        let result = each(method.returns, |of| format!(" -> {}", Self::type_name(of)));
        let game = only_if(self.calling.contains(name), ", call_game: &mut dyn FnMut(Word) -> bool");
        let head = format!("{}fn {name}({receiver}{world}{game}{parameters}){result}", only_if(is_public, "pub "));
        // Clippy objects to a user's sense such as `a && (a || b)`, but only where it can see a field repeat.
        let is_condition = matches!(method.body[..], [Statement::Return(Expression::Chain(..))]);
        let repeats = ["self.flag_", "self.record"].iter().any(|field| body.matches(field).count() > 1);
        let allow = only_if(is_condition && repeats, "#[allow(clippy::all)]\n");
        commented("///", &method.comment) + allow + &Self::block(&head, body)
    }

    fn documentation(comment: &[String], _: bool) -> String {
        commented("///", comment)
    }

    fn name(&self, role: Role, name: &str) -> String {
        match role {
            Role::Local => name.to_owned(),
            Role::Field | Role::Method => format!("self.{name}"),
            Role::Constant => name.to_uppercase(),
            Role::Variant(of) => format!("{of}::{}", pascal_case(name)),
            Role::Kind if name == OCCUPIED => name.to_uppercase(),
            Role::Kind => format!("Some(Cell::{})", pascal_case(name)),
        }
    }

    fn type_name(of: Type) -> &'static str {
        match of {
            Type::Int => "i32",
            Type::Index => "usize",
            Type::Bool => "bool",
            Type::Step | Type::Move | Type::Brain | Type::Word => of.name(),
            Type::Cell => "Option<Cell>",
            Type::State => "Vec<i32>",
            Type::List => "List",
            Type::Agent => "&mut Self",
            Type::Trail => "std::collections::HashMap<(i32, i32), i32>",
        }
    }

    fn dispatch(&self, index: &str, methods: &[String]) -> String {
        let arms = each(1..methods.len(), |number| format!("{number} => {},\n", self.call(&methods[number], &[])));
        Self::block(&format!("match {index}"), &format!("{arms}_ => {},\n", self.call(&methods[0], &[])))
    }

    fn call(&self, method: &str, arguments: &[String]) -> String {
        let world = self.looking.contains(method).then(|| "world".to_owned());
        let game = self.calling.contains(method).then(|| "call_game".to_owned());
        format!("self.{method}({})", [world.as_slice(), game.as_slice(), arguments].concat().join(", "))
    }
}
