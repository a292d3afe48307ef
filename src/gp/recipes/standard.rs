//! The standard recipe: lineages side by side, where those that fall behind make way for new ones.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::lineage::{Lineage, MEETING};
use crate::gp::context::Context;
use crate::gp::evaluation::TrainingSet;
use crate::gp::front::Front;
use crate::program::Program;
use crate::search::Figures;

/// The eras of a lineage's life whose errors are kept, to judge younger ones by.
const EARLY_ERAS: usize = 64;
/// A lineage is not judged until it has climbed for this many eras.
const GRACE: usize = 2;
/// A lineage has stalled when its error fell by less than this share over this many eras.
const LEAST_GAIN: f64 = 0.005;
const STALL: usize = 4;
/// A leader that has stalled makes only one generation in this many, which leaves the time to its rivals.
const REST: u64 = 4;

/// All that one generation hands to the next.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::gp) struct Island {
    number: u64,
    /// The leader first.
    lineages: Vec<Lineage>,
    pub front: Front,
}

impl Island {
    /// Random trees; and in the first lineage, the programs to go on from.
    pub fn new(context: &Context, number: u64, given: &[Program]) -> Self {
        let mut lineages: Vec<Lineage> = (0..context.settings.lineages as u64)
            .map(|slot| Lineage::new(context, &[number, 0, slot], slot % 2 == 1))
            .collect();
        let mut front = Front::default();
        front.offer(given, &context.validation);
        if let Some(best) = front.champion(context.node_price()) {
            lineages[0].adopt(given);
            (lineages[0].best, lineages[0].climbs) = (best.program.clone(), context.settings.children > 0);
        }
        Self { number, lineages, front }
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

    pub fn step(&mut self, context: &Context, training: &TrainingSet, generation: u64) -> Figures {
        let resting = self.lineages.len() > 1 && has_stalled(&self.lineages[0]) && !generation.is_multiple_of(REST);
        let step = |lineage: &mut Lineage| lineage.step(context, training);
        let steps: Vec<_> = self.lineages[usize::from(resting)..].par_iter_mut().with_max_len(1).map(step).collect();
        let made = generation + 1;
        if made == 1 || made.is_multiple_of(MEETING) {
            self.front.offer(&self.candidates(), &context.validation);
        }
        if made.is_multiple_of(context.settings.era) && self.lineages.len() > 1 {
            self.judge(context, made);
        }
        let leaders = &steps[0].0;
        Figures {
            evaluations: steps.iter().map(|step| step.1).sum(),
            mean: leaders.iter().map(|member| member.efficiency).sum::<f64>() / leaders.len() as f64,
            best: leaders[0].efficiency,
            best_so_far: self.front.efficiency(context.node_price()),
        }
    }

    /// Ranks the lineages, and replaces each that is behind where the leader was at its age, or has stalled.
    fn judge(&mut self, context: &Context, generation: u64) {
        for lineage in &mut self.lineages {
            let error =
                context.validation.evaluate(&lineage.best).error + context.node_price() * lineage.best.size() as f64;
            lineage.early_errors.extend((lineage.climbs && lineage.early_errors.len() < EARLY_ERAS).then_some(error));
            lineage.late_errors.insert(0, error);
            lineage.late_errors.truncate(STALL + 1);
        }
        self.lineages.sort_by(|a, b| a.late_errors[0].total_cmp(&b.late_errors[0]));
        let challengers = self.candidates().split_off(1);
        self.adopt(&challengers);
        self.lineages[0].without_trail &= !has_stalled(&self.lineages[0]);
        let pace = self.lineages[0].early_errors.clone();
        for (slot, lineage) in self.lineages.iter_mut().enumerate().skip(1) {
            let eras = lineage.early_errors.len();
            let is_behind =
                eras >= GRACE && pace.get(eras - 1).or(pace.last()).is_some_and(|&pace| lineage.late_errors[0] > pace);
            if is_behind || has_stalled(lineage) {
                *lineage = Lineage::new(context, &[self.number, generation, slot as u64], !lineage.without_trail);
            }
        }
    }
}

fn has_stalled(lineage: &Lineage) -> bool {
    lineage.late_errors.get(STALL).is_some_and(|then| lineage.late_errors[0] > (1.0 - LEAST_GAIN) * then)
}
