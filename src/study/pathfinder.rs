//! Whatever can cross a map: a program, a solver, or a user's own algorithm.

use std::sync::Arc;

use crate::error::{Error, Result};
use crate::map::{Case, Movement, Position, Rules, Terrain};
use crate::program::{NamedProgram, Program, Reads};
use crate::search::Control;
use crate::solve::{Solver, SolverSettings};
use crate::task::{BuiltInTask, Finish, Game, Setup};
use crate::walk::{Trace, Walk};

/// What a program with no route knows.
const IN_SIGHT: &str = "cells in sight";

/// An algorithm of your own, to put in a [`Comparison`](crate::Comparison) through [`Walker::custom`].
pub trait Pathfinder: Send + Sync {
    /// Crosses the map. [`Walk::along`] turns a path into a walk.
    ///
    /// # Errors
    ///
    /// If the path is not legal.
    fn walk(&self, case: &Case, rules: Rules) -> Result<Walk>;

    /// What it knows of the map, in a few words.
    fn knows(&self) -> &'static str {
        "unstated"
    }

    /// What it keeps as it goes, in a few words.
    fn memory(&self) -> &'static str {
        "unstated"
    }
}

/// Whatever chooses each step of a game from outside the crate.
pub(crate) trait Policy: Send + Sync {
    fn play(&self, setup: &Setup) -> Result<(Vec<Finish>, Vec<Walk>)>;
}

/// A named entrant of a comparison or a search.
#[derive(Clone)]
pub struct Walker {
    name: String,
    kind: Kind,
}

#[derive(Clone)]
enum Kind {
    Program {
        program: Program,
        guarded: bool,
    },
    Solver(Solver, SolverSettings),
    Custom(Arc<dyn Pathfinder>),
    #[cfg_attr(not(feature = "python"), expect(dead_code, reason = "only Python has policies"))]
    Policy(Arc<dyn Policy>),
}

impl Walker {
    /// A program, with or without the guard.
    pub fn program(named: &NamedProgram, guarded: bool) -> Self {
        Self { name: named.name.clone(), kind: Kind::Program { program: named.program.clone(), guarded } }
    }

    /// A solver, which walks as [`Solver::solve`] does.
    pub fn solver(solver: Solver, settings: &SolverSettings) -> Self {
        Self { name: solver.to_string(), kind: Kind::Solver(solver, settings.clone()) }
    }

    /// Your own algorithm.
    pub fn custom(name: &str, pathfinder: impl Pathfinder + 'static) -> Self {
        Self { name: name.to_owned(), kind: Kind::Custom(Arc::new(pathfinder)) }
    }

    #[cfg(feature = "python")]
    pub(crate) fn policy(name: &str, policy: impl Policy + 'static) -> Self {
        Self { name: name.to_owned(), kind: Kind::Policy(Arc::new(policy)) }
    }

    /// What tables call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Crosses one case.
    ///
    /// # Errors
    ///
    /// If a solver's settings are outside their limits, or a custom path is not legal.
    pub fn walk(&self, case: &Case, rules: Rules) -> Result<Walk> {
        self.walk_and_memory(case, rules).map(|(walk, _)| walk)
    }

    /// The walk, and the cells that a solver or a route remembered.
    pub(super) fn walk_and_memory(&self, case: &Case, rules: Rules) -> Result<(Walk, Option<usize>)> {
        match &self.kind {
            Kind::Program { program, guarded } => {
                let mut trace = Trace::new(program, case, rules).guarded_if(*guarded);
                Ok((trace.walk_on(), Some(trace.agent().cells_remembered())))
            }
            Kind::Solver(solver, settings) => {
                let solution = solver.solve(case, rules, settings, &mut Control::default())?;
                Ok((solution.walk, Some(solution.cells_remembered)))
            }
            Kind::Custom(pathfinder) => Ok((pathfinder.walk(case, rules)?, None)),
            Kind::Policy(policy) => {
                Ok((policy.play(&Setup::new(Game::LONE_WALK, case, rules))?.1.swap_remove(0), None))
            }
        }
    }

    /// Plays one game, of a task that it can play. `watch` sees the agents and a target at first and after each turn.
    pub(crate) fn play(&self, setup: &Setup, watch: impl FnMut(&[Finish], Position)) -> Result<Vec<Finish>> {
        match &self.kind {
            Kind::Program { program, guarded } => {
                Ok(setup.play(&mut setup.units(program, *guarded), setup.turns, watch))
            }
            Kind::Solver(solver, settings) => Ok(setup.play(&mut solver.players(setup, settings)?, setup.turns, watch)),
            Kind::Custom(_) => self.check_plays(BuiltInTask::Walk).map(|()| Vec::new()),
            Kind::Policy(policy) => Ok(policy.play(setup)?.0),
        }
    }

    /// Refuses a walker that cannot play a task in turns.
    pub(crate) fn check_plays(&self, task: BuiltInTask) -> Result<()> {
        match &self.kind {
            Kind::Program { program, .. } => task.check_words(&self.name, program),
            Kind::Solver(solver, _) => solver.check_plays(task),
            Kind::Policy(_) => Ok(()),
            Kind::Custom(_) => {
                Err(Error::input(format!("{} gives whole paths, so it cannot play in turns", self.name)))
            }
        }
    }

    /// The rules, with the movement that all these walkers have under them.
    pub(crate) fn rules_for(walkers: &[Self], rules: Rules) -> Result<Rules> {
        let programs: Vec<(&str, &Program)> =
            walkers.iter().filter_map(|walker| Some((walker.name(), walker.as_program()?))).collect();
        rules.for_programs(&programs)
    }

    pub(super) fn as_program(&self) -> Option<&Program> {
        if let Kind::Program { program, .. } = &self.kind { Some(program) } else { None }
    }

    /// The kinds of terrain that it defines.
    pub(super) fn terrain(&self) -> Terrain {
        if let Kind::Program { program, .. } = &self.kind { program.terrain().clone() } else { Terrain::default() }
    }

    /// The walker with these prices in the place of its own, for the kinds that both have.
    pub(crate) fn under(&self, terrain: &Terrain) -> Self {
        let mut walker = self.clone();
        if let Kind::Program { program, .. } = &mut walker.kind {
            *program = program.under(terrain);
        }
        walker
    }

    /// The program, if the fast evaluator can run this walker.
    pub(super) fn unguarded_program(&self) -> Option<&Program> {
        if let Kind::Program { program, guarded: false } = &self.kind { Some(program) } else { None }
    }

    pub(super) fn is_custom(&self) -> bool {
        matches!(self.kind, Kind::Custom(_) | Kind::Policy(_))
    }

    pub(super) fn is_guarded(&self) -> bool {
        matches!(self.kind, Kind::Program { guarded: true, .. })
    }

    /// What it knows, and what it remembers.
    pub(super) fn abilities(&self, movement: Movement, task: BuiltInTask) -> (&'static str, &'static str) {
        match &self.kind {
            Kind::Program { program, guarded } => {
                // The guard keeps a record.
                let knows = if program.has_routes() { Solver::FogAStar.knows(movement) } else { IN_SIGHT };
                (knows, (program.reads() | if *guarded { Reads::RECORD } else { Reads::NOTHING }).memory())
            }
            // With no target, it heads for the nearest food or unseen cell that it knows of.
            Kind::Solver(Solver::Greedy, _) if !task.has_target() => {
                (Solver::NearestUnseen.knows(movement), Solver::NearestUnseen.memory())
            }
            Kind::Solver(solver, _) => (solver.knows(movement), solver.memory()),
            Kind::Custom(pathfinder) => (pathfinder.knows(), pathfinder.memory()),
            Kind::Policy(_) => (Solver::FogAStar.knows(movement), "unstated"),
        }
    }
}

impl std::fmt::Debug for Walker {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Walker").field(&self.name).finish()
    }
}
