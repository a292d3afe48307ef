//! The outline of an object, or of a tile's collision shape.

use std::rc::Rc;

use super::element::Element;
use crate::error::Result;
use crate::map::format::shapes::{Point, Shape};

#[derive(Clone, Default)]
enum Form {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Points(Rc<Shape>),
    /// A point or a text, which cover nothing.
    Marker,
}

#[derive(Clone, Default)]
pub(super) struct Outline {
    pub place: Point,
    pub size: Point,
    /// Degrees clockwise about its place.
    rotation: f64,
    form: Form,
}

impl Outline {
    /// Whatever the element leaves out is the template's.
    pub fn read(element: &Element, template: &Self) -> Result<Self> {
        let form = element.children.iter().find_map(|child| match child.tag {
            "ellipse" => Some(Ok(Form::Ellipse)),
            "capsule" => Some(Ok(Form::Capsule)),
            "point" | "text" => Some(Ok(Form::Marker)),
            "polygon" | "polyline" => Some(points(child).map(Rc::new).map(Form::Points)),
            _ => None,
        });
        Ok(Self {
            place: element.pixels(["x", "y"], [0.0; 2])?,
            size: element.pixels(["width", "height"], template.size)?,
            rotation: element
                .get("rotation")
                .map_or(Ok(template.rotation), |text| element.coordinate("rotation", text))?,
            form: form.transpose()?.unwrap_or_else(|| template.form.clone()),
        })
    }

    /// Its shape from its own place, before it is turned; `None` if it covers nothing.
    pub fn shape(&self) -> Option<Shape> {
        match &self.form {
            Form::Points(shape) => Some(Shape::clone(shape)).filter(|shape| shape.points.len() > 1),
            _ if self.size.iter().all(|&side| side == 0.0) => None,
            Form::Rectangle => Some(Shape::rectangle(self.size)),
            Form::Ellipse => Some(Shape::ellipse(self.size)),
            Form::Capsule => Some(Shape::capsule(self.size)),
            Form::Marker => None,
        }
    }

    /// Turns a point about 0,0 as the outline is turned.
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
