//! Genetic programming: evolving programs from random trees.
//!
//! The default recipe has two tiers. A `nursery` population breeds from random trees and starts afresh
//! every era, because the shape of a tree is settled early and most shapes are second-rate. Its best
//! joins a few `climbers`, which improve by racing their children on thousands of cases. `docs/evolution.md`
//! has the whole account.

mod climbers;
mod command;
mod evolution;
mod exam;
mod folder;
mod front;
mod grow;
mod nursery;
mod original;
mod pool;
mod settings;
mod source;
mod standard;
mod vary;

#[cfg(feature = "cli")]
pub(crate) use command::quote;
pub use evolution::{ENGINE_VERSION, Evolution, Evolved};
pub use folder::RunFolder;
pub use front::FrontMember;
#[cfg(feature = "cli")]
pub(crate) use settings::Changes;
pub use settings::{Fitness, Recipe, Settings};
