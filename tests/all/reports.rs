//! What a command records or prints is what happened, and what it tells the user to run works.

use serde_json::json;

use crate::common::{Desk, Ran, TINY};
use crate::evolution::results;

#[test]
fn a_resumed_run_cannot_be_given_another_program_to_go_on_from() {
    let desk = Desk::new();
    desk.ok(&format!("evolve {TINY} --generations 2 --out p"));
    desk.refuses("evolve --out p --resume --from hand-least-visited", &["from = []"]);
    desk.write("mine.tree", "turnLeft").ok(&format!("evolve {TINY} --generations 2 --from mine.tree --out q"));
    let resumed = desk.json("evolve --out q --resume --from ./mine.tree --generations 3");
    assert!(resumed["command"].as_str().unwrap().contains("--from mine.tree"));
    assert!(desk.run("evolve --out q --resume --generations 1").err.contains("cannot go back"));
}

#[test]
fn a_killed_run_is_never_taken_for_a_shipped_program() {
    let desk = Desk::new();
    for name in ["scout", "monster"] {
        desk.ok(&format!("evolve {TINY} --generations 1 --out {name}"));
        std::fs::remove_file(desk.path(name).join("best.json")).unwrap();
        desk.refuses(&format!("export {name} --to tree"), &[&format!("hampton evolve --out {name} --resume")]);
    }
    desk.write("tracker/notes.txt", "no run").ok("export tracker --to tree");
}

#[test]
fn a_setting_or_flag_that_changes_nothing_gets_a_note() {
    let desk = Desk::new();
    desk.write("m.txt", "S..\n..G");
    let evolve = format!("evolve {TINY} --generations 1");
    for (line, name) in [
        (format!("{evolve} --set mutation=0.5"), "mutation"),
        (format!("{evolve} --set reproduction=1"), "reproduction"),
        (format!("{evolve} --set steady-state=true"), "steady-state"),
        (format!("{evolve} --recipe original --set lexicase=0"), "lexicase"),
        (format!("{evolve} --recipe random --set crossover=1"), "crossover"),
        (format!("{evolve} --set migration=3"), "migration"),
        (format!("{evolve} m.txt --families caves"), "families"),
        (format!("{evolve} --legend A=wall"), "legend"),
        ("run scout m.txt --walls Walls".to_owned(), "walls"),
        ("compare --cases 2 --legend A=wall".to_owned(), "--legend"),
        ("compare --maps m.txt --cases 2".to_owned(), "--cases"),
        ("compare --cases 2 --against bug --sight 5".to_owned(), "--sight"),
        ("solve astar m.txt --time 1s".to_owned(), "--time"),
        ("solve path-ga m.txt --hidden 3".to_owned(), "--hidden"),
        ("hardest bug --guard --iterations 2".to_owned(), "--guard"),
        ("labyrinth --iterations 2 --box-size 3".to_owned(), "--box-size"),
    ] {
        let ran = desk.run(&line);
        assert!(ran.status == Some(0) && ran.err.contains(&format!("{name} changes nothing")), "{line}: {}", ran.err);
    }
    assert!(desk.run("compare --cases 2 --by file").err.contains("generated maps have no files"));
    assert!(!desk.run(&evolve).err.contains("note"));
}

#[test]
fn no_default_gives_the_maps_of_another_command() {
    let desk = Desk::new();
    assert!(!desk.run("map generate --count 12 -o mine").err.contains("note"));
    assert!(desk.run("map generate --count 12 --seed 1 -o named").err.contains("`compare`"));
    let shown = |folder: &str| {
        (0..12)
            .map(|number| desk.read(&format!("{folder}/{}-{number:03}.txt", hampton::Family::STANDARD[number % 6])))
            .collect::<Vec<_>>()
    };
    assert!(shown("mine").iter().all(|map| !shown("named").contains(map)));
    let generated = hampton::Generator::default().cases(12, 1).unwrap();
    let rows = |text: String| text.split_inclusive('\n').filter(|line| !line.starts_with("//")).collect::<String>();
    let texts = generated.into_iter().map(|case| rows(hampton::Level::from(case).to_text()));
    assert_eq!(shown("named"), texts.collect::<Vec<_>>());
}

#[test]
fn a_timed_runs_settings_repeat_it_and_it_still_resumes_with_its_time() {
    let desk = Desk::new();
    let timed = desk.json(&format!("evolve {TINY} --time 50ms --out a"));
    desk.ok("evolve --config a/settings.toml --out b");
    assert_eq!(results(&desk, "b"), results(&desk, "a"));
    assert!(desk.json("evolve --out a --resume")["generations"].as_u64() > timed["generations"].as_u64());
}

#[test]
fn charts_and_files_say_which_figures_are_from_training_and_which_from_validation() {
    let desk = Desk::new();
    desk.ok(&format!("evolve {TINY} --generations 2 --out run"));
    let header = "generation,evaluations,training_mean,training_best,validation_best_so_far,";
    assert!(desk.read("run/history.csv").starts_with(header));
    let chart = desk.read("run/history.svg");
    assert!(chart.contains("best of the generation, on training cases") && chart.contains("on validation cases"));
}

/// The command that follows `label` in some output.
fn printed<'a>(output: &'a str, label: &str) -> &'a str {
    output.lines().find_map(|line| Some(line.split_once(label)?.1.trim())).unwrap_or_else(|| panic!("{output}"))
}

#[cfg(unix)]
#[test]
fn every_printed_command_works_when_pasted_whatever_the_names() {
    for name in ["-a b", "it's \"x\" $HOME!", " \"q\" ", "~é\\"] {
        let desk = Desk::new();
        let (map, tree, cases, out) =
            (format!("{name} "), format!("{name}.tree"), format!("{name}.scen"), format!("{name}.run"));
        desk.write(&map, "S.1.\n.1-.\n0..G").write(&tree, "(isFlagA moveForward (isBlockedAhead1 setFlagA turnLeft))");
        let mut verify = desk.command("verify --legend=-=wall,1=wall --turn-cost 2");
        let verified = Ran::of(verify.arg(format!("--output={cases}")).args(["--", &tree, &map])).out;

        let train = format!("{} {TINY} --generations 2 --out=\"$OUT\"", printed(&verified, "Train on these:"));
        let trained = Ran::of(desk.shell(&train).env("OUT", &out)).ok();
        let settings = hampton::Settings::load(desk.path(&out).join("settings.toml")).unwrap();
        assert_eq!(json!([settings.legend, settings.turn_cost]), json!(["-=wall,1=wall", 2]));
        Ran::of(&mut desk.shell(printed(&trained, "Next:"))).ok();
        let recorded = desk.read(&format!("{out}/best.tree"));
        Ran::of(&mut desk.shell(&format!("{} --out again", printed(&recorded, "Evolved by:")))).ok();
        assert_eq!(results(&desk, "again"), results(&desk, &out));

        std::fs::remove_file(desk.path(&out).join("best.json")).unwrap();
        let refused = Ran::of(desk.command("explain --").arg(&out)).err;
        Ran::of(&mut desk.shell(printed(&refused, "finish it with:"))).ok();
        assert_eq!(results(&desk, "again"), results(&desk, &out));
    }
}

#[cfg(unix)]
#[test]
fn a_suggested_flag_works_when_pasted() {
    let desk = Desk::new();
    let refused = desk.write("m.txt", "S.'\n..G").run("map show m.txt").err;
    assert!(
        Ran::of(&mut desk.shell(&format!("hampton map show m.txt {}", printed(&refused, "try:"))))
            .ok()
            .starts_with("S.#")
    );
}

#[test]
fn the_library_names_no_flag() {
    let error = hampton::Reader::default().parse("m.txt", b"S?G").unwrap_err().to_string();
    assert!(error.contains(r#"legend = "?=wall""#) && !error.contains("--"), "{error}");
}

#[test]
fn verify_writes_no_scenario_that_could_not_be_read() {
    let desk = Desk::new();
    let ran = desk.write("m.txt", "SG").run("verify hand-greedy m.txt -o none.scen");
    assert!(ran.status == Some(0) && ran.err.contains("not written") && !ran.out.contains("Train on"), "{}", ran.out);
    assert!(!desk.path("none.scen").exists());
}
