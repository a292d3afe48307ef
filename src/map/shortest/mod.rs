//! Shortest paths with the whole map known: A*, Dijkstra and breadth-first search.
//!
//! Four-way prices are small whole numbers, which allows a much quicker queue. So there are two searches, and
//! the [`Planner`] picks the one for the movement.

mod diagonal;
mod planner;
mod straight;

pub(crate) use planner::{Algorithm, Planner};
