//! Where an evolution's cases come from, and how its three sets are kept apart.

use std::sync::Arc;

use rand::RngExt;

use super::own_cases::{CASES_PER_MAP, CaseSource, Draw, OwnSource, Set};
use super::own_maps::{self, MAPS_TO_SPLIT, OwnMap};
use crate::error::{Error, Note, Result};
use crate::gp::{PartKind, Settings};
use crate::limits;
use crate::map::{Case, Generator, Level, Size};
use crate::names::count;
use crate::program::{Reads, reads_of};
use crate::seed::{self, Purpose, Stream};
use crate::task::{BuiltInTask, Term};

/// On maps with more open cells than this, walks are longer, so fewer cases are drawn.
const USUAL_CELLS: usize = 2500;
/// A thinned set keeps this many walks, and this many games.
const FEWEST_WALKS: usize = 108;
const FEWEST_GAMES: usize = 6;
/// The cases of one set: on maps, or else the seeds of a user's episodes.
#[derive(Default)]
pub(crate) struct Drawn {
    pub cases: Vec<Case>,
    pub seeds: Vec<u64>,
}

pub(crate) struct Source {
    seed: u64,
    task: BuiltInTask,
    kind: Kind,
    /// How many times fewer cases to draw than the settings say, for one agent.
    thinning: f64,
    crowd: usize,
    /// About how many cells the maps of one set have.
    pub cells: usize,
}

enum Kind {
    Generated(Generator, Size),
    Own(Vec<OwnMap>),
    Outside(OwnSource),
    Episodes,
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
        } else if settings.has_part(PartKind::Task) {
            (Kind::Episodes, 0, 0)
        } else if levels.is_empty() {
            let thinned = (largest_set as f64 / thinning(settings.size.cells(), settings)) as usize;
            let generator = settings.generator()?.mixing_sizes();
            let cells = (thinned / cases_per_map(settings.task)).max(18).saturating_mul(generator.most_cells());
            limits::check("the cells of one set of generated maps", cells, 1..=limits::TOTAL_CELLS)?;
            (Kind::Generated(generator, settings.size), settings.size.cells(), cells)
        } else {
            let maps = own_maps::of(levels, settings, notes)?;
            let open = maps.iter().map(|own| own.level.map.open_cells()).sum::<usize>() / maps.len();
            let cells = maps.iter().map(|own| own.level.map.size().cells()).sum();
            (Kind::Own(maps), open, cells)
        };
        let crowd = settings.game(0)?.map_or(1, |game| game.terms.crowd);
        let source =
            Self { seed: settings.seed, task: settings.task, kind, thinning: thinning(open, settings), crowd, cells };
        if let Some(turns) = settings.max_moves.filter(|_| settings.task.reads(Term::TargetSpeed)) {
            let most = source.thinned(largest_set, crowd);
            limits::check("max-moves × the chases of one set", turns as usize * most, 1..=limits::TOTAL_CELLS)?;
        }
        Ok(source)
    }

    /// Every agent of a crowd is a walk, and those of a large one are slow, since they are in each other's way.
    fn thinned(&self, wanted: usize, crowd: usize) -> usize {
        let thinning = self.thinning * crowd as f64 * (crowd as f64).sqrt().min(4.0);
        ((wanted as f64 / thinning) as usize).max(wanted.min(FEWEST_WALKS.div_ceil(crowd).max(FEWEST_GAMES)))
    }

    /// About `wanted` cases of a set, all with a route. Training has different ones for each `era`.
    pub fn draw(&self, set: Set, wanted: usize, era: u64) -> Result<Drawn> {
        self.draw_for(self.crowd, set, wanted, era)
    }

    /// The same for a crowd of another size.
    pub fn draw_for(&self, crowd: usize, set: Set, wanted: usize, era: u64) -> Result<Drawn> {
        let (wanted, each) = (self.thinned(wanted, crowd), cases_per_map(self.task).div_ceil(crowd));
        let purpose = match set {
            Set::Training => Purpose::Train,
            Set::Validation => Purpose::Validate,
            Set::Test => Purpose::Test,
        };
        let mut random = seed::stream(self.seed, purpose, &[era]);
        let cases = match &self.kind {
            Kind::Generated(generator, _) => generator.draw(wanted, each, seed::mix(self.seed, purpose, &[era])),
            Kind::Own(maps) => own_maps::draw(maps, set, wanted, &mut random),
            Kind::Outside(source) => source.draw(Draw { set, era, count: wanted }, &mut Stream(random))?,
            Kind::Episodes => {
                return Ok(Drawn { seeds: (0..wanted).map(|_| random.random()).collect(), ..Drawn::default() });
            }
        };
        Ok(Drawn { cases, ..Drawn::default() })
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
        self.map_of(case).is_none_or(|own| own.set_of(case) == Set::Training)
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
            Kind::Episodes => return "new episodes of your task".to_owned(),
            Kind::Own(maps) => maps,
        };
        let held_out = maps.iter().filter(|own| own.set == Some(Set::Test)).count();
        let named = if maps.len() == 1 { "map".to_owned() } else { count(maps.len(), "map") };
        if held_out > 0 {
            format!("cases on {held_out} of your {named}, held out from training and from picking the champion")
        } else if let [OwnMap { only_case: Some(_), .. }] = &maps[..] {
            "the one case of its map: its test is its training case, and says nothing of any other".to_owned()
        } else if maps.iter().any(|own| own.only_case.is_some()) {
            format!(
                "cases that it trained on, since a map that marks a start has only that one; {MAPS_TO_SPLIT} maps are enough to hold some out"
            )
        } else if test.iter().any(|case| self.map_of(case).is_some_and(|own| own.set_of(case) != Set::Test)) {
            "pairs that it may have trained on: the map is too small to hold any out".to_owned()
        } else {
            let cases = if self.task.has_target() { "start and goal pairs" } else { "starts" };
            format!("new {cases} on the same {named} that it trained on; this says nothing of other maps")
        }
    }

    /// A number that changes when the user's maps or cases do.
    pub fn fingerprint(&self) -> u64 {
        let Kind::Own(maps) = &self.kind else { return 0 };
        maps.iter().fold(0, |hash, OwnMap { level: Level { map, .. }, given, only_case, .. }| {
            let cells = map.padded().iter().map(|cell| cell.symbol() as u64);
            let ends =
                given.iter().chain(only_case).flat_map(|case| [case.start, case.goal]).map(|end| map.index(end) as u64);
            seed::fingerprint([hash, map.width() as u64].into_iter().chain(cells).chain(ends))
        })
    }
}

/// Food that is laid out for one start makes one case.
fn cases_per_map(task: BuiltInTask) -> usize {
    if task.has_food() { 1 } else { CASES_PER_MAP }
}

/// A walk's moves grow with the side of the map. A route also thinks harder in each, the deeper the dead ends are.
fn thinning(open_cells: usize, settings: &Settings) -> f64 {
    let area = (open_cells as f64 / USUAL_CELLS as f64).max(1.0);
    if reads_of(&settings.senses.nodes(&settings.words)).any_of(Reads::ROUTES) { area } else { area.sqrt() }
}
