//! Attributes, with errors that have a line and column.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use roxmltree::{Document, Node};

use crate::error::{Error, Result};
use crate::map::Size;

pub(super) fn parse(text: &str) -> Result<Document<'_>> {
    // Old versions of Tiled write a DOCTYPE.
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    Document::parse_with_options(text, options).map_err(|cause| {
        let place = cause.pos();
        Error::input(format!("broken XML: {}", cause.to_string().replace(&format!(" at {place}"), "")))
            .with_help("save the file again from Tiled")
            .at(place.row as usize, place.col as usize)
    })
}

pub(super) fn fault(node: Node<'_, '_>, message: &str, help: &str) -> Error {
    Error::input(message).with_help(help).at_offset(node.document().input_text(), node.range().start)
}

/// The tilesets, pictures, templates and other files that the file at `path` names.
pub(super) fn named_files(root: Node<'_, '_>, path: &Path) -> Vec<PathBuf> {
    let names = root.descendants().flat_map(|node| {
        let property = node.attribute("value").filter(|_| node.attribute("type") == Some("file"));
        [node.attribute("source"), node.attribute("template"), property]
    });
    names.flatten().map(|name| path.with_file_name("").join(name)).collect()
}

pub(super) trait Element<'a, 'input: 'a>: Copy {
    fn node(self) -> Node<'a, 'input>;

    fn children_named(self, tag: &'static str) -> impl Iterator<Item = Node<'a, 'input>> {
        self.node().children().filter(move |child| child.has_tag_name(tag))
    }

    fn name(self) -> &'a str {
        self.node().attribute("name").unwrap_or_default()
    }

    fn is_named(self, name: &str) -> bool {
        self.name().trim().eq_ignore_ascii_case(name.trim())
    }

    /// Tiled has called this attribute `type`, then `class`, then `type` again.
    fn class(self) -> &'a str {
        self.node().attribute("type").or(self.node().attribute("class")).unwrap_or_default()
    }

    /// An attribute that is a number, or `default` if it is absent and there is one.
    fn number<T: FromStr>(self, name: &str, default: Option<T>) -> Result<T> {
        let value = self.node().attribute(name).map_or(default, |text| text.trim().parse().ok());
        value.ok_or_else(|| {
            fault(self.node(), &format!("`{name}` is missing, or is not a number in range"), "correct it")
        })
    }

    fn size(self) -> Result<Size> {
        let (text, offset) = (self.node().document().input_text(), self.node().range().start);
        Size::new(self.number("width", None)?, self.number("height", None)?)
            .map_err(|error| error.at_offset(text, offset))
    }
}

impl<'a, 'input: 'a> Element<'a, 'input> for Node<'a, 'input> {
    fn node(self) -> Self {
        self
    }
}
