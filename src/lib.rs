//! Hampton evolves small, readable agents for grids, by genetic programming. A [`Program`] is a tree of yes/no
//! senses, moves and turns. It sees only the cells near it, and crosses weighted grids that it has never seen.
//!
//! ```
//! use hampton::{Family, NamedProgram, Rules, Size};
//!
//! let champion = NamedProgram::shipped("navigator")?;
//! let case = Family::Caves.generate(Size::DEFAULT, 7);
//! let walk = champion.program.walk(&case, Rules::default());
//! assert!(walk.arrived());
//! # Ok::<(), hampton::Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | move a unit in a game, a turn at a time | [`Agent`] |
//! | evolve a program | [`Evolution`], [`Settings`] |
//! | evolve with your own fitness, selection, operators or cases | [`Parts`] |
//! | evolve for a problem of your own | [`Task`] |
//! | run many seeds of several variants | [`Experiment`] |
//! | walk many programs on many cases, for a search of your own | [`Cases`], [`Walks`] |
//! | trade figures off, or find programs of many styles | [`Settings::objectives`], [`Archive`] |
//! | add senses and terrain of your own | [`Words`] |
//! | read or generate maps | [`Reader`], [`Generator`] |
//! | compare programs and solvers, or add your own | [`Comparison`], [`Pathfinder`] |
//! | check every start and goal | [`Verification`] |
//! | export source code | [`NamedProgram::to_source`] |
//!
//! The library never prints, exits or handles signals. The default features `cli` and `workbench` add the
//! command and its page, and `pictures` adds `Picture`; a game needs none of them.

// What only the command or the page uses is unused without them, and the linker leaves it out.
#![cfg_attr(not(feature = "workbench"), allow(dead_code, unused_imports))]

// Each module imports only from those before it.
mod error;

mod names;

pub mod limits;

mod command_line;
mod files;
mod seed;

mod map;

mod program;

mod walk;

mod task;

mod export;
mod search;

mod gp;
mod labyrinth;
mod solve;

mod study;

#[cfg(feature = "pictures")]
mod picture;

mod run;

mod experiment;

#[cfg(any(feature = "cli", feature = "python"))]
mod target;
mod threads;

#[cfg(feature = "python")]
mod python;

#[cfg(feature = "workbench")]
mod workbench;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use error::{Error, ErrorKind, Result};
pub use experiment::{Experiment, ExperimentResults, VariantSummary};
pub use export::{Language, SourceOptions};
pub use gp::{
    Archive, Axis, CaseSource, Draw, Elite, Evolved, Fitness, FitnessFunction, FrontMember, Member, Operator,
    OperatorWeights, Parts, Population, PrimitiveSet, Recipe, Selection, SelectionScheme, Set, Settings, Variation,
};
pub use labyrinth::{FoundLabyrinth, Labyrinth, LabyrinthMethod, LabyrinthSettings};
pub use map::{
    Case, Cell, Family, Format, Generator, Heading, Legend, Level, Map, Movement, Position, Reader, Rules, Size,
};
#[cfg(feature = "pictures")]
pub use picture::Picture;
pub use program::{Action, Dial, GameAction, NamedProgram, Node, Origin, Program, Scores, Sense, Senses, Words};
pub use run::{Evolution, RunFolder};
pub use search::{
    ArchiveScores, Control, History, Method, Progress, Sample, Statistics, Stopped, hypervolume, pareto_ranks,
};
pub use seed::{ENGINE_VERSION, Stream};
pub use solve::{Solution, Solver, SolverSettings};
pub use study::{
    Comparison, Difference, Explanation, Finding, Grouping, HardestMap, HardestSearch, Pathfinder, Report, Standing,
    Verdict, Verification, Walker,
};
pub use task::{BuiltInTask, Cases, Game, Task, WalkSummary, Walks};
pub use walk::{Agent, Event, Look, Move, Outcome, Step, Trace, Walk, World};
