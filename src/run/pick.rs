//! Choosing programs from a finished run: by limits on their figures, or as levels of difficulty.
//!
//! The candidates walk with the guard, as they do once they are exported. One set of new cases chooses among them,
//! and another gives the figures of those that are chosen.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::checkpoint::Checkpoint;
use super::folder::{INPUTS_FILE, RunFolder};
use crate::error::{Error, Note, Result};
use crate::gp::{Inputs, PartKind, Set, Settings, Source};
use crate::limits;
use crate::map::{Case, Rules};
use crate::program::{CHECKPOINT_FILE, NamedProgram, POPULATION_FILE};
use crate::task::{Cases, Figure, Game, Measure, Setup};
use crate::walk::{Trace, Walk};

/// The walks of each set, unless the user says, and the fewest games of a crowd.
const WALKS: usize = 400;
const GAMES: usize = 40;
/// All the candidates walk this share of the choosing cases, and so many for each pick walk them all.
const FIRST_SHARE: usize = 5;
const SHORTLIST: usize = 8;
/// The settings of the champion's dials that are tried for levels.
const VIEWS: [usize; 3] = [1, 2, 3];
const LOOKAHEADS: [usize; 4] = [1, 2, 6, 16];
/// A program looks purposeful if at most this share of its moves go straight back or over old ground, and of its
/// turns are waits.
const PURPOSEFUL: [(Measure, f64); 3] = [(Measure::Reversals, 0.2), (Measure::Revisits, 0.5), (Measure::Waits, 0.5)];
/// The easiest level has at least this share of the hardest one's figure.
const EASIEST: f64 = 0.4;

/// The most or the least that a figure may be.
pub(crate) struct Limit {
    pub figure: String,
    pub value: f64,
    pub is_most: bool,
}

pub(crate) struct Pick {
    pub limits: Vec<Limit>,
    /// `None` for the one best program.
    pub levels: Option<usize>,
    pub cases: Option<usize>,
    pub seed: u64,
}

#[derive(Clone)]
pub(crate) struct Candidate {
    pub named: NamedProgram,
    /// In the order of `Picked::figures`.
    pub figures: Vec<f64>,
}

pub(crate) struct Picked {
    /// The names of the figures. The first is the task's main one.
    pub figures: Vec<String>,
    /// The easiest first.
    pub picks: Vec<Candidate>,
    pub candidates: usize,
    /// How many cases gave the figures, and what they are.
    pub cases: usize,
    pub coverage: String,
    /// One of those, and the walk of each pick's first agent on it.
    pub case: Case,
    pub walks: Vec<Walk>,
    pub notes: Vec<Note>,
}

/// How a run's programs are measured.
struct Bench {
    rules: Rules,
    game: Option<Game>,
    figures: Vec<(String, Figure)>,
}

impl Pick {
    pub fn choose_in(&self, folder: &Path) -> Result<Picked> {
        limits::check("levels", self.levels.unwrap_or(2), 2..=10)?;
        limits::check("cases", self.cases.unwrap_or(1), 1..=limits::CASES)?;
        let mut notes = Vec::new();
        let (settings, source) = world_of(folder, &mut notes).map_err(|error| error.in_file(folder))?;
        let bench = Bench::new(&settings, self.seed)?;
        let limits = self.limits.iter().map(|limit| Ok((bench.place_of(&limit.figure)?, limit)));
        let limits: Vec<(usize, &Limit)> = limits.collect::<Result<_>>()?;
        let all = self.candidates(folder)?;

        let count = self.cases.unwrap_or((WALKS / settings.crowd).max(GAMES));
        // The run's own validation and test cases are those of era 0.
        let draw = |set| source.draw_for(1, set, count, self.seed | 1 << 63).map(|drawn| drawn.cases);
        let (choosing, reporting): (Vec<Case>, Vec<Case>) = (draw(Set::Validation)?, draw(Set::Test)?);
        let rough = bench.measure(&all, &choosing[..choosing.len().div_ceil(FIRST_SHARE)])?;
        let shortlist = bench.measure(&self.choose(&rough, &limits, &bench, SHORTLIST), &choosing)?;
        check_met(&shortlist, &limits, &bench)?;
        let within: Vec<Candidate> = shortlist.into_iter().filter(|it| excess(it, &limits) <= 0.0).collect();
        let mut picks = bench.measure(&self.choose(&within, &limits, &bench, 1), &reporting)?;
        // Where none succeeds, or all do, efficiency still tells them apart.
        let efficiency = bench.place_of(Measure::Efficiency.name())?;
        let by = |place: usize, a: &Candidate, b: &Candidate| a.figures[place].total_cmp(&b.figures[place]);
        picks.sort_by(|a, b| by(0, a, b).then(by(efficiency, a, b)));

        let (case, walks) = bench.typical_walks(&picks, &reporting);
        let figures = bench.figures.into_iter().map(|(name, _)| name).collect();
        let (cases, coverage) = (reporting.len(), source.coverage(&reporting));
        Ok(Picked { figures, picks, candidates: all.len(), cases, coverage, case, walks, notes })
    }

    fn candidates(&self, folder: &Path) -> Result<Vec<NamedProgram>> {
        let champion = NamedProgram::load(folder)?;
        let elites = RunFolder::read_archive(folder)?.into_iter().flat_map(|archive| archive.members);
        let members = RunFolder::read_front(folder)?.into_iter().chain(elites.map(|elite| elite.tree));
        let mut all: Vec<NamedProgram> = members.map(|member| member.named_after(&champion)).collect();
        if let Some(own) = champion.program.dials().filter(|_| self.levels.is_some()) {
            let lower = |values: &'static [usize], own| values.iter().copied().filter(move |&it| it < own).chain([own]);
            for view in lower(&VIEWS, own.view) {
                for lookahead in lower(&LOOKAHEADS, own.lookahead) {
                    all.push(champion.clone().turned([Some(view), Some(lookahead), None])?);
                }
            }
        }
        if self.levels.is_some() && all.len() < 100 && folder.join(POPULATION_FILE).exists() {
            all.extend(NamedProgram::load_all(folder.join(POPULATION_FILE))?.into_iter().take(100 - all.len()));
        }
        let mut seen = FxHashSet::default();
        all.retain(|named| seen.insert(named.program.clone()));
        Ok(all)
    }

    /// The best so many for each level, and none twice.
    fn choose(&self, all: &[Candidate], limits: &[(usize, &Limit)], bench: &Bench, each: usize) -> Vec<NamedProgram> {
        let main = |candidate: &Candidate| candidate.figures[0];
        let aimlessness = |candidate: &Candidate| self.levels.map_or(0.0, |_| bench.aimlessness(candidate));
        let fit = || all.iter().filter(|it| excess(it, limits) <= 0.0);
        let hardest = fit().map(main).fold(0.0, f64::max);
        let purposeful = fit().filter(|it| aimlessness(it) <= 1.0).map(main);
        let easiest = purposeful.fold(hardest, f64::min).max(EASIEST * hardest);
        let levels = self.levels.unwrap_or(1);
        let gap = (hardest - easiest) / (levels - 1).max(1) as f64;

        let (mut left, mut chosen) = (Vec::from_iter(all), Vec::new());
        for target in (0..levels).map(|level| hardest - level as f64 * gap) {
            // Near enough to its target, the one that dithers least is the best.
            let flaw = |it: &Candidate| {
                let dithering = aimlessness(it);
                (main(it) - target).abs()
                    + 0.15 * gap * dithering
                    + (dithering - 1.0).max(0.0)
                    + 4.0 * excess(it, limits)
            };
            left.sort_by(|a, b| flaw(a).total_cmp(&flaw(b)));
            chosen.extend(left.drain(..each.min(left.len())).map(|candidate| candidate.named.clone()));
        }
        chosen
    }
}

/// The settings of a finished run, and where its cases come from.
fn world_of(folder: &Path, notes: &mut Vec<Note>) -> Result<(Settings, Source)> {
    if !RunFolder::holds_run(folder) {
        return Err(Error::input("this is not the folder of a run").with_help("give the folder that evolve wrote"));
    }
    let mut settings = Checkpoint::load(&folder.join(CHECKPOINT_FILE))?.settings;
    if settings.has_part(PartKind::Task) || settings.has_part(PartKind::Cases) {
        return Err(Error::input("the run's cases come from code of your own, so no new ones can be drawn here")
            .with_help("choose by the test figures in its archive.csv or its front.json"));
    }
    settings.inputs = Some(folder.join(INPUTS_FILE)).filter(|copy| copy.exists());
    let mut inputs = Inputs::named_by(&settings, notes)?;
    inputs.take_maps(&mut settings, Vec::new(), notes)?;
    settings.words.terrain = settings.terrain()?;
    let levels = inputs.levels().iter().map(|level| level.priced(&settings.words.terrain)).collect();
    let source = Source::new(&settings, levels, None, notes)?;
    Ok((settings, source))
}

/// How far a candidate is beyond the limits, as a share of each.
fn excess(candidate: &Candidate, limits: &[(usize, &Limit)]) -> f64 {
    let beyond = |&(place, limit): &(usize, &Limit)| {
        let above = (candidate.figures[place] - limit.value) / limit.value.abs().max(0.1);
        (if limit.is_most { above } else { -above }).max(0.0)
    };
    limits.iter().map(beyond).sum()
}

fn check_met(all: &[Candidate], limits: &[(usize, &Limit)], bench: &Bench) -> Result<()> {
    let nearest = all.iter().min_by(|a, b| excess(a, limits).total_cmp(&excess(b, limits)));
    let Some(nearest) = nearest.filter(|nearest| excess(nearest, limits) > 0.0) else { return Ok(()) };
    let figure = |&(place, _): &(usize, _)| format!("{} {:.3}", bench.figures[place].0, nearest.figures[place]);
    let figures = limits.iter().map(figure).collect::<Vec<_>>().join(", ");
    Err(Error::input(format!("no program of the run keeps to the limits; the nearest has {figures}"))
        .with_help("loosen them, or evolve with the recipe nsga2 and these figures as its objectives"))
}

impl Bench {
    fn new(settings: &Settings, seed: u64) -> Result<Self> {
        let is_by_success = settings.task.rules().is_known_by_success() && settings.keep.is_none();
        let main = Figure::Measure(if is_by_success { Measure::Arrival } else { Measure::Efficiency });
        let mut figures = Figure::all(Some(settings.task), &settings.words.terrain);
        figures.sort_by_key(|&(_, figure)| figure != main);
        Ok(Self { rules: settings.rules()?, game: settings.game(seed)?, figures })
    }

    fn place_of(&self, name: &str) -> Result<usize> {
        let (_, wanted) = Figure::find(name, &self.figures)?;
        Ok(self.figures.iter().take_while(|&&(_, figure)| figure != wanted).count())
    }

    /// 1 for a program that only just looks purposeful.
    fn aimlessness(&self, candidate: &Candidate) -> f64 {
        let figure = |measure: Measure| self.place_of(measure.name()).map_or(0.0, |place| candidate.figures[place]);
        PURPOSEFUL.iter().map(|&(measure, most)| figure(measure) / most).fold(0.0, f64::max)
    }

    fn measure(&self, programs: &[NamedProgram], cases: &[Case]) -> Result<Vec<Candidate>> {
        let cases = self.game.into_iter().fold(Cases::new(cases.to_vec(), self.rules).for_one_batch(), Cases::in_game);
        let measure = |named: &NamedProgram| {
            let walks = cases.walk_guarded(std::slice::from_ref(&named.program))?;
            let each = || walks.summaries().iter().zip(walks.looks());
            let total =
                |figure: Figure| each().map(|(walk, look)| figure.of(&named.program, walk, look, &[])).sum::<f64>();
            let figures = self.figures.iter().map(|&(_, figure)| total(figure) / walks.summaries().len() as f64);
            Ok(Candidate { named: named.clone(), figures: figures.collect() })
        };
        programs.iter().map(measure).collect()
    }

    /// Of the first few cases, the one whose walks are of the middle length.
    fn typical_walks(&self, picks: &[Candidate], cases: &[Case]) -> (Case, Vec<Walk>) {
        let walk = |case: &Case, Candidate { named, .. }: &Candidate| {
            if let Some(game) = self.game {
                let setup = Setup::new(game, case, self.rules);
                setup.walks(&mut setup.units(&named.program, true), setup.turns).1.swap_remove(0)
            } else {
                Trace::new(&named.program, case, self.rules).guarded_within_limit().finish()
            }
        };
        let walks = |case: &Case| (case.clone(), picks.iter().map(|pick| walk(case, pick)).collect::<Vec<Walk>>());
        let mut all: Vec<_> = cases.iter().take(15).map(walks).collect();
        all.sort_by_key(|(_, walks)| walks.iter().map(|walk| walk.moves).sum::<u64>());
        all.swap_remove(all.len() / 2)
    }
}
