//! Every map reader. A map that is read must come back the same from text and from CSV.

#![no_main]

use hampton::{Format, Reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let readers =
        [Format::Text, Format::Thin, Format::Cells, Format::WallList, Format::Tiled, Format::Ldtk, Format::Pgm]
            .map(|format| Reader::default().with_format(format));
    let choosing = [
        Reader::default().with_walls("a").with_ground("floor"),
        Reader::default().with_wall_tiles("1").unwrap().with_ground_tiles("0-3").unwrap(),
    ];
    for mut reader in readers.into_iter().chain(choosing).chain([Reader::default()]) {
        let Ok(level) = reader.parse("map", bytes) else { continue };
        for format in
            [Format::Text, Format::Csv].into_iter().filter(|_| level.map().width() * level.map().height() < 10_000)
        {
            let again = Reader::default().parse("map", &level.to_bytes(format).unwrap()).unwrap();
            assert_eq!(again.to_text(), level.to_text());
        }
    }
});
