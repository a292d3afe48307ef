//! Tiled's maps, in both of its forms.

use hampton::Reader;
use serde_json::json;

use crate::common::{Desk, Ran, repository};

const EVERYTHING: &str = "\
..........
.X..XX.XX4
..........
X.XX.X...X
X.XX.XX..X
.........X
S.X.X....G
";

fn sample(name: &str) -> String {
    repository(&format!("tests/data/tiled/{name}"))
}

/// A 3×2 map with these tilesets and layers.
pub fn map(inside: &str) -> String {
    format!(r#"<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">{inside}</map>"#)
}

pub fn layer(name: &str, tiles: &str) -> String {
    format!(r#"<layer name="{name}"><data encoding="csv">{tiles}</data></layer>"#)
}

pub fn json_map() -> String {
    let tiles = json!([{ "id": 1, "properties": [{ "name": "collides", "type": "bool", "value": true }] }]);
    let goal = json!({ "name": "goal", "x": 16, "y": 8, "polygon": [{ "x": 0, "y": 0 }, { "x": 8, "y": 0 }, { "x": 8, "y": 8 }] });
    let layers = json!([
        { "type": "tilelayer", "name": "Ground", "data": [1, 2, 1, 1, 1, 1] },
        { "type": "group", "layers": [{ "type": "objectgroup", "objects": [goal] }] },
    ]);
    let tilesets = json!([{ "firstgid": 1, "name": "cave", "tiles": tiles }]);
    format!(
        "{:#}",
        json!({ "width": 3, "height": 2, "tilewidth": 8, "tileheight": 8, "layers": layers, "tilesets": tilesets })
    )
}

fn rows(desk: &Desk, line: &str) -> String {
    let rows = desk.json(&format!("map show {line}"))["rows"].clone();
    serde_json::from_value::<Vec<String>>(rows).unwrap().join("/")
}

#[test]
fn offsets_shapes_templates_and_tile_objects_all_give_walls() {
    assert_eq!(Reader::default().read(sample("everything.tmx")).unwrap().to_text(), EVERYTHING);
    assert_eq!(Reader::default().read(sample("isometric.tmx")).unwrap().to_text(), "X...\n.XX.\nS..X\n");
}

#[test]
#[ignore = "needs Tiled"]
fn what_tiled_converts_between_its_forms_reads_the_same() {
    let desk = Desk::new();
    let convert = |what: &str, format: &str, from: &str, to: &str| {
        let mut tiled = desk.tool("tiled");
        Ran::of(tiled.env("QT_QPA_PLATFORM", "offscreen").env("HOME", desk.path("")).args([what, format, from, to]))
            .ok();
    };
    let read = |path: std::path::PathBuf| Reader::default().read(path).unwrap().to_text();
    for original in [sample("everything.tmx"), sample("isometric.tmx"), repository("maps/dungeon.tmx")] {
        convert("--export-map", "json", &original, "a.tmj");
        convert("--export-map", "tmx", "a.tmj", "b.tmx");
        assert_eq!(read(desk.path("a.tmj")), read(desk.path("b.tmx")));
        // Tiled saves an infinite map in chunks of its own size.
        let (converted, original) = (read(desk.path("a.tmj")), read(original.into()));
        assert!(converted.lines().zip(original.lines()).all(|(row, first)| row.starts_with(first)), "{converted}");
    }
    convert("--export-tileset", "json", &sample("props.tsx"), "props.tsj");
    let template =
        json!({ "type": "template", "tileset": { "firstgid": 1, "source": "props.tsj" }, "object": { "gid": 1 } });
    let mixed =
        std::fs::read_to_string(sample("everything.tmx")).unwrap().replace(".tsx", ".tsj").replace(".tx", ".tj");
    assert_eq!(
        read(desk.write("pillar.tj", template.to_string()).write("mixed.tmx", mixed).path("mixed.tmx")),
        EVERYTHING
    );
}

#[test]
fn json_reads_in_its_old_and_new_layouts_whatever_its_extension() {
    let old = json!({
        "width": 3, "height": 2, "layers": [{ "type": "tilelayer", "data": [1, 2, 3, 1, 1, 1] }],
        "tilesets": [{ "firstgid": 1, "tileproperties": { "1": { "solid": true } }, "tiles": { "2": { "type": "water" } } }],
    });
    let desk = Desk::new();
    desk.write("a.json", json_map())
        .write("b.tmj", format!("\u{feff}{}", json_map()))
        .write("old.json", old.to_string());
    assert_eq!(["a.json", "b.tmj", "old.json"].map(|name| rows(&desk, name)), [".X./..G", ".X./..G", ".X~/..."]);
    desk.write("a.json", json_map().replace("\"x\": 16", "\"x\": \"far\""))
        .refuses("map show a.json", &["a.json:", "`x`"]);
    desk.write("b.tmj", &json_map()[..40]).refuses("map show b.tmj", &["b.tmj:4:", "broken JSON"]);
}

#[test]
fn wall_tiles_are_named_by_the_editors_ids() {
    let (desk, tiles) = (Desk::new(), layer("level", "1,2,3,1,11,12"));
    desk.write("one.tmx", map(&format!(r#"<tileset firstgid="1" name="cave"/>{tiles}"#)));
    desk.write(
        "two.tmx",
        map(&format!(r#"<tileset firstgid="1" name="cave"/><tileset firstgid="11" source="props.tsx"/>{tiles}"#)),
    );
    assert_eq!(rows(&desk, "one.tmx --wall-tiles 1,10-11"), ".X./.XX");
    assert_eq!(rows(&desk, "two.tmx --wall-tiles cave:1,2,Props:1"), ".XX/..X");
    desk.refuses("map show two.tmx --wall-tiles 1", &["TILESET:ID", "'cave', 'props'"]);
    desk.refuses("map show two.tmx --wall-tiles caev:1", &["no tileset `caev`"]);
    desk.refuses("map show one.tmx --wall-tiles 9-4", &["`9-4`"]);
    assert!(desk.run("map show one.tmx --wall-tiles 7").err.contains("none of the wall-tiles"));

    let run = desk.json("evolve one.tmx --wall-tiles 1 --generations 1 --population 9 --senses hampton --out run");
    assert!(desk.read("run/settings.toml").contains("wall-tiles = "));
    assert_eq!(desk.repeat(run["command"].as_str().unwrap(), "--out again")["program"], run["program"]);
}

#[test]
fn the_advice_for_a_map_with_no_known_walls_gives_walls_and_ground() {
    let (desk, floor) = (Desk::new(), layer("Floor", "1,1,2,1,1,1"));
    for (layers, advice) in
        [(floor.clone(), "--wall-tiles 1"), (floor + &layer("Trees", "0,3,0,0,0,0"), "--walls Trees")]
    {
        desk.write("m.tmx", map(&layers));
        desk.refuses("map show m.tmx", &["'Floor'", "0 (5 cells)", &format!("try:  {advice}")]);
        assert_eq!(desk.json(&format!("map show m.tmx {advice}"))["walls"], 1);
    }
}

#[test]
fn what_looks_like_a_wall_or_an_end_and_is_not_used_gets_a_note() {
    let things = r#"<objectgroup><object name="Player spawn"/><object type="Obstacle" width="8" height="8"/>
        <object template="gone.tx"/></objectgroup>"#;
    let desk = Desk::new();
    desk.write("m.tmx", map(&(layer("Rocks", "0,0,0,0,0,0") + &layer("Collision", "1,0,0,0,0,0") + things)));
    let notes = desk.run("map show m.tmx --walls rocks").err;
    for words in ["--walls Collision", "'Obstacle'", "'Player spawn'", "'gone.tx'", "it has no wall"] {
        assert!(notes.contains(words), "{words}: {notes}");
    }
    desk.write("m.tmx", map(&layer("Floor", "1,1,1,1,1,1")));
    assert!(desk.run("map show m.tmx --walls floor").err.contains("no open cell"));
}

#[test]
fn hexagons_templates_of_templates_and_endless_shapes_are_refused() {
    let desk = Desk::new();
    for orientation in ["hexagonal", "staggered"] {
        desk.write("m.tmx", map("").replace("orthogonal", orientation)).refuses("map show m.tmx", &[orientation]);
    }
    desk.write("a.tx", r#"<template><object template="b.tx"/></template>"#);
    desk.write("b.tx", r#"<template><object template="a.tx"/></template>"#);
    desk.write("m.tmx", map(r#"<objectgroup><object template="a.tx"/></objectgroup>"#));
    desk.refuses("map show m.tmx", &["a.tx:1:11", "another template"]);
    let points = "0,0 8,40000 ".repeat(40_000);
    let shape = format!(r#"<objectgroup><object type="wall"><polygon points="{points} 9,9"/></object></objectgroup>"#);
    desk.write("m.tmx", map(&shape).replace(r#"height="2""#, r#"height="4096""#)).refuses("map show m.tmx", &["limit"]);
}
