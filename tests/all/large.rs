//! Large jobs: they stop when asked, keep to their budget, and are not refused without cause.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::common::{Desk, Ran, TINY};

#[test]
fn islands_stop_after_the_generation_in_which_their_time_is_up() {
    assert_eq!(Desk::new().json(&format!("evolve {TINY} --set era=40 --islands 3 --time 1ns"))["generations"], 1);
}

/// No machine makes this run's first generation before the test gives up on it.
#[cfg(unix)]
#[test]
fn a_generation_that_takes_hours_shows_progress_and_does_not_hold_up_ctrl_c() {
    let desk = Desk::new();
    desk.ok("map generate maze --size 700 -o m.txt");
    let line = "evolve m.txt --population 30000 --set cases=108 --set validation-cases=1 --set training-cases=108 \
                --set sprint=0 --senses isBlockedLeft,isBlockedAhead1 --fitness score --threads 1 --out run --json";
    let mut child = desk.command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut progress = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let first = progress.find(|line| line.contains("generation"));
    Ran::of(&mut desk.shell(&format!("kill -INT {}", child.id()))).ok();
    let output = child.wait_with_output().unwrap();
    assert!(first.unwrap().starts_with("making the first generation"));
    let run: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(json!([output.status.code(), run["stopped"], run["generations"]]), json!([130, "interrupted", 0]));
    assert_eq!(hampton::RunFolder::open(desk.path("run")).unwrap().settings().unwrap().population, 30_000);
}

#[test]
fn verify_samples_a_scenario_and_agrees_with_compare_on_all_of_it() {
    let desk = Desk::new();
    let rows = (0..300).map(|row| format!("0 m.txt 20 3 {} 0 {} 2 0\n", row % 20, row / 20));
    desk.write("m.txt", "....................\n.XXXXXXXXXXXXXXXXXXX\n........X...........");
    desk.write("a.scen", rows.collect::<String>());
    let (all, compared) = (desk.json("verify scout a.scen"), desk.json("compare scout --maps a.scen --against none"));
    assert_eq!(json!([all["sampled"], all["cases"], all["unreachable"]]), json!([false, 160, compared["unreachable"]]));
    assert!(
        (all["efficiency"].as_f64().unwrap() - compared["results"][0]["efficiency"].as_f64().unwrap()).abs() < 1e-12
    );
    let some = desk.json("verify scout a.scen --cases 50");
    assert_eq!(
        (&some["sampled"], some["cases"].as_u64().unwrap() + some["unreachable"].as_u64().unwrap()),
        (&json!(true), 50)
    );
    assert!(
        desk.run(&format!("evolve a.scen {TINY} --generations 1")).err.contains("passed over 120 cases with no route")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_trace_of_a_million_actions_needs_little_memory() {
    let desk = Desk::new();
    desk.write("m.txt", "S.X\n..X\nXXG").write("p.tree", "(isFreshestAhead turnRight moveForward)");
    for flag in ["", "--json"] {
        let run = format!("hampton run p.tree m.txt --max-moves 500000 --trace --threads 1 {flag}");
        let printed =
            Ran::of(&mut desk.shell(&format!("(ulimit -d 100000 && {run}) | grep -o moveForward | wc -l"))).ok();
        assert_eq!(printed.trim(), "500000");
    }
}

#[test]
fn settings_are_checked_together_and_not_against_the_defaults_of_the_rest() {
    let desk = Desk::new();
    let small = "--size 6 --generations 1 --set validation-cases=6 --set test-cases=6 --set training-cases=6";
    desk.ok(&format!("evolve {small} --population 10 --set cases=40000"));
    desk.write("a.toml", "islands = 2100\npopulation = 2\ncases = 1").ok(&format!("evolve {small} --config a.toml"));
    desk.write("x.toml", "[settings]\ncases = 40000\n[grid]\npopulation = [10, 20]").ok("experiment status x.toml");
}

#[test]
fn many_scenarios_on_one_map_count_it_once() {
    let desk = Desk::new();
    desk.write("m/m.txt", format!("..{}\n", "X".repeat(998)) + &format!("{}\n", "X".repeat(1000)).repeat(999));
    (0..70).for_each(|number| _ = desk.write(&format!("m/{number}.scen"), "0 m.txt 1000 1000 0 0 1 0 1"));
    desk.ok(
        "evolve m --generations 1 --population 4 --set training-cases=2 --set validation-cases=1 --set test-cases=1",
    );
}
