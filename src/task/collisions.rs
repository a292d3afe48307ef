//! Moving all at once, by the rules that POGEMA calls soft collisions.

use rustc_hash::FxHashMap;

use crate::map::Position;

/// Where each agent ends, given where it is and where it wishes to be. Two may not swap cells, and of several that
/// want one cell the first gets it. One may follow another, but nobody enters the cell of one that stays.
pub(super) fn settled(from: &[Position], mut to: Vec<Position>) -> Vec<Position> {
    let mut winners = FxHashMap::default();
    for (agent, &wish) in to.iter().enumerate().filter(|&(agent, &wish)| wish != from[agent]) {
        winners.entry(wish).or_insert(agent);
    }
    let stays = |&agent: &usize| {
        let swaps = winners.get(&from[agent]).is_some_and(|&other| from[other] == to[agent]);
        to[agent] == from[agent] || winners[&to[agent]] != agent || swaps
    };
    let mut staying: Vec<usize> = (0..from.len()).filter(stays).collect();
    while let Some(agent) = staying.pop() {
        to[agent] = from[agent];
        staying.extend(winners.remove(&from[agent]));
    }
    to
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_queue_moves_up_unless_its_head_stays_and_two_cannot_swap() {
        let row = |xs: [i32; 3]| xs.map(|x| Position::new(x, 0)).to_vec();
        for (wishes, ends) in
            [([1, 2, 3], [1, 2, 3]), ([1, 2, 2], [0, 1, 2]), ([1, 0, 3], [0, 1, 3]), ([1, 2, 1], [0, 1, 2])]
        {
            assert_eq!(settled(&row([0, 1, 2]), row(wishes)), row(ends));
        }
        assert_eq!(settled(&row([2, 0, 5]), row([1, 1, 5])), row([1, 0, 5]));
    }

    #[test]
    #[ignore = "needs Python with pogema, in target/pogema"]
    fn every_step_ends_as_it_does_in_pogema() {
        let mut python = std::process::Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/target/pogema/bin/python"));
        let printed =
            python.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/drivers/pogema_steps.py")).output().unwrap();
        let steps: Vec<[Vec<Position>; 3]> = serde_json::from_slice(&printed.stdout).unwrap();
        assert!(steps.len() > 3000);
        for [from, wishes, ends] in steps {
            assert_eq!(settled(&from, wishes), ends, "{from:?}");
        }
    }
}
