//! A whole evolution: setting it up, running it, and picking its champion.

use std::time::{Duration, Instant};

use super::checkpoint::Checkpoint;
use super::folder::{INPUTS_FILE, RunFolder};
use crate::error::{Error, Note, Result};
use crate::gp::{Context, Evolved, Front, Inputs, Island, IslandModel, Parts, Population, Setting, Settings, conclude};
use crate::map::Level;
use crate::program::Program;
use crate::search::{self, Control, Figures, History, Sample, Scene, Search, Stopped};
use crate::seed::ENGINE_VERSION;

/// A run has stalled if its champion gains less efficiency than this within its patience.
const LEAST_GAIN: f64 = 0.002;

/// An evolution, ready to run or to run further. It uses the threads of the current `rayon` pool.
///
/// ```
/// use hampton::{Control, Evolution, Settings};
///
/// let mut settings = Settings::default();
/// settings.generations = Some(3);
/// # (settings.training_cases, settings.validation_cases, settings.test_cases) = (36, 36, 36);
/// let evolved = Evolution::new(settings)?.run(&mut Control::default())?;
/// println!("{:#}", evolved.champion.program);
/// # Ok::<(), hampton::Error>(())
/// ```
pub struct Evolution {
    context: Context,
    inputs: Inputs,
    model: IslandModel,
    history: History,
    notes: Vec<Note>,
    folder: Option<RunFolder>,
    checkpoint_every: Duration,
    /// The time spent evolving, and when that was last brought up to date.
    elapsed: Duration,
    timed_at: Instant,
    /// The time spent evolving by the last checkpoint, and before this value was made.
    saved_at: Duration,
    resumed_at: Duration,
    /// Whether it has concluded, and made no generation since.
    has_ended: bool,
}

impl Evolution {
    /// An evolution on the map files that the settings name, or on generated maps if they name none.
    ///
    /// # Errors
    ///
    /// If a setting, a map or a program to go on from is wrong, or no case has a route.
    pub fn new(settings: Settings) -> Result<Self> {
        Self::with_levels(settings, Vec::new())
    }

    /// An evolution on these levels, and on any map files that the settings name.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn with_levels(settings: Settings, levels: Vec<Level>) -> Result<Self> {
        Self::with_parts(settings, levels, Parts::default())
    }

    /// As [`with_levels`](Self::with_levels), with a fitness, selection, operators or cases of your own.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new); or if a part fails, or the run would not use it.
    pub fn with_parts(settings: Settings, levels: Vec<Level>, parts: Parts) -> Result<Self> {
        Self::reading_afresh(&[], settings, levels, parts)
    }

    /// The files that some of the settings name are read, even if the run has a copy of them.
    pub(super) fn reading_afresh(
        afresh: &[Setting],
        mut settings: Settings,
        levels: Vec<Level>,
        parts: Parts,
    ) -> Result<Self> {
        let mut notes = Vec::new();
        if settings.parts.is_empty() {
            settings.parts = parts.names();
        }
        settings.check()?;
        let mut inputs = Inputs::named_by(&settings, &mut notes)?;
        for &setting in afresh {
            inputs.forget(setting);
        }
        let given = inputs.take_programs(&mut settings, &mut notes)?;
        inputs.take_maps(&mut settings, levels, &mut notes)?;
        let context =
            settings.context(&inputs.levels(), parts, &mut notes).map_err(|error| error.with_notes(&notes))?;
        let island = |number| Island::new(&context, number as u64, &given);
        let islands = (0..context.recorded.islands).map(island).collect::<Result<_>>()?;
        let mut evolution = Self::assemble(context, inputs, islands, notes);
        // A recipe may find fault with the maps, and that must be known before a folder is made.
        evolution.model.local.training(&evolution.context, 0)?;
        Ok(evolution)
    }

    /// Goes on with the run that a folder holds. `settings` are [its own](RunFolder::settings), with at
    /// most the limits and the paths of the same maps changed. `levels` are those that
    /// were given to [`with_levels`](Self::with_levels), or none for the run's own copy of them.
    ///
    /// # Errors
    ///
    /// If the checkpoint is missing or damaged, or the settings or maps are not the run's.
    pub fn resume(folder: RunFolder, settings: Settings, levels: Vec<Level>) -> Result<Self> {
        Self::resume_with_parts(folder, settings, levels, Parts::default())
    }

    /// As [`resume`](Self::resume), for a run that has parts of your own.
    ///
    /// # Errors
    ///
    /// As for [`resume`](Self::resume); or if these are not the run's parts.
    pub fn resume_with_parts(folder: RunFolder, settings: Settings, levels: Vec<Level>, parts: Parts) -> Result<Self> {
        let checkpoint = folder.checkpoint()?;
        let in_folder = |error: Error| error.in_file(folder.path());
        let mut settings = checkpoint.settings_for(settings).map_err(in_folder)?;
        parts.check_named_by(&settings).map_err(in_folder)?;
        settings.check()?;
        let mut notes = checkpoint.notes.clone();
        settings.inputs = Some(folder.path().join(INPUTS_FILE)).filter(|copy| copy.exists());
        let mut inputs = Inputs::named_by(&settings, &mut notes)?;
        // One who has changed a map file and resumes would think that the run now trains on it.
        if !inputs.has_copied_maps && !settings.has_maps_in_memory() && settings.maps.iter().all(|file| file.exists()) {
            inputs.read_maps(&mut settings, levels, &mut notes)?;
        } else {
            inputs.take_maps(&mut settings, levels, &mut notes)?;
        }
        let context =
            settings.context(&inputs.levels(), parts, &mut notes).map_err(|error| error.with_notes(&notes))?;
        check_judged_alike(&checkpoint.islands, &context).map_err(in_folder)?;
        if context.source.fingerprint() != checkpoint.maps {
            return Err(Error::input("these are not the maps that the run trained on")
                .with_help("resume with the same maps, or start a new run from its champion")
                .in_file(folder.path()));
        }
        notes.extend(folder.keep_edited_files(&checkpoint)?);
        let Checkpoint { engine, islands, history, elapsed, .. } = checkpoint;
        if let Some(wanted) = context.recorded.generations.filter(|&wanted| wanted < history.steps()) {
            notes.push(
                format!("the run has made {} generations already, and cannot go back to {wanted}", history.steps())
                    .into(),
            );
        }
        if engine != ENGINE_VERSION {
            notes.push(format!(
                "the run began under engine {engine} and goes on under {ENGINE_VERSION}, so its seed will not repeat it"
            ).into());
        }
        Self { history, elapsed, resumed_at: elapsed, ..Self::assemble(context, inputs, islands, notes) }
            .saving_to(folder)
    }

    fn assemble(context: Context, inputs: Inputs, islands: Vec<Island>, notes: Vec<Note>) -> Self {
        Self {
            context,
            inputs,
            model: IslandModel::new(islands),
            history: History::new("generation", "efficiency").validated(),
            notes,
            folder: None,
            checkpoint_every: Duration::from_secs(5),
            elapsed: Duration::ZERO,
            timed_at: Instant::now(),
            saved_at: Duration::ZERO,
            resumed_at: Duration::ZERO,
            has_ended: false,
        }
    }

    /// Keeps the settings, a copy of the maps and programs that they name, and checkpoints in a folder as the run
    /// goes, and the results at its end.
    ///
    /// # Errors
    ///
    /// If the folder cannot be written.
    pub fn saving_to(mut self, folder: RunFolder) -> Result<Self> {
        let copy = (!self.inputs.is_empty()).then(|| folder.path().join(INPUTS_FILE));
        // A run that repeats another goes on naming that one's copy, so that both record the same command.
        let named = &mut self.context.recorded.inputs;
        *named = named.take().or(copy.clone());
        let checkpoint = self.checkpoint(self.history.clone())?;
        folder.save_checkpoint(&checkpoint)?;
        copy.iter().try_for_each(|copy| self.inputs.save(copy))?;
        folder.save_settings(self.settings())?;
        Ok(Self { folder: Some(folder), ..self })
    }

    /// Saves a checkpoint this often. The default is five seconds.
    #[must_use]
    pub fn with_checkpoint_every(self, checkpoint_every: Duration) -> Self {
        Self { checkpoint_every, ..self }
    }

    /// Hands a share of the islands to each of the link's other processes.
    #[cfg(feature = "mpi")]
    pub(crate) fn spread(&mut self, link: &'static dyn crate::gp::Link) -> Result<()> {
        self.model.spread(&self.context, link)
    }

    #[cfg(feature = "mpi")]
    pub(crate) fn traffic(&self) -> crate::gp::Traffic {
        self.model.traffic
    }

    pub(crate) fn folder(&self) -> &std::path::Path {
        self.folder.as_ref().map_or("".as_ref(), RunFolder::path)
    }

    /// The time spent evolving, over all runs, steps and resumptions.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The settings.
    #[expect(clippy::misnamed_getters, reason = "users see the settings as they gave them")]
    pub fn settings(&self) -> &Settings {
        &self.context.recorded
    }

    /// The generations made so far.
    pub fn generations(&self) -> u64 {
        self.history.steps()
    }

    /// The figures of every generation so far.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// The champion at its last check on the validation cases; `None` before the first generation.
    pub fn champion(&self) -> Option<Program> {
        self.front().champion(self.context.node_price()).map(|champion| champion.program.clone())
    }

    /// The trees that the next generation will start from, with their errors on some training cases. Of several
    /// islands, it is the one that has the champion. Looking does not change the run.
    ///
    /// # Errors
    ///
    /// If a part of your own fails.
    pub fn population(&mut self) -> Result<Population> {
        self.model.population(&self.context, self.history.steps())
    }

    /// Notes on what was passed over or assumed, for showing to the user.
    pub fn take_notes(&mut self) -> Vec<String> {
        self.drain_notes().iter().map(Note::to_string).collect()
    }

    pub(super) fn note(&mut self, note: Note) {
        if self.notes.iter().all(|known| known.text != note.text) {
            self.notes.push(note);
        }
    }

    pub(crate) fn drain_notes(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.notes)
    }

    /// Evolves until the settings' generations, evaluations or time are up, or `control` stops it, and then
    /// [finishes](Self::finish). It can be called again after an early stop.
    ///
    /// # Errors
    ///
    /// If the run's folder cannot be written, or a part of your own fails.
    pub fn run(&mut self, control: &mut Control<'_>) -> Result<Evolved> {
        self.begin()?;
        let mut history = self.history.clone();
        let stopped = search::run_for(self.context.recorded.time, self, &mut history, control);
        self.history = history;
        self.conclude(stopped?)
    }

    /// Makes one generation, whatever the settings' limits are.
    ///
    /// ```
    /// # let mut settings = hampton::Settings::default();
    /// # (settings.generations, settings.training_cases, settings.validation_cases) = (Some(2), 36, 36);
    /// let mut evolution = hampton::Evolution::new(settings)?;
    /// while !evolution.is_finished() {
    ///     let sample = evolution.step()?;
    ///     println!("{}: {}", sample.step, evolution.population()?.members()[0].program);
    /// }
    /// println!("{:#}", evolution.finish()?.champion.program);
    /// # Ok::<(), hampton::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run).
    pub fn step(&mut self) -> Result<Sample> {
        self.begin()?;
        self.model.shorten_epoch();
        let figures = Search::step(self, self.history.steps())?;
        let sample = self.history.record(figures);
        if self.is_checkpoint_due() {
            self.save_checkpoint(self.history.clone())?;
        }
        Ok(sample)
    }

    /// Whether the settings' generations, evaluations or time are up.
    pub fn is_finished(&self) -> bool {
        self.stopped() != Stopped::Interrupted
    }

    /// Picks the champion of the generations so far, and tests it. The run can go on afterwards, just as if this had
    /// not been called.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run), or if no generation has been made.
    pub fn finish(&mut self) -> Result<Evolved> {
        if self.generations() == 0 {
            return Err(Error::input("the run has no champion yet").with_help("make a generation first"));
        }
        self.conclude(self.stopped())
    }

    fn stopped(&self) -> Stopped {
        let is_late = self.context.recorded.time.is_some_and(|time| self.elapsed() >= self.resumed_at + time);
        match self.generations() {
            1.. if search::is_finished(self, &self.history) => Stopped::Finished,
            1.. if is_late => Stopped::OutOfTime,
            _ => Stopped::Interrupted,
        }
    }

    fn begin(&mut self) -> Result<()> {
        // An earlier end left the generations that it made in the file, which a resume would take for an edit.
        if std::mem::take(&mut self.has_ended) {
            self.folder.iter().try_for_each(|folder| folder.save_settings(self.settings()))?;
        }
        self.timed_at = Instant::now();
        Ok(())
    }

    fn conclude(&mut self, stopped: Stopped) -> Result<Evolved> {
        let checkpoint = self.save_checkpoint(self.history.clone())?;
        // This leaves the state alone, so that a longer run is the same run.
        let mut front = Front::of_all(checkpoint.islands.iter().map(|island| &island.front));
        let elites: Vec<Program> = checkpoint.islands.iter().flat_map(|island| island.elites.clone()).collect();
        // Where that costs no more than a generation, as on the ant's one trail, the newest trees get their chance too.
        let is_cheap = self.context.validation.len() <= self.settings().cases;
        let candidates =
            |island: Island| [island.best].into_iter().chain(island.population.into_iter().filter(|_| is_cheap));
        let candidates: Vec<Program> = checkpoint.islands.into_iter().flat_map(candidates).collect();
        front.offer(&candidates, &self.context.validation)?;
        let training = self.model.local.training(&self.context, self.history.steps() - 1)?;
        let evolved = conclude(&self.context, front, &elites, training, checkpoint.history, stopped)?;
        self.has_ended = true;
        if let Some(folder) = &self.folder {
            folder.save_results(&evolved)?;
            folder.save_settings(&self.settings().as_made(self.history.steps()))?;
            let population = self.population()?;
            self.folder.iter().try_for_each(|folder| folder.save_population(&population))?;
        }
        Ok(evolved)
    }

    /// Brings the clock up to date, at the end of a generation.
    fn is_checkpoint_due(&mut self) -> bool {
        self.elapsed += self.timed_at.elapsed();
        self.timed_at = Instant::now();
        self.folder.is_some() && self.can_stop() && self.elapsed >= self.saved_at + self.checkpoint_every
    }

    fn save_checkpoint(&mut self, history: History) -> Result<Checkpoint> {
        let checkpoint = self.checkpoint(history)?;
        self.folder.iter().try_for_each(|folder| folder.save_checkpoint(&checkpoint)).map(|()| checkpoint)
    }

    /// The front of this process's islands.
    fn front(&self) -> Front {
        Front::of_all(self.model.local.islands.iter().map(|island| &island.front))
    }

    fn checkpoint(&mut self, history: History) -> Result<Checkpoint> {
        self.saved_at = self.elapsed;
        Ok(Checkpoint {
            engine: ENGINE_VERSION,
            settings: self.settings().clone(),
            maps: self.context.source.fingerprint(),
            elapsed: self.elapsed,
            islands: self.model.gather()?,
            history,
            notes: Vec::new(),
        })
    }
}

/// Refuses parts of a user's that have the run's names, but judge one of its trees in another way.
fn check_judged_alike(islands: &[Island], context: &Context) -> Result<()> {
    let Some(best) = islands[0].front.0.last().filter(|_| !context.recorded.parts.is_empty()) else { return Ok(()) };
    let (then, now) = (best.evaluation.error, context.validation.evaluate(&best.program)?.error);
    if (then - now).abs() <= 1e-6 * (then.abs() + context.validation.scorer.unit) {
        return Ok(());
    }
    Err(Error::input(format!("the run's best tree had the validation error {then:.6}, and now has {now:.6}"))
        .with_help("resume with the fitness and cases that the run began with, or start a new run from its champion"))
}

impl Search for Evolution {
    fn step(&mut self, generation: u64) -> Result<Figures> {
        self.model.step(&self.context, generation)
    }

    fn last_step(&self) -> Option<u64> {
        self.context.recorded.generations
    }

    fn budget(&self) -> Option<u64> {
        self.context.recorded.evaluations
    }

    fn has_stalled(&self, history: &History) -> bool {
        let (Some(patience), now) = (self.context.recorded.patience, history.steps()) else { return false };
        let error = |sample: &Sample| Some(sample.statistics?.champion_validation_error);
        let then = history.samples().iter().rfind(|sample| sample.step + patience <= now).and_then(error);
        let gain = then.zip(history.samples().last().and_then(error)).map(|(then, now)| then - now);
        now.is_multiple_of(Settings::STALL_CHECK)
            && gain.is_some_and(|gain| gain < LEAST_GAIN * self.context.validation.scorer.unit)
    }

    fn can_stop(&self) -> bool {
        self.model.is_between_epochs()
    }

    fn after_step(&mut self, history: &History) -> Result<()> {
        if self.is_checkpoint_due() {
            self.save_checkpoint(history.clone())?;
        }
        Ok(())
    }

    fn scene(&mut self) -> Scene {
        let front = self.front();
        let champion = front.champion(self.context.node_price()).map(|champion| champion.program.clone());
        Scene {
            champion,
            front: front.0.into_iter().map(|member| (member.program, member.evaluation.scores)).collect(),
            ..Scene::default()
        }
    }
}

impl std::fmt::Debug for Evolution {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Evolution")
            .field("settings", self.settings())
            .field("generations", &self.generations())
            .finish_non_exhaustive()
    }
}
