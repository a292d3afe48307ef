//! Pictures of maps, and of what happened on them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Picture;
use super::svg::{Anchor, BLUE, Colour, FAINT, GREY, INK, MARGIN, ORANGE, RED, SERIES, SKY, Svg, WHITE, text_width};
use super::terrain::{Frame, colour_of, lane};
use crate::labyrinth::Labyrinth;
use crate::map::{Case, Cell, Level, Map, Position, Printed};
use crate::names;
use crate::solve::Solution;
use crate::study::Verdict;
use crate::walk::{Outcome, Walk};

const SIDE: f64 = 640.0;

/// A map under its title, with lines of legend below.
pub(super) struct Sheet<'a> {
    pub svg: Svg,
    pub frame: Frame<'a>,
    next_line: f64,
}

impl<'a> Sheet<'a> {
    /// A map under its name and size. `tint` may recolour a cell.
    pub fn new(name: &str, map: &'a Map, tint: impl Fn(Position) -> Option<Colour>) -> Self {
        Self::titled(&format!("{}, {}×{}", names::excerpt(name), map.width(), map.height()), map, tint)
    }

    fn titled(title: &str, map: &'a Map, tint: impl Fn(Position) -> Option<Colour>) -> Self {
        let (mut svg, frame) = (Svg::titled(title), Frame::new(map, (MARGIN, 40.0), SIDE));
        frame.ground(&mut svg, |at| tint(at).unwrap_or_else(|| colour_of(map.cell(at), map.terrain())));
        Self { svg, frame, next_line: frame.bottom() + 20.0 }
    }

    pub fn legend(&mut self, items: &[(Colour, &str)]) {
        let mut x = MARGIN;
        for &(colour, label) in items {
            self.svg.rect((x, self.next_line - 6.0), (18.0, 12.0), colour, 2.0);
            self.svg.text((x + 24.0, self.next_line), label, 12.0, INK, Anchor::Start);
            x += 44.0 + text_width(label, 12.0);
        }
        self.next_line += if items.is_empty() { 0.0 } else { 20.0 };
    }

    /// All of a picture of walks but their paths.
    pub fn ends_and_figures(&mut self, case: &Case, walks: &[(&str, &Walk)]) {
        for (&(name, walk), &colour) in walks.iter().zip(SERIES.iter().cycle()) {
            let name = names::excerpt(name);
            let moves = names::count(walk.moves as usize, "move");
            let cost = Printed(walk.cost);
            let place = if walk.arrived() { String::new() } else { format!(" at {}", walk.end()) };
            self.legend(&[(colour, &format!("{name}: {}{place} after {moves}, cost {cost}", walk.outcome))]);
        }
        self.frame.ends(&mut self.svg, Some(case.start), &[case.goal]);
    }

    fn walks(&mut self, case: &Case, walks: &[(&str, &Walk)]) {
        for (number, ((_, walk), &colour)) in walks.iter().zip(SERIES.iter().cycle()).enumerate() {
            let (width, shift) = lane(number, walks.len());
            self.frame.paths(&mut self.svg, &[&walk.path], colour, width, shift);
        }
        self.ends_and_figures(case, walks);
        for (&(_, walk), &colour) in walks.iter().zip(SERIES.iter().cycle()).filter(|(walk, _)| !walk.1.arrived()) {
            self.frame.badge(&mut self.svg, walk.end(), if walk.outcome == Outcome::Died { "×" } else { "↻" }, colour);
        }
    }

    /// Adds the legend of the kinds of cell that the map has.
    pub fn finish(mut self) -> Picture {
        let kinds: FxHashSet<Cell> = self.frame.map.padded().iter().copied().collect();
        let roughest = (1..=9).rev().find(|&penalty| kinds.contains(&Cell::ground(penalty))).unwrap_or(9);
        let terrain = self.frame.map.terrain();
        let plain = [(Cell::WALL, "wall".to_owned()), (Cell::ground(roughest), format!("penalty, up to {roughest}"))];
        let named = terrain.kinds().map(|kind| {
            (kind.cell, if terrain.defined().contains(kind) { kind.describe() } else { kind.name.to_string() })
        });
        let key: Vec<(Cell, String)> = plain.into_iter().chain(named).filter(|item| kinds.contains(&item.0)).collect();
        let shown: Vec<_> = key.iter().map(|(cell, label)| (colour_of(*cell, terrain), label.as_str())).collect();
        shown.chunks(4).for_each(|line| self.legend(line));
        self.svg.finish(self.frame.right() + MARGIN, self.next_line)
    }
}

impl Picture {
    /// A map with its start and goal.
    pub fn of_level(level: &Level) -> Self {
        let mut sheet = Sheet::new(&level.name, &level.map, |_| None);
        sheet.frame.ends(&mut sheet.svg, level.start, &level.goals);
        sheet.finish()
    }

    /// Named walks on their map, with a mark where each one died or looped.
    pub fn of_walks(case: &Case, walks: &[(&str, &Walk)]) -> Self {
        let mut sheet = Sheet::new(&case.group, &case.map, |_| None);
        sheet.walks(case, walks);
        sheet.finish()
    }

    /// Named walks of one case, each on a copy of its map.
    pub(crate) fn of_each_walk(case: &Case, walks: &[(&str, &Walk)]) -> Self {
        const ACROSS: usize = 3;
        let side = if walks.len() == 1 { SIDE } else { 0.6 * SIDE };
        let first = Frame::new(&case.map, (0.0, 0.0), side);
        let (width, height) = (first.right().max(240.0) + MARGIN, first.bottom() + 40.0);
        let mut svg = Svg::titled(&format!("{}, {}", names::excerpt(&case.group), case.map.size()));
        for (number, (&(name, walk), &colour)) in walks.iter().zip(SERIES.iter().cycle()).enumerate() {
            let corner = (MARGIN + (number % ACROSS) as f64 * width, 60.0 + (number / ACROSS) as f64 * height);
            let (frame, moves) = (Frame::new(&case.map, corner, side), names::count(walk.moves as usize, "move"));
            svg.text((corner.0, corner.1 - 12.0), &format!("{name}: {moves}"), 13.0, INK, Anchor::Start);
            frame.ground(&mut svg, |at| colour_of(case.map.cell(at), case.map.terrain()));
            frame.paths(&mut svg, &[&walk.path], colour, lane(0, 1).0, 0.0);
            frame.ends(&mut svg, Some(case.start), &[walk.end()][..usize::from(walk.arrived())]);
        }
        svg.finish(MARGIN + walks.len().min(ACROSS) as f64 * width, 36.0 + walks.len().div_ceil(ACROSS) as f64 * height)
    }

    /// A solver's path, with its fake walls and the cells searched, or its swarm's tracks round by round.
    pub fn of_solution(case: &Case, name: &str, solution: &Solution) -> Self {
        let (traces, pale) = (&solution.traces, SKY.toward(WHITE, 0.55));
        let searched = traces.searched.iter().map(|&at| (at, pale));
        let tints: FxHashMap<Position, Colour> =
            searched.chain(traces.fake_walls.iter().map(|&at| (at, ORANGE))).collect();
        let mut sheet = Sheet::new(&case.group, &case.map, |at| tints.get(&at).copied());
        sheet.walks(case, &[(name, &solution.walk)]);
        if !tints.is_empty() {
            sheet.legend(&[(ORANGE, "fake wall"), (pale, "searched")]);
        }
        // Small maps beside the large one, three to a column. They would not show on a large map.
        let (left, mut right) = (sheet.frame.right() + MARGIN, 0.0_f64);
        for (number, (round, tracks)) in
            traces.rounds.iter().enumerate().filter(|_| case.map.width().max(case.map.height()) <= 400)
        {
            let size = Frame::new(&case.map, (0.0, 0.0), SIDE / 3.0 - 24.0);
            let corner = (
                left + (number / 3) as f64 * (size.right().max(70.0) + MARGIN),
                56.0 + (number % 3) as f64 * (size.bottom() + 28.0),
            );
            let frame = Frame::new(&case.map, corner, SIDE / 3.0 - 24.0);
            sheet.svg.text((corner.0, corner.1 - 10.0), &format!("round {round}"), 12.0, GREY, Anchor::Start);
            frame.ground(&mut sheet.svg, |at| colour_of(case.map.cell(at), case.map.terrain()));
            frame.paths(&mut sheet.svg, &tracks.iter().map(Vec::as_slice).collect::<Vec<_>>(), RED, 0.25, 0.0);
            (right, sheet.next_line) = (right.max(frame.right()), sheet.next_line.max(frame.bottom() + 20.0));
        }
        sheet.svg.reach(right + MARGIN);
        sheet.finish()
    }

    /// Where a verification went worst: each start shaded by how its walks did, and where failures ended.
    /// `levels` are those that were verified.
    ///
    /// # Panics
    ///
    /// If they are not.
    pub fn of_verdict(levels: &[Level], verdict: &Verdict) -> Self {
        let (level, starts) = (&levels[verdict.worst.0], verdict.worst.1.iter().filter(|from| from.cases > 0));
        let fails = verdict.arrived < verdict.cases;
        let badness = |from: &crate::study::FromStart| {
            1.0 - if fails { from.arrived as f64 } else { from.efficiency_sum } / from.cases as f64
        };
        let worst = starts.clone().map(badness).fold(1e-9, f64::max);
        let (pale, strong) = (Colour::hex(0xfd_ee_dc), if fails { RED } else { ORANGE.toward(INK, 0.2) });
        let shade = |badness: f64| if badness > 0.0 { pale.toward(strong, badness / worst) } else { WHITE };
        let shades: FxHashMap<Position, Colour> = starts.map(|from| (from.start, shade(badness(from)))).collect();
        let tint = |at| level.map.is_open(at).then(|| shades.get(&at).copied().unwrap_or(FAINT));
        let mut sheet = Sheet::new(&level.name, &level.map, tint);
        let label = if fails {
            format!("starts that miss some goals: at worst {:.1}% of goals", 100.0 * worst)
        } else {
            format!("starts with the worst detours: efficiency down to {:.2}", 1.0 - worst)
        };
        sheet.legend(&[(strong, &label)]);
        let ends: FxHashSet<Position> =
            verdict.failures.iter().filter(|f| f.level == verdict.worst.0).map(|f| f.end).collect();
        for end in level.map.positions().filter(|at| ends.contains(at)) {
            sheet.svg.circle(sheet.frame.centre(end), (0.3 * sheet.frame.cell).max(3.0), BLUE, WHITE);
        }
        let others = [
            (!ends.is_empty(), BLUE, "where failures ended"),
            (shades.len() < level.map.open_cells(), FAINT, "not tried"),
        ];
        sheet.legend(&others.into_iter().filter(|item| item.0).map(|item| (item.1, item.2)).collect::<Vec<_>>());
        sheet.svg.finish(sheet.frame.right() + MARGIN, sheet.next_line)
    }

    /// A labyrinth with its shortest path, and the rooms that breadth-first search expands.
    pub fn of_labyrinth(labyrinth: &Labyrinth) -> Self {
        let size = labyrinth.size();
        let path = labyrinth.path();
        let pale = SKY.toward(WHITE, 0.65);
        let rooms = Map::of_size(size, |_| Cell::OPEN);
        let expanded = labyrinth.expanded().into_iter().collect::<FxHashSet<_>>();
        let title = format!("Labyrinth, {}×{}: score {}", size.width, size.height, labyrinth.score());
        let mut sheet = Sheet::titled(&title, &rooms, |at| expanded.contains(&at).then_some(pale));
        let (frame, map) = (sheet.frame, labyrinth.to_level().map);
        let corner = |x, y| {
            let (across, down) = frame.centre(Position::new(x, y));
            (across + frame.cell / 2.0, down + frame.cell / 2.0)
        };
        let walls = size.positions().flat_map(|room @ Position { x, y }| {
            let [east, south, ..] = Labyrinth::cell_of(room).neighbours().map(|door| !map.is_open(door));
            [east.then(|| (corner(x, y - 1), corner(x, y))), south.then(|| (corner(x - 1, y), corner(x, y)))]
        });
        // Walls thinner than a pixel would only be a grey wash.
        sheet.svg.strokes(walls.flatten().take_while(|_| frame.cell >= 2.0), INK, (0.08 * frame.cell).max(0.5), "");
        frame.paths(&mut sheet.svg, &[&path], RED, 0.3, 0.0);
        frame.ends(&mut sheet.svg, path.first().copied(), &path[path.len() - 1..]);
        let labels =
            [format!("shortest path: {} moves", path.len() - 1), format!("expanded: {} rooms", expanded.len())];
        sheet.legend(&[(RED, &labels[0]), (pale, &labels[1])]);
        sheet.svg.finish(frame.right() + MARGIN, sheet.next_line)
    }
}
