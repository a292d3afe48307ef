//! A map as a file gives it: with whatever start, goals and cases the file names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::ends::End;
use super::{Case, Map, Movement, Planner, Position, Regions, Rules, Terrain};
use crate::error::{Error, Note, Result};
use crate::seed::{Random, pick};

/// A map with the ends that its file gave, if any. [`Reader`](crate::Reader) makes these.
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) name: Arc<str>,
    /// The map's own file, even when a `.scen` led to it.
    pub(crate) file: Option<PathBuf>,
    pub(crate) map: Arc<Map>,
    pub(crate) start: Option<Position>,
    pub(crate) goals: Vec<Position>,
    /// The rows of a `.scen` file. They take the place of the map's own ends.
    pub(crate) listed: Vec<(Position, Position)>,
    /// The ends that the file gives badly, each with what is wrong. Only a reader that keeps bad ends leaves any.
    pub(crate) bad_ends: Vec<(End, Error)>,
}

impl Level {
    /// A level with no start or goal.
    pub fn new(name: &str, map: Map) -> Self {
        let (goals, listed, bad_ends) = Default::default();
        Self { name: name.into(), file: None, map: Arc::new(map), start: None, goals, listed, bad_ends }
    }

    /// The name of the map's file, or the name that it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The map.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// One case. An end that is `None` is the file's own (the first row of a `.scen`), or else its corner: the start top
    /// left, the goal bottom right. Where that corner is the other end or has no route to it, it is the cell furthest
    /// from the other end. Of several goals, the cheapest is taken.
    ///
    /// # Errors
    ///
    /// If an end, or the corner for one, is on a wall or off the map.
    pub fn case(&self, start: Option<Position>, goal: Option<Position>, rules: Rules) -> Result<Case> {
        self.announced_case([start, goal], rules, false).map(|(case, _)| case)
    }

    /// As [`case`](Self::case), with a note on any end that it had to choose. It chooses one for a corner that is a wall
    /// only if it `avoids_walls`.
    pub(crate) fn announced_case(
        &self,
        given: [Option<Position>; 2],
        rules: Rules,
        avoids_walls: bool,
    ) -> Result<(Case, Option<Note>)> {
        let map = &*self.map;
        let movement = rules.movement();
        let file = self.file.as_deref().unwrap_or(Path::new(&*self.name));
        if let Some((_, error)) = self.bad_ends.iter().find(|(end, _)| given[*end as usize].is_none()) {
            return Err(error.clone().in_file(file));
        }
        let (listed_start, listed_goal) = self.listed.first().copied().unzip();
        let (known_start, goal) = (given[0].or(listed_start).or(self.start), given[1].or(listed_goal));
        let goals = goal.map_or_else(|| self.goals.clone(), |goal| vec![goal]);
        for (end, at) in End::BOTH.into_iter().zip([known_start, goal]) {
            at.map_or(Ok(()), |at| end.check(map, at)).map_err(|error| error.in_file(file))?;
        }
        let chosen = |end: End, choice: Option<Position>, others: &[Position]| {
            let (name, corner) = (end.name(), end.corner(map));
            let problem = match choice {
                Some(at) if avoids_walls || map.is_open(corner) => return Ok(at),
                _ if !map.is_open(corner) => "is on a wall",
                _ if others.contains(&corner) && map.size().cells() > 1 => "is the other end",
                _ => return Ok(corner),
            };
            let error = Error::input(format!("the map names no {name}, and its corner {corner} {problem}"))
                .with_help(format!("give the {name} as column, row, from 0 at the top left"));
            Err(choice.into_iter().fold(error, |error, at| error.suggesting(name, at)).in_file(file))
        };
        let start = match known_start {
            Some(start) => start,
            None if goals.is_empty() => chosen(End::Start, first_start(map, movement), &[])?,
            None => chosen(End::Start, away_from(End::Start, &goals, map, movement), &goals)?,
        };
        let goal = match goal.or_else(|| self.cheapest_goal(start, rules)) {
            Some(goal) => goal,
            None => chosen(End::Goal, away_from(End::Goal, &[start], map, movement), &[start])?,
        };
        let text = match (known_start.is_some(), !goals.is_empty()) {
            (true, true) => None,
            (true, false) => Some(format!("no goal, so that is {goal}")),
            (false, true) => Some(format!("no start, so that is {start}")),
            (false, false) => Some(format!("no start or goal, so they are {start} and {goal}")),
        };
        let case = Case { rows: self.scenario().filter(|_| given == [None; 2]), ..self.between(start, goal) };
        Ok((case, text.map(|text| format!("{}: the map names {text}", file.display()).into())))
    }

    /// Fails if the file gives an end badly.
    pub(crate) fn check_ends(&self) -> Result<()> {
        self.bad_ends.first().map_or(Ok(()), |(_, error)| Err(error.clone()))
    }

    /// The cases that the file spells out: a `.scen`'s rows, or a marked start and goal.
    pub fn given_cases(&self, rules: Rules) -> Vec<Case> {
        let marked = self.start.and_then(|start| Some((start, self.cheapest_goal(start, rules)?)));
        let ends = if self.listed.is_empty() { marked.as_slice() } else { &self.listed };
        let rows = self.scenario();
        ends.iter().map(|&(start, goal)| Case { rows: rows.clone(), ..self.between(start, goal) }).collect()
    }

    fn scenario(&self) -> Option<Arc<[(Position, Position)]>> {
        (self.listed.len() > 1).then(|| self.listed.as_slice().into())
    }

    /// The level with either or both of these ends in the place of its own.
    #[cfg(feature = "python")]
    pub(crate) fn with_ends(&self, start: Option<Position>, goal: Option<Position>) -> Result<Self> {
        let mut level = self.clone();
        if let Some(start) = start {
            End::Start.check(&self.map, start)?;
            (level.start, level.listed) = (Some(start), Vec::new());
        }
        if let Some(goal) = goal {
            End::Goal.check(&self.map, goal)?;
            (level.goals, level.listed) = (vec![goal], Vec::new());
        }
        Ok(level)
    }

    pub(crate) fn gives_cases(&self) -> bool {
        !self.listed.is_empty() || (self.start.is_some() && !self.goals.is_empty())
    }

    /// `count` cases that have a route, if the map has any. They keep an end that the file marks.
    pub(crate) fn drawn_cases(&self, count: usize, movement: Movement, random: &mut Random) -> Vec<Case> {
        let Some(marked) = self.start.or(self.goals.first().copied()) else {
            let regions = Regions::of(&self.map, movement);
            return (0..count)
                .map_while(|_| regions.draw(&self.map, random))
                .map(|(a, b)| self.between(a, b))
                .collect();
        };
        let mut planner = Planner::default();
        planner.flood_moves(&self.map, marked, movement.connectivity());
        let others: Vec<_> = self.map.positions().filter(|&at| planner.moves_to(&self.map, at) > Some(0)).collect();
        let draw = |_| match *pick(&others, random) {
            other if self.start.is_some() => self.between(marked, other),
            other => self.between(other, marked),
        };
        (0..if others.is_empty() { 0 } else { count }).map(draw).collect()
    }

    /// The level under other prices, without the ends that are then on a wall.
    pub(crate) fn priced(&self, terrain: &Terrain) -> Self {
        let mut level = Self { map: self.map.priced(terrain), ..self.clone() };
        level.start = level.start.filter(|&start| level.map.is_open(start));
        level.goals.retain(|&goal| level.map.is_open(goal));
        level.listed.retain(|&(start, goal)| level.map.is_open(start) && level.map.is_open(goal));
        level
    }

    /// Both ends must be open.
    pub(crate) fn between(&self, start: Position, goal: Position) -> Case {
        Case { group: self.name.clone(), map: self.map.clone(), start, goal, rows: None }
    }

    fn cheapest_goal(&self, start: Position, rules: Rules) -> Option<Position> {
        if self.goals.len() < 2 {
            return self.goals.first().copied();
        }
        let mut planner = Planner::default();
        planner.flood(&self.map, start, rules);
        self.goals
            .iter()
            .copied()
            .min_by_key(|&goal| planner.cost_to(&self.map, goal).map_or(u64::MAX, super::Cost::fixed))
    }
}

impl From<Case> for Level {
    fn from(Case { group, map, start, goal, .. }: Case) -> Self {
        Self {
            name: group,
            file: None,
            map,
            start: Some(start),
            goals: vec![goal],
            listed: Vec::new(),
            bad_ends: Vec::new(),
        }
    }
}

/// A place for an end that has a route to the first of the `others` and is none of them: its corner, or else the
/// cell furthest from that one.
fn away_from(end: End, others: &[Position], map: &Map, movement: Movement) -> Option<Position> {
    let mut planner = Planner::default();
    let corner = end.corner(map);
    planner.flood_moves(map, *others.first()?, movement.connectivity());
    let others: rustc_hash::FxHashSet<&Position> = others.iter().collect();
    let reached =
        map.open_positions().filter(|at| !others.contains(at)).filter_map(|at| Some((at, planner.moves_to(map, at)?)));
    reached.max_by_key(|&(at, moves)| (at == corner, moves)).map(|(at, _)| at)
}

/// A start for a map with no ends: its corner if that has a route to the other corner, or else the cell of the largest
/// region that is nearest to it.
fn first_start(map: &Map, movement: Movement) -> Option<Position> {
    let [start, goal] = End::BOTH.map(|end| end.corner(map));
    if map.is_open(start) && away_from(End::Goal, &[start], map, movement) == Some(goal) {
        return Some(start);
    }
    Regions::of(map, movement).largest(map).min_by_key(|at| (at.distance(start), at.y))
}
