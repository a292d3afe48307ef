//! One level of an LDtk project: its `IntGrid` values and entities as cells and ends.

use std::collections::{BTreeMap, BTreeSet};

use super::project::{Definitions, Entity, Layer, LevelData};
use crate::error::{Error, Note, Result, Suggestion};
use crate::map::format::editors::{
    Job, cell_named, end_named, is_fixed, is_same, listed, looks_like_a_wall, unused_ends,
};
use crate::map::format::marks::{Draft, End};
use crate::map::format::shapes::{Budget, Point, Shape};
use crate::map::{Cell, Level, Position, Size};
use crate::names;

/// The usual names of entities that stand in for an end that a level does not have.
const STAND_INS: [(End, &[&str]); 2] =
    [(End::Start, &["Player", "PlayerStart", "Player_start"]), (End::Goal, &["Exit", "Finish"])];

/// For each layer, the names of each value: its own, and then its group's.
pub(super) struct Values<'a>(BTreeMap<&'a str, BTreeMap<u32, Vec<&'a str>>>);

impl<'a> Values<'a> {
    pub fn of(definitions: &'a Definitions) -> Self {
        let layers = definitions.layers.iter().map(|layer| {
            let groups: BTreeMap<_, _> =
                layer.int_grid_values_groups.iter().map(|group| (group.uid, group.identifier.as_deref())).collect();
            let values = layer.int_grid_values.iter().map(|value| {
                let names = [value.identifier.as_deref(), groups.get(&value.group_uid).copied().flatten()];
                (value.value, names.into_iter().flatten().collect())
            });
            (layer.identifier.as_str(), values.collect())
        });
        Self(layers.collect())
    }

    /// Those of the layers, values and groups.
    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.0.iter().flat_map(|(&layer, values)| values.values().flatten().copied().chain([layer]))
    }

    fn names_of(&self, layer: &Layer, value: u32) -> &[&'a str] {
        self.0.get(layer.name.as_str()).and_then(|values| values.get(&value)).map_or(&[], Vec::as_slice)
    }
}

/// A level whose layers are being painted.
struct Painter<'a> {
    draft: Draft,
    budget: &'a Budget,
    /// The side of a cell, in pixels.
    cell: f64,
    /// The values and other things that became nothing, by the names that would make them walls.
    unused_values: BTreeSet<&'a str>,
    unused: BTreeSet<&'a str>,
}

pub(super) fn read(level: &LevelData, values: &Values<'_>, job: &mut Job<'_>) -> Result<Level> {
    let layers = level.layer_instances.as_deref().unwrap_or_default();
    check_walls(layers, values, job)?;
    // The map is as fine as the finest layer that gives it cells.
    let finest = layers.iter().min_by_key(|layer| (!gives_cells(layer, values, job), layer.grid));
    let cell = finest.map_or(1, |layer| layer.grid.get());
    let size = Size::new(level.px_wid.div_ceil(cell) as usize, level.px_hei.div_ceil(cell) as usize)?;
    job.budget.spend(size.cells())?;
    let (draft, (unused_values, unused)) = (Draft::new(size, |_| Cell::OPEN), Default::default());
    let mut painter = Painter { draft, budget: job.budget, cell: cell.into(), unused_values, unused };
    for layer in layers.iter().rev() {
        let about = |error: Error| error.about(&format!("layer {}", names::excerpt(&layer.name)));
        if layer.is_int_grid() { painter.paint_values(layer, values, job) } else { painter.paint_others(layer, job) }
            .map_err(about)?;
    }
    painter.mark_ends(layers, job);
    for (names, text) in [
        (&painter.unused_values, "these values or layers are taken as ground"),
        (&painter.unused, "these are not taken as walls"),
    ] {
        let likeliest = names.iter().find(|name| looks_like_a_wall(name));
        let suggestion = likeliest.map(|name| Suggestion { option: "walls", value: names::one_line(name) });
        job.notes.extend((!names.is_empty()).then(|| Note { text: format!("{text}: {}", listed(names)), suggestion }));
    }
    Ok(Level { name: names::one_line(&level.identifier).into(), ..painter.draft.finish() })
}

/// What something with these names is. The user's word comes first.
fn cell_of<'a>(layer: &'a Layer, names: impl Iterator<Item = &'a str> + Clone, job: &Job<'_>) -> Option<Cell> {
    let is_named = |name: &str| job.choices.is_wall(name);
    let by_user = (is_named(&layer.name) || names.clone().any(is_named)).then_some(Cell::WALL);
    by_user.or_else(|| {
        names
            .filter_map(|name| cell_named(name, job.terrain))
            .find(|&cell| layer.is_int_grid() || is_fixed(cell, job.terrain))
    })
}

/// The cells that a layer may give: one for each value that is defined or entity that is there, and one for the rest.
fn possible_cells<'a>(layer: &'a Layer, values: &'a Values<'_>, job: &'a Job<'_>) -> impl Iterator<Item = Cell> {
    let defined = values.0.get(layer.name.as_str()).into_iter().flat_map(BTreeMap::values);
    let of_values = defined.filter_map(|names| cell_of(layer, names.iter().copied(), job));
    let of_entities = layer.entity_instances.iter().filter_map(|entity| cell_of(layer, entity.names(), job));
    of_values.chain(of_entities).chain(cell_of(layer, std::iter::empty(), job))
}

fn gives_cells(layer: &Layer, values: &Values<'_>, job: &Job<'_>) -> bool {
    layer.entity_instances.is_empty() && possible_cells(layer, values, job).next().is_some()
}

fn check_walls(layers: &[Layer], values: &Values<'_>, job: &Job<'_>) -> Result<()> {
    if layers.iter().flat_map(|layer| possible_cells(layer, values, job)).any(|cell| !cell.is_open()) {
        return Ok(());
    }
    let leaves_room =
        |layer: &&Layer| layer.int_grid_csv.contains(&0) && layer.int_grid_csv.iter().any(|&value| value != 0);
    let partial = layers.iter().filter(leaves_room).map(|layer| layer.name.as_str());
    let of_values = layers
        .iter()
        .filter_map(|layer| values.0.get(layer.name.as_str()))
        .flat_map(BTreeMap::values)
        .flatten()
        .copied();
    let likeliest = partial.chain(of_values.clone()).min_by_key(|name| !looks_like_a_wall(name));
    let names: BTreeSet<&str> = layers.iter().map(|layer| layer.name.as_str()).chain(of_values).collect();
    let error = Error::input("nothing says which cells are walls").with_help(format!(
        "name the layers or values that are, from {}; or call an IntGrid value `wall`",
        listed(names)
    ));
    Err(likeliest.into_iter().fold(error, |error, name| error.suggesting("walls", names::one_line(name))))
}

impl<'a> Painter<'a> {
    fn paint_values(&mut self, layer: &'a Layer, values: &Values<'a>, job: &Job<'_>) -> Result<()> {
        let (columns, side) = (layer.columns as usize, f64::from(layer.grid.get()));
        if layer.int_grid_csv.len() != columns * layer.rows as usize {
            return Err(Error::input(format!("`intGridCsv` does not have {columns}x{} values", layer.rows))
                .with_help("save the project again, from LDtk 1.0 or later"));
        }
        let mut cells = BTreeMap::new();
        for (index, &value) in layer.int_grid_csv.iter().enumerate().filter(|&(_, &value)| value != 0) {
            let names = values.names_of(layer, value);
            let key = (!names.is_empty()).then_some(value);
            let Some(cell) = *cells.entry(key).or_insert_with(|| cell_of(layer, names.iter().copied(), job)) else {
                self.unused_values.insert(names.first().copied().unwrap_or(&layer.name));
                continue;
            };
            let corner = [index % columns, index / columns].map(|along| along as f64 * side);
            self.cover(layer, corner, [side; 2], cell)?;
        }
        Ok(())
    }

    /// A layer of tiles or of entities.
    fn paint_others(&mut self, layer: &'a Layer, job: &Job<'_>) -> Result<()> {
        let (whole, grid) = (cell_of(layer, std::iter::empty(), job), f64::from(layer.grid.get()));
        if let Some(cell) = whole {
            let mut tiles = layer.grid_tiles.iter().chain(&layer.auto_layer_tiles);
            tiles.try_for_each(|tile| self.cover(layer, tile.px, [grid; 2], cell))?;
        } else if looks_like_a_wall(&layer.name) && layer.grid_tiles.len() + layer.entity_instances.len() > 0 {
            // Automatic tiles are left out of this, since they only draw the values of another layer.
            self.unused.insert(&layer.name);
        }
        for entity in
            layer.entity_instances.iter().filter(|entity| entity.names().all(|name| end_named(name).is_none()))
        {
            let size = [entity.width, entity.height];
            let corner = [0, 1].map(|axis| entity.px[axis] - entity.pivot[axis] * size[axis]);
            match cell_of(layer, entity.names(), job) {
                Some(cell) => self.cover(layer, corner, size, cell)?,
                None => self.unused.extend(entity.names().any(looks_like_a_wall).then_some(entity.name.as_str())),
            }
        }
        Ok(())
    }

    fn cover(&mut self, layer: &Layer, corner: Point, size: Point, cell: Cell) -> Result<()> {
        let shape = Shape::rectangle(size).moved(|[x, y]| self.in_cells(layer, [corner[0] + x, corner[1] + y]));
        self.draft.cover_shape(&shape, cell, self.budget)
    }

    fn in_cells(&self, layer: &Layer, [x, y]: Point) -> Point {
        [(x + f64::from(layer.offset_x)) / self.cell, (y + f64::from(layer.offset_y)) / self.cell]
    }

    /// The cell that an entity stands in, which is the one at its pivot.
    fn place_of(&self, layer: &Layer, entity: &Entity) -> Position {
        let size = [entity.width, entity.height].map(|side| side.min(layer.grid.get().into()));
        let inside = [0, 1].map(|axis| entity.px[axis] + (0.5 - entity.pivot[axis]) * size[axis]);
        Shape::point(self.in_cells(layer, inside)).middle()
    }

    fn mark_ends(&mut self, layers: &[Layer], job: &mut Job<'_>) {
        let entities =
            || layers.iter().flat_map(|layer| layer.entity_instances.iter().map(move |entity| (layer, entity)));
        for (layer, entity) in entities() {
            if let Some(end) = entity.names().find_map(end_named) {
                self.draft.mark(self.place_of(layer, entity), end, |error| error);
            }
        }
        for (end, usual) in STAND_INS {
            if self.draft.has(end) {
                continue;
            }
            let is_usual = |(_, entity): &(&Layer, &Entity)| usual.iter().any(|name| is_same(name, &entity.name));
            let found: Vec<_> = entities()
                .filter(is_usual)
                .map(|(layer, entity)| (self.place_of(layer, entity), &entity.name))
                .collect();
            match found[..] {
                [(at, name)] if self.draft.map.is_open(at) => {
                    self.draft.mark(at, end, |error| error);
                    job.notes
                        .push(format!("the entity '{}' at {at} is taken as the {}", name.trim(), end.name()).into());
                }
                _ => job.notes.extend(unused_ends(end, entities().map(|(_, entity)| entity.name.as_str()))),
            }
        }
    }
}
