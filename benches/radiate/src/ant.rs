//! The Santa Fe ant, on the same library.

use std::time::Instant;

use radiate::*;

const ACTIONS: u32 = 600;
/// The limit of Hampton's preset, since much of its gain comes from that.
const MAX_NODES: usize = 19;
const STEPS: [(usize, usize); 4] = [(1, 0), (0, 1), (SIDE - 1, 0), (0, SIDE - 1)];
const SIDE: usize = 32;

type Program = Tree<Op<bool>>;

#[derive(Clone)]
struct Ant {
    food: [[bool; SIDE]; SIDE],
    at: (usize, usize),
    heading: usize,
    actions: u32,
    left: u32,
}

impl Ant {
    fn ahead(&self) -> (usize, usize) {
        let (across, down) = STEPS[self.heading];
        ((self.at.0 + across) % SIDE, (self.at.1 + down) % SIDE)
    }

    fn run(&mut self, node: &TreeNode<Op<bool>>) {
        let (x, y) = self.ahead();
        match (node.value().name(), node.children().unwrap_or_default()) {
            _ if self.actions == ACTIONS => {}
            ("isFoodAhead", children) => self.run(&children[usize::from(self.food[y][x])]),
            ("doInOrder", children) => children.iter().for_each(|child| self.run(child)),
            ("moveForward", _) => {
                self.at = (x, y);
                self.left -= u32::from(std::mem::take(&mut self.food[y][x]));
                self.actions += 1;
            }
            (turn, _) => {
                self.heading = (self.heading + if turn == "turnRight" { 1 } else { 3 }) % 4;
                self.actions += 1;
            }
        }
    }

    /// The pellets that it leaves.
    fn error(mut self, tree: &Program) -> f32 {
        while self.actions < ACTIONS && self.left > 0 {
            self.run(tree.root().expect("a tree has a root"));
        }
        self.left as f32
    }
}

/// Prints whether 50 generations of 300 trees find a solution, and the time up to it.
pub fn evolve(trail: &str, seed: u64) {
    let mut ant = Ant { food: [[false; SIDE]; SIDE], at: (0, 0), heading: 0, actions: 0, left: 0 };
    for (y, row) in trail.lines().filter(|line| !line.starts_with("//")).enumerate() {
        for (x, _) in row.match_indices('f') {
            ant.food[y][x] = true;
            ant.left += 1;
        }
    }
    random_provider::seed(seed);
    let store = vec![
        (NodeType::Vertex, ["isFoodAhead", "doInOrder"].map(|name| Op::Fn(name, Arity::Exact(2), |_| false)).to_vec()),
        (NodeType::Leaf, crate::ACTIONS.map(|name| Op::Const(name, false)).to_vec()),
    ];
    let began = Instant::now();
    let engine = GeneticEngine::builder()
        .codec(TreeCodec::single(3, store))
        .fitness_fn(move |tree: Program| ant.clone().error(&tree))
        .minimizing()
        .population_size(300)
        .offspring_selector(TournamentSelector::new(7))
        .alter(alters![TreeCrossover::new(0.7).with_max_size(MAX_NODES), OperationMutator::new(0.1, 0.0)])
        .build();
    let is_solved = engine.iter().take(50).any(|generation| generation.score().as_f32() < 0.5);
    println!(r#"{{"solved": {is_solved}, "seconds": {}}}"#, began.elapsed().as_secs_f64());
}
