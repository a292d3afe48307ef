//! Whatever a release has stored must open in every later one. Add samples to `tests/stored`; never change one.

use std::path::Path;

use hampton::{Agent, Movement, NamedProgram, Position, RunFolder, SelectionScheme, Settings, Task};

use crate::common::{Desk, case_of, repository};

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
    assert_eq!((settings.task, settings.crowd), (Task::Chase, 3));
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
    let text = std::fs::read_to_string(repository("tests/stored/2/agents.json")).unwrap();
    for Sample { tree, map, state, path } in serde_json::from_str::<Vec<Sample>>(&text).unwrap() {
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
fn whatever_leaves_a_setting_out_keeps_the_first_releases_default() {
    let desk = desk_with("tests/stored/1/defaults", "");
    for recipe in ["standard", "original", "random"] {
        let released = Settings::load(desk.path(format!("{recipe}.toml"))).unwrap();
        desk.write("short.toml", format!("recipe = \"{recipe}\""));
        assert_eq!(Settings::load(desk.path("short.toml")).unwrap(), released);

        desk.ok(&format!("evolve --recipe {recipe} --defaults 1 --generations 1 --out {recipe}"));
        let mut recorded = RunFolder::open(desk.path(recipe)).unwrap().settings().unwrap();
        assert!(recorded.command(1).contains(" --defaults "));
        recorded.generations = released.generations;
        assert_eq!(recorded, released);
    }
    let standard = Settings::load(desk.path("standard.toml")).unwrap();
    assert_eq!(serde_json::from_str::<Settings>("{}").unwrap(), standard, "a checkpoint may lack a newer setting");
    desk.refuses("evolve --defaults 99", &["edition 99", "newer hampton"]);
}

#[test]
fn the_command_shown_for_a_program_of_the_first_release_repeats_its_run() {
    let desk = desk_with("tests/stored/1", "");
    for run in ["standard", "original"] {
        let tree = desk.ok(&format!("export {run} --to tree"));
        let command = tree.lines().find_map(|line| line.strip_prefix("; Evolved by: hampton")).unwrap();
        desk.ok(&format!("{command} --out {run}-again"));
        // The first release recorded no statistics.
        let figures = |s: &hampton::Sample| (s.step, s.evaluations, s.mean, s.best, s.best_so_far);
        let [stored, again] = [run, &format!("{run}-again")].map(|run| {
            RunFolder::read_history(desk.path(run)).unwrap().samples().iter().map(figures).collect::<Vec<_>>()
        });
        assert!(command.ends_with("--defaults 1") && again == stored, "{command}");
    }
}

#[test]
fn a_run_with_each_later_edition_of_the_defaults_opens_repeats_and_goes_on() {
    let desk = desk_with("tests/stored/2", "");
    for run in ["ranger", "edition-3", "edition-4"] {
        let (champion, history) =
            (NamedProgram::load(desk.path(run)).unwrap(), RunFolder::read_history(desk.path(run)).unwrap());
        desk.repeat(&champion.origin.unwrap().command, &format!("--out {run}-again"));
        assert_eq!(NamedProgram::load(desk.path(format!("{run}-again"))).unwrap().program, champion.program);
        desk.ok(&format!("evolve --out {run} --resume --generations 15"));
        assert_eq!(RunFolder::read_history(desk.path(run)).unwrap().samples()[..12], *history.samples());
    }
    assert!(desk.read("edition-4/settings.toml").contains("wall-tiles = \"1\""));
}
