//! Making a child from one or two parents.

use rand::RngExt;

use super::grow::{PrimitiveSet, TURNS};
use crate::program::{Node, Program, depth, subtree_size};
use crate::seed::{Random, pick};

/// How often an operator tries before it gives up on keeping the rules and the size limit.
const TRIES: usize = 10;
/// The chance that a child has a second change, which can cross a dip that neither would alone.
const TWICE: f64 = 0.2;

/// A way to change one random subtree.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Operator {
    /// A subtree of the other parent takes its place.
    Crossover,
    /// A random tree takes its place.
    Subtree,
    /// Its top word becomes another of the same kind.
    Point,
    /// A part of it takes its place.
    Hoist,
    /// A new question above it has something else on its other branch.
    Ask,
    /// A new question chooses between it and a slightly changed copy.
    Specialise,
    /// An action goes before or after it.
    Sequence,
    /// Left and right change places throughout it.
    Mirror,
    /// A copy of another part of the same tree takes its place, perhaps mirrored.
    Copy,
    /// It and one of its children change levels.
    Lift,
    /// The agent turns and asks a new question. On one answer it turns back, and goes on as before.
    Glance,
    /// A new question comes after one of the tree's actions. On one answer, nothing more is done.
    Follow,
}

/// Each operator's share, in a hundred. They follow how often each one's children win a race.
const SHARES: [(Operator, u32); 10] = [
    (Operator::Crossover, 13),
    (Operator::Subtree, 9),
    (Operator::Point, 16),
    (Operator::Hoist, 11),
    (Operator::Ask, 25),
    (Operator::Specialise, 7),
    (Operator::Sequence, 6),
    (Operator::Mirror, 3),
    (Operator::Copy, 5),
    (Operator::Lift, 5),
];

/// Further shares, for an agent that must turn to see its sides. To turn, ask and turn back takes several
/// of the changes above, and each does harm alone. With the `sides` questions, these only grow the trees.
const LOOKING_SHARES: [(Operator, u32); 2] = [(Operator::Glance, 21), (Operator::Follow, 18)];

impl PrimitiveSet {
    /// A simplified child that differs from its parent. `crossover` is the chance of plain subtree
    /// crossover, beyond its share among the operators.
    pub fn child(&self, parent: &Program, mate: &Program, crossover: f64, random: &mut Random) -> Option<Program> {
        (0..TRIES).find_map(|_| {
            let operator = if random.random_bool(crossover) { Operator::Crossover } else { self.operator(random) };
            let mut nodes = self.change(operator, parent.nodes(), mate.nodes(), random);
            if random.random_bool(TWICE) {
                nodes = self.change(self.operator(random), &nodes, mate.nodes(), random);
            }
            Some(self.program_of(nodes)?.simplified()).filter(|child| child.size() <= self.max_nodes && child != parent)
        })
    }

    /// Strom's crossover: the two parents, with a random subtree of each exchanged.
    pub fn swap_subtrees(&self, parents: [&Program; 2], random: &mut Random) -> Option<[Program; 2]> {
        let [a, b] = parents.map(Program::nodes);
        (0..TRIES).find_map(|_| {
            let [in_a, in_b] = [a, b].map(|tree| random.random_range(0..tree.len()));
            Some([self.legal(graft(a, in_a, subtree(b, in_b)))?, self.legal(graft(b, in_b, subtree(a, in_a)))?])
        })
    }

    /// Strom's mutation: a random subtree becomes a random tree of the same depth.
    pub fn regrow(&self, parent: &Program, random: &mut Random) -> Option<Program> {
        (0..TRIES).find_map(|_| {
            let root = random.random_range(0..parent.size());
            let mut new = vec![self.action(random)];
            for levels in 1..depth(subtree(parent.nodes(), root)) {
                let beside = self.tree(random.random_range(1..=levels.min(3)), self.max_nodes, 0.5, random);
                let function = if self.both && beside.len() == 1 && random.random_bool(0.25) {
                    Node::Both
                } else {
                    self.question(random)
                };
                new = join(function, &new, &beside, random);
            }
            self.legal(graft(parent.nodes(), root, &new))
        })
    }

    fn legal(&self, nodes: Vec<Node>) -> Option<Program> {
        self.program_of(nodes).filter(|program| program.size() <= self.max_nodes)
    }

    fn operator(&self, random: &mut Random) -> Operator {
        let shares = SHARES.iter().chain(if self.turns_to_look { &LOOKING_SHARES[..] } else { &[] });
        let mut ticket = random.random_range(0..shares.clone().map(|share| share.1).sum::<u32>());
        let passed = |&&(_, share): &&(Operator, u32)| ticket.checked_sub(share).map(|left| ticket = left).is_some();
        shares.skip_while(passed).map(|share| share.0).next().unwrap_or(Operator::Point)
    }

    /// `tree` with one subtree changed. The result is a whole tree, but may break the other rules.
    fn change(&self, operator: Operator, tree: &[Node], mate: &[Node], random: &mut Random) -> Vec<Node> {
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
            Operator::Glance => {
                let turn = *pick(&TURNS, random);
                let back = [&[Node::Both, self.mirror_of(turn)], old].concat();
                [vec![Node::Both, turn], self.asked(&back, tree, mate, random)].concat()
            }
            // The language has no empty action, but two turns cancel.
            Operator::Follow => {
                [vec![Node::Both, old[0]], self.asked(&[Node::Both, TURNS[0], TURNS[1]], tree, mate, random)].concat()
            }
            Operator::Specialise => {
                let slight =
                    [Operator::Point, Operator::Hoist, Operator::Sequence, Operator::Subtree, Operator::Mirror];
                let copy = match *pick(&slight, random) {
                    Operator::Mirror => self.mirrored(old),
                    slight => self.change(slight, old, mate, random),
                };
                join(self.question(random), old, &copy, random)
            }
            Operator::Sequence if self.both => join(Node::Both, old, &[self.action(random)], random),
            Operator::Mirror => self.mirrored(old),
            Operator::Copy if random.random() => self.mirrored(any_subtree(tree, random)),
            Operator::Copy => any_subtree(tree, random).to_vec(),
            Operator::Lift if old.len() > 3 => lifted(old, random),
            // A point mutation, also where the operator drawn does not fit the subtree.
            _ => [&[if old.len() == 1 { self.action(random) } else { self.question(random) }], &old[1..]].concat(),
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

    /// A small random tree, or a run of two or three random actions.
    fn sprout(&self, random: &mut Random) -> Vec<Node> {
        if !self.both || random.random_bool(0.5) {
            return self.tree(random.random_range(1..=4), self.max_nodes, 0.4, random);
        }
        let before =
            (0..*pick(&[1, 1, 1, 2], random)).flat_map(|_| [Node::Both, self.action(random)]).collect::<Vec<_>>();
        [before, vec![self.action(random)]].concat()
    }

    fn mirrored(&self, tree: &[Node]) -> Vec<Node> {
        tree.iter().map(|&node| self.mirror_of(node)).collect()
    }
}

/// `(f (g a b) c)` as `(g (f a c) b)` or `(g a (f b c))`, and likewise on the right.
fn lifted(tree: &[Node], random: &mut Random) -> Vec<Node> {
    let (mut low, side, inner) = (children(tree), random.random_range(0..2), random.random_range(0..2));
    let side = if low[side].len() > 1 { side } else { 1 - side };
    let (top, mut high) = (low[side][0], children(low[side]));
    low[side] = high[inner];
    let lowered = [&tree[..1], low[0], low[1]].concat();
    high[inner] = &lowered;
    [&[top], high[0], high[1]].concat()
}

/// A function of two trees, in either order.
fn join(function: Node, a: &[Node], b: &[Node], random: &mut Random) -> Vec<Node> {
    if random.random() { [&[function], a, b].concat() } else { [&[function], b, a].concat() }
}

fn graft(tree: &[Node], root: usize, new: &[Node]) -> Vec<Node> {
    [&tree[..root], new, &tree[root + subtree_size(&tree[root..])..]].concat()
}

fn subtree(tree: &[Node], root: usize) -> &[Node] {
    &tree[root..][..subtree_size(&tree[root..])]
}

fn any_subtree<'a>(tree: &'a [Node], random: &mut Random) -> &'a [Node] {
    subtree(tree, random.random_range(0..tree.len()))
}

fn children(function: &[Node]) -> [&[Node]; 2] {
    function[1..].split_at(subtree_size(&function[1..])).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::Terrain;
    use crate::program::{Senses, Words};
    use crate::seed::{self, Purpose};

    #[test]
    fn children_keep_to_their_senses_and_size() {
        let random = &mut seed::stream(1, Purpose::Test, &[]);
        for (senses, turns_to_look) in
            [("hampton", true), ("hampton,-doBoth", false), ("hampton,-turnLeft", false), ("scout", false)]
        {
            let senses: Senses = senses.parse().unwrap();
            let primitives = PrimitiveSet::new(
                &senses.nodes(&Words::default()),
                &Terrain::default(),
                crate::map::Movement::Four,
                30,
            );
            assert_eq!(primitives.turns_to_look, turns_to_look);
            let mut parent = primitives.program(random);
            for _ in 0..500 {
                parent = primitives.child(&parent, &primitives.program(random), 0.0, random).unwrap_or(parent);
                assert!(parent.size() <= 30 && parent.nodes().iter().all(|&node| senses.allows(node)), "{parent}");
            }
        }
    }
}
