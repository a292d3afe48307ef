//! Where a map's tiles, objects and ends lie.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::data::{self, Gid};
use super::map::{Layer, TiledMap};
use super::objects::Object;
use crate::error::Result;
use crate::map::format::editors::{
    Brush, Canvas, Choices, Remark, Scene, Sort, Thing, sounds_like_a_passage, sounds_like_the_player,
};
use crate::map::format::marks::Draft;
use crate::map::format::shapes::{Budget, Shape, sum};
use crate::map::{Cell, Position};

/// The furthest from its own cell that a tile's collision shapes count.
const REACH: i32 = 256;

/// What one tile does wherever it is placed in one layer. Its places are from the cell that it is placed in.
struct Stamp {
    brush: Brush,
    shift: Position,
    /// The cells that its collision shapes cover.
    footprint: Vec<Position>,
}

impl Scene for TiledMap<'_> {
    fn paint<'a>(&self, choices: &'a Choices, budget: &'a Budget) -> Result<Canvas<'a>> {
        let mut canvas = Canvas::new(self.size, choices, budget)?;
        for layer in &self.layers {
            let first = canvas.placed.len();
            self.paint_tiles(layer, &mut canvas)?;
            for (element, object) in &layer.objects {
                self.paint_object(layer, object, &mut canvas).map_err(|error| element.placed(error))?;
            }
            if layer.has_parallax && canvas.placed[first..].iter().any(|placed| placed.brush.is_used()) {
                canvas.remarks.add(Remark::Parallax, layer.element.name());
            }
            if layer.element.tag == "imagelayer" {
                let picture = layer.thing(Sort::Tile);
                if Brush::of(&picture, choices).is_used() || picture.wall_label().is_some() {
                    canvas.remarks.add(Remark::Picture, layer.element.name());
                }
            }
        }
        Ok(canvas)
    }
}

impl Layer<'_> {
    /// Something in it that has no meaning of its own.
    fn thing(&self, sort: Sort) -> Thing {
        Thing { sort, meaning: std::rc::Rc::default(), layer: self.meaning.clone(), tile: None, has_shapes: false }
    }
}

impl TiledMap<'_> {
    /// Marks the ends, once every wall is there.
    pub fn mark_ends(&self, draft: &mut Draft, budget: &Budget) -> Result<()> {
        for layer in &self.layers {
            for (element, object) in &layer.objects {
                let Some(end) = object.end else { continue };
                let at = self.middle_of(layer, object, budget).map_err(|error| element.placed(error))?;
                draft.mark(at, end, |error| element.placed(error));
            }
        }
        Ok(())
    }

    fn middle_of(&self, layer: &Layer<'_>, object: &Object, budget: &Budget) -> Result<Position> {
        let shape = self.in_map(&self.grid.outline_or_place(object), layer);
        budget.spend(shape.points.len()).map(|()| shape.middle())
    }

    fn paint_tiles(&self, layer: &Layer<'_>, canvas: &mut Canvas<'_>) -> Result<()> {
        let corner = layer.shift();
        let is_between = layer.offset.iter().any(|cells| (cells - cells.round()).abs() > 0.1);
        let mut is_moved = false;
        let mut stamps = FxHashMap::default();
        data::for_each_tile(layer.element, self.size_of(layer), canvas.budget, |at, gid| {
            let Stamp { brush, shift, footprint } = match stamps.entry(gid) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(self.stamp(layer, gid, canvas)?),
            };
            let place = Position::new(at.x + corner.x - self.origin.x, at.y + corner.y - self.origin.y);
            let beside = |step: Position| Position::new(place.x + step.x, place.y + step.y);
            canvas.paint(beside(*shift), *brush);
            canvas.budget.spend(footprint.len())?;
            for &step in &*footprint {
                canvas.draft.cover(beside(step), Cell::WALL);
            }
            is_moved |= brush.is_used() && (is_between || *shift != Position::default() || !self.size.contains(place));
            Ok(())
        })?;
        if is_moved {
            canvas.remarks.add(Remark::Shifted, layer.element.name());
        }
        Ok(())
    }

    fn stamp(&self, layer: &Layer<'_>, gid: Gid, canvas: &mut Canvas<'_>) -> Result<Stamp> {
        let (tileset, id) = self.tilesets.find(gid);
        let tile = tileset.tile(id);
        let brush = canvas.brush(&Thing {
            meaning: tile.meaning.clone(),
            tile: Some(tileset.id(id)),
            has_shapes: !tile.shapes.is_empty(),
            ..layer.thing(Sort::Tile)
        })?;
        let mut covered = FxHashSet::default();
        if brush.has_shapes && self.grid.is_isometric {
            // An isometric tile's shapes are drawn on its upright image, and not on the ground.
            covered.insert(Position::default());
        } else if brush.has_shapes {
            for shape in &tile.shapes {
                let shape = self.grid.shape_of_tile(shape, gid, tileset, tile);
                shape.cover(&[-REACH..REACH, -REACH..REACH], canvas.budget, |cell| _ = covered.insert(cell))?;
            }
            canvas.budget.keep(covered.len())?;
        }
        if brush.is_used() && !brush.has_shapes && self.grid.is_smaller_than(tileset, tile) {
            canvas.remarks.add(Remark::LargeTiles, layer.element.name());
        }
        if brush.is_used() && self.grid.is_isometric && tileset.offset.iter().any(|&pixels| pixels != 0.0) {
            canvas.remarks.add(Remark::UprightOffset, layer.element.name());
        }
        if brush.cell != Some(Cell::WALL) && tileset.animates_a_wall(tile) {
            canvas.remarks.add(Remark::Animation, layer.element.name());
        }
        self.remark_on(layer, brush, tile.description.classes.first().map(String::as_str), canvas);
        Ok(Stamp { brush, shift: self.grid.shift_of(tileset, tile), footprint: covered.into_iter().collect() })
    }

    fn paint_object(&self, layer: &Layer<'_>, object: &Object, canvas: &mut Canvas<'_>) -> Result<()> {
        if object.meaning.labels.iter().any(|label| sounds_like_the_player(label)) {
            canvas.players.push(self.middle_of(layer, object, canvas.budget)?);
        }
        if object.end.is_some() {
            return Ok(());
        }
        let brush = canvas.brush(&Thing {
            meaning: object.meaning.clone(),
            tile: object.own_tile().map(|(_, tileset, id)| tileset.id(id)),
            has_shapes: object.has_shapes(),
            ..layer.thing(Sort::Object)
        })?;
        let Some(outline) = self.grid.outline(object) else {
            if brush.is_used() {
                canvas.remarks.add(Remark::Marker, layer.element.name());
            }
            return Ok(());
        };
        canvas.paint_shape(&self.in_map(&outline, layer), brush)?;
        if let Some((gid, tileset, id)) = object.own_tile().filter(|_| brush.has_shapes) {
            let tile = tileset.tile(id);
            for shape in &tile.shapes {
                let upright = || self.grid.shape_of_object(shape, object, gid, tileset, tile);
                let shape = if self.grid.is_isometric { outline.clone() } else { upright() };
                canvas.paint_shape(&self.in_map(&shape, layer), brush.as_wall())?;
            }
        }
        self.remark_on(layer, brush, object.class.as_deref(), canvas);
        Ok(())
    }

    /// What holds for tiles and objects alike.
    fn remark_on(&self, layer: &Layer<'_>, brush: Brush, class: Option<&str>, canvas: &mut Canvas<'_>) {
        if brush.has_shapes && brush.cell != Some(Cell::WALL) {
            let remark = if self.grid.is_isometric { Remark::UprightShapes } else { Remark::Shapes };
            canvas.remarks.add(remark, layer.element.name());
        }
        let may_have_defaults = !self.has_project && !brush.is_used() && canvas.choices.is_empty();
        if let Some(class) = class.filter(|class| may_have_defaults && !sounds_like_a_passage(class)) {
            canvas.remarks.add(Remark::MissingProject, class);
        }
    }

    fn in_map(&self, shape: &Shape, layer: &Layer<'_>) -> Shape {
        let corner = sum(layer.offset, [self.origin.x, self.origin.y].map(|along| -f64::from(along)));
        shape.moved(|point| sum(corner, point))
    }
}
