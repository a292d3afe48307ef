//! A user's maps: which set each map or pair belongs to, and drawing pairs on them.

use rand::RngExt;
use rand::seq::SliceRandom;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::own_cases::Set;
use crate::error::{Error, Note, Result};
use crate::gp::Settings;
use crate::limits;
use crate::map::{Case, Level, Map, Movement, Planner, Position, Regions, Routes};
use crate::names::count;
use crate::seed::{self, Purpose, Random, pick};
use crate::task::BuiltInTask;

/// With at least this many maps, whole maps are held out; with fewer, start and goal pairs are.
pub(super) const MAPS_TO_SPLIT: usize = 10;
/// The most pairs that share an end, and so one flood of the map.
const PAIRS_PER_HUB: usize = 8;
/// A walk takes time by its length. So all but this share of the pairs that train or validate are at most so many moves
/// apart.
const LONG_SHARE: f64 = 0.125;
const LOCAL_MOVES: u32 = 400;

impl Set {
    /// Three in five of the maps or pairs train, and one in five goes to each of the others.
    fn of_number(number: u64) -> Self {
        [Self::Training, Self::Training, Self::Training, Self::Validation, Self::Test][(number % 5) as usize]
    }
}

/// One of the user's maps.
pub(super) struct OwnMap {
    pub level: Level,
    seed: u64,
    task: BuiltInTask,
    movement: Movement,
    regions: Regions,
    /// The cases that its files spell out and that have a route.
    pub given: Vec<Case>,
    given_ends: FxHashSet<(Position, Position)>,
    /// Its one case, if the task allows no other start than the one that it marks.
    pub only_case: Option<Case>,
    /// The set that has the whole map, when maps are held out.
    pub set: Option<Set>,
}

impl OwnMap {
    pub fn set_of(&self, case: &Case) -> Set {
        let ends = self.task.ends(case);
        let place = [ends.0, ends.1].map(|end| self.level.map.index(end) as u64);
        match self.set {
            Some(set) => set,
            None if self.given_ends.contains(&ends) => Set::Training,
            None => Set::of_number(seed::mix(self.seed, Purpose::Split, &place)),
        }
    }

    /// Up to so many journeys to and from one cell, that `is_wanted` allows.
    fn pairs(&self, count: usize, set: Set, is_wanted: impl Fn(&Case) -> bool, random: &mut Random) -> Vec<Case> {
        let map = &*self.level.map;
        // The longest journeys end at the edges, where pairs that lie far apart do.
        let far = self.regions.draw_far(map, *pick(&[1, 12], random), random);
        let (hub, _) = far.expect("each map has a pair with a route");
        // Given cases are a quarter of training, or less when they are so few that they would repeat.
        let given_share = if set == Set::Training { (self.given.len() as f64 / 80.0).min(0.25) } else { 0.0 };
        Planner::with(|planner| {
            planner.flood_moves(map, hub, self.movement.connectivity());
            let moves_to = |at| planner.moves_to(map, at).map(|moves| moves as u32);
            let region = self.regions.cells_where(|cell| moves_to(map.position(cell)).is_some());
            let pair = || {
                if random.random_bool(given_share) {
                    return pick(&self.given, random).clone();
                }
                let anywhere = |random: &mut Random| map.position(*pick(region, random) as usize);
                let mut other = of_any_length(anywhere, |at| moves_to(at).unwrap_or(0), random);
                if set != Set::Test && moves_to(other) > Some(LOCAL_MOVES) && !random.random_bool(LONG_SHARE) {
                    let wanted = Some(random.random_range(1..=LOCAL_MOVES));
                    while moves_to(other) > wanted {
                        let around = self.movement.connectivity().ways().map(|way| way.from(other));
                        other = around.filter(|&at| map.is_open(at)).min_by_key(|&at| moves_to(at)).unwrap_or(hub);
                    }
                }
                if random.random() { self.level.between(hub, other) } else { self.level.between(other, hub) }
            };
            let drawn = std::iter::repeat_with(pair).take(20 * count + 40);
            drawn.filter(|case| case.start != case.goal && is_wanted(case)).take(count).collect()
        })
    }
}

/// About `wanted` cases of a set. Only training may have one twice.
pub(super) fn draw(maps: &[OwnMap], set: Set, wanted: usize, random: &mut Random) -> Vec<Case> {
    const ROUNDS: usize = 8;
    let maps: Vec<&OwnMap> = maps.iter().filter(|own| own.set.is_none_or(|its| its == set)).collect();
    let (each, seed) = (wanted.div_ceil(maps.len()).min(PAIRS_PER_HUB), random.random());
    let mut cases = Vec::new();
    let mut taken = FxHashSet::default();
    let mut hubs = random.random_range(0..maps.len());
    let pairs = |hub: usize| {
        let (own, random) = (maps[hub % maps.len()], &mut seed::stream(seed, Purpose::Sample, &[hub as u64]));
        let drawn = || own.pairs(each, set, |case| own.set_of(case) == set, random);
        (hub % maps.len(), own.only_case.clone().map_or_else(drawn, |case| vec![case]))
    };
    for _ in 0..ROUNDS {
        let more = hubs..hubs + wanted.saturating_sub(cases.len()).div_ceil(each);
        hubs = more.end;
        for (number, drawn) in more.into_par_iter().map(pairs).collect::<Vec<_>>() {
            let may_repeat = set == Set::Training && maps[number].only_case.is_none();
            cases
                .extend(drawn.into_iter().filter(|case| may_repeat || taken.insert((number, maps[0].task.ends(case)))));
        }
    }
    // Pairs that share an end would make a stretch of the cases too alike.
    cases.shuffle(random);
    cases.truncate(wanted);
    // A map of a few cells may have no pair in this set; `coverage` then says so.
    if cases.is_empty() { maps[0].pairs(PAIRS_PER_HUB, set, |_| true, random) } else { cases }
}

/// One of the cells that `anywhere` draws, such that every distance is about as likely. Even chances for every cell
/// would give few long journeys, and those are where a tree can lose most.
pub(super) fn of_any_length(
    anywhere: impl Fn(&mut Random) -> Position,
    distance: impl Fn(Position) -> u32,
    random: &mut Random,
) -> Position {
    let sample = [(); 32].map(|()| anywhere(random)).map(|at| (at, distance(at)));
    let wanted = random.random_range(0..=sample.iter().map(|cell| cell.1).max().unwrap_or(0));
    sample.iter().min_by_key(|cell| cell.1.abs_diff(wanted)).unwrap_or(&sample[0]).0
}

/// The distinct maps that have a route, each with its cases and its set.
pub(super) fn of(levels: Vec<Level>, settings: &Settings, notes: &mut Vec<Note>) -> Result<Vec<OwnMap>> {
    let seed = settings.seed;
    let task = settings.task;
    let rules = settings.rules()?;
    // One map under two names is one map: it counts once, and must not land in two sets.
    let distinct: FxHashSet<&Map> = levels.iter().map(|level| &*level.map).collect();
    let cells = distinct.iter().map(|map| map.size().cells()).sum();
    limits::check("the cells of all the maps", cells, 1..=limits::TOTAL_CELLS)?;
    let (mut maps, mut places) = (Vec::<OwnMap>::new(), FxHashMap::default());
    let mut routeless = 0;
    let mut bare = 0;
    let mut routes = Routes::new(rules.movement());
    for level in levels {
        let cases = level.given_cases(rules);
        let usable: Vec<&Case> = cases.iter().filter(|case| routes.has_route(case)).collect();
        routeless += cases.len() - usable.len();
        if usable.is_empty() && !cases.is_empty() {
            continue;
        }
        if !places.contains_key(&level.map) {
            let regions = Regions::of(&level.map, rules.movement());
            if regions.pairs() == 0 {
                bare += usize::from(cases.is_empty());
                continue;
            }
            places.insert(level.map.clone(), maps.len());
            let level = level.clone();
            let given = Vec::new();
            let given_ends = FxHashSet::default();
            let only_case = level.start.filter(|_| task.has_food()).map(|start| level.between(start, start));
            maps.push(OwnMap {
                level,
                seed,
                task,
                movement: rules.movement(),
                regions,
                given,
                given_ends,
                only_case,
                set: None,
            });
        }
        let own = &mut maps[places[&level.map]];
        own.given_ends.extend(usable.iter().map(|case| task.ends(case)));
        own.given.extend(usable.iter().map(|case| own.level.between(case.start, case.goal)));
    }
    if maps.is_empty() {
        return Err(Error::input("there is nothing to train on: no case of these maps has a route")
            .with_help("look at a map to check that the walls are read as you mean them"));
    }
    for (number, noun) in [(routeless, "case"), (bare, "map")].into_iter().filter(|&(number, _)| number > 0) {
        notes.push(format!("passed over {} with no route", count(number, noun)).into());
    }
    if maps.len() >= MAPS_TO_SPLIT {
        let mut order: Vec<usize> = (0..maps.len()).collect();
        order.sort_by_key(|&place| seed::mix(seed, Purpose::Split, &[place as u64]));
        order.into_iter().zip(0..).for_each(|(place, number)| maps[place].set = Some(Set::of_number(number)));
    }
    Ok(maps)
}
