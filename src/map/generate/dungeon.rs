//! A roguelike's level: rooms cut out of rock by binary space partitioning, and joined by bent corridors.

use rand::RngExt;

use super::{fill, ground};
use crate::map::{Cell, Map, Position, Size};
use crate::seed::{Random, pick};

pub(super) fn map(size: Size, random: &mut Random) -> Map {
    let floor = ground::level_floor(size, random);
    let mut builder = Builder {
        plan: Map::of_size(size, |_| Cell::WALL),
        smallest: random.random_range(6..=13),
        corridor: *pick(&[1, 1, 1, 1, 2, 3], random),
        loops: *pick(&[0.0, 0.0, 0.2, 0.5], random),
        random,
    };
    builder.divide([0, 0], [size.width as i32, size.height as i32]);
    Map::of_size(size, |at| if builder.plan.is_open(at) { floor.cell(at) } else { Cell::WALL })
}

struct Builder<'a> {
    plan: Map,
    /// The shortest side of an area that holds a room.
    smallest: i32,
    corridor: i32,
    /// The chance that two halves have a second corridor.
    loops: f64,
    random: &'a mut Random,
}

impl Builder<'_> {
    /// Fills an area with rooms that are all joined, and returns their centres.
    fn divide(&mut self, corner: [i32; 2], sides: [i32; 2]) -> Vec<Position> {
        let axis = usize::from(sides[1] > sides[0]);
        if sides[axis] < 2 * self.smallest {
            return vec![self.room(corner, sides)];
        }
        let mut first = sides;
        let mut second = sides;
        let mut beyond = corner;
        first[axis] = self.random.random_range(self.smallest..=sides[axis] - self.smallest);
        second[axis] -= first[axis];
        beyond[axis] += first[axis];
        let halves = [self.divide(corner, first), self.divide(beyond, second)];
        for _ in 0..=usize::from(self.random.random_bool(self.loops)) {
            // The nearest of a few pairs, since most corridors are short and some cut through other rooms.
            let pairs = [(); 4].map(|()| halves.each_ref().map(|rooms| *pick(rooms, self.random)));
            let [from, to] = pairs.into_iter().min_by_key(|[from, to]| from.distance(*to)).unwrap_or(pairs[0]);
            self.join(from, to);
        }
        halves.concat()
    }

    fn room(&mut self, corner: [i32; 2], sides: [i32; 2]) -> Position {
        let [(x, width), (y, height)] = [0, 1].map(|axis| {
            let room = (sides[axis] - 1).max(1);
            let side = self.random.random_range((room + 1) / 2..=room);
            (corner[axis] + self.random.random_range(0..=room - side), side)
        });
        fill(&mut self.plan, Position::new(x, y), width, height, Cell::OPEN);
        Position::new(x + width / 2, y + height / 2)
    }

    fn join(&mut self, from: Position, to: Position) {
        let bend = *pick(&[Position::new(from.x, to.y), Position::new(to.x, from.y)], self.random);
        for end in [from, to] {
            let corner = Position::new(end.x.min(bend.x), end.y.min(bend.y));
            let (across, down) = ((end.x - bend.x).abs(), (end.y - bend.y).abs());
            fill(&mut self.plan, corner, across + self.corridor, down + self.corridor, Cell::OPEN);
        }
    }
}
