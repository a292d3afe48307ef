//! Each preset has one search, wherever it is asked for.

use hampton::{NamedProgram, Recipe, Settings};

use crate::common::{Desk, TINY};

const SMALL: &str = "--size 10 --set training-cases=24 --set validation-cases=24 --set test-cases=24";
const SMALL_TOML: &str = "size = 10\ntraining-cases = 24\nvalidation-cases = 24\ntest-cases = 24\ngenerations = 1\n";

/// A run's settings, but for its limits.
fn search_of(desk: &Desk, run: &str) -> Settings {
    let mut settings = Settings::load(desk.path(run).join("settings.toml")).unwrap();
    settings.generations = None;
    settings
}

#[test]
fn a_command_a_file_and_an_experiment_have_the_same_defaults() {
    for (senses, population, families) in
        [("", 100, 9), ("ranger,flags", 300, 8), ("scout", 200, 6), ("tracker", 1000, 6), ("hampton", 1000, 6)]
    {
        let desk = Desk::new();
        let flag = if senses.is_empty() { String::new() } else { format!("--senses {senses}") };
        let line = if senses.is_empty() { String::new() } else { format!("senses = '{senses}'\n") };
        desk.write("mine.toml", format!("{line}{SMALL_TOML}"));
        desk.write("x.toml", format!("seeds = 1\n[settings]\n{line}{SMALL_TOML}"));
        let run = desk.json(&format!("evolve {flag} {SMALL} --generations 1 --out command"));
        desk.ok(&format!("evolve {flag} {SMALL} --time 0.001s --out timed"));
        desk.ok("evolve --config mine.toml --out file");
        desk.ok("experiment run x.toml");
        desk.repeat(run["command"].as_str().unwrap(), "--out again");

        let settings = search_of(&desk, "command");
        assert_eq!((settings.population, settings.families.len()), (population, families), "{senses}");
        assert_eq!(settings.operators, Settings::of_senses(settings.senses.clone()).operators);
        for other in ["timed", "file", "x.runs/default/seed-1", "again"] {
            assert_eq!(search_of(&desk, other), settings, "{senses} {other}");
        }
    }
}

#[test]
fn the_task_and_the_movement_leave_the_search_alone() {
    let desk = Desk::new();
    for (out, flags) in [("a", "--movement king"), ("b", "--task chase"), ("c", "--crowd 2")] {
        desk.ok(&format!("evolve {flags} {SMALL} --generations 1 --out {out}"));
        let settings = search_of(&desk, out);
        assert_eq!((settings.senses.to_string(), settings.population), ("navigator".to_owned(), 100));
    }
    desk.refuses("evolve --defaults 1", &["--defaults"]);
    desk.refuses("evolve --set defaults=1", &["unknown setting"]);
}

#[test]
fn every_setting_survives_its_file_under_every_recipe() {
    let desk = Desk::new();
    for &recipe in Recipe::ALL {
        let mut settings = Settings::default();
        settings.recipe = recipe;
        desk.write("settings.toml", settings.to_toml().unwrap());
        assert_eq!(Settings::load(desk.path("settings.toml")).unwrap(), settings);
    }
}

#[test]
fn a_setting_that_a_recipe_does_not_read_gets_a_note() {
    let desk = Desk::new();
    desk.ok(&format!("evolve {TINY} --generations 1 --out standard"));
    for (flags, setting) in [
        ("--config standard/settings.toml --recipe random --set operators=hoist=5", "operators"),
        ("--recipe random --set children=9", "children"),
        ("--recipe climb --set elites=5", "elites"),
    ] {
        let ran = desk.run(&format!("evolve {TINY} --generations 1 {flags}"));
        assert_eq!(ran.err.matches(&format!("{setting} changes nothing")).count(), 1, "{}", ran.err);
    }
}

#[test]
fn the_climber_alone_improves_one_tree() {
    let desk = Desk::new();
    let run = desk.json(&format!("evolve {TINY} --recipe climb --set children=128 --generations 30 --out run"));
    let history = hampton::RunFolder::read_history(desk.path("run")).unwrap();
    let errors = history.samples().iter().map(|sample| sample.statistics.unwrap().champion_validation_error);
    assert!(errors.clone().next_back() < errors.clone().next() && run["test"]["arrived"].as_u64() > Some(24), "{run}");
    assert_eq!(NamedProgram::load_all(desk.path("run/population.trees")).unwrap().len(), 1);
    desk.refuses("evolve --recipe climb --set children=0", &["needs children"]);
}

#[test]
fn kept_failures_make_a_generations_cases_harder() {
    let desk = Desk::new();
    let [with, without] = ["", "--set failures=0"].map(|flags| {
        let run = desk.json(&format!("evolve {TINY} --senses hampton --generations 30 {flags}"));
        let history = hampton::RunFolder::read_history(desk.path(run["out"].as_str().unwrap())).unwrap();
        let lead = |sample: &hampton::Sample| sample.statistics.unwrap().champion_training_efficiency - sample.best;
        history.samples().iter().map(lead).sum::<f64>()
    });
    assert!(with > without, "{with} {without}");
}
