//! The tests of the library and the command, as one binary so that they link once.

mod common;

mod command;
mod evolution;
mod exports;
mod guard;
mod map_faults;
mod map_formats;
mod programs;
mod searches;
mod shared;
mod solvers;
mod studies;
mod walks;
