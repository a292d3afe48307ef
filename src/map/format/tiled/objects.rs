//! Objects: their outlines, and what they take from their templates.

use std::rc::Rc;

use super::data::Gid;
use super::element::Element;
use super::meaning::Meaning;
use super::tileset::{Tile, Tilesets};
use crate::error::Result;
use crate::map::Terrain;
use crate::map::format::editors::end_named;
use crate::map::format::marks::End;
use crate::map::format::shapes::{Point, Shape};

#[derive(Clone, Default)]
enum Outline {
    #[default]
    Rectangle,
    Ellipse,
    Points(Rc<Shape>),
    /// A point or a text, which cover nothing.
    Marker,
}

#[derive(Clone, Default)]
pub(super) struct Object {
    pub name: Rc<str>,
    /// With its template's, but not yet its tile's.
    pub meaning: Meaning,
    /// A tile object's tile, and the tilesets that its number refers to: the map's or its template's.
    pub tile: Option<(Gid, Rc<Tilesets>)>,
    pub place: Point,
    pub size: Point,
    /// Degrees clockwise about its place.
    rotation: f64,
    outline: Outline,
}

impl Object {
    /// Whatever the element leaves out is the template's.
    pub fn read(element: &Element, template: &Self, tilesets: &Rc<Tilesets>, terrain: &Terrain) -> Result<Self> {
        let gid = Some(Gid(element.number("gid", Some(0))?)).filter(|gid| gid.number() != 0);
        let outline = element.children.iter().find_map(|child| match child.tag {
            "ellipse" => Some(Ok(Outline::Ellipse)),
            "point" | "text" => Some(Ok(Outline::Marker)),
            "polygon" | "polyline" => Some(points(child).map(Rc::new).map(Outline::Points)),
            _ => None,
        });
        Ok(Self {
            name: element.get("name").filter(|name| !name.is_empty()).map_or_else(|| template.name.clone(), Rc::from),
            meaning: Meaning::of(element, terrain)?.over(&template.meaning),
            tile: gid.map(|gid| (gid, tilesets.clone())).or_else(|| template.tile.clone()),
            place: element.pixels(["x", "y"], [0.0; 2])?,
            size: element.pixels(["width", "height"], template.size)?,
            rotation: element
                .get("rotation")
                .map_or(Ok(template.rotation), |text| element.coordinate("rotation", text))?,
            outline: outline.transpose()?.unwrap_or_else(|| template.outline.clone()),
        })
    }

    /// Its meaning, with what it inherits from its tile.
    pub fn whole_meaning(&self) -> Meaning {
        self.own_tile().map_or_else(|| self.meaning.clone(), |tile| self.meaning.over(&tile.meaning))
    }

    pub fn own_tile(&self) -> Option<&Tile> {
        self.tile.as_ref().map(|(gid, tilesets)| tilesets.find(*gid)).map(|(tileset, id)| tileset.tile(id))
    }

    /// `meaning` is the whole one.
    pub fn end(&self, meaning: &Meaning) -> Option<End> {
        end_named(&self.name).or_else(|| end_named(&meaning.class))
    }

    /// Its outline from its own place, before it is turned; `None` if it covers nothing.
    pub fn shape(&self) -> Option<Shape> {
        match &self.outline {
            Outline::Points(shape) => Some(Shape::clone(shape)).filter(|shape| shape.points.len() > 1),
            _ if self.size.iter().all(|&side| side == 0.0) => None,
            Outline::Rectangle => Some(Shape::rectangle(self.size)),
            Outline::Ellipse => Some(Shape::ellipse(self.size)),
            Outline::Marker => None,
        }
    }

    /// Turns a point about 0,0 as the object is turned.
    pub fn turned(&self, [x, y]: Point) -> Point {
        let (sine, cosine) = libm::sincos(self.rotation.to_radians());
        [x * cosine - y * sine, x * sine + y * cosine]
    }
}

fn points(element: &Element) -> Result<Shape> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
        Ok([element.coordinate("points", x)?, element.coordinate("points", y)?])
    };
    let points = element.get("points").unwrap_or_default().split_whitespace().map(point).collect::<Result<_>>()?;
    Ok(Shape { points, is_filled: element.tag == "polygon" })
}
