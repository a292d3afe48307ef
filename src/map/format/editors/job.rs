//! The reading of one file.

use std::path::Path;

use super::choices::{Choices, Offered};
use super::thing::Vocabulary;
use super::words::listed;
use crate::error::{Error, Note, Result};
use crate::files::FileSource;
use crate::map::format::shapes::Budget;
use crate::map::{Level, Terrain};
use crate::names;

pub struct Job<'a> {
    pub path: &'a Path,
    pub choices: &'a Choices,
    pub terrain: &'a Terrain,
    pub budget: &'a Budget,
    /// For trying advice, which must not use up what the file's other levels need.
    pub spare_budget: &'a Budget,
    pub files: &'a mut FileSource,
    pub notes: &'a mut Vec<Note>,
    /// What this file has, and those before it that are read together with it.
    pub offered: &'a mut Offered,
    /// Where there are several files, each need have only some of what the user has named.
    pub is_alone: bool,
}

impl Job<'_> {
    /// Refuses a name that the file does not have, unless another file may have it.
    pub fn offer(&mut self, names: &Offered) -> Result<()> {
        self.offered.extend(names);
        if self.is_alone { self.choices.check(names) } else { Ok(()) }
    }

    /// Those of the user's choices that hold for a file with this vocabulary.
    pub fn choices_in(&mut self, vocabulary: &Vocabulary) -> Result<Choices> {
        self.offer(&vocabulary.offered)?;
        match self.choices.ranges().find(|range| range.tileset.is_none()) {
            Some(range) if vocabulary.tilesets.len() > 1 => {
                Err(Error::input(format!("tile {} could be in any of the map's tilesets", range.first))
                    .with_help(format!("write TILESET:ID, with one of {}", listed(&vocabulary.tilesets))))
            }
            _ => Ok(self.choices.within(&vocabulary.offered)),
        }
    }
}

/// The levels of one file. Only a project has several, and each of those is read or refused by itself.
#[derive(Default)]
pub struct Parsed {
    pub levels: Vec<Result<Level>>,
    /// Each with the index of the level that it is about.
    pub notes: Vec<(usize, Note)>,
}

pub fn broken_json(cause: &serde_json::Error, editor: &str) -> Error {
    let (line, column) = (cause.line(), cause.column());
    Error::input(format!(
        "broken JSON: {}",
        names::one_line(&cause.to_string().chars().take(200).collect::<String>())
            .replace(&format!(" at line {line} column {column}"), "")
    ))
    .with_help(format!("save the file again from {editor}"))
    .at(line.max(1), column.max(1))
}
