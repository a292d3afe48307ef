//! Random programs and maps, and a way to run the command in a folder of its own.

use std::path::{Path, PathBuf};
use std::process::Command;

use hampton::{Action, Case, Cell, Control, Map, Node, Position, Program, Reader, Rules, Sense, Senses};
use hampton::{Solver, SolverSettings, Walk};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

pub type Random = rand_xoshiro::Xoshiro256PlusPlus;

pub const PRESETS: [&str; 3] = ["hampton", "scout", "tracker"];
/// Flags for an evolution of a few milliseconds a generation that still has eras and climbers.
pub const TINY: &str = "--population 30 --size 14 --set era=3 --set children=24 --set cases=12 \
                        --set training-cases=54 --set validation-cases=36 --set test-cases=36";

pub fn seeded(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

pub fn at(x: i32, y: i32) -> Position {
    Position::new(x, y)
}

pub fn repository(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// Half of these look before they step, so that their walks last.
pub fn random_program(preset: &str, random: &mut Random) -> Program {
    let senses: Senses = preset.parse().unwrap();
    let allowed = |nodes: Vec<Node>| nodes.into_iter().filter(|&node| senses.allows(node)).collect::<Vec<_>>();
    let questions = allowed(Sense::built_in().iter().copied().map(Node::Ask).collect());
    let actions = allowed(Action::ALL.iter().copied().map(Node::Act).collect());
    let (careful, mut nodes, mut wanted) = (random.random::<bool>(), Vec::new(), vec![random.random_range(1..8)]);
    while let Some(levels) = wanted.pop() {
        if levels == 0 {
            nodes.push(*actions[usize::from(careful)..].choose(random).unwrap());
        } else if levels == 1 || random.random_bool(0.15) {
            let turn = *actions[1..3].choose(random).unwrap();
            let step = ["isBlockedAhead1".parse().unwrap(), Node::Act(Action::MoveForward), turn];
            nodes.extend(if random.random() { &step[..] } else { &step[2..] });
        } else if random.random_bool(0.3) {
            nodes.push(Node::Both);
            wanted.extend(if random.random() { [0, levels - 1] } else { [levels - 1, 0] });
        } else {
            nodes.push(*questions.choose(random).unwrap());
            wanted.extend([levels - 1; 2]);
        }
    }
    nodes.try_into().unwrap()
}

pub fn anywhere(map: &Map, random: &mut Random) -> Position {
    at(random.random_range(0..map.width() as i32), random.random_range(0..map.height() as i32))
}

/// Up to 14 cells a side, of any shape, with a route or not.
pub fn random_case(random: &mut Random) -> Case {
    let (width, height, walls) =
        (random.random_range(1..15), random.random_range(1..15), random.random_range(0.0..0.4));
    let cell = |_| match random.random_range(0..14) {
        _ if random.random_bool(walls) => Cell::WALL,
        10 => Cell::WATER,
        11 => Cell::ENEMY,
        penalty => Cell::ground(penalty % 12),
    };
    let mut map = Map::from_fn(width, height, cell).unwrap();
    let (start, goal) = (anywhere(&map, random), anywhere(&map, random));
    map.set(start, Cell::OPEN);
    map.set(goal, Cell::ground(2));
    Case::new(map, start, goal).unwrap()
}

pub fn case_of(text: &str) -> Case {
    Reader::default().parse("map.txt", text.as_bytes()).unwrap().case(None, None, Rules::default()).unwrap()
}

pub fn solve(solver: Solver, case: &Case, rules: Rules, settings: &SolverSettings) -> Walk {
    solver.solve(case, rules, settings, &mut Control::default()).unwrap().walk
}

/// An empty working folder for the command.
pub struct Desk(tempfile::TempDir);

pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap_or_else(|cause| panic!("cannot run {command:?}: {cause}"));
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self { status: output.status.code(), out: text(&output.stdout), err: text(&output.stderr) }
    }

    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "{}{}", self.out, self.err);
        self.out
    }
}

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    }

    /// Any program, in this folder.
    pub fn tool(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path());
        command
    }

    /// `line` is split at its spaces, and a word that begins with `@` is a path in the repository.
    pub fn command(&self, line: &str) -> Command {
        let mut command = self.tool(env!("CARGO_BIN_EXE_hampton"));
        command.args(line.split_whitespace().map(|word| word.strip_prefix('@').map_or(word.to_owned(), repository)));
        command
    }

    /// A shell script in which `hampton` is the command.
    pub fn shell(&self, script: &str) -> Command {
        let mut shell = self.tool("sh");
        shell.args(["-c", &format!("hampton() {{ \"$0\" \"$@\"; }}\n{script}"), env!("CARGO_BIN_EXE_hampton")]);
        shell
    }

    pub fn run(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(line))
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        self.run(line).ok()
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{line} --json"))).unwrap()
    }

    /// Runs the command that an evolution has recorded, split as a shell would split it, with `more` flags.
    #[track_caller]
    pub fn repeat(&self, recorded: &str, more: &str) -> Value {
        let words = shlex::split(&format!("{} {more} --json", recorded.strip_prefix("hampton").unwrap())).unwrap();
        serde_json::from_str(&Ran::of(self.command("").args(words)).ok()).unwrap()
    }

    /// The command must end with status 2, no output, and a message that has all of `words`.
    #[track_caller]
    pub fn refuses(&self, line: &str, words: &[&str]) {
        let Ran { status, out, err } = self.run(line);
        assert_eq!((status, out.as_str()), (Some(2), ""), "{line}: {err}");
        assert!(words.iter().all(|word| err.contains(word)), "{line}: {words:?} are not all in: {err}");
    }
}

/// Waits for another process to bring something about.
#[track_caller]
pub fn wait_until(mut has_happened: impl FnMut() -> bool) {
    for _ in 0..12_000 {
        if has_happened() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("it did not happen in two minutes");
}
