//! A labyrinth of thin walls, and how hard it is for breadth-first search.

use crate::map::{Cell, Heading, Level, Map, Position, Size};

/// Rooms with thin walls between them, a start and a goal. Every room can be reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Labyrinth {
    pub(super) size: Size,
    /// For each room, inside a border, a bit for each way that is open, in the order of `Heading::ALL`.
    pub(super) doors: Vec<u8>,
    pub(super) start: usize,
    pub(super) goal: usize,
}

/// What breadth-first search sees of a labyrinth.
#[derive(Clone, Debug, Default)]
pub(super) struct Survey {
    /// Every room, nearest the start first.
    pub order: Vec<u32>,
    pub depths: Vec<u32>,
    /// For each room, the one before it on a shortest way from the start.
    pub parents: Vec<u32>,
    /// The moves on the shortest path.
    pub moves: u32,
    pub score: u64,
}

impl Labyrinth {
    /// All walls and no passage.
    pub(super) fn closed(size: Size, start: Position, goal: Position) -> Self {
        Self { size, doors: vec![0; size.padded_cells()], start: size.index(start), goal: size.index(goal) }
    }

    /// The number of rooms each way.
    pub fn size(&self) -> Size {
        self.size
    }

    pub(super) fn position(&self, room: usize) -> Position {
        let stride = self.size.width + 2;
        Position::new((room % stride) as i32 - 1, (room / stride) as i32 - 1)
    }

    pub(super) fn around(&self, room: usize) -> [usize; 4] {
        let stride = self.size.width + 2;
        [room + 1, room + stride, room - 1, room - stride]
    }

    /// Every pair of neighbouring rooms once: a room, and east or south.
    pub(super) fn walls(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let size = self.size;
        let ways = move |at: Position| {
            [Heading::East, Heading::South].into_iter().filter(move |&way| size.contains(at.step(way)))
        };
        size.positions().flat_map(move |at| ways(at).map(move |way| (size.index(at), way as usize)))
    }

    pub(super) fn is_open(&self, (room, way): (usize, usize)) -> bool {
        self.doors[room] >> way & 1 == 1
    }

    pub(super) fn set_open(&mut self, (room, way): (usize, usize), open: bool) {
        for (room, way) in [(room, way), (self.around(room)[way], way ^ 2)] {
            self.doors[room] = self.doors[room] & !(1 << way) | u8::from(open) << way;
        }
    }

    /// Searches the labyrinth and scores it: the moves on the shortest path, and twice the other rooms
    /// that are expanded, in order of depth, row and column, before the goal is.
    pub(super) fn survey(&self, survey: &mut Survey) {
        let Survey { order, depths, parents, .. } = survey;
        depths.clear();
        depths.resize(self.doors.len(), u32::MAX);
        parents.resize(self.doors.len(), 0);
        order.clear();
        order.push(self.start as u32);
        (depths[self.start], parents[self.start]) = (0, self.start as u32);
        let mut next = 0;
        while let Some(&room) = order.get(next) {
            let (around, mut doors) = (self.around(room as usize), self.doors[room as usize]);
            while doors != 0 {
                let other = around[doors.trailing_zeros() as usize & 3];
                doors &= doors - 1;
                if depths[other] == u32::MAX {
                    (depths[other], parents[other]) = (depths[room as usize] + 1, room);
                    order.push(other as u32);
                }
            }
            next += 1;
        }
        survey.moves = survey.depths[self.goal];
        let expanded = self.expanded_rooms(survey).count() as u64;
        survey.score = u64::from(survey.moves) + 2 * (expanded - u64::from(survey.moves) - 1);
    }

    fn expanded_rooms(&self, survey: &Survey) -> impl Iterator<Item = usize> {
        let last = (survey.moves, self.goal);
        survey.depths.iter().enumerate().filter(move |&(room, &depth)| (depth, room) <= last).map(|(room, _)| room)
    }

    /// The rooms of a shortest path from the start to `end`.
    pub(super) fn way_to(&self, end: usize, survey: &Survey) -> Vec<usize> {
        let mut way: Vec<usize> = self.way_back(end, survey).collect();
        way.reverse();
        way
    }

    /// The same rooms, from `end` back to the start.
    pub(super) fn way_back(&self, end: usize, survey: &Survey) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(end), |&room| (room != self.start).then(|| survey.parents[room] as usize))
    }

    fn surveyed(&self) -> Survey {
        let mut survey = Survey::default();
        self.survey(&mut survey);
        survey
    }

    /// Its hardness: the moves on the shortest path, plus twice the expanded rooms off that path.
    pub fn score(&self) -> u64 {
        self.surveyed().score
    }

    /// A shortest path, the start first.
    pub fn path(&self) -> Vec<Position> {
        self.way_to(self.goal, &self.surveyed()).into_iter().map(|room| self.position(room)).collect()
    }

    /// The rooms that breadth-first search expands, the goal included.
    pub fn expanded(&self) -> Vec<Position> {
        self.expanded_rooms(&self.surveyed()).map(|room| self.position(room)).collect()
    }

    /// The pairs of neighbouring rooms that have no wall between them.
    pub fn passages(&self) -> Vec<[Position; 2]> {
        let ends = |(room, way): (usize, usize)| [room, self.around(room)[way]].map(|room| self.position(room));
        self.walls().filter(|&wall| self.is_open(wall)).map(ends).collect()
    }

    /// The labyrinth as a map, where room `x,y` is cell `2x+1,2y+1`.
    pub fn to_level(&self) -> Level {
        let size = Size { width: 2 * self.size.width + 1, height: 2 * self.size.height + 1 };
        let mut map = Map::of_size(size, |at| if at.x % 2 == 1 && at.y % 2 == 1 { Cell::OPEN } else { Cell::WALL });
        for [a, b] in self.passages() {
            map.set(Self::door_between(a, b), Cell::OPEN);
        }
        let cell = |room| Self::cell_of(self.position(room));
        Level { start: Some(cell(self.start)), goals: vec![cell(self.goal)], ..Level::new("labyrinth", map) }
    }

    /// The shortest path over the cells of [`to_level`](Self::to_level), doors too.
    pub(crate) fn path_on_map(&self) -> Vec<Position> {
        let rooms = self.path();
        let steps = rooms.windows(2).flat_map(|pair| [Self::door_between(pair[0], pair[1]), Self::cell_of(pair[1])]);
        std::iter::once(Self::cell_of(rooms[0])).chain(steps).collect()
    }

    pub(crate) fn cell_of(room: Position) -> Position {
        Position::new(2 * room.x + 1, 2 * room.y + 1)
    }

    fn door_between(room: Position, other: Position) -> Position {
        Position::new(room.x + other.x + 1, room.y + other.y + 1)
    }
}
