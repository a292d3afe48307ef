//! A program as one source file.
//!
//! The agent is written once, in `agent.txt`, and read into the intermediate form of `code.rs`. The
//! program's tree and senses join it as methods, `prune.rs` removes what they do not need, and a
//! printer in `print/` writes the rest in its language.

use std::collections::HashMap;

use super::code::{Agent, CellKind, Expression};
use super::identifiers::Identifiers;
use super::parse::parse;
use super::prune::prune;
use super::senses::SenseMethods;
use super::tree::{DECIDE, Tree};
use super::{Language, print};
use crate::map::Movement;
use crate::program::{NamedProgram, Node, Program};
use crate::walk::PATIENCE;

/// Where a cell is a number, -1 is a wall and the kinds count down from here.
const FIRST_KIND_CODE: i32 = -2;

/// How the agent counts the ways that it can step: in quarters of a turn, or with diagonal steps in eighths.
const WAYS: [(&str, &str, &str); 10] = [
    ("ways", "4", "8"),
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

impl NamedProgram {
    /// The program as one source file with no dependencies, for a game to call a step at a time. It
    /// acts exactly as an [`Agent`](crate::Agent) does, and has only the senses and memory that it uses.
    pub fn to_source(&self, language: Language, guarded: bool) -> String {
        // `</` would end a script that is pasted into a page.
        let summary = self.summary().iter().map(|line| line.replace("</", "< /")).collect();
        print::file(language, &Agent { summary, guarded, ..agent(&self.program, guarded) })
    }
}

fn agent(program: &Program, guarded: bool) -> Agent {
    let tree = Tree::new(program);
    let (movement, patience) = (program.movement(), PATIENCE.to_string());
    let switches = [
        ("guarded", guarded),
        ("resumes", tree.resumes()),
        ("writes_flags", tree.writes_flags()),
        ("diagonal", !movement.is_four()),
        ("octile", movement == Movement::Octile),
        ("stray_moves", movement.is_four() && program.nodes().iter().any(|node| node.is_diagonal_move())),
    ];
    let switches = switches.map(|(name, is_on)| (name, if is_on { "true" } else { "false" }));
    let ways = WAYS.map(|(name, quarters, eighths)| (name, if movement.is_four() { quarters } else { eighths }));
    let mut agent = parse(include_str!("agent.txt"), &[&switches[..], &ways, &[("patience", &patience)]].concat());

    // Kinds are named first and before pruning, so that their public names do not depend on the tree.
    let mut identifiers = Identifiers::new(&agent, print::reserved().chain([DECIDE]));
    let mut kinds = HashMap::new();
    for (index, kind) in program.words().terrain.kinds().enumerate() {
        let name = identifiers.kind(&kind.name);
        let penalty = kind.cell.penalty().map_or_else(Expression::blocked, |penalty| Expression::Int(penalty.into()));
        kinds.insert(kind.cell.symbol(), name.clone());
        agent.kinds.push(CellKind { name, code: FIRST_KIND_CODE - index as i32, penalty });
    }

    let senses =
        SenseMethods::new(program.nodes().iter().copied().filter_map(Node::sense), kinds, movement, &mut identifiers);
    agent.methods.extend(tree.methods(&senses, &mut identifiers));
    agent.methods.extend(senses.methods);
    prune(&mut agent);
    agent
}
