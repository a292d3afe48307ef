//! Broken, ambiguous and oversized maps.

use hampton::{Family, Format, Level, Reader, Size};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::common::{Desk, repository, seeded};
use crate::map_formats::{CELLS, MOVING_AI, THIN, tiled, zlib_layer};

#[test]
fn each_mistake_names_its_file_place_and_fix() {
    for (name, text, words) in [
        ("m.txt", "S.X\n.?G\n", ["m.txt:2:2", "--legend '?=wall'"]),
        ("m.txt", "S?X\n..G\n", ["m.txt:1:2", "unknown character"]),
        ("m.csv", "S,12\n.,G\n", ["m.csv:1:3", "`12`"]),
        ("m.csv", "S,NaN,X\n.,.,G\n", ["m.csv:1:3", "`NaN`"]),
        ("m.csv", "S,about 3,X\n.,.,G\n", ["m.csv:1:3", "`about 3`"]),
        ("m.csv", "S,2.5,X\n.,.,G\n", ["m.csv:1:3", "`2.5`"]),
        ("m.csv", "0.0,1.0\n0.0,0.0\n", ["m.csv:1:5", "--legend 1=wall"]),
        ("m.txt", "S.X\n.G\n", ["m.txt:2:3", "same length"]),
        ("m.txt", "S.S\n..G\n", ["m.txt:1:3", "second start"]),
        ("m.txt", "S.E\n..G\n", ["m.txt:2:3", "both G and E"]),
        ("m.txt", "0010\n0100\n", ["--legend 1=wall", "--legend 1=1"]),
        ("m.txt", "#S #\n\n# G#\n", ["m.txt:2", "empty line"]),
        ("m.txt", "\n\n", ["m.txt", "no map"]),
        ("m.txt", "X.\n..\n", ["on a wall", "--start"]),
        ("m.map", "type octile-corner\nheight 1\nwidth 1\nmap\n.\n", ["m.map:1", "octile-corner"]),
        ("m.map", "type octile\nheight 2\nwidth 2\nmap\n..\n", ["m.map:6", "ends after 1 row"]),
        ("m.scen", "version 1\n0 gone.map 2 2 0 0 1 1 1\n", ["m.scen:2:3", "gone.map"]),
        ("m.maze", "+--+--+\n|     |\n+--+--\n", ["m.maze:3", "shorter"]),
        ("m.png", "not a picture", ["m.png", "save it again"]),
        ("m.tmx", &tiled(r#"<data encoding="csv">0,1,1,0</data>"#), ["--walls", "'Walls'"]),
        ("m.tmx", "<map>\n<layer></map>", ["m.tmx:2:", "XML"]),
    ] {
        Desk::new().write(name, text).refuses(&format!("solve astar {name}"), &words);
    }
    Desk::new().refuses("solve astar @maps/keep.txt --goal 3,99", &["3,99", "off the"]);
}

#[test]
fn what_is_over_a_limit_is_refused_by_name() {
    for (name, text, limit) in [
        ("m.txt", ".".repeat(4097), "4096"),
        ("m.txt", ".\n".repeat(4097), "4096"),
        ("m.map", "type octile\nheight 2000000000\nwidth 2000000000\nmap\n".into(), "4096"),
        ("m.pgm", "P5 60000 60000 255 ".into(), "4096"),
        ("m.tmx", tiled("").replace(r#"width="2""#, r#"width="900000""#), "4096"),
        ("m.tmx", zlib_layer(&vec![0; 1 << 24]), "more tiles"),
        (
            "m.tmx",
            format!("<map>{}{}</map>", "<group>".repeat(99_999), "</group>".repeat(99_999)),
            "limit of 1000 layers",
        ),
    ] {
        Desk::new().write(name, text).refuses(&format!("map show {name} --walls Walls"), &[limit]);
    }
    let desk = Desk::new();
    std::fs::File::create(desk.path("m.txt")).unwrap().set_len(65 << 20).unwrap();
    desk.refuses("map show m.txt", &["64 MiB"]);
}

#[test]
fn cut_and_mangled_files_are_read_or_refused_by_name() {
    let (random, desk, mut refused) = (&mut seeded(8), Desk::new(), 0);
    desk.write("m.map", MOVING_AI).write("room.pgm", "P2 2 1 255 254 0");
    desk.write("game/m.tmx", crate::tiled_projects::yard());
    let level = Level::from(Family::Terrain.generate(Size::new(9, 7).unwrap(), 1));
    let samples: [(&str, Vec<u8>); 19] = [
        ("a.txt", level.to_text().into()),
        ("a.csv", level.to_bytes(Format::Csv).unwrap()),
        ("a.png", level.to_bytes(Format::Png).unwrap()),
        ("a.pgm", b"P5 3 2 255 \xff\0\xff\xff\xff\xcd".into()),
        ("a.map", MOVING_AI.into()),
        ("a.maze", THIN.into()),
        ("b.txt", CELLS.into()),
        ("a.scen", "version 1\n0\tm.map\t3\t2\t1\t0\t0\t1\t1.4\n".into()),
        ("a.tmx", std::fs::read(repository("maps/dungeon.tmx")).unwrap()),
        ("b.tmx", zlib_layer(&[1; 16]).replace("Walls", "Ground").into()),
        (
            "c.tmx",
            std::fs::read_to_string(repository("tests/data/tiled/everything.tmx"))
                .unwrap()
                .replace("shapes", "Ground")
                .into(),
        ),
        ("a.tmj", crate::tiled::json_map().into()),
        ("a.ldtk", crate::levels::project().to_string().into()),
        ("a.yaml", crate::levels::ROS.into()),
        ("b.ldtk", crate::ldtk::tagged().to_string().into()),
        ("d.tmx", crate::floors::marked("1,2,3,4,0,1").replace("level", "Ground").into()),
        ("a.tiled-project", crate::tiled_projects::project().to_string().into()),
        ("c.txt", "// under S and G: 3~\nS.X\n..G\n".into()),
        ("a.num", crate::levels::WALL_LIST.into()),
    ];
    let pieces = ["\n", ",", " ", "-", "+", "0", "99999999999", "é", "\0", "S", "\"", "<", "\t", "\r", "//", "-1"];
    for (name, mut bytes) in samples.iter().cycle().take(9000).cloned() {
        for _ in 0..random.random_range(1..4) {
            let (from, piece) = (random.random_range(0..=bytes.len()), pieces.choose(random).unwrap().bytes());
            let to = bytes.len().min(from + [0, 0, 1, 1, 7, 9999].choose(random).unwrap());
            bytes.splice(from..to, piece);
        }
        let mut reader = match random.random_range(0..3) {
            0 => Reader::default(),
            1 => Reader::default().with_walls("Ground"),
            _ => Reader::default().with_ground("Ground"),
        };
        let read = if ["a.scen", "a.yaml"].contains(&name) {
            reader.read(desk.write(name, bytes).path(name))
        } else if name == "a.tiled-project" {
            Reader::default().read(desk.write("game/a.tiled-project", bytes).path("game/m.tmx"))
        } else {
            reader.parse(name, &bytes)
        };
        refused += usize::from(read.is_err_and(|error| error.file().is_some()));
    }
    assert!((4500..9000).contains(&refused), "{refused}");
}
