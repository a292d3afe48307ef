//! The built-in operators.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::grow::{Draft, PrimitiveSet, TURNS};
use super::splice::{any_subtree, children, graft, join, subtree};
use crate::gp::Operator;
use crate::program::{Action, Condition, Node, Offset, Program, Sense, depth};
use crate::seed::{Random, pick};

/// How often an operator tries before it gives up on keeping the rules and the size limit.
pub(super) const TRIES: usize = 10;

impl PrimitiveSet {
    /// Strom's crossover: the two parents, with a random subtree of each exchanged.
    pub(in crate::gp) fn swap_subtrees(&self, parents: [&Program; 2], random: &mut Random) -> Option<[Program; 2]> {
        let [a, b] = parents.map(Program::nodes);
        (0..TRIES).find_map(|_| {
            let [in_a, in_b] = [a, b].map(|tree| random.random_range(0..tree.len()));
            let [of_a, of_b] = parents.map(Program::routes);
            let first = Draft::from_parents(graft(a, in_a, subtree(b, in_b)), [of_a, of_b]);
            let second = Draft::from_parents(graft(b, in_b, subtree(a, in_a)), [of_b, of_a]);
            Some([self.legal(first, random)?, self.legal(second, random)?])
        })
    }

    /// Strom's mutation: a random subtree becomes a random tree of the same depth.
    pub(in crate::gp) fn regrow(&self, parent: &Program, random: &mut Random) -> Option<Program> {
        (0..TRIES).find_map(|_| {
            let root = random.random_range(0..parent.nodes().len());
            let mut new = vec![self.action(random)];
            for levels in 1..depth(subtree(parent.nodes(), root)) {
                let beside = self.tree(random.random_range(1..=levels.min(3)), self.max_nodes, 0.5, random);
                let sequence = self.sequence.filter(|_| beside.len() == 1 && random.random_bool(0.25));
                let function = sequence.unwrap_or_else(|| self.question(random));
                new = join(function, &new, &beside, random);
            }
            self.legal(Draft { nodes: graft(parent.nodes(), root, &new), routes: parent.routes().clone() }, random)
        })
    }

    /// `tree` with one subtree changed. The result is a whole tree, but may break the other rules.
    pub(super) fn change_subtree(
        &self,
        operator: Operator,
        tree: &[Node],
        mate: &[Node],
        random: &mut Random,
    ) -> Vec<Node> {
        let mut root = random.random_range(0..tree.len());
        while operator == Operator::Follow && !tree[root].is_terminal() {
            root = random.random_range(0..tree.len());
        }
        let old = subtree(tree, root);
        let new = match operator {
            Operator::Crossover => any_subtree(mate, random).to_vec(),
            Operator::Subtree => self.sprout(random),
            Operator::Hoist if old.len() > 1 && random.random_bool(0.8) => pick(&children(old), random).to_vec(),
            Operator::Hoist if old.len() > 1 => any_subtree(&old[1..], random).to_vec(),
            Operator::Ask => self.asked(old, tree, mate, random),
            Operator::Glance if self.can_look => {
                let turn = *pick(&TURNS, random);
                self.then(&[turn], &self.asked(&self.then(&[self.mirror_of(turn)], old), tree, mate, random))
            }
            // The language has no empty action, but two turns cancel.
            Operator::Follow if self.can_look => {
                self.then(old, &self.asked(&self.then(&TURNS[..1], &TURNS[1..]), tree, mate, random))
            }
            Operator::Pair => self.paired(old, tree, random),
            Operator::Steer if !self.fans.is_empty() => self.steered(*pick(&self.fans, random), old, tree, random),
            Operator::Specialise => {
                let copy = match *pick(&Operator::SLIGHT, random) {
                    Operator::Mirror => self.mirrored(old),
                    slight => self.change_subtree(slight, old, mate, random),
                };
                join(self.question(random), old, &copy, random)
            }
            Operator::Sequence if self.has_order && random.random() => {
                join(Node::InOrder, old, &self.sprout(random), random)
            }
            Operator::Sequence if self.sequence.is_some() => {
                join(self.sequence.unwrap_or(Node::Both), old, &[self.action(random)], random)
            }
            Operator::Mirror => self.mirrored(old),
            Operator::Copy if random.random() => self.mirrored(any_subtree(tree, random)),
            Operator::Copy => any_subtree(tree, random).to_vec(),
            Operator::Lift if old.len() > 3 => lifted(old, random),
            // A point mutation, also where the operator drawn does not fit the subtree.
            _ if old.len() == 1 => vec![self.action(random)],
            _ if self.has_order && random.random_bool(self.order_share()) => [&[Node::InOrder], &old[1..]].concat(),
            _ => [&[self.question(random)], &old[1..]].concat(),
        };
        graft(tree, root, &new)
    }

    /// A new question, with `kept` on one branch and something else on the other.
    fn asked(&self, kept: &[Node], tree: &[Node], mate: &[Node], random: &mut Random) -> Vec<Node> {
        let mut other = match random.random_range(0..10) {
            0..3 => vec![self.action(random)],
            3..7 => self.sprout(random),
            7..9 => any_subtree(tree, random).to_vec(),
            _ => any_subtree(mate, random).to_vec(),
        };
        // Two questions, where a small subtree can be repeated: the change is only for one pair of answers.
        if kept.len() <= 9 && random.random_bool(0.3) {
            other = join(self.question(random), kept, &other, random);
        }
        join(self.question(random), kept, &other, random)
    }

    /// A new question and its mirror image, with `kept` where both say no.
    fn paired(&self, kept: &[Node], tree: &[Node], random: &mut Random) -> Vec<Node> {
        let question = self.question(random);
        let then = self.branch(tree, random);
        [&[question, self.mirror_of(question)], kept, &self.mirrored(&then), &then].concat()
    }

    /// One question about each of three ways, or five for a route with diagonal steps, with `kept` where all say no.
    pub(super) fn steered(&self, fan: [Node; 3], kept: &[Node], tree: &[Node], random: &mut Random) -> Vec<Node> {
        let [ahead, left, right] = fan;
        let then = self.branch(tree, random);
        // After a bare turn the root runs again, and may choose otherwise.
        let goes_on = self.sequence.is_some() && random.random_bool(0.3);
        let turn = |turn| if goes_on { self.then(&[turn], &then) } else { vec![turn] };
        let mut ways = vec![(left, turn(TURNS[0])), (right, turn(TURNS[1])), (ahead, then.clone())];
        for (side, diagonal) in [(-1, Action::MoveAheadLeft), (1, Action::MoveAheadRight)] {
            let slanted =
                |&node: &Node| if node == Node::Act(Action::MoveForward) { Node::Act(diagonal) } else { node };
            let question = self.slanted_question(ahead, side).filter(|_| self.actions.contains(&Node::Act(diagonal)));
            ways.extend(question.map(|question| (question, then.iter().map(slanted).collect())));
        }
        ways.shuffle(random);
        ways.iter().fold(kept.to_vec(), |rest, (question, then)| [&[*question], &rest[..], then].concat())
    }

    /// The question about the same route's step ahead and to one side.
    fn slanted_question(&self, ahead: Node, side: i8) -> Option<Node> {
        let &Condition::Route(name, _) = ahead.sense()?.condition() else { return None };
        let wanted = Condition::Route(name, Offset { forward: 1, right: side });
        self.questions.iter().copied().find(|question| question.sense().map(Sense::condition) == Some(&wanted))
    }

    fn branch(&self, tree: &[Node], random: &mut Random) -> Vec<Node> {
        match random.random_range(0..10) {
            0..6 => vec![self.action(random)],
            6..8 => self.sprout(random),
            _ => any_subtree(tree, random).to_vec(),
        }
    }

    /// A small random tree, or a run of two or three random actions.
    pub(super) fn sprout(&self, random: &mut Random) -> Vec<Node> {
        let Some(sequence) = self.sequence.filter(|_| !random.random_bool(0.5)) else {
            return self.tree(random.random_range(1..=4), self.max_nodes, 0.4, random);
        };
        let before =
            (0..*pick(&[1, 1, 1, 2], random)).flat_map(|_| [sequence, self.action(random)]).collect::<Vec<_>>();
        [before, vec![self.action(random)]].concat()
    }

    pub(super) fn mirrored(&self, tree: &[Node]) -> Vec<Node> {
        tree.iter().map(|&node| self.mirror_of(node)).collect()
    }
}

/// `(f (g a b) c)` as `(g (f a c) b)` or `(g a (f b c))`, and likewise on the right.
fn lifted(tree: &[Node], random: &mut Random) -> Vec<Node> {
    let mut low = children(tree);
    let side = random.random_range(0..2);
    let inner = random.random_range(0..2);
    let side = if low[side].len() > 1 { side } else { 1 - side };
    let top = low[side][0];
    let mut high = children(low[side]);
    low[side] = high[inner];
    let lowered = [&tree[..1], low[0], low[1]].concat();
    high[inner] = &lowered;
    [&[top], high[0], high[1]].concat()
}
