//! The defaults, in numbered editions.
//!
//! Commands and files leave settings out, so a change of a default would change what they do. An edition is
//! therefore never altered: a release that wants other defaults adds one. A recorded command names its edition,
//! and a file that names none has the first. A new setting has, in the older editions, the value that changes
//! nothing.

use super::{Fitness, OperatorWeights, Recipe, SelectionScheme, Settings};
use crate::game::{Game, Task};
use crate::map::{Family, Movement, Size};
use crate::program::Words;

/// The edition that a command with no file takes, unless it names another.
pub(super) const LATEST_EDITION: u32 = 1;
pub(super) const FIRST_EDITION: u32 = 1;

impl Default for Settings {
    fn default() -> Self {
        Self::of_recipe(Recipe::Standard)
    }
}

impl Settings {
    /// A recipe's defaults. The original's are Strom's last settings.
    pub fn of_recipe(recipe: Recipe) -> Self {
        Self::of_edition(LATEST_EDITION, recipe)
    }

    pub(super) fn of_edition(edition: u32, recipe: Recipe) -> Self {
        debug_assert_eq!(edition, FIRST_EDITION, "there is one edition");
        let standard = Self::of_first_release();
        match recipe {
            Recipe::Standard => standard,
            Recipe::Random => Self { recipe, lineages: 1, children: 0, failures: 0.0, ..standard },
            Recipe::Generational => Self {
                recipe,
                selection: SelectionScheme::Tournament,
                elites: 1,
                crossover: 0.9,
                simplify: false,
                parsimony: 0.0,
                ..standard
            },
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
                ..standard
            },
        }
    }

    /// The standard recipe in the first edition.
    pub(super) fn of_first_release() -> Self {
        Self {
            recipe: Recipe::Standard,
            seed: 1,
            senses: "tracker".parse().expect("tracker is a preset"),
            words: Words::default(),
            generations: Some(480),
            time: None,
            evaluations: None,
            population: 1000,
            max_nodes: 100,
            islands: 1,
            migration: 120,
            fitness: Fitness::Efficiency,
            max_moves: None,
            turn_cost: 0,
            movement: Movement::Four,
            task: Task::Walk,
            target_speed: Game::TARGET_SPEED,
            crowd: 1,
            maps: Vec::new(),
            format: None,
            legend: String::new(),
            walls: Vec::new(),
            families: Family::STANDARD.to_vec(),
            size: Size { width: 40, height: 40 },
            from: Vec::new(),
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
            lineages: 2,
            children: 512,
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
