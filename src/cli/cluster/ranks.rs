//! The ranks of an MPI job. Every call is made from the thread that runs the command.

use mpi::environment::Universe;
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, Destination, Source};
use serde_json::{Value, json};

use crate::cli::console::{merged, note};
use crate::error::{Error, Result};
use crate::gp::{self, Link};
use crate::names::count;
use crate::run::Evolution;

struct World;

impl Link for World {
    fn processes(&self) -> usize {
        SimpleCommunicator::world().size() as usize
    }

    fn send(&self, to: usize, message: &[u8]) {
        SimpleCommunicator::world().process_at_rank(to as i32).send(message);
    }

    fn receive(&self, from: usize) -> Vec<u8> {
        SimpleCommunicator::world().process_at_rank(from as i32).receive_vec().0
    }
}

/// Rank 0's hold on the others, if there are any. Dropping it lets them go, however the run ended.
pub struct Cluster(Option<Universe>);

impl Cluster {
    /// Any rank but 0 works here until it is let go, and then gets `None`.
    pub fn join() -> Result<Option<Self>> {
        if super::ranks_launched() == 1 {
            return Ok(Some(Self(None)));
        }
        let started = mpi::initialize_with_threading(mpi::Threading::Funneled);
        let (universe, _) = started.ok_or_else(|| Error::machine("cannot start MPI".to_owned()))?;
        if universe.world().rank() == 0 {
            Ok(Some(Self(Some(universe))))
        } else {
            crate::cli::progress::finish();
            gp::serve(&World).map(|()| None)
        }
    }

    pub fn employ(&self, evolution: &mut Evolution) -> Result<()> {
        if self.0.is_none() {
            return Ok(());
        }
        let (ranks, islands) = (World.processes(), evolution.settings().islands);
        if ranks > islands {
            note(format!(
                "{ranks} ranks share {}, so some are idle; --islands {ranks} would use them all",
                count(islands, "island")
            ));
        }
        evolution.spread(&World)
    }

    /// The ranks, and what passed between them.
    pub fn report(&self, evolution: &Evolution) -> Option<Value> {
        self.0.as_ref().map(|_| merged(evolution.traffic(), json!({ "ranks": World.processes() })))
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        if self.0.is_some() {
            gp::stop_workers(&World);
        }
    }
}
