//! A whole evolution: setting it up, running it, and picking its champion.

use std::time::{Duration, Instant};

use super::champion::{Evolved, conclude};
use super::context::Context;
use super::front::Front;
use super::islands::IslandModel;
use super::recipes::{Original, State, programs_to_go_on_from};
use super::storage::{Checkpoint, RunFolder};
use super::{ENGINE_VERSION, Settings};
use crate::error::{Error, Note, Result};
use crate::map::Level;
use crate::search::{self, Control, Figures, History, Scene, Search};

enum Engine {
    Islands(Box<IslandModel>),
    Original(Box<Original>),
}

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
    engine: Engine,
    history: History,
    notes: Vec<Note>,
    folder: Option<RunFolder>,
    checkpoint_every: Duration,
    /// The time spent evolving up to the last checkpoint, and when that was.
    clock: (Duration, Instant),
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
    pub fn with_levels(mut settings: Settings, levels: Vec<Level>) -> Result<Self> {
        let mut notes = Vec::new();
        settings.check()?;
        let given = programs_to_go_on_from(&mut settings, &mut notes)?;
        let context = Context::new(settings, levels, &mut notes)?;
        let state = State::new(&context, &given);
        Self::assemble(context, state, notes)
    }

    /// Goes on with the run that a folder holds. `settings` are [its own](RunFolder::settings), with at
    /// most the time, the generations and the paths of the same maps changed. `levels` are those that
    /// were given to [`with_levels`](Self::with_levels), if any.
    ///
    /// # Errors
    ///
    /// If the checkpoint is missing or damaged, or the settings or maps are not the run's.
    pub fn resume(folder: RunFolder, settings: Settings, levels: Vec<Level>) -> Result<Self> {
        let checkpoint = folder.checkpoint()?;
        let settings = checkpoint.settings_for(settings).map_err(|error| error.in_file(folder.path()))?;
        let mut notes = Vec::new();
        let context = Context::new(settings, levels, &mut notes)?;
        if context.source.fingerprint() != checkpoint.maps {
            return Err(Error::input("these are not the maps that the run trained on")
                .with_help("resume with the same maps, or start a new run from its champion")
                .in_file(folder.path()));
        }
        notes.extend(folder.keep_edited_files(&checkpoint)?);
        let Checkpoint { engine, state, history, elapsed, .. } = checkpoint;
        if let Some(wanted) = context.settings.generations.filter(|&wanted| wanted < history.steps()) {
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
        Self { history, clock: (elapsed, Instant::now()), ..Self::assemble(context, state, notes)? }.saving_to(folder)
    }

    fn assemble(context: Context, state: State, notes: Vec<Note>) -> Result<Self> {
        let engine = match state {
            State::Islands(islands) => Engine::Islands(Box::new(IslandModel::new(islands))),
            State::Original(state) => Engine::Original(Box::new(Original::new(&context, state)?)),
        };
        let (history, clock) = (History::new("generation", "efficiency").validated(), (Duration::ZERO, Instant::now()));
        Ok(Self { context, engine, history, notes, folder: None, checkpoint_every: Duration::from_secs(5), clock })
    }

    /// Keeps the settings and checkpoints in a folder as the run goes, and the results at its end.
    ///
    /// # Errors
    ///
    /// If the folder cannot be written.
    pub fn saving_to(mut self, folder: RunFolder) -> Result<Self> {
        folder.save_checkpoint(&self.checkpoint(self.history.clone())?)?;
        folder.save_settings(&self.context.settings)?;
        Ok(Self { folder: Some(folder), ..self })
    }

    /// Saves a checkpoint this often. The default is five seconds.
    #[must_use]
    pub fn with_checkpoint_every(self, checkpoint_every: Duration) -> Self {
        Self { checkpoint_every, ..self }
    }

    /// Hands a share of the islands to each of the link's other processes.
    #[cfg(feature = "mpi")]
    pub(crate) fn spread(&mut self, link: &'static dyn super::Link) -> Result<()> {
        if let Engine::Islands(model) = &mut self.engine { model.spread(&self.context, link) } else { Ok(()) }
    }

    #[cfg(feature = "mpi")]
    pub(crate) fn traffic(&self) -> Option<super::islands::Traffic> {
        if let Engine::Islands(model) = &self.engine { Some(model.traffic) } else { None }
    }

    /// The time spent evolving, over all the calls of [`run`](Self::run) and all resumptions.
    pub fn elapsed(&self) -> Duration {
        self.clock.0
    }

    /// The settings.
    pub fn settings(&self) -> &Settings {
        &self.context.settings
    }

    /// The generations made so far.
    pub fn generations(&self) -> u64 {
        self.history.steps()
    }

    /// Notes on what was passed over or assumed, for showing to the user.
    pub fn take_notes(&mut self) -> Vec<String> {
        self.drain_notes().iter().map(Note::to_string).collect()
    }

    pub(crate) fn drain_notes(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.notes)
    }

    /// Evolves until the settings' generations or time are up, or `control` stops it. It can be called
    /// again after an early stop.
    ///
    /// # Errors
    ///
    /// If the run's folder cannot be written.
    pub fn run(&mut self, control: &mut Control<'_>) -> Result<Evolved> {
        // An earlier call left the generations that it made in the file, which a resume would take for an edit.
        self.folder.iter().try_for_each(|folder| folder.save_settings(&self.context.settings))?;
        let mut history = self.history.clone();
        self.clock.1 = Instant::now();
        let stopped = search::run_for(self.context.settings.time, self, &mut history, control);
        self.history = history;
        let (stopped, checkpoint) = (stopped?, self.checkpoint(self.history.clone())?);
        self.folder.iter().try_for_each(|folder| folder.save_checkpoint(&checkpoint))?;
        // This leaves the state alone, so that a longer run is the same run.
        let training = match &mut self.engine {
            Engine::Islands(model) => Some(model.local.training(&self.context, self.history.steps() - 1)),
            Engine::Original(_) => None,
        };
        let evolved =
            conclude(&self.context, checkpoint.state.front(&self.context), training, checkpoint.history, stopped)?;
        if let Some(folder) = &self.folder {
            folder.save_results(&evolved)?;
            folder.save_settings(&self.context.settings.as_made(self.history.steps()))?;
        }
        Ok(evolved)
    }

    fn checkpoint(&mut self, history: History) -> Result<Checkpoint> {
        let state = match &mut self.engine {
            Engine::Islands(model) => State::Islands(model.gather()?),
            Engine::Original(original) => State::Original(original.state.clone()),
        };
        self.clock = (self.clock.0 + self.clock.1.elapsed(), Instant::now());
        let (Context { settings, source, .. }, elapsed) = (&self.context, self.clock.0);
        Ok(Checkpoint {
            engine: ENGINE_VERSION,
            settings: settings.clone(),
            maps: source.fingerprint(),
            elapsed,
            state,
            history,
        })
    }
}

impl Search for Evolution {
    fn step(&mut self, generation: u64) -> Result<Figures> {
        match &mut self.engine {
            Engine::Islands(model) => model.step(&self.context, generation),
            Engine::Original(original) => Ok(original.step(&self.context, generation)),
        }
    }

    fn last_step(&self) -> Option<u64> {
        self.context.settings.generations
    }

    fn can_stop(&self) -> bool {
        !matches!(&self.engine, Engine::Islands(model) if !model.is_between_epochs())
    }

    fn after_step(&mut self, history: &History) -> Result<()> {
        if self.folder.is_some() && self.can_stop() && self.clock.1.elapsed() >= self.checkpoint_every {
            let checkpoint = self.checkpoint(history.clone())?;
            self.folder.iter().try_for_each(|folder| folder.save_checkpoint(&checkpoint))?;
        }
        Ok(())
    }

    fn scene(&mut self) -> Scene {
        let front = match &self.engine {
            Engine::Islands(model) => Front::of_all(model.local.islands.iter().map(|island| &island.front)),
            Engine::Original(original) => original.state.front.clone(),
        };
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
