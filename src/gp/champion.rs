//! The end of a run: picking its champion and testing it.

use rayon::prelude::*;

use super::context::Context;
use super::evaluation::{CaseSet, Set, TrainingSet, cases_for};
use super::front::{self, Evaluated, Front, FrontMember};
use super::{ENGINE_VERSION, Fitness};
use crate::error::{Error, Result};
use crate::program::{NamedProgram, Origin};
use crate::search::{History, Stopped};

/// The result of an evolution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Evolved {
    /// The best program, simplified, with its origin and scores.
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

/// With training cases, the front first gains ever smaller versions of its best.
pub(super) fn conclude(
    context: &Context,
    mut front: Front,
    training: Option<&TrainingSet>,
    history: History,
    stopped: Stopped,
) -> Result<Evolved> {
    let (Context { settings, source, rules, game, validation, layout, .. }, price) = (context, context.node_price());
    if let Some((training, best)) = training.zip(front.champion(price)) {
        front.offer(&front::prunings(&best.program, training), validation);
    }
    let best = front.champion(price).ok_or_else(|| Error::input("the run has no program"))?;

    let set = CaseSet::of_journeys(
        source.draw(Set::Test, cases_for(context.game, settings.test_cases), 0),
        *rules,
        *game,
        Fitness::Efficiency,
        layout,
    );
    let member = |Evaluated { program, evaluation }: &Evaluated| FrontMember {
        program: program.clone(),
        validation: evaluation.scores,
        test: set.evaluate(program).scores,
    };
    let (FrontMember { program, validation, test }, generations) = (member(best), history.steps());
    let origin = Origin {
        command: settings.command(generations),
        seed: settings.seed,
        engine: ENGINE_VERSION,
        generations,
        settings: settings.as_made(generations).to_json(),
        validation,
        test,
    };
    let champion = NamedProgram { name: "best".to_owned(), origin: Some(origin), program };
    Ok(Evolved {
        champion,
        front: front.0.par_iter().map(member).collect(),
        coverage: source.coverage(set.cases()),
        history,
        stopped,
    })
}
