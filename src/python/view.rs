//! What a policy is shown, which is what a tree may see; and its actions.

use numpy::PyArray1;
use pyo3::prelude::*;
use rustc_hash::FxHashMap;

use crate::map::{Cell, Movement, Position, Sight, Way};
use crate::task::Board;
use crate::walk::World;

/// The planes of an observation, in the order of `PLANES` in `_policy.py`.
enum Plane {
    Seen,
    Walls,
    Penalties,
    Units,
    Food,
    Visits,
}

const PLANES: usize = Plane::Visits as usize + 1;

/// The step of each action: the four straight ones, and then any diagonal ones. One more action is to wait.
pub(super) fn ways(movement: Movement) -> Vec<Way> {
    let mut ways: Vec<Way> = movement.ways().collect();
    ways.sort_by_key(|way| way.is_diagonal());
    ways
}

/// One agent's eyes and trail.
pub(super) struct Viewer {
    radius: usize,
    has_target: bool,
    ways: Vec<Way>,
    visits: FxHashMap<Position, u32>,
}

impl Viewer {
    pub fn new(radius: usize, has_target: bool, movement: Movement, start: Position) -> Self {
        Self { radius, has_target, ways: ways(movement), visits: FxHashMap::from_iter([(start, 1)]) }
    }

    /// The planes one after another, each row by row, and then the way to the target.
    pub fn observe<'py>(
        &self,
        py: Python<'py>,
        board: &Board<'_>,
        here: Position,
        target: Position,
    ) -> Bound<'py, PyArray1<f32>> {
        let (radius, side) = (self.radius as i32, 2 * self.radius + 1);
        let mut numbers = vec![0.0; PLANES * side * side];
        let mut see = |at: Position, ground: Cell| {
            let place = (at.y - here.y + radius) as usize * side + (at.x - here.x + radius) as usize;
            let mut set = |plane: Plane, value: f32| numbers[plane as usize * side * side + place] = value;
            set(Plane::Seen, 1.0);
            set(Plane::Walls, f32::from(!ground.is_open()));
            set(Plane::Penalties, ground.penalty().unwrap_or(0).into());
            set(Plane::Units, f32::from(at != here && board.cell(at) == Cell::OCCUPIED));
            set(Plane::Food, board.has_food(at).into());
            set(Plane::Visits, self.visits.get(&board.wrapped(at)).map_or(0.0, |&count| count.min(255) as f32));
        };
        see(here, board.ground(here));
        Sight::Field(self.radius).scan(|at| board.ground(at), here, board.movement, &mut see);
        numbers.extend([target.x - here.x, target.y - here.y].map(|gap| (gap * i32::from(self.has_target)) as f32));
        PyArray1::from_vec(py, numbers)
    }

    /// Where an action leads. One that is not allowed is a wait. Where all move at once, a unit may be leaving its cell.
    pub fn step(&mut self, board: &Board<'_>, here: Position, action: usize, minds_units: bool) -> Position {
        let cell = |at| if minds_units { board.cell(at) } else { board.ground(at) };
        let is_allowed = |&&way: &&Way| board.movement.allows(way, |way| cell(board.step(here, way)).is_open());
        let Some(to) = self.ways.get(action).filter(is_allowed).map(|&way| board.step(here, way)) else { return here };
        *self.visits.entry(to).or_default() += 1;
        to
    }
}
