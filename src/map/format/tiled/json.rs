//! Tiled's JSON form: `.tmj`, `.tsj`, `.tj` and `.json`.
//!
//! Values stay slices of the file until they are needed, which gives each its place, and takes no memory for tiles.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::element::{Element, Source};
use crate::error::{Error, Result};
use crate::map::format::editors::broken_json;

type Fields<'a> = BTreeMap<String, &'a RawValue>;

pub(super) fn parse(source: &Rc<Source>) -> Result<Element> {
    let root: &RawValue = serde_json::from_str(&source.text).map_err(|cause| broken_json(&cause, "Tiled"))?;
    let json = Json(source);
    let fields: Fields<'_> = json.read(root)?;
    let tag = [("layers", "map"), ("object", "template")].into_iter().find(|(field, _)| fields.contains_key(*field));
    json.element(root, tag.map_or("tileset", |(_, tag)| tag), 0)
}

struct Json<'a>(&'a Rc<Source>);

impl<'a> Json<'a> {
    fn offset(&self, value: &RawValue) -> usize {
        value.get().as_ptr().addr() - self.0.text.as_ptr().addr()
    }

    fn read<T: Deserialize<'a>>(&self, value: &'a RawValue) -> Result<T> {
        serde_json::from_str(value.get()).map_err(|_| {
            Error::input("this is not the kind of value that Tiled has here")
                .with_help("save the file again from Tiled")
                .at_offset(&self.0.text, self.offset(value))
        })
    }

    /// A string, number or truth value as text. Anything else is empty.
    fn text(&self, value: &'a RawValue) -> Result<String> {
        match value.get().as_bytes()[0] {
            b'"' => self.read(value),
            b'[' | b'{' | b'n' => Ok(String::new()),
            _ => Ok(value.get().to_owned()),
        }
    }

    fn element(&self, value: &'a RawValue, tag: &'static str, level: usize) -> Result<Element> {
        let (mut element, mut fields) =
            (Element::new(tag, self.0, self.offset(value), level)?, self.read::<Fields<'a>>(value)?);
        if tag == "layer" {
            let kind = fields.remove("type").map(|kind| self.text(kind)).transpose()?;
            let mut tags = ["objectgroup", "group", "imagelayer"].into_iter();
            element.tag = tags.find(|&tag| kind.as_deref() == Some(tag)).unwrap_or(tag);
        } else if matches!(tag, "tileset" | "objectgroup") {
            // There it is the kind of element, and no class.
            fields.remove("type");
        }
        let (mut data, level) = (Element::new("data", self.0, self.offset(value), level)?, level + 1);
        for (name, value) in fields.into_iter().filter(|(_, value)| value.get() != "null") {
            let is_table = value.get().starts_with('{');
            let children = &mut element.children;
            match name.as_str() {
                // Before version 1.2, these were tables by name or ID. So is the value of a custom class.
                "properties" | "value" if is_table => children.extend(self.old_properties(value)?),
                "tiles" | "tileproperties" if is_table => {
                    self.add_old_tiles(value, name == "tiles", children, level)?;
                }
                "properties" => children.extend(self.list(value, "property", level)?),
                "tiles" => children.extend(self.list(value, "tile", level)?),
                "layers" => children.extend(self.list(value, "layer", level)?),
                "tilesets" => children.extend(self.list(value, "tileset", level)?),
                "objects" => children.extend(self.list(value, "object", level)?),
                "object" => children.push(self.element(value, "object", level)?),
                "tileset" => children.push(self.element(value, "tileset", level)?),
                "objectgroup" => children.push(self.element(value, "objectgroup", level)?),
                "tileoffset" => children.push(self.element(value, "tileoffset", level)?),
                "polygon" => children.push(self.points(value, "polygon")?),
                "polyline" => children.push(self.points(value, "polyline")?),
                "ellipse" | "point" | "text" if value.get() != "false" => {
                    let tag = ["ellipse", "point"].into_iter().find(|&tag| tag == name).unwrap_or("text");
                    children.push(Element::new(tag, self.0, self.offset(value), 0)?);
                }
                "chunks" => data.children = self.list(value, "chunk", level)?,
                "encoding" | "compression" => data.set(&name, self.text(value)?),
                // A list of numbers is CSV between brackets.
                "data" if value.get().starts_with('[') => {
                    value.get().trim_matches(['[', ']']).clone_into(&mut data.text);
                }
                "data" => data.text = self.text(value)?,
                _ => element.set(&name, self.text(value)?),
            }
        }
        match element.tag {
            "layer" => element.children.push(data),
            "chunk" => element.text = data.text,
            _ => {}
        }
        Ok(element)
    }

    fn list(&self, value: &'a RawValue, tag: &'static str, level: usize) -> Result<Vec<Element>> {
        self.read::<Vec<&RawValue>>(value)?.into_iter().map(|item| self.element(item, tag, level)).collect()
    }

    fn points(&self, value: &'a RawValue, tag: &'static str) -> Result<Element> {
        #[derive(Deserialize)]
        struct Point {
            x: f64,
            y: f64,
        }
        let mut element = Element::new(tag, self.0, self.offset(value), 0)?;
        let points: Vec<String> =
            self.read::<Vec<Point>>(value)?.iter().map(|Point { x, y }| format!("{x:?},{y:?}")).collect();
        element.set("points", points.join(" "));
        Ok(element)
    }

    fn old_properties(&self, table: &'a RawValue) -> Result<Vec<Element>> {
        let property = |(name, value): (String, &'a RawValue)| {
            let mut property = Element::new("property", self.0, self.offset(value), 0)?;
            property.set("name", name);
            property.set("value", self.text(value)?);
            Ok(property)
        };
        self.read::<Fields<'a>>(table)?.into_iter().map(property).collect()
    }

    /// One table has the tiles and another their properties, which come first in the order of names.
    fn add_old_tiles(
        &self,
        table: &'a RawValue,
        are_tiles: bool,
        tiles: &mut Vec<Element>,
        level: usize,
    ) -> Result<()> {
        let (earlier, others) = tiles.drain(..).partition::<Vec<_>, _>(|tile| tile.tag == "tile");
        let mut by_id: BTreeMap<String, Element> =
            earlier.into_iter().map(|tile| (tile.get("id").unwrap_or_default().to_owned(), tile)).collect();
        for (id, value) in self.read::<Fields<'a>>(table)? {
            let mut tile = if are_tiles {
                self.element(value, "tile", level)?
            } else {
                Element::new("tile", self.0, self.offset(value), 0)?
            };
            let properties =
                if are_tiles { by_id.remove(&id).map(|tile| tile.children) } else { Some(self.old_properties(value)?) };
            tile.children.extend(properties.into_iter().flatten());
            tile.set("id", id.as_str());
            by_id.insert(id, tile);
        }
        tiles.extend(others.into_iter().chain(by_id.into_values()));
        Ok(())
    }
}
