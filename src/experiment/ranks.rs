//! Statistics that assume no distribution, as `SciPy` computes them. Samples are sorted and not empty.

use rustc_hash::FxHashSet;
use statrs::distribution::{Binomial, ContinuousCDF, DiscreteCDF, Normal};
use statrs::stats_tests::Alternative;
use statrs::stats_tests::mannwhitneyu::{MannWhitneyUMethod, mannwhitneyu};

/// Interpolates between neighbours.
pub(super) fn quantile(sample: &[f64], share: f64) -> f64 {
    let place = share * (sample.len() - 1) as f64;
    let (below, above) = (sample[place.floor() as usize], sample[place.ceil() as usize]);
    below + (above - below) * place.fract()
}

/// The two values between which the true median lies with a chance of at least 95%. It takes six.
pub(super) fn median_interval(sample: &[f64]) -> Option<[f64; 2]> {
    let coin = Binomial::new(0.5, sample.len() as u64).ok()?;
    let outside = (0..sample.len()).take_while(|&count| coin.cdf(count as u64) <= 0.025).last()?;
    Some([sample[outside], sample[sample.len() - 1 - outside]])
}

/// The first sample's U, and the two-sided p. That is exact where a sample has at most eight values and
/// none is tied; otherwise it is the normal approximation, corrected for ties and for continuity.
pub(super) fn mann_whitney(first: &[f64], second: &[f64]) -> (f64, f64) {
    let method = MannWhitneyUMethod::AsymptoticInclContinuityCorrection;
    let (u, p) = mannwhitneyu(first, second, method, Alternative::TwoSided).expect("the samples are numbers");
    let all = [first, second].concat();
    let (small, large) = (first.len().min(second.len()), first.len().max(second.len()));
    if small > 8 || all.iter().map(|value| value.to_bits()).collect::<FxHashSet<_>>().len() < all.len() {
        // Samples that are all one value have no spread, and so no p.
        return (u, if p.is_nan() { 1.0 } else { p });
    }
    // The exact test of `statrs` lists every choice of ranks, and 8 seeds beside 100 have 350 billion.
    let ways = orderings(small, large);
    let tail: i128 = ways[..=u.min((small * large) as f64 - u) as usize].iter().sum();
    (u, (2.0 * tail as f64 / ways.iter().sum::<i128>() as f64).min(1.0))
}

/// How many orderings of two samples give each U: the coefficients of a Gaussian binomial.
fn orderings(small: usize, large: usize) -> Vec<i128> {
    let mut ways = vec![0; small * large + 1];
    ways[0] = 1;
    for step in 1..=small {
        (large + step..ways.len()).rev().for_each(|u| ways[u] -= ways[u - large - step]);
        (step..ways.len()).for_each(|u| ways[u] += ways[u - step]);
    }
    ways
}

/// Wilcoxon's signed-rank test on paired differences, which may be none: the smaller sum of ranks, and the two-sided p.
/// Zeros are left out. It is exact for up to 50 differences, and otherwise the normal approximation, corrected for ties.
pub(super) fn wilcoxon(differences: &[f64]) -> (f64, f64) {
    let mut by_size: Vec<f64> = differences.iter().copied().filter(|&difference| difference != 0.0).collect();
    by_size.sort_by(|a, b| a.abs().total_cmp(&b.abs()));
    // Ranks are doubled, so that those of ties are whole.
    let mut ranks = Vec::new();
    for tie in by_size.chunk_by(|a, b| a.abs().total_cmp(&b.abs()).is_eq()) {
        ranks.resize(ranks.len() + tie.len(), 2 * ranks.len() + tie.len() + 1);
    }
    let total: usize = ranks.iter().sum();
    let above: usize = ranks.iter().zip(&by_size).filter(|pair| *pair.1 > 0.0).map(|pair| pair.0).sum();
    let smaller = above.min(total - above);
    let tail = if ranks.len() <= 50 {
        // The chance of each sum, when every sign is the toss of a coin.
        let mut chances = vec![0.0; smaller + 1];
        chances[0] = 1.0;
        for &rank in &ranks {
            for sum in (0..=smaller).rev() {
                chances[sum] = f64::midpoint(chances[sum], sum.checked_sub(rank).map_or(0.0, |rest| chances[rest]));
            }
        }
        chances.iter().sum()
    } else {
        let spread = (ranks.iter().map(|rank| (rank * rank) as f64).sum::<f64>() / 4.0).sqrt();
        Normal::standard().sf((total as f64 / 2.0 - smaller as f64) / spread)
    };
    (smaller as f64 / 2.0, (2.0 * tail).min(1.0))
}

/// Corrects each p for making all of these tests, by Holm's method.
pub(super) fn holm<'a>(tests: impl Iterator<Item = &'a mut f64>) {
    let mut tests: Vec<_> = tests.collect();
    tests.sort_by(|a, b| a.total_cmp(b));
    let mut highest = 0.0_f64;
    for (left, p) in (1..=tests.len()).rev().zip(tests) {
        highest = highest.max(*p * left as f64).min(1.0);
        *p = highest;
    }
}

/// The expected values are from `scipy.stats`: `mannwhitneyu`, `wilcoxon`, and `quantile_test` for the intervals.
#[cfg(test)]
mod tests {
    use super::*;

    /// `count` values from `first` in steps of `step`, each `repeats` times.
    fn ramp(first: f64, step: f64, count: u32, repeats: u32) -> Vec<f64> {
        (0..count).map(|place| first + step * f64::from(place / repeats)).collect()
    }

    fn assert_near(found: &[f64], expected: &[f64]) {
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= 1e-9 * b), "{found:?} is not {expected:?}");
    }

    #[test]
    fn mann_whitney_equals_scipys_with_and_without_ties() {
        for (first, second, expected) in [
            (ramp(1.0, 1.0, 5, 1), ramp(2.5, 1.0, 6, 1), [6.0, 1.255_411_255_411e-1]),
            (ramp(1.0, 1.0, 8, 1), ramp(4.25, 0.5, 20, 1), [20.0, 1.350_662_220_227e-3]),
            (ramp(1.0, 1.0, 12, 1), ramp(4.5, 1.0, 15, 1), [36.0, 9.040_133_006_019e-3]),
            (ramp(1.0, 1.0, 6, 2), ramp(2.0, 1.0, 7, 3), [12.0, 1.973_801_337_604e-1]),
            (ramp(1.0, 0.5, 30, 4), ramp(2.0, 0.5, 30, 3), [183.0, 7.539_947_436_760e-5]),
            (ramp(1.0, 1.0, 3, 1), ramp(10.0, 1.0, 4, 1), [0.0, 5.714_285_714_286e-2]),
            (ramp(1.0, 0.0, 3, 1), ramp(1.0, 0.0, 4, 1), [6.0, 1.0]),
        ] {
            assert_near(&<[f64; 2]>::from(mann_whitney(&first, &second)), &expected);
        }
    }

    #[test]
    fn wilcoxon_equals_scipys_with_and_without_ties() {
        for (differences, expected) in [
            (ramp(1.0, 1.0, 6, 1), [0.0, 3.125_000_000_000e-2]),
            (ramp(-2.25, 1.0, 10, 1), [9.0, 6.445_312_500_000e-2]),
            (ramp(-2.0, 1.0, 12, 2), [18.0, 3.593_750_000_000e-1]),
            (ramp(-10.25, 1.0, 30, 1), [121.0, 2.084_985_189_140e-2]),
            (ramp(-12.0, 1.0, 70, 2), [588.0, 3.493_699_325_465e-4]),
        ] {
            assert_near(&<[f64; 2]>::from(wilcoxon(&differences)), &expected);
        }
        assert_eq!(wilcoxon(&[0.0, 0.0]), (0.0, 1.0));
    }

    #[test]
    fn medians_and_their_intervals_equal_scipys() {
        assert_eq!(median_interval(&ramp(1.0, 1.0, 5, 1)), None);
        for (count, expected) in [(6, [1.0, 6.0]), (10, [2.0, 9.0]), (30, [10.0, 21.0]), (101, [41.0, 61.0])] {
            assert_near(&median_interval(&ramp(1.0, 1.0, count, 1)).unwrap(), &expected);
        }
        assert_near(&[0.25, 0.5].map(|share| quantile(&[1.0, 2.0, 4.0, 8.0], share)), &[1.75, 3.0]);
    }

    #[test]
    fn holm_steps_down_and_never_reorders() {
        let mut p = [0.04, 0.01, 0.03, 0.6, 0.7];
        holm(p.iter_mut());
        assert_near(&p, &[0.12, 0.05, 0.12, 1.0, 1.0]);
    }
}
