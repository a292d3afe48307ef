//! The batch evaluator: many programs on many cases.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::rules::Setup;
use super::walks::{Onlooker, Seat};
use super::{Game, WalkSummary, Walks};
use crate::error::Result;
use crate::limits;
use crate::map::{Case, Rules, Terrain};
use crate::program::{Program, Sense};
use crate::walk::fast::{Course, Evaluator, Layout};
use crate::walk::{Look, Trace};

/// The cases that one thread takes at a time. Fewer leave the vector evaluator's lanes idle.
const SHARES: std::ops::RangeInclusive<usize> = 64..=512;

/// Cases that keep what has been worked out about them, so that a loop of your own can walk one program at a time.
///
/// ```
/// use hampton::{Cases, Generator, NamedProgram, Rules};
///
/// let cases = Cases::new(Generator::default().cases(12, 1)?, Rules::default());
/// for name in ["tracker", "scout"] {
///     let walks = cases.walk(&[NamedProgram::shipped(name)?.program])?;
///     assert!(walks.summaries().iter().all(|walk| walk.arrived()));
/// }
/// # Ok::<(), hampton::Error>(())
/// ```
#[derive(Clone)]
pub struct Cases {
    given: Arc<[Case]>,
    rules: Rules,
    game: Option<Game>,
    /// If not, it holds only a few maps' precomputed senses at a time.
    keeps_courses: bool,
    ready: Arc<Mutex<Option<Arc<Ready>>>>,
    wants_looks: Arc<AtomicBool>,
}

/// The cases under one set of prices and one movement, for programs of some senses.
struct Ready {
    terrain: Terrain,
    rules: Rules,
    senses: FxHashSet<Sense>,
    /// Those of every agent.
    cases: Arc<[Case]>,
    optima: Arc<[f64]>,
    games: Vec<Arc<Setup>>,
    seats: Option<Arc<[Seat]>>,
    layout: Arc<Layout>,
    /// Runs of lone walks, each with its course if that is kept.
    parts: Vec<(std::ops::Range<usize>, Option<Course>)>,
}

/// One program's walks, and their looks if those are wanted.
type Walked = (Vec<WalkSummary>, Vec<Look>);

impl Cases {
    /// Cases for one agent that walks to its goal. There need be no route.
    pub fn new(cases: Vec<Case>, rules: Rules) -> Self {
        Self {
            given: cases.into(),
            rules,
            game: None,
            keeps_courses: true,
            ready: Arc::default(),
            wants_looks: Arc::default(),
        }
    }

    /// The reference evaluator plays each case as a game, in which each agent makes one walk.
    #[must_use]
    pub fn in_game(self, game: Game) -> Self {
        Self { game: Some(game), ready: Arc::default(), ..self }
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.given.len()
    }

    pub(crate) fn for_one_batch(self) -> Self {
        Self { keeps_courses: false, ..self }
    }

    /// Walks every program on every case, on the threads of the current `rayon` pool. The first program's walks come
    /// first. Prices and movement are settled as in a [`Comparison`](crate::Comparison).
    ///
    /// # Errors
    ///
    /// If that is over [`limits::COMPARED_WALKS`], two programs give one symbol to different kinds, the programs do not
    /// fit one movement, or one has a word that the task lacks.
    pub fn walk(&self, programs: &[Program]) -> Result<Walks> {
        let looks = self.wants_looks.load(Ordering::Relaxed);
        self.batch(programs, |ready, programs| match self.game {
            Some(_) => programs.iter().map(|program| ready.play(program, false, looks)).collect(),
            None => ready.walk(programs, looks),
        })
    }

    /// As `walk`, with the guard and the looks. The walks cannot be replayed.
    pub(crate) fn walk_guarded(&self, programs: &[Program]) -> Result<Walks> {
        self.batch(programs, |ready, programs| {
            let walk = |program: &&Program| match self.game {
                Some(_) => ready.play(program, true, true),
                None => ready.walk_guarded(program),
            };
            programs.par_iter().map(walk).collect()
        })
    }

    fn batch(&self, programs: &[Program], walk: impl Fn(&Ready, &[&Program]) -> Vec<Walked>) -> Result<Walks> {
        let ready = self.ready_for(programs)?;
        let programs: Vec<Program> = programs.iter().map(|program| program.under(&ready.terrain)).collect();
        // A population has many copies, and each tree walks only once.
        let distinct = Vec::from_iter(programs.iter().collect::<FxHashSet<_>>());
        let walked: FxHashMap<&Program, Walked> = distinct.iter().copied().zip(walk(&ready, &distinct)).collect();
        let numbered =
            |(number, program)| walked[program].0.iter().map(move |&walk| WalkSummary { program: number, ..walk });
        let looks: Vec<Look> = programs.iter().flat_map(|program| walked[program].1.iter().cloned()).collect();
        Ok(Walks {
            summaries: programs.iter().enumerate().flat_map(numbered).collect(),
            looks: Arc::new(if looks.is_empty() { OnceLock::new() } else { looks.into() }),
            cases: ready.cases.clone(),
            task: self.game.map(|game| game.task).unwrap_or_default(),
            seats: ready.seats.clone(),
            rules: ready.rules,
            onlooker: Some(Arc::new(self.clone())),
            programs,
        })
    }

    fn ready_for(&self, programs: &[Program]) -> Result<Arc<Ready>> {
        let walks = programs.len().saturating_mul(self.given.len() * self.game.map_or(1, |game| game.terms.crowd));
        limits::check("programs × cases", walks, 0..=limits::COMPARED_WALKS)?;
        let rules = self.rules.for_programs(&programs.iter().map(|it| ("a program", it)).collect::<Vec<_>>())?;
        let terrain = programs.iter().try_fold(Terrain::default(), |all, program| all.joined(program.terrain()))?;
        if let Some(game) = self.game {
            game.check(rules)
                .and_then(|()| programs.iter().try_for_each(|it| game.task.check_words("a program", it)))?;
        }
        let slot = || self.ready.lock().unwrap_or_else(PoisonError::into_inner);
        let earlier = slot().clone().filter(|ready| ready.rules == rules && ready.terrain == terrain);
        let mut senses: FxHashSet<Sense> = programs.iter().flat_map(Program::senses).collect();
        let mut ready = match earlier {
            Some(ready) if self.game.is_some() || senses.is_subset(&ready.senses) => return Ok(ready),
            Some(ready) => {
                // Whoever has brought one new sense will bring others.
                senses.extend(ready.senses.iter().chain(Sense::built_in()));
                Ready::new(terrain, rules, senses, ready.cases.clone(), Some(ready.optima.clone()))
            }
            None => self.prepare(terrain, rules, senses),
        };
        if self.game.is_none() {
            let mut first = 0;
            for part in ready.layout.parts_of(&ready.cases)? {
                let course = self.keeps_courses.then(|| Course::new(part, rules, &ready.layout));
                ready.parts.push((first..first + part.len(), course));
                first += part.len();
            }
        }
        Ok(slot().insert(Arc::new(ready)).clone())
    }

    fn prepare(&self, terrain: Terrain, rules: Rules, senses: FxHashSet<Sense>) -> Ready {
        let cases = Case::all_priced(&self.given, &terrain);
        let Some(game) = self.game else { return Ready::new(terrain, rules, senses, cases.into(), None) };
        let games: Vec<Arc<Setup>> = cases.par_iter().map(|case| Setup::new(game, case, rules).into()).collect();
        let cases = games.iter().flat_map(|game| game.cases.clone()).collect();
        Ready { seats: Some(Seat::all(&games)), games, ..Ready::new(terrain, rules, senses, cases, None) }
    }
}

impl Ready {
    fn new(
        terrain: Terrain,
        rules: Rules,
        senses: FxHashSet<Sense>,
        cases: Arc<[Case]>,
        optima: Option<Arc<[f64]>>,
    ) -> Self {
        let optimum = |case: &Case| case.optimum(rules).unwrap_or(f64::INFINITY);
        let optima = optima.unwrap_or_else(|| cases.par_iter().map(optimum).collect());
        let has_usual_prices = cases.iter().all(|case| case.map.has_usual_prices());
        let layout = Layout::new(senses.iter().copied(), has_usual_prices, rules.movement());
        Self { terrain, rules, senses, cases, optima, games: Vec::new(), seats: None, layout, parts: Vec::new() }
    }

    fn walk(&self, programs: &[&Program], looks: bool) -> Vec<Walked> {
        let mut all = vec![Walked::default(); programs.len()];
        for (part, kept) in &self.parts {
            let made = kept.is_none().then(|| Course::new(&self.cases[part.clone()], self.rules, &self.layout));
            let Some(course) = kept.as_ref().or(made.as_ref()) else { continue };
            let share = (programs.len() * part.len()).div_ceil(2 * rayon::current_num_threads());
            all.par_iter_mut().zip(programs).for_each(|(walked, &program)| {
                let (evaluator, mut attempts) = (Evaluator::exact(program, &self.layout), course.attempts());
                let shares = attempts.par_chunks_mut(share.clamp(*SHARES.start(), *SHARES.end()));
                walked.1.par_extend(shares.flat_map_iter(|share| evaluator.walk_and_look(course, share, looks)));
                walked.0.par_extend(attempts.par_iter().with_min_len(*SHARES.start()).map(|attempt| {
                    let case = part.start + attempt.case;
                    let walk =
                        WalkSummary::of_exact(attempt, program, &self.cases[case], self.optima[case], self.rules);
                    WalkSummary { case, ..walk }
                }));
            });
        }
        all
    }

    fn walk_guarded(&self, program: &Program) -> Walked {
        let walk = |(number, case): (usize, &Case)| {
            let mut trace = Trace::new(program, case, self.rules).guarded_within_limit();
            let look = trace.look();
            let summary = WalkSummary::new(trace.ending(), case, self.optima[number], self.rules);
            (WalkSummary { case: number, ..summary }, look)
        };
        self.cases.par_iter().enumerate().map(walk).unzip()
    }

    fn play(&self, program: &Program, guarded: bool, looks: bool) -> Walked {
        let play = |game: &Arc<Setup>| game.play_and_look(&mut game.units(program, guarded), game.turns, looks);
        let (finishes, looks): (Vec<_>, Vec<_>) = self.games.par_iter().map(play).unzip();
        let summary = |(case, finish)| WalkSummary {
            case,
            ..WalkSummary::of_finish(finish, &self.cases[case], self.optima[case], self.rules)
        };
        (finishes.iter().flatten().enumerate().map(summary).collect(), looks.into_iter().flatten().collect())
    }
}

impl Onlooker for Cases {
    fn looks(&self, programs: &[Program]) -> Option<Vec<Look>> {
        self.wants_looks.store(true, Ordering::Relaxed);
        Arc::into_inner(self.walk(programs).ok()?.looks)?.into_inner()
    }
}

impl std::fmt::Debug for Cases {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Cases").field("count", &self.given.len()).field("game", &self.game).finish_non_exhaustive()
    }
}

impl Walks {
    /// One batch, as [`Cases::walk`] makes it.
    ///
    /// # Errors
    ///
    /// As for that call.
    pub fn of(programs: &[Program], cases: &[Case], rules: Rules) -> Result<Self> {
        Cases::new(cases.to_vec(), rules).for_one_batch().walk(programs)
    }

    /// As [`of`](Self::of), where each case is played as a game.
    ///
    /// # Errors
    ///
    /// As for [`Cases::walk`].
    pub fn of_games(programs: &[Program], cases: &[Case], rules: Rules, game: Game) -> Result<Self> {
        Cases::new(cases.to_vec(), rules).in_game(game).walk(programs)
    }
}
