//! The user's words and movement, which the page sends with each question.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};

use super::drawing::Drawing;
use super::programs::Editable;
use crate::error::Result;
use crate::map::{Case, Kind, Movement, Rules};
use crate::picture::colour_of;
use crate::program::{Condition, NamedProgram, Number, Offset, Sense, Words};

/// What the commands take as `--words` and `--movement`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct World {
    words: String,
    pub movement: Option<Movement>,
}

/// Programs on a map, under the one movement and the one set of prices that all are judged by.
pub(super) struct Course {
    pub programs: Vec<NamedProgram>,
    pub case: Case,
    pub rules: Rules,
    /// Where a program has other prices of its own.
    pub notes: Vec<String>,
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

    pub fn course(&self, drawing: &Drawing, texts: &[Editable]) -> Result<Course> {
        let words = self.words()?;
        // A mistake in the first names no file, since that is the tree in the page's editor.
        let read = texts.iter().enumerate().map(|(number, text)| {
            let name = Path::new(&text.name);
            Ok((name, text.program(&words).map_err(|error| if number == 0 { error } else { error.in_file(name) })?))
        });
        let (mut programs, mut terrain) = (read.collect::<Result<Vec<_>>>()?, words.terrain.clone());
        let notes = words.price_alike(&mut programs, &mut terrain)?.iter().map(ToString::to_string).collect();
        let programs: Vec<NamedProgram> = programs.into_iter().map(|(_, named)| named).collect();
        Ok(Course { rules: self.rules_for(&programs)?, case: drawing.case(&terrain)?, programs, notes })
    }

    /// The words, with those of a tree. A tree with a mistake adds none; its own view shows that mistake.
    pub fn words_with(&self, tree: Option<&Editable>) -> Result<Words> {
        let words = self.words()?;
        let joined = tree.and_then(|tree| words.joined(&tree.program(&words).ok()?.program.words()).ok());
        Ok(joined.unwrap_or(words))
    }
}

#[derive(Deserialize)]
pub(super) struct Vocabulary {
    #[serde(flatten)]
    world: World,
    program: Editable,
}

/// The kinds for the brushes, the senses for their editor, and the movement that holds.
pub(super) fn vocabulary(Vocabulary { world, program }: &Vocabulary) -> Result<Value> {
    let (own, all) = (world.words()?, world.words_with(Some(program))?);
    let kind = |kind: &Kind| {
        json!({
            "name": &*kind.name, "symbol": kind.cell.symbol(), "penalty": kind.cell.penalty(),
            "colour": colour_of(kind.cell, &all.terrain).to_string(),
            "missing_form": own.terrain.named(&kind.name).is_none().then(|| kind.to_string()),
        })
    };
    let movement = world.movement.or_else(|| Some(program.program(&own).ok()?.program.movement())).unwrap_or_default();
    let sense = |sense: &Sense| {
        let mut tests = Vec::new();
        add_tests(sense.condition(), &all, &mut tests);
        json!({ "name": sense.name(), "tests": tests })
    };
    let (kinds, senses): (Vec<_>, Vec<_>) =
        (all.terrain.kinds().map(kind).collect(), all.senses.iter().map(sense).collect());
    Ok(json!({ "kinds": kinds, "senses": senses, "movement": movement, "reach": crate::limits::SENSE_REACH }))
}

/// Adds each cell that a condition may look at, with what it asks of that cell.
fn add_tests(condition: &Condition, words: &Words, tests: &mut Vec<(i8, i8, String)>) {
    let mut add = |Offset { forward, right }, test: &str| {
        let test = (forward, right, test.to_owned());
        if !tests.contains(&test) {
            tests.push(test);
        }
    };
    match *condition {
        Condition::Wall(offset) => add(offset, "wall"),
        Condition::Blocked(offset) => add(offset, "blocked"),
        Condition::Kind(symbol, offset) => {
            let kind = words.terrain.kinds().find(|kind| kind.cell.is_of_kind(symbol));
            add(offset, kind.map_or("occupied", |kind| &kind.name));
        }
        Condition::Less(a, b) => {
            for number in [a.leaves(), b.leaves()].concat() {
                match number {
                    Number::Penalty(offset) => add(offset, "penalty"),
                    Number::Visits(offset) => add(offset, "visits"),
                    Number::Distance(offset) => add(offset, "distance"),
                    Number::Toward(offset) => add(offset, "toward"),
                    Number::FewestVisits => {
                        (0..4)
                            .for_each(|turns| add(Offset { forward: 1, right: 0 }.after_right_turns(turns), "visits"));
                    }
                    Number::Constant(_) | Number::Record | Number::Combined(..) => {}
                }
            }
        }
        _ => condition.parts().iter().for_each(|part| add_tests(part, words, tests)),
    }
}
