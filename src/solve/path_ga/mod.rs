//! A genetic algorithm whose genome is a path. Greedy walks start it, and it splices paths together
//! with greedy bridges. No operator searches for a shortest path or reads a true distance.
//!
//! It is from "Genetic Algorithm – Solving a Maze". Greedy walks with random ties start the population, a roulette on 1
//! / cost picks parents, and crossover and mutation splice paths with greedy bridges. The article gives no numbers, so
//! ours are 100 paths, 100 generations, a tenth kept as elites and a tenth mutated. We leave out three slips of its
//! code: a roulette that never stops at the first hit, a swapped row and column, and splicing in a bridge that did not
//! arrive. Its maze generator is the family `carved`.
//!
//! Improved, it cuts loops out of paths, exchanges the stretch between two cells that both parents share, and mutates
//! nine children in ten. A child replaces its own parent, and only if it is no dearer, so different routes survive. It
//! stops after 1,000 generations, or 150 with no gain.

mod bridge;

use rand::RngExt;

use self::bridge::Bridger;
use super::SolverSettings;
use super::path_search::PathSearch;
use super::route::{self, Marks, Route};
use crate::error::Result;
use crate::map::{Case, Rules};
use crate::search::select::Roulette;
use crate::search::{Figures, History, Scene, Search};
use crate::seed::Random;
use crate::walk::Outcome;

/// The improved search ends after this many generations in which its best path got no cheaper.
const STALL: u64 = 150;

#[derive(Clone)]
struct Member {
    route: Route,
    cost: u64,
}

pub(super) struct PathGa<'a> {
    case: &'a Case,
    rules: Rules,
    published: bool,
    size: usize,
    elites: usize,
    mutation: f64,
    generations: u64,
    /// Cheapest first. Every one reaches the goal.
    members: Vec<Member>,
    best: Option<Member>,
    stalled: u64,
    bridger: Bridger<'a>,
    marks: Marks,
    random: Random,
}

impl<'a> PathGa<'a> {
    pub fn new(case: &'a Case, rules: Rules, settings: &SolverSettings, random: Random) -> Result<Self> {
        let published = settings.is_published();
        let size = settings.population_on(case, 2.0, 100)?;
        Ok(Self {
            case,
            rules,
            published,
            size,
            elites: (settings.elites * size as f64).round() as usize,
            mutation: settings.mutation.unwrap_or(if published { 0.1 } else { 0.9 }),
            generations: settings.steps_on(case, if published { 100 } else { 1000 }),
            members: Vec::new(),
            best: None,
            stalled: 0,
            bridger: Bridger::new(&case.map),
            marks: Marks::new(&case.map),
            random,
        })
    }

    /// A route may touch the goal early, and a walk ends there.
    fn member(&mut self, mut route: Route) -> Member {
        let goal = route[route.len() - 1];
        route.truncate(route.iter().position(|&cell| cell == goal).map_or(0, |place| place + 1));
        let route = if self.published { route } else { self.marks.without_loops(&route) };
        Member { cost: route::cost(&self.case.map, self.rules, &route), route }
    }

    fn bridge(&mut self, from: u32, to: u32, span: usize) -> Option<Route> {
        if self.published {
            self.bridger.wander(from, to, &mut self.random)
        } else {
            self.bridger.feel(from, to, 4 * span + 20, &mut self.random)
        }
    }

    fn first_generation(&mut self) -> Vec<Member> {
        let map = &self.case.map;
        let start = map.index(self.case.start) as u32;
        let goal = map.index(self.case.goal) as u32;
        let cells = map.open_cells();
        let mut members = Vec::new();
        for _ in 0..self.size {
            match self.bridge(start, goal, cells) {
                Some(route) => members.push(self.member(route)),
                // The improved walk tries every cell, so one failure is a proof.
                None if !self.published => break,
                None => {}
            }
        }
        members.iter().cycle().take(self.size).cloned().collect()
    }

    /// As published: the first parent as far as the point of its first half that is nearest the goal,
    /// then the second, joined by a bridge unless it passes through that point.
    fn splice(&mut self, first: &[u32], second: &[u32]) -> Option<Route> {
        let to_goal = |&place: &usize| self.case.map.position(first[place] as usize).distance(self.case.goal);
        let cut = (0..first.len().div_ceil(2)).min_by_key(to_goal)?;
        if let Some(place) = second.iter().rposition(|&cell| cell == first[cut]) {
            return Some([&first[..cut], &second[place..]].concat());
        }
        let place = self.random.random_range(second.len() / 2..second.len());
        Some([&first[..cut], &self.bridge(first[cut], second[place], 0)?, &second[place + 1..]].concat())
    }

    /// Improved: the first parent, with the stretch between two cells that both share taken from the second.
    fn exchange(&mut self, first: &[u32], second: &[u32]) -> Option<Route> {
        self.marks.number(second);
        let shared_from =
            |from: usize| (from..first.len()).find_map(|place| Some((place, self.marks.get(first[place])?)));
        let (leave, join) = shared_from(self.random.random_range(0..first.len()))?;
        let (back, part) = shared_from(self.random.random_range(leave..first.len()))?;
        (join < part).then(|| [&first[..leave], &second[join..part], &first[back..]].concat())
    }

    /// Replaces a stretch of the route with a new bridge.
    fn mutate(&mut self, route: &[u32]) -> Option<Route> {
        let last = route.len() - 1;
        let (from, to) = if self.published {
            (self.random.random_range(0..=last / 2), self.random.random_range(last / 2..=last))
        } else {
            // Short stretches as often as long ones.
            let longest = 2 << self.random.random_range(0..=route.len().ilog2());
            let from = self.random.random_range(0..=last);
            (from, last.min(from + self.random.random_range(2..=longest)))
        };
        let bridge = if self.published || self.random.random_bool(0.7) {
            self.bridge(route[from], route[to], to - from)?
        } else {
            // By way of a cell nearby, which can take the route round the other side of a wall or hill.
            let via = self.bridger.near(route[from.midpoint(to)], (to - from).min(12), &mut self.random)?;
            [self.bridge(route[from], via, to - from)?, self.bridge(via, route[to], to - from)?[1..].to_vec()].concat()
        };
        Some([&route[..from], &bridge, &route[to + 1..]].concat())
    }

    fn next_generation(&mut self) -> Vec<Member> {
        let parents = std::mem::take(&mut self.members);
        let roulette = Roulette::new(parents.iter().map(|member| member.cost));
        let mut children = Vec::with_capacity(parents.len());
        for parent in &parents {
            let mate = &parents[roulette.spin(&mut self.random)].route;
            let mut child = parent.clone();
            let crossed =
                if self.published { self.splice(&child.route, mate) } else { self.exchange(&child.route, mate) };
            self.offer(&mut child, crossed);
            if self.random.random_bool(self.mutation) {
                let mutated = self.mutate(&child.route);
                self.offer(&mut child, mutated);
            }
            children.push(child);
        }
        if self.published {
            children.sort_by_key(|member| member.cost);
            children.splice(parents.len() - self.elites.., parents.into_iter().take(self.elites));
        }
        children
    }

    /// As published, every child takes its parent's place. Improved, only one that is no dearer does,
    /// so each member is its own elite and the population keeps its different routes.
    fn offer(&mut self, member: &mut Member, child: Option<Route>) {
        if let Some(child) =
            child.map(|route| self.member(route)).filter(|child| self.published || child.cost <= member.cost)
        {
            *member = child;
        }
    }
}

impl Search for PathGa<'_> {
    fn step(&mut self, step: u64) -> Result<Figures> {
        self.members = if step == 0 { self.first_generation() } else { self.next_generation() };
        self.members.sort_by_key(|member| member.cost);
        self.stalled += 1;
        if let Some(leader) =
            self.members.first().filter(|leader| self.best.as_ref().is_none_or(|best| leader.cost < best.cost))
        {
            (self.best, self.stalled) = (Some(leader.clone()), 0);
        }
        let cost = |member: Option<&Member>| member.map_or(0.0, |member| member.cost as f64);
        let mean = self.members.iter().map(|member| member.cost).sum::<u64>() as f64 / self.size as f64;
        Ok(Figures {
            evaluations: self.size as u64,
            mean,
            best: cost(self.members.first()),
            best_so_far: cost(self.best.as_ref()),
            statistics: None,
        })
    }

    fn scene(&mut self) -> Scene {
        let path = self.best.as_ref().map(|best| route::positions(&self.case.map, &best.route));
        Scene { path: path.unwrap_or_default(), ..Scene::default() }
    }

    fn last_step(&self) -> Option<u64> {
        Some(self.generations)
    }

    fn is_done(&self) -> bool {
        self.best.as_ref().is_none_or(|best| best.cost == 0) || (!self.published && self.stalled >= STALL)
    }
}

impl PathSearch for PathGa<'_> {
    fn history(&self) -> History {
        History::new("generation", "cost")
    }

    fn failure(&self) -> Outcome {
        if self.published { Outcome::Exhausted } else { Outcome::Unreachable }
    }
}
