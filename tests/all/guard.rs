//! A guarded agent arrives exactly where a route exists.

use hampton::{Agent, Case, Cell, Heading, Map, Outcome, Rules, Step, Trace};
use rand::RngExt;

use crate::common::{PRESETS, anywhere, at, case_of, random_case, random_program, seeded};

fn finish(agent: &mut Agent, map: &Map) -> Outcome {
    let stop = |_| if let Step::Stopped(outcome) = agent.step(map) { Some(outcome) } else { None };
    (0..1_000_000).find_map(stop).expect("a guarded agent stops")
}

fn right_ending(agent: &Agent, map: &Map) -> Outcome {
    let case = Case::new(map.clone(), agent.position(), agent.goal());
    if case.is_ok_and(|case| case.optimum(Rules::default()).is_some()) {
        Outcome::Arrived
    } else {
        Outcome::Unreachable
    }
}

#[test]
fn any_guarded_program_arrives_exactly_where_there_is_a_route() {
    let (random, mut unreachable) = (&mut seeded(3), 0);
    for preset in PRESETS.repeat(2000) {
        let (program, case) = (random_program(preset, random), random_case(random));
        let has_route = case.optimum(Rules::default()).is_some();
        let walk = Trace::new(&program, &case, Rules::default()).guarded().finish();
        assert_eq!(walk.outcome, if has_route { Outcome::Arrived } else { Outcome::Unreachable }, "{program} {case:?}");
        unreachable += usize::from(!has_route);
    }
    assert!(unreachable > 500);
}

#[test]
fn it_still_does_after_the_goal_the_agent_or_a_wall_has_moved() {
    let random = &mut seeded(4);
    for preset in PRESETS.repeat(2000) {
        let (program, case) = (random_program(preset, random), random_case(random));
        let (mut agent, mut map) = (Agent::new(&program, case.start(), case.goal()).guarded(), case.map().clone());
        for _ in 0..3 {
            (0..random.random_range(0..400)).for_each(|_| _ = agent.step(&map));
            let spot = anywhere(&map, random);
            match random.random_range(0..3) {
                0 => agent.set_goal(spot),
                1 if map.cell(spot).is_open() => agent.move_to(spot, Heading::North),
                _ if spot != agent.position() => {
                    map.set(spot, if map.cell(spot).is_open() { Cell::WALL } else { Cell::OPEN });
                    agent.map_changed();
                }
                _ => {}
            }
        }
        let expected = right_ending(&agent, &map);
        assert_eq!(finish(&mut agent, &map), expected, "{program} {case:?}");
    }
}

#[test]
fn a_chase_reaches_a_place_where_the_target_has_been_however_often_it_moves() {
    let (random, mut chases) = (&mut seeded(5), 0);
    for preset in PRESETS.repeat(500) {
        let (program, case) = (random_program(preset, random), random_case(random));
        let (haunts, pace) = ([case.goal(), anywhere(case.map(), random)], random.random_range(1..20));
        let mut agent = Agent::new(&program, case.start(), case.goal()).guarded();
        if haunts
            .iter()
            .all(|&haunt| right_ending(&Agent::new(&program, case.start(), haunt), case.map()) == Outcome::Arrived)
        {
            let reaches = (0..1_000_000).any(|tick| {
                agent.chase(haunts[tick / pace % 2]);
                agent.step(case.map());
                haunts.contains(&agent.position())
            });
            assert!(reaches, "{program} {case:?}");
            chases += 1;
        }
    }
    assert!(chases > 300);
}

#[test]
fn a_chase_goes_on_when_the_target_comes_out_of_a_place_with_no_route() {
    let (program, case) = ("turnLeft".parse().unwrap(), case_of("SXG....\n.XXXXX.\n...X..."));
    let mut agent = Agent::new(&program, case.start(), case.goal()).guarded();
    assert_eq!(finish(&mut agent, case.map()), Outcome::Unreachable);
    agent.chase(at(2, 2));
    assert_eq!((finish(&mut agent, case.map()), agent.position()), (Outcome::Arrived, at(2, 2)));
}

#[test]
fn a_goal_in_a_wall_or_off_the_map_is_unreachable() {
    let (program, case) = ("turnLeft".parse().unwrap(), case_of("S..\n.X.\n..G"));
    for goal in [at(1, 1), at(40, -7)] {
        assert_eq!(finish(&mut Agent::new(&program, case.start(), goal).guarded(), case.map()), Outcome::Unreachable);
    }
}

#[test]
fn a_guarded_walk_keeps_a_limit_on_moves_that_is_given() {
    let (program, case) = ("moveForward".parse().unwrap(), case_of("S.X.\n...G"));
    let walk = Trace::new(&program, &case, Rules::default().with_max_moves(3).unwrap()).guarded().finish();
    assert_eq!((walk.outcome, walk.moves, walk.takeovers), (Outcome::Exhausted, 3, 2));
}
