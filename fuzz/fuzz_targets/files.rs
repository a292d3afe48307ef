//! The readers that take a path: scenarios, ROS maps, tilesets, templates, Tiled's projects, settings and stored programs.

#![no_main]

use hampton::{NamedProgram, Reader, Settings};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = std::env::temp_dir().join(format!("hampton-fuzz-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    let write = |name: &str, bytes: &[u8]| {
        std::fs::write(folder.join(name), bytes).unwrap();
        folder.join(name)
    };
    write("m.map", b"...\n.X.\n...\n");
    // A scenario can name any file, and an absolute path could be a device that never ends.
    if !bytes.contains(&b'/') {
        write("m.pgm", b"P2 2 1 255 254 0");
        write("linked", bytes);
        let user = br#"<map width="4" height="4"><tileset firstgid="1" source="linked"/>
            <objectgroup><object gid="1" y="2"/></objectgroup></map>"#;
        let instance = br#"<map width="4" height="4"><objectgroup><object template="linked"/></objectgroup></map>"#;
        for (name, bytes) in [("a.scen", bytes), ("a.yaml", bytes), ("a.tmx", user), ("b.tmx", instance)] {
            _ = Reader::default().read(write(name, bytes));
        }
        // In a folder of its own, since a broken project would keep the maps above from being read.
        std::fs::create_dir_all(folder.join("game")).unwrap();
        let classed = br#"<map width="4" height="4"><objectgroup class="a"><object type="a" width="2" height="2">
            <properties><property name="a" propertytype="a" value="1"/></properties></object></objectgroup></map>"#;
        for project in [bytes, br#"{"objectTypesFile": "../linked"}"#] {
            write("game/a.tiled-project", project);
            _ = Reader::default().read(write("game/a.tmx", classed));
        }
    }
    _ = Settings::load(write("a.toml", bytes));
    _ = NamedProgram::load_all(write("a.trees", bytes));
    _ = NamedProgram::load(write("a.json", bytes));
});
