//! How a walk looks to one who watches it. Every evaluator shows its moves to the same `Observer`.

use serde::{Deserialize, Serialize};

use crate::map::{Cell, Map, Position};

/// Counts that say how a walk looks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Look {
    /// The moves straight back into the cell that it had just left.
    pub reversals: u64,
    /// The moves into a cell that it had stood on before.
    pub revisits: u64,
    /// The moves into a cell that has a wall, or the edge of the map, on one of its four sides.
    pub along_walls: u64,
    /// Its worst detour: the most moves in a row that brought it no nearer its goal than it had been.
    pub detour: u64,
    /// The cells that its routes expanded.
    pub expanded: u64,
    /// The symbol of each named kind that it entered, and how often.
    entered: Vec<(char, u64)>,
}

impl Look {
    /// That of a walk which nobody has watched.
    pub(crate) const NONE: &Self =
        &Self { reversals: 0, revisits: 0, along_walls: 0, detour: 0, expanded: 0, entered: Vec::new() };

    /// The moves into cells of one kind, such as [`Cell::WATER`] or [one of your own](crate::Words::cell).
    pub fn entered(&self, kind: Cell) -> u64 {
        self.entered.iter().find(|(symbol, _)| kind.is_of_kind(*symbol)).map_or(0, |&(_, count)| count)
    }
}

pub(crate) struct Observer<'a> {
    map: &'a Map,
    look: Look,
    /// A bit for each padded cell.
    visited: Vec<u64>,
    /// The padded cells where it is, and where it was before that.
    here: usize,
    before: usize,
    nearest: u32,
    moves_since_nearest: u64,
}

impl<'a> Observer<'a> {
    pub fn new(map: &'a Map, start: Position, goal: Position) -> Self {
        let here = map.index(start);
        let mut visited = vec![0; map.padded().len().div_ceil(64)];
        visited[here / 64] = 1 << (here % 64);
        let nearest = start.distance(goal);
        Self { map, look: Look::default(), visited, here, before: here, nearest, moves_since_nearest: 0 }
    }

    /// The agent is now on this cell of the map. It need not have moved.
    #[inline]
    pub fn see(&mut self, at: Position, goal: Position) {
        self.see_on(self.map.padded()[self.map.index(at)], at, goal);
    }

    /// As `see`, in a game that may have changed the ground.
    #[inline]
    pub fn see_on(&mut self, ground: Cell, at: Position, goal: Position) {
        let to = self.map.index(at);
        let cells = self.map.padded();
        let look = &mut self.look;
        if to == self.here {
            return;
        }
        look.reversals += u64::from(to == self.before);
        look.revisits += self.visited[to / 64] >> (to % 64) & 1;
        look.along_walls +=
            u64::from(self.map.around(to).iter().fold(false, |any, &side| any | !cells[side].is_open()));
        self.visited[to / 64] |= 1 << (to % 64);
        self.before = std::mem::replace(&mut self.here, to);

        let distance = at.distance(goal);
        self.moves_since_nearest = (self.moves_since_nearest + 1) * u64::from(distance >= self.nearest);
        self.nearest = self.nearest.min(distance);
        look.detour = look.detour.max(self.moves_since_nearest);
        if let Some(symbol) = ground.kind() {
            match look.entered.iter_mut().find(|(known, _)| *known == symbol) {
                Some((_, count)) => *count += 1,
                None => look.entered.push((symbol, 1)),
            }
        }
    }

    pub fn finish(self, expanded: u64) -> Look {
        Look { expanded, ..self.look }
    }
}
