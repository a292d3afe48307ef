//! The standard recipe: lineages side by side, where those that fall behind make way for new ones.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::lineage::{Lineage, MEETING};
use crate::error::Result;
use crate::gp::Population;
use crate::gp::context::Context;
use crate::gp::evaluation::{CaseSet, Evaluation, TrainingSet};
use crate::gp::front::Front;
use crate::program::Program;
use crate::search::{Figures, Statistics};

/// The eras of a lineage's life whose errors are kept, to judge younger ones by.
const EARLY_ERAS: usize = 64;
/// A lineage is not judged until it has climbed for this many eras.
const GRACE: usize = 2;
/// A lineage has stalled when its error fell by less than the least gain over this many eras.
const STALL: usize = 4;
/// The least gain, as a share of the error.
const LEAST_GAIN: f64 = 0.005;
/// A user's errors may be negative, so their least gain is this share of their scale.
const LEAST_OWN_GAIN: f64 = 0.002;
/// A leader that has stalled makes only one generation in this many, which leaves the time to its rivals.
const REST: u64 = 4;

/// All that one generation hands to the next.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::gp) struct Island {
    number: u64,
    /// The leader first.
    lineages: Vec<Lineage>,
    pub front: Front,
    /// The leader's, from the last generation that it made.
    #[serde(default)]
    statistics: Option<Statistics>,
    /// An era, the champion, and how that does on the era's training cases. It can be worked out again.
    #[serde(skip)]
    trained: Option<(u64, Program, Evaluation)>,
}

impl Island {
    /// Random trees; and in the first lineage, the programs to go on from.
    pub fn new(context: &Context, number: u64, given: &[Program]) -> Result<Self> {
        let mut lineages: Vec<Lineage> = (0..context.settings.lineages as u64)
            .map(|slot| Lineage::new(context, &[number, 0, slot], slot % 2 == 1))
            .collect();
        let mut front = Front::default();
        front.offer(given, &context.validation)?;
        if let Some(best) = front.champion(context.node_price()) {
            lineages[0].adopt(given);
            (lineages[0].best, lineages[0].climbs) = (best.program.clone(), context.settings.children > 0);
        }
        Ok(Self { number, lineages, front, statistics: None, trained: None })
    }

    pub fn leader(&self) -> Program {
        self.lineages[0].best.clone()
    }

    /// The best of each lineage, the leader's first.
    pub fn candidates(&self) -> Vec<Program> {
        self.lineages.iter().map(|lineage| lineage.best.clone()).collect()
    }

    /// Gives trees from outside to the leader's population.
    pub fn adopt(&mut self, programs: &[Program]) {
        self.lineages[0].adopt(programs);
    }

    /// The leader's population as it stands.
    pub fn population(&self, context: &Context, training: &TrainingSet) -> Result<Population> {
        self.lineages[0].scored(context, training)
    }

    pub fn step(&mut self, context: &Context, training: &TrainingSet, generation: u64) -> Result<Figures> {
        let resting = self.lineages.len() > 1
            && has_stalled(&self.lineages[0], &context.validation)
            && !generation.is_multiple_of(REST);
        let step = |lineage: &mut Lineage| lineage.step(context, training);
        let steps: Vec<Figures> =
            self.lineages[usize::from(resting)..].par_iter_mut().with_max_len(1).map(step).collect::<Result<_>>()?;
        let made = generation + 1;
        if made == 1 || made.is_multiple_of(MEETING) {
            self.front.offer(&self.candidates(), &context.validation)?;
        }
        if made.is_multiple_of(context.settings.era) && self.lineages.len() > 1 {
            self.judge(context, made)?;
        }
        let statistics = self.statistics.filter(|_| resting).or(steps[0].statistics).unwrap_or_default();
        self.statistics = Some(self.with_champion(statistics, context, training)?);
        Ok(Figures {
            evaluations: steps.iter().map(|step| step.evaluations).sum(),
            best_so_far: self.front.efficiency(context.node_price()),
            statistics: self.statistics,
            ..steps[0]
        })
    }

    fn with_champion(
        &mut self,
        statistics: Statistics,
        context: &Context,
        training: &TrainingSet,
    ) -> Result<Statistics> {
        let Some(champion) = self.front.champion(context.node_price()) else { return Ok(statistics) };
        let known =
            self.trained.take().filter(|(era, program, _)| *era == training.era && *program == champion.program);
        let evaluation = known.map_or_else(|| training.evaluate(&champion.program), |known| Ok(known.2))?;
        self.trained = Some((training.era, champion.program.clone(), evaluation));
        Ok(champion.as_champion_in(statistics, evaluation))
    }

    /// Ranks the lineages, and replaces each that is behind where the leader was at its age, or has stalled.
    fn judge(&mut self, context: &Context, generation: u64) -> Result<()> {
        for lineage in &mut self.lineages {
            let error = context.validation.evaluate(&lineage.best)?.charged(&lineage.best, context.node_price());
            lineage.early_errors.extend((lineage.climbs && lineage.early_errors.len() < EARLY_ERAS).then_some(error));
            lineage.late_errors.insert(0, error);
            lineage.late_errors.truncate(STALL + 1);
        }
        self.lineages.sort_by(|a, b| a.late_errors[0].total_cmp(&b.late_errors[0]));
        let challengers = self.candidates().split_off(1);
        self.adopt(&challengers);
        self.lineages[0].without_trail &= !has_stalled(&self.lineages[0], &context.validation);
        let pace = self.lineages[0].early_errors.clone();
        for (slot, lineage) in self.lineages.iter_mut().enumerate().skip(1) {
            let eras = lineage.early_errors.len();
            let is_behind =
                eras >= GRACE && pace.get(eras - 1).or(pace.last()).is_some_and(|&pace| lineage.late_errors[0] > pace);
            if is_behind || has_stalled(lineage, &context.validation) {
                *lineage = Lineage::new(context, &[self.number, generation, slot as u64], !lineage.without_trail);
            }
        }
        Ok(())
    }
}

fn has_stalled(lineage: &Lineage, set: &CaseSet) -> bool {
    let wanted =
        |then: f64| if set.has_own_fitness() { then - LEAST_OWN_GAIN * set.unit() } else { (1.0 - LEAST_GAIN) * then };
    lineage.late_errors.get(STALL).is_some_and(|&then| lineage.late_errors[0] > wanted(then))
}
