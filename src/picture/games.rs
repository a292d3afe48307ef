//! A game, as a picture of its paths or as a GIF. The GIF's clock is the game turn.

use super::Picture;
use super::animation::{Film, disc};
use super::maps::Sheet;
use super::svg::{BLUE, INK, ORANGE, RED, WHITE};
use super::terrain::colour_of;
use crate::error::Result;
use crate::map::{Cell, Map, Position};
use crate::task::{Finish, Setup};

/// A longer game has several turns to a frame.
const MOST_FRAMES: usize = 250;

/// A game that has been played.
pub(crate) struct Replay<'a> {
    pub setup: &'a Setup,
    /// The map, with any food that was scattered over it.
    pub map: &'a Map,
    /// Each agent's cell at first and after each of its turns, and the target's if there is one.
    pub paths: &'a [Vec<Position>],
    pub route: &'a [Position],
    pub finishes: &'a [Finish],
    pub caption: &'a str,
}

impl<'a> Replay<'a> {
    fn sheet(&self) -> Sheet<'a> {
        let case = &self.setup.cases[0];
        let mut sheet = Sheet::new(&case.group, self.map, |_| None);
        sheet.legend(&[(BLUE, self.caption)]);
        let is_journey = self.finishes[0].merit.is_none();
        match (is_journey, self.route.is_empty()) {
            (true, true) => sheet.legend(&[(ORANGE, "goals")]),
            (true, false) => sheet.legend(&[(ORANGE, "the target")]),
            (false, false) => sheet.legend(&[(ORANGE, "the pursuer")]),
            (false, true) => {}
        }
        for case in self.setup.cases.iter().filter(|_| is_journey && self.route.is_empty()) {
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
            if finish.is_loss() {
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
        let turns = replay.paths.iter().map(Vec::len).max().unwrap_or(1) - 1;
        let radius = (0.4 * frame.cell as f32).clamp(2.5, 10.0);
        let food = replay.map.terrain().food();
        let scene = |turn: usize| {
            let mut picture = ground.clone();
            // Food that has been eaten is painted out.
            let trodden = replay.paths.iter().flat_map(|path| &path[..turn.min(path.len())]);
            for &at in trodden.filter(|&&at| !replay.setup.food.is_empty() && replay.map.cell(at).is_same_kind(food)) {
                disc(
                    &mut picture,
                    spot(at),
                    scale * 0.5 * frame.cell as f32,
                    colour_of(Cell::OPEN, replay.map.terrain()),
                );
            }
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
