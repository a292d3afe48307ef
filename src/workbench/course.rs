//! The programs and the map of one question.

use std::path::Path;

use super::drawing::Drawing;
use super::programs::{Editable, price_alike};
use super::world::World;
use crate::error::Result;
use crate::map::{Case, Rules};
use crate::program::NamedProgram;

/// Programs on a map, under the one movement and the one set of prices that all are judged by.
pub(super) struct Course {
    pub programs: Vec<NamedProgram>,
    pub case: Case,
    pub rules: Rules,
    /// Where a program has other prices of its own.
    pub notes: Vec<String>,
}

impl Course {
    pub fn new(world: &World, drawing: &Drawing, texts: &[Editable]) -> Result<Self> {
        let words = world.words()?;
        // A mistake in the first names no file, since that is the tree in the page's editor.
        let read = texts.iter().enumerate().map(|(number, text)| {
            let name = Path::new(&text.name);
            Ok((name, text.program(&words).map_err(|error| if number == 0 { error } else { error.in_file(name) })?))
        });
        let mut programs = read.collect::<Result<Vec<_>>>()?;
        let mut terrain = words.terrain.clone();
        let notes = price_alike(&mut programs, &mut terrain)?;
        let programs: Vec<NamedProgram> = programs.into_iter().map(|(_, named)| named).collect();
        Ok(Self { rules: world.rules_for(&programs)?, case: drawing.case(&terrain)?, programs, notes })
    }
}
