//! What an LDtk project's tags, names and fields mean.

use serde_json::{Value, json};

use crate::common::Desk;
use crate::tiled::rows;

/// A 3×2 layer of 8 pixels a cell.
fn layer(name: &str, kind: &str, field: &str, contents: Value) -> Value {
    let mut layer = json!({ "__identifier": name, "__type": kind, "__cWid": 3, "__cHei": 2, "__gridSize": 8, "__tilesetDefUid": 5 });
    layer[field] = contents;
    layer
}

fn values(name: &str, values: [u32; 6]) -> Value {
    layer(name, "IntGrid", "intGridCsv", json!(values))
}

/// In the first row.
fn tiles(ids: &[u32]) -> Value {
    ids.iter().zip(0..).map(|(id, x)| json!({ "px": [8 * x, 0], "t": id })).collect()
}

/// In the second row, each with these fields.
fn entities(all: &[(&str, Value)]) -> Value {
    let entity = |((name, fields), x): (&(&str, Value), u32)| {
        let fields = fields.as_object().unwrap().iter();
        let fields: Value = fields.map(|(name, value)| json!({ "__identifier": name, "__value": value })).collect();
        json!({ "__identifier": name, "px": [8 * x, 8], "width": 8, "height": 8, "fieldInstances": fields })
    };
    layer("Things", "Entities", "entityInstances", all.iter().zip(0..).map(entity).collect())
}

/// The definition of a layer whose values have these names, from 1.
fn defined(layer: &str, names: &[&str]) -> Value {
    let values: Value =
        names.iter().zip(1..).map(|(name, value)| json!({ "value": value, "identifier": name })).collect();
    json!({ "layers": [{ "identifier": layer, "intGridValues": values }] })
}

fn project(definitions: &Value, layers: &[Value]) -> Value {
    json!({ "defs": definitions, "levels": [{ "identifier": "Hall", "pxWid": 24, "pxHei": 16, "layerInstances": layers }] })
}

pub fn tagged() -> Value {
    let tags = json!([
        { "enumValueId": "Solid", "tileIds": [1, 6] }, { "enumValueId": "Water", "tileIds": [2] },
        { "enumValueId": "Hedge", "tileIds": [3] },
    ]);
    let data = json!([
        { "tileId": 4, "data": "{\"sound\": \"stone\",\n \"collides\": true}" }, { "tileId": 5, "data": "solid" },
        { "tileId": 6, "data": "solid=false" },
    ]);
    let tileset = json!({ "uid": 5, "identifier": "Art", "tileGridSize": 8, "enumTags": tags, "customData": data });
    project(&json!({ "tilesets": [tileset] }), &[layer("Ground", "Tiles", "gridTiles", tiles(&[1, 2, 3]))])
}

fn desk_with(project: &Value) -> Desk {
    let desk = Desk::new();
    desk.write("m.ldtk", project.to_string());
    desk
}

#[test]
fn tags_and_custom_data_hold_on_every_kind_of_layer() {
    let with = |layer: Value| desk_with(&project(&tagged()["defs"], &[layer]));
    let mut ruled = values("Cave", [0; 6]);
    ruled["autoLayerTiles"] = tiles(&[1, 2, 3]);
    for desk in
        [desk_with(&tagged()), with(layer("Cave", "AutoLayer", "autoLayerTiles", tiles(&[1, 2, 3]))), with(ruled)]
    {
        assert_eq!(rows(&desk, "m.ldtk"), "X~./...");
        assert_eq!(rows(&desk, "m.ldtk --walls hedge"), "X~X/...");
        assert_eq!(rows(&desk, "m.ldtk --wall-tiles Art:3"), "X~X/...");
        assert_eq!(rows(&desk, "m.ldtk --ground-tiles 2-3"), "X~./XXX");
    }
    assert_eq!(rows(&with(layer("Cave", "Tiles", "gridTiles", tiles(&[4, 5, 6]))), "m.ldtk"), "XX./...");
    let nudged = json!([{ "px": [10, -3], "t": 1 }]);
    assert_eq!(rows(&with(layer("Cave", "AutoLayer", "autoLayerTiles", nudged)), "m.ldtk"), ".X./...");
}

#[test]
fn a_layers_name_makes_walls_of_the_values_that_do_not_say_otherwise() {
    let with = |names: &[&str]| desk_with(&project(&defined("Solids", names), &[values("Solids", [1, 2, 3, 0, 0, 0])]));
    assert_eq!(rows(&with(&[]), "m.ldtk"), "XXX/...");
    assert_eq!(rows(&with(&["dirt", "ladder", "water"]), "m.ldtk"), "X.~/...");
    assert_eq!(rows(&with(&["wall", "spikes", "grass"]), "m.ldtk"), "X../...");
    assert_eq!(rows(&with(&["dirt", "spikes", "stone"]), "m.ldtk --walls dirt --walls stone"), "X.X/...");
    assert_eq!(rows(&with(&[]), "m.ldtk --ground Solids"), ".../XXX");
    let notes = with(&["dirt", "ladder"]).run("map show m.ldtk").err;
    assert!(notes.contains("walls of these values: 'dirt'") && notes.contains("as ground: 'ladder'"), "{notes}");
}

#[test]
fn a_layer_of_tiles_called_walls_is_only_a_picture_beside_an_int_grid() {
    let art = |name| layer(name, "Tiles", "gridTiles", tiles(&[0, 0]));
    let grid = values("Logic", [1, 0, 0, 0, 0, 0]);
    let with = |layers: &[Value]| desk_with(&project(&defined("Logic", &["wall"]), layers));
    assert_eq!(rows(&with(&[art("Walls")]), "m.ldtk"), "XX./...");
    assert_eq!(rows(&with(&[art("Collision"), grid.clone()]), "m.ldtk"), "XX./...");
    let desk = with(&[art("Walls"), grid]);
    assert_eq!(rows(&desk, "m.ldtk"), "X../...");
    assert!(desk.run("map show m.ldtk").err.contains("try:  --walls Walls"));
}

#[test]
fn a_floor_of_values_may_have_solid_entities_on_it_but_not_values_of_walls_and_empty_cells() {
    let crates = entities(&[("Crate", json!({ "solid": true }))]);
    let desk = desk_with(&project(&defined("Map", &["floor", "door"]), &[crates, values("Map", [1, 2, 0, 1, 1, 3])]));
    assert_eq!(rows(&desk, "m.ldtk"), ".XX/X.X");
    let notes = desk.run("map show m.ldtk").err;
    assert!(notes.contains("try:  --ground floor --ground door") && notes.contains("as walls: 'Map:3'"), "{notes}");

    let desk = desk_with(&project(&defined("Map", &["floor", "wall"]), &[values("Map", [1, 2, 0, 1, 1, 0])]));
    desk.refuses(
        "map show m.ldtk",
        &[
            "2 cells",
            "--ground floor  ",
            "walls: 3",
            "--walls wall  ",
            "walls: 1",
            "--walls wall --walls floor  walls: 4",
        ],
    );
}

#[test]
fn a_floor_may_be_solid_if_the_player_is_off_it_or_it_fills_a_layer_of_walls() {
    let with = |name, cells, things: &[(&str, Value)]| {
        desk_with(&project(&defined(name, &["floor"]), &[entities(things), values(name, cells)]))
    };
    let player = [("Player", json!({}))];
    with("Map", [1, 1, 0, 0, 0, 0], &player).refuses("map show m.ldtk", &["the player is not on it", "--walls floor"]);
    with("Collisions", [0, 0, 0, 1, 1, 0], &[]).refuses("map show m.ldtk", &["a layer of walls", "--walls floor"]);
    assert_eq!(rows(&with("Collisions", [0, 0, 0, 1, 1, 0], &player), "m.ldtk"), "XXX/S.X");
}

#[test]
fn the_readings_of_a_layer_of_walls_keep_each_of_its_values() {
    let layers = [values("Solids", [1, 2, 3, 0, 0, 0])];
    let desk = desk_with(&project(&defined("Solids", &["floor", "dirt", "stone"]), &layers));
    desk.refuses("map show m.ldtk", &["--walls dirt --walls stone  ", "--walls stone --walls floor  walls: 3"]);
    assert_eq!(rows(&desk, "m.ldtk --walls dirt --walls stone"), ".XX/...");

    let notes = desk_with(&project(&defined("Solids", &["wall", "lava", "ice"]), &layers)).run("map show m.ldtk").err;
    assert!(notes.contains("as ground: 'ice', 'lava'") && !notes.contains("try:"), "{notes}");
}

#[test]
fn an_entity_is_chosen_by_its_name_tags_and_fields_and_a_field_can_exempt_it() {
    let all = [
        ("Wall", json!({ "solid": false })),
        ("Pit", json!({ "walkable": false })),
        ("Rock", json!({ "kind": "Barrier" })),
    ];
    let definitions =
        json!({ "entities": [{ "identifier": "Rock", "tags": ["heavy"] }, { "identifier": "Unplaced" }] });
    let desk = desk_with(&project(&definitions, &[entities(&all)]));
    assert_eq!(rows(&desk, "m.ldtk"), ".../.X.");
    assert!(desk.run("map show m.ldtk").err.contains("try:  --walls kind=Barrier"));
    for name in ["Rock", "heavy", "kind=Barrier"] {
        assert_eq!(rows(&desk, &format!("m.ldtk --walls {name} --walls Unplaced")), ".../.XX");
    }
}

#[test]
fn a_round_entity_has_no_corners() {
    let mut things = entities(&[("Wall", json!({}))]);
    things["entityInstances"][0] = json!({ "__identifier": "Wall", "px": [0, 0], "width": 64, "height": 64 });
    let mut project = project(&json!({ "entities": [{ "identifier": "Wall", "renderMode": "Ellipse" }] }), &[things]);
    assert_eq!(rows(&desk_with(&project), "m.ldtk"), ".XX/XXX");
    project["defs"]["entities"][0]["renderMode"] = "Rectangle".into();
    assert_eq!(rows(&desk_with(&project), "m.ldtk"), "XXX/XXX");
}

#[test]
fn what_is_not_read_gets_a_note() {
    let mut project = tagged();
    project["defs"]["tilesets"][0]["tileGridSize"] = 16.into();
    project["defs"]["tilesets"][0]["tags"] = json!(["barriers"]);
    project["defs"]["layers"] = json!([{ "identifier": "Ground", "parallaxFactorX": 0.5 }]);
    let level = &mut project["levels"][0];
    level["fieldInstances"] = json!([{ "__identifier": "solidBorder", "__value": true }]);
    let outlined = entities(&[("Wall", json!({ "outline": [{ "cx": 1, "cy": 1 }] }))]);
    level["layerInstances"].as_array_mut().unwrap().push(outlined);
    let notes = desk_with(&project).run("map show m.ldtk").err;
    for words in [
        "larger than the grid",
        "scrolls at its own speed",
        "'solidBorder'",
        "--walls barriers",
        "points in the fields of 'Wall'",
    ] {
        assert!(notes.contains(words), "{words}: {notes}");
    }
}

#[test]
fn too_many_tags_are_refused() {
    let mut project = tagged();
    project["defs"]["tilesets"][0]["enumTags"][0] =
        json!({ "enumValueId": "x".repeat(100_000), "tileIds": vec![1; 100_000] });
    desk_with(&project).refuses("map show m.ldtk", &["over the limit", "tags"]);
}
