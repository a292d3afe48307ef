//! The parts of an evolution that a user can replace.

use std::sync::Arc;

use super::operators::OwnOperator;
use super::settings::PartKind;
use super::{CaseSource, FitnessFunction, Selection, Settings, Variation};
use crate::error::{Error, Result};
use crate::names::one_line;
use crate::task::{Episodes, OwnTask, Task};

/// A task, a fitness, a selection, operators and a source of cases of your own, for [`Evolution::with_parts`]. What you leave
/// out follows the [`Settings`]. A run records their names, and resumes only with parts of the same names.
///
/// ```
/// use hampton::{Evolution, Parts, Settings, Walks};
///
/// let calm = |walks: &Walks| walks.summaries().iter().map(|w| 0.001 * w.turns as f64 - w.efficiency).collect();
/// let parts = Parts::default().with_fitness("calm", calm);
/// let mut evolution = Evolution::with_parts(Settings::default(), Vec::new(), parts)?;
/// evolution.step()?;
/// assert_eq!(evolution.settings().parts, ["fitness calm"]);
/// # Ok::<(), hampton::Error>(())
/// ```
///
/// [`Evolution::with_parts`]: crate::Evolution::with_parts
#[derive(Clone, Default)]
pub struct Parts {
    pub(super) fitness: Option<(String, Arc<dyn FitnessFunction>)>,
    pub(super) selection: Option<(String, Arc<dyn Selection>)>,
    pub(super) operators: Vec<OwnOperator>,
    pub(super) cases: Option<(String, Arc<dyn CaseSource>)>,
    pub(super) task: Option<(String, Arc<dyn Episodes>)>,
}

impl Parts {
    /// Trains, and picks the champion, by this fitness. The run then has no sprints.
    #[must_use]
    pub fn with_fitness(self, name: &str, fitness: impl FitnessFunction + 'static) -> Self {
        Self { fitness: Some((one_line(name), Arc::new(fitness))), ..self }
    }

    /// Chooses the parents of each population with this.
    #[must_use]
    pub fn with_selection(self, name: &str, selection: impl Selection + 'static) -> Self {
        Self { selection: Some((one_line(name), Arc::new(selection))), ..self }
    }

    /// Adds an operator beside the built-in ones, whose weights come to 100 unless [`Settings::operators`] changes them.
    #[must_use]
    pub fn with_operator(mut self, name: &str, weight: f64, operator: impl Variation + 'static) -> Self {
        self.operators.push(OwnOperator { name: one_line(name), weight, variation: Arc::new(operator) });
        self
    }

    /// Takes the training, validation and test cases from this source.
    #[must_use]
    pub fn with_cases(self, name: &str, source: impl CaseSource + 'static) -> Self {
        Self { cases: Some((one_line(name), Arc::new(source))), ..self }
    }

    /// Evolves programs for this task, in the place of a built-in one. Start from [`Settings::of_task`].
    #[must_use]
    pub fn with_task(self, name: &str, task: impl Task + 'static) -> Self {
        self.with_episodes(name, Arc::new(task))
    }

    pub(crate) fn with_episodes(self, name: &str, episodes: Arc<dyn Episodes>) -> Self {
        Self { task: Some((one_line(name), episodes)), ..self }
    }

    pub(crate) fn task(&self) -> Result<Option<OwnTask>> {
        self.task.as_ref().map(|(_, episodes)| OwnTask::new(episodes.clone())).transpose()
    }

    /// What a run records.
    pub(crate) fn names(&self) -> Vec<String> {
        let operators = self.operators.iter().map(|own| format!("{} (weight {})", own.name, own.weight));
        let named = (self.fitness.iter().map(|part| (PartKind::Fitness, part.0.clone())))
            .chain(self.selection.iter().map(|part| (PartKind::Selection, part.0.clone())))
            .chain(operators.map(|name| (PartKind::Operator, name)))
            .chain(self.cases.iter().map(|part| (PartKind::Cases, part.0.clone())))
            .chain(self.task.iter().map(|part| (PartKind::Task, part.0.clone())));
        named.map(|(kind, name)| format!("{} {name}", kind.name())).collect()
    }

    /// Refuses settings that name other parts.
    pub(crate) fn check_named_by(&self, settings: &Settings) -> Result<()> {
        if settings.parts == self.names() {
            return Ok(());
        }
        let list =
            |names: &[String]| if names.is_empty() { "none".to_owned() } else { format!("`{}`", names.join("`, `")) };
        let (wanted, given) = (list(&settings.parts), list(&self.names()));
        Err(Error::input(format!("the run's own parts are {wanted}, and it was given {given}")).with_help(
            "such parts are code: run it from the Rust or Python program that has them, or start a new run from its champion",
        ))
    }
}

impl std::fmt::Debug for Parts {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Parts").field(&self.names()).finish()
    }
}
