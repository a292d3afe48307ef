//! `experiment`: its file, its jobs and its report.

use std::process::Stdio;

use serde_json::json;

use crate::common::{Desk, wait_until};

const EXPERIMENT: &str = r#"seeds = 3
test-cases = 24
rivals = ["bug", "hand-greedy"]

[settings]
generations = 25
population = 30
size = 14
children = 24
cases = 12
training-cases = 54
validation-cases = 36
test-cases = 36

[[variants]]
name = "=1+1 & \\input{x}"

[[variants]]
name = "random"
recipe = "random"
"#;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("x.toml", EXPERIMENT);
    desk
}

#[test]
fn the_report_has_every_run_and_names_stay_text() {
    let desk = desk();
    let report = desk.json("experiment run x.toml");
    let count = |field: &str| report[field].as_array().unwrap().len();
    assert_eq!(["runs", "variants", "rivals", "tests", "missing"].map(count), [6, 2, 2, 1, 0]);
    let again = desk.json("compare x.runs/random/seed-1 --cases 24 --size 14 --against none");
    assert_eq!(report["runs"][1]["efficiency"], again["results"][0]["efficiency"]);
    assert!(desk.read("x.runs/report.tex").contains(r"=1+1 \& \textbackslash{}input\{x\}"));
    assert!(desk.read("x.runs/runs.csv").contains("\n'=1+1"));
    assert!(roxmltree::Document::parse(&desk.read("x.runs/by-evaluations.svg")).is_ok());
}

#[test]
fn a_grid_crosses_its_settings() {
    let desk = Desk::new();
    desk.write(
        "x.toml",
        "seeds = [4, 9]\n[grid]\npopulation = [10, 20]\nsenses = [\"scout\", \"tracker\", \"hampton\"]\n",
    );
    let status = desk.json("experiment status x.toml");
    assert_eq!(
        json!([status["total"], status["jobs"][11]["variant"], status["jobs"][11]["seed"]]),
        json!([12, "population=20 senses=hampton", 9])
    );
}

#[test]
fn killed_half_way_or_run_as_jobs_it_gives_the_same_report() {
    let desk = desk();
    desk.ok("experiment run x.toml --out whole");
    let start = |line: &str| desk.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut killed = start("experiment run x.toml --out killed");
    wait_until(|| desk.path("killed/random/seed-2/checkpoint.json").exists());
    killed.kill().and_then(|()| killed.wait()).unwrap();
    desk.ok("experiment run x.toml --out killed");
    // Every job twice, all at once.
    let jobs: Vec<_> =
        (2..14).map(|job| start(&format!("experiment run x.toml --out jobs --job {}", job / 2))).collect();
    assert!(jobs.into_iter().all(|mut job| job.wait().unwrap().success()));
    desk.ok("experiment report x.toml --out jobs");
    let report =
        |out: &str| ["report.md", "tests.csv", "convergence.csv"].map(|file| desk.read(&format!("{out}/{file}")));
    assert_eq!([report("killed"), report("jobs")], [report("whole"), report("whole")]);
}

#[test]
fn a_failed_run_stops_no_other_and_is_reported_as_missing() {
    let desk = desk();
    let ran = desk.write("x.runs/random/seed-2/checkpoint.json", "{").run("experiment run x.toml");
    assert!(ran.status == Some(2) && ran.out.contains("Missing from these figures: 1 run"), "{}{}", ran.out, ran.err);
    assert_eq!(desk.json("experiment status x.toml")["finished"], 5);
}

#[test]
fn a_changed_variant_is_noticed_and_more_seeds_are_welcome() {
    let desk = desk();
    desk.ok("experiment run x.toml --job 2");
    desk.write("x.toml", EXPERIMENT.replace("seeds = 3", "seeds = 4")).ok("experiment run x.toml --job 8");
    desk.write("x.toml", EXPERIMENT.replace("population = 30", "population = 31"));
    for command in ["run", "report"] {
        desk.refuses(&format!("experiment {command} x.toml"), &["population was 30"]);
    }
}

#[test]
fn a_mistake_is_reported_with_its_line_before_any_run() {
    let desk = Desk::new();
    for (right, wrong, words) in [
        ("seeds = 3", "seeds = [1, 1]", ["x.toml:1:", "different"]),
        ("seeds = 3", "seed = 3", ["x.toml:1:", "seeds"]),
        ("\"bug\"", "\"bugg\"", ["x.toml:3:", "`bug`"]),
        ("population", "populaton", ["x.toml:7:", "`population`"]),
        ("recipe = \"random\"", "senses = \"scuot\"", ["x.toml:20:", "`scout`"]),
        ("name = \"random\"", "", ["x.toml:18:", "no name"]),
    ] {
        desk.write("x.toml", EXPERIMENT.replacen(right, wrong, 1)).refuses("experiment run x.toml", &words);
    }
    assert!(!desk.path("x.runs").exists());
}

/// The shared settings of the experiment, with these keys at the top and these tables below.
fn with_variants(top: &str, variants: &str) -> String {
    let shared = EXPERIMENT.split_once("[[variants]]").unwrap().0;
    format!("{top}\n{}{variants}", shared.replace("seeds = 3", "seeds = 1").replace("= 25", "= 2"))
}

#[test]
fn a_new_variant_that_sets_what_its_recipe_never_reads_is_refused() {
    let desk = Desk::new();
    desk.write("x.toml", with_variants("", "[grid]\nmutation = [0.1, 0.9]"));
    desk.refuses("experiment run x.toml", &["x.toml:17:", "mutation", "only the original recipe"]);
    assert!(!desk.path("x.runs").exists());
    desk.write("x.toml", with_variants("", "recipe = \"original\"\n[grid]\nmutation = [0.1, 0.9]"));
    let ran = desk.run("experiment status x.toml");
    assert!(ran.status == Some(0) && ran.err.contains("children changes nothing"), "{}", ran.err);
}

#[test]
fn variants_under_different_rules_need_the_tests_chosen_and_the_report_states_them() {
    let (desk, grid) = (Desk::new(), "[grid]\nturn-cost = [0, 5]");
    desk.write("x.toml", with_variants("", grid)).refuses("experiment run x.toml", &["test-turn-cost"]);
    desk.write("x.toml", with_variants("", "[grid]\nmax-moves = [9, 99]"))
        .refuses("experiment run x.toml", &["test-max-moves"]);

    let report =
        desk.write("x.toml", with_variants("test-turn-cost = 5\ntest-seed = 8", grid)).json("experiment run x.toml");
    let again = desk.json("compare hand-greedy --against bug --cases 24 --size 14 --turn-cost 5 --seed 8");
    assert_eq!(report["rivals"][0]["efficiency"], again["results"][1]["efficiency"]);
    assert!(desk.read("x.runs/report.md").contains("with seed 8, a turn cost of 5"));
    let alike = desk.write("y.toml", with_variants("", "[grid]\nturn-cost = [3]")).json("experiment run y.toml");
    assert_eq!(json!([alike["test"]["turn_cost"], alike["warnings"]]), json!([3, []]));
}

#[test]
fn an_experiment_that_the_first_release_stored_with_those_flaws_reports_with_warnings() {
    let desk = crate::stored::desk_with("tests/stored/1", "");
    let ran = desk.run("experiment report flawed.toml");
    for text in [ran.err.clone(), desk.read("flawed.runs/report.md"), desk.read("flawed.runs/report.tex")] {
        assert!(text.contains("differ in turn-cost") && text.contains("sets mutation"), "{text}");
    }
    assert!(ran.ok().contains("a turn cost of 0"));
}

const QUICK: &str = "generations = 1\npopulation = 8\nsize = 10\ntraining-cases = 12\nvalidation-cases = 12\n";

#[test]
fn the_report_says_what_each_variant_was_trained_with_and_is_found_from_its_folder() {
    let desk = Desk::new();
    let variants = "[[variants]]\nname = 'a'\n[[variants]]\nname = 'b'\nsenses = 'scout'\ntask = 'chase'";
    desk.write("x.toml", format!("seeds = 1\ntest-task = 'chase'\n[settings]\n{QUICK}test-cases = 12\n{variants}"));
    let report = desk.json("experiment run x.toml");
    let trained =
        [0, 1].map(|variant| json!([report["variants"][variant]["senses"], report["variants"][variant]["task"]]));
    assert_eq!(trained, [json!(["navigator", "walk"]), json!(["scout", "chase"])]);
    assert!(desk.read("x.runs/report.md").lines().any(|row| row.contains("scout") && row.contains("chase")));

    desk.ok("experiment run x.toml --out elsewhere");
    for folder in ["x.runs", "x.runs/", "elsewhere"] {
        assert_eq!(desk.json(&format!("experiment report {folder}"))["variants"], report["variants"]);
    }
    for record in ["x.runs/a/variant.json", "x.runs/a/seed-1/finished.json"] {
        desk.refuses(&format!("export x.runs/a/seed-1 -o {record}"), &["is an input"]);
    }
    desk.refuses("experiment report x.runs/a", &["TOML file"]);
}

#[test]
fn test_cases_is_the_size_of_the_test_wherever_it_is_written() {
    let desk = Desk::new();
    desk.write("a.txt", "....\n.X..\n....").write("b.txt", ".....\n..X..\n.....");
    for (name, top, shared) in [
        ("top", "test-cases = 14", ""),
        ("shared", "", "test-cases = 14"),
        ("maps", "test-cases = 14\ntest-maps = ['a.txt', 'b.txt']", ""),
    ] {
        desk.write(&format!("{name}.toml"), format!("seeds = 1\n{top}\n[settings]\n{QUICK}{shared}"));
        assert_eq!(desk.json(&format!("experiment run {name}.toml"))["test_cases"], 14, "{name}");
    }
    desk.write("x.toml", "[grid]\ntest-cases = [5, 9]").refuses("experiment run x.toml", &["one test"]);
}

#[test]
fn a_variant_with_no_name_or_a_retired_setting_is_refused() {
    let desk = Desk::new();
    desk.write("x.toml", "[[variants]]\nname = ' '").refuses("experiment run x.toml", &["x.toml:1", "no name"]);
    desk.write("x.toml", "[grid]\nlineages = [1, 2]").refuses("experiment run x.toml", &["no longer a setting"]);
}
