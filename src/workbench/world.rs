//! The user's words and movement, which the page sends with each question.

use std::path::Path;

use serde::Deserialize;

use crate::error::{Note, Result};
use crate::map::{Movement, Rules};
use crate::program::{NamedProgram, Words};

/// What the commands take as `--words` and `--movement`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct World {
    words: String,
    pub movement: Option<Movement>,
}

impl World {
    /// An error names the file `words`, so that the page can tell it from a mistake in the tree.
    pub fn words(&self) -> Result<Words> {
        self.words.parse::<Words>().map_err(|error| error.in_file(Path::new("words")))
    }

    /// Does something that few maps need any words for, and so does it without them while they have a mistake.
    pub fn despite_mistakes<T>(&self, work: impl FnOnce(&Words) -> Result<T>) -> Result<T> {
        let Ok(words) = self.words() else {
            return work(&Words::default()).map_err(|error| {
                let note = Note::from("your words have a mistake, so none of their terrain is known".to_owned());
                let notes = [error.notes(), &[note]].concat();
                error.with_notes(&notes)
            });
        };
        work(&words)
    }

    /// With no movement given, it is the first program's.
    pub fn rules_for(&self, programs: &[NamedProgram]) -> Result<Rules> {
        let movement = self.movement.or(programs.first().map(|first| first.program.movement()));
        let named: Vec<_> = programs.iter().map(|named| (named.name.as_str(), &named.program)).collect();
        Rules { movement, ..Rules::default() }.for_programs(&named)
    }
}
