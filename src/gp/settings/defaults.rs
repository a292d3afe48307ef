//! The defaults, in numbered editions.
//!
//! Commands and files leave settings out, so a change of a default would change what they do. An edition is
//! therefore never altered: a release that wants other defaults adds one. A recorded command names its edition,
//! and a file that names none has that of its senses, or else the first. A new setting has, in the older editions,
//! the value that changes nothing.

use super::{Fitness, OperatorWeights, Recipe, SelectionScheme, Settings};
use crate::map::{Family, Movement, Size};
use crate::program::{Senses, Words};
use crate::task::{Game, Task};

pub(super) const FIRST_EDITION: u32 = 1;
/// The `ranger` senses, with every technique of the search switched on.
const SECOND_EDITION: u32 = 2;
/// The edition of the `scout` senses, whose search is made for flags.
pub(super) const THIRD_EDITION: u32 = 3;
/// The usual edition of the `ranger` senses: the second, less two techniques that gain them nothing. A file that names
/// those senses keeps it, whichever is the latest.
pub(super) const FOURTH_EDITION: u32 = 4;
pub(super) const LATEST_EDITION: u32 = FOURTH_EDITION;
const FLAG_OPERATORS: &str = "glance=21,follow=18,remember=45,twin=40";

/// The edition of a command that gives these senses and names none. A command that was written for one of the
/// first release's presets therefore still gives the same run.
pub(super) fn edition_for(senses: &Senses) -> u32 {
    if senses.has_ways() { FOURTH_EDITION } else { FIRST_EDITION }
}

impl Default for Settings {
    fn default() -> Self {
        Self::of_recipe(Recipe::Standard)
    }
}

impl Settings {
    /// A recipe's defaults. The original's are Strom's last settings.
    pub fn of_recipe(recipe: Recipe) -> Self {
        Self::of_edition(FOURTH_EDITION, recipe)
    }

    pub(super) fn of_edition(edition: u32, recipe: Recipe) -> Self {
        let standard = match (edition, recipe) {
            (THIRD_EDITION, Recipe::Standard) => Self::of_third_edition(),
            (FIRST_EDITION | THIRD_EDITION, _) | (_, Recipe::Original) => Self::of_first_release(),
            (SECOND_EDITION, _) => Self::of_second_edition(),
            _ => Self { generations: Some(480), lineages: 1, failures: 0.0, ..Self::of_second_edition() },
        };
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

    /// The defaults that these settings are compared with, and their edition.
    pub(super) fn defaults(&self) -> (u32, Self) {
        let is_third = self.recipe == Recipe::Standard && self.operators == Self::of_third_edition().operators;
        let edition = if is_third { THIRD_EDITION } else { edition_for(&self.senses) };
        (edition, Self::of_edition(edition, self.recipe))
    }

    /// The standard recipe's defaults for these senses.
    #[cfg(feature = "cli")]
    pub(crate) fn of_senses(senses: Senses) -> Self {
        let defaults = Self::of_edition(edition_for(&senses), Recipe::Standard);
        Self { senses, ..defaults }
    }

    fn of_second_edition() -> Self {
        Self {
            senses: "ranger".parse().expect("ranger is a preset"),
            families: [Family::STANDARD, Family::LEVELS].concat(),
            generations: Some(320),
            population: 300,
            ..Self::of_first_release()
        }
    }

    fn of_third_edition() -> Self {
        Self {
            senses: "scout".parse().expect("scout is a preset"),
            operators: FLAG_OPERATORS.parse().expect("these are operators"),
            generations: Some(1600),
            population: 200,
            max_nodes: 120,
            cases: 24,
            era: 20,
            ..Self::of_first_release()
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
            wall_tiles: String::new(),
            level: String::new(),
            skip_unreadable: false,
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
