//! A map from an array of values, as a Python program gives one.

use super::legend::Symbol;
use super::marks::Draft;
use super::{Reader, text};
use crate::error::Result;
use crate::map::{Cell, Level, Size};

/// What arrays have for a wall, beside the text format's characters.
const WALLS: [&str; 2] = ["-1", "inf"];

impl Reader {
    /// `cells` has, row by row, the index of each cell's value in `values`, which read as the fields of a text map.
    /// A cell whose index is beyond those is a wall, whatever the legend says.
    pub(crate) fn read_array(&self, name: &str, size: Size, values: &[String], cells: &[usize]) -> Result<Level> {
        let is_wall = |value: &str| WALLS.contains(&value) && self.legend.get(value).is_none();
        let fields: Vec<&str> = values.iter().map(|value| if is_wall(value) { "#" } else { value }).collect();
        if let Some(((), error)) = text::ambiguous_one(fields.iter().map(|&field| ((), field)), &self.legend) {
            return Err(error.offering([self.legend.suggestion("0=wall,1=0")]));
        }
        let unknown = |field| self.legend.unknown(field, cells.iter().filter_map(|&value| fields.get(value).copied()));
        let symbol = |&field| self.legend.symbol(field).ok_or_else(|| unknown(field));
        let symbols: Vec<Symbol> = fields.iter().map(symbol).collect::<Result<_>>()?;
        let mut draft = Draft::new(size, |_| Cell::WALL);
        let given = size.positions().zip(cells).filter_map(|(at, &value)| Some((at, *symbols.get(value)?)));
        given.for_each(|(at, symbol)| draft.put(at, symbol, |error| error));
        let level = Level { name: name.into(), ..draft.finish() };
        level.check_ends().map(|()| level.priced(&self.legend.terrain))
    }
}
