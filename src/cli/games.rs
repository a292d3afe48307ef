//! `hampton run` for a chase or a crowd.

use serde_json::json;

use super::console::{Console, Exit, note};
use super::outputs::PictureFlag;
use super::sketch;
use crate::error::Result;
use crate::limits;
use crate::map::Printed;
use crate::names::count;
use crate::picture::{Picture, Replay};
use crate::study::Walker;
use crate::task::{Finish, Game, Setup};

pub(super) fn note_any_small_crowd(wanted: usize, placed: usize) {
    if placed < wanted {
        note(format!(
            "a crowd fills at most half of the cells that it can reach, so {placed} agents play, not {wanted}"
        ));
    }
}

pub(super) fn run(walker: &Walker, game: Game, setup: &Setup, picture: &PictureFlag, console: Console) -> Result<Exit> {
    note_any_small_crowd(game.crowd, setup.cases.len());
    // Every agent's cell in each turn is kept, and deadlocked agents play to the end.
    let most_turns = (limits::TOTAL_CELLS / setup.cases.len()) as u32;
    limits::check("max-moves, for a crowd of this size,", setup.turns, 1..=most_turns)?;
    // Each agent's cell at first and after each of its turns.
    let mut paths = vec![Vec::new(); setup.cases.len()];
    let watch = |agents: &[Finish]| {
        let moved = agents.iter().zip(&mut paths).filter(|(agent, path)| path.len() <= agent.turns as usize);
        moved.for_each(|(agent, path)| path.push(agent.position));
    };
    let finishes = walker.play(setup, watch)?;
    let turns = finishes.iter().map(|finish| finish.turns as usize).max().unwrap_or(0);
    let (route, verdict) = (setup.route.get(..=turns).unwrap_or_default(), verdict(game, &finishes, turns));
    let replay =
        Replay { setup, paths: &paths, finishes: &finishes, route, caption: &format!("{}: {verdict}", walker.name()) };
    picture.draw_either(|| Picture::animate_game(&replay), || Picture::of_game(&replay))?;

    let arrived = || finishes.iter().filter(|finish| finish.arrived);
    let json = || {
        let agent = |number: usize| {
            let (case, finish) = (&setup.cases[number], &finishes[number]);
            json!({
                "start": case.start, "goal": case.goal, "arrived": finish.arrived, "deadlocked": finish.is_deadlocked(),
                "game_turns": finish.turns, "moves": finish.tally.moves, "cost": Printed(finish.cost(setup.rules).value()),
                "takeovers": finish.tally.takeovers, "path": paths[number],
            })
        };
        let mut all = json!({
            "task": game.task, "game_turns": turns, "arrived": arrived().count(), "target": route,
            "deadlocked": finishes.iter().filter(|finish| finish.is_deadlocked()).count(),
        });
        // Inside `json!`, every path would be copied.
        all["agents"] = (0..finishes.len()).map(agent).collect();
        all
    };
    let text = || {
        let mut marks: Vec<_> = setup.cases.iter().map(|case| (case.start, 'S')).collect();
        marks.extend(finishes.iter().map(|finish| (finish.position, if finish.arrived { 'G' } else { '!' })));
        marks.extend(route.last().map(|&target| (target, '@')));
        let key = "S is a start, G where an agent finished, and ! where one did not";
        let target = if route.is_empty() { "" } else { "; @ is the target at the end" };
        format!("{}\n{verdict}\n{key}{target}.\n", sketch::map(&setup.cases[0].map, &paths.concat(), &marks))
    };
    console.result(json, text).map(|()| Exit::Done)
}

fn verdict(game: Game, finishes: &[Finish], turns: usize) -> String {
    let done: Vec<f64> = finishes.iter().filter(|finish| finish.arrived).map(|finish| finish.turns.into()).collect();
    let did = game.task.rules().wording().succeeded;
    let turns = count(turns, "turn");
    if finishes.len() == 1 {
        return format!("{}{did} in {turns}", if done.is_empty() { "had not " } else { "" });
    }
    let deadlocked = finishes.iter().filter(|finish| finish.is_deadlocked()).count();
    let mean =
        (!done.is_empty()).then(|| format!(", after {:.1} on average", done.iter().sum::<f64>() / done.len() as f64));
    format!(
        "{} of {} {did} in {turns}{}; {deadlocked} deadlocked",
        done.len(),
        finishes.len(),
        mean.unwrap_or_default()
    )
}
