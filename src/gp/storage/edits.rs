//! The two files of a run that people edit: `settings.toml` and `best.tree`. A resumed run writes both again,
//! so it first uses or keeps whatever was changed.

use std::path::{Path, PathBuf};

use super::results::TREE_FILE;
use super::{Checkpoint, RunFolder};
use crate::error::{Note, Result};
use crate::files;
use crate::gp::Settings;
use crate::gp::settings::Changes;
use crate::program::{CHAMPION_FILE, NamedProgram};

const SETTINGS_FILE: &str = "settings.toml";

impl RunFolder {
    /// The settings of the run in the folder, with any changes that were made to its `settings.toml`.
    ///
    /// # Errors
    ///
    /// If its checkpoint is missing, damaged or from a newer release, or its `settings.toml` is wrong.
    pub fn settings(&self) -> Result<Settings> {
        let (Checkpoint { settings, history, .. }, path) = (self.checkpoint()?, self.path().join(SETTINGS_FILE));
        if !path.exists() {
            return Ok(settings);
        }
        let in_file = Changes::load(&path)?.applied_to(settings.clone())?;
        // At its end, a run writes the generations that it made in the place of the limits that it was given.
        let has_own_limits = in_file == in_file.as_made(history.steps());
        Ok(if has_own_limits {
            Settings {
                generations: settings.generations,
                time: settings.time,
                evaluations: settings.evaluations,
                ..in_file
            }
        } else {
            in_file
        })
    }

    pub(in crate::gp) fn save_settings(&self, settings: &Settings) -> Result<()> {
        self.write(SETTINGS_FILE, &settings.to_toml()?)
    }

    /// Copies each file that is not as the run wrote it. Returns a note for each.
    pub(in crate::gp) fn keep_edited_files(&self, checkpoint: &Checkpoint) -> Result<Vec<Note>> {
        let Checkpoint { settings, history, .. } = checkpoint;
        let (in_file, in_tree) = (self.path().join(SETTINGS_FILE), self.path().join(TREE_FILE));
        let own_settings = [settings.to_toml()?, settings.as_made(history.steps()).to_toml()?];
        let is_tree_unedited = NamedProgram::load(self.path().join(CHAMPION_FILE)).is_ok_and(|champion| {
            has_only_lines_of(&in_tree, &champion.to_tree())
                && NamedProgram::load(&in_tree).is_ok_and(|tree| tree.program == champion.program)
        });
        let are_settings_unedited = own_settings.iter().any(|own| has_only_lines_of(&in_file, own));
        let keep = |(path, _): (PathBuf, bool)| {
            let copy = files::keep_copy(&path)?;
            Ok(format!("the run writes {} again, so your edited one is kept as {}", path.display(), copy.display())
                .into())
        };
        let edited = [(in_file, are_settings_unedited), (in_tree, is_tree_unedited)].into_iter();
        edited.filter(|(path, is_unedited)| !is_unedited && path.is_file()).map(keep).collect()
    }
}

/// Whether every line of a file is in the text that the run would write. Older releases wrote fewer lines and
/// shorter commands, so the start of a tree's comment counts too.
fn has_only_lines_of(path: &Path, written: &str) -> bool {
    let mut own_lines = written.lines();
    let is_own = |line: &str| own_lines.any(|own| own == line || (line.starts_with(';') && own.starts_with(line)));
    files::read_text(path).is_ok_and(|text| text.lines().all(is_own))
}
