//! What to tell a user whose level does not say what its walls are.
//!
//! An option is advised only if the file's own names support it. Otherwise the user is shown what each reading gives,
//! since a guess between walls and floor can turn a level inside out.
//!
//! An error says `try:` only if the file's own names support a flag, as a layer called `Obstacles` does unless it holds
//! the player. Advice includes the flags that were given already.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::canvas::{Canvas, Placed, Region, Scene};
use super::choices::{Choices, Selection, TileRange};
use super::thing::{Sort, Thing, Vocabulary};
use super::words::{
    is_plainly_a_wall, listed, may_be_solid, sounds_like_a_wall, sounds_like_floor, sounds_like_the_player,
};
use crate::error::{Error, Suggestion};
use crate::map::format::shapes::Budget;
use crate::map::{Map, regions};
use crate::names;

/// The most names, and the most tiles, that are shown as readings.
const MOST_NAMES: usize = 6;
const MOST_TILES: usize = 3;
/// The most names that are tried for those, and the most tiles that are listed.
const MOST_TRIED: usize = 12;

pub(super) struct Adviser<'a> {
    pub scene: &'a dyn Scene,
    pub vocabulary: &'a Vocabulary,
    /// The level, painted with no choices.
    pub canvas: &'a Canvas<'a>,
    pub budget: &'a Budget,
}

/// The names by which a level marks its floor, and whatever else one can walk on.
pub(super) fn marked_ground(canvas: &Canvas<'_>) -> Selection {
    let marks = canvas.placed.iter().map(|placed| placed.thing.marked_by()).filter(|marked| !marked.blocks());
    Selection::of_names(marks.filter_map(|marked| marked.mark.as_ref()))
}

/// Those of the labels that are reason enough to advise them as walls. A layer that holds the player is not all wall.
pub(super) fn advisable_walls<'a>(canvas: &Canvas<'_>, labels: impl Iterator<Item = &'a Rc<str>>) -> Vec<&'a Rc<str>> {
    let is_player =
        |thing: &&Thing| thing.is_object() && thing.meaning.labels.iter().any(|it| sounds_like_the_player(it));
    let mixed: FxHashSet<&Rc<str>> = canvas.things().filter(is_player).flat_map(|thing| &thing.layer.labels).collect();
    labels.filter(|label| is_plainly_a_wall(label) && !mixed.contains(label)).collect()
}

impl Adviser<'_> {
    /// Adds to an error all that the user can name, and what to try.
    pub fn advise(&self, error: Error) -> Error {
        let mut help = format!("name the walls or the ground, from {}", self.vocabulary.offered.menu());
        let tiles = self.commonest_tiles();
        if !tiles.is_empty() {
            let counted: Vec<String> =
                tiles.iter().map(|(tile, cells)| format!("{tile} ({})", names::count(*cells, "cell"))).collect();
            help = format!("{help}; or name tiles by their IDs, of which the commonest are {}", counted.join(", "));
        }
        let error = error.with_help(format!("{help}; or mark them in the editor as `wall` or `floor`"));
        match self.supported() {
            Some(suggestion) => error.offering([suggestion]),
            None => error.offering(self.readings(tiles)),
        }
    }

    /// What the file's own names speak for, if that gives both walls and open cells.
    pub fn supported(&self) -> Option<Suggestion> {
        let things = || self.canvas.things();
        // Beside values that nothing explains, a `SecretWall` or a `Block` is hardly all the walls.
        let has_values = self.canvas.has_values();
        let telling = things().filter(|thing| !has_values || !thing.is_object());
        let mut walls: Vec<&Rc<str>> = telling.filter_map(Thing::wall_label).collect();
        if walls.is_empty() {
            let automatic = things().filter(|thing| thing.sort == Sort::AutoTile);
            walls.extend(automatic.filter_map(|thing| thing.layer.labels.first()));
        }
        walls = advisable_walls(self.canvas, walls.into_iter());
        // Where a level has what a game collides with, its other walls are only the picture of that.
        let is_for_collision = |label: &&Rc<str>| label.to_lowercase().contains("colli");
        if walls.iter().any(is_for_collision) {
            walls.retain(is_for_collision);
        }
        // A layer that is called `Floor` may be what a character stands on, seen from the side.
        let readable = things().filter(|thing| !thing.is_object() && thing.meaning.unreadable.is_none());
        let labels = readable.flat_map(|thing| &thing.meaning.labels);
        let floor = Selection::of_names(labels.filter(|label| sounds_like_floor(label)));

        let none = self.canvas.choices;
        let candidates = [none.with_walls(&Selection::of_names(walls)), none.with_ground(&floor)];
        let works = |choices: &Choices| !choices.is_empty() && self.tried(choices).is_some_and(|map| is_mixed(&map));
        candidates.into_iter().find(works).map(|choices| choices.suggestion())
    }

    /// The likeliest names and tiles, each as walls and as ground. No two give the same map.
    fn readings(&self, mut tiles: Vec<(TileRange, usize)>) -> Vec<Suggestion> {
        // Of two tiles, users look for the rarer as the wall.
        if tiles.len() > 1 {
            tiles.swap(0, 1);
        }
        let mut seen = FxHashSet::default();
        let mut both_ways = |selection: Selection| {
            let none = self.canvas.choices;
            let reading = |choices: Choices| {
                let map = self.tried(&choices).filter(is_mixed)?;
                seen.insert(FxBuildHasher.hash_one(&map)).then(|| reading(&choices, &map))
            };
            let found: Vec<_> = [none.with_walls(&selection), none.with_ground(&selection)].map(reading).into();
            Some(found.into_iter().flatten().collect::<Vec<_>>()).filter(|found| !found.is_empty())
        };
        let names = self.likeliest_names().into_iter().map(|name| Selection::of_names([name]));
        let mut readings: Vec<_> = names.filter_map(&mut both_ways).take(MOST_NAMES).collect();
        let tiles = tiles.into_iter().map(|(tile, _)| Selection { names: Vec::new(), tiles: vec![tile] });
        // With several layers, one tile is seldom all the walls.
        let wanted = MOST_TILES.saturating_sub(readings.len());
        readings.extend(tiles.filter_map(both_ways).take(wanted));
        readings.concat()
    }

    /// The error for a level that marks both walls and floor, and has bare cells.
    pub fn ask_about(&self, bare: &Region<'_>) -> Error {
        let none = self.canvas.choices;
        let things = bare.things.iter().copied().filter(|thing| !thing.is_object());
        let unmarked = self.vocabulary.selection_of(things.clone());
        let parts = [
            (!unmarked.tiles.is_empty()).then(|| format!("the tile {}", TileRange::spell_all(&unmarked.tiles))),
            (!unmarked.names.is_empty()).then(|| format!("the value {}", listed(&unmarked.names))),
            (bare.empty_cells > 0 || unmarked.is_empty()).then(|| "no tile".to_owned()),
        ];
        let message = format!(
            "it marks both walls and floor, and has {} of neither kind, with {}",
            names::count(bare.cells, "cell"),
            parts.into_iter().flatten().collect::<Vec<_>>().join(" or ")
        );

        let floor = none.with_ground(&marked_ground(self.canvas));
        let is_all_named = bare.empty_cells == 0 && things.count() == bare.things.len();
        let mut readings = if is_all_named && bare.things.len() <= MOST_TRIED {
            vec![none.with_walls(&unmarked), floor.with_ground(&unmarked)]
        } else {
            vec![floor, self.marked_walls()]
        };
        let mut help =
            "mark them in the editor, or choose: the first reading makes them walls, and the second ground".to_owned();
        if let Some(from_the_side) = self.with_solid_floor().filter(|_| bare.empty_cells > 0) {
            help += "; the third is for a level that is seen from the side, whose floor is solid";
            readings.push(from_the_side);
        }
        self.offering(Error::input(message).with_help(help), &readings)
    }

    /// The error for a level that marks only floor, if it shows signs of being seen from the side.
    pub fn doubt_the_floor(&self, bare: &Region<'_>) -> Option<Error> {
        let from_the_side = self.with_solid_floor()?;
        let is_in_walls = |thing: &Thing| thing.layer.labels.iter().any(|label| is_plainly_a_wall(label));
        let mut floor = self.canvas.things().filter(|thing| thing.marked_by().is_floor);
        let sign = match self.canvas.is_player_on_ground() {
            Some(false) => "the player is not on it",
            None if floor.all(is_in_walls) && !bare.things.iter().any(|thing| is_in_walls(thing)) => {
                "it is all that a layer of walls has"
            }
            _ => return None,
        };
        let from_above = self.canvas.choices.with_ground(&marked_ground(self.canvas));
        let error = Error::input(format!("its floor may be solid, since {sign}")).with_help(
            "choose: the first reading is for a level that is seen from the side, and the second from above",
        );
        Some(self.offering(error, &[from_the_side, from_above]))
    }

    /// Choices that keep the file's walls, and leave the rest as ground. To name any one wall does that.
    fn marked_walls(&self) -> Choices {
        // But to name one value overrules a layer's name, which may be all that marks the others.
        let values = self.canvas.things().filter(|thing| thing.sort == Sort::Value && thing.meaning.blocks());
        let Vocabulary { wall_tile, wall_object, .. } = self.vocabulary;
        let values = Some(self.vocabulary.selection_of(values)).filter(|values| !values.is_empty());
        self.canvas.choices.with_walls(&values.or(wall_tile.clone()).or(wall_object.clone()).unwrap_or_default())
    }

    /// The choices for a level that is seen from the side, unless the floor's name or the player's place rules that out.
    fn with_solid_floor(&self) -> Option<Choices> {
        let mut floor = marked_ground(self.canvas);
        floor.names.retain(|name| may_be_solid(name));
        let is_possible = !floor.is_empty() && self.canvas.is_player_on_ground() != Some(true);
        is_possible.then(|| self.marked_walls().with_walls(&floor))
    }

    fn offering(&self, error: Error, readings: &[Choices]) -> Error {
        let tried = |choices: &Choices| self.tried(choices).map_or(choices.suggestion(), |map| reading(choices, &map));
        error.offering(readings.iter().map(tried))
    }

    /// `None` if it takes too much work.
    fn tried(&self, choices: &Choices) -> Option<Map> {
        let mut canvas = self.scene.paint(choices, self.budget).ok()?;
        if !choices.ground.is_empty() {
            canvas.wall_off();
        }
        // Counting the regions is as much work as a few layers.
        self.budget.spend(4 * canvas.draft.map.size().cells()).ok()?;
        Some(canvas.draft.map)
    }

    /// First those that sound like walls or floor, then values and layers, and of each the largest.
    fn likeliest_names(&self) -> Vec<&Rc<str>> {
        let mut found = BTreeMap::new();
        for Placed { thing, cells, .. } in self.canvas.placed.iter().filter(|placed| placed.cells > 0) {
            let own = thing.meaning.labels.iter().map(|label| (label, thing.sort != Sort::Value));
            for (label, is_minor) in own.chain(thing.layer.labels.first().map(|label| (label, false))) {
                found.entry(label).or_insert((is_minor, Reverse(thing.sort), 0)).2 += cells;
            }
        }
        let mut found: Vec<_> = found.into_iter().collect();
        found.sort_by_cached_key(|&(label, (is_minor, sort, cells))| {
            (!sounds_like_a_wall(label) && !sounds_like_floor(label), sort, is_minor, Reverse(cells))
        });
        found.into_iter().take(MOST_TRIED).map(|(label, _)| label).collect()
    }

    fn commonest_tiles(&self) -> Vec<(TileRange, usize)> {
        let mut counts = BTreeMap::new();
        for Placed { thing, cells, .. } in &self.canvas.placed {
            if let Some(tile) = &thing.tile {
                *counts.entry(self.vocabulary.range_of(tile)).or_insert(0) += cells;
            }
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|&(_, cells)| Reverse(cells));
        counts.truncate(MOST_TRIED);
        counts
    }
}

fn is_mixed(map: &Map) -> bool {
    (1..map.size().cells()).contains(&map.open_cells())
}

fn reading(choices: &Choices, map: &Map) -> Suggestion {
    Suggestion { gives: Some(regions::figures(map)), ..choices.suggestion() }
}
