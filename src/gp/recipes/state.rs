//! The state of a run under any recipe, and its first generation.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::original::OriginalState;
use super::standard::Island;
use crate::error::{Error, Note, Result};
use crate::gp::context::Context;
use crate::gp::front::Front;
use crate::gp::{Recipe, Settings};
use crate::program::{NamedProgram, Program};

/// All that one generation hands to the next. With the settings, it decides the rest of the run.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::gp) enum State {
    Islands(Vec<Island>),
    Original(OriginalState),
}

impl State {
    /// Random trees, and the programs to go on from.
    pub fn new(context: &Context, given: &[Program]) -> Self {
        let settings = &context.settings;
        match settings.recipe {
            Recipe::Original => Self::Original(OriginalState::new(context, given)),
            _ => {
                Self::Islands((0..settings.islands as u64).map(|number| Island::new(context, number, given)).collect())
            }
        }
    }

    /// The front of the whole run, with the programs that could be the champion and are not on it yet.
    pub fn front(&self, context: &Context) -> Front {
        let (mut front, candidates) = match self {
            Self::Original(state) => (state.front.clone(), state.candidates()),
            Self::Islands(islands) => (
                Front::of_all(islands.iter().map(|island| &island.front)),
                islands.iter().flat_map(Island::candidates).collect(),
            ),
        };
        front.offer(&candidates, &context.validation);
        front
    }
}

/// The programs that the settings name to go on from. Their definitions are added to the settings' words.
pub(in crate::gp) fn programs_to_go_on_from(settings: &mut Settings, notes: &mut Vec<Note>) -> Result<Vec<Program>> {
    let mut programs = Vec::new();
    for path in &settings.from {
        for NamedProgram { program, .. } in NamedProgram::load_all_with(path, &settings.words)? {
            settings.words = settings.words.joined(&program.words()).map_err(|error| error.in_file(path))?;
            programs.push((path, program));
        }
    }
    let fitted = |(path, program): (&PathBuf, Program)| {
        for kind in
            program.terrain().defined().iter().filter(|kind| settings.words.terrain.priced(kind.cell) != kind.cell)
        {
            notes.push(
                format!("{} has its own price for {}, and goes on under the run's", path.display(), kind.name).into(),
            );
        }
        // Read again, its senses are the run's own.
        let program = program.read_again(&settings.words, settings.movement)?;
        settings.rules()?.for_programs(&[(&path.display().to_string(), &program)])?;
        fit_to_breed(&program, settings).map_err(|error| error.in_file(path))
    };
    programs.into_iter().map(fitted).collect()
}

/// The program, simplified, if the run's operators could have made it.
fn fit_to_breed(program: &Program, settings: &Settings) -> Result<Program> {
    let program = program.simplified();
    if let Some(word) = settings.all_senses().first_outside(&program) {
        return Err(Error::input(format!("the program uses {word}, which the senses `{}` lack", settings.senses))
            .with_help("add it to the senses")
            .suggesting("senses", settings.all_senses().widened_for(&program)));
    }
    if program.size() > settings.max_nodes {
        let (nodes, limit) = (program.size(), settings.max_nodes);
        return Err(Error::input(format!("the program has {nodes} nodes, and max-nodes is {limit}"))
            .with_help("raise the limit")
            .suggesting("max-nodes", nodes));
    }
    Ok(program)
}
