//! Building programs from others: cutting, grafting and joining.

use super::{Action, Node, Program};
use crate::error::{Error, Result};

impl Program {
    /// A function with these two children. A question runs `left` on no, and `right` on yes.
    ///
    /// ```
    /// use hampton::{Action, Node, Program};
    ///
    /// let (step, turn) = (Action::MoveForward.into(), Action::TurnLeft.into());
    /// let tree = Program::join(Node::Ask("isBlockedAhead1".parse()?), &step, &turn)?;
    /// assert_eq!(tree.cut(2)?, turn);
    /// assert_eq!(tree.graft(2, &Action::TurnRight.into())?.to_string(), "(isBlockedAhead1 moveForward turnRight)");
    /// # Ok::<(), hampton::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `function` is an action, or as for [`graft`](Self::graft).
    pub fn join(function: Node, left: &Self, right: &Self) -> Result<Self> {
        if function.is_terminal() {
            return Err(Error::input(format!("{function} is an action, and takes no children")));
        }
        left.combined_with(right, [&[function], left.nodes(), right.nodes()].concat())
    }

    /// The subtree whose root has this index in [`nodes`](Self::nodes). The [`size`](Self::size) of a program with
    /// routes counts their terms too, and an index among those wraps round to the nodes.
    ///
    /// # Errors
    ///
    /// If there is no such node.
    #[expect(clippy::missing_panics_doc, reason = "a subtree keeps the rules")]
    pub fn cut(&self, root: usize) -> Result<Self> {
        let root = self.node_at(root)?;
        Ok(self.with_nodes(self.nodes()[self.subtree(root)].to_vec()).expect("a subtree keeps the rules"))
    }

    /// This program with `branch` in the place of the subtree whose root has this index.
    ///
    /// # Errors
    ///
    /// If there is no such node, the result is past a limit or has a `doBoth` with no terminal child, or the two
    /// programs give one name two meanings.
    pub fn graft(&self, root: usize, branch: &Self) -> Result<Self> {
        let root = self.node_at(root)?;
        let nodes = self.nodes();
        self.combined_with(branch, [&nodes[..root], branch.nodes(), &nodes[self.subtree(root).end..]].concat())
    }

    /// Any index below the size names a node, so that an operator can draw one from the size alone.
    pub(crate) fn node_at(&self, index: usize) -> Result<usize> {
        crate::limits::check("the node's index", index, 0..=self.size() - 1).map(|()| index % self.nodes().len())
    }

    /// A program of nodes from this one and another, with the terrain and the routes of both. Where both define a
    /// route, it has this one's.
    fn combined_with(&self, other: &Self, nodes: Vec<Node>) -> Result<Self> {
        let tree = Self::new(nodes)?;
        let words = tree.words().joined(&self.words())?.joined(&other.words())?;
        tree.check_names()?;
        let movement = self.movement().max(other.movement());
        let routes = self.routes().over(other.routes());
        let tree = tree.with_routes(&routes).with_dials(self.dials().or(other.dials()).unwrap_or_default());
        Ok(tree.with_terrain(&self.terrain().joined(&words.terrain)?).with_movement(movement))
    }
}

impl From<Action> for Program {
    /// The program of that one terminal.
    fn from(action: Action) -> Self {
        Self::new(vec![Node::Act(action)]).expect("a terminal is a tree")
    }
}
