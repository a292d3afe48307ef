//! How the fast evaluator holds the answers: as seven groups of five bits.
//!
//! The first three groups depend on the map alone, and are worked out beforehand as 16 bits for each
//! cell and heading. The kernel works out the rest as it goes.

use crate::map::{Cell, Map};
use crate::program::Question as Q;

pub(super) const GROUPS: usize = 7;

/// Group 0: the distance to a wall ahead (three bits) and to water (two), each counted down from the
/// furthest that can be seen, so that 0 is none in sight.
const WALL_NEXT: u16 = 5;
const WATER_NEXT: u16 = 3 << 3;
/// Group 1: the price of the cell ahead (four bits), with 0 for a wall and 11 for an enemy; and steeper.
pub(super) const PRICE_AHEAD: i32 = 5;
const ENEMY: u16 = 11;

/// The group that answers a question, and the values of that group for which the answer is yes.
pub(super) fn encoding(question: Q) -> (usize, u32) {
    const fn bit(number: usize) -> u32 {
        [0xaaaa_aaaa, 0xcccc_cccc, 0xf0f0_f0f0, 0xff00_ff00, 0xffff_0000][number]
    }
    let values = |yes: &dyn Fn(u16) -> bool| (0..32).filter(|&value| yes(value)).map(|value| 1 << value).sum();
    let wall_within = |cells: u16| (0, values(&|value| (value & 7) + cells > WALL_NEXT));
    let water_within = |cells: u16| (0, values(&|value| (value >> 3) + cells > WATER_NEXT >> 3));
    match question {
        Q::BlockedAhead1 => wall_within(1),
        Q::BlockedAhead2 => wall_within(2),
        Q::BlockedAhead3 => wall_within(3),
        Q::BlockedAhead4 => wall_within(4),
        Q::BlockedAhead5 => wall_within(5),
        Q::WaterAhead1 => water_within(1),
        Q::WaterAhead2 => water_within(2),
        Q::WaterAhead3 => water_within(3),
        Q::EnemyAhead => (1, values(&|value| value & 15 == ENEMY)),
        Q::RoughAhead => (1, values(&|value| value & 15 > 5)),
        Q::SteeperAhead => (1, bit(4)),
        Q::LessSteepAhead => (2, bit(0)),
        Q::BlockedLeft => (2, bit(1)),
        Q::BlockedRight => (2, bit(2)),
        Q::CheaperLeft => (2, bit(3)),
        Q::CheaperRight => (2, bit(4)),
        Q::GoalAhead => (3, bit(0)),
        Q::GoalRight => (3, bit(1)),
        Q::GoalBehind => (3, bit(2)),
        Q::GoalLeft => (3, bit(3)),
        Q::GoalMostlyAhead => (3, bit(4)),
        Q::RecordAhead => (4, bit(0)),
        Q::AtRecord => (4, bit(1)),
        Q::FlagA => (4, bit(2)),
        Q::FlagB => (4, bit(3)),
        Q::VisitedLeft => (5, bit(0)),
        Q::VisitedAhead => (5, bit(1)),
        Q::VisitedRight => (5, bit(2)),
        Q::FreshestLeft => (6, bit(0)),
        Q::FreshestAhead => (6, bit(1)),
        Q::FreshestRight => (6, bit(2)),
    }
}

/// Fills `words` with two words for each padded cell: east and south, then west and north.
pub(super) fn precompute(map: &Map, words: &mut [[i32; 2]]) {
    /// A wall is dearer than any ground, and 0 in four bits.
    const WALL: u16 = 16;
    let (cells, stride) = (map.padded(), map.stride());
    let prices: Vec<u16> = cells.iter().map(|cell| cell.price().map_or(WALL, |price| price as u16)).collect();
    let kinds: Vec<u16> = cells
        .iter()
        .zip(&prices)
        .map(|(&cell, &price)| if cell == Cell::ENEMY { ENEMY } else { price % WALL })
        .collect();
    let (first, count) = (stride + 1, cells.len() - 2 * (stride + 1));
    let mut plane = vec![0; cells.len()];
    for heading in 0..4 {
        let [ahead, right, _, left] = [0, 1, 2, 3].map(|quarters| map.around(first)[(heading + quarters) % 4]);
        // What a cell sees ahead, its neighbour sees one nearer; so sweep against the heading.
        let mut look = |cell: usize| {
            let beyond: u16 = plane[ahead + cell];
            let (wall, water) = ((beyond & 7).saturating_sub(1), (beyond & WATER_NEXT).saturating_sub(8));
            let water = if cells[ahead + cell] == Cell::WATER { WATER_NEXT } else { water };
            plane[first + cell] = if prices[ahead + cell] == WALL { WALL_NEXT } else { wall | water };
        };
        if ahead > first {
            (0..count).rev().for_each(&mut look);
        } else {
            (0..count).for_each(&mut look);
        }

        let [here, ahead_price, right, left] = [first, ahead, right, left].map(|from| &prices[from..][..count]);
        let (sight, kind, words) = (&plane[first..][..count], &kinds[ahead..][..count], &mut words[first..][..count]);
        for cell in 0..count {
            let (here, ahead, right, left) = (here[cell], ahead_price[cell], right[cell], left[cell]);
            let answers = [ahead % WALL > here, ahead < here, left == WALL, right == WALL, left < ahead, right < ahead];
            let answers = answers.into_iter().rfold(0, |bits, answer| bits << 1 | u16::from(answer));
            let word = sight[cell] | kind[cell] << PRICE_AHEAD | answers << (PRICE_AHEAD + 4);
            words[cell][heading / 2] |= i32::from(word) << (16 * (heading % 2));
        }
    }
}
