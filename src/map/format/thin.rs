//! Mazes drawn with posts and dashes, as micromouse files are. Rooms and the walls between them each
//! become a cell, so an n×m maze is a (2n+1)×(2m+1) map.

use super::legend::{Legend, Symbol};
use super::lines::{Line, Lines, characters};
use super::marks::{Draft, End, border_gaps, reaches_any};
use crate::error::{Error, Note, Result};
use crate::limits;
use crate::map::{Cell, Level, Position, Size};

const POSTS: [char; 3] = ['+', 'o', 'O'];

pub(super) fn fits(lines: Lines<'_>) -> bool {
    let top = lines.first.text.trim();
    let drawn = |c: char| POSTS.contains(&c) || "- SGEsge".contains(c);
    top.starts_with(POSTS) && top.ends_with(POSTS) && top.contains('-') && top.chars().all(drawn)
}

pub(super) fn read(lines: Lines<'_>, legend: &Legend, notes: &mut Vec<Note>) -> Result<Level> {
    let is_post = |&(_, c): &(usize, char)| POSTS.contains(&c);
    let top = lines.first.text.chars().enumerate().filter(is_post);
    let posts: Vec<usize> = top.map(|(column, _)| column).take(limits::MAP_SIDE).collect();
    let rows = rows(lines)?;
    if posts.len() < 2 || rows.len() < 3 || rows.len() % 2 == 0 {
        return Err(Error::input("the maze must begin and end with a row of posts, such as +--+--+")
            .on_line(rows.last().unwrap_or(&lines.first).number));
    }
    let mut draft = Draft::new(Size::new(2 * posts.len() - 1, rows.len())?, |_| Cell::OPEN);
    for (&line, y) in rows.iter().zip(0..) {
        read_row(&mut draft, lines, line, y, &posts, legend)?;
    }
    Ok(with_usual_ends(draft, notes))
}

/// A maze that marks no ends runs between two gaps. Or else, as in micromouse, it runs from the bottom left to the room,
/// or two or four rooms, in the middle, if a route joins those.
pub(super) fn with_usual_ends(mut draft: Draft, notes: &mut Vec<Note>) -> Level {
    let lacking: Vec<&str> = End::BOTH.into_iter().filter(|&end| !draft.has(end)).map(End::name).collect();
    if lacking.len() == 2
        && let Some(gaps) = border_gaps(&draft.map)
    {
        draft.run_between_gaps(gaps, notes);
    } else if !lacking.is_empty() {
        let last = draft.map.size().last();
        let middle = |along: i32, last: i32| along % 2 == 1 && (2 * along - last).abs() <= 2;
        let start = draft.start.unwrap_or(Position::new(1, last.y - 1));
        let rooms = draft.map.positions().filter(|at| middle(at.x, last.x) && middle(at.y, last.y));
        let goals: Vec<Position> =
            if draft.has(End::Goal) { draft.goals.clone() } else { rooms.filter(|&at| at != start).collect() };
        if reaches_any(&draft.map, start, &goals) && draft.map.is_open(start) && !goals.contains(&start) {
            (draft.start, draft.goals) = (Some(start), goals);
            let text = format!(
                "it marks no {}, so it runs from the bottom left to the middle where it does not say, as in micromouse",
                lacking.join(" or ")
            );
            notes.push(text.into());
        }
    }
    draft.finish()
}

/// Rows of posts and rows of rooms in turn. A blank line is a row only between two rows of posts.
fn rows(lines: Lines<'_>) -> Result<Vec<Line<'_>>> {
    let (mut rows, mut blank) = (Vec::new(), None);
    for line in lines.all() {
        if line.is_blank() {
            blank = Some(line);
            continue;
        }
        let has_posts = line.text.trim_start().starts_with(POSTS);
        rows.extend(blank.take().filter(|_| has_posts && rows.len() % 2 == 1));
        if has_posts != (rows.len() % 2 == 0) {
            let wanted = if has_posts { "rooms, such as |  |  |" } else { "posts, such as +--+  +" };
            return Err(Error::input(format!("a row of {wanted}, should come here"))
                .with_help("rows of posts and rows of rooms take turns")
                .on_line(line.number));
        }
        rows.push(line);
        Size::new(1, rows.len())?;
    }
    Ok(rows)
}

fn read_row(
    draft: &mut Draft,
    lines: Lines<'_>,
    line: Line<'_>,
    y: i32,
    posts: &[usize],
    legend: &Legend,
) -> Result<()> {
    let (of_posts, last_post) = (y % 2 == 0, posts[posts.len() - 1]);
    let misplaced = |field: &str| {
        let error = Error::input(format!("this `{field}` is out of line with the first row's posts"));
        line.fault(field, error.with_help("line it up with spaces, not tabs"))
    };
    if of_posts && line.text.trim_end().chars().count() <= last_post {
        let error = Error::input("this row of posts is shorter than the first").with_help("complete it");
        return Err(line.fault(&line.text[line.text.len()..], error));
    }
    for (column, field) in characters(line.text.trim_end()).enumerate() {
        let x = match posts.binary_search(&column) {
            Ok(post) => 2 * post as i32,
            Err(next_post) => 2 * next_post as i32 - 1,
        };
        let symbol = match (field, of_posts, x % 2 == 0) {
            (" ", false, _) | (" ", true, false) => continue,
            _ if column < posts[0] || column > last_post => return Err(misplaced(field)),
            ("+" | "o" | "O" | "." | "-" | " ", true, true) | ("-", true, false) | ("|", false, true) => Symbol::WALL,
            ("+" | "-" | "|" | "\t", _, _) => return Err(misplaced(field)),
            _ => legend.symbol(field).ok_or_else(|| {
                line.fault(field, legend.unknown(field, lines.filled().flat_map(|line| characters(line.text))))
            })?,
        };
        draft.put(Position::new(x, y), symbol, |error| line.fault(field, error));
    }
    Ok(())
}
