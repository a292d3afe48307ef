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

#[track_caller]
pub fn rows(desk: &Desk, line: &str) -> String {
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
    assert!(desk.run("map show one.tmx --wall-tiles 7").err.contains("none of the wall-tiles 7 "));
    assert!(
        desk.run("map show two.tmx --wall-tiles cave:1,props:5-8").err.contains("none of the wall-tiles props:5-8 ")
    );

    let run = desk.json("evolve one.tmx --wall-tiles 1 --generations 1 --population 9 --senses hampton --out run");
    assert!(desk.read("run/settings.toml").contains("wall-tiles = "));
    assert_eq!(desk.repeat(run["command"].as_str().unwrap(), "--out again")["program"], run["program"]);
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

/// A 6×4 map of 16 pixels a cell, whose tileset has these attributes and this inside, with `gid` at 1,2.
fn placed(attributes: &str, inside: &str, gid: u32) -> String {
    let tiles: Vec<String> = (0..24).map(|index| if index == 13 { gid } else { 0 }.to_string()).collect();
    let tileset = format!(r#"<tileset firstgid="1" {attributes}>{inside}</tileset>"#);
    format!(
        r#"<map width="6" height="4" tilewidth="16" tileheight="16">{tileset}{}</map>"#,
        layer("Rocks", &tiles.join(","))
    )
}

fn walls(text: &str) -> Vec<(i32, i32)> {
    let level = Reader::default().parse("m.tmx", text.as_bytes()).unwrap_or_else(|error| panic!("{error}"));
    level.map().positions().filter(|&at| !level.map().cell(at).is_open()).map(|at| (at.x, at.y)).collect()
}

#[test]
fn a_tiles_walls_are_where_it_is_drawn() {
    const TURNED: u32 = 0x2000_0001;
    let shaped = |shape: &str| format!(r#"<tile id="0"><objectgroup><object {shape}/></objectgroup></tile>"#);
    let whole = shaped(r#"width="64" height="32""#);
    let wide = r#"tilewidth="64" tileheight="32""#;
    let fitted = format!(r#"{wide} tilerendersize="grid""#);
    assert_eq!(walls(&placed(wide, &whole, 1)).len(), 8);
    assert_eq!(walls(&placed(wide, &shaped(r#"width="64" height="16""#), TURNED)), [(1, 0), (1, 1), (1, 2)]);
    assert_eq!(walls(&placed(&fitted, &whole, 1)), [(1, 2)]);
    // The offset shrinks with the image: by a half if that is stretched, and by a quarter if it keeps its proportions.
    let moved = format!(r#"<tileoffset x="128" y="-64"/>{whole}"#);
    assert_eq!(walls(&placed(&fitted, &moved, 1)), [(3, 0)]);
    assert_eq!(walls(&placed(&format!(r#"{fitted} fillmode="preserve-aspect-fit""#), &moved, 1)), [(3, 1)]);

    let wall = r#"<tile id="0" type="wall"/>"#;
    assert_eq!(walls(&placed("", &format!(r#"<tileoffset x="30" y="-8"/>{wall}"#), 1)), [(3, 2)]);
    assert_eq!(walls(&placed(wide, &whole.replace(r#"id="0""#, r#"id="0" type="wall""#), 1)).len(), 8);
    assert_eq!(walls(&placed("", wall, 1).replace("<layer ", r#"<layer x="2" y="-1" "#)), [(3, 1)]);
    let small = map(&format!(r#"<tileset firstgid="1">{wall}</tileset>{}"#, layer("old", "0,1")));
    assert_eq!(walls(&small.replace("<layer ", r#"<layer width="1" height="2" "#)), [(0, 1)]);
}

#[test]
fn a_tile_object_keeps_its_proportions_if_its_tileset_says_so() {
    let object = r#"<objectgroup><object gid="1" y="32" width="96" height="32"/></objectgroup></map>"#;
    let with = |attributes| walls(&placed(attributes, r#"<tile id="0" type="wall"/>"#, 0).replace("</map>", object));
    assert_eq!(with("").len(), 12);
    assert_eq!(with(r#"fillmode="preserve-aspect-fit""#), [(2, 0), (3, 0), (2, 1), (3, 1)]);
}

#[test]
fn a_capsule_is_round_at_its_ends_and_straight_between_in_either_form() {
    let object = json!({ "type": "wall", "width": 20, "height": 8, "capsule": true });
    let map = json!({ "width": 20, "height": 8, "layers": [{ "type": "objectgroup", "objects": [object] }] });
    let text = Reader::default().parse("m.tmj", map.to_string().as_bytes()).unwrap().to_text();
    let rounded = format!(".{}.\n", "X".repeat(18));
    assert_eq!(text, format!("{rounded}{}{rounded}", format!("{}\n", "X".repeat(20)).repeat(6)));
}

#[test]
fn an_oblique_map_has_the_cells_of_its_grid_and_offsets_on_its_screen() {
    let object = r#"<objectgroup><object type="wall" x="64" y="48" width="32" height="16"/></objectgroup></map>"#;
    let oblique = placed("", r#"<tile id="0" type="wall"/>"#, 1)
        .replace("</map>", object)
        .replace("<map ", r#"<map orientation="oblique" skewx="16" "#);
    assert_eq!(walls(&oblique), [(1, 2), (4, 3), (5, 3)]);
    assert_eq!(walls(&oblique.replace("<layer ", r#"<layer offsety="-16" "#)), [(2, 1), (4, 3), (5, 3)]);
    let flat = oblique.replace("skewx", r#"skewy="16" skewx"#);
    Desk::new().write("m.tmx", flat).refuses("map show m.tmx", &["m.tmx:1:1", "one line"]);
}

#[test]
fn a_collision_shape_may_have_a_template_even_one_that_names_its_tileset() {
    let desk = Desk::new();
    desk.write(
        "bar.tx",
        r#"<template><tileset firstgid="1" source="t.tsx"/><object width="16" height="8"/></template>"#,
    );
    desk.write(
        "t.tsx",
        r#"<tileset><tile id="0"><objectgroup><object template="bar.tx"/></objectgroup></tile></tileset>"#,
    );
    desk.write("m.tmx", map(&format!(r#"<tileset firstgid="1" source="t.tsx"/>{}"#, layer("a", "0,1,0,0,0,0"))));
    assert_eq!(rows(&desk, "m.tmx"), ".XX/...");
}

#[test]
fn terrains_classes_and_properties_are_names_in_every_form() {
    let desk = Desk::new();
    for inside in [
        r#"<wangsets><wangset><wangcolor name="Sand"/><wangcolor name="Cliff"/>
            <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="1" wangid="0,1,0,2,0,2,0,1"/></wangset></wangsets>"#,
        r#"<wangsets><wangset><wangedgecolor name="Road"/><wangcornercolor name="Cliff"/>
            <wangtile tileid="0" wangid="0x01010101"/><wangtile tileid="1" wangid="0x00001000"/></wangset></wangsets>"#,
        r#"<terraintypes><terrain name="Sand"/><terrain name="Cliff"/></terraintypes>
            <tile id="0" terrain="0,0,0,0"/><tile id="1" terrain=",,1,0"/>"#,
        r#"<wangsets><wangset name="Cliff"><wangcolor name=""/><wangtile tileid="1" wangid="1,0,0,0,0,0,0,0"/></wangset></wangsets>"#,
        r#"<tile id="1" type="Cliff"/>"#,
        r#"<tile id="1"><properties><property name="cliff" type="bool" value="true"/></properties></tile>"#,
    ] {
        desk.write("m.tmx", map(&format!(r#"<tileset firstgid="1">{inside}</tileset>{}"#, layer("a", "1,2,1,1,1,2"))));
        assert_eq!(rows(&desk, "m.tmx --walls Cliff"), ".X./..X", "{inside}");
        assert_eq!(rows(&desk, "m.tmx --ground Cliff"), "X.X/XX.", "{inside}");
    }
    let set =
        json!({ "colors": [{ "name": "Cliff" }], "wangtiles": [{ "tileid": 0, "wangid": [0, 1, 0, 0, 0, 0, 0, 0] }] });
    let mut map: serde_json::Value = serde_json::from_str(&json_map()).unwrap();
    map["tilesets"][0] = json!({ "firstgid": 1, "wangsets": [set] });
    assert_eq!(rows(desk.write("m.tmj", map.to_string()), "m.tmj --ground Cliff"), ".X./..G");
}

#[test]
fn what_is_not_read_gets_a_note() {
    let wall = r#"<tile id="0" type="wall"/>"#;
    let plain = placed("", wall, 1);
    let picture = r#"<imagelayer name="Collision mask"/></map>"#;
    let setting = r#"<properties><property name="solidLayer" value="Rocks"/></properties></map>"#;
    let list = r#"<tile id="1"><properties><property name="tags" type="list"><item value="solid"/></property></properties></tile>"#;
    let shaped = r#"<tile id="0"><objectgroup><object width="4" height="4"/></objectgroup></tile>"#;
    for (text, words) in [
        (plain.replace("<layer ", r#"<layer parallaxx="0.5" "#), "'Rocks' scrolls at its own speed"),
        (plain.replace("<layer ", r#"<layer offsetx="6" "#), "'Rocks' is rounded to whole cells"),
        (plain.replace("</map>", picture), "'Collision mask' is a picture"),
        (plain.replace("</map>", setting), "'solidLayer=Rocks' is said of the whole level"),
        (placed(r#"tilewidth="32" tileheight="32""#, wall, 1), "larger than the grid"),
        (
            placed("", &format!(r#"{wall}<tile id="1"><animation><frame tileid="0"/></animation></tile>"#), 2),
            "animations",
        ),
        (placed("", &format!("{wall}{list}"), 2), "--walls tags=solid"),
        (placed("", shaped, 1).replace("<map ", r#"<map orientation="isometric" "#), "the cell that it stands on"),
        (
            placed("", &format!(r#"<tileoffset y="16"/>{wall}"#), 1)
                .replace("<map ", r#"<map orientation="isometric" "#),
            "stay in their cells",
        ),
    ] {
        let ran = Desk::new().write("m.tmx", text).run("map show m.tmx");
        assert!(ran.status == Some(0) && ran.err.contains(words), "{words}: {}", ran.err);
    }
    assert_eq!(Desk::new().write("m.tmx", plain).run("map show m.tmx").err, "");
}
