//! `evolve` under `mpirun` or `srun`, where each rank is a process with a share of the islands.

#[cfg(feature = "mpi")]
mod ranks;

#[cfg(feature = "mpi")]
pub(super) use ranks::Cluster;
#[cfg(not(feature = "mpi"))]
pub(super) use single::Cluster;

/// How many ranks a launcher has started, as Open MPI, MPICH and Slurm each say it.
fn ranks_launched() -> usize {
    let number = |variable| std::env::var(variable).ok()?.parse().ok();
    ["OMPI_COMM_WORLD_SIZE", "PMI_SIZE"]
        .into_iter()
        .find_map(number)
        .or_else(|| {
            // Slurm also starts tasks that have nothing to do with each other.
            std::env::var_os("PMIX_RANK").and_then(|_| number("SLURM_STEP_NUM_TASKS"))
        })
        .unwrap_or(1)
}

#[cfg(not(feature = "mpi"))]
#[expect(clippy::unused_self, clippy::unnecessary_wraps, reason = "it has the signatures of the other `Cluster`")]
mod single {
    use crate::error::{Error, Result};
    use crate::run::Evolution;

    pub struct Cluster;

    impl Cluster {
        pub fn join() -> Result<Option<Self>> {
            if super::ranks_launched() > 1 {
                return Err(Error::input("this hampton was built without MPI, so every rank would make the same run")
                    .with_help("build it with --features mpi"));
            }
            Ok(Some(Self))
        }

        pub fn employ(&self, _: &mut Evolution) -> Result<()> {
            Ok(())
        }

        pub fn report(&self, _: &Evolution) -> Option<serde_json::Value> {
            None
        }
    }
}
