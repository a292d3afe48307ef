//! Hampton's job on the `radiate` crate, on one core. `benches/speed.py` runs it.
//!
//!     radiate-peer evolve SENSES SECONDS SEED TRAINING VALIDATION TEST
//!     radiate-peer walk TREES MAPS
//!     radiate-peer ant TRAIL SEED
//!
//! The last arguments of the first two are folders of maps. Each prints one line of JSON.

mod ant;
mod walker;
mod world;

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use radiate::*;
use walker::{ACTIONS, HAMPTON, QUESTIONS, Walker};
use world::World;

const MAX_NODES: usize = 100;
/// The price of a node, as in Hampton.
const PARSIMONY: f32 = 0.000_1;
/// The maps of one generation. Each has the next ones, because a fixed set is soon learnt by heart.
const CASES: usize = 48;
static GENERATION: AtomicUsize = AtomicUsize::new(0);

type Program = Tree<Op<bool>>;

fn walker_of(tree: &Program) -> Walker {
    Walker::new(&tree.iter_pre_order().map(|node| node.value().name()).collect::<Vec<_>>())
}

/// Hampton's own training error, with its cap on the moves of a walk.
fn error(tree: &Program, worlds: &[World]) -> f32 {
    let mut walker = walker_of(tree);
    let error = |world: &World| match walker.walk(world, world.max_moves.min(16 * world.route_moves + 100)) {
        walk if walk.arrived => 1.0 - world.optimum as f32 / walk.cost as f32,
        walk => 3.0 + 0.5 * f32::from(walk.nearest) / f32::from(world.distances[world.start]),
    };
    worlds.iter().map(error).sum::<f32>() / worlds.len() as f32 + PARSIMONY * tree.size() as f32
}

fn evolve(questions: &[&'static str], seconds: f64, seed: u64, [training, validation, test]: [Vec<World>; 3]) {
    random_provider::seed(seed);
    // The simulator goes by an operation's name, so its function is never called.
    let functions = questions.iter().chain(&["doBoth"; 3]).map(|name| Op::Fn(name, Arity::Exact(2), |_| false));
    let store = vec![
        (NodeType::Vertex, functions.collect::<Vec<_>>()),
        (NodeType::Leaf, ACTIONS.map(|name| Op::Const(name, false)).to_vec()),
    ];
    let began = Instant::now();
    let engine = GeneticEngine::builder()
        .codec(TreeCodec::single(3, store))
        .fitness_fn(move |tree: Program| {
            let first = GENERATION.load(Relaxed) % (training.len() / CASES) * CASES;
            error(&tree, &training[first..first + CASES])
        })
        .minimizing()
        .population_size(500)
        .max_age(usize::MAX)
        .offspring_selector(TournamentSelector::new(7))
        .survivor_selector(TournamentSelector::new(7))
        .offspring_fraction(0.98)
        .alter(alters![
            TreeCrossover::new(0.7).with_max_size(MAX_NODES),
            OperationMutator::new(0.04, 0.0),
            HoistMutator::new(0.05),
        ])
        .build();

    let (mut winners, mut generations) = (Vec::<Program>::new(), 0);
    for generation in engine.iter().take_while(move |_| began.elapsed().as_secs_f64() < seconds) {
        generations += 1;
        GENERATION.store(generations, Relaxed);
        // The engine's own best is the luckiest of all time, so this takes the best few of each generation.
        let mut members: Vec<_> = generation.population().iter().filter(|member| member.score().is_some()).collect();
        members.sort_by(|a, b| a.score().partial_cmp(&b.score()).expect("errors are numbers"));
        winners.extend(members.iter().take(5).map(|member| Tree::new(member.genotype()[0].root().clone())));
    }
    // Picking the champion is left out of its time.
    let judged = winners.iter().rev().take(150).map(|tree| (error(tree, &validation), tree));
    let champion = judged.min_by(|a, b| a.0.total_cmp(&b.0)).expect("a generation was made").1;
    let (mut walker, mut arrived, mut efficiency) = (walker_of(champion), 0, 0.0);
    for world in &test {
        let walk = walker.walk(world, world.max_moves);
        if walk.arrived {
            (arrived, efficiency) = (arrived + 1, efficiency + f64::from(world.optimum) / f64::from(walk.cost));
        }
    }
    let (efficiency, arrival) = (efficiency / test.len() as f64, f64::from(arrived) / test.len() as f64);
    println!(r#"{{"efficiency": {efficiency}, "arrival": {arrival}, "generations": {generations}}}"#);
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
        ["ant", trail, seed] => {
            ant::evolve(&std::fs::read_to_string(trail).expect("the trail's file"), seed.parse().expect("a seed"));
        }
        _ => panic!("the top of src/main.rs lists the arguments"),
    }
}
