//! Tiled's `.tmx`: orthogonal maps, finite or infinite.
//!
//! This reads the XML itself. The `tiled` crate inflates a layer with no bound on its size, indexes
//! past the end of a short one, and gives no line for an error.

mod data;
mod objects;
mod tileset;
mod xml;

use std::path::Path;

use roxmltree::Node;

use self::xml::{Element, fault};
use super::marks::Draft;
use crate::error::{Error, Note, Result};
use crate::files::FileSource;
use crate::map::{Cell, Level, Position, Size, Terrain};
use crate::names;

/// Tiles in all the layers that are read: sixteen layers of the largest map.
const MOST_TILES: usize = 1 << 28;
const MOST_LAYERS: usize = 1000;

pub(super) fn read(
    text: &str,
    path: &Path,
    wall_layers: &[String],
    terrain: &Terrain,
    files: &mut FileSource,
    notes: &mut Vec<Note>,
) -> Result<Level> {
    let document = xml::parse(text)?;
    let map = document.root_element();
    if !map.has_tag_name("map") {
        return Err(fault(map, "this is not a Tiled map", "save the map from Tiled as .tmx"));
    }
    if let Some(other) = map.attribute("orientation").filter(|&orientation| orientation != "orthogonal") {
        let message = format!("{} maps are not supported", names::excerpt(other));
        return Err(fault(map, &message, "set the map's orientation to orthogonal"));
    }
    let is_layer = |node: &Node<'_, '_>| {
        let at_top = node.parent().is_some_and(|parent| parent == map || parent.has_tag_name("group"));
        at_top && ["layer", "objectgroup", "group"].iter().any(|&tag| node.has_tag_name(tag))
    };
    // Hidden layers count: a collision layer is often hidden.
    let layers: Vec<Node<'_, '_>> = map.descendants().filter(is_layer).collect();
    if let Some(&extra) = layers.get(MOST_LAYERS) {
        return Err(fault(
            extra,
            &format!("the map is over the limit of {MOST_LAYERS} layers"),
            "merge or remove layers",
        ));
    }
    let naming_a_layer = |error: Error, or: &str| {
        let listed: Vec<String> = layers.iter().map(|layer| format!("'{}'", names::excerpt(layer.name()))).collect();
        let likeliest = layers
            .iter()
            .max_by_key(|layer| ["wall", "colli"].iter().any(|word| layer.name().to_lowercase().contains(word)));
        let error = error.with_help(format!("name the layer of walls, from {}{or}", listed.join(", ")));
        likeliest.iter().fold(error, |error, layer| error.suggesting("walls", names::one_line(layer.name())))
    };
    if let Some(missing) = wall_layers.iter().find(|name| !layers.iter().any(|layer| layer.is_named(name))) {
        return Err(naming_a_layer(Error::input(format!("there is no layer `{}`", names::excerpt(missing))), ""));
    }
    files.used.extend(xml::named_files(map, path));
    let meanings = tileset::meanings(map, path, terrain, files, !wall_layers.is_empty(), notes)?;
    // Water and enemies are often the classes of objects that move, so only a user's own kinds count here.
    let own_kind =
        |node: Node<'_, '_>| terrain.own_kinds().find(|kind| kind.is_named(node.class())).map(|kind| kind.cell);
    if wall_layers.is_empty()
        && meanings.values().copied().chain(map.descendants().filter_map(own_kind)).all(Cell::is_open)
    {
        let or = "; or give tiles the property wall = true";
        return Err(naming_a_layer(Error::input("nothing says which tiles are walls"), or));
    }

    let (origin, size) = extent(map, notes)?;
    let (mut draft, mut budget) = (Draft::new(size, Cell::OPEN), MOST_TILES);
    let grid = objects::Grid::of(map, origin)?;
    for &layer in &layers {
        let with_groups = || layer.ancestors().take_while(|&node| node != map);
        let all_wall = with_groups().any(|node| wall_layers.iter().any(|name| node.is_named(name)));
        let throughout = all_wall.then_some(Cell::WALL).or_else(|| with_groups().find_map(own_kind));
        if layer.has_tag_name("objectgroup") {
            let cell_of = |object: Node<'_, '_>| own_kind(object).filter(|_| !all_wall).or(throughout);
            objects::paint(layer, cell_of, &grid, &mut draft, &mut budget)?;
        } else if layer.has_tag_name("layer") && (throughout.is_some() || !meanings.is_empty()) {
            data::for_each_tile(layer, size, &mut budget, |at, tile| {
                let own = meanings.get(&tile).copied();
                if let Some(cell) = own.filter(|&own| own == Cell::WALL).or(throughout).or(own) {
                    draft.cover(Position::new(at.x - origin.x, at.y - origin.y), cell);
                }
            })?;
        }
    }
    layers.iter().try_for_each(|&layer| objects::mark_ends(layer, &grid, &mut draft))?;
    Ok(draft.finish())
}

/// The tile that becomes 0,0, and the size. An infinite map is as large as its chunks.
fn extent(map: Node<'_, '_>, notes: &mut Vec<Note>) -> Result<(Position, Size)> {
    let chunks = map.descendants().filter(|node| node.has_tag_name("chunk")).map(data::chunk_extent);
    let chunks: Vec<(Position, Size)> = chunks.collect::<Result<_>>()?;
    let (Some(left), Some(top)) = (chunks.iter().map(|c| c.0.x).min(), chunks.iter().map(|c| c.0.y).min()) else {
        return Ok((Position::default(), map.size()?));
    };
    let width = chunks.iter().map(|(corner, size)| (corner.x - left) as usize + size.width).max().unwrap_or(0);
    let height = chunks.iter().map(|(corner, size)| (corner.y - top) as usize + size.height).max().unwrap_or(0);
    if (left, top) != (0, 0) {
        notes.push(format!("the map is infinite, and its tile {left},{top} becomes 0,0").into());
    }
    Ok((Position::new(left, top), Size::new(width, height)?))
}

/// Takes `tiles` from what a file may make the reader do.
fn spend(budget: &mut usize, tiles: usize, node: Node<'_, '_>) -> Result<()> {
    let over =
        || fault(node, &format!("the layers are over the limit of {MOST_TILES} tiles"), "merge or remove layers");
    *budget = budget.checked_sub(tiles).ok_or_else(over)?;
    Ok(())
}
