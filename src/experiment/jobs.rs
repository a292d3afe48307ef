//! An experiment's runs: where each lives, how far it is, and making it.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::file::Experiment;
use super::variant::Variant;
use crate::error::{Error, Note, Result};
use crate::files::{self, Stored};
use crate::gp::{Parts, Settings};
use crate::map::Level;
use crate::run::{Evolution, RunFolder};
use crate::search::{Control, Stopped};

const FINISHED: Stored = Stored { format: "hampton-finished", version: 1 };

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
    parts: &'a Parts,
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

impl Experiment {
    /// Makes the runs that are not finished, one after another, until `control` stops it.
    ///
    /// # Errors
    ///
    /// If a variant has changed since its runs were made, or a run fails.
    pub fn run(&self, control: &mut Control<'_>) -> Result<Stopped> {
        self.check().and_then(|_| self.inputs()).and_then(|_| self.prepare())?;
        for job in self.jobs() {
            if job.run(control)? == Status::Interrupted {
                return Ok(Stopped::Interrupted);
            }
        }
        Ok(Stopped::Finished)
    }

    /// Seed by seed, so that an unfinished experiment has as many runs of each variant, and more seeds
    /// leave the jobs' numbers as they are.
    pub(crate) fn jobs(&self) -> Vec<Job<'_>> {
        let pairs = self.seeds.iter().flat_map(|&seed| self.variants.iter().map(move |variant| (variant, seed)));
        let folder = |variant: &Variant, seed| self.folder.join(&variant.slug).join(format!("seed-{seed}"));
        pairs
            .zip(1..)
            .map(|((variant, seed), number)| Job {
                number,
                variant,
                seed,
                folder: folder(variant, seed),
                parts: &self.parts,
            })
            .collect()
    }

    /// Refuses a variant that is not what its runs were made from, and a new one that has a flaw. Returns notes.
    pub(crate) fn check(&self) -> Result<Vec<Note>> {
        let mut notes = self.notes.clone();
        for variant in &self.variants {
            notes.extend(variant.check(&self.folder)?);
        }
        Ok(notes)
    }

    /// What a reader of the report must know of its test, and of variants that were stored with a flaw.
    pub(crate) fn warnings(&self) -> Vec<String> {
        let flaws = self.variants.iter().flat_map(|variant| &variant.flaws);
        let mut warnings: Vec<String> = flaws.map(|flaw| flaw.message().to_owned()).collect();
        if self.variants.iter().any(|variant| self.test.is_benchmark_of(&variant.settings)) {
            warnings.push("the test has a map that is also trained on, so it says nothing of other maps".to_owned());
        }
        warnings.sort();
        warnings.dedup();
        warnings
    }

    /// Every file that the experiment reads. It refuses a test map that a variant trains on.
    pub(crate) fn inputs(&self) -> Result<Vec<PathBuf>> {
        let mut inputs = self.files.clone();
        let mut read = |settings: &Settings, maps: &[PathBuf]| {
            let mut reader = settings.reader()?;
            reader.read_all(maps).inspect(|_| inputs.extend_from_slice(reader.used_files()))
        };
        let held_out = read(&self.test.settings, &self.test.maps)?;
        for Variant { settings, .. } in &self.variants {
            let trained = read(settings, &settings.maps)?;
            let is_trained = |level: &&Level| trained.iter().any(|other| other.map.has_the_cells_of(&level.map));
            if let Some(level) = held_out.iter().find(is_trained).filter(|_| !self.test.is_benchmark_of(settings)) {
                return Err(Error::input(format!("{} is both a training map and a test map", level.name))
                    .with_help("test on other maps"));
            }
        }
        Ok(inputs)
    }

    /// Makes the folders, and records what each variant is. Call [`Self::check`] first.
    pub(crate) fn prepare(&self) -> Result<()> {
        self.test.comparison()?;
        self.variants.iter().try_for_each(|variant| variant.prepare(&self.folder))?;
        self.link_to_file()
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
            Evolution::resume_with_parts(folder, settings, Vec::new(), self.parts.clone())?
        } else {
            Evolution::with_parts(settings, Vec::new(), self.parts.clone())?.saving_to(folder)?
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
