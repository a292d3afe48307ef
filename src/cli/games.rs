//! `hampton run` for any task but a lone walk.

use serde_json::json;

use super::console::{Console, Exit, note};
use super::outputs::PictureFlag;
use super::sketch;
use crate::error::Result;
use crate::map::{Case, Printed};
use crate::picture::{Picture, Replay};
use crate::study::{Record, Walker};
use crate::task::{BuiltInTask, Finish, Game, Setup};

pub(super) fn note_any_small_crowd(wanted: usize, placed: usize) {
    if placed < wanted {
        note(format!(
            "a crowd fills at most half of the cells that it can reach, or has the rows of its scenario, so {placed} agents play, not {wanted}"
        ));
    }
}

pub(super) fn note_any_lack_of_food(game: Game, cases: &[Case]) {
    let has_food = |case: &Case| case.map.padded().iter().any(|cell| cell.is_same_kind(case.map.terrain().food()));
    if game.task.has_food() && !cases.iter().any(has_food) {
        note(BuiltInTask::NO_FOOD);
    }
}

pub(super) fn run(walker: &Walker, game: Game, setup: &Setup, picture: &PictureFlag, console: Console) -> Result<Exit> {
    note_any_small_crowd(game.terms.crowd, setup.cases.len());
    let Record { paths, route, finishes, turns, verdict } = &Record::of(walker, game, setup)?;
    let mut map = (*setup.cases[0].map).clone();
    setup.food.iter().for_each(|&at| map.set(at, map.terrain().food()));
    let caption = &format!("{}: {verdict}", walker.name());
    let replay = Replay { setup, map: &map, paths, finishes, route, caption };
    picture.draw_either(|| Picture::animate_game(&replay), || Picture::of_game(&replay))?;

    let arrived = || finishes.iter().filter(|finish| finish.arrived);
    let json = || {
        let agent = |number: usize| {
            let (case, finish) = (&setup.cases[number], &finishes[number]);
            let mut agent = json!({
                "start": case.start, "goal": case.goal, "arrived": finish.arrived, "deadlocked": finish.is_deadlocked(),
                "game_turns": finish.turns, "moves": finish.tally.moves, "cost": Printed(finish.cost(setup.rules).value()),
                "takeovers": finish.tally.takeovers, "actions": finish.actions, "path": paths[number],
            });
            if let Some(merit) = finish.merit {
                agent["efficiency"] = merit.share().into();
                agent["count"] = merit.count.into();
                agent["out_of"] = merit.out_of.into();
            }
            agent
        };
        let mut all = json!({
            "task": game.task, "game_turns": turns, "arrived": arrived().count(), "target": route,
            "deadlocked": finishes.iter().filter(|finish| finish.is_deadlocked()).count(),
        });
        if game.wording().counts_restless {
            all["still_moving"] = finishes.iter().filter(|finish| finish.is_restless).count().into();
        }
        if let Some(merit) = finishes[0].merit {
            all[game.wording().figure.replace(' ', "_")] = merit.count.into();
        }
        // Inside `json!`, every path would be copied.
        all["agents"] = (0..finishes.len()).map(agent).collect();
        all
    };
    let text = || {
        let mut marks: Vec<_> = setup.cases.iter().map(|case| (case.start, 'S')).collect();
        let mark = |finish: &Finish| if finish.is_loss() { '!' } else { 'G' };
        marks.extend(finishes.iter().map(|finish| (finish.position, mark(finish))));
        marks.extend(route.last().map(|&target| (target, '@')));
        let key = match (game.task.is_journey(), route.is_empty()) {
            (true, true) => "G where an agent finished, and ! where one did not",
            (true, false) => "G where an agent finished, and ! where one did not; @ is the target at the end",
            (false, false) => "G where an agent ended free, and ! where one was caught; @ is the pursuer at the end",
            (false, true) => "and G where an agent ended",
        };
        format!("{}\n{verdict}\nS is a start, {key}.\n", sketch::map(&map, &paths.concat(), &marks))
    };
    console.result(json, text).map(|()| Exit::Done)
}
