//! Levels that say where one can walk.

use hampton::{Reader, Settings};

use crate::common::{Desk, TINY};
use crate::tiled::{layer, map, rows};

fn tile(id: u32, name: &str, value: &str) -> String {
    format!(r#"<tile id="{id}"><properties><property name="{name}" value="{value}"/></properties></tile>"#)
}

fn tileset(tiles: &str) -> String {
    format!(r#"<tileset firstgid="1" name="t">{tiles}</tileset>"#)
}

/// A map in whose layer 1 is floor, 2 is unmarked, 3 is a wall and 4 is water.
pub fn marked(tiles: &str) -> String {
    let marks = [tile(0, "walkable", "true"), tile(2, "collides", "true"), tile(3, "water", "true")];
    map(&(tileset(&marks.concat()) + &layer("level", tiles)))
}

#[test]
fn ground_is_named_as_walls_are_and_all_else_is_wall() {
    let desk = Desk::new();
    let objects = r#"<objectgroup name="Decks"><object x="16" y="8" width="8" height="8"/></objectgroup>"#;
    let group =
        format!(r#"<group name="Land">{}{}</group>"#, layer("Grass", "1,2,0,0,0,0"), layer("Sand", "0,0,0,1,0,0"));
    desk.write("m.tmx", map(&(group + &layer("Flowers", "3,0,3,0,0,0") + objects)));
    for (flags, expected) in [
        ("--ground grass", "..X/XXX"),
        ("--ground Land", "..X/.XX"),
        ("--ground Land --ground Decks", "..X/.X."),
        ("--ground-tiles 0", ".XX/.XX"),
        ("--ground-tiles 1 --ground Sand", "X.X/.XX"),
        ("--ground Land --walls Flowers", "X.X/.XX"),
        ("--ground Land --wall-tiles 1", ".XX/.XX"),
        ("--walls Land --ground-tiles 1", "X.X/XXX"),
    ] {
        assert_eq!(rows(&desk, &format!("m.tmx {flags}")), expected, "{flags}");
    }
    desk.refuses("map show m.tmx --ground Gras", &["`Gras`", "'Grass'"]);
    desk.refuses("map show m.tmx --ground Land --walls land", &["both as wall and as ground"]);
    desk.refuses("map show m.tmx --ground-tiles x", &["`x` in ground-tiles"]);
    assert!(desk.run("map show m.tmx --ground-tiles 0,9").err.contains("none of the ground-tiles 9 "));
    let notes = desk.write("m.txt", "S.G").run("map show m.txt --ground a --ground-tiles 1").err;
    assert!(notes.contains("ground changes nothing") && notes.contains("ground-tiles changes nothing"), "{notes}");
}

#[test]
fn the_files_walls_and_kinds_hold_on_named_ground_unless_they_are_named_themselves() {
    let desk = Desk::new();
    desk.write("m.tmx", marked("1,2,3,4,0,1"));
    assert_eq!(rows(&desk, "m.tmx --ground level"), "..X/~X.");
    assert_eq!(rows(&desk, "m.tmx --ground-tiles 2-3"), "XX./~XX");
    assert_eq!(rows(&desk, "m.tmx --ground walkable"), ".XX/XX.");
    assert!(desk.run("map show m.tmx --ground walkable").err.contains("try:  --ground walkable --ground water"));
}

#[test]
fn a_file_that_marks_only_its_floor_is_read_that_way_but_a_name_is_no_mark() {
    let desk = Desk::new();
    let level = layer("level", "1,2,0,4,1,1");
    for mark in [r#"<tile id="0" type="Floor"/>"#.to_owned(), tile(0, "passable", "1"), tile(0, "isWalkable", "True")] {
        desk.write("m.tmx", map(&(tileset(&(mark + &tile(3, "penalty", "4"))) + &level)));
        assert_eq!(rows(&desk, "m.tmx"), ".XX/4..");
        assert!(desk.run("map show m.tmx").err.contains("the rest as wall: 2 cells"));
    }
    let by_layer = level.replace("<data", r#"<properties><property name="walkable" value="true"/></properties><data"#);
    assert_eq!(rows(desk.write("m.tmx", map(&by_layer)), "m.tmx"), "..X/...");

    let coin = r#"<objectgroup><object width="8" height="8"><properties><property name="passable" value="true"/>
        </properties></object></objectgroup>"#;
    for inside in [layer("Floor", "1,1,0,0,1,1"), tileset(&tile(0, "floor", "1")) + &level, level.clone() + coin] {
        desk.write("m.tmx", map(&inside)).refuses("map show m.tmx", &["nothing says", "--ground "]);
    }
}

#[test]
fn a_file_that_marks_both_is_read_if_every_cell_has_a_mark_in_some_layer() {
    let desk = Desk::new();
    desk.write("m.tmx", marked("1,1,3,4,1,1").replace("</map>", &(layer("Flowers", "2,2,2,0,0,0") + "</map>")));
    assert_eq!(rows(&desk, "m.tmx"), "..X/~..");
    assert_eq!(desk.run("map show m.tmx").err, "");
    desk.write("m.tmx", marked("1,2,3,6,7,1"))
        .refuses("map show m.tmx", &["3 cells", "the tile 1,5-6", "walls: 4", "walls: 1"]);
    desk.write("m.tmx", marked("1,0,3,1,1,1"))
        .refuses("map show m.tmx", &["1 cell", "no tile", "--ground walkable", "--walls collides"]);
    assert_eq!(rows(&desk, "m.tmx --walls collides"), "..X/...");
}

#[test]
fn in_a_folder_ground_holds_for_the_maps_that_have_it() {
    let desk = Desk::new();
    desk.write("a.tmx", map(&layer("Road", "1,1,1,0,0,2"))).write("b.tmx", marked("2,3,2,2,2,2"));
    let levels = Reader::default().with_ground("Road").read_all(&[desk.path("")]).unwrap();
    assert_eq!([levels[0].to_text(), levels[1].to_text()], ["...\nXX.\n", ".X.\n...\n"]);

    let mut reader = Reader::default().with_wall_tiles("0,2,8").unwrap();
    reader.read_all(&[desk.path("")]).unwrap();
    let notes = reader.take_notes();
    assert!(notes.len() == 1 && notes[0].contains("wall-tiles 8 "), "{notes:?}");
}

#[test]
fn a_copy_of_the_maps_from_before_there_was_ground_still_stands_in_for_them() {
    let desk = crate::stored::desk_with("tests/stored/3", "");
    std::fs::remove_file(desk.path("room.txt")).unwrap();
    desk.ok("evolve --config copied/settings.toml --generations 1 --out again");
    desk.refuses("evolve --config copied/settings.toml --generations 1 --ground a --out other", &["room.txt"]);
}

#[test]
fn a_run_records_its_ground() {
    let desk = Desk::new();
    desk.write("m.tmx", map(&(layer("Road", "1,1,0,0,0,0") + &layer("Rest", "0,0,0,3,2,2"))));
    let run = desk.json(&format!("evolve m.tmx --ground Road --ground-tiles 1 --generations 1 {TINY} --out run"));
    let settings = Settings::load(desk.path("run/settings.toml")).unwrap();
    assert_eq!((settings.ground, settings.ground_tiles.as_str()), (vec!["Road".to_owned()], "1"));
    let command = run["command"].as_str().unwrap();
    assert!(command.contains("--ground Road --ground-tiles 1"), "{command}");
    assert_eq!(desk.repeat(command, "--out again")["program"], run["program"]);

    desk.write("short.toml", "ground = 'Road'\nground-tiles = [1, '4-6']");
    assert_eq!(Settings::load(desk.path("short.toml")).unwrap().ground_tiles, "1,4-6");
    desk.write("short.toml", "ground-tiles = 'x'")
        .refuses("evolve --config short.toml", &["short.toml:1", "ground-tiles"]);
}

#[test]
fn a_tile_that_says_it_is_no_wall_is_marked() {
    let desk = Desk::new();
    let with_door = |tiles| marked(tiles).replace("</tileset>", &(tile(4, "solid", "false") + "</tileset>"));
    assert_eq!(rows(desk.write("m.tmx", with_door("1,5,3,1,1,1")), "m.tmx"), "..X/...");
    assert_eq!(desk.run("map show m.tmx").err, "");
    desk.write("m.tmx", with_door("1,5,3,2,0,1")).refuses("map show m.tmx", &["2 cells", "--ground solid=false"]);
    assert_eq!(rows(&desk, "m.tmx --ground solid=false --ground walkable"), "..X/XX.");
    // By itself, it does not make walls of the others.
    desk.write("m.tmx", map(&(tileset(&tile(0, "solid", "false")) + &layer("a", "1,2,2,2,2,2"))))
        .refuses("map show m.tmx", &["nothing says"]);
}

#[test]
fn a_truth_may_be_one_letter_and_one_that_cannot_be_read_is_not_advised_as_ground() {
    let desk = Desk::new();
    let with =
        |no| map(&(tileset(&(tile(0, "Passable", "T") + &tile(1, "Passable", no))) + &layer("a", "1,2,1,1,1,1")));
    assert_eq!(rows(desk.write("m.tmx", with("F")), "m.tmx"), ".X./...");
    let refusal = desk.write("m.tmx", with("never")).run("map show m.tmx").err;
    assert!(refusal.contains("neither true nor false") && !refusal.contains("Passable=never"), "{refusal}");
}

#[test]
fn a_floor_that_the_player_is_not_on_may_be_solid() {
    let desk = Desk::new();
    let with = |name: &str, y: u32| {
        let player = format!(r#"<objectgroup><object name="{name}" x="4" y="{y}"><point/></object></objectgroup>"#);
        desk.write("m.tmx", map(&(tileset(r#"<tile id="0" type="floor"/>"#) + &layer("a", "0,0,0,1,1,0") + &player)))
    };
    for name in ["start", "Player"] {
        with(name, 4)
            .refuses("map show m.tmx", &["may be solid", "--walls floor   walls: 2", "--ground floor  walls: 4"]);
    }
    assert_eq!(rows(with("Player", 12), "m.tmx"), "XXX/..X");
    assert_eq!(rows(with("BatSpawn", 4), "m.tmx"), "XXX/..X");
}

#[test]
fn tiles_on_the_floor_and_floor_on_walls_get_a_note() {
    let desk = Desk::new();
    let floor = tileset(&tile(0, "walkable", "true")) + &layer("a", "1,1,0,1,1,1");
    assert_eq!(rows(desk.write("m.tmx", map(&(floor + &layer("Trees", "2,0,0,0,0,0")))), "m.tmx"), "..X/...");
    assert!(desk.run("map show m.tmx").err.contains("unmarked tiles in the layer 'Trees' are no walls"));
    desk.write("m.tmx", marked("1,3,1,1,3,1").replace("</map>", &(layer("Bridge", "0,1,0,0,0,0") + "</map>")));
    assert_eq!(rows(&desk, "m.tmx"), ".X./.X.");
    assert!(desk.run("map show m.tmx").err.contains("floor in the layer 'Bridge' lies on walls"));
}

#[test]
fn a_tileset_that_is_listed_twice_is_one_tileset() {
    let desk = Desk::new();
    let twice = r#"<tileset firstgid="1" source="t.tsx"/><tileset firstgid="9" source="t.tsx"/>"#;
    desk.write("t.tsx", tileset("")).write("m.tmx", map(&format!("{twice}{}", layer("a", "1,2,9,10,1,1"))));
    assert_eq!(rows(&desk, "m.tmx --wall-tiles 1"), ".X./X..");
}
