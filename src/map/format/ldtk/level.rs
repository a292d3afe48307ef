//! One level of an LDtk project: where its values, tiles, entities and ends lie.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::lexicon::{Lexicon, properties_of};
use super::project::{Entity, Layer, LevelData, Tile};
use crate::error::{Error, Note, Result};
use crate::map::format::editors::{
    self, Brush, Canvas, Choices, Job, Meaning, Remark, Scene, Sort, Thing, TileId, Vocabulary, end_named, is_same,
    sounds_like_the_player,
};
use crate::map::format::marks::{Draft, End};
use crate::map::format::shapes::{Budget, Point, Shape, sum};
use crate::map::{Level, Position, Size};
use crate::names;

/// The usual names of entities that stand in for an end that a level does not have.
const STAND_INS: [(End, &[&str]); 2] =
    [(End::Start, &["Player", "PlayerStart", "Player_start"]), (End::Goal, &["Exit", "Finish"])];

pub(super) struct LdtkLevel<'a> {
    data: &'a LevelData,
    /// What its own fields say.
    meaning: Meaning,
    /// From the lowest up.
    layers: Vec<Contents<'a>>,
}

/// A layer, with the meaning of all that is in it.
struct Contents<'a> {
    layer: &'a Layer,
    values: BTreeMap<u32, Thing>,
    tiles: BTreeMap<u32, Thing>,
    /// Those that are no ends, each with whether it is drawn as an ellipse.
    entities: Vec<(&'a Entity, Thing, bool)>,
    has_large_tiles: bool,
    has_parallax: bool,
}

impl<'a> LdtkLevel<'a> {
    pub fn new(data: &'a LevelData, lexicon: &mut Lexicon<'a>, budget: &Budget) -> Result<Self> {
        let has_int_grid = data.layers().iter().any(Layer::is_int_grid);
        let contents = |layer: &'a Layer| {
            let contents = Contents::new(layer, has_int_grid, lexicon, budget);
            contents.map_err(|error| error.about(&format!("layer {}", names::excerpt(&layer.name))))
        };
        let layers = data.layers().iter().rev().map(contents).collect::<Result<_>>()?;
        Ok(Self { data, meaning: lexicon.described("", &[], properties_of(&data.field_instances))?, layers })
    }

    pub fn read(&self, vocabulary: &Vocabulary, choices: &Choices, job: &mut Job<'_>) -> Result<Level> {
        let mut read = editors::read(self, vocabulary, choices, job)?;
        self.mark_ends(&mut read.draft, self.cell(choices), job.notes);
        Ok(Level { name: names::one_line(&self.data.identifier).into(), ..read.finish(job.notes) })
    }

    /// The side of a cell, in pixels. The map is as fine as the finest layer that gives it cells.
    fn cell(&self, choices: &Choices) -> u32 {
        // Where only walls are named, the floor gives none.
        let needs_floor = choices.walls.is_empty() || !choices.ground.is_empty();
        let gives_cells = |contents: &Contents<'_>| {
            let mut brushes = contents.values.values().chain(contents.tiles.values()).map(|it| Brush::of(it, choices));
            brushes.any(|brush| brush.cell.is_some() || brush.is_ground && needs_floor)
        };
        let finest = self.layers.iter().min_by_key(|contents| (!gives_cells(contents), contents.layer.grid));
        finest.map_or(1, |contents| contents.layer.grid.get())
    }

    fn mark_ends(&self, draft: &mut Draft, cell: u32, notes: &mut Vec<Note>) {
        let layers = self.data.layers().iter();
        let entities = layers.flat_map(|layer| layer.entity_instances.iter().map(move |entity| (layer, entity)));
        for (layer, entity) in entities.clone() {
            if let Some(end) = entity.names().find_map(end_named) {
                draft.mark(place_of(layer, entity, cell), end, |error| error);
            }
        }
        for (end, usual) in STAND_INS {
            let is_usual = |(_, entity): &(&Layer, &Entity)| usual.iter().any(|name| is_same(name, &entity.name));
            let [(layer, entity)] = entities.clone().filter(is_usual).collect::<Vec<_>>()[..] else { continue };
            let at = place_of(layer, entity, cell);
            if !draft.has(end) && draft.map.is_open(at) {
                draft.mark(at, end, |error| error);
                notes
                    .push(format!("the entity '{}' at {at} is taken as the {}", entity.name.trim(), end.name()).into());
            }
        }
    }
}

impl Scene for LdtkLevel<'_> {
    fn paint<'a>(&self, choices: &'a Choices, budget: &'a Budget) -> Result<Canvas<'a>> {
        let cell = self.cell(choices);
        let size = Size::new(self.data.px_wid.div_ceil(cell) as usize, self.data.px_hei.div_ceil(cell) as usize)?;
        let mut canvas = Canvas::new(size, choices, budget)?;
        canvas.remarks.add_of_level(&self.meaning);
        for contents in &self.layers {
            let first = canvas.placed.len();
            contents.paint(&mut canvas, cell)?;
            if contents.has_parallax && canvas.placed[first..].iter().any(|placed| placed.brush.is_used()) {
                canvas.remarks.add(Remark::Parallax, &contents.layer.name);
            }
        }
        Ok(canvas)
    }
}

impl<'a> Contents<'a> {
    fn new(layer: &'a Layer, has_int_grid: bool, lexicon: &mut Lexicon<'a>, budget: &Budget) -> Result<Self> {
        let own = lexicon.layer(layer, has_int_grid)?;
        let thing = |sort, meaning| Thing { sort, meaning, layer: own.clone(), tile: None, has_shapes: false };
        let mut values = BTreeMap::new();
        if layer.is_int_grid() {
            if layer.int_grid_csv.len() != layer.columns as usize * layer.rows as usize {
                return Err(Error::input(format!(
                    "`intGridCsv` does not have {}x{} values",
                    layer.columns, layer.rows
                ))
                .with_help("save the project again, from LDtk 1.0 or later"));
            }
            for (&value, meaning) in &lexicon.int_grid(layer)?.values {
                budget.keep_record()?;
                values.insert(value, thing(Sort::Value, meaning.clone()));
            }
        }

        let tileset = lexicon.tileset(layer)?;
        let sort = if layer.grid_tiles.is_empty() { Sort::AutoTile } else { Sort::Tile };
        let mut tiles = BTreeMap::new();
        for id in layer.tiles().map(Tile::id) {
            tiles.entry(id).or_insert_with(|| Thing {
                tile: Some(TileId { tileset: tileset.names.clone(), id }),
                // What is said of an IntGrid is about its values. Its tiles may also be drawn where it has none.
                layer: if layer.is_int_grid() { Rc::default() } else { own.clone() },
                ..thing(sort, tileset.tiles.get(&id).unwrap_or(&tileset.plain).clone())
            });
        }

        let mut entities = Vec::new();
        for entity in layer.entity_instances.iter().filter(|it| it.names().all(|name| end_named(name).is_none())) {
            let definition = lexicon.entity_definitions.get(entity.name.as_str());
            let is_round = definition.is_some_and(|definition| definition.render_mode == "Ellipse");
            entities.push((entity, thing(Sort::Object, lexicon.entity(entity)?), is_round));
        }
        let definition = lexicon.layer_definitions.get(layer.name.as_str());
        let has_parallax = definition.is_some_and(|it| it.parallax_factor_x != 0.0 || it.parallax_factor_y != 0.0);
        Ok(Self { layer, values, tiles, entities, has_large_tiles: tileset.side > layer.grid.get(), has_parallax })
    }

    /// `cell` is the side of one of the canvas's, in pixels.
    fn paint(&self, canvas: &mut Canvas<'_>, cell: u32) -> Result<()> {
        let layer = self.layer;
        canvas.budget.spend(layer.int_grid_csv.len() + layer.tiles().count())?;
        let mut brushes = BTreeMap::new();
        for (index, value) in layer.int_grid_csv.iter().enumerate() {
            let Some(thing) = self.values.get(value).filter(|_| *value != 0) else { continue };
            let place = [index % layer.columns as usize, index / layer.columns as usize].map(|along| along as f64);
            let brush = brush_of(&mut brushes, *value, thing, canvas)?;
            self.paint_square(place, brush, canvas, cell)?;
        }
        for thing in brushes.keys().map(|value| &self.values[value]) {
            let is_by_layer = thing.meaning.mark.as_deref() == Some(&layer.name);
            if let Some(name) = thing.meaning.labels.first().filter(|it| is_by_layer && !it.starts_with(&layer.name)) {
                canvas.remarks.add(Remark::WallsByLayer, name);
            }
        }

        brushes.clear();
        for tile in layer.tiles() {
            let brush = brush_of(&mut brushes, tile.id(), &self.tiles[&tile.id()], canvas)?;
            // A rule may nudge its tiles by a few pixels.
            let place = tile.px.map(|along| (along / f64::from(layer.grid.get())).round());
            self.paint_square(place, brush, canvas, cell)?;
        }
        if self.has_large_tiles && brushes.values().any(|brush| brush.is_used()) {
            canvas.remarks.add(Remark::LargeTiles, &layer.name);
        }

        for (entity, thing, is_round) in &self.entities {
            let brush = canvas.brush(thing)?;
            canvas.paint_shape(&shape_of(layer, entity, *is_round, cell), brush)?;
            if brush.is_used() && entity.has_points() {
                canvas.remarks.add(Remark::Points, &entity.name);
            }
        }
        let players = layer.entity_instances.iter().filter(|entity| entity.names().any(sounds_like_the_player));
        canvas.players.extend(players.map(|entity| shape_of(layer, entity, false, cell).middle()));
        Ok(())
    }

    /// Paints one square of the layer's own grid.
    fn paint_square(&self, place: Point, brush: Brush, canvas: &mut Canvas<'_>, cell: u32) -> Result<()> {
        let layer = self.layer;
        if layer.grid.get() == cell && [layer.offset_x, layer.offset_y] == [0, 0] {
            canvas.paint(Position::new(place[0] as i32, place[1] as i32), brush);
            return Ok(());
        }
        let in_pixels = |point| sum(place, point).map(|along| along * f64::from(layer.grid.get()));
        canvas.paint_shape(&Shape::rectangle([1.0; 2]).moved(|point| in_cells(layer, in_pixels(point), cell)), brush)
    }
}

/// The brush of a value or a tile, which is made when it is first needed.
fn brush_of(known: &mut BTreeMap<u32, Brush>, id: u32, thing: &Thing, canvas: &mut Canvas<'_>) -> Result<Brush> {
    let brush = known.get(&id).copied().map_or_else(|| canvas.brush(thing), Ok)?;
    Ok(*known.entry(id).or_insert(brush))
}

fn in_cells(layer: &Layer, point: Point, cell: u32) -> Point {
    sum(point, [layer.offset_x, layer.offset_y].map(f64::from)).map(|along| along / f64::from(cell))
}

fn shape_of(layer: &Layer, entity: &Entity, is_round: bool, cell: u32) -> Shape {
    let size = [entity.width, entity.height];
    let corner = [0, 1].map(|axis| entity.px[axis] - entity.pivot[axis] * size[axis]);
    let shape = if is_round { Shape::ellipse(size) } else { Shape::rectangle(size) };
    shape.moved(|point| in_cells(layer, sum(corner, point), cell))
}

/// The cell that an entity stands in, which is the one at its pivot.
fn place_of(layer: &Layer, entity: &Entity, cell: u32) -> Position {
    let size = [entity.width, entity.height].map(|side| side.min(layer.grid.get().into()));
    let inside = [0, 1].map(|axis| entity.px[axis] + (0.5 - entity.pivot[axis]) * size[axis]);
    Shape::point(in_cells(layer, inside, cell)).middle()
}
