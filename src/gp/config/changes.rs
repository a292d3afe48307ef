//! Some settings that a user has given, on their way to becoming whole settings.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::migration::Legacy;
use crate::error::{Error, Place, Result};
use crate::gp::Parts;
use crate::gp::settings::{Given, Recipe, Setting, Settings};
use crate::map::{Movement, Rules};
use crate::program::{NamedProgram, Senses};
use crate::task::{BuiltInTask, OwnTask};

#[derive(Clone, Debug, Default)]
pub(crate) struct Changes {
    pub given: Given,
    pub legacy: Legacy,
    /// The runs of the programs to go on from that are given as text.
    pub runs: Vec<Settings>,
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
        Self { given: self.given.or(others.given), legacy, runs: self.runs, places: others.places }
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
        let mut programs = Vec::new();
        for path in self.given.from.iter().flatten() {
            programs.extend(NamedProgram::load_all_with(path, &words)?);
        }
        let runs = [self.runs.clone(), Settings::of_runs(&programs)].concat();
        let named: Vec<_> = programs.iter().map(|named| (named.name.as_str(), &named.program)).collect();
        let movement = Rules { movement: self.given.movement, ..<_>::default() }.with_movement_of(&named)?.movement;
        self.given.movement = movement.and_then(Movement::if_unusual).or(self.given.movement);

        // A task with no goal has a preset of its own, which may not be the one that they were evolved with.
        let usual = runs.iter().find(|run| run.is_own_game(self.given.task)).map(|run| run.senses.clone());
        let usual = usual.or_else(|| Senses::usual_for(programs.iter().map(|named| &named.program)));
        self.given.senses = self.given.senses.or(usual);
        if let Some(dials) =
            programs.iter().find_map(|named| named.program.dials()).filter(|&dials| dials != <_>::default())
        {
            self.given.view.get_or_insert(dials.view);
            self.given.lookahead.get_or_insert(dials.lookahead);
            self.given.memory.get_or_insert(dials.memory);
        }

        self.with_game_of(&runs)
    }

    /// These, with the task and the rules of some runs, where they give none.
    pub fn with_game_of(mut self, runs: &[Settings]) -> Result<Self> {
        let mut inherited = BTreeMap::new();
        for theirs in runs {
            for rule in theirs.unusual().filter(|&rule| self.inherits(rule, theirs)) {
                let [first, other] = [*inherited.entry(rule).or_insert(theirs), theirs].map(|run| run.value(rule));
                if first != other {
                    let problem = format!("the programs were evolved with {rule} = {first} and {other}");
                    return Err(Error::input(problem).with_help(format!("give the {rule} that you want")));
                }
            }
        }
        for (rule, theirs) in inherited {
            self.given.copy(rule, theirs);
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
    /// Those of the runs that evolved some programs, where they can be read. A population's are read once.
    pub(crate) fn of_runs<'a>(programs: impl IntoIterator<Item = &'a NamedProgram>) -> Vec<Self> {
        let mut recorded: Vec<_> = programs.into_iter().filter_map(NamedProgram::run_settings).collect();
        recorded.dedup_by(|a, b| std::ptr::eq(*a, *b));
        recorded.into_iter().filter_map(|settings| Self::deserialize(settings).ok()).collect()
    }

    /// Whether this run's task has no goal, and is the one that is wanted, if any is.
    pub(crate) fn is_own_game(&self, wanted: Option<BuiltInTask>) -> bool {
        !self.task.is_journey() && wanted.is_none_or(|task| task == self.task)
    }
}
