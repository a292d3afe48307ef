//! The primitive set, and growing random trees from it.

use rand::RngExt;

use crate::program::{Action, Group, Node, Program, Question, Senses};
use crate::seed::{Random, pick};

pub(in crate::gp) const TURNS: [Node; 2] = [Node::Act(Action::TurnLeft), Node::Act(Action::TurnRight)];

/// The functions and terminals that a run may use, and the largest tree that it may make.
pub(in crate::gp) struct PrimitiveSet {
    pub questions: Vec<Question>,
    pub actions: Vec<Node>,
    pub both: bool,
    /// Whether the agent has none of the `sides` questions, but can turn, ask and turn back in one tree.
    pub turns_to_look: bool,
    pub max_nodes: usize,
}

impl PrimitiveSet {
    pub fn new(senses: &Senses, max_nodes: usize) -> Self {
        let question = |node: &Node| if let Node::Ask(question) = node { Some(*question) } else { None };
        let questions: Vec<Question> = senses.nodes().iter().filter_map(question).collect();
        let glances = senses.allows(Node::Both) && TURNS.iter().all(|&turn| senses.allows(turn));
        Self {
            turns_to_look: glances && questions.iter().all(|question| question.group() != Group::Sides),
            questions,
            actions: senses.nodes().iter().copied().filter(|node| node.is_terminal()).collect(),
            both: senses.allows(Node::Both),
            max_nodes,
        }
    }

    /// These without the `trail` questions; `None` if that changes nothing, or leaves no question.
    pub fn without_trail(&self) -> Option<Self> {
        let mut questions = self.questions.clone();
        questions.retain(|question| question.group() != Group::Trail);
        (1..self.questions.len()).contains(&questions.len()).then(|| Self {
            questions,
            actions: self.actions.clone(),
            ..*self
        })
    }

    pub fn allows(&self, node: Node) -> bool {
        match node {
            Node::Ask(question) => self.questions.contains(&question),
            Node::Both => self.both,
            Node::Act(_) => self.actions.contains(&node),
        }
    }

    pub fn question(&self, random: &mut Random) -> Node {
        Node::Ask(*pick(&self.questions, random))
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
        Program::new(self.tree(levels, self.max_nodes, bushy, random)).expect("a grown tree keeps the rules")
    }
}
