//! The end of a run: picking its champion and testing it.

use rayon::prelude::*;

use super::context::Context;
use super::evaluation::{CaseSet, Judge, Set, TrainingSet, cases_for};
use super::front::{self, Evaluated, Front, FrontMember};
use super::{ENGINE_VERSION, Fitness};
use crate::error::{Error, Result};
use crate::program::{NamedProgram, Origin};
use crate::search::{History, Stopped};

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

/// In a run that simplifies and has training cases, the front first gains ever smaller versions of its best.
pub(super) fn conclude(
    context: &Context,
    mut front: Front,
    training: Option<&TrainingSet>,
    history: History,
    stopped: Stopped,
) -> Result<Evolved> {
    let (Context { recorded: settings, source, judge, validation, .. }, price) = (context, context.node_price());
    if let Some((training, best)) = training.filter(|_| settings.simplify).zip(front.champion(price)) {
        front.offer(&front::prunings(&best.program, training)?, validation)?;
    }
    let best = front.champion(price).ok_or_else(|| Error::input("the run has no program"))?;

    let cases = source.draw(Set::Test, cases_for(judge.game, settings.test_cases), 0)?;
    let set = CaseSet::of_journeys(cases, &Judge { fitness: Fitness::Efficiency, own: None, ..judge.clone() });
    let member = |Evaluated { program, evaluation }: &Evaluated| -> Result<FrontMember> {
        Ok(FrontMember { program: program.clone(), validation: evaluation.scores, test: set.evaluate(program)?.scores })
    };
    let (FrontMember { program, validation, test }, generations) = (member(best)?, history.steps());
    let origin = Origin {
        command: settings.command(generations),
        seed: settings.seed,
        engine: ENGINE_VERSION,
        generations,
        settings: settings.as_made(generations).to_json(),
        training: training.map(|training| training.evaluate(&program)).transpose()?.map(|on_it| on_it.scores),
        validation,
        test,
    };
    let champion = NamedProgram { name: "best".to_owned(), origin: Some(origin), program };
    Ok(Evolved {
        champion,
        front: front.0.par_iter().map(member).collect::<Result<_>>()?,
        coverage: source.coverage(set.cases()),
        history,
        stopped,
    })
}
