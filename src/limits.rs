//! The largest inputs that the crate takes. Anything past one is refused before memory is taken.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::error::{Error, Result};

/// Cells along one side of a map.
pub const MAP_SIDE: usize = 4096;
/// Bytes in one file.
pub const FILE_BYTES: u64 = 64 << 20;
/// Nodes in a program.
pub const PROGRAM_NODES: usize = 10_000;
/// Levels in a program.
pub const PROGRAM_LEVELS: usize = 1000;
/// Cells from the agent, ahead or to the side, that a sense can look.
pub const SENSE_REACH: usize = 8;
/// Levels in the definition of a sense, with those of the senses that it names.
pub const SENSE_LEVELS: usize = 32;
/// Tests in the definition of a sense, with those of the senses that it names.
pub const SENSE_TESTS: usize = 1000;
/// Senses that one file defines.
pub const SENSES: usize = 1000;
/// Numbers and operations in one formula of a route.
pub const FORMULA_TERMS: usize = 127;
/// Cells from an agent or a solver that it can see.
pub const VIEW: usize = 100;
/// Cells that an agent or a solver expands in one turn.
pub const LOOKAHEAD: usize = 10_000;
/// Cells that an agent can be told to remember.
pub const MEMORY: usize = 1_000_000;
/// Kinds of terrain that one file defines.
pub const KINDS: usize = 100;
/// Moves in a walk. The default for the largest map fits, and so does its cost on plain ground in 31 bits.
pub const MAX_MOVES: u64 = 200_000_000;
/// The price of a quarter turn. The dearest shortest path on the largest map then fits 32 bits.
pub const TURN_COST: u32 = 100;
/// Actions or game turns for which the guard waits.
pub const GUARD_PATIENCE: u32 = 1_000_000;
/// Programs in one exported file.
pub const EXPORTED_PROGRAMS: usize = 100;
/// Turns or actions in a game that does not end by itself, such as a chase.
pub const CHASE_TURNS: u64 = 100_000;
/// Agents in a crowd.
pub const CROWD: usize = 10_000;
/// Members of a population.
pub const POPULATION: usize = 100_000;
/// Trees in all the populations of one evolution.
pub const TREES: usize = 1 << 22;
/// Cases that a command draws or generates for one purpose.
pub const CASES: usize = 100_000;
/// Cells in all the maps of one evolution or generated set.
pub const TOTAL_CELLS: usize = 64 << 20;
/// Generations, epochs, rounds or iterations of a search.
pub const STEPS: u64 = 1_000_000_000_000;
/// Walkers × cases in one comparison.
pub const COMPARED_WALKS: usize = 1 << 25;
/// The weight of an operator.
pub const WEIGHT: f64 = 1000.0;
/// Runs in one experiment.
pub const RUNS: usize = 10_000;
/// Variants in one experiment.
pub const VARIANTS: usize = 200;
/// Worker threads.
pub const THREADS: usize = 1024;
/// The objectives of one evolution, or its behaviours and its quality.
pub const OBJECTIVES: usize = 6;
/// The cells of an archive.
pub const ARCHIVE_CELLS: usize = 10_000;

/// Refuses a size that has no room for both ends.
pub(crate) fn check_two_cells(cells: usize) -> Result<()> {
    if cells >= 2 {
        return Ok(());
    }
    Err(Error::input("a map of one cell has no room for a start and a goal").with_help("give a larger size"))
}

/// Refuses a setting outside its range, by name.
pub(crate) fn check<T: PartialOrd + Display + Copy>(name: &str, value: T, range: RangeInclusive<T>) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(Error::input(format!("{name} is {value}, outside its limits")).with_help(format!(
        "give {name} a value from {} to {}",
        range.start(),
        range.end()
    )))
}
