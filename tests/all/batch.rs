//! The batch evaluator, and building trees.

use hampton::{Action, Movement, Node, Program, Rules, Walks};

use crate::common::{PRESETS, case_of, random_case, random_program, seeded};

#[test]
fn every_walk_of_a_batch_has_the_figures_of_the_reference() {
    let random = &mut seeded(1);
    let limited = Rules::default().with_max_moves(30).and_then(|rules| rules.with_turn_cost(2)).unwrap();
    let mut outcomes = std::collections::BTreeSet::new();
    for rules in [Rules::default(), limited, Rules::default().with_movement(Movement::Octile)] {
        let mut programs: Vec<Program> = (0..90).map(|number| random_program(PRESETS[number % 3], random)).collect();
        programs.push(hampton::NamedProgram::shipped("tracker").unwrap().program);
        programs.push(programs[0].clone());
        let cases: Vec<_> = (0..40).map(|_| random_case(random)).collect();
        let walks = Walks::of(&programs, &cases, rules).unwrap();
        assert_eq!(walks.summaries().len(), programs.len() * cases.len());
        for (number, summary) in walks.summaries().iter().enumerate() {
            let (program, case) = (&programs[number / cases.len()], &cases[number % cases.len()]);
            assert_eq!((summary.program, summary.case), (number / cases.len(), number % cases.len()));
            let walk = program.walk(case, rules);
            let nearest = walk.path.iter().map(|at| at.distance(case.goal())).min().unwrap();
            assert_eq!(
                (summary.outcome, summary.moves, summary.turns, summary.cost, summary.end, summary.nearest),
                (walk.outcome, walk.moves, walk.turns, walk.cost, walk.end(), nearest),
                "{program}"
            );
            assert_eq!(Some(summary.optimum).filter(|optimum| optimum.is_finite()), case.optimum(rules));
            assert_eq!(summary.efficiency > 0.0, walk.arrived());
            assert_eq!(walks.replay(number), walk);
            outcomes.insert(walk.outcome.name());
        }
    }
    assert!(outcomes.len() >= 4, "{outcomes:?}");
}

#[test]
fn reversals_and_revisits_are_counted() {
    let shuttle: Program = "(isBlockedAhead1 moveForward (doBoth turnLeft turnLeft))".parse().unwrap();
    let walks =
        Walks::of(&[shuttle], &[case_of("S..\nXXX\nG..")], Rules::default().with_max_moves(3).unwrap()).unwrap();
    assert_eq!(walks.measure(|walk| (walk.moves, walk.reversals(), walk.revisits())), [(3, 1, 1)]);
}

#[test]
fn a_cut_grafts_back_and_illegal_trees_are_refused() {
    let random = &mut seeded(2);
    for tree in (0..30).map(|_| random_program("scout", random)) {
        assert!((0..tree.size()).all(|root| tree.graft(root, &tree.cut(root).unwrap()).unwrap() == tree));
        assert!(tree.cut(tree.size()).is_err());
    }
    let step = Program::from(Action::MoveForward);
    let branch = Program::join("isBlockedAhead1".parse().unwrap(), &step, &step).unwrap();
    assert!(Program::join(Node::Both, &branch, &branch).unwrap_err().message().contains("doBoth"));
    assert!(Program::join(Node::Act(Action::TurnLeft), &step, &step).unwrap_err().message().contains("action"));
}
