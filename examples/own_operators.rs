//! Evolves with a selection and a mutation that are not built in.
//!
//!     cargo run --release --example own_operators

use hampton::{Evolution, Parts, Population, PrimitiveSet, Program, Settings, Stream};

/// Luke and Panait's double tournament: of the winners of two tournaments, the smaller tree usually breeds.
fn double_tournament(population: &Population, stream: &mut Stream) -> usize {
    let members = population.members();
    // Members come best first, so the lowest index wins.
    let mut winner = || (0..7).map(|_| stream.below(members.len())).min().unwrap_or(0);
    let mut finalists = [winner(), winner()];
    finalists.sort_by_key(|&member| members[member].program.size());
    finalists[usize::from(stream.fraction() > 0.7)]
}

/// Shrink mutation: an action takes the place of a random subtree.
fn shrink(parent: &Program, _mate: &Program, primitives: &PrimitiveSet, stream: &mut Stream) -> Option<Program> {
    parent.graft(stream.below(parent.size()), &primitives.random_tree(1, stream)).ok()
}

fn main() -> hampton::Result<()> {
    let parts =
        Parts::default().with_selection("double tournament", double_tournament).with_operator("shrink", 15.0, shrink);
    let mut settings = Settings::of_senses("tracker".parse()?);
    settings.generations = Some(40);
    let mut evolution = Evolution::with_parts(settings, Vec::new(), parts)?;
    while !evolution.is_finished() {
        let sample = evolution.step()?;
        if let Some(statistics) = sample.statistics.filter(|_| sample.step % 10 == 0) {
            let (step, efficiency, nodes) = (sample.step, sample.best_so_far, statistics.mean_nodes);
            println!("generation {step}: validation efficiency {efficiency:.3}, mean size {nodes:.1}");
        }
    }
    print!("{}", evolution.finish()?.champion.to_tree());
    Ok(())
}
