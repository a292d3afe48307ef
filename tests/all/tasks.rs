//! Fleeing, exploring and collecting.

use hampton::{Agent, Cell, Map, Move, Position, Program};
use serde_json::Value;

use crate::common::{Desk, TINY, anywhere, at, random_case, seeded};
use crate::games::any_program;

const ANT: &str = "@maps/ant/santa-fe.txt --legend f=food --task collect --wrap";

fn figures(report: &Value) -> Vec<f64> {
    report["results"].as_array().unwrap().iter().map(|result| result["efficiency"].as_f64().unwrap()).collect()
}

#[test]
fn kozas_ant_eats_all_89_pellets_in_538_actions() {
    let eaten = |actions| Desk::new().json(&format!("run hand-koza {ANT} --max-actions {actions}"))["eaten"].clone();
    assert_eq!([600, 538, 537].map(eaten), [89, 89, 88]);
}

#[test]
fn an_ant_evolves_and_its_run_says_that_it_has_one_case() {
    let desk = Desk::new();
    let summary = desk.ok(&format!("evolve {ANT} --max-actions 600 --senses ant --out ant"));
    assert!(summary.contains("its test is its training case"), "{summary}");
    assert_eq!(desk.json(&format!("run ant {ANT} --max-actions 600"))["eaten"], 89);
    let others = "--families trail --size 32 --task collect --wrap --max-actions 600 --cases 20";
    assert!(figures(&desk.json(&format!("compare hand-koza {others} --against none")))[0] > 0.2);
}

#[test]
fn joined_edges_lead_round_and_every_turn_is_an_action() {
    let desk = Desk::new();
    desk.write("row.txt", "f.S.\n").write("east.tree", "(isBlockedAhead1 moveForward turnLeft)");
    let run = |flags| desk.json(&format!("run east.tree row.txt --legend f=food --task collect {flags}"));
    assert_eq!(run("--wrap")["agents"][0]["actions"], 2);
    assert_eq!(run("")["agents"][0]["actions"], 6);
    assert_eq!(run("--max-actions 5")["eaten"], 0);
}

#[test]
fn each_task_evolves_resumes_and_is_drawn_alone_and_in_a_crowd() {
    for task in ["flee", "flee --keep 4", "explore --wrap", "collect", "explore --crowd 3", "flee --crowd 3"] {
        let (desk, evolve) = (Desk::new(), format!("evolve --task {task} {TINY}"));
        let whole = desk.json(&format!("{evolve} --generations 4 --out whole"));
        desk.ok(&format!("{evolve} --generations 2 --out halves --threads 1"));
        assert_eq!(desk.json("evolve --out halves --resume --generations 4")["program"], whole["program"]);
        for picture in ["game.svg", "game.gif"] {
            desk.ok(&format!("run whole @maps/keep.txt --task {task} --max-moves 20 --guard --picture {picture}"));
        }
        assert!(desk.read("game.svg").contains("whole: "), "{task}");
    }
}

#[test]
fn the_rivals_that_know_more_do_better() {
    for (task, rivals) in [
        ("flee", "flee-map,greedy,random-walk"),
        ("flee --keep 4", "greedy,random-walk"),
        ("explore", "nearest-unseen,least-visited,random-walk"),
        ("collect", "tour,greedy,least-visited,random-walk"),
    ] {
        let desk = Desk::new();
        desk.write("still.tree", "turnLeft");
        let report = desk.json(&format!("compare still.tree --task {task} --cases 36 --against {rivals}"));
        let figures = figures(&report);
        assert!(figures[1..].is_sorted_by(|a, b| a > b) && figures[1] > figures[0], "{task}: {figures:?}");
    }
}

#[test]
fn a_word_or_a_solver_that_a_task_lacks_is_refused_by_name() {
    let desk = Desk::new();
    desk.write("hurt.tree", "(sense isHurt (game)) (isHurt moveForward turnLeft)");
    desk.refuses("run hand-greedy @maps/keep.txt --task explore", &["isGoal", "explore"]);
    desk.refuses("run hand-route @maps/keep.txt --task collect", &["distance", "collect"]);
    desk.refuses("run hurt.tree @maps/keep.txt", &["isHurt"]);
    desk.refuses("compare hand-koza --task explore --against bug", &["bug", "nearest-unseen"]);
    desk.refuses("solve pibt @maps/keep.txt", &["mapf"]);
    desk.refuses("solve tour @maps/keep.txt", &["collect"]);
}

#[test]
fn an_agent_with_no_goal_keeps_out_of_walls_and_the_guard_never_steers_it_toward_a_pursuer() {
    let random = &mut seeded(41);
    for _ in 0..1000 {
        let (program, case) = (any_program(random), random_case(random));
        let (mut agent, map) = (Agent::new(&program, case.start(), case.goal()).guarded(), case.map());
        for turn in 0..40 {
            let from = agent.position();
            let did = if turn < 20 { agent.explore(map) } else { agent.move_away(map, anywhere(map, random)) };
            assert_eq!(did, if agent.position() == from { Move::Waited } else { Move::Moved }, "{program}");
            assert!(map.cell(agent.position()).is_open());
        }
    }
    let corridor = Map::new(9, 1, Cell::OPEN).unwrap();
    let mut cornered = Agent::new(&"moveForward".parse().unwrap(), at(6, 0), at(0, 0)).guarded();
    (0..2000).for_each(|_| _ = cornered.move_away(&corridor, at(0, 0)));
    assert_eq!(cornered.position(), at(8, 0));
}

#[test]
fn a_route_that_shuns_fresh_cells_patrols_for_ever() {
    let patrol: Program =
        "(route A (cost 1) (guess (* 100 fresh))) (isRouteAheadA turnRight moveForward)".parse().unwrap();
    let corridor = Map::new(30, 1, Cell::OPEN).unwrap();
    let mut agent = Agent::new(&patrol, at(9, 0), at(9, 0));
    let path: Vec<Position> = (0..6000).map(|_| (agent.explore(&corridor), agent.position()).1).collect();
    for stretch in path.chunks(500) {
        assert!(stretch.iter().any(|at| at.x < 6) && stretch.iter().any(|at| at.x > 23));
    }
}

#[test]
fn a_target_is_in_sight_unless_it_is_far_or_behind_a_wall() {
    let program: Program = "(isTargetInSight wait moveForward)".parse().unwrap();
    let room = |cell: Position| if cell == at(0, 2) { Cell::WALL } else { Cell::OPEN };
    let sees = |target| Agent::new(&program, at(0, 0), target).move_away(&room, target) == Move::Moved;
    assert_eq!([at(-8, 0), at(-9, 0), at(0, 4), at(4, 4)].map(sees), [true, false, false, true]);
}

#[test]
fn a_program_that_was_evolved_with_no_goal_plays_its_own_game_unless_another_is_named() {
    let desk = Desk::new();
    desk.ok(&format!("evolve {ANT} --max-actions 600 --senses ant --generations 10 --out ant"));
    let game = "--task collect --wrap --max-actions 600";
    let trails = "--families trail --size 32 --cases 4";
    for line in ["run ant @maps/ant/santa-fe.txt --legend f=food".to_owned(), format!("explain ant {trails}")] {
        assert_eq!(desk.json(&line), desk.json(&format!("{line} {game}")));
        assert_eq!(desk.json(&line), desk.json(&format!("{line} --task collect")));
    }
    let compared = |flags| figures(&desk.json(&format!("compare ant hand-koza {trails} --against none {flags}")));
    assert_eq!(compared(""), compared(game));
    assert_ne!(compared(""), compared("--max-actions 50"));
    assert_ne!(compared(""), compared("--wrap=false"));
    assert_eq!(desk.json("run runner @maps/keep.txt")["task"], "flee");
    assert_eq!(desk.json("run runner @maps/keep.txt --task chase")["task"], "chase");

    desk.ok(
        "evolve --task explore --max-moves 7 --generations 1 --set population=4 --set validation-cases=9 --out brief",
    );
    assert_eq!(
        desk.json("run brief @maps/keep.txt"),
        desk.json("run brief @maps/keep.txt --task explore --max-moves 7")
    );
    assert!(desk.run("compare runner explorer").err.contains("were evolved with task = "));
}

#[test]
fn a_program_keeps_its_game_when_it_is_changed_or_written_as_text() {
    let desk = Desk::new();
    desk.ok("evolve @maps/keep.txt --task flee --generations 1 --population 4 --set validation-cases=9 --set test-cases=9 --out cow");
    desk.ok("export cow --view 2 --movement king -o dim.json");
    desk.ok("pick cow --levels 3 --cases 5");
    assert!(!desk.read("dim.json").contains("origin"));
    for program in ["cow/best.tree", "dim.json", "cow/pick-1/level-1.json", "cow --lookahead 2"] {
        assert_eq!(desk.json(&format!("run {program} @maps/keep.txt"))["task"], "flee", "{program}");
        assert!(desk.ok(&format!("export {program} --to csharp")).contains("call MoveAway in the place of MoveToward"));
    }
    assert!(!desk.ok("export navigator --to python").contains("in the place of move_toward."));
    for line in ["verify cow @maps/keep.txt", "hardest dim.json"] {
        assert!(desk.run(line).err.contains("was evolved to flee"), "{line}");
    }

    assert!(!desk.run("export cow --to python").err.contains("your edits"));
    desk.write("cow/best.tree", "wait");
    assert!(desk.run("export cow --to python").err.contains("for your edits, name cow/best.tree"));
}

#[test]
fn no_ant_of_the_last_population_beats_the_champion() {
    for seed in [1, 6] {
        let desk = Desk::new();
        let run =
            desk.json(&format!("evolve {ANT} --max-actions 600 --senses ant --generations 20 --seed {seed} --out ant"));
        let population = desk.read("ant/population.csv");
        let best: f64 = population.lines().nth(1).unwrap().split(',').nth(4).unwrap().parse().unwrap();
        assert!(run["test"]["efficiency"].as_f64().unwrap() >= best, "{run} {best}");
    }
}

#[test]
fn an_experiment_may_test_on_the_one_trail_that_it_trains_on_and_says_so() {
    let desk = crate::stored::desk_with("maps/ant", "");
    let study = "seeds = 2\nmaps = ['santa-fe.txt']\ntest-maps = ['santa-fe.txt']\n[settings]\nlegend = 'f=food'\ngenerations = 2\n";
    desk.write("ant.toml", format!("{study}task = 'collect'\nsenses = 'ant'\nwrap = true\nmax-actions = 600"));
    desk.ok("experiment run ant.toml");
    let report = desk.json("experiment report ant.toml");
    assert!(report["warnings"][0].as_str().unwrap().contains("also trained on"), "{report}");
}
