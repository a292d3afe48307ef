//! A* under fog: the strongest rival that knows no more than it has seen.
//!
//! It always takes a step of a cheapest route over what it believes: seen cells as they are, and the
//! others as open ground with an ordinary penalty. Ties go to the step nearest the goal in a straight
//! line. It knows the size of the map.
//!
//! Planning afresh after every surprise would take minutes on a large map, so this is D* Lite (Koenig
//! and Likhachev, 2002): it searches from the goal, and repairs only what a surprise changes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::walker::View;
use crate::map::{Cell, Heading, Map, Position, Size};
use crate::walk::Outcome;

const FAR: u32 = u32::MAX / 2;

pub(super) struct Fog {
    /// Only for its geometry and its border.
    blank: Map,
    /// What the walker believes that entering each cell costs; `FAR` for a wall.
    prices: Vec<u32>,
    /// Each cell's cost to the goal as last settled, and as its neighbours now offer it.
    settled: Vec<u32>,
    offered: Vec<u32>,
    /// Cells whose two costs differ. Entries that have gone stale are skipped when they come up.
    queue: BinaryHeap<Reverse<(Key, u32)>>,
    /// How far the walker has come, which keeps old keys comparable with new ones.
    moved: u64,
    position: Position,
    goal: usize,
}

type Key = (u64, u32);

impl Fog {
    pub fn new(size: Size, start: Position, goal: Position, unseen: Cell) -> Self {
        let blank = Map::of_size(size, |_| unseen);
        let prices: Vec<u32> = blank.padded().iter().map(|cell| cell.price().unwrap_or(FAR)).collect();
        // With nothing seen, the cost to the goal is known without a search.
        let cost = |(index, &price): (usize, &u32)| {
            if price == FAR { FAR } else { price * blank.position(index).distance(goal) }
        };
        let settled: Vec<u32> = prices.iter().enumerate().map(cost).collect();
        let (offered, goal) = (settled.clone(), blank.index(goal));
        Self { blank, prices, settled, offered, queue: BinaryHeap::new(), moved: 0, position: start, goal }
    }

    pub fn choose(&mut self, view: &View<'_>) -> Result<Heading, Outcome> {
        let near = &view.near;
        self.moved += u64::from(self.position.distance(near.position));
        self.position = near.position;
        for (at, cell) in Heading::ALL.into_iter().flat_map(|way| view.line(way)) {
            self.see(self.blank.index(at), cell.price().unwrap_or(FAR));
        }
        let here = self.blank.index(near.position);
        self.repair(here);
        let ways = Heading::ALL.into_iter().zip(self.blank.around(here));
        let best = ways.min_by_key(|&(way, index)| (self.through(index), near.position.step(way).beeline(near.goal)));
        best.filter(|&(_, index)| self.through(index) < FAR).map(|(way, _)| way).ok_or(Outcome::Unreachable)
    }

    /// The cost to the goal of a route that begins by entering this cell.
    fn through(&self, index: usize) -> u32 {
        (self.prices[index] + self.settled[index]).min(FAR)
    }

    fn see(&mut self, index: usize, price: u32) {
        if std::mem::replace(&mut self.prices[index], price) != price {
            self.reconsider_around(index);
        }
    }

    fn reconsider_around(&mut self, index: usize) {
        for neighbour in self.blank.around(index) {
            if self.prices[neighbour] < FAR && neighbour != self.goal {
                let offer = self.blank.around(neighbour).map(|next| self.through(next)).into_iter().fold(FAR, u32::min);
                if std::mem::replace(&mut self.offered[neighbour], offer) != offer {
                    self.enqueue(neighbour);
                }
            }
        }
    }

    fn enqueue(&mut self, index: usize) {
        if self.settled[index] != self.offered[index] {
            self.queue.push(Reverse((self.key(index), index as u32)));
        }
    }

    fn key(&self, index: usize) -> Key {
        let cost = self.settled[index].min(self.offered[index]);
        (u64::from(cost) + u64::from(self.blank.position(index).distance(self.position)) + self.moved, cost)
    }

    /// Settles cells until none that is left could change the walker's own cost.
    fn repair(&mut self, here: usize) {
        while let Some(&Reverse((key, index))) = self.queue.peek()
            && (key < self.key(here) || self.settled[here] != self.offered[here])
        {
            self.queue.pop();
            let index = index as usize;
            if self.settled[index] == self.offered[index] || self.prices[index] == FAR {
                continue;
            }
            if key == self.key(index) {
                self.settled[index] = if self.settled[index] > self.offered[index] { self.offered[index] } else { FAR };
                self.reconsider_around(index);
            }
            self.enqueue(index);
        }
    }
}
