//! The threads that the command, the workbench and the Python package work on.

use crate::error::{Error, Result};

/// Enough for the code that recurses on the levels of the deepest program.
pub(crate) const STACK_BYTES: usize = 8 << 20;

/// 0 threads are one for each core.
pub(crate) fn thread_pool(threads: usize) -> Result<rayon::ThreadPool> {
    crate::limits::check("threads", threads, 0..=crate::limits::THREADS)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
    pool.map_err(|cause| {
        Error::machine(format!("cannot start threads: {cause}")).with_help("use fewer").suggesting("threads", 1)
    })
}
