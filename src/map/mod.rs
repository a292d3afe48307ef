//! The world: maps, cases and their optima; the formats that maps come in, and generators.

mod case;
mod cell;
pub(crate) mod format;
pub(crate) mod generate;
mod grid;
mod level;
mod position;
mod regions;
mod shortest;
mod terrain;

pub(crate) use case::efficiency;
pub use case::{Case, Rules};
pub use cell::Cell;
pub use format::{Format, Legend, Reader};
pub use generate::{Family, Generator};
pub use grid::{Map, Size};
pub use level::Level;
pub use position::{Heading, Position};
pub(crate) use regions::{Regions, Routes};
pub(crate) use shortest::Planner;
pub(crate) use terrain::{Kind, Terrain};
