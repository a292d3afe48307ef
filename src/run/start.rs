//! Starting or resuming a run, as the command, Python and the page all do.

use std::path::PathBuf;

use super::{Evolution, RunFolder};
use crate::error::Result;
use crate::gp::{Changes, Parts, Settings};
use crate::map::Level;

/// Where a run is kept.
#[derive(Default)]
pub(crate) enum Out {
    #[default]
    Nowhere,
    At(PathBuf),
    /// In the next numbered folder inside this one. It is the latest of those that is resumed.
    Numbered(PathBuf),
}

#[derive(Default)]
pub(crate) struct Start {
    /// The settings that the user typed, and a file of others.
    pub typed: Changes,
    pub config: Option<PathBuf>,
    /// Maps in memory.
    pub levels: Vec<Level>,
    pub out: Out,
    pub resume: bool,
}

impl Start {
    /// Nothing is created until the input is known to be good. `parts` gives the user's own for the run's settings.
    pub fn evolution(self, parts: impl FnOnce(&Settings) -> Result<Parts>) -> Result<Evolution> {
        let Self { typed, config, levels, out, resume } = self;
        let changes = typed.clone().over(config.as_deref().map(Changes::load).transpose()?.unwrap_or_default());
        let earlier = match &out {
            Out::Nowhere => None,
            Out::At(path) => Some(path.clone()),
            Out::Numbered(parent) => RunFolder::numbered(parent).map(|(_, path)| path),
        };
        let mut evolution = if let Some(path) = earlier.filter(|path| resume && RunFolder::holds_run(path)) {
            let folder = RunFolder::open(path)?;
            let settings = changes.applied_to(folder.settings()?)?;
            let parts = parts(&settings)?;
            Evolution::resume_with_parts(folder, settings, levels, parts)?
        } else {
            if let Out::At(path) = &out {
                RunFolder::check_free(path)?;
            }
            let settings = changes.resolve()?;
            let parts = parts(&settings)?;
            // A path that is typed means the file, and not the copy that a run's settings name.
            let afresh: Vec<_> = typed.named().filter(|_| typed.given.inputs.is_none()).collect();
            let mut evolution = Evolution::reading_afresh(&afresh, settings, levels, parts)?;
            if resume {
                evolution.note("there is no checkpoint to resume from, so the run starts afresh".to_owned().into());
            }
            match out {
                Out::Nowhere => evolution,
                Out::At(path) => evolution.saving_to(RunFolder::create(path)?)?,
                Out::Numbered(parent) => evolution.saving_to(RunFolder::create_in(parent)?)?,
            }
        };
        // A run's own file names every setting, so of those that change nothing, only the typed ones are news.
        let settings = evolution.settings();
        let notes: Vec<_> = settings.unread(typed.named()).chain(changes.legacy.note(settings.recipe)).collect();
        for note in notes {
            evolution.note(note);
        }
        Ok(evolution)
    }
}
