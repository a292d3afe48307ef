//! A map's layers, with their tilesets and objects read.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::data;
use super::element::{Element, MOST_LAYERS};
use super::grid::Grid;
use super::links::Links;
use super::objects::Object;
use super::project::Project;
use super::tileset::Tilesets;
use crate::error::Result;
use crate::map::format::editors::{Job, Meaning, Sort, Vocabulary};
use crate::map::format::shapes::{Point, sum};
use crate::map::{Position, Size};

pub(super) struct TiledMap<'a> {
    pub grid: Grid,
    pub tilesets: Rc<Tilesets>,
    /// From the lowest up, with each group before its own. Hidden ones count, since a collision layer is often hidden.
    pub layers: Vec<Layer<'a>>,
    pub has_project: bool,
    /// The tile that becomes 0,0.
    pub origin: Position,
    pub size: Size,
    is_infinite: bool,
}

/// A layer, with what it takes from its groups.
pub(super) struct Layer<'a> {
    pub element: &'a Element,
    pub meaning: Rc<Meaning>,
    /// In cells.
    pub offset: Point,
    /// Whether it scrolls at another speed than the map.
    pub has_parallax: bool,
    pub objects: Vec<(&'a Element, Object)>,
}

impl<'a> TiledMap<'a> {
    pub fn read(root: &'a Element, links: &mut Links, job: &mut Job<'_>) -> Result<Self> {
        let grid = Grid::of(root)?;
        let mut layers = Vec::new();
        let top =
            Layer { element: root, meaning: Rc::default(), offset: [0.0; 2], has_parallax: false, objects: Vec::new() };
        top.add_children(&grid, &links.project, job, &mut layers)?;
        let (origin, size) = extent(root, &layers)?;
        let tilesets = links.tilesets(root, job)?;
        for layer in &mut layers {
            for element in layer.element.all("object") {
                layer.objects.push((element, links.object(element, &tilesets, job)?));
            }
        }
        let is_infinite = matches!(root.get("infinite"), Some("1" | "true"));
        Ok(Self { grid, tilesets, layers, has_project: links.project.is_found, origin, size, is_infinite })
    }

    /// The size of a layer of tiles, which in an old map may not be the map's; `None` if its tiles are in chunks.
    pub fn size_of(&self, layer: &Layer<'_>) -> Option<Size> {
        let is_sized = ["width", "height"].iter().all(|side| layer.element.get(side).is_some());
        let own = is_sized.then(|| layer.element.size().ok()).flatten();
        (!self.is_infinite).then_some(own.unwrap_or(self.size))
    }

    pub fn vocabulary(&self) -> Vocabulary {
        let mut vocabulary = Vocabulary::default();
        let mut tilesets: Vec<_> = self.tilesets.all.iter().map(|(_, tileset)| tileset).collect();
        // A map may list one file many times.
        let mut seen = FxHashSet::default();
        tilesets.retain(|tileset| seen.insert(Rc::as_ptr(tileset)));
        for tileset in &tilesets {
            vocabulary.add_tileset(&tileset.names);
        }
        for tileset in tilesets {
            tileset.add_tiles_to(&mut vocabulary);
        }
        for layer in &self.layers {
            vocabulary.add_layer(if layer.element.tag == "layer" { Sort::Tile } else { Sort::Object }, &layer.meaning);
            for (_, object) in &layer.objects {
                vocabulary.add(Sort::Object, &object.meaning);
                if let Some((_, tileset, id)) = object.own_tile().filter(|_| object.has_shapes()) {
                    vocabulary.add_shaped(&tileset.id(id));
                }
            }
        }
        vocabulary
    }
}

impl Layer<'_> {
    fn add_children(&self, grid: &Grid, project: &Project, job: &Job<'_>, layers: &mut Vec<Self>) -> Result<()> {
        let is_layer = |child: &&Element| matches!(child.tag, "layer" | "objectgroup" | "group" | "imagelayer");
        for element in self.element.children.iter().filter(is_layer) {
            if layers.len() >= MOST_LAYERS {
                return Err(element.too_many_layers());
            }
            let meaning = project.meaning(element, "layer", job.terrain, job.budget)?.of_layer(job.terrain);
            let offset = grid.cells(element.pixels(["offsetx", "offsety"], [0.0; 2])?);
            // Old versions could move a layer of tiles by whole cells.
            let place = if element.tag == "layer" { element.pixels(["x", "y"], [0.0; 2])? } else { [0.0; 2] };
            let speeds = element.pixels(["parallaxx", "parallaxy"], [1.0; 2])?;
            let layer = Self {
                element,
                meaning: meaning.within(&self.meaning, job.budget)?.into(),
                offset: sum(self.offset, sum(offset, place)),
                has_parallax: self.has_parallax || speeds.iter().any(|speed| (speed - 1.0).abs() > 1e-9),
                objects: Vec::new(),
            };
            let index = layers.len();
            layer.add_children(grid, project, job, layers)?;
            layers.insert(index, layer);
        }
        Ok(())
    }

    /// The whole cells by which its tiles are moved.
    pub fn shift(&self) -> Position {
        let [x, y] = self.offset.map(|cells| i32::from(cells.round() as i16));
        Position::new(x, y)
    }
}

/// The tile that becomes 0,0, and the size. An infinite map is as large as its chunks.
fn extent(map: &Element, layers: &[Layer<'_>]) -> Result<(Position, Size)> {
    let (mut low, mut high) = (Position::new(i32::MAX, i32::MAX), Position::new(i32::MIN, i32::MIN));
    for layer in layers {
        for chunk in data::chunks(layer.element) {
            let ((_, corner, size), shift) = (chunk?, layer.shift());
            let (x, y) = (corner.x + shift.x, corner.y + shift.y);
            low = Position::new(low.x.min(x), low.y.min(y));
            high = Position::new(high.x.max(x + size.width as i32), high.y.max(y + size.height as i32));
        }
    }
    if low.x > high.x {
        return Ok((Position::default(), map.size()?));
    }
    Ok((low, Size::new((high.x - low.x) as usize, (high.y - low.y) as usize)?))
}
