//! The island model: whole runs of a recipe side by side, which pass their best trees around a ring.
//!
//! Islands advance in *epochs*: a few generations in which none needs anything from another. The first
//! process runs the evolution, owns its folder and holds some of the islands. Under MPI, each other process is
//! a worker that holds some more. An island makes the same generations wherever it is, and however they are
//! cut into epochs.

#![cfg_attr(not(feature = "mpi"), allow(dead_code))]

mod local;
mod model;
mod worker;

pub(crate) use model::IslandModel;
#[cfg(feature = "mpi")]
pub(crate) use model::Traffic;
#[cfg(feature = "mpi")]
pub(crate) use worker::{Link, serve, stop_workers};
