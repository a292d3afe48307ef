//! Programs as the page holds them: the shipped ones, their outlines, and their exports.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::download;
use super::drawing::Drawing;
use super::world::World;
use crate::error::Result;
use crate::files;
use crate::gp::{Recipe, Settings};
use crate::map::{Family, Format, Kind, Movement, Terrain};
use crate::program::{NamedProgram, Node, Program, Words, levels};
use crate::solve::Solver;
use crate::target::{Request, Target};
use crate::task::{BuiltInTask, Term};

/// A program as text that the user can edit.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Editable {
    pub name: String,
    text: String,
    /// The JSON of an evolved program. Its origin holds for as long as the text is the same tree.
    #[serde(default)]
    stored: Option<String>,
    /// What it was evolved for, if that is not a walk.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub task: Option<BuiltInTask>,
    /// Where the page's sliders have put the view, the lookahead and the memory.
    #[serde(default, skip_serializing)]
    dials: [Option<usize>; 3],
    /// Whether it ignores the page's words, as a tree of a run does.
    #[serde(default, skip_serializing)]
    stands_alone: bool,
}

impl Editable {
    pub fn of(named: &NamedProgram) -> Self {
        Self {
            name: named.name.clone(),
            text: format!("{:#}\n", named.program),
            stored: named.run_settings().map(|_| named.to_json()),
            task: named.task().and_then(|task| task.parse().ok()).filter(|&task| task != BuiltInTask::Walk),
            ..Self::default()
        }
    }

    /// JSON becomes text. Any other file stays as it was typed, with its comments.
    pub fn of_file(path: &Path, text: &str) -> Result<Self> {
        if !NamedProgram::is_json(path, text) {
            return Ok(Self { name: files::stem(path), text: text.to_owned(), ..Self::default() });
        }
        Ok(Self::of(&NamedProgram::parse(path, text, &Words::default()).map_err(|error| error.in_file(path))?))
    }

    pub fn named(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    pub fn program(&self, words: &Words) -> Result<NamedProgram> {
        let none = Words::default();
        let named = self.read(if self.stands_alone { &none } else { words });
        // A tree that has all of its definitions goes by those, whatever the words have become.
        let named = named.or_else(|error| self.read(&none).map_err(|_| error))?;
        if named.program.has_routes() { named.turned(self.dials) } else { Ok(named) }
    }

    fn read(&self, words: &Words) -> Result<NamedProgram> {
        let parse = |text: &str| Program::parse_with(text, words);
        let program = parse(&self.text)?;
        let stored = self.stored.as_ref().and_then(|json| NamedProgram::parse(Path::new(".json"), json, words).ok());
        let is_same = |NamedProgram { program: stored, .. }: &NamedProgram| {
            // The words may shadow a built-in name, and so make another tree of the same text.
            parse(&stored.to_string()).is_ok_and(|stored| stored == program)
                && stored.read_again(&program.words(), program.movement()).is_ok()
        };
        let run_settings = stored.as_ref().and_then(NamedProgram::run_settings).cloned();
        let origin = stored.filter(is_same).and_then(|stored| stored.origin);
        let derived_from = run_settings.filter(|_| origin.is_none()).map(Into::into);
        Ok(NamedProgram { name: self.name.clone(), origin, derived_from, program })
    }

    /// The text with its comments, below whatever else it takes to be `program` with no other file.
    fn commented(&self, program: &Program) -> Option<String> {
        let comments = self.text.lines().filter(|line| line.trim_start().starts_with(';'));
        let forms = program.forms().into_iter().filter(|form| !self.text.contains(form)).map(|form| form + "\n");
        let candidates = [
            self.text.clone(),
            forms.chain([self.text.clone()]).collect(),
            comments.flat_map(|line| [line, "\n"]).collect::<String>() + &format!("{program:#}\n"),
        ];
        candidates
            .into_iter()
            .find(|text| text.contains(';') && text.parse().is_ok_and(|read: Program| read == *program))
    }
}

/// Each program has its senses and routes by now, so only the prices are left to settle. It gives any notes.
pub(super) fn price_alike(programs: &mut [(&Path, NamedProgram)], terrain: &mut Terrain) -> Result<Vec<String>> {
    Ok(Words::default().price_alike(programs, terrain)?.iter().map(ToString::to_string).collect())
}

/// What the page's menus offer.
pub(super) fn catalogue() -> Result<Value> {
    let shipped = |name| {
        let plain = Editable::of(&NamedProgram::shipped(name)?);
        Ok(Editable { text: NamedProgram::shipped_tree(name).map_or(plain.text, str::to_owned), ..plain })
    };
    let names = Movement::ALL.iter().flat_map(|&movement| NamedProgram::shipped_names_for(movement));
    let programs: Vec<Editable> = names.map(shipped).collect::<Result<_>>()?;
    let solvers = Solver::classical().collect::<Vec<_>>();
    let exports = Target::ALL.map(|target| target.1);
    let task = |task: &BuiltInTask| {
        let terms: Vec<&Term> = Term::ALL.iter().filter(|&&term| task.reads(term)).collect();
        json!({ "name": task, "terms": terms })
    };
    let tasks: Vec<Value> = BuiltInTask::ALL.iter().map(task).collect();
    let trail = Drawing::santa_fe()?;
    Ok(json!({
        "programs": programs, "families": Family::ALL, "tasks": tasks, "recipes": Recipe::ALL, "trail": trail,
        "food": Kind::food().to_string(),
        "default_families": Settings::default().families, "movements": Movement::ALL, "formats": Format::ALL,
        "solvers": solvers, "exports": exports, "upload_bytes": super::BODY_BYTES / 4 * 3,
    }))
}

/// Each node in prefix order, with its level and the word on the branch that leads to it.
pub(super) fn outline(program: &Program) -> Vec<Value> {
    let (nodes, right) = (program.nodes(), program.right_children());
    let mut branches = vec![""; nodes.len()];
    for (index, node) in nodes.iter().enumerate().filter(|(_, node)| !node.is_terminal()) {
        [branches[index + 1], branches[right[index]]] = node.branch_labels();
    }
    let describe = |((node, level), branch): ((&Node, usize), &str)| {
        let kind = match node {
            Node::Ask(_) => "question",
            Node::Both | Node::InOrder => "both",
            Node::Act(_) | Node::Do(_) => "action",
        };
        json!({ "name": node, "kind": kind, "level": level, "branch": branch })
    };
    nodes.iter().zip(levels(nodes)).zip(branches).map(describe).collect()
}

#[derive(Deserialize)]
pub(super) struct Export {
    program: Editable,
    to: String,
    /// Whether source code has the guard.
    guard: bool,
    #[serde(flatten)]
    world: World,
}

pub(super) fn export(Export { program: tree, to, guard, world }: &Export) -> Result<Value> {
    let words = world.words()?;
    let target = to.parse::<Target>()?;
    let mut read = [(Path::new(&tree.name), tree.program(&words)?)];
    let notes = price_alike(&mut read, &mut words.terrain.clone())?;
    let [(_, named)] = read;
    let movement = world.rules_for(std::slice::from_ref(&named))?.movement();
    let named = named.with_movement(movement);
    let is_source = matches!(target, Target::Source(_));
    let extension = Target::ALL.iter().find(|known| known.0 == target).map_or("", |known| known.2);
    let name = match target {
        Target::Source(crate::Language::CSharp) => "Agent",
        Target::Source(_) => "agent",
        _ => &named.name,
    };
    let request = Request { guard: is_source.then_some(*guard), ..Request::default() };
    let bytes = match tree.commented(&named.program).filter(|_| target == Target::Tree) {
        Some(text) => text.into_bytes(),
        None => target.write(std::slice::from_ref(&named), request)?,
    };
    Ok(download(&format!("{name}.{extension}"), &bytes, &notes))
}

#[test]
fn a_champion_loses_its_origin_under_words_that_shadow_one_of_its_senses() {
    let tracker = Editable::of(&NamedProgram::shipped("tracker").unwrap());
    let has_origin = |words: &str| tracker.program(&words.parse().unwrap()).unwrap().origin.is_some();
    assert!(has_origin("(sense isNiche (wall 1 0))") && !has_origin("(sense isFreshestAhead (wall 1 0))"));
}
