//! A whole evolution: setting it up, running it, and picking its champion.

use std::time::{Duration, Instant};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::exam::Exam;
use super::folder::{Checkpoint, RunFolder};
use super::front::{self, Front, FrontMember};
use super::grow::Words;
use super::original::Original;
use super::source::{Set, Source};
use super::standard::{Climber, Standard};
use super::{Fitness, Recipe, Settings, nursery};
use crate::error::{Error, Result};
use crate::map::{Level, Rules};
use crate::program::{NamedProgram, Origin, Program, all_as_text};
use crate::search::{self, Control, Figures, History, Search, Stopped};

/// One seed and its settings give one result under one version of the engine. A release that changes
/// results raises it.
pub const ENGINE_VERSION: u32 = 1;

const CHECKPOINT_EVERY: Duration = Duration::from_secs(3);

/// What stays the same throughout a run.
pub(super) struct Context {
    pub settings: Settings,
    pub rules: Rules,
    pub words: Words,
    pub source: Source,
    pub validation: Exam,
}

impl Context {
    /// What a node costs, as an error.
    pub fn node_price(&self) -> f64 {
        self.settings.parsimony * self.validation.unit()
    }
}

/// All that one generation hands to the next. With the settings, it decides the rest of the run.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct State {
    #[serde(with = "all_as_text")]
    pub population: Vec<Program>,
    pub climbers: Vec<Climber>,
    /// The best of the last generation that was scored.
    #[serde(with = "all_as_text")]
    pub latest: Vec<Program>,
    pub front: Front,
}

impl State {
    /// The programs that could be the champion and are not on the front yet.
    pub fn candidates(&self) -> Vec<Program> {
        let climbers: Vec<Program> = self.climbers.iter().map(|climber| climber.program.clone()).collect();
        if climbers.is_empty() { self.latest.clone() } else { climbers }
    }
}

enum Engine {
    Standard(Standard),
    Original(Original),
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
    state: State,
    history: History,
    notes: Vec<String>,
    folder: Option<(RunFolder, Instant)>,
}

/// The result of an evolution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Evolved {
    /// The best program, simplified, with its origin and scores.
    pub champion: NamedProgram,
    /// The best tree of each size, smallest first.
    pub front: Vec<FrontMember>,
    /// What the test cases are, in plain words.
    pub coverage: String,
    /// How the run went.
    pub history: History,
    /// Why it stopped.
    pub stopped: Stopped,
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
        let mut evolution = Self::unborn(settings, levels)?;
        evolution.populate()?;
        Ok(evolution)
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
        let mut evolution = Self::unborn(settings, levels)?;
        if evolution.context.source.fingerprint() != checkpoint.maps {
            return Err(Error::input("these are not the maps that the run trained on")
                .with_help("resume with the same maps, or start a new run with --from")
                .in_file(folder.path()));
        }
        if checkpoint.engine != ENGINE_VERSION {
            let engine = checkpoint.engine;
            evolution.notes.push(format!("the run began under engine {engine} and goes on under {ENGINE_VERSION}, so its seed will not repeat it"));
        }
        (evolution.state, evolution.history) = (checkpoint.state, checkpoint.history);
        evolution.saving_to(folder)
    }

    /// Keeps the settings and checkpoints in a folder as the run goes, and the results at its end.
    ///
    /// # Errors
    ///
    /// If the folder cannot be written.
    pub fn saving_to(mut self, folder: RunFolder) -> Result<Self> {
        folder.save_checkpoint(&self.checkpoint(&self.history))?;
        folder.save_settings(&self.context.settings)?;
        self.folder = Some((folder, Instant::now()));
        Ok(self)
    }

    fn unborn(settings: Settings, mut levels: Vec<Level>) -> Result<Self> {
        settings.check()?;
        let (rules, mut reader) = (settings.rules()?, settings.reader()?);
        levels.extend(reader.read_all(&settings.maps)?);
        let mut notes = reader.take_notes();
        let source = Source::new(&settings, levels, rules, &mut notes)?;
        let validation = Exam::of_journeys(source.draw(Set::Validation, settings.validation_cases, 0), rules, settings.fitness);
        let context = Context { words: Words::new(&settings.senses, settings.max_nodes), settings, rules, source, validation };
        let (engine, measure) = match (context.settings.recipe, context.settings.fitness) {
            (Recipe::Standard, _) => (Engine::Standard(Standard::default()), "efficiency"),
            (Recipe::Original, Fitness::Score) => (Engine::Original(Original::new(&context)?), "score"),
            (Recipe::Original, Fitness::Efficiency) => (Engine::Original(Original::new(&context)?), "error"),
        };
        Ok(Self { context, engine, state: State::default(), history: History::new("generation", measure), notes, folder: None })
    }

    /// Random trees, and the programs to go on from.
    fn populate(&mut self) -> Result<()> {
        let Context { settings, words, validation, .. } = &self.context;
        let mut given = Vec::new();
        for path in &settings.from {
            for named in NamedProgram::load_all(path)? {
                given.push(fit_to_breed(&named.program, settings).map_err(|error| error.in_file(path))?);
            }
        }
        self.state.population = nursery::random(words, settings, 0);
        self.state.population.iter_mut().zip(&given).for_each(|(slot, program)| *slot = program.clone());
        if settings.recipe == Recipe::Standard {
            self.state.front.offer(&given, validation);
            self.state.climbers = given.into_iter().take(settings.climbers).map(|program| Climber { program, born: 0 }).collect();
        }
        Ok(())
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
        let stopped = search::run_for(self.context.settings.time, self, &mut history, control);
        self.history = history;
        let stopped = stopped?;
        if let Some((folder, _)) = &self.folder {
            folder.save_checkpoint(&self.checkpoint(&self.history))?;
        }
        let evolved = self.conclude(stopped)?;
        if let Some((folder, _)) = &self.folder {
            folder.save_results(&evolved)?;
        }
        Ok(evolved)
    }

    /// Picks and tests the champion. This leaves the state alone, so that a longer run is the same run.
    fn conclude(&mut self, stopped: Stopped) -> Result<Evolved> {
        let Self { context, state, history, .. } = self;
        let (mut front, price) = (state.front.clone(), context.node_price());
        front.offer(&state.candidates().iter().map(Program::simplified).collect::<Vec<_>>(), &context.validation);
        if let (Engine::Standard(engine), Some(best)) = (&mut self.engine, front.champion(price)) {
            let smaller = front::prunings(&best.program, engine.pool(context, history.steps() - 1));
            front.offer(&smaller, &context.validation);
        }
        let best = front.champion(price).ok_or_else(|| Error::input("the run has no program"))?;

        let test = Exam::of_journeys(context.source.draw(Set::Test, context.settings.test_cases, 0), context.rules, Fitness::Efficiency);
        let member = |graded: &front::Graded| FrontMember {
            program: graded.program.clone(),
            validation: graded.grade.scores,
            test: test.grade(&graded.program).scores,
        };
        let FrontMember { program, validation, test: tested } = member(best);
        let origin = Origin {
            command: context.settings.command(history.steps()),
            seed: context.settings.seed,
            engine: ENGINE_VERSION,
            generations: history.steps(),
            settings: Settings { generations: Some(history.steps()), time: None, ..context.settings.clone() }.to_changes().into(),
            validation,
            test: tested,
        };
        let champion = NamedProgram { name: "best".to_owned(), origin: Some(origin), program };
        let (front, coverage) = (front.0.par_iter().map(member).collect(), context.source.coverage(test.cases()));
        Ok(Evolved { champion, front, coverage, history: history.clone(), stopped })
    }

    fn checkpoint(&self, history: &History) -> Checkpoint {
        let Context { settings, source, .. } = &self.context;
        Checkpoint { engine: ENGINE_VERSION, settings: settings.clone(), maps: source.fingerprint(), state: self.state.clone(), history: history.clone() }
    }
}

impl Search for Evolution {
    fn step(&mut self, generation: u64) -> Figures {
        match &mut self.engine {
            Engine::Standard(engine) => engine.step(&self.context, &mut self.state, generation),
            Engine::Original(engine) => engine.step(&self.context, &mut self.state, generation),
        }
    }

    fn last_step(&self) -> Option<u64> {
        self.context.settings.generations
    }

    fn after_step(&mut self, history: &History) -> Result<()> {
        if let Some((folder, _)) = self.folder.as_ref().filter(|(_, saved)| saved.elapsed() >= CHECKPOINT_EVERY) {
            folder.save_checkpoint(&self.checkpoint(history))?;
            self.folder.iter_mut().for_each(|(_, saved)| *saved = Instant::now());
        }
        Ok(())
    }
}

impl std::fmt::Debug for Evolution {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Evolution").field("settings", self.settings()).field("generations", &self.generations()).finish_non_exhaustive()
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
        return Err(Error::input(format!("the program has {} nodes, and max-nodes is {}", program.size(), settings.max_nodes))
            .with_help(format!("allow it with --max-nodes {}", program.size())));
    }
    Ok(program)
}
