//! Genetic programming: evolving programs from random trees.
//!
//! From the inside out: a `population` breeds by lexicase, and a `climber` polishes its best by racing
//! children on thousands of cases. The two make a `lineage`. The `standard` recipe runs a few lineages
//! and replaces those that fall behind; that is one of a run's `islands`, and the `fleet` is all of them.
//! `docs/evolution.md` has the whole account.

mod champion;
mod climber;
mod command;
mod context;
mod evolution;
mod exam;
mod fleet;
mod folder;
mod front;
mod grow;
mod islands;
mod lineage;
mod original;
mod pool;
mod population;
mod settings;
mod settings_file;
mod source;
mod standard;
mod vary;

pub use champion::Evolved;
pub use evolution::{ENGINE_VERSION, Evolution};
#[cfg(feature = "mpi")]
pub(crate) use fleet::{Link, dismiss, work};
pub use folder::RunFolder;
pub use front::FrontMember;
pub use settings::{Fitness, Recipe, Settings};
#[cfg(feature = "cli")]
pub(crate) use {
    command::quote,
    settings_file::{Changes, Entries, toml_error},
};
