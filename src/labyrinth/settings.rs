//! What a user can set on the labyrinth search.

use crate::error::{Error, Result};
use crate::limits::{self, check};
use crate::map::{Position, Size};
use crate::names::named_enum;
use crate::seed::DEFAULT_SEED;

named_enum! {
    /// How the labyrinth search makes a candidate.
    #[derive(Default)]
    pub enum LabyrinthMethod as "method" {
        /// Moves the path a little, and hangs the other rooms as near the start as it can.
        #[default]
        Improved = "improved",
        /// The article's method, which is `Guided`.
        Published = "published",
        /// The plain mutation, and a box reworked around the shortest path.
        Guided = "guided",
        /// Closes a few passages and reconnects at random; it keeps only what is no worse.
        Plain = "plain",
    }
}

/// The settings of a labyrinth search. The numbers' defaults are the article's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LabyrinthSettings {
    /// Rooms each way.
    pub size: Size,
    /// The start's room.
    pub start: Position,
    /// The goal's room; `None` for the bottom right.
    pub goal: Option<Position>,
    /// The seed.
    pub seed: u64,
    /// How many candidates to score at most, the first labyrinth included.
    pub iterations: u64,
    /// Stop on reaching this score.
    pub target: Option<u64>,
    /// The mutation.
    pub method: LabyrinthMethod,
    /// Passages that the plain mutation closes.
    pub removals: usize,
    /// The side of the guided mutation's box.
    pub box_size: usize,
    /// The chance that it closes a passage in the box.
    pub remove_rate: f64,
    /// The chance that it opens a wall in the box.
    pub add_rate: f64,
    /// How far below the best a candidate may score, and still be tried for a while.
    pub threshold: u64,
    /// The same, for a candidate with a shorter path than the best.
    pub shorter_threshold: u64,
    /// The chance that such a candidate is tried.
    pub accept_rate: f64,
    /// The search returns to the best after this many iterations without matching it.
    pub patience: u64,
}

impl Default for LabyrinthSettings {
    fn default() -> Self {
        Self {
            size: Size { width: 30, height: 30 },
            start: Position::default(),
            goal: None,
            seed: DEFAULT_SEED,
            iterations: 100_000,
            target: None,
            method: LabyrinthMethod::Improved,
            removals: 4,
            box_size: 6,
            remove_rate: 0.51,
            add_rate: 0.364,
            threshold: 2,
            shorter_threshold: 10,
            accept_rate: 0.1,
            patience: 100,
        }
    }
}

impl LabyrinthSettings {
    pub(crate) fn check(&self) -> Result<()> {
        // As a map, it must be within the limit too.
        check("size", self.size.width.max(self.size.height), 1..=(limits::MAP_SIDE - 1) / 2)?;
        for (name, end) in [("start", self.start), ("goal", self.goal.unwrap_or(self.size.last()))] {
            if !self.size.contains(end) {
                return Err(Error::input(format!("the {name} {end} is outside the {} labyrinth", self.size))
                    .with_help(format!("its rooms run from 0,0 to {}", self.size.last())));
            }
        }
        check("iterations", self.iterations, 1..=limits::STEPS)?;
        check("removals", self.removals, 0..=limits::CASES)?;
        check("box-size", self.box_size, 1..=limits::MAP_SIDE)?;
        check("remove-rate", self.remove_rate, 0.0..=1.0)?;
        check("add-rate", self.add_rate, 0.0..=1.0)?;
        check("accept-rate", self.accept_rate, 0.0..=1.0)?;
        check("patience", self.patience, 1..=limits::STEPS)
    }
}
