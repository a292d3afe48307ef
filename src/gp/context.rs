//! What stays the same throughout a run.

use std::sync::Arc;

use super::evaluation::{CaseSet, Judge, Scorer, Set, Source, cases_for};
use super::operators::Breeder;
use super::{Fitness, Parts, PrimitiveSet, Selection, Settings};
use crate::error::{Note, Result};
use crate::map::{Case, Level};
use crate::program::{NamedProgram, Program};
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
    pub source: Source,
    pub validation: CaseSet,
}

impl Context {
    pub(super) fn new(
        recorded: Settings,
        settings: Settings,
        levels: &[Level],
        parts: Parts,
        notes: &mut Vec<Note>,
    ) -> Result<Self> {
        let (allowed, terrain) = (settings.all_senses().nodes(&settings.words), &settings.words.terrain);
        let levels: Vec<Level> = levels.iter().map(|level| level.priced(terrain)).collect();
        let is_absent = |cell| parts.cases.is_none() && !levels.iter().any(|level| level.map.padded().contains(cell));
        for kind in terrain.own_kinds().filter(|kind| is_absent(&kind.cell)) {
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
        let cases = source.draw(Set::Validation, cases_for(game, settings.validation_cases), 0)?;
        let mut judge = Judge { rules: settings.rules()?, game, scorer: Scorer::of_task(), layout };
        let sample = &cases[..cases.len().min(SCALE_CASES)];
        if let Some((name, function)) = parts.fitness {
            judge.scorer = Scorer::new(&name, function);
            judge.scorer = scaled(&judge, sample)?;
        } else if settings.fitness == Fitness::Score {
            let total: f64 = sample.iter().filter_map(|case| case.optimum(judge.rules)).sum();
            judge.scorer = Scorer::of_score(total / sample.len() as f64);
        }
        let validation = CaseSet::new(&cases, &judge);
        Ok(Self { recorded, settings, judge, primitives, breeder, selection, source, validation })
    }

    /// What a node costs, as an error.
    pub fn node_price(&self) -> f64 {
        self.settings.parsimony * self.judge.scorer.unit
    }
}

/// The judge's fitness, with its scale. Random trees seldom arrive, and would show only the price of failure. So it
/// judges the walks of two fixed programs, which play no other part in the run.
fn scaled(judge: &Judge, cases: &[Case]) -> Result<Scorer> {
    let movement = judge.rules.movement();
    let shipped = |name| Ok(NamedProgram::shipped(name)?.program.with_movement(movement));
    let programs: Vec<Program> =
        ["hand-least-visited", "hand-greedy"].map(shipped).into_iter().collect::<Result<_>>()?;
    let set = CaseSet::new(cases, &Judge { layout: Layout::of(&programs, cases, movement), ..judge.clone() });
    let runners: Vec<_> = programs.into_iter().map(|program| set.compile(program)).collect();
    let whole: Vec<_> = (0..set.len()).map(|case| (case, u32::MAX)).collect();
    judge.scorer.clone().scaled_on(&set.walks(&runners.iter().map(|runner| (runner, &whole[..])).collect::<Vec<_>>()))
}
