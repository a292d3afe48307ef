//! Tiled's maps, in XML or JSON: orthogonal, oblique or isometric, finite or infinite.
//!
//! `xml` and `json` each make the tree of `element`, which is all that the other files see. The `tiled` crate is not
//! used, because it reads no JSON, inflates a layer with no bound on its size, and gives no line for an error.
//!
//! - An object takes what it leaves out from its template, then from its tile, and then from its class.
//! - The defaults of classes come from the `.tiled-project` in the map's folder or the nearest one above, and from the
//!   file of object types that it names. If there is no project, a note lists the classes that may have had some, and
//!   the enums that are stored as numbers.
//! - A terrain is a name for every tile that shows it at any corner or edge. It is no mark.
//! - A tile's property that makes no sense, such as `collision = half`, is an error unless a flag names the walls or
//!   the ground.
//!
//! Objects and collision shapes are placed as the editor draws them, with their alignment, rotation, flips and offsets,
//! and their tileset's render size and fill mode. The offset of a tile in a layer is rounded to whole cells.
//!
//! A tile that is larger than the grid covers only its own cell and its collision shapes, and on an isometric map only
//! its own cell. Image layers cover nothing, and an animated tile has only its own marks. A template may not name
//! another.

mod data;
mod element;
mod grid;
mod json;
mod links;
mod map;
mod objects;
mod outline;
mod paint;
mod project;
mod terrains;
mod tileset;
mod xml;

use self::links::Links;
use self::map::TiledMap;
use super::editors::{self, Job};
use crate::error::Result;
use crate::map::{Level, Position};

pub(super) fn read(bytes: &[u8], job: &mut Job<'_>) -> Result<Level> {
    let root = links::parse(job.path, bytes)?;
    if root.tag != "map" {
        return Err(root.fault("this is not a Tiled map", "save the map from Tiled as .tmx or .tmj"));
    }
    let mut links = Links::default();
    match links.read_project(job) {
        Err(error) if job.choices.is_empty() => return Err(error),
        Err(error) => job.notes.push(format!("its project is passed over: {}", error.headline()).into()),
        Ok(()) => {}
    }
    links.note_names_in(&root, job);
    let map = TiledMap::read(&root, &mut links, job)?;
    links.remarks.add_of_level(&links.project.meaning(&root, "map", job.terrain, job.budget)?);
    job.notes.extend(links.remarks.take());
    if map.origin != Position::default() {
        job.notes.push(format!("the map is infinite, and its tile {} becomes 0,0", map.origin).into());
    }

    let vocabulary = map.vocabulary();
    let choices = job.choices_in(&vocabulary)?;
    let mut read = editors::read(&map, &vocabulary, &choices, job)?;
    map.mark_ends(&mut read.draft, job.budget)?;
    Ok(read.finish(job.notes))
}
