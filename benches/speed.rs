//! `cargo bench`: walking, a generation, making maps, A* beside the `pathfinding` crate's, and labyrinths.

use std::hint::black_box;

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use hampton::{Case, Comparison, Control, Evolution, Family, Generator, Heading, LabyrinthMethod, LabyrinthSettings};
use hampton::{NamedProgram, Position, Rules, Settings, Size, Solver, SolverSettings, Walker};

/// The shipped programs on the same cases, by each evaluator, on one thread.
fn walking(criterion: &mut Criterion) {
    let (cases, rules) = (Generator::default().cases(300, 1).unwrap(), Rules::default());
    let programs: Vec<NamedProgram> =
        NamedProgram::shipped_names().map(|name| NamedProgram::shipped(name).unwrap()).collect();
    // Enough walkers that finding the optima, which `Comparison` does once, hardly counts.
    let walkers: Vec<Walker> =
        programs.iter().cycle().take(20 * programs.len()).map(|named| Walker::program(named, false)).collect();
    let (comparison, one_thread) =
        (Comparison::new(cases.clone(), rules), rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap());

    let mut group = criterion.benchmark_group("walks");
    group.throughput(Throughput::Elements((walkers.len() * cases.len()) as u64));
    group.bench_function("fast", |bencher| bencher.iter(|| one_thread.install(|| comparison.run(&walkers).unwrap())));
    group.throughput(Throughput::Elements((programs.len() * cases.len()) as u64));
    let total_cost = |named: &NamedProgram| cases.iter().map(|case| named.program.walk(case, rules).cost).sum::<f64>();
    group.bench_function("reference", |bencher| bencher.iter(|| programs.iter().map(total_cost).sum::<f64>()));
}

/// One more generation of a default run that is under way, with its ending: picking and testing a champion.
fn generation(criterion: &mut Criterion) {
    let under_way = || {
        let mut settings = Settings::default();
        settings.generations = None;
        let mut evolution = Evolution::new(settings).unwrap();
        (0..3).for_each(|_| _ = evolution.run(&mut one_step()).unwrap());
        evolution
    };
    let step = |evolution: &mut Evolution| evolution.run(&mut one_step()).unwrap();
    criterion
        .bench_function("generation", |bencher| bencher.iter_batched_ref(under_way, step, BatchSize::PerIteration));
}

fn one_step() -> Control<'static> {
    let stop = std::sync::Arc::<std::sync::atomic::AtomicBool>::default();
    Control::default()
        .with_stop_flag(stop.clone())
        .with_observer(move |_| stop.store(true, std::sync::atomic::Ordering::Relaxed))
}

fn maps(criterion: &mut Criterion) {
    let (mut group, mut seed) = (criterion.benchmark_group("maps"), 0);
    for family in Family::ALL {
        group.bench_function(family.name(), |bencher| {
            bencher.iter(|| {
                seed += 1;
                family.generate(Size::DEFAULT, seed)
            });
        });
    }
}

fn with_pathfinding_crate(case: &Case) -> u64 {
    let neighbours = |at: &Position| {
        let next = Heading::ALL.map(|way| at.step(way));
        next.into_iter().filter_map(|next| Some((next, 1 + u32::from(case.map().cell(next).penalty()?))))
    };
    let found =
        pathfinding::prelude::astar(&case.start(), neighbours, |at| at.distance(case.goal()), |at| *at == case.goal());
    found.unwrap().1.into()
}

fn a_star(criterion: &mut Criterion) {
    let cases = Generator::new(Family::STANDARD, Size::new(512, 512).unwrap()).unwrap().cases(12, 1).unwrap();
    let ours = |case: &Case| {
        Solver::AStar
            .solve(case, Rules::default(), &SolverSettings::default(), &mut Control::default())
            .unwrap()
            .walk
            .cost as u64
    };
    assert!(cases.iter().all(|case| ours(case) == with_pathfinding_crate(case)));
    let mut group = criterion.benchmark_group("astar-512");
    group.bench_function("hampton", |bencher| bencher.iter(|| cases.iter().map(ours).sum::<u64>()));
    group.bench_function("pathfinding", |bencher| {
        bencher.iter(|| cases.iter().map(with_pathfinding_crate).sum::<u64>());
    });
}

fn labyrinths(criterion: &mut Criterion) {
    let (mut group, mut settings) = (criterion.benchmark_group("labyrinth-candidates"), LabyrinthSettings::default());
    (settings.goal, settings.iterations) = (Some(Position::new(10, 10)), 5000);
    group.throughput(Throughput::Elements(settings.iterations));
    for method in [LabyrinthMethod::Improved, LabyrinthMethod::Published] {
        settings.method = method;
        group.bench_function(method.name(), |bencher| {
            bencher.iter(|| black_box(&settings).search(&mut Control::default()).unwrap());
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(std::time::Duration::from_millis(500)).measurement_time(std::time::Duration::from_secs(2));
    targets = walking, generation, maps, a_star, labyrinths
}
criterion_main!(benches);
