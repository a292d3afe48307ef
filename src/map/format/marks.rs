//! Building a level from symbols, and finding the ends of a maze that marks none.

use super::legend::Symbol;
use crate::error::{Error, Note};
pub(super) use crate::map::ends::End;
use crate::map::{Cell, Level, Map, Movement, Planner, Position, Size};

/// A level that is being read.
pub(super) struct Draft {
    pub map: Map,
    pub start: Option<Position>,
    pub goals: Vec<Position>,
    bad_ends: Vec<(End, Error)>,
}

impl Draft {
    pub fn new(size: Size, cell: impl FnMut(Position) -> Cell) -> Self {
        Self { map: Map::of_size(size, cell), start: None, goals: Vec::new(), bad_ends: Vec::new() }
    }

    /// `placed` gives an error about an end its place in the file.
    #[inline]
    pub fn put(&mut self, at: Position, symbol: Symbol, placed: impl FnOnce(Error) -> Error) {
        self.map.set(at, if let Symbol::Cell(cell) = symbol { cell } else { Cell::OPEN });
        match symbol {
            Symbol::Start => self.mark(at, End::Start, placed),
            Symbol::Goal => self.mark(at, End::Goal, placed),
            Symbol::Cell(_) => {}
        }
    }

    /// Lays a cell over what is there, as a higher layer does. Nothing covers a plain wall.
    pub fn cover(&mut self, at: Position, cell: Cell) {
        if self.map.cell(at) != Cell::WALL {
            self.map.set(at, cell);
        }
    }

    /// Notes an end, and leaves the cell as it is. A bad one does not stop the reading, since the user may give another.
    pub fn mark(&mut self, at: Position, end: End, placed: impl FnOnce(Error) -> Error) {
        if self.bad_ends.iter().any(|bad| bad.0 == end) {
            return;
        }
        let checked = match self.start.take_if(|_| end == End::Start) {
            Some(first) => Err(Error::input(format!("a second start, at {at}; the first is at {first}"))
                .with_help("keep one start, or list several cases in a .scen file")
                .suggesting("start", first)),
            None => end.check(&self.map, at),
        };
        match (checked, end) {
            (Err(error), _) => self.bad_ends.push((end, placed(error))),
            (Ok(()), End::Start) => self.start = Some(at),
            (Ok(()), End::Goal) => self.goals.push(at),
        }
    }

    /// Whether the file gives this end, well or badly.
    pub fn has(&self, end: End) -> bool {
        self.bad_ends.iter().any(|bad| bad.0 == end)
            || if end == End::Start { self.start.is_some() } else { !self.goals.is_empty() }
    }

    /// Runs from the first gap in the border to the second, if there are exactly two and a route joins them.
    pub fn use_border_gaps(&mut self, notes: &mut Vec<Note>) {
        let Some((start, goal)) = two_gaps(&self.map) else { return };
        if reaches_any(&self.map, start, &[goal]) {
            self.run_between_gaps((start, goal), notes);
        } else {
            let text = format!(
                "no route joins the gaps in its border at {start} and {goal}, so they are not taken as its ends"
            );
            notes.push(text.into());
        }
    }

    pub fn run_between_gaps(&mut self, (start, goal): (Position, Position), notes: &mut Vec<Note>) {
        (self.start, self.goals) = (Some(start), vec![goal]);
        notes.push(format!("the two gaps in its border are taken as the start {start} and the goal {goal}").into());
    }

    pub fn finish(self) -> Level {
        Level { start: self.start, goals: self.goals, bad_ends: self.bad_ends, ..Level::new("", self.map) }
    }
}

/// The ends that a picture of this map is read with.
pub(super) fn border_gaps(map: &Map) -> Option<(Position, Position)> {
    two_gaps(map).filter(|&(start, goal)| reaches_any(map, start, &[goal]))
}

pub(super) fn reaches_any(map: &Map, start: Position, goals: &[Position]) -> bool {
    let mut planner = Planner::default();
    planner.flood_moves(map, start, Movement::Four);
    goals.iter().any(|&goal| planner.moves_to(map, goal).is_some())
}

/// The first cell, in reading order, of each of the border's runs of open cells, if there are two.
fn two_gaps(map: &Map) -> Option<(Position, Position)> {
    let Position { x: right, y: bottom } = map.size().last();
    if right == 0 || bottom == 0 {
        return None;
    }
    let mut ring: Vec<Position> = (0..right)
        .map(|x| Position::new(x, 0))
        .chain((0..bottom).map(|y| Position::new(right, y)))
        .chain((1..=right).rev().map(|x| Position::new(x, bottom)))
        .chain((1..=bottom).rev().map(|y| Position::new(0, y)))
        .collect();
    // Begin on a wall, so that no gap is cut in two.
    let wall = ring.iter().position(|&at| !map.is_open(at))?;
    ring.rotate_left(wall);
    let reading_order = |at: &Position| (at.y, at.x);
    let mut gaps: Vec<Position> =
        ring.split(|&at| !map.is_open(at)).filter_map(|gap| gap.iter().copied().min_by_key(reading_order)).collect();
    gaps.sort_by_key(reading_order);
    if let [first, second] = gaps[..] { Some((first, second)) } else { None }
}
