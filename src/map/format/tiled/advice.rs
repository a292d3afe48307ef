//! What to tell a user whose map does not say what a wall is.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::data::{self, Gid};
use super::links::Links;
use super::map::{Layer, TiledMap};
use super::paint::Painter;
use crate::error::{Error, Result};
use crate::map::Cell;
use crate::map::format::editors::{Choices, TileRange, listed, looks_like_a_wall};
use crate::names;

/// The most layers, and the most tiles, that are shown or tried.
const MOST_TRIED: usize = 6;
/// The most different tiles that are counted.
const MOST_COUNTED: usize = 1 << 16;

impl TiledMap<'_> {
    /// Refuses a map of which neither the file nor the user says what a wall is.
    pub fn check_walls(&self, links: &Links, choices: &Choices) -> Result<()> {
        let mut tilesets = self.tilesets.all.iter().map(|(_, tileset)| tileset);
        if let Some(range) = choices.wall_tiles.iter().find(|range| range.tileset.is_none() && tilesets.len() > 1) {
            let names: Vec<&String> = tilesets.filter_map(|tileset| tileset.names.first()).collect();
            return Err(Error::input(format!("tile {} could be in any of the map's tilesets", range.ids.start()))
                .with_help(format!("write TILESET:ID, with one of {}", listed(names))));
        }
        let is_wall = |cell: Option<Cell>| !cell.is_none_or(Cell::is_open);
        let has_walls = |layer: &Layer<'_>| {
            is_wall(layer.cell)
                || choices.is_wall(layer.element.name())
                || layer.objects.iter().any(|(_, object)| {
                    is_wall(object.whole_meaning().fixed_cell(self.terrain))
                        || object.own_tile().is_some_and(|tile| !tile.shapes.is_empty())
                })
        };
        if !choices.wall_tiles.is_empty()
            || self.layers.iter().any(has_walls)
            || tilesets.any(|tileset| tileset.has_walls())
        {
            return Ok(());
        }
        let message = match (links.missing_tilesets.first(), choices.walls.first()) {
            (_, Some(_)) => format!("there is no layer {}", listed(&choices.walls)),
            (Some(name), None) => format!(
                "cannot find the tileset `{}`, and nothing else says which tiles are walls",
                names::excerpt(name)
            ),
            (None, None) => "nothing says which tiles are walls".to_owned(),
        };
        Err(self.with_advice(Error::input(message)))
    }

    /// Adds the layers and the commonest tiles to an error. What it suggests has been tried, and gives both walls and
    /// open cells.
    pub fn with_advice(&self, error: Error) -> Error {
        let tiles = self.commonest_tiles();
        let works = |choices: Choices| {
            let painter = Painter::paint(self, &choices);
            painter.is_ok_and(|painter| (1..self.size.cells()).contains(&painter.draft.map.open_cells()))
        };
        let names: Vec<&str> = self.layers.iter().map(|layer| layer.element.name()).collect();
        // The lowest layer is mostly the floor, and so is the commonest tile.
        let mut layers = names.clone();
        layers.sort_by_key(|&name| (!looks_like_a_wall(name), !looks_like_a_wall(name) && name == names[0]));
        let layer = layers
            .into_iter()
            .take(MOST_TRIED)
            .find(|&name| works(Choices { walls: vec![name.to_owned()], ..Choices::default() }));
        let mut ids = tiles
            .iter()
            .skip(1)
            .chain(tiles.first())
            .map(|tile| &tile.0)
            .filter(|_| !layer.is_some_and(looks_like_a_wall));
        let tile = ids.find(|id| {
            TileRange::parse_all(id).is_ok_and(|wall_tiles| works(Choices { wall_tiles, ..Choices::default() }))
        });

        let mut help = format!("name the layers of walls, from {}", listed(&names));
        if !tiles.is_empty() {
            let counted: Vec<String> =
                tiles.iter().map(|(id, cells)| format!("{id} ({})", names::count(*cells, "cell"))).collect();
            help = format!("{help}; or name tiles by their IDs, of which the commonest are {}", counted.join(", "));
        }
        let error = error.with_help(format!("{help}; or give tiles the property wall = true"));
        let error = layer.into_iter().fold(error, |error, layer| error.suggesting("walls", names::one_line(layer)));
        tile.into_iter().fold(error, |error, id| error.suggesting("wall-tiles", id))
    }

    /// As `wall-tiles` names them, with their counts.
    fn commonest_tiles(&self) -> Vec<(String, usize)> {
        let mut counts = FxHashMap::default();
        for layer in &self.layers {
            // A layer that cannot be read has no tiles to suggest.
            _ = data::for_each_tile(layer.element, self.layer_size, self.budget, |_, gid| {
                if counts.len() < MOST_COUNTED {
                    *counts.entry(gid.number()).or_insert(0) += 1;
                }
                Ok(())
            });
        }
        let mut counts: Vec<(u32, usize)> = counts.into_iter().collect();
        counts.sort_by_key(|&(number, count)| (Reverse(count), number));
        let named = |(number, count)| {
            let (tileset, id) = self.tilesets.find(Gid(number));
            let name = tileset.names.first().filter(|_| self.tilesets.all.len() > 1);
            (name.map_or(id.to_string(), |name| format!("{}:{id}", names::excerpt(name))), count)
        };
        counts.into_iter().take(MOST_TRIED).map(named).collect()
    }
}
