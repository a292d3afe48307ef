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
    pub fn new(context: &Context, given: &[Program]) -> Result<Self> {
        let settings = &context.settings;
        Ok(match settings.recipe {
            Recipe::Original => Self::Original(OriginalState::new(context, given)),
            _ => Self::Islands(
                (0..settings.islands as u64)
                    .map(|number| Island::new(context, number, given))
                    .collect::<Result<_>>()?,
            ),
        })
    }

    /// Refuses parts of a user's that have the run's names, but judge one of its trees in another way.
    pub fn check_judged_alike(&self, context: &Context) -> Result<()> {
        let Self::Islands(islands) = self else { return Ok(()) };
        let Some(best) = islands[0].front.0.last().filter(|_| !context.settings.parts.is_empty()) else {
            return Ok(());
        };
        let (then, now) = (best.evaluation.error, context.validation.evaluate(&best.program)?.error);
        if (then - now).abs() <= 1e-6 * (then.abs() + context.validation.unit()) {
            return Ok(());
        }
        Err(Error::input(format!("the run's best tree had the validation error {then:.6}, and now has {now:.6}"))
            .with_help(
                "resume with the fitness and cases that the run began with, or start a new run from its champion",
            ))
    }

    /// The front of the whole run, with the programs that could be the champion and are not on it yet.
    pub fn front(&self, context: &Context) -> Result<Front> {
        let (mut front, candidates) = match self {
            Self::Original(state) => (state.front.clone(), state.candidates(context)),
            Self::Islands(islands) => (
                Front::of_all(islands.iter().map(|island| &island.front)),
                islands.iter().flat_map(Island::candidates).collect(),
            ),
        };
        front.offer(&candidates, &context.validation).map(|()| front)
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
        let program = program.read_again(&settings.words, settings.movement).map_err(|error| error.in_file(path))?;
        settings.rules()?.for_programs(&[(&path.display().to_string(), &program)])?;
        fit_to_breed(&program, settings).map_err(|error| error.in_file(path))
    };
    programs.into_iter().map(fitted).collect()
}

/// The program as the run would keep it, if the run's operators could have made it.
fn fit_to_breed(program: &Program, settings: &Settings) -> Result<Program> {
    let program = if settings.simplify { program.simplified() } else { program.clone() };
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
