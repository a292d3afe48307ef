//! Tiled's maps, in XML or JSON: orthogonal or isometric, finite or infinite.
//!
//! `xml` and `json` each make the tree of `element`, which is all that the other files see. The `tiled` crate is not
//! used, because it reads no JSON, inflates a layer with no bound on its size, and gives no line for an error.

mod advice;
mod data;
mod element;
mod grid;
mod json;
mod links;
mod meaning;
mod objects;
mod paint;
mod tileset;
mod xml;

use std::rc::Rc;

use self::element::{Element, MOST_LAYERS};
use self::grid::Grid;
use self::links::Links;
use self::meaning::Meaning;
use self::objects::Object;
use self::paint::{Painter, Seen};
use self::tileset::{Tilesets, sum};
use super::editors::{Job, Offered, is_same, listed, unused_ends};
use super::marks::{Draft, End};
use super::shapes::{Budget, Point};
use crate::error::{Error, Note, Result, Suggestion};
use crate::map::{Cell, Level, Position, Size, Terrain};
use crate::names;

struct TiledMap<'a> {
    grid: Grid,
    tilesets: Rc<Tilesets>,
    /// From the lowest up, with each group before its own. Hidden ones count, since a collision layer is often hidden.
    layers: Vec<Layer<'a>>,
    is_infinite: bool,
    /// The tile that becomes 0,0.
    origin: Position,
    size: Size,
}

/// A layer, with what it takes from its groups.
struct Layer<'a> {
    element: &'a Element,
    /// Its groups' names, and its own.
    names: Vec<&'a str>,
    /// In cells.
    offset: Point,
    /// What it says that everything in it is.
    cell: Option<Cell>,
    hint: Option<Rc<str>>,
    objects: Vec<(&'a Element, Object)>,
}

pub(super) fn read(bytes: &[u8], job: &mut Job<'_>) -> Result<Level> {
    let (root, mut links, budget) = (Element::parse(job.path, bytes)?, Links::default(), &mut Budget::default());
    if root.tag != "map" {
        return Err(root.fault("this is not a Tiled map", "save the map from Tiled as .tmx or .tmj"));
    }
    links::note_named_files(&root, job);
    let (map, choices) = (TiledMap::read(&root, &mut links, job, budget)?, job.choices);
    let layers = map.layers.iter().map(|layer| layer.element.name().to_owned()).collect();
    let tilesets = map.tilesets.all.iter().flat_map(|(_, tileset)| tileset.names.clone()).collect();
    job.offer(Offered { layers, ..Offered::default() }).map_err(|error| map.with_advice(error, job.terrain, budget))?;
    job.offer(Offered { tilesets, ..Offered::default() })?;
    map.check_walls(&links, job, budget)?;

    let mut painter = Painter::paint(&map, choices, job.terrain, budget)?;
    painter.mark_ends(budget)?;
    if map.origin != Position::default() {
        job.notes.push(format!("the map is infinite, and its tile {} becomes 0,0", map.origin).into());
    }
    for (what, missing) in [("tileset", &links.missing_tilesets), ("template", &links.missing_templates)] {
        let text =
            || format!("cannot find the {what} {}, so any walls or ends that it gives are missing", listed(missing));
        job.notes.extend((!missing.is_empty()).then(|| text().into()));
    }
    if !choices.wall_tiles.is_empty() && !painter.seen.has_wall_tile {
        job.notes.push("it has none of the wall-tiles; their IDs count from 0 in each tileset".to_owned().into());
    }
    job.notes.extend(painter.seen.notes(&painter.draft));
    Ok(painter.draft.finish())
}

impl<'a> TiledMap<'a> {
    fn read(root: &'a Element, links: &mut Links, job: &mut Job<'_>, budget: &mut Budget) -> Result<Self> {
        let (grid, mut layers) = (Grid::of(root)?, Vec::new());
        let top =
            Layer { element: root, names: Vec::new(), offset: [0.0; 2], cell: None, hint: None, objects: Vec::new() };
        top.add_children(&grid, job.terrain, &mut layers)?;
        let (origin, size) = extent(root, &layers)?;
        let tilesets = links.tilesets(root, job, budget)?;
        for layer in &mut layers {
            for element in layer.element.all("object") {
                layer.objects.push((element, links.object(element, &tilesets, job, budget)?));
            }
        }
        Ok(Self {
            grid,
            tilesets,
            layers,
            is_infinite: matches!(root.get("infinite"), Some("1" | "true")),
            origin,
            size,
        })
    }

    fn finite_size(&self) -> Option<Size> {
        (!self.is_infinite).then_some(self.size)
    }

    /// Refuses a map of which neither the file nor the user says what a wall is.
    fn check_walls(&self, links: &Links, job: &Job<'_>, budget: &mut Budget) -> Result<()> {
        let (choices, mut tilesets) = (job.choices, self.tilesets.all.iter().map(|(_, tileset)| tileset));
        if let Some(range) = choices.wall_tiles.iter().find(|range| range.tileset.is_none() && tilesets.len() > 1) {
            let names: Vec<&String> = tilesets.filter_map(|tileset| tileset.names.first()).collect();
            return Err(Error::input(format!("tile {} could be in any of the map's tilesets", range.ids.start()))
                .with_help(format!("write TILESET:ID, with one of {}", listed(names))));
        }
        let is_wall = |cell: Option<Cell>| !cell.is_none_or(Cell::is_open);
        let has_walls = |layer: &Layer<'_>| {
            is_wall(layer.cell)
                || choices.walls.iter().any(|name| is_same(name, layer.element.name()))
                || layer.objects.iter().any(|(_, object)| {
                    is_wall(object.whole_meaning().fixed_cell(job.terrain))
                        || object.own_tile().is_some_and(|tile| !tile.shapes.is_empty())
                })
        };
        if !choices.wall_tiles.is_empty()
            || self.layers.iter().any(has_walls)
            || tilesets.any(|tileset| tileset.has_walls())
        {
            return Ok(());
        }
        let message = match (links.missing_tilesets.first(), choices.walls.first()) {
            (_, Some(_)) => format!("there is no layer {}", listed(&choices.walls)),
            (Some(name), None) => format!(
                "cannot find the tileset `{}`, and nothing else says which tiles are walls",
                names::excerpt(name)
            ),
            (None, None) => "nothing says which tiles are walls".to_owned(),
        };
        Err(self.with_advice(Error::input(message), job.terrain, budget))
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
    fn shift(&self) -> Position {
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

impl Seen {
    fn notes(&self, draft: &Draft) -> Vec<Note> {
        let mut notes = Vec::new();
        if let Some(first) = self.unused_layers.first() {
            let text = format!("not all of the layer {} is taken as wall", listed(&self.unused_layers));
            notes.push(Note { text, suggestion: Some(Suggestion { option: "walls", value: names::one_line(first) }) });
        }
        for (names, before, after) in [
            (
                &self.unused,
                "what is marked",
                "is not taken as wall; if it is one, paint it as tiles or shapes with the property wall = true",
            ),
            (&self.with_markers, "points and texts in the layer", "cover no cell"),
            (
                &self.shifted,
                "the offset of the layer",
                "is rounded to whole cells, and walls that it moves off the map are left out",
            ),
        ] {
            notes.extend((!names.is_empty()).then(|| format!("{before} {} {after}", listed(names)).into()));
        }
        notes.extend(self.has_shapes.then(|| "the collision shapes of its tiles are taken as walls".to_owned().into()));
        let large = "its wall tiles are larger than its grid, and each covers only the cell that it is placed in";
        notes.extend(self.has_large_wall.then(|| large.to_owned().into()));
        let lacking = End::BOTH.into_iter().filter(|&end| !draft.has(end));
        notes.extend(lacking.filter_map(|end| unused_ends(end, self.like_ends.iter().map(|name| &**name))));
        notes
    }
}
