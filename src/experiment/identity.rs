//! The record of what a variant's runs were made from, so that it cannot change under them.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::variant::Variant;
use crate::error::{Error, Note, Result};
use crate::files::{self, Stored};
use crate::gp::{Settings, migration};
use crate::names;
use crate::program::NamedProgram;
use crate::seed::{self, ENGINE_VERSION};

const FORMAT: Stored = Stored { format: "hampton-variant", version: 3 };
const FILE: &str = "variant.json";

#[derive(Serialize, Deserialize)]
struct Identity {
    name: String,
    engine: u32,
    /// Without paths, so that the experiment can move.
    settings: Settings,
    /// A fingerprint of what the paths held.
    inputs: u64,
}

/// Whether an experiment's folder was begun by a release whose defaults came in editions.
pub(super) fn has_editions(folder: &Path) -> bool {
    let version = |variant: PathBuf| {
        FORMAT.parse_with_version::<serde::de::IgnoredAny>(&files::read_text(&variant.join(FILE)).ok()?).ok()
    };
    let variants = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    variants.filter_map(version).any(|(version, _)| version <= migration::LAST_WITH_EDITIONS)
}

impl Variant {
    /// Refuses a variant that is not what its runs in the experiment's folder were made from, and a new one that has a flaw.
    pub(super) fn check(&self, folder: &Path) -> Result<Option<Note>> {
        let (now, name) = (self.identity()?, names::excerpt(&self.name));
        let path = folder.join(&self.slug).join(FILE);
        if !path.exists() {
            return self.flaws.first().map_or(Ok(None), |flaw| Err(flaw.clone()));
        }
        let then: Identity = FORMAT.load(&path)?;
        let changed = |setting| {
            format!("{setting} was {}, and is now {}", then.settings.value(setting), now.settings.value(setting))
        };
        let other_inputs = (then.inputs != now.inputs).then(|| "its maps or programs are not the same".to_owned());
        if let Some(change) = then.settings.differences(&now.settings).map(changed).next().or(other_inputs) {
            return Err(Error::input(format!("the variant `{name}` has changed since its runs were made: {change}"))
                .with_help("change it back, give it a new name, or choose another folder for the runs")
                .in_file(&path));
        }
        let note = format!("`{name}` began under engine {}, and new runs use {ENGINE_VERSION}", then.engine);
        Ok((then.engine != ENGINE_VERSION).then(|| note.into()))
    }

    /// Makes its folder in the experiment's, and records what it is.
    pub(super) fn prepare(&self, folder: &Path) -> Result<()> {
        let folder = folder.join(&self.slug);
        files::create_folder(&folder)?;
        if folder.join(FILE).exists() {
            Ok(())
        } else {
            files::write(&folder.join(FILE), FORMAT.to_json(&self.identity()?))
        }
    }

    /// This reads its maps and programs, and so finds their mistakes.
    fn identity(&self) -> Result<Identity> {
        let (settings, mut inputs) = (&self.settings, Vec::new());
        for level in settings.reader()?.read_all(&settings.maps)? {
            let ends = level
                .listed
                .iter()
                .flat_map(|&(start, goal)| [start, goal])
                .flat_map(|end| [end.x as u64, end.y as u64]);
            inputs.push(seed::fingerprint(level.to_rows().bytes().map(u64::from).chain(ends)));
        }
        for path in &settings.from {
            inputs.extend(
                NamedProgram::load_all_with(path, &settings.words)?
                    .iter()
                    .map(|named| seed::fingerprint(named.program.to_string().bytes().map(u64::from))),
            );
        }
        let settings = Settings { maps: Vec::new(), from: Vec::new(), ..settings.clone() };
        Ok(Identity {
            name: self.name.clone(),
            engine: ENGINE_VERSION,
            settings,
            inputs: seed::fingerprint(inputs.into_iter()),
        })
    }
}
