//! Some settings that a user has given, on their way to becoming whole settings.

use std::collections::BTreeMap;

use super::defaults::{FIRST_EDITION, FOURTH_EDITION, LATEST_EDITION, THIRD_EDITION, edition_for};
use super::{Given, Recipe, Setting, Settings};
use crate::error::{Error, Note, Place, Result};
use crate::task::Task;

#[derive(Clone, Debug, Default)]
pub(crate) struct Changes {
    pub given: Given,
    /// The edition of the defaults, for the settings that are not given.
    pub edition: Option<u32>,
    /// Where a file gave each setting, for errors.
    pub places: BTreeMap<Setting, Place>,
}

#[cfg_attr(not(feature = "cli"), allow(dead_code))]
impl Changes {
    pub fn named(&self) -> impl Iterator<Item = Setting> {
        Setting::ALL.iter().copied().filter(|&setting| self.given.has(setting))
    }

    /// A note for each of these that a run never reads, and that has its default. An evolution speaks of the others.
    pub fn unread_defaults(&self, settings: &Settings) -> Vec<Note> {
        settings.unread(self.named().filter(|&named| settings.unusual().all(|setting| setting != named))).collect()
    }

    /// These and the others, as if given together. Where both have a setting, these win.
    pub fn beside(self, mut others: Self) -> Self {
        others.places.retain(|&setting, _| !self.given.has(setting));
        others.places.extend(self.places);
        Self { given: self.given.or(others.given), edition: self.edition.or(others.edition), places: others.places }
    }

    /// These in the place of earlier ones.
    pub fn over(self, earlier: Self) -> Self {
        self.with_all_limits().beside(earlier)
    }

    /// To name any of `time`, `generations` and `evaluations` lifts those that are not named.
    fn with_all_limits(mut self) -> Self {
        if self.given.time.is_some() || self.given.generations.is_some() || self.given.evaluations.is_some() {
            self.given.time.get_or_insert(None);
            self.given.generations.get_or_insert(None);
            self.given.evaluations.get_or_insert(None);
        }
        self
    }

    /// Where no movement is given, takes that of some programs to go on from.
    #[cfg(any(feature = "cli", feature = "python"))]
    pub fn with_movement_of(mut self, paths: &[std::path::PathBuf]) -> Result<Self> {
        let (words, mut programs) = (self.given.words.clone().unwrap_or_default(), Vec::new());
        for path in paths {
            programs.extend(crate::program::NamedProgram::load_all_with(path, &words)?);
        }
        let named: Vec<_> = programs.iter().map(|named| (named.name.as_str(), &named.program)).collect();
        let rules = crate::map::Rules { movement: self.given.movement, ..<_>::default() };
        self.given.movement = rules.for_programs(&named)?.movement;
        Ok(self)
    }

    /// The changes on top of their recipe's defaults.
    pub fn resolve(&self) -> Result<Settings> {
        self.applied_to(Settings::of_edition(self.edition()?, self.given.recipe.unwrap_or(Recipe::Standard)))
    }

    /// The changes on top of the first release's defaults, for a caller that reads only the settings of the
    /// world, and so need not check how they go together.
    #[cfg(any(feature = "cli", feature = "python"))]
    pub fn resolve_each(&self) -> Result<Settings> {
        self.each_applied_to(self.edition().map(|_| Settings::of_first_release())?)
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

    /// The later editions are made for one agent that walks four ways, so other runs have them only when asked. The
    /// first release recorded its commands with senses and generations but no edition, so such a command has the first.
    fn usual_edition(&self) -> u32 {
        let Given { senses, movement, task, crowd, generations, .. } = &self.given;
        let is_lone_walk = task.is_none_or(|task| task == Task::Walk) && crowd.is_none_or(|crowd| crowd == 1);
        let is_usual_walk = is_lone_walk && movement.is_none_or(|movement| movement.is_four());
        match senses {
            Some(senses)
                if is_usual_walk
                    && generations.flatten().is_none()
                    && senses.has_flags_and_no_trail()
                    && !senses.has_ways() =>
            {
                THIRD_EDITION
            }
            Some(senses) => edition_for(senses),
            None if is_usual_walk => FOURTH_EDITION,
            None => FIRST_EDITION,
        }
    }

    fn edition(&self) -> Result<u32> {
        match self.edition.unwrap_or_else(|| self.usual_edition()) {
            edition @ FIRST_EDITION..=LATEST_EDITION => Ok(edition),
            unknown => Err(Error::input(format!("this release has no edition {unknown} of the defaults"))
                .with_help(format!("its latest is {LATEST_EDITION}; a later one needs a newer hampton"))),
        }
    }
}
