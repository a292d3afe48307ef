//! A chase or a crowd, as a picture of its paths or as a GIF. The GIF's clock is the game turn.

use super::Picture;
use super::animation::{Film, disc};
use super::maps::Sheet;
use super::svg::{BLUE, INK, ORANGE, RED, WHITE};
use crate::error::Result;
use crate::map::Position;
use crate::task::{Finish, Setup};

/// A longer game has several turns to a frame.
const MOST_FRAMES: usize = 250;

/// A game that has been played.
pub(crate) struct Replay<'a> {
    pub setup: &'a Setup,
    /// Each agent's cell at first and after each of its turns, and the target's if there is one.
    pub paths: &'a [Vec<Position>],
    pub route: &'a [Position],
    pub finishes: &'a [Finish],
    pub caption: &'a str,
}

impl<'a> Replay<'a> {
    fn sheet(&self) -> Sheet<'a> {
        let case = &self.setup.cases[0];
        let mut sheet = Sheet::new(&case.group, &case.map, |_| None);
        sheet.legend(&[(BLUE, self.caption)]);
        sheet.legend(&[(ORANGE, if self.route.is_empty() { "goals" } else { "the target" })]);
        for case in self.setup.cases.iter().filter(|_| self.route.is_empty()) {
            sheet.svg.circle(sheet.frame.centre(case.goal), (0.25 * sheet.frame.cell).max(2.0), ORANGE, WHITE);
        }
        sheet
    }
}

impl Picture {
    /// Every path, with a mark where each agent began and where any failed to finish.
    pub(crate) fn of_game(replay: &Replay<'_>) -> Self {
        let mut sheet = replay.sheet();
        let (frame, svg) = (sheet.frame, &mut sheet.svg);
        frame.paths(svg, &replay.paths.iter().map(Vec::as_slice).collect::<Vec<_>>(), BLUE, 0.15, -0.12);
        frame.paths(svg, &[replay.route], ORANGE, 0.25, 0.12);
        for (path, finish) in replay.paths.iter().zip(replay.finishes) {
            svg.circle(frame.centre(path[0]), (0.3 * frame.cell).max(2.5), INK, WHITE);
            if !finish.arrived {
                frame.badge(svg, finish.position, "!", RED);
            }
        }
        replay.route.last().into_iter().for_each(|&end| frame.badge(svg, end, "@", ORANGE));
        sheet.finish()
    }

    pub(crate) fn animate_game(replay: &Replay<'_>) -> Result<Vec<u8>> {
        let sheet = replay.sheet();
        let frame = sheet.frame;
        let (ground, scale) = sheet.finish().render(1.0)?;
        let spot = |at| (scale * frame.centre(at).0 as f32, scale * frame.centre(at).1 as f32);
        let (turns, radius) =
            (replay.paths.iter().map(Vec::len).max().unwrap_or(1) - 1, (0.4 * frame.cell as f32).clamp(2.5, 10.0));
        let scene = |turn: usize| {
            let mut picture = ground.clone();
            let agents = replay.paths.iter().filter_map(|path| Some((*path.get(turn)?, BLUE)));
            for (at, colour) in agents.chain(replay.route.get(turn).map(|&at| (at, ORANGE))) {
                disc(&mut picture, spot(at), scale * radius, colour);
            }
            picture
        };
        let (mut film, frames) = (Film::new(scene(0))?, turns.clamp(1, MOST_FRAMES));
        (1..=frames).try_for_each(|number| film.add(scene(turns * number / frames), number == frames))?;
        film.finish()
    }
}
