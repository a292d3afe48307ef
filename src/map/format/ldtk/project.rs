//! The parts of LDtk's JSON that are read, as <https://ldtk.io/json> describes them.

use serde::Deserialize;

use crate::map::format::shapes::Point;

#[derive(Default, Deserialize)]
pub(super) struct Project {
    pub defs: Definitions,
    #[serde(default)]
    pub levels: Vec<LevelData>,
    /// A project of several worlds has its levels in these.
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Deserialize)]
pub(super) struct World {
    pub identifier: String,
    pub levels: Vec<LevelData>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub entities: Vec<Named>,
    pub tilesets: Vec<TilesetDefinition>,
}

#[derive(Deserialize)]
pub(super) struct Named {
    pub identifier: Option<String>,
    #[serde(default)]
    pub uid: i64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TilesetDefinition {
    pub rel_path: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub identifier: String,
    #[serde(default)]
    pub int_grid_values: Vec<ValueDefinition>,
    #[serde(default)]
    pub int_grid_values_groups: Vec<Named>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ValueDefinition {
    pub value: u32,
    pub identifier: Option<String>,
    #[serde(default)]
    pub group_uid: i64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LevelData {
    pub identifier: String,
    pub px_wid: u32,
    pub px_hei: u32,
    /// From the top down. A level that is saved in a file of its own has that file's path instead.
    pub layer_instances: Option<Vec<Layer>>,
    pub external_rel_path: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__gridSize")]
    pub grid: std::num::NonZeroU32,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: i32,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: i32,
    #[serde(default)]
    pub int_grid_csv: Vec<u32>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

impl Layer {
    pub fn is_int_grid(&self) -> bool {
        self.kind == "IntGrid"
    }
}

#[derive(Deserialize)]
pub(super) struct Tile {
    pub px: Point,
}

#[derive(Deserialize)]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__tags", default)]
    pub tags: Vec<String>,
    #[serde(rename = "fieldInstances", default)]
    fields: Vec<Field>,
    /// Where its pivot is, and where that is in it, as shares of its size.
    pub px: Point,
    #[serde(rename = "__pivot", default)]
    pub pivot: Point,
    #[serde(default)]
    pub width: f64,
    #[serde(default)]
    pub height: f64,
}

#[derive(Deserialize)]
struct Field {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__value", default)]
    value: serde_json::Value,
}

impl Entity {
    /// Its own name, its tags, and its fields that are true.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        let fields = self.fields.iter().filter(|field| field.value == true).map(|field| &field.name);
        std::iter::once(&self.name).chain(&self.tags).chain(fields).map(String::as_str)
    }
}
