//! All the islands of a run, in this process and in any others.
//!
//! The first process runs the evolution and owns its folder. Each other one is a worker, which holds a
//! share of the islands and obeys orders. An island does the same wherever it is.

#![cfg_attr(not(feature = "mpi"), allow(dead_code))]

use std::collections::VecDeque;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Settings;
use super::context::Context;
use super::islands::{Leg, Log, Shore};
use super::standard::Island;
use crate::error::{Error, Result};
use crate::program::Program;
use crate::search::Figures;

/// Several islands make this many generations between one word and the next, so that few wait for others.
const LONGEST_LEG: u64 = 20;

/// Messages between numbered processes, of which the first is 0.
pub(crate) trait Link: Send + Sync {
    fn processes(&self) -> usize;
    fn send(&self, to: usize, message: &[u8]);
    fn receive(&self, from: usize) -> Vec<u8>;
}

impl dyn Link {
    fn tell(&self, to: usize, message: &impl Serialize) -> usize {
        let bytes = serde_json::to_vec(message).expect("messages have text keys, and the settings were stored already");
        self.send(to, &bytes);
        bytes.len()
    }

    fn hear<T: DeserializeOwned>(&self, from: usize) -> Result<(T, usize)> {
        let bytes = self.receive(from);
        let stranger = |_| {
            Error::machine(format!("cannot understand rank {from}")).with_help("run one build of hampton on every rank")
        };
        Ok((serde_json::from_slice(&bytes).map_err(stranger)?, bytes.len()))
    }
}

/// What the first process asks of a worker. No order dismisses it.
#[derive(Serialize, Deserialize)]
enum Order {
    /// The answer is what went wrong, if anything.
    Start { engine: u32, settings: Box<Settings>, maps: u64, islands: Vec<Island> },
    /// The answer is a `Log`.
    Advance(Leg),
    /// The answer is its islands.
    Report,
}

/// What passed between the processes.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Traffic {
    pub legs: u64,
    pub leg_bytes: usize,
    /// The first process's time on sending the legs' orders, and on waiting for and reading the answers.
    pub send_seconds: f64,
    pub wait_seconds: f64,
    pub checkpoints: u64,
    pub checkpoint_bytes: usize,
    pub checkpoint_seconds: f64,
}

pub(super) struct Fleet {
    pub shore: Shore,
    /// The link, and how many islands each worker holds.
    workers: Option<(&'static dyn Link, Vec<usize>)>,
    /// The best tree of every island.
    leaders: Vec<Program>,
    /// Generations that were made and not yet reported.
    ahead: VecDeque<Figures>,
    pub traffic: Traffic,
}

impl Fleet {
    pub fn new(islands: Vec<Island>) -> Self {
        let leaders = islands.iter().map(Island::leader).collect();
        Self { shore: Shore::new(islands), workers: None, leaders, ahead: VecDeque::new(), traffic: Traffic::default() }
    }

    /// Deals the islands out evenly, in order.
    pub fn spread(&mut self, context: &Context, link: &'static dyn Link) -> Result<()> {
        let (count, processes) = (self.leaders.len(), link.processes().min(self.leaders.len()));
        let mut shares = vec![0; processes - 1];
        for rank in (1..processes).rev() {
            let islands = self.shore.islands.split_off(count * rank / processes);
            shares[rank - 1] = islands.len();
            let (settings, maps) = (Box::new(context.settings.clone()), context.source.fingerprint());
            link.tell(rank, &Order::Start { engine: super::ENGINE_VERSION, settings, maps, islands });
        }
        self.workers = Some((link, shares));
        let problems = (1..processes)
            .map(|rank| Ok(link.hear::<Option<String>>(rank)?.0.map(|problem| format!("rank {rank}: {problem}"))));
        let problems: Vec<Option<String>> = problems.collect::<Result<_>>()?;
        problems.into_iter().flatten().next().map_or(Ok(()), |problem| Err(Error::input(problem)))
    }

    /// Each worker's rank and number of islands.
    fn workers(&self) -> Vec<(&'static dyn Link, usize, usize)> {
        self.workers
            .iter()
            .flat_map(|(link, shares)| shares.iter().zip(1..).map(|(&share, rank)| (*link, rank, share)))
            .collect()
    }

    /// Whether the islands are at the last generation that was reported.
    pub fn is_level(&self) -> bool {
        self.ahead.is_empty()
    }

    pub fn step(&mut self, context: &Context, generation: u64) -> Result<Figures> {
        if self.is_level() {
            self.advance(context, generation)?;
        }
        Ok(self.ahead.pop_front().expect("a leg has a generation"))
    }

    fn advance(&mut self, context: &Context, first: u64) -> Result<()> {
        let Settings { era, migration, generations, .. } = context.settings;
        let is_alone = self.leaders.len() == 1;
        let ends =
            [era, migration, if is_alone { 1 } else { LONGEST_LEG }].map(|period| (first + 1).next_multiple_of(period));
        let last = ends.into_iter().chain(generations).min().unwrap_or(0).max(first + 1);
        let migrates = !is_alone && first > 0 && first.is_multiple_of(migration);
        self.leaders.rotate_right(1);
        let mut migrants = std::mem::take(&mut self.leaders).into_iter().filter(|_| migrates);
        let mut leg =
            |islands: usize| Leg { generations: first..last, migrants: migrants.by_ref().take(islands).collect() };

        let (own, began) = (leg(self.shore.islands.len()), std::time::Instant::now());
        for (link, rank, share) in self.workers() {
            self.traffic.leg_bytes += link.tell(rank, &Order::Advance(leg(share)));
        }
        self.traffic.send_seconds += began.elapsed().as_secs_f64();
        self.traffic.legs += 1;
        let (mut log, began) = (self.shore.advance(context, &own), std::time::Instant::now());
        for (link, rank, _) in self.workers() {
            let (Log { figures, leaders }, bytes) = link.hear(rank)?;
            log.figures.extend(figures);
            log.leaders.extend(leaders);
            self.traffic.leg_bytes += bytes;
        }
        self.traffic.wait_seconds += began.elapsed().as_secs_f64();
        self.ahead = (0..(last - first) as usize)
            .map(|step| combined(log.figures.iter().map(|figures| figures[step])))
            .collect();
        self.leaders = log.leaders;
        Ok(())
    }

    /// A copy of every island, in order.
    pub fn gather(&mut self) -> Result<Vec<Island>> {
        let (mut all, began) = (self.shore.islands.clone(), std::time::Instant::now());
        self.workers().into_iter().for_each(|(link, rank, _)| _ = link.tell(rank, &Order::Report));
        for (link, rank, _) in self.workers() {
            let (islands, bytes) = link.hear::<Vec<Island>>(rank)?;
            all.extend(islands);
            self.traffic.checkpoint_bytes += bytes;
        }
        self.traffic.checkpoints += 1;
        self.traffic.checkpoint_seconds += began.elapsed().as_secs_f64();
        Ok(all)
    }
}

/// One generation's figures over all the islands.
fn combined(islands: impl ExactSizeIterator<Item = Figures>) -> Figures {
    let (count, none) = (islands.len() as f64, Figures { evaluations: 0, mean: 0.0, best: 0.0, best_so_far: 0.0 });
    islands.fold(none, |all, one| Figures {
        evaluations: all.evaluations + one.evaluations,
        mean: all.mean + one.mean / count,
        best: all.best.max(one.best),
        best_so_far: all.best_so_far.max(one.best_so_far),
    })
}

/// A worker's whole life.
pub(crate) fn work(link: &'static dyn Link) -> Result<()> {
    let mut job: Option<(Context, Shore)> = None;
    loop {
        let Some(order) = link.hear::<Option<Order>>(0)?.0 else { return Ok(()) };
        match (order, &mut job) {
            (Order::Start { engine, settings, maps, islands }, _) => {
                let context = Context::new(*settings, Vec::new(), &mut Vec::new()).and_then(|context| {
                    let is_alike = context.source.fingerprint() == maps && engine == super::ENGINE_VERSION;
                    if is_alike {
                        Ok(context)
                    } else {
                        Err(Error::input("its maps or its hampton differ from rank 0's"))
                    }
                });
                link.tell(0, &context.as_ref().err().map(Error::to_string));
                job = context.ok().map(|context| (context, Shore::new(islands)));
            }
            (Order::Advance(leg), Some((context, shore))) => _ = link.tell(0, &shore.advance(context, &leg)),
            (Order::Report, Some((_, shore))) => _ = link.tell(0, &shore.islands),
            (_, None) => return Err(Error::machine("a worker was given no islands".to_owned())),
        }
    }
}

/// Ends the workers' lives.
pub(crate) fn dismiss(link: &'static dyn Link) {
    (1..link.processes()).for_each(|rank| _ = link.tell(rank, &None::<Order>));
}
