//! The end of a run: picking its champion and testing it.

use rayon::prelude::*;

use super::archive::Archive;
use super::context::Context;
use super::evaluation::{CaseSet, Judge, LONG_WALK, Patience, Scorer, Set, TrainingSet};
use super::front::{self, Evaluated, Front, FrontMember};
use super::{Setting, Settings};
use crate::error::{Error, Result};
use crate::map::Case;
use crate::program::{NamedProgram, Origin, Program};
use crate::search::{History, Stopped};
use crate::seed::ENGINE_VERSION;

/// The result of an evolution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Evolved {
    /// The best program, with its origin and scores.
    pub champion: NamedProgram,
    /// The best tree of each size, smallest first.
    pub front: Vec<FrontMember>,
    /// The Pareto front or the grid of styles, if the recipe keeps one.
    pub archive: Option<Archive>,
    /// What the test cases are, in plain words.
    pub coverage: String,
    /// How the run went.
    pub history: History,
    /// Why it stopped.
    pub stopped: Stopped,
}

/// In a run that simplifies and has many training cases, the front first gains ever smaller versions of its best.
pub(crate) fn conclude(
    context: &Context,
    mut front: Front,
    elites: &[Program],
    training: &TrainingSet,
    history: History,
    stopped: Stopped,
) -> Result<Evolved> {
    let (Context { recorded: settings, source, judge, validation, .. }, price) = (context, context.node_price());
    let training = Some(training).filter(|_| settings.why_unread(Setting::TrainingCases).is_none());
    let drawn = source.draw(Set::Test, settings.test_cases, 0)?;
    let archive = (!elites.is_empty()).then(|| Archive::of(elites, context, &CaseSet::new(&drawn, judge)));
    let (archive, best_elite) = archive.transpose()?.unzip();
    front.offer(best_elite.flatten().as_slice(), validation)?;
    if let Some((training, best)) = training.filter(|_| settings.simplify).zip(front.champion(price)) {
        front.offer(&front::prunings(&best.program, training)?, validation)?;
    }
    let best = front.champion(price).ok_or_else(|| Error::input("the run has no program"))?;

    let set = CaseSet::new(&drawn, &Judge { scorer: Scorer::of_task(), gauges: Vec::new(), ..judge.clone() });
    let test = set.evaluate_with(Patience::Great, &best.program)?.scores;
    let member = |Evaluated { program, evaluation }: &Evaluated| -> Result<FrontMember> {
        let test = if *program == best.program { test } else { set.evaluate_with(Patience::Cheap, program)?.scores };
        Ok(FrontMember { program: program.clone(), validation: evaluation.scores, test })
    };
    let (FrontMember { program, validation, test }, generations) = (member(best)?, history.steps());
    let origin = Origin {
        command: settings.command(generations),
        seed: settings.seed,
        engine: ENGINE_VERSION,
        generations,
        settings: Settings { inputs: None, ..settings.as_made(generations) }.to_json(),
        training: training.map(|training| training.journeys.evaluate(&program)).transpose()?.map(|on_it| on_it.scores),
        validation,
        test,
    };
    let mut coverage = source.coverage(&drawn.cases);
    let is_large = |case: &Case| judge.rules.max_moves(&case.map) > u64::from(LONG_WALK);
    if program.has_routes() && judge.game.is_none() && test.arrived < test.cases && drawn.cases.iter().any(is_large) {
        coverage += ". A walk of over 32 times the fewest moves may have been counted as a failure";
    }
    let champion = NamedProgram { origin: Some(origin), ..NamedProgram::new("best", program) };
    Ok(Evolved {
        champion,
        front: front.0.par_iter().map(member).collect::<Result<_>>()?,
        archive,
        coverage,
        history,
        stopped,
    })
}
