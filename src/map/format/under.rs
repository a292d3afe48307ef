//! The cells that `S` and `G` hide in a text map. A comment has them: the start's first, and then those of the goals in
//! reading order.

use super::legend::{Legend, Symbol};
use super::lines::{Lines, characters, comment_in};
use super::marks::Draft;
use crate::error::{Error, Note, Result};
use crate::map::{Cell, Level, Position};

const WORDS: &str = "under S and G:";

/// What follows the words, if the line is that comment.
pub(crate) fn cells_in(line: &str) -> Option<&str> {
    let text = comment_in(line)?.trim_start();
    let (words, cells) = text.split_at_checked(WORDS.len())?;
    words.eq_ignore_ascii_case(WORDS).then_some(cells)
}

/// The comment with its line break, or nothing if the ends are on plain ground.
pub(super) fn comment(level: &Level) -> String {
    let mut goals: Vec<Position> = level.goals.iter().copied().filter(|&goal| Some(goal) != level.start).collect();
    goals.sort_by_key(|at| (at.y, at.x));
    goals.dedup();
    let cells: Vec<Cell> = level.start.into_iter().chain(goals).map(|at| level.map.cell(at)).collect();
    if cells.iter().all(|&cell| cell == Cell::OPEN) {
        return String::new();
    }
    format!("// {WORDS} {}\n", cells.iter().map(|cell| cell.symbol()).collect::<String>())
}

pub(super) fn restore(draft: &mut Draft, lines: Lines<'_>, legend: &Legend, notes: &mut Vec<Note>) -> Result<()> {
    let Some((line, text)) = lines.comments().find_map(|line| Some((line, cells_in(line.text)?))) else {
        return Ok(());
    };
    // A spreadsheet adds separators and quotes to the comment's row.
    let fields = characters(text).filter(|field| !field.trim().is_empty() && !",;\"".contains(field));
    let ends: Vec<Position> = draft.start.into_iter().chain(draft.goals.iter().copied()).collect();
    // The workbench once gave a start and a goal on one cell twice.
    let is_one_cell =
        draft.goals.is_empty() && fields.clone().count() == 2 && fields.clone().min() == fields.clone().max();
    if fields.clone().count() != ends.len() && !is_one_cell {
        let text = format!("line {} is passed over, since it does not have one cell for each S and G", line.number);
        notes.push(text.into());
        return Ok(());
    }
    for (at, field) in ends.into_iter().zip(fields) {
        match legend.symbol(field) {
            Some(Symbol::Cell(cell)) if cell != Cell::WALL => draft.map.set(at, cell),
            Some(_) => {
                let error = Error::input(format!("`{field}` cannot be under a start or a goal"));
                return Err(line.fault(field, error.with_help("give a penalty, or a kind of ground such as ~")));
            }
            None => return Err(line.fault(field, legend.unknown(field, ["X"]))),
        }
    }
    Ok(())
}
