//! Reading what earlier releases stored. No other module knows how they differed.
//!
//! Their files left settings out, and meant the defaults of a numbered *edition*. Their search could also run rival
//! *lineages*, which gained nothing.

use serde_json::{Value, json};

use crate::error::{Error, Note, Result};
use crate::gp::settings::{Recipe, Settings};
use crate::program::Senses;

/// The last version of settings files, checkpoints and variants that had editions.
pub(crate) const LAST_WITH_EDITIONS: u32 = 2;
const LAST_EDITION: u64 = 4;
/// A comment that they wrote in `settings.toml`.
pub(crate) const OLD_COMMENT: &str = "# max-moves is 8 x each map's open cells.";

/// What a file says in the terms of an earlier release.
#[derive(Clone, Debug, Default)]
pub(crate) struct Legacy {
    edition: Option<u64>,
    /// Whether it has rival lineages, if it says.
    pub has_lineages: Option<bool>,
    /// Whether it is the record of runs that took no task or rules from the programs that they went on from.
    pub inherits_nothing: bool,
}

impl Legacy {
    /// Takes an entry of a file, if its name is no longer a setting. Returns whether it did.
    pub fn take(&mut self, name: &str, value: &Value) -> Result<bool> {
        if name == "defaults" {
            let edition = value.as_u64().filter(|edition| (1..=LAST_EDITION).contains(edition));
            self.edition = Some(edition.ok_or_else(|| {
                Error::input(format!("there is no edition {value} of the defaults")).with_help("leave this line out")
            })?);
        } else if name == "lineages" {
            self.has_lineages = Some(*value != 1);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// For a file that was written under editions. One that names none had that of its senses.
    pub fn imply_edition(&mut self, senses: Option<&Senses>) {
        self.edition.get_or_insert(if senses.is_some_and(Senses::has_ways) { LAST_EDITION } else { 1 });
    }

    /// This, and what `earlier` says beyond it.
    pub fn over(&self, earlier: &Self) -> Self {
        Self {
            edition: self.edition.or(earlier.edition),
            has_lineages: self.has_lineages.or(earlier.has_lineages),
            inherits_nothing: self.inherits_nothing || earlier.inherits_nothing,
        }
    }

    /// The defaults of its edition, whatever the senses are. `tests/stored` holds them to what they were.
    pub fn defaults(&self, recipe: Recipe) -> Option<Settings> {
        let edition = self.edition?;
        let preset = match (edition, recipe) {
            (_, Recipe::Original) => "hampton",
            (3, Recipe::Standard) => "scout",
            (1 | 3, _) => "tracker",
            _ => "ranger",
        };
        let mut settings = Settings::defaults(recipe, Some(Senses::unchecked(preset)));
        settings.patience = None;
        if edition == 2 && recipe != Recipe::Original {
            settings.generations = Some(320);
        }
        if edition < LAST_EDITION {
            settings.failures = 0.33;
        }
        if recipe == Recipe::Random {
            settings.children = 0;
            settings.failures = 0.0;
        }
        Some(settings)
    }

    /// A note, if a run of this recipe would have had rival lineages.
    pub fn note(&self, recipe: Recipe) -> Option<Note> {
        let is_usual = recipe == Recipe::Standard && self.edition.is_some_and(|edition| edition < LAST_EDITION);
        let had_them = matches!(recipe, Recipe::Standard | Recipe::Random) && self.has_lineages.unwrap_or(is_usual);
        had_them.then(|| "lineages is no longer a setting, since it gained nothing; the run has one".to_owned().into())
    }
}

impl Settings {
    /// What a stored run had for each setting that its release lacked or left out, whatever the default preset now is.
    pub(crate) fn unstated() -> Self {
        Self { patience: None, ..Self::of_senses(Senses::unchecked("ranger")) }
    }
}

/// Brings the contents of a checkpoint of this version up to date.
pub(crate) fn checkpoint(version: u32, run: &mut Value) -> Option<Vec<Note>> {
    if version > LAST_WITH_EDITIONS {
        return Some(Vec::new());
    }
    let mut legacy = Legacy::default();
    for (name, value) in run.get("settings")?.as_object()? {
        legacy.take(name, value).ok()?;
    }
    let state = run.get("state")?;
    run["islands"] = match state.get("original") {
        Some(original) => json!([of_original(original, &run["settings"]["seed"])?]),
        None => state.get("islands")?.as_array()?.iter().map(of_lineages).collect::<Option<_>>()?,
    };
    run.get_mut("history")?.as_object_mut()?.insert("is_validated".to_owned(), true.into());
    let recipe = run["settings"]["recipe"].as_str()?.parse().ok()?;
    let had_climber = recipe == Recipe::Random && run["settings"]["children"] != 0;
    let climber = had_climber.then(|| "random search no longer has a climber; the run does without".to_owned().into());
    Some(legacy.note(recipe).into_iter().chain(climber).collect())
}

/// The leading lineage goes on. The best tree of each other one is on the front, if it was good enough.
fn of_lineages(island: &Value) -> Option<Value> {
    let mut leader = island["lineages"].get(0)?.as_object()?.clone();
    leader.insert("front".to_owned(), island["front"].clone());
    Some(leader.into())
}

/// The original recipe kept no best tree apart from its population, and sets one in every generation.
fn of_original(state: &Value, seed: &Value) -> Option<Value> {
    let best = state["front"].as_array()?.last().map_or(json!("moveForward"), |best| best["program"].clone());
    Some(json!({
        "seed": seed, "population": state["population"], "best": best, "climbs": false, "reliable": false,
        "front": state["front"],
    }))
}
