//! Genetic programming: evolving programs from random trees. `docs/evolution.md` has the whole account.
//!
//! Each module imports only from those above it.
//!
//! | Module | Job |
//! |---|---|
//! | `settings` | The numbers of a run, as a struct, a file and a command |
//! | `operators` | Random trees, crossover and mutation |
//! | `evaluation` | The training, validation and test cases, and a tree's error on them |
//! | `selection` | A scored population, and choosing parents |
//! | `parts` | What a user brings of those three |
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
mod parts;
mod recipes;
mod selection;
mod settings;
mod storage;

pub use champion::Evolved;
pub use evaluation::{CaseSource, Draw, FitnessFunction, Set};
pub use evolution::Evolution;
pub use front::FrontMember;
#[cfg(feature = "mpi")]
pub(crate) use islands::{Link, serve, stop_workers};
pub use operators::{PrimitiveSet, Variation};
pub use parts::Parts;
pub use selection::{Member, Population, Selection};
#[cfg(any(feature = "cli", feature = "python"))]
pub(crate) use settings::{Changes, Setting};
#[cfg(feature = "cli")]
pub(crate) use settings::{Entries, Given, parse_count, toml_error, unquoted};
pub use settings::{Fitness, Operator, OperatorWeights, Recipe, SelectionScheme, Settings};
pub use storage::RunFolder;

/// One seed and its settings give one result under one version of the engine. A release that changes
/// results raises it.
pub const ENGINE_VERSION: u32 = 1;
