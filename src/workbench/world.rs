//! The user's words and movement, which the page sends with each question.

use std::path::Path;

use serde::Deserialize;

use crate::error::Result;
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

    /// With no movement given, it is the first program's.
    pub fn rules_for(&self, programs: &[NamedProgram]) -> Result<Rules> {
        let movement = self.movement.or(programs.first().map(|first| first.program.movement()));
        let named: Vec<_> = programs.iter().map(|named| (named.name.as_str(), &named.program)).collect();
        Rules { movement, ..Rules::default() }.for_programs(&named)
    }
}
