//! The held-out cases on which an experiment tests every champion.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::variant::Variant;
use crate::error::{Error, Result};
use crate::gp::Settings;
use crate::map::{Kind, Terrain};
use crate::study::{Comparison, Walker};
use crate::task::Wording;

const GENERATED_MAPS: usize = 1200;
const PAIRS_PER_MAP: usize = 100;

pub(crate) struct Test {
    /// It reads only the rules, the kind of maps to generate, and how to read map files.
    pub(super) settings: Settings,
    pub(super) maps: Vec<PathBuf>,
    /// The cases to draw in all; and the pairs on each test map that gives none, if not its share of those.
    pub(super) cases: Option<usize>,
    pub(super) pairs: Option<usize>,
    pub(super) seed: u64,
}

impl Test {
    /// Refuses variants and rivals that cannot take this test.
    pub(super) fn check(&self, variants: &[Variant], rivals: &[Walker]) -> Result<()> {
        let rules = self.settings.rules()?;
        Walker::rules_for(rivals, rules).map_err(|error| error.with_help("choose another test-movement"))?;
        if let Some(game) = self.settings.game(self.seed)? {
            game.check(rules).and_then(|()| rivals.iter().try_for_each(|rival| rival.check_plays(game.task)))?;
        }
        let is_unfit =
            |variant: &&Variant| variant.settings.movement.has_diagonals() && !rules.movement().has_diagonals();
        let Some(Variant { name, settings: Settings { movement, .. }, .. }) = variants.iter().find(is_unfit) else {
            return Ok(());
        };
        Err(Error::input(format!(
            "the variant `{name}` has the movement {movement}, and the test has no diagonal steps"
        ))
        .with_help(format!("add test-movement = \"{movement}\" at the top of the file")))
    }

    /// Whether it names the one map of food that a variant trains on. Such a problem, like the Santa Fe trail, is by
    /// custom its own test.
    pub(super) fn is_benchmark_of(&self, variant: &Settings) -> bool {
        variant.task.has_food() && matches!(&variant.maps[..], [map] if self.maps.contains(map))
    }

    pub(super) fn comparison(&self) -> Result<Comparison> {
        Ok(self.settings.game(self.seed)?.into_iter().fold(self.walks()?, Comparison::in_game))
    }

    /// The maps or the episodes to make, where it has no maps of its own.
    pub(super) fn count(&self) -> usize {
        self.cases.unwrap_or(GENERATED_MAPS)
    }

    fn walks(&self) -> Result<Comparison> {
        let Self { settings, maps, cases, pairs, seed } = self;
        if maps.is_empty() {
            let cases = settings.generator()?.cases(self.count(), *seed)?;
            return Ok(Comparison::new(cases, settings.rules()?));
        }
        let levels = settings.reader()?.read_all(maps)?;
        let bare = levels.iter().filter(|level| !level.gives_cases()).count().max(1);
        let pairs = pairs.or(cases.map(|cases| cases.div_ceil(bare))).unwrap_or(PAIRS_PER_MAP);
        Comparison::of_levels(&levels, pairs, *seed, settings.rules()?)
    }

    /// A program as the test judges it, which is under the test's prices and not its own.
    pub(super) fn judged(&self, walker: &Walker) -> Walker {
        walker.under(&self.settings.words.terrain.over(&Terrain::new(Kind::built_in().to_vec())))
    }

    /// Its maps and rules, as a sentence.
    pub fn describe(&self) -> String {
        let Settings { families, size, turn_cost, max_moves, .. } = &self.settings;
        let maps = if self.maps.is_empty() {
            let families: Vec<&str> = families.iter().map(|family| family.name()).collect();
            format!("generated {size} maps ({})", families.join(", "))
        } else {
            "the test maps".to_owned()
        };
        let game = self.settings.game(self.seed).ok().flatten();
        let Wording { usual_turns: usual, meaning, .. } = self.settings.task.rules().wording(self.settings.terms());
        let game = game.map(|game| format!(" In each case, {}.", game.describe())).unwrap_or_default();
        let game =
            if self.settings.task.is_journey() { game } else { format!("{game} Efficiency stands for {meaning}.") };
        let moves = max_moves.or(self.settings.max_actions).map_or(usual.to_owned(), |moves| moves.to_string());
        let terrain = &self.settings.words.terrain;
        let prices = if terrain.is_standard() { String::new() } else { format!(" It has {}.", terrain.describe()) };
        let movement = self.settings.movement.if_unusual();
        let movement = movement.map(|movement| format!(" {movement} movement,")).unwrap_or_default();
        format!(
            "The test is on {maps}, with seed {},{movement} a turn cost of {turn_cost} and a limit on moves of {moves}.{prices}{game}",
            self.seed
        )
    }

    pub fn to_json(&self) -> Value {
        let (Settings { families, size, turn_cost, max_moves, .. }, is_generated) =
            (&self.settings, self.maps.is_empty());
        json!({
            "task": self.settings.task, "target_speed": self.settings.target_speed, "crowd": self.settings.crowd,
            "keep": self.settings.keep, "wrap": self.settings.wrap, "max_actions": self.settings.max_actions,
            "seed": self.seed, "movement": self.settings.movement, "turn_cost": turn_cost, "max_moves": max_moves,
            "terrain": self.settings.words.terrain.prices(), "families": is_generated.then_some(families), "size": is_generated.then_some(size),
        })
    }
}
