//! Tiled's maps, in XML or JSON: orthogonal or isometric, finite or infinite.
//!
//! `xml` and `json` each make the tree of `element`, which is all that the other files see. The `tiled` crate is not
//! used, because it reads no JSON, inflates a layer with no bound on its size, and gives no line for an error.

mod advice;
mod data;
mod element;
mod grid;
mod json;
mod links;
mod map;
mod meaning;
mod objects;
mod outline;
mod paint;
mod tileset;
mod xml;

use self::links::Links;
use self::map::TiledMap;
use self::paint::Painter;
use super::editors::{Job, Offered, listed};
use crate::error::Result;
use crate::map::{Level, Position};

pub(super) fn read(bytes: &[u8], job: &mut Job<'_>) -> Result<Level> {
    let root = links::parse(job.path, bytes)?;
    let mut links = Links::default();
    if root.tag != "map" {
        return Err(root.fault("this is not a Tiled map", "save the map from Tiled as .tmx or .tmj"));
    }
    links::note_named_files(&root, job);
    let map = TiledMap::read(&root, &mut links, job)?;
    let choices = job.choices;
    let layers = map.layers.iter().map(|layer| layer.element.name().to_owned()).collect();
    let tilesets = map.tilesets.all.iter().flat_map(|(_, tileset)| tileset.names.clone()).collect();
    job.offer(Offered { layers, ..Offered::default() }).map_err(|error| map.with_advice(error))?;
    job.offer(Offered { tilesets, ..Offered::default() })?;
    map.check_walls(&links, choices)?;

    let mut painter = Painter::paint(&map, choices)?;
    painter.mark_ends()?;
    if map.origin != Position::default() {
        job.notes.push(format!("the map is infinite, and its tile {} becomes 0,0", map.origin).into());
    }
    for (what, missing) in [("tileset", &links.missing_tilesets), ("template", &links.missing_templates)] {
        let text =
            || format!("cannot find the {what} {}, so any walls or ends that it gives are missing", listed(missing));
        job.notes.extend((!missing.is_empty()).then(|| text().into()));
    }
    if !choices.wall_tiles.is_empty() && !painter.seen.has_wall_tile {
        job.notes.push("it has none of the wall-tiles; their IDs count from 0 in each tileset".to_owned().into());
    }
    job.notes.extend(painter.seen.notes(&painter.draft));
    Ok(painter.draft.finish())
}
