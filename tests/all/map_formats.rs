//! Maps as people type and save them.

use std::io::Write;

use base64::Engine;
use hampton::{Cell, Format, Level, Reader, Rules};

use crate::common::{Desk, at, random_case, repository, seeded};

const CLEAN: &str = "S.X3\n~VX.\n..2G\n";
pub const THIN: &str = "+--+--+\n|S    |\n+--+  +\n|G    |\n+--+--+\n";
pub const CELLS: &str = "0;0;2\n1;0;1\n2;0;0\n0;1;0\n1;1;0\n2;1;3\n";
pub const MOVING_AI: &str = "type octile\nheight 2\nwidth 3\nmap\n.G@\nSTW\n";

#[track_caller]
fn read(name: &str, bytes: impl AsRef<[u8]>) -> String {
    Reader::default().parse(name, bytes.as_ref()).unwrap_or_else(|error| panic!("{error}")).to_text()
}

/// A 2×2 Tiled map with this inside its one layer.
pub fn tiled(data: &str) -> String {
    let header = r#"<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">"#;
    format!(r#"{header}<layer name="Walls" visible="0" width="2" height="2">{data}</layer></map>"#)
}

pub fn zlib_layer(bytes: &[u8]) -> String {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    let text = base64::prelude::BASE64_STANDARD.encode(packer.finish().unwrap());
    tiled(&format!(r#"<data encoding="base64" compression="zlib">{text}</data>"#))
}

#[test]
fn text_reads_the_same_however_it_is_typed() {
    for text in [
        "s.x3\n~vx.\n..2g",
        "S0#3\n~V█0\n002E\n",
        "S,.,X,3\n~,V,X,.\n.,.,2,G\n",
        "S;;X;3;\n~;V;X;;\n;;2;G;\n",
        "S\t0\tX\t3\n~\tV\tX\t0\n0\t0\t2\tG\n",
        "\"S\",\".\",\"X\",\"3\"\n\"~\",\"V\",\"X\",\".\"\n\".\",\".\",\"2\",\"G\"\n",
        "S,0.0,X,3.000e+00\n~,V,X,0.0\n0.0,0.0,2.0,G\n",
        "Level 1,,,\nS,.,X,3\n~,V,X,.\n.,.,2,G\n",
        "S . X 3\n~ V X .\n. . 2 G\n",
        "   S.X3  \n   ~VX.\n\n   ..2G\n",
        "My first level\nS.X3\n~VX.\n..2G\n",
        "4 3\nS.X3\n~VX.\n..2G\n",
    ] {
        assert_eq!(read("map.txt", text), CLEAN, "{text:?}");
    }
}

#[test]
fn marks_line_ends_comments_and_empty_lines_around_a_map_change_nothing() {
    for text in [CLEAN, THIN, CELLS] {
        let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let saved = [
            format!("\u{feff}{text}"),
            text.replace('\n', "\r\n"),
            text.trim_end().into(),
            format!("\n// a note\n{text}\n\n"),
        ];
        for bytes in saved.map(String::into_bytes).into_iter().chain([utf16]) {
            assert_eq!(read("map", bytes), read("map", text));
        }
    }
}

#[test]
fn spaces_are_ground_in_a_drawn_maze_and_short_rows_are_filled() {
    assert_eq!(read("map.txt", "#####\n#S  \n# #G#\n"), "XXXXX\nXS...\nX.XGX\n");
}

#[test]
fn a_legend_adds_and_overrides_characters() {
    let level = Reader::default().with_legend("A=start,B=goal,1=wall,%=7".parse().unwrap()).parse("m", b"A1\n%b");
    assert_eq!(level.unwrap().to_text(), "SX\n7G\n");
}

#[test]
fn x_is_the_column_and_y_the_row_in_every_format() {
    assert_eq!(read("m.txt", CELLS), "SX.\n..G\n");
    assert_eq!(read("m.map", MOVING_AI), "..X\n.XX\n");
    assert_eq!(read("m.maze", THIN), "XXXXX\nXS..X\nXXX.X\nXG..X\nXXXXX\n");
    assert_eq!(read("m.pgm", "P2 3 2 255 255 205 250 0 249 254"), ".X.\nXX.\n");
}

#[test]
fn of_several_goals_the_cheapest_is_taken_with_a_note() {
    let mut reader = Reader::default();
    let level = reader.parse("m.txt", b"G9S..G").unwrap();
    assert_eq!(level.case(None, None, Rules::default()).unwrap().goal(), at(5, 0));
    assert!(reader.take_notes()[0].contains("cheapest"));
}

#[test]
fn tiled_layers_read_alike_in_every_encoding_with_flipped_tiles() {
    let tiles = [0_u32, 0xe000_0001, 0x8000_0002, 0];
    let plain = base64::prelude::BASE64_STANDARD.encode(tiles.map(u32::to_le_bytes).as_flattened());
    for text in [
        tiled(r#"<data encoding="csv">0,3758096385,2147483650,0</data>"#),
        tiled(r#"<data><tile/><tile gid="3758096385"/><tile gid="2147483650"/><tile/></data>"#),
        tiled(&format!(r#"<data encoding="base64"> {plain} </data>"#)),
        zlib_layer(tiles.map(u32::to_le_bytes).as_flattened()),
    ] {
        assert_eq!(
            Reader::default().with_walls("walls").parse("m.tmx", text.as_bytes()).unwrap().to_text(),
            ".X\nX.\n"
        );
    }
}

#[test]
fn tiled_properties_give_the_cells_and_objects_the_ends() {
    let case =
        Reader::default().read(repository("maps/dungeon.tmx")).unwrap().case(None, None, Rules::default()).unwrap();
    assert_eq!((case.start(), case.goal()), (at(2, 2), at(13, 9)));
    assert_eq!(
        [at(0, 0), at(11, 2), at(2, 7)].map(|at| case.map().cell(at)),
        [Cell::WALL, Cell::WATER, Cell::ground(3)]
    );
}

#[test]
fn whatever_is_written_reads_back_but_for_the_losses_that_it_names() {
    let random = &mut seeded(7);
    for format in [Format::Text, Format::Csv, Format::MovingAi, Format::Png].repeat(300) {
        let level = Level::from(random_case(random));
        let back = Reader::default().parse(format!("m.{format}"), &level.to_bytes(format).unwrap());
        let back = back.unwrap_or_else(|error| panic!("{error}\n{}", level.to_text()));
        assert!(level.map().positions().all(|at| level.map().cell(at).is_open() == back.map().cell(at).is_open()));
        assert!(level.map() == back.map() || !level.losses(format).is_empty());
        assert!(format > Format::Csv || level.map() == back.map());
        assert!(format > Format::Csv || level.to_text() == back.to_text());
    }
}

#[test]
fn a_penalty_under_an_end_is_part_of_a_text_map() {
    let desk = Desk::new();
    for (name, text) in [
        ("m.txt", "// under S and G: 39\nS99G\n"),
        ("m.txt", "\u{feff}My map\r\nS99G\r\n  //Under s and g: 3 9 \r\n"),
        ("m.csv", "\"// under S and G: 39\",\"\"\n\"S\",\"9\",\"9\",\"G\"\n"),
        ("m.csv", "// under S and G: 39;;;\nS;9;9;G\n"),
    ] {
        assert_eq!(desk.write(name, text).json(&format!("solve astar {name}"))["cost"], 30, "{text}");
        assert_eq!(read(name, text), "// under S and G: 39\nS99G\n");
    }
    assert_eq!(desk.json("map show m.txt")["rows"], serde_json::json!(["S99G"]));
    assert_eq!(desk.json("map convert m.txt -o n.csv")["losses"], serde_json::json!([]));
    assert_eq!(desk.json("solve astar n.csv")["cost"], 30);
    assert_eq!(desk.write("m.txt", "// under S and G: .9~\nGS.G\n").json("solve astar m.txt")["cost"], 7);
    let ran = desk.write("m.txt", "// under S and G: 39\nS.G.G\n").run("map show m.txt");
    assert!(ran.err.contains("line 1 is passed over"), "{}", ran.err);
    desk.write("m.txt", "// under S and G: 3X\nSG\n").refuses("map show m.txt", &["m.txt:1:20", "cannot be under"]);
}

#[test]
fn a_folder_uses_a_map_through_its_scenario_and_passes_over_what_is_no_map() {
    let desk = Desk::new();
    desk.write("levels/a b.map", MOVING_AI).write("levels/own.txt", CLEAN).write("levels/README.md", "# Levels");
    desk.write("levels/a.scen", "version 1\n0\tmaps/a b.map\t3\t2\t1\t0\t0\t1\t1.4\n0 a b.map 3 2 0 0 2 0 2\n");
    let ran = desk.run("compare hand-bug --maps levels --against none --json");
    assert!(ran.err.contains("README.md: passed over") && ran.err.contains("1 row with a start or goal on a wall"));
    assert!(ran.ok().contains(r#""cases":2,"#));
}
