//! Every setting, listed once.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::OperatorWeights;
use crate::error::Result;
use crate::map::{Family, Format, Generator, Movement, Reader, Rules, Size, Terrain};
use crate::names::named_enum;
use crate::program::{Senses, Words};
use crate::task::{Game, Task};

named_enum! {
    /// The procedure of an evolution.
    pub enum Recipe as "recipe" {
        /// Rival lineages, each a population and a climber that races its children.
        Standard = "standard",
        /// Rick Strom's own: one map at a time, corner to corner, the best two breeding.
        Original = "original",
        /// The baseline: new random trees in every generation, of which the best are kept.
        Random = "random",
        /// The textbook control: one population, with no climber, sprints or rival lineages.
        Generational = "generational",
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
}

impl PartKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Fitness => "fitness",
            Self::Selection => "selection",
            Self::Operator => "operator",
            Self::Cases => "cases",
        }
    }
}

/// From one list, declares `Settings`, the `Setting` that names each field, and `Given`, which holds any of them.
macro_rules! settings {
    ($(#[$doc:meta])* pub struct Settings { $($(#[$meta:meta])* $variant:ident = $name:literal, $field:ident: $type:ty,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(default = "Settings::of_first_release", rename_all = "kebab-case")]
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

        #[cfg_attr(not(feature = "cli"), allow(dead_code))]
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
    /// let mut settings = hampton::Settings::default();
    /// settings.senses = "scout".parse()?;
    /// settings.generations = Some(50);
    /// # Ok::<(), hampton::Error>(())
    /// ```
    pub struct Settings {
        /// The procedure. [`Settings::of_recipe`] gives the defaults that go with it.
        Recipe = "recipe", recipe: Recipe,
        /// One seed and its settings give one result, on any machine and number of threads.
        Seed = "seed", seed: u64,
        /// The questions and actions that programs may use.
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
        #[serde(skip_serializing_if = "Option::is_none")]
        Evaluations = "evaluations", evaluations: Option<u64>,
        /// Trees in each population.
        Population = "population", population: usize,
        /// The largest tree that any operator may make.
        MaxNodes = "max-nodes", max_nodes: usize,
        /// Runs side by side, each with lineages of its own, that pass their best around a ring.
        Islands = "islands", islands: usize,
        /// The generations between migrations.
        Migration = "migration", migration: u64,
        /// What training minimises.
        Fitness = "fitness", fitness: Fitness,
        /// The move on which a walk is exhausted; `None` for 8 × the map's open cells.
        MaxMoves = "max-moves", max_moves: Option<u64>,
        /// The price of a quarter turn.
        TurnCost = "turn-cost", turn_cost: u32,
        /// Whether agents may step diagonally. If so, the diagonal moves and senses are added to `senses`.
        #[serde(skip_serializing_if = "Movement::is_four")]
        Movement = "movement", movement: Movement,
        /// Whether agents walk to a goal, or chase a target that roams the map.
        #[serde(skip_serializing_if = "is_walk")]
        Task = "task", task: Task,
        /// In a chase, the target's moves in a turn.
        #[serde(skip_serializing_if = "is_usual_speed")]
        TargetSpeed = "target-speed", target_speed: f64,
        /// The agents that play each case at once, and block each other.
        #[serde(skip_serializing_if = "is_alone")]
        Crowd = "crowd", crowd: usize,

        /// Map files, `.scen` files or folders to train on. With none, maps are generated.
        Maps = "maps", maps: Vec<PathBuf>,
        /// The format of the map files; `None` to tell it from each.
        Format = "format", format: Option<Format>,
        /// A [`Legend`](crate::Legend) for the map files.
        Legend = "legend", legend: String,
        /// The wall layers of Tiled and LDtk maps.
        Walls = "walls", walls: Vec<String>,
        /// The tiles of Tiled maps that are walls, as [`Reader::with_wall_tiles`] takes them.
        #[serde(skip_serializing_if = "String::is_empty")]
        WallTiles = "wall-tiles", wall_tiles: String,
        /// The one level to read of an LDtk project; empty for all.
        #[serde(skip_serializing_if = "String::is_empty")]
        Level = "level", level: String,
        /// Whether to go on without the maps that cannot be read.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        SkipUnreadable = "skip-unreadable", skip_unreadable: bool,
        /// The families of generated maps. One that is named twice comes twice as often.
        Families = "families", families: Vec<Family>,
        /// The size of generated maps. Each side of a dungeon or of ruins is from this to twice this.
        Size = "size", size: Size,
        /// Programs to go on from: files, or the names of shipped ones.
        From = "from", from: Vec<PathBuf>,

        /// The cases on which each generation of the population is scored.
        Cases = "cases", cases: usize,
        /// The largest share of those that are chosen because the lineage's best tree fails them.
        Failures = "failures", failures: f64,
        /// The training cases that are drawn afresh for each era.
        TrainingCases = "training-cases", training_cases: usize,
        /// The cases that pick the champion.
        ValidationCases = "validation-cases", validation_cases: usize,
        /// The cases that the champion is reported on.
        TestCases = "test-cases", test_cases: usize,
        /// The generations in an era. Each has new training cases, and at its end the lineages are
        /// judged. In the original recipe it is the generations on one map.
        Era = "era", era: u64,

        /// The best trees of the population, which pass to the next generation unchanged.
        Elites = "elites", elites: usize,
        /// How parents are chosen.
        #[serde(skip_serializing_if = "is_mixed")]
        Selection = "selection", selection: SelectionScheme,
        /// The size of a tournament.
        Tournament = "tournament", tournament: usize,
        /// In mixed selection, the share of parents chosen by ε-lexicase, and not by tournament.
        Lexicase = "lexicase", lexicase: f64,
        /// The chance that a child of the population comes from subtree crossover.
        Crossover = "crossover", crossover: f64,
        /// The weights of the built-in operators, where they are not the recipe's.
        #[serde(skip_serializing_if = "OperatorWeights::is_empty")]
        Operators = "operators", operators: OperatorWeights,
        /// Whether new trees lose their dead code, and the champion is pruned.
        #[serde(skip_serializing_if = "Clone::clone")]
        Simplify = "simplify", simplify: bool,
        /// The populations that compete, each with its climber. With 1, nothing ever restarts.
        Lineages = "lineages", lineages: usize,
        /// The children that each climber tries in a generation. With 0, there are no climbers.
        Children = "children", children: usize,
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
        #[serde(skip_serializing_if = "Vec::is_empty")]
        Parts = "parts", parts: Vec<String>,
    }
}

impl Settings {
    pub(crate) fn rules(&self) -> Result<Rules> {
        Ok(Rules::new(self.max_moves, self.turn_cost)?.with_movement(self.movement))
    }

    /// `None` for one agent that walks to its goal. The seed decides the routes and the crowds.
    pub(crate) fn game(&self, seed: u64) -> Result<Option<Game>> {
        Game::new(self.task, self.target_speed, self.crowd, seed).map(Game::unless_lone_walk)
    }

    /// The senses, with those that the movement and a crowd add.
    pub(crate) fn all_senses(&self) -> Senses {
        self.senses.under(self.movement, self.crowd > 1)
    }

    /// Whether the run has a part of this kind from outside.
    pub(crate) fn has_part(&self, kind: PartKind) -> bool {
        self.parts.iter().any(|part| part.starts_with(kind.name()))
    }

    /// The settings with those that the run does not read set so that they do nothing.
    pub(crate) fn in_effect(&self) -> Self {
        let mut settings = self.clone();
        if self.recipe == Recipe::Generational {
            (settings.lineages, settings.children, settings.failures, settings.sprint) = (1, 0, 0.0, 0);
            settings.operators = self.operators.over(&"subtree=100,others=0".parse().expect("these are operators"));
        }
        if self.has_part(PartKind::Fitness) {
            settings.fitness = Fitness::Efficiency;
        }
        if self.has_part(PartKind::Fitness) || self.fitness == Fitness::Score {
            settings.sprint = 0;
        }
        settings
    }

    pub(crate) fn generator(&self) -> Result<Generator> {
        Ok(Generator::new(&self.families, self.size)?.with_terrain(&self.words.terrain))
    }

    pub(crate) fn reader(&self) -> Result<Reader> {
        self.reader_under(&self.words.terrain)
    }

    pub(crate) fn reader_under(&self, terrain: &Terrain) -> Result<Reader> {
        let reader = Reader::with_options(self.format, &self.legend, &self.walls, terrain)?;
        reader.with_level(&self.level).skipping_unreadable(self.skip_unreadable).with_wall_tiles(&self.wall_tiles)
    }

    /// The settings that repeat a run which stopped after this many generations, for whatever reason.
    pub(crate) fn as_made(&self, generations: u64) -> Self {
        Self { generations: Some(generations), time: None, evaluations: None, ..self.clone() }
    }

    /// Null if a path is not Unicode.
    pub(crate) fn to_json(&self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }

    /// One setting as it is written in a file.
    pub(crate) fn value(&self, setting: Setting) -> Value {
        // Files leave the usual values of these out, so that the first release can read them.
        match setting {
            Setting::Movement => self.movement.name().into(),
            Setting::Task => self.task.name().into(),
            Setting::TargetSpeed => self.target_speed.into(),
            Setting::Crowd => self.crowd.into(),
            Setting::Selection => self.selection.name().into(),
            Setting::Operators => self.operators.to_string().into(),
            Setting::Simplify => self.simplify.into(),
            Setting::WallTiles => self.wall_tiles.clone().into(),
            Setting::Level => self.level.clone().into(),
            Setting::SkipUnreadable => self.skip_unreadable.into(),
            Setting::Parts => self.parts.clone().into(),
            _ => self.to_json()[setting.name()].clone(),
        }
    }
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde's signature")]
fn is_mixed(selection: &SelectionScheme) -> bool {
    *selection == SelectionScheme::Mixed
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde's signature")]
fn is_walk(task: &Task) -> bool {
    *task == Task::Walk
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde's signature")]
fn is_usual_speed(speed: &f64) -> bool {
    speed.to_bits() == Game::TARGET_SPEED.to_bits()
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde's signature")]
fn is_alone(crowd: &usize) -> bool {
    *crowd == 1
}

/// A time as `90s` or `2m 30s`. A bare number is seconds.
mod duration_text {
    use std::time::Duration;

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
    use serde_json::Value;

    use crate::gp::settings::file::unquoted;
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
