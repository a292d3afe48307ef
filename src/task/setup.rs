//! Where a game's agents start, and where they are going.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::Game;
use crate::map::{Algorithm, Case, Planner, Position, Rules};
use crate::seed::{self, Purpose, Random, pick};

/// A target tries this many cells for its next errand. If it can reach none, it stays where it is.
const TRIES: usize = 64;

/// One game, ready for any players.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    /// Each agent's start and goal. The first has the case's own. In a chase, the goal is where the target starts.
    pub cases: Vec<Case>,
    pub rules: Rules,
    pub turns: u32,
    /// In a chase, the target's cell before the first turn and after each one; otherwise empty.
    pub route: Vec<Position>,
}

impl Setup {
    /// A crowd fills at most half of the cells that it can reach, so there may be fewer agents than the game has.
    pub fn new(game: Game, case: &Case, rules: Rules) -> Self {
        let ends = [case.start, case.goal].map(|end| case.map.index(end) as u64);
        let random = &mut seed::stream(game.seed, Purpose::Game, &ends);
        let turns = game.turns(rules, &case.map);
        let route = if game.is_chase() { route(case, rules, game.target_speed, turns, random) } else { Vec::new() };
        let others = if game.crowd > 1 { others(game, case, rules, random) } else { Vec::new() };
        Self { cases: [vec![case.clone()], others].concat(), rules, turns, route }
    }
}

/// The target takes the fewest moves to one random cell after another.
fn route(case: &Case, rules: Rules, speed: f64, turns: u32, random: &mut Random) -> Vec<Position> {
    let (map, moves_after) = (&case.map, |turn: u32| (f64::from(turn) * speed) as usize);
    let mut path = vec![case.goal];
    while let Some(&here) = path.last().filter(|_| path.len() <= moves_after(turns)) {
        let mut anywhere =
            || Position::new(random.random_range(0..map.width() as i32), random.random_range(0..map.height() as i32));
        let open = std::iter::repeat_with(&mut anywhere).take(map.size().cells() * TRIES).filter(|&at| map.is_open(at));
        let plan = |to| Planner::with(|planner| planner.route(&case.between(here, to), rules, Algorithm::BreadthFirst));
        let Some((errand, _)) = open.take(TRIES).filter(|&to| to != here).find_map(plan) else { break };
        path.extend(&errand[1..]);
    }
    (0..=turns).map(|turn| path[moves_after(turn).min(path.len() - 1)]).collect()
}

/// The agents after the first. No two start on one cell, and none starts beside the target.
fn others(game: Game, case: &Case, rules: Rules, random: &mut Random) -> Vec<Case> {
    let (map, movement) = (&case.map, rules.movement());
    let cells: Vec<Position> = Planner::with(|planner| {
        planner.flood_moves(map, case.goal, movement.connectivity());
        map.positions().filter(|&at| planner.moves_to(map, at).is_some()).collect()
    });
    let is_free = |at: &Position| *at != case.start && !(game.is_chase() && movement.is_beside(*at, case.goal));
    let mut free: Vec<Position> = cells.iter().copied().filter(is_free).collect();
    let (starts, _) = free.partial_shuffle(random, game.crowd.min(cells.len() / 2).saturating_sub(1));
    starts
        .iter()
        .map(|&start| case.between(start, if game.is_chase() { case.goal } else { *pick(&cells, random) }))
        .collect()
}
