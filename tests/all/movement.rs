//! Diagonal movement: its costs, and that every walker keeps its rules.

use hampton::{Action, Agent, Case, Cell, Comparison, Heading, Map, Movement, NamedProgram, Node, Outcome, Position};
use hampton::{Program, Rules, RunFolder, Settings, Solver, SolverSettings, Step, Trace, Walk, Walker};
use petgraph::graph::{DiGraph, NodeIndex};
use rand::RngExt;
use serde_json::json;

use crate::common::{Desk, Random, TINY, anywhere, at, case_of, random_case, random_program, seeded, solve};

const DIAGONAL: [Movement; 2] = [Movement::Octile, Movement::King];
const ROOT_TWO: f64 = std::f64::consts::SQRT_2;

fn under(movement: Movement) -> Rules {
    Rules::default().with_movement(movement)
}

/// A random tree under a few diagonal moves that look first.
pub fn diagonal_program(movement: Movement, random: &mut Random) -> Program {
    let preset = ["hampton,diagonal", "scout,diagonal", "tracker,diagonal"][random.random_range(0..3)];
    let mut text = random_program(preset, random).to_string();
    for side in ["Left", "Right"] {
        let sense = ["Goal", "New", "Cheap", "Freshest"][random.random_range(0..4)];
        text = if random.random_bool(0.7) { format!("(is{sense}Ahead{side} {text} moveAhead{side})") } else { text };
    }
    format!("(movement {movement}) {text}").parse().unwrap()
}

/// The optimum over a graph of cells and headings, whose edges are an agent's five actions.
fn petgraph_optimum(case: &Case, movement: Movement, turn_cost: u32) -> Option<f64> {
    let (map, mut graph) = (case.map(), DiGraph::<(), f64>::new());
    let node =
        |at: Position, way: Heading| NodeIndex::new((at.y as usize * map.width() + at.x as usize) * 4 + way as usize);
    for (at, way) in map.positions().flat_map(|at| Heading::ALL.map(|way| (at, way))) {
        let mut step = |to: Position, length: f64| {
            let price = map.cell(to).penalty().map(|penalty| length * f64::from(1 + penalty));
            graph.extend_with_edges(price.map(|price| (node(at, way), node(to, way), price)));
        };
        step(at.step(way), 1.0);
        for side in [way.left(), way.right()] {
            if movement == Movement::King {
                step(at.step(way).step(side), 1.0);
            } else if map.cell(at.step(way)).is_open() && map.cell(at.step(side)).is_open() {
                step(at.step(way).step(side), ROOT_TWO);
            }
        }
        graph
            .extend_with_edges([way.left(), way.right()].map(|to| (node(at, way), node(at, to), f64::from(turn_cost))));
    }
    let costs = petgraph::algo::dijkstra(&graph, node(case.start(), Heading::East), None, |edge| *edge.weight());
    Heading::ALL.iter().filter_map(|&way| costs.get(&node(case.goal(), way)).copied()).reduce(f64::min)
}

#[test]
fn shortest_paths_equal_petgraphs_with_and_without_turn_costs() {
    let random = &mut seeded(21);
    for (turn_cost, movement) in [0, 1, 3, 100].repeat(80).into_iter().flat_map(|cost| DIAGONAL.map(|it| (cost, it))) {
        let (case, rules) = (random_case(random), under(movement).with_turn_cost(turn_cost).unwrap());
        let expected = petgraph_optimum(&case, movement, turn_cost);
        let walks =
            [Solver::AStar, Solver::Dijkstra].map(|solver| solve(solver, &case, rules, &SolverSettings::default()));
        for found in walks.iter().map(|walk| walk.arrived().then_some(walk.cost)).chain([case.optimum(rules)]) {
            assert_eq!(found.is_some(), expected.is_some(), "{movement} {case:?}");
            assert!((found.unwrap_or(0.0) - expected.unwrap_or(0.0)).abs() < 1e-9, "{movement} {case:?}");
        }
    }
}

#[test]
fn only_a_king_passes_a_corner_or_a_diagonal_gap() {
    let optima = |text| Movement::ALL.iter().map(|&it| case_of(text).optimum(under(it))).collect::<Vec<_>>();
    assert_eq!(optima("S.\n.G"), [Some(2.0), Some(ROOT_TWO), Some(1.0)]);
    assert_eq!(optima("SX\n.G"), [Some(2.0), Some(2.0), Some(1.0)]);
    assert_eq!(optima("SX\nXG"), [None, None, Some(1.0)]);
    let is_legal = |it| Walk::along(&case_of("SX\n.G"), under(it), vec![at(0, 0), at(1, 1)], Outcome::Arrived).is_ok();
    assert_eq!(Movement::ALL.iter().copied().map(is_legal).collect::<Vec<_>>(), [false, false, true]);
}

#[test]
fn every_solver_keeps_the_rules_and_the_complete_ones_arrive_exactly_where_there_is_a_route() {
    use Solver::{AStar, Bfs, Bug, DaRtaa, Dijkstra, FogAStar, Lrta, Rta, Rtaa, Tremaux, WeightedLrta};
    let (random, mut settings) = (&mut seeded(22), SolverSettings::default());
    for &movement in &Movement::ALL.repeat(400) {
        let (case, rules) = (random_case(random), under(movement).with_max_moves(5000).unwrap());
        (settings.view, settings.lookahead) = (random.random::<bool>().then_some(4), random.random_range(1..40));
        let optimum = case.optimum(rules);
        for solver in Solver::classical() {
            let walk = solve(solver, &case, rules, &settings);
            let proves = [AStar, Dijkstra, Bfs, FogAStar, Tremaux, Bug].contains(&solver);
            let is_complete = proves || [Lrta, Rta, WeightedLrta, Rtaa, DaRtaa].contains(&solver);
            let is_right = match optimum {
                Some(optimum) if walk.arrived() => walk.cost > optimum - 1e-9,
                Some(_) => !is_complete && walk.outcome != Outcome::Unreachable,
                None => !proves || walk.outcome == Outcome::Unreachable,
            };
            assert!(is_right, "{solver} {movement} {:?} {case:?}", walk.outcome);
        }
    }
}

#[test]
fn fog_astar_with_everything_in_view_is_optimal() {
    let (random, mut settings) = (&mut seeded(23), SolverSettings::default());
    settings.view = Some(20);
    for &movement in &Movement::ALL.repeat(30) {
        let map = Map::from_fn(12, 12, |_| Cell::ground(random.random_range(0..10))).unwrap();
        let case = Case::new(map, at(0, random.random_range(0..12)), at(11, random.random_range(0..12))).unwrap();
        let walk = solve(Solver::FogAStar, &case, under(movement), &settings);
        assert_eq!(Some(walk.cost), case.optimum(under(movement)));
    }
}

#[test]
fn rta_comes_straight_out_of_a_dead_end_where_lrta_goes_to_and_fro() {
    let case = case_of("XXXXXXXXX\n.S.....XG\n.XXXXXXX.\n.........");
    let moves = |solver| solve(solver, &case, Rules::default(), &SolverSettings::default()).moves;
    assert_eq!(moves(Solver::Rta), 5 + 6 + 2 + 8 + 2);
    assert!(moves(Solver::Lrta) > moves(Solver::WeightedLrta) && moves(Solver::WeightedLrta) >= moves(Solver::Rta));
}

#[test]
fn any_guarded_program_arrives_exactly_where_there_is_a_route_also_after_a_wall_has_moved() {
    let (random, mut only_by_diagonals) = (&mut seeded(24), 0);
    for movement in DIAGONAL.repeat(2500) {
        let (program, case) = (diagonal_program(movement, random), random_case(random));
        let ending = |case: &Case| case.optimum(under(movement)).map_or(Outcome::Unreachable, |_| Outcome::Arrived);
        let walk = Trace::new(&program, &case, Rules::default()).guarded().finish();
        assert_eq!(walk.outcome, ending(&case), "{program} {case:?}");
        let checked = Walk::along(&case, under(movement), walk.path.clone(), walk.outcome).unwrap();
        assert_eq!(checked.cost.to_bits(), walk.cost.to_bits());
        only_by_diagonals += usize::from(walk.arrived() && case.optimum(Rules::default()).is_none());

        let (mut agent, mut map) = (Agent::new(&program, case.start(), case.goal()).guarded(), case.map().clone());
        (0..random.random_range(0..30)).for_each(|_| _ = agent.step(&map));
        let spot = anywhere(&map, random);
        if ![agent.position(), agent.goal()].contains(&spot) {
            map.set(spot, if map.cell(spot).is_open() { Cell::WALL } else { Cell::OPEN });
            agent.map_changed();
        }
        let expected = Step::Stopped(ending(&Case::new(map.clone(), agent.position(), agent.goal()).unwrap()));
        assert_eq!(
            (0..1_000_000).map(|_| agent.step(&map)).find(|step| matches!(step, Step::Stopped(_))),
            Some(expected)
        );
    }
    assert!(only_by_diagonals > 100);
}

#[test]
fn a_program_keeps_its_movement_through_text_json_and_the_simplifier() {
    let random = &mut seeded(25);
    for movement in DIAGONAL.repeat(500) {
        let (program, case) = (diagonal_program(movement, random), random_case(random));
        assert_eq!(format!("{program:#}").parse::<Program>().unwrap(), program);
        assert_eq!(serde_json::from_value::<Program>(json!(program)).unwrap(), program);
        let [walk, simple] = [&program, &program.simplified()].map(|it| it.walk(&case, Rules::default()));
        assert!(walk.path.iter().zip(&simple.path).all(|(a, b)| a == b), "{program}");
        assert!(walk.arrived() == simple.arrived() && program.simplified().movement() == movement, "{program}");
    }
    // Two diagonal moves mirror each other, as two turns do, but do not cancel.
    let zigzag: Program = "(movement king) (doBoth moveAheadLeft (doBoth moveAheadRight turnLeft))".parse().unwrap();
    assert_eq!(zigzag.simplified(), zigzag);
}

#[test]
fn a_comparison_reports_suboptimality_scrubbing_and_memory() {
    // Both trees go to the east end, come back, and go on west: six moves over five cells, where two would do.
    let (case, there_and_back) = (case_of("G.S.."), "moveForward (doBoth turnLeft turnLeft))");
    let program = |text: String| Walker::program(&NamedProgram::new("tree", text.parse().unwrap()), false);
    let walkers = [
        program(format!("(isBlockedAhead1 {there_and_back}")),
        program(format!("(isBlockedAhead1 (isVisitedLeft moveForward turnLeft) {}", &there_and_back[12..])),
        Walker::solver(Solver::Tremaux, &SolverSettings::default()),
    ];
    let standings = Comparison::new(vec![case], Rules::default()).run(&walkers).unwrap().standings();
    let figures: Vec<_> =
        standings.iter().map(|it| [it.suboptimality, it.scrubbing, it.memory_cells].map(Option::unwrap)).collect();
    assert_eq!(figures, [[3.0, 1.4, 0.0], [3.0, 1.4, 5.0], [1.0, 1.0, 3.0]]);
}

#[test]
fn commands_take_the_movement_from_the_program_unless_told_otherwise() {
    let desk = Desk::new();
    desk.write("room.txt", "S..\n...\n..G").write("bare.tree", "moveAheadRight");
    desk.write("octile.tree", "(MOVEMENT Octile)\nmoveAheadRight");
    let walk = desk.json("run octile.tree room.txt");
    assert_eq!(
        [&walk["cost"], &walk["optimum"], &walk["moves"]],
        [&json!(2.0 * ROOT_TWO), &json!(2.0 * ROOT_TWO), &json!(2)]
    );
    assert!(desk.ok("run octile.tree room.txt").contains("cost 2.828, optimum 2.828"));
    assert_eq!(desk.json("run octile.tree room.txt --movement king")["cost"], json!(2));
    assert_eq!(desk.json("run hand-bug room.txt --movement king")["optimum"], json!(2));
    assert_eq!(desk.json("verify octile.tree room.txt --guard")["arrived"], 72);
    assert_eq!(desk.json("hardest octile.tree --iterations 300")["outcome"], "died");
    for line in ["run bare.tree room.txt", "explain bare.tree", "export bare.tree --to python", "hardest bare.tree"] {
        desk.refuses(line, &["bare has moveAheadRight", "--movement octile"]);
    }
    desk.refuses("verify octile.tree room.txt --movement four", &["octile has moveAheadRight"]);
    desk.refuses("compare octile.tree tracker", &["octile", "four", "--movement"]);
    assert_eq!(desk.json("compare octile.tree tracker --movement king --cases 6")["movement"], "king");
    desk.ok("export bare.tree --movement king -o king.json");
    assert_eq!(NamedProgram::load(desk.path("king.json")).unwrap().program.movement(), Movement::King);
    assert!(desk.read("king.json").contains("\"movement\": \"king\""));
    desk.write("twice.tree", "(movement king)\n(movement king) turnLeft")
        .refuses("explain twice.tree", &["2:1", "twice"]);
    desk.write("hex.tree", "(movement hex) turnLeft").refuses("explain hex.tree", &["1:11", "four, octile, king"]);
    desk.refuses("solve fog-astar room.txt --view 3 --sight 2", &["sight and view", "one or the other"]);
    assert!(desk.run("solve path-ga room.txt --movement king").err.contains("four ways only"));
}

#[test]
fn a_bare_compare_takes_the_champions_of_its_movement() {
    for movement in DIAGONAL {
        let report = Desk::new().json(&format!("compare --movement {movement} --cases 60 --against none"));
        let (name, champion) = (format!("tracker-{movement}"), &report["results"][0]);
        assert!(champion["name"] == name && champion["arrived"] == 60);
        let NamedProgram { origin, program, .. } = NamedProgram::shipped(&name).unwrap();
        assert!(program.movement() == movement && !origin.unwrap().command.contains("--from"));
    }
}

#[test]
fn an_evolution_with_diagonal_moves_repeats_resumes_and_hands_its_movement_on() {
    let desk = Desk::new();
    for movement in DIAGONAL {
        let line = format!("evolve {TINY} --senses scout --movement {movement}");
        let whole = desk.json(&format!("{line} --generations 14 --out {movement} --threads 1"));
        desk.ok(&format!("{line} --generations 5 --out {movement}-cut"));
        let resumed = desk.json(&format!("evolve --out {movement}-cut --resume --generations 14"));
        let again = desk.json(&whole["command"].as_str().unwrap()["hampton ".len()..]);
        assert!(resumed["program"] == whole["program"] && again["program"] == whole["program"]);
        let front = RunFolder::read_front(desk.path(movement.name())).unwrap();
        assert!(front.iter().all(|member| member.program.movement() == movement));
        let checkpoint = desk.read(&format!("{movement}/checkpoint.json"));
        assert!(checkpoint.contains("moveAhead") && !checkpoint.contains("isNewAhead"), "a scout keeps no trail");
        desk.ok(&format!("evolve {TINY} --senses scout --from {movement} --generations 1 --out {movement}-next"));
        assert_eq!(Settings::load(desk.path(format!("{movement}-next/settings.toml"))).unwrap().movement, movement);
    }
    desk.refuses("evolve --senses tracker,diagonal", &["moveAheadLeft", "--movement octile"]);
    desk.ok(&format!("evolve {TINY} --movement king --senses tracker,-moveAheadLeft --generations 3 --out right"));
    assert!(!desk.read("right/checkpoint.json").contains(&format!(" {}", Node::Act(Action::MoveAheadLeft))));
}

#[test]
fn a_king_trains_and_is_tested_on_a_map_that_only_diagonals_join() {
    let desk = Desk::new();
    desk.write("board.txt", ".X.X.X\nX.X.X.\n".repeat(3));
    assert_eq!(
        desk.json("compare hand-bug --maps board.txt --movement king --against bug")["results"][1]["arrived"],
        100
    );
    let evolved = desk.json(&format!("evolve board.txt {TINY} --movement king --generations 12"));
    assert!(evolved["test"]["arrived"].as_u64().unwrap() > 0);
}

#[test]
fn an_experiment_tests_all_of_its_variants_under_one_movement() {
    let desk = Desk::new();
    let study = "seeds = 1\ntest-cases = 6\n[grid]\nmovement = [\"four\", \"king\"]\n[settings]\ngenerations = 1\n\
                 population = 8\nsize = 10\ntraining-cases = 36\nvalidation-cases = 36\ntest-cases = 36\n";
    desk.write("study.toml", study).refuses("experiment run study.toml", &["test-movement"]);
    desk.write("study.toml", format!("test-movement = \"king\"\n{study}"));
    assert_eq!(desk.json("experiment run study.toml")["test"]["movement"], "king");
}

#[test]
#[ignore = "needs Python with tcod"]
fn a_kings_optimum_equals_libtcods_dijkstra_map() {
    let (desk, random, rules) = (Desk::new(), &mut seeded(40), Rules::default().with_movement(Movement::King));
    let mut cell = |_| if random.random_bool(0.45) { Cell::WALL } else { Cell::ground(random.random_range(0..10)) };
    let maps = [(); 12].map(|()| Map::from_fn(24, 16, &mut cell).unwrap());
    let mut python = desk.tool("python3");
    python.arg(crate::common::repository("tests/drivers/tcod_king.py"));
    for (number, map) in maps.iter().enumerate() {
        let symbol = |at: Position| map.cell(at).to_string() + if at.x == 23 { "\n" } else { "" };
        desk.write(&number.to_string(), map.positions().map(symbol).collect::<String>());
        python.arg(number.to_string());
    }
    let printed = crate::common::Ran::of(&mut python).ok();
    assert_eq!(printed.lines().count(), maps.len());
    for (map, line) in maps.iter().zip(printed.lines()) {
        let start = map.positions().find(|&at| map.cell(at).is_open()).unwrap();
        let optimum = |goal| Case::new(map.clone(), start, goal).ok()?.optimum(rules);
        assert_eq!(map.positions().map(optimum).collect::<Vec<_>>(), serde_json::from_str::<Vec<_>>(line).unwrap());
    }
}
