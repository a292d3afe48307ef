//! Whatever a release has stored must open in every later one. Add samples to `tests/stored`; never change one.

use std::path::Path;

use hampton::{Agent, BuiltInTask, Movement, NamedProgram, Position, RunFolder, SelectionScheme, Settings};

use crate::common::{Desk, TINY, case_of, repository};

fn copy(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()));
        } else {
            std::fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

pub fn desk_with(folder: &str, place: &str) -> Desk {
    let desk = Desk::new();
    copy(repository(folder).as_ref(), &desk.path(place));
    desk
}

#[test]
fn version_1_of_every_format_opens_whole() {
    let desk = desk_with("tests/stored/1", "");
    for (run, generations) in [("standard", 12), ("original", 12)] {
        let (champion, front) =
            (NamedProgram::load(desk.path(run)).unwrap(), RunFolder::read_front(desk.path(run)).unwrap());
        assert_eq!(champion.origin.unwrap().generations, generations);
        assert!(front.iter().any(|member| member.program == champion.program));
        let settings = Settings::load(desk.path(run).join("settings.toml")).unwrap();
        assert_eq!((settings.seed, settings.recipe.name()), (7, run));
        assert_eq!(RunFolder::open(desk.path(run)).unwrap().settings().unwrap(), settings);
        let history = RunFolder::read_history(desk.path(run)).unwrap();
        let resumed = desk.run(&format!("evolve --out {run} --resume --generations 15"));
        assert!(resumed.status == Some(0) && !resumed.err.contains("edited"), "{}", resumed.err);
        assert_eq!(RunFolder::read_history(desk.path(run)).unwrap().samples()[..12], *history.samples());
    }
    assert_eq!(desk.json("experiment status study.toml")["finished"], 1);
    assert_eq!(desk.json("experiment run study.toml")["runs"].as_array().unwrap().len(), 2);
}

#[test]
fn version_2_of_every_format_opens_with_its_words() {
    let desk = desk_with("tests/stored/2", "");
    assert_eq!(desk.json("experiment status study.toml")["finished"], 1);
    assert_eq!(desk.json("experiment run study.toml")["runs"].as_array().unwrap().len(), 2);

    std::fs::remove_file(desk.path("monster.words")).unwrap();
    let champion = NamedProgram::load(desk.path("words")).unwrap().program;
    assert_eq!(NamedProgram::load(desk.path("words/best.tree")).unwrap().program, champion);
    assert!(RunFolder::read_front(desk.path("words")).unwrap().iter().any(|member| member.program == champion));
    assert_eq!(desk.json("compare words --cases 6")["terrain"], serde_json::json!({ "torchlight": 30, "water": null }));
    let history = RunFolder::read_history(desk.path("words")).unwrap();
    desk.ok("evolve --out words --resume --generations 15");
    assert_eq!(RunFolder::read_history(desk.path("words")).unwrap().samples()[..12], *history.samples());
    assert!(desk.read("words/settings.toml").contains("(sense isNiche"));
}

#[test]
fn a_stored_run_with_diagonal_moves_opens_and_resumes() {
    let desk = desk_with("tests/stored/2", "");
    let champion = NamedProgram::load(desk.path("octile")).unwrap().program;
    assert_eq!(champion.movement(), Movement::Octile);
    assert_eq!(NamedProgram::load(desk.path("octile/best.tree")).unwrap().program, champion);
    assert!(RunFolder::read_front(desk.path("octile")).unwrap().iter().any(|member| member.program == champion));
    desk.refuses("evolve --out octile --resume --movement four", &["movement"]);
    desk.ok("evolve --out octile --resume --generations 15");
    assert_eq!(Settings::load(desk.path("octile/settings.toml")).unwrap().movement, Movement::Octile);
}

#[test]
fn a_stored_chase_in_a_crowd_opens_and_resumes() {
    let desk = desk_with("tests/stored/2", "");
    let history = RunFolder::read_history(desk.path("chase")).unwrap();
    desk.ok("evolve --out chase --resume --generations 15");
    assert_eq!(RunFolder::read_history(desk.path("chase")).unwrap().samples()[..12], *history.samples());
    let settings = Settings::load(desk.path("chase/settings.toml")).unwrap();
    assert_eq!((settings.task, settings.crowd), (BuiltInTask::Chase, 3));
    assert!((settings.target_speed - 0.75).abs() < 1e-9);
}

#[test]
fn a_stored_generational_run_opens_and_resumes() {
    let desk = desk_with("tests/stored/2", "");
    let history = RunFolder::read_history(desk.path("generational")).unwrap();
    desk.ok("evolve --out generational --resume --evaluations 6000");
    let longer = RunFolder::read_history(desk.path("generational")).unwrap();
    assert!(longer.samples().len() > history.samples().len() && longer.samples().starts_with(history.samples()));
    let settings = Settings::load(desk.path("generational/settings.toml")).unwrap();
    assert_eq!((settings.selection, settings.operators.to_string()), (SelectionScheme::Lexicase, "hoist=20".into()));
    assert!(NamedProgram::load(desk.path("generational")).unwrap().origin.unwrap().training.is_some());
}

/// Each sample was saved by an exported agent, and has the cells that it went on to stand on.
#[test]
fn a_saved_agent_goes_on_where_it_left_off() {
    #[derive(serde::Deserialize)]
    struct Sample {
        tree: String,
        map: String,
        state: Vec<i32>,
        path: Vec<Position>,
    }
    let read = |release| std::fs::read_to_string(repository(&format!("tests/stored/{release}/agents.json"))).unwrap();
    let samples = [2, 3].map(|release| serde_json::from_str::<Vec<Sample>>(&read(release)).unwrap());
    for Sample { tree, map, state, path } in samples.into_iter().flatten() {
        let (case, nowhere) = (case_of(&map), Position::new(0, 0));
        let mut agent = Agent::new(&tree.parse().unwrap(), nowhere, nowhere).guarded();
        agent.load_state(&state).unwrap();
        for cell in path {
            agent.move_toward(case.map(), case.goal());
            assert_eq!(agent.position(), cell, "{tree}");
        }
        assert_eq!(agent.position(), case.goal());
    }
}

#[test]
fn a_file_from_a_newer_release_is_refused_as_such() {
    for (file, command) in [
        ("standard/best.json", "explain standard/best.json"),
        ("standard/settings.toml", "evolve --config standard/settings.toml"),
        ("standard/checkpoint.json", "evolve --out standard --resume"),
        ("study.toml", "experiment run study.toml"),
        ("study.runs/default/variant.json", "experiment run study.toml"),
    ] {
        let desk = desk_with("tests/stored/1", "");
        let newer = desk
            .read(file)
            .replace("\"version\": 1", "\"version\": 99, \"new\": 1")
            .replace("version = 1", "version = 99\nnew = 1");
        desk.write(file, &newer).refuses(command, &["version 99", "newer hampton"]);
        assert_eq!(desk.read(file), newer);
    }
    let desk = desk_with("tests/stored/1", "");
    desk.write("standard/front.json", desk.read("standard/front.json").replace("\"version\": 1", "\"version\": 99"));
    assert!(RunFolder::read_front(desk.path("standard")).unwrap_err().to_string().contains("newer hampton"));
}

#[test]
fn a_file_that_names_an_edition_or_an_old_version_has_the_defaults_that_it_had() {
    let desk = desk_with("tests/stored/1/defaults", "");
    let load = |text: String| Settings::load(desk.write("short.toml", text).path("short.toml")).unwrap();
    for recipe in ["standard", "original", "random"] {
        let released = Settings::load(desk.path(format!("{recipe}.toml"))).unwrap();
        for mark in ["version = 1", "version = 2", "defaults = 1"] {
            assert_eq!(load(format!("{mark}\nrecipe = '{recipe}'")), released, "{mark}");
        }
    }
    let search = |edition: u32| {
        let settings = load(format!("defaults = {edition}"));
        let Settings { senses, generations, population, max_nodes, cases, era, families, operators, .. } = settings;
        format!("{senses} {generations:?} {population} {max_nodes} {cases} {era} {} {operators}", families.len())
    };
    assert_eq!(search(2), "ranger Some(320) 300 100 48 40 8 ");
    assert_eq!(search(3), "scout Some(1600) 200 120 24 20 6 glance=21,follow=18,remember=45,twin=40");
    assert_eq!(search(4), "ranger Some(480) 300 100 48 40 8 ");
    let ran =
        desk.write("short.toml", "defaults = 3").run(&format!("evolve --config short.toml {TINY} --generations 1"));
    assert!(ran.status == Some(0) && ran.err.contains("lineages is no longer a setting"), "{}", ran.err);
    desk.write("short.toml", "defaults = 99").refuses("evolve --config short.toml", &["short.toml:1", "edition 99"]);
}

#[test]
fn every_stored_run_opens_and_goes_on_with_its_own_settings() {
    for release in std::fs::read_dir(repository("tests/stored")).unwrap() {
        let desk = desk_with(&format!("tests/stored/{}", release.unwrap().file_name().display()), "");
        let names = std::fs::read_dir(desk.path("")).unwrap().map(|entry| entry.unwrap().file_name());
        let runs: Vec<_> = names.filter(|name| desk.path(name).join("checkpoint.json").exists()).collect();
        assert!(!runs.is_empty());
        for run in runs.iter().map(|run| run.to_str().unwrap()) {
            let file = desk.read(&format!("{run}/settings.toml"));
            let mut settings = Settings::load(desk.path(run).join("settings.toml")).unwrap();
            let history = RunFolder::read_history(desk.path(run)).unwrap();
            let resumed = desk.run(&format!("evolve --out {run} --resume --generations 25"));
            assert!(resumed.status == Some(0) && !resumed.err.contains("edited"), "{run}: {}", resumed.err);
            let had_lineages = file.contains("lineages = 2") && file.contains("\"standard\"");
            assert_eq!(resumed.err.contains("lineages is no longer"), had_lineages, "{run}: {}", resumed.err);
            assert!(RunFolder::read_history(desk.path(run)).unwrap().samples().starts_with(history.samples()));

            let now = Settings::load(desk.path(run).join("settings.toml")).unwrap();
            settings.generations = Some(25);
            settings.inputs.clone_from(&now.inputs);
            assert_eq!(now, settings, "{run}");
        }
    }
}

#[test]
fn an_experiment_with_runs_goes_on_with_the_settings_that_they_were_made_with() {
    for release in 1..=3 {
        let desk = desk_with(&format!("tests/stored/{release}"), "");
        desk.ok("experiment run study.toml");
        let [mut old, new] = [1, 2]
            .map(|seed| Settings::load(desk.path(format!("study.runs/default/seed-{seed}/settings.toml"))).unwrap());
        old.seed = 2;
        assert_eq!(new, old);
    }
}

#[test]
fn stored_archives_open_whole_and_can_be_picked_from() {
    let desk = desk_with("tests/stored/3", "");
    for (run, resolution) in [("map-elites", Some(12)), ("nsga2", None)] {
        let archive = RunFolder::read_archive(desk.path(run)).unwrap().unwrap();
        let stored: serde_json::Value = serde_json::from_str(&desk.read(&format!("{run}/archive.json"))).unwrap();
        assert_eq!(
            (archive.resolution, archive.members.len()),
            (resolution, stored["members"].as_array().unwrap().len())
        );
        assert_eq!(desk.json(&format!("pick {run} --cases 6"))["picks"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn a_stored_program_that_was_changed_still_plays_its_game() {
    let played = Desk::new().json("run @tests/stored/3/derived.json @maps/keep.txt");
    assert_eq!(played["task"], "flee");
}
