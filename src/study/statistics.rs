//! 95% intervals.

use std::cell::Cell;

use statrs::distribution::{ContinuousCDF, StudentsT};

const NORMAL_95: f64 = 1.959_963_984_540_054;

/// The mean, and Student's interval for it. One value has no interval.
pub(super) fn mean(values: impl Iterator<Item = f64> + Clone) -> (f64, Option<[f64; 2]>) {
    let count = values.clone().count() as f64;
    let mean = values.clone().fold(0.0, |sum, value| sum + value) / count.max(1.0);
    let variance = values.map(|value| (value - mean) * (value - mean)).sum::<f64>() / (count - 1.0);
    let reach = student_95(count - 1.0).map(|errors| errors * (variance / count).sqrt());
    (mean, reach.map(|reach| [mean - reach, mean + reach]))
}

/// It takes a search to find, and a comparison asks for the same one thousands of times.
fn student_95(freedom: f64) -> Option<f64> {
    thread_local! {
        static LAST: Cell<(u64, Option<f64>)> = const { Cell::new((0, None)) };
    }
    if LAST.get().0 != freedom.to_bits() {
        LAST.set((freedom.to_bits(), StudentsT::new(0.0, 1.0, freedom).ok().map(|t| t.inverse_cdf(0.975))));
    }
    LAST.get().1
}

/// Wilson's interval for a share, which stays honest at 0% and 100%.
/// The count is made of `samples` that are independent.
pub(crate) fn share_of_samples(hits: usize, count: usize, samples: usize) -> [f64; 2] {
    let hits = hits as f64 * (samples as f64 / count.max(1) as f64);
    let count = samples as f64;
    let z2 = NORMAL_95 * NORMAL_95;
    let centre = (hits + z2 / 2.0) / (count + z2);
    let reach = NORMAL_95 * (hits * (count - hits) / count.max(1.0) + z2 / 4.0).sqrt() / (count + z2);
    [(centre - reach).max(0.0), (centre + reach).min(1.0)]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_near(found: [f64; 2], expected: [f64; 2]) {
        assert!((found[0] - expected[0]).abs() + (found[1] - expected[1]).abs() < 1e-4, "{found:?}");
    }

    #[test]
    fn the_interval_of_a_mean_is_students() {
        // t(0.975, 4) = 2.77645, and the standard error is √0.5.
        assert_near(mean([1.0, 2.0, 3.0, 4.0, 5.0].into_iter()).1.unwrap(), [1.03676, 4.96324]);
        assert_eq!(mean([0.5].into_iter()), (0.5, None));
        assert_eq!(mean([].into_iter()), (0.0, None));
    }

    #[test]
    fn the_interval_of_a_share_is_wilsons() {
        assert_near(share_of_samples(81, 263, 263), [0.25529, 0.36621]);
        assert_near(share_of_samples(20, 20, 20), [0.83887, 1.0]);
    }
}
