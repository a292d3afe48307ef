//! The primitive set, and growing random trees from it.

use rand::RngExt;
use rustc_hash::FxHashMap;

use crate::gp::{PartKind, Settings};
use crate::limits;
use crate::map::{Movement, Terrain};
use crate::program::formula::Input;
use crate::program::{Action, Condition, Dials, Flag, Group, Node, Offset, Program, Reads, RouteSet, Sense, reads_of};
use crate::seed::{Random, Stream, pick};

pub(in crate::gp) const TURNS: [Node; 2] = [Node::Act(Action::TurnLeft), Node::Act(Action::TurnRight)];

/// The functions and terminals that a run may use, and the largest tree that it may make.
#[derive(Clone, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "they are separate facts about the set")]
pub struct PrimitiveSet {
    pub(in crate::gp) questions: Vec<Node>,
    pub(in crate::gp) actions: Vec<Node>,
    /// The function that puts an action before or after a subtree, and whether it has `doInOrder`.
    pub(super) sequence: Option<Node>,
    pub(super) has_order: bool,
    /// Whether one tree can turn, ask and turn back.
    pub(super) can_look: bool,
    /// Whether it can, and has none of the `sides` questions.
    pub(in crate::gp) turns_to_look: bool,
    /// Whether it has questions that are of use only when they are asked on every side.
    pub(super) steers: bool,
    pub(in crate::gp) max_nodes: usize,
    simplifies: bool,
    mirrors: FxHashMap<Node, Node>,
    /// The questions that come in three forms: about the way ahead, to the left and to the right. It is empty in a set
    /// that lacks a turn.
    pub(super) fans: Vec<[Node; 3]>,
    pub(super) flags: Vec<FlagWords>,
    /// The routes that the run's words define.
    pub(super) fixed_routes: RouteSet,
    pub(super) inputs: Vec<Input>,
    dials: Dials,
    pub(super) terrain: Terrain,
    movement: Movement,
}

/// A program in the making. It is a whole tree, but may break the other rules, and have other routes than it asks about.
pub(super) struct Draft {
    pub nodes: Vec<Node>,
    pub routes: RouteSet,
}

impl Draft {
    pub fn of(program: &Program) -> Self {
        Self { nodes: program.nodes().to_vec(), routes: program.routes().clone() }
    }

    /// A tree of the nodes of two parents. Where both have a route, it takes the first one's.
    pub fn from_parents(nodes: Vec<Node>, [first, second]: [&RouteSet; 2]) -> Self {
        Self { nodes, routes: first.over(second) }
    }
}

impl PrimitiveSet {
    /// The questions. With [`Node::Both`] and [`Node::InOrder`], if the run has those, they are the functions.
    pub fn questions(&self) -> &[Node] {
        &self.questions
    }

    /// The terminals.
    pub fn actions(&self) -> &[Node] {
        &self.actions
    }

    /// The largest tree that the run keeps.
    pub fn max_nodes(&self) -> usize {
        self.max_nodes
    }

    /// A random tree of at most this many levels, with random formulas for any route that it asks about.
    pub fn random_tree(&self, levels: usize, stream: &mut Stream) -> Program {
        self.grown(|random| self.tree(levels.min(limits::PROGRAM_LEVELS), self.max_nodes, 0.6, random), &mut stream.0)
    }

    /// A random tree of the kind with which a run begins.
    pub fn first_tree(&self, stream: &mut Stream) -> Program {
        self.tidied(self.program(&mut stream.0))
    }

    pub(in crate::gp) fn new(nodes: &[Node], settings: &Settings) -> Self {
        let sequence = nodes.iter().copied().find(|node| node.is_sequence());
        let can_turn = TURNS.iter().all(|turn| nodes.contains(turn));
        let can_look = sequence.is_some() && can_turn;
        let fans = if can_turn { fans(nodes) } else { Vec::new() };
        Self {
            steers: settings.senses.has_ways() || fans.iter().any(|fan| fan[0].reads().any_of(Reads::ROUTES)),
            questions: nodes.iter().copied().filter(|node| node.is_question()).collect(),
            actions: nodes.iter().copied().filter(|node| node.is_terminal()).collect(),
            sequence,
            has_order: nodes.contains(&Node::InOrder),
            can_look,
            turns_to_look: can_look && nodes.iter().all(|node| node.group() != Some(Group::Sides)),
            max_nodes: settings.max_nodes,
            simplifies: settings.simplify,
            mirrors: mirrors(nodes),
            fans,
            flags: FlagWords::all_in(nodes),
            fixed_routes: settings.words.routes.clone(),
            inputs: inputs(settings),
            dials: settings.dials(),
            terrain: settings.words.terrain.clone(),
            movement: settings.movement,
        }
    }

    /// The same word with left and right exchanged, or the word itself if the set has no such word.
    pub(in crate::gp) fn mirror_of(&self, node: Node) -> Node {
        self.mirrors.get(&node).copied().unwrap_or(node)
    }

    /// The program, if it keeps the rules. A route that it asks about for the first time gets random formulas.
    pub(super) fn program_of(&self, Draft { nodes, routes }: Draft, random: &mut Random) -> Option<Program> {
        let routes = self.fixed_routes.over(&routes).read_by(reads_of(&nodes), || self.route(random));
        let program = Program::new(nodes).ok()?.with_routes(&routes).with_dials(self.dials);
        Some(program.with_terrain(&self.terrain).with_movement(self.movement))
    }

    /// As `program_of`, if it also keeps to the size.
    pub(super) fn legal(&self, draft: Draft, random: &mut Random) -> Option<Program> {
        self.program_of(draft, random).filter(|program| program.size() <= self.max_nodes)
    }

    /// The first of some new trees that has room for its formulas.
    fn grown(&self, grow: impl Fn(&mut Random) -> Vec<Node>, random: &mut Random) -> Program {
        let draft = |nodes| Draft { nodes, routes: RouteSet::default() };
        let fitting = (0..100).find_map(|_| self.legal(draft(grow(random)), random));
        fitting.or_else(|| self.program_of(draft(vec![self.action(random)]), random)).expect("an action is a tree")
    }

    /// The fans of questions about routes.
    pub(in crate::gp) fn route_fans(&self) -> Vec<[Node; 3]> {
        self.fans.iter().copied().filter(|fan| fan[0].reads().any_of(Reads::ROUTES)).collect()
    }

    /// Whether its trees can have a route whose formulas may change.
    pub(in crate::gp) fn has_free_routes(&self) -> bool {
        reads_of(&self.questions).routes().any(|name| self.fixed_routes.get(name).is_none())
    }

    /// The program simplified, unless the run keeps dead code.
    pub(in crate::gp) fn tidied(&self, program: Program) -> Program {
        if self.simplifies { program.simplified() } else { program }
    }

    pub(in crate::gp) fn question(&self, random: &mut Random) -> Node {
        *pick(&self.questions, random)
    }

    /// The share of functions that are `doInOrder`. The fewer the questions, the more a tree must do between them.
    pub(super) fn order_share(&self) -> f64 {
        (0.7 / self.questions.len() as f64).max(0.25)
    }

    /// One subtree and then another. The set must have a sequence, and without `doInOrder` one must be an action.
    pub(super) fn then(&self, first: &[Node], second: &[Node]) -> Vec<Node> {
        [&[self.sequence.unwrap_or(Node::Both)], first, second].concat()
    }

    pub(in crate::gp) fn action(&self, random: &mut Random) -> Node {
        *pick(&self.actions, random)
    }

    /// A tree of at most `levels` levels and `room` nodes. `bushy` is the chance that a node which
    /// could be a function is one.
    pub(in crate::gp) fn tree(&self, levels: usize, room: usize, bushy: f64, random: &mut Random) -> Vec<Node> {
        let mut nodes = Vec::new();
        // The levels allowed to each subtree that is still to come, the next one last.
        let mut wanted = vec![levels];
        while let Some(levels) = wanted.pop() {
            let fits = nodes.len() + wanted.len() + 3 <= room;
            if levels <= 1 || !fits || !(nodes.is_empty() || random.random_bool(bushy)) {
                nodes.push(self.action(random));
            } else if self.has_order && random.random_bool(self.order_share()) {
                nodes.push(Node::InOrder);
                wanted.extend([levels - 1; 2]);
            } else if self.sequence == Some(Node::Both) && random.random_bool(0.25) {
                nodes.push(Node::Both);
                wanted.extend(if random.random() { [1, levels - 1] } else { [levels - 1, 1] });
            } else {
                nodes.push(self.question(random));
                wanted.extend([levels - 1; 2]);
            }
        }
        nodes
    }

    /// Koza's ramped half-and-half: every depth from 2 to 6, full trees and sparse ones.
    ///
    /// Formulas are only put to the test in a tree that asks about its route on every side. So where there are routes,
    /// most trees are small, and have those questions on top.
    pub(in crate::gp) fn program(&self, random: &mut Random) -> Program {
        let fans = self.route_fans();
        let grow = |random: &mut Random| {
            if !fans.is_empty() && random.random_bool(0.75) {
                let kept = self.tree(random.random_range(1..=2), self.max_nodes, 0.6, random);
                return self.steered(*pick(&fans, random), &kept, &kept, random);
            }
            let (levels, bushy) = (random.random_range(2..=6), *pick(&[0.6, 1.0], random));
            self.tree(levels, self.max_nodes, bushy, random)
        };
        self.grown(grow, random)
    }
}

/// The three words of one flag.
#[derive(Clone, Copy, Debug)]
pub(super) struct FlagWords {
    pub question: Node,
    pub set: Node,
    pub clear: Node,
}

impl FlagWords {
    /// The flags that have all of their words among these.
    fn all_in(nodes: &[Node]) -> Vec<Self> {
        let words_of = |flag| {
            let asks = |node: &Node| node.sense().is_some_and(|sense| *sense.condition() == Condition::Flag(flag));
            let writes = |value| {
                let does = |node: &Node| matches!(node, Node::Act(action) if action.flag() == Some((flag, value)));
                nodes.iter().copied().find(does)
            };
            Some(Self { question: nodes.iter().copied().find(asks)?, set: writes(true)?, clear: writes(false)? })
        };
        Flag::ALL.into_iter().filter(|_| nodes.iter().any(|node| node.is_sequence())).filter_map(words_of).collect()
    }
}

/// The numbers that new formulas read.
fn inputs(settings: &Settings) -> Vec<Input> {
    if settings.has_part(PartKind::Task) {
        return Input::ALL.to_vec();
    }
    settings.task.rules().inputs().iter().copied().chain((settings.crowd > 1).then_some(Input::Still)).collect()
}

fn questions(nodes: &[Node]) -> impl DoubleEndedIterator<Item = (Node, Sense)> {
    nodes.iter().filter_map(|&node| Some((node, node.sense()?)))
}

fn by_signature(nodes: &[Node]) -> FxHashMap<u64, Node> {
    questions(nodes).rev().map(|(node, sense)| (sense.signature(), node)).collect()
}

/// Each question that is its own mirror image, with the two that ask the same after a turn left and right.
fn fans(nodes: &[Node]) -> Vec<[Node; 3]> {
    let by_signature = by_signature(nodes);
    let fan = |(ahead, sense): (Node, Sense)| {
        let turned = |quarters| by_signature.get(&sense.condition().turned(quarters).signature()).copied();
        let is_symmetric = sense.condition().moved_signature(&Offset::mirrored) == sense.signature();
        Some([ahead, turned(3)?, turned(1)?]).filter(|fan| is_symmetric && fan[1] != ahead)
    };
    questions(nodes).filter_map(fan).collect()
}

/// Each of these words that has another of them as its mirror image, with that image. Senses are matched by
/// their definitions.
fn mirrors(nodes: &[Node]) -> FxHashMap<Node, Node> {
    let by_signature = by_signature(nodes);
    let images = questions(nodes).filter_map(|(node, sense)| {
        let image = sense.condition().moved_signature(&Offset::mirrored);
        Some((node, *by_signature.get(&image).filter(|_| image != sense.signature())?))
    });
    let actions = Action::ALL.iter().map(|&action| (Node::Act(action), Node::Act(action.mirrored())));
    images.chain(actions.filter(|(_, image)| nodes.contains(image))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::{Senses, Words};

    #[test]
    fn a_senses_mirror_image_is_found_from_its_definition() {
        let words: Words =
            "(sense port (and (wall 1 -1) (not isGoalLeft))) (sense starboard (and (not isGoalRight) (wall 1 1)))
                            (sense lonely (water 2 3))"
                .parse()
                .unwrap();
        let nodes = "scout,trail,diagonal".parse::<Senses>().unwrap().nodes(&words);
        let set = PrimitiveSet::new(&nodes, &Settings { words, movement: Movement::King, ..Settings::default() });
        for node in nodes {
            let swapped = [("Left", "Right"), ("Right", "Left"), ("port", "starboard"), ("starboard", "port")];
            let name = swapped
                .iter()
                .find(|swap| node.name().ends_with(swap.0))
                .map_or(node.name().to_owned(), |swap| node.name().replace(swap.0, swap.1));
            assert_eq!(set.mirror_of(node).name(), name);
        }
    }
}
