//! The search for the thin-wall labyrinth that is hardest for breadth-first search.

mod climb;
mod grid;
mod improved;
mod published;
mod settings;

pub use climb::FoundLabyrinth;
pub use grid::Labyrinth;
pub use settings::{LabyrinthMethod, LabyrinthSettings};
