//! Where an evolution's cases come from, and how its three sets are kept apart.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::SliceRandom;
use rustc_hash::{FxHashMap, FxHashSet};

use super::own_cases::{CASES_PER_MAP, CaseSource, Draw, OwnSource, Set};
use crate::error::{Error, Note, Result};
use crate::gp::Settings;
use crate::limits;
use crate::map::{Case, Generator, Level, Map, Movement, Planner, Position, Regions, Routes, Rules, Size};
use crate::names::count;
use crate::seed::{self, Purpose, Random, Stream, pick};

/// With at least this many maps, whole maps are held out; with fewer, start and goal pairs are.
const MAPS_TO_SPLIT: usize = 10;
/// On maps with more open cells than this, walks are longer, so fewer cases are drawn.
const USUAL_CELLS: usize = 2500;
/// Pairs drawn on one of the user's maps for each time that its distances are worked out.
const PAIRS_PER_HUB: usize = 8;

impl Set {
    /// Three in five of the maps or pairs train, and one in five goes to each of the others.
    fn of_number(number: u64) -> Self {
        [Self::Training, Self::Training, Self::Training, Self::Validation, Self::Test][(number % 5) as usize]
    }
}

pub(crate) struct Source {
    seed: u64,
    kind: Kind,
    /// How many times fewer cases to draw than the settings say.
    thinning: f64,
    /// About how many cells the maps of one set have.
    pub cells: usize,
}

enum Kind {
    Generated(Generator, Size),
    Own(Vec<OwnMap>),
    Outside(OwnSource),
}

/// One of the user's maps.
struct OwnMap {
    level: Level,
    movement: Movement,
    regions: Regions,
    /// The cases that its files spell out and that have a route.
    given: Vec<Case>,
    given_ends: FxHashSet<(Position, Position)>,
    /// The set that has the whole map, when maps are held out.
    set: Option<Set>,
}

impl Source {
    pub fn new(
        settings: &Settings,
        levels: Vec<Level>,
        outside: Option<(String, Arc<dyn CaseSource>)>,
        notes: &mut Vec<Note>,
    ) -> Result<Self> {
        let largest_set = settings.training_cases.max(settings.validation_cases).max(settings.test_cases);
        let (kind, open, cells) = if let Some((name, source)) = outside {
            if !(levels.is_empty() && settings.maps.is_empty()) {
                return Err(
                    Error::input("the run has both maps and a source of cases").with_help("leave out one or the other")
                );
            }
            let (terrain, movement) = (settings.words.terrain.clone(), settings.movement);
            (Kind::Outside(OwnSource { name, source, terrain, movement }), 0, 0)
        } else if levels.is_empty() {
            let thinned = (largest_set as f64 / thinning(settings.size.cells())) as usize;
            let generator = settings.generator()?.mixing_sizes();
            let cells = (thinned / CASES_PER_MAP).max(18).saturating_mul(generator.most_cells());
            limits::check("the cells of one set of generated maps", cells, 1..=limits::TOTAL_CELLS)?;
            (Kind::Generated(generator, settings.size), settings.size.cells(), cells)
        } else {
            let maps = own_maps(levels, settings.seed, settings.rules()?, notes)?;
            let open = maps.iter().map(|own| own.level.map.open_cells()).sum::<usize>() / maps.len();
            let cells = maps.iter().map(|own| own.level.map.size().cells()).sum();
            (Kind::Own(maps), open, cells)
        };
        // Every agent of a crowd is a walk.
        let source = Self { seed: settings.seed, kind, thinning: thinning(open) * settings.crowd as f64, cells };
        if let Some(turns) = settings.max_moves.filter(|_| settings.task.rules().has_target()) {
            let most = source.thinned(largest_set);
            limits::check("max-moves × the chases of one set", turns as usize * most, 1..=limits::TOTAL_CELLS)?;
        }
        Ok(source)
    }

    fn thinned(&self, wanted: usize) -> usize {
        ((wanted as f64 / self.thinning) as usize).max(wanted.min(108))
    }

    /// About `wanted` cases of a set, all with a route. Training has different ones for each `era`.
    pub fn draw(&self, set: Set, wanted: usize, era: u64) -> Result<Vec<Case>> {
        let wanted = self.thinned(wanted);
        let purpose = match set {
            Set::Training => Purpose::Train,
            Set::Validation => Purpose::Validate,
            Set::Test => Purpose::Test,
        };
        match &self.kind {
            Kind::Generated(generator, _) => {
                Ok(generator.draw(wanted, CASES_PER_MAP, seed::mix(self.seed, purpose, &[era])))
            }
            Kind::Own(maps) => Ok(self.draw_own(maps, set, wanted, &mut seed::stream(self.seed, purpose, &[era]))),
            Kind::Outside(source) => {
                source.draw(Draw { set, era, count: wanted }, &mut Stream(seed::stream(self.seed, purpose, &[era])))
            }
        }
    }

    fn draw_own(&self, maps: &[OwnMap], set: Set, wanted: usize, random: &mut Random) -> Vec<Case> {
        let maps: Vec<&OwnMap> = maps.iter().filter(|own| own.set.is_none_or(|its| its == set)).collect();
        let (mut cases, mut seen, first) = (Vec::new(), FxHashSet::default(), random.random_range(0..maps.len()));
        let mut spare = vec![Vec::new(); maps.len()];
        for number in (first..first + 30 * wanted).map(|turn| turn % maps.len()) {
            let own = maps[number];
            // Given cases are a quarter of training, or less when they are so few that they would repeat.
            let given_share = (0.25 * own.given.len() as f64 / 20.0).min(0.25);
            let case = if set == Set::Training && random.random_bool(given_share) {
                pick(&own.given, random).clone()
            } else {
                if spare[number].is_empty() {
                    spare[number] = own.pairs(random);
                }
                spare[number].swap_remove(0)
            };
            let ends = (case.start, case.goal);
            if self.set_of(own, ends) == set && (set == Set::Training || seen.insert((number, ends))) {
                cases.push(case);
            }
            if cases.len() == wanted {
                break;
            }
        }
        // Pairs that share an end would make a stretch of the cases too alike.
        cases.shuffle(random);
        // A map of a few cells may have no pair in this set; `coverage` then says so.
        if cases.is_empty() { maps[0].pairs(random) } else { cases }
    }

    fn set_of(&self, own: &OwnMap, ends: (Position, Position)) -> Set {
        let place = [ends.0, ends.1].map(|end| own.level.map.index(end) as u64);
        match own.set {
            Some(set) => set,
            None if own.given_ends.contains(&ends) => Set::Training,
            None => Set::of_number(seed::mix(self.seed, Purpose::Split, &place)),
        }
    }

    /// Only the first few maps are searched, since with more than those no map is split by pairs.
    fn map_of(&self, case: &Case) -> Option<&OwnMap> {
        let Kind::Own(maps) = &self.kind else { return None };
        maps.iter().take(MAPS_TO_SPLIT).find(|own| Arc::ptr_eq(&own.level.map, &case.map))
    }

    pub fn is_own(&self) -> bool {
        matches!(self.kind, Kind::Own(_))
    }

    /// Whether training may use this case, which is on one of training's maps.
    pub fn may_train_on(&self, case: &Case) -> bool {
        self.map_of(case).is_none_or(|own| self.set_of(own, (case.start, case.goal)) == Set::Training)
    }

    /// The user's levels that training may use; none when maps are generated.
    pub fn training_levels(&self) -> Vec<&Level> {
        let Kind::Own(maps) = &self.kind else { return Vec::new() };
        maps.iter().filter(|own| own.set.is_none_or(|set| set == Set::Training)).map(|own| &own.level).collect()
    }

    /// What figures on these test cases say something about, in plain words.
    pub fn coverage(&self, test: &[Case]) -> String {
        let maps = match &self.kind {
            Kind::Generated(generator, size) => {
                let larger = if generator.most_cells() > size.cells() { " and larger" } else { "" };
                return format!("cases on new generated {size}{larger} maps, of the kinds that it trained on");
            }
            Kind::Outside(OwnSource { name, .. }) => return format!("the test cases that your source `{name}` gave"),
            Kind::Own(maps) => maps,
        };
        let held_out = maps.iter().filter(|own| own.set == Some(Set::Test)).count();
        let named = if maps.len() == 1 { "map".to_owned() } else { count(maps.len(), "map") };
        if held_out > 0 {
            format!("cases on {held_out} of your {named}, held out from training and from picking the champion")
        } else if test
            .iter()
            .any(|case| self.map_of(case).is_some_and(|own| self.set_of(own, (case.start, case.goal)) != Set::Test))
        {
            "pairs that it may have trained on: the map is too small to hold any out".to_owned()
        } else {
            format!("new start and goal pairs on the same {named} that it trained on; this says nothing of other maps")
        }
    }

    /// A number that changes when the user's maps or cases do.
    pub fn fingerprint(&self) -> u64 {
        let Kind::Own(maps) = &self.kind else { return 0 };
        maps.iter().fold(0, |hash, OwnMap { level: Level { map, .. }, given, .. }| {
            let cells = map.padded().iter().map(|cell| cell.symbol() as u64);
            let ends = given.iter().flat_map(|case| [case.start, case.goal]).map(|end| map.index(end) as u64);
            seed::fingerprint([hash, map.width() as u64].into_iter().chain(cells).chain(ends))
        })
    }
}

impl OwnMap {
    /// Journeys to and from one cell.
    fn pairs(&self, random: &mut Random) -> Vec<Case> {
        let map = &self.level.map;
        // The longest journeys end at the edges, where pairs that lie far apart do.
        let far = self.regions.draw_far(map, *pick(&[1, 12], random), random);
        let (hub, _) = far.expect("each map has a pair with a route");
        let others: Vec<(Position, u32)> = Planner::with(|planner| {
            planner.flood_moves(map, hub, self.movement.connectivity());
            map.positions()
                .filter(|&at| at != hub)
                .filter_map(|at| Some((at, planner.moves_to(map, at)? as u32)))
                .collect()
        });
        let pair = |_| {
            let other = of_any_length(&others, random);
            if random.random() { self.level.between(hub, other) } else { self.level.between(other, hub) }
        };
        (0..PAIRS_PER_HUB).map(pair).collect()
    }
}

/// One of some cells, each given with its distance, such that every distance is about as likely. Even
/// chances for every cell would give few long journeys, and those are where a tree can lose most.
pub(crate) fn of_any_length(cells: &[(Position, u32)], random: &mut Random) -> Position {
    let sample = [(); 32].map(|()| *pick(cells, random));
    let wanted = random.random_range(0..=sample.iter().map(|cell| cell.1).max().unwrap_or(0));
    sample.iter().min_by_key(|cell| cell.1.abs_diff(wanted)).unwrap_or(&sample[0]).0
}

fn thinning(open_cells: usize) -> f64 {
    (open_cells as f64 / USUAL_CELLS as f64).sqrt().max(1.0)
}

/// The distinct maps that have a route, each with its cases and its set.
fn own_maps(levels: Vec<Level>, seed: u64, rules: Rules, notes: &mut Vec<Note>) -> Result<Vec<OwnMap>> {
    // One map under two names is one map: it counts once, and must not land in two sets.
    let distinct: FxHashSet<&Map> = levels.iter().map(|level| &*level.map).collect();
    let cells = distinct.iter().map(|map| map.size().cells()).sum();
    limits::check("the cells of all the maps", cells, 1..=limits::TOTAL_CELLS)?;
    let (mut maps, mut places) = (Vec::<OwnMap>::new(), FxHashMap::default());
    let (mut routeless, mut bare, mut routes) = (0, 0, Routes::new(rules.movement()));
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
            let (level, given, given_ends) = (level.clone(), Vec::new(), FxHashSet::default());
            maps.push(OwnMap { level, movement: rules.movement(), regions, given, given_ends, set: None });
        }
        let own = &mut maps[places[&level.map]];
        own.given_ends.extend(usable.iter().map(|case| (case.start, case.goal)));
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
