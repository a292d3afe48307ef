//! An experiment's runs: where each lives, how far it is, and making it.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Experiment, Variant};
use crate::error::{Error, Note, Result};
use crate::files::{self, Stored};
use crate::gp::{ENGINE_VERSION, Evolution, RunFolder, Settings};
use crate::program::NamedProgram;
use crate::search::{Control, Stopped};
use crate::{names, seed};

/// Version 2 may have words in its settings.
const IDENTITY: Stored = Stored { format: "hampton-variant", version: 2 };
const FINISHED: Stored = Stored { format: "hampton-finished", version: 1 };

/// What a variant's runs were made from.
#[derive(Serialize, Deserialize)]
struct Identity {
    name: String,
    engine: u32,
    /// Without paths, so that the experiment can move.
    settings: Settings,
    /// A fingerprint of what the paths held.
    inputs: u64,
}

/// Written last, so that it marks a run as whole.
#[derive(Serialize, Deserialize)]
pub(super) struct Finished {
    pub seconds: f64,
}

/// One seed of one variant.
pub(crate) struct Job<'a> {
    /// From 1.
    pub number: usize,
    pub variant: &'a Variant,
    pub seed: u64,
    pub folder: PathBuf,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Waiting,
    Running,
    Interrupted,
    Failed(String),
    Finished,
}

impl Status {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Waiting => "waiting",
            Self::Running => "running",
            Self::Interrupted => "interrupted",
            Self::Failed(_) => "failed",
            Self::Finished => "finished",
        }
    }
}

impl Variant {
    /// This reads its maps and programs, and so finds their mistakes.
    fn identity(&self) -> Result<Identity> {
        let (settings, mut inputs) = (&self.settings, Vec::new());
        for level in settings.reader()?.read_all(&settings.maps)? {
            let ends = level
                .listed
                .iter()
                .flat_map(|&(start, goal)| [start, goal])
                .flat_map(|end| [end.x as u64, end.y as u64]);
            inputs.push(seed::fingerprint(level.to_text().bytes().map(u64::from).chain(ends)));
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

impl Experiment {
    /// Seed by seed, so that an unfinished experiment has as many runs of each variant, and more seeds
    /// leave the jobs' numbers as they are.
    pub fn jobs(&self) -> Vec<Job<'_>> {
        let pairs = self.seeds.iter().flat_map(|&seed| self.variants.iter().map(move |variant| (variant, seed)));
        let folder = |variant: &Variant, seed| self.folder.join(&variant.slug).join(format!("seed-{seed}"));
        pairs
            .zip(1..)
            .map(|((variant, seed), number)| Job { number, variant, seed, folder: folder(variant, seed) })
            .collect()
    }

    /// Refuses a variant that is not what its runs were made from, and a new one that has a flaw. Returns notes.
    pub fn check(&self) -> Result<Vec<Note>> {
        let mut notes = self.notes.clone();
        for variant in &self.variants {
            let (now, path, name) = (variant.identity()?, self.identity_file(variant), names::excerpt(&variant.name));
            if !path.exists() {
                variant.flaws.first().map_or(Ok(()), |flaw| Err(flaw.duplicate()))?;
                continue;
            }
            let then: Identity = IDENTITY.load(&path)?;
            let changed = |setting| {
                format!("{setting} was {}, and is now {}", then.settings.value(setting), now.settings.value(setting))
            };
            let other_inputs = (then.inputs != now.inputs).then(|| "its maps or programs are not the same".to_owned());
            if let Some(change) = then.settings.differences(&now.settings).map(changed).next().or(other_inputs) {
                return Err(Error::input(format!(
                    "the variant `{name}` has changed since its runs were made: {change}"
                ))
                .with_help("change it back, give it a new name, or choose another folder for the runs")
                .in_file(&path));
            }
            if then.engine != ENGINE_VERSION {
                notes.push(
                    format!("`{name}` began under engine {}, and new runs use {ENGINE_VERSION}", then.engine).into(),
                );
            }
        }
        Ok(notes)
    }

    /// What a reader of the report must know of variants that were stored with a flaw.
    pub fn warnings(&self) -> Vec<String> {
        let flaws = self.variants.iter().flat_map(|variant| &variant.flaws);
        let mut warnings: Vec<String> = flaws.map(|flaw| flaw.message().to_owned()).collect();
        warnings.sort();
        warnings.dedup();
        warnings
    }

    /// Every file that the experiment reads. It refuses a test map that a variant trains on.
    pub fn inputs(&self) -> Result<Vec<PathBuf>> {
        let mut inputs = self.files.clone();
        let mut read = |settings: &Settings, maps: &[PathBuf]| {
            let mut reader = settings.reader()?;
            reader.read_all(maps).inspect(|_| inputs.extend_from_slice(reader.used_files()))
        };
        let held_out = read(&self.test.settings, &self.test.maps)?;
        for Variant { settings, .. } in &self.variants {
            let trained = read(settings, &settings.maps)?;
            if let Some(level) =
                held_out.iter().find(|level| trained.iter().any(|other| other.map.has_the_cells_of(&level.map)))
            {
                return Err(Error::input(format!("{} is both a training map and a test map", level.name))
                    .with_help("test on other maps"));
            }
        }
        Ok(inputs)
    }

    /// Makes the folders, and records what each variant is. Call [`Self::check`] first.
    pub fn prepare(&self) -> Result<()> {
        self.test.comparison()?;
        for variant in &self.variants {
            files::create_folder(&self.folder.join(&variant.slug))?;
            if !self.identity_file(variant).exists() {
                files::write(&self.identity_file(variant), IDENTITY.to_json(&variant.identity()?))?;
            }
        }
        Ok(())
    }

    fn identity_file(&self, variant: &Variant) -> PathBuf {
        self.folder.join(&variant.slug).join("variant.json")
    }
}

impl Job<'_> {
    pub fn status(&self) -> Status {
        if self.finished_file().exists() {
            Status::Finished
        } else if RunFolder::is_in_use(&self.folder) {
            Status::Running
        } else if let Ok(message) = files::read_text(&self.error_file()) {
            Status::Failed(message)
        } else if RunFolder::holds_run(&self.folder) {
            Status::Interrupted
        } else {
            Status::Waiting
        }
    }

    pub(super) fn finished(&self) -> Result<Finished> {
        FINISHED.load(&self.finished_file())
    }

    /// Makes the run, or the rest of it, unless it is finished or another process has it.
    pub fn run(&self, control: &mut Control<'_>) -> Result<Status> {
        if let status @ (Status::Finished | Status::Running) = self.status() {
            return Ok(status);
        }
        let folder = match RunFolder::lock(&self.folder) {
            Err(_) if RunFolder::is_in_use(&self.folder) => return Ok(Status::Running),
            folder => folder,
        };
        let result = folder.and_then(|folder| self.evolve(folder, control));
        match &result {
            // If this cannot be written either, the run shows as unfinished.
            Err(error) => _ = files::write(&self.error_file(), error.to_string()),
            Ok(_) => _ = std::fs::remove_file(self.error_file()),
        }
        result
    }

    fn evolve(&self, folder: RunFolder, control: &mut Control<'_>) -> Result<Status> {
        if self.finished_file().exists() {
            return Ok(Status::Finished); // Another process was quicker to the lock.
        }
        let mut settings = Settings { seed: self.seed, ..self.variant.settings.clone() };
        let mut evolution = if RunFolder::holds_run(&self.folder) {
            // The experiment may have moved, and `check` has seen that the programs are the same.
            let spent;
            (settings.from, spent) = folder.start_and_elapsed()?;
            // An interruption must not buy a run more time.
            settings.time = settings.time.map(|time| time.saturating_sub(spent).max(Duration::from_nanos(1)));
            Evolution::resume(folder, settings, Vec::new())?
        } else {
            Evolution::new(settings)?.saving_to(folder)?
        };
        if evolution.run(control)?.stopped == Stopped::Interrupted {
            return Ok(Status::Interrupted);
        }
        let finished = FINISHED.to_json(&Finished { seconds: evolution.elapsed().as_secs_f64() });
        files::write(&self.finished_file(), finished).map(|()| Status::Finished)
    }

    fn finished_file(&self) -> PathBuf {
        self.folder.join("finished.json")
    }

    fn error_file(&self) -> PathBuf {
        self.folder.with_extension("error")
    }
}
