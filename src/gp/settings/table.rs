//! Every setting, listed once.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::OperatorWeights;
use crate::error::Result;
use crate::map::{Family, Format, Generator, Movement, Reader, Rules, Size, Terrain};
use crate::names::named_enum;
use crate::program::{Dials, Senses, Words};
use crate::task::{BuiltInTask, Game, Screening, Terms};

/// The procedure of an evolution.
// It is only a name here. The list in `recipes` makes each one, and knows what it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Recipe(pub(in crate::gp) &'static str);

impl Recipe {
    /// Its name in commands and files.
    pub const fn name(self) -> &'static str {
        self.0
    }
}

impl std::fmt::Display for Recipe {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.0)
    }
}

named_enum! {
    /// How a population's parents are chosen.
    pub enum SelectionScheme as "selection" {
        /// A share by ε-lexicase, where the smallest of trees that behave alike wins, and the rest by tournament.
        Mixed = "mixed",
        /// The best of a few that are drawn at random.
        Tournament = "tournament",
        /// ε-lexicase, with equal chances for trees that behave alike.
        Lexicase = "lexicase",
        /// Any tree, whatever its errors.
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

/// What a user can bring to a run. Each entry of the setting `parts` begins with one of these.
#[derive(Clone, Copy)]
pub(crate) enum PartKind {
    Fitness,
    Selection,
    Operator,
    Cases,
    Task,
}

impl PartKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Fitness => "fitness",
            Self::Selection => "selection",
            Self::Operator => "operator",
            Self::Cases => "cases",
            Self::Task => "task",
        }
    }
}

/// From one list, declares `Settings`, the `Setting` that names each field, and `Given`, which holds any of them.
macro_rules! settings {
    ($(#[$doc:meta])* pub struct Settings { $($(#[$meta:meta])* $variant:ident = $name:literal, $field:ident: $type:ty,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(default = "Settings::unstated", rename_all = "kebab-case")]
        #[non_exhaustive]
        pub struct Settings {
            $($(#[$meta])* pub $field: $type,)+
        }

        named_enum! {
            /// One field of [`Settings`].
            pub(crate) enum Setting as "setting" {
                $($variant = $name,)+
            }
        }

        /// The settings that a file or a command line gives.
        #[derive(Clone, Debug, Default)]
        pub(crate) struct Given {
            $(pub $field: Option<$type>,)+
        }

        impl Given {
            pub fn has(&self, setting: Setting) -> bool {
                match setting {
                    $(Setting::$variant => self.$field.is_some(),)+
                }
            }

            /// Gives one setting the value that it has in `settings`.
            pub fn copy(&mut self, setting: Setting, settings: &Settings) {
                match setting {
                    $(Setting::$variant => self.$field = Some(settings.$field.clone()),)+
                }
            }

            /// These, and those of `others` that these lack.
            pub fn or(self, others: Self) -> Self {
                Self { $($field: self.$field.or(others.$field),)+ }
            }

            /// These, and the rest from `others`.
            pub fn complete(self, others: Settings) -> Settings {
                Settings { $($field: self.$field.unwrap_or(others.$field),)+ }
            }
        }

        impl Settings {
            /// The settings whose values are not the same in both.
            #[expect(clippy::float_cmp, reason = "any difference in a setting may change a run")]
            pub(crate) fn differences(&self, other: &Self) -> impl Iterator<Item = Setting> + use<> {
                let differing = [$((self.$field != other.$field).then_some(Setting::$variant),)+];
                differing.into_iter().flatten()
            }
        }
    };
}

settings! {
    /// Everything that decides an evolution. `docs/settings.md` says more of each.
    ///
    /// ```
    /// let mut settings = hampton::Settings::of_senses("scout".parse()?);
    /// settings.generations = Some(50);
    /// # Ok::<(), hampton::Error>(())
    /// ```
    pub struct Settings {
        /// The procedure. [`Settings::of_recipe`] gives the defaults that go with it.
        Recipe = "recipe", recipe: Recipe,
        /// One seed and its settings give one result, on any machine and number of threads.
        Seed = "seed", seed: u64,
        /// The questions and actions that programs may use. [`Settings::of_senses`] gives the defaults that go with them.
        #[serde(deserialize_with = "Senses::deserialize_unchecked")]
        Senses = "senses", senses: Senses,
        /// Terrain and senses of your own. Programs may use these senses too, unless `senses` takes them away.
        #[serde(skip_serializing_if = "Words::is_empty")]
        Words = "words", words: Words,
        /// Stop after this generation.
        Generations = "generations", generations: Option<u64>,
        /// Stop after the generation in which this much time has passed.
        #[serde(with = "duration_text")]
        Time = "time", time: Option<Duration>,
        /// Stop after the generation in which training has made this many walks.
        Evaluations = "evaluations", evaluations: Option<u64>,
        /// Stop once the champion has gained almost nothing on the validation cases in this many generations.
        Patience = "patience", patience: Option<u64>,
        /// Trees in the population.
        Population = "population", population: usize,
        /// The largest tree that any operator may make.
        MaxNodes = "max-nodes", max_nodes: usize,
        /// Runs side by side, which pass their best around a ring.
        Islands = "islands", islands: usize,
        /// The generations between migrations.
        Migration = "migration", migration: u64,
        /// What training minimises.
        Fitness = "fitness", fitness: Fitness,
        /// For [`Recipe::Nsga2`], the figures to trade off, as in `efficiency,turns,nodes`; empty for the usual ones.
        Objectives = "objectives", objectives: String,
        /// For [`Recipe::MapElites`], the figures that tell styles apart, as in `turns,revisits`; empty for the usual ones.
        Behaviours = "behaviours", behaviours: String,
        /// For the same recipe, the cells along each of those.
        Resolution = "resolution", resolution: usize,
        /// The move on which a walk is exhausted; `None` for 8 × the map's open cells.
        MaxMoves = "max-moves", max_moves: Option<u64>,
        /// The price of a quarter turn.
        TurnCost = "turn-cost", turn_cost: u32,
        /// Whether agents may step diagonally. If so, the diagonal moves and senses are added to `senses`.
        Movement = "movement", movement: Movement,
        /// What agents are to do, unless the run has a [`Task`](crate::Task) of your own.
        Task = "task", task: BuiltInTask,
        /// The moves in a turn of a target or a pursuer.
        TargetSpeed = "target-speed", target_speed: f64,
        /// The agents that play each case at once, and block each other.
        Crowd = "crowd", crowd: usize,
        /// The distance that an agent which flees is to hold.
        Keep = "keep", keep: Option<u32>,
        /// Whether the opposite edges of each map are joined.
        Wrap = "wrap", wrap: bool,
        /// The moves, quarter turns and waits that an agent has in one case.
        MaxActions = "max-actions", max_actions: Option<u64>,
        /// How many cells far an agent with routes sees.
        View = "view", view: usize,
        /// The most cells that it expands in one turn.
        Lookahead = "lookahead", lookahead: usize,
        /// The most cells that it remembers.
        Memory = "memory", memory: usize,

        /// Map files, `.scen` files or folders to train on. With none, maps are generated.
        Maps = "maps", maps: Vec<PathBuf>,
        /// The format of the map files; `None` to tell it from each.
        Format = "format", format: Option<Format>,
        /// A [`Legend`](crate::Legend) for the map files.
        Legend = "legend", legend: String,
        /// The layers and other things that are walls in Tiled and LDtk maps.
        Walls = "walls", walls: Vec<String>,
        /// The tiles that are walls, as [`Reader::with_wall_tiles`] takes them.
        WallTiles = "wall-tiles", wall_tiles: String,
        /// The layers and other things that are ground in Tiled and LDtk maps. All else is then wall.
        Ground = "ground", ground: Vec<String>,
        /// The tiles that are ground, as [`Reader::with_ground_tiles`] takes them.
        GroundTiles = "ground-tiles", ground_tiles: String,
        /// The one level to read of an LDtk project; empty for all.
        Level = "level", level: String,
        /// Whether to go on without the maps that cannot be read.
        SkipUnreadable = "skip-unreadable", skip_unreadable: bool,
        /// The families of generated maps. One that is named twice comes twice as often.
        Families = "families", families: Vec<Family>,
        /// The size of generated maps. Each side of a dungeon or of ruins is from this to twice this.
        Size = "size", size: Size,
        /// Programs to go on from: files, or the names of shipped ones.
        From = "from", from: Vec<PathBuf>,
        /// A run's own copy of its `maps` and `from`, which is read in their place. Saving a run fills this in.
        #[serde(skip_serializing_if = "Option::is_none")]
        Inputs = "inputs", inputs: Option<PathBuf>,

        /// The cases on which each generation of the population is scored.
        Cases = "cases", cases: usize,
        /// The largest share of those that are chosen because the best tree fails them.
        Failures = "failures", failures: f64,
        /// The training cases that are drawn afresh for each era.
        TrainingCases = "training-cases", training_cases: usize,
        /// The cases that pick the champion.
        ValidationCases = "validation-cases", validation_cases: usize,
        /// The cases that the champion is reported on.
        TestCases = "test-cases", test_cases: usize,
        /// The generations in an era. Each has new training cases, which in the original recipe are one map.
        Era = "era", era: u64,

        /// The best trees of the population, which pass to the next generation unchanged.
        Elites = "elites", elites: usize,
        /// How parents are chosen.
        Selection = "selection", selection: SelectionScheme,
        /// The size of a tournament.
        Tournament = "tournament", tournament: usize,
        /// In mixed selection, the share of parents chosen by ε-lexicase, and not by tournament.
        Lexicase = "lexicase", lexicase: f64,
        /// The chance that a child of the population comes from subtree crossover.
        Crossover = "crossover", crossover: f64,
        /// The weights of the built-in operators, where they are not the recipe's.
        Operators = "operators", operators: OperatorWeights,
        /// Whether new trees lose their dead code, and the champion is pruned.
        Simplify = "simplify", simplify: bool,
        /// The children that the climber tries in a generation. With 0, there is no climber.
        Children = "children", children: usize,
        /// The generations that the population has to itself, at least, before the climber begins.
        WarmUp = "warm-up", warm_up: u64,
        /// The moves in a sprint, the short walk that screens trees. With 0, all walks are whole.
        Sprint = "sprint", sprint: u32,
        /// What a node costs, as a loss of efficiency.
        Parsimony = "parsimony", parsimony: f64,

        /// Original recipe: the chance that the best two breed.
        Reproduction = "reproduction", reproduction: f64,
        /// Original recipe: the chance that a child mutates.
        Mutation = "mutation", mutation: f64,
        /// Original recipe: whether children replace the worst two, or all but the best are drawn afresh.
        SteadyState = "steady-state", steady_state: bool,

        /// The names of the run's own [`Parts`](crate::Parts). An evolution fills this in, and refuses settings that
        /// name other parts than it is given.
        Parts = "parts", parts: Vec<String>,
    }
}

impl Setting {
    /// Those that say how map files are read.
    pub(crate) const READING: &[Self] = &[
        Self::Format,
        Self::Legend,
        Self::Walls,
        Self::WallTiles,
        Self::Ground,
        Self::GroundTiles,
        Self::Level,
        Self::SkipUnreadable,
    ];
    /// Those that say what an agent is to do, and under which rules.
    pub(crate) const RULES: &[Self] = &[
        Self::Task,
        Self::TargetSpeed,
        Self::Crowd,
        Self::Keep,
        Self::Wrap,
        Self::MaxActions,
        Self::Movement,
        Self::TurnCost,
        Self::MaxMoves,
    ];

    pub(crate) const DIALS: &[Self] = &[Self::View, Self::Lookahead, Self::Memory];

    /// Whether the commands that only walk have this setting too.
    pub(crate) fn is_about_cases(self) -> bool {
        [Self::RULES, Self::READING, &[Self::Families, Self::Size]].concat().contains(&self)
    }
}

impl Settings {
    /// The generations between checks of the patience.
    pub(crate) const STALL_CHECK: u64 = 10;
    /// What `maps` says of maps that were given in memory.
    pub(crate) const IN_MEMORY: &str = "(in memory)";

    pub(crate) fn map_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.maps.iter().filter(|path| path.as_os_str() != Self::IN_MEMORY)
    }

    pub(crate) fn has_maps_in_memory(&self) -> bool {
        self.map_files().count() < self.maps.len()
    }

    pub(crate) fn rules(&self) -> Result<Rules> {
        Ok(Rules::new(self.max_moves, self.turn_cost)?.with_movement(self.movement))
    }

    pub(crate) fn dials(&self) -> Dials {
        Dials { view: self.view, lookahead: self.lookahead, memory: self.memory }
    }

    pub(crate) fn terms(&self) -> Terms {
        let &Self { crowd, target_speed, keep, wrap, max_actions, .. } = self;
        Terms { crowd, target_speed, keep, wraps: wrap, max_actions }
    }

    /// `None` for one agent that walks to its goal, and for a user's task. The seed decides the routes and the crowds.
    pub(crate) fn game(&self, seed: u64) -> Result<Option<Game>> {
        let game = Game::of_terms(self.task, self.terms(), seed)?;
        Ok(game.unless_lone_walk().filter(|_| !self.has_part(PartKind::Task)))
    }

    pub(crate) fn screening(&self) -> Screening {
        if self.has_part(PartKind::Task) { Screening::GRADED } else { self.task.rules().screening() }
    }

    /// The senses, with those that the movement and a crowd add, and without any that the task has no meaning for.
    pub(crate) fn all_senses(&self) -> Senses {
        let is_crowd = self.crowd > 1 && !self.has_part(PartKind::Task);
        self.senses.under(self.movement, is_crowd, |node| self.task.fits(node))
    }

    /// The kinds of its words, and any that its task or its senses need.
    pub(crate) fn terrain(&self) -> Result<Terrain> {
        self.task.terrain(&self.words.terrain_for(&self.senses.nodes(&self.words))?)
    }

    /// Whether the run has a part of this kind from outside.
    pub(crate) fn has_part(&self, kind: PartKind) -> bool {
        self.parts.iter().any(|part| part.starts_with(kind.name()))
    }

    pub(crate) fn generator(&self) -> Result<Generator> {
        Ok(Generator::new(&self.families, self.size)?.with_terrain(&self.words.terrain))
    }

    pub(crate) fn reader(&self) -> Result<Reader> {
        self.reader_under(&self.terrain()?)
    }

    pub(crate) fn reader_under(&self, terrain: &Terrain) -> Result<Reader> {
        Reader::with_options(self.format, &self.legend, [&self.walls, &self.ground], terrain)?
            .with_level(&self.level)
            .skipping_unreadable(self.skip_unreadable)
            .with_wall_tiles(&self.wall_tiles)?
            .with_ground_tiles(&self.ground_tiles)
    }

    /// The settings that repeat a run which stopped after this many generations, for whatever reason.
    pub(crate) fn as_made(&self, generations: u64) -> Self {
        Self { generations: Some(generations), time: None, evaluations: None, patience: None, ..self.clone() }
    }

    /// Null if a path is not Unicode.
    pub(crate) fn to_json(&self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }

    /// One setting as it is written in a file.
    pub(crate) fn value(&self, setting: Setting) -> Value {
        match setting {
            Setting::MaxMoves if self.max_moves.is_none() => "default".into(),
            _ => self.to_json()[setting.name()].take(),
        }
    }
}

/// A value as it is typed: text has no quotes.
pub(crate) fn unquoted(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// A time as `90s` or `2m 30s`. A bare number is seconds.
mod duration_text {
    use std::time::Duration;

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
    use serde_json::Value;

    use super::unquoted;
    use crate::search::parse_time;

    #[expect(clippy::ref_option, reason = "serde's signature")]
    pub fn serialize<S: Serializer>(time: &Option<Duration>, serializer: S) -> Result<S::Ok, S::Error> {
        time.map(|time| humantime::format_duration(time).to_string()).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Duration>, D::Error> {
        Option::<Value>::deserialize(deserializer)?
            .map(|value| parse_time(&unquoted(&value)).map_err(de::Error::custom))
            .transpose()
    }
}
