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

use super::forgetting;
use super::walker::{Choice, Stepper, View};
use crate::map::{Case, Cell, Map, Movement, Position, Way};
use crate::walk::Outcome;

/// Costs are in fixed point, and this one stands for no route.
const FAR: u64 = u64::MAX / 4;

pub(super) struct Fog {
    /// What the walker believes.
    map: Map,
    movement: Movement,
    unseen: Cell,
    is_seen: Vec<bool>,
    seen: Vec<Position>,
    memory: Option<usize>,
    /// Each cell's cost to the goal as last settled, and as its neighbours now offer it.
    settled: Vec<u64>,
    offered: Vec<u64>,
    /// Cells whose two costs differ. Entries that have gone stale are skipped when they come up.
    queue: BinaryHeap<Reverse<(Key, u32)>>,
    /// How far the walker has come, which keeps old keys comparable with new ones.
    moved: u64,
    position: Position,
    goal: usize,
}

type Key = (u64, u64);

impl Stepper for Fog {
    fn choose(&mut self, view: &View<'_>) -> Choice {
        let near = &view.near;
        self.moved += self.movement.distance(self.position, near.position).fixed();
        self.position = near.position;
        if let Some(memory) = self.memory.filter(|&memory| self.seen.len() > memory) {
            self.forget(memory);
        }
        view.look(|at, cell| self.see(at, cell));
        let here = self.map.index(near.position);
        self.repair(here);
        let ways = self.movement.ways().map(|way| (way, self.through(here, way)));
        let best = ways.min_by_key(|&(way, cost)| (cost, way.from(near.position).beeline(near.goal)));
        best.filter(|&(_, cost)| cost < FAR).map(|(way, _)| way).ok_or(Outcome::Unreachable)
    }

    fn cells_remembered(&self) -> usize {
        self.seen.len()
    }
}

impl Fog {
    /// Of the case's map it takes only the size.
    pub fn new(case: &Case, movement: Movement, unseen: Cell, memory: Option<usize>) -> Self {
        let map = Map::of_size(case.map.size(), |_| unseen);
        // With nothing seen, the cost to the goal is known without a search.
        let cost = |(index, cell): (usize, &Cell)| {
            cell.price()
                .map_or(FAR, |price| u64::from(price) * movement.distance(map.position(index), case.goal).fixed())
        };
        let settled: Vec<u64> = map.padded().iter().enumerate().map(cost).collect();
        let is_seen = vec![false; settled.len()];
        let offered = settled.clone();
        let goal = map.index(case.goal);
        Self {
            map,
            movement,
            unseen,
            is_seen,
            seen: Vec::new(),
            memory,
            settled,
            offered,
            queue: BinaryHeap::new(),
            moved: 0,
            position: case.start,
            goal,
        }
    }

    /// The cost to the goal of a route that begins with this step.
    fn through(&self, from: usize, way: Way) -> u64 {
        let cell = |way| self.map.padded()[self.map.beside(from, way)];
        let price = cell(way).price().filter(|_| self.movement.allows(way, |way| cell(way).is_open()));
        price.map_or(FAR, |price| {
            (self.movement.cost(way, price).fixed() + self.settled[self.map.beside(from, way)]).min(FAR)
        })
    }

    fn see(&mut self, at: Position, cell: Cell) {
        if !self.map.contains(at) || std::mem::replace(&mut self.is_seen[self.map.index(at)], true) {
            return;
        }
        self.seen.push(at);
        self.believe(at, cell);
    }

    fn forget(&mut self, memory: usize) {
        let seen = std::mem::take(&mut self.seen);
        let (kept, forgotten) = seen.iter().partition::<Vec<Position>, _>({
            let is_kept = forgetting::kept(seen.iter().copied(), self.position, memory);
            move |at| is_kept(at)
        });
        self.seen = kept;
        for at in forgotten {
            self.is_seen[self.map.index(at)] = false;
            self.believe(at, self.unseen);
        }
    }

    fn believe(&mut self, at: Position, cell: Cell) {
        let (index, before) = (self.map.index(at), self.map.cell(at));
        if before.price() != cell.price() {
            self.map.set(at, cell);
            if !before.is_open() {
                // Nothing has kept a wall's costs up to date.
                self.settled[index] = FAR;
                self.offered[index] = self.movement.ways().map(|way| self.through(index, way)).fold(FAR, u64::min);
                self.enqueue(index);
            }
            // That covers the diagonal steps past this cell too, since both of their ends are its neighbours.
            self.reconsider_around(index);
        }
    }

    fn reconsider_around(&mut self, index: usize) {
        for way in self.movement.ways() {
            let neighbour = self.map.beside(index, way);
            if self.map.padded()[neighbour].is_open() && neighbour != self.goal {
                let offer = self.movement.ways().map(|way| self.through(neighbour, way)).fold(FAR, u64::min);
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
        (cost + self.movement.distance(self.map.position(index), self.position).fixed() + self.moved, cost)
    }

    /// Settles cells until none that is left could change the walker's own cost.
    fn repair(&mut self, here: usize) {
        while let Some(&Reverse((key, index))) = self.queue.peek()
            && (key < self.key(here) || self.settled[here] != self.offered[here])
        {
            self.queue.pop();
            let index = index as usize;
            if self.settled[index] == self.offered[index] || !self.map.padded()[index].is_open() {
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
