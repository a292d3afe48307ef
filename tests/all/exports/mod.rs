//! Exported source, compiled and run. Every action must equal the library's.

mod files;
mod game_words;
mod scenes;
mod sharing;

use hampton::{
    Agent, Case, Dial, Family, Language, Movement, NamedProgram, Program, Rules, Sense, Size, SourceOptions,
};

use crate::common::{Desk, PRESETS, Ran, at, random_case, random_program, repository, seeded};
use crate::movement::diagonal_program;
use crate::programs::deep;
use crate::random_words::random_words;
use crate::routes::programs_with_routes;
use crate::shadowing::{SHADOWING_TREE, SHADOWS};
use crate::words::{case_with_kinds, program_with};
use scenes::{OWN_KINDS, Scene};

/// A full tree of 8,191 nodes.
fn bushy(levels: usize, number: usize) -> String {
    if levels == 1 {
        return ["moveForward", "turnLeft", "setFlagA", "turnRight", "moveForward"][number % 5].to_owned();
    }
    let [no, yes] = [0, 1].map(|side| bushy(levels - 1, 2 * number + side));
    let is_special = |name: &str| name.starts_with("isRoute") || name.starts_with("isFood");
    let senses: Vec<_> = Sense::built_in().iter().filter(|sense| !is_special(sense.name())).collect();
    format!("({} {no} {yes})", senses[number % senses.len()])
}

/// A shipped program, with its dials turned down so that the scripts play it quickly.
fn shipped(name: &str) -> NamedProgram {
    let mut named = NamedProgram::shipped(name).unwrap();
    if named.program.has_routes() {
        named.program = named.program.with_dial(Dial::View, 2).unwrap().with_dial(Dial::Lookahead, 6).unwrap();
    }
    named
}

fn agents() -> Vec<(NamedProgram, bool)> {
    let (random, name) = (&mut seeded(11), "a */ \"\"\" \\\n\u{2028}\r</script> \\u000a %tree");
    let mut programs: Vec<Program> = PRESETS.repeat(5).iter().map(|preset| random_program(preset, random)).collect();
    let chain = format!("{}moveForward{}", "(doBoth turnLeft ".repeat(999), ")".repeat(999));
    let odd = [
        deep(1000),
        bushy(13, 1),
        chain,
        "turnLeft".into(),
        "moveForward".into(),
        "(isFlagA setFlagA clearFlagA)".into(),
        "(isOccupiedAhead (isGoalAhead turnLeft (isBlockedAhead1 moveForward turnRight)) wait)".into(),
        "(doInOrder (isTargetInSight turnLeft moveForward) (doInOrder (isBlockedAhead1 moveForward turnRight) wait))".into(),
        "(view 2) (lookahead 6) (route A (cost (+ 1 fresh)) (guess (* fresh nearness))) (isRouteAheadA turnRight moveForward)".into(),
        "(view 2) (lookahead 6) (route A (cost (+ 1 still)) (guess distance)) (isRouteAheadA turnRight moveForward)".into(),
        "(doBoth wait (isBlockedAhead1 moveForward turnLeft))".into(),
    ];
    programs.extend([Movement::Octile, Movement::King].repeat(5).into_iter().map(|it| diagonal_program(it, random)));
    // Diagonal words in a four-way program, and a diagonal guard under a four-way tree.
    let mixed =
        ["(isBlockedAheadLeft moveForward (isGoalLeft turnLeft moveAheadRight))", "(movement king) moveForward"];
    programs.extend(mixed.map(|text| text.parse().unwrap()));
    programs.extend(odd.map(|text| text.parse().unwrap()));
    programs.push(format!("{SHADOWS}{SHADOWING_TREE}").parse().unwrap());
    programs.extend(programs_with_routes());
    let shipped = Movement::ALL.iter().copied().flat_map(NamedProgram::shipped_names_for).map(shipped);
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

/// An exported agent's class and source, and which of the file's programs it runs, if there are several.
struct Export {
    class: String,
    source: String,
    brain: Option<usize>,
}

impl Export {
    /// The last argument of its constructor, from a pattern in which `#` is the name of its program.
    fn brain(&self, pattern: &str) -> String {
        self.brain.map(|brain| pattern.replace('#', &BRAINS[brain].to_uppercase())).unwrap_or_default()
    }
}

const BRAINS: [&str; 6] = ["a", "b", "c", "d", "e", "f"];

/// The programs of one file, the one of them that is to run, and whether they have the guard.
type Subject = (Vec<NamedProgram>, usize, bool);

fn alone(agents: Vec<(NamedProgram, bool)>) -> Vec<Subject> {
    agents.into_iter().map(|(named, guarded)| (vec![named], 0, guarded)).collect()
}

fn together(programs: impl IntoIterator<Item = Program>) -> Vec<Subject> {
    let file: Vec<_> = BRAINS.into_iter().zip(programs).map(|(name, it)| NamedProgram::new(name, it)).collect();
    (0..2 * file.len()).map(|number| (file.clone(), number / 2, number % 2 == 0)).collect()
}

/// `run` gets a folder with the scenes and the agents, which are `agent0.EXTENSION` and so on, and the driver's
/// source. It returns what the driver printed, once for each way to run it.
fn check(language: Language, extension: &str, driver: &str, run: impl Fn(&Desk, &[Export], &str) -> Vec<String>) {
    let mixed = together(
        ["ranger", "scout", "tracker-king", "tracker-octile", "hampton", "hand-route"].map(|it| shipped(it).program),
    );
    let own = together(agents_with_random_definitions().into_iter().take(4).map(|(named, _)| named.program));
    let usual = [("ranger", true), ("scout", true), ("ranger", false), ("scout", false), ("hand-route", true)];
    // The slow tools get every program once, with or without the guard, on fewer maps. The others get it both ways.
    let is_slow = matches!(language, Language::C | Language::Python | Language::Lua | Language::GdScript);
    let is_kept = |number: usize| !is_slow || matches!(number % 4, 0 | 3);
    let sample = |all: Vec<Subject>| all.into_iter().enumerate().filter(|it| is_kept(it.0)).map(|it| it.1).collect();
    let maps = if is_slow { 1 } else { 4 };
    let sets: [(Vec<Scene>, Vec<Subject>); 3] = [
        (Scene::all(maps, random_case), sample([alone(agents()), mixed].concat())),
        (Scene::all(maps, case_with_kinds), sample([alone(agents_with_random_definitions()), own].concat())),
        (Scene::hard_games(), alone(usual.map(|(name, guarded)| (shipped(name), guarded)).into())),
    ];
    let driver = std::fs::read_to_string(repository(&format!("tests/drivers/{driver}"))).unwrap();
    for (scenes, agents) in sets {
        let desk = Desk::new();
        desk.write("scenes.txt", scenes.iter().map(Scene::text).collect::<String>());
        let patience = |number: usize| (agents[number].2 && number % 3 == 2).then_some(number as u32 % 20);
        let export = |(number, (file, brain, guarded)): (usize, &Subject)| {
            let mut options = SourceOptions::default();
            (options.guarded, options.guard_patience) = (*guarded, patience(number));
            options.name = (number > 0).then(|| format!("Monster{number}"));
            let source = options.source(file, language).unwrap();
            desk.write(&format!("agent{number}.{extension}"), &source);
            Export {
                class: options.name.unwrap_or("Agent".to_owned()),
                source,
                brain: (file.len() > 1).then_some(*brain),
            }
        };
        let exports: Vec<Export> = agents.iter().enumerate().map(export).collect();
        let brains = exports.iter().map(|export| export.brain.map_or("-1".to_owned(), |brain| brain.to_string()));
        desk.write("brains.txt", brains.collect::<Vec<_>>().join(" "));
        for printed in run(&desk, &exports, &driver) {
            let printed = printed.to_lowercase().replace('_', "").replace("turn-", "turn");
            assert_eq!(printed.lines().count(), agents.len() * scenes.len());
            for (place, line) in printed.lines().enumerate() {
                let (number, scene) = (place / scenes.len(), &scenes[place % scenes.len()]);
                let (file, brain, guarded) = &agents[number];
                let program = &file[*brain].program;
                let agent = |start, goal| match (Agent::new(program, start, goal), patience(number)) {
                    (agent, Some(patience)) => agent.guarded_after(patience),
                    (agent, None) if *guarded => agent.guarded(),
                    (agent, None) => agent,
                };
                if let Err(fault) = scene.check(agent, line) {
                    panic!("{fault}agent {number}, guarded {guarded}: {:.400}", program.to_string());
                }
            }
        }
    }
}

/// The numbers that a small game prints. It has one guarded agent's file beside it, which is called `agent`.
fn printed_by(language: Language, tree: &str, game: &str) -> String {
    let (extensions, script) = match language {
        Language::Rust => (["rs"; 2], "rustc --edition 2021 -D warnings game.rs && ./game"),
        Language::Python => (["py"; 2], "python3 game.py"),
        Language::JavaScript => (["mjs"; 2], "node game.mjs"),
        Language::Lua => (["lua"; 2], "lua5.1 game.lua"),
        Language::C => (["h", "c"], "cc -std=c99 -pedantic -Wall -Wextra -Werror game.c && ./a.out"),
        Language::CSharp => (["cs"; 2], "mcs -warnaserror -out:game.exe *.cs && mono game.exe"),
        _ => (["gd"; 2], "touch project.godot; HOME=$PWD godot3-server --script game.gd; true"),
    };
    let (desk, source) = (Desk::new(), NamedProgram::new("agent", tree.parse().unwrap()).to_source(language, true));
    desk.write(&format!("agent.{}", extensions[0]), source).write(&format!("game.{}", extensions[1]), game);
    let printed = Ran::of(&mut desk.shell(script)).ok();
    printed.split_whitespace().filter(|word| word.parse::<i32>().is_ok()).collect::<Vec<_>>().join(" ")
}

fn classes(exports: &[Export]) -> impl Iterator<Item = &str> {
    exports.iter().map(|export| export.class.as_str())
}

/// The variants that an exported `Cell` has for the user's kinds, with spaces between them.
fn users_variants(source: &str) -> String {
    let variants = source.lines().skip_while(|&line| line != "    Enemy,").skip(1).take_while(|&line| line != "}");
    variants.map(|line| line.trim_matches([' ', ','])).collect::<Vec<_>>().join(" ")
}

#[test]
fn rust_acts_as_the_library_does() {
    check(Language::Rust, "rs", "driver.rs.in", |desk, exports, driver| {
        let module = |(number, export): (usize, &Export)| {
            format!("agent{number} {}[{}]({})", export.class, users_variants(&export.source), export.brain("#"))
        };
        let modules: Vec<String> = exports.iter().enumerate().map(module).collect();
        desk.write(
            "main.rs",
            format!("{driver}const OWN_KINDS: [i32; 2] = {OWN_KINDS:?};\nplay!({});", modules.join(" ")),
        );
        Ran::of(desk.tool("rustc").args(["--edition", "2021", "-D", "warnings", "main.rs"])).ok();
        vec![Ran::of(&mut desk.tool(desk.path("main"))).ok()]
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
    check(Language::CSharp, "cs", "Driver.cs", |desk, exports, driver| {
        let (mut drivers, mut calls) = (Vec::new(), Vec::new());
        for export in exports {
            let class = &export.class;
            let brain = export.brain(&format!(", Hampton.{class}.Brain.#"));
            drivers.push(driver.replace("Agent", class).replace("/* brain */", &brain));
            calls.push(format!("{class}.Play();"));
        }
        // A game may have classes of these names, as it has one of each agent's.
        drivers
            .extend(["Math", "List<T>", "Dictionary<K, V>", "Move", "Step"].map(|name| format!("class {name} {{}}\n")));
        let main = format!("class Program {{ static void Main() {{ {} }} }}", calls.concat());
        desk.write("Main.cs", drivers.concat() + &main);
        Ran::of(desk.tool("mcs").args(["-langversion:6", "-warnaserror", "-out:main.exe", "-recurse:*.cs"])).ok();
        vec![Ran::of(desk.tool("mono").arg("main.exe")).ok()]
    });
}

#[test]
#[ignore = "needs Node.js"]
fn javascript_acts_as_the_library_does() {
    check(Language::JavaScript, "mjs", "driver.mjs", |desk, exports, driver| {
        vec![Ran::of(desk.write("driver.mjs", driver).tool("node").arg("driver.mjs").args(classes(exports))).ok()]
    });
}

#[test]
#[ignore = "needs Python with NumPy"]
fn python_acts_as_the_library_does() {
    check(Language::Python, "py", "driver.py", |desk, exports, driver| {
        vec![Ran::of(desk.write("driver.py", driver).tool("python3").arg("driver.py").args(classes(exports))).ok()]
    });
}

#[test]
#[ignore = "needs Lua 5.1 to 5.4 and LuaJIT"]
fn lua_acts_as_the_library_does() {
    check(Language::Lua, "lua", "driver.lua", |desk, exports, driver| {
        desk.write("driver.lua", driver);
        let run = |lua| Ran::of(desk.tool(lua).arg("driver.lua").args(classes(exports))).ok();
        ["lua5.1", "lua5.2", "lua5.3", "lua5.4", "luajit"].map(run).into()
    });
}

#[test]
#[ignore = "needs godot3-server"]
fn gdscript_acts_as_the_library_does() {
    check(Language::GdScript, "gd", "driver.gd", |desk, _, driver| {
        desk.write("driver.gd", driver).write("project.godot", "");
        let ran = Ran::of(desk.tool("godot3-server").args(["--script", "driver.gd"]).env("HOME", desk.path("")));
        assert!(!ran.err.contains("SCRIPT ERROR"), "{:.2000}", ran.err);
        vec![desk.read("printed.txt")]
    });
}

/// The names in one of a C header's enums, as string literals.
fn c_variants(source: &str, prefix: &str) -> String {
    let names = source.lines().filter_map(|line| line.trim().strip_prefix(prefix)?.strip_suffix(','));
    names.map(|name| format!("{name:?}")).collect::<Vec<_>>().join(", ")
}

#[test]
#[ignore = "needs a C compiler with sanitizers"]
fn c_acts_as_the_library_does() {
    check(Language::C, "h", "driver.c.in", |desk, exports, driver| {
        let (mut code, mut calls) = (vec!["#include <assert.h>\n#include <stdio.h>\n".to_owned()], Vec::new());
        for (number, export @ Export { class, source, .. }) in exports.iter().enumerate() {
            let (lower, upper) = (
                class.to_lowercase().replace("monster", "monster_") + "_",
                class.to_uppercase().replace("MONSTER", "MONSTER_") + "_",
            );
            let own = driver.replace("/* brain */", &export.brain(", AGENT_BRAIN_#"));
            let own = own.replace("agent_", &lower).replace("AGENT_", &upper).replace("Agent", class);
            let own = own.replace("STEPS", &c_variants(source, &format!("{upper}STEP_")));
            let own = own.replace("MOVES", &c_variants(source, &format!("{upper}MOVE_")));
            code.push(format!("#include \"agent{number}.h\"\n"));
            code.push(own);
            calls.push(format!("{lower}play();"));
        }
        desk.write("main.c", format!("{}int main(void) {{ {} }}\n", code.concat(), calls.concat()));
        let flags =
            "-std=c99 -pedantic -Wall -Wextra -Werror -fsanitize=address,undefined -fno-sanitize-recover main.c";
        Ran::of(desk.tool("cc").args(flags.split(' '))).ok();
        vec![Ran::of(desk.tool(desk.path("a.out")).env("ASAN_OPTIONS", "detect_leaks=0")).ok()]
    });
}

/// The turns that an agent takes in C with a buffer of visits of each size, as far as a limit.
fn turns_in_c(name: &str, guarded: bool, case: &Case, capacities: &[usize]) -> Vec<u64> {
    let (desk, map) = (Desk::new(), case.map());
    desk.write("agent.h", NamedProgram::shipped(name).unwrap().to_source(Language::C, guarded));
    let code = |index| map.cell(at((index % map.width()) as i32, (index / map.width()) as i32)).penalty();
    let cells: Vec<i32> = (0..map.width() * map.height()).map(|index| code(index).map_or(-1, i32::from)).collect();
    let (width, height, start, goal) = (map.width(), map.height(), case.start(), case.goal());
    let level =
        format!("enum {{ WIDTH = {width}, HEIGHT = {height} }};\nstatic const int ENDS[] = {{{start},{goal}}};");
    desk.write(
        "level.h",
        format!("{level}\nstatic int CELLS[] = {};\n", format!("{cells:?}").replace('[', "{").replace(']', "}")),
    );
    desk.write("main.c", std::fs::read(repository("tests/drivers/buffers.c.in")).unwrap());
    Ran::of(desk.tool("cc").args(["-std=c99", "-fsanitize=address,undefined", "-fno-sanitize-recover", "main.c"])).ok();
    let printed = Ran::of(
        desk.tool(desk.path("a.out"))
            .env("ASAN_OPTIONS", "detect_leaks=0")
            .args(capacities.iter().map(usize::to_string)),
    )
    .ok();
    printed.split_whitespace().map(|turns| turns.parse().unwrap()).collect()
}

#[test]
#[ignore = "needs a C compiler with sanitizers"]
fn an_agent_in_c_arrives_with_a_small_buffer() {
    let maze = Family::Maze.generate(Size::new(80, 80).unwrap(), 1);
    assert!(turns_in_c("ranger", false, &maze, &[1024])[0] < 20_000);
    let others = Family::STANDARD.iter().map(|family| family.generate(Size::new(48, 40).unwrap(), 29));
    for (case, name) in [maze].into_iter().chain(others).zip(["ranger", "tracker", "tracker-king"].repeat(3)) {
        assert!(case.optimum(Rules::default()).is_some());
        let turns = turns_in_c(name, true, &case, &[0, 1, 2, 3, 5, 16, 100, 1024]);
        assert!(turns.len() == 8 && turns.iter().all(|&turns| turns < 100_000), "{name} {turns:?}");
    }
}
