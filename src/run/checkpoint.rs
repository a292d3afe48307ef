//! The file from which a run resumes.

use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::{Error, Note, Result};
use crate::files::{self, Stored};
use crate::gp::{Island, Setting, Settings, migration};
use crate::search::History;
use crate::seed;

const FORMAT: Stored = Stored { format: "hampton-checkpoint", version: 3 };

#[derive(Serialize, Deserialize)]
pub(super) struct Checkpoint {
    pub engine: u32,
    pub settings: Settings,
    /// The fingerprint of the user's maps.
    pub maps: u64,
    /// The time spent evolving.
    pub elapsed: Duration,
    pub islands: Vec<Island>,
    pub history: History,
    /// What the run had under an earlier release, and has no longer.
    #[serde(skip)]
    pub notes: Vec<Note>,
}

/// A checkpoint with a checksum, so that damage which leaves valid JSON is noticed too.
#[derive(Serialize, Deserialize)]
struct Sealed {
    checksum: u64,
    run: Value,
}

fn checksum(run: &Value) -> u64 {
    seed::fingerprint(run.to_string().bytes().map(u64::from))
}

impl Checkpoint {
    pub(super) fn load(path: &Path) -> Result<Self> {
        // A large population's checkpoint may pass the limit on the files that users give.
        let bytes = std::fs::read(path).map_err(|cause| Error::io("read", path, &cause))?;
        let unseal = |(version, Sealed { checksum: expected, mut run })| {
            let notes = (checksum(&run) == expected).then(|| migration::checkpoint(version, &mut run)).flatten();
            let whole = notes.zip(Self::deserialize(run).ok()).map(|(notes, checkpoint)| Self { notes, ..checkpoint });
            whole.ok_or_else(|| Error::input("the checkpoint is damaged: it does not match its checksum"))
        };
        FORMAT.parse_with_version(&files::decode(&bytes)).and_then(unseal).map_err(|error| {
            let restore = "it was left as it is; restore it, or start a new run from best.json";
            let help = error.help().unwrap_or(restore).to_owned();
            error.with_help(help).in_file(path)
        })
    }

    pub(super) fn to_json(&self) -> Result<String> {
        let run = serde_json::to_value(self).map_err(|cause| Error::input(format!("cannot store the run: {cause}")))?;
        Ok(FORMAT.to_json(&Sealed { checksum: checksum(&run), run }))
    }

    /// The settings to go on with, or an error if `wanted` would make it another run.
    pub fn settings_for(&self, wanted: Settings) -> Result<Settings> {
        // The programs to go on from were read when the run began, so other names for them change nothing.
        let (ours, theirs) = (&self.settings.from, &wanted.from);
        let is_same_start =
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| a == b || files::is_same(a, b));
        let is_fixed = |setting: &Setting| match setting {
            // The limits may change, and the maps are checked by their content.
            Setting::Generations
            | Setting::Time
            | Setting::Evaluations
            | Setting::Patience
            | Setting::Maps
            | Setting::Inputs => false,
            _ if Setting::READING.contains(setting) => false,
            // The evolution checks the parts that it is given.
            Setting::Parts => !wanted.parts.is_empty(),
            Setting::From => !is_same_start,
            // The run has added the words of the programs that it went on from.
            Setting::Words => !wanted.words.joined(&self.settings.words).is_ok_and(|all| all == self.settings.words),
            _ => true,
        };
        let Some(setting) = self.settings.differences(&wanted).find(is_fixed) else {
            return Ok(Settings {
                from: ours.clone(),
                words: self.settings.words.clone(),
                parts: self.settings.parts.clone(),
                ..wanted
            });
        };
        let message = if setting == Setting::Words {
            "these are not the words that the run began with".to_owned()
        } else {
            format!(
                "the run has {setting} = {}, and cannot go on with {}",
                self.settings.value(setting),
                wanted.value(setting)
            )
        };
        Err(Error::input(message).with_help(
            "leave that setting out, or undo its change in settings.toml; or start a new run from this one's champion",
        ))
    }
}
