//! Evolves a tree on map files, and prints it as C#.
//!
//!     cargo run --release --example evolve_on_your_maps -- maps/keep.txt

use hampton::{Control, Evolution, Language, Reader, Settings};

fn main() -> hampton::Result<()> {
    let paths: Vec<String> = std::env::args().skip(1).collect();
    let levels = Reader::default().read_all(&paths)?;
    let mut settings = Settings::default();
    settings.generations = Some(20);

    let mut control = Control::default().with_observer(|progress| {
        eprintln!("generation {}: efficiency {:.3}", progress.sample.step, progress.sample.best_so_far);
    });
    let evolved = Evolution::with_levels(settings, levels)?.run(&mut control)?;
    eprintln!("Its test cases were {}.", evolved.coverage);
    print!("{}", evolved.champion.to_source(Language::CSharp, true));
    Ok(())
}
