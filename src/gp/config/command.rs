//! The command line that repeats a run.

use serde_json::Value;

use crate::command_line::CommandLine;
use crate::gp::settings::{Recipe, Setting, Settings, unquoted};
use crate::program::NamedProgram;

impl Setting {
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
                | S::Objectives
                | S::Behaviours
                | S::From
        ) || self.is_about_cases()
            || S::DIALS.contains(&self)
    }
}

impl Settings {
    /// A command that gives the same result as these settings do after `generations` generations, under this version of
    /// the engine.
    pub fn command(&self, generations: u64) -> String {
        let settings = self.as_made(generations);
        let changed: Vec<Setting> = settings.unusual().collect();
        // A run that is extended has another champion under the same path.
        let is_from_files = self.from.iter().any(|path| NamedProgram::file_of(path).is_some());
        let is_wanted = |setting: &Setting| match setting {
            Setting::Recipe => self.recipe != Recipe::Standard,
            Setting::Seed | Setting::Senses | Setting::Generations => true,
            Setting::Inputs => is_from_files || self.has_maps_in_memory(),
            // Left out, these would be those of the programs to go on from.
            Setting::Movement if !self.from.is_empty() => true,
            dial if Setting::DIALS.contains(dial) && is_from_files => self.why_unread(*dial).is_none(),
            rule if Setting::RULES.contains(rule) && is_from_files && self.inputs.is_none() => {
                self.why_unread(*rule).is_none()
            }
            setting => changed.contains(setting),
        };
        let line = CommandLine::new("evolve").paths(&self.maps);
        settings.add_flags(line, Setting::ALL.iter().copied().filter(is_wanted)).to_string()
    }

    /// Adds the flags that give `compare` the same kind of cases and rules.
    pub(crate) fn add_case_flags(&self, line: CommandLine) -> CommandLine {
        let files: Vec<_> = self.map_files().collect();
        let line = if files.is_empty() { line } else { line.switch("maps").paths(&files) };
        // A journey is best compared on the usual families, whichever its preset trains on.
        let usual = if self.task.is_journey() { Self::of_senses(self.senses.clone()) } else { Self::plain() };
        let wanted =
            self.differences(&usual).filter(|&setting| setting.is_about_cases() && self.why_unread(setting).is_none());
        self.add_flags(line, wanted)
    }

    fn add_flags(&self, line: CommandLine, settings: impl Iterator<Item = Setting>) -> CommandLine {
        settings.fold(line, |line, setting| match self.value(setting) {
            _ if setting == Setting::Maps => line,
            Value::Null => line,
            // The definitions themselves, so that the command needs no file that may have changed.
            _ if setting == Setting::Words => line.flag("set", format!("{setting}={}", self.words.forms().join(" "))),
            Value::String(word) if setting == Setting::MaxMoves => line.flag("set", format!("{setting}={word}")),
            value if !setting.has_flag() => line.flag("set", format!("{setting}={value}")),
            Value::Bool(false) => line.flag("set", format!("{setting}=false")),
            Value::Bool(true) => line.switch(setting.name()),
            Value::Array(values) => line.flags(setting.name(), values.iter().map(unquoted)),
            value => line.flag(setting.name(), unquoted(&value)),
        })
    }
}
