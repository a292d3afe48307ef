//! The defaults. A preset has those that suit its senses, and a recipe changes the ones that it must.

use crate::error::Result;
use crate::gp::settings::{Fitness, OperatorWeights, Recipe, SelectionScheme, Setting, Settings};
use crate::map::{Family, Movement, Size};
use crate::program::{Dials, Senses, Words};
use crate::task::{BuiltInTask, Episodes, Game, OwnTask, Task};

/// Each preset, with what it changes in the plain defaults.
type Preset = (&'static str, fn(Settings) -> Settings);

const PRESETS: [Preset; 11] = [
    // A walk with a route takes many times as long, so there are fewer of everything. Any route arrives, and a climber
    // would settle for the first, so the population is given time to find the best form of the formulas.
    ("navigator", |plain| Settings {
        generations: Some(400),
        patience: Some(100),
        population: 100,
        cases: 32,
        selection: SelectionScheme::Tournament,
        tournament: 4,
        crossover: 0.0,
        parsimony: 0.000_3,
        children: 16,
        warm_up: 50,
        failures: 0.0,
        validation_cases: 2160,
        test_cases: 1080,
        families: [Family::STANDARD, Family::LEVELS, &[Family::Battlefield]].concat(),
        ..plain
    }),
    // A tree with a trail soon arrives everywhere, so its failures teach it nothing.
    ("ranger", |plain| Settings {
        patience: Some(100),
        population: 300,
        failures: 0.0,
        families: [Family::STANDARD, Family::LEVELS].concat(),
        ..plain
    }),
    ("tracker", |plain| Settings { patience: Some(150), failures: 0.0, ..plain }),
    // A flag is of no use until a tree both writes and reads it, which takes larger trees and many generations.
    ("scout", |plain| Settings {
        operators: "glance=21,follow=18,remember=45,twin=40".parse().expect("these are operators"),
        generations: Some(1600),
        population: 200,
        max_nodes: 120,
        cases: 24,
        era: 20,
        ..plain
    }),
    ("hampton", |plain| plain),
    // Small maps, as in POGEMA, are crowded enough for units to matter. Each agent counts as a case.
    ("traffic", |plain| Settings {
        population: 48,
        cases: 160,
        parsimony: 0.001,
        warm_up: 50,
        training_cases: 12_800,
        validation_cases: 12_800,
        test_cases: 12_800,
        era: 20,
        families: vec![Family::Alleys, Family::Alleys, Family::Scatter],
        size: Size { width: 19, height: 19 },
        ..roamer(plain)
    }),
    ("runner", roamer),
    ("explorer", roamer),
    ("forager", roamer),
    // Good ants are commonest among small trees. This size is that of Koza's.
    ("ant", |plain| Settings {
        generations: Some(200),
        population: 300,
        max_nodes: 19,
        cases: 8,
        selection: SelectionScheme::Tournament,
        tournament: 4,
        children: 0,
        families: vec![Family::Trail],
        size: Size { width: 32, height: 32 },
        ..graded(plain)
    }),
    ("mind", |plain| Settings { generations: Some(100), population: 300, cases: 24, children: 128, ..graded(plain) }),
];

/// For tasks whose every case is played in full by the reference.
fn graded(plain: Settings) -> Settings {
    Settings { failures: 0.0, training_cases: 432, validation_cases: 432, test_cases: 432, ..plain }
}

/// Routes with no goal. No sprint can screen them, so they have fewer cases than a navigator.
fn roamer(plain: Settings) -> Settings {
    Settings {
        generations: Some(60),
        population: 60,
        cases: 12,
        selection: SelectionScheme::Tournament,
        tournament: 4,
        crossover: 0.0,
        parsimony: 0.000_3,
        children: 8,
        warm_up: 30,
        families: [Family::STANDARD, Family::LEVELS].concat(),
        ..graded(plain)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::of_recipe(Recipe::Standard)
    }
}

impl Settings {
    /// A recipe's defaults. The original's are Strom's last settings.
    pub fn of_recipe(recipe: Recipe) -> Self {
        Self::defaults(recipe, None)
    }

    /// The standard recipe's defaults for these senses, which are those of the first preset that they name.
    pub fn of_senses(senses: Senses) -> Self {
        Self::defaults(Recipe::Standard, Some(senses))
    }

    /// The standard recipe's defaults for a task of your own, with its words and its senses. Give the task itself to
    /// [`Parts::with_task`](crate::Parts::with_task).
    ///
    /// # Errors
    ///
    /// If its words or its senses are wrong.
    pub fn of_task(task: &impl Task) -> Result<Self> {
        let OwnTask { words, senses, .. } = OwnTask::new(task as &dyn Episodes)?;
        Ok(Self { words, ..Self::of_senses(senses) })
    }

    pub(super) fn defaults(recipe: Recipe, senses: Option<Senses>) -> Self {
        let plain = Self { recipe, senses: senses.clone().unwrap_or_default(), ..Self::plain() };
        let preset = |name: &str| PRESETS.iter().find(|preset| preset.0.eq_ignore_ascii_case(name));
        let preset = plain.senses.to_string().split(',').find_map(preset);
        let defaults = recipe.procedure().defaults(preset.into_iter().fold(plain, |plain, preset| preset.1(plain)));
        Self { senses: senses.unwrap_or(defaults.senses), ..defaults }
    }

    /// The settings that are not the defaults of their recipe and senses.
    pub(crate) fn unusual(&self) -> impl Iterator<Item = Setting> + use<> {
        self.differences(&Self::defaults(self.recipe, Some(self.senses.clone())))
    }

    /// The defaults before any preset or recipe has its say. Its world is that of the commands that only walk.
    pub(super) fn plain() -> Self {
        Self {
            recipe: Recipe::Standard,
            seed: 1,
            senses: Senses::default(),
            words: Words::default(),
            generations: Some(480),
            time: None,
            evaluations: None,
            patience: None,
            population: 1000,
            max_nodes: 100,
            islands: 1,
            migration: 120,
            fitness: Fitness::Efficiency,
            objectives: String::new(),
            behaviours: String::new(),
            resolution: 12,
            max_moves: None,
            turn_cost: 0,
            movement: Movement::Four,
            task: BuiltInTask::Walk,
            target_speed: Game::TARGET_SPEED,
            crowd: 1,
            keep: None,
            wrap: false,
            max_actions: None,
            view: Dials::default().view,
            lookahead: Dials::default().lookahead,
            memory: Dials::default().memory,
            maps: Vec::new(),
            format: None,
            legend: String::new(),
            walls: Vec::new(),
            wall_tiles: String::new(),
            ground: Vec::new(),
            ground_tiles: String::new(),
            level: String::new(),
            skip_unreadable: false,
            families: Family::STANDARD.to_vec(),
            size: Size { width: 40, height: 40 },
            from: Vec::new(),
            inputs: None,
            cases: 48,
            failures: 0.33,
            training_cases: 2160,
            validation_cases: 3240,
            test_cases: 2160,
            era: 40,
            elites: 5,
            selection: SelectionScheme::Mixed,
            tournament: 7,
            lexicase: 0.9,
            crossover: 0.3,
            operators: OperatorWeights::default(),
            simplify: true,
            children: 512,
            warm_up: 0,
            sprint: 36,
            parsimony: 0.000_1,
            reproduction: 1.0,
            mutation: 0.04,
            // Strom's score only rewards arriving, and in steady state too few new trees ever do.
            steady_state: false,
            parts: Vec::new(),
        }
    }
}
