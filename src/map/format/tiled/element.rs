//! The one model of Tiled's files: a tree of elements with the names of its XML form, and the place of each.

use std::path::PathBuf;
use std::rc::Rc;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::files;
use crate::map::Size;
use crate::map::format::editors::{Source, Spot};

/// The attributes that are read. The others are not kept.
const ATTRIBUTES: &str = "x y id gid name type value width height class compression default encoding fillmode firstgid \
    image imageheight imagewidth infinite objectalignment objectTypesFile offsetx offsety orientation parallaxx parallaxy \
    points propertytype rotation skewx skewy source storageType template terrain tileheight tileid tilerendersize tilewidth \
    useAs values valuesAsFlags wangid";
pub(super) const MOST_LAYERS: usize = 1000;
pub(super) const MOST_LEVELS: usize = 100;

pub(super) struct Element {
    pub tag: &'static str,
    attributes: Vec<(&'static str, String)>,
    /// Its properties are among them.
    pub children: Vec<Element>,
    /// The tiles of a `data` or a `chunk`.
    pub text: String,
    pub spot: Spot,
}

impl Element {
    /// `level` is the number of elements around it.
    pub fn new(tag: &'static str, source: &Rc<Source>, offset: usize, level: usize) -> Result<Self> {
        let element = Self {
            tag,
            attributes: Vec::new(),
            children: Vec::new(),
            text: String::new(),
            spot: Spot { source: source.clone(), offset },
        };
        if level > MOST_LEVELS { Err(element.too_many_layers()) } else { Ok(element) }
    }

    pub fn too_many_layers(&self) -> Error {
        let message =
            format!("the map is over the limit of {MOST_LAYERS} layers, or of {MOST_LEVELS} inside each other");
        self.fault(&message, "merge or remove layers")
    }

    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        self.attributes.extend(ATTRIBUTES.split(' ').find(|known| *known == name).map(|name| (name, value.into())));
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|attribute| attribute.0 == name).map(|attribute| attribute.1.as_str())
    }

    pub fn all(&self, tag: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &'static str) -> Option<&Self> {
        self.all(tag).next()
    }

    pub fn name(&self) -> &str {
        self.get("name").unwrap_or_default()
    }

    /// Tiled has called this attribute `type`, then `class`, then `type` again.
    pub fn class(&self) -> &str {
        ["type", "class"]
            .into_iter()
            .filter_map(|name| self.get(name))
            .find(|class| !class.is_empty())
            .unwrap_or_default()
    }

    /// An attribute that is a number, or `default` if it is absent and there is one.
    pub fn number<T: FromStr>(&self, name: &str, default: Option<T>) -> Result<T> {
        self.get(name).map_or(default, |text| text.trim().parse().ok()).ok_or_else(|| self.bad_number(name))
    }

    /// Two attributes that are lengths or places in pixels.
    pub fn pixels(&self, names: [&str; 2], default: [f64; 2]) -> Result<[f64; 2]> {
        let one =
            |axis: usize| self.get(names[axis]).map_or(Ok(default[axis]), |text| self.coordinate(names[axis], text));
        Ok([one(0)?, one(1)?])
    }

    /// A number from the attribute of this name.
    pub fn coordinate(&self, name: &str, text: &str) -> Result<f64> {
        text.trim().parse().ok().filter(|number: &f64| number.abs() < 1e12).ok_or_else(|| self.bad_number(name))
    }

    fn bad_number(&self, name: &str) -> Error {
        self.fault(&format!("`{name}` is missing, or is not a number in range"), "correct it")
    }

    pub fn size(&self) -> Result<Size> {
        Size::new(self.number("width", None)?, self.number("height", None)?).map_err(|error| self.placed(error))
    }

    /// A file that it names, which is looked for from its own.
    pub fn path_of(&self, name: &str) -> PathBuf {
        files::named_in(&self.spot.source.path, name)
    }

    /// The tilesets, pictures, templates and other files that it names.
    pub fn named_files(&self) -> impl Iterator<Item = PathBuf> {
        let property = self.get("value").filter(|_| self.get("type") == Some("file"));
        let names = [self.get("source"), self.get("image"), self.get("template"), property];
        names.into_iter().flatten().map(|name| self.path_of(name))
    }

    /// Visits it, and everything inside it.
    pub fn visit(&self, visitor: &mut impl FnMut(&Self)) {
        visitor(self);
        self.children.iter().for_each(|child| child.visit(visitor));
    }

    pub fn fault(&self, message: &str, help: &str) -> Error {
        self.placed(Error::input(message).with_help(help))
    }

    /// Places the error here, unless it has a file already.
    pub fn placed(&self, error: Error) -> Error {
        self.spot.placed(error)
    }
}
