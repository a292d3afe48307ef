//! What a user is told when a map does not say enough.

use hampton::Reader;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::common::{Desk, seeded};
use crate::floors::marked;
use crate::tiled::{layer, map, rows};

/// The flags that a user ends with who takes the first thing to try from each refusal in turn.
pub fn first_advice(desk: &Desk, line: &str) -> String {
    let mut flags = String::new();
    for _ in 0..9 {
        let ran = desk.run(&format!("{line} {flags}"));
        if ran.status == Some(0) {
            return flags;
        }
        let advice = ran.err.rsplit_once("try:  ").unwrap_or_else(|| panic!("{}", ran.err)).1;
        flags = advice.split("  or  ").next().unwrap().trim().replace('\'', "");
    }
    panic!("the advice does not end: {flags}");
}

#[test]
fn advice_on_a_legend_adds_up_and_offers_the_end_that_is_missing() {
    let desk = Desk::new();
    for (text, flags, expected) in [
        ("S,1,0\n0,0,F\n", "--legend 1=wall,F=goal", "SX./..G"),
        ("A%.\n%.B\n", "--legend A=start,%=wall,B=goal", "SX./X.G"),
        ("S#_\n__G\n", "--legend _=ground", "SX./..G"),
        ("%%%%%\n%P G%\n%. .%\n", "--legend space=0,%=wall,P=start", "XXXXX/XS.GX/X...X"),
    ] {
        assert_eq!(first_advice(desk.write("m.txt", text), "map show m.txt"), flags);
        assert_eq!(rows(&desk, &format!("m.txt {flags}")), expected);
    }
    assert_eq!(rows(desk.write("m.txt", "S10\n00F\n"), "m.txt --legend 1=wall --legend F=goal"), "SX./..G");
    desk.write("m.txt", "010\n010\n")
        .refuses("map show m.txt", &["--legend 1=wall  walls: 2, regions: 2", "--legend 1=1     walls: 0, regions: 1"]);
}

#[test]
fn a_flag_is_advised_only_where_a_name_supports_it() {
    let desk = Desk::new();
    let floor = layer("Floor", "1,1,1,1,1,1");
    let above = |names: &[&str]| {
        let layers = names.iter().zip(["0,2,0,0,0,0", "0,0,0,0,0,2"]).map(|(name, tiles)| layer(name, tiles));
        desk.write("m.tmx", map(&(floor.clone() + &layers.collect::<String>())))
    };
    for (names, flags) in [
        (&["Obstacles", "Flowers"], "--walls Obstacles"),
        (&["Walls1", "Walls2"], "--walls Walls1 --walls Walls2"),
        (&["Walls", "Collisions"], "--walls Collisions"),
        (&["NoCollision", "non-walkable"], "--walls non-walkable"),
    ] {
        assert_eq!(first_advice(above(names), "map show m.tmx"), flags);
    }
    for name in ["Trees", "Wall_shadows", "NoCollision", "FloorAndWalls", "Walkway"] {
        let refusal = above(&[name]).run("map show m.tmx").err;
        let has_both = refusal.contains(&format!("--walls {name} ")) && refusal.contains(&format!("--ground {name} "));
        assert!(has_both && !refusal.contains("try:"), "{refusal}");
    }
    desk.write("m.tmx", map(&layer("Floor", "1,1,2,1,1,1")))
        .refuses("map show m.tmx", &["'Floor'", "0 (5 cells)", "--wall-tiles 1    walls: 1, regions: 1"]);
}

#[test]
fn a_notes_advice_keeps_the_reading_that_it_adds_to() {
    let desk = Desk::new();
    let tileset = r#"<tileset firstgid="1"><tile id="0" type="floor"/></tileset>"#;
    desk.write("m.tmx", map(&[tileset, &layer("a", "1,1,0,1,1,1"), &layer("Blocks", "2,0,0,0,0,0")].concat()));
    assert!(desk.run("map show m.tmx").err.contains("try:  --walls Blocks --ground floor"));
    assert_eq!(rows(&desk, "m.tmx --walls Blocks --ground floor"), "X.X/...");
}

#[test]
fn every_reading_that_is_offered_gives_what_it_says() {
    let random = &mut seeded(30);
    let desk = Desk::new();
    let mut readings = 0;
    for _ in 0..24 {
        let mut tiles = || [(); 6].map(|()| *["0", "0", "1", "2", "3", "4", "5"].choose(random).unwrap()).join(",");
        let [lower, upper] = [tiles(), tiles()];
        let lower = if random.random() { marked(&lower) } else { map(&layer("level", &lower)) };
        desk.write("m.tmx", lower.replace("</map>", &(layer("Things", &upper) + "</map>")));
        for (flags, figures) in desk.run("map show m.tmx").err.lines().filter_map(|line| line.split_once("walls: ")) {
            if flags.trim_start().starts_with("--") {
                let walls = desk.json(&format!("map show m.tmx {flags}"))["walls"].to_string();
                assert_eq!(figures.split(',').next(), Some(walls.as_str()), "{flags}");
                readings += 1;
            }
        }
    }
    assert!(readings > 40, "{readings}");
}

#[test]
fn a_property_that_makes_no_sense_is_an_error_only_if_the_walls_depend_on_it() {
    let desk = Desk::new();
    let odd = r#"<tile id="1"><properties><property name="collision" value="half"/></properties></tile></tileset>"#;
    desk.write("m.tmx", marked("2,3,5,5,5,5").replace("</tileset>", odd));
    desk.refuses("map show m.tmx", &["m.tmx:1:", "neither true nor false", "try:  --walls collision=half"]);
    assert_eq!(rows(&desk, "m.tmx --walls collision=half"), "XX./...");
    assert!(desk.run("map show m.tmx --wall-tiles 4").err.contains("'collision=half' cannot be read"));
    assert_eq!(rows(desk.write("m.tmx", marked("5,3,5,5,5,5").replace("</tileset>", odd)), "m.tmx"), ".X./...");
}

#[test]
fn notes_are_given_even_when_reading_fails() {
    let desk = Desk::new();
    desk.write("m.tmx", map(&format!(r#"<tileset firstgid="1" source="gone.tsx"/>{}"#, layer("a", "1,0,0,0,0,0"))));
    for command in ["map show", "evolve", "compare hand-bug --maps"] {
        desk.refuses(&format!("{command} m.tmx"), &["note: m.tmx: cannot find the tileset 'gone.tsx'", "nothing says"]);
    }
    let error = Reader::default().parse("m.txt", b"My first level\nS.?\n").unwrap_err().to_string();
    assert!(error.contains("note: m.txt: line 1 is taken as a title"), "{error}");
}

#[test]
fn a_layer_that_holds_the_player_is_not_advised_as_walls() {
    let desk = Desk::new();
    let object = |(name, x)| format!(r#"<object name="{name}" x="{x}" width="8" height="8"/>"#);
    let objects = [("wall", 0), ("player", 8), ("zombie", 16)].map(object).concat();
    desk.write("m.tmx", map(&format!(r#"<objectgroup name="Obstacles">{objects}</objectgroup>"#)));
    assert_eq!(first_advice(&desk, "map show m.tmx"), "--walls wall");
    let notes = desk.run("map show m.tmx --walls wall").err;
    assert!(notes.contains("not taken as walls: 'Obstacles'") && !notes.contains("try:"), "{notes}");
}
