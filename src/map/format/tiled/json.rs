//! Tiled's JSON form: `.tmj`, `.tsj`, `.tj`, `.json` and `.tiled-project`.
//!
//! Values stay slices of the file until they are needed, which gives each its place, and takes no memory for tiles.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::element::Element;
use crate::error::{Error, Result};
use crate::map::format::editors::{Source, broken_json};

type Fields<'a> = BTreeMap<String, &'a RawValue>;

/// The fields that are lists of elements, each with the tag of those.
const LISTS: [(&str, &str); 14] = [
    ("properties", "property"),
    ("tiles", "tile"),
    ("layers", "layer"),
    ("tilesets", "tileset"),
    ("objects", "object"),
    ("animation", "frame"),
    ("terrains", "terrain"),
    ("wangsets", "wangset"),
    ("colors", "wangcolor"),
    ("cornercolors", "wangcornercolor"),
    ("edgecolors", "wangedgecolor"),
    ("wangtiles", "wangtile"),
    ("propertyTypes", "objecttype"),
    ("members", "property"),
];
/// The fields that are one element, and those that only say which shape an object has.
const CHILDREN: [&str; 4] = ["object", "tileset", "objectgroup", "tileoffset"];
const SHAPES: [&str; 4] = ["ellipse", "capsule", "point", "text"];

pub(super) fn parse(source: &Rc<Source>) -> Result<Element> {
    let root: &RawValue = serde_json::from_str(&source.text).map_err(|cause| broken_json(&cause, "Tiled"))?;
    let json = Json(source);
    if root.get().starts_with('[') {
        let mut types = Element::new("objecttypes", source, 0, 0)?;
        types.children = json.list(root, "objecttype", 1)?;
        return Ok(types);
    }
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
        let mut element = Element::new(tag, self.0, self.offset(value), level)?;
        let mut fields = self.read::<Fields<'a>>(value)?;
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
            let is_list = value.get().starts_with('[');
            let among = |tags: &[&'static str]| tags.iter().copied().find(|&tag| tag == name);
            let children = &mut element.children;
            if let Some((_, tag)) = LISTS.iter().find(|(field, _)| *field == name && !is_table) {
                children.extend(self.list(value, tag, level)?);
                continue;
            } else if let Some(tag) = among(&CHILDREN) {
                children.push(self.element(value, tag, level)?);
                continue;
            } else if let Some(tag) = among(&SHAPES).filter(|_| value.get() != "false") {
                children.push(Element::new(tag, self.0, self.offset(value), 0)?);
                continue;
            }
            match name.as_str() {
                // Before version 1.2, properties and tiles were tables by name or ID.
                "properties" | "value" if is_table || is_list => children.extend(self.members(value, level)?),
                "tiles" | "tileproperties" if is_table => {
                    self.add_old_tiles(value, name == "tiles", children, level)?;
                }
                "polygon" => children.push(self.points(value, "polygon")?),
                "polyline" => children.push(self.points(value, "polyline")?),
                "propertyType" => element.set("propertytype", self.text(value)?),
                // XML has such lists with commas.
                "terrain" | "wangid" | "useAs" | "values" if is_list => {
                    let items = self.read::<Vec<&RawValue>>(value)?.into_iter().map(|item| self.text(item));
                    element.set(&name, items.collect::<Result<Vec<_>>>()?.join(","));
                }
                "chunks" => data.children = self.list(value, "chunk", level)?,
                "encoding" | "compression" => data.set(&name, self.text(value)?),
                // A list of numbers is CSV between brackets.
                "data" if is_list => {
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

    /// The properties in a table by name, such as the value of a custom class, or the items of a list.
    fn members(&self, value: &'a RawValue, level: usize) -> Result<Vec<Element>> {
        if value.get().starts_with('[') {
            let items = self.read::<Vec<&RawValue>>(value)?.into_iter().filter(|item| item.get().starts_with('{'));
            return items.map(|item| self.element(item, "property", level)).collect();
        }
        let property = |(name, value): (String, &'a RawValue)| {
            let mut property = Element::new("property", self.0, self.offset(value), level)?;
            property.set("name", name);
            property.set("value", self.text(value)?);
            if value.get().starts_with(['{', '[']) {
                property.children = self.members(value, level + 1)?;
            }
            Ok(property)
        };
        self.read::<Fields<'a>>(value)?.into_iter().map(property).collect()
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
                if are_tiles { by_id.remove(&id).map(|tile| tile.children) } else { Some(self.members(value, level)?) };
            tile.children.extend(properties.into_iter().flatten());
            tile.set("id", id.as_str());
            by_id.insert(id, tile);
        }
        tiles.extend(others.into_iter().chain(by_id.into_values()));
        Ok(())
    }
}
