//! The rules of a walk, against an independent interpreter's results.

use hampton::{Action, Agent, Cell, Heading, Outcome, Program, Reader, Rules, Step, Trace};
use serde_json::{Value, json};

use crate::common::{at, case_of, repository};

#[test]
fn four_hundred_recorded_walks_match_in_every_field() {
    let lines = std::fs::read_to_string(repository("tests/data/walks.jsonl")).unwrap();
    assert_eq!(lines.lines().count(), 400);
    for line in lines.lines() {
        let expected: Value = serde_json::from_str(line).unwrap();
        let mut rules = Rules::default().with_turn_cost(expected["turn_cost"].as_u64().unwrap() as u32).unwrap();
        if let Some(moves) = expected["max_moves"].as_u64() {
            rules = rules.with_max_moves(moves).unwrap();
        }
        let level = Reader::default().parse("map.txt", expected["map"].as_str().unwrap().as_bytes()).unwrap();
        let case = level.case(None, serde_json::from_value(expected["goal"].clone()).unwrap(), rules).unwrap();
        let walk = expected["program"].as_str().unwrap().parse::<Program>().unwrap().walk(&case, rules);
        let mut found = json!(walk);
        (found["optimum"], found["end"]) =
            (json!(case.optimum(rules).map(|optimum| optimum as u64)), json!(walk.end()));
        for field in ["outcome", "moves", "turns", "cost", "score", "optimum", "end"] {
            assert_eq!(found[field], expected[field], "{field} of {line}");
        }
    }
}

#[test]
fn a_trace_gives_each_action_with_the_answers_before_it() {
    let (program, case) = ("(isBlockedAhead1 moveForward turnRight)".parse().unwrap(), case_of("SX\nG."));
    let mut trace = Trace::new(&program, &case, Rules::default());
    assert_eq!((trace.next().unwrap().action, trace.answers()), (Action::TurnRight, &[(0, true)][..]));
    assert_eq!((trace.next().unwrap().position, trace.answers()), (at(0, 1), &[(0, false)][..]));
    assert_eq!((trace.next(), trace.outcome()), (None, Some(Outcome::Arrived)));
}

#[test]
fn a_program_that_only_writes_flags_returns_from_a_step() {
    let program = "(isFlagA setFlagA clearFlagA)".parse().unwrap();
    assert_eq!(Agent::new(&program, at(0, 0), at(3, 0)).step(&|_| Cell::OPEN), Step::Stopped(Outcome::Stuck));
}

#[test]
fn an_agent_that_forgets_its_trail_knows_only_the_cell_that_it_stands_on() {
    // It steps onto new ground, and otherwise turns.
    let program = "(isVisitedAhead moveForward turnLeft)".parse().unwrap();
    let (world, mut agent) = (|_| Cell::OPEN, Agent::new(&program, at(0, 0), at(9, 9)));
    assert_eq!([agent.step(&world), agent.step(&world)], [Step::Forward; 2]);
    agent.move_to(at(2, 0), Heading::West);
    assert_eq!(agent.clone().step(&world), Step::TurnLeft);
    agent.forget_trail();
    assert_eq!(agent.step(&world), Step::Forward);
    agent.move_to(at(1, 0), Heading::East);
    assert_eq!(agent.step(&world), Step::TurnLeft, "the cell where it forgot still counts");
}

#[test]
fn an_agent_senses_a_goal_that_is_further_off_than_an_i32_holds() {
    use hampton::{Agent, Cell, Position, Step};

    let program = "(isGoalAhead turnLeft moveForward)".parse().unwrap();
    let mut agent = Agent::new(&program, Position::new(-2_000_000_000, 0), Position::new(2_000_000_000, 0));
    assert_eq!(agent.step(&|_| Cell::OPEN), Step::Forward);
}
