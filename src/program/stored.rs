//! Programs in files, and the programs that ship in the binary.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::preamble::Preamble;
use super::syntax::Tokens;
use super::text::comment;
use super::{Dial, Dials, Program, Words};
use crate::command_line::CommandLine;
use crate::error::{Error, Result};
use crate::files::{self, Stored};
use crate::map::Movement;
use crate::names;
use crate::seed::ENGINE_VERSION;

/// Version 2 may have `words` and a `movement`. Version 3 may have `dials` and `derived_from`, and its words may have
/// helpers and routes and shadow built-in names.
const FORMAT: Stored = Stored { format: "hampton-program", version: 3 };

/// The files by which a run's folder is known: one that has ended, and any.
pub(crate) const CHAMPION_FILE: &str = "best.json";
pub(crate) const CHECKPOINT_FILE: &str = "checkpoint.json";
/// The files in which a run writes its champion and its last population as text.
pub(crate) const TREE_FILE: &str = "best.tree";
pub(crate) const POPULATION_FILE: &str = "population.trees";

/// The name, file name and text of each shipped program.
const SHIPPED: [(&str, &str, &str); 19] = [
    ("tracker", ".json", include_str!("../../programs/tracker.json")),
    ("scout", ".json", include_str!("../../programs/scout.json")),
    ("hampton", ".json", include_str!("../../programs/hampton.json")),
    ("ranger", ".json", include_str!("../../programs/ranger.json")),
    ("tracker-octile", ".json", include_str!("../../programs/tracker-octile.json")),
    ("tracker-king", ".json", include_str!("../../programs/tracker-king.json")),
    ("navigator", ".json", include_str!("../../programs/navigator.json")),
    ("navigator-octile", ".json", include_str!("../../programs/navigator-octile.json")),
    ("navigator-king", ".json", include_str!("../../programs/navigator-king.json")),
    ("navigator-crowd", ".json", include_str!("../../programs/navigator-crowd.json")),
    ("runner", ".json", include_str!("../../programs/runner.json")),
    ("explorer", ".json", include_str!("../../programs/explorer.json")),
    ("hand-greedy", ".tree", include_str!("../../programs/hand-greedy.tree")),
    ("hand-wall-follower", ".tree", include_str!("../../programs/hand-wall-follower.tree")),
    ("hand-bug", ".tree", include_str!("../../programs/hand-bug.tree")),
    ("hand-least-visited", ".tree", include_str!("../../programs/hand-least-visited.tree")),
    ("hand-ways", ".tree", include_str!("../../programs/hand-ways.tree")),
    ("hand-route", ".tree", include_str!("../../programs/hand-route.tree")),
    ("hand-koza", ".tree", include_str!("../../programs/hand-koza.tree")),
];

/// A program with its name, and its origin if it was evolved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Fields", into = "Fields")]
#[non_exhaustive]
pub struct NamedProgram {
    /// What tables and exports call it.
    pub name: String,
    /// How it was evolved; `None` for a program that was read from text.
    pub origin: Option<Origin>,
    /// The settings of the run that it comes from, where that run's command and scores are not its own. The trees of
    /// a population share one copy.
    pub(crate) derived_from: Option<Arc<Value>>,
    /// The tree. JSON stores it as a flat list in prefix order, which no depth can overflow.
    pub program: Program,
}

/// A named program as it is stored.
#[derive(Serialize, Deserialize)]
struct Fields {
    name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    origin: Option<Origin>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    derived_from: Option<Value>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    words: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    movement: Option<Movement>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    dials: Option<Dials>,
    nodes: Vec<String>,
}

impl From<NamedProgram> for Fields {
    fn from(NamedProgram { name, origin, derived_from, program }: NamedProgram) -> Self {
        Self {
            name,
            origin,
            derived_from: derived_from.map(Arc::unwrap_or_clone),
            words: program.words().forms(),
            movement: program.movement().if_unusual(),
            dials: program.dials(),
            nodes: program.names().collect(),
        }
    }
}

impl TryFrom<Fields> for NamedProgram {
    type Error = Error;

    fn try_from(Fields { name, origin, derived_from, words, movement, dials, nodes }: Fields) -> Result<Self> {
        let preamble = Preamble {
            words: words.join("\n").parse()?,
            movement: movement.unwrap_or_default(),
            dials: dials.map(Dials::checked).transpose()?,
        };
        Ok(Self { name, origin, derived_from: derived_from.map(Arc::new), program: preamble.program_of_names(&nodes)? })
    }
}

/// The run that evolved a program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Origin {
    /// A command that evolves it again, under the same version of the engine.
    pub command: String,
    /// The run's seed.
    pub seed: u64,
    /// The version of the engine. One seed gives one result only under one version.
    pub engine: u32,
    /// The generations that the run made.
    pub generations: u64,
    /// Every setting, as in the run's `settings.toml`.
    pub(crate) settings: Value,
    /// Its figures on the last training cases of its run; `None` where they were not recorded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub training: Option<Scores>,
    /// Its figures on the cases that picked it.
    pub validation: Scores,
    /// Its figures on cases that played no part in training or picking it.
    pub test: Scores,
}

/// How a program did on a set of cases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scores {
    /// The number of cases, all with a route.
    pub cases: usize,
    /// How many of them it arrived on.
    pub arrived: usize,
    /// The mean of optimum / cost, a failure counting 0. A task with nowhere to arrive has its own figure here.
    pub efficiency: f64,
}

impl NamedProgram {
    /// A program with no origin.
    pub fn new(name: &str, program: Program) -> Self {
        Self { name: name.to_owned(), origin: None, derived_from: None, program }
    }

    /// The names of the four-way programs that ship in this crate. Hand-written ones begin with `hand-`.
    pub fn shipped_names() -> impl Iterator<Item = &'static str> {
        Self::shipped_names_for(Movement::Four)
    }

    /// The names of the programs that ship for a movement. Those with diagonal moves end in its name.
    pub fn shipped_names_for(movement: Movement) -> impl Iterator<Item = &'static str> {
        let movement_of = |name: &str| name.rsplit('-').next().and_then(|last| last.parse().ok()).unwrap_or_default();
        SHIPPED.iter().map(|shipped| shipped.0).filter(move |name| movement == movement_of(name))
    }

    /// A program that ships in this crate.
    ///
    /// # Errors
    ///
    /// If none has this name.
    pub fn shipped(name: &str) -> Result<Self> {
        let (name, extension, text) = names::find("program", name, &SHIPPED.map(|shipped| (shipped.0, shipped)))?;
        Ok(Self { name: name.to_owned(), ..Self::parse(Path::new(extension), text, &Words::default())? })
    }

    /// The text of a hand-written program, with its comments.
    pub(crate) fn shipped_tree(name: &str) -> Option<&'static str> {
        SHIPPED.iter().find(|shipped| shipped.0 == name && shipped.1 == ".tree").map(|shipped| shipped.2)
    }

    /// Reads a `.json` or `.tree` file, a shipped program by name, or a run's folder, whose
    /// champion takes the folder's name.
    ///
    /// # Errors
    ///
    /// If there is no such file or program, if it is broken, or if it holds several programs.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::the_only_one(Self::load_all(&path)?, path.as_ref())
    }

    pub(crate) fn the_only_one(mut all: Vec<Self>, path: &Path) -> Result<Self> {
        if all.len() > 1 {
            return Err(Error::input(format!("the file has {} programs, where one is needed", all.len()))
                .with_help("put the one that you want in a .tree file")
                .in_file(path));
        }
        Ok(all.swap_remove(0))
    }

    /// As [`load`](Self::load), and also a `.trees` file with one program on each line.
    ///
    /// # Errors
    ///
    /// If there is no such file or program, or if it is broken or empty.
    pub fn load_all(path: impl AsRef<Path>) -> Result<Vec<Self>> {
        Self::load_all_with(path.as_ref(), &Words::default())
    }

    /// As [`load_all`](Self::load_all), where a tree may use `words` without defining them.
    pub(crate) fn load_all_with(path: &Path, words: &Words) -> Result<Vec<Self>> {
        if let Some(text) = Self::spelt_out(path) {
            return Ok(vec![Self::new("tree", Program::parse_with(text, words)?)]);
        } else if path.join(CHAMPION_FILE).is_file() {
            // Every run calls its champion `best`, and its folder has the name that the user chose.
            let champion = Self::load(path.join(CHAMPION_FILE))?;
            let name = path.file_name().map_or(champion.name, |name| name.to_string_lossy().into_owned());
            return Ok(vec![Self { name, ..champion }]);
        } else if path.join(CHECKPOINT_FILE).is_file() {
            let resume = CommandLine::new("evolve").flag("out", path.display()).switch("resume");
            return Err(Error::input("this run has no champion, because it is still going or was killed")
                .with_help(format!("wait for it, or finish it with: {resume}"))
                .in_file(path));
        } else if Self::file_of(path).is_none() {
            let named = Self::shipped(&path.to_string_lossy());
            return named.map(|named| vec![named]).map_err(|error| {
                let help =
                    format!("{}; or give a run's folder, or a .json or .tree file", error.help().unwrap_or_default());
                error.with_help(help.replace("?; or", "? Or"))
            });
        }
        if path.is_dir() {
            return Err(Error::input("this folder is not that of a run")
                .with_help("name a .json or .tree file in it")
                .in_file(path));
        }
        let text = files::read_text(path)?;
        let all = if files::extension(path) == "trees" {
            Self::parse_lines(&files::stem(path), &text, words)
        } else {
            Self::parse(path, &text, words).map(|named| vec![named])
        };
        let is_meant_as_program = ["json", "tree", "trees"].contains(&&*files::extension(path))
            || text.trim_start().starts_with(['{', '(', ';']);
        let misplaced = || {
            Error::input("this is not a program")
                .with_help("if it is a map, name it after the program; compare and explain take it after --maps")
        };
        let all = all.map_err(|error| if is_meant_as_program { error } else { misplaced() }.in_file(path))?;
        // Text has no origin, but the trees that a run has written are of that run.
        let is_of_a_run = path.ends_with(TREE_FILE) || path.ends_with(POPULATION_FILE);
        let champion = is_of_a_run.then(|| Self::load(path.with_file_name(CHAMPION_FILE)).ok()).flatten();
        let derived_from = champion.as_ref().and_then(Self::run_settings).cloned().map(Arc::new);
        let of_run = |named: Self| Self { derived_from: named.derived_from.or_else(|| derived_from.clone()), ..named };
        Ok(all.into_iter().map(of_run).collect())
    }

    /// The text of a tree that stands in the place of a path, so that a run can record a program that has no file.
    fn spelt_out(path: &Path) -> Option<&str> {
        path.to_str().filter(|text| text.starts_with('(') && !path.exists())
    }

    /// The file that [`load`](Self::load) reads for this path; `None` where it looks for a shipped program.
    pub(crate) fn file_of(path: &Path) -> Option<PathBuf> {
        let is_bare_name = path.extension().is_none() && path.components().count() == 1;
        // A file called `hampton` is the command itself, more likely than a tree.
        let is_shipped =
            SHIPPED.iter().any(|shipped| path.as_os_str() == shipped.0) || (is_bare_name && !path.is_file());
        Some(path.join(CHAMPION_FILE))
            .filter(|champion| champion.is_file())
            .or_else(|| (!is_shipped && Self::spelt_out(path).is_none()).then(|| path.to_owned()))
    }

    /// Reads JSON or a tree. A tree takes its name from `path`.
    pub(crate) fn parse(path: &Path, text: &str, words: &Words) -> Result<Self> {
        if Self::is_json(path, text) {
            FORMAT.parse(text)
        } else {
            Ok(Self::new(&files::stem(path), Program::parse_with(text, words)?))
        }
    }

    pub(crate) fn is_json(path: &Path, text: &str) -> bool {
        text.trim_start().starts_with('{') || files::extension(path) == "json"
    }

    /// Under another movement it has no origin, whose scores were under its own.
    pub(crate) fn with_movement(self, movement: Movement) -> Self {
        let program = self.program.clone().with_movement(movement);
        self.changed_to(program)
    }

    /// Likewise with those dials turned that have a value, in the order of `Dial::ALL`.
    pub(crate) fn turned(self, values: [Option<usize>; 3]) -> Result<Self> {
        let mut given = Dial::ALL.iter().zip(values).filter_map(|(&dial, value)| Some((dial, value?)));
        let program = given.try_fold(self.program.clone(), |program, (dial, value)| program.with_dial(dial, value))?;
        Ok(self.changed_to(program))
    }

    /// It keeps its origin only if this is the very same program, but it is still for the same game.
    pub(crate) fn changed_to(self, program: Program) -> Self {
        if program == self.program {
            return self;
        }
        Self { derived_from: self.run_settings().cloned().map(Arc::new), ..Self::new(&self.name, program) }
    }

    /// Definitions above the first tree serve every line. Those on a tree's own line serve that tree.
    fn parse_lines(stem: &str, text: &str, words: &Words) -> Result<Vec<Self>> {
        let mut tokens = Tokens::new(text);
        words.forms_above_tree(&mut tokens)?;
        let first_tree = tokens.next().map_or(text.len(), |token| token.0);
        let (above, below) = text.split_at(text[..first_tree].rfind('\n').map_or(0, |line_end| line_end + 1));
        let preamble = Preamble::of(words).read(&mut Tokens::new(above))?;
        let parse = |(line, number): (&str, usize)| match Program::parse(line, &preamble) {
            Ok(program) => Ok(Self::new(&format!("{stem}:{number}"), program)),
            Err(error) => Err(error.on_line(number)),
        };
        let lines =
            below.lines().zip(above.lines().count() + 1..).filter(|(line, _)| Tokens::new(line).next().is_some());
        let all: Vec<Self> = lines.map(parse).collect::<Result<_>>()?;
        if all.is_empty() { Err(Error::input("the file has no program in it")) } else { Ok(all) }
    }

    /// The program as versioned JSON, with its origin.
    pub fn to_json(&self) -> String {
        FORMAT.to_json(self)
    }

    /// The program as indented text, under a comment that says what it is.
    pub fn to_tree(&self) -> String {
        let heading = self.summary().join("\n") + "\nA question runs its first child on no, and its second on yes.";
        format!("{}{:#}\n", comment(&heading), self.program)
    }

    /// The settings of the run that evolved it, or the program that it was made from.
    pub(crate) fn run_settings(&self) -> Option<&Value> {
        self.origin.as_ref().map(|origin| &origin.settings).or(self.derived_from.as_deref())
    }

    /// The name of the built-in task of that run.
    pub(crate) fn task(&self) -> Option<&str> {
        self.run_settings()?["task"].as_str()
    }

    /// A few lines on what the program is and where it came from. None has a line break in it.
    pub(crate) fn summary(&self) -> Vec<String> {
        let movement =
            self.program.movement().if_unusual().map(|movement| format!(", {movement} movement")).unwrap_or_default();
        let dials: Vec<String> = self.program.dials().into_iter().flat_map(Dials::in_words).collect();
        let dials = if dials.is_empty() { String::new() } else { format!(", {}", dials.join(", ")) };
        let mut lines = vec![format!("{}: {}{movement}{dials}", self.name, names::count(self.program.size(), "node"))];
        if let Some(Origin { command, engine, test, settings, .. }) = &self.origin {
            lines.push(format!("Evolved by: {command}"));
            if *engine != ENGINE_VERSION {
                lines.push(format!("That command is for engine {engine}; this release has engine {ENGINE_VERSION}"));
            }
            let mut parts = settings["parts"].as_array().into_iter().flatten();
            let own_task = parts.find_map(|part| part.as_str()?.strip_prefix("task "));
            let (Scores { cases, arrived, efficiency }, task) = (test, own_task.or(self.task()));
            lines.push(match task.filter(|&task| own_task.is_some() || !["walk", "chase"].contains(&task)) {
                None => format!("Arrived on {arrived} of {cases} test cases, with efficiency {efficiency:.3}"),
                Some(task) => format!(
                    "Scored {efficiency:.3} at the task {task}, and succeeded on {arrived} of {cases} test cases"
                ),
            });
        }
        lines.iter().map(|line| names::one_line(line)).collect()
    }
}
