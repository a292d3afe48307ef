//! What stays the same throughout a run.

use std::sync::Arc;

use super::Settings;
use super::evaluation::{CaseSet, Set, Source, TrainingSet, cases_for};
use super::operators::PrimitiveSet;
use crate::error::{Note, Result};
use crate::game::Game;
use crate::map::{Level, Rules};
use crate::walk::fast::Layout;

pub(super) struct Context {
    pub settings: Settings,
    pub rules: Rules,
    pub game: Option<Game>,
    pub primitives: PrimitiveSet,
    /// On a user's maps, some lineages do without the trail. It is the easiest way to arrive, so a
    /// population that has it never learns to follow walls, which is better in a large level.
    pub primitives_without_trail: Option<PrimitiveSet>,
    pub source: Source,
    pub layout: Arc<Layout>,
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
        let (allowed, terrain) = (settings.all_senses().nodes(&settings.words), &settings.words.terrain);
        let levels: Vec<Level> = levels.iter().map(|level| level.priced(terrain)).collect();
        for kind in
            terrain.own_kinds().filter(|kind| !levels.iter().any(|level| level.map.padded().contains(&kind.cell)))
        {
            let maps = if levels.is_empty() { "generated maps have" } else { "your maps have" };
            notes.push(format!("{maps} no {}, so the trees cannot learn what to do about it", kind.name).into());
        }
        let has_usual_prices = terrain.kinds().all(|kind| kind.cell.has_usual_price())
            && levels.iter().all(|level| level.map.has_usual_prices());
        let layout = Layout::new(allowed.iter().filter_map(|node| node.sense()), has_usual_prices, settings.movement);
        let source = Source::new(&settings, levels, rules, notes)?;
        layout.check(source.cells)?;
        let game = settings.game(settings.seed)?;
        let validation = CaseSet::of_journeys(
            source.draw(Set::Validation, cases_for(game, settings.validation_cases), 0),
            rules,
            game,
            settings.fitness,
            &layout,
        );
        let primitives = PrimitiveSet::new(&allowed, terrain, settings.movement, settings.max_nodes);
        let primitives_without_trail = primitives.without_trail().filter(|_| source.is_own());
        Ok(Self { settings, rules, game, primitives, primitives_without_trail, source, layout, validation })
    }

    pub fn training(&self, era: u64) -> TrainingSet {
        TrainingSet::new(&self.source, &self.settings, self.rules, self.game, &self.layout, era)
    }

    pub fn primitives_for(&self, without_trail: bool) -> &PrimitiveSet {
        self.primitives_without_trail.as_ref().filter(|_| without_trail).unwrap_or(&self.primitives)
    }

    /// What a node costs, as an error.
    pub fn node_price(&self) -> f64 {
        self.settings.parsimony * self.validation.unit()
    }
}
