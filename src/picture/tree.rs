//! A program as a tree that grows from left to right, so that its long names stay readable.

use super::Picture;
use super::svg::{Anchor, BLUE, FAINT, GREEN, GREY, INK, MARGIN, ORANGE, RED, SKY, Svg, WHITE, text_width};
use crate::names;
use crate::program::{NamedProgram, Node};

const ROW: f64 = 26.0;
const GAP: f64 = 44.0;
const FONT: f64 = 12.0;

impl Picture {
    /// A program's tree, with its no and yes branches, and under it the formulas of its routes.
    pub fn of_tree(named: &NamedProgram) -> Self {
        let (nodes, right) = (named.program.nodes(), named.program.right_children());
        let functions = || (0..nodes.len()).filter(|&node| !nodes[node].is_terminal());
        let width = |node: usize| text_width(nodes[node].name(), FONT) + 12.0;
        // Each action has a row of its own; a function is level with the gap between its two branches.
        let mut x = vec![MARGIN; nodes.len()];
        let mut y = vec![0.0; nodes.len()];
        let mut rows = 0.0;
        for node in 0..nodes.len() {
            y[node] = 56.0 + ROW * rows;
            rows += f64::from(nodes[node].is_terminal());
        }
        for node in functions().rev() {
            y[node] = y[node + 1].midpoint(y[right[node]]);
        }
        let mut svg =
            Svg::titled(&format!("{}: {}", names::excerpt(&named.name), names::count(named.program.size(), "node")));
        for node in functions() {
            let from = x[node] + width(node);
            let colours = if nodes[node].is_sequence() { [GREY; 2] } else { [RED, BLUE] };
            for ((child, label), colour) in
                [node + 1, right[node]].into_iter().zip(nodes[node].branch_labels()).zip(colours)
            {
                x[child] = from + GAP;
                let corners = [(from, y[node]), (from + 8.0, y[node]), (from + 8.0, y[child]), (x[child], y[child])];
                let style = if label == "no" { r#"stroke-dasharray="4 3""# } else { "" };
                svg.strokes(corners.windows(2).map(|pair| (pair[0], pair[1])), colour, 1.3, style);
                svg.text((from + 26.0, y[child] - 7.0), label, 10.0, colour, Anchor::Middle);
            }
        }
        for (node, word) in nodes.iter().enumerate() {
            let (fill, radius) = match word {
                Node::Ask(_) => (SKY.toward(WHITE, 0.7), 10.0),
                Node::Both | Node::InOrder => (FAINT, 10.0),
                Node::Act(action) if action.is_move() => (GREEN.toward(WHITE, 0.65), 2.0),
                Node::Act(_) | Node::Do(_) => (ORANGE.toward(WHITE, 0.7), 2.0),
            };
            svg.rect((x[node], y[node] - 10.0), (width(node), 20.0), fill, radius);
            svg.text((x[node] + width(node) / 2.0, y[node]), word.name(), FONT, INK, Anchor::Middle);
        }
        for caption in named.program.routes().captions() {
            svg.text((MARGIN, 62.0 + ROW * rows), &caption, FONT, INK, Anchor::Start);
            rows += 0.8;
        }
        svg.finish(0.0, 52.0 + ROW * rows)
    }
}
