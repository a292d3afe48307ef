//! What every command shares: output, exit statuses and help.

use std::process::Stdio;

use serde_json::json;

use crate::common::{Desk, Ran};

#[test]
fn run_and_solve_have_the_fixed_json_fields_and_a_death_is_a_result() {
    let desk = Desk::new();
    desk.write("m.txt", "S2X\n.XG").write("on.tree", "moveForward");
    let fields = |line| {
        ["outcome", "moves", "turns", "cost", "score", "optimum", "path"].map(|name| desk.json(line)[name].clone())
    };
    assert_eq!(json!(fields("run on.tree m.txt")), json!(["died", 1, 0, 3, 20_005, null, [[0, 0], [1, 0]]]));
    assert_eq!(json!(fields("solve astar m.txt")), json!(["unreachable", 0, 0, 0, 20_003, null, [[0, 0]]]));
    assert!(desk.ok("run on.tree m.txt").starts_with("S!#\n.#G\n"));
}

#[test]
fn a_misspelt_name_gets_the_nearest_known_one() {
    let desk = Desk::new();
    desk.refuses("run traker @maps/keep.txt", &["`tracker`"]);
    desk.refuses("solve tremeaux @maps/keep.txt", &["`tremaux`"]);
    desk.refuses("compare --against bug,lrt", &["`lrta`"]);
    desk.refuses("map generate cave", &["`caves`"]);
}

#[test]
fn a_map_a_run_or_a_solver_in_the_wrong_place_is_named_as_such() {
    let desk = Desk::new();
    desk.ok("evolve --generations 1 --population 20 -o monster");
    desk.refuses("run @maps/keep.txt monster", &["keep.txt", "not a program", "after the program"]);
    desk.refuses("compare monster @maps/dungeon.tmx", &["dungeon.tmx", "--maps"]);
    desk.refuses("compare --maps @maps/keep.txt monster", &["monster", "a run's folder"]);
    desk.refuses("run astar @maps/keep.txt", &["hampton solve astar"]);
    assert_eq!(desk.json("compare monster/ --cases 6")["results"][0]["name"], "monster");
}

#[test]
fn a_border_of_ones_around_no_walls_gets_a_note() {
    let desk = Desk::new();
    desk.write("fenced.csv", "1,1,1,1,1\n1,2,0,2,1\n1,1,1,1,1\n")
        .write("open.csv", "1,1,1,1,0\n1,2,0,2,1\n1,1,1,1,1\n");
    assert!(desk.run("map show fenced.csv").err.contains("--legend 1=wall"));
    for quiet in ["fenced.csv --legend 1=1", "open.csv"] {
        assert_eq!(desk.run(&format!("map show {quiet}")).err, "");
    }
}

#[test]
fn a_shipped_name_still_works_beside_the_binary_of_that_name() {
    let desk = Desk::new();
    let shipped = desk.ok("export hampton --to tree");
    desk.write("hampton", "moveForward");
    assert_eq!(desk.ok("export hampton --to tree"), shipped);
    assert!(desk.ok("export ./hampton --to tree").contains("1 node"));
}

#[test]
fn a_destination_is_checked_before_the_work() {
    Desk::new().refuses("labyrinth --iterations 1000000000 --picture gone/l.png", &["gone/l.png"]);
}

#[test]
fn generated_maps_convert_with_a_word_on_what_is_lost() {
    let desk = Desk::new();
    desk.ok("map generate terrain --size 30x20 --seed 3 -o m.txt");
    assert!(desk.run("map convert m.txt -o m.png").err.contains("cannot hold the penalties"));
    let [text, picture] = ["m.txt", "m.png"].map(|name| desk.json(&format!("map show {name}")));
    assert_eq!(json!([picture["width"], picture["height"], picture["walls"]]), json!([30, 20, text["walls"]]));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let desk = Desk::new();
    let mut child =
        desk.command("map generate --size 900").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_the_machines_failure() {
    let ran =
        Ran::of(Desk::new().command("export tracker --to rust").stdout(std::fs::File::create("/dev/full").unwrap()));
    assert_eq!(ran.status, Some(3), "{}", ran.err);
}

#[test]
fn every_commands_help_has_an_example() {
    let (desk, mut commands, mut leaves) = (Desk::new(), vec![String::new()], 0);
    while let Some(command) = commands.pop() {
        let help = desk.ok(&format!("{command} --help"));
        let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
        let names = listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
        commands.extend(names.filter(|&name| name != "help").map(|name| format!("{command} {name}")));
        assert!(
            help.split_once("Example").is_some_and(|(_, example)| example.contains(&format!("hampton{command}"))),
            "{command}"
        );
        leaves += 1;
    }
    assert!(leaves > 12);
}
