//! Places and directions.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::names;

/// A cell's column and row, from 0 at the top left: x grows eastward and y southward.
///
/// It reads and displays as `x,y`, and is `[x, y]` in JSON.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Position {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Position {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The neighbour that way.
    #[must_use]
    pub const fn step(self, heading: Heading) -> Self {
        let (dx, dy) = heading.delta();
        Self::new(self.x + dx, self.y + dy)
    }

    /// The Manhattan distance, walls ignored.
    pub const fn distance(self, other: Self) -> u32 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }

    /// The square of the straight-line distance.
    pub(crate) fn beeline(self, other: Self) -> u64 {
        u64::from(self.x.abs_diff(other.x)).pow(2) + u64::from(self.y.abs_diff(other.y)).pow(2)
    }

    pub(crate) fn neighbours(self) -> [Self; 4] {
        Heading::ALL.map(|heading| self.step(heading))
    }

    /// The way to `next`, if that is a neighbour.
    pub(crate) fn heading_to(self, next: Self) -> Option<Heading> {
        Heading::ALL.into_iter().find(|&heading| self.step(heading) == next)
    }
}

impl From<[i32; 2]> for Position {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Position> for [i32; 2] {
    fn from(position: Position) -> Self {
        [position.x, position.y]
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse = |(x, y): (&str, &str)| Some(Self::new(x.trim().parse().ok()?, y.trim().parse().ok()?));
        text.split_once(',').and_then(parse).ok_or_else(|| {
            Error::input(format!("`{}` is not a position", names::excerpt(text)))
                .with_help("write X,Y: the column, then the row, from 0 at the top left")
        })
    }
}

/// The way that an agent faces. Every walk starts facing east.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Heading {
    /// Toward greater x.
    #[default]
    East,
    /// Toward greater y: down the page.
    South,
    /// Toward smaller x.
    West,
    /// Toward smaller y: up the page.
    North,
}

impl Heading {
    /// All four, clockwise from east.
    pub const ALL: [Self; 4] = [Self::East, Self::South, Self::West, Self::North];

    /// What one step this way adds to x and y.
    pub const fn delta(self) -> (i32, i32) {
        [(1, 0), (0, 1), (-1, 0), (0, -1)][self as usize]
    }

    /// A quarter turn clockwise.
    #[must_use]
    pub const fn right(self) -> Self {
        self.turned(1)
    }

    /// A quarter turn anticlockwise.
    #[must_use]
    pub const fn left(self) -> Self {
        self.turned(3)
    }

    /// A half turn.
    #[must_use]
    pub const fn back(self) -> Self {
        self.turned(2)
    }

    pub(crate) const fn turned(self, quarters_clockwise: usize) -> Self {
        Self::ALL[(self as usize + quarters_clockwise) % 4]
    }

    /// The fewest quarter turns that face `other`.
    pub(crate) const fn turns_to(self, other: Self) -> u32 {
        [0, 1, 2, 1][(other as usize + 4 - self as usize) % 4]
    }
}
