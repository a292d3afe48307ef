//! What stays the same throughout a run.

use super::Settings;
use super::evaluation::{CaseSet, Set, Source};
use super::operators::PrimitiveSet;
use crate::error::{Note, Result};
use crate::map::{Level, Rules};

pub(super) struct Context {
    pub settings: Settings,
    pub rules: Rules,
    pub primitives: PrimitiveSet,
    /// On a user's maps, some lineages do without the trail. It is the easiest way to arrive, so a
    /// population that has it never learns to follow walls, which is better in a large level.
    pub primitives_without_trail: Option<PrimitiveSet>,
    pub source: Source,
    pub validation: CaseSet,
}

impl Context {
    /// Checks the settings, and reads the maps that they name. `levels` are more maps.
    pub fn new(settings: Settings, mut levels: Vec<Level>, notes: &mut Vec<Note>) -> Result<Self> {
        settings.check()?;
        let (rules, mut reader) = (settings.rules()?, settings.reader()?);
        notes.extend(settings.unread(settings.unusual()));
        levels.extend(reader.read_all(&settings.maps)?);
        notes.extend(reader.finish());
        let source = Source::new(&settings, levels, rules, notes)?;
        let validation =
            CaseSet::of_journeys(source.draw(Set::Validation, settings.validation_cases, 0), rules, settings.fitness);
        let primitives = PrimitiveSet::new(&settings.senses, settings.max_nodes);
        let primitives_without_trail = primitives.without_trail().filter(|_| source.is_own());
        Ok(Self { settings, rules, primitives, primitives_without_trail, source, validation })
    }

    pub fn primitives_for(&self, without_trail: bool) -> &PrimitiveSet {
        self.primitives_without_trail.as_ref().filter(|_| without_trail).unwrap_or(&self.primitives)
    }

    /// What a node costs, as an error.
    pub fn node_price(&self) -> f64 {
        self.settings.parsimony * self.validation.unit()
    }
}
