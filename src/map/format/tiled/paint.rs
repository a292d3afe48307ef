//! Painting a map's layers onto cells, from the lowest up.

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::data::{self, Gid};
use super::map::{Layer, TiledMap};
use super::objects::Object;
use super::tileset::{Tile, Tileset};
use crate::error::{Note, Result, Suggestion};
use crate::map::format::editors::{Choices, listed, looks_like, unused_ends};
use crate::map::format::marks::{Draft, End};
use crate::map::format::shapes::{Shape, sum};
use crate::map::{Cell, Position};
use crate::names;

/// The furthest from its own cell that a tile's collision shapes count.
const REACH: i32 = 256;

pub(super) struct Painter<'a> {
    map: &'a TiledMap<'a>,
    choices: &'a Choices,
    pub draft: Draft,
    /// For each tile with collision shapes, the cells that they cover from its own.
    footprints: FxHashMap<Gid, Vec<Position>>,
    pub seen: Seen,
}

/// What the painting came across, for the notes.
#[derive(Default)]
pub(super) struct Seen {
    /// Layers, and then other things, that sound like walls and did not become any.
    pub unused_layers: BTreeSet<Rc<str>>,
    pub unused: BTreeSet<Rc<str>>,
    /// Layers of walls that have something with no area, or whose offset is no whole number of cells or loses walls.
    pub with_markers: BTreeSet<Rc<str>>,
    pub shifted: BTreeSet<Rc<str>>,
    /// The names and classes of things that sound like an end, and are none.
    pub like_ends: BTreeSet<Rc<str>>,
    pub has_wall_tile: bool,
    pub has_large_wall: bool,
    pub has_shapes: bool,
}

impl Seen {
    fn add_like_ends<'a>(&mut self, names: impl IntoIterator<Item = &'a Rc<str>>) {
        let is_alike = |name: &&Rc<str>| name.len() < 100 && End::BOTH.into_iter().any(|end| looks_like(end, name));
        self.like_ends.extend(names.into_iter().filter(is_alike).cloned());
    }

    pub fn notes(&self, draft: &Draft) -> Vec<Note> {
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

impl<'a> Painter<'a> {
    pub fn paint(map: &'a TiledMap<'a>, choices: &'a Choices) -> Result<Self> {
        map.budget.spend(map.size.cells())?;
        let draft = Draft::new(map.size, |_| Cell::OPEN);
        let mut painter = Self { map, choices, draft, footprints: FxHashMap::default(), seen: Seen::default() };
        for layer in &map.layers {
            let is_named = layer.names.iter().any(|name| choices.is_wall(name));
            let mut has_others = layer.element.tag == "imagelayer";
            has_others |= painter.paint_tiles(layer, is_named)?;
            for (element, object) in &layer.objects {
                has_others |= painter.paint_object(layer, object, is_named).map_err(|error| element.placed(error))?;
            }
            let can_be_named = layer.element.tag != "imagelayer"
                && layer.hint.as_deref().is_some_and(|hint| layer.names.contains(&hint));
            let unused = if can_be_named { &mut painter.seen.unused_layers } else { &mut painter.seen.unused };
            unused.extend(layer.hint.clone().filter(|_| has_others));
        }
        Ok(painter)
    }

    /// Marks the ends, once every wall is there.
    pub fn mark_ends(&mut self) -> Result<()> {
        for layer in &self.map.layers {
            for (element, object) in &layer.objects {
                let meaning = object.whole_meaning();
                let Some(end) = object.end(&meaning) else {
                    self.seen.add_like_ends([&object.name, &meaning.class]);
                    continue;
                };
                let shape = self.in_map(&self.map.grid.outline_or_place(object), layer);
                self.map.budget.spend(shape.points.len()).map_err(|error| element.placed(error))?;
                self.draft.mark(shape.middle(), end, |error| element.placed(error));
            }
        }
        Ok(())
    }

    /// Returns whether the layer has tiles that are no walls.
    fn paint_tiles(&mut self, layer: &Layer<'_>, is_named: bool) -> Result<bool> {
        let (map, shift, mut has_others, mut hints) = (self.map, layer.shift(), false, BTreeSet::new());
        let (mut is_lost, mut has_walls, mut classes) = (false, false, BTreeSet::new());
        data::for_each_tile(layer.element, map.layer_size, map.budget, |at, gid| {
            let at = Position::new(at.x + shift.x - map.origin.x, at.y + shift.y - map.origin.y);
            let (tileset, id) = map.tilesets.find(gid);
            let (tile, is_listed) = (tileset.tile(id), tileset.is_in(id, &self.choices.wall_tiles));
            let own = tile.meaning.cell();
            let of_layer = tile.meaning.inherit(layer.cell);
            let cell =
                if is_named || is_listed || own == Some(Cell::WALL) { Some(Cell::WALL) } else { of_layer.or(own) };
            self.seen.has_wall_tile |= is_listed;
            self.seen.has_large_wall |= cell == Some(Cell::WALL) && map.grid.is_smaller_than(tile);
            if let Some(cell) = cell {
                self.draft.cover(at, cell);
            }
            if cell == Some(Cell::WALL) || !tile.shapes.is_empty() {
                (has_walls, is_lost) = (true, is_lost || !map.size.contains(at));
            } else {
                has_others = true;
                hints.extend(&tile.meaning.hint);
                classes.extend(Some(&tile.meaning.class).filter(|class| !class.is_empty()));
            }
            if cell != Some(Cell::WALL) && !tile.shapes.is_empty() {
                self.paint_footprint(at, gid, tileset, tile)?;
            }
            Ok(())
        })?;
        self.seen.unused.extend(hints.into_iter().cloned());
        self.seen.add_like_ends(classes);
        let is_between = layer.offset.iter().any(|cells| (cells - cells.round()).abs() > 0.1);
        self.seen.shifted.extend((is_lost || has_walls && is_between).then(|| layer.element.name().into()));
        Ok(has_others)
    }

    fn paint_footprint(&mut self, at: Position, gid: Gid, tileset: &Tileset, tile: &Tile) -> Result<()> {
        let footprint = match self.footprints.entry(gid) {
            Entry::Occupied(known) => known.into_mut(),
            // An isometric tile's shapes are drawn on its upright image, and not on the ground.
            Entry::Vacant(new) if self.map.grid.is_isometric => new.insert(vec![Position::default()]),
            Entry::Vacant(new) => {
                let mut covered = rustc_hash::FxHashSet::default();
                for shape in &tile.shapes {
                    let shape = self.map.grid.shape_of_tile(shape, gid, tileset, tile);
                    shape.cover(&[-REACH..REACH, -REACH..REACH], self.map.budget, |cell| _ = covered.insert(cell))?;
                }
                self.map.budget.keep(covered.len())?;
                new.insert(covered.into_iter().collect())
            }
        };
        self.map.budget.spend(footprint.len())?;
        for cell in footprint {
            self.draft.cover(Position::new(at.x + cell.x, at.y + cell.y), Cell::WALL);
        }
        self.seen.has_shapes = true;
        Ok(())
    }

    /// Returns whether the object is neither a wall nor an end.
    fn paint_object(&mut self, layer: &Layer<'_>, object: &Object, is_named: bool) -> Result<bool> {
        let (grid, meaning) = (&self.map.grid, object.whole_meaning());
        if object.end(&meaning).is_some() {
            return Ok(false);
        }
        let tile = object.tile.as_ref().map(|(gid, tilesets)| (*gid, tilesets.find(*gid)));
        let is_listed = tile.is_some_and(|(_, (tileset, id))| tileset.is_in(id, &self.choices.wall_tiles));
        self.seen.has_wall_tile |= is_listed;
        let of_layer = meaning.inherit(layer.cell);
        let cell =
            if is_named || is_listed { Some(Cell::WALL) } else { meaning.fixed_cell(self.map.terrain).or(of_layer) };
        match cell.map(|cell| (cell, grid.outline(object))) {
            Some((cell, Some(shape))) => self.cover(&shape, layer, cell)?,
            Some((_, None)) => _ = self.seen.with_markers.insert(layer.element.name().into()),
            None => {}
        }
        let has_shapes = object.own_tile().is_some_and(|tile| !tile.shapes.is_empty());
        if let Some((gid, (tileset, id))) = tile.filter(|_| has_shapes && cell.is_none() && !meaning.denies_wall()) {
            let tile = tileset.tile(id);
            for shape in &tile.shapes {
                let shape = if grid.is_isometric {
                    grid.outline_or_place(object)
                } else {
                    grid.shape_of_object(shape, object, gid, tileset, tile)
                };
                self.cover(&shape, layer, Cell::WALL)?;
            }
            self.seen.has_shapes = true;
            return Ok(false);
        }
        self.seen.unused.extend(meaning.hint.clone().filter(|_| cell.is_none() && !meaning.denies_wall()));
        Ok(cell.is_none())
    }

    fn cover(&mut self, shape: &Shape, layer: &Layer<'_>, cell: Cell) -> Result<()> {
        let shape = self.in_map(shape, layer);
        self.draft.cover_shape(&shape, cell, self.map.budget)
    }

    fn in_map(&self, shape: &Shape, layer: &Layer<'_>) -> Shape {
        let corner = sum(layer.offset, [self.map.origin.x, self.map.origin.y].map(|along| -f64::from(along)));
        shape.moved(|point| sum(corner, point))
    }
}
