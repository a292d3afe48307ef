//! A task of a user's own.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use hampton::{Agent, Control, Error, Evolution, Evolved, Experiment, Explanation, NamedProgram, Parts, Recipe};
use hampton::{Result, RunFolder, Settings, Stream, Task};

use crate::common::Desk;

/// Count down to just zero. One action fails, once `fuse` of them have been made.
#[derive(Clone)]
struct Countdown {
    fuse: Arc<AtomicI64>,
    scale: f64,
}

impl Countdown {
    fn new(fuse: i64) -> Self {
        Self { fuse: Arc::new(fuse.into()), scale: 0.01 }
    }

    fn parts(self) -> Parts {
        Parts::default().with_task("countdown", self)
    }
}

impl Task for Countdown {
    type State = i32;

    fn words(&self) -> &'static str {
        "(sense isLarge (game)) (action takeOne) (action takeTen)"
    }

    fn start(&self, stream: &mut Stream) -> Result<i32> {
        Ok(stream.below(100) as i32)
    }

    fn answer(&self, left: &i32, _: &str) -> bool {
        *left >= 10
    }

    fn act(&self, left: &mut i32, agent: &mut Agent) -> Result<()> {
        *left -= agent.game_action().map_or(0, |action| if action == "takeTen" { 10 } else { 1 });
        if self.fuse.fetch_sub(1, Ordering::Relaxed) == 0 { Err(Error::input("not now")) } else { Ok(()) }
    }

    fn is_over(&self, left: &i32) -> bool {
        *left <= 0
    }

    fn max_turns(&self) -> u64 {
        20
    }

    fn error(&self, left: &i32) -> f64 {
        f64::from(left.abs()) * self.scale
    }
}

fn tiny(generations: u64) -> Settings {
    let mut settings = Settings::of_task(&Countdown::new(-1)).unwrap();
    settings.generations = Some(generations);
    settings.population = 60;
    settings.children = 16;
    settings.training_cases = 40;
    settings
}

fn evolve(settings: Settings, task: Countdown) -> Result<Evolved> {
    Evolution::with_parts(settings, Vec::new(), task.parts())?.run(&mut Control::default())
}

#[test]
fn every_recipe_solves_it_with_one_result_on_any_number_of_threads() {
    for (&recipe, islands) in Recipe::ALL.iter().zip([2, 1].into_iter().cycle()) {
        let mut settings = tiny(if recipe == Recipe::Original { 200 } else { 20 });
        settings.recipe = recipe;
        settings.islands = islands;
        let [one, three] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| evolve(settings.clone(), Countdown::new(-1))).unwrap()
        });
        assert_eq!(one.history, three.history);
        assert!(one.champion.program.play(&Countdown::new(-1), 100, 1).unwrap().efficiency > 0.95, "{recipe}");
    }
}

#[test]
fn an_error_reaches_the_caller_and_leaves_the_checkpoint_whole() {
    let desk = Desk::new();
    let start = Evolution::with_parts(tiny(12), Vec::new(), Countdown::new(120_000).parts()).unwrap();
    let mut first = start.saving_to(RunFolder::create(desk.path("run")).unwrap()).unwrap();
    assert_eq!(first.run(&mut Control::default()).unwrap_err().message(), "not now");
    drop(first);
    desk.refuses("evolve --out run --resume", &["task countdown"]);
    let folder = RunFolder::open(desk.path("run")).unwrap();
    let mut resumed = Evolution::resume_with_parts(folder, tiny(12), Vec::new(), Countdown::new(-1).parts()).unwrap();
    let whole = evolve(tiny(12), Countdown::new(-1)).unwrap();
    assert_eq!(resumed.run(&mut Control::default()).unwrap().history, whole.history);

    let stored = NamedProgram::load(desk.path("run")).unwrap().program;
    assert_eq!(stored, whole.champion.program);
    assert!(Explanation::of_task(&stored, &Countdown::new(-1), 10, 1).unwrap().to_string().contains("takeTen"));
    assert!(desk.ok("export run --to dot").contains("isLarge"));
    desk.refuses("compare run", &["isLarge"]);
}

#[test]
fn a_bad_error_or_a_foreign_word_is_refused_and_an_idle_episode_ends() {
    let not_a_number = Countdown { scale: f64::NAN, ..Countdown::new(-1) };
    assert!(evolve(tiny(2), not_a_number).unwrap_err().message().contains("NaN"));
    let play = |text: &str| text.parse::<hampton::Program>().unwrap().play(&Countdown::new(-1), 10, 1);
    assert!(play("(action takeAll) takeAll").unwrap_err().message().contains("takeAll"));
    assert!(play("moveForward").unwrap_err().message().contains("moveForward"));
    assert!(play("setFlagA").unwrap().efficiency < 0.9);
}

#[test]
fn an_experiment_runs_through_the_library() {
    let desk = Desk::new();
    desk.write("study.toml", "seeds = 2\n[settings]\ngenerations = 5\n[grid]\npopulation = [20, 60]\n");
    let experiment = Experiment::load(desk.path("study.toml"), None, Countdown::new(-1).parts()).unwrap();
    experiment.run(&mut Control::default()).unwrap();
    let variants = experiment.results().unwrap().variants;
    assert!(variants.len() == 2 && variants.iter().all(|variant| variant.runs == 2 && variant.efficiency > 0.8));
}
