//! What an evolution records of each generation, beyond the figures of every search.

use serde::{Deserialize, Serialize};

/// The state of the leading population in one generation, and of the champion at its last check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Statistics {
    /// The mean size of the trees.
    pub mean_nodes: f64,
    /// The size of the largest.
    pub largest_nodes: usize,
    /// How many different trees there are.
    pub distinct_trees: usize,
    /// How many different lists of errors they have on the generation's cases, as a share of the population.
    pub behavioural_diversity: f64,
    /// The mean error of the trees on those cases.
    pub mean_error: f64,
    /// The error of the best tree on them.
    pub best_error: f64,
    /// The size of the champion.
    pub champion_nodes: usize,
    /// Its efficiency on all the training cases of the era. [`Sample::best_so_far`](super::Sample::best_so_far) is
    /// the same figure on the validation cases.
    pub champion_training_efficiency: f64,
    /// Its mean error on those training cases.
    pub champion_training_error: f64,
    /// Its mean error on the validation cases.
    pub champion_validation_error: f64,
    /// In the original recipe, the mean of Strom's score.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mean_score: Option<f64>,
    /// In the original recipe, the lowest score.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub best_score: Option<f64>,
    /// In a recipe that keeps an archive, its scores on the training cases.
    #[serde(flatten)]
    pub archive: ArchiveScores,
}

/// How good and how varied the programs of an [`Archive`](crate::Archive) are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ArchiveScores {
    /// For a Pareto front: the share of the box of its objectives' ranges that it dominates.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hypervolume: Option<f64>,
    /// For a grid: the share of its cells that have a program.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub coverage: Option<f64>,
    /// For a grid: the sum over its cells of the best program's quality, which is from 0 to 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub qd_score: Option<f64>,
}

impl ArchiveScores {
    /// Those that it has, each with its name in prose.
    pub(crate) fn named(self) -> impl Iterator<Item = (&'static str, f64)> {
        let all = [("hypervolume", self.hypervolume), ("coverage", self.coverage), ("QD score", self.qd_score)];
        all.into_iter().filter_map(|(name, score)| Some((name, score?)))
    }

    pub(crate) fn describe(self) -> String {
        self.named().map(|(name, score)| format!("{name} {score:.3}")).collect::<Vec<_>>().join(", ")
    }
}

impl Statistics {
    /// The name and value of each figure that it has.
    pub(crate) fn columns(&self) -> serde_json::Map<String, serde_json::Value> {
        if let Ok(serde_json::Value::Object(columns)) = serde_json::to_value(self) { columns } else { <_>::default() }
    }
}
