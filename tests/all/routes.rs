//! Routes: their words, the agent that follows them, their dials, and their evolution.

use std::cell::RefCell;
use std::collections::HashSet;

use hampton::{Agent, Case, Cell, Dial, Family, Map, Move, Movement, NamedProgram, Position, Program, Rules, Size};
use hampton::{Solver, SolverSettings, Trace, Walks};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::common::{Desk, Random, TINY, at, case_of, random_case, seeded, solve};

/// It follows route A under any movement that has diagonal steps.
const EIGHT_WAYS: &str =
    "(isRouteAheadA (isRouteAheadLeftA (isRouteAheadRightA turnLeft moveAheadRight) moveAheadLeft) moveForward)";
const FOUR_WAYS: &str = "(isRouteAheadA (isRouteLeftA turnRight turnLeft) moveForward)";
const SENSIBLE: &str = "(route A (cost (+ price 1)) (guess (* 3 beeline)))";

fn follower(forms: &str, movement: Movement) -> Program {
    let tree = if movement == Movement::Four { FOUR_WAYS } else { EIGHT_WAYS };
    format!("(movement {movement}) {forms} {tree}").parse().unwrap()
}

fn random_formula(levels: usize, random: &mut Random) -> String {
    let leaves = "price seen unseen occupied walls visits rise distance beeline meanPrice 0 0.07 1 2.5 900000";
    let leaves: Vec<&str> = leaves.split(' ').chain(["(kind water)", "(kind enemy)"]).collect();
    if levels == 0 || random.random_bool(0.2) {
        return (*leaves.choose(random).unwrap()).to_owned();
    }
    let operation = ["+", "+", "*", "*", "-", "min", "max"].choose(random).unwrap();
    format!("({operation} {} {})", random_formula(levels - 1, random), random_formula(levels - 1, random))
}

/// Programs with every kind of formula, with one route and with several, and with dials low and high.
pub fn programs_with_routes() -> Vec<Program> {
    let random = &mut seeded(31);
    let mut route = |name: &str| {
        let [cost, guess] = [(); 2].map(|()| random_formula(4, random));
        format!("(route {name} (cost (+ price {cost})) (guess (+ distance {guess})))")
    };
    let dials = ["(view 1) (lookahead 1) (memory 0)", "(view 3) (lookahead 12) (memory 40)", "(view 4) (lookahead 30)"];
    let movements = [Movement::King, Movement::Octile, Movement::Four];
    let mut programs: Vec<Program> = dials
        .iter()
        .zip(movements)
        .map(|(dials, movement)| follower(&format!("{dials} {}", route("A")), movement))
        .collect();
    let senses = "(sense isBehindC (mirrored (and (route C 0 1) isGoalAhead))) (sense isAsideC (turned 1 isBehindC))";
    let tree = "(isRouteAheadB (isRouteAheadC (isAsideC turnLeft turnRight) moveForward) moveForward)";
    programs.push(format!("(view 2) (lookahead 9) {}{}{senses}{tree}", route("B"), route("C")).parse().unwrap());
    programs
}

fn small_cases(count: u64) -> impl Iterator<Item = Case> {
    Family::ALL.iter().cycle().zip(0..count).map(|(family, seed)| family.generate(Size::new(22, 18).unwrap(), seed))
}

#[test]
fn a_route_reads_back_as_it_was_written_in_every_form() {
    for program in programs_with_routes() {
        let named = NamedProgram::new("own", program.clone());
        let desk = Desk::new();
        desk.write("own.json", named.to_json()).write("own.tree", named.to_tree());
        assert_eq!(program.to_string().parse::<Program>().unwrap(), program);
        for file in ["own.json", "own.tree"] {
            assert_eq!(NamedProgram::load(desk.path(file)).unwrap().program, program);
        }
    }
    let typed = "(VIEW 3) (Route a (GUESS (+ Distance 1.50 (* 2 rise))), (cost (kind Water))) (isrouteaheada turnLeft moveForward)";
    let program: Program = typed.parse().unwrap();
    assert!(program.to_string().contains("(route A (cost (kind water)) (guess (+ distance 1.5 (* 2 rise))))"));
    assert_eq!((program.size(), program.nodes().len(), program.dial(Dial::View)), (11, 3, Some(3)));
}

#[test]
fn a_route_that_is_not_defined_is_the_plain_one_and_one_that_is_not_asked_is_dropped() {
    assert_eq!(FOUR_WAYS.parse::<Program>().unwrap(), NamedProgram::shipped("hand-route").unwrap().program);
    let idle: Program = format!("(view 9) {SENSIBLE} moveForward").parse().unwrap();
    assert_eq!((idle.to_string().as_str(), idle.dial(Dial::View)), ("moveForward", None));
}

#[test]
fn a_mistake_in_a_route_has_its_place_and_its_fix() {
    let long = format!("(route A (cost (+ {})) (guess 1))", "price ".repeat(70));
    for (forms, words) in [
        ("(route A (cost prise) (guess 1))", "did you mean `price`"),
        ("(route A (cost (/ price 2)) (guess 1))", "choose from +, -, *, min, max"),
        ("(route A (cost -1) (guess 1))", "(- A B) subtracts"),
        ("(route A (cost 0.125) (guess 1))", "two decimals"),
        ("(route A (cost (price)) (guess 1))", "a number has no brackets"),
        ("(route A (cost water) (guess 1))", "(kind water)"),
        ("(route A (cost (kind lava)) (guess 1))", "unknown kind `lava`"),
        ("(route A (cost 1))", "one cost and one guess"),
        ("(route)", "one cost and one guess"),
        ("(route D (cost 1) (guess 1))", "choose from A, B, C"),
        ("(route A (cost 1) (guess 1)) (route a (cost 2) (guess 1))", "defined twice"),
        ("(sense isFar (route A 2 0))", "eight neighbours"),
        ("(view 0)", "from 1 to 100"),
        ("(memory lots)", "(memory 16384)"),
        ("(view 2) (view 3)", "once"),
        (&long, "make it shorter"),
    ] {
        Desk::new()
            .write("a.tree", format!("{forms}\n{FOUR_WAYS}"))
            .refuses("export a.tree --to tree", &["a.tree:1:", words]);
    }
}

#[test]
fn the_new_forms_take_no_name_from_a_users_file() {
    let text = r#"(terrain route "r" 0) (sense view (route 1 0)) (sense route view) (route (view turnLeft turnRight) moveForward)"#;
    let program: Program = text.parse().unwrap();
    assert!(!program.has_routes() && program.to_string().parse::<Program>().unwrap() == program);
}

#[test]
fn simplifying_changes_no_walk() {
    let random = &mut seeded(5);
    let mut shrunk = 0;
    for case in small_cases(60) {
        let [cost, guess] = [(); 2].map(|()| random_formula(3, random));
        let program = follower(&format!("(route A (cost {cost}) (guess {guess}))"), Movement::Four);
        let rules = Rules::default().with_max_moves(60).unwrap();
        assert_eq!(program.simplified().walk(&case, rules), program.walk(&case, rules), "{program}");
        shrunk += usize::from(program.simplified().size() < program.size());
    }
    assert!(shrunk > 10);
}

#[test]
fn with_the_whole_map_in_sight_the_plain_route_is_a_cheapest_one() {
    let random = &mut seeded(3);
    for &movement in Movement::ALL.iter().cycle().take(30) {
        let map = Map::from_fn(12, 12, |_| Cell::ground(random.random_range(0..10))).unwrap();
        let case = Case::new(map, at(0, random.random_range(0..12)), at(11, 6)).unwrap();
        let walk = follower("(view 20) (lookahead 1000)", movement).walk(&case, Rules::default());
        let optimum = case.optimum(Rules::default().with_movement(movement)).unwrap();
        // A route takes the root of 2 to be 1.41.
        assert!(walk.arrived() && walk.cost < 1.003 * optimum, "{movement}: {} for {optimum}", walk.cost);
    }
}

#[test]
fn a_route_leads_out_of_every_dead_end_and_never_into_a_wall() {
    for (case, &movement) in small_cases(90).zip(Movement::ALL.iter().cycle()) {
        assert!(follower(SENSIBLE, movement).walk(&case, Rules::default()).arrived(), "{}", case.group());
    }
}

#[test]
fn the_batch_evaluator_gives_the_references_figures() {
    let cases: Vec<Case> = small_cases(12).collect();
    let rules = Rules::default().with_max_moves(150).unwrap();
    for program in programs_with_routes() {
        let walks = Walks::of(std::slice::from_ref(&program), &cases, rules).unwrap();
        for (summary, case) in walks.summaries().iter().zip(&cases) {
            let walk = program.walk(case, rules);
            assert_eq!((summary.outcome, summary.moves, summary.end), (walk.outcome, walk.moves, walk.end()));
        }
    }
}

#[test]
fn the_guard_keeps_its_promise_whatever_the_formulas_and_dials() {
    let random = &mut seeded(8);
    for program in programs_with_routes().iter().cycle().take(120) {
        let case = random_case(random);
        let has_route = case.optimum(Rules::default().with_movement(program.movement())).is_some();
        assert_eq!(Trace::new(program, &case, Rules::default()).guarded().finish().arrived(), has_route, "{program}");
    }
}

#[test]
fn a_route_knows_nothing_of_the_cells_that_it_has_not_seen() {
    for case in small_cases(20) {
        let program = follower(SENSIBLE, Movement::Four);
        let mut agent = Agent::new(&program, case.start(), case.goal());
        let asked = RefCell::new(HashSet::new());
        let path: Vec<Position> = (0..12)
            .map(|_| {
                let from = agent.position();
                let watched = |cell: Position| {
                    assert!((cell.x - from.x).pow(2) + (cell.y - from.y).pow(2) <= 25);
                    asked.borrow_mut().insert(cell);
                    case.map().cell(cell)
                };
                agent.move_toward(&watched, case.goal());
                agent.position()
            })
            .collect();
        let seen: HashSet<Position> = agent.cells_seen().chain([case.start()]).collect();
        assert!(seen.len() < asked.borrow().len() + 2);
        let repainted = |cell: Position| match case.map().cell(cell) {
            hidden if !seen.contains(&cell) && hidden.is_open() => Cell::ENEMY,
            other => other,
        };
        let mut twin = Agent::new(&program, case.start(), case.goal());
        for step in path {
            twin.move_toward(&repainted, case.goal());
            assert_eq!(twin.position(), step);
        }
    }
}

fn turns_to(agent: &mut Agent, map: &Map, goal: Position) -> usize {
    (0..3000).find(|_| agent.move_toward(map, goal) == Move::Arrived).expect("it arrives")
}

/// A pocket lies across the straight way, and a door in its back wall is the short cut.
const POCKET: &str = "\
.......................
.XXXXXXXXXXXXXXXXXXX...
...................X...
S..................X..G
...................X...
.XXXXXXXXXXXXXXXXXXX...
.......................";
const DOOR: Position = Position::new(19, 3);

#[test]
fn it_keeps_the_ground_that_it_has_seen_from_one_goal_to_the_next() {
    let case = case_of(POCKET);
    let mut agent = Agent::new(&follower("(lookahead 512)", Movement::Four), case.start(), case.goal());
    let first = turns_to(&mut agent, case.map(), case.goal());
    turns_to(&mut agent, case.map(), case.start());
    assert!(first > 45 && turns_to(&mut agent, case.map(), case.goal()) == 28, "{first}");
}

#[test]
fn a_door_needs_no_call_whether_it_is_a_wall_or_occupied() {
    for shut in [Cell::WALL, Cell::OCCUPIED] {
        let case = case_of(POCKET);
        let mut map = case.map().clone();
        map.set(DOOR, shut);
        let mut agent = Agent::new(&follower(SENSIBLE, Movement::Four), case.start(), case.goal());
        assert!(turns_to(&mut agent, &map, case.goal()) < 120);
        map.set(DOOR, Cell::OPEN);
        assert_eq!(turns_to(&mut agent, &map, case.start()), 22);
    }
}

#[test]
fn an_agent_that_is_shut_in_gets_out_when_a_door_opens_out_of_its_sight() {
    let case = case_of("XXXXXXXXXXXXXXXXX..\nS...............X.G\nXXXXXXXXXXXXXXXXX..");
    let mut map = case.map().clone();
    let mut agent = Agent::new(&follower(SENSIBLE, Movement::Four), case.start(), case.goal());
    (0..100).for_each(|_| _ = agent.move_toward(&map, case.goal()));
    agent.move_to(case.start(), agent.heading());
    map.set(at(16, 1), Cell::OPEN);
    assert!(turns_to(&mut agent, &map, case.goal()) < 25);
}

#[test]
fn a_goal_at_the_far_end_of_the_world_still_shows_the_way() {
    let mut agent = Agent::new(&follower(SENSIBLE, Movement::King), at(-29_999_000, 0), at(30_000_000, 30_000_000));
    (0..20).for_each(|_| _ = agent.move_toward(&|_| Cell::OPEN, at(30_000_000, 30_000_000)));
    assert_eq!(agent.position(), at(-29_998_980, 20));
}

#[test]
fn the_dials_of_a_running_agent_hold_from_its_next_turn_and_are_saved_with_its_memory() {
    let case = Family::Rooms.generate(Size::new(60, 60).unwrap(), 2);
    let program = follower(SENSIBLE, Movement::Four);
    let mut agent = Agent::new(&program, case.start(), case.goal());
    (0..15).for_each(|_| _ = agent.move_toward(case.map(), case.goal()));
    assert!(agent.cells_remembered() > 60);
    agent.set_view(2);
    agent.set_lookahead(8);
    agent.set_memory(60);
    for _ in 0..100 {
        assert!(agent.cells_remembered() <= 60);
        let mut twin = Agent::new(&program, at(0, 0), at(0, 0));
        twin.load_state(&agent.save_state()).unwrap();
        let from = agent.position();
        let near = |cell: Position| {
            assert!(cell.distance(from) <= 2);
            case.map().cell(cell)
        };
        assert_eq!(twin.move_toward(&near, case.goal()), agent.move_toward(&near, case.goal()));
        assert_eq!(twin.save_state(), agent.save_state());
    }
}

#[test]
fn a_damaged_memory_is_refused_or_harmless() {
    let (case, random) = (Family::Caves.generate(Size::new(16, 16).unwrap(), 1), &mut seeded(4));
    for program in programs_with_routes() {
        let mut agent = Agent::new(&program, case.start(), case.goal()).guarded();
        agent.move_toward(case.map(), case.goal());
        for _ in 0..150 {
            let mut state = agent.save_state();
            let place = random.random_range(51..state.len().min(90));
            state[place] = *[-1, 0, 1, 9, 90_000_000, 250_000_000, i32::MAX, i32::MIN].choose(random).unwrap();
            let mut twin = agent.clone();
            if twin.load_state(&state).is_err() {
                assert_eq!(twin.save_state(), agent.save_state());
            }
            (0..5).for_each(|_| _ = twin.move_toward(case.map(), case.goal()));
            assert!(case.map().cell(twin.position()).is_open());
        }
    }
}

#[test]
fn every_command_takes_the_dials_and_notes_them_where_nothing_has_any() {
    let desk = Desk::new();
    desk.write("pocket.txt", POCKET);
    let cost = |flags: &str| desk.json(&format!("run hand-route pocket.txt {flags}"))["cost"].as_u64().unwrap();
    assert!(cost("--view 30 --lookahead 500") == 28 && cost("") > 28);
    assert!(desk.ok("export hand-route --to tree --memory 99").contains("(memory 99)"));
    assert!(desk.ok("export hand-route --to python --view 7").contains("FIRST_VIEW = 7"));
    let efficiency =
        |flags: &str| desk.json(&format!("verify hand-route pocket.txt --cases 200 {flags}"))["efficiency"].clone();
    assert!(efficiency("--view 30 --lookahead 500").as_f64() > efficiency("--view 1").as_f64());
    for flag in ["--view 1", "--lookahead 2", "--memory 9"] {
        let costs = |flags: &str| {
            let results = desk.json(&format!("compare hand-route --against rtaa,da-rtaa --cases 12 --size 20 {flags}"));
            [0, 1, 2].map(|walker| results["results"][walker]["efficiency"].clone())
        };
        let others = if flag.starts_with("--view") { "" } else { "--view 5" };
        let (usual, turned) = (costs("--view 5"), costs(&format!("{flag} {others}")));
        assert!(usual.iter().zip(&turned).all(|(usual, turned)| usual != turned), "{flag}");
        for command in ["run ranger pocket.txt", "export ranger --to c", "compare ranger --against bug --cases 6"] {
            assert!(desk.run(&format!("{command} {flag}")).err.contains("changes nothing"), "{command} {flag}");
        }
    }
    desk.refuses("run hand-route pocket.txt --view 101", &["view", "1 to 100"]);
}

#[test]
fn a_star_under_fog_forgets_what_its_memory_cannot_hold() {
    let mut dearer = 0;
    for case in small_cases(30) {
        let walk = |memory| {
            let mut settings = SolverSettings::default();
            settings.view = Some(3);
            settings.memory = memory;
            solve(Solver::FogAStar, &case, Rules::default(), &settings)
        };
        assert_eq!(walk(Some(1000)), walk(None));
        dearer += usize::from(walk(Some(30)).score > walk(None).score);
    }
    assert!(dearer > 2);
}

#[test]
fn evolution_writes_the_formulas_and_a_program_records_its_dials() {
    let desk = Desk::new();
    let run = desk.json(&format!("evolve {TINY} --generations 12 --view 3 --memory 500 --set warm-up=0 --out a"));
    let population = NamedProgram::load_all(desk.path("a/population.trees")).unwrap();
    let routes: HashSet<String> = population.iter().map(|named| named.program.words().to_string()).collect();
    let champion = NamedProgram::load(desk.path("a")).unwrap().program;
    assert!(routes.len() > 5 && champion.size() > champion.nodes().len());
    assert_eq!([Dial::View, Dial::Lookahead, Dial::Memory].map(|dial| champion.dial(dial).unwrap()), [3, 64, 500]);
    assert_eq!(desk.repeat(run["command"].as_str().unwrap(), "--out b")["program"], run["program"]);
    for file in ["best.svg", "best.dot"] {
        assert!(desk.read(&format!("a/{file}")).contains("route A, guess: "));
    }
    assert!(desk.ok("explain a --cases 6").contains("(route A (cost "));

    desk.ok(&format!("evolve {TINY} --generations 3 --from a --out c"));
    assert!(desk.read("c/settings.toml").contains("view = 3") && !desk.read("c/settings.toml").contains("(route"));
}

#[test]
fn a_route_in_the_words_of_a_run_never_changes() {
    let desk = Desk::new();
    desk.write("own.words", SENSIBLE).ok(&format!("evolve {TINY} --generations 4 --words own.words --out a"));
    let population = NamedProgram::load_all(desk.path("a/population.trees")).unwrap();
    let with_routes: Vec<_> = population.iter().filter(|named| named.program.has_routes()).collect();
    assert!(!with_routes.is_empty() && with_routes.iter().all(|named| named.program.to_string().contains(SENSIBLE)));
    desk.refuses("export hand-route --to tree --words own.words", &["route A has two meanings"]);
}

#[test]
fn an_operator_can_cut_and_graft_at_any_index_below_the_size() {
    let program: Program = "(isRouteAheadA turnRight moveForward)".parse().unwrap();
    let leaf: Program = "turnLeft".parse().unwrap();
    assert_eq!(program.size(), 5);
    assert_eq!(program.cut(4).unwrap(), program.cut(1).unwrap());
    assert_eq!(program.graft(4, &leaf).unwrap(), program.graft(1, &leaf).unwrap());
    assert!(program.cut(5).is_err());
}
