//! Maps in Hampton's text format, laid out for quick walking.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::path::Path;

/// The price of entering a wall, which is above any other.
pub const WALL: u8 = u8::MAX;

pub struct World {
    /// Each cell's price, in rows inside a border of walls.
    pub prices: Vec<u8>,
    /// For each cell and each heading from the east, a bit for each sense that depends on the map and the goal alone.
    pub answers: Vec<[u32; 4]>,
    pub distances: Vec<u16>,
    pub stride: usize,
    pub start: usize,
    pub goal: usize,
    pub optimum: u32,
    /// The moves of a cheapest route.
    pub route_moves: u32,
    pub max_moves: u32,
}

impl World {
    /// Every map of a folder, in order of name.
    pub fn read_all(folder: &Path) -> Vec<Self> {
        let entries = folder.read_dir().expect("a folder of maps");
        let mut paths: Vec<_> = entries.map(|entry| entry.expect("a readable folder").path()).collect();
        paths.sort();
        paths.iter().map(|path| Self::parse(&std::fs::read_to_string(path).expect("a map"))).collect()
    }

    fn parse(text: &str) -> Self {
        let stride = text.lines().next().expect("a map has a row").len() + 2;
        let mut symbols = vec![b'X'; stride];
        text.lines().for_each(|row| symbols.extend([b"X", row.as_bytes(), b"X"].concat()));
        symbols.extend(vec![b'X'; stride]);
        let price = |&symbol: &u8| match symbol {
            b'X' => WALL,
            b'~' => 6,
            b'V' => 10,
            b'0'..=b'9' => 1 + symbol - b'0',
            _ => 1,
        };
        let [start, goal] = [b'S', b'G'].map(|end| symbols.iter().position(|&it| it == end).expect("an S and a G"));
        let prices: Vec<u8> = symbols.iter().map(price).collect();
        let max_moves = 8 * prices.iter().filter(|&&price| price != WALL).count() as u32;
        let (answers, distances) = Default::default();
        let mut world = Self { prices, answers, distances, stride, start, goal, optimum: 0, route_moves: 0, max_moves };
        let distance = |(across, down): (i32, i32)| (across.abs() + down.abs()) as u16;
        world.distances = (0..symbols.len()).map(|cell| distance(world.way_to_goal(cell))).collect();
        world.answers =
            (0..symbols.len()).map(|cell| [0, 1, 2, 3].map(|way| world.look(&symbols, cell, way))).collect();
        (world.optimum, world.route_moves) = world.cheapest_route();
        world
    }

    pub fn neighbour(&self, cell: usize, heading: usize) -> usize {
        let row = self.stride as isize;
        cell.wrapping_add_signed([1, row, -1, -row][heading % 4])
    }

    fn way_to_goal(&self, cell: usize) -> (i32, i32) {
        let place = |cell: usize| ((cell % self.stride) as i32, (cell / self.stride) as i32);
        (place(self.goal).0 - place(cell).0, place(self.goal).1 - place(cell).1)
    }

    /// The answers to the first `FIXED` questions.
    fn look(&self, symbols: &[u8], cell: usize, heading: usize) -> u32 {
        if self.prices[cell] == WALL {
            return 0;
        }
        let cells = std::iter::successors(Some(cell), |&at| (symbols[at] != b'X').then(|| self.neighbour(at, heading)));
        let line: Vec<u8> = cells.skip(1).take(5).map(|at| symbols[at]).collect();
        let within = |reach: usize, symbol: u8| line.iter().take(reach).any(|&seen| seen == symbol);
        let [ahead, right, _, left] = [0, 1, 2, 3].map(|turns| self.prices[self.neighbour(cell, heading + turns)]);
        let (across, down) = self.way_to_goal(cell);
        let toward = |turns: usize| [across, down, -across, -down][(heading + turns) % 4];
        let mut answers: Vec<bool> = (1..=5).map(|reach| within(reach, b'X')).collect();
        answers.extend((1..=3).map(|reach| within(reach, b'~')));
        answers.extend([within(1, b'V'), ahead != WALL && ahead > self.prices[cell], ahead < self.prices[cell]]);
        answers.extend((0..4).map(|turns| toward(turns) > 0));
        answers.extend([left == WALL, right == WALL, left < ahead, right < ahead]);
        answers.extend([ahead != WALL && ahead > 5, toward(0) >= toward(1).abs()]);
        answers.iter().rfold(0, |bits, &answer| bits << 1 | u32::from(answer))
    }

    /// Its cost and its moves, by Dijkstra's algorithm.
    fn cheapest_route(&self) -> (u32, u32) {
        let (mut is_done, mut queue) =
            (vec![false; self.prices.len()], BinaryHeap::from([Reverse((0, 0, self.start))]));
        while let Some(Reverse((cost, moves, cell))) = queue.pop() {
            if cell == self.goal {
                return (cost, moves);
            }
            if !std::mem::replace(&mut is_done[cell], true) {
                let open = (0..4).map(|way| self.neighbour(cell, way)).filter(|&next| self.prices[next] != WALL);
                queue.extend(open.map(|next| Reverse((cost + u32::from(self.prices[next]), moves + 1, next))));
            }
        }
        panic!("a map has no route")
    }
}
