//! From Tiled's pixels to cells, on orthogonal and isometric maps.

use std::num::NonZeroU32;

use super::data::Gid;
use super::element::Element;
use super::objects::Object;
use super::tileset::{Tile, Tileset};
use crate::error::Result;
use crate::map::format::shapes::{Point, Shape, sum};
use crate::names;

pub(super) struct Grid {
    /// The size of a tile in pixels.
    tile: Point,
    /// An isometric map is the same grid, drawn turned and squashed.
    pub is_isometric: bool,
}

impl Grid {
    pub fn of(map: &Element) -> Result<Self> {
        let orientation = map.get("orientation").unwrap_or("orthogonal");
        if !matches!(orientation, "orthogonal" | "isometric") {
            let message = format!("{} maps are not supported", names::excerpt(orientation));
            return Err(map.fault(&message, "the map's orientation must be orthogonal or isometric"));
        }
        let side = |name| map.number(name, Some(NonZeroU32::MIN)).map(|side| side.get().into());
        Ok(Self { tile: [side("tilewidth")?, side("tileheight")?], is_isometric: orientation == "isometric" })
    }

    pub fn is_smaller_than(&self, tile: &Tile) -> bool {
        !self.is_isometric && tile.size.is_some_and(|[width, height]| width > self.tile[0] || height > self.tile[1])
    }

    /// A distance on the screen, such as a layer's offset, in cells.
    pub fn cells(&self, [x, y]: Point) -> Point {
        let (x, y) = (x / self.tile[0], y / self.tile[1]);
        if self.is_isometric { [y + x, y - x] } else { [x, y] }
    }

    /// Where a point in objects' coordinates is on the screen. On an isometric map they run along the grid, and a cell
    /// is as long each way as a tile is high.
    fn on_screen(&self, [x, y]: Point) -> Point {
        if self.is_isometric { [(x - y) * self.tile[0] / self.tile[1] / 2.0, x.midpoint(y)] } else { [x, y] }
    }

    /// A point on the screen, given from an object's place before it is turned, in cells from its layer's corner.
    fn beside(&self, object: &Object, point: Point) -> Point {
        self.cells(sum(self.on_screen(object.outline.place), object.outline.turned(point)))
    }

    /// An object's whole outline in cells; `None` if it covers nothing.
    pub fn outline(&self, object: &Object) -> Option<Shape> {
        let Some((gid, tilesets)) = &object.tile else {
            return Some(object.outline.shape()?.moved(|point| self.beside(object, self.on_screen(point))));
        };
        let (tileset, id) = tilesets.find(*gid);
        let (corner, size) = self.image_of(object, tileset, tileset.tile(id));
        // An isometric image stands upright, so only its foot is on the ground.
        let foot = Shape::point([size[0] / 2.0, size[1] - self.tile[1] / 2.0]);
        let shape = if self.is_isometric { foot } else { Shape::rectangle(size) };
        Some(shape.moved(|point| self.beside(object, sum(corner, point))))
    }

    /// The outline, or for a marker its middle.
    pub fn outline_or_place(&self, object: &Object) -> Shape {
        let middle = || Shape::point(self.beside(object, self.on_screen(object.outline.size.map(|side| side / 2.0))));
        self.outline(object).unwrap_or_else(middle)
    }

    /// One collision shape of a tile object, in cells.
    pub fn shape_of_object(&self, shape: &Shape, object: &Object, gid: Gid, tileset: &Tileset, tile: &Tile) -> Shape {
        let (corner, size) = self.image_of(object, tileset, tile);
        shape.moved(|point| {
            let (point, image) = gid.flipped(point, tile.size.unwrap_or(self.tile));
            self.beside(object, sum(corner, [0, 1].map(|axis| point[axis] * size[axis] / image[axis])))
        })
    }

    /// One collision shape of a tile in a layer, in cells from the tile's own. A large tile grows up and to the right.
    pub fn shape_of_tile(&self, shape: &Shape, gid: Gid, tileset: &Tileset, tile: &Tile) -> Shape {
        shape.moved(|point| {
            let ([x, y], [_, height]) = gid.flipped(point, tile.size.unwrap_or(self.tile));
            self.cells(sum(tileset.offset, [x, y + self.tile[1] - height]))
        })
    }

    /// The top left corner of a tile object's image, from the object's place, and its size.
    fn image_of(&self, object: &Object, tileset: &Tileset, tile: &Tile) -> (Point, Point) {
        let image = tile.size.unwrap_or(self.tile);
        let size =
            [0, 1].map(|axis| if object.outline.size[axis] > 0.0 { object.outline.size[axis] } else { image[axis] });
        let alignment = tileset.alignment.unwrap_or([if self.is_isometric { 0.5 } else { 0.0 }, 1.0]);
        ([0, 1].map(|axis| (tileset.offset[axis] / image[axis] - alignment[axis]) * size[axis]), size)
    }
}
