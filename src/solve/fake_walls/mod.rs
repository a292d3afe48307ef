//! A genetic algorithm whose genome is a set of extra walls. A depth-first search decodes it, and the
//! walls evolve to leave that search little room to stray.
//!
//! It is from "Genetic Algorithm to Solve 2D Mazes". A depth-first search decodes it, and the fitness is the number of
//! cells that the search marks. Of 1,000 genomes, the best two give two children with the union of their walls, for
//! 14,000 epochs. Ours never culls the parents, starts from no fake walls if no random genome solves the maze, and
//! corrects the article's test of the cell to the north.
//!
//! Improved, the fitness is the cost of the route, so penalties count. A mutation clears a random staircase between two
//! cells of the route, and walls off the turnings that the search would take first. It has 40 genomes, and stops after
//! 40,000 epochs, or 8,000 with no gain.

mod decode;

use rand::RngExt;

use self::decode::{Decoder, in_order};
use super::SolverSettings;
use super::path_search::PathSearch;
use super::route::{self, Marks, Route};
use crate::error::Result;
use crate::map::{Case, Position, Rules};
use crate::search::select::tournament;
use crate::search::{Figures, History, Scene, Search};
use crate::seed::{Random, pick};
use crate::walk::Outcome;

/// The improved search ends after this many epochs in which its best genome got no better.
const STALL: u64 = 8000;

#[derive(Clone)]
struct Genome {
    /// Cell indices, sorted.
    walls: Vec<u32>,
    route: Option<Route>,
    /// As published, the cells that the search marks; improved, the cost of its route.
    fitness: u64,
}

pub(super) struct FakeWalls<'a> {
    case: &'a Case,
    rules: Rules,
    published: bool,
    size: usize,
    epochs: u64,
    mutation: f64,
    wall_rate: f64,
    open: Vec<u32>,
    genomes: Vec<Genome>,
    /// The two best that solve the maze, the best first; the same one twice if only one does.
    leaders: Option<[usize; 2]>,
    stalled: u64,
    decoder: Decoder<'a>,
    marks: Marks,
    random: Random,
}

impl<'a> FakeWalls<'a> {
    pub fn new(case: &'a Case, rules: Rules, settings: &SolverSettings, random: Random) -> Result<Self> {
        let (published, map) = (settings.is_published(), &*case.map);
        let share = if published { settings.wall_rate.max(0.02) } else { 1.0 };
        Ok(Self {
            case,
            rules,
            published,
            size: settings.population_on(case, share, if published { 1000 } else { 40 })?,
            epochs: settings.steps_on(case, if published { 14_000 } else { 40_000 }),
            mutation: settings.mutation.unwrap_or(0.02),
            wall_rate: settings.wall_rate,
            open: map
                .open_positions()
                .filter(|at| ![case.start, case.goal].contains(at))
                .map(|at| map.index(at) as u32)
                .collect(),
            genomes: Vec::new(),
            leaders: None,
            stalled: 0,
            decoder: Decoder::new(case),
            marks: Marks::new(map),
            random,
        })
    }

    fn genome(&mut self, mut walls: Vec<u32>) -> Genome {
        walls.sort_unstable();
        walls.dedup();
        let route = self.decoder.route(&walls);
        let fitness = match &route {
            _ if self.published => self.decoder.searched.len() as u64,
            Some(route) => route::cost(&self.case.map, self.rules, route),
            None => u64::MAX,
        };
        Genome { walls, route, fitness }
    }

    /// Each open cell with chance `rate`. It jumps from one to the next, since the rate is low.
    fn sprinkle(&mut self, rate: f64) -> Vec<u32> {
        if rate == 0.0 {
            return Vec::new();
        }
        let (mut cells, mut place) = (Vec::new(), 0_usize);
        loop {
            place = place.saturating_add((libm::log(1.0 - self.random.random::<f64>()) / libm::log1p(-rate)) as usize);
            let Some(&cell) = self.open.get(place) else { break };
            cells.push(cell);
            place += 1;
        }
        cells
    }

    fn first_generation(&mut self) {
        // With no fake walls the search finds any route that there is, so this settles whether to go on.
        let bare = self.genome(Vec::new());
        for _ in 0..if bare.route.is_some() { self.size } else { 0 } {
            let walls = self.sprinkle(self.wall_rate);
            let genome = self.genome(walls);
            self.genomes.push(if self.published || genome.route.is_some() { genome } else { bare.clone() });
        }
        if self.genomes.iter().all(|genome| genome.route.is_none()) {
            self.genomes.pop();
            self.genomes.push(bare);
        }
    }

    /// The union of two genomes' walls, mutated: most touched cells are freed, and a few walled.
    fn union(&mut self, parents: [usize; 2]) -> Vec<u32> {
        let touched = self.sprinkle(self.mutation);
        self.marks.number(&touched);
        let inherited =
            parents.iter().flat_map(|&parent| &self.genomes[parent].walls).filter(|&&wall| !self.marks.has(wall));
        inherited.copied().chain(touched.into_iter().filter(|_| self.random.random_bool(self.wall_rate))).collect()
    }

    fn published_epoch(&mut self, leaders: [usize; 2]) {
        for _ in 0..2 {
            let walls = self.union(leaders);
            let child = self.genome(walls);
            self.genomes.push(child);
        }
        for _ in 0..2 {
            // The two with the most marks go; but never the parents, or no genome might solve the maze.
            let others = (0..self.genomes.len()).filter(|genome| !leaders.contains(genome));
            let Some(worst) = others.rev().max_by_key(|&genome| self.genomes[genome].fitness) else { break };
            // The last is a child, so the leaders keep their places.
            self.genomes.swap_remove(worst);
        }
    }

    /// Two children, each of which replaces its parent if its route is no dearer.
    fn improved_epoch(&mut self) {
        self.genomes.sort_by_key(|genome| genome.fitness);
        for _ in 0..2 {
            let parent = tournament(self.genomes.len(), 2, &mut self.random);
            let walls = if self.random.random_bool(0.05) {
                let mate = self.random.random_range(0..self.genomes.len());
                Some(self.union([parent, mate]))
            } else {
                (0..10).find_map(|_| self.fence(parent))
            };
            if let Some(child) =
                walls.map(|walls| self.genome(walls)).filter(|child| child.fitness <= self.genomes[parent].fitness)
            {
                self.genomes[parent] = child;
            }
        }
    }

    /// The improved mutation. It clears a random staircase between two cells of the genome's route, and
    /// walls off the turnings that the search would take first. `None` if a real wall is in the way.
    fn fence(&mut self, parent: usize) -> Option<Vec<u32>> {
        let (map, Genome { walls, route, .. }) = (&*self.case.map, &self.genomes[parent]);
        let route = route.as_ref()?;
        let from = self.random.random_range(0..route.len());
        let longest = 2 << self.random.random_range(0..=route.len().ilog2());
        let to = (from + self.random.random_range(2..=longest)).min(route.len() - 1);
        let (mut at, end) = (map.position(route[from] as usize), map.position(route[to] as usize));
        let mut line = route[from.saturating_sub(2)..=from].to_vec();
        while at != end {
            let nearer: Vec<Position> = at
                .neighbours()
                .into_iter()
                .filter(|&next| next.distance(end) < at.distance(end) && map.is_open(next))
                .collect();
            at = *(!nearer.is_empty()).then(|| pick(&nearer, &mut self.random))?;
            line.push(map.index(at) as u32);
        }
        self.marks.number(&line);
        let mut walls: Vec<u32> = walls.iter().copied().filter(|&wall| !self.marks.has(wall)).collect();
        for pair in line.windows(2) {
            let turnings = in_order(map, pair[0]).into_iter().take_while(|&cell| cell != pair[1]);
            walls.extend(turnings.filter(|&cell| !self.marks.has(cell) && self.open.binary_search(&cell).is_ok()));
        }
        Some(walls)
    }

    fn solvers(&self) -> impl Iterator<Item = usize> {
        (0..self.genomes.len()).filter(|&genome| self.genomes[genome].route.is_some())
    }

    fn best(&self) -> Option<&Genome> {
        self.leaders.map(|[best, _]| &self.genomes[best])
    }
}

impl Search for FakeWalls<'_> {
    fn step(&mut self, step: u64) -> Result<Figures> {
        let before = self.best().map(|best| best.fitness);
        match self.leaders {
            None => self.first_generation(),
            Some(leaders) if self.published => self.published_epoch(leaders),
            Some(_) => self.improved_epoch(),
        }
        let fitness = |genome: &usize| self.genomes[*genome].fitness;
        let second = |best| self.solvers().filter(|&other| other != best).min_by_key(fitness).unwrap_or(best);
        let (count, total) =
            self.solvers().fold((0, 0), |(count, total), genome| (count + 1, total + fitness(&genome)));
        self.leaders = self.solvers().min_by_key(fitness).map(|best| [best, second(best)]);
        let best = self.best().map(|best| best.fitness);
        self.stalled = if best == before { self.stalled + 1 } else { 0 };
        let (evaluations, best) = (if step == 0 { self.size as u64 } else { 2 }, best.unwrap_or(0) as f64);
        Ok(Figures {
            evaluations,
            mean: total as f64 / f64::from(count.max(1)),
            best,
            best_so_far: best,
            statistics: None,
        })
    }

    fn scene(&mut self) -> Scene {
        let (map, walls) = (&*self.case.map, self.best().map(|best| best.walls.clone()).unwrap_or_default());
        let path = route::positions(map, &self.decoder.route(&walls).unwrap_or_default());
        let searched = route::positions(map, &self.decoder.searched);
        Scene { path, fake_walls: route::positions(map, &walls), searched, ..Scene::default() }
    }

    fn last_step(&self) -> Option<u64> {
        Some(self.epochs)
    }

    fn is_done(&self) -> bool {
        self.best().is_none_or(|best| best.fitness == 0) || (!self.published && self.stalled >= STALL)
    }
}

impl PathSearch for FakeWalls<'_> {
    fn history(&self) -> History {
        History::new("epoch", if self.published { "cells searched" } else { "cost" })
    }

    fn failure(&self) -> Outcome {
        Outcome::Unreachable
    }
}
