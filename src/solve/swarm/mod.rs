//! A swarm of agents that trains neural networks. Each round, the agents that got nearest the goal
//! teach the networks, which steer the next round. The result is the networks' own walk.
//!
//! It is from "Building an AI to navigate a maze". Fifty agents cast eight rays, log what they saw and where they went,
//! and drop out at a wall. Those that end nearest the goal train networks by backpropagation, and the networks' vote
//! steers the next round. The result is the networks' own walk, with no random move. The article stops before its
//! sizes, so ours are three networks with two hidden layers of 32, for 600 rounds. Its agents move freely; ours move
//! cell by cell, so that a path has a price.
//!
//! Improved, agents also sense where the goal lies, and do not choose a wall. Loops are cut out of their tracks, and
//! the best track so far counts most in training. It has 300 rounds. Both versions stop 30 rounds after its walk last
//! got cheaper.

mod network;
mod pilot;

use std::collections::VecDeque;

use rand::RngExt;
use rustc_hash::FxHashSet;

use self::network::Row;
use self::pilot::Pilot;
use super::SolverSettings;
use super::path_search::PathSearch;
use super::route::{self, Marks};
use crate::error::Result;
use crate::map::{Case, Planner, Position, Rules};
use crate::search::{Figures, History, Scene, Search};
use crate::seed::{Random, pick};
use crate::walk::{Outcome, Walk};

/// The search ends when its own walk has arrived, and has then got no cheaper for this many rounds.
const STALL: u64 = 30;
/// The networks learn from the newest rows, this many at most.
const MEMORY: usize = 1000;
/// The most rounds whose tracks are kept for the picture.
const SHOWN_ROUNDS: usize = 12;

type Track = Vec<Position>;

pub(super) struct Swarm<'a> {
    case: &'a Case,
    rules: Rules,
    settings: &'a SolverSettings,
    agents: usize,
    rounds: u64,
    /// Moves to the goal. As in the article, they judge agents afterwards and steer nothing.
    distances: Planner,
    pilot: Pilot<'a>,
    /// Where the next round starts.
    start: Position,
    rows: VecDeque<Row>,
    /// The best track so far from the true start, which the improved swarm never forgets.
    pathfinder: Track,
    best: Option<Walk>,
    nearest: u64,
    stalled: u64,
    shown: Vec<(u64, Vec<Track>)>,
    marks: Marks,
    random: Random,
}

impl<'a> Swarm<'a> {
    pub fn new(case: &'a Case, rules: Rules, settings: &'a SolverSettings, mut random: Random) -> Result<Self> {
        let mut distances = Planner::default();
        distances.flood_moves(&case.map, case.goal, rules.movement());
        Ok(Self {
            case,
            rules,
            settings,
            agents: settings.population_on(case, 1.0, 50)?,
            rounds: settings.steps_on(case, if settings.is_published() { 600 } else { 300 }),
            distances,
            pilot: Pilot::new(case, settings, &mut random),
            start: case.start,
            rows: VecDeque::new(),
            pathfinder: vec![case.start],
            best: None,
            nearest: u64::MAX,
            stalled: 0,
            shown: Vec::new(),
            marks: Marks::new(&case.map),
            random,
        })
    }

    fn left_from(&self, at: Position) -> u64 {
        self.distances.moves_to(&self.case.map, at).unwrap_or(0)
    }

    fn left(&self, track: &[Position]) -> u64 {
        track.last().map_or(0, |&end| self.left_from(end))
    }

    fn has_route(&self) -> bool {
        self.distances.moves_to(&self.case.map, self.case.start).is_some()
    }

    /// Moves all agents a step at a time, until few are left.
    fn fly(&mut self) -> Vec<Track> {
        let (published, known) = (self.settings.is_published(), self.pathfinder.len());
        let mut tracks = vec![vec![self.start]; self.agents];
        // Whim grows with age. Improved agents start to age at different points of the known way.
        let youth: Vec<usize> =
            tracks.iter().map(|_| if published { 0 } else { self.random.random_range(0..2 * known) }).collect();
        let mut active: Vec<usize> = (0..self.agents).collect();
        for age in 0..2 * known + 100 {
            active.retain(|&agent| {
                let track = &mut tracks[agent];
                let whim = (age.saturating_sub(youth[agent].min(known)) as f64 / 150.0).min(0.5);
                let heading = track.len().checked_sub(2).and_then(|before| track[before].heading_to(track[before + 1]));
                let at = track[track.len() - 1];
                let way =
                    self.pilot.steer(at, heading, Some((whim, &mut self.random))).filter(|_| at != self.case.goal);
                let next = way.map(|way| at.step(way)).filter(|&next| self.case.map.is_open(next));
                track.extend(next);
                next.is_some()
            });
            if active.len() <= self.agents / 20 && published || active.is_empty() {
                break;
            }
        }
        tracks
    }

    /// The track up to its nearest point, without its loops.
    fn trimmed(&mut self, track: &[Position]) -> Track {
        let nearest = (0..track.len()).min_by_key(|&step| self.left_from(track[step])).unwrap_or(0);
        let cells: Vec<u32> = track[..=nearest].iter().map(|&at| self.case.map.index(at) as u32).collect();
        route::positions(&self.case.map, &self.marks.without_loops(&cells))
    }

    /// The tracks to learn from, best first.
    fn teachers(&mut self, tracks: &[Track]) -> Vec<Track> {
        let published = self.settings.is_published();
        let mut teachers: Vec<Track> =
            if published { tracks.to_vec() } else { tracks.iter().map(|track| self.trimmed(track)).collect() };
        teachers.extend((!published).then(|| self.pathfinder.clone()));
        let cost = |track: &Track| {
            Walk::along(self.case, self.rules, track.clone(), Outcome::Exhausted).map_or(0, |walk| walk.cost as u64)
        };
        teachers
            .sort_by_cached_key(|track| (self.left(track), if published { track.len() as u64 } else { cost(track) }));
        teachers.truncate(((self.settings.elites * self.agents as f64) as usize).max(1));
        teachers
    }

    /// The networks' walk from the true start, with no random move. It ends at a wall or in a loop.
    fn own_walk(&mut self) -> Track {
        let (mut at, mut heading) = (self.case.start, None);
        let (mut track, mut seen) = (vec![at], FxHashSet::default());
        while at != self.case.goal && seen.insert((at, heading)) {
            heading = self.pilot.steer(at, heading, None);
            let Some(next) = heading.map(|way| at.step(way)).filter(|&next| self.case.map.is_open(next)) else { break };
            at = next;
            track.push(at);
        }
        track
    }

    /// Keeps rounds 1, 2, 4, 8... and the latest.
    fn show(&mut self, round: u64, tracks: Vec<Track>) {
        self.shown.pop_if(|(round, _)| !round.is_power_of_two());
        self.shown.truncate(SHOWN_ROUNDS - 1);
        self.shown.push((round, tracks.into_iter().take(50).collect()));
    }
}

impl Search for Swarm<'_> {
    fn step(&mut self, step: u64) -> Result<Figures> {
        if !self.has_route() {
            return Ok(Figures::default());
        }
        let tracks = self.fly();
        let teachers = self.teachers(&tracks);
        if self.settings.is_published() {
            // After a success the start moves, for one round, to a cell that some agent has reached.
            let moves_on = self.start == self.case.start && self.left(&teachers[0]) == 0;
            self.start = if moves_on { *pick(&tracks.concat(), &mut self.random) } else { self.case.start };
        } else {
            // Tracks that disagree about a cell would only confuse the networks, so the best teaches most.
            self.pathfinder.clone_from(&teachers[0]);
            self.rows.clear();
            self.rows.extend((1..teachers.len()).flat_map(|_| self.pilot.log(&teachers[0])));
        }
        self.rows.extend(teachers.iter().rev().flat_map(|track| self.pilot.log(track)));
        self.rows.drain(..self.rows.len().saturating_sub(MEMORY));
        self.pilot.learn(self.rows.make_contiguous(), self.settings, &mut self.random);

        let own = self.own_walk();
        self.nearest = self.nearest.min(self.left(&own));
        self.stalled += u64::from(self.best.is_some());
        if let Ok(walk) = Walk::along(self.case, self.rules, own, Outcome::Arrived)
            && self.best.as_ref().is_none_or(|best| walk.cost < best.cost)
        {
            (self.best, self.stalled) = (Some(walk), 0);
        }
        let mean = tracks.iter().map(|track| self.left(track)).sum::<u64>() as f64 / self.agents as f64;
        let best = tracks.iter().map(|track| self.left(track)).min().unwrap_or(0) as f64;
        self.show(step + 1, tracks);
        Ok(Figures { evaluations: self.agents as u64, mean, best, best_so_far: self.nearest as f64, statistics: None })
    }

    fn scene(&mut self) -> Scene {
        let path = self.best.as_ref().map(|walk| walk.path.clone()).unwrap_or_default();
        Scene { path, rounds: self.shown.clone(), ..Scene::default() }
    }

    fn last_step(&self) -> Option<u64> {
        Some(self.rounds)
    }

    fn is_done(&self) -> bool {
        !self.has_route() || self.case.start == self.case.goal || self.stalled >= STALL
    }
}

impl PathSearch for Swarm<'_> {
    fn history(&self) -> History {
        History::new("round", "moves left")
    }

    fn failure(&self) -> Outcome {
        if self.has_route() { Outcome::Exhausted } else { Outcome::Unreachable }
    }
}
