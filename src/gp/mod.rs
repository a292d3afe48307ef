//! Genetic programming: evolving programs from random trees. `docs/evolution.md` has the whole account.
//!
//! Each module imports only from those above it.
//!
//! | Module | Job |
//! |---|---|
//! | `settings` | The numbers of a run, as a struct, a file and a command |
//! | `operators` | Random trees, crossover and mutation |
//! | `evaluation` | The training, validation and test cases, and a tree's error on them |
//! | `context`, `front` | What a run holds throughout; the best tree of each size |
//! | `recipes` | How one generation makes the next |
//! | `islands` | Many populations side by side, in this process or in others |
//! | `champion` | Picking the best tree at the end, and testing it |
//! | `storage` | A run's folder and its checkpoint |
//! | `evolution` | The whole run |

mod champion;
mod context;
mod evaluation;
mod evolution;
mod front;
mod islands;
mod operators;
mod recipes;
mod settings;
mod storage;

pub use champion::Evolved;
pub use evolution::Evolution;
pub use front::FrontMember;
#[cfg(feature = "mpi")]
pub(crate) use islands::{Link, serve, stop_workers};
#[cfg(feature = "cli")]
pub(crate) use settings::{Changes, Entries, Given, Setting, toml_error};
pub use settings::{Fitness, Recipe, Settings};
pub use storage::RunFolder;

/// One seed and its settings give one result under one version of the engine. A release that changes
/// results raises it.
pub const ENGINE_VERSION: u32 = 1;
