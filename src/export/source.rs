//! Programs as one source file.
//!
//! `subset.rs` reads the agent that the library runs into the intermediate form of `code.rs`, and `nature.rs` fits that
//! to the programs. Their trees, senses, routes and prices join it as methods, `prune.rs` removes what they do not need, and a
//! printer in `print/` writes the rest in its language.

use super::code::{Agent, BRAIN, Enum, Field, Type};
use super::identifiers::{Identifiers, pascal_case, snake_case};
use super::senses::SenseMethods;
use super::subset::RUNTIME;
use super::words::GameWords;
use super::{Language, kinds, nature, print, prune, routes, state, tree};
use crate::error::{Error, Result};
use crate::program::NamedProgram;
use crate::task::{BuiltInTask, Call};
use crate::walk::Tree;
use crate::walk::runtime::Nature;
use crate::{limits, names};

const LONGEST_NAME: usize = 32;

/// What an exported agent has besides its program. The default has the guard.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceOptions {
    /// Whether it has the guard.
    pub guarded: bool,
    /// How long the guard waits, as for [`Agent::guarded_after`](crate::Agent::guarded_after). This adds the guard.
    pub guard_patience: Option<u32>,
    /// The name of its class in the place of `Agent`. In C it begins every name.
    pub name: Option<String>,
}

impl Default for SourceOptions {
    fn default() -> Self {
        Self { guarded: true, guard_patience: None, name: None }
    }
}

impl NamedProgram {
    /// The program as one source file with no dependencies, for a game to call a turn at a time. It
    /// acts exactly as an [`Agent`](crate::Agent) does, and has only the senses and memory that it uses.
    pub fn to_source(&self, language: Language, guarded: bool) -> String {
        let options = SourceOptions { guarded, ..SourceOptions::default() };
        print::file(language, &options.agent(std::slice::from_ref(self)).0)
    }

    /// As [`to_source`](Self::to_source), with more choices.
    ///
    /// # Errors
    ///
    /// If the name cannot be that of a class, or the patience is over [`limits::GUARD_PATIENCE`].
    pub fn to_source_with(&self, language: Language, options: &SourceOptions) -> Result<String> {
        options.source(std::slice::from_ref(self), language)
    }
}

impl SourceOptions {
    /// One source file for one or more programs. With several, each agent is told its program when it is made.
    ///
    /// # Errors
    ///
    /// As for [`NamedProgram::to_source_with`]; or if there are no programs or over [`limits::EXPORTED_PROGRAMS`].
    pub fn source(&self, programs: &[NamedProgram], language: Language) -> Result<String> {
        limits::check("the number of programs", programs.len(), 1..=limits::EXPORTED_PROGRAMS)?;
        limits::check("guard-patience", self.guard_patience.unwrap_or(0), 0..=limits::GUARD_PATIENCE)?;
        let (agent, identifiers) = self.agent(programs);
        let name = self.name.as_deref().map(|name| class_name(name, &identifiers, language)).transpose()?;
        Ok(print::file(language, &Agent { name: name.filter(|name| name != "Agent"), ..agent }))
    }

    fn agent(&self, programs: &[NamedProgram]) -> (Agent, Identifiers) {
        let mut agent = Agent { guarded: self.guarded || self.guard_patience.is_some(), ..RUNTIME.clone() };
        let natures = programs.iter().map(|named| Nature::of(&Tree::new(&named.program)));
        let natures = natures.map(|nature| if agent.guarded { nature.guarded(self.guard_patience) } else { nature });
        let natures: Vec<Nature> = natures.collect();
        nature::apply(&mut agent, &natures);
        state::add_reading(&mut agent);

        // Kinds are named first and before pruning, so that their public names do not depend on the trees.
        let made = [tree::DECIDE, tree::FIRST_PART, kinds::PENALTY_OF_KIND, BRAIN];
        let mut identifiers = Identifiers::new(&agent, print::reserved().chain(made).chain(routes::METHODS));
        let kinds = kinds::add(&mut agent, programs, &mut identifiers);
        identifiers.reserve(agent.fields.iter().map(|field| field.name.as_str()));
        introduce(&mut agent, programs, &mut identifiers);

        let words = GameWords::add(&mut agent, programs, &mut identifiers);
        let senses = SenseMethods::new(programs, kinds, words, &mut identifiers);
        tree::add(&mut agent, programs, &senses, &mut identifiers);
        agent.methods.extend(senses.methods);
        routes::add(&mut agent, programs, &mut identifiers);
        prune::prune(&mut agent, natures.iter().any(|nature| nature.has_routes));
        agent.state = state::numbers(&agent, &RUNTIME.fields);
        (agent, identifiers)
    }
}

/// Says what the programs are. Several are the variants of an enum.
fn introduce(agent: &mut Agent, programs: &[NamedProgram], identifiers: &mut Identifiers) {
    let mut variants = Vec::new();
    for (named, number) in programs.iter().zip(1..) {
        // `</` would end a script that is pasted into a page.
        let mut summary: Vec<String> = named.summary().iter().map(|line| line.replace("</", "< /")).collect();
        if programs.len() > 1 {
            summary[0].insert_str(0, &format!("Program {number}, "));
        }
        agent.summary.extend(summary);
        variants.push((Vec::new(), identifiers.variant(BRAIN, &named.name)));
    }
    let is_played = |task: &&BuiltInTask| programs.iter().any(|named| named.task() == Some(task.name()));
    let calls = BuiltInTask::ALL.iter().filter(is_played).map(|task| (task.name(), task.rules().call()));
    agent.calls = calls.filter(|&(_, call)| call != Call::MoveToward).map(|(task, call)| (task, call.name())).collect();
    if programs.len() > 1 {
        agent.enums.push(Enum { comment: vec!["The programs, in their order.".to_owned()], of: Type::Brain, variants });
        agent.fields.push(Field { comment: Vec::new(), is_saved: false, name: BRAIN.to_owned(), of: Type::Index });
    }
}

/// A name as a class has it: `cave-troll` becomes `CaveTroll`.
fn class_name(name: &str, identifiers: &Identifiers, language: Language) -> Result<String> {
    let is_part = |c: char| c.is_ascii_alphanumeric() || "_- ".contains(c);
    let wrong = |why: &str| Error::input(format!("`{}` cannot name a class: {why}", names::excerpt(name)));
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) || !name.chars().all(is_part) || name.len() > LONGEST_NAME {
        let help = format!("begin with a letter, and use up to {LONGEST_NAME} letters and digits, as in CaveTroll");
        return Err(wrong("not every language takes it").with_help(help));
    }
    let is_ready = name.starts_with(char::is_uppercase) && !name.contains(['-', ' ']);
    let class = if is_ready { name.to_owned() } else { pascal_case(&snake_case(name)) };
    let why = if language == Language::GdScript && print::is_godot_class(&class) {
        "Godot keeps that name for a class of its own"
    } else if class != "Agent" && (identifiers.clashes_with(&class) || print::is_type(&class)) {
        "the file uses that name for something else"
    } else {
        return Ok(class);
    };
    Err(wrong(why).with_help(format!("try My{class}")))
}
