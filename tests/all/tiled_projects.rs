//! The custom types of a Tiled project.

use serde_json::{Value, json};

use crate::common::Desk;
use crate::tiled::{json_map, layer, map, rows};

fn class(name: &str, uses: &[&str], members: &Value) -> Value {
    json!({ "name": name, "type": "class", "useAs": uses, "members": members })
}

pub fn project() -> Value {
    let solid = json!([{ "name": "solid", "type": "bool", "value": true }, { "name": "collision", "type": "string", "value": "" }]);
    let body = json!([{ "name": "body", "type": "class", "propertyType": "Body", "value": { "solid": true } }]);
    let flags = json!({ "name": "Flags", "type": "enum", "storageType": "int", "valuesAsFlags": true, "values": ["Lit", "Barrier"] });
    json!({ "propertyTypes": [
        class("Boulder", &["layer"], &json!([])),
        class("Boulder", &["tile", "object"], &solid),
        class("Fence", &["layer", "tileset"], &solid),
        class("Body", &["property"], &json!([{ "name": "solid", "type": "bool", "value": false }])),
        class("Hull", &["property"], &solid),
        class("Statue", &["tile", "object"], &body),
        flags,
    ]})
}

fn with_tile(tile: &str) -> String {
    map(&format!(r#"<tileset firstgid="1">{tile}</tileset>{}"#, layer("a", "2,1,0,0,0,0")))
}

pub fn yard() -> String {
    with_tile(r#"<tile id="0" type="Statue"/><tile id="1" type="Boulder"/>"#)
}

fn property(attributes: &str, inside: &str) -> String {
    format!("<properties><property {attributes}>{inside}</property></properties>")
}

#[test]
fn a_class_gives_its_defaults_to_whatever_does_not_override_them() {
    let desk = Desk::new();
    desk.write("game.tiled-project", project().to_string());
    let read = |text: String| rows(desk.write("maps/caves/m.tmx", text), "maps/caves/m.tmx");
    assert_eq!(read(yard()), "XX./...");

    let open = property(r#"name="solid" value="false""#, "");
    for (attributes, inside, expected) in [
        (r#"type="Boulder""#, open.clone(), "X../..."),
        (r#"type="Statue""#, property(r#"name="body" propertytype="Body""#, &open), "X../..."),
        ("", property(r#"name="hull" type="class" propertytype="Hull""#, ""), "XX./..."),
        ("", property(r#"name="hull" type="class" propertytype="Hull""#, &open), "X../..."),
        (r#"type="Fence""#, String::new(), "X../..."),
    ] {
        let tiles = format!(r#"<tile id="0" {attributes}>{inside}</tile><tile id="1" type="wall"/>"#);
        assert_eq!(read(with_tile(&tiles)), expected, "{tiles}");
    }
    assert_eq!(read(with_tile("").replace("<layer ", r#"<layer class="Fence" "#)), "XX./...");
    assert_eq!(read(with_tile("").replace("<tileset ", r#"<tileset class="Fence" "#)), "XX./...");

    desk.write("maps/caves/rock.tx", r#"<template><object type="Boulder" width="8" height="8"/></template>"#);
    let objects =
        format!(r#"<object template="rock.tx" y="8"/><object template="rock.tx" x="8" y="8">{open}</object>"#);
    assert_eq!(read(map(&format!("<objectgroup>{objects}</objectgroup>"))), ".../X..");

    let mut json: Value = serde_json::from_str(&json_map()).unwrap();
    let exempt = json!([{ "name": "body", "type": "class", "propertytype": "Body", "value": { "solid": false } }]);
    json["tilesets"][0]["tiles"] =
        json!([{ "id": 0, "type": "Statue", "properties": exempt }, { "id": 1, "type": "Statue" }]);
    assert_eq!(rows(desk.write("m.tmj", json.to_string()), "m.tmj"), ".X./..G");
}

#[test]
fn an_enum_that_is_stored_as_a_number_has_its_names() {
    let desk = Desk::new();
    let flagged = |id, flags| {
        format!(
            r#"<tile id="{id}">{}</tile>"#,
            property(&format!(r#"name="is" propertytype="Flags" value="{flags}""#), "")
        )
    };
    desk.write("a.tiled-project", project().to_string()).write("m.tmx", with_tile(&(flagged(0, 3) + &flagged(1, 1))));
    desk.refuses("map show m.tmx", &["try:  --walls is=Barrier"]);
    assert_eq!(rows(&desk, "m.tmx --walls is=Barrier"), ".X./...");
}

#[test]
fn in_json_a_member_has_the_type_and_the_defaults_that_its_class_gives_it() {
    let desk = Desk::new();
    let member = |name, kind, value| json!({ "name": name, "propertyType": kind, "value": value });
    let mut project = project();
    project["propertyTypes"].as_array_mut().unwrap().extend([
        class("Traits", &["property"], &json!([member("is", "Flags", json!(0))])),
        class("Prop", &["property"], &json!([member("traits", "Traits", json!({}))])),
        class("Pillar", &["property"], &json!([member("body", "Body", json!({ "solid": true }))])),
    ]);
    desk.write("a.tiled-project", project.to_string());
    for (kind, value, flags) in [
        ("Traits", json!({ "is": 2 }), "--walls is=Barrier"),
        ("Prop", json!({ "traits": { "is": 3 } }), "--walls is=Barrier"),
        ("Pillar", json!({ "body": { "mass": 3 } }), ""),
    ] {
        let mut map: Value = serde_json::from_str(&json_map()).unwrap();
        map["tilesets"][0]["tiles"][0]["properties"] = json!([{ "name": "a", "propertytype": kind, "value": value }]);
        assert_eq!(rows(desk.write("m.tmj", map.to_string()), &format!("m.tmj {flags}")), ".X./..G", "{kind}");
    }
}

#[test]
fn the_nearest_project_counts_and_may_keep_its_types_in_the_old_way() {
    let desk = Desk::new();
    desk.write("a.tiled-project", project().to_string()).write("old/m.tmx", yard());
    desk.write("old/b.tiled-project", r#"{ "objectTypesFile": "types" }"#).write("old/._b.tiled-project", "\0\x05");
    desk.refuses("map show old/m.tmx", &["cannot find the file of object types 'types'"]);
    for types in [
        r#"<objecttypes><objecttype name="Statue"><property name="solid" type="bool" default="true"/></objecttype></objecttypes>"#,
        r#"[{ "name": "Statue", "properties": [{ "name": "solid", "type": "bool", "value": true }] }]"#,
    ] {
        assert_eq!(rows(desk.write("old/types", types), "old/m.tmx"), ".X./...");
    }
    desk.refuses("map convert old/m.tmx --to text -o old/b.tiled-project", &["an input"]);
}

#[test]
fn a_missing_project_gets_a_note_and_a_bad_one_an_error() {
    let desk = Desk::new();
    desk.write("m.tmx", yard()).refuses("map show m.tmx", &["no .tiled-project", "'Boulder', 'Statue'"]);
    let hull = property(r#"name="hull" type="class" propertytype="Hull""#, "");
    desk.write("hull.tmx", with_tile(&format!(r#"<tile id="0" type="wall">{hull}</tile>"#)));
    assert!(desk.run("map show hull.tmx").err.contains("the type 'Hull' are missing"));
    let member = |name: &str, of: usize| json!({ "name": name, "propertyType": of.to_string(), "value": {} });
    let doubling = |level: usize| {
        class(&level.to_string(), &["property"], &json!([member("a", level + 1), member("b", level + 1)]))
    };
    for (project, words) in [
        ("{\n\"propertyTypes\": [}".to_owned(), ["a.tiled-project:2:", "broken JSON"]),
        (
            json!({ "propertyTypes": [class("0", &["property"], &json!([member("a", 0)]))] }).to_string(),
            ["a.tiled-project:1:", "inside itself"],
        ),
        (
            json!({ "propertyTypes": (0..60).map(doubling).collect::<Value>() }).to_string(),
            ["a.tiled-project:1:", "over the limit"],
        ),
        (" ".repeat(5 << 20), ["a.tiled-project", "4 MiB"]),
    ] {
        desk.write("a.tiled-project", project).refuses("map show m.tmx", &words);
    }
    let ran = desk.run("map show m.tmx --walls Boulder");
    assert!(ran.status == Some(0) && ran.err.contains("its project is passed over"), "{}", ran.err);
}
