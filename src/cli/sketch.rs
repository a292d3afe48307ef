//! Maps and walks drawn in the terminal.

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use super::console::{has_colour, paint};
use crate::map::{Case, Cell, Map, Position, Printed};
use crate::names::count;
use crate::walk::{Outcome, Walk};

/// A larger map would wrap or scroll away.
const LARGEST: (usize, usize) = (200, 200);

/// What a path is drawn with: the first of these that is not the symbol of one of the map's kinds.
const PATH_MARKS: [char; 4] = ['*', 'o', '+', '•'];

/// The map, with a path and each mark on its cell.
pub(super) fn map(map: &Map, path: &[Position], marks: &[(Position, char)]) -> String {
    if map.width() > LARGEST.0 || map.height() > LARGEST.1 {
        return format!("(The {} map is too large to draw here; --picture FILE.png draws it.)\n", map.size());
    }
    let mut overlay = vec![None; map.padded().len()];
    let colour = has_colour(&std::io::stdout());
    let on_path =
        PATH_MARKS.into_iter().find(|&mark| map.terrain().kinds().all(|kind| kind.symbol != mark)).unwrap_or('*');
    for (at, mark) in path.iter().map(|&at| (at, on_path)).chain(marks.iter().copied()) {
        overlay[map.index(at)] = Some(mark);
    }
    let mut text = String::new();
    for at in map.positions() {
        let (symbol, style) = match (overlay[map.index(at)], map.cell(at)) {
            (Some(mark), _) if mark == on_path => (mark, AnsiColor::Yellow.on_default().bold()),
            (Some(mark), _) => (mark, Style::new().bold().invert()),
            (None, Cell::WALL) => (if colour { '█' } else { '#' }, AnsiColor::BrightBlack.on_default()),
            (None, cell) if cell.is_same_kind(Cell::WATER) => ('~', AnsiColor::Blue.on_default()),
            (None, cell) if cell.is_same_kind(Cell::ENEMY) => ('V', AnsiColor::Magenta.on_default()),
            (None, cell) if cell.kind().is_some() => (cell.symbol(), AnsiColor::Green.on_default()),
            (None, ground) => (ground.symbol(), Style::new().dimmed()),
        };
        text += &paint(symbol.encode_utf8(&mut [0; 4]), style, colour);
        text.extend((at.x == map.size().last().x).then_some('\n'));
    }
    text
}

/// The walk on its map, then its figures.
pub(super) fn walk(case: &Case, walk: &Walk, optimum: Option<f64>) -> String {
    let mut marks = vec![(case.start, 'S'), (case.goal, 'G')];
    marks.extend((!walk.arrived() && walk.moves > 0).then_some((walk.end(), '!')));
    let ending = match walk.outcome {
        Outcome::Arrived => "arrived".to_owned(),
        Outcome::Unreachable => "unreachable: proved that there is no route".to_owned(),
        outcome => format!("{outcome} at {}", walk.end()),
    };
    let against = match optimum {
        Some(optimum) if walk.arrived() => {
            format!("optimum {}, efficiency {:.3}", Printed(optimum), walk.efficiency(optimum))
        }
        Some(optimum) => format!("score {}, optimum {}", Printed(walk.score), Printed(optimum)),
        None => format!("score {}; there is no route", Printed(walk.score)),
    };
    let (moves, turns) = (count(walk.moves as usize, "move"), count(walk.turns as usize, "turn"));
    format!(
        "{}\n{ending}, after {moves} and {turns}\ncost {}, {against}\n",
        map(&case.map, &walk.path, &marks),
        Printed(walk.cost)
    )
}

/// The fixed JSON fields of a walk, then those of `more`. A path may have millions of cells, so it is not copied.
pub(super) fn walk_json(case: &Case, walk: &Walk, optimum: Option<f64>, more: impl Serialize) -> impl Serialize {
    #[derive(Serialize)]
    struct Fields<'a, T> {
        #[serde(flatten)]
        walk: &'a Walk,
        optimum: Option<Printed>,
        start: Position,
        goal: Position,
        end: Position,
        #[serde(flatten)]
        more: T,
    }
    Fields { walk, optimum: optimum.map(Printed), start: case.start, goal: case.goal, end: walk.end(), more }
}
