//! The flags that set solvers.

use clap::Args;

use super::console::{Console, note};
use super::flags::DialFlags;
use crate::error::Result;
use crate::map::Rules;
use crate::program::Dial;
use crate::search::Method;
use crate::solve::{Solver, SolverSettings};

const CLASSICAL: &str = "The classical solvers";

#[derive(Args)]
#[command(next_help_heading = "The searches path-ga, fake-walls and swarm")]
pub(super) struct SolverFlags {
    /// fog-astar: how far it sees along straight lines; a program sees 5
    #[arg(long, value_name = "CELLS", default_value_t = SolverSettings::default().sight, help_heading = CLASSICAL)]
    sight: usize,
    /// fog-astar: the penalty that it expects of an unseen cell
    #[arg(long, value_name = "N", default_value_t = SolverSettings::default().unseen_penalty, help_heading = CLASSICAL)]
    unseen_penalty: u8,
    /// weighted-lrta: how many times the distance its first estimates are
    #[arg(long, value_name = "W", allow_negative_numbers = true, default_value_t = SolverSettings::default().weight, help_heading = CLASSICAL)]
    weight: f64,
    /// rtaa, da-rtaa: the price that it expects of each step that it has not seen
    #[arg(long, value_name = "PRICE", allow_negative_numbers = true, default_value_t = SolverSettings::default().estimate, help_heading = CLASSICAL)]
    estimate: f64,
    /// path-ga, fake-walls, swarm: published or improved
    #[arg(long, default_value_t)]
    method: Method,
    /// Paths [default: 100], genomes [1000 published, 40 improved] or agents [50]
    #[arg(long, value_name = "N")]
    population: Option<usize>,
    /// Generations, epochs or rounds at most [default: path-ga 1000, fake-walls 40000, swarm 300; as
    /// published 100, 14000, 600]
    #[arg(long, value_name = "N")]
    generations: Option<u64>,
    /// path-ga: the chance of mutation [0.1 published, 0.9 improved]. fake-walls: the cells touched [0.02]
    #[arg(long, value_name = "RATE", allow_negative_numbers = true)]
    mutation: Option<f64>,
    /// path-ga, published: the share kept unchanged. swarm: the share of agents that teach
    #[arg(long, value_name = "RATE", allow_negative_numbers = true, default_value_t = SolverSettings::default().elites)]
    elites: f64,
    /// fake-walls: the chance that a new or mutated cell is a wall
    #[arg(long, value_name = "RATE", allow_negative_numbers = true, default_value_t = SolverSettings::default().wall_rate)]
    wall_rate: f64,
    /// swarm: the networks that vote
    #[arg(long, value_name = "N", default_value_t = SolverSettings::default().networks)]
    networks: usize,
    /// swarm: the units in each hidden layer
    #[arg(long, value_name = "N", default_value_t = SolverSettings::default().hidden)]
    hidden: usize,
    /// swarm: the rows in a batch
    #[arg(long, value_name = "N", default_value_t = SolverSettings::default().batch)]
    batch: usize,
    /// swarm: the most epochs of training after a round
    #[arg(long, value_name = "N", default_value_t = SolverSettings::default().epochs)]
    epochs: usize,
    /// swarm: the share of rows held out for early stopping
    #[arg(long, value_name = "RATE", allow_negative_numbers = true, default_value_t = SolverSettings::default().held_out)]
    held_out: f64,
    /// swarm: the epochs without a gain that end training
    #[arg(long, value_name = "N", default_value_t = SolverSettings::default().patience)]
    patience: usize,
    #[command(flatten)]
    pub dials: DialFlags,
}

impl SolverFlags {
    /// The settings for these solvers, with a note for each flag that none of them reads. A program with routes reads
    /// the dials.
    pub fn settings(
        &self,
        console: Console,
        solvers: &[Solver],
        has_routes: bool,
        seed: u64,
        rules: Rules,
    ) -> Result<SolverSettings> {
        solvers.iter().filter_map(|solver| solver.note_on(rules.movement())).for_each(note);
        for (flag, reason) in Solver::unread_settings(solvers) {
            console.unused(&[flag], &reason);
        }
        for &dial in
            Dial::ALL.iter().filter(|&&dial| !has_routes && !solvers.iter().any(|solver| solver.has_dial(dial)))
        {
            let names: Vec<&str> = Solver::ALL.iter().filter(|it| it.has_dial(dial)).map(|it| it.name()).collect();
            console.unused(&[dial.name()], &format!("it is for {}, and programs with routes", names.join(", ")));
        }
        let settings = SolverSettings {
            seed,
            sight: self.sight,
            estimate: self.estimate,
            unseen_penalty: self.unseen_penalty,
            weight: self.weight,
            method: self.method,
            population: self.population,
            generations: self.generations,
            mutation: self.mutation,
            elites: self.elites,
            wall_rate: self.wall_rate,
            networks: self.networks,
            hidden: self.hidden,
            batch: self.batch,
            epochs: self.epochs,
            held_out: self.held_out,
            patience: self.patience,
            ..SolverSettings::default().turned(self.dials.values())
        };
        settings.check().map(|()| settings)
    }
}
