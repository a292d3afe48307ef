//! Definitions that take a built-in name, and helpers, which keep their names to their own file.

use hampton::{Action, NamedProgram, Node, Program, Rules, Words};
use serde_json::json;

use crate::common::{Desk, TINY, random_case, seeded};
use crate::evolution::results;

/// They shadow a sense that `isGoalWayAhead` names, an action, a group and a kind.
pub const SHADOWS: &str = "(helper isNarrow (and (wall 0 1) (wall 0 -1)))
(sense isVisitedAhead (or isNarrow (wall 2 0)))
(sense wait (wall 1 0))
(sense trail (not isVisitedAhead))
(sense water (water 1 0))
";
pub const SHADOWING_TREE: &str = "(wait (isGoalWayAhead (isVisitedAhead (water moveForward turnLeft) \
                                  (doBoth moveForward turnRight)) moveForward) (trail turnLeft turnRight))";

fn program(text: &str) -> Program {
    text.parse().unwrap()
}

fn assert_reads_back(program: &Program) {
    let named = NamedProgram::new("p", program.clone());
    assert_eq!(&named.to_tree().parse::<Program>().unwrap(), program);
    assert_eq!(serde_json::from_str::<NamedProgram>(&named.to_json()).unwrap(), named);
    assert_eq!(&serde_json::from_value::<Program>(json!(program)).unwrap(), program);
}

#[test]
fn a_shadowing_sense_has_the_users_meaning_and_the_built_in_senses_keep_theirs() {
    let text = format!("{SHADOWS}{SHADOWING_TREE}");
    let shadowing = program(&text);
    let renamed = program(&text.replace("isVisitedAhead", "a").replace("wait", "b").replace("trail", "c"));
    assert_reads_back(&shadowing);
    let random = &mut seeded(1);
    for _ in 0..300 {
        let case = random_case(random);
        assert_eq!(shadowing.walk(&case, Rules::default()).path, renamed.walk(&case, Rules::default()).path);
    }
}

#[test]
fn the_simplifier_knows_a_sense_by_its_definition_and_not_by_its_name() {
    let tree = "(isBlockedAhead1 (isFlagA moveForward turnRight) (isBlockedAhead2 turnRight turnLeft))";
    assert_eq!(program(tree).simplified().size(), 3);
    let shadowing = program(&format!("(sense isFlagA (water 1 0)) (sense isBlockedAhead2 (wall 0 1)) {tree}"));
    assert_eq!(shadowing.simplified(), shadowing);
}

#[test]
fn commands_take_a_shadowing_program_beside_one_that_has_the_built_in_meaning() {
    let desk = Desk::new();
    desk.write("my.words", SHADOWS).write("my.tree", SHADOWING_TREE).write("lane.txt", "S..G");
    desk.ok("export my.tree --words my.words -o my.json");
    let explained = desk.ok("explain my.json --maps lane.txt");
    assert!(explained.contains("(sense wait (wall 1 0))") && explained.contains("if wait:"), "{explained}");
    desk.ok("export my.json -o tree.svg");
    assert!(desk.read("tree.svg").contains("isVisitedAhead"));
    let cost = |line: &str| {
        desk.json(&format!("compare {line} --cases 20 --against none"))["results"][0]["total_cost"].clone()
    };
    assert_eq!(cost("ranger my.tree --words my.words"), cost("ranger"));
}

#[test]
fn a_run_evolves_with_the_users_meaning_alone_and_is_offered_no_helper() {
    let desk = Desk::new();
    desk.write("my.words", SHADOWS);
    let evolve = format!("evolve {TINY} --words my.words --senses isBlockedAhead1,isVisitedAhead,crowd,-water");
    let ran = desk.run(&format!("{evolve} --generations 8 --out whole"));
    assert!(ran.err.contains("3 senses of your own"), "{}", ran.err);
    desk.ok(&format!("{evolve} --generations 4 --out parts"));
    let checkpoint = desk.read("parts/checkpoint.json");
    assert!(checkpoint.contains("(isVisitedAhead ") && !checkpoint.contains("(isNarrow "));
    desk.ok("evolve --out parts --resume --generations 8");
    assert_eq!(results(&desk, "parts"), results(&desk, "whole"));
    assert_ne!(NamedProgram::load(desk.path("whole")).unwrap().program.memory(), "its trail");
}

#[test]
fn one_program_cannot_have_two_meanings_of_a_name() {
    let own = program(
        "(sense isGoalAhead (wall 1 0)) (sense wait (wall 2 0)) (isGoalAhead (wait turnLeft turnRight) turnLeft)",
    );
    for other in [
        "(isGoalAhead turnLeft turnRight)",
        "wait",
        "(sense away (not isGoalAhead)) (away turnLeft turnRight)",
        "(helper wait (wall 3 0)) (sense far wait) (far turnLeft turnRight)",
    ] {
        let other = program(other);
        let nodes = [&[Node::Ask("isFlagA".parse().unwrap())], own.nodes(), other.nodes()].concat();
        for mixed in [own.graft(4, &other), Program::join(nodes[0], &other, &own), Program::try_from(nodes)] {
            assert!(mixed.unwrap_err().message().contains("has two meanings"), "{other}");
        }
    }
    assert_reads_back(&own.graft(4, &program("(isGoalAheadLeft turnLeft turnRight)")).unwrap());

    let desk = Desk::new();
    desk.write("my.words", "(sense isFreshestAhead (not isGoalAhead))");
    let evolve = format!("evolve {TINY} --generations 1 --from tracker --words my.words");
    desk.refuses(&evolve, &["tracker", "isFreshestAhead has two meanings", "rename"]);
    desk.write("my.tree", "; mine\n(sense isGoalAhead (wall 1 0))\nturnLeft");
    desk.refuses("export my.tree --words my.words --to tree", &["my.tree:2:8", "isGoalAhead has two meanings"]);
}

#[test]
fn a_helper_serves_its_own_file_and_travels_with_the_programs_that_need_it() {
    let words = "(sense near (turned 1 close)) (helper close (wall 1 0)) (helper unused (wall 2 0))";
    let near = program(&format!("{words} (near turnLeft turnRight)"));
    assert_eq!(near.words().to_string(), "(helper close (wall 1 0))\n(sense near (turned 1 close))\n");
    assert_reads_back(&near);
    assert_eq!(words.parse::<Words>().unwrap().to_string().parse::<Words>().unwrap(), words.parse().unwrap());

    let desk = Desk::new();
    desk.write("my.words", words).write("asks.tree", "(close turnLeft turnRight)");
    desk.refuses("export asks.tree --words my.words --to tree", &["asks.tree:1:2", "is a helper", "(sense close"]);
    desk.write("names.tree", "(sense far (not close)) turnLeft");
    desk.refuses("export names.tree --words my.words --to tree", &["names.tree:1:17", "unknown sense"]);
    desk.refuses("evolve --words my.words --senses scout,close", &["unknown preset or sense"]);

    let private = program("(helper wait (wall 1 0)) (sense near wait) (near moveForward wait)");
    assert_eq!(private.nodes()[2], Node::Act(Action::Wait));
    assert_reads_back(&private);
}

#[test]
fn a_sense_may_be_called_helper() {
    let desk = Desk::new();
    let (words, tree) = ("(sense helper (wall 1 0))", "(helper moveForward turnLeft)");
    desk.write("my.words", words).write("my.tree", tree).write("my.trees", format!("{words}\n{tree}\n{tree}"));
    assert!(desk.ok("export my.tree --words my.words --to tree").contains(tree));
    assert_eq!(NamedProgram::load_all(desk.path("my.trees")).unwrap().len(), 2);

    let both: Words = "(sense helper (not open)) (helper open (not (wall 1 0)))".parse().unwrap();
    assert_reads_back(&program(&format!("{both}{tree}")));
}
