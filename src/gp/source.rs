//! Where an evolution's cases come from, and how its three sets are kept apart.

use rand::RngExt;
use rand::seq::SliceRandom;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Settings;
use crate::error::{Error, Result};
use crate::limits;
use crate::map::{Case, Generator, Level, Planner, Position, Regions, Rules, Size};
use crate::names::count;
use crate::seed::{self, Purpose, Random, pick};

/// With at least this many maps, whole maps are held out; with fewer, start and goal pairs are.
const MAPS_TO_SPLIT: usize = 10;
/// Cases drawn on each generated map.
const CASES_PER_MAP: usize = 6;
/// On maps with more open cells than this, walks are longer, so fewer cases are drawn.
const USUAL_CELLS: usize = 2500;
/// Pairs drawn on one of the user's maps for each time that its distances are worked out.
const PAIRS_PER_HUB: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Set {
    Training,
    Validation,
    Test,
}

impl Set {
    /// Three in five of the maps or pairs train, and one in five goes to each of the others.
    fn of_number(number: u64) -> Self {
        [Self::Training, Self::Training, Self::Training, Self::Validation, Self::Test][(number % 5) as usize]
    }
}

pub(super) struct Source {
    seed: u64,
    kind: Kind,
    /// How many times fewer cases to draw than the settings say.
    thinning: f64,
}

enum Kind {
    Generated(Generator, Size),
    Own(Vec<Ground>),
}

/// One of the user's maps.
struct Ground {
    level: Level,
    regions: Regions,
    /// The cases that its files spell out and that have a route.
    given: Vec<Case>,
    given_ends: FxHashSet<(Position, Position)>,
    /// The set that has the whole map, when maps are held out.
    set: Option<Set>,
}

impl Source {
    pub fn new(settings: &Settings, levels: Vec<Level>, rules: Rules, notes: &mut Vec<String>) -> Result<Self> {
        let (kind, open) = if levels.is_empty() {
            let most = settings.training_cases.max(settings.validation_cases).max(settings.test_cases);
            let thinned = (most as f64 / thinning(settings.size.cells())) as usize;
            let cells = (thinned / CASES_PER_MAP).max(18).saturating_mul(settings.size.cells());
            limits::check("the cells of one set of generated maps", cells, 1..=limits::TOTAL_CELLS)?;
            (Kind::Generated(settings.generator()?, settings.size), settings.size.cells())
        } else {
            let grounds = grounds(levels, settings.seed, rules, notes)?;
            let open = grounds.iter().map(|ground| ground.level.map.open_cells()).sum::<usize>() / grounds.len();
            (Kind::Own(grounds), open)
        };
        Ok(Self { seed: settings.seed, kind, thinning: thinning(open) })
    }

    /// About `wanted` cases of a set, all with a route. Training has different ones for each `era`.
    pub fn draw(&self, set: Set, wanted: usize, era: u64) -> Vec<Case> {
        let wanted = ((wanted as f64 / self.thinning) as usize).max(wanted.min(108));
        let purpose = match set {
            Set::Training => Purpose::Train,
            Set::Validation => Purpose::Validate,
            Set::Test => Purpose::Test,
        };
        match &self.kind {
            Kind::Generated(generator, _) => {
                generator.draw(wanted, CASES_PER_MAP, seed::mix(self.seed, purpose, &[era]))
            }
            Kind::Own(grounds) => self.draw_own(grounds, set, wanted, &mut seed::stream(self.seed, purpose, &[era])),
        }
    }

    fn draw_own(&self, grounds: &[Ground], set: Set, wanted: usize, random: &mut Random) -> Vec<Case> {
        let grounds: Vec<&Ground> = grounds.iter().filter(|ground| ground.set.is_none_or(|own| own == set)).collect();
        let (mut cases, mut seen, first) = (Vec::new(), FxHashSet::default(), random.random_range(0..grounds.len()));
        let mut spare = vec![Vec::new(); grounds.len()];
        for number in (first..first + 30 * wanted).map(|turn| turn % grounds.len()) {
            let ground = grounds[number];
            // Given cases are a quarter of training, or less when they are so few that they would repeat.
            let given_share = (0.25 * ground.given.len() as f64 / 20.0).min(0.25);
            let case = if set == Set::Training && random.random_bool(given_share) {
                pick(&ground.given, random).clone()
            } else {
                if spare[number].is_empty() {
                    spare[number] = ground.pairs(random);
                }
                spare[number].swap_remove(0)
            };
            let ends = (case.start, case.goal);
            if self.set_of(ground, ends) == set && (set == Set::Training || seen.insert((number, ends))) {
                cases.push(case);
            }
            if cases.len() == wanted {
                break;
            }
        }
        // Pairs that share an end would make a stretch of the cases too alike.
        cases.shuffle(random);
        // A map of a few cells may have no pair in this set; `coverage` owns up to that.
        if cases.is_empty() { grounds[0].pairs(random) } else { cases }
    }

    fn set_of(&self, ground: &Ground, ends: (Position, Position)) -> Set {
        let place = [ends.0, ends.1].map(|end| ground.level.map.index(end) as u64);
        match ground.set {
            Some(set) => set,
            None if ground.given_ends.contains(&ends) => Set::Training,
            None => Set::of_number(seed::mix(self.seed, Purpose::Split, &place)),
        }
    }

    fn ground_of(&self, case: &Case) -> Option<&Ground> {
        let Kind::Own(grounds) = &self.kind else { return None };
        grounds.iter().take(MAPS_TO_SPLIT).find(|ground| std::sync::Arc::ptr_eq(&ground.level.map, &case.map))
    }

    pub fn is_own(&self) -> bool {
        matches!(self.kind, Kind::Own(_))
    }

    /// Whether training may use this case, which is on one of training's maps.
    pub fn may_train_on(&self, case: &Case) -> bool {
        self.ground_of(case).is_none_or(|ground| self.set_of(ground, (case.start, case.goal)) == Set::Training)
    }

    /// The user's levels that training may use; none when maps are generated.
    pub fn training_levels(&self) -> Vec<&Level> {
        let Kind::Own(grounds) = &self.kind else { return Vec::new() };
        grounds
            .iter()
            .filter(|ground| ground.set.is_none_or(|set| set == Set::Training))
            .map(|ground| &ground.level)
            .collect()
    }

    /// What figures on these test cases say something about, in plain words.
    pub fn coverage(&self, test: &[Case]) -> String {
        let grounds = match &self.kind {
            Kind::Generated(_, size) => {
                return format!("cases on new generated {size} maps, of the kinds that it trained on");
            }
            Kind::Own(grounds) => grounds,
        };
        let held_out = grounds.iter().filter(|ground| ground.set == Some(Set::Test)).count();
        let maps = if grounds.len() == 1 { "map".to_owned() } else { count(grounds.len(), "map") };
        if held_out > 0 {
            format!("cases on {held_out} of your {maps}, held out from training and from picking the champion")
        } else if test
            .iter()
            .any(|case| self.ground_of(case).is_some_and(|g| self.set_of(g, (case.start, case.goal)) != Set::Test))
        {
            "pairs that it may have trained on: the map is too small to hold any out".to_owned()
        } else {
            format!("new start and goal pairs on the same {maps} that it trained on; this says nothing of other maps")
        }
    }

    /// A number that changes when the user's maps or cases do.
    pub fn fingerprint(&self) -> u64 {
        let Kind::Own(grounds) = &self.kind else { return 0 };
        grounds.iter().fold(0, |hash, Ground { level: Level { map, .. }, given, .. }| {
            let cells = map.padded().iter().map(|cell| cell.symbol() as u64);
            let ends = given.iter().flat_map(|case| [case.start, case.goal]).map(|end| map.index(end) as u64);
            seed::fingerprint([hash, map.width() as u64].into_iter().chain(cells).chain(ends))
        })
    }
}

impl Ground {
    /// Journeys to and from one cell.
    fn pairs(&self, random: &mut Random) -> Vec<Case> {
        let map = &self.level.map;
        // The longest journeys end at the edges, where pairs that lie far apart do.
        let far = self.regions.draw_far(map, *pick(&[1, 12], random), random);
        let (hub, _) = far.expect("a ground has a pair with a route");
        let others: Vec<(Position, u32)> = Planner::with(|planner| {
            planner.flood_moves(map, hub);
            map.positions()
                .filter(|&at| at != hub)
                .filter_map(|at| Some((at, planner.cost_to(map, at)? as u32)))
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
pub(super) fn of_any_length(cells: &[(Position, u32)], random: &mut Random) -> Position {
    let sample = [(); 32].map(|()| *pick(cells, random));
    let wanted = random.random_range(0..=sample.iter().map(|cell| cell.1).max().unwrap_or(0));
    sample.iter().min_by_key(|cell| cell.1.abs_diff(wanted)).unwrap_or(&sample[0]).0
}

fn thinning(open_cells: usize) -> f64 {
    (open_cells as f64 / USUAL_CELLS as f64).sqrt().max(1.0)
}

/// The distinct maps that have a route, each with its cases and its set.
fn grounds(levels: Vec<Level>, seed: u64, rules: Rules, notes: &mut Vec<String>) -> Result<Vec<Ground>> {
    let cells = levels.iter().map(|level| level.map.size().cells()).sum();
    limits::check("the cells of all the maps", cells, 1..=limits::TOTAL_CELLS)?;
    let (mut grounds, mut places) = (Vec::<Ground>::new(), FxHashMap::default());
    let (mut routeless, mut bare) = (0, 0);
    for level in levels {
        let cases = level.given_cases(rules);
        let routed: Vec<&Case> = cases.iter().filter(|case| case.optimum(Rules::default()).is_some()).collect();
        routeless += cases.len() - routed.len();
        let regions = Regions::of(&level.map);
        if regions.pairs() == 0 || (routed.is_empty() && !cases.is_empty()) {
            bare += usize::from(cases.is_empty());
            continue;
        }
        // One map under two names must not land in two sets.
        let place = *places.entry(level.map.clone()).or_insert(grounds.len());
        if place == grounds.len() {
            grounds.push(Ground { level, regions, given: Vec::new(), given_ends: FxHashSet::default(), set: None });
        }
        let ground = &mut grounds[place];
        ground.given_ends.extend(routed.iter().map(|case| (case.start, case.goal)));
        ground.given.extend(routed.iter().map(|case| ground.level.between(case.start, case.goal)));
    }
    if grounds.is_empty() {
        return Err(Error::input("there is nothing to train on: no case of these maps has a route")
            .with_help("check with `hampton map show` that the walls are read as you mean them"));
    }
    for (number, noun) in [(routeless, "case"), (bare, "map")].into_iter().filter(|&(number, _)| number > 0) {
        notes.push(format!("passed over {} with no route", count(number, noun)));
    }
    if grounds.len() >= MAPS_TO_SPLIT {
        let mut order: Vec<usize> = (0..grounds.len()).collect();
        order.sort_by_key(|&place| seed::mix(seed, Purpose::Split, &[place as u64]));
        order.into_iter().zip(0..).for_each(|(place, number)| grounds[place].set = Some(Set::of_number(number)));
    }
    Ok(grounds)
}
