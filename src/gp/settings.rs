//! The settings of an evolution, and reading them from TOML.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::{Error, Result};
use crate::files::{self, Stored};
use crate::limits::{self, check};
use crate::map::{Family, Format, Generator, Reader, Rules, Size};
use crate::names::{self, named_enum};
use crate::program::Senses;
use crate::seed::DEFAULT_SEED;

const FORMAT: Stored = Stored { format: "hampton-settings", version: 1 };

named_enum! {
    /// The procedure of an evolution.
    pub enum Recipe as "recipe" {
        /// A population that restarts, and climbers that race their children.
        Standard = "standard",
        /// Rick Strom's own: one map at a time, corner to corner, the best two breeding.
        Original = "original",
    }
}

named_enum! {
    /// What training minimises.
    pub enum Fitness as "fitness" {
        /// 1 − optimum / cost on arrival; far more on failure, but less the nearer the walk came.
        Efficiency = "efficiency",
        /// Strom's score: the cost, plus a death penalty on failure.
        Score = "score",
    }
}

/// Everything that decides an evolution. `docs/settings.md` says more of each.
///
/// ```
/// let mut settings = hampton::Settings::default();
/// settings.senses = "scout".parse()?;
/// settings.generations = Some(50);
/// # Ok::<(), hampton::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Settings {
    /// The procedure. [`Settings::of_recipe`] gives the defaults that go with it.
    pub recipe: Recipe,
    /// One seed and its settings give one result, on any machine and number of threads.
    pub seed: u64,
    /// The words that programs may use.
    pub senses: Senses,
    /// Stop after this generation.
    pub generations: Option<u64>,
    /// Stop after the generation in which this much time has passed.
    #[serde(with = "duration_text")]
    pub time: Option<Duration>,
    /// Trees in the population.
    pub population: usize,
    /// The largest tree that any operator may make.
    pub max_nodes: usize,
    /// What training minimises.
    pub fitness: Fitness,
    /// The move on which a walk is exhausted; `None` for 8 × the map's open cells.
    pub max_moves: Option<u64>,
    /// The price of a quarter turn.
    pub turn_cost: u32,

    /// Map files, `.scen` files or folders to train on. With none, maps are generated.
    pub maps: Vec<PathBuf>,
    /// The format of the map files; `None` to tell it from each.
    pub format: Option<Format>,
    /// A [`Legend`](crate::Legend) for the map files.
    pub legend: String,
    /// The wall layers of Tiled maps.
    pub walls: Vec<String>,
    /// The families of generated maps. One that is named twice comes twice as often.
    pub families: Vec<Family>,
    /// The size of generated maps.
    pub size: Size,
    /// Programs to go on from: files, or the names of shipped ones.
    pub from: Vec<PathBuf>,

    /// The cases on which each generation of the population is scored.
    pub cases: usize,
    /// The training cases that are drawn afresh for each era.
    pub training_cases: usize,
    /// The cases that pick the champion.
    pub validation_cases: usize,
    /// The cases that the champion is reported on.
    pub test_cases: usize,
    /// The generations in an era. Each has new training cases, and in the standard recipe with
    /// climbers a new population. In the original recipe it is the generations on one map.
    pub era: u64,

    /// The best trees of the population, which pass to the next generation unchanged.
    pub elites: usize,
    /// The size of a tournament.
    pub tournament: usize,
    /// The share of parents chosen by ε-lexicase, and not by tournament.
    pub lexicase: f64,
    /// The chance that a child of the population comes from subtree crossover.
    pub crossover: f64,
    /// The lineages that improve by racing. With 0, the population never restarts.
    pub climbers: usize,
    /// The children that each climber tries in a generation.
    pub children: usize,
    /// The moves in a sprint, the short walk that screens trees. With 0, all walks are whole.
    pub sprint: u32,
    /// What a node costs, as a loss of efficiency.
    pub parsimony: f64,

    /// Original recipe: the chance that the best two breed.
    pub reproduction: f64,
    /// Original recipe: the chance that a child mutates.
    pub mutation: f64,
    /// Original recipe: whether children replace the worst two, or all but the best are drawn afresh.
    pub steady_state: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            recipe: Recipe::Standard,
            seed: DEFAULT_SEED,
            senses: Senses::default(),
            generations: Some(600),
            time: None,
            population: 500,
            max_nodes: 100,
            fitness: Fitness::Efficiency,
            max_moves: None,
            turn_cost: 0,
            maps: Vec::new(),
            format: None,
            legend: String::new(),
            walls: Vec::new(),
            families: Family::STANDARD.to_vec(),
            size: Size::DEFAULT,
            from: Vec::new(),
            cases: 48,
            training_cases: 2160,
            validation_cases: 3240,
            test_cases: 2160,
            era: 60,
            elites: 5,
            tournament: 7,
            lexicase: 0.5,
            crossover: 0.3,
            climbers: 3,
            children: 512,
            sprint: 36,
            parsimony: 0.000_15,
            reproduction: 1.0,
            mutation: 0.04,
            steady_state: true,
        }
    }
}

/// Some settings by name, as a file or the command line gives them.
pub(crate) type Changes = serde_json::Map<String, Value>;

impl Settings {
    /// A recipe's defaults. The original's are Strom's last settings.
    pub fn of_recipe(recipe: Recipe) -> Self {
        match recipe {
            Recipe::Standard => Self::default(),
            Recipe::Original => Self {
                recipe,
                senses: "hampton".parse().expect("hampton is a preset"),
                generations: Some(20_000),
                population: 50,
                fitness: Fitness::Score,
                max_moves: Some(1000),
                families: vec![Family::Scatter],
                era: 100,
                crossover: 0.95,
                ..Self::default()
            },
        }
    }

    /// Reads a TOML file, such as a run's `settings.toml`. What it leaves out has its recipe's default.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or a setting is unknown or outside its limits.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_changes(&Self::read_changes(path.as_ref())?)
    }

    /// Every setting as TOML, which [`load`](Self::load) reads back.
    ///
    /// # Errors
    ///
    /// If a path is not Unicode.
    pub fn to_toml(&self) -> Result<String> {
        let body = toml::to_string(self).map_err(|cause| Error::input(format!("cannot store the settings: {cause}")))?;
        let unset = if self.max_moves.is_none() { "# max-moves is 8 x each map's open cells.\n" } else { "" };
        Ok(format!("# Repeat this run with: hampton evolve --config settings.toml\nversion = {}\n{body}{unset}", FORMAT.version))
    }

    pub(crate) fn read_changes(path: &Path) -> Result<Changes> {
        Self::parse_changes(&files::read_text(path)?).map_err(|error| error.in_file(path))
    }

    /// Reads one `name=value`. A value that is no TOML is taken as text, so that it needs no quotes.
    #[cfg(feature = "cli")]
    pub(crate) fn parse_change(setting: &str) -> Result<Changes> {
        let (name, value) = setting.split_once('=').ok_or_else(|| Error::input("--set takes NAME=VALUE").with_help("try --set climbers=8"))?;
        let is_toml = toml::from_str::<Changes>(setting).is_ok();
        Self::parse_changes(&if is_toml { setting.to_owned() } else { format!("{name}={}", Value::from(value)) }).map_err(|error| {
            let unplaced = Error::input(error.message());
            error.help().into_iter().fold(unplaced, Error::with_help)
        })
    }

    /// Checks each setting by itself, so that an error has its line.
    fn parse_changes(text: &str) -> Result<Changes> {
        let entries: BTreeMap<toml::Spanned<String>, toml::Spanned<Value>> = toml::from_str(text).map_err(|cause| {
            let error = Error::input(cause.message()).with_help("write each setting as name = value, with text in quotes");
            error.at_offset(text, cause.span().map_or(0, |span| span.start))
        })?;
        if let Some(version) = entries.get("version").and_then(|version| version.get_ref().as_u64()) {
            FORMAT.check_version(version.try_into().unwrap_or(u32::MAX))?;
        }
        let (known, mut changes) = (Self::default().to_changes(), Changes::new());
        for (name, value) in entries.into_iter().filter(|(name, _)| name.get_ref() != "version") {
            let key = name.get_ref().to_lowercase().replace('_', "-");
            if !known.contains_key(&key) {
                return Err(names::unknown("setting", &key, known.keys().map(String::as_str)).at_offset(text, name.span().start));
            }
            let (offset, value) = (value.span().start, value.into_inner());
            let value = match (&known[&key], value) {
                (Value::Array(_), one @ Value::String(_)) => Value::Array(vec![one]),
                (Value::String(_), Value::Number(number)) => number.to_string().into(),
                (_, value) => value,
            };
            let alone = Changes::from_iter([(key, value)]);
            Self::default().changed(&alone).map_err(|error| error.at_offset(text, offset))?;
            changes.extend(alone);
        }
        Ok(changes)
    }

    pub(crate) fn from_changes(changes: &Changes) -> Result<Self> {
        Self::of_recipe(Self::default().changed(changes)?.recipe).changed(changes)
    }

    /// These settings with some changed. Naming only one of `time` and `generations` lifts the other.
    pub(crate) fn changed(&self, changes: &Changes) -> Result<Self> {
        let mut all = self.to_changes();
        if changes.contains_key("time") || changes.contains_key("generations") {
            all.extend(["time", "generations"].map(|name| (name.to_owned(), Value::Null)));
        }
        all.extend(changes.clone());
        let settings = Self::deserialize(all).map_err(|cause| {
            let (message, name) = (cause.to_string(), changes.keys().next().filter(|_| changes.len() == 1));
            let message = message.replace("usize", "a whole number").replace("u64", "a whole number").replace("u32", "a whole number");
            Error::input(name.map_or(message.clone(), |name| format!("{name}: {}", message.replace("f64", "a number"))))
        })?;
        settings.check()?;
        Ok(settings)
    }

    pub(super) fn to_changes(&self) -> Changes {
        if let Ok(Value::Object(all)) = serde_json::to_value(self) { all } else { Changes::new() }
    }

    pub(super) fn check(&self) -> Result<()> {
        check("generations", self.generations.unwrap_or(1), 1..=limits::STEPS)?;
        check("population", self.population, 2..=limits::POPULATION)?;
        check("max-nodes", self.max_nodes, 3..=limits::PROGRAM_NODES)?;
        check("cases", self.cases, 1..=limits::CASES)?;
        check("population × cases", self.population * self.cases, 1..=limits::COMPARED_WALKS)?;
        check("training-cases", self.training_cases, 1..=limits::CASES)?;
        check("validation-cases", self.validation_cases, 1..=limits::CASES)?;
        check("test-cases", self.test_cases, 1..=limits::CASES)?;
        check("era", self.era, 1..=limits::STEPS)?;
        check("elites", self.elites, 0..=limits::POPULATION)?;
        check("tournament", self.tournament, 1..=1000)?;
        check("climbers", self.climbers, 0..=256)?;
        check("children", self.children, 1..=limits::POPULATION)?;
        check("sprint", self.sprint, 0..=10_000)?;
        let chances = [self.lexicase, self.crossover, self.parsimony, self.reproduction, self.mutation];
        for (name, chance) in ["lexicase", "crossover", "parsimony", "reproduction", "mutation"].into_iter().zip(chances) {
            check(name, chance, 0.0..=1.0)?;
        }
        check("the cells of a generated map", self.size.cells(), 2..=limits::TOTAL_CELLS)?;
        self.rules().and(self.generator()).and(self.reader()).map(drop)
    }

    pub(super) fn rules(&self) -> Result<Rules> {
        Rules::new(self.max_moves, self.turn_cost)
    }

    pub(super) fn generator(&self) -> Result<Generator> {
        Generator::new(&self.families, self.size)
    }

    pub(super) fn reader(&self) -> Result<Reader> {
        Reader::with_options(self.format, &self.legend, &self.walls)
    }
}

/// A time as `90s` or `2m 30s`. A bare number is seconds.
mod duration_text {
    use std::time::Duration;

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
    use serde_json::Value;

    #[expect(clippy::ref_option, reason = "serde's signature")]
    pub fn serialize<S: Serializer>(time: &Option<Duration>, serializer: S) -> Result<S::Ok, S::Error> {
        time.map(|time| humantime::format_duration(time).to_string()).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Duration>, D::Error> {
        let text = |value: Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        Option::<Value>::deserialize(deserializer)?.map(|value| crate::search::parse_time(&text(value)).map_err(de::Error::custom)).transpose()
    }
}
