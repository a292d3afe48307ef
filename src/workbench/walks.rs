//! Whole walks and races.

use serde::Deserialize;
use serde_json::{Value, json};

use super::course::Course;
use super::download;
use super::drawing::Drawing;
use super::programs::{Editable, outline};
use super::world::World;
use crate::error::Result;
use crate::limits;
use crate::map::{Case, Position, Printed, Way};
use crate::picture::Picture;
use crate::program::{NamedProgram, Route, RouteName};
use crate::solve::{Solver, SolverSettings};
use crate::study::Walker;
use crate::walk::{Trace, Walk};

/// There are this many colours to tell them apart by.
pub(super) const MOST_RACERS: usize = 7;
/// The page marks the guard's turns on a bar of this many stretches.
const SCRUBBER_STRETCHES: usize = 400;

/// A program on a map.
#[derive(Deserialize)]
pub(super) struct Task {
    drawing: Drawing,
    program: Editable,
    pub guard: bool,
    #[serde(flatten)]
    world: World,
}

impl Task {
    /// It has one program.
    pub fn course(&self) -> Result<Course> {
        Course::new(&self.world, &self.drawing, std::slice::from_ref(&self.program))
    }
}

fn ways(path: &[Position]) -> impl Iterator<Item = (Way, Position)> {
    path.windows(2).filter_map(|step| Some((Way::between(step[0], step[1])?, step[1])))
}

/// A path as a letter for each move, which is a tenth of the size of its positions. A small letter is the diagonal
/// an eighth of a turn clockwise from its capital.
pub(super) fn letters(path: &[Position]) -> String {
    ways(path).map(|(way, _)| b"EeSsWwNn"[way.index()] as char).collect()
}

fn describe(name: &str, case: &Case, walk: &Walk, optimum: Option<f64>) -> Value {
    json!({
        "name": name, "outcome": walk.outcome, "moves": walk.moves, "turns": walk.turns, "cost": Printed(walk.cost),
        "takeovers": walk.takeovers, "optimum": optimum.map(Printed), "start": case.start, "path": letters(&walk.path),
        "efficiency": optimum.filter(|_| walk.arrived()).map(|optimum| walk.efficiency(optimum)),
    })
}

pub(super) fn walk(task: &Task) -> Result<Value> {
    let Course { programs, case, rules, mut notes } = task.course()?;
    let NamedProgram { name, program, .. } = &programs[0];
    if let Some(own) = task.program.task.filter(|own| !own.is_journey()) {
        notes.push(format!("{name} was evolved for the task {own}, and here it is asked to walk to G"));
    }
    let trace = Trace::new(program, &case, rules).guarded_if(task.guard);
    let mut answer = describe(name, &case, &trace.clone().finish(), case.optimum(rules));
    let is_guards: Vec<bool> = trace.map(|event| event.node.is_none()).collect();
    let stretches = is_guards.chunks(is_guards.len().div_ceil(SCRUBBER_STRETCHES).max(1));
    answer["guarded"] = stretches.map(|stretch| stretch.contains(&true)).collect();
    answer["actions"] = is_guards.len().into();
    answer["outline"] = outline(program).into();
    answer["notes"] = notes.into();
    let route = |(name, route): (RouteName, &Route)| json!({ "name": name.to_string(), "cost": route.cost.to_string(), "guess": route.guess.to_string() });
    answer["routes"] = program.routes().defined().map(route).collect();
    answer["dials"] = json!(program.dials());
    Ok(answer)
}

#[derive(Deserialize)]
pub(super) struct Race {
    drawing: Drawing,
    programs: Vec<Editable>,
    solvers: Vec<Solver>,
    guard: bool,
    #[serde(flatten)]
    world: World,
}

impl Race {
    fn run(&self) -> Result<(Course, Vec<(String, Walk)>)> {
        limits::check("the number of racers", self.programs.len() + self.solvers.len(), 1..=MOST_RACERS)?;
        let course = Course::new(&self.world, &self.drawing, &self.programs)?;
        let programs = course.programs.iter().map(|named| Walker::program(named, self.guard));
        let solvers = self.solvers.iter().map(|&solver| Walker::solver(solver, &SolverSettings::default()));
        let walk = |walker: Walker| Ok((walker.name().to_owned(), walker.walk(&course.case, course.rules)?));
        let walks = programs.chain(solvers).map(walk).collect::<Result<_>>()?;
        Ok((course, walks))
    }
}

pub(super) fn race(race: &Race) -> Result<Value> {
    let (Course { case, rules, mut notes, .. }, walks) = race.run()?;
    notes.extend(race.solvers.iter().filter_map(|solver| solver.note_on(rules.movement())));
    let optimum = case.optimum(rules);
    let racer = |(name, walk): &(String, Walk)| {
        let mut racer = describe(name, &case, walk, optimum);
        // The race's clock is the cost.
        let price =
            |(way, at)| json!(Printed(rules.movement().cost(way, case.map.cell(at).price().unwrap_or(0)).value()));
        racer["prices"] = ways(&walk.path).map(price).collect();
        racer
    };
    Ok(json!({ "racers": walks.iter().map(racer).collect::<Vec<_>>(), "notes": notes }))
}

pub(super) fn animation(race: &Race) -> Result<Value> {
    let (Course { case, .. }, walks) = race.run()?;
    let named: Vec<(&str, &Walk)> = walks.iter().map(|(name, walk)| (name.as_str(), walk)).collect();
    Ok(download(if named.len() == 1 { "walk.gif" } else { "race.gif" }, &Picture::animate(&case, &named)?, &[]))
}
