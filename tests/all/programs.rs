//! Programs as text and JSON, and the simplifier.

use hampton::{NamedProgram, Node, Program, Rules, Sense, Senses};

use crate::common::{Desk, PRESETS, random_case, random_program, seeded};
use crate::random_words::random_words;
use crate::words::program_with;

/// A chain of questions down the yes branch.
pub fn deep(levels: usize) -> String {
    format!("{}moveForward{}", "(isBlockedAhead1 turnLeft ".repeat(levels - 1), ")".repeat(levels - 1))
}

#[test]
fn a_printed_tree_parses_back_as_itself() {
    let random = &mut seeded(1);
    for preset in PRESETS.repeat(200) {
        let program = random_program(preset, random);
        for text in [format!("{program}"), format!("{program:#}"), format!("{program}").to_uppercase()] {
            assert_eq!(text.parse::<Program>().unwrap(), program);
        }
    }
}

#[test]
fn a_mistake_has_its_line_column_and_fix() {
    for (text, place, words) in [
        ("(isBlokedAhead1 moveForward turnLeft)", (1, 2), "did you mean `isBlockedAhead1`"),
        ("; note\n(isGoalAhead moveForward)", (2, 25), "takes two children"),
        ("(isGoalAhead moveForward turnLeft turnLeft)", (1, 35), "a third"),
        ("(isGoalAhead moveForward turnLeft", (1, 1), "never closed"),
        ("moveForward)", (1, 12), "closes nothing"),
        ("moveForward turnLeft", (1, 13), ".trees"),
        (" (doBoth (doBoth turnLeft turnLeft) (doBoth turnLeft turnLeft))", (1, 2), "neither child"),
        ("", (1, 1), "no program"),
    ] {
        let error = text.parse::<Program>().unwrap_err();
        assert_eq!(error.line().zip(error.column()), Some(place), "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn the_deepest_program_survives_json_and_one_level_more_is_refused() {
    let (desk, named) = (Desk::new(), NamedProgram::new("deep", deep(1000).parse().unwrap()));
    assert_eq!(NamedProgram::load(desk.write("deep.json", named.to_json()).path("deep.json")).unwrap(), named);
    assert!(deep(1001).parse::<Program>().unwrap_err().message().contains("1000 levels"));
    assert!(deep(1_000_000).parse::<Program>().unwrap_err().message().contains("10000 nodes"));
}

#[test]
fn json_cannot_smuggle_in_an_illegal_tree() {
    for nodes in [r#"["doBoth", "turnLeft"]"#, r#"["turnLeft", "turnLeft"]"#, r#"["fly"]"#, "[]"] {
        let text = format!(r#"{{"format": "hampton-program", "version": 1, "name": "x", "nodes": {nodes}}}"#);
        Desk::new().write("x.json", text).refuses("export x.json --to tree", &["x.json:1:"]);
    }
}

#[test]
fn a_simplified_program_takes_the_same_path() {
    let (random, mut removed) = (&mut seeded(2), 0);
    for preset in PRESETS.repeat(1500) {
        let program = random_program(preset, random);
        let simple = program.simplified();
        removed += program.size() - simple.size();
        for _ in 0..4 {
            let case = random_case(random);
            let [before, after] = [&program, &simple].map(|program| program.walk(&case, Rules::default()));
            assert_eq!(before.arrived(), after.arrived(), "{program} and {simple}");
            assert!(before.path.starts_with(&after.path) || after.path.starts_with(&before.path), "{program}");
            assert!(!before.arrived() || (before.path == after.path && after.turns <= before.turns), "{program}");
        }
    }
    assert!(removed > 5000);
}

#[test]
fn the_simplifier_drops_a_question_that_an_earlier_answer_settles() {
    // After a yes to the first sense and a turn, the second has this answer.
    for (first, turn, second, answer) in [
        ("isBlockedAhead2", "", "isBlockedAhead5", true),
        ("isWaterAhead1", "", "isWaterAhead3", true),
        ("isEnemyAhead", "", "isBlockedAhead1", false),
        ("isCheaperRight", "turnRight", "isCheaperLeft", false),
        ("isGoalLeft", "turnRight", "isGoalBehind", true),
        ("isRecordAhead", "turnLeft", "isFreshestRight", true),
        ("isClearWayLeft", "", "isVisitedLeft", false),
        ("isGoalAheadLeft", "", "isGoalRight", false),
        ("(sense mine (and (water 0 1) (wall 1 0))) mine", "turnRight", "isRoughAhead", true),
    ] {
        let (definition, first) = first.rsplit_once(' ').unwrap_or(("", first));
        let tree = |then: &str| -> Program {
            let then = if turn.is_empty() { then.to_owned() } else { format!("(doBoth {turn} {then})") };
            format!("{definition} ({first} turnLeft {then})").parse().unwrap()
        };
        let simplified = tree(&format!("({second} moveForward wait)")).simplified();
        assert_eq!(simplified, tree(if answer { "wait" } else { "moveForward" }), "{first} and {second}");
    }
}

#[test]
fn a_program_simplifies_alike_whatever_its_thread_has_simplified_before() {
    let random = &mut seeded(3);
    let words = random_words(150, random);
    let programs: Vec<Program> = (0..60).map(|_| program_with(&words, random)).collect();
    let forwards: Vec<Program> = programs.iter().map(Program::simplified).collect();
    let backwards = std::thread::spawn(move || programs.iter().rev().map(Program::simplified).collect::<Vec<_>>());
    assert!(backwards.join().unwrap().iter().rev().eq(&forwards));
}

#[test]
fn a_built_in_sense_parses_from_its_name() {
    assert!(Sense::built_in().iter().all(|sense| sense.to_string().to_uppercase().parse().ok() == Some(*sense)));
    assert_eq!("isGaolAhead".parse::<Sense>().unwrap_err().help(), Some("did you mean `isGoalAhead`?"));
    assert!("isByWall".parse::<Sense>().is_err(), "the helpers of the ways are private");
}

#[test]
fn senses_add_and_remove_names_and_must_form_a_pathfinder() {
    let senses: Senses = "Scout,-flags,isFreshestAhead".parse().unwrap();
    let allows = |name: &str| senses.allows(name.parse::<Node>().unwrap());
    assert_eq!(["isAtRecord", "setFlagA", "isFreshestAhead", "isFreshestLeft"].map(allows), [true, false, true, false]);
    assert!("hampton,-moveForward".parse::<Senses>().unwrap_err().message().contains("moveForward"));
    assert_eq!("traker".parse::<Senses>().unwrap_err().help(), Some("did you mean `tracker`?"));
}

#[test]
fn shipped_programs_are_evolved_with_their_preset_or_labelled_hand_written() {
    for name in NamedProgram::shipped_names() {
        let named = NamedProgram::shipped(name).unwrap();
        assert_eq!(named.origin.is_none(), name.starts_with("hand-"), "{name}");
        assert!(name.parse::<hampton::Solver>().is_err());
        if let Some(origin) = named.origin {
            let senses: Senses =
                origin.command.split_once("--senses ").unwrap().1.split(' ').next().unwrap().parse().unwrap();
            assert_eq!(origin.engine, hampton::ENGINE_VERSION, "{name} must be evolved again");
            assert!(named.program.nodes().iter().all(|&node| senses.allows(node)), "{name}");
            assert!(origin.command.starts_with("hampton evolve") && !origin.command.contains("--from"));
        }
    }
}
