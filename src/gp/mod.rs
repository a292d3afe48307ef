//! Genetic programming: evolving programs from random trees. `docs/evolution.md` has the whole account.
//!
//! Each module imports only from those above it.
//!
//! | Module | Job |
//! |---|---|
//! | `settings` | The numbers of a run |
//! | `operators` | Random trees, crossover and mutation |
//! | `evaluation` | The training, validation and test cases, and a tree's error on them |
//! | `selection` | A scored population, and choosing parents |
//! | `parts` | What a user brings of those three |
//! | `niching` | What earns a tree its place in an archive |
//! | `context`, `front` | What a run holds throughout; the best tree of each size |
//! | `recipes` | How one generation makes the next |
//! | `config` | Defaults, limits, files and commands; a run's inputs; what earlier releases stored |
//! | `islands` | Many populations side by side, in this process or in others |
//! | `archive`, `champion` | Picking the archive and the best tree at the end, and testing them |

mod archive;
mod champion;
mod config;
mod context;
mod evaluation;
mod front;
mod islands;
mod niching;
mod operators;
mod parts;
mod recipes;
mod selection;
mod settings;

pub use archive::{Archive, Elite};
pub use champion::Evolved;
pub(crate) use champion::conclude;
pub(crate) use config::{Changes, Entries, Inputs, migration, parse_count, toml_error};
pub(crate) use context::Context;
pub(crate) use evaluation::Source;
pub use evaluation::{Axis, CaseSource, Draw, FitnessFunction, Set};
pub(crate) use front::Front;
pub use front::FrontMember;
pub(crate) use islands::IslandModel;
#[cfg(feature = "mpi")]
pub(crate) use islands::{Link, Traffic, serve, stop_workers};
pub use operators::{PrimitiveSet, Variation};
pub use parts::Parts;
pub(crate) use recipes::Island;
pub use selection::{Member, Population, Selection};
pub use settings::{Fitness, Operator, OperatorWeights, Recipe, SelectionScheme, Settings};
pub(crate) use settings::{Given, PartKind, Setting, unquoted};
