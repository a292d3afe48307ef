//! Tilesets: what each tile means, and how it is drawn.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::data::Gid;
use super::element::Element;
use super::project::Project;
use super::terrains;
use crate::error::Result;
use crate::map::Terrain;
use crate::map::format::editors::{Description, Meaning, Sort, TileId, Vocabulary};
use crate::map::format::shapes::{Budget, Point, Shape};

#[derive(Default)]
pub(super) struct Tile {
    pub description: Description,
    pub meaning: Rc<Meaning>,
    /// Its collision shapes, in the pixels of its image.
    pub shapes: Vec<Shape>,
    /// The size of its image, where the tileset says.
    pub size: Option<Point>,
    /// The tiles that its animation shows.
    frames: Vec<u32>,
}

impl Tile {
    fn blocks(&self) -> bool {
        self.meaning.blocks() || !self.shapes.is_empty()
    }
}

#[derive(Default)]
pub(super) struct Tileset {
    /// Its own name first, and then that of its file.
    pub names: Rc<[String]>,
    /// The point of a tile object's image that is at the object's place, as shares of its size.
    pub alignment: Option<Point>,
    /// How far from their places its tiles are drawn, in pixels.
    pub offset: Point,
    /// Whether its tiles are drawn at the size of the map's grid, and not at their own.
    pub fits_grid: bool,
    /// Whether a tile that is drawn at another size keeps its proportions.
    pub keeps_aspect: bool,
    /// What holds for all of its tiles.
    description: Description,
    tiles: BTreeMap<u32, Tile>,
    /// Every tile that is not listed.
    plain: Tile,
}

impl Tileset {
    /// `shape_of` reads an object among a tile's collision shapes, which may have a template.
    pub fn read(
        element: &Element,
        project: &Project,
        terrain: &Terrain,
        budget: &Budget,
        shape_of: &mut dyn FnMut(&Element) -> Result<Option<Shape>>,
    ) -> Result<Self> {
        let mut tileset = Self {
            names: element.get("name").filter(|name| !name.is_empty()).map(str::to_owned).into_iter().collect(),
            alignment: element.get("objectalignment").filter(|&name| name != "unspecified").map(alignment),
            offset: element.child("tileoffset").map_or(Ok([0.0; 2]), |offset| offset.pixels(["x", "y"], [0.0; 2]))?,
            fits_grid: element.get("tilerendersize") == Some("grid"),
            keeps_aspect: element.get("fillmode") == Some("preserve-aspect-fit"),
            // Its name says little of any one tile.
            description: Description { names: Vec::new(), ..project.describe(element, budget)? },
            ..Self::default()
        };
        tileset.plain.meaning = Meaning::of(&tileset.under(&[], "tile", project), terrain, budget)?.into();
        tileset.plain.size = size(element, ["tilewidth", "tileheight"])?;

        let mut terrains = terrains::of_tiles(element, project, terrain, budget)?;
        for tile in element.all("tile") {
            let id = tile.number("id", None)?;
            let names = terrains.remove(&id).unwrap_or_default();
            let description = Description { names, ..project.describe(tile, budget)? };
            let mut own = tileset.described(description, project, terrain, budget)?;
            for object in tile.all("objectgroup").flat_map(|group| group.all("object")) {
                own.shapes.extend(shape_of(object)?.filter(|_| !own.meaning.denies_wall));
            }
            let image = tile
                .child("image")
                .map_or_else(|| size(tile, ["imagewidth", "imageheight"]), |image| size(image, ["width", "height"]))?;
            own.size = size(tile, ["width", "height"])?.or(image).or(own.size);
            own.frames = tile.all("frame").filter_map(|frame| frame.number("tileid", None).ok()).collect();
            tileset.tiles.insert(id, own);
        }
        for (id, names) in terrains {
            let tile = tileset.described(Description { names, ..Description::default() }, project, terrain, budget)?;
            tileset.tiles.insert(id, tile);
        }
        Ok(tileset)
    }

    fn described(
        &self,
        description: Description,
        project: &Project,
        terrain: &Terrain,
        budget: &Budget,
    ) -> Result<Tile> {
        let meaning = Meaning::of(&self.under(&[&description], "tile", project), terrain, budget)?.into();
        Ok(Tile { description, meaning, size: self.plain.size, ..Tile::default() })
    }

    /// The descriptions of one of its tiles or tile objects, followed by all that those fall back on.
    pub fn under<'a>(&'a self, own: &[&'a Description], usage: &str, project: &'a Project) -> Vec<&'a Description> {
        [project.with_defaults(own, usage), project.with_defaults(&[&self.description], "tileset")].concat()
    }

    pub fn tile(&self, id: u32) -> &Tile {
        self.tiles.get(&id).unwrap_or(&self.plain)
    }

    pub fn id(&self, id: u32) -> TileId {
        TileId { tileset: self.names.clone(), id }
    }

    /// Whether a tile is no wall itself, and shows one in its animation.
    pub fn animates_a_wall(&self, tile: &Tile) -> bool {
        !tile.blocks() && tile.frames.iter().any(|&frame| self.tile(frame).blocks())
    }

    pub fn add_tiles_to(&self, vocabulary: &mut Vocabulary) {
        for tile in self.tiles.values().chain([&self.plain]) {
            vocabulary.add(Sort::Tile, &tile.meaning);
        }
        if let Some((&id, _)) = self.tiles.iter().find(|(_, tile)| !tile.shapes.is_empty()) {
            vocabulary.add_shaped(&self.id(id));
        }
    }
}

/// A name such as `topleft` or `center`, as shares of a size.
fn alignment(name: &str) -> Point {
    let share = |first, last| match (name.contains(first), name.contains(last)) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => 0.5,
    };
    [share("left", "right"), share("top", "bottom")]
}

fn size(element: &Element, names: [&str; 2]) -> Result<Option<Point>> {
    Ok(Some(element.pixels(names, [0.0; 2])?).filter(|size| size.iter().all(|&side| side > 0.0)))
}

/// The tilesets of a map or a template, in the order of the numbers of their first tiles.
#[derive(Default)]
pub(super) struct Tilesets {
    pub all: Vec<(u32, Rc<Tileset>)>,
    /// For a tile that is in none.
    blank: Tileset,
}

impl Tilesets {
    pub fn new(mut all: Vec<(u32, Rc<Tileset>)>) -> Self {
        all.sort_by_key(|&(first, _)| first);
        Self { all, blank: Tileset::default() }
    }

    /// A tile's tileset, and its ID there.
    pub fn find(&self, gid: Gid) -> (&Tileset, u32) {
        let before = &self.all[..self.all.partition_point(|&(first, _)| first <= gid.number())];
        before.last().map_or((&self.blank, gid.number() - 1), |(first, tileset)| (tileset, gid.number() - first))
    }
}
