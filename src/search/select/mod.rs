//! Choosing parents. Errors and costs are always to be minimised.

mod ranking;

use rand::RngExt;
use rayon::prelude::*;

use self::ranking::Ranking;
use crate::seed::{Random, pick};

/// With fewer different rows than this, ranking them takes longer than it saves.
const RANKED_ROWS: usize = 1000;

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
#[derive(Clone, Debug)]
pub(crate) struct Lexicase {
    /// The members that have each distinct row of errors. A row is judged once, so that clones cost no time.
    alike: Vec<Vec<usize>>,
    /// For each case, the errors of those rows.
    errors: Vec<Vec<f64>>,
    /// For each case, the rows that pass it when it comes first.
    leaders: Vec<Vec<u32>>,
    /// For each case, if there are many rows.
    rankings: Vec<Ranking>,
    epsilon: f64,
}

impl Lexicase {
    /// `rows` has each member's errors.
    pub fn new(rows: &[&[f64]], epsilon: f64) -> Self {
        let (mut places, mut alike) = (rustc_hash::FxHashMap::default(), Vec::<Vec<usize>>::new());
        for (member, row) in rows.iter().enumerate() {
            let place =
                *places.entry(row.iter().map(|error| error.to_bits()).collect::<Vec<_>>()).or_insert(alike.len());
            alike.resize_with(alike.len().max(place + 1), Vec::new);
            alike[place].push(member);
        }
        let members: Vec<usize> = alike.iter().map(|members| members[0]).collect();
        let errors: Vec<Vec<f64>> =
            (0..rows[0].len()).map(|case| members.iter().map(|&member| rows[member][case]).collect()).collect();
        let leaders_of = |errors: &Vec<f64>| {
            let mut left = (0..members.len() as u32).collect();
            keep_best(&mut left, errors, epsilon);
            left
        };
        let leaders = errors.iter().map(leaders_of).collect();
        let ranked = if members.len() > RANKED_ROWS { &errors[..] } else { &[] };
        let rankings = ranked.par_iter().map(|errors| Ranking::new(errors)).collect();
        Self { alike, errors, leaders, rankings, epsilon }
    }

    /// The number of different rows.
    pub fn behaviours(&self) -> usize {
        self.alike.len()
    }

    /// Of equal rows, only the first can be selected.
    pub fn select(&self, random: &mut Random) -> usize {
        self.alike[*pick(&self.survivors(random), random) as usize][0]
    }

    /// As published: every member that passes all the cases is as likely.
    pub fn select_any(&self, random: &mut Random) -> usize {
        let survivors = self.survivors(random);
        let mut members = survivors.iter().flat_map(|&place| &self.alike[place as usize]);
        let drawn =
            random.random_range(0..survivors.iter().map(|&place| self.alike[place as usize].len()).sum::<usize>());
        members.nth(drawn).copied().unwrap_or(0)
    }

    fn survivors(&self, random: &mut Random) -> Vec<u32> {
        let mut cases: Vec<usize> = (0..self.errors.len()).collect();
        let mut next_case = || (!cases.is_empty()).then(|| cases.swap_remove(random.random_range(0..cases.len())));
        let mut left = if let Some(any) = self.rankings.first() {
            let mut set = any.all_rows();
            while ranking::count(&set) > set.len() / 2
                && let Some(case) = next_case()
            {
                self.rankings[case].keep_best(&mut set, self.epsilon);
            }
            ranking::rows(&set)
        } else {
            next_case().map_or_else(|| vec![0], |case| self.leaders[case].clone())
        };
        while left.len() > 1
            && let Some(case) = next_case()
        {
            keep_best(&mut left, &self.errors[case], self.epsilon);
        }
        left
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
    fn published_lexicase_gives_clones_equal_chances() {
        let lexicase = Lexicase::new(&[&[0.0], &[9.0], &[0.0]], 0.1);
        let random = &mut seed::stream(1, Purpose::Test, &[]);
        let mut counts = [0; 3];
        (0..1000).for_each(|_| counts[lexicase.select_any(random)] += 1);
        assert!(counts[0] > 440 && counts[1] == 0 && counts[2] > 440, "{counts:?}");
    }

    #[test]
    fn lexicase_lets_the_next_case_decide_between_errors_within_epsilon() {
        let rows: [&[f64]; 2] = [&[0.0, 5.0], &[0.05, 0.0]];
        assert_eq!(selections(rows, 0.1), [0, 1000]);
        assert!(selections(rows, 0.01)[0] > 440);
    }
}
