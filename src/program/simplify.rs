//! Removing dead and redundant code.
//!
//! It works out what an answer implies from the definition of the sense, so it treats a user's senses as it does the
//! built-in ones. It follows the first 62 different senses of a tree, and the flags. Where a tree fails, its path and
//! that of the simplified one are the same as far as the shorter goes.

use super::facts::{Facts, Theory};
use super::tree::subtree_size;
use super::{Action, Flag, Node, Program, Reads};

impl Program {
    /// The same pathfinder without its dead and redundant code.
    ///
    /// It arrives exactly when this one does, by the same path and with no more turns. When they
    /// fail, one path is a prefix of the other. That holds under the program's own [terrain](Self::words).
    ///
    /// ```
    /// use hampton::Program;
    ///
    /// let program: Program = "(isBlockedAhead2 (isBlockedAhead1 moveForward turnRight) turnLeft)".parse()?;
    /// assert_eq!(program.simplified().to_string(), "(isBlockedAhead2 moveForward turnLeft)");
    /// # Ok::<(), hampton::Error>(())
    /// ```
    #[must_use]
    pub fn simplified(&self) -> Self {
        let mut nodes = self.nodes().to_vec();
        Theory::with(self, |theory| {
            loop {
                let mut pass = Pass::over(&nodes);
                pass.tree(&nodes, &at_the_root(&nodes, theory));
                if pass.out.len() == nodes.len() {
                    break;
                }
                nodes = pass.out;
            }
        });
        // No rule makes a tree larger or deeper, or takes a `doBoth`'s terminal.
        let simplified = self.with_nodes(nodes).unwrap_or_else(|| self.clone());
        // Routes share the lookahead, so to drop one would change the others.
        let routes = |program: &Self| program.reads().routes().count();
        let simplified = if [0, routes(self)].contains(&routes(&simplified)) { simplified } else { self.clone() };
        simplified.with_routes(&self.routes().simplified())
    }
}

/// What holds at the root every time: a flag that nothing sets is clear.
fn at_the_root<'t>(nodes: &[Node], theory: &'t Theory) -> Facts<'t> {
    let never_set = [(Flag::A, Action::SetFlagA), (Flag::B, Action::SetFlagB)]
        .into_iter()
        .filter(|&(_, set)| !nodes.contains(&Node::Act(set)));
    never_set.fold(Facts::none(theory), |facts, (flag, _)| facts.with_flag(flag, false))
}

/// One copy of a tree that leaves out what it can.
struct Pass {
    out: Vec<Node>,
    /// What the tree's questions depend on, if it writes any flag.
    reads: Reads,
}

impl Pass {
    fn over(nodes: &[Node]) -> Self {
        let writes_a_flag = nodes.iter().any(|node| matches!(node, Node::Act(action) if action.flag().is_some()));
        let reads = nodes.iter().take_while(|_| writes_a_flag).fold(Reads::NOTHING, |reads, node| reads | node.reads());
        Self { out: Vec::with_capacity(nodes.len()), reads }
    }

    /// Copies the tree that `nodes` starts with. Returns the nodes after it, and what is known then.
    fn tree<'a, 't>(&mut self, nodes: &'a [Node], facts: &Facts<'t>) -> (&'a [Node], Facts<'t>) {
        let (node, children) = (nodes[0], &nodes[1..]);
        let root = self.out.len();
        match node {
            Node::Act(action) => {
                self.out.push(node);
                (children, facts.after(action))
            }
            Node::Do(_) => {
                self.out.push(node);
                (children, facts.after(Action::Wait))
            }
            Node::Both | Node::InOrder => {
                self.out.push(node);
                let (second, between) = self.tree(children, facts);
                let split = self.out.len();
                let after = self.tree(second, &between);
                self.tidy_both(root, split, facts, &between);
                after
            }
            Node::Ask(sense) => match facts.answer(sense) {
                Some(true) => self.tree(skip(children), facts),
                Some(false) => {
                    let (yes, after) = self.tree(children, facts);
                    (skip(yes), after)
                }
                None => {
                    self.out.push(node);
                    let branches = facts.branches(sense);
                    let (yes, after_no) = self.tree(children, &branches[0]);
                    let split = self.out.len();
                    let (rest, after_yes) = self.tree(yes, &branches[1]);
                    self.tidy_question(node, root, split, &branches);
                    (rest, after_no.or(&after_yes))
                }
            },
        }
    }

    /// Drops the question at `root` if one branch does, on the other answer, what the other does.
    fn tidy_question(&mut self, question: Node, root: usize, split: usize, [on_no, on_yes]: &[Facts; 2]) {
        let (no, yes) = (&self.out[root + 1..split], &self.out[split..]);
        if decided(yes, on_no) == no {
            self.out.drain(root..split);
        } else if decided(no, on_yes) == yes {
            self.out.truncate(split);
            self.out.remove(root);
        } else if let (&[sequence, first @ Node::Act(action), ..], &[Node::Both | Node::InOrder, other, ..]) = (no, yes)
            && sequence.is_sequence()
            && first == other
            && action.flag().is_some_and(|(flag, _)| !question.reads().any_of(Reads::flag(flag)))
        {
            // Both branches start by writing one flag, which the question does not read.
            self.out.drain(split..split + 2);
            self.out[root..root + 3].copy_from_slice(&[sequence, first, question]);
        } else if let Some(last) = last_action(no).filter(|&last| last_action(yes) == Some(last)) {
            // Both branches end with one action, so it can follow the question.
            self.out.remove(split);
            self.out.remove(split - 1);
            self.out.swap(root, root + 1);
            debug_assert_eq!(self.out.last(), Some(&last));
        }
    }

    /// Drops the parts of the sequence at `root` that do nothing.
    fn tidy_both(&mut self, root: usize, split: usize, before: &Facts, between: &Facts) {
        let (first, second) = (&self.out[root + 1..split], &self.out[split..]);
        if self.is_idle(first, before) {
            self.out.drain(root..split);
        } else if self.is_idle(second, between) {
            self.out.truncate(split);
            self.out.remove(root);
        } else if let ([a], [Node::Both | Node::InOrder, b, ..]) = (first, second)
            && undoes(*a, *b)
        {
            self.out.drain(root..split + 2);
        } else if let (Some(a), [b]) = (last_action(first), second)
            && undoes(a, *b)
        {
            self.out.truncate(split - 1);
            self.out.drain(root..root + 2);
        }
    }

    fn is_idle(&self, tree: &[Node], facts: &Facts) -> bool {
        match *tree {
            [Node::Act(action)] => action
                .flag()
                .is_some_and(|(flag, value)| !self.reads.any_of(Reads::flag(flag)) || facts.flag(flag) == Some(value)),
            [Node::Both | Node::InOrder, a, b] => undoes(a, b),
            _ => false,
        }
    }
}

fn skip(nodes: &[Node]) -> &[Node] {
    &nodes[subtree_size(nodes)..]
}

/// The part of `tree` that runs, as far as `facts` answer the questions at its top.
fn decided<'a>(mut tree: &'a [Node], facts: &Facts) -> &'a [Node] {
    while let Some(answer) = tree[0].sense().and_then(|sense| facts.answer(sense)) {
        let (no, yes) = tree[1..].split_at(subtree_size(&tree[1..]));
        tree = if answer { yes } else { no };
    }
    tree
}

/// The `b` of a tree `(doBoth a b)`, if that is a terminal.
fn last_action(tree: &[Node]) -> Option<Node> {
    (tree[0].is_sequence() && skip(&tree[1..]).len() == 1).then(|| tree[tree.len() - 1])
}

fn undoes(a: Node, b: Node) -> bool {
    matches!((a, b), (Node::Act(a), Node::Act(b)) if a.quarters() != 0 && a.mirrored() == b)
}
