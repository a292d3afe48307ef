//! The search for the thin-wall labyrinth that is hardest for breadth-first search.
//!
//! It is from Jonatan Westholm's "Labyrinth: Improving random search". It looks for the thin-wall labyrinth that is
//! hardest for breadth-first search: the score is the moves of the shortest path, plus twice the rooms expanded off it.
//! `--method plain` closes four passages and reconnects at random. `published` also reworks a box around a room of the
//! path, and tries slightly worse candidates for a while.
//!
//! Improved, a mutation moves the path a little, and hangs every other room on its shallowest neighbour. All three
//! start from a random spanning tree, and every candidate scored is one iteration.

mod climb;
mod grid;
mod improved;
mod published;
mod settings;

pub use climb::FoundLabyrinth;
pub use grid::Labyrinth;
pub use settings::{LabyrinthMethod, LabyrinthSettings};
