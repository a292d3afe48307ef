//! What stays the same throughout a run.

use super::Settings;
use super::exam::Exam;
use super::grow::Words;
use super::source::{Set, Source};
use crate::error::Result;
use crate::map::{Level, Rules};

pub(super) struct Context {
    pub settings: Settings,
    pub rules: Rules,
    pub words: Words,
    /// On a user's maps, some lineages do without the trail. It is the easiest way to arrive, so a
    /// population that has it never learns to follow walls, which is better in a large level.
    pub forgetful_words: Option<Words>,
    pub source: Source,
    pub validation: Exam,
}

impl Context {
    /// Checks the settings, and reads the maps that they name. `levels` are more maps.
    pub fn new(settings: Settings, mut levels: Vec<Level>, notes: &mut Vec<String>) -> Result<Self> {
        settings.check()?;
        let (rules, mut reader) = (settings.rules()?, settings.reader()?);
        levels.extend(reader.read_all(&settings.maps)?);
        notes.extend(reader.take_notes());
        let source = Source::new(&settings, levels, rules, notes)?;
        let validation =
            Exam::of_journeys(source.draw(Set::Validation, settings.validation_cases, 0), rules, settings.fitness);
        let words = Words::new(&settings.senses, settings.max_nodes);
        let forgetful_words = words.without_trail().filter(|_| source.is_own());
        Ok(Self { settings, rules, words, forgetful_words, source, validation })
    }

    pub fn words_for(&self, forgetful: bool) -> &Words {
        self.forgetful_words.as_ref().filter(|_| forgetful).unwrap_or(&self.words)
    }

    /// What a node costs, as an error.
    pub fn node_price(&self) -> f64 {
        self.settings.parsimony * self.validation.unit()
    }
}
