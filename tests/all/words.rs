//! Users' own senses and terrain.

use hampton::{Case, Cell, Map, NamedProgram, Program, Reader, Rules, RunFolder, Settings, Words};
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use crate::common::{Desk, Ran, Random, TINY, at, random_case, random_program, seeded};
use crate::evolution::results;
use crate::map_formats::tiled;
use crate::random_words::random_words;

const LIGHT: &str = r#"(terrain torchlight "*" 30)     ; a new kind
(terrain water "~" wall)
(sense isLitAhead (or (torchlight 1 0) (torchlight 2 0)))
(sense isNiche (and (wall 2 0) (wall 1 -1) (wall 1 1) (not isGoalAhead)))
"#;
const HALL: &str = "S.**....\n..**.~~.\n.......G\n";
const SHY: &str =
    "(isLitAhead (isBlockedAhead1 moveForward turnLeft) (doBoth turnRight (doBoth moveForward turnLeft)))";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("light.words", LIGHT)
        .write("hall.txt", HALL)
        .write("shy.tree", SHY)
        .write("own.tree", format!("{LIGHT}{SHY}"));
    desk
}

/// A random tree in which most questions are among `definitions`, which come before it.
pub fn program_with(definitions: &str, random: &mut Random) -> Program {
    let own: Vec<&str> =
        definitions.lines().filter_map(|line| line.strip_prefix("(sense ")?.split(' ').next()).collect();
    let tree = random_program("scout,trail", random).to_string();
    let renamed = |word: &str| match word.strip_prefix("(is") {
        Some(name) if name != "BlockedAhead1" && random.random_bool(0.8) => format!("({}", own.choose(random).unwrap()),
        _ => word.to_owned(),
    };
    format!("{definitions}{}", tree.split(' ').map(renamed).collect::<Vec<_>>().join(" ")).parse().unwrap()
}

/// A random case with the kinds of `random_words` on it, at prices that no program has.
pub fn case_with_kinds(random: &mut Random) -> Case {
    let (case, words) =
        (random_case(random), r#"(terrain class "*" 1) (terrain left "≈" 2)"#.parse::<Words>().unwrap());
    let kinds = ["class", "left"].map(|kind| words.cell(kind).unwrap());
    let cell = |at| {
        if at != case.start() && random.random_bool(0.12) {
            *kinds.choose(random).unwrap()
        } else {
            case.map().cell(at)
        }
    };
    Case::new(Map::from_fn(case.map().width(), case.map().height(), cell).unwrap(), case.start(), case.goal()).unwrap()
}

/// The answer to a condition at `S`, facing east.
fn answer(condition: &str, map: &str) -> bool {
    let program: Program = format!("{LIGHT}(sense it {condition}) (it turnLeft turnRight)").parse().unwrap();
    let level = Reader::default().with_words(&program.words()).parse("m.txt", map.as_bytes()).unwrap();
    let case = level.case(None, None, Rules::default()).unwrap();
    hampton::Trace::new(&program, &case, Rules::default()).next().unwrap().action == hampton::Action::TurnRight
}

#[test]
fn each_primitive_means_what_the_manual_says() {
    let map = "X.3..\n.S~*V\n.7*.G\n...X.";
    let yes = "(wall -1 -1)|(wall 0 -2)|(wall 1 0)|(water 1 0)|(torchlight 2 0)|(torchlight 1 1)|(enemy 3 0)|(wall 8 -8)|\
               (< (penalty 1 -1) (penalty 0 1))|(< 29 (penalty 2 0))|(< 1000000 (penalty 1 0))|(ray water 3 0)|(ray wall 2 2)|\
               (ray torchlight 3 3)|(< 0 (visits 0 0))|(< fewestVisits 1)|(< (distance 3 1) 1)|(< 3 record)|\
               (< 0 (toward 1 -2))|(not (flag A))|(or isFlagB isGoalAhead)|(and isLitAhead)";
    let no = "(wall 1 -1)|(water 2 0)|(torchlight 1 -1)|(< 30 (penalty 2 0))|(< (penalty 1 0) (penalty -1 -1))|(ray torchlight 3 0)|\
              (ray wall 0 2)|(< 0 (visits -1 0))|(< (distance 0 0) 4)|(< 4 record)|(< 0 (toward 1 -3))|(flag b)|isNiche";
    for (conditions, expected) in [(yes, true), (no, false)] {
        conditions.split('|').for_each(|condition| assert_eq!(answer(condition, map), expected, "{condition}"));
    }
}

#[test]
fn sums_minima_turns_and_mirror_images_mean_what_the_manual_says() {
    let map = "XXXX\nS23X\n7..G";
    let equals =
        |number: &str, value: i32| answer(&format!("(and (< {} {number}) (< {number} {}))", value - 1, value + 1), map);
    assert!(equals("(+ (penalty 1 0) (penalty 2 0) 4)", 9) && equals("(min (penalty 3 0) (penalty 0 1) 8)", 7));
    assert!(!answer("(< (+ (penalty 1 0) (penalty 3 0)) (penalty 3 0))", map));
    assert!(!answer("(< (penalty 3 0) (+ (penalty 3 0) (penalty 0 -1) 5))", map));
    assert!(
        answer("(turned -1 (wall 1 0))", map)
            && answer("(turned 3 (wall 1 0))", map)
            && !answer("(turned 1 (wall 1 0))", map)
    );
    assert!(answer("(mirrored isBlockedRight)", map) && !answer("(mirrored isGoalRight)", map));
}

#[test]
fn a_program_with_random_definitions_reads_back_and_simplifies_to_its_equal() {
    let (random, mut removed) = (&mut seeded(12), 0);
    for _ in 0..2500 {
        let program = program_with(&random_words(4, random), random);
        let named = NamedProgram::new("p", program.clone());
        assert_eq!(format!("{program:#}").parse::<Program>().unwrap(), program);
        assert_eq!(serde_json::from_str::<NamedProgram>(&named.to_json()).unwrap(), named);
        assert_eq!(serde_json::from_value::<Program>(json!(program)).unwrap(), program);
        let simple = program.simplified();
        removed += program.size() - simple.size();
        for _ in 0..4 {
            let case = case_with_kinds(random);
            let [before, after] = [&program, &simple].map(|program| program.walk(&case, Rules::default()));
            assert_eq!(before.arrived(), after.arrived(), "{program} and {simple}");
            assert!(before.path.starts_with(&after.path) || after.path.starts_with(&before.path), "{program}");
        }
    }
    assert!(removed > 2500);
}

#[test]
fn the_simplifier_reads_facts_from_a_definition() {
    let simplified = |tree: &str| {
        format!("{LIGHT}(sense lit (torchlight 0 1)) {tree}").parse::<Program>().unwrap().simplified().size()
    };
    assert_eq!(simplified("(isNiche turnLeft (isGoalAhead moveForward turnRight))"), 3);
    assert_eq!(simplified("(isLitAhead (doBoth turnLeft (lit moveForward turnRight)) turnLeft)"), 5);
    assert_eq!(simplified("(isLitAhead (doBoth moveForward (lit moveForward turnRight)) turnLeft)"), 7);
}

#[test]
fn every_command_takes_words_and_a_program_that_has_them_needs_no_file() {
    let desk = desk();
    let walk = desk.json("run shy.tree hall.txt --words light.words");
    assert_eq!(walk["optimum"], 9);
    desk.ok("export shy.tree --words light.words -o shy.json");
    assert!(desk.read("shy.json").contains("(sense isLitAhead") && !desk.read("shy.json").contains("isNiche"));
    for program in ["own.tree", "shy.json", "own.tree --words light.words"] {
        assert_eq!(desk.json(&format!("run {program} hall.txt")), walk, "{program}");
    }
    assert_eq!(desk.json("solve bfs hall.txt --words light.words --goal 4,0")["cost"], 64);
    assert_eq!(desk.json("map show hall.txt --words light.words")["kinds"], json!({ "torchlight": 4 }));
    assert_eq!(desk.ok("map convert hall.txt --words light.words"), HALL);
    assert_eq!(desk.json("verify shy.json hall.txt --guard")["cases"], 22 * 21);
    assert_eq!(desk.json("explain shy.json --maps hall.txt")["senses"], json!(["isBlockedAhead1", "isLitAhead"]));
    desk.ok("hardest shy.json --iterations 300 -o trap.txt --picture trap.svg");
    assert_ne!(desk.json("run shy.json trap.txt")["optimum"], Value::Null);
    desk.ok("run shy.json hall.txt --picture walk.svg");
    assert!(desk.read("walk.svg").contains("torchlight at penalty 30"));
    desk.write("all.trees", format!("{LIGHT}\n{SHY}\n(sense near (wall 1 0)) (near moveForward turnLeft)"));
    assert_eq!(desk.json("compare all.trees --maps hall.txt --against none")["results"][1]["name"], "all:7");
    desk.refuses("run shy.tree hall.txt", &["shy.tree:1:2", "isLitAhead", "words file"]);
    desk.refuses("export shy.tree --words light.words --to tree -o light.words", &["is an input"]);
}

#[test]
fn a_run_keeps_its_words_and_resumes_and_repeats_with_no_file() {
    let desk = desk();
    let evolve = format!(
        "evolve hall.txt {TINY} --words light.words --senses isLitAhead,isBlockedAhead1,isGoalAhead,-isNiche --islands 2"
    );
    let whole = desk.json(&format!("{evolve} --generations 14 --out whole"));
    desk.ok(&format!("{evolve} --generations 5 --out parts"));
    let checkpoint = desk.read("parts/checkpoint.json");
    assert!(checkpoint.contains("(isLitAhead ") && !checkpoint.contains("(isNiche "));
    desk.write("light.words", LIGHT.replace("30", "31"))
        .refuses(&format!("{evolve} --out parts --resume"), &["not the words"]);
    std::fs::remove_file(desk.path("light.words")).unwrap();

    desk.ok("evolve --out parts --resume --generations 14");
    desk.ok("evolve --config whole/settings.toml --out by-file");
    Ran::of(&mut desk.shell(&format!("{} --out by-command", whole["command"].as_str().unwrap()))).ok();
    for out in ["parts", "by-file", "by-command"] {
        assert_eq!(results(&desk, out), results(&desk, "whole"), "{out}");
    }
    assert_eq!(
        whole["program"].as_str().unwrap().parse::<Program>().unwrap(),
        NamedProgram::load(desk.path("whole")).unwrap().program
    );
    assert!(!RunFolder::read_front(desk.path("whole")).unwrap().is_empty());

    let further = format!("evolve hall.txt {TINY} --from own.tree --out further --resume --generations");
    desk.ok(&format!("{further} 1"));
    desk.ok(&format!("{further} 2"));
    assert!(Settings::load(desk.path("further/settings.toml")).unwrap().words.to_string().contains("isLitAhead"));
}

#[test]
fn a_run_takes_hundreds_of_senses_and_gives_one_result_on_every_instruction_set() {
    let desk = Desk::new();
    desk.write("many.words", random_words(200, &mut seeded(14)));
    for instructions in ["portable", "avx2", "avx512"] {
        let line = format!("evolve {TINY} --words many.words --generations 11 --out {instructions}");
        let ran = Ran::of(desk.command(&line).env("HAMPTON_SIMD", instructions));
        assert!(
            ran.err.contains("200 senses of your own") && ran.err.contains("generated maps have no class"),
            "{}",
            ran.err
        );
        assert_eq!(results(&desk, instructions), results(&desk, "portable"));
    }
    assert!(desk.read("portable/checkpoint.json").contains("(sense1"));
}

#[test]
fn a_comparison_has_one_set_of_prices_and_says_whose_differ() {
    let desk = desk();
    desk.write("bold.tree", "(terrain torchlight \"*\" 1) moveForward").write("lane.txt", "S**G");
    let ran = desk.run("compare own.tree bold.tree tracker --maps lane.txt --against astar");
    for note in [
        "bold.tree has torchlight at penalty 1, and is taken here with torchlight at penalty 30",
        "tracker has water at penalty 5",
    ] {
        assert!(ran.err.contains(note), "{}", ran.err);
    }
    assert!(ran.ok().contains("judged with torchlight at penalty 30, water as a wall"));
    let report = desk.json("compare bold.tree own.tree --maps lane.txt --against astar");
    assert_eq!(
        json!([report["terrain"], report["results"][0]["total_cost"], report["results"][2]["total_cost"]]),
        json!([{ "torchlight": 1, "water": null }, 5, 5])
    );
    // Ends are drawn after the water has become a wall.
    assert_eq!(desk.json("compare own.tree --families terrain --cases 60 --against none")["unreachable"], 0);
    desk.write("lava.tree", "(terrain lava \"*\" 9) moveForward")
        .refuses("compare own.tree lava.tree", &["lava.tree", "clashes"]);
}

#[test]
fn a_library_agent_keeps_its_programs_prices_in_any_world() {
    let program: Program = r#"(terrain water "~" wall) moveForward"#.parse().unwrap();
    let step = hampton::Agent::new(&program, at(0, 0), at(5, 0)).step(&|_| Cell::WATER);
    assert_eq!(step, hampton::Step::Stopped(hampton::Outcome::Died));
}

#[test]
fn dear_terrain_has_the_right_optimum_and_every_arrival_scores_below_every_failure() {
    let words: Words = r#"(terrain tar "%" 255)"#.parse().unwrap();
    let map = format!("S{}G\n.{}.", "%".repeat(200), "%".repeat(200));
    let case = Reader::default()
        .with_words(&words)
        .parse("m", map.as_bytes())
        .unwrap()
        .case(None, None, Rules::default())
        .unwrap();
    let rules = Rules::default().with_max_moves(300).unwrap();
    let [arrival, failure] =
        ["moveForward", "turnLeft"].map(|tree| tree.parse::<Program>().unwrap().walk(&case, rules));
    assert!(
        [case.optimum(rules), Some(arrival.score)] == [Some(200.0 * 256.0 + 1.0); 2] && failure.score > arrival.score
    );
}

#[test]
fn kinds_come_from_legends_and_from_tiled_classes() {
    let words: Words = LIGHT.parse().unwrap();
    let read =
        |reader: Reader, name, text: &str| reader.with_words(&words).parse(name, text.as_bytes()).unwrap().to_text();
    assert_eq!(
        read(Reader::default().with_legend(words.legend("L=Torchlight").unwrap()), "m.csv", "S,L\n*,G"),
        "S*\n*G\n"
    );
    let tiles = r#"<tileset firstgid="1"><tile id="0" type="Torchlight"/><tile id="1" class="wall"/></tileset>"#;
    let lamp = r#"<objectgroup><object type="torchlight" x="0" y="8" width="16" height="8"/></objectgroup></map>"#;
    let map = tiled(r#"<data encoding="csv">1,0,2,0</data>"#)
        .replace("<layer", &format!("{tiles}<layer"))
        .replace("</map>", lamp);
    assert_eq!(read(Reader::default(), "m.tmx", &map), "*.\nX*\n");
    // A kind's symbol never turns a Moving AI wall into ground.
    let trap: Words = r#"(terrain trap "T" 1)"#.parse().unwrap();
    let level = Reader::default().with_words(&trap).parse("m.map", b"type octile\nheight 1\nwidth 2\nmap\n.T").unwrap();
    assert_eq!(level.to_text(), ".X\n");
}

#[test]
fn variants_may_differ_in_senses_but_need_a_choice_if_they_differ_in_terrain() {
    let desk = desk();
    let experiment = |top: &str, words: &str| {
        let settings =
            "generations = 2\npopulation = 9\nsize = 12\nvalidation-cases = 9\ntraining-cases = 9\ntest-cases = 9";
        format!("{top}seeds = 1\ntest-cases = 9\n[settings]\n{settings}\n[grid]\nwords = [\"\", \"{words}\"]")
    };
    desk.write("sub/near.words", "(sense near (wall 1 1))")
        .write("sub/a.toml", experiment("", "near.words"))
        .ok("experiment run sub/a.toml");
    desk.write("b.toml", experiment("", "light.words")).refuses("experiment run b.toml", &["terrain", "test-words"]);
    let report =
        desk.write("b.toml", experiment("test-words = \"light.words\"\n", "light.words")).json("experiment run b.toml");
    assert_eq!(report["test"]["terrain"], json!({ "torchlight": 30, "water": null }));
}

#[test]
fn each_mistake_in_a_definition_has_its_line_column_and_fix() {
    let doubling: Vec<String> =
        (0..12).map(|level| format!("(sense s{} (or s{level} s{level}))\n", level + 1)).collect();
    let chain: Vec<String> = (0..900).map(|level| format!("(sense s{level} s{})\n", level + 1)).collect();
    for (text, place, words) in [
        ("(sense a (wal 1 0))", "1:11", "did you mean `wall`"),
        ("(sense a isGaolAhead)", "1:10", "did you mean `isGoalAhead`"),
        ("(sense a b)\n(sense b (not a))", "2:15", "a needs b needs a"),
        ("(sense a (wall 1 0))\n(sense A (wall 2 0))", "2:8", "first is on line 1"),
        ("(terrain water \"~\" 1)\n(terrain water \"~\" 2)", "2:10", "defined twice"),
        ("(sense moveForward (wall 1 0))", "1:8", "has a meaning already"),
        ("(helper doBoth (wall 1 0))", "1:9", "has a meaning already"),
        ("(sense isGoalAhead (not isGoalAhead))", "1:25", "defined through itself"),
        ("(helper a (wall 1 0))\n(sense a (wall 1 0))", "2:8", "defined twice"),
        ("(helper a)", "1:1", "(helper NAME CONDITION)"),
        ("(terrain wall \"*\" 1)", "1:10", "has a meaning already"),
        ("(sense a<b (wall 1 0))", "1:8", "cannot be a name"),
        ("(terrain a \"#\" 1)", "1:12", "it is a wall"),
        ("(terrain a \"~\" 1)", "1:12", "it is water"),
        ("(terrain a \";\" 1)", "1:12", "separates"),
        ("(terrain a \"*\" 1)\n(terrain b \"*\" 1)", "2:12", "it is a"),
        ("(terrain a * 1)", "1:12", "double quotes"),
        ("(terrain a \"**\" 1)", "1:12", "one character"),
        ("(terrain a \"* 1)", "1:12", "never closed"),
        ("(terrain a \"*\" 256)", "1:16", "0 to 255"),
        ("(terrain a \"*\")", "1:1", "NAME \"SYMBOL\" PENALTY"),
        ("(sense a (wall 9 0))", "1:16", "-8 to 8"),
        ("(sense a (wall 1))", "1:10", "(wall F S)"),
        ("(sense a (ray wall 2 1))", "1:10", "straight or diagonally"),
        ("(sense a (penalty 1 0))", "1:11", "is a number"),
        ("(sense a (< (wall 1 0) 2))", "1:13", "(penalty F S)"),
        ("(sense a (< (+ 1) 2))", "1:13", "two numbers or more"),
        ("(sense a (< (+ record -1) 2))", "1:23", "other side"),
        ("(sense a (turned 4 isGoalAhead))", "1:18", "-3 to 3"),
        ("(sense a (turned isGoalAhead))", "1:10", "quarter turns"),
        ("(sense a (> 1 2))", "1:10", "swap"),
        ("(sense a (wall 1 0)", "1:1", "never closed"),
        ("\n (sence a (wall 1 0))", "2:2", "did you mean `(sense"),
        (&format!("(sense a {}", "(not ".repeat(100_000)), "1:175", "32 levels"),
        (&format!("(sense s0 (wall 1 0))\n{}", doubling.concat()), "11:19", "1000 tests"),
        (&chain.concat(), "33:12", "32 levels"),
    ] {
        Desk::new()
            .write("w.words", text)
            .refuses("compare --words w.words", &[&format!("w.words:{place}:"), words, "help:"]);
    }
    let desk = desk();
    desk.write("other.tree", "(sense isNiche (wall 1 0))\nturnLeft");
    desk.refuses("run other.tree hall.txt --words light.words", &["other.tree:1:8", "two meanings"]);
    desk.refuses("evolve --words light.words --senses scout,-isNich", &["did you mean `isNiche`"]);
}

#[test]
fn mangled_definitions_are_read_or_refused_with_their_place() {
    let (random, mut refused) = (&mut seeded(15), 0);
    let pieces = ["(", ")", "\"", " ", "\n", ";", "-", "9", "é", "\\", "\0", "wall", "not", "99999999999"];
    for _ in 0..20_000 {
        let mut text: Vec<char> = format!("{LIGHT}{SHY}").chars().collect();
        for _ in 0..random.random_range(1..3) {
            let from = random.random_range(0..text.len());
            text.splice(from..text.len().min(from + random.random_range(0..6)), pieces.choose(random).unwrap().chars());
        }
        match text.iter().collect::<String>().parse::<Program>() {
            Ok(program) => assert_eq!(program.to_string().parse::<Program>().unwrap(), program),
            Err(error) => refused += usize::from(error.line().is_some() && error.column().is_some()),
        }
    }
    assert!((15_000..20_000).contains(&refused), "{refused}");
}
