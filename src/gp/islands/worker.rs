//! A worker process, and the messages that it exchanges with the first process.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::local::{Epoch, LocalIslands};
use crate::error::{Error, Result};
use crate::gp::context::Context;
use crate::gp::recipes::Island;
use crate::gp::{Inputs, Parts, Settings};
use crate::seed::ENGINE_VERSION;

/// Messages between numbered processes, of which the first is 0.
pub(crate) trait Link: Send + Sync {
    fn processes(&self) -> usize;
    fn send(&self, to: usize, message: &[u8]);
    fn receive(&self, from: usize) -> Vec<u8>;
}

impl dyn Link {
    /// Returns the size of the message in bytes.
    pub(super) fn send_json(&self, to: usize, message: &impl Serialize) -> usize {
        let bytes = serde_json::to_vec(message).expect("messages have text keys, and the settings were stored already");
        self.send(to, &bytes);
        bytes.len()
    }

    /// Also returns the size of the message in bytes.
    pub(super) fn receive_json<T: DeserializeOwned>(&self, from: usize) -> Result<(T, usize)> {
        let bytes = self.receive(from);
        let garbled = |_| {
            Error::machine(format!("cannot understand rank {from}")).with_help("run one build of hampton on every rank")
        };
        Ok((serde_json::from_slice(&bytes).map_err(garbled)?, bytes.len()))
    }
}

/// What the first process asks of a worker.
#[derive(Serialize, Deserialize)]
pub(super) enum Request {
    /// Take these islands. The worker answers with an error message, or with none.
    Start { engine: u32, settings: Box<Settings>, maps: u64, islands: Vec<Island> },
    /// Make these generations. The worker answers with an `EpochReport`.
    Advance(Epoch),
    /// The worker answers with a copy of its islands.
    Report,
    /// The worker ends, with no answer.
    Stop,
}

/// Answers the first process's requests until it says to stop.
pub(crate) fn serve(link: &'static dyn Link) -> Result<()> {
    let mut job: Option<(Context, LocalIslands)> = None;
    loop {
        match (link.receive_json(0)?.0, &mut job) {
            (Request::Start { engine, settings, maps, islands }, _) => {
                let context = context_of(*settings).and_then(|context| {
                    let is_alike = context.source.fingerprint() == maps && engine == ENGINE_VERSION;
                    is_alike
                        .then_some(context)
                        .ok_or_else(|| Error::input("its maps or its hampton differ from rank 0's"))
                });
                link.send_json(0, &context.as_ref().err().map(Error::to_string));
                job = context.ok().map(|context| (context, LocalIslands::new(islands)));
            }
            (Request::Advance(epoch), Some((context, local))) => {
                _ = link.send_json(0, &local.advance(context, &epoch)?);
            }
            (Request::Report, Some((_, local))) => _ = link.send_json(0, &local.islands),
            (Request::Stop, _) => return Ok(()),
            (_, None) => return Err(Error::machine("a worker was given no islands".to_owned())),
        }
    }
}

/// The first process has shown the notes already.
fn context_of(mut settings: Settings) -> Result<Context> {
    let mut inputs = Inputs::named_by(&settings, &mut Vec::new())?;
    inputs.take_maps(&mut settings, Vec::new(), &mut Vec::new())?;
    settings.context(&inputs.levels(), Parts::default(), &mut Vec::new())
}

pub(crate) fn stop_workers(link: &'static dyn Link) {
    (1..link.processes()).for_each(|rank| _ = link.send_json(rank, &Request::Stop));
}
