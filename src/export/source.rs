//! A program as one source file.
//!
//! The agent is written once, in `runtime/`, and read into the intermediate form of `code.rs`. The
//! program's tree and senses join it as methods, `prune.rs` removes what they do not need, and a
//! printer in `print/` writes the rest in its language.

use std::collections::HashMap;

use super::code::{Agent, CellKind, Expression, OCCUPIED};
use super::identifiers::{Identifiers, pascal_case, snake_case};
use super::parse::parse;
use super::prune::prune;
use super::senses::SenseMethods;
use super::tree::{DECIDE, Tree};
use super::{Language, print, state};
use crate::error::{Error, Result};
use crate::map::Cell;
use crate::program::{Action, Flag, NamedProgram, Node, Program, Reads};
use crate::walk::bug::REHEARSAL;
use crate::walk::{DRIFT, LINGER, Patience, SIGHT, dodges, most_spins};
use crate::{limits, names};

const RUNTIME: &str = concat!(
    include_str!("runtime/fields.txt"),
    include_str!("runtime/calls.txt"),
    include_str!("runtime/turn.txt"),
    include_str!("runtime/actions.txt"),
    include_str!("runtime/looking.txt"),
    include_str!("runtime/guard.txt"),
    include_str!("runtime/bug.txt"),
);

/// Where a cell is a number, -1 is a wall and the kinds count down from here.
const FIRST_KIND_CODE: i32 = -2;
/// Below the code of any kind, and still a byte.
const OCCUPIED_CODE: i32 = -128;
const LONGEST_NAME: usize = 32;

/// How the agent counts the ways that it can step: in quarters of a turn, or with diagonal steps in eighths.
const WAYS: [(&str, &str, &str); 11] = [
    ("ways", "4", "8"),
    ("half", "2", "4"),
    ("last_turn", "3", "7"),
    ("quarter_back", "3", "6"),
    ("dx", "DX", "STEP_X"),
    ("dy", "DY", "STEP_Y"),
    ("wrap", "wrap", "wrap_eighths"),
    ("clockwise", "RIGHT", "EIGHTH_RIGHT"),
    ("anticlockwise", "LEFT", "EIGHTH_LEFT"),
    ("ahead", "self.heading", "way_ahead()"),
    ("goalward", "goalward()", "2 * goalward()"),
];

/// What an exported agent has besides its program.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceOptions {
    /// Whether it has the guard.
    pub guarded: bool,
    /// How long the guard waits, as for [`Agent::guarded_after`](crate::Agent::guarded_after). This adds the guard.
    pub guard_patience: Option<u32>,
    /// The name of its class in the place of `Agent`. In C# it names the namespace too, and in C it begins every name.
    pub name: Option<String>,
}

impl NamedProgram {
    /// The program as one source file with no dependencies, for a game to call a turn at a time. It
    /// acts exactly as an [`Agent`](crate::Agent) does, and has only the senses and memory that it uses.
    pub fn to_source(&self, language: Language, guarded: bool) -> String {
        print::file(language, &self.agent(language, guarded.then(Patience::default)).0)
    }

    /// As [`to_source`](Self::to_source), with more choices.
    ///
    /// # Errors
    ///
    /// If the name cannot be that of a class, or the patience is over [`limits::GUARD_PATIENCE`].
    pub fn to_source_with(&self, language: Language, options: &SourceOptions) -> Result<String> {
        let SourceOptions { guarded, guard_patience, ref name } = *options;
        limits::check("guard-patience", guard_patience.unwrap_or(0), 0..=limits::GUARD_PATIENCE)?;
        let (agent, identifiers) =
            self.agent(language, (guarded || guard_patience.is_some()).then_some(Patience(guard_patience)));
        let name = name.as_deref().map(|name| class_name(name, &identifiers)).transpose()?;
        Ok(print::file(language, &Agent { name, ..agent }))
    }

    fn agent(&self, language: Language, guard: Option<Patience>) -> (Agent, Identifiers) {
        let program = &self.program;
        let tree = Tree::new(&self.program);
        let mut agent = template(program, &tree, language, guard);
        // `</` would end a script that is pasted into a page.
        agent.summary = self.summary().iter().map(|line| line.replace("</", "< /")).collect();
        agent.guarded = guard.is_some();

        // Kinds are named first and before pruning, so that their public names do not depend on the tree.
        let mut identifiers = Identifiers::new(&agent, print::reserved().chain([DECIDE]).chain(state::CALLS));
        let words = program.words();
        let mut kinds = HashMap::new();
        let coded =
            words.terrain.kinds().zip(0..).map(|(kind, index)| (&*kind.name, kind.cell, FIRST_KIND_CODE - index));
        for (name, cell, code) in coded.chain([(OCCUPIED, Cell::OCCUPIED, OCCUPIED_CODE)]) {
            let name = identifiers.kind(name);
            let penalty = cell.penalty().map_or_else(Expression::blocked, |penalty| Expression::Int(penalty.into()));
            kinds.insert(cell.symbol(), name.clone());
            agent.kinds.push(CellKind { name, code, penalty });
        }

        let senses = SenseMethods::new(program.senses(), kinds, program.movement(), &mut identifiers);
        agent.methods.extend(tree.methods(&senses, &mut identifiers));
        agent.methods.extend(senses.methods);
        let layout = state::layout(&agent);
        prune(&mut agent);
        state::add_calls(&mut agent, &layout, tree.parts(), program.movement());
        (agent, identifiers)
    }
}

/// The runtime, with the text of each `$name` filled in.
fn template(program: &Program, tree: &Tree<'_>, language: Language, guard: Option<Patience>) -> Agent {
    let movement = program.movement();
    let minds_corners = movement.has_diagonals() && !movement.cuts_corners();
    let reads = program.reads();
    let patience = guard.unwrap_or_default();
    let switches = [
        ("guarded", guard.is_some()),
        ("heeds_loops", guard.is_some_and(Patience::heeds_loops)),
        ("resumes", tree.resumes()),
        ("idles", tree.idles()),
        ("waits", program.nodes().contains(&Node::Act(Action::Wait))),
        ("dodges", dodges(reads)),
        ("trail", reads.any_of(Reads::TRAIL)),
        ("reads_a", reads.any_of(Reads::flag(Flag::A))),
        ("reads_b", reads.any_of(Reads::flag(Flag::B))),
        ("diagonal", movement.has_diagonals()),
        ("minds_corners", minds_corners),
        ("stray_moves", !movement.has_diagonals() && program.nodes().iter().any(|node| node.is_diagonal_move())),
        ("untyped", matches!(language, Language::JavaScript | Language::Python | Language::Lua)),
    ];
    let numbers = [
        ("patience", patience.actions()),
        ("turn_weight", patience.turn_weight()),
        ("spins", most_spins(reads)),
        ("drift", DRIFT),
        ("sight", SIGHT),
        ("linger", LINGER),
        ("rehearsal", REHEARSAL as u32),
    ];
    let near = if movement.has_diagonals() { "abs(dx) <= 1 and abs(dy) <= 1" } else { "abs(dx) + abs(dy) == 1" };
    let beside = near.to_owned() + if minds_corners { " and not cuts_corner(self.x, self.y, dx, dy)" } else { "" };
    let switches = switches.map(|(name, is_on)| (name, if is_on { "true" } else { "false" }));
    let numbers = numbers.map(|(name, number)| (name, number.to_string()));
    let numbers = numbers.each_ref().map(|(name, number)| (*name, number.as_str()));
    let ways = WAYS.map(|(name, quarters, eighths)| (name, if movement.has_diagonals() { eighths } else { quarters }));
    parse(RUNTIME, &[&switches[..], &numbers, &ways, &[("beside", &beside)]].concat())
}

/// A name as a class has it: `cave-troll` becomes `CaveTroll`.
fn class_name(name: &str, identifiers: &Identifiers) -> Result<String> {
    let is_part = |c: char| c.is_ascii_alphanumeric() || "_- ".contains(c);
    let wrong = |why: &str| Error::input(format!("`{}` cannot name a class: {why}", names::excerpt(name)));
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) || !name.chars().all(is_part) || name.len() > LONGEST_NAME {
        let help = format!("begin with a letter, and use up to {LONGEST_NAME} letters and digits, as in CaveTroll");
        return Err(wrong("not every language takes it").with_help(help));
    }
    let is_ready = name.starts_with(char::is_uppercase) && !name.contains(['-', ' ']);
    let class = if is_ready { name.to_owned() } else { pascal_case(&snake_case(name)) };
    if class != "Agent" && (identifiers.has(&class) || print::is_type(&class)) {
        return Err(wrong("the file uses that name for something else").with_help(format!("try {class}Monster")));
    }
    Ok(class)
}
