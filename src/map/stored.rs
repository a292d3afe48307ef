//! A level as JSON. Unlike the formats that people edit, it loses nothing.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Cell, Level, Map, Position};
use crate::error::{Error, Result};

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Fields", into = "Fields")]
pub(crate) struct StoredLevel(pub Level);

#[derive(Serialize, Deserialize)]
struct Fields {
    name: String,
    rows: Vec<String>,
    /// For each character of the rows, the symbol of its kind and its penalty. A wall has no penalty.
    legend: BTreeMap<char, (Option<char>, Option<u8>)>,
    start: Option<Position>,
    goals: Vec<Position>,
    listed: Vec<(Position, Position)>,
}

impl From<StoredLevel> for Fields {
    fn from(StoredLevel(Level { name, map, start, goals, listed, .. }): StoredLevel) -> Self {
        let mut legend = BTreeMap::new();
        let mut characters = FxHashMap::default();
        let mut character = |cell: Cell| {
            *characters.entry(cell).or_insert_with(|| {
                // A map that was made in code may have one kind at two prices.
                let free = (cell.symbol()..=char::MAX).find(|symbol| !legend.contains_key(symbol)).unwrap_or_default();
                legend.insert(free, (cell.kind(), cell.penalty()));
                free
            })
        };
        let row = |y| (0..map.width() as i32).map(|x| character(map.cell(Position::new(x, y)))).collect();
        let rows = (0..map.height() as i32).map(row).collect();
        Self { name: name.to_string(), rows, legend, start, goals, listed }
    }
}

impl TryFrom<Fields> for StoredLevel {
    type Error = Error;

    fn try_from(Fields { name, rows, legend, start, goals, listed }: Fields) -> Result<Self> {
        let cell = |character| match *legend.get(&character)? {
            (Some(kind), penalty) => Some(Cell::of_kind(kind, penalty)).filter(|cell| cell.kind().is_some()),
            (None, penalty) => Some(penalty.map_or(Cell::WALL, Cell::ground)),
        };
        let width = rows.first().map_or(0, |row| row.chars().count());
        let cells: Option<Vec<Cell>> = rows.iter().flat_map(|row| row.chars()).map(cell).collect();
        let cells = cells.filter(|cells| cells.len() == width * rows.len());
        let cells = cells.ok_or_else(|| Error::input("a map's rows do not fit together, or do not fit its legend"))?;
        let map = Map::from_fn(width, rows.len(), |at| cells[at.y as usize * width + at.x as usize])?;
        Ok(Self(Level { start, goals, listed, ..Level::new(&name, map) }))
    }
}
