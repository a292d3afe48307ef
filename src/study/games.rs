//! Comparing walkers in a game.

use std::time::Instant;

use rayon::prelude::*;

use super::Walker;
use super::report::{Entry, Journey, Report, Trip};
use crate::error::Result;
use crate::map::{Case, Rules};
use crate::task::{Game, Setup};

/// Every walker plays the same game on each case. `advance` hears of each game that is over.
pub(super) fn play_all(
    game: Game,
    cases: &[Case],
    rules: Rules,
    walkers: &[Walker],
    advance: impl Fn(usize) + Sync,
) -> Result<Report> {
    let play = |case: &Case| {
        let setup = Setup::new(game, case, rules);
        let timed = |walker: &Walker| {
            let (began, finishes) = (Instant::now(), walker.play(&setup, |_, _| {})?);
            advance(1);
            let trips: Vec<Trip> = finishes.iter().map(|finish| Trip::of_finish(finish, rules)).collect();
            Ok((trips, began.elapsed().as_secs_f64()))
        };
        let optima: Vec<f64> = setup.cases.iter().map(|case| case.optimum(rules).unwrap_or(0.0)).collect();
        let journeys: Vec<Journey> = setup.cases.iter().map(Journey::of).collect();
        Ok((optima, journeys, walkers.par_iter().map(timed).collect::<Result<Vec<_>>>()?))
    };
    let played: Vec<_> = cases.par_iter().with_max_len(1).map(play).collect::<Result<_>>()?;

    let mut entries: Vec<Entry> = walkers.iter().map(|walker| Entry::new(walker, 0)).collect();
    let (mut optima, mut journeys, mut games) = (Vec::new(), Vec::new(), Vec::new());
    for (number, (own_optima, own_journeys, results)) in played.into_iter().enumerate() {
        optima.extend(own_optima);
        journeys.extend(own_journeys);
        games.resize(optima.len(), number);
        for (entry, (trips, seconds)) in entries.iter_mut().zip(results) {
            entry.trips.extend(trips);
            entry.seconds += seconds;
        }
    }
    Ok(Report { entries, optima, movement: rules.movement(), journeys, game: Some(game), games, unreachable: 0 })
}
