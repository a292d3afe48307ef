//! A program made ready to run, and what it did last.

use super::machine::Machine;
use crate::map::{Cell, Kind};
use crate::program::{GameAction, Program};

#[derive(Clone, Debug)]
pub(crate) struct Tree {
    pub program: Program,
    pub right: Vec<usize>,
    /// The first node of each part. A part is the root, or a node at which a sequence resumes.
    pub parts: Vec<usize>,
    /// For each node, the part that runs after it.
    pub next_parts: Vec<usize>,
    /// The last action's node, and the node and answer of each question on the way to it.
    pub node: usize,
    pub answers: Vec<(usize, bool)>,
    /// The last action, if it was one of the game's.
    pub deed: Option<GameAction>,
    /// How often each node has run. It is empty unless something wants them counted.
    pub runs: Vec<u64>,
    /// The cost and the guess of each route, up to the last that the tree asks about.
    pub formulas: Vec<Machine>,
    /// The program's kinds if it has routes, each with the number that stands for it in memory.
    pub kinds: Vec<(Cell, i32)>,
}

impl Tree {
    pub fn new(program: &Program) -> Self {
        let right = program.right_children();
        let successors = program.successors(&right);
        let parts = Program::parts(&successors);
        let next_parts = successors.iter().map(|next| parts.partition_point(|part| part < next)).collect();
        let mut formulas = Vec::new();
        for (name, route) in program.routes().defined() {
            formulas.resize_with(2 * name as usize, Machine::idle);
            formulas.extend(route.formulas().map(Machine::new));
        }
        let kinds = program.terrain().kinds().filter(|_| program.has_routes());
        let kinds = kinds.map(|kind| (kind.cell, -Kind::code(&kind.name))).collect();
        let (node, answers, deed, runs) = Default::default();
        Self { program: program.clone(), right, parts, next_parts, node, answers, deed, runs, formulas, kinds }
    }
}
