//! Tests between an experiment's variants, and between the levels of its factors.

use std::collections::BTreeMap;

use serde::Serialize;

use super::ranks;
use super::runs::{Run, median, sorted};
use super::variant::Variant;

/// Two variants' efficiencies, compared by rank.
#[derive(Serialize)]
pub(crate) struct PairTest {
    pub first: String,
    pub second: String,
    pub u: f64,
    pub p: f64,
    pub p_holm: f64,
    /// The chance that a run of the first beats a run of the second, ties counting half.
    pub a12: f64,
    #[serde(flatten)]
    pub paired: Paired,
}

/// Wilcoxon's signed-rank test, on the seeds that two variants or levels share.
#[derive(Serialize)]
#[expect(clippy::struct_field_names, reason = "the fields are named as the columns of `tests.csv`")]
pub(crate) struct Paired {
    pub shared_seeds: usize,
    /// The median of the first's efficiency minus the second's; `None` with no shared seed.
    pub median_difference: Option<f64>,
    pub w: f64,
    pub p_paired: f64,
    pub p_paired_holm: f64,
}

/// The medians of all the runs that have one value of a factor.
#[derive(Serialize)]
pub(crate) struct FactorLevel {
    pub factor: String,
    pub level: String,
    pub runs: usize,
    pub efficiency: f64,
    pub gap: Option<f64>,
    pub nodes: f64,
    /// The factor's first level, which the others are tested against.
    pub baseline: String,
    #[serde(flatten)]
    pub paired: Paired,
}

impl Paired {
    fn of(mut differences: Vec<f64>) -> Self {
        differences.sort_by(f64::total_cmp);
        let (w, p) = ranks::wilcoxon(&differences);
        let median_difference = (!differences.is_empty()).then(|| ranks::quantile(&differences, 0.5));
        Self { shared_seeds: differences.len(), median_difference, w, p_paired: p, p_paired_holm: p }
    }
}

/// `groups` has the runs of each variant.
pub(super) fn pair_tests(groups: &[Vec<&Run>]) -> Vec<PairTest> {
    let test = |first: &[&Run], second: &[&Run]| {
        let [ours, theirs] = [first, second].map(|runs| sorted(runs, |run| Some(run.efficiency)));
        let (u, p) = ranks::mann_whitney(&ours, &theirs);
        let by_seed: BTreeMap<u64, f64> = second.iter().map(|run| (run.seed, run.efficiency)).collect();
        let paired =
            Paired::of(first.iter().filter_map(|run| Some(run.efficiency - by_seed.get(&run.seed)?)).collect());
        let a12 = u / (first.len() * second.len()) as f64;
        PairTest { first: first[0].variant.clone(), second: second[0].variant.clone(), u, p, p_holm: p, a12, paired }
    };
    let pairs = (0..groups.len()).flat_map(|first| (first + 1..groups.len()).map(move |second| (first, second)));
    let mut tests: Vec<PairTest> = pairs.map(|(first, second)| test(&groups[first], &groups[second])).collect();
    ranks::holm(tests.iter_mut().map(|test| &mut test.p_holm));
    ranks::holm(tests.iter_mut().map(|test| &mut test.paired.p_paired_holm));
    tests
}

/// Each level of each factor. With one factor, its levels are the variants, so there are none.
pub(super) fn factor_levels(variants: &[Variant], runs: &[Run]) -> Vec<FactorLevel> {
    let levels_of: BTreeMap<&str, Vec<&str>> = variants
        .iter()
        .map(|variant| (variant.name.as_str(), variant.factors.iter().map(|(_, level)| level.as_str()).collect()))
        .collect();
    let by_cell: BTreeMap<(&[&str], u64), f64> =
        runs.iter().map(|run| ((&levels_of[&*run.variant][..], run.seed), run.efficiency)).collect();
    let (factors, mut all) = (&variants[0].factors, Vec::<FactorLevel>::new());
    for (number, (factor, baseline)) in factors.iter().enumerate().filter(|_| factors.len() > 1) {
        for level in variants.iter().map(|variant| &variant.factors[number].1) {
            let own: Vec<&Run> = runs.iter().filter(|run| levels_of[&*run.variant][number] == level).collect();
            if own.is_empty() || all.iter().any(|known| known.factor == *factor && known.level == *level) {
                continue;
            }
            // A run is set against the one that differs from it only in this factor, and a seed gives their mean.
            let mut by_seed = BTreeMap::<u64, Vec<f64>>::new();
            for run in own.iter().filter(|_| level != baseline) {
                let mut levels = levels_of[&*run.variant].clone();
                levels[number] = baseline;
                if let Some(other) = by_cell.get(&(&levels[..], run.seed)) {
                    by_seed.entry(run.seed).or_default().push(run.efficiency - other);
                }
            }
            all.push(FactorLevel {
                factor: factor.clone(),
                level: level.clone(),
                runs: own.len(),
                efficiency: median(&own, |run| Some(run.efficiency)).unwrap_or(0.0),
                gap: median(&own, |run| run.gap),
                nodes: median(&own, |run| Some(run.nodes as f64)).unwrap_or(0.0),
                baseline: baseline.clone(),
                paired: Paired::of(by_seed.values().map(|all| all.iter().sum::<f64>() / all.len() as f64).collect()),
            });
        }
    }
    ranks::holm(
        all.iter_mut().filter(|level| level.level != level.baseline).map(|level| &mut level.paired.p_paired_holm),
    );
    all
}
