//! One game, turn by turn, for a picture or a replay.

use super::Walker;
use crate::error::Result;
use crate::limits;
use crate::map::Position;
use crate::names::count;
use crate::task::{Finish, Game, Merit, Setup, Term, Wording};

pub(crate) struct Record {
    /// Each agent's cell at first and after each of its turns.
    pub paths: Vec<Vec<Position>>,
    /// The same of the target or the pursuer, if there is one.
    pub route: Vec<Position>,
    pub finishes: Vec<Finish>,
    pub turns: usize,
    /// How it went, in words.
    pub verdict: String,
}

impl Record {
    pub fn of(walker: &Walker, game: Game, setup: &Setup) -> Result<Self> {
        // Deadlocked agents play to the end.
        let most_turns = (limits::TOTAL_CELLS / setup.cases.len()) as u32;
        limits::check("max-moves, for a crowd of this size,", setup.turns, 1..=most_turns)?;
        let mut paths = vec![Vec::new(); setup.cases.len()];
        let mut route = Vec::new();
        let watch = |agents: &[Finish], target| {
            route.extend(game.task.reads(Term::TargetSpeed).then_some(target));
            let moved = agents.iter().zip(&mut paths).filter(|(agent, path)| path.len() <= agent.turns as usize);
            moved.for_each(|(agent, path)| path.push(agent.position));
        };
        let finishes = walker.play(setup, watch)?;
        let turns = finishes.iter().map(|finish| finish.turns as usize).max().unwrap_or(0);
        route.truncate(turns + 1);
        Ok(Self { verdict: verdict(game, &finishes, turns), paths, route, finishes, turns })
    }
}

fn verdict(game: Game, finishes: &[Finish], turns: usize) -> String {
    let done: Vec<f64> = finishes.iter().filter(|finish| finish.arrived).map(|finish| finish.turns.into()).collect();
    let Wording { succeeded: did, counted, figure, counts_restless, .. } = game.wording();
    let turns = count(turns, "turn");
    match finishes {
        [Finish { merit: Some(Merit { count, out_of, .. }), actions, has_failed, .. }] => {
            return format!(
                "{}{count} of {out_of} {counted}, in {turns} and {actions} actions",
                if *has_failed { "caught: " } else { "" }
            );
        }
        [Finish { merit: Some(_), .. }, ..] => {
            let mean = finishes.iter().filter_map(|it| it.merit).map(Merit::share).sum::<f64>() / finishes.len() as f64;
            return format!("{} of {} {did} in {turns}; {figure} {mean:.3}", done.len(), finishes.len());
        }
        _ => {}
    }
    if finishes.len() == 1 {
        return format!("{}{did} in {turns}", if done.is_empty() { "had not " } else { "" });
    }
    let trouble = if counts_restless {
        format!("{} still moving", finishes.iter().filter(|finish| finish.is_restless).count())
    } else {
        format!("{} deadlocked", finishes.iter().filter(|finish| finish.is_deadlocked()).count())
    };
    let mean =
        (!done.is_empty()).then(|| format!(", after {:.1} on average", done.iter().sum::<f64>() / done.len() as f64));
    format!("{} of {} {did} in {turns}{}; {trouble}", done.len(), finishes.len(), mean.unwrap_or_default())
}
