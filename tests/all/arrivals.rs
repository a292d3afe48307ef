//! Games in which an agent might never arrive: needless calls, targets that pace or flee, and doors that stay shut.

use hampton::{Agent, Case, Cell, Map, Move, Position, Program, Reader, Rules, Trace};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::common::{Desk, Random, anywhere, at, case_of, random_case, repository, seeded};
use crate::games::{among, any_program, has_route, shipped};

/// With these shut, the dungeon has no route to 13,9.
pub const DOORS: [Position; 2] = [Position::new(14, 9), Position::new(14, 10)];

pub fn dungeon() -> Map {
    Reader::default().read(repository("maps/dungeon.tmx")).unwrap().map().clone()
}

pub fn room() -> Map {
    Map::from_fn(15, 11, |at| if at.x == 7 && (1..=9).contains(&at.y) { Cell::WALL } else { Cell::OPEN }).unwrap()
}

/// Each of these trees, with the guard and without.
fn shipped_agents(start: Position, goal: Position) -> impl Iterator<Item = Agent> {
    let agents = ["ranger", "scout", "tracker"].map(|name| Agent::new(&shipped(name), start, goal));
    agents.into_iter().flat_map(|agent| [agent.clone().guarded(), agent])
}

/// The cells that it stands on until it is told that it has arrived. `before` is called in each turn.
fn journey(mut agent: Agent, map: &Map, mut before: impl FnMut(&mut Agent, usize) -> Position) -> Vec<Position> {
    let mut path = vec![agent.position()];
    while path.len() < 5000 {
        let target = before(&mut agent, path.len() - 1);
        if agent.move_toward(map, target) == Move::Arrived {
            break;
        }
        path.push(agent.position());
    }
    path
}

fn open_cell(map: &Map, random: &mut Random) -> Position {
    std::iter::repeat_with(|| anywhere(map, random)).find(|&at| map.cell(at).is_open()).unwrap()
}

/// A call that should change nothing for an agent on its way to a target.
fn call_needlessly(agent: &mut Agent, call: usize) {
    match call {
        0 => agent.map_changed(),
        1 => agent.move_to(agent.position(), agent.heading()),
        _ => agent.load_state(&agent.save_state()).unwrap(),
    }
}

#[test]
fn needless_calls_in_every_turn_change_nothing() {
    let (random, map) = (&mut seeded(40), dungeon());
    for _ in 0..100 {
        let (start, goal) = (open_cell(&map, random), open_cell(&map, random));
        for agent in shipped_agents(start, goal) {
            let plain = journey(agent.clone(), &map, |_, _| goal);
            assert_eq!(plain.last(), Some(&goal));
            for call in 0..3 {
                let before = |agent: &mut Agent, _| {
                    call_needlessly(agent, call);
                    agent.set_goal(goal);
                    goal
                };
                assert_eq!(journey(agent.clone(), &map, before), plain, "{call} {start} {goal}");
            }
        }
    }
}

#[test]
fn a_target_that_paces_is_reached_about_as_soon_as_one_that_stands() {
    let games = [(dungeon(), at(18, 4), [at(2, 6), at(3, 6)], 26), (room(), at(5, 5), [at(9, 5), at(9, 6)], 18)];
    for ((map, start, cells, most), phase) in games.iter().flat_map(|game| [(game, 0), (game, 1)]) {
        for agent in shipped_agents(*start, cells[0]) {
            let path = journey(agent, map, |_, turn| cells[(turn + phase) % 2]);
            assert!(path.len() <= *most, "{path:?}");
        }
    }
}

#[test]
fn a_target_that_paces_does_not_wipe_the_trail_of_a_long_journey() {
    let maze = hampton::Family::Maze.generate(hampton::Size::new(41, 41).unwrap(), 5);
    let beside = hampton::Heading::ALL.map(|heading| maze.goal().step(heading));
    let cells = [maze.goal(), beside.into_iter().find(|&at| maze.map().cell(at).is_open()).unwrap()];
    let agent = Agent::new(&shipped("tracker"), maze.start(), maze.goal());
    let turns = journey(agent, maze.map(), |_, turn| cells[turn % 2]).len();
    assert!((128..5000).contains(&turns), "{turns}");
}

#[test]
fn an_agent_waits_at_a_door_that_stays_shut_and_goes_on_when_it_opens() {
    let (map, goal) = (dungeon(), at(13, 9));
    for mut agent in shipped_agents(at(2, 2), goal) {
        let mut turns_at_the_door = 0;
        for _ in 0..20_000 {
            assert!(matches!(agent.move_toward(&among(&map, &DOORS), goal), Move::Moved | Move::Waited));
            turns_at_the_door += usize::from(DOORS.iter().any(|door| door.distance(agent.position()) == 1));
        }
        assert!(turns_at_the_door > 14_000, "{turns_at_the_door}");
        assert!(journey(agent, &map, |_, _| goal).len() < 10);
    }
}

#[test]
fn an_agent_that_waits_at_a_door_soon_takes_a_new_way_that_it_is_told_of() {
    let (mut map, goal) = (dungeon(), at(13, 9));
    let mut agent = Agent::new(&shipped("ranger"), at(2, 2), goal).guarded();
    (0..20_000).for_each(|_| _ = agent.move_toward(&among(&map, &DOORS), goal));
    map.set(at(11, 9), Cell::OPEN);
    agent.map_changed();
    assert!((0..600).any(|_| agent.move_toward(&among(&map, &DOORS), goal) == Move::Arrived));
}

#[test]
fn a_new_order_is_obeyed_at_once() {
    let (random, map) = (&mut seeded(41), Map::new(200, 1, Cell::OPEN).unwrap());
    for mut agent in shipped_agents(at(100, 0), at(100, 0)) {
        for order in 0..30 {
            let target = at(if order % 2 == 0 { random.random_range(0..40) } else { random.random_range(160..200) }, 0);
            agent.move_toward(&map, target);
            assert_eq!(agent.goal(), target);
        }
    }
}

#[test]
fn an_agent_turns_to_a_target_in_plain_sight_whatever_came_before() {
    let (random, map) = (&mut seeded(35), Map::new(30, 1, Cell::OPEN).unwrap());
    for name in ["ranger", "scout", "tracker"].repeat(100) {
        let mut agent = Agent::new(&shipped(name), at(15, 0), at(15, 9)).guarded();
        (0..random.random_range(0..400)).for_each(|turn| _ = agent.move_toward(&map, at(15 + turn % 7, 9)));
        let x = agent.position().x;
        let target = at(if x < 3 || x < 27 && random.random() { x + 3 } else { x - 3 }, 0);
        let mut fresh = Agent::new(&shipped(name), agent.position(), target).guarded();
        fresh.move_to(agent.position(), agent.heading());
        let [turns, afresh] = [agent, fresh].map(|agent| journey(agent, &map, |_, _| target).len());
        assert!(turns <= afresh, "{name} {turns} {afresh}");
    }
}

/// How a target moves. It keeps to the cells that the agent can reach.
fn next_target(style: usize, route: &[Position], hunter: Position, case: &Case, random: &mut Random) -> Position {
    let (here, turn) = (route[route.len() - 1], route.len());
    let steps = hampton::Heading::ALL.map(|heading| here.step(heading));
    let steps: Vec<Position> = steps.into_iter().filter(|&at| case.map().cell(at).is_open()).chain([here]).collect();
    match style {
        // It paces to and fro over its first few steps, or leaps among them.
        0 if turn > 5 => route[(turn % 8).min(8 - turn % 8)],
        1 if turn > 30 => *route[..30].choose(random).unwrap(),
        2 => steps.into_iter().max_by_key(|at| at.distance(hunter)).unwrap(),
        _ => *steps.choose(random).unwrap(),
    }
}

#[test]
fn a_guarded_agent_gets_to_where_its_target_has_been_in_any_game() {
    let (random, mut games) = (&mut seeded(42), 0);
    for round in 0..4000 {
        let (program, case) = (any_program(random), random_case(random));
        let mut agent = Agent::new(&program, case.start(), case.goal()).guarded();
        let (mut route, pace) = (vec![case.goal()], random.random_range(1..4));
        let mut been = std::collections::HashSet::from([case.goal()]);
        let mut turn = |turn: usize| {
            if turn.is_multiple_of(pace) {
                route.push(next_target(round % 4, &route, agent.position(), &case, random));
                been.insert(route[route.len() - 1]);
            }
            match random.random_range(0..8) {
                call @ 0..3 => call_needlessly(&mut agent, call),
                3 => agent.forget_trail(),
                _ => {}
            }
            assert_ne!(agent.move_toward(case.map(), route[route.len() - 1]), Move::Unreachable, "{program} {case:?}");
            been.contains(&agent.position())
        };
        if has_route(&program, &case) {
            assert!((0..20_000).any(&mut turn), "{} {program} {case:?}", round % 4);
            games += 1;
        }
    }
    assert!(games > 2000);
}

#[test]
fn a_guarded_agent_catches_a_target_on_patrol() {
    let (random, mut slowest) = (&mut seeded(44), 0);
    for round in 0..3000 {
        let case =
            hampton::Family::STANDARD[round % 6].generate(hampton::Size::new(20, 20).unwrap(), round as u64 / 30);
        let program = if round % 2 == 0 { any_program(random) } else { shipped(["ranger", "scout"][round / 2 % 2]) };
        let mut route = vec![case.goal()];
        for _ in 0..random.random_range(1..12) {
            route.push(next_target(3, &route, case.start(), &case, random));
        }
        let lap: Vec<Position> = route.iter().chain(route[1..route.len() - 1].iter().rev()).copied().collect();
        let (mut agent, pace) = (Agent::new(&program, case.start(), case.goal()).guarded(), 1 + round % 5 / 4);
        let catches = |&turn: &usize| {
            agent.move_toward(case.map(), lap[turn / pace % lap.len()]);
            agent.position() == lap[turn / pace % lap.len()]
        };
        slowest = slowest.max((0..20_000).find(catches).unwrap_or_else(|| panic!("{program} {lap:?} {case:?}")));
    }
    assert!(slowest > 100);
}

#[test]
fn an_agent_keeps_up_with_a_target_that_marches_on() {
    let map = Map::new(2000, 1, Cell::OPEN).unwrap();
    for behind in 1..4 {
        let mut agent = Agent::new(&shipped("ranger"), at(0, 0), at(behind, 0)).guarded();
        assert!((0..1900).all(|turn| agent.move_toward(&map, at(behind + turn, 0)) == Move::Moved));
    }
}

#[test]
fn an_agent_that_waits_at_one_door_finds_another_that_opens() {
    let (map, doors) = (dungeon(), [at(7, 3), at(4, 5)]);
    for shut in doors {
        let mut agent = Agent::new(&shipped("ranger"), at(2, 2), at(13, 9)).guarded();
        (0..20_000).for_each(|_| _ = agent.move_toward(&among(&map, &doors), at(13, 9)));
        assert!((0..3000).any(|_| agent.move_toward(&among(&map, &[shut]), at(13, 9)) == Move::Arrived));
    }
}

#[test]
fn a_guarded_walk_is_the_very_walk_of_a_game() {
    let random = &mut seeded(43);
    for round in 0..3000 {
        let (program, case) = (any_program(random), random_case(random));
        let (agent, patience) = (Agent::new(&program, case.start(), case.goal()), round % 40);
        let (mut agent, rules) = match round % 3 {
            0 => (agent.guarded_after(patience), Rules::default().with_guard_patience(patience).unwrap()),
            _ => (agent.guarded(), Rules::default()),
        };
        let mut path = vec![case.start()];
        while let did @ (Move::Moved | Move::Waited) = agent.move_toward(case.map(), case.goal()) {
            path.extend((did == Move::Moved).then(|| agent.position()));
        }
        assert_eq!(Trace::new(&program, &case, rules).guarded().finish().path, path, "{program} {case:?}");
    }
}

#[test]
fn the_guard_leaves_the_way_to_a_near_target_to_the_tree() {
    let level = "......\n.SVVG.\n......";
    let wary = "(isEnemyAhead (isGoalAhead turnRight moveForward) (doBoth turnLeft moveForward))";
    let (case, desk) = (case_of(level), Desk::new());
    assert_eq!(
        desk.write("camp.txt", level).write("wary.tree", wary).json("run wary.tree camp.txt --guard")["cost"],
        5
    );
    let agent = Agent::new(&wary.parse().unwrap(), case.start(), case.start()).guarded();
    assert!(journey(agent, case.map(), |_, _| case.goal()).iter().all(|&at| case.map().cell(at) == Cell::OPEN));

    let shy: Program = "(isGoalAhead moveForward (doBoth turnLeft turnLeft))".parse().unwrap();
    let (lane, mut agent) = (Map::new(40, 1, Cell::OPEN).unwrap(), Agent::new(&shy, at(20, 0), at(23, 0)).guarded());
    (0..10).for_each(|turn| _ = agent.move_toward(&lane, at(22 + turn % 2, 0)));
    assert_eq!(agent.position(), at(10, 0));
}
