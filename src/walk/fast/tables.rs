//! Compiling a program into tables that answer all of its questions at once.
//!
//! Between two actions a program is a plain decision tree, rooted at the program's root or at the
//! second child of a `doBoth`. The leaves of all those trees are numbered in one row. The answers are
//! cut into groups of four bits, and a table for each group gives the leaves that its answers allow.
//! AND them together, and the first leaf left at or after a tree's first leaf is the one that the
//! tree reaches. This is the `QuickScorer` algorithm of Lucchese et al. (2015). A sense that no
//! group decides has a gate of the circuit, whose answers at the four headings make one more group.

use std::array::from_fn;
use std::ops::Range;

use super::circuit::Circuit;
use super::groups::{FLAGS, FRESHEST, GROUPS, Lookup};
use super::layout::{Answer, Layout};
use super::leaf::{self, Leaf};
use crate::program::{Action, Node, Program, Reads};

/// The leaves of a block.
pub(super) const BLOCK: usize = 16;
/// The vectors number leaves with a byte, so a program with more blocks than this walks one lane at a time.
const MOST_BLOCKS: usize = 256 / BLOCK;
/// Its products with the sixteen single bits all differ in their top four bits.
pub(super) const DE_BRUIJN: u16 = 0x09af;
/// The values of a group that have each of its bits.
const WITH_BIT: [u16; 4] = [0xaaaa, 0xcccc, 0xf0f0, 0xff00];

/// For each value of a group, the leaves of a block that it allows.
pub(super) struct Table {
    pub whole: [u16; 16],
    /// The same, with a table of bytes for each eight leaves.
    pub by_eights: [[u8; 16]; 2],
}

impl Table {
    fn of(whole: &[u16; 16]) -> Self {
        Self { whole: *whole, by_eights: [whole.map(|leaves| leaves as u8), whole.map(|leaves| (leaves >> 8) as u8)] }
    }
}

/// The tables for some leaves.
#[repr(C, align(64))]
pub(super) struct Block {
    pub by_groups: [Table; GROUPS],
    /// The leaves that each value of the flags allows, and the same at every fourth byte.
    pub by_flags: [u16; 4],
    pub by_flags_in_bytes: [u8; 16],
    /// A table for each of some gates of the circuit. Its group is the gate's answers ahead, right, behind and left.
    pub by_gates: Vec<(usize, Table)>,
    /// For each sense of the circuit that reads flags: its gate, and the leaves that a no and a yes rule out.
    pub by_flag_gates: Vec<(usize, [u16; 2])>,
    pub leaves: [Leaf<u16>; BLOCK],
    pub is_half_empty: bool,
    /// Each leaf's place in the program's `kinds`, by the top four bits of the leaf's bit times `DE_BRUIJN`.
    pub kinds: [u8; BLOCK],
}

/// A program as the fast evaluator runs it.
#[expect(clippy::struct_excessive_bools, reason = "each switches a part of the kernel on, whatever the others are")]
pub(crate) struct Compiled {
    pub(super) blocks: Vec<Block>,
    /// The different leaves, sixteen at a time. It is empty if there are over `MOST_BLOCKS` blocks.
    pub(super) kinds: Vec<Leaf<[u8; 16]>>,
    pub(super) reads_trail: bool,
    pub(super) reads_flags: bool,
    pub(super) circuit: Circuit,
    pub(super) moves_diagonally: bool,
    pub(super) is_exact: bool,
}

/// A question of the program, and where its answer comes from.
struct Asked {
    node: Node,
    source: Source,
    compares_counts: bool,
    /// Its answer on the way from a tree's root to the node in hand, if it has been asked on that way.
    answer: Option<bool>,
}

#[derive(Clone, Copy)]
enum Source {
    Lookup(Lookup),
    /// A gate, and the quarter turns clockwise after which its answer is the one wanted.
    Gate(usize, usize),
    FlagGate(usize),
}

/// A step of the depth-first search that numbers a tree's leaves. Questions go by their places in `asked`.
enum Visit {
    Node(usize),
    EnterBranch { question: usize, answer: bool, node: usize },
    LeaveBranch { question: usize, answer: bool, first_leaf: usize },
}

#[derive(Default)]
struct Compiler {
    /// Whether a leaf ends where the root starts again.
    stops_at_root: bool,
    asked: Vec<Asked>,
    circuit: Circuit,
    /// Until all are numbered, a leaf's `next` is the node that runs after it.
    leaves: Vec<Leaf<u16>>,
    /// A question, an answer, and the leaves that lie below that answer.
    branches: Vec<(usize, bool, Range<usize>)>,
}

impl Compiled {
    /// The layout must have every sense of the program, a movement that allows its moves, and be that of any course
    /// that it walks.
    pub fn new(program: &Program, layout: &Layout) -> Self {
        Self::compile(program, layout, false)
    }

    /// As `new`, with the reference's rules for loops: a program with a trail walks on for as long as it moves, and one
    /// without is stuck when its root starts twice in one state.
    pub(super) fn exact(program: &Program, layout: &Layout) -> Self {
        Self::compile(program, layout, true)
    }

    fn compile(program: &Program, layout: &Layout, is_exact: bool) -> Self {
        let reads = program.reads();
        let reads_trail = reads.any_of(Reads::TRAIL);
        let mut compiler = Compiler { stops_at_root: is_exact && !reads_trail, ..Compiler::default() };
        compiler.number_leaves(program, layout);
        let mut blocks: Vec<_> = (0..compiler.leaves.len()).step_by(BLOCK).map(|first| compiler.block(first)).collect();
        Self {
            kinds: if blocks.len() <= MOST_BLOCKS { number_kinds(&compiler.leaves, &mut blocks) } else { Vec::new() },
            blocks,
            reads_trail,
            reads_flags: reads.any_of(Reads::FLAGS),
            moves_diagonally: program.nodes().iter().any(|node| node.is_diagonal_move()),
            circuit: compiler.circuit,
            is_exact,
        }
    }

    /// The same program, made to keep a trail so that its attempts count the cells that they stand on.
    pub fn keeping_trail(self) -> Self {
        Self { reads_trail: true, ..self }
    }

    /// Whether its walks keep the states in which its root has started.
    pub(super) fn keeps_starts(&self) -> bool {
        self.is_exact && !self.reads_trail
    }
}

impl Compiler {
    fn number_leaves(&mut self, program: &Program, layout: &Layout) {
        let nodes = program.nodes();
        let right = program.right_children();
        self.leaves.reserve(nodes.len());
        self.branches.reserve(nodes.len());
        self.asked.reserve(nodes.len() / 2);
        let successors = program.successors(&right);
        let mut first_leaves = vec![None; nodes.len()];
        let mut roots = vec![0];
        let mut visits = Vec::with_capacity(nodes.len());
        let mut counting = 0;
        while let Some(root) = roots.pop() {
            if first_leaves[root].is_some() {
                continue;
            }
            let (first_leaf, first_branch) = (self.leaves.len(), self.branches.len());
            first_leaves[root] = Some(first_leaf as u16);
            visits.push(Visit::Node(root));
            while let Some(visit) = visits.pop() {
                match visit {
                    Visit::Node(node) if nodes[node].is_sequence() => visits.push(Visit::Node(node + 1)),
                    Visit::Node(node) if nodes[node].is_terminal() => {
                        let mut leaf = fold(nodes, &successors, node, self.stops_at_root);
                        leaf.effects |= if counting > 0 { leaf::COUNTS as u16 } else { 0 };
                        self.leaves.push(leaf);
                        roots.extend(Some(usize::from(leaf.next)).filter(|&next| first_leaves[next].is_none()));
                    }
                    Visit::Node(node) => {
                        let question = self.question(nodes[node], layout);
                        let children = [node + 1, right[node]];
                        let enter =
                            |answer: bool| Visit::EnterBranch { question, answer, node: children[usize::from(answer)] };
                        match self.asked[question].answer {
                            Some(answer) => visits.push(Visit::Node(children[usize::from(answer)])),
                            None => visits.extend([enter(true), enter(false)]),
                        }
                    }
                    Visit::EnterBranch { question, answer, node } => {
                        self.asked[question].answer = Some(answer);
                        counting += usize::from(self.asked[question].compares_counts);
                        visits.extend([
                            Visit::LeaveBranch { question, answer, first_leaf: self.leaves.len() },
                            Visit::Node(node),
                        ]);
                    }
                    Visit::LeaveBranch { question, answer, first_leaf } => {
                        self.asked[question].answer = None;
                        counting -= usize::from(self.asked[question].compares_counts);
                        self.branches.push((question, answer, first_leaf..self.leaves.len()));
                    }
                }
            }
            self.merge_commonest(first_leaf, first_branch);
        }
        for leaf in &mut self.leaves {
            leaf.next = first_leaves[usize::from(leaf.next)].unwrap_or(0);
        }
    }

    /// Makes the last tree's commonest leaves into one, which comes last and which no answer rules out. The tree
    /// reaches it when it reaches no other, and so needs fewer bits of the tables.
    fn merge_commonest(&mut self, first_leaf: usize, first_branch: usize) {
        if self.leaves.len() - first_leaf < 3 {
            return;
        }
        let mut sorted = self.leaves[first_leaf..].to_vec();
        sorted.sort_unstable();
        let commonest = sorted.chunk_by(|a, b| a == b).max_by_key(|alike| alike.len()).map_or(sorted[0], |it| it[0]);
        let mut places = Vec::with_capacity(sorted.len() + 1);
        let mut kept = first_leaf;
        for leaf in first_leaf..self.leaves.len() {
            places.push(kept);
            self.leaves[kept] = self.leaves[leaf];
            kept += usize::from(self.leaves[leaf] != commonest);
        }
        places.push(kept);
        self.leaves.truncate(kept);
        self.leaves.push(commonest);
        for (.., leaves) in &mut self.branches[first_branch..] {
            *leaves = places[leaves.start - first_leaf]..places[leaves.end - first_leaf];
        }
    }

    /// The place of a node's question in `asked`.
    fn question(&mut self, node: Node, layout: &Layout) -> usize {
        self.asked.iter().position(|asked| asked.node == node).unwrap_or_else(|| {
            let (source, compares_counts) = match layout.answers[&node.sense().expect("the node is a question")] {
                Answer::Lookup(lookup) => (Source::Lookup(lookup), lookup.group == FRESHEST),
                Answer::Circuit { ref circuit, output, quarters } => {
                    let gate = self.circuit.include(circuit, output);
                    let reads = node.reads();
                    let source = if reads.any_of(Reads::FLAGS) {
                        Source::FlagGate(self.circuit.turned(gate, quarters))
                    } else {
                        Source::Gate(gate, quarters)
                    };
                    (source, reads.any_of(Reads::COUNTS))
                }
            };
            self.asked.push(Asked { node, source, compares_counts, answer: None });
            self.asked.len() - 1
        })
    }

    /// The tables for the leaves from `first` on.
    fn block(&self, first: usize) -> Block {
        let bits_of = |leaves: &Range<usize>| {
            let below = |leaf: usize| (1_u32 << leaf.saturating_sub(first).min(BLOCK)) - 1;
            (below(leaves.end) - below(leaves.start)) as u16
        };
        let mut ruled_out = vec![[0; 2]; self.asked.len()];
        for (question, answer, leaves) in &self.branches {
            ruled_out[*question][usize::from(!answer)] |= bits_of(leaves);
        }
        let all = [bits_of(&(0..self.leaves.len())); 16];
        let mut allowed = [all; GROUPS + 1];
        let mut by_gates = Vec::<(usize, [u16; 16])>::new();
        let mut by_flag_gates = Vec::new();
        for (asked, [by_no, by_yes]) in self.asked.iter().zip(ruled_out).filter(|(_, out)| *out != [0; 2]) {
            let (table, yes) = match asked.source {
                Source::Lookup(Lookup { group, yes }) => (&mut allowed[group], yes),
                Source::Gate(gate, quarters) => {
                    let place = by_gates.iter().position(|table| table.0 == gate).unwrap_or_else(|| {
                        by_gates.push((gate, all));
                        by_gates.len() - 1
                    });
                    (&mut by_gates[place].1, WITH_BIT[quarters])
                }
                Source::FlagGate(gate) => {
                    by_flag_gates.push((gate, [by_no, by_yes]));
                    continue;
                }
            };
            for (value, allowed) in table.iter_mut().enumerate() {
                *allowed &= !if yes & 1 << value == 0 { by_no } else { by_yes };
            }
        }
        Block {
            by_groups: from_fn(|group| Table::of(&allowed[group])),
            by_flags: from_fn(|flags| allowed[FLAGS][flags]),
            by_flags_in_bytes: from_fn(|byte| allowed[FLAGS][byte / 4].to_le_bytes()[byte % 2]),
            by_gates: by_gates.iter().map(|(gate, whole)| (*gate, Table::of(whole))).collect(),
            by_flag_gates,
            leaves: from_fn(|leaf| self.leaves.get(first + leaf).copied().unwrap_or_default()),
            is_half_empty: self.leaves.len() - first <= BLOCK / 2,
            kinds: [0; BLOCK],
        }
    }
}

/// Returns the different leaves, and gives the blocks their numbers.
fn number_kinds(leaves: &[Leaf<u16>], blocks: &mut [Block]) -> Vec<Leaf<[u8; 16]>> {
    let mut kinds = Vec::with_capacity(leaves.len());
    for (number, leaf) in leaves.iter().enumerate() {
        let kind = kinds.iter().position(|kind| kind == leaf).unwrap_or_else(|| {
            kinds.push(*leaf);
            kinds.len() - 1
        });
        blocks[number / BLOCK].kinds[usize::from(DE_BRUIJN << (number % BLOCK) >> 12)] = kind as u8;
    }
    let sixteen = |kinds: &[Leaf<u16>]| {
        let mut all = Leaf::<[u8; 16]>::default();
        for (place, kind) in kinds.iter().map(|kind| kind.map(|field| field as u8)).enumerate() {
            Leaf {
                next: all.next[place],
                turning: all.turning[place],
                effects: all.effects[place],
                after: all.after[place],
            } = kind;
        }
        all
    };
    kinds.chunks(16).map(sixteen).collect()
}

/// Folds the run of actions from the terminal `node` into a leaf, whose `next` is the node that runs after them.
fn fold(nodes: &[Node], successors: &[usize], mut node: usize, stops_at_root: bool) -> Leaf<u16> {
    let mut effects = 0;
    let mut side = 0;
    let mut quarters = [0; 2];
    let mut turns = [0; 2];
    for _ in 0..leaf::MOST_TURNS {
        let first = node + nodes[node..].iter().take_while(|node| node.is_sequence()).count();
        let Node::Act(action) = nodes[first] else { break };
        let moved = effects & leaf::MOVES != 0;
        if let Some((flag, value)) = action.flag() {
            let bit = 1 << flag as i32;
            let (set, clear) = (bit << leaf::SET, bit << leaf::CLEAR);
            effects = effects & !(set | clear) | if value { set } else { clear };
        } else if !action.is_move() {
            quarters[usize::from(moved)] += action.quarters() as i32;
            turns[usize::from(moved)] += i32::from(action != Action::Wait);
        } else if moved {
            break;
        } else {
            effects |= leaf::MOVES;
            side = match action {
                Action::MoveAheadRight => 1,
                Action::MoveAheadLeft => 3,
                _ => 0,
            };
        }
        node = successors[first];
        if stops_at_root && node == 0 {
            break;
        }
    }
    let turning = (quarters[0] % 4) | (turns[0] + turns[1]) << leaf::TURNS;
    let after = (quarters[1] % 4) | side << leaf::SIDE | turns[1] << leaf::TURNS;
    Leaf { next: node as i32, turning, effects, after }.map(|field| field as u16)
}
