//! From Tiled's pixels to cells, on orthogonal, oblique and isometric maps.

use std::num::NonZeroU32;

use super::data::Gid;
use super::element::Element;
use super::objects::Object;
use super::tileset::{Tile, Tileset};
use crate::error::Result;
use crate::map::Position;
use crate::map::format::shapes::{Point, Shape, sum};
use crate::names;

pub(super) struct Grid {
    /// The size of a tile in pixels.
    tile: Point,
    /// How far an oblique map is drawn across for each pixel down, and down for each pixel across.
    shear: Point,
    /// An isometric map is the same grid, drawn turned and squashed.
    pub is_isometric: bool,
}

impl Grid {
    pub fn of(map: &Element) -> Result<Self> {
        let orientation = map.get("orientation").unwrap_or("orthogonal");
        if !matches!(orientation, "orthogonal" | "oblique" | "isometric") {
            let message = format!("{} maps are not supported", names::excerpt(orientation));
            return Err(map.fault(&message, "the map's orientation must be orthogonal, oblique or isometric"));
        }
        let side = |name| map.number(name, Some(NonZeroU32::MIN)).map(|side| side.get().into());
        let tile: Point = [side("tilewidth")?, side("tileheight")?];
        let skew = if orientation == "oblique" { map.pixels(["skewx", "skewy"], [0.0; 2])? } else { [0.0; 2] };
        let shear = [skew[0] / tile[1], skew[1] / tile[0]];
        if (1.0 - shear[0] * shear[1]).abs() < 1e-9 {
            return Err(map.fault("this skew draws the whole map on one line", "correct `skewx` or `skewy`"));
        }
        Ok(Self { tile, shear, is_isometric: orientation == "isometric" })
    }

    /// The size at which a tile is drawn in a layer.
    fn size_in_layer(&self, tileset: &Tileset, tile: &Tile) -> Point {
        tile.size.filter(|_| !tileset.fits_grid).unwrap_or(self.tile)
    }

    pub fn is_smaller_than(&self, tileset: &Tileset, tile: &Tile) -> bool {
        let [width, height] = self.size_in_layer(tileset, tile);
        // An isometric image is tall because it stands upright.
        width > self.tile[0] || height > self.tile[1] && !self.is_isometric
    }

    /// The whole cells by which its tileset's offset moves a tile. That of a large or upright image only lines it up
    /// with the cell that it stands on.
    pub fn shift_of(&self, tileset: &Tileset, tile: &Tile) -> Position {
        if self.is_isometric || self.is_smaller_than(tileset, tile) {
            return Position::default();
        }
        let scale = self.scale(tileset, tile, self.size_in_layer(tileset, tile));
        let offset = self.cells([0, 1].map(|axis| tileset.offset[axis] * scale[axis]));
        // Half a cell leaves a tile in its own.
        let [x, y] = offset.map(|cells| i32::from((cells.abs() - 0.5).ceil().copysign(cells) as i16));
        Position::new(x, y)
    }

    /// A distance on the screen, such as a layer's offset, in cells.
    pub fn cells(&self, [x, y]: Point) -> Point {
        let [across, down] = self.shear;
        let unsheared = [x - across * y, y - down * x].map(|along| along / (1.0 - across * down));
        let [x, y] = [0, 1].map(|axis| unsheared[axis] / self.tile[axis]);
        if self.is_isometric { [y + x, y - x] } else { [x, y] }
    }

    /// Where a point in objects' coordinates is on the screen. On an isometric map they run along the grid, and a cell
    /// is as long each way as a tile is high.
    fn on_screen(&self, [x, y]: Point) -> Point {
        if self.is_isometric {
            [(x - y) * self.tile[0] / self.tile[1] / 2.0, x.midpoint(y)]
        } else {
            [x + self.shear[0] * y, y + self.shear[1] * x]
        }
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
        let tile = tileset.tile(id);
        let (corner, size) = self.frame_of(object, tileset, tile);
        let image = Shape::rectangle(tile.size.unwrap_or(self.tile));
        let image = image.moved(|point| sum(corner, self.drawn(point, *gid, tileset, tile, size)));
        if !self.is_isometric {
            return Some(image.moved(|point| self.beside(object, self.on_screen(point))));
        }
        // An isometric image stands upright, so only its foot is on the ground.
        let [(left, right), (_, bottom)] = [0, 1].map(|axis| image.extent(axis));
        let foot = Shape::point([left.midpoint(right), bottom - self.tile[1] / 2.0]);
        Some(foot.moved(|point| self.beside(object, point)))
    }

    /// The outline, or for a marker its middle.
    pub fn outline_or_place(&self, object: &Object) -> Shape {
        let middle = || Shape::point(self.beside(object, self.on_screen(object.outline.size.map(|side| side / 2.0))));
        self.outline(object).unwrap_or_else(middle)
    }

    /// One collision shape of a tile object, in cells.
    pub fn shape_of_object(&self, shape: &Shape, object: &Object, gid: Gid, tileset: &Tileset, tile: &Tile) -> Shape {
        let (corner, size) = self.frame_of(object, tileset, tile);
        shape.moved(|point| self.beside(object, sum(corner, self.drawn(point, gid, tileset, tile, size))))
    }

    /// One collision shape of a tile in a layer, in cells from the tile's own. A large tile grows up and to the right.
    pub fn shape_of_tile(&self, shape: &Shape, gid: Gid, tileset: &Tileset, tile: &Tile) -> Shape {
        let size = self.size_in_layer(tileset, tile);
        let from_bottom_left = |point| sum(self.drawn(point, gid, tileset, tile, size), [0.0, -size[1]]);
        shape.moved(|point| sum(self.cells(from_bottom_left(point)), [0.0, 1.0]))
    }

    /// The top left corner of the frame that a tile object is drawn in, from the object's place, and its size.
    fn frame_of(&self, object: &Object, tileset: &Tileset, tile: &Tile) -> (Point, Point) {
        let image = tile.size.unwrap_or(self.tile);
        let size =
            [0, 1].map(|axis| if object.outline.size[axis] > 0.0 { object.outline.size[axis] } else { image[axis] });
        let alignment = tileset.alignment.unwrap_or([if self.is_isometric { 0.5 } else { 0.0 }, 1.0]);
        ([0, 1].map(|axis| -alignment[axis] * size[axis]), size)
    }

    /// How much a tile's image is enlarged in a frame of this size.
    fn scale(&self, tileset: &Tileset, tile: &Tile, frame: Point) -> Point {
        let image = tile.size.unwrap_or(self.tile);
        let [across, down] = [0, 1].map(|axis| frame[axis] / image[axis]);
        if tileset.keeps_aspect { [across.min(down); 2] } else { [across, down] }
    }

    /// Where a point of a tile's image is drawn, from the top left of a frame of this size.
    fn drawn(&self, point: Point, gid: Gid, tileset: &Tileset, tile: &Tile, frame: Point) -> Point {
        let image = tile.size.unwrap_or(self.tile);
        let scale = self.scale(tileset, tile, frame);
        // A turned frame keeps its bottom left corner.
        let turning = if gid.is_turned() { (frame[1] - frame[0]) / 2.0 } else { 0.0 };
        let middle = [0, 1].map(|axis| frame[axis] / 2.0 + tileset.offset[axis] * scale[axis] + turning);
        sum(middle, gid.flipped([0, 1].map(|axis| (point[axis] - image[axis] / 2.0) * scale[axis])))
    }
}
