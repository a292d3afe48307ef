//! Settings as TOML.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;
use toml::Spanned;

use super::Changes;
use super::migration::LAST_WITH_EDITIONS;
use crate::error::{Error, Place, Result};
use crate::files::{self, Stored};
use crate::gp::settings::{Setting, Settings, unquoted};
use crate::program::Words;

const FORMAT: Stored = Stored { format: "hampton-settings", version: 3 };
const LISTS_AS_TEXT: [Setting; 4] =
    [Setting::WallTiles, Setting::GroundTiles, Setting::Objectives, Setting::Behaviours];

/// A TOML table, with the place of each name and value.
pub(crate) type Entries = BTreeMap<Spanned<String>, Spanned<Value>>;

pub(crate) fn toml_error(cause: &toml::de::Error, text: &str) -> Error {
    let error = Error::input(cause.message()).with_help("write each setting as name = value, with text in quotes");
    error.at_offset(text, cause.span().map_or(0, |span| span.start))
}

impl Settings {
    /// Reads a TOML file, such as a run's `settings.toml`. What it leaves out has the default of its recipe and senses.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or a setting is unknown or outside its limits.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Changes::load(path.as_ref())?.resolve().map_err(|error| error.in_file(path.as_ref()))
    }

    /// Every setting as TOML, which [`load`](Self::load) reads back.
    ///
    /// # Errors
    ///
    /// If a path is not Unicode.
    pub fn to_toml(&self) -> Result<String> {
        let body =
            toml::to_string(self).map_err(|cause| Error::input(format!("cannot store the settings: {cause}")))?;
        let unset = if self.max_moves.is_none() { "max-moves = \"default\"\n" } else { "" };
        let version = FORMAT.version;
        Ok(format!("# Repeat this run with: hampton evolve --config settings.toml\nversion = {version}\n{body}{unset}"))
    }
}

impl Changes {
    pub fn load(path: &Path) -> Result<Self> {
        let text = files::read_text(path)?;
        let read = || {
            let mut entries: Entries = toml::from_str(&text).map_err(|cause| toml_error(&cause, &text))?;
            let version = entries.remove("version").and_then(|version| version.get_ref().as_u64());
            let version = version.map_or(FORMAT.version, |version| version.try_into().unwrap_or(u32::MAX));
            FORMAT.check_version(version)?;
            let mut changes = Self::of_table(entries, path, &text, Path::new(""))?;
            if version <= LAST_WITH_EDITIONS {
                changes.legacy.imply_edition(changes.given.senses.as_ref());
                changes.legacy.inherits_nothing = changes.given.from.as_ref().is_some_and(|from| !from.is_empty());
            }
            Ok(changes)
        };
        read().map_err(|error: Error| error.in_file(path))
    }

    /// The entries of a table in `file`, whose text is `text`. A file of words is looked for from `folder`.
    pub fn of_table(entries: Entries, file: &Path, text: &str, folder: &Path) -> Result<Self> {
        let mut changes = Self::default();
        for (name, value) in entries {
            let place = Place::of(file, text, value.span().start);
            if changes.legacy.take(&plain_name(name.get_ref()), value.get_ref()).map_err(|it| it.at_place(&place))? {
                continue;
            }
            let setting =
                plain_name(name.get_ref()).parse().map_err(|it: Error| it.at_offset(text, name.span().start))?;
            changes.read(setting, value.into_inner(), folder).map_err(|error| error.at_place(&place))?;
            changes.places.insert(setting, place);
        }
        // The copy moves with its run's folder.
        if let Some(Some(inputs)) = &mut changes.given.inputs {
            *inputs = file.with_file_name("").join(&inputs);
        }
        Ok(changes)
    }

    /// Reads one `name=value`. A value that is no TOML is taken as text, so that it needs no quotes.
    pub fn of_assignment(assignment: &str) -> Result<Self> {
        let (name, text) = assignment
            .split_once('=')
            .ok_or_else(|| Error::input("a setting is given as NAME=VALUE").suggesting("set", "children=256"))?;
        let table = toml::from_str::<BTreeMap<String, Value>>(assignment).ok().filter(|table| table.len() == 1);
        let value = table.and_then(|table| table.into_values().next()).unwrap_or_else(|| text.into());
        let mut changes = Self::default();
        changes.read(plain_name(name).parse()?, value, Path::new("")).map(|()| changes)
    }

    /// Reads settings by name.
    #[cfg(feature = "python")]
    pub fn of_values(values: serde_json::Map<String, Value>) -> Result<Self> {
        let mut changes = Self::default();
        for (name, value) in values {
            changes.read(plain_name(&name).parse()?, value, Path::new(""))?;
        }
        Ok(changes)
    }

    fn read(&mut self, setting: Setting, value: Value, folder: &Path) -> Result<()> {
        let wrong = |name: &str, cause: serde_json::Error| {
            let whole = |message: String, number: &str| message.replace(number, "a whole number");
            let message = ["usize", "u64", "u32"].into_iter().fold(cause.to_string(), whole).replace("f64", "a number");
            Error::input(format!("{name}: {message}"))
        };
        if let (Setting::Words, Some(text)) = (setting, value.as_str()) {
            let is_file_name = text.trim_start().starts_with(|c| c != '(' && c != ';');
            self.given.words = Some(if is_file_name { Words::load(folder.join(text))? } else { text.parse()? });
            return Ok(());
        }
        // People write `families = "caves"` for a list of one, and `size = 40` for text.
        let value = match (&Settings::default().to_json()[setting.name()], value) {
            (Value::Array(_), one @ Value::String(_)) => Value::Array(vec![one]),
            // And `wall-tiles = [1, 4]` for such a list.
            (_, Value::Array(items)) if LISTS_AS_TEXT.contains(&setting) => {
                items.iter().map(unquoted).collect::<Vec<_>>().join(",").into()
            }
            (_, value) if setting == Setting::MaxMoves && value == "default" => Value::Null,
            (Value::String(_), Value::Number(number)) => number.to_string().into(),
            // And `evaluations = 1e7` for a whole number.
            (_, Value::Number(number)) if setting == Setting::Evaluations => {
                number.as_f64().filter(|_| number.is_f64()).and_then(whole).map_or(number.into(), Value::from)
            }
            (_, value) => value,
        };
        let alone = Settings::deserialize(serde_json::json!({ setting.name(): value }));
        self.given.copy(setting, &alone.map_err(|cause| wrong(setting.name(), cause))?);
        Ok(())
    }
}

fn whole(number: f64) -> Option<u64> {
    (number >= 0.0 && number.fract() == 0.0).then_some(number as u64)
}

/// Reads a count such as `5000000`, `5_000_000` or `5e6`.
pub(crate) fn parse_count(text: &str) -> Result<u64> {
    let digits = text.replace('_', "");
    let count = digits.parse().ok().or_else(|| digits.parse().ok().and_then(whole));
    count.ok_or_else(|| Error::input("this is not a whole number").with_help("write it as 5000000 or 5e6"))
}

fn plain_name(name: &str) -> String {
    name.trim().to_lowercase().replace('_', "-")
}
