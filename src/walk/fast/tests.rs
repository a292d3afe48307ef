//! The fast evaluator against the reference, on every instruction set.

use rand::RngExt;

use super::layout::Answer;
use super::{Compiled, Course, Ending, Instructions, Layout};
use crate::map::{Case, Cell, Family, Map, Movement, Rules, Size, Terrain};
use crate::program::{Action, NamedProgram, Node, Program, Sense, Senses, Words};
use crate::seed::{self, Purpose, Random, pick};
use crate::task::{BuiltInTask, Game, Setup};
use crate::walk::{Look, Trace};

#[path = "../../../tests/all/random_words.rs"]
mod random_words;

/// Most of its moves look first, so that its walks last.
fn grow(words: &[Node], levels: usize, random: &mut Random) -> Vec<Node> {
    let of_kind =
        |terminal: bool| words.iter().copied().filter(|word| word.is_terminal() == terminal).collect::<Vec<_>>();
    let (action, function) = (*pick(&of_kind(true), random), *pick(&of_kind(false), random));
    match random.random_range(0..if levels == 0 { 2 } else { 12 }) {
        0 if action == Node::Act(Action::MoveAheadLeft) => {
            vec!["isBlockedAheadLeft".parse().unwrap(), action, Node::Act(Action::TurnRight)]
        }
        0 if action == Node::Act(Action::MoveAheadRight) => {
            vec!["isBlockedAheadRight".parse().unwrap(), action, Node::Act(Action::TurnLeft)]
        }
        0 => vec!["isBlockedAhead1".parse().unwrap(), Node::Act(Action::MoveForward), action],
        1 => vec![action],
        2 | 3 => [vec![Node::Both], grow(words, levels - 1, random), vec![action]].concat(),
        choice if choice < 6 || function == Node::Both => {
            [vec![Node::Both, action], grow(words, levels - 1, random)].concat()
        }
        _ => [vec![function], grow(words, levels - 1, random), grow(words, levels - 1, random)].concat(),
    }
}

fn nodes_of(senses: &str, words: &Words) -> Vec<Node> {
    senses.parse::<Senses>().unwrap().nodes(words)
}

/// Small generated maps with some of `terrain` strewn on them, and a case that starts on its goal.
fn cases(terrain: &Terrain, random: &mut Random) -> Vec<Case> {
    let size = Size::new(random.random_range(1..16), random.random_range(2..16)).unwrap();
    let mut cases: Vec<Case> =
        Family::STANDARD.iter().flat_map(|family| family.cases(size, terrain, 4, random)).collect();
    let kinds: Vec<Cell> = terrain.kinds().map(|kind| kind.cell).collect();
    for case in cases.iter_mut().filter(|_| !terrain.is_standard()) {
        let strewn =
            |at| if random.random_bool(0.15) && at != case.start { *pick(&kinds, random) } else { case.map.cell(at) };
        case.map = Map::of_size(size, strewn).into();
    }
    cases.push(cases[0].between(cases[0].start, cases[0].start));
    cases
}

/// Returns how many walks arrived.
fn assert_agreement(
    instructions: Instructions,
    program: &Program,
    layout: &std::sync::Arc<Layout>,
    cases: &[Case],
    random: &mut Random,
) -> usize {
    let rules = Rules::new(*pick(&[None, None, Some(9)], random), 2).unwrap().with_movement(layout.movement);
    let (course, compiled) = (Course::new(cases, rules, layout), Compiled::new(program, layout));
    let [attempts, portable] = [instructions, Instructions::PORTABLE].map(|instructions| {
        let mut attempts = course.attempts();
        compiled.walk_with(instructions, &course, &mut attempts, &mut []);
        attempts
    });
    assert_eq!(attempts, portable, "{program}");
    let (mut exact, mut looks) = (course.attempts(), vec![Look::default(); cases.len()]);
    super::Exact::new(program, layout).walk_with(instructions, &course, &mut exact, &mut looks);
    for (((attempt, exact), look), case) in attempts.iter().zip(&exact).zip(looks).zip(cases) {
        let walk = program.walk(case, rules);
        assert_eq!(look, Trace::new(program, case, rules).look(), "{program} {case:?}");
        assert_eq!((look.reversals, look.revisits), (walk.reversals(), walk.revisits()));
        let exact = crate::task::WalkSummary::of_exact(exact, program, case, 1.0, rules);
        assert_eq!(
            (exact.outcome, exact.moves, exact.turns, exact.cost, exact.end),
            (walk.outcome, walk.moves, walk.turns, walk.cost, walk.end()),
            "{program} {case:?}"
        );
        let totals = attempt.arrival().map(|tally| (tally.moves, tally.turns, tally.cost(rules).value()));
        assert_eq!(totals, walk.arrived().then_some((walk.moves, walk.turns, walk.cost)), "{program} {case:?}");
        let cells = walk.path.iter().collect::<rustc_hash::FxHashSet<_>>().len() as u32;
        assert!(attempt.cells.is_none_or(|counted| counted == cells || !walk.arrived()), "{program}");
        assert_eq!(Some(attempt.record), walk.path.iter().map(|at| at.distance(case.goal)).min(), "{program}");
    }
    attempts.iter().filter(|attempt| attempt.ending == Ending::Arrived && attempt.tally.moves > 0).count()
}

/// These shipped programs, but for those that the evaluator gives to the reference.
fn without_routes(names: impl Iterator<Item = &'static str>) -> Vec<Program> {
    names.map(|name| NamedProgram::shipped(name).unwrap().program).filter(|program| !program.has_routes()).collect()
}

fn check_built_in_senses(instructions: Instructions, thinning: usize) {
    let (random, none) = (&mut seed::stream(1, Purpose::Test, &[]), Words::default());
    let mut programs = without_routes(NamedProgram::shipped_names());
    for preset in ["hampton", "scout", "tracker", "scout,trail"].repeat(250 / thinning) {
        programs.push(Program::new(grow(&nodes_of(preset, &none), random.random_range(1..10), random)).unwrap());
    }
    // Programs of several blocks, up to more than a vector takes.
    let all = nodes_of("scout,trail", &none);
    let layout = Layout::new(Sense::built_in().iter().copied(), true, Movement::Four);
    for blocks in [2..3, 3..5, 5..17, 17..99].iter().cycle().take(40 / thinning) {
        let grown = std::iter::repeat_with(|| Program::new(grow(&all, 24, random)).ok()).flatten();
        programs.extend(grown.filter(|program| blocks.contains(&Compiled::new(program, &layout).blocks.len())).take(1));
    }
    let check =
        |program: &Program| assert_agreement(instructions, program, &layout, &cases(&none.terrain, random), random);
    assert!(programs.iter().map(check).sum::<usize>() > 1000 / thinning);

    let ways = nodes_of("ways,flags,isBlockedAhead1", &none);
    let check = |_| {
        let program = Program::new(grow(&ways, random.random_range(2..10), random)).unwrap();
        assert_agreement(instructions, &program, &layout, &cases(&none.terrain, random), random)
    };
    assert!((0..200 / thinning).map(check).sum::<usize>() > 100 / thinning);
}

fn check_random_definitions(instructions: Instructions, thinning: usize) {
    let (random, mut arrivals) = (&mut seed::stream(2, Purpose::Test, &[]), 0);
    for round in 0..120 / thinning {
        let words: Words = random_words::random_words(if round % 10 == 0 { 80 } else { 6 }, random).parse().unwrap();
        let movement = Movement::ALL[round % 3];
        let diagonal = if movement.has_diagonals() {
            ",moveAheadLeft,moveAheadRight,isBlockedAheadLeft,isBlockedAheadRight"
        } else {
            ""
        };
        let own = nodes_of(&format!("isBlockedAhead1,setFlagA,clearFlagA,setFlagB{diagonal}"), &words);
        for nodes in [&own, &own, &own, &nodes_of("scout,trail", &words)] {
            let program = Program::new(grow(nodes, random.random_range(2..12), random)).unwrap();
            let cases = cases(&words.terrain, random);
            let has_usual_prices = cases.iter().all(|case| case.map.has_usual_prices());
            let layout = Layout::new(nodes.iter().filter_map(|node| node.sense()), has_usual_prices, movement);
            arrivals += assert_agreement(instructions, &program.with_terrain(&words.terrain), &layout, &cases, random);
        }
    }
    assert!(arrivals > 400 / thinning, "{arrivals}");
}

fn check_diagonal_movements(instructions: Instructions, thinning: usize) {
    let (random, none) = (&mut seed::stream(3, Purpose::Test, &[]), Words::default());
    for movement in [Movement::Octile, Movement::King] {
        let mut programs = without_routes(NamedProgram::shipped_names_for(movement));
        for senses in ["diagonal", "tracker,diagonal", "scout,diagonal,-isNewAheadLeft"].repeat(150 / thinning) {
            programs.push(Program::new(grow(&nodes_of(senses, &none), random.random_range(1..10), random)).unwrap());
        }
        let layout = Layout::new(Sense::built_in().iter().copied(), true, movement);
        let check = |program| assert_agreement(instructions, program, &layout, &cases(&none.terrain, random), random);
        assert!(programs.iter().map(check).sum::<usize>() > 300 / thinning);
    }
}

/// The fast evaluator gives up where an agent would wait, so only its catches must agree.
fn check_chases(instructions: Instructions, thinning: usize) {
    let random = &mut seed::stream(4, Purpose::Test, &[]);
    let none = Words::default();
    let mut catches = 0;
    for &movement in Movement::ALL {
        let shipped = without_routes(NamedProgram::shipped_names_for(movement));
        let senses = if movement.has_diagonals() { "scout,trail,diagonal" } else { "scout,trail" };
        let layout = Layout::new(Sense::built_in().iter().copied(), true, movement);
        let rules = Rules::new(Some(400), 0).unwrap().with_movement(movement);
        for round in 0..120 / thinning {
            let grown = Program::new(grow(&nodes_of(senses, &none), random.random_range(1..10), random)).unwrap();
            let (program, size) = (shipped.get(round / 4).unwrap_or(&grown), Size::new(30, 24).unwrap());
            let cases: Vec<Case> =
                Family::STANDARD.iter().flat_map(|it| it.cases(size, &none.terrain, 3, random)).collect();
            let game = Game::new(BuiltInTask::Chase, *pick(&[0.0, 0.5, 0.9, 1.0], random), 1, round as u64).unwrap();
            let setups: Vec<Setup> = cases.iter().map(|case| Setup::new(game, case, rules)).collect();
            let course = Course::new(&cases, rules, &layout).chasing(setups.iter().map(|setup| &setup.route[..]));
            let mut attempts = course.attempts();
            Compiled::new(program, &layout).walk_with(instructions, &course, &mut attempts, &mut []);
            for (attempt, setup) in attempts.iter().zip(&setups) {
                let finish = setup.finishes(program, false)[0];
                let has_waited = u64::from(finish.turns) > finish.tally.moves;
                if attempt.ending == Ending::Arrived || !has_waited {
                    let caught = attempt.arrival().map(|tally| (tally.moves, tally.cost(rules)));
                    assert_eq!(caught, finish.arrived.then(|| (finish.turns.into(), finish.cost(rules))), "{program}");
                    catches += usize::from(finish.arrived);
                }
            }
        }
    }
    assert!(catches > 1000 / thinning, "{catches}");
}

/// With a `thinning` of N, there is one in N of the random programs.
fn check(name: &str, thinning: usize) {
    let instructions = Instructions::available().into_iter().find(|set| set.name == name);
    let instructions = instructions.unwrap_or_else(|| panic!("this processor does not have {name}"));
    check_built_in_senses(instructions, thinning);
    check_random_definitions(instructions, thinning);
    check_diagonal_movements(instructions, thinning);
    check_chases(instructions, thinning);
}

#[test]
fn the_portable_path_agrees_with_the_reference() {
    check("portable", 1);
}

#[test]
fn the_path_that_this_processor_uses_agrees_with_the_reference() {
    check(Instructions::best().name, 1);
}

#[test]
#[ignore = "needs a processor with AVX2"]
fn avx2_agrees_with_the_reference() {
    check("avx2", 1);
}

#[test]
#[ignore = "needs a processor with AVX-512"]
fn avx512_agrees_with_the_reference() {
    check("avx512", 1);
}

#[cfg(target_arch = "aarch64")]
#[test]
#[ignore = "a sample, for an emulator that is too slow for the whole test"]
fn neon_agrees_with_the_reference() {
    assert_eq!(Instructions::best().name, "neon");
    check("neon", 10);
}

#[test]
fn the_senses_of_scout_and_tracker_and_a_users_like_them_need_no_circuit() {
    let copies: Words =
        "(sense near (or (wall 2 0) (wall 1 0))) (sense dear (< 6 (penalty 1 0))) (sense old (not isFreshestLeft))"
            .parse()
            .unwrap();
    let senses = nodes_of("scout,trail", &copies).into_iter().filter_map(Node::sense);
    assert!(
        Layout::new(senses, true, Movement::Four).answers.values().all(|answer| matches!(answer, Answer::Lookup(_)))
    );
}
