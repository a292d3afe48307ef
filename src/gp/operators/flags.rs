//! The operators that bring a flag into use.
//!
//! A flag does nothing until a tree both writes and reads it, so no small change can introduce one, and the simplifier
//! removes a half-made use. These operators add the writes and the question at once.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::grow::{FlagWords, PrimitiveSet};
use super::splice::{children, graft, join, subtree};
use crate::gp::Operator;
use crate::program::Node;
use crate::seed::{Random, pick};

impl PrimitiveSet {
    /// A flag chooses between one subtree and a variant of it, and is set and cleared elsewhere.
    pub(super) fn remembering(&self, tree: &[Node], mate: &[Node], random: &mut Random) -> Vec<Node> {
        let flag = self.flags_for(tree, random)[0];
        let root = if random.random() { large_subtree(tree, random) } else { random.random_range(0..tree.len()) };
        let old = subtree(tree, root);
        let other = match random.random_range(0..5) {
            0..3 => self.mirrored(old),
            3 => self.sprout(random),
            _ => self.change_subtree(*pick(&Operator::SLIGHT, random), old, mate, random),
        };
        let tree = graft(tree, root, &join(flag.question, old, &other, random));

        let mut writes = [flag.set, flag.clear];
        let root = random.random_range(0..tree.len());
        writes.shuffle(random);
        let old = subtree(&tree, root);
        let (question, [no, yes]) = if old[0].is_question() && random.random() {
            (old[0], children(old))
        } else if old.len() <= 9 && random.random_bool(0.7) {
            (self.question(random), [old, old])
        } else {
            let tree = graft(&tree, root, &self.then(&[writes[0]], old));
            let root = random.random_range(0..tree.len());
            return graft(&tree, root, &self.then(&[writes[1]], subtree(&tree, root)));
        };
        graft(&tree, root, &[vec![question], self.then(&[writes[0]], no), self.then(&[writes[1]], yes)].concat())
    }

    /// A flag chooses between a subtree and its mirror image, and each of these twins may hand over to the other. If
    /// the tree has twins already, they get the same change.
    pub(super) fn twinned(&self, tree: &[Node], mate: &[Node], random: &mut Random) -> Vec<Node> {
        use Operator as O;
        const CHANGES: [Operator; 13] = [
            O::Point,
            O::Point,
            O::Hoist,
            O::Sequence,
            O::Subtree,
            O::Ask,
            O::Ask,
            O::Ask,
            O::Specialise,
            O::Glance,
            O::Follow,
            O::Crossover,
            O::Lift,
        ];
        let flags = self.flags_for(tree, random);
        let twins = flags.iter().find_map(|&flag| Some((flag, self.twins_in(tree, flag)?)));
        let (flag, root, twin) = if let Some((flag, root)) = twins {
            (flag, root, self.change_subtree(*pick(&CHANGES, random), children(subtree(tree, root))[0], mate, random))
        } else {
            let root = if random.random_bool(0.6) { 0 } else { large_subtree(tree, random) };
            (flags[0], root, self.with_action(subtree(tree, root), flags[0].set, random))
        };
        // A flag starts clear, so the old code is the branch for no.
        graft(tree, root, &[&[flag.question], &twin[..], &self.twin_of(&twin, flag)].concat())
    }

    /// In a random order, but those that the tree does not ask about come first.
    fn flags_for(&self, tree: &[Node], random: &mut Random) -> Vec<FlagWords> {
        let mut flags = self.flags.clone();
        flags.shuffle(random);
        flags.sort_by_key(|flag| tree.contains(&flag.question));
        flags
    }

    /// The place of a question about this flag whose branches are twins.
    fn twins_in(&self, tree: &[Node], flag: FlagWords) -> Option<usize> {
        (0..tree.len()).filter(|&root| tree[root] == flag.question).find(|&root| {
            let [no, yes] = children(subtree(tree, root));
            no.len() > 4 && self.twin_of(no, flag) == yes
        })
    }

    /// The mirror image, which clears the flag where the tree sets it and sets it where the tree clears it.
    fn twin_of(&self, tree: &[Node], flag: FlagWords) -> Vec<Node> {
        let image = |&node: &Node| match node {
            _ if node == flag.set => flag.clear,
            _ if node == flag.clear => flag.set,
            _ => self.mirror_of(node),
        };
        tree.iter().map(image).collect()
    }

    /// The tree with this action somewhere, mostly under a new question.
    fn with_action(&self, tree: &[Node], action: Node, random: &mut Random) -> Vec<Node> {
        let root = random.random_range(0..tree.len());
        let old = subtree(tree, root);
        if random.random_bool(0.15) {
            return graft(tree, root, &self.then(&[action], old));
        }
        let branch = if old.len() <= 5 && random.random() {
            self.then(&[action], old)
        } else if random.random_bool(0.6) {
            vec![action]
        } else {
            self.then(&[action], &self.sprout(random))
        };
        graft(tree, root, &join(self.question(random), old, &branch, random))
    }
}

/// The root of the larger of two random subtrees.
fn large_subtree(tree: &[Node], random: &mut Random) -> usize {
    let [first, second] = [(); 2].map(|()| random.random_range(0..tree.len()));
    std::cmp::max_by_key(first, second, |&root| subtree(tree, root).len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gp::Settings;
    use crate::program::{Program, Senses, Words};
    use crate::seed::Stream;

    fn scout() -> PrimitiveSet {
        PrimitiveSet::new(&"scout".parse::<Senses>().unwrap().nodes(&Words::default()), &Settings::default())
    }

    fn follower() -> Program {
        "(isRecordAhead (isBlockedAhead1 (doBoth moveForward turnLeft) turnRight) moveForward)".parse().unwrap()
    }

    #[test]
    fn a_remembering_child_asks_sets_and_clears_one_flag() {
        let (set, parent, Stream(random)) = (scout(), follower(), &mut Stream::new(1));
        for _ in 0..200 {
            let child = set.remembering(parent.nodes(), parent.nodes(), random);
            let uses = |flag: &FlagWords| [flag.question, flag.set, flag.clear].iter().all(|word| child.contains(word));
            assert!(set.flags.iter().any(uses) && subtree(&child, 0).len() == child.len(), "{child:?}");
        }
    }

    #[test]
    fn twins_hand_over_to_each_other_and_stay_twins() {
        let (set, parent, Stream(random)) = (scout(), follower(), &mut Stream::new(1));
        let children: Vec<_> = (0..200).map(|_| set.twinned(parent.nodes(), parent.nodes(), random)).collect();
        let whole = children
            .iter()
            .filter_map(|child| Some((child, *set.flags.iter().find(|&&flag| set.twins_in(child, flag) == Some(0))?)));
        assert!(whole.clone().count() > 100);
        for (child, flag) in whole {
            let [no, yes] = super::children(child);
            assert!(no.contains(&flag.set) && yes.contains(&flag.clear));
            let grandchild = set.twinned(child, parent.nodes(), random);
            let [no, yes] = super::children(&grandchild);
            assert_eq!((grandchild[0], &set.twin_of(no, flag)[..]), (flag.question, yes));
        }
    }
}
