//! Gathering, a shared memory, and moving all at once.

use hampton::{Agent, Cell, Family, Map, Move, Position, Reader, Size};
use serde_json::{Value, json};

use crate::common::{Desk, TINY, at};
use crate::games::{among, shipped};

/// Two fields, with a pass of one cell between them.
fn pass() -> Map {
    Map::from_fn(40, 21, |cell| if (18..22).contains(&cell.x) && cell.y != 4 { Cell::WALL } else { Cell::OPEN })
        .unwrap()
}

/// Plays one turn of a squad, and returns its answers.
fn gather(squad: &mut [Agent], map: &Map, place: Position) -> Vec<Move> {
    let play = |unit: usize| {
        let units: Vec<Position> = squad.iter().map(Agent::position).collect();
        squad[unit].gather_at(&among(map, &units), place)
    };
    (0..30).map(play).collect()
}

#[test]
fn a_squad_queues_at_a_pass_settles_beyond_it_and_takes_a_new_order() {
    for name in ["navigator", "navigator-octile", "hand-route", "ranger"] {
        let (map, program) = (pass(), shipped(name));
        let unit = |number| Agent::new(&program, at(number % 5, 8 + number / 5), at(0, 0)).guarded();
        let mut squad: Vec<Agent> = (0..30).map(unit).collect();
        let (leader, others) = squad.split_first_mut().unwrap();
        for other in others {
            other.share_memory(leader);
        }
        for place in [at(32, 10), at(7, 10)] {
            let has_settled = (0..1500).any(|_| {
                let answers = gather(&mut squad, &map, place);
                let mut settled = squad.iter().zip(&answers).filter(|(_, answer)| **answer == Move::Arrived);
                assert!(settled.all(|(unit, _)| unit.position().distance(place) < 12), "{name}");
                answers == [Move::Arrived; 30]
            });
            assert!(has_settled, "{name} {place}");
        }
    }
}

/// The moves that it takes to the goal.
fn walk(agent: &mut Agent, map: &Map, goal: Position) -> usize {
    std::iter::repeat_with(|| agent.move_toward(map, goal)).take_while(|&did| did != Move::Arrived).count()
}

#[test]
fn those_that_follow_with_one_memory_go_better_and_it_is_saved_once() {
    let (program, mut totals) = (shipped("navigator"), [0; 5]);
    for seed in 0..20 {
        let case = Family::Dungeon.generate(Size::DEFAULT, seed);
        let new = || Agent::new(&program, case.start(), case.goal());
        let (mut keeper, blank) = (new(), new().save_state().len());
        for total in &mut totals {
            let mut unit = new();
            unit.share_memory(&mut keeper);
            let (mut saved_keeper, mut saved_unit) = (new(), new());
            saved_keeper.load_state(&keeper.save_state()).unwrap();
            saved_unit.load_state(&unit.save_state()).unwrap();
            saved_unit.share_memory(&mut saved_keeper);
            assert!(unit.save_state().len() < blank);
            let moves = walk(&mut unit, case.map(), case.goal());
            assert_eq!(walk(&mut saved_unit, case.map(), case.goal()), moves);
            assert_eq!(saved_keeper.cells_remembered(), keeper.cells_remembered());
            *total += moves;
        }
    }
    assert!(10 * totals[4] < 9 * totals[0], "{totals:?}");
}

#[test]
fn units_with_one_memory_and_different_goals_all_arrive() {
    let case = Family::Rooms.generate(Size::DEFAULT, 3);
    let (program, ends) = (shipped("navigator"), [case.start(), case.goal()]);
    let [mut there, mut back] = ends.map(|start| Agent::new(&program, start, start));
    back.share_memory(&mut there);
    let both =
        |_| [there.move_toward(case.map(), ends[1]), back.move_toward(case.map(), ends[0])] == [Move::Arrived; 2];
    assert!((0..3000).any(both));
}

#[test]
fn a_rally_gathers_and_comes_to_rest() {
    let desk = Desk::new();
    let row = |y| (0..40).map(|x| pass().cell(at(x, y)).to_string()).collect::<String>() + "\n";
    desk.write("pass.txt", (0..21).map(row).collect::<String>());
    let game = desk.json("run navigator pass.txt --start 2,10 --goal 32,10 --task rally --crowd 20 --max-moves 400");
    assert_eq!(json!([game["arrived"], game["still_moving"]]), json!([20, 0]));
    let report = desk.json("compare navigator --families terrain --cases 3 --task rally --crowd 10");
    assert!(report["results"].as_array().unwrap().iter().all(|it| it["still_moving"].is_u64() && it["arrived"] != 0));
}

#[test]
fn the_rows_of_a_scenario_are_one_crowd_and_only_pibt_follows_close_behind() {
    let desk = Desk::new();
    desk.write("row.txt", "........\n")
        .write("row.scen", "version 1\n0 row.txt 8 1 0 0 6 0 6\n0 row.txt 8 1 1 0 7 0 6\n");
    let game = desk.json("run hand-route row.scen --task mapf --crowd 2");
    assert_eq!(json!([game["agents"][1]["start"], game["arrived"], game["game_turns"]]), json!([[1, 0], 2, 7]));
    let report = desk.json("compare hand-route --maps row.scen --task mapf --crowd 2 --against pibt");
    assert_eq!(json!([report["results"][1]["cases"], report["results"][1]["game_turns"]]), json!([2, 6.0]));
}

#[test]
fn in_mapf_no_two_share_a_cell_or_swap_and_the_rivals_that_coordinate_do_better() {
    let desk = Desk::new();
    desk.ok("map generate alleys --size 15 -o alleys.txt");
    let game = desk.json("run navigator-crowd alleys.txt --task mapf --crowd 30 --picture crowd.gif");
    let paths: Vec<&Value> = game["agents"].as_array().unwrap().iter().map(|agent| &agent["path"]).collect();
    for (number, a) in paths.iter().enumerate() {
        for b in &paths[..number] {
            for turn in 1..a.as_array().unwrap().len() {
                assert!(a[turn] != b[turn] && (a[turn] != b[turn - 1] || b[turn] != a[turn - 1]));
            }
        }
    }
    let report = desk.json("compare navigator-crowd --task mapf --crowd 32 --families alleys --size 19 --cases 12");
    let arrived =
        |name| report["results"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()["arrived"].as_u64();
    assert!(["pibt", "navigator-crowd", "flow-field"].map(arrived).is_sorted_by(|a, b| a > b));
}

#[test]
fn a_run_in_a_crowd_is_one_on_any_number_of_threads() {
    for task in ["rally", "mapf", "walk", "walk --senses tracker"] {
        let desk = Desk::new();
        let evolve =
            |threads| desk.json(&format!("evolve --task {task} --crowd 6 {TINY} --generations 3 --threads {threads}"));
        assert_eq!(evolve(1)["test"], evolve(3)["test"]);
    }
}

#[test]
fn pogemas_maps_are_read_by_name_and_a_fault_has_its_line() {
    let text = "\"first\": |-\n  .#.\n  a.A\nsecond: |-\n  ..\n  #@\n  ..\n";
    let read = |level: &str, text: &str| Reader::default().with_level(level).parse("maps.yaml", text.as_bytes());
    let first = read("", text).unwrap().case(None, None, hampton::Rules::default()).unwrap();
    assert_eq!((first.map().cell(at(1, 0)), first.start(), first.goal()), (Cell::WALL, at(0, 1), at(2, 1)));
    assert_eq!(read("second", text).unwrap().map().open_cells(), 5);
    assert!(read("third", text).unwrap_err().to_string().contains("first"));
    assert!(read("second", &text.replace("#@", "#")).unwrap_err().to_string().contains("maps.yaml:4"));
    assert!(read("", &text.replace('A', ".")).unwrap_err().to_string().contains("agent a"));
}
