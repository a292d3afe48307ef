//! Cutting and joining trees that are bare lists of nodes.

use rand::RngExt;

use crate::program::{Node, subtree_size};
use crate::seed::Random;

/// A function of two trees, in either order.
pub(super) fn join(function: Node, a: &[Node], b: &[Node], random: &mut Random) -> Vec<Node> {
    if random.random() { [&[function], a, b].concat() } else { [&[function], b, a].concat() }
}

pub(super) fn graft(tree: &[Node], root: usize, new: &[Node]) -> Vec<Node> {
    [&tree[..root], new, &tree[root + subtree_size(&tree[root..])..]].concat()
}

pub(super) fn subtree(tree: &[Node], root: usize) -> &[Node] {
    &tree[root..][..subtree_size(&tree[root..])]
}

pub(super) fn any_subtree<'a>(tree: &'a [Node], random: &mut Random) -> &'a [Node] {
    subtree(tree, random.random_range(0..tree.len()))
}

pub(super) fn children(function: &[Node]) -> [&[Node]; 2] {
    function[1..].split_at(subtree_size(&function[1..])).into()
}
