//! Hampton evolves pathfinders by genetic programming. A [`Program`] is a small tree of yes/no senses
//! and move/turn actions. It sees only the cells near it, and crosses weighted grids that it has never
//! seen.
//!
//! ```
//! use hampton::{Family, NamedProgram, Rules, Size};
//!
//! let champion = NamedProgram::shipped("tracker")?;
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
//! | walk many programs on many cases, for a search of your own | [`Walks`] |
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
pub use export::{Language, SourceOptions};
pub use gp::{
    CaseSource, Draw, Evolved, Fitness, FitnessFunction, FrontMember, Member, Operator, OperatorWeights, Parts,
    Population, PrimitiveSet, Recipe, Selection, SelectionScheme, Set, Settings, Variation,
};
pub use labyrinth::{FoundLabyrinth, Labyrinth, LabyrinthMethod, LabyrinthSettings};
pub use map::{
    Case, Cell, Family, Format, Generator, Heading, Legend, Level, Map, Movement, Position, Reader, Rules, Size,
};
#[cfg(feature = "pictures")]
pub use picture::Picture;
pub use program::{Action, Dial, NamedProgram, Node, Origin, Program, Scores, Sense, Senses, Words};
pub use run::{Evolution, RunFolder};
pub use search::{Control, History, Method, Progress, Sample, Statistics, Stopped};
pub use seed::{ENGINE_VERSION, Stream};
pub use solve::{Solution, Solver, SolverSettings};
pub use study::{
    Comparison, Difference, Explanation, Finding, Grouping, HardestMap, HardestSearch, Pathfinder, Report, Standing,
    Verdict, Verification, Walker,
};
pub use task::{Game, Task, WalkSummary, Walks};
pub use walk::{Agent, Event, Move, Outcome, Step, Trace, Walk, World};
