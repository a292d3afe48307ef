//! Seeded map generators. Each family varies its density and scale from map to map, so that a
//! program cannot learn one look.
//!
//! Only `+ - * /` touch floats here, so a seed gives the same map on every platform.

mod alleys;
mod battlefield;
mod carved;
mod caves;
mod dungeon;
mod ground;
mod maze;
mod place;
mod rooms;
mod ruins;
mod scatter;
mod terrain;
mod trail;
mod traps;

use std::sync::Arc;

use rand::RngExt;
use rayon::prelude::*;

pub(crate) use self::place::anywhere;
use self::place::{fill, scaled};
use super::{Case, Cell, Map, Position, Regions, Size, Terrain};
use crate::error::{Error, Result};
use crate::limits;
use crate::names::named_enum;
use crate::seed::{self, Purpose, Random};

named_enum! {
    /// A kind of generated map.
    pub enum Family as "map family" {
        /// Random penalties, with walls scattered over them.
        Scatter = "scatter",
        /// Hills, rivers, buildings and enemy camps.
        Terrain = "terrain",
        /// U-shaped walls that catch whoever heads straight for the goal.
        Traps = "traps",
        /// Rooms joined by doors.
        Rooms = "rooms",
        /// Winding caverns.
        Caves = "caves",
        /// Corridors, with few loops or none.
        Maze = "maze",
        /// The path GA article's maze: a random route, random walls beside it, and dead ends.
        Carved = "carved",
        /// Rooms cut out of rock, joined by narrow corridors.
        Dungeon = "dungeon",
        /// Open ground with long walls.
        Ruins = "ruins",
        /// Grass, woods and rocks, with rivers, roads and large enemy camps.
        Battlefield = "battlefield",
        /// A winding trail of food with gaps in it, as for the Santa Fe ant.
        Trail = "trail",
        /// Thin, winding walls with alleys and yards between them, and many ways round.
        Alleys = "alleys",
    }
}

impl Family {
    /// The families that are like the levels of games. An evolution makes them in many sizes.
    pub(crate) const LEVELS: &'static [Self] = &[Self::Dungeon, Self::Ruins];

    /// The families that `compare` uses when it is given no maps.
    pub const STANDARD: &'static [Self] =
        &[Self::Scatter, Self::Terrain, Self::Traps, Self::Rooms, Self::Caves, Self::Maze];

    /// A map of this family, with a start and a goal that have a route.
    ///
    /// ```
    /// use hampton::{Family, Rules, Size};
    ///
    /// let case = Family::Caves.generate(Size::DEFAULT, 7);
    /// assert!(case.optimum(Rules::default()).is_some());
    /// ```
    pub fn generate(self, size: Size, seed: u64) -> Case {
        self.cases(size, &Terrain::default(), 1, &mut seed::stream(seed, Purpose::Generate, &[self as u64]))
            .swap_remove(0)
    }

    /// Several cases on one new map.
    pub(crate) fn cases(self, size: Size, kinds: &Terrain, count: usize, random: &mut Random) -> Vec<Case> {
        let (map, regions, ends) = self.usable_map(size, kinds, random);
        let origin = Position::default();
        let blank = Case { group: self.name().into(), map: Arc::new(map), start: origin, goal: origin, rows: None };
        let draw = |_| {
            // Mostly long journeys, with some short ones.
            let draws = *seed::pick(&[1, 4, 6, 6, 8, 8, 12, 12], random);
            let (start, goal) = ends.or_else(|| regions.draw_far(&blank.map, draws, random)).unwrap_or_default();
            blank.between(start, goal)
        };
        (0..count).map(draw).collect()
    }

    /// A map that is not mostly sealed pockets, with its ends if the family fixes them.
    fn usable_map(
        self,
        size: Size,
        kinds: &Terrain,
        random: &mut Random,
    ) -> (Map, Regions, Option<(Position, Position)>) {
        let enough = (size.cells() as u64 / 4).pow(2).max(1);
        for _ in 0..20 {
            let (map, ends) = match self {
                Self::Scatter => (scatter::map(size, random), None),
                Self::Terrain => (terrain::map(size, random), None),
                Self::Traps => (traps::map(size, random), None),
                Self::Rooms => (rooms::map(size, random), None),
                Self::Caves => (caves::map(size, random), None),
                Self::Maze => (maze::map(size, random), None),
                Self::Carved => carved::map(size, random),
                Self::Dungeon => (dungeon::map(size, random), None),
                Self::Ruins => (ruins::map(size, random), None),
                Self::Battlefield => (battlefield::map(size, random), None),
                Self::Alleys => (alleys::map(size, random), None),
                Self::Trail => trail::map(size, random),
            };
            // Water may be a wall, which changes the routes.
            let map = map.repriced(kinds).unwrap_or(map);
            let regions = Regions::of(&map, super::Movement::Four);
            if ends.is_some() || regions.pairs() >= enough {
                return (map, regions, ends);
            }
        }
        // The size is too small or thin for this family's walls.
        let map = ground::hills(size, random);
        let regions = Regions::of(&map, super::Movement::Four);
        (map, regions, None)
    }
}

/// Makes sets of cases that are balanced over some families.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generator {
    families: Vec<Family>,
    size: Size,
    terrain: Terrain,
    mixes_sizes: bool,
}

impl Default for Generator {
    fn default() -> Self {
        Self::new(Family::STANDARD, Size::DEFAULT).expect("there are standard families")
    }
}

impl Generator {
    /// A generator of maps of this size that takes the families in turn.
    ///
    /// # Errors
    ///
    /// If there is no family.
    pub fn new(families: &[Family], size: Size) -> Result<Self> {
        if families.is_empty() {
            return Err(Error::input("there is no map family to generate").with_help("name at least one"));
        }
        Ok(Self { families: families.to_vec(), size, terrain: Terrain::default(), mixes_sizes: false })
    }

    /// Gives water and enemies these prices, before the ends are drawn.
    pub(crate) fn with_terrain(self, terrain: &Terrain) -> Self {
        Self { terrain: terrain.clone(), ..self }
    }

    /// Makes each side of a map of the [`Family::LEVELS`] up to twice as long.
    pub(crate) fn mixing_sizes(self) -> Self {
        Self { mixes_sizes: true, ..self }
    }

    /// The most cells that its maps can have, on average over the families.
    pub(crate) fn most_cells(&self) -> usize {
        let cells = |&family: &Family| self.size.cells() * if self.stretches(family) { 4 } else { 1 };
        self.families.iter().map(cells).sum::<usize>() / self.families.len()
    }

    fn stretches(&self, family: Family) -> bool {
        self.mixes_sizes && Family::LEVELS.contains(&family)
    }

    fn size_of(&self, family: Family, random: &mut Random) -> Size {
        if !self.stretches(family) {
            return self.size;
        }
        let mut side = |least: usize| random.random_range(least..=(2 * least).min(limits::MAP_SIDE));
        Size { width: side(self.size.width), height: side(self.size.height) }
    }

    /// `count` cases, each on a map of its own. No evolution trains on them, whatever its seed.
    ///
    /// # Errors
    ///
    /// If that is over [`limits::CASES`] or [`limits::TOTAL_CELLS`].
    pub fn cases(&self, count: usize, seed: u64) -> Result<Vec<Case>> {
        self.draw_within_limits(count, seed::mix(seed, Purpose::Compare, &[]))
    }

    /// As [`cases`](Self::cases), on maps that it gives for no seed, so that a user can train on them.
    pub(crate) fn samples(&self, count: usize) -> Result<Vec<Case>> {
        let mut cases = self.draw_within_limits(count, seed::mix(seed::DEFAULT_SEED, Purpose::Generate, &[]))?;
        // A text map cannot hold a penalty under its start or goal.
        for Case { map, start, goal, .. } in &mut cases {
            Arc::make_mut(map).set(*start, Cell::OPEN);
            Arc::make_mut(map).set(*goal, Cell::OPEN);
        }
        Ok(cases)
    }

    fn draw_within_limits(&self, count: usize, seed: u64) -> Result<Vec<Case>> {
        limits::check("the number of maps", count, 1..=limits::CASES.min(limits::TOTAL_CELLS / self.size.cells()))?;
        Ok(self.draw(count, 1, seed))
    }

    /// One case of its first family, made on this thread.
    #[cfg(feature = "python")]
    pub(crate) fn one(&self, stream: &mut crate::seed::Stream) -> Case {
        self.families[0].cases(self.size, &self.terrain, 1, &mut stream.0).swap_remove(0)
    }

    /// `count` cases, `per_map` to a map. They take turns over a few maps before the next few, so that
    /// any stretch of them is varied, yet its maps fit the processor's cache.
    pub(crate) fn draw(&self, count: usize, per_map: usize, seed: u64) -> Vec<Case> {
        let few = 18_usize.next_multiple_of(self.families.len());
        let place = |slot: usize| (slot / (few * per_map) * few + slot % few, slot / few % per_map);
        let maps = (0..count).map(|slot| place(slot).0 + 1).max().unwrap_or(0);
        let on_map = |map: usize| {
            let mut random = seed::stream(seed, Purpose::Generate, &[map as u64]);
            let family = self.families[map % self.families.len()];
            family.cases(self.size_of(family, &mut random), &self.terrain, per_map, &mut random)
        };
        let by_map: Vec<Vec<Case>> = (0..maps).into_par_iter().map(on_map).collect();
        (0..count).map(place).map(|(map, case)| by_map[map][case].clone()).collect()
    }
}
