//! The readers that take a path: scenarios, settings and stored programs.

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
        _ = Reader::default().read(write("a.scen", bytes));
    }
    _ = Settings::load(write("a.toml", bytes));
    _ = NamedProgram::load_all(write("a.trees", bytes));
    _ = NamedProgram::load(write("a.json", bytes));
});
