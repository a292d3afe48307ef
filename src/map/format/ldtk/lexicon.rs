//! What a project's layers, values, tiles and entities mean.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::Value;

use super::project::{Definitions, Entity, EntityDefinition, Field, Layer, LayerDefinition, TilesetDefinition};
use crate::error::Result;
use crate::map::format::editors::{
    Choices, Description, Job, Mark, Meaning, Property, Sort, Vocabulary, mark_named, sounds_like_a_passage,
};
use crate::map::format::shapes::Budget;
use crate::map::{Cell, Terrain};

/// It works out each meaning once, when a level first needs it, and adds it to the vocabulary.
pub(super) struct Lexicon<'a> {
    pub vocabulary: Vocabulary,
    pub layer_definitions: BTreeMap<&'a str, &'a LayerDefinition>,
    pub entity_definitions: BTreeMap<&'a str, &'a EntityDefinition>,
    tileset_definitions: BTreeMap<i64, &'a TilesetDefinition>,
    grids: BTreeMap<&'a str, IntGrid>,
    tilesets: BTreeMap<i64, Rc<Tileset>>,
    choices: &'a Choices,
    terrain: &'a Terrain,
    budget: &'a Budget,
}

pub(super) struct IntGrid {
    pub values: BTreeMap<u32, Rc<Meaning>>,
    /// Whether the layer's name makes walls of the values that say nothing themselves.
    is_of_walls: bool,
}

#[derive(Default)]
pub(super) struct Tileset {
    pub names: Rc<[String]>,
    /// The side of a tile, in pixels.
    pub side: u32,
    /// The tiles that have tags or custom data.
    pub tiles: BTreeMap<u32, Rc<Meaning>>,
    /// Every other tile.
    pub plain: Rc<Meaning>,
}

impl<'a> Lexicon<'a> {
    pub fn new<'job: 'a>(definitions: &'a Definitions, job: &Job<'job>) -> Self {
        Self {
            vocabulary: Vocabulary::default(),
            layer_definitions: definitions.layers.iter().map(|layer| (layer.identifier.as_str(), layer)).collect(),
            entity_definitions: definitions.entities.iter().map(|it| (it.identifier.as_str(), it)).collect(),
            tileset_definitions: definitions.tilesets.iter().map(|tileset| (tileset.uid, tileset)).collect(),
            grids: BTreeMap::new(),
            tilesets: BTreeMap::new(),
            choices: job.choices,
            terrain: job.terrain,
            budget: job.budget,
        }
    }

    fn meaning(&self, descriptions: &[&Description]) -> Result<Meaning> {
        Meaning::of(descriptions, self.terrain, self.budget)
    }

    fn is_named_as_wall(&self, layer: &Layer) -> bool {
        mark_named(&layer.name, self.terrain) == Some(Mark::Cell(Cell::WALL))
    }

    /// `has_int_grid` is whether its level has any.
    pub fn layer(&mut self, layer: &Layer, has_int_grid: bool) -> Result<Rc<Meaning>> {
        let mut meaning =
            self.meaning(&[&Description { names: vec![layer.name.clone()], ..Description::default() }])?;
        // Beside an IntGrid, a layer called `Walls` is mostly just their picture, which one may walk behind.
        let may_be_picture = has_int_grid && layer.name.to_lowercase().starts_with("wall");
        if self.is_named_as_wall(layer) && !layer.is_int_grid() && !may_be_picture {
            meaning = meaning.marked(Mark::Cell(Cell::WALL), layer.name.as_str().into());
        }
        self.vocabulary.add_layer(if layer.kind == "Entities" { Sort::Object } else { Sort::Tile }, &meaning);
        Ok(meaning.into())
    }

    /// The values that a layer defines or has.
    pub fn int_grid(&mut self, layer: &'a Layer) -> Result<&IntGrid> {
        let mut grid = self.grids.remove(layer.name.as_str()).map_or_else(|| self.defined_values(layer), Ok)?;
        for &value in layer.int_grid_csv.iter().filter(|&&value| value != 0) {
            if !grid.values.contains_key(&value) {
                let meaning = self.value(layer, value, [None; 2])?;
                self.add_value(&mut grid, layer, value, meaning);
            }
        }
        Ok(self.grids.entry(&layer.name).or_insert(grid))
    }

    fn defined_values(&mut self, layer: &Layer) -> Result<IntGrid> {
        let mut values = Vec::new();
        if let Some(definition) = self.layer_definitions.get(layer.name.as_str()) {
            let groups: BTreeMap<_, _> = definition.int_grid_values_groups.iter().map(|it| (it.uid, it)).collect();
            for value in &definition.int_grid_values {
                let group = groups.get(&value.group_uid).and_then(|group| group.identifier.as_deref());
                values.push((value.value, self.value(layer, value.value, [value.identifier.as_deref(), group])?));
            }
        }
        // Once a value is picked out as the wall, by the file or by the user, the others are not.
        let is_picked = |meaning: &Meaning| {
            meaning.cell == Some(Cell::WALL) || meaning.labels.iter().any(|label| self.choices.walls.has_name(label))
        };
        let is_overruled =
            values.iter().any(|(_, meaning)| is_picked(meaning)) || self.choices.ground.has_name(&layer.name);
        let mut grid = IntGrid { values: BTreeMap::new(), is_of_walls: self.is_named_as_wall(layer) && !is_overruled };
        for (value, meaning) in values {
            self.add_value(&mut grid, layer, value, meaning);
        }
        Ok(grid)
    }

    /// `names` are its own and its group's. One that has none of its own is called `LAYER:VALUE`.
    fn value(&self, layer: &Layer, value: u32, names: [Option<&str>; 2]) -> Result<Meaning> {
        let own = names[0].filter(|name| !name.is_empty());
        let numbered = own.is_none().then(|| format!("{}:{value}", layer.name));
        let description = Description {
            names: numbered.into_iter().collect(),
            ..Description::of_classes(names.into_iter().flatten())
        };
        // A layer of collisions has its ladders and doors too.
        Ok(Meaning { denies_wall: own.is_some_and(sounds_like_a_passage), ..self.meaning(&[&description])? })
    }

    fn add_value(&mut self, grid: &mut IntGrid, layer: &Layer, value: u32, mut meaning: Meaning) {
        if grid.is_of_walls && meaning.mark.is_none() && !meaning.denies_wall {
            meaning = meaning.marked(Mark::Cell(Cell::WALL), layer.name.as_str().into());
        }
        self.vocabulary.add(Sort::Value, &meaning);
        grid.values.insert(value, meaning.into());
    }

    /// A layer's tileset. The others only give entities their pictures.
    pub fn tileset(&mut self, layer: &Layer) -> Result<Rc<Tileset>> {
        let definition = layer.tileset.and_then(|uid| self.tileset_definitions.get(&uid).copied());
        let Some(definition) = definition else { return Ok(Rc::default()) };
        if let Some(known) = self.tilesets.get(&definition.uid) {
            return Ok(known.clone());
        }
        // Custom data may exempt a tile from what its tags say.
        let mut descriptions: BTreeMap<u32, [Description; 2]> = BTreeMap::new();
        for tag in &definition.enum_tags {
            self.vocabulary.offered.names.insert(tag.enum_value_id.clone());
            self.budget.spend_on_each(tag.tile_ids.len(), size_of::<[Description; 2]>() + tag.enum_value_id.len())?;
            for &id in &tag.tile_ids {
                descriptions.entry(id).or_default()[1].classes.push(tag.enum_value_id.clone());
            }
        }
        for custom in &definition.custom_data {
            for item in custom.data.split(['\n', '\r', ',', ';', '{', '}', '[', ']']).filter(|it| !it.trim().is_empty())
            {
                self.budget.keep_record()?;
                descriptions.entry(custom.tile_id).or_default()[0].properties.push(property_in(item));
            }
        }
        let names = [definition.identifier.clone()].into();
        // Its own tags only sort it in the editor's list, so they mark nothing.
        let shared = Description { names: definition.tags.clone(), ..Description::default() };
        let plain = self.meaning(&[&shared])?.into();
        let mut tileset = Tileset { names, side: definition.tile_grid_size, tiles: BTreeMap::new(), plain };
        self.vocabulary.add(Sort::Tile, &tileset.plain);
        self.vocabulary.add_tileset(&tileset.names);
        for (id, [data, tags]) in descriptions {
            let meaning = self.meaning(&[&data, &tags, &shared])?;
            self.vocabulary.add(Sort::Tile, &meaning);
            tileset.tiles.insert(id, meaning.into());
        }
        Ok(self.tilesets.entry(definition.uid).or_insert(tileset.into()).clone())
    }

    pub fn entity(&mut self, entity: &Entity) -> Result<Rc<Meaning>> {
        // Before version 1.0, only its definition had its tags.
        let defined = self.entity_definitions.get(entity.name.as_str()).map_or(&[][..], |definition| &definition.tags);
        let tags = if entity.tags.is_empty() { defined } else { &entity.tags };
        let meaning = self.described(&entity.name, tags, properties_of(&entity.fields))?;
        self.vocabulary.add(Sort::Object, &meaning);
        Ok(meaning.into())
    }

    /// Adds the names of entities that no level has shown. They count as marks if some levels were not read.
    pub fn add_defined_entities(&mut self, may_be_placed: bool) -> Result<()> {
        for definition in self.entity_definitions.clone().into_values() {
            let switches = definition.field_defs.iter().filter(|field| field.kind == "Bool");
            let properties = switches.map(|field| Property::new(&field.identifier, "true")).collect();
            let Meaning { labels, cell, mark, .. } =
                self.described(&definition.identifier, &definition.tags, properties)?;
            let cell = cell.filter(|_| may_be_placed);
            self.vocabulary.add(Sort::Object, &Meaning { labels, cell, mark, ..Meaning::default() });
        }
        Ok(())
    }

    /// An entity's fields may exempt it from what its name and tags say.
    pub fn described(&self, name: &str, tags: &[String], properties: Vec<Property>) -> Result<Meaning> {
        let fields = Description { names: vec![name.to_owned()], properties, ..Description::default() };
        let classes = Description::of_classes([name].into_iter().chain(tags.iter().map(String::as_str)));
        Ok(self.meaning(&[&fields, &classes])?.of_object(self.terrain))
    }
}

/// The fields that are truth values, numbers, texts or enums, with one property for each item of an array.
pub(super) fn properties_of(fields: &[Field]) -> Vec<Property> {
    let property = |name: &str, value: &Value| match value {
        Value::String(text) if !text.is_empty() => Some(Property::new(name, text)),
        Value::Bool(_) | Value::Number(_) => Some(Property::new(name, &value.to_string())),
        _ => None,
    };
    fields.iter().flat_map(|field| field.values().iter().filter_map(|value| property(&field.name, value))).collect()
}

/// Custom data is free text, in which games write `solid`, `solid: true`, `solid=true` or JSON.
fn property_in(item: &str) -> Property {
    let (name, value) = item.split_once([':', '=']).unwrap_or((item, "true"));
    let [name, value] = [name, value].map(|text| text.trim().trim_matches(['"', '\'']));
    Property::new(name, value)
}
