//! Hampton's job on the `radiate` crate, on one core. `benches/speed.py` runs it.
//!
//!     radiate-peer evolve SENSES SECONDS SEED TRAINING VALIDATION TEST
//!     radiate-peer walk TREES MAPS
//!
//! The last arguments are folders of maps. Both print one line of JSON.

mod walker;
mod world;

use std::path::Path;
use std::time::Instant;

use radiate::*;
use walker::{ACTIONS, HAMPTON, QUESTIONS, Walker};
use world::World;

const MAX_NODES: usize = 100;
/// The price of a node, as in Hampton.
const PARSIMONY: f32 = 0.000_1;

type Program = Tree<Op<bool>>;

fn tune(name: &str, usual: f32) -> f32 { std::env::var(name).map_or(usual, |it| it.parse().unwrap()) } // XP

fn walker_of(tree: &Program) -> Walker {
    Walker::new(&tree.iter_pre_order().map(|node| node.value().name()).collect::<Vec<_>>())
}

/// Hampton's own training error, with its cap on the moves of a walk.
fn error(tree: &Program, worlds: &[World]) -> f32 {
    let mut walker = walker_of(tree);
    let error = |world: &World| match walker.walk(world, world.max_moves.min(16 * world.route_moves + 100)) {
        walk if walk.arrived => 1.0 - world.optimum as f32 / walk.cost as f32,
        walk => tune_failure() + 0.5 * f32::from(walk.nearest) / f32::from(world.distances[world.start]),
    };
    worlds.iter().map(error).sum::<f32>() / worlds.len() as f32 + PARSIMONY * tree.size() as f32
}
fn tune_failure() -> f32 { static F: std::sync::LazyLock<f32> = std::sync::LazyLock::new(|| tune("FAIL", 3.0)); *F } // XP

fn evolve(questions: &[&'static str], seconds: f64, seed: u64, [training, validation, test]: [Vec<World>; 3]) {
    random_provider::seed(seed);
    // The simulator goes by an operation's name, so its function is never called.
    let functions = questions.iter().chain(&["doBoth"; 3]).map(|name| Op::Fn(name, Arity::Exact(2), |_| false));
    let store = vec![
        (NodeType::Vertex, functions.collect::<Vec<_>>()),
        (NodeType::Leaf, ACTIONS.map(|name| Op::Const(name, false)).to_vec()),
    ];
    let (began, cases) = (Instant::now(), training.len());
    let engine = GeneticEngine::builder()
        .codec(TreeCodec::single(tune("DEPTH", 3.0) as usize, store))
        .fitness_fn(move |tree: Program| error(&tree, &training))
        .minimizing()
        .population_size(tune("POP", 500.0) as usize)
        .max_age(usize::MAX)
        .offspring_selector(TournamentSelector::new(tune("TOUR", 4.0) as usize))
        .survivor_selector(EliteSelector::new())
        .offspring_fraction(0.98)
        .alter(alters![
            TreeCrossover::new(tune("CROSS", 0.7)).with_max_size(MAX_NODES),
            OperationMutator::new(tune("MUT", 0.04), 0.0),
            HoistMutator::new(tune("HOIST", 0.05)),
        ])
        .build();

    let (mut winners, mut generations) = (Vec::<Program>::new(), 0);
    for generation in engine.iter().take_while(|_| began.elapsed().as_secs_f64() < seconds) {
        generations += 1;
        if winners.last() != Some(generation.value()) {
            winners.push(generation.value().clone());
        }
    }
    // Picking the champion is left out of its time.
    let judged = winners.iter().rev().take(60).map(|tree| (error(tree, &validation), tree));
    let champion = judged.min_by(|a, b| a.0.total_cmp(&b.0)).expect("a generation was made").1;
    let (mut walker, mut arrived, mut efficiency) = (walker_of(champion), 0, 0.0);
    for world in &test {
        let walk = walker.walk(world, world.max_moves);
        if walk.arrived {
            (arrived, efficiency) = (arrived + 1, efficiency + f64::from(world.optimum) / f64::from(walk.cost));
        }
    }
    let (efficiency, arrival) = (efficiency / test.len() as f64, f64::from(arrived) / test.len() as f64);
    println!(r#"{{"efficiency": {efficiency}, "arrival": {arrival}, "generations": {generations}, "cases": {cases}}}"#);
}

/// Whole walks of the trees of a `.trees` file.
fn walk(trees: &str, worlds: &[World]) {
    let (began, mut cost) = (Instant::now(), 0);
    for line in trees.lines() {
        let words: Vec<&str> = line.split(['(', ')', ' ']).filter(|word| !word.is_empty()).collect();
        let mut walker = Walker::new(&words);
        let walks = worlds.iter().map(|world| walker.walk(world, world.max_moves));
        cost += walks.filter(|walk| walk.arrived).map(|walk| u64::from(walk.cost)).sum::<u64>();
    }
    println!(r#"{{"cost": {cost}, "seconds": {}}}"#, began.elapsed().as_secs_f64());
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let maps = |folder: &str| World::read_all(Path::new(folder));
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["evolve", senses @ ("hampton" | "tracker"), seconds, seed, training, validation, test] => evolve(
            if senses == "hampton" { &QUESTIONS[..HAMPTON] } else { &QUESTIONS },
            seconds.parse().expect("a number of seconds"),
            seed.parse().expect("a seed"),
            [training, validation, test].map(maps),
        ),
        ["walk", trees, folder] => walk(&std::fs::read_to_string(trees).expect("a .trees file"), &maps(folder)),
        _ => panic!("the top of src/main.rs lists the arguments"),
    }
}
