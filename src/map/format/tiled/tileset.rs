//! What tiles mean, from their class and properties.

use std::path::Path;

use roxmltree::Node;
use rustc_hash::FxHashMap;

use super::xml::{self, Element, fault};
use crate::error::{Note, Result};
use crate::files::{self, FileSource};
use crate::map::{Cell, Terrain};
use crate::names;

/// The cell that each tile number stands for, where its tileset says. A missing external tileset is
/// only a note if the walls are known without it.
pub(super) fn meanings(
    map: Node<'_, '_>,
    path: &Path,
    terrain: &Terrain,
    files: &mut FileSource,
    walls_known: bool,
    notes: &mut Vec<Note>,
) -> Result<FxHashMap<u32, Cell>> {
    let mut meanings = FxHashMap::default();
    for tileset in map.children_named("tileset") {
        let first: u32 = tileset.number("firstgid", None)?;
        let Some(source) = tileset.attribute("source") else {
            add(tileset, first, terrain, &mut meanings)?;
            continue;
        };
        let file = path.with_file_name(source);
        let missing = format!("cannot find the tileset `{}`", names::excerpt(source));
        if files.has(&file) {
            let text = files::decode(&files.read(&file)?);
            let document = xml::parse(&text).map_err(|error| error.in_file(&file))?;
            files.used.extend(xml::named_files(document.root_element(), &file));
            add(document.root_element(), first, terrain, &mut meanings).map_err(|error| error.in_file(&file))?;
        } else if walls_known {
            notes.push(format!("{missing}, so its tiles' properties are not read").into());
        } else {
            let help = "put it where the map says, or name the layer of walls";
            return Err(fault(tileset, &missing, help).suggesting("walls", "LAYER"));
        }
    }
    Ok(meanings)
}

fn add(tileset: Node<'_, '_>, first: u32, terrain: &Terrain, meanings: &mut FxHashMap<u32, Cell>) -> Result<()> {
    for tile in tileset.children_named("tile") {
        if let Some(cell) = meaning(tile, terrain)? {
            meanings.insert(first.saturating_add(tile.number("id", None)?), cell);
        }
    }
    Ok(())
}

fn meaning(tile: Node<'_, '_>, terrain: &Terrain) -> Result<Option<Cell>> {
    let kind = |name: &str| {
        let is_wall = matches!(name, "wall" | "solid" | "blocked" | "collides" | "collision");
        terrain.named(name).map(|kind| kind.cell).or(is_wall.then_some(Cell::WALL))
    };
    let mut cell = kind(&tile.class().to_lowercase());
    for property in tile.children_named("properties").flat_map(|all| all.children_named("property")) {
        let (name, value) = (property.name().to_lowercase(), property.attribute("value").unwrap_or_default().trim());
        let truth = || match value.to_lowercase().as_str() {
            "true" | "1" | "yes" => Ok(true),
            "false" | "0" | "no" => Ok(false),
            _ => Err(fault(property, &format!("`{name}` is neither true nor false"), "make it a bool property")),
        };
        let said = match (name.as_str(), kind(&name)) {
            (_, Some(kind)) => truth()?.then_some(kind),
            ("walkable" | "passable", _) => (!truth()?).then_some(Cell::WALL),
            ("penalty", _) => match value.parse() {
                Ok(penalty @ 0..=9) => Some(Cell::ground(penalty)),
                _ => return Err(fault(property, "this penalty is not a whole number from 0 to 9", "correct it")),
            },
            _ => None,
        };
        cell = if cell == Some(Cell::WALL) { cell } else { said.or(cell) };
    }
    Ok(cell)
}
