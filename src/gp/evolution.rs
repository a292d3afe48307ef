//! A whole evolution: setting it up, running it, and picking its champion.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::champion::{Evolved, conclude};
use super::context::Context;
use super::fleet::Fleet;
use super::folder::{Checkpoint, RunFolder};
use super::front::Front;
use super::original::{Herd, Original};
use super::standard::Island;
use super::{Recipe, Settings};
use crate::error::{Error, Result};
use crate::map::Level;
use crate::program::{NamedProgram, Program};
use crate::search::{self, Control, Figures, History, Scene, Search};

/// One seed and its settings give one result under one version of the engine. A release that changes
/// results raises it.
pub const ENGINE_VERSION: u32 = 1;

/// All that one generation hands to the next. With the settings, it decides the rest of the run.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum State {
    Islands(Vec<Island>),
    Original(Herd),
}

impl State {
    /// Random trees, and the programs to go on from.
    fn new(context: &Context) -> Result<Self> {
        let (settings, mut given) = (&context.settings, Vec::new());
        for path in &settings.from {
            for named in NamedProgram::load_all(path)? {
                given.push(fit_to_breed(&named.program, settings).map_err(|error| error.in_file(path))?);
            }
        }
        Ok(match settings.recipe {
            Recipe::Original => Self::Original(Herd::new(context, &given)),
            _ => {
                Self::Islands((0..settings.islands as u64).map(|number| Island::new(context, number, &given)).collect())
            }
        })
    }

    /// The front of the whole run, with the programs that could be the champion and are not on it yet.
    fn front(&self, context: &Context) -> Front {
        let (mut front, candidates) = match self {
            Self::Original(herd) => (herd.front.clone(), herd.candidates()),
            Self::Islands(islands) => (
                Front::of_all(islands.iter().map(|island| &island.front)),
                islands.iter().flat_map(Island::candidates).collect(),
            ),
        };
        front.offer(&candidates, &context.validation);
        front
    }
}

enum Engine {
    Islands(Box<Fleet>),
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
    notes: Vec<String>,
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
    pub fn with_levels(settings: Settings, levels: Vec<Level>) -> Result<Self> {
        let mut notes = Vec::new();
        let context = Context::new(settings, levels, &mut notes)?;
        let state = State::new(&context)?;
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
        checkpoint.check_settings(&settings).map_err(|error| error.in_file(folder.path()))?;
        let mut notes = Vec::new();
        let context = Context::new(settings, levels, &mut notes)?;
        if context.source.fingerprint() != checkpoint.maps {
            return Err(Error::input("these are not the maps that the run trained on")
                .with_help("resume with the same maps, or start a new run with --from")
                .in_file(folder.path()));
        }
        let Checkpoint { engine, state, history, elapsed, .. } = checkpoint;
        if engine != ENGINE_VERSION {
            notes.push(format!(
                "the run began under engine {engine} and goes on under {ENGINE_VERSION}, so its seed will not repeat it"
            ));
        }
        Self { history, clock: (elapsed, Instant::now()), ..Self::assemble(context, state, notes)? }.saving_to(folder)
    }

    fn assemble(context: Context, state: State, notes: Vec<String>) -> Result<Self> {
        let engine = match state {
            State::Islands(islands) => Engine::Islands(Box::new(Fleet::new(islands))),
            State::Original(herd) => Engine::Original(Box::new(Original::new(&context, herd)?)),
        };
        let (history, clock) = (History::new("generation", "efficiency"), (Duration::ZERO, Instant::now()));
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
        if let Engine::Islands(fleet) = &mut self.engine { fleet.spread(&self.context, link) } else { Ok(()) }
    }

    #[cfg(feature = "mpi")]
    pub(crate) fn traffic(&self) -> Option<super::fleet::Traffic> {
        if let Engine::Islands(fleet) = &self.engine { Some(fleet.traffic) } else { None }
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
        std::mem::take(&mut self.notes)
    }

    /// Evolves until the settings' generations or time are up, or `control` stops it. It can be called
    /// again after an early stop.
    ///
    /// # Errors
    ///
    /// If the run's folder cannot be written.
    pub fn run(&mut self, control: &mut Control<'_>) -> Result<Evolved> {
        let mut history = self.history.clone();
        self.clock.1 = Instant::now();
        let stopped = search::run_for(self.context.settings.time, self, &mut history, control);
        self.history = history;
        let (stopped, checkpoint) = (stopped?, self.checkpoint(self.history.clone())?);
        self.folder.iter().try_for_each(|folder| folder.save_checkpoint(&checkpoint))?;
        // This leaves the state alone, so that a longer run is the same run.
        let pool = match &mut self.engine {
            Engine::Islands(fleet) => Some(fleet.shore.pool(&self.context, self.history.steps() - 1)),
            Engine::Original(_) => None,
        };
        let evolved =
            conclude(&self.context, checkpoint.state.front(&self.context), pool, checkpoint.history, stopped)?;
        self.folder.iter().try_for_each(|folder| folder.save_results(&evolved))?;
        Ok(evolved)
    }

    fn checkpoint(&mut self, history: History) -> Result<Checkpoint> {
        let state = match &mut self.engine {
            Engine::Islands(fleet) => State::Islands(fleet.gather()?),
            Engine::Original(original) => State::Original(original.herd.clone()),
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
            Engine::Islands(fleet) => fleet.step(&self.context, generation),
            Engine::Original(original) => Ok(original.step(&self.context, generation)),
        }
    }

    fn last_step(&self) -> Option<u64> {
        self.context.settings.generations
    }

    fn can_stop(&self) -> bool {
        !matches!(&self.engine, Engine::Islands(fleet) if !fleet.is_level())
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
            Engine::Islands(fleet) => Front::of_all(fleet.shore.islands.iter().map(|island| &island.front)),
            Engine::Original(original) => original.herd.front.clone(),
        };
        let champion = front.champion(self.context.node_price()).map(|champion| champion.program.clone());
        Scene {
            champion,
            front: front.0.into_iter().map(|member| (member.program, member.grade.scores)).collect(),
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

/// The program, simplified, if the run's operators could have made it.
fn fit_to_breed(program: &Program, settings: &Settings) -> Result<Program> {
    let program = program.simplified();
    if let Some(word) = settings.senses.first_outside(&program) {
        let wanted = word.group().map_or(word.name(), |group| group.name());
        return Err(Error::input(format!("the program uses {word}, which the senses `{}` lack", settings.senses))
            .with_help(format!("add it with --senses {},{wanted}", settings.senses)));
    }
    if program.size() > settings.max_nodes {
        return Err(Error::input(format!(
            "the program has {} nodes, and max-nodes is {}",
            program.size(),
            settings.max_nodes
        ))
        .with_help(format!("allow it with --max-nodes {}", program.size())));
    }
    Ok(program)
}
