//! The world: maps, cases and their optima; the formats that maps come in, and generators.

mod case;
mod cell;
mod cost;
pub(crate) mod ends;
pub(crate) mod format;
pub(crate) mod generate;
mod grid;
mod level;
mod movement;
mod position;
mod regions;
mod shortest;
mod sight;
mod stored;
mod terrain;

pub use case::{Case, Rules};
pub use cell::Cell;
pub(crate) use cost::{Cost, NO_ROUTE, Printed, efficiency};
pub use format::{Format, Legend, Reader};
pub use generate::{Family, Generator};
pub use grid::{Map, Size};
pub use level::Level;
pub use movement::Movement;
pub(crate) use movement::Way;
pub use position::{Heading, Position};
pub(crate) use regions::{Regions, Routes};
pub(crate) use shortest::{Algorithm, Planner};
pub(crate) use sight::Sight;
pub(crate) use stored::StoredLevel;
pub(crate) use terrain::{Kind, Terrain};
