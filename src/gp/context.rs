//! What stays the same throughout a run.

use std::sync::Arc;

use super::evaluation::{CaseSet, Judge, OwnFitness, Set, Source, TrainingSet, cases_for};
use super::operators::Breeder;
use super::{Parts, PrimitiveSet, Selection, Settings};
use crate::error::{Note, Result};
use crate::map::Level;
use crate::walk::fast::Layout;

pub(super) struct Context {
    /// The settings as they were given, and as they take effect.
    pub recorded: Settings,
    pub settings: Settings,
    pub judge: Judge,
    pub primitives: PrimitiveSet,
    /// On a user's maps, some lineages do without the trail. It is the easiest way to arrive, so a
    /// population that has it never learns to follow walls, which is better in a large level. The `ways` senses
    /// follow walls by the trail, and so need no such lineage.
    pub primitives_without_trail: Option<PrimitiveSet>,
    pub breeder: Breeder,
    /// With its name.
    pub selection: (String, Arc<dyn Selection>),
    pub source: Source,
    pub validation: CaseSet,
}

impl Context {
    /// Checks the settings, and reads the maps that they name. `levels` are more maps.
    pub fn new(recorded: Settings, mut levels: Vec<Level>, parts: Parts, notes: &mut Vec<Note>) -> Result<Self> {
        parts.check_named_by(&recorded).and_then(|()| recorded.check())?;
        notes.extend(recorded.unread(recorded.unusual()).chain(recorded.unweighted_crossover()));
        let settings = recorded.in_effect();
        let (rules, mut reader) = (settings.rules()?, settings.reader()?);
        levels.extend(reader.read_all(&settings.maps)?);
        notes.extend(reader.finish());
        let (allowed, terrain) = (settings.all_senses().nodes(&settings.words), &settings.words.terrain);
        let levels: Vec<Level> = levels.iter().map(|level| level.priced(terrain)).collect();
        let is_absent = |cell| parts.cases.is_none() && !levels.iter().any(|level| level.map.padded().contains(cell));
        for kind in terrain.own_kinds().filter(|kind| is_absent(&kind.cell)) {
            let maps = if levels.is_empty() { "generated maps have" } else { "your maps have" };
            notes.push(format!("{maps} no {}, so the trees cannot learn what to do about it", kind.name).into());
        }
        let has_usual_prices = parts.cases.is_none()
            && terrain.kinds().all(|kind| kind.cell.has_usual_price())
            && levels.iter().all(|level| level.map.has_usual_prices());
        let layout = Layout::new(allowed.iter().filter_map(|node| node.sense()), has_usual_prices, settings.movement);
        let source = Source::new(&settings, levels, parts.cases, notes)?;
        layout.check(source.cells)?;

        let primitives = PrimitiveSet::new(&allowed, &settings);
        let primitives_without_trail =
            primitives.without_trail().filter(|_| source.is_own() && !settings.senses.has_ways());
        let breeder = Breeder::new(&settings, allowed, primitives.turns_to_look, &parts.operators)?;
        let selection = parts.selection.unwrap_or((settings.selection.to_string(), Arc::new(settings.selection)));

        let game = settings.game(settings.seed)?;
        let cases = source.draw(Set::Validation, cases_for(game, settings.validation_cases), 0)?;
        let own = parts.fitness.map(|(name, function)| OwnFitness::new(&name, function, &cases, rules)).transpose()?;
        let judge = Judge { rules, game, fitness: settings.fitness, own, layout };
        let validation = CaseSet::of_journeys(cases, &judge);
        Ok(Self {
            recorded,
            settings,
            judge,
            primitives,
            primitives_without_trail,
            breeder,
            selection,
            source,
            validation,
        })
    }

    pub fn training(&self, era: u64) -> Result<TrainingSet> {
        TrainingSet::new(&self.source, &self.settings, &self.judge, era)
    }

    pub fn primitives_for(&self, without_trail: bool) -> &PrimitiveSet {
        self.primitives_without_trail.as_ref().filter(|_| without_trail).unwrap_or(&self.primitives)
    }

    /// What a node costs, as an error.
    pub fn node_price(&self) -> f64 {
        self.settings.parsimony * self.validation.unit()
    }
}
