//! Whole walks and races.

use serde::Deserialize;
use serde_json::{Value, json};

use super::download;
use super::drawing::Drawing;
use super::programs::{Editable, outline};
use crate::error::Result;
use crate::limits;
use crate::map::{Case, Position, Rules, Terrain, efficiency};
use crate::picture::Picture;
use crate::program::NamedProgram;
use crate::search::Control;
use crate::solve::{Solver, SolverSettings};
use crate::walk::{Trace, Walk};

/// There are this many colours to tell them apart by.
const MOST_RACERS: usize = 7;

/// A program on a map.
#[derive(Deserialize)]
pub(super) struct Task {
    pub drawing: Drawing,
    pub program: Editable,
    pub guard: bool,
}

impl Task {
    /// The program, and the drawing under its prices.
    pub fn read(&self) -> Result<(NamedProgram, Case)> {
        let named = self.program.program()?;
        self.drawing.case_under(named.program.terrain()).map(|case| (named, case))
    }
}

/// A path as a letter for each move, which is a tenth of the size of its positions.
pub(super) fn letters(path: &[Position]) -> String {
    path.windows(2).filter_map(|step| step[0].heading_to(step[1])).map(|way| b"ESWN"[way as usize] as char).collect()
}

fn describe(name: &str, case: &Case, walk: &Walk, optimum: Option<u64>) -> Value {
    json!({
        "name": name, "outcome": walk.outcome, "moves": walk.moves, "turns": walk.turns, "cost": walk.cost,
        "takeovers": walk.takeovers, "optimum": optimum, "start": case.start, "path": letters(&walk.path),
        "efficiency": optimum.filter(|_| walk.arrived()).map(|optimum| efficiency(optimum as f64, walk.unrounded_cost())),
    })
}

pub(super) fn walk(task: &Task) -> Result<Value> {
    let ((named, case), rules) = (task.read()?, Rules::default());
    let trace = Trace::new(&named.program, &case, rules).guarded_if(task.guard);
    let mut answer = describe(&named.name, &case, &trace.clone().finish(), case.optimum(rules));
    (answer["actions"], answer["outline"]) = (trace.count().into(), outline(&named.program).into());
    Ok(answer)
}

#[derive(Deserialize)]
pub(super) struct Race {
    drawing: Drawing,
    programs: Vec<Editable>,
    solvers: Vec<Solver>,
    guard: bool,
}

impl Race {
    /// The drawing under the one set of prices that all racers are judged by, as in a comparison.
    fn case(&self) -> Result<Case> {
        let join = |terrain: Terrain, text: &Editable| terrain.joined(text.program()?.program.terrain());
        self.drawing.case_under(&self.programs.iter().try_fold(Terrain::default(), join)?)
    }

    fn run(&self, case: &Case) -> Result<Vec<(String, Walk)>> {
        limits::check("the number of racers", self.programs.len() + self.solvers.len(), 1..=MOST_RACERS)?;
        let program = |text: &Editable| {
            let NamedProgram { name, program, .. } = text.program()?;
            Ok((
                name,
                Trace::new(&program.with_terrain(case.map.terrain()), case, Rules::default())
                    .guarded_if(self.guard)
                    .finish(),
            ))
        };
        let solver = |solver: &Solver| {
            Ok((
                solver.to_string(),
                solver.solve(case, Rules::default(), &SolverSettings::default(), &mut Control::default())?.walk,
            ))
        };
        self.programs.iter().map(program).chain(self.solvers.iter().map(solver)).collect()
    }
}

pub(super) fn race(race: &Race) -> Result<Value> {
    let case = race.case()?;
    let optimum = case.optimum(Rules::default());
    let racer = |(name, walk): &(String, Walk)| {
        let mut racer = describe(name, &case, walk, optimum);
        // The race's clock is the cost.
        racer["prices"] = walk.path[1..].iter().map(|&at| case.map.cell(at).price()).collect();
        racer
    };
    Ok(json!({ "racers": race.run(&case)?.iter().map(racer).collect::<Vec<_>>() }))
}

pub(super) fn animation(race: &Race) -> Result<Value> {
    let case = race.case()?;
    let walks = race.run(&case)?;
    let named: Vec<(&str, &Walk)> = walks.iter().map(|(name, walk)| (name.as_str(), walk)).collect();
    Ok(download(if named.len() == 1 { "walk.gif" } else { "race.gif" }, &Picture::animate(&case, &named)?, &[]))
}
