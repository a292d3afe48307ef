//! Walks some trees on some maps, for `speed.py` to count instructions under emulation.
//!
//!     count_walks TREES MAPS MAX_MOVES
//!
//! It uses only what the first release has, because the script builds it against that too.

use hampton::{Comparison, NamedProgram, Reader, Rules, Walker};

fn main() -> hampton::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [trees, maps, max_moves] = &arguments[..] else { panic!("the top of count_walks.rs lists the arguments") };
    let rules = Rules::default().with_max_moves(max_moves.parse().expect("a number of moves"))?;
    let walkers: Vec<Walker> =
        NamedProgram::load_all(trees)?.iter().map(|named| Walker::program(named, false)).collect();
    let report = Comparison::of_levels(&Reader::default().read_all(&[maps])?, 1, 1, rules)?.run(&walkers)?;
    println!("{}", report.standings().iter().map(|standing| standing.efficiency).sum::<f64>());
    Ok(())
}
