//! Choosing parents. Errors and costs are always to be minimised.

use rand::RngExt;

use crate::seed::{Random, pick};

/// The best of `size` members drawn at random, in a population that is sorted best first.
pub(crate) fn tournament(members: usize, size: usize, random: &mut Random) -> usize {
    (0..size).map(|_| random.random_range(0..members)).min().unwrap_or(0)
}

/// Picks members with chances in proportion to 1 / cost.
pub(crate) struct Roulette {
    bounds: Vec<f64>,
}

impl Roulette {
    /// There must be a member, and every cost must be above 0.
    pub fn new(costs: impl Iterator<Item = u64>) -> Self {
        let add = |total: &mut f64, cost: u64| {
            *total += 1.0 / cost as f64;
            Some(*total)
        };
        Self { bounds: costs.scan(0.0, add).collect() }
    }

    pub fn spin(&self, random: &mut Random) -> usize {
        let last = self.bounds.len() - 1;
        let ball = random.random::<f64>() * self.bounds[last];
        self.bounds.partition_point(|&bound| bound <= ball).min(last)
    }
}

/// ε-lexicase selection: cases are taken in a random order, and each keeps only the members within
/// ε of the best that are left. It keeps specialists alive that an average would lose.
pub(crate) struct Lexicase {
    /// One member for each distinct row of errors, so that a crowd of clones costs no time.
    members: Vec<usize>,
    /// For each case, the errors of `members`.
    errors: Vec<Vec<f64>>,
    /// For each case, the places in `members` that pass it when it comes first.
    leaders: Vec<Vec<u32>>,
    epsilon: f64,
}

impl Lexicase {
    /// `rows` has each member's errors. Of equal rows, only the first can be selected.
    pub fn new(rows: &[&[f64]], epsilon: f64) -> Self {
        let mut seen = rustc_hash::FxHashSet::default();
        let is_new =
            |&member: &usize| seen.insert(rows[member].iter().map(|error| error.to_bits()).collect::<Vec<_>>());
        let members: Vec<usize> = (0..rows.len()).filter(is_new).collect();
        let errors: Vec<Vec<f64>> =
            (0..rows[0].len()).map(|case| members.iter().map(|&member| rows[member][case]).collect()).collect();
        let leaders_of = |errors: &Vec<f64>| {
            let mut left = (0..members.len() as u32).collect();
            keep_best(&mut left, errors, epsilon);
            left
        };
        let leaders = errors.iter().map(leaders_of).collect();
        Self { members, errors, leaders, epsilon }
    }

    pub fn select(&self, random: &mut Random) -> usize {
        let mut cases: Vec<usize> = (0..self.errors.len()).collect();
        let mut next_case = || (!cases.is_empty()).then(|| cases.swap_remove(random.random_range(0..cases.len())));
        let mut left = next_case().map_or_else(|| vec![0], |case| self.leaders[case].clone());
        while left.len() > 1
            && let Some(case) = next_case()
        {
            keep_best(&mut left, &self.errors[case], self.epsilon);
        }
        self.members[*pick(&left, random) as usize]
    }
}

fn keep_best(left: &mut Vec<u32>, errors: &[f64], epsilon: f64) {
    let best = left.iter().map(|&place| errors[place as usize]).fold(f64::INFINITY, f64::min);
    left.retain(|&place| errors[place as usize] <= best + epsilon);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seed::{self, Purpose};

    /// How often each member is selected, in a thousand.
    fn selections<const MEMBERS: usize>(rows: [&[f64]; MEMBERS], epsilon: f64) -> [usize; MEMBERS] {
        let (lexicase, random) = (Lexicase::new(&rows, epsilon), &mut seed::stream(1, Purpose::Test, &[]));
        let mut counts = [0; MEMBERS];
        (0..1000).for_each(|_| counts[lexicase.select(random)] += 1);
        counts
    }

    #[test]
    fn lexicase_takes_specialists_over_the_best_mean_and_never_a_clone() {
        let [first, second, average, clone] = selections([&[0.0, 9.0], &[9.0, 0.0], &[1.0, 1.0], &[0.0, 9.0]], 0.1);
        assert!(first > 440 && second > 440, "{first} {second}");
        assert_eq!([average, clone], [0, 0]);
    }

    #[test]
    fn lexicase_lets_the_next_case_decide_between_errors_within_epsilon() {
        let rows: [&[f64]; 2] = [&[0.0, 5.0], &[0.05, 0.0]];
        assert_eq!(selections(rows, 0.1), [0, 1000]);
        assert!(selections(rows, 0.01)[0] > 440);
    }
}
