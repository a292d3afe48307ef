//! A run holds all that it needs to be repeated, and nothing replaces its files.

use hampton::{BuiltInTask, Cell, Control, Evolution, Family, Level, Movement, NamedProgram, RunFolder, Settings};

use crate::common::{Desk, TINY, at};

#[test]
fn a_run_repeats_after_the_run_that_it_came_from_has_gone_on() {
    let desk = Desk::new();
    desk.ok(&format!("evolve {TINY} --generations 2 --out p"));
    let first = desk.json(&format!("evolve {TINY} --from p --seed 2 --generations 3 --out q"));
    let before = desk.read("p/best.tree");
    desk.ok("evolve --out p --resume --generations 30");
    assert_ne!(desk.read("p/best.tree").split_once("(route").unwrap().1, before.split_once("(route").unwrap().1);

    desk.repeat(first["command"].as_str().unwrap(), "--out by-command");
    std::fs::remove_dir_all(desk.path("p")).unwrap();
    std::fs::rename(desk.path("q"), desk.path("moved")).unwrap();
    desk.ok("evolve --config moved/settings.toml --out by-file");
    desk.ok("evolve --config by-file/settings.toml --out twice");
    for again in ["by-command", "by-file", "twice"] {
        assert_eq!(desk.read(&format!("{again}/history.csv")), desk.read("moved/history.csv"), "{again}");
    }
}

#[test]
fn a_run_repeats_on_its_own_copy_of_the_maps_until_others_are_named() {
    let desk = Desk::new();
    desk.write("m.txt", "S..3..\n.X~X..\n..V..G");
    desk.ok(&format!("evolve m.txt {TINY} --generations 3 --out first"));
    desk.write("m.txt", "S.9...\n.XXX..\n.....G").write("n.txt", desk.read("m.txt"));
    desk.write("alone.toml", desk.read("first/settings.toml"));
    let history = |flags: &str| {
        let run = desk.json(&format!("evolve {flags}"));
        desk.read(&format!("{}/history.csv", run["out"].as_str().unwrap()))
    };
    assert_eq!(history("--config first/settings.toml"), desk.read("first/history.csv"));
    assert_ne!(history("n.txt --config first/settings.toml"), desk.read("first/history.csv"));
    assert_eq!(history("n.txt --config first/settings.toml"), history("--config alone.toml"));
    assert_eq!(history("m.txt --config first/settings.toml"), history("--config alone.toml"));
    desk.ok("evolve --config first/settings.toml --out second");
    desk.ok("evolve --out second --resume --generations 4");
    assert!(desk.run("evolve --config alone.toml").err.contains("there is no inputs.json.gz"));

    std::fs::remove_file(desk.path("m.txt")).unwrap();
    desk.ok("evolve --out first --resume --generations 4");
    desk.write("first/inputs.json.gz", "rubbish").refuses("evolve --config first/settings.toml", &["inputs.json.gz"]);
}

#[test]
fn other_terrain_makes_a_run_read_its_maps_again() {
    let desk = Desk::new();
    desk.write("m.txt", "S.*...\n.X*X..\n.....G").write("a.words", "(terrain lava \"*\" wall)");
    desk.write("b.words", "(terrain moss \"+\" 1)");
    desk.ok(&format!("evolve m.txt {TINY} --words a.words --generations 1 --out first"));
    desk.refuses("evolve --config first/settings.toml --words b.words", &["m.txt"]);
}

#[test]
fn a_run_on_maps_in_memory_repeats_on_those_maps() {
    let desk = Desk::new();
    desk.ok(&format!("evolve {TINY} --generations 3 --out generated"));
    let mut map = Family::Rooms.generate("16".parse().unwrap(), 1).map().clone();
    map.set(at(3, 3), Cell::WATER);
    let settings = Settings::load(desk.path("generated/settings.toml")).unwrap();
    let start = || Evolution::with_levels(settings.clone(), vec![Level::new("room", map.clone())]).unwrap();
    let command = |mut run: Evolution| run.run(&mut Control::default()).unwrap().champion.origin.unwrap().command;

    desk.repeat(&command(start().saving_to(RunFolder::create(desk.path("run")).unwrap()).unwrap()), "--out by-command");
    desk.ok("evolve --config run/settings.toml --out by-file");
    for again in ["by-command", "by-file"] {
        assert_eq!(desk.read(&format!("{again}/history.csv")), desk.read("run/history.csv"), "{again}");
    }
    desk.ok("evolve --out run --resume --generations 4");

    let unsaved = crate::common::Ran::of(&mut desk.shell(&command(start())));
    assert!(unsaved.status == Some(2) && unsaved.err.contains("given in memory"), "{}", unsaved.err);
}

#[test]
fn going_on_from_a_program_keeps_its_task_and_rules() {
    let desk = Desk::new();
    let game = "--task chase --target-speed 0.75 --crowd 3 --movement king --max-moves 50";
    desk.ok(&format!("evolve {TINY} {game} --generations 1 --out hunter"));
    desk.ok(&format!("evolve {TINY} --crowd 2 --generations 1 --out pair"));
    desk.write("mine.toml", "from = 'hunter'");
    let rules = |flags: &str| {
        let run = desk.json(&format!("evolve {TINY} {flags} --generations 1"));
        let again = desk.repeat(run["command"].as_str().unwrap(), "");
        assert_eq!(again["test"], run["test"]);
        let settings = Settings::load(desk.path(run["out"].as_str().unwrap()).join("settings.toml")).unwrap();
        (settings.task, settings.target_speed.to_string(), settings.crowd, settings.movement, settings.max_moves)
    };
    let inherited = (BuiltInTask::Chase, "0.75".to_owned(), 3, Movement::King, Some(50));
    desk.write("old.toml", "version = 2");
    for flags in [
        "--from hunter",
        "--config mine.toml",
        "--from hunter/best.tree",
        "--config old.toml --senses navigator --from hunter",
    ] {
        assert_eq!(rules(flags), inherited, "{flags}");
    }
    assert_eq!(
        rules("--from hunter --task walk --crowd 1"),
        (BuiltInTask::Walk, "0.5".to_owned(), 1, Movement::King, None)
    );
    desk.refuses("evolve --from hunter --from pair --movement king", &["crowd = 3 and 2"]);
}

#[test]
fn no_output_replaces_a_file_of_a_run() {
    let desk = Desk::new();
    desk.ok(&format!("evolve {TINY} --generations 2 --out p"));
    let small = std::fs::read_dir(desk.path("p/front")).unwrap().next().unwrap().unwrap().file_name();
    let small = format!("p/front/{}", small.to_str().unwrap());
    for (command, file) in [
        ("export p -o", "p/checkpoint.json"),
        ("export p/best.json -o", "p/front/../front.json"),
        ("export p -o", &small),
        ("export p -o", "p/best.tree"),
        ("compare p --cases 6 --per-case", "p/history.csv"),
        ("run p @maps/keep.txt --picture", "p/history.svg"),
    ] {
        let before = desk.read(file);
        desk.refuses(&format!("{command} {file}"), &["is an input"]);
        assert_eq!(desk.read(file), before);
    }
    for _ in 0..2 {
        desk.ok("export p -o p/mine.json");
    }
    assert_eq!(NamedProgram::load(desk.path("p/mine.json")).unwrap().name, "p");
}
