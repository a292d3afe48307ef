//! The command line that repeats a run.

use serde_json::Value;

use super::file::unquoted;
use super::{Setting, Settings};
use crate::command_line::CommandLine;

impl Setting {
    pub(crate) const READING: &[Self] =
        &[Self::Format, Self::Legend, Self::Walls, Self::WallTiles, Self::Level, Self::SkipUnreadable];

    /// Whether `evolve` has a flag of this name. The others go through `--set`.
    fn has_flag(self) -> bool {
        use Setting as S;
        matches!(
            self,
            S::Recipe
                | S::Seed
                | S::Senses
                | S::Generations
                | S::Population
                | S::MaxNodes
                | S::Islands
                | S::Fitness
                | S::From
        ) || self.is_about_cases()
    }

    /// Whether the commands that only walk have this setting too.
    pub(crate) fn is_about_cases(self) -> bool {
        use Setting as S;
        matches!(
            self,
            S::MaxMoves | S::TurnCost | S::Movement | S::Task | S::TargetSpeed | S::Crowd | S::Families | S::Size
        ) || self.is_about_reading()
    }

    /// Whether it says how map files are read.
    pub(crate) fn is_about_reading(self) -> bool {
        Self::READING.contains(&self)
    }
}

impl Settings {
    /// A command that gives the same result as these settings do after `generations` generations. It names the
    /// edition of the defaults that it leaves out, so it still does so in later releases.
    pub fn command(&self, generations: u64) -> String {
        let settings = self.as_made(generations);
        let changed: Vec<Setting> = settings.unusual().collect();
        let is_wanted = |setting: &Setting| match setting {
            Setting::Recipe => self.recipe != Self::default().recipe,
            Setting::Seed | Setting::Senses | Setting::Generations => true,
            // Left out, it would be that of the programs to go on from.
            Setting::Movement if !self.from.is_empty() => true,
            setting => changed.contains(setting),
        };
        let line = CommandLine::new("evolve").paths(&self.maps);
        settings
            .add_flags(line, Setting::ALL.iter().copied().filter(is_wanted))
            .flag("defaults", self.defaults().0)
            .to_string()
    }

    /// Adds the flags that give `compare` the same kind of cases and rules.
    #[cfg(feature = "cli")]
    pub(crate) fn add_case_flags(&self, line: CommandLine) -> CommandLine {
        let line = if self.maps.is_empty() { line } else { line.switch("maps").paths(&self.maps) };
        let wanted = self
            .differences(&Self::of_senses(self.senses.clone()))
            .filter(|&setting| setting.is_about_cases() && self.why_unread(setting).is_none());
        self.add_flags(line, wanted)
    }

    fn add_flags(&self, line: CommandLine, settings: impl Iterator<Item = Setting>) -> CommandLine {
        settings.fold(line, |line, setting| match self.value(setting) {
            _ if setting == Setting::Maps => line,
            Value::Null => line,
            // The definitions themselves, so that the command needs no file that may have changed.
            _ if setting == Setting::Words => line.flag("set", format!("{setting}={}", self.words.forms().join(" "))),
            value if !setting.has_flag() => line.flag("set", format!("{setting}={value}")),
            Value::Bool(true) => line.switch(setting.name()),
            Value::Array(values) => line.flags(setting.name(), values.iter().map(unquoted)),
            value => line.flag(setting.name(), unquoted(&value)),
        })
    }
}
