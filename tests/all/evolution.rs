//! `evolve`: its results, its repeatability, and its folder.

use std::process::Stdio;

use hampton::{NamedProgram, RunFolder, Senses};
use serde_json::{Value, json};

use crate::common::{Desk, Ran, TINY, wait_until};

/// All that a run found.
pub fn results(desk: &Desk, out: &str) -> [String; 3] {
    ["best.json", "front.json", "history.csv"].map(|file| desk.read(&format!("{out}/{file}")))
}

#[test]
fn a_short_run_evolves_a_tree_that_crosses_new_maps() {
    let desk = Desk::new();
    let run = desk.json(&format!(
        "evolve {TINY} --set population=200 --generations 60 --set era=10 --set children=99 --set test-cases=108"
    ));
    assert_eq!(
        json!([run["out"], run["seed"], run["generations"], run["test"]["cases"]]),
        json!(["runs/run-001", 1, 60, 108])
    );
    assert!(run["test"]["arrived"].as_u64() > Some(100) && run["test"]["efficiency"].as_f64() > Some(0.45), "{run}");
    for file in ["best.json", "best.tree"] {
        let program = NamedProgram::load(desk.path("runs/run-001").join(file)).unwrap().program;
        assert_eq!(json!([program.to_string(), program.size()]), json!([run["program"], run["nodes"]]));
        assert_eq!(program.simplified(), program);
    }
    let front = RunFolder::read_front(desk.path("runs/run-001")).unwrap();
    assert!(front.len() > 2 && front.is_sorted_by(|a, b| a.program.size() < b.program.size()));
    assert!(
        ["best.dot", "best.svg", "history.svg", "front.svg"]
            .iter()
            .all(|file| desk.path("runs/run-001").join(file).exists())
    );
}

#[test]
fn the_original_recipe_learns_to_arrive() {
    let desk = Desk::new();
    desk.write("m.txt", "S.....\n..X...\n..X...\n.....G");
    // In steady state on one map, only breeding can improve on the first generation.
    let gain = |seed: u64, reproduction: u8| {
        let flags = "--population 20 --set steady-state=true --set mutation=0.9 --set era=1000 --generations 400";
        let line = format!("evolve m.txt --recipe original --seed {seed} --set reproduction={reproduction} {flags}");
        let history = RunFolder::read_history(desk.path(desk.json(&line)["out"].as_str().unwrap())).unwrap();
        [history.samples()[0].best, history.samples()[399].best]
    };
    let gains: Vec<_> = (1..=5).map(|seed| [gain(seed, 0), gain(seed, 1)].map(|[first, last]| last - first)).collect();
    assert!(gains.iter().all(|[without, _]| without.abs() < 1e-9), "{gains:?}");
    assert!(gains.iter().filter(|[_, bred]| *bred > 0.5).count() >= 2, "{gains:?}");
}

#[test]
fn threads_and_instruction_sets_change_nothing() {
    for flags in ["", "--senses scout --turn-cost 1", "--fitness score", "--recipe original"] {
        let desk = Desk::new();
        for (threads, instructions) in [(1, "portable"), (2, "avx2"), (8, "avx512")] {
            let line = format!("evolve {TINY} {flags} --generations 11 --threads {threads} --out {threads}");
            Ran::of(desk.command(&line).env("HAMPTON_SIMD", instructions)).ok();
            assert_eq!(results(&desk, &threads.to_string()), results(&desk, "1"), "{flags}");
        }
    }
}

#[test]
fn an_extended_run_equals_a_longer_one() {
    for flags in ["", "--senses hampton", "--recipe original", "--recipe climb", "@maps/keep.txt --from hand-greedy"] {
        let desk = Desk::new();
        desk.ok(&format!("evolve {TINY} {flags} --generations 23 --out whole"));
        for generations in [1, 7, 12, 23] {
            desk.ok(&format!("evolve {TINY} {flags} --generations {generations} --out parts --resume"));
        }
        assert_eq!(results(&desk, "parts"), results(&desk, "whole"), "{flags}");
    }
}

#[test]
fn the_recorded_command_and_settings_each_repeat_a_run() {
    let desk = Desk::new();
    let run =
        desk.json(&format!("evolve {TINY} --seed 18446744073709551615 --senses scout,-doBoth --time 50ms --out a"));
    desk.repeat(run["command"].as_str().unwrap(), "--out b");
    desk.ok(&format!("evolve --config a/settings.toml --generations {} --out c", run["generations"]));
    assert_eq!([results(&desk, "b"), results(&desk, "c")], [results(&desk, "a"), results(&desk, "a")]);
}

#[test]
fn every_operator_keeps_the_size_limit_and_the_senses() {
    let senses: Senses = "hampton,-doBoth,-turnLeft".parse().unwrap();
    for recipe in ["standard", "original"] {
        let desk = Desk::new();
        desk.ok(&format!("evolve {TINY} --recipe {recipe} --senses {senses} --max-nodes 7 --generations 14 --out run"));
        let checkpoint = desk.read("run/checkpoint.json");
        let trees = checkpoint.split('"').filter(|text| text.starts_with('(')).map(|text| text.parse().unwrap());
        let trees: Vec<hampton::Program> = trees.collect();
        assert!(!trees.is_empty());
        assert!(trees.iter().all(|tree| tree.size() <= 7 && tree.nodes().iter().all(|&node| senses.allows(node))));
    }
}

#[test]
fn going_on_from_a_program_does_not_lose_it() {
    let desk = Desk::new();
    let run = desk.json(&format!("evolve {TINY} --from hand-least-visited --generations 1"));
    assert!(run["validation"]["efficiency"].as_f64() > Some(0.6), "{run}");
    desk.refuses("evolve --from hand-least-visited --senses scout", &["--senses scout,trail"]);
}

#[test]
fn the_summary_says_what_the_test_figure_covers() {
    let desk = Desk::new();
    assert!(desk.ok(&format!("evolve @maps/keep.txt {TINY} --generations 2")).contains("says nothing of other maps"));
    desk.ok("map generate --count 10 --size 12 -o levels");
    assert!(desk.ok(&format!("evolve levels {TINY} --generations 2")).contains("2 of your 10 maps, held out"));
}

#[test]
fn bad_input_is_refused_before_anything_is_written() {
    let desk = Desk::new();
    desk.write("none.txt", "SXG").write("taken/notes.txt", "mine").write("file", "");
    desk.write("a.toml", "seed = 2\npopulaton = 9\n").write("b.toml", "\nlexicase = 7\n");
    desk.refuses("evolve none.txt", &["no case", "route"]);
    desk.refuses("evolve --senses turnLeft", &["cannot form"]);
    desk.refuses("evolve --out taken", &["not empty"]);
    desk.refuses("evolve --out file/run", &["file/run"]);
    desk.refuses("evolve --config a.toml", &["a.toml:2:1", "`population`"]);
    desk.refuses("evolve --config b.toml", &["b.toml:2:12", "from 0 to 1"]);
    desk.refuses("evolve --population 99999999", &["population"]);
    desk.refuses("evolve --size 4096", &["cells"]);
    assert!(!desk.path("runs").exists());
}

#[test]
fn a_finished_run_is_never_overwritten_or_resumed_as_another() {
    let desk = Desk::new();
    desk.write("m.txt", "S...\n.X..\n...G").ok(&format!("evolve m.txt {TINY} --generations 2 --out run"));
    desk.refuses("evolve --out run", &["--resume"]);
    desk.refuses("evolve --out run --resume --seed 5", &["seed"]);
    desk.write("m.txt", "S...\n..X.\n...G").refuses("evolve --out run --resume", &["not the maps"]);
}

#[test]
fn a_damaged_checkpoint_is_named_and_left_as_it_is() {
    let desk = Desk::new();
    desk.ok(&format!("evolve {TINY} --generations 2 --out run"));
    let good = desk.read("run/checkpoint.json");
    for damaged in [good[..good.len() / 2].to_owned(), good.replacen("turnLeft", "turnRight", 1), String::new()] {
        desk.write("run/checkpoint.json", &damaged).refuses("evolve --out run --resume", &["checkpoint.json"]);
        assert_eq!(desk.read("run/checkpoint.json"), damaged);
    }
}

#[test]
fn a_run_that_is_killed_at_any_moment_resumes_to_the_same_end() {
    let (desk, line) = (Desk::new(), format!("evolve {TINY} --generations 150 --resume --out"));
    desk.ok(&format!("{line} whole"));
    for milliseconds in [0, 3, 10, 20, 45, 70, 110, 160, 230] {
        let mut command = desk.command(&format!("{line} killed --checkpoint-every 1ms"));
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(std::time::Duration::from_millis(milliseconds));
        child.kill().and_then(|()| child.wait()).unwrap();
    }
    desk.ok(&format!("{line} killed"));
    assert_eq!(results(&desk, "killed"), results(&desk, "whole"));
}

#[cfg(unix)]
#[test]
fn a_folder_in_use_is_refused_and_ctrl_c_keeps_the_best_so_far() {
    let desk = Desk::new();
    let mut command = desk.command(&format!("evolve {TINY} --time 1h --checkpoint-every 1ms --out run --json"));
    let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| {
        std::fs::read_to_string(desk.path("run/history.csv")).is_ok_and(|history| history.lines().count() > 2)
    });
    let second = desk.run("evolve --out run --resume");
    Ran::of(desk.tool("sh").args(["-c", &format!("kill -INT {}", child.id())])).ok();
    let output = child.wait_with_output().unwrap();
    assert!(second.status == Some(2) && second.err.contains("another run is using"), "{}", second.err);
    let run: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(json!([output.status.code(), run["stopped"]]), json!([130, "interrupted"]));
    assert_eq!(run["program"], NamedProgram::load(desk.path("run")).unwrap().program.to_string());
}
