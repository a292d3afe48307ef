//! What the command records for a researcher, and the settings of the search.

use std::collections::BTreeMap;

use hampton::{NamedProgram, Settings};

use crate::common::{Desk, TINY};

const SMALL: &str = "--population 40 --size 14 --set cases=12 --set training-cases=54 --set validation-cases=36 \
    --set test-cases=36";

fn rows(desk: &Desk, file: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_reader(desk.read(file).as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn column(desk: &Desk, file: &str, name: &str) -> Vec<f64> {
    rows(desk, file).iter().map(|row| row[name].parse().unwrap()).collect()
}

#[test]
fn the_history_has_sizes_diversity_and_the_champion_on_both_sets() {
    let desk = Desk::new();
    let run = desk.json(&format!("evolve {TINY} --generations 12 --max-nodes 31 --out run"));
    for row in rows(&desk, "run/history.csv") {
        let figure = |name: &str| row[name].parse::<f64>().unwrap();
        assert!(1.0 <= figure("mean_nodes") && figure("mean_nodes") <= figure("largest_nodes"));
        assert!(figure("largest_nodes") <= 31.0 && figure("distinct_trees") <= 30.0);
        assert!(0.0 < figure("behavioural_diversity"));
        assert!(figure("behavioural_diversity") * 30.0 <= figure("distinct_trees") + 1e-9);
        assert!(figure("champion_training_error") > 0.0 && figure("champion_validation_error") > 0.0);
    }
    assert_eq!(run["training"]["cases"], 54);
}

#[test]
fn a_budget_ends_the_run_in_the_generation_that_reaches_it() {
    let desk = Desk::new();
    for (out, flags) in [("one", ""), ("two", "--islands 2"), ("plain", "--recipe generational")] {
        let run = desk.json(&format!("evolve {SMALL} {flags} --evaluations 2e4 --out {out}"));
        let spent = column(&desk, &format!("{out}/history.csv"), "evaluations");
        assert!(spent[spent.len() - 2] < 2e4 && 2e4 <= spent[spent.len() - 1], "{spent:?}");
        assert_eq!(desk.repeat(run["command"].as_str().unwrap(), "")["program"], run["program"]);
    }
}

#[test]
fn the_generational_recipe_is_one_population_that_walks_whole_cases() {
    let desk = Desk::new();
    desk.ok(&format!("evolve {SMALL} --recipe generational --generations 25 --out run"));
    let (spent, distinct) =
        (column(&desk, "run/history.csv", "evaluations"), column(&desk, "run/history.csv", "distinct_trees"));
    assert_eq!(spent.last(), Some(&(12.0 * distinct.iter().sum::<f64>())));
    let trees = NamedProgram::load_all(desk.path("run/population.trees")).unwrap();
    assert!(trees.len() == 40 && trees.iter().any(|tree| tree.program.simplified() != tree.program));
    let listed: Vec<String> = rows(&desk, "run/population.csv").into_iter().map(|row| row["tree"].clone()).collect();
    assert_eq!(listed, trees.iter().map(|tree| tree.program.to_string()).collect::<Vec<_>>());
    assert!(column(&desk, "run/population.csv", "error").is_sorted());
    assert!(
        desk.run(&format!("evolve {SMALL} --recipe generational --generations 1 --set sprint=9"))
            .err
            .contains("sprint changes nothing")
    );
}

#[test]
fn each_setting_of_the_search_changes_the_run_and_survives_its_file_and_command() {
    let desk = Desk::new();
    let mut histories = std::collections::BTreeSet::new();
    let choices =
        ["seed=1", "selection=tournament", "selection=lexicase", "selection=random", "operators=hoist=50,ask=0"];
    for recipe in ["standard", "generational"] {
        let simplify = format!("simplify={}", recipe != "standard");
        for setting in choices.into_iter().chain([simplify.as_str(), "selection=mixed"]) {
            let run = desk.json(&format!("evolve {SMALL} --recipe {recipe} --generations 4 --set {setting}"));
            let again = desk.repeat(run["command"].as_str().unwrap(), "");
            let [first, second] = [&run, &again].map(|run| run["out"].as_str().unwrap());
            let history = desk.read(&format!("{first}/history.csv"));
            assert_eq!(history, desk.read(&format!("{second}/history.csv")), "{recipe} {setting}");
            let stored = hampton::RunFolder::open(desk.path(first)).unwrap().settings().unwrap();
            assert_eq!(Settings::load(desk.path(first).join("settings.toml")).unwrap(), stored);
            histories.insert(history);
        }
    }
    // One selection of each recipe is its default.
    assert_eq!(histories.len(), 12);
    desk.refuses("evolve --set operators=hoits=1", &["hoist"]);
    desk.refuses("evolve --set operators=others=0", &["weight 0"]);
}

#[test]
fn the_original_recipe_logs_stroms_score() {
    let desk = Desk::new();
    desk.ok("evolve --recipe original --generations 30 --set validation-cases=36 --set test-cases=36 --out run");
    let (best, mean) = (column(&desk, "run/history.csv", "best_score"), column(&desk, "run/history.csv", "mean_score"));
    assert!(best.is_sorted_by(|a, b| a >= b) && best.iter().zip(&mean).all(|(best, mean)| best <= mean));
    assert!(roxmltree::Document::parse(&desk.read("run/score.svg")).is_ok());
}

#[test]
fn the_rows_of_a_comparison_add_up_to_its_figures() {
    let desk = Desk::new();
    let report = desk.json("compare hand-greedy --against astar --cases 30 --per-case cases.csv");
    let efficiency = column(&desk, "cases.csv", "efficiency");
    for (walker, rows) in efficiency.chunks(30).enumerate() {
        let mean = report["results"][walker]["efficiency"].as_f64().unwrap();
        assert!((rows.iter().sum::<f64>() / 30.0 - mean).abs() < 1e-12);
    }
    assert_eq!(efficiency.len(), 60);
    assert!(rows(&desk, "cases.csv").iter().all(|row| (row["arrived"] == "true") != row["cost"].is_empty()));
    desk.write("m.txt", "S.G");
    desk.refuses("compare --maps m.txt --per-case m.txt", &["is an input"]);
}

#[test]
fn an_experiment_reports_gaps_factors_and_paired_tests() {
    let desk = Desk::new();
    let settings = "recipe = 'generational'\nevaluations = 3000\npopulation = 20\nsize = 14\ncases = 12\n\
        training-cases = 12\nvalidation-cases = 18\ntest-cases = 18";
    let grid = "selection = ['tournament', 'random']\nsimplify = [false, true]";
    desk.write("x.toml", format!("seeds = 3\ntest-cases = 24\n[settings]\n{settings}\n[grid]\n{grid}"));
    desk.ok("experiment run x.toml");
    let (runs, number) = (rows(&desk, "x.runs/runs.csv"), |text: &String| text.parse::<f64>().unwrap());
    let near = |a: f64, b: f64| (a - b).abs() < 1e-9;
    assert!(runs.iter().all(|run| near(number(&run["gap"]), number(&run["training"]) - number(&run["efficiency"]))));

    let efficiency = |variant: &str, seed: usize| {
        let run = runs.iter().find(|run| run["variant"] == variant && run["seed"] == seed.to_string());
        number(&run.unwrap()["efficiency"])
    };
    let median = |of_seed: &dyn Fn(usize) -> f64| {
        let mut values = [1, 2, 3].map(of_seed);
        values.sort_by(f64::total_cmp);
        values[1]
    };
    let tests = rows(&desk, "x.runs/tests.csv");
    assert_eq!(tests.len(), 6);
    for test in &tests {
        let expected = median(&|seed| efficiency(&test["first"], seed) - efficiency(&test["second"], seed));
        assert!(near(number(&test["median_difference"]), expected));
    }
    let random_gains = |simplify: bool, seed| {
        let [random, tournament] = ["random", "tournament"].map(|name| format!("selection={name} simplify={simplify}"));
        efficiency(&random, seed) - efficiency(&tournament, seed)
    };
    let random = &rows(&desk, "x.runs/factors.csv")[1];
    assert_eq!([&random["level"], &random["baseline"], &random["runs"]], ["random", "tournament", "6"]);
    let expected = median(&|seed| f64::midpoint(random_gains(false, seed), random_gains(true, seed)));
    assert!(near(number(&random["median_difference"]), expected));
    assert_eq!(rows(&desk, "x.runs/families.csv").len(), 4 * 6);
    for chart in ["size", "diversity"] {
        assert!(desk.read(&format!("x.runs/{chart}.svg")).contains("selection=random simplify=true"));
    }
}
