//! `hampton experiment`.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::json;

use super::console::{self, Console, Exit};
use super::inputs::Inputs;
use super::table::Table;
use super::{interrupt, paper, progress, watch};
use crate::command_line::CommandLine;
use crate::error::{Error, ErrorKind, Result};
use crate::experiment::{Experiment, Job, Status};
use crate::gp::Parts;
use crate::limits;
use crate::names::{count, one_line};
use crate::search::Control;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Make the runs that are not finished, and then the report
    #[command(
        after_help = "Examples:\n  hampton experiment run memory.toml\n  hampton experiment run memory.toml --job 7"
    )]
    Run {
        #[command(flatten)]
        files: Files,
        /// Make only this run, from 1, as for a Slurm array; `status` says how many there are
        #[arg(long, value_name = "N")]
        job: Option<usize>,
    },
    /// Show how far each variant is
    #[command(after_help = "Example:\n  hampton experiment status memory.toml")]
    Status(Files),
    /// Test the champions on the same held-out cases, and write the tables and charts
    #[command(after_help = "Example:\n  hampton experiment report memory.toml")]
    Report(Files),
}

#[derive(clap::Args)]
pub(super) struct Files {
    /// The experiment's TOML file, or the folder of its runs
    file: PathBuf,
    /// The folder of its runs and report [default: x.runs beside x.toml]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Command {
    pub fn run(self, console: Console) -> Result<Exit> {
        let (Self::Run { files, .. } | Self::Status(files) | Self::Report(files)) = &self;
        let experiment = if files.file.is_dir() {
            Experiment::load(
                &Experiment::file_of(&files.file)?,
                Some(files.out.as_ref().unwrap_or(&files.file)),
                Parts::default(),
            )?
        } else {
            Experiment::load(&files.file, files.out.as_deref(), Parts::default())?
        };
        console::notes(&experiment.check()?);
        experiment.warnings().iter().for_each(|warning| console::tell(&format!("warning: {warning}")));
        if !matches!(self, Self::Status(_)) {
            let mut inputs = Inputs::of(experiment.inputs()?);
            paper::FILES.iter().try_for_each(|name| inputs.check_distinct(&experiment.folder.join(name)))?;
        }
        let again =
            CommandLine::new("experiment run").path(&files.file).flags("out", files.out.as_deref().map(Path::display));
        match self {
            Self::Run { job: Some(number), .. } => run_one(&experiment, number, &again.flag("job", number), console),
            Self::Run { .. } => run_all(&experiment, &again, console),
            Self::Status(_) => status(&experiment, console).map(|()| Exit::Done),
            Self::Report(_) => paper::report(&experiment, console).map(|()| Exit::Done),
        }
    }
}

fn label(job: &Job<'_>) -> String {
    format!("job {} ({}, seed {})", job.number, one_line(&job.variant.name), job.seed)
}

fn stoppable<'a>() -> Control<'a> {
    Control::default().with_stop_flag(interrupt::stop_flag())
}

/// Does work that Ctrl-C need not wait for, because `again` takes it up from its checkpoints.
fn resumable<T>(again: &CommandLine, work: impl FnOnce() -> T) -> T {
    let advice = format!("Go on: {again}");
    interrupt::with_shortcut(move || console::tell(&advice), work)
}

fn run_one(experiment: &Experiment, number: usize, again: &CommandLine, console: Console) -> Result<Exit> {
    let jobs = experiment.jobs();
    limits::check("job", number, 1..=jobs.len())?;
    experiment.prepare()?;
    let job = &jobs[number - 1];
    let status = resumable(again, || {
        job.run(&mut stoppable().with_observer(|progress| watch::show_generation(progress, "efficiency")))
    })?;
    let words = if status == Status::Running { "running in another process" } else { status.name() };
    console.result(|| job_json(job), || format!("{}: {words}\n", label(job)))?;
    Ok(if status == Status::Interrupted { Exit::Interrupted } else { Exit::Done })
}

/// Each thread takes the next run, which is faster than all threads on one.
fn run_all(experiment: &Experiment, again: &CommandLine, console: Console) -> Result<Exit> {
    experiment.prepare()?;
    let jobs: Vec<Job<'_>> = experiment.jobs().into_iter().filter(|job| job.status() != Status::Finished).collect();
    let threads = rayon::current_num_threads();
    console::tell(&format!("Making {} in {}", count(jobs.len(), "run"), experiment.folder.display()));
    let next = AtomicUsize::new(0);
    let done = AtomicUsize::new(0);
    let worst = Mutex::new(None);
    let work = || {
        while let Some(job) = jobs.get(next.fetch_add(1, Ordering::Relaxed)).filter(|_| !interrupt::is_interrupted()) {
            let show = |_: &_| progress::count(done.load(Ordering::Relaxed) as u64, jobs.len() as u64, "runs");
            if let Err(error) = job.run(&mut stoppable().with_observer(show)) {
                console::tell(&format!("{} failed: {error}", label(job)));
                _ = worst
                    .lock()
                    .map(|mut worst| *worst = worst.filter(|&kind| kind == ErrorKind::Machine).or(Some(error.kind())));
            }
            done.fetch_add(1, Ordering::Relaxed);
        }
    };
    let pools: Vec<_> = (0..threads.min(jobs.len()))
        .map(|_| crate::threads::thread_pool(threads / threads.min(jobs.len())))
        .collect::<Result<_>>()?;
    resumable(again, || {
        std::thread::scope(|scope| pools.iter().for_each(|pool| _ = scope.spawn(|| pool.install(work))));
    });
    if interrupt::is_interrupted() {
        status(experiment, console)?;
        console::tell(&format!("Go on: {again}"));
        return Ok(Exit::Interrupted);
    }
    paper::report(experiment, console)?;
    match worst.into_inner().ok().flatten() {
        Some(ErrorKind::Input) => {
            Err(Error::input("some runs failed").with_help("put right what their messages say, and run it again"))
        }
        Some(_) => Err(Error::machine("some runs failed".to_owned())),
        None => Ok(Exit::Done),
    }
}

fn job_json(job: &Job<'_>) -> serde_json::Value {
    let status = job.status();
    let error = if let Status::Failed(message) = &status { Some(message) } else { None };
    json!({
        "job": job.number, "variant": job.variant.name, "seed": job.seed, "status": status.name(), "error": error,
        "out": job.folder.to_string_lossy(),
    })
}

fn status(experiment: &Experiment, console: Console) -> Result<()> {
    const STATES: [&str; 5] = ["finished", "running", "interrupted", "failed", "waiting"];
    let jobs = experiment.jobs();
    let statuses: Vec<Status> = jobs.iter().map(Job::status).collect();
    let finished = statuses.iter().filter(|&status| *status == Status::Finished).count();
    let text = || {
        let mut table = Table::new(["variant"].into_iter().chain(STATES));
        for (number, variant) in experiment.variants.iter().enumerate() {
            let own = || statuses.iter().skip(number).step_by(experiment.variants.len());
            let counts = STATES.map(|state| own().filter(|status| status.name() == state).count().to_string());
            table.rows.push([variant.name.clone()].into_iter().chain(counts).collect());
        }
        let failure = |(job, status): (&Job<'_>, &Status)| {
            if let Status::Failed(why) = status { Some(format!("{} failed: {why}\n", label(job))) } else { None }
        };
        let failures: String = jobs.iter().zip(&statuses).filter_map(failure).collect();
        format!(
            "{}\n{failures}{finished} of {} finished. --job takes 1 to {}.\n",
            table.text(),
            count(jobs.len(), "run"),
            jobs.len()
        )
    };
    console.result(
        || json!({ "total": jobs.len(), "finished": finished, "jobs": jobs.iter().map(job_json).collect::<Vec<_>>() }),
        text,
    )
}
