//! Programs, definitions and the small languages of flags. A program must print as itself, and simplify to its equal.

#![no_main]

use hampton::{Family, Legend, Position, Program, Rules, Senses, Size, Words};

libfuzzer_sys::fuzz_target!(|text: &str| {
    _ = (text.parse::<Senses>(), text.parse::<Legend>(), text.parse::<Size>(), text.parse::<Position>());
    if let Ok(words) = text.parse::<Words>() {
        assert_eq!(words.to_string().parse::<Words>().unwrap(), words);
    }
    let Ok(program) = text.parse::<Program>() else { return };
    assert_eq!(format!("{program:#}").parse::<Program>().unwrap(), program);
    let case = Family::Terrain.generate(Size::new(8, 8).unwrap(), text.len() as u64);
    let [walk, simplified] = [&program, &program.simplified()].map(|program| program.walk(&case, Rules::default()));
    assert!(walk.arrived() == simplified.arrived() && walk.path.iter().zip(&simplified.path).all(|(a, b)| a == b));
});
