//! All the islands of a run, as the first process sees them.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::local::{Epoch, EpochReport, LocalIslands};
use super::worker::{Link, Request};
use crate::error::{Error, Result};
use crate::gp::context::Context;
use crate::gp::recipes::{Copies, Generation, Island};
use crate::gp::{Population, Settings};
use crate::program::Program;
use crate::search::{Figures, Statistics};
use crate::seed::ENGINE_VERSION;

/// In a long epoch, islands seldom wait for each other. But a run can stop and show progress only between
/// epochs, so each has as many generations as should fit in this time, up to a limit.
const EPOCH_TIME: Duration = Duration::from_millis(500);
const LONGEST_EPOCH: u64 = 20;

/// What passed between the processes.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Traffic {
    pub epochs: u64,
    pub epoch_bytes: usize,
    /// The first process's time on sending the epochs' requests, and on waiting for and reading the answers.
    pub send_seconds: f64,
    pub wait_seconds: f64,
    pub checkpoints: u64,
    pub checkpoint_bytes: usize,
    pub checkpoint_seconds: f64,
}

pub(crate) struct IslandModel {
    pub local: LocalIslands,
    /// For each worker, the link, its rank and how many islands it holds.
    workers: Vec<(&'static dyn Link, usize, usize)>,
    /// The best tree of every island.
    leaders: Vec<Program>,
    /// Generations that were made and not yet reported.
    ahead: VecDeque<Figures>,
    /// The generations that the next epoch may have.
    epoch_length: u64,
    pub traffic: Traffic,
}

impl IslandModel {
    pub fn new(islands: Vec<Island>) -> Self {
        let leaders = islands.iter().map(|island| island.best.clone()).collect();
        Self {
            local: LocalIslands::new(islands),
            workers: Vec::new(),
            leaders,
            ahead: VecDeque::new(),
            epoch_length: 1,
            traffic: Traffic::default(),
        }
    }

    /// Deals the islands out evenly, in order.
    pub fn spread(&mut self, context: &Context, link: &'static dyn Link) -> Result<()> {
        let (count, processes) = (self.leaders.len(), link.processes().min(self.leaders.len()));
        for rank in (1..processes).rev() {
            let islands = self.local.islands.split_off(count * rank / processes);
            self.workers.insert(0, (link, rank, islands.len()));
            let (settings, maps) = (Box::new(context.recorded.clone()), context.source.fingerprint());
            link.send_json(rank, &Request::Start { engine: ENGINE_VERSION, settings, maps, islands });
        }
        let problems = (1..processes).map(|rank| {
            Ok(link.receive_json::<Option<String>>(rank)?.0.map(|problem| format!("rank {rank}: {problem}")))
        });
        let problems: Vec<Option<String>> = problems.collect::<Result<_>>()?;
        problems.into_iter().flatten().next().map_or(Ok(()), |problem| Err(Error::input(problem)))
    }

    /// Whether the islands are at the last generation that was reported.
    pub fn is_between_epochs(&self) -> bool {
        self.ahead.is_empty()
    }

    /// Makes the next epoch one generation long.
    pub fn shorten_epoch(&mut self) {
        self.epoch_length = 1;
    }

    pub fn step(&mut self, context: &Context, generation: u64) -> Result<Figures> {
        if self.is_between_epochs() {
            // Only a user's part can fail a generation, and it must not leave one half made.
            let before = (!context.settings.parts.is_empty()).then(|| self.local.islands.clone());
            let began = Instant::now();
            if let Err(error) = self.advance(context, generation) {
                if let Some(islands) = before {
                    *self = Self::new(islands);
                }
                return Err(error);
            }
            // Generations get dearer when the climbers start, so the length at most doubles.
            let fitting = EPOCH_TIME.div_duration_f64(began.elapsed()) * self.ahead.len() as f64;
            // A budget of evaluations must end a run at the same generation however fast the machine is.
            let is_stepwise = self.leaders.len() == 1 || context.settings.evaluations.is_some();
            let longest = if is_stepwise { 1 } else { LONGEST_EPOCH.min(2 * self.epoch_length) };
            self.epoch_length = (fitting as u64).clamp(1, longest);
        }
        Ok(self.ahead.pop_front().expect("an epoch has a generation"))
    }

    fn advance(&mut self, context: &Context, first: u64) -> Result<()> {
        let Settings { era, migration, generations, patience, .. } = context.settings;
        let is_alone = self.leaders.len() == 1;
        let ends = [era, migration, patience.map_or(era, |_| Settings::STALL_CHECK)]
            .map(|period| (first + 1).next_multiple_of(period));
        let last = ends.into_iter().chain(generations).fold(first + self.epoch_length, u64::min).max(first + 1);
        let migrates = !is_alone && first > 0 && first.is_multiple_of(migration);
        self.leaders.rotate_right(1);
        let mut migrants = std::mem::take(&mut self.leaders).into_iter().filter(|_| migrates);
        let mut epoch =
            |islands: usize| Epoch { generations: first..last, migrants: migrants.by_ref().take(islands).collect() };

        let (own, began) = (epoch(self.local.islands.len()), Instant::now());
        for &(link, rank, share) in &self.workers {
            self.traffic.epoch_bytes += link.send_json(rank, &Request::Advance(epoch(share)));
        }
        self.traffic.send_seconds += began.elapsed().as_secs_f64();
        self.traffic.epochs += 1;
        let (mut report, began) = (self.local.advance(context, &own)?, Instant::now());
        for &(link, rank, _) in &self.workers {
            let (EpochReport { figures, leaders }, bytes) = link.receive_json(rank)?;
            report.figures.extend(figures);
            report.leaders.extend(leaders);
            self.traffic.epoch_bytes += bytes;
        }
        self.traffic.wait_seconds += began.elapsed().as_secs_f64();
        self.ahead = (0..(last - first) as usize)
            .map(|step| combined(&report.figures.iter().map(|figures| figures[step]).collect::<Vec<_>>()))
            .collect();
        self.leaders = report.leaders;
        Ok(())
    }

    /// The population of the island that has the champion, after some generations.
    pub fn population(&mut self, context: &Context, number: u64) -> Result<Population> {
        let (islands, price) = (self.gather()?, context.node_price());
        let error = |island: &&Island| island.front.champion(price).map_or(f64::INFINITY, |best| best.evaluation.error);
        let best = islands.iter().min_by(|a, b| error(a).total_cmp(&error(b))).expect("a run has an island");
        let training = self.local.training(context, number.saturating_sub(1))?;
        best.score(&training.journeys, Copies::Kept, Generation { context, training, number })
    }

    /// A copy of every island, in order.
    pub fn gather(&mut self) -> Result<Vec<Island>> {
        let (mut all, began) = (self.local.islands.clone(), Instant::now());
        for &(link, rank, _) in &self.workers {
            link.send_json(rank, &Request::Report);
        }
        for &(link, rank, _) in &self.workers {
            let (islands, bytes) = link.receive_json::<Vec<Island>>(rank)?;
            all.extend(islands);
            self.traffic.checkpoint_bytes += bytes;
        }
        self.traffic.checkpoints += 1;
        self.traffic.checkpoint_seconds += began.elapsed().as_secs_f64();
        Ok(all)
    }
}

/// One generation's figures over all the islands.
fn combined(islands: &[Figures]) -> Figures {
    let count = islands.len() as f64;
    let each = || islands.iter().filter_map(|island| island.statistics);
    let mean = |figure: fn(Statistics) -> f64| each().map(figure).sum::<f64>() / count;
    let best = islands.iter().max_by(|a, b| a.best_so_far.total_cmp(&b.best_so_far)).copied().unwrap_or_default();
    Figures {
        evaluations: islands.iter().map(|island| island.evaluations).sum(),
        mean: islands.iter().fold(0.0, |mean, island| mean + island.mean / count),
        best: islands.iter().fold(0.0, |best, island| island.best.max(best)),
        best_so_far: best.best_so_far,
        statistics: best.statistics.map(|with_champion| Statistics {
            mean_nodes: mean(|island| island.mean_nodes),
            largest_nodes: each().map(|island| island.largest_nodes).max().unwrap_or(0),
            distinct_trees: mean(|island| island.distinct_trees as f64).round() as usize,
            behavioural_diversity: mean(|island| island.behavioural_diversity),
            mean_error: mean(|island| island.mean_error),
            best_error: each().map(|island| island.best_error).fold(f64::INFINITY, f64::min),
            ..with_champion
        }),
    }
}
