//! Tilesets: what each tile means, and how it is drawn.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::data::Gid;
use super::element::Element;
use super::meaning::Meaning;
use super::outline::Outline;
use crate::error::Result;
use crate::map::format::editors::{TileRange, is_same};
use crate::map::format::shapes::{Budget, Point, Shape, sum};
use crate::map::{Cell, Terrain};

#[derive(Default)]
pub(super) struct Tile {
    pub meaning: Meaning,
    /// Its collision shapes, in the pixels of its image.
    pub shapes: Vec<Shape>,
    /// The size of its image, where the tileset says.
    pub size: Option<Point>,
}

#[derive(Default)]
pub(super) struct Tileset {
    /// Its own name first, and then that of its file.
    pub names: Vec<String>,
    /// The point of a tile object's image that is at the object's place, as shares of its size.
    pub alignment: Option<Point>,
    /// How far from their places its tiles are drawn, in pixels.
    pub offset: Point,
    tiles: FxHashMap<u32, Tile>,
    /// Every tile that is not listed.
    plain: Tile,
}

impl Tileset {
    pub fn read(element: &Element, terrain: &Terrain, budget: &Budget) -> Result<Self> {
        let alignment = element.get("objectalignment").filter(|&name| name != "unspecified").map(|name| {
            let share = |first, last| {
                if name.contains(first) {
                    0.0
                } else if name.contains(last) {
                    1.0
                } else {
                    0.5
                }
            };
            [share("left", "right"), share("top", "bottom")]
        });
        // A tileset's properties hold for all of its tiles. Its name says little of any one.
        let mut shared = Meaning::of(element, terrain)?;
        shared.hint = None;
        let plain = Tile { meaning: shared, shapes: Vec::new(), size: size(element, ["tilewidth", "tileheight"])? };
        let mut tiles = FxHashMap::default();
        for tile in element.all("tile") {
            let meaning = Meaning::of(tile, terrain)?.over(&plain.meaning);
            let mut shapes = Vec::new();
            for element in
                tile.all("objectgroup").flat_map(|group| group.all("object")).filter(|_| !meaning.denies_wall())
            {
                let is_wall = !Meaning::of(element, terrain)?.denies_wall();
                let outline = Outline::read(element, &Outline::default())?;
                let placed = |point| sum(outline.place, outline.turned(point));
                if let Some(shape) = outline.shape().filter(|_| is_wall) {
                    budget.keep(shape.points.len()).map_err(|error| element.placed(error))?;
                    shapes.push(shape.moved(placed));
                }
            }
            let image = tile
                .child("image")
                .map_or_else(|| size(tile, ["imagewidth", "imageheight"]), |image| size(image, ["width", "height"]))?;
            let size = size(tile, ["width", "height"])?.or(image).or(plain.size);
            tiles.insert(tile.number("id", None)?, Tile { meaning, shapes, size });
        }
        let offset = element.child("tileoffset").map_or(Ok([0.0; 2]), |offset| offset.pixels(["x", "y"], [0.0; 2]))?;
        let names = element.get("name").filter(|name| !name.is_empty()).map(str::to_owned).into_iter().collect();
        Ok(Self { names, alignment, offset, tiles, plain })
    }

    pub fn tile(&self, id: u32) -> &Tile {
        self.tiles.get(&id).unwrap_or(&self.plain)
    }

    /// Whether any tile is a wall by what the tileset says.
    pub fn has_walls(&self) -> bool {
        let is_wall = |tile: &Tile| !tile.shapes.is_empty() || !tile.meaning.cell().is_none_or(Cell::is_open);
        self.tiles.values().chain([&self.plain]).any(is_wall)
    }

    /// Whether a range names this tile.
    pub fn is_in(&self, id: u32, ranges: &[TileRange]) -> bool {
        let is_this = |wanted: &String| self.names.iter().any(|name| is_same(name, wanted));
        ranges.iter().any(|range| range.ids.contains(&id) && range.tileset.as_ref().is_none_or(is_this))
    }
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
