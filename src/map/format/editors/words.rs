//! What the names in a level mean, and what they only sound like.

use crate::map::format::marks::End;
use crate::map::{Cell, Terrain};
use crate::names;

const WALL_WORDS: &str = "wall solid blocked blocking collide collision collider collidable impassable unwalkable";
/// `ground` is not among them, because in a game that is seen from the side, the ground is solid.
const FLOOR_WORDS: &str = "floor walkable passable";

const WALL_STEMS: &str = "wall colli solid block obstac barrier impass";
const FLOOR_STEMS: &str = "floor walk passab navmesh navigat";
const PASSAGE_STEMS: &str = "door ladder stair bridge empty";
/// Of things that are only drawn on or behind a wall.
const SCENERY_STEMS: &str = "shadow deco paper back light torch";
const NEGATIONS: &str = "no non not none un false off";

/// The most names that a message lists.
const MOST_LISTED: usize = 200;

/// What a name says that a tile is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Cell(Cell),
    /// Ground, in a level whose other cells may be walls.
    Floor,
    /// Ground, which says nothing of the other cells.
    NoWall,
}

pub fn is_same(name: &str, other: &str) -> bool {
    let lower = |name: &str| name.trim().to_lowercase();
    name.trim().eq_ignore_ascii_case(other.trim()) || !name.is_ascii() && lower(name) == lower(other)
}

/// The name may be a plural, or begin with `is`.
pub fn mark_named(name: &str, terrain: &Terrain) -> Option<Mark> {
    let exactly = |word: &str| match terrain.named(word) {
        Some(kind) => Some(Mark::Cell(kind.cell)),
        None if is_among(word, WALL_WORDS) => Some(Mark::Cell(Cell::WALL)),
        None => is_among(word, FLOOR_WORDS).then_some(Mark::Floor),
    };
    let name = name.trim().to_lowercase();
    exactly(&name)
        .or_else(|| exactly(name.strip_suffix('s')?))
        .or_else(|| exactly(name.strip_prefix("is")?.trim_start_matches(['_', '-', ' '])))
}

/// Whether this name of a floor may also be that of what a character stands on, seen from the side.
pub fn may_be_solid(floor: &str) -> bool {
    has_stem(floor, "floor")
}

pub fn end_named(name: &str) -> Option<End> {
    End::BOTH.into_iter().find(|end| name.trim().eq_ignore_ascii_case(end.name()))
}

pub fn sounds_like_a_wall(name: &str) -> bool {
    match (has_stem(name, WALL_STEMS), is_negated(name)) {
        (true, is_negated) => !is_negated,
        (false, is_negated) => is_negated && has_stem(name, FLOOR_STEMS),
    }
}

/// Whether the name is reason enough to advise that it is a wall. `Wall_shadows` and `FloorAndWalls` are not.
pub fn is_plainly_a_wall(name: &str) -> bool {
    let is_mixed = has_stem(name, "floor") && has_stem(name, WALL_STEMS);
    sounds_like_a_wall(name) && !is_mixed && !has_stem(name, SCENERY_STEMS)
}

pub fn sounds_like_floor(name: &str) -> bool {
    has_stem(name, FLOOR_STEMS) && !has_stem(name, WALL_STEMS) && !is_negated(name)
}

/// Whether it sounds like anything that one walks on or through.
pub fn sounds_like_a_passage(name: &str) -> bool {
    let is_like_an_end = End::BOTH.into_iter().any(|end| sounds_like_the(end, name));
    !sounds_like_a_wall(name) && (sounds_like_floor(name) || has_stem(name, PASSAGE_STEMS) || is_like_an_end)
}

/// Whether it is where a game's character begins, which an enemy's `Spawn` or an `Entrance` in a wall need not be.
pub fn sounds_like_the_player(name: &str) -> bool {
    has_stem(name, "start player hero") && !sounds_like_a_wall(name)
}

pub fn sounds_like_the(end: End, name: &str) -> bool {
    match end {
        End::Start => has_stem(name, "start spawn player hero entrance"),
        End::Goal => has_stem(name, "goal exit finish target") || is_same(name, "end"),
    }
}

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

fn has_stem(name: &str, stems: &str) -> bool {
    let name = name.to_lowercase();
    stems.split(' ').any(|stem| name.contains(stem))
}

/// As `NoCollision`, `non_solid`, `unblocked` and `walkable=false` are.
fn is_negated(name: &str) -> bool {
    let name = name.to_lowercase();
    let begins_with_a_stem =
        |rest: &str| WALL_STEMS.split(' ').chain(FLOOR_STEMS.split(' ')).any(|stem| rest.starts_with(stem));
    name.split(|symbol: char| !symbol.is_alphanumeric()).any(|word| {
        let mut rests = NEGATIONS.split(' ').filter_map(|negation| word.strip_prefix(negation));
        rests.any(|rest| rest.is_empty() || begins_with_a_stem(rest))
    })
}

/// Some names from a file, in quotes.
pub fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut names = names.into_iter().map(|name| format!("'{}'", names::excerpt(name.as_ref())));
    let shown = names.by_ref().take(MOST_LISTED).collect::<Vec<_>>().join(", ");
    if names.next().is_some() { shown + " and more" } else { shown }
}
