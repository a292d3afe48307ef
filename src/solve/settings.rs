//! What a user can set on a solver.

use crate::error::{Error, Result};
use crate::limits::{self, check};
use crate::map::{Case, Sight};
use crate::program::Dial;
use crate::search::Method;
use crate::seed::{self, DEFAULT_SEED, Purpose, Random};

/// Settings for [`Solver::solve`](crate::Solver::solve). Each solver reads those that concern it.
/// `None` stands for the solver's own default, which `hampton solve --help` and the solver's module give.
#[derive(Clone, Debug, PartialEq, serde::Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct SolverSettings {
    /// The seed of whatever is random. Each case draws on a stream of its own.
    pub seed: u64,
    /// `fog-astar`: how many cells it sees along straight lines. A program sees 5.
    pub sight: usize,
    /// `fog-astar`, `rtaa` and `da-rtaa`: they see every cell within this radius that no wall hides, in the place of
    /// `sight` or of their neighbours.
    pub view: Option<usize>,
    /// The same three: the most cells that they remember. Past that they forget the furthest.
    pub memory: Option<usize>,
    /// `fog-astar`: the penalty that it expects of a cell that it has not seen.
    pub unseen_penalty: u8,
    /// `weighted-lrta`: how many times the distance its first estimates are. At 1 it is `lrta`.
    pub weight: f64,
    /// `rtaa` and `da-rtaa`: the cells that each plan expands.
    pub lookahead: usize,
    /// `rtaa` and `da-rtaa`: the price that they expect of each step that they have not seen.
    pub estimate: f64,
    /// The three searches: as published, or improved.
    pub method: Method,
    /// The three searches: paths, genomes or agents.
    pub population: Option<usize>,
    /// The three searches: generations, epochs or rounds at most.
    pub generations: Option<u64>,
    /// `path-ga`: the chance that a child mutates. `fake-walls`: the share of cells that mutation touches.
    pub mutation: Option<f64>,
    /// `path-ga`: the share of paths that are kept as they are. `swarm`: the share of agents that teach.
    pub elites: f64,
    /// `fake-walls`: the chance that a new or mutated cell is a fake wall.
    pub wall_rate: f64,
    /// `swarm`: the networks that vote.
    pub networks: usize,
    /// `swarm`: the units in each of the two hidden layers.
    pub hidden: usize,
    /// `swarm`: the rows in a batch.
    pub batch: usize,
    /// `swarm`: the most epochs of training after a round.
    pub epochs: usize,
    /// `swarm`: the share of rows held out for early stopping.
    pub held_out: f64,
    /// `swarm`: training stops after this many epochs without a gain.
    pub patience: usize,
}

impl Default for SolverSettings {
    fn default() -> Self {
        Self {
            seed: DEFAULT_SEED,
            sight: 1,
            view: None,
            memory: None,
            unseen_penalty: 2,
            weight: 5.0,
            lookahead: 32,
            estimate: 1.0,
            method: Method::Improved,
            population: None,
            generations: None,
            mutation: None,
            elites: 0.1,
            wall_rate: 0.02,
            networks: 3,
            hidden: 32,
            batch: 100,
            epochs: 15,
            held_out: 0.2,
            patience: 2,
        }
    }
}

/// A population may hold this many cells in all, at four to eight bytes each.
const MOST_CELLS_HELD: f64 = (1 << 27) as f64;

impl SolverSettings {
    /// All that a solver draws on for one case, or for the agent at a `place` in that case's game. The ends are part
    /// of it, since a comparison would otherwise repeat one run of luck on every case.
    pub(super) fn stream(&self, case: &Case, place: &[u64]) -> Random {
        let ends = [case.start, case.goal].map(|end| case.map.index(end) as u64);
        seed::stream(seed::mix(self.seed, Purpose::Solve, &ends), Purpose::Solve, place)
    }

    /// These, with the dials that have a value, in the order of `Dial::ALL`.
    pub(crate) fn turned(self, [view, lookahead, memory]: [Option<usize>; 3]) -> Self {
        Self { view, lookahead: lookahead.unwrap_or(self.lookahead), memory, ..self }
    }

    /// What A* under fog sees.
    pub(super) fn fog_sight(&self) -> Sight {
        self.view.map_or(Sight::Lines(self.sight), Sight::Field)
    }

    pub(crate) fn check(&self) -> Result<()> {
        check("sight", self.sight, 1..=limits::MAP_SIDE)?;
        Dial::View.check(self.view.unwrap_or(1))?;
        Dial::Memory.check(self.memory.unwrap_or(0))?;
        if self.view.is_some() && self.sight != Self::default().sight {
            return Err(Error::input("sight and view are two ways to see").with_help("give one or the other"));
        }
        check("weight", self.weight, 1.0..=1000.0)?;
        Dial::Lookahead.check(self.lookahead)?;
        check("estimate", self.estimate, 1.0..=1000.0)?;
        check("unseen-penalty", self.unseen_penalty, 0..=9)?;
        check("population", self.population.unwrap_or(2), 2..=limits::POPULATION)?;
        check("generations", self.generations.unwrap_or(1), 1..=limits::STEPS)?;
        check("mutation", self.mutation.unwrap_or(0.0), 0.0..=1.0)?;
        check("elites", self.elites, 0.0..=1.0)?;
        check("wall-rate", self.wall_rate, 0.0..=1.0)?;
        check("networks", self.networks, 1..=100)?;
        check("hidden", self.hidden, 1..=256)?;
        check("batch", self.batch, 1..=100_000)?;
        check("epochs", self.epochs, 1..=10_000)?;
        check("held-out", self.held_out, 0.0..=0.9)?;
        check("patience", self.patience, 1..=10_000)
    }

    pub(super) fn is_published(&self) -> bool {
        self.method == Method::Published
    }

    /// The population, for members that each hold up to `share` of the map's open cells. The default
    /// shrinks to fit a large map; a number that was asked for is refused.
    pub(super) fn population_on(&self, case: &Case, share: f64, default: usize) -> Result<usize> {
        let most = ((MOST_CELLS_HELD / (share * case.map.open_cells() as f64)) as usize).max(2);
        match self.population {
            Some(asked) if asked > most => {
                Err(Error::input(format!("population is {asked}, over the limit of {most} for a map of this size")))
            }
            asked => Ok(asked.unwrap_or(default.min((most / 8).max(2)))),
        }
    }

    /// The number of steps. The default shrinks on a map of over 10,000 open cells, so that the time stays bounded.
    pub(super) fn steps_on(&self, case: &Case, default: u64) -> u64 {
        self.generations.unwrap_or((default * 10_000 / case.map.open_cells().max(10_000) as u64).max(2))
    }
}
