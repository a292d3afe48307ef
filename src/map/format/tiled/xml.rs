//! Tiled's XML form: `.tmx`, `.tsx` and `.tx`.

use std::rc::Rc;

use roxmltree::{Document, Node};

use super::element::Element;
use crate::error::{Error, Result};
use crate::map::format::editors::Source;

/// The elements that are read.
const TAGS: &str = "map tileset tileoffset tile image layer imagelayer objectgroup group data chunk object ellipse point \
    capsule polygon polyline text property template frame terrain wangset wangcolor wangcornercolor wangedgecolor wangtile \
    objecttype";
/// Elements that only hold others, which are taken as their parent's own.
const WRAPPERS: [&str; 4] = ["properties", "animation", "terraintypes", "wangsets"];

pub(super) fn parse(source: &Rc<Source>) -> Result<Element> {
    // Old versions of Tiled write a DOCTYPE.
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = Document::parse_with_options(&source.text, options).map_err(|cause| {
        let place = cause.pos();
        Error::input(format!("broken XML: {}", cause.to_string().replace(&format!(" at {place}"), "")))
            .with_help("save the file again from Tiled")
            .at(place.row as usize, place.col as usize)
    })?;
    let root = document.root_element();
    convert(root, tag_of(root).unwrap_or_default(), source, 0)
}

fn tag_of(node: Node<'_, '_>) -> Option<&'static str> {
    // An item of a list is a property with no name.
    if node.has_tag_name("item") { Some("property") } else { TAGS.split(' ').find(|&tag| node.has_tag_name(tag)) }
}

fn convert(node: Node<'_, '_>, tag: &'static str, source: &Rc<Source>, level: usize) -> Result<Element> {
    let mut element = Element::new(tag, source, node.range().start, level)?;
    node.attributes().for_each(|attribute| element.set(attribute.name(), attribute.value()));
    let has_tiles = matches!(tag, "data" | "chunk");
    if has_tiles {
        element.text.push_str(node.text().unwrap_or_default());
    }
    let wrappers = node.children().filter(|child| WRAPPERS.iter().any(|&tag| child.has_tag_name(tag)));
    let wrapped = wrappers.flat_map(|wrapper| wrapper.children());
    for (child, tag) in node.children().chain(wrapped).filter_map(|child| Some((child, tag_of(child)?))) {
        if has_tiles && tag == "tile" {
            // An element for each tile is the oldest encoding. It becomes CSV.
            element.text.extend([child.attribute("gid").unwrap_or("0"), ","]);
        } else {
            element.children.push(convert(child, tag, source, level + 1)?);
        }
    }
    Ok(element)
}
