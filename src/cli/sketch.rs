//! Maps and walks drawn in the terminal.

use super::console::{has_colour, paint};
use crate::map::{Case, Cell, Map, Position};
use crate::names::count;
use crate::walk::{Outcome, Walk};

/// A larger map would wrap or scroll away.
const LARGEST: (usize, usize) = (200, 200);

/// The map, with `*` on the path and each mark on its cell.
pub(super) fn map(map: &Map, path: &[Position], marks: &[(Position, char)]) -> String {
    if map.width() > LARGEST.0 || map.height() > LARGEST.1 {
        return format!("(The {} map is too large to draw here; --picture FILE.png draws it.)\n", map.size());
    }
    let (mut overlay, colour) = (vec![None; map.padded().len()], has_colour(&std::io::stdout()));
    for (at, mark) in path.iter().map(|&at| (at, '*')).chain(marks.iter().copied()) {
        overlay[map.index(at)] = Some(mark);
    }
    let mut text = String::new();
    for at in map.positions() {
        let (symbol, style) = match (overlay[map.index(at)], map.cell(at)) {
            (Some('*'), _) => ('*', "1;33"),
            (Some(mark), _) => (mark, "1;7"),
            (None, Cell::WALL) => (if colour { '█' } else { '#' }, "90"),
            (None, Cell::WATER) => ('~', "34"),
            (None, Cell::ENEMY) => ('V', "35"),
            (None, ground) => (ground.symbol(), "2"),
        };
        text += &paint(symbol.encode_utf8(&mut [0; 4]), style, colour);
        text.extend((at.x == map.size().last().x).then_some('\n'));
    }
    text
}

/// The walk on its map, then its figures.
pub(super) fn walk(case: &Case, walk: &Walk, optimum: Option<u64>) -> String {
    let mut marks = vec![(case.start, 'S'), (case.goal, 'G')];
    marks.extend((!walk.arrived() && walk.moves > 0).then_some((walk.end(), '!')));
    let ending = match walk.outcome {
        Outcome::Arrived => "arrived".to_owned(),
        Outcome::Unreachable => "unreachable: proved that there is no route".to_owned(),
        outcome => format!("{outcome} at {}", walk.end()),
    };
    let against = match optimum {
        Some(optimum) if walk.arrived() => {
            format!("optimum {optimum}, efficiency {:.3}", crate::map::efficiency(optimum, walk.cost))
        }
        Some(optimum) => format!("score {}, optimum {optimum}", walk.score),
        None => format!("score {}; there is no route", walk.score),
    };
    let (moves, turns) = (count(walk.moves as usize, "move"), count(walk.turns as usize, "turn"));
    format!(
        "{}\n{ending}, after {moves} and {turns}\ncost {}, {against}\n",
        map(&case.map, &walk.path, &marks),
        walk.cost
    )
}

/// The fixed JSON fields of a walk.
pub(super) fn walk_json(case: &Case, walk: &Walk, optimum: Option<u64>) -> serde_json::Value {
    super::console::merged(
        walk,
        serde_json::json!({ "optimum": optimum, "start": case.start, "goal": case.goal, "end": walk.end() }),
    )
}
