//! The parts of LDtk's JSON that are read, as <https://ldtk.io/json> describes them.

use serde::Deserialize;
use serde_json::Value;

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
    pub entities: Vec<EntityDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
}

#[derive(Deserialize)]
pub(super) struct Group {
    pub identifier: Option<String>,
    #[serde(default)]
    pub uid: i64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct EntityDefinition {
    pub identifier: String,
    pub tags: Vec<String>,
    pub render_mode: String,
    pub field_defs: Vec<FieldDefinition>,
}

#[derive(Deserialize)]
pub(super) struct FieldDefinition {
    pub identifier: String,
    #[serde(rename = "__type", default)]
    pub kind: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct TilesetDefinition {
    pub uid: i64,
    pub identifier: String,
    pub rel_path: Option<String>,
    pub tile_grid_size: u32,
    pub tags: Vec<String>,
    pub enum_tags: Vec<EnumTag>,
    pub custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub identifier: String,
    #[serde(default)]
    pub int_grid_values: Vec<ValueDefinition>,
    #[serde(default)]
    pub int_grid_values_groups: Vec<Group>,
    #[serde(default)]
    pub parallax_factor_x: f64,
    #[serde(default)]
    pub parallax_factor_y: f64,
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
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

impl LevelData {
    pub fn layers(&self) -> &[Layer] {
        self.layer_instances.as_deref().unwrap_or_default()
    }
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
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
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

    pub fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.grid_tiles.iter().chain(&self.auto_layer_tiles)
    }
}

#[derive(Deserialize)]
pub(super) struct Tile {
    #[serde(rename = "t")]
    id: Option<i64>,
    pub px: Point,
}

impl Tile {
    /// One that has no proper ID gets one that no tileset has.
    pub fn id(&self) -> u32 {
        self.id.and_then(|id| id.try_into().ok()).unwrap_or(u32::MAX)
    }
}

#[derive(Deserialize)]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__tags", default)]
    pub tags: Vec<String>,
    #[serde(rename = "fieldInstances", default)]
    pub fields: Vec<Field>,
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
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__value", default)]
    value: Value,
}

impl Field {
    /// Its one value, or those of its array.
    pub fn values(&self) -> &[Value] {
        self.value.as_array().map_or(std::slice::from_ref(&self.value), Vec::as_slice)
    }
}

impl Entity {
    /// Its own name, its tags, and its fields that are true.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        let fields = self.fields.iter().filter(|field| field.value == true).map(|field| &field.name);
        std::iter::once(&self.name).chain(&self.tags).chain(fields).map(String::as_str)
    }

    /// Whether a field has points, from which a game may make its outline or its path.
    pub fn has_points(&self) -> bool {
        self.fields.iter().flat_map(Field::values).any(|value| value.get("cx").is_some())
    }
}
