//! The things that levels are made of, and the list of those that one file has.

use std::rc::Rc;

use super::choices::{Offered, Selection, TileRange};
use super::meaning::Meaning;
use super::words::{Mark, is_same, mark_named, sounds_like_a_passage, sounds_like_a_wall};
use crate::map::{Cell, Terrain};

/// In the order of how much each says of the cell that it is in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    Object,
    /// A tile that the editor has drawn from the values of a layer.
    AutoTile,
    Tile,
    /// A value of an `IntGrid`.
    Value,
}

#[derive(Clone)]
pub struct TileId {
    /// The names of its tileset, the best first.
    pub tileset: Rc<[String]>,
    pub id: u32,
}

impl TileId {
    pub fn is_in(&self, range: &TileRange) -> bool {
        let is_its = |wanted: &String| self.tileset.iter().any(|name| is_same(name, wanted));
        (range.first..=range.last).contains(&self.id) && range.tileset.as_ref().is_none_or(is_its)
    }
}

/// One object, or one tile or value wherever it is in one layer.
#[derive(Clone)]
pub struct Thing {
    pub sort: Sort,
    pub meaning: Rc<Meaning>,
    pub layer: Rc<Meaning>,
    pub tile: Option<TileId>,
    /// Whether it has collision shapes.
    pub has_shapes: bool,
}

impl Thing {
    /// The meaning that says what it is: its own, or its layer's.
    pub fn marked_by(&self) -> &Meaning {
        let is_as_layer = match self.layer.cell {
            Some(_) => self.meaning.cell != Some(Cell::WALL) && self.meaning.takes_after(&self.layer),
            None => self.meaning.cell.is_none() && !self.meaning.is_floor && self.layer.is_floor && !self.is_object(),
        };
        if is_as_layer { &self.layer } else { &self.meaning }
    }

    pub fn is_object(&self) -> bool {
        self.sort == Sort::Object
    }

    /// Its own labels, and its layer's.
    fn telling_labels(&self) -> impl Iterator<Item = &Rc<str>> {
        let is_telling = |layer: &&Rc<str>| match self.sort {
            // It is only the name of a picture.
            Sort::AutoTile => false,
            // A name that is a mark has made a wall of this value already, or has been overruled.
            Sort::Value => mark_named(layer, &Terrain::default()) != Some(Mark::Cell(Cell::WALL)),
            Sort::Tile | Sort::Object => true,
        };
        self.meaning.labels.iter().chain(self.layer.labels.iter().filter(is_telling))
    }

    /// The label by which it sounds like a wall, unless it says otherwise.
    pub fn wall_label(&self) -> Option<&Rc<str>> {
        let Self { meaning, layer, has_shapes, .. } = self;
        let says_otherwise = meaning.mark.is_some() || meaning.denies_wall || layer.denies_wall || *has_shapes;
        self.telling_labels().find(|label| !says_otherwise && sounds_like_a_wall(label))
    }

    /// The label by which it is marked as, or sounds like, something to walk on.
    pub fn ground_label(&self) -> Option<&Rc<str>> {
        let labels = self.telling_labels().filter(|_| !self.is_object());
        self.marked_by().mark.iter().chain(labels.filter(|label| sounds_like_a_passage(label))).next()
    }
}

/// Everything that a file defines, whether or not one level has it.
#[derive(Default)]
pub struct Vocabulary {
    pub offered: Offered,
    /// The best name of each tileset, or an empty one.
    pub tilesets: Vec<String>,
    /// A way to name one wall that the file marks among its tiles and values, and one among its objects.
    pub wall_tile: Option<Selection>,
    pub wall_object: Option<Selection>,
    pub has_floor: bool,
}

impl Vocabulary {
    /// Add these first, since their number decides how tiles are named.
    pub fn add_tileset(&mut self, names: &[String]) {
        self.tilesets.push(names.first().cloned().unwrap_or_default());
        self.offered.tilesets.extend(names.iter().cloned());
    }

    /// `sort` is that of the things in it.
    pub fn add_layer(&mut self, sort: Sort, layer: &Meaning) {
        self.offered.layers.extend(layer.labels.first().map(ToString::to_string));
        self.add(sort, layer);
    }

    pub fn add(&mut self, sort: Sort, meaning: &Meaning) {
        self.offered.names.extend(meaning.labels.iter().map(ToString::to_string));
        self.has_floor |= meaning.is_floor;
        if meaning.blocks() {
            let wall = if sort == Sort::Object { &mut self.wall_object } else { &mut self.wall_tile };
            wall.get_or_insert_with(|| Selection::of_names(&meaning.mark));
        }
    }

    /// A tile that has collision shapes.
    pub fn add_shaped(&mut self, tile: &TileId) {
        let tiles = vec![self.range_of(tile)];
        self.wall_tile.get_or_insert(Selection { names: Vec::new(), tiles });
    }

    pub fn range_of(&self, tile: &TileId) -> TileRange {
        let tileset = tile.tileset.first().filter(|_| self.tilesets.len() > 1).cloned();
        TileRange { tileset, first: tile.id, last: tile.id }
    }

    /// Tiles by their IDs, and other things by their names.
    pub fn selection_of<'a>(&self, things: impl Iterator<Item = &'a Thing> + Clone) -> Selection {
        let others = things.clone().filter(|thing| thing.tile.is_none());
        let names = Selection::of_names(others.filter_map(|thing| thing.meaning.labels.first()));
        Selection { tiles: things.filter_map(|thing| Some(self.range_of(thing.tile.as_ref()?))).collect(), ..names }
    }
}
