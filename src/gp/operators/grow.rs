//! The primitive set, and growing random trees from it.

use rand::RngExt;
use rustc_hash::FxHashMap;

use crate::map::{Movement, Terrain};
use crate::program::{Action, Group, Node, Offset, Program, Reads};
use crate::seed::{Random, pick};

pub(in crate::gp) const TURNS: [Node; 2] = [Node::Act(Action::TurnLeft), Node::Act(Action::TurnRight)];

/// The functions and terminals that a run may use, and the largest tree that it may make.
#[derive(Clone)]
pub(in crate::gp) struct PrimitiveSet {
    pub questions: Vec<Node>,
    pub actions: Vec<Node>,
    pub both: bool,
    /// Whether the agent has none of the `sides` questions, but can turn, ask and turn back in one tree.
    pub turns_to_look: bool,
    pub max_nodes: usize,
    mirrors: FxHashMap<Node, Node>,
    terrain: Terrain,
    movement: Movement,
}

impl PrimitiveSet {
    pub fn new(nodes: &[Node], terrain: &Terrain, movement: Movement, max_nodes: usize) -> Self {
        let both = nodes.contains(&Node::Both);
        let can_look = both && TURNS.iter().all(|turn| nodes.contains(turn));
        Self {
            questions: nodes.iter().copied().filter(|node| node.is_question()).collect(),
            actions: nodes.iter().copied().filter(|node| node.is_terminal()).collect(),
            both,
            turns_to_look: can_look && nodes.iter().all(|node| node.group() != Some(Group::Sides)),
            max_nodes,
            mirrors: mirrors(nodes),
            terrain: terrain.clone(),
            movement,
        }
    }

    /// These without the questions that read the trail; `None` if that changes nothing, or leaves no question.
    pub fn without_trail(&self) -> Option<Self> {
        let mut others = self.clone();
        others.questions.retain(|question| !question.reads().any_of(Reads::TRAIL));
        others.mirrors.retain(|question, _| !question.reads().any_of(Reads::TRAIL));
        (1..self.questions.len()).contains(&others.questions.len()).then_some(others)
    }

    /// The same word with left and right exchanged, or the word itself if the set has no such word.
    pub fn mirror_of(&self, node: Node) -> Node {
        self.mirrors.get(&node).copied().unwrap_or(node)
    }

    /// The program of these nodes, if they keep the rules.
    pub fn program_of(&self, nodes: Vec<Node>) -> Option<Program> {
        Some(Program::new(nodes).ok()?.with_terrain(&self.terrain).with_movement(self.movement))
    }

    pub fn question(&self, random: &mut Random) -> Node {
        *pick(&self.questions, random)
    }

    pub fn action(&self, random: &mut Random) -> Node {
        *pick(&self.actions, random)
    }

    /// A tree of at most `levels` levels and `room` nodes. `bushy` is the chance that a node which
    /// could be a function is one.
    pub fn tree(&self, levels: usize, room: usize, bushy: f64, random: &mut Random) -> Vec<Node> {
        let mut nodes = Vec::new();
        // The levels allowed to each subtree that is still to come, the next one last.
        let mut wanted = vec![levels];
        while let Some(levels) = wanted.pop() {
            let fits = nodes.len() + wanted.len() + 3 <= room;
            if levels <= 1 || !fits || !(nodes.is_empty() || random.random_bool(bushy)) {
                nodes.push(self.action(random));
            } else if self.both && random.random_bool(0.25) {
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
    pub fn program(&self, random: &mut Random) -> Program {
        let (levels, bushy) = (random.random_range(2..=6), *pick(&[0.6, 1.0], random));
        self.program_of(self.tree(levels, self.max_nodes, bushy, random)).expect("a grown tree keeps the rules")
    }
}

/// Each of these words that has another of them as its mirror image, with that image. Senses are matched by
/// their definitions.
fn mirrors(nodes: &[Node]) -> FxHashMap<Node, Node> {
    let questions = || nodes.iter().filter_map(|&node| Some((node, node.sense()?)));
    let by_signature: FxHashMap<u64, Node> = questions().rev().map(|(node, sense)| (sense.signature(), node)).collect();
    let images = questions().filter_map(|(node, sense)| {
        let image = sense.condition().signature(&Offset::mirrored);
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
        let set = PrimitiveSet::new(&nodes, &words.terrain, Movement::King, 9);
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
