//! Graphviz's DOT.

use petgraph::dot::{Config, Dot};
use petgraph::graph::{DiGraph, NodeIndex};

use crate::names;
use crate::program::{NamedProgram, Node};

impl NamedProgram {
    /// The tree in Graphviz's DOT language, with its name and its routes as the graph's label.
    pub fn to_dot(&self) -> String {
        let (nodes, right) = (self.program.nodes(), self.program.right_children());
        let mut graph = DiGraph::<Node, &str>::new();
        for &node in nodes {
            graph.add_node(node);
        }
        for (parent, node) in nodes.iter().enumerate().filter(|(_, node)| !node.is_terminal()) {
            for (child, label) in [parent + 1, right[parent]].into_iter().zip(node.branch_labels()) {
                graph.add_edge(NodeIndex::new(parent), NodeIndex::new(child), label);
            }
        }
        let edge_style = |_, edge: petgraph::graph::EdgeReference<'_, &str>| {
            if *edge.weight() == "no" { "style = dashed " } else { "" }.to_owned()
        };
        let node_style = |_, (_, node): (_, &Node)| if node.is_terminal() { "shape = box " } else { "" }.to_owned();
        let body = Dot::with_attr_getters(&graph, &[Config::GraphContentOnly], &edge_style, &node_style);
        // Graphviz reads backslash escapes and HTML entities even inside quotes.
        let label = names::one_line(&self.name).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
        let label = [vec![label], self.program.routes().captions()].concat().join("\\n");
        format!("digraph {{\n    label = \"{label}\"\n    ordering = out\n{body}}}\n")
    }
}
