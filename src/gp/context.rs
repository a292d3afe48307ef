//! What stays the same throughout a run.

use std::sync::Arc;

use super::evaluation::{CaseSet, Judge, MapCases, Scorer, Set, Source};
use super::niching::{Niches, Niching};
use super::operators::Breeder;
use super::{Fitness, Parts, PrimitiveSet, Selection, Settings};
use crate::error::{Error, Note, Result};
use crate::map::{Case, Level};
use crate::program::{NamedProgram, Node, Program, Reads};
use crate::task::{BuiltInTask, OwnTask};
use crate::walk::fast::Layout;

/// The cases on which the scale of a fitness is measured.
const SCALE_CASES: usize = 108;

pub(crate) struct Context {
    /// The settings as they were given, and as they take effect.
    pub recorded: Settings,
    pub(super) settings: Settings,
    pub(super) judge: Judge,
    pub(super) primitives: PrimitiveSet,
    pub(super) breeder: Breeder,
    /// With its name.
    pub(super) selection: (String, Arc<dyn Selection>),
    niches: Option<Niches>,
    pub source: Source,
    pub validation: CaseSet,
}

impl Context {
    pub(super) fn new(
        recorded: Settings,
        settings: Settings,
        niching: Option<Niching>,
        levels: &[Level],
        parts: Parts,
        notes: &mut Vec<Note>,
    ) -> Result<Self> {
        let (allowed, terrain) = (settings.all_senses().nodes(&settings.words), &settings.words.terrain);
        let task = parts.task()?;
        check_words(&settings, &allowed, task.as_ref())?;
        let levels: Vec<Level> = levels.iter().map(|level| level.priced(terrain)).collect();
        let is_absent = |cell| parts.cases.is_none() && !levels.iter().any(|level| level.map.padded().contains(cell));
        for kind in terrain.own_kinds().filter(|kind| task.is_none() && is_absent(&kind.cell)) {
            if settings.task.has_food() && kind.cell == terrain.food() {
                notes.extend((!levels.is_empty()).then(|| BuiltInTask::NO_FOOD.to_owned().into()));
                continue;
            }
            let maps = if levels.is_empty() { "generated maps have" } else { "your maps have" };
            notes.push(format!("{maps} no {}, so the trees cannot learn what to do about it", kind.name).into());
        }
        let has_usual_prices = parts.cases.is_none()
            && terrain.kinds().all(|kind| kind.cell.has_usual_price())
            && levels.iter().all(|level| level.map.has_usual_prices());
        let layout = Layout::new(allowed.iter().filter_map(|node| node.sense()), has_usual_prices, settings.movement);
        let source = Source::new(&settings, levels, parts.cases, notes)?;
        layout.check(source.cells)?;

        let primitives = PrimitiveSet::new(&allowed, &settings);
        let breeder = Breeder::new(&settings, allowed, &primitives, &parts.operators)?;
        let selection = parts.selection.unwrap_or((settings.selection.to_string(), Arc::new(settings.selection)));

        let game = settings.game(settings.seed)?;
        let drawn = source.draw(Set::Validation, settings.validation_cases, 0)?;
        let mut judge =
            Judge { rules: settings.rules()?, game, task, scorer: Scorer::of_task(), gauges: Vec::new(), layout };
        let sample = &drawn.cases[..drawn.cases.len().min(SCALE_CASES)];
        if let Some((name, function)) = parts.fitness {
            judge.scorer = Scorer::new(&name, function);
            judge.scorer = scaled(&judge, sample, niching.is_some())?;
        } else if judge.task.is_some() {
            judge.scorer = Scorer::of_episodes();
        } else if settings.fitness == Fitness::Score {
            let total: f64 = sample.iter().filter_map(|case| case.optimum(judge.rules)).sum();
            judge.scorer = Scorer::of_score(total / sample.len() as f64);
        }
        judge.gauges = niching.map_or(Ok(Vec::new()), |niching| niching.gauges(&settings, &judge.scorer.columns))?;
        let axes = judge.gauges.iter().map(|gauge| gauge.axis.clone()).collect();
        let niches = niching.map(|niching| Niches { niching, axes, parsimony: settings.parsimony });
        let validation = CaseSet::new(&drawn, &judge);
        Ok(Self { recorded, settings, judge, primitives, breeder, selection, niches, source, validation })
    }

    /// Only a recipe that keeps an archive may ask.
    pub(super) fn niches(&self) -> &Niches {
        self.niches.as_ref().expect("the recipe has declared its niching")
    }

    /// What a node costs, as an error.
    pub fn node_price(&self) -> f64 {
        self.settings.parsimony * self.judge.scorer.unit
    }
}

/// Refuses a run whose trees could have a word that its task lacks.
fn check_words(settings: &Settings, allowed: &[Node], task: Option<&OwnTask>) -> Result<()> {
    if let Some(task) = task {
        let help = "start from the task's own settings, and take words away from those";
        return task.check_words("the run's list of senses", allowed).map_err(|error| error.with_help(help));
    }
    let is_lacking = |node: &&Node| node.reads().any_of(Reads::GAME) || !settings.task.fits(**node);
    let Some(word) = allowed.iter().find(is_lacking) else { return Ok(()) };
    Err(Error::input(format!("the run's words have {word}, which the task {} lacks", settings.task))
        .with_help(format!("take it out of the words, or add -{word} to the senses")))
}

/// The judge's fitness, with its scale. Random trees seldom arrive, and would show only the price of failure. So it
/// judges the walks of two fixed programs, which play no other part in the run.
fn scaled(judge: &Judge, cases: &[Case], takes_columns: bool) -> Result<Scorer> {
    let movement = judge.rules.movement();
    let shipped = |name| Ok(NamedProgram::shipped(name)?.program.with_movement(movement));
    let programs: Vec<Program> =
        ["hand-least-visited", "hand-greedy"].map(shipped).into_iter().collect::<Result<_>>()?;
    let set = MapCases::new(cases, &Judge { layout: Layout::of(&programs, cases, movement), ..judge.clone() });
    let runners: Vec<_> = programs.into_iter().map(|program| set.compile(program)).collect();
    let whole: Vec<_> = (0..set.len()).map(|case| (case, u32::MAX)).collect();
    let walks = set.walks(&runners.iter().map(|runner| (runner, &whole[..])).collect::<Vec<_>>());
    judge.scorer.clone().scaled_on(&walks, takes_columns)
}
