//! The loop that every walker with no map runs in.

use crate::map::{Case, Cell, Heading, Map, Position, Rules};
use crate::walk::Outcome;
use crate::walk::bug::Surroundings;

/// All that a walker can learn of the map. It holds the map privately, so that none can peek.
pub(super) struct View<'a> {
    pub near: Surroundings,
    map: &'a Map,
    sight: usize,
}

impl View<'_> {
    /// The cells in a straight line that way, as far as the walker's sight or the first wall.
    pub fn line(&self, way: Heading) -> impl Iterator<Item = (Position, Cell)> {
        let cell_at = |at: Position| (at, self.map.cell(at));
        let next = move |&(at, cell): &(Position, Cell)| cell.is_open().then(|| cell_at(at.step(way)));
        std::iter::successors(Some(cell_at(self.near.position.step(way))), next).take(self.sight)
    }
}

/// Walks by `choose`, which gives an open way or the reason to stop, for as many moves as a program
/// may make. Returns the path, and the outcome if that does not end at the goal.
pub(super) fn walk(
    case: &Case,
    rules: Rules,
    sight: usize,
    mut choose: impl FnMut(&View<'_>) -> Result<Heading, Outcome>,
) -> (Vec<Position>, Outcome) {
    let (map, mut position, mut path) = (&*case.map, case.start, vec![case.start]);
    while position != case.goal && path.len() as u64 <= rules.max_moves(map) {
        let neighbours = map.around(map.index(position)).map(|index| map.padded()[index]);
        match choose(&View { near: Surroundings { position, goal: case.goal, neighbours }, map, sight }) {
            Ok(way) => position = position.step(way),
            Err(outcome) => return (path, outcome),
        }
        path.push(position);
    }
    (path, Outcome::Exhausted)
}
