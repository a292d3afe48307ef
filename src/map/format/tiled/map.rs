//! A map's layers, with their tilesets and objects read.

use std::rc::Rc;

use super::data;
use super::element::{Element, MOST_LAYERS};
use super::grid::Grid;
use super::links::Links;
use super::meaning::Meaning;
use super::objects::Object;
use super::tileset::Tilesets;
use crate::error::Result;
use crate::map::format::editors::Job;
use crate::map::format::shapes::{Budget, Point, sum};
use crate::map::{Cell, Position, Size, Terrain};

pub(super) struct TiledMap<'a> {
    pub terrain: &'a Terrain,
    pub budget: &'a Budget,
    pub grid: Grid,
    pub tilesets: Rc<Tilesets>,
    /// From the lowest up, with each group before its own. Hidden ones count, since a collision layer is often hidden.
    pub layers: Vec<Layer<'a>>,
    /// The size of each layer of tiles; `None` for an infinite map, whose layers are in chunks.
    pub layer_size: Option<Size>,
    /// The tile that becomes 0,0.
    pub origin: Position,
    pub size: Size,
}

/// A layer, with what it takes from its groups.
pub(super) struct Layer<'a> {
    pub element: &'a Element,
    /// Its groups' names, and its own.
    pub names: Vec<&'a str>,
    /// In cells.
    pub offset: Point,
    /// What it says that everything in it is.
    pub cell: Option<Cell>,
    pub hint: Option<Rc<str>>,
    pub objects: Vec<(&'a Element, Object)>,
}

impl<'a> TiledMap<'a> {
    pub fn read<'job: 'a>(root: &'a Element, links: &mut Links, job: &mut Job<'job>) -> Result<Self> {
        let (grid, mut layers) = (Grid::of(root)?, Vec::new());
        let top =
            Layer { element: root, names: Vec::new(), offset: [0.0; 2], cell: None, hint: None, objects: Vec::new() };
        top.add_children(&grid, job.terrain, &mut layers)?;
        let (origin, size) = extent(root, &layers)?;
        let tilesets = links.tilesets(root, job)?;
        for layer in &mut layers {
            for element in layer.element.all("object") {
                layer.objects.push((element, links.object(element, &tilesets, job)?));
            }
        }
        let layer_size = (!matches!(root.get("infinite"), Some("1" | "true"))).then_some(size);
        Ok(Self { terrain: job.terrain, budget: job.budget, grid, tilesets, layers, layer_size, origin, size })
    }
}

impl Layer<'_> {
    fn add_children(&self, grid: &Grid, terrain: &Terrain, layers: &mut Vec<Self>) -> Result<()> {
        let is_layer = |child: &&Element| matches!(child.tag, "layer" | "objectgroup" | "group" | "imagelayer");
        for element in self.element.children.iter().filter(is_layer) {
            if layers.len() >= MOST_LAYERS {
                return Err(element.too_many_layers());
            }
            let meaning = Meaning::of(element, terrain)?;
            let layer = Self {
                element,
                names: [&self.names[..], &[element.name()]].concat(),
                offset: sum(self.offset, grid.cells(element.pixels(["offsetx", "offsety"], [0.0; 2])?)),
                cell: meaning.fixed_cell(terrain).or(meaning.inherit(self.cell)),
                hint: meaning.hint.clone().or(self.hint.clone()).filter(|_| !meaning.denies_wall()),
                objects: Vec::new(),
            };
            let place = layers.len();
            layer.add_children(grid, terrain, layers)?;
            layers.insert(place, layer);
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
