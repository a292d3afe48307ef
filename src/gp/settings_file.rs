//! Settings by name: as TOML, and as changes to other settings.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;
use toml::Spanned;

use super::Settings;
use crate::error::{Error, Result};
use crate::files::{self, Stored};
use crate::names;

const FORMAT: Stored = Stored { format: "hampton-settings", version: 1 };

/// Some settings by name, as a file or the command line gives them.
pub(crate) type Changes = serde_json::Map<String, Value>;
/// A TOML table, with the place of each name and value.
pub(crate) type Entries = BTreeMap<Spanned<String>, Spanned<Value>>;

pub(crate) fn toml_error(cause: &toml::de::Error, text: &str) -> Error {
    let error = Error::input(cause.message()).with_help("write each setting as name = value, with text in quotes");
    error.at_offset(text, cause.span().map_or(0, |span| span.start))
}

impl Settings {
    /// Reads a TOML file, such as a run's `settings.toml`. What it leaves out has its recipe's default.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or a setting is unknown or outside its limits.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_changes(&Self::read_changes(path.as_ref())?)
    }

    /// Every setting as TOML, which [`load`](Self::load) reads back.
    ///
    /// # Errors
    ///
    /// If a path is not Unicode.
    pub fn to_toml(&self) -> Result<String> {
        let body =
            toml::to_string(self).map_err(|cause| Error::input(format!("cannot store the settings: {cause}")))?;
        let unset = if self.max_moves.is_none() { "# max-moves is 8 x each map's open cells.\n" } else { "" };
        Ok(format!(
            "# Repeat this run with: hampton evolve --config settings.toml\nversion = {}\n{body}{unset}",
            FORMAT.version
        ))
    }

    pub(crate) fn read_changes(path: &Path) -> Result<Changes> {
        Self::parse_changes(&files::read_text(path)?).map_err(|error| error.in_file(path))
    }

    /// Reads one `name=value`. A value that is no TOML is taken as text, so that it needs no quotes.
    #[cfg(feature = "cli")]
    pub(crate) fn parse_change(setting: &str) -> Result<Changes> {
        let (name, value) = setting
            .split_once('=')
            .ok_or_else(|| Error::input("--set takes NAME=VALUE").with_help("try --set lineages=4"))?;
        let is_toml = toml::from_str::<Changes>(setting).is_ok();
        Self::parse_changes(&if is_toml { setting.to_owned() } else { format!("{name}={}", Value::from(value)) })
            .map_err(|error| {
                let unplaced = Error::input(error.message());
                error.help().into_iter().fold(unplaced, Error::with_help)
            })
    }

    fn parse_changes(text: &str) -> Result<Changes> {
        let mut entries: Entries = toml::from_str(text).map_err(|cause| toml_error(&cause, text))?;
        if let Some(version) = entries.remove("version").and_then(|version| version.get_ref().as_u64()) {
            FORMAT.check_version(version.try_into().unwrap_or(u32::MAX))?;
        }
        Self::changes_of(entries, text)
    }

    /// Checks each setting by itself, so that an error has its place in `text`.
    pub(crate) fn changes_of(entries: Entries, text: &str) -> Result<Changes> {
        let (known, mut changes) = (Self::default().to_changes(), Changes::new());
        for (name, value) in entries {
            let key = name.get_ref().to_lowercase().replace('_', "-");
            if !known.contains_key(&key) {
                return Err(names::unknown("setting", &key, known.keys().map(String::as_str))
                    .at_offset(text, name.span().start));
            }
            let (offset, value) = (value.span().start, value.into_inner());
            let value = match (&known[&key], value) {
                (Value::Array(_), one @ Value::String(_)) => Value::Array(vec![one]),
                (Value::String(_), Value::Number(number)) => number.to_string().into(),
                (_, value) => value,
            };
            let alone = Changes::from_iter([(key, value)]);
            Self::default().changed(&alone).map_err(|error| error.at_offset(text, offset))?;
            changes.extend(alone);
        }
        Ok(changes)
    }

    pub(crate) fn from_changes(changes: &Changes) -> Result<Self> {
        Self::of_recipe(Self::default().changed(changes)?.recipe).changed(changes)
    }

    /// These settings with some changed. Naming only one of `time` and `generations` lifts the other.
    pub(crate) fn changed(&self, changes: &Changes) -> Result<Self> {
        let mut all = self.to_changes();
        if changes.contains_key("time") || changes.contains_key("generations") {
            all.extend(["time", "generations"].map(|name| (name.to_owned(), Value::Null)));
        }
        all.extend(changes.clone());
        let settings = Self::deserialize(all).map_err(|cause| {
            let (message, name) = (cause.to_string(), changes.keys().next().filter(|_| changes.len() == 1));
            let message = message
                .replace("usize", "a whole number")
                .replace("u64", "a whole number")
                .replace("u32", "a whole number");
            Error::input(name.map_or(message.clone(), |name| format!("{name}: {}", message.replace("f64", "a number"))))
        })?;
        settings.check()?;
        Ok(settings)
    }

    pub(crate) fn to_changes(&self) -> Changes {
        if let Ok(Value::Object(all)) = serde_json::to_value(self) { all } else { Changes::new() }
    }
}
