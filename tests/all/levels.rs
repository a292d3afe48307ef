//! LDtk projects, ROS maps, scenarios, whole folders, and ends that are bad or missing.

use hampton::{Reader, Rules};
use serde_json::{Value, json};

use crate::common::{Desk, at};
use crate::map_formats::THIN;
use crate::tiled::{json_map, layer, map};

pub const ROS: &str =
    "image: room.pgm\nresolution: 0.05\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";
pub const WALL_LIST: &str = "0 0 0 0 1 1\n0 1 1 0 0 1\n1 0 0 1 1 0\n1 1 1 1 0 1\n";

/// A 3×2 level with these values, and these entities in the cells of its lower row.
fn level(name: &str, values: [u32; 6], entities: &[&str]) -> Value {
    let entity = |(name, x): (&&str, u32)| json!({ "__identifier": name, "px": [8 * x + 4, 16], "__pivot": [0.5, 1], "width": 8, "height": 8 });
    let entities: Vec<Value> = entities.iter().zip(0..).map(entity).collect();
    json!({ "identifier": name, "pxWid": 24, "pxHei": 16, "layerInstances": [
        { "__identifier": "Things", "__type": "Entities", "__cWid": 3, "__cHei": 2, "__gridSize": 8, "entityInstances": entities },
        { "__identifier": "Ground", "__type": "IntGrid", "__cWid": 3, "__cHei": 2, "__gridSize": 8, "intGridCsv": values },
    ]})
}

pub fn project() -> Value {
    let values = json!([
        { "value": 1, "identifier": "Walls" }, { "value": 2, "identifier": "water" },
        { "value": 3, "identifier": "brick", "groupUid": 7 }, { "value": 4, "identifier": "hedge" },
    ]);
    let ground = json!({ "identifier": "Ground", "intGridValues": values, "intGridValuesGroups": [{ "uid": 7, "identifier": "solid" }] });
    let levels = [
        level("Hall", [1, 2, 3, 0, 0, 0], &["Start", "Chest", "Goal"]),
        level("Yard", [4, 1, 0, 0, 0, 0], &["Player", "SecretWall"]),
    ];
    json!({ "defs": { "layers": [ground] }, "levels": levels })
}

fn texts(mut reader: Reader, desk: &Desk, path: &str) -> Vec<String> {
    reader
        .read_all(&[desk.path(path)])
        .unwrap()
        .iter()
        .map(|level| format!("{} {}", level.name(), level.to_text()))
        .collect()
}

#[test]
fn a_project_is_all_of_its_levels_wherever_it_keeps_them() {
    let (desk, whole, mut apart) = (Desk::new(), project(), project());
    for level in apart["levels"].as_array_mut().unwrap() {
        let name = format!("apart/{}.ldtkl", level["identifier"].as_str().unwrap());
        desk.write(&name, level.to_string());
        (level["layerInstances"], level["externalRelPath"]) = (Value::Null, name.into());
    }
    let worlds = json!({ "defs": whole["defs"], "levels": [], "worlds": [{ "identifier": "World", "levels": whole["levels"] }] });
    desk.write("whole.ldtk", whole.to_string())
        .write("apart.ldtk", apart.to_string())
        .write("worlds.ldtk", worlds.to_string());
    for path in ["whole.ldtk", "apart.ldtk", "worlds.ldtk", "apart"] {
        assert_eq!(texts(Reader::default(), &desk, path), ["Hall X~X\nS.G\n", "Yard .X.\nS..\n"], "{path}");
    }
    assert_eq!(
        texts(Reader::default().with_level("yard").with_walls("hedge"), &desk, "apart.ldtk"),
        ["Yard XX.\nS..\n"]
    );
    let notes = desk.run("map show whole.ldtk --level Yard").err;
    assert!(["'hedge'", "'SecretWall'", "'Player' at 0,1"].iter().all(|words| notes.contains(words)), "{notes}");
    assert!(desk.run("map show whole.ldtk").err.contains("--level Yard"));
    desk.refuses("map show whole.ldtk --level Cellar", &["no level `Cellar`", "'Hall', 'Yard'"]);
    desk.refuses("map convert apart.ldtk --level Hall --to text -o apart/Yard.ldtkl", &["an input"]);
}

#[test]
fn a_project_goes_to_an_exported_monster_and_its_failures_keep_their_levels() {
    let desk = Desk::new();
    desk.write("game.ldtk", project().to_string()).write("lost.tree", "turnLeft");
    desk.ok("evolve game.ldtk --generations 2 --population 20 --out monster");
    assert!(desk.ok("export monster --to csharp").contains("class"));
    desk.run("verify lost.tree game.ldtk -o failures.scen");
    let names: Vec<String> = texts(Reader::default(), &desk, "failures.scen");
    assert!(!names.is_empty() && desk.read("failures.scen").contains("game.ldtk#"), "{names:?}");
}

#[test]
fn a_project_that_names_no_wall_is_shown_its_readings() {
    let (desk, mut project) = (Desk::new(), project());
    project["defs"]["layers"] = json!([]);
    desk.write("m.ldtk", project.to_string())
        .refuses("map show m.ldtk", &["nothing says", "--walls Ground ", "--ground Ground ", "--walls Ground:2"]);
    assert!(!desk.run("map show m.ldtk").err.contains("try:"));
    assert_eq!(desk.json("map show m.ldtk --walls Ground:2")["rows"], json!([".X.", "S.G"]));
    assert_eq!(desk.json("map show m.ldtk --walls Ground")["walls"], 3);
    project["levels"][0]["pxWid"] = 4_000_000_000_u32.into();
    desk.write("m.ldtk", project.to_string()).refuses("map show m.ldtk --walls Ground", &["Hall", "4096"]);
}

#[test]
fn a_ros_file_says_how_its_picture_is_read() {
    let desk = Desk::new();
    desk.write("room.pgm", "P2 5 1 255 254 205 130 50 0");
    for (change, to, row) in [
        ("", "", ".XXXX"),
        ("negate: 0", "negate: true # a comment", "XXXX."),
        ("0.196", "0.25", "..XXX"),
        ("negate: 0", "mode: Scale", ".16XX"),
        ("negate: 0", "mode: raw", "XXX5."),
        ("room.pgm", "'/home/robot/room.pgm'", ".XXXX"),
    ] {
        assert_eq!(
            desk.write("room.yaml", ROS.replacen(change, to, 1)).json("map show room.yaml")["rows"][0],
            row,
            "{to}"
        );
    }
    assert!(desk.run("map show room.pgm").err.contains("room.yaml was not used"));
    assert_eq!(texts(Reader::default(), &desk, ""), ["room.yaml .XXXX\n"]);
    desk.write("room.yaml", ROS.replace("0.196", "19.6"))
        .refuses("map show room.yaml", &["room.yaml:6:14", "from 0 to 1"]);
}

/// The greys are those that the image library of ROS gives these colours.
#[test]
fn ros_frees_a_cell_on_its_threshold_and_weighs_the_colours() {
    let desk = Desk::new();
    let row = |picture: &str, keys: &str| {
        desk.write("m.ppm", picture).write("m.yaml", format!("image: m.ppm\n{keys}"));
        desk.json("map show m.yaml")["rows"][0].clone()
    };
    assert_eq!(row("P2 3 1 255 255 254 0", "free_thresh: 0"), ".XX");
    assert_eq!(row("P2 3 1 255 50 51 52", "negate: 1\nfree_thresh: 0.2"), "..X");
    // 225, 105 and 178, where the mean of each is 170.
    assert_eq!(row("P3 3 1 255 255 255 0 255 0 255 0 255 255", "free_thresh: 0.25"), ".XX");
    // 76, 29 and 149.
    assert_eq!(row("P3 3 1 255 255 0 0 0 0 255 0 255 0", "mode: raw"), "73X");
}

#[test]
fn sealed_gaps_in_a_border_are_no_ends() {
    let mut reader = Reader::default();
    let level = reader.parse("m.pgm", b"P2 5 2 1 0 1 0 1 0 0 0 0 0 0").unwrap();
    assert!(level.given_cases(Rules::default()).is_empty() && reader.take_notes()[0].contains("no route"));
}

#[test]
fn a_case_is_its_row_and_a_map_of_another_size_is_found_or_scaled() {
    let desk = Desk::new();
    desk.write("a.txt", "X...\n....\n").write("b.txt", "..\nX.\n").write("large/b.txt", "......\n");
    let rows = [
        "a.txt 4 2 0 1 1 1",
        "large/b.txt 6 1 0 0 5 0",
        "a.txt 4 2 0 0 3 1",
        "b.txt 4 4 0 0 3 3",
        "large/b.txt 2 2 0 0 1 1",
    ];
    desk.write("m.scen", rows.map(|row| format!("0 {row} 1\n")).concat());
    for (case, cost) in [("1", 1), ("2", 5), ("3 --start 1,0", 3), ("4", 6), ("5", 2)] {
        assert_eq!(desk.json(&format!("solve astar m.scen --case {case}"))["cost"], cost, "{case}");
    }
    desk.refuses("solve astar m.scen --case 3", &["m.scen:3", "on a wall"]);
    assert_eq!(texts(Reader::default(), &desk, "m.scen")[2], "b.txt ....\n....\nXX..\nXX..\n");
}

#[test]
fn a_size_line_a_dot_in_the_legend_and_a_list_of_walls_are_read() {
    let read = |mut reader: Reader, name: &str, text: &str| reader.parse(name, text.as_bytes()).unwrap().to_text();
    assert_eq!(read(Reader::default(), "m.txt", "2\nS#\n.G\n"), "SX\n.G\n");
    assert_eq!(
        read(Reader::default().with_legend("%=wall,.=goal".parse().unwrap()), "m.lay", "%S %\n% .%\n"),
        "XS.X\nX.GX\n"
    );
    assert_eq!(read(Reader::default(), "m.num", WALL_LIST), "XXXXX\nXGXGX\nX.X.X\nXS.GX\nXXXXX\n");
    assert_eq!(read(Reader::default(), "m.txt", &THIN.replace('S', " ")), "XXXXX\nX...X\nXXX.X\nXG..X\nXXXXX\n");
}

#[test]
fn an_end_that_is_chosen_has_a_route_is_not_the_other_end_and_is_announced() {
    for (text, start, goal) in [
        ("...\n..S\n", at(2, 1), at(0, 0)),
        ("S.X.\n..X.\n", at(0, 0), at(1, 1)),
        (".X..\nX...\n", at(2, 0), at(3, 1)),
        ("G..\n", at(2, 0), at(0, 0)),
    ] {
        let case = Reader::default().parse("m", text.as_bytes()).unwrap().case(None, None, Rules::default()).unwrap();
        assert_eq!((case.start(), case.goal()), (start, goal), "{text}");
        assert!(Desk::new().write("m.txt", text).run("solve astar m.txt").err.contains("the map names no"));
    }
    Desk::new().write("m.txt", "#..S#\n").refuses("solve astar m.txt", &["on a wall", "--goal 1,0"]);
}

#[test]
fn bad_ends_can_be_overridden_and_do_not_stop_a_map_from_being_shown() {
    let (desk, ends) = (
        Desk::new(),
        r#"<objectgroup><object name="start" x="12" y="4"/><object name="goal" x="99" y="4"/></objectgroup>"#,
    );
    desk.write("m.tmx", map(&(layer("walls", "0,1,0,0,0,0") + ends))).write("m.txt", "S.S\n..G\n");
    desk.refuses("solve astar m.tmx --walls walls --goal 2,0", &["m.tmx:1:", "start 1,0 is on a wall"]);
    assert_eq!(desk.json("solve astar m.tmx --walls walls --start 0,0 --goal 2,0")["cost"], 4);
    assert_eq!(desk.json("solve astar m.txt --start 1,0")["cost"], 2);
    let shown = desk.run("map show m.tmx --walls walls");
    assert!(shown.err.contains("off the 3x2 map") && shown.ok().contains("1 wall"));
    assert!(Reader::default().read(desk.path("m.txt")).is_err());
}

#[test]
fn a_file_of_another_kind_is_named_with_the_way_out() {
    for (name, bytes, words) in [
        ("m.json", &b"{\"height\": 70}"[..], ["JSON, but no map", "CSV"]),
        ("m.txt", b"[[0, 1], [1, 0]]", ["JSON, but no map", "CSV"]),
        ("m.tscn", b"[gd_scene format=3]", ["Godot", "GDScript"]),
        ("m.jpg", b"\xff\xd8\xff\xe0\0\x10JFIF", ["JPEG", "PNG"]),
        ("m.png", b"\xff\xd8\xff\xe0\0\x10JFIF", ["JPEG", "PNG"]),
        ("m.tsx", b"<tileset/>", ["no map", ".tmx"]),
        ("m.yaml", b"name: robot", ["no ROS map", "picture"]),
    ] {
        Desk::new().write(name, bytes).refuses(&format!("map show {name}"), &words);
    }
}

#[test]
fn a_games_folder_lists_the_maps_that_cannot_be_read_and_can_go_on_without_them() {
    let desk = Desk::new();
    desk.write("game/icon.png", "art").write("game/package.json", "{}").write("game/art/hero.png", "art");
    desk.write("game/levels/a.tmx", map(&layer("Walls", "1,0,0,0,0,0")))
        .write("game/levels/b.tmx", map(&layer("Rocks", "0,1,0,0,0,0")));
    desk.write("game/levels/c.json", json_map())
        .write("game/levels/d.tmx", "<map")
        .write("game/levels/more/e.tmx", map(&layer("Sky", "")));
    let line = "compare hand-bug --against none --cases 2 --maps game --walls Walls --walls Rocks";
    desk.refuses(line, &["2 of 5 maps", "d.tmx:1:", "e.tmx", "--skip-unreadable"]);
    let ran = desk.run(&format!("{line} --skip-unreadable --json"));
    assert!(ran.err.contains("left out") && ran.ok().contains(r#""cases":6,"#));
    desk.refuses(&format!("{line} --skip-unreadable --walls Wals"), &["no layer `Wals`"]);
}
