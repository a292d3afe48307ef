//! Painting a level's things onto cells, under the user's choices.

use std::rc::Rc;

use super::choices::{Choices, Selection};
use super::meaning::Meaning;
use super::remarks::Remarks;
use super::thing::{Sort, Thing};
use super::words::{Mark, mark_named};
use crate::error::Result;
use crate::map::format::marks::Draft;
use crate::map::format::shapes::{Budget, Shape};
use crate::map::{Cell, Position, Size, Terrain};

/// A level of an editor. Advice is tried before it is given, so a level may be painted several times.
pub trait Scene {
    /// Paints its layers from the lowest up.
    fn paint<'a>(&self, choices: &'a Choices, budget: &'a Budget) -> Result<Canvas<'a>>;
}

/// What a thing does to the cells that it lies on.
#[derive(Clone, Copy)]
pub struct Brush {
    pub cell: Option<Cell>,
    /// Whether its cells stay open if all else becomes wall.
    pub is_ground: bool,
    /// Whether it has collision shapes that count.
    pub has_shapes: bool,
    /// Its place among the things of its canvas.
    index: u32,
}

impl Brush {
    /// Whether it may make a wall or any other kind of cell.
    pub fn is_used(self) -> bool {
        self.cell.is_some() || self.is_ground || self.has_shapes
    }

    /// For its collision shapes.
    pub fn as_wall(self) -> Self {
        Self { cell: Some(Cell::WALL), ..self }
    }
}

/// A thing that a level has.
pub struct Placed {
    pub thing: Thing,
    pub brush: Brush,
    pub cells: usize,
    /// Whether it is ground that lies on a wall somewhere, as a bridge may.
    pub is_on_a_wall: bool,
    rank: Rank,
}

/// Of the things on it that are not ground, a cell remembers the one that the user should most hear of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_like_a_wall: bool,
    is_like_ground: bool,
    sort: Sort,
}

#[derive(Clone, Copy, Default)]
struct Cover {
    has_ground: bool,
    /// One more than the index of the thing that it remembers; 0 for none.
    unused: u32,
}

pub struct Canvas<'a> {
    pub choices: &'a Choices,
    pub budget: &'a Budget,
    pub draft: Draft,
    pub placed: Vec<Placed>,
    pub remarks: Remarks,
    /// The cells of the objects that sound like the player.
    pub players: Vec<Position>,
    /// For each padded cell.
    covers: Vec<Cover>,
}

impl<'a> Canvas<'a> {
    pub fn new(size: Size, choices: &'a Choices, budget: &'a Budget) -> Result<Self> {
        budget.spend(size.cells())?;
        let draft = Draft::new(size, |_| Cell::OPEN);
        let covers = vec![Cover::default(); size.padded_cells()];
        Ok(Self {
            choices,
            budget,
            draft,
            placed: Vec::new(),
            remarks: Remarks::default(),
            players: Vec::new(),
            covers,
        })
    }

    /// Decides what a thing is.
    pub fn brush(&mut self, thing: &Thing) -> Result<Brush> {
        self.budget.keep_record()?;
        self.budget.keep(thing.meaning.labels.len() + thing.layer.labels.len())?;
        let brush = Brush { index: self.placed.len() as u32, ..Brush::of(thing, self.choices) };
        let rank = Rank {
            is_like_a_wall: thing.wall_label().is_some_and(|label| !self.choices.ground.has_name(label)),
            is_like_ground: thing.ground_label().is_some(),
            sort: thing.sort,
        };
        self.placed.push(Placed { thing: thing.clone(), brush, cells: 0, is_on_a_wall: false, rank });
        Ok(brush)
    }

    pub fn paint(&mut self, at: Position, brush: Brush) {
        let size = self.draft.map.size();
        if !size.contains(at) {
            return;
        }
        if let Some(cell) = brush.cell {
            self.draft.cover(at, cell);
        }
        let placed = &mut self.placed[brush.index as usize];
        placed.cells += 1;
        placed.is_on_a_wall |= brush.is_ground && brush.cell.is_none() && self.draft.map.cell(at) == Cell::WALL;
        let rank = placed.rank;
        let cover = &mut self.covers[size.index(at)];
        cover.has_ground |= brush.is_ground;
        let outranks = cover.unused.checked_sub(1).is_none_or(|earlier| self.placed[earlier as usize].rank <= rank);
        if outranks && (!brush.is_ground || rank.is_like_a_wall) {
            cover.unused = brush.index + 1;
        }
    }

    /// The things that cover a cell.
    pub fn things(&self) -> impl Iterator<Item = &Thing> + Clone {
        self.placed.iter().filter(|placed| placed.cells > 0).map(|placed| &placed.thing)
    }

    pub fn has_values(&self) -> bool {
        self.things().any(|thing| thing.sort == Sort::Value)
    }

    /// `None` if the level does not say where the player is.
    pub fn is_player_on_ground(&self) -> Option<bool> {
        let size = self.draft.map.size();
        self.players.iter().filter(|&&at| size.contains(at)).map(|&at| self.covers[size.index(at)].has_ground).max()
    }

    /// Its points are in cells.
    pub fn paint_shape(&mut self, shape: &Shape, brush: Brush) -> Result<()> {
        let size = self.draft.map.size();
        shape.cover(&[0..size.width as i32, 0..size.height as i32], self.budget, |at| self.paint(at, brush))
    }

    /// The open cells that have ground, or those that are bare.
    pub fn open_cells(&self, has_ground: bool) -> Region<'_> {
        let mut counts = vec![0; self.placed.len() + 1];
        for (cell, cover) in self.draft.map.padded().iter().zip(&self.covers) {
            counts[cover.unused as usize] += usize::from(cell.is_open() && cover.has_ground == has_ground);
        }
        let things = self.placed.iter().zip(&counts[1..]).filter(|&(_, &count)| count > 0);
        let things = things.map(|(placed, _)| &placed.thing).collect();
        Region { cells: counts.iter().sum(), empty_cells: counts[0], things }
    }

    /// Makes a wall of every open cell that has no ground.
    pub fn wall_off(&mut self) {
        let size = self.draft.map.size();
        for at in size.positions() {
            if !self.covers[size.index(at)].has_ground && self.draft.map.is_open(at) {
                self.draft.map.set(at, Cell::WALL);
            }
        }
    }
}

/// Some cells, and the things on them that are not ground.
pub struct Region<'a> {
    pub cells: usize,
    pub empty_cells: usize,
    pub things: Vec<&'a Thing>,
}

impl Brush {
    /// The user's word comes before the file's, and a word on the thing before one on its layer.
    pub fn of(thing: &Thing, Choices { walls, ground, .. }: &Choices) -> Self {
        let brush = |cell, is_ground, has_shapes| Self { cell, is_ground, has_shapes, index: 0 };
        let has_tile = |selection: &Selection| {
            thing.tile.as_ref().is_some_and(|tile| selection.tiles.iter().any(|range| tile.is_in(range)))
        };
        let has_label =
            |selection: &Selection, meaning: &Meaning| meaning.labels.iter().any(|label| selection.has_name(label));
        // To name the floor as ground only repeats what the file says, so a floor tile that is marked as solid stays so.
        let clears =
            |label: &Rc<str>| ground.has_name(label) && mark_named(label, &Terrain::default()) != Some(Mark::Floor);
        let open_cell = thing.meaning.cell.filter(|cell| cell.is_open());
        let marked = thing.marked_by();

        if has_tile(walls) || has_label(walls, &thing.meaning) {
            brush(Some(Cell::WALL), false, thing.has_shapes)
        } else if has_tile(ground) || thing.meaning.labels.iter().any(clears) {
            brush(open_cell, true, false)
        } else if has_label(ground, &thing.meaning) {
            brush(thing.meaning.cell, true, thing.has_shapes)
        } else if has_label(walls, &thing.layer) {
            brush(Some(Cell::WALL), false, thing.has_shapes)
        } else if has_label(ground, &thing.layer) {
            // A layer of walls in a group of ground stays what it is.
            let is_cleared = thing.layer.blocks() && thing.layer.labels.first().is_some_and(clears);
            brush(if is_cleared { thing.meaning.cell } else { marked.cell }, true, thing.has_shapes)
        } else {
            brush(marked.cell, ground.is_empty() && marked.mark.is_some() && !marked.blocks(), thing.has_shapes)
        }
    }
}
