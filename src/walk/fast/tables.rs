//! Compiling a program into tables that answer all of its questions at once.
//!
//! Between two actions a program is a plain decision tree, rooted at the program's root or at the
//! second child of a `doBoth`. The leaves of all those trees are numbered in one row. The answers are
//! cut into groups of five bits, and a table for each group gives the leaves that its answers allow.
//! AND them together, and the first leaf left at or after a tree's first leaf is the one that the
//! tree reaches. This is the `QuickScorer` algorithm of Lucchese et al. (2015).

use std::sync::LazyLock;

use super::senses::{GROUPS, encoding};
use crate::program::{Action, Group, Node, Program, Question};

/// The bits of a leaf. A leaf stands for all the actions up to the next question or second move.
pub(super) mod leaf {
    /// Quarters clockwise before the move, in the lowest two bits, and after it.
    pub const TURN_AFTER: i32 = 2;
    pub const MOVES: i32 = 1 << 4;
    /// The way here compares counts of visits.
    pub const COUNTS: i32 = 1 << 5;
    /// Two bits each: flags to set, and flags to clear.
    pub const SET: i32 = 6;
    pub const CLEAR: i32 = 8;
    /// Three bits each: how many turns in all, and how many of them follow the move.
    pub const TURNS: i32 = 10;
    pub const TURNS_AFTER: i32 = 13;
    pub const MOST_TURNS: i32 = 7;
    /// The rest: the first leaf of the tree that runs next.
    pub const NEXT: i32 = 16;
}

/// The tables for 32 leaves.
#[repr(align(64))]
pub(super) struct Block {
    pub allowed: [[i32; 32]; GROUPS],
    pub leaves: [i32; 32],
}

/// A program as the fast evaluator runs it.
pub(crate) struct Compiled {
    pub(super) blocks: Vec<Block>,
    /// The same tables as AVX2 wants them, once it has asked.
    #[cfg(target_arch = "x86_64")]
    pub(super) byte_blocks: std::sync::OnceLock<Vec<super::lanes::ByteBlock>>,
    pub(super) reads_trail: bool,
    pub(super) reads_flags: bool,
}

/// A terminal, and the answers that lead to it.
#[derive(Clone, Copy)]
struct Way {
    node: usize,
    yes: u32,
    no: u32,
}

impl Compiled {
    pub fn new(program: &Program) -> Self {
        let (nodes, right) = (program.nodes(), program.right_children());
        let successors = program.successors(&right);
        let mut first_leaf = vec![None; nodes.len()];
        // Each leaf's way, its bits, and the node that runs after it.
        let mut leaves: Vec<(Way, i32, usize)> = Vec::with_capacity(nodes.len() / 2 + 1);
        let (mut roots, mut open) = (vec![0], Vec::new());
        while let Some(root) = roots.pop() {
            if first_leaf[root].is_some() {
                continue;
            }
            first_leaf[root] = Some(leaves.len() as i32);
            open.push(Way { node: root, yes: 0, no: 0 });
            while let Some(way @ Way { node, yes, no }) = open.pop() {
                match nodes[node] {
                    _ if yes & no != 0 => {}
                    Node::Both => open.push(Way { node: node + 1, ..way }),
                    Node::Ask(question) => {
                        open.push(Way { node: right[node], yes: yes | question.bit(), no });
                        open.push(Way { node: node + 1, yes, no: no | question.bit() });
                    }
                    Node::Act(_) => {
                        let (bits, next) = fold(nodes, &successors, node);
                        leaves.push((way, bits, next));
                        roots.push(next);
                    }
                }
            }
        }
        let block = |leaves: &[(Way, i32, usize)]| {
            let mut block = Block { allowed: allowed(leaves.iter().map(|leaf| leaf.0)), leaves: [0; 32] };
            for (slot, &(way, bits, next)) in block.leaves.iter_mut().zip(leaves) {
                let freshest =
                    Question::FreshestAhead.bit() | Question::FreshestLeft.bit() | Question::FreshestRight.bit();
                let counts = if (way.yes | way.no) & freshest == 0 { 0 } else { leaf::COUNTS };
                *slot = bits | counts | first_leaf[next].unwrap_or(0) << leaf::NEXT;
            }
            block
        };
        let blocks = leaves.chunks(32).map(block).collect();
        Self {
            blocks,
            #[cfg(target_arch = "x86_64")]
            byte_blocks: std::sync::OnceLock::new(),
            reads_trail: program.asks(Group::Trail),
            reads_flags: program.asks(Group::Flags),
        }
    }
}

/// Folds the run of actions from the terminal `node` into a leaf's bits. Also returns the node that
/// runs after them.
fn fold(nodes: &[Node], successors: &[usize], mut node: usize) -> (i32, usize) {
    let (mut bits, mut quarters, mut turns) = (0, [0; 2], [0; 2]);
    for _ in 0..leaf::MOST_TURNS {
        let first = node + nodes[node..].iter().take_while(|&&node| node == Node::Both).count();
        let Node::Act(action) = nodes[first] else { break };
        let moved = bits & leaf::MOVES != 0;
        if let Some((flag, value)) = action.flag() {
            let bit = 1 << (flag as i32 - Question::FlagA as i32);
            let (set, clear) = (bit << leaf::SET, bit << leaf::CLEAR);
            bits = bits & !(set | clear) | if value { set } else { clear };
        } else if action != Action::MoveForward {
            quarters[usize::from(moved)] += action.quarters() as i32;
            turns[usize::from(moved)] += 1;
        } else if moved {
            break;
        } else {
            bits |= leaf::MOVES;
        }
        node = successors[first];
    }
    bits |= (quarters[0] % 4) | (quarters[1] % 4) << leaf::TURN_AFTER;
    (bits | (turns[0] + turns[1]) << leaf::TURNS | turns[1] << leaf::TURNS_AFTER, node)
}

/// For each question, its group, and all ones at the values of that group which answer yes.
static ANSWERS: LazyLock<Vec<(usize, [i32; 32])>> = LazyLock::new(|| {
    let spread = |(group, yes): (usize, u32)| (group, std::array::from_fn(|value| -((yes >> value & 1) as i32)));
    Question::ALL.iter().map(|&question| spread(encoding(question))).collect()
});

/// For each group of answers and each value of it, the leaves that it allows.
fn allowed(ways: impl Iterator<Item = Way>) -> [[i32; 32]; GROUPS] {
    // The leaves that each answer rules out: no, then yes.
    let mut ruled_out = [[0; 2]; Question::ALL.len()];
    let mut all = 0;
    for (slot, way) in ways.enumerate() {
        all |= 1 << slot;
        for (answer, mut questions) in [way.yes, way.no].into_iter().enumerate() {
            while questions != 0 {
                ruled_out[questions.trailing_zeros() as usize][answer] |= 1 << slot;
                questions &= questions - 1;
            }
        }
    }
    let mut tables = [[all; 32]; GROUPS];
    for ([by_no, by_yes], (group, yes)) in ruled_out.into_iter().zip(&*ANSWERS).filter(|(out, _)| *out != [0; 2]) {
        for (allowed, yes) in tables[*group].iter_mut().zip(yes) {
            *allowed &= !(by_yes & yes | by_no & !yes);
        }
    }
    tables
}
