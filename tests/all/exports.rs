//! Exported source, compiled and run. Every action must equal the library's.
//!
//! Each driver in `tests/drivers` reads `scenes.txt` and plays the script of `Scene::play` with every
//! agent. A scene is a line of numbers: the width, the height, five positions, and the cells.
//! A cell is a penalty, or -1 for a wall, -2 for water, -3 for an enemy, and so on down through the
//! user's kinds. Every agent that plays a scene must have all the kinds in it.

use std::fmt::Write;

use hampton::{
    Agent, Case, Cell, Heading, Language, Map, Movement, NamedProgram, Outcome, Position, Program, Question, Step,
};

use crate::common::{Desk, PRESETS, Ran, Random, anywhere, random_case, random_program, repository, seeded};
use crate::movement::diagonal_program;
use crate::programs::deep;
use crate::random_words::random_words;
use crate::words::{case_with_kinds, program_with};

struct Scene {
    map: Map,
    /// The start, the goal, a second goal, where the agent is put, and the cell that changes.
    spots: [Position; 5],
}

impl Scene {
    fn all(random_case: fn(&mut Random) -> Case) -> Vec<Self> {
        let random = &mut seeded(10);
        let scene = |_| {
            let case =
                std::iter::repeat_with(|| random_case(random)).find(|case| case.map().open_cells() > 60).unwrap();
            let [goal, place, changed] = [(); 3].map(|()| anywhere(case.map(), random));
            Self { map: case.map().clone(), spots: [case.start(), case.goal(), goal, place, changed] }
        };
        // A goal that no movement reaches, inside a wall whose lap begins with a diagonal step.
        let (start, goal) = (Position::new(1, 4), Position::new(4, 4));
        let ring = |at: Position| if (1..=2).contains(&at.distance(goal)) { Cell::WALL } else { Cell::OPEN };
        let walled =
            Self { map: Map::from_fn(9, 9, ring).unwrap(), spots: [start, goal, goal, start, Position::new(8, 8)] };
        (0..6).map(scene).chain([walled]).collect()
    }

    fn line(&self) -> String {
        let code = |at| match self.map.cell(at) {
            Cell::WATER => -2,
            Cell::ENEMY => -3,
            cell if cell.to_string() == "*" => -4,
            cell if cell.to_string() == "≈" => -5,
            cell => cell.penalty().map_or(-1, i32::from),
        };
        let size = [self.map.width() as i32, self.map.height() as i32].into_iter();
        let numbers = size.chain(self.spots.iter().flat_map(|at| [at.x, at.y])).chain(self.map.positions().map(code));
        numbers.map(|number| number.to_string()).collect::<Vec<_>>().join(" ") + "\n"
    }

    /// The wait before the chase is long enough for the guard to lose patience.
    fn play(&self, program: &Program, guarded: bool) -> String {
        let ([start, goal, next_goal, place, changed], mut map) = (self.spots, self.map.clone());
        let (agent, mut log) = (Agent::new(program, start, goal), String::new());
        let mut agent = if guarded { agent.guarded() } else { agent };
        for step in 0..1500 {
            match step {
                60 => agent.set_goal(next_goal),
                90 => agent.forget_trail(),
                120 => agent.move_to(place, Heading::West),
                130 => {
                    map.set(changed, if map.cell(changed) == Cell::WALL { Cell::OPEN } else { Cell::WALL });
                    agent.map_changed();
                }
                1300.. if guarded => agent.chase(self.spots[step / 7 % 5]),
                _ => {}
            }
            let name = match agent.step(&map) {
                Step::Stopped(Outcome::Stuck) => "idle".to_owned(),
                Step::Stopped(outcome) => outcome.to_string(),
                action => format!("{action:?}").to_lowercase(),
            };
            write!(log, "{name} {} {};", agent.position(), agent.heading() as u8).unwrap();
        }
        log
    }
}

/// A full tree of 8,191 nodes.
fn bushy(levels: usize, number: usize) -> String {
    if levels == 1 {
        return ["moveForward", "turnLeft", "setFlagA", "turnRight", "moveForward"][number % 5].to_owned();
    }
    let [no, yes] = [0, 1].map(|side| bushy(levels - 1, 2 * number + side));
    format!("({} {no} {yes})", Question::ALL[number % Question::ALL.len()])
}

fn agents() -> Vec<(NamedProgram, bool)> {
    let (random, name) = (&mut seeded(11), "a */ \"\"\" \\\n\u{2028}\r</script> \\u000a %tree");
    let mut programs: Vec<Program> = PRESETS.repeat(8).iter().map(|preset| random_program(preset, random)).collect();
    let chain = format!("{}moveForward{}", "(doBoth turnLeft ".repeat(999), ")".repeat(999));
    let odd = [
        deep(1000),
        bushy(13, 1),
        chain,
        "turnLeft".into(),
        "moveForward".into(),
        "(isFlagA setFlagA clearFlagA)".into(),
    ];
    programs.extend([Movement::Octile, Movement::King].repeat(7).into_iter().map(|it| diagonal_program(it, random)));
    // Diagonal words in a four-way program, and a diagonal guard under a four-way tree.
    let mixed =
        ["(isBlockedAheadLeft moveForward (isGoalLeft turnLeft moveAheadRight))", "(movement king) moveForward"];
    programs.extend(mixed.map(|text| text.parse().unwrap()));
    programs.extend(odd.map(|text| text.parse().unwrap()));
    let shipped = Movement::ALL
        .iter()
        .copied()
        .flat_map(NamedProgram::shipped_names_for)
        .map(|name| NamedProgram::shipped(name).unwrap());
    let named = shipped.chain(programs.into_iter().map(|program| NamedProgram::new(name, program)));
    named.flat_map(|named| [(named.clone(), false), (named, true)]).collect()
}

fn agents_with_random_definitions() -> Vec<(NamedProgram, bool)> {
    let random = &mut seeded(16);
    let programs = std::iter::repeat_with(|| program_with(&random_words(8, random), random));
    programs
        .filter(|program| program.size() > 12)
        .zip(Movement::ALL.iter().cycle())
        .map(|(program, &movement)| program.with_movement(movement))
        .zip([false, true].repeat(20))
        .map(|(program, guarded)| (NamedProgram::new("own", program), guarded))
        .collect()
}

/// `run` gets the agents' sources and the driver's, and returns what the driver printed.
fn check(language: Language, driver: &str, run: impl Fn(&Desk, &[String], &str) -> String) {
    check_agents(language, driver, &run, &Scene::all(random_case), &agents());
    check_agents(language, driver, &run, &Scene::all(case_with_kinds), &agents_with_random_definitions());
}

fn check_agents(
    language: Language,
    driver: &str,
    run: &impl Fn(&Desk, &[String], &str) -> String,
    scenes: &[Scene],
    agents: &[(NamedProgram, bool)],
) {
    let desk = Desk::new();
    desk.write("scenes.txt", scenes.iter().map(Scene::line).collect::<String>());
    let sources: Vec<String> = agents.iter().map(|(named, guarded)| named.to_source(language, *guarded)).collect();
    let driver = std::fs::read_to_string(repository(&format!("tests/drivers/{driver}"))).unwrap();
    let printed = run(&desk, &sources, &driver).to_lowercase().replace('_', "").replace("turn-", "turn");
    assert_eq!(printed.lines().count(), agents.len() * scenes.len());
    for ((agent, scene), line) in
        agents.iter().flat_map(|agent| scenes.iter().map(move |scene| (agent, scene))).zip(printed.lines())
    {
        let expected = scene.play(&agent.0.program, agent.1);
        let difference =
            line.split(';').zip(expected.split(';')).enumerate().find(|(_, (found, right))| found != right);
        assert!(line == expected, "{difference:?}, guarded {}: {:.400}", agent.1, agent.0.program.to_string());
    }
}

fn write_all(desk: &Desk, sources: &[String], extension: &str) -> String {
    sources
        .iter()
        .enumerate()
        .for_each(|(number, source)| _ = desk.write(&format!("agent{number}.{extension}"), source));
    sources.len().to_string()
}

/// The variants that an exported `Cell` has for the user's kinds, with spaces between them.
fn users_variants(source: &str) -> String {
    let variants = source.lines().skip_while(|&line| line != "    Enemy,").skip(1).take_while(|&line| line != "}");
    variants.map(|line| line.trim_matches([' ', ','])).collect::<Vec<_>>().join(" ")
}

#[test]
fn rust_acts_as_the_library_does() {
    check(Language::Rust, "driver.rs.in", |desk, sources, driver| {
        write_all(desk, sources, "rs");
        let module = |(number, source): (usize, &String)| format!("agent{number}[{}]", users_variants(source));
        let modules: Vec<String> = sources.iter().enumerate().map(module).collect();
        desk.write("main.rs", format!("{driver}play!({});", modules.join(" ")));
        Ran::of(desk.tool("rustc").args(["--edition", "2021", "-D", "warnings", "main.rs"])).ok();
        Ran::of(&mut desk.tool(desk.path("main"))).ok()
    });
}

/// A game's `match` has no wildcard, so a variant more or less would break its build.
#[test]
fn a_rust_game_can_match_exhaustively_and_use_the_derives_and_fields() {
    let desk = Desk::new();
    let (plain, flags) = ("(isBlockedAhead1 moveForward turnLeft)", "(isFlagA setFlagA moveForward)");
    for (name, tree) in [("plain", plain), ("flags", flags)] {
        let named = NamedProgram::new(name, tree.parse().unwrap());
        desk.write(&format!("{name}.rs"), named.to_source(Language::Rust, false));
        desk.write(&format!("guarded_{name}.rs"), named.to_source(Language::Rust, true));
    }
    desk.write("game.rs", std::fs::read(repository("tests/drivers/game.rs.in")).unwrap());
    Ran::of(desk.tool("rustc").args(["--edition", "2021", "-D", "warnings", "game.rs"])).ok();
    Ran::of(&mut desk.tool(desk.path("game"))).ok();
}

#[test]
#[ignore = "needs mono-mcs"]
fn csharp_acts_as_the_library_does() {
    check(Language::CSharp, "Driver.cs", |desk, sources, driver| {
        let own = |(number, source)| {
            format!("{source}{driver}").replace("namespace Hampton", &format!("namespace A{number}"))
        };
        write_all(desk, &sources.iter().enumerate().map(own).collect::<Vec<_>>(), "cs");
        let calls = (0..sources.len()).map(|number| format!("A{number}.Driver.Play();")).collect::<Vec<_>>().concat();
        desk.write("Main.cs", format!("class Program {{ static void Main() {{ {calls} }} }}"));
        Ran::of(desk.tool("mcs").args(["-langversion:6", "-warnaserror", "-out:main.exe", "-recurse:*.cs"])).ok();
        Ran::of(desk.tool("mono").arg("main.exe")).ok()
    });
}

#[test]
#[ignore = "needs Node.js"]
fn javascript_acts_as_the_library_does() {
    check(Language::JavaScript, "driver.mjs", |desk, sources, driver| {
        let count = write_all(desk.write("driver.mjs", driver), sources, "mjs");
        Ran::of(desk.tool("node").args(["driver.mjs", &count])).ok()
    });
}

#[test]
#[ignore = "needs Python"]
fn python_acts_as_the_library_does() {
    check(Language::Python, "driver.py", |desk, sources, driver| {
        let count = write_all(desk.write("driver.py", driver), sources, "py");
        Ran::of(desk.tool("python3").args(["driver.py", &count])).ok()
    });
}

#[test]
fn only_the_senses_and_memory_that_a_tree_uses_are_written() {
    let named = NamedProgram::new("small", "(isBlockedAhead1 moveForward turnLeft)".parse().unwrap());
    for &language in Language::ALL {
        let source = named.to_source(language, false).to_lowercase();
        assert!(
            source.contains("south") && !["trail", "record", "flag", "guard"].iter().any(|word| source.contains(word)),
            "{source}"
        );
    }
}

#[test]
fn calls_come_only_with_the_memory_that_they_need() {
    for (tree, has_trail) in
        [("(isAtRecord setFlagA turnLeft)", false), ("(isFreshestLeft moveForward turnLeft)", true)]
    {
        let named = NamedProgram::new("small", tree.parse().unwrap());
        for (&language, guarded) in Language::ALL.iter().flat_map(|language| [(language, false), (language, true)]) {
            let source = named.to_source(language, guarded).to_lowercase().replace('_', "");
            let found = ["forgettrail(", "chase(", "flaga"].map(|word| source.contains(word));
            assert_eq!(found, [has_trail, guarded, false], "{source}");
        }
    }
}

#[test]
fn no_line_is_too_long_for_a_linter() {
    for (named, guarded) in agents() {
        for &language in Language::ALL {
            // The summary may have a long command in it.
            let source = NamedProgram::new("agent", named.program.clone()).to_source(language, guarded);
            assert_eq!(source.lines().find(|line| line.len() > 120), None);
        }
    }
}
