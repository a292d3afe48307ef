//! What an exported file has, and what it is called.

use std::fmt::Write;

use hampton::{Language, NamedProgram, SourceOptions};

use super::agents;
use crate::common::Desk;

fn named(text: &str) -> NamedProgram {
    NamedProgram::new("small", text.parse().unwrap())
}

#[test]
fn only_the_senses_and_memory_that_a_tree_uses_are_written() {
    for &language in Language::ALL {
        let source = named("(isBlockedAhead1 moveForward turnLeft)").to_source(language, false).to_lowercase();
        let is_written = |word: &&str| source.replace('_', "").contains(word);
        assert!(
            source.contains("south") && !["drift", "flaga", "guarding", "sweep"].iter().any(is_written),
            "{source}"
        );
    }
}

#[test]
fn source_code_has_the_guard_unless_that_is_left_out() {
    let (desk, has_guard) = (Desk::new(), |source: String| source.contains("It has the guard"));
    let usual = desk.ok("export ranger --to python");
    assert!(usual.lines().count() <= 1300, "{}", usual.lines().count());
    assert_eq!(usual, desk.ok("export ranger --to python --guard"));
    assert!(has_guard(usual) && !has_guard(desk.ok("export ranger --to python --no-guard")));
    assert!(has_guard(named("turnLeft").to_source_with(Language::Lua, &SourceOptions::default()).unwrap()));
    desk.refuses("export ranger --to python --no-guard --guard-patience 5", &["--no-guard"]);
    desk.refuses("export ranger --to dot --guard", &["guard", "source code"]);
}

#[test]
fn several_programs_share_one_runtime_and_keep_their_own_prices() {
    let desk = Desk::new();
    desk.write("fish.tree", "(terrain water \"~\" 0) moveForward")
        .write("2 cats.tree", "(terrain water \"~\" wall) turnLeft");
    let source = desk.shell("hampton export fish.tree '2 cats.tree' scout scout --to python").output().unwrap().stdout;
    let source = String::from_utf8(source).unwrap();
    assert_eq!(source.matches("def move_toward").count(), 1);
    for line in ["FISH = 0", "TREE_2_CATS = 1", "SCOUT_2 = 3", "WATER_PENALTY = (0, BLOCKED, 5, 5)", "Brain.FISH)"] {
        assert!(source.contains(line), "{line}: {source}");
    }
    desk.refuses("export fish.tree scout --to json", &["second program", "source code"]);
    desk.refuses("export scout fish.tree --to c -o fish.tree", &["is an input"]);
}

#[test]
fn two_programs_of_one_file_may_give_one_symbol_to_two_kinds() {
    let program = |kind: &str| {
        let words = format!("(terrain {kind} \"*\" 9) (helper near (or ({kind} 1 0) ({kind} 2 0)))");
        named(&format!("{words} (sense isNear (and (wall 0 1) (turned 1 near))) (isNear moveForward turnLeft)"))
    };
    let source = SourceOptions::default().source(&[program("lava"), program("ice")], Language::Python).unwrap();
    assert!(["LAVA", "ICE"].iter().all(|kind| source.contains(&format!("(facing, 2, 0) == {kind}"))), "{source}");
}

#[test]
fn a_kind_has_one_constant_in_every_file() {
    for words in ["(terrain lava \"*\" wall)", "(terrain ice \"i\" 1) (terrain Lava \"%\" 40)"] {
        let source = named(&format!("{words} moveForward")).to_source(Language::Python, true);
        assert!(source.contains("\nLAVA = -12792899\n"), "{source}");
    }
}

#[test]
fn a_sense_may_have_the_name_of_any_member() {
    let plain = NamedProgram::shipped("ranger").unwrap().to_source(Language::Python, true);
    let words = plain.split(|c: char| !c.is_ascii_lowercase() && c != '_').filter_map(|word| word.strip_prefix('_'));
    let questions = words.filter(|word| ["is_", "has_"].iter().any(|start| word.starts_with(start)));
    for name in questions.collect::<std::collections::BTreeSet<_>>() {
        let source = named(&format!("(sense {name} (wall 1 0)) ({name} moveForward turnLeft)"))
            .to_source(Language::Python, true);
        let is_field = source.contains(&format!("self._{name} = "));
        assert!(source.matches(&format!("def _{name}(")).count() + usize::from(is_field) <= 1, "{name}");
    }
    assert!(plain.contains("self._has_way = "));
}

#[test]
fn a_name_is_a_class_in_every_language_or_is_refused() {
    let export = |language, name: &str| {
        let mut options = SourceOptions::default();
        options.name = Some(name.to_owned());
        NamedProgram::shipped("scout").unwrap().to_source_with(language, &options)
    };
    for &language in Language::ALL {
        let source = export(language, "cave-troll").unwrap();
        assert!(source.contains("CaveTroll") && !source.contains("Agent"), "{source}");
        for wrong in ["", "9lives", "a;b", "trøll", "Step", "Move", "Math"] {
            assert!(export(language, wrong).is_err(), "{wrong}");
        }
        for engines in ["Skeleton", "Tree", "Timer", "Node2D", "AudioStreamPlayer"] {
            assert_eq!(export(language, engines).is_err(), language == Language::GdScript, "{engines}");
        }
    }
    Desk::new().refuses("export scout --to dot --name Troll", &["name", "source code"]);
}

#[test]
fn a_turned_sense_is_a_call_of_the_one_that_it_turns() {
    let tests = (0..999).map(|number| format!("(< (penalty {} {}) {number})", number % 8, number % 5));
    let (mut words, mut tree) = (format!("(helper wide (or {}))", tests.collect::<String>()), "moveForward".to_owned());
    for number in 0..300 {
        let turned = format!("(turned {} {})", number % 4, ["wide", "(mirrored wide)"][number % 7 % 2]);
        write!(words, "(sense is{number} (and (wall {} 0) {turned}))", number % 8).unwrap();
        tree = format!("(is{number} {tree} turnLeft)");
    }
    assert_eq!(named(&(words + &tree)).to_source(Language::Python, true).matches("< 998").count(), 1);
}

#[test]
fn no_line_is_too_long_for_a_linter() {
    // The summary may have a long command in it.
    let agents = agents().into_iter().map(|(named, guarded)| (NamedProgram::new("agent", named.program), guarded));
    let (programs, guards): (Vec<_>, Vec<_>) = agents.unzip();
    for &language in Language::ALL {
        let alone = programs.iter().zip(&guards).map(|(named, &guarded)| named.to_source(language, guarded));
        for source in alone.chain([SourceOptions::default().source(&programs[..24], language).unwrap()]) {
            assert_eq!(source.lines().find(|line| line.len() > 120), None);
        }
    }
}
