//! What the swarm's agents see, and how the networks' votes steer them.

use rand::RngExt;
use rand::seq::IteratorRandom;
use rustc_hash::FxHashMap;

use super::network::{Network, Row};
use crate::map::{Case, Heading, Position, Way};
use crate::seed::Random;
use crate::solve::SolverSettings;

/// Below this share of the vote, the networks count as unsure.
const SURE: f32 = 0.5;

pub(super) struct Pilot<'a> {
    case: &'a Case,
    published: bool,
    networks: Vec<Network>,
    /// The vote in each cell, kept until the networks next learn.
    votes: FxHashMap<Position, [f32; 4]>,
}

impl<'a> Pilot<'a> {
    pub fn new(case: &'a Case, settings: &SolverSettings, random: &mut Random) -> Self {
        let mut pilot =
            Self { case, published: settings.is_published(), networks: Vec::new(), votes: FxHashMap::default() };
        let inputs = pilot.inputs(case.start).len();
        pilot.networks = (0..settings.networks).map(|_| Network::new(inputs, settings.hidden, random)).collect();
        pilot
    }

    /// The nearness of the wall along eight rays. The improved agents also sense where the goal lies,
    /// which tells apart places that look alike.
    fn inputs(&self, at: Position) -> Vec<f32> {
        let map = &self.case.map;
        let ray = |(dx, dy): (i32, i32)| {
            let open =
                (1..i32::MAX).take_while(|far| map.is_open(Position::new(at.x + far * dx, at.y + far * dy))).count();
            3.0 / (1.0 + open as f32) - 1.0
        };
        let mut inputs: Vec<f32> = Way::ALL.into_iter().map(Way::delta).map(ray).collect();
        for offset in [self.case.goal.x - at.x, self.case.goal.y - at.y].into_iter().filter(|_| !self.published) {
            inputs.extend([offset.signum() as f32, 2.0 * offset as f32 / map.width().max(map.height()) as f32]);
            inputs.extend([0.3, 0.9].map(|pitch| libm::sinf(pitch * offset as f32)));
        }
        inputs
    }

    /// The log of a track: a row for each step.
    pub fn log(&self, track: &[Position]) -> impl Iterator<Item = Row> {
        track
            .windows(2)
            .filter_map(|step| Some(Row { inputs: self.inputs(step[0]), label: step[0].heading_to(step[1])? as usize }))
    }

    pub fn learn(&mut self, rows: &[Row], settings: &SolverSettings, random: &mut Random) {
        self.networks.iter_mut().for_each(|network| network.train(rows, settings, random));
        self.votes.clear();
    }

    /// Each network votes with its chances.
    fn vote(&mut self, at: Position) -> [f32; 4] {
        if let Some(&vote) = self.votes.get(&at) {
            return vote;
        }
        let (inputs, mut vote) = (self.inputs(at), [0.0; 4]);
        for network in &self.networks {
            vote.iter_mut()
                .zip(network.chances(&inputs))
                .for_each(|(vote, chance)| *vote += chance / self.networks.len() as f32);
        }
        self.votes.insert(at, vote);
        vote
    }

    /// The next step of an agent that last went `heading`; `None` if it has none. It never turns back.
    /// With `whim`, it moves at random with that chance, and whenever the networks are unsure.
    pub fn steer(
        &mut self,
        at: Position,
        heading: Option<Heading>,
        whim: Option<(f64, &mut Random)>,
    ) -> Option<Heading> {
        let vote = self.vote(at);
        let sees_wall = |way: Heading| !self.published && !self.case.map.is_open(at.step(way));
        let ways = Heading::ALL.into_iter().filter(|&way| Some(way.back()) != heading && !sees_wall(way));
        let chosen = ways.clone().max_by(|&a, &b| vote[a as usize].total_cmp(&vote[b as usize]))?;
        if let Some((chance, random)) = whim
            && (vote[chosen as usize] < SURE || random.random_bool(chance))
        {
            return ways.choose(random);
        }
        Some(chosen)
    }
}
