//! Some settings that a user has given, on their way to becoming whole settings.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::migration::Legacy;
use crate::error::{Error, Place, Result};
use crate::gp::Parts;
use crate::gp::settings::{Given, Recipe, Setting, Settings};
use crate::map::{Movement, Rules};
use crate::program::{CHAMPION_FILE, NamedProgram, Origin, Senses};
use crate::task::OwnTask;

#[derive(Clone, Debug, Default)]
pub(crate) struct Changes {
    pub given: Given,
    pub legacy: Legacy,
    /// Those of the programs to go on from that are given as text.
    pub origins: Vec<Origin>,
    /// Where a file gave each setting, for errors.
    pub places: BTreeMap<Setting, Place>,
}

impl Changes {
    pub fn named(&self) -> impl Iterator<Item = Setting> {
        Setting::ALL.iter().copied().filter(|&setting| self.given.has(setting))
    }

    /// These and the others, as if given together. Where both have a setting, these win.
    pub fn beside(self, mut others: Self) -> Self {
        others.places.retain(|&setting, _| !self.given.has(setting));
        others.places.extend(self.places);
        let legacy = self.legacy.over(&others.legacy);
        Self { given: self.given.or(others.given), legacy, origins: self.origins, places: others.places }
    }

    /// These in the place of earlier ones.
    pub fn over(self, earlier: Self) -> Self {
        self.with_all_limits().beside(earlier)
    }

    /// These, with the words of any task among some parts, and with its senses unless these name any.
    pub fn with_task_of(mut self, parts: &Parts) -> Result<Self> {
        if let Some(OwnTask { words, senses, .. }) = parts.task()? {
            self.given.words = Some(self.given.words.unwrap_or_default().joined(&words)?);
            self.given.senses.get_or_insert(senses);
        }
        Ok(self)
    }

    /// To name any of `time`, `generations` and `evaluations` lifts those that are not named, and the patience.
    fn with_all_limits(mut self) -> Self {
        if self.given.time.is_some() || self.given.generations.is_some() || self.given.evaluations.is_some() {
            self.given.time.get_or_insert(None);
            self.given.generations.get_or_insert(None);
            self.given.evaluations.get_or_insert(None);
            self.given.patience.get_or_insert(None);
        }
        self
    }

    /// These, with the task, the rules, the ways and the dials of the programs to go on from, where they give none.
    pub fn inheriting(mut self) -> Result<Self> {
        // What a run has recorded leaves out just the defaults.
        if self.legacy.inherits_nothing || matches!(self.given.inputs, Some(Some(_))) {
            return Ok(self);
        }
        let words = self.given.words.clone().unwrap_or_default();
        let (mut programs, mut origins) = (Vec::new(), self.origins.clone());
        for path in self.given.from.iter().flatten() {
            let own = NamedProgram::load_all_with(path, &words)?;
            // Trees as text have no origin, but those that a run has written are of that run.
            let is_of_a_run = path.ends_with("best.tree") || path.ends_with("population.trees");
            let champion = is_of_a_run.then(|| NamedProgram::load(path.with_file_name(CHAMPION_FILE)).ok()).flatten();
            origins.extend(own.iter().chain(&champion).filter_map(|named| named.origin.clone()));
            programs.extend(own);
        }
        let named: Vec<_> = programs.iter().map(|named| (named.name.as_str(), &named.program)).collect();
        let movement = Rules { movement: self.given.movement, ..<_>::default() }.with_movement_of(&named)?.movement;
        self.given.movement = movement.and_then(Movement::if_unusual).or(self.given.movement);

        // A task with no goal has a preset of its own, which may not be the one that they were evolved with.
        let theirs = origins.iter().filter_map(Settings::of_origin);
        let mut alike = theirs.filter(|it| !it.task.is_journey() && self.given.task.is_none_or(|task| task == it.task));
        let usual = alike.next().map(|theirs| theirs.senses);
        let usual = usual.or_else(|| Senses::usual_for(programs.iter().map(|named| &named.program)));
        self.given.senses = self.given.senses.or(usual);
        if let Some(dials) =
            programs.iter().find_map(|named| named.program.dials()).filter(|&dials| dials != <_>::default())
        {
            self.given.view.get_or_insert(dials.view);
            self.given.lookahead.get_or_insert(dials.lookahead);
            self.given.memory.get_or_insert(dials.memory);
        }

        let mut inherited = BTreeMap::new();
        for theirs in origins.iter().filter_map(Settings::of_origin) {
            for rule in theirs.unusual().filter(|&rule| self.inherits(rule, &theirs)) {
                let value = theirs.value(rule);
                let first: &Settings = inherited.entry(rule).or_insert_with(|| theirs.clone());
                if first.value(rule) != value {
                    let problem = format!("the programs to go on from have {rule} = {} and {value}", first.value(rule));
                    return Err(Error::input(problem).with_help(format!("give the run a {rule} of its own")));
                }
            }
        }
        for (rule, theirs) in inherited {
            self.given.copy(rule, &theirs);
        }
        Ok(self)
    }

    /// The numbers of one task mean nothing in another, and turning is free in a crowd.
    fn inherits(&self, rule: Setting, theirs: &Settings) -> bool {
        let is_their_task = self.given.task.is_none_or(|task| task == theirs.task);
        let fits = match rule {
            Setting::Task | Setting::Crowd => true,
            Setting::TargetSpeed | Setting::Keep | Setting::Wrap | Setting::MaxActions | Setting::MaxMoves => {
                is_their_task
            }
            Setting::TurnCost => is_their_task && self.given.crowd.is_none_or(|crowd| crowd == 1),
            _ => false,
        };
        fits && !self.given.has(rule)
    }

    /// The changes on top of the defaults of their recipe and senses.
    pub fn resolve(&self) -> Result<Settings> {
        let recipe = self.given.recipe.unwrap_or(Recipe::Standard);
        let mut changes = self.clone().inheriting()?;
        let preset = changes.given.task.and_then(|task| task.rules().preset()).map(Senses::unchecked);
        changes.given.senses = changes.given.senses.or(preset);
        let usual = || Settings::defaults(recipe, changes.given.senses.clone());
        changes.applied_to(self.legacy.defaults(recipe).unwrap_or_else(usual))
    }

    /// For a caller that reads only the settings of the world, and so need not check how they go together.
    pub fn resolve_world(&self) -> Result<Settings> {
        self.each_applied_to(Settings::plain())
    }

    pub fn applied_to(&self, settings: Settings) -> Result<Settings> {
        self.each_applied_to(settings).and_then(|settings| settings.check_together().map(|()| settings))
    }

    fn each_applied_to(&self, settings: Settings) -> Result<Settings> {
        let settings = self.clone().with_all_limits().given.complete(settings);
        for &setting in Setting::ALL {
            settings.check_alone(setting).map_err(|error| self.placed(setting, error))?;
        }
        Ok(settings)
    }

    /// Gives an error the place of a setting, if a file gave it.
    pub fn placed(&self, setting: Setting, error: Error) -> Error {
        self.places.get(&setting).into_iter().fold(error, Error::at_place)
    }
}

impl Settings {
    /// Those of the run that evolved a program, if they can be read.
    pub(crate) fn of_origin(origin: &Origin) -> Option<Self> {
        Self::deserialize(&origin.settings).ok()
    }
}
