//! One step of lexicase selection on a set of rows that is held as bits.
//!
//! Every parent is chosen by going through the rows that are left, so plain lexicase takes time as the square of the
//! population. While many are left, this goes through 64 at once.

/// The sets that each case keeps ready.
const STORED: usize = 64;

/// The rows in the order of their errors on one case.
#[derive(Clone, Debug)]
pub(super) struct Ranking {
    order: Vec<(f64, u32)>,
    /// The sets of the best 0, `step`, 2 × `step`... rows, up to all of them.
    best: Vec<Vec<u64>>,
    step: usize,
}

impl Ranking {
    pub fn new(errors: &[f64]) -> Self {
        let mut order: Vec<(f64, u32)> = errors.iter().copied().zip(0..).collect();
        order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let (step, mut set) = (order.len().div_ceil(STORED), vec![0; order.len().div_ceil(64)]);
        let mut best = vec![set.clone()];
        for rows in order.chunks(step) {
            for &(_, row) in rows {
                set[row as usize / 64] |= 1 << (row % 64);
            }
            best.push(set.clone());
        }
        Self { order, best, step }
    }

    pub fn all_rows(&self) -> Vec<u64> {
        self.best[self.best.len() - 1].clone()
    }

    /// Keeps the rows within `epsilon` of the best of them. There must be one.
    pub fn keep_best(&self, left: &mut [u64], epsilon: f64) {
        let best = self.order.iter().find(|&&(_, row)| left[row as usize / 64] >> (row % 64) & 1 == 1);
        let limit = best.map_or(f64::INFINITY, |best| best.0) + epsilon;
        let passing = self.order.partition_point(|&(error, _)| error <= limit);
        let stored = passing.div_ceil(self.step);
        left.iter_mut().zip(&self.best[stored]).for_each(|(left, best)| *left &= best);
        for &(_, row) in &self.order[passing..self.order.len().min(stored * self.step)] {
            left[row as usize / 64] &= !(1 << (row % 64));
        }
    }
}

pub(super) fn count(set: &[u64]) -> usize {
    set.iter().map(|bits| bits.count_ones() as usize).sum()
}

/// In rising order.
pub(super) fn rows(set: &[u64]) -> Vec<u32> {
    let mut rows = Vec::new();
    for (mut bits, first) in set.iter().copied().zip((0..).step_by(64)) {
        while bits != 0 {
            rows.push(first + bits.trailing_zeros());
            bits &= bits - 1;
        }
    }
    rows
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::seed::Stream;

    #[test]
    fn sets_of_bits_keep_the_same_rows_as_lists() {
        let Stream(random) = &mut Stream::new(1);
        for size in [1, 63, 64, 65, 700, 4096] {
            let (mut list, mut set): (Vec<u32>, _) = ((0..size).collect(), None);
            for _ in 0..12 {
                let errors: Vec<f64> = (0..size).map(|_| f64::from(random.random_range(0..12)) / 80.0).collect();
                let ranking = Ranking::new(&errors);
                let set = set.get_or_insert_with(|| ranking.all_rows());
                ranking.keep_best(set, 0.1);
                super::super::keep_best(&mut list, &errors, 0.1);
                assert_eq!((rows(set), count(set)), (list.clone(), list.len()));
            }
        }
    }
}
