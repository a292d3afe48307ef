//! The two files of a run that people edit: `settings.toml` and `best.tree`. A resumed run writes both again,
//! so it first uses or keeps whatever was changed.

use std::path::{Path, PathBuf};

use super::checkpoint::Checkpoint;
use super::folder::{INPUTS_FILE, RunFolder};
use crate::error::{Note, Result};
use crate::files;
use crate::gp::{Changes, Setting, Settings, migration};
use crate::program::{CHAMPION_FILE, NamedProgram, TREE_FILE};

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

    /// Whether a folder has a champion, and a `best.tree` that is no longer that program.
    pub(crate) fn has_edited_tree(folder: &Path) -> bool {
        let [champion, tree] = [CHAMPION_FILE, TREE_FILE].map(|file| folder.join(file));
        let program = |path| NamedProgram::load(path).ok().map(|named| named.program);
        champion.is_file() && tree.is_file() && program(tree) != program(champion)
    }

    pub(super) fn save_settings(&self, settings: &Settings) -> Result<()> {
        self.write(SETTINGS_FILE, &as_stored(settings)?)
    }

    /// Copies each file that is not as the run wrote it. Returns a note for each.
    pub(super) fn keep_edited_files(&self, checkpoint: &Checkpoint) -> Result<Vec<Note>> {
        let Checkpoint { settings, history, .. } = checkpoint;
        let (in_file, in_tree) = (self.path().join(SETTINGS_FILE), self.path().join(TREE_FILE));
        let is_tree_unedited = NamedProgram::load(self.path().join(CHAMPION_FILE)).is_ok_and(|champion| {
            has_no_other_comments(&in_tree, ';', &champion.to_tree()) && !Self::has_edited_tree(self.path())
        });
        let says = |own: &Settings| {
            let found = Changes::load(&in_file).and_then(|changes| changes.applied_to(own.clone()));
            found.is_ok_and(|found| found.differences(own).all(|setting| setting == Setting::Inputs))
        };
        let are_settings_unedited = (says(settings) || says(&settings.as_made(history.steps())))
            && has_no_other_comments(&in_file, '#', &(as_stored(settings)? + migration::OLD_COMMENT));
        let keep = |(path, _): (PathBuf, bool)| {
            let copy = files::keep_copy(&path)?;
            Ok(format!("the run writes {} again, so your edited one is kept as {}", path.display(), copy.display())
                .into())
        };
        let edited = [(in_file, are_settings_unedited), (in_tree, is_tree_unedited)].into_iter();
        edited.filter(|(path, is_unedited)| !is_unedited && path.is_file()).map(keep).collect()
    }
}

/// The settings as the text of a run's file, which names its copy of the inputs from its own folder.
fn as_stored(settings: &Settings) -> Result<String> {
    Settings { inputs: settings.inputs.as_ref().map(|_| INPUTS_FILE.into()), ..settings.clone() }.to_toml()
}

/// Whether each line of a file that has the mark of a comment is one that the run would write.
fn has_no_other_comments(path: &Path, mark: char, written: &str) -> bool {
    let is_own = |line: &str| !line.contains(mark) || written.lines().any(|own| own == line);
    files::read_text(path).is_ok_and(|text| text.lines().all(is_own))
}
