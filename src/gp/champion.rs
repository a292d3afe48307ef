//! The end of a run: picking its champion and testing it.

use rayon::prelude::*;

use super::context::Context;
use super::evaluation::{CaseSet, Judge, Scorer, Set, TrainingSet, cases_for};
use super::front::{self, Evaluated, Front, FrontMember};
use super::{Setting, Settings};
use crate::error::{Error, Result};
use crate::program::{NamedProgram, Origin};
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
    training: &TrainingSet,
    history: History,
    stopped: Stopped,
) -> Result<Evolved> {
    let (Context { recorded: settings, source, judge, validation, .. }, price) = (context, context.node_price());
    let training = Some(training).filter(|_| settings.why_unread(Setting::TrainingCases).is_none());
    if let Some((training, best)) = training.filter(|_| settings.simplify).zip(front.champion(price)) {
        front.offer(&front::prunings(&best.program, training)?, validation)?;
    }
    let best = front.champion(price).ok_or_else(|| Error::input("the run has no program"))?;

    let cases = source.draw(Set::Test, cases_for(judge.game, settings.test_cases), 0)?;
    let mut set = CaseSet::new(&cases, &Judge { scorer: Scorer::of_task(), ..judge.clone() });
    set.is_patient = true;
    let test = set.evaluate(&best.program)?.scores;
    set.is_patient = false;
    let member = |Evaluated { program, evaluation }: &Evaluated| -> Result<FrontMember> {
        let test = if *program == best.program { test } else { set.evaluate(program)?.scores };
        Ok(FrontMember { program: program.clone(), validation: evaluation.scores, test })
    };
    let (FrontMember { program, validation, test }, generations) = (member(best)?, history.steps());
    let origin = Origin {
        command: settings.command(generations),
        seed: settings.seed,
        engine: ENGINE_VERSION,
        generations,
        settings: Settings { inputs: None, ..settings.as_made(generations) }.to_json(),
        training: training.map(|training| training.evaluate(&program)).transpose()?.map(|on_it| on_it.scores),
        validation,
        test,
    };
    let champion = NamedProgram { name: "best".to_owned(), origin: Some(origin), program };
    Ok(Evolved {
        champion,
        front: front.0.par_iter().map(member).collect::<Result<_>>()?,
        coverage: source.coverage(&cases),
        history,
        stopped,
    })
}
