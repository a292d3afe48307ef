//! The fast evaluator against the reference, for every preset and instruction set.

use rand::RngExt;

use super::{Attempt, Compiled, Course, Ending, Instructions};
use crate::map::{Case, Family, Rules, Size};
use crate::program::{Action, NamedProgram, Node, Program, Question, Senses};
use crate::seed::{self, Purpose, Random, pick};

/// Most of its moves look first, so that its walks last.
fn grow(words: &[Node], levels: usize, random: &mut Random) -> Vec<Node> {
    let of_kind =
        |terminal: bool| words.iter().copied().filter(|word| word.is_terminal() == terminal).collect::<Vec<_>>();
    let (action, function) = (*pick(&of_kind(true), random), *pick(&of_kind(false), random));
    match random.random_range(0..if levels == 0 { 2 } else { 12 }) {
        0 => vec![Node::Ask(Question::BlockedAhead1), Node::Act(Action::MoveForward), action],
        1 => vec![action],
        2 | 3 => [vec![Node::Both], grow(words, levels - 1, random), vec![action]].concat(),
        choice if choice < 6 || function == Node::Both => {
            [vec![Node::Both, action], grow(words, levels - 1, random)].concat()
        }
        _ => [vec![function], grow(words, levels - 1, random), grow(words, levels - 1, random)].concat(),
    }
}

#[test]
fn it_agrees_with_the_reference() {
    let random = &mut seed::stream(1, Purpose::Test, &[]);
    let mut programs: Vec<Program> =
        NamedProgram::shipped_names().map(|name| NamedProgram::shipped(name).unwrap().program).collect();
    for preset in ["hampton", "scout", "tracker", "scout,trail"].repeat(250) {
        let senses: Senses = preset.parse().unwrap();
        programs.push(Program::new(grow(senses.nodes(), random.random_range(1..10), random)).unwrap());
    }
    // Programs of several blocks, up to more than AVX2 takes.
    let all: Senses = "scout,trail".parse().unwrap();
    for blocks in [2, 3, 4, 5].repeat(10) {
        let grown = std::iter::repeat_with(|| Program::new(grow(all.nodes(), 14, random)).unwrap());
        programs.extend(grown.filter(|program| Compiled::new(program).blocks.len() == blocks).take(1));
    }
    let mut arrivals = 0;
    for program in programs {
        let size = Size::new(random.random_range(1..16), random.random_range(2..16)).unwrap();
        let mut cases: Vec<Case> = Family::STANDARD.iter().flat_map(|family| family.cases(size, 4, random)).collect();
        cases.push(cases[0].between(cases[0].goal, cases[0].goal));
        let rules = Rules::new(*pick(&[None, None, Some(9)], random), 2).unwrap();
        let (course, compiled) = (Course::new(&cases, rules), Compiled::new(&program));
        let walk_all = |instructions| {
            let mut attempts: Vec<Attempt> = (0..cases.len()).map(|case| course.attempt(case)).collect();
            compiled.walk_with(instructions, &course, &mut attempts);
            attempts
        };
        let portable = walk_all(Instructions::PORTABLE);
        for instructions in Instructions::available() {
            assert_eq!(walk_all(instructions), portable, "{} on {program}", instructions.name);
        }
        for (attempt, case) in portable.iter().zip(&cases) {
            let walk = program.walk(case, rules);
            let totals = attempt.arrival().map(|tally| (tally.moves, tally.turns, tally.cost(rules)));
            assert_eq!(totals, walk.arrived().then_some((walk.moves, walk.turns, walk.cost)), "{program} {case:?}");
            assert_eq!(Some(attempt.record), walk.path.iter().map(|at| at.distance(case.goal)).min(), "{program}");
            arrivals += usize::from(attempt.ending == Ending::Arrived && walk.moves > 0);
        }
    }
    assert!(arrivals > 1000, "{arrivals}");
}
