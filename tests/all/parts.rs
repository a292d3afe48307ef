//! Evolutions with a user's own parts, and stepping.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use hampton::{
    BuiltInTask, Control, Draw, Error, Evolution, Evolved, Family, Fitness, FitnessFunction, Generator, Operator,
    Parts, Population, PrimitiveSet, Program, Recipe, RunFolder, SelectionScheme, Set, Settings, Size, Stream, Walks,
};

use crate::common::Desk;

fn tiny(generations: u64) -> Settings {
    let mut settings = Settings::default();
    (settings.generations, settings.population, settings.children, settings.era) = (Some(generations), 40, 24, 6);
    (settings.cases, settings.training_cases, settings.validation_cases, settings.test_cases) = (12, 54, 36, 36);
    settings.size = Size::new(14, 14).unwrap();
    settings
}

fn start(settings: Settings, parts: Parts) -> hampton::Result<Evolution> {
    Evolution::with_parts(settings, Vec::new(), parts)
}

fn evolve(settings: Settings, parts: Parts) -> Evolved {
    start(settings, parts).unwrap().run(&mut Control::default()).unwrap()
}

fn calm(scale: f64) -> impl FitnessFunction {
    move |walks: &Walks| walks.summaries().iter().map(|w| scale * (0.001 * w.turns as f64 - w.efficiency)).collect()
}

fn all_parts() -> Parts {
    let top_half = |population: &Population, stream: &mut Stream| stream.below(population.members().len().div_ceil(2));
    let regrow = |parent: &Program, _: &Program, primitives: &PrimitiveSet, stream: &mut Stream| {
        parent.graft(stream.below(parent.size()), &primitives.random_tree(3, stream)).ok()
    };
    let caves = |draw: Draw, stream: &mut Stream| {
        (0..draw.count).map(|_| Family::Caves.generate(Size::new(14, 14).unwrap(), stream.bits())).collect()
    };
    let parts = Parts::default().with_fitness("calm", calm(1.0)).with_selection("top half", top_half);
    parts.with_operator("regrow", 30.0, regrow).with_cases("caves", caves)
}

#[test]
fn one_seed_gives_one_result_on_any_number_of_threads() {
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| evolve(tiny(25), all_parts()))
    });
    assert_eq!((one.champion, one.history), (three.champion, three.history));
}

#[test]
fn the_scale_of_a_fitness_changes_nothing() {
    // Powers of two scale every sum exactly.
    let [small, large] = [2f64.powi(-20), 2f64.powi(20)].map(|scale| {
        let evolved = evolve(tiny(30), Parts::default().with_fitness("calm", calm(scale)));
        (evolved.champion.program, evolved.history.samples().iter().map(|s| s.evaluations).collect::<Vec<_>>())
    });
    assert_eq!(small, large);
}

#[test]
fn a_run_minimises_the_fitness_that_it_is_given() {
    let spin = |walks: &Walks| walks.summaries().iter().map(|walk| walk.moves as f64).collect();
    let idle = evolve(tiny(12), Parts::default().with_fitness("idle", spin)).champion;
    let keen = evolve(tiny(30), Parts::default().with_fitness("built in", Fitness::Efficiency)).champion;
    assert!(idle.origin.unwrap().test.arrived == 0 && keen.origin.unwrap().test.arrived > 10);
}

#[test]
fn a_built_in_selection_is_the_same_as_a_part_and_as_a_setting() {
    let mut settings = tiny(10);
    settings.selection = SelectionScheme::Tournament;
    let as_part = evolve(tiny(10), Parts::default().with_selection("tournament", SelectionScheme::Tournament));
    assert_eq!(evolve(settings, Parts::default()).history, as_part.history);
}

#[test]
fn each_set_and_era_is_drawn_from_a_stream_of_its_own() {
    let draws = Arc::new(std::sync::Mutex::new(Vec::new()));
    let heard = draws.clone();
    let source = move |draw: Draw, stream: &mut Stream| {
        let seed = stream.bits();
        heard.lock().unwrap().push((seed, draw.set.name(), draw.era));
        Generator::new(&[Family::Rooms], Size::new(14, 14).unwrap()).unwrap().cases(draw.count, seed).unwrap()
    };
    evolve(tiny(8), Parts::default().with_cases("rooms", source).with_operator("hoist", 5.0, Operator::Hoist));
    let by_seed: std::collections::BTreeMap<_, _> = draws.lock().unwrap().iter().map(|d| (d.0, (d.1, d.2))).collect();
    let different: std::collections::BTreeSet<_> = by_seed.into_values().collect();
    assert_eq!(Vec::from_iter(different), [("test", 0), ("training", 0), ("training", 1), (Set::Validation.name(), 0)]);
}

#[test]
fn a_run_records_its_parts_and_resumes_only_with_them() {
    let desk = Desk::new();
    let mut first =
        start(tiny(7), all_parts()).unwrap().saving_to(RunFolder::create(desk.path("run")).unwrap()).unwrap();
    first.run(&mut Control::default()).unwrap();
    assert_eq!(
        first.settings().parts,
        ["fitness calm", "selection top half", "operator regrow (weight 30)", "cases caves"]
    );
    drop(first);
    desk.refuses("evolve --out run --resume", &["fitness calm", "Rust or Python"]);
    desk.refuses("evolve --config run/settings.toml", &["fitness calm"]);
    let resume = |parts| {
        let folder = RunFolder::open(desk.path("run")).unwrap();
        let mut settings = folder.settings().unwrap();
        settings.generations = Some(15);
        Evolution::resume_with_parts(folder, settings, Vec::new(), parts)
    };
    assert!(resume(all_parts().with_fitness("other", calm(1.0))).unwrap_err().message().contains("fitness other"));
    assert!(resume(all_parts().with_fitness("calm", calm(3.0))).unwrap_err().message().contains("validation error"));
    let resumed = resume(all_parts()).unwrap().run(&mut Control::default()).unwrap();
    assert_eq!(resumed.history, evolve(tiny(15), all_parts()).history);
}

/// The calm fitness, but for one call.
struct FailingOnce(AtomicUsize);

impl FitnessFunction for FailingOnce {
    fn errors(&self, walks: &Walks) -> hampton::Result<Vec<f64>> {
        if self.0.fetch_sub(1, Ordering::Relaxed) == 0 { Err(Error::input("not now")) } else { calm(1.0).errors(walks) }
    }
}

#[test]
fn a_generation_that_fails_leaves_the_run_as_it_was() {
    let whole = evolve(tiny(20), Parts::default().with_fitness("calm", calm(1.0)));
    for calls in [1, 4, 23, 40] {
        let parts = Parts::default().with_fitness("calm", FailingOnce(calls.into()));
        let mut evolution = start(tiny(20), parts).unwrap();
        assert_eq!(evolution.run(&mut Control::default()).unwrap_err().message(), "not now");
        assert_eq!(evolution.run(&mut Control::default()).unwrap().history, whole.history, "{calls}");
    }
}

#[test]
fn a_wrong_answer_is_an_error_that_names_the_part() {
    let parts = Parts::default;
    let foreign = |_: &Program, _: &Program, _: &PrimitiveSet, _: &mut Stream| "setFlagA".parse().ok();
    let faults = [
        (parts().with_fitness("mine", |walks: &Walks| vec![f64::NAN; walks.summaries().len()]), "gave NaN"),
        (parts().with_fitness("mine", |_: &Walks| vec![1.0]), "gave 1 errors"),
        (parts().with_selection("mine", |_: &Population, _: &mut Stream| 999), "index 999"),
        (parts().with_operator("mine", 100.0, foreign), "setFlagA"),
        (parts().with_cases("mine", |_: Draw, _: &mut Stream| Vec::new()), "no validation case"),
    ];
    for (parts, words) in faults {
        let error = start(tiny(3), parts).and_then(|mut run| run.run(&mut Control::default())).unwrap_err();
        assert!(error.message().contains("`mine`") && error.message().contains(words), "{error}");
    }
    assert!(start(Settings::of_recipe(Recipe::Original), all_parts()).unwrap_err().message().contains("original"));
}

#[test]
fn stepping_and_looking_make_the_same_run() {
    let mut islands = tiny(22);
    (islands.islands, islands.migration) = (2, 5);
    let mut original = Settings::of_recipe(Recipe::Original);
    (original.generations, original.era, original.validation_cases, original.test_cases) = (Some(22), 6, 36, 36);
    for settings in [tiny(22), islands, original] {
        let mut stepped = Evolution::new(settings.clone()).unwrap();
        assert!(stepped.champion().is_none() && stepped.finish().is_err());
        assert!(!stepped.population().unwrap().members().is_empty());
        while !stepped.is_finished() {
            let step = stepped.step().unwrap().step;
            assert!(stepped.champion().is_some() && !stepped.population().unwrap().members().is_empty());
            if step.is_multiple_of(7) {
                stepped.finish().unwrap();
            }
        }
        let (stepped, whole) = (stepped.finish().unwrap(), evolve(settings, Parts::default()));
        assert_eq!((stepped.champion, stepped.history), (whole.champion, whole.history));
    }
}

#[test]
fn a_fitness_judges_every_agent_of_a_chase_or_a_crowd_and_can_replay_it() {
    for (task, crowd) in [(BuiltInTask::Chase, 1), (BuiltInTask::Chase, 3), (BuiltInTask::Walk, 4)] {
        let prompt = move |walks: &Walks| {
            assert_eq!(walks.summaries().len() % crowd, 0);
            let replays =
                walks.measure(|walk| (walk.outcome, walk.moves, walk.turns, walk.cost, walk.path[0], walk.end()));
            for (walk, replay) in walks.summaries().iter().zip(replays) {
                let start = walks.cases()[walk.case].start();
                assert_eq!((walk.outcome, walk.moves, walk.turns, walk.cost, start, walk.end), replay);
            }
            let last = walks.summaries().len() - 1;
            assert_eq!(walks.replay(last).end(), walks.summaries()[last].end);
            walks.summaries().iter().map(|walk| walk.error + 0.001 * walk.game_turns as f64).collect()
        };
        let mut settings = tiny(12);
        settings.task = task;
        settings.crowd = crowd;
        settings.max_moves = Some(60);
        let history = evolve(settings, Parts::default().with_fitness("prompt", prompt)).history;
        let error = |sample: usize| history.samples()[sample].statistics.unwrap().mean_error;
        assert!(error(11) < error(0), "{task} {crowd}");
    }
}
