//! Agents in a game: one call a turn, other units, saved games, chases and crowds.

use hampton::{Agent, Cell, Heading, Map, Move, Movement, NamedProgram, Outcome, Position, Program};
use hampton::{BuiltInTask, Case, Rules, Settings, Step};
use rand::RngExt;

use crate::common::{Desk, PRESETS, Random, TINY, anywhere, at, case_of, random_case, random_program, seeded};
use crate::movement::diagonal_program;

pub fn shipped(name: &str) -> Program {
    NamedProgram::shipped(name).unwrap().program
}

pub fn any_program(random: &mut Random) -> Program {
    match random.random_range(0..5) {
        number @ 0..3 => random_program(PRESETS[number], random),
        number => diagonal_program(Movement::ALL[number - 2], random),
    }
}

pub fn among<'a>(map: &'a Map, units: &'a [Position]) -> impl Fn(Position) -> Cell + 'a {
    |at| if units.contains(&at) { Cell::OCCUPIED } else { map.cell(at) }
}

pub fn has_route(program: &Program, case: &Case) -> bool {
    case.optimum(Rules::default().with_movement(program.movement())).is_some()
}

/// The turns until it arrives or proves that it cannot, and which.
fn finish(agent: &mut Agent, map: &Map, target: Position, mut each_turn: impl FnMut(&mut Agent)) -> (usize, Move) {
    let ends = |turn| {
        each_turn(agent);
        Some((turn, agent.move_toward(map, target))).filter(|(_, did)| matches!(did, Move::Arrived | Move::Unreachable))
    };
    (0..200_000).find_map(ends).expect("a guarded agent stops")
}

#[test]
fn a_guarded_agent_plays_its_way_to_a_target_exactly_where_there_is_a_route() {
    let random = &mut seeded(31);
    for _ in 0..4000 {
        let (program, case) = (any_program(random), random_case(random));
        let mut agent = Agent::new(&program, case.start(), anywhere(case.map(), random)).guarded();
        let right = if has_route(&program, &case) { Move::Arrived } else { Move::Unreachable };
        assert_eq!(finish(&mut agent, case.map(), case.goal(), |_| {}).1, right, "{program} {case:?}");
    }
}

#[test]
fn a_turn_is_one_step_to_a_free_cell_or_none_and_units_prove_nothing() {
    let random = &mut seeded(32);
    for round in 0..3000 {
        let (program, case) = (any_program(random), random_case(random));
        let agent = Agent::new(&program, case.start(), case.goal());
        let mut agent = if round % 3 > 0 { agent.guarded() } else { agent };
        let (mut units, has_route) = ([(); 6].map(|()| anywhere(case.map(), random)), has_route(&program, &case));
        for turn in 0..150 {
            if round % 2 == 0 {
                units[turn % 6] = anywhere(case.map(), random);
            }
            let (was, looks) = (agent.position(), std::cell::Cell::new(0));
            let world = |at| {
                looks.set(looks.get() + 1);
                if case.map().cell(at).is_open() { among(case.map(), &units)(at) } else { Cell::WALL }
            };
            let (did, now) = (agent.move_toward(&world, case.goal()), agent.position());
            let is_a_step = (now.x - was.x).abs().max((now.y - was.y).abs()) == 1;
            assert!(if did == Move::Moved { is_a_step && world(now).is_open() } else { now == was }, "{program}");
            assert!(did != Move::Unreachable || !has_route, "{program} {case:?} {units:?}");
            assert!(looks.get() < 300 + 17 * 15 * program.size(), "{program}");
        }
    }
}

#[test]
fn a_guarded_agent_goes_round_units_that_stay_and_through_a_door_once_it_opens() {
    let random = &mut seeded(33);
    for _ in 0..2000 {
        let (program, case) = (any_program(random), random_case(random));
        let spots = std::iter::repeat_with(|| anywhere(case.map(), random));
        let units: Vec<_> = spots.take(5).filter(|&at| at != case.start() && at != case.goal()).collect();
        let walled = Map::from_fn(case.map().width(), case.map().height(), |at| {
            if units.contains(&at) { Cell::WALL } else { case.map().cell(at) }
        });
        let has_way_round = has_route(&program, &Case::new(walled.unwrap(), case.start(), case.goal()).unwrap());
        let (mut agent, world) = (Agent::new(&program, case.start(), case.goal()).guarded(), among(case.map(), &units));
        let turns = if has_way_round { 50_000 } else { 500 };
        let arrives = (0..turns).any(|_| agent.move_toward(&world, case.goal()) == Move::Arrived);
        assert_eq!(arrives, has_way_round, "{program} {case:?} {units:?}");
        if has_route(&program, &case) {
            assert_eq!(finish(&mut agent, case.map(), case.goal(), |_| {}).1, Move::Arrived, "{program} {case:?}");
        }
    }
}

#[test]
fn two_agents_that_meet_in_a_corridor_pass_where_there_is_room() {
    let corridors = [
        "XXXXXXX.XXXXXXX\nS.............G\nXXXXXXXXXXXXXXX",
        "XXX.XXXXXXXXXXX\nS.............G\nXXXXXXXXXXXXXXX",
        "...XXXXXXXXX...\n.S...........G.\n...XXXXXXXXX...",
        "S.............G\nX.XXXXXXXXXXX.X\nX.............X",
    ];
    let names = ["scout", "tracker", "hampton", "hand-greedy", "tracker-king", "tracker-octile"];
    for (case, name) in corridors.map(case_of).iter().flat_map(|case| names.map(|name| (case, name))) {
        let goals = [case.goal(), case.start()];
        let mut agents = [0, 1].map(|own| Agent::new(&shipped(name), goals[1 - own], goals[own]).guarded());
        let have_passed = (0..3000).any(|_| {
            for own in 0..2 {
                let units = agents.each_ref().map(Agent::position);
                agents[own].move_toward(&among(case.map(), &units), goals[own]);
            }
            agents.each_ref().map(Agent::position) == goals
        });
        assert!(have_passed, "{name} {case:?}");
    }
}

#[test]
fn news_of_a_change_on_every_move_does_not_stop_the_guard() {
    let random = &mut seeded(34);
    for _ in 0..3000 {
        let (program, case) = (any_program(random), random_case(random));
        if has_route(&program, &case) {
            let agent = Agent::new(&program, case.start(), case.goal()).guarded();
            let told = finish(&mut agent.clone(), case.map(), case.goal(), Agent::map_changed);
            assert_eq!(told, finish(&mut agent.clone(), case.map(), case.goal(), |_| {}), "{program} {case:?}");
            let mut stepper = agent;
            assert!((0..200_000).any(|_| {
                stepper.map_changed();
                stepper.step(case.map()) == Step::Stopped(Outcome::Arrived)
            }));
        }
    }
}

#[test]
fn an_agent_that_is_boxed_in_says_so_within_a_few_turns() {
    let case = case_of("SX.\nXXG");
    for name in NamedProgram::shipped_names() {
        let mut agent = Agent::new(&shipped(name), case.start(), case.goal()).guarded();
        assert_eq!(agent.clone().move_toward(case.map(), case.goal()), Move::Unreachable);
        assert!((0..30).any(|_| agent.step(case.map()) == Step::Stopped(Outcome::Unreachable)), "{name}");
    }
}

#[test]
fn an_agent_inside_a_wall_leaves_by_a_side_that_has_a_route() {
    let random = &mut seeded(36);
    let (line, bend) = (case_of("G..X..S"), case_of("G.X.S\n.XX.X\n....X\n.XXXX"));
    for _ in 0..300 {
        let program = any_program(random);
        for (case, wall) in [(&line, at(3, 0)), (&bend, at(2, 1)), (&bend, at(4, 1))] {
            let mut agent = Agent::new(&program, case.start(), case.goal()).guarded();
            agent.move_to(wall, Heading::East);
            assert_eq!(finish(&mut agent, case.map(), case.goal(), |_| {}).1, Move::Arrived, "{program}");
        }
    }
}

#[test]
fn a_patient_guard_leaves_a_dim_tree_alone_for_that_long() {
    let (program, case) = ("turnLeft".parse().unwrap(), case_of("S.........G"));
    for patience in [0, 7, 300] {
        let mut agent = Agent::new(&program, case.start(), case.goal()).guarded_after(patience);
        let waits = (0..1000).take_while(|_| agent.move_toward(case.map(), case.goal()) == Move::Waited).count();
        assert_eq!(waits, patience as usize);
    }
}

#[test]
fn an_agent_that_loads_a_state_goes_on_as_the_one_that_saved_it() {
    let random = &mut seeded(37);
    for _ in 0..1500 {
        let (program, case) = (any_program(random), random_case(random));
        let fresh = || Agent::new(&program, at(0, 0), at(0, 0)).guarded();
        let (mut agent, mut target) = (Agent::new(&program, case.start(), case.goal()).guarded(), case.goal());
        let mut copy = agent.clone();
        for turn in 0..120 {
            let units = [anywhere(case.map(), random)];
            if turn % 13 == 0 {
                (target, copy) = (anywhere(case.map(), random), fresh());
                copy.load_state(&agent.save_state()).unwrap();
            }
            let play = |agent: &mut Agent| (agent.move_toward(&among(case.map(), &units), target), agent.position());
            assert_eq!(play(&mut agent), play(&mut copy), "{program}");
        }
    }
}

#[test]
fn numbers_that_are_no_state_are_refused_and_a_damaged_state_is_harmless() {
    let (random, case) = (&mut seeded(38), case_of("S.X..\n..X..\n....G"));
    for _ in 0..3000 {
        let mut agent = Agent::new(&any_program(random), case.start(), case.goal()).guarded();
        let mut state = agent.save_state();
        for wrong in [&[][..], &state[..42], &[&state[..], &[1]].concat(), &[&[4], &state[1..]].concat()] {
            assert!(agent.load_state(wrong).is_err() && agent.save_state() == state);
        }
        for _ in 0..4 {
            let place = random.random_range(1..state.len());
            state[place] = [-7, -1, 1, 3, 99, i32::MIN, i32::MAX][random.random_range(0..7)];
        }
        if agent.load_state(&state).is_ok() {
            (0..50).for_each(|_| _ = agent.move_toward(case.map(), case.goal()));
        }
    }
}

#[test]
fn a_chase_is_seeded_and_a_dijkstra_map_is_its_ceiling() {
    let desk = Desk::new();
    let results = |flags: &str| {
        let report = desk.json(&format!("compare scout --task chase --cases 60 --against dijkstra,greedy {flags}"));
        let figures = |row: &serde_json::Value| (row["arrived"].as_u64().unwrap(), row["game_turns"].as_f64().unwrap());
        report["results"].as_array().unwrap().iter().map(figures).collect::<Vec<_>>()
    };
    let usual = results("");
    assert!(usual[1].0 > usual[0].0 && usual[2].0 < usual[0].0, "{usual:?}");
    assert_eq!(usual, results("--threads 1"));
    assert_ne!(usual, results("--target-speed 1"));
    desk.refuses("compare --task chase --target-speed 2", &["target-speed"]);
    desk.refuses("compare --task chase --turn-cost 1", &["turn-cost"]);
}

#[test]
fn no_two_of_a_crowd_share_a_cell_and_a_jam_is_counted() {
    let desk = Desk::new();
    for task in ["walk", "chase"] {
        let game = desk.json(&format!("run scout @maps/keep.txt --guard --task {task} --crowd 25 --picture crowd.gif"));
        let agents = game["agents"].as_array().unwrap();
        assert!(agents.len() == 25 && game["arrived"].as_u64() > Some(20), "{}", game["arrived"]);
        assert!(std::fs::read(desk.path("crowd.gif")).unwrap().starts_with(b"GIF89a"));
        for turn in 0..game["game_turns"].as_u64().unwrap() as usize {
            // An agent leaves the map on its last cell.
            let playing = agents.iter().map(|agent| &agent["path"]).filter(|path| !path[turn + 1].is_null());
            let cells: Vec<String> = playing.map(|path| path[turn].to_string()).collect();
            assert!(cells.iter().enumerate().all(|(number, cell)| !cells[..number].contains(cell)));
        }
    }
    desk.write("line.txt", "S..................G");
    let jam = desk.json("run hand-greedy line.txt --crowd 10");
    assert!(jam["deadlocked"].as_u64() >= Some(2), "{jam}");
}

#[test]
fn evolution_learns_a_game_and_its_command_and_settings_keep_it() {
    for (flags, task, crowd) in
        [("--task chase --target-speed 0.75", BuiltInTask::Chase, 1), ("--crowd 3", BuiltInTask::Walk, 3)]
    {
        let desk = Desk::new();
        let whole = desk.json(&format!("evolve {TINY} {flags} --generations 14 --out whole"));
        assert!(
            whole["test"]["arrived"].as_f64().unwrap() > 0.25 * whole["test"]["cases"].as_f64().unwrap(),
            "{whole}"
        );
        let settings = Settings::load(desk.path("whole/settings.toml")).unwrap();
        assert_eq!((settings.task, settings.crowd), (task, crowd));

        let command = whole["command"].as_str().unwrap();
        desk.repeat(&command.replace("--generations 14", "--generations 5"), "--out parts --threads 1");
        desk.refuses("evolve --out parts --resume --crowd 7", &["crowd"]);
        assert_eq!(desk.json("evolve --out parts --resume --generations 14")["program"], whole["program"]);
    }
}

#[test]
fn an_experiment_tests_in_the_game_of_its_variants() {
    let desk = Desk::new();
    let study = "seeds = 1\ntest-cases = 12\nrivals = [\"dijkstra\"]\n[settings]\ngenerations = 2\npopulation = 30\n\
                 training-cases = 54\nvalidation-cases = 36\ntest-cases = 36\n";
    desk.write("chase.toml", format!("{study}task = \"chase\""));
    desk.ok("experiment run chase.toml");
    assert!(desk.read("chase.runs/report.md").contains("chases a target"));
    desk.write("mixed.toml", format!("{study}[grid]\ntask = [\"walk\", \"chase\"]"));
    desk.refuses("experiment run mixed.toml", &["test-task"]);
}
