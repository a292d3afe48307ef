//! The settings of an evolution.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::limits::{self, check};
use crate::map::{Family, Format, Generator, Reader, Rules, Size};
use crate::names::named_enum;
use crate::program::Senses;
use crate::seed::DEFAULT_SEED;

named_enum! {
    /// The procedure of an evolution.
    pub enum Recipe as "recipe" {
        /// Rival lineages, each a population and a climber that races its children.
        Standard = "standard",
        /// Rick Strom's own: one map at a time, corner to corner, the best two breeding.
        Original = "original",
        /// The baseline: new random trees in every generation, of which the best are kept.
        Random = "random",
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
    /// Trees in each population.
    pub population: usize,
    /// The largest tree that any operator may make.
    pub max_nodes: usize,
    /// Runs side by side, each with lineages of its own, that pass their best around a ring.
    pub islands: usize,
    /// The generations between migrations.
    pub migration: u64,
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
    /// The largest share of those that are chosen because the lineage's best tree fails them.
    pub failures: f64,
    /// The training cases that are drawn afresh for each era.
    pub training_cases: usize,
    /// The cases that pick the champion.
    pub validation_cases: usize,
    /// The cases that the champion is reported on.
    pub test_cases: usize,
    /// The generations in an era. Each has new training cases, and at its end the lineages are
    /// judged. In the original recipe it is the generations on one map.
    pub era: u64,

    /// The best trees of the population, which pass to the next generation unchanged.
    pub elites: usize,
    /// The size of a tournament.
    pub tournament: usize,
    /// The share of parents chosen by ε-lexicase, and not by tournament.
    pub lexicase: f64,
    /// The chance that a child of the population comes from subtree crossover.
    pub crossover: f64,
    /// The populations that compete, each with its climber. With 1, nothing ever restarts.
    pub lineages: usize,
    /// The children that each climber tries in a generation. With 0, there are no climbers.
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
            generations: Some(480),
            time: None,
            population: 1000,
            max_nodes: 100,
            islands: 1,
            migration: 120,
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
            failures: 0.33,
            training_cases: 2160,
            validation_cases: 3240,
            test_cases: 2160,
            era: 40,
            elites: 5,
            tournament: 7,
            lexicase: 0.9,
            crossover: 0.3,
            lineages: 2,
            children: 512,
            sprint: 36,
            parsimony: 0.000_1,
            reproduction: 1.0,
            mutation: 0.04,
            // Strom's score only rewards arriving, and in steady state too few new trees ever do.
            steady_state: false,
        }
    }
}

impl Settings {
    /// A recipe's defaults. The original's are Strom's last settings.
    #[expect(clippy::missing_panics_doc, reason = "the preset exists")]
    pub fn of_recipe(recipe: Recipe) -> Self {
        match recipe {
            Recipe::Standard => Self::default(),
            Recipe::Random => Self { recipe, lineages: 1, children: 0, failures: 0.0, ..Self::default() },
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
        check("lineages", self.lineages, 1..=256)?;
        check("islands", self.islands, 1..=4096)?;
        check("islands × lineages × population", self.islands * self.lineages * self.population, 2..=limits::TREES)?;
        check("migration", self.migration, 1..=limits::STEPS)?;
        if self.recipe == Recipe::Original && self.islands > 1 {
            return Err(Error::input("the original recipe has no islands").with_help("leave out one or the other"));
        }
        check("children", self.children, 0..=limits::POPULATION)?;
        check("sprint", self.sprint, 0..=10_000)?;
        for (name, chance) in [
            ("failures", self.failures),
            ("lexicase", self.lexicase),
            ("crossover", self.crossover),
            ("parsimony", self.parsimony),
            ("reproduction", self.reproduction),
            ("mutation", self.mutation),
        ] {
            check(name, chance, 0.0..=1.0)?;
        }
        check("the cells of a generated map", self.size.cells(), 2..=limits::TOTAL_CELLS)?;
        self.rules().and(self.generator()).and(self.reader()).map(drop)
    }

    pub(crate) fn rules(&self) -> Result<Rules> {
        Rules::new(self.max_moves, self.turn_cost)
    }

    pub(crate) fn generator(&self) -> Result<Generator> {
        Generator::new(&self.families, self.size)
    }

    pub(crate) fn reader(&self) -> Result<Reader> {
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
        Option::<Value>::deserialize(deserializer)?
            .map(|value| crate::search::parse_time(&text(value)).map_err(de::Error::custom))
            .transpose()
    }
}
