//! The figures by which programs can be told apart. That of a program is the mean over its walks.

use super::{BuiltInTask, WalkSummary};
use crate::error::Result;
use crate::map::{Cell, Terrain};
use crate::names::{self, named_enum};
use crate::program::Program;
use crate::walk::Look;

named_enum! {
    /// `docs/characters.md` says what each is.
    pub(crate) enum Measure as "figure" {
        Efficiency = "efficiency",
        Arrival = "arrival",
        Nodes = "nodes",
        Turns = "turns",
        Reversals = "reversals",
        Revisits = "revisits",
        Walls = "walls",
        Waits = "waits",
        Detour = "detour",
        Work = "work",
        Moves = "moves",
        Cost = "cost",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Figure {
    Measure(Measure),
    /// The share of its moves that enter cells of this kind.
    Kind(Cell),
    /// One of the numbers that the run's fitness gives each walk, from 0.
    Column(usize),
}

impl Figure {
    /// Every figure of a task, by name. `None` stands for a user's task, which has no walks on maps.
    pub fn all(task: Option<BuiltInTask>, terrain: &Terrain) -> Vec<(String, Self)> {
        let is_had = |&(_, figure): &(String, Self)| match task {
            Some(task) => task.is_journey() || figure != Self::Measure(Measure::Detour),
            None => !figure.is_of_path(),
        };
        let measures = Measure::ALL.iter().map(|&measure| (measure.to_string(), Self::Measure(measure)));
        let kinds = terrain.kinds().map(|kind| (kind.name.to_string(), Self::Kind(kind.cell)));
        measures.chain(kinds).filter(is_had).collect()
    }

    /// One of some figures, with its name as they spell it.
    pub fn find(name: &str, known: &[(String, Self)]) -> Result<(String, Self)> {
        let found = known.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
        found.cloned().ok_or_else(|| names::not_among("figure", name, known.iter().map(|(name, _)| name.as_str())))
    }

    /// Whether it says how an agent walks, and so needs the walk's `Look` and its exact end.
    pub fn is_of_path(self) -> bool {
        !matches!(self, Self::Measure(Measure::Efficiency | Measure::Arrival | Measure::Nodes) | Self::Column(_))
    }

    pub fn is_better_higher(self) -> bool {
        matches!(self, Self::Measure(Measure::Efficiency | Measure::Arrival))
    }

    /// About the largest value of a program that is any good.
    pub fn usual_limit(self) -> f64 {
        match self {
            Self::Measure(Measure::Turns) => 2.0,
            Self::Measure(Measure::Nodes | Measure::Work) => 100.0,
            Self::Measure(Measure::Detour) => 200.0,
            Self::Measure(Measure::Moves) => 500.0,
            Self::Measure(Measure::Cost) => 1000.0,
            _ => 1.0,
        }
    }

    /// Its value for one walk, to which the fitness gave `columns`.
    pub fn of(self, program: &Program, walk: &WalkSummary, look: &Look, columns: &[f64]) -> f64 {
        let for_each_move = |count: u64| count as f64 / walk.moves.max(1) as f64;
        let for_each_turn = |count: u64| count as f64 / walk.game_turns.max(1) as f64;
        match self {
            Self::Column(column) => columns[column],
            Self::Kind(cell) => for_each_move(look.entered(cell)),
            Self::Measure(Measure::Efficiency) => walk.efficiency,
            Self::Measure(Measure::Arrival) => walk.arrived().into(),
            Self::Measure(Measure::Nodes) => program.size() as f64,
            Self::Measure(Measure::Turns) => for_each_move(walk.turns),
            Self::Measure(Measure::Reversals) => for_each_move(look.reversals),
            Self::Measure(Measure::Revisits) => for_each_move(look.revisits),
            Self::Measure(Measure::Walls) => for_each_move(look.along_walls),
            Self::Measure(Measure::Waits) => for_each_turn(walk.game_turns - walk.moves),
            Self::Measure(Measure::Detour) => look.detour as f64,
            Self::Measure(Measure::Work) => for_each_turn(walk.game_turns + walk.turns + look.expanded),
            Self::Measure(Measure::Moves) => walk.moves as f64,
            Self::Measure(Measure::Cost) => walk.cost,
        }
    }
}
