//! The terrains that a tileset's tiles show at their corners and edges.
//!
//! They are names for the user to choose tiles by. They mark nothing, since one tile may show several.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::element::Element;
use super::project::Project;
use crate::error::Result;
use crate::map::Terrain;
use crate::map::format::shapes::Budget;

/// The labels of the terrains of each tile that has any.
pub(super) fn of_tiles(
    tileset: &Element,
    project: &Project,
    terrain: &Terrain,
    budget: &Budget,
) -> Result<BTreeMap<u32, Vec<String>>> {
    let labels_of = |owner: &Element, tag| -> Result<Vec<Vec<Rc<str>>>> {
        owner.all(tag).map(|colour| Ok(project.meaning(colour, "wangcolor", terrain, budget)?.labels)).collect()
    };
    let mut tiles: BTreeMap<u32, BTreeSet<Rc<str>>> = BTreeMap::new();
    let mut add = |id: u32, labels: Option<&Vec<Rc<str>>>| {
        labels.into_iter().flatten().try_for_each(|label| {
            budget.keep_text(label.len()).map(|()| _ = tiles.entry(id).or_default().insert(label.clone()))
        })
    };

    // Before version 1.5, each tile listed the terrains of its corners, from 0.
    let old = labels_of(tileset, "terrain")?;
    for tile in tileset.all("tile") {
        for index in tile.get("terrain").unwrap_or_default().split(',').filter_map(|index| index.parse::<usize>().ok())
        {
            add(tile.number("id", None)?, old.get(index))?;
        }
    }
    for set in tileset.all("wangset") {
        let mut colours = labels_of(set, "wangcolor")?;
        // People name a set of one terrain, and leave the terrain itself unnamed.
        if let [only] = &mut colours[..] {
            only.extend(project.meaning(set, "wangset", terrain, budget)?.labels);
        }
        // Edges and corners take turns in an ID, and once had colours of their own.
        let old = [labels_of(set, "wangedgecolor")?, labels_of(set, "wangcornercolor")?];
        for tile in set.all("wangtile") {
            for (place, number) in wang_id(tile.get("wangid").unwrap_or_default()).into_iter().enumerate() {
                let colours = if colours.is_empty() { &old[place % 2] } else { &colours };
                add(tile.number("tileid", None)?, number.checked_sub(1).and_then(|index| colours.get(index)))?;
            }
        }
    }
    Ok(tiles.into_iter().map(|(id, labels)| (id, labels.iter().map(ToString::to_string).collect())).collect())
}

/// The colour at each edge and corner, clockwise from the top. They count from 1, with 0 for none.
fn wang_id(text: &str) -> Vec<usize> {
    match text.strip_prefix("0x") {
        Some(digits) => digits.chars().rev().take(8).map(|digit| digit.to_digit(16).unwrap_or(0) as usize).collect(),
        None => text.split(',').take(8).map(|number| number.trim().parse().unwrap_or(0)).collect(),
    }
}
