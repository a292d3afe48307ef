//! The rectangle of cells.

use std::sync::Arc;

use super::{Cell, Position, Terrain};
use crate::error::{Error, Result};
use crate::limits;

/// A rectangle of cells. Everything outside it is wall.
///
/// ```
/// use hampton::{Cell, Map, Position};
///
/// let mut map = Map::new(8, 3, Cell::OPEN)?;
/// map.set(Position::new(4, 1), Cell::WALL);
/// assert_eq!(map.open_cells(), 23);
/// assert_eq!(map.cell(Position::new(-1, 0)), Cell::WALL);
/// # Ok::<(), hampton::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Map {
    width: usize,
    height: usize,
    /// Row by row inside a border of wall, so that every cell has four neighbours to index.
    cells: Vec<Cell>,
    open: usize,
    /// How many cells do not have a [usual price](Cell::has_usual_price).
    unusual: usize,
    /// The kinds by which it was last priced, whose names its pictures show.
    terrain: Terrain,
}

impl Map {
    /// A map of one kind of cell.
    ///
    /// # Errors
    ///
    /// If a side is 0 or over [`limits::MAP_SIDE`].
    pub fn new(width: usize, height: usize, fill: Cell) -> Result<Self> {
        Self::from_fn(width, height, |_| fill)
    }

    /// A map with `cell(position)` at each position, asked row by row.
    ///
    /// # Errors
    ///
    /// If a side is 0 or over [`limits::MAP_SIDE`].
    pub fn from_fn(width: usize, height: usize, cell: impl FnMut(Position) -> Cell) -> Result<Self> {
        Ok(Self::of_size(Size::new(width, height)?, cell))
    }

    pub(crate) fn of_size(Size { width, height }: Size, mut cell: impl FnMut(Position) -> Cell) -> Self {
        let mut cells = vec![Cell::WALL; (width + 2) * (height + 2)];
        for (y, row) in cells.chunks_mut(width + 2).skip(1).take(height).enumerate() {
            for (x, slot) in row[1..=width].iter_mut().enumerate() {
                *slot = cell(Position::new(x as i32, y as i32));
            }
        }
        Self::of_padded(Size { width, height }, cells, Terrain::default())
    }

    fn of_padded(Size { width, height }: Size, cells: Vec<Cell>, terrain: Terrain) -> Self {
        let open = cells.iter().filter(|cell| cell.is_open()).count();
        let unusual = cells.iter().filter(|cell| !cell.has_usual_price()).count();
        Self { width, height, cells, open, unusual, terrain }
    }

    /// The map with each kind at its price in `terrain`; `None` if it has those prices already.
    pub(crate) fn repriced(&self, terrain: &Terrain) -> Option<Self> {
        let is_priced = terrain.defined().iter().all(|kind| self.terrain.defined().contains(kind));
        let cells = (!is_priced).then(|| self.cells.iter().map(|&cell| terrain.priced(cell)).collect())?;
        Some(Self::of_padded(self.size(), cells, terrain.over(&self.terrain)))
    }

    pub(crate) fn priced(self: &Arc<Self>, terrain: &Terrain) -> Arc<Self> {
        self.repriced(terrain).map_or_else(|| self.clone(), Arc::new)
    }

    pub(crate) fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// Whether the two are one map, perhaps under different prices.
    pub(crate) fn has_the_cells_of(&self, other: &Self) -> bool {
        self.size() == other.size() && self.cells.iter().zip(&other.cells).all(|(a, b)| a.symbol() == b.symbol())
    }

    pub(crate) fn has_usual_prices(&self) -> bool {
        self.unusual == 0
    }

    /// No cell costs more than this to enter.
    pub(crate) fn price_bound(&self) -> u32 {
        1 + if self.has_usual_prices() { 9 } else { u32::from(u8::MAX) }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    pub(crate) fn size(&self) -> Size {
        Size { width: self.width, height: self.height }
    }

    /// How many cells are not walls.
    pub fn open_cells(&self) -> usize {
        self.open
    }

    /// Whether the position is on the map.
    pub fn contains(&self, at: Position) -> bool {
        self.size().contains(at)
    }

    /// The cell there: a wall if that is off the map.
    pub fn cell(&self, at: Position) -> Cell {
        if self.contains(at) { self.cells[self.index(at)] } else { Cell::WALL }
    }

    /// Changes a cell. A position off the map stays a wall.
    pub fn set(&mut self, at: Position, cell: Cell) {
        if self.contains(at) {
            let index = self.index(at);
            self.open = self.open + usize::from(cell.is_open()) - usize::from(self.cells[index].is_open());
            self.unusual =
                self.unusual + usize::from(self.cells[index].has_usual_price()) - usize::from(cell.has_usual_price());
            self.cells[index] = cell;
        }
    }

    /// Every position, row by row.
    pub fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        self.size().positions()
    }

    pub(crate) fn is_open(&self, at: Position) -> bool {
        self.cell(at).is_open()
    }

    pub(crate) fn open_positions(&self) -> impl Iterator<Item = Position> {
        self.positions().filter(|&at| self.is_open(at))
    }

    /// The cells with their border, for code that indexes.
    pub(crate) fn padded(&self) -> &[Cell] {
        &self.cells
    }

    /// The length of a row of [`padded`](Self::padded).
    pub(crate) fn stride(&self) -> usize {
        self.width + 2
    }

    /// Where a position on the map or its border is in [`padded`](Self::padded).
    pub(crate) fn index(&self, at: Position) -> usize {
        self.size().index(at)
    }

    pub(crate) fn position(&self, index: usize) -> Position {
        Position::new((index % self.stride()) as i32 - 1, (index / self.stride()) as i32 - 1)
    }

    /// The indices of a cell's neighbours, in the order of `Heading::ALL`.
    pub(crate) fn around(&self, index: usize) -> [usize; 4] {
        [index + 1, index + self.stride(), index - 1, index - self.stride()]
    }

    /// The index of the neighbour that way.
    pub(crate) fn beside(&self, index: usize, way: super::Way) -> usize {
        let (dx, dy) = way.delta();
        index.wrapping_add_signed(dy as isize * self.stride() as isize + dx as isize)
    }
}

/// A width and height within the limits. It reads as `40` or `60x30`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub(crate) width: usize,
    pub(crate) height: usize,
}

impl Size {
    /// The size of a generated map when none is given: 40×40.
    pub const DEFAULT: Self = Self { width: 40, height: 40 };

    /// A size of `width` columns and `height` rows.
    ///
    /// # Errors
    ///
    /// If a side is 0 or over [`limits::MAP_SIDE`].
    pub fn new(width: usize, height: usize) -> Result<Self> {
        if width.min(height) == 0 {
            return Err(Error::input(format!("a map of {width}x{height} has no cells")));
        }
        if width.max(height) > limits::MAP_SIDE {
            let limit = limits::MAP_SIDE;
            return Err(Error::input(format!("a map of {width}x{height} is over the limit of {limit} cells a side"))
                .with_help("crop the map or scale it down"));
        }
        Ok(Self { width, height })
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height
    }

    pub(crate) fn cells(self) -> usize {
        self.width * self.height
    }

    /// The length of a table that [`index`](Self::index) can index.
    pub(crate) fn padded_cells(self) -> usize {
        (self.width + 2) * (self.height + 2)
    }

    pub(crate) fn index(self, at: Position) -> usize {
        (at.y + 1) as usize * (self.width + 2) + (at.x + 1) as usize
    }

    pub(crate) fn contains(self, at: Position) -> bool {
        (0..self.width as i32).contains(&at.x) && (0..self.height as i32).contains(&at.y)
    }

    /// The bottom right cell.
    pub(crate) fn last(self) -> Position {
        Position::new(self.width as i32 - 1, self.height as i32 - 1)
    }

    pub(crate) fn positions(self) -> impl Iterator<Item = Position> {
        (0..self.height as i32).flat_map(move |y| (0..self.width as i32).map(move |x| Position::new(x, y)))
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl std::str::FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Self::new(width, height),
            _ => Err(Error::input(format!("`{}` is not a size", crate::names::excerpt(text)))
                .with_help("write one side, as in 40, or the width and height, as in 60x30")),
        }
    }
}

crate::names::serde_as_text!(Size);
