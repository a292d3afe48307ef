//! A task of a user's own.

use std::sync::Arc;

use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::limits;
use crate::map::{Cell, Position};
use crate::program::{Group, Node, Program, Scores, Senses, Words};
use crate::seed::{self, Purpose, Stream};
use crate::walk::{Agent, World};

/// A problem of your own, for [`Parts::with_task`](crate::Parts::with_task). `examples/tartarus.rs` has a whole one.
///
/// An episode is played in turns, just as a game plays an exported agent. In each, the tree runs until it steps,
/// waits, or comes to one of the task's actions. Then [`act`](Self::act) has its say.
///
/// ```
/// use hampton::{Agent, Program, Result, Stream, Task};
///
/// /// Count down to just zero.
/// struct Countdown;
///
/// impl Task for Countdown {
///     type State = i32;
///
///     fn words(&self) -> &str {
///         "(sense isLarge (game)) (action takeOne) (action takeTen)"
///     }
///     fn start(&self, stream: &mut Stream) -> Result<i32> {
///         Ok(stream.below(100) as i32)
///     }
///     fn answer(&self, left: &i32, _sense: &str) -> bool {
///         *left >= 10
///     }
///     fn act(&self, left: &mut i32, agent: &mut Agent) -> Result<()> {
///         *left -= if agent.game_action() == Some("takeTen") { 10 } else { 1 };
///         Ok(())
///     }
///     fn is_over(&self, left: &i32) -> bool {
///         *left <= 0
///     }
///     fn error(&self, left: &i32) -> f64 {
///         f64::from(left.abs()) / 10.0
///     }
/// }
///
/// let program: Program = format!("{} (isLarge takeOne takeTen)", Countdown.words()).parse()?;
/// assert_eq!(program.play(&Countdown, 50, 1)?.arrived, 50);
/// # Ok::<(), hampton::Error>(())
/// ```
pub trait Task: Send + Sync {
    /// All that there is to one episode.
    type State;

    /// Its definitions, as in a words file. `(sense NAME (game))` is a sense that [`answer`](Self::answer) answers, and
    /// `(action NAME)` an action.
    fn words(&self) -> &str;

    /// The built-in words that have a meaning in it, as a list of [`Senses`]. The default has the two flags and
    /// `doInOrder`. A task that has [cells](Self::cell) can have moves, routes and all else.
    #[allow(clippy::unnecessary_literal_bound, reason = "a task may own its list")]
    fn senses(&self) -> &str {
        "mind"
    }

    /// The state in which an episode begins. The same stream must give the same episode.
    ///
    /// # Errors
    ///
    /// Any error stops the run, and leaves it as it was before that generation.
    fn start(&self, stream: &mut Stream) -> Result<Self::State>;

    /// The answer to one of its senses.
    fn answer(&self, _state: &Self::State, _sense: &str) -> bool {
        false
    }

    /// What follows each of the agent's turns. The agent may have stepped, or have chosen a
    /// [`game_action`](Agent::game_action).
    ///
    /// # Errors
    ///
    /// As for [`start`](Self::start).
    fn act(&self, state: &mut Self::State, agent: &mut Agent) -> Result<()>;

    /// Whether the episode ends here, before its turns are up.
    fn is_over(&self, _state: &Self::State) -> bool {
        false
    }

    /// The most turns in an episode, up to [`limits::CHASE_TURNS`].
    fn max_turns(&self) -> u64 {
        1000
    }

    /// What training minimises, once the episode has ended. It must be finite. An episode counts as arrived at 0 or
    /// less, and its efficiency is 1 minus this, so aim for 0 to 1.
    fn error(&self, state: &Self::State) -> f64;

    /// The cell at a position, which may change with the state.
    fn cell(&self, _state: &Self::State, _at: Position) -> Cell {
        Cell::WALL
    }

    /// Where the agent is when an episode begins. It faces east.
    fn origin(&self, _state: &Self::State) -> Position {
        Position::default()
    }

    /// With a goal, a turn is a call of [`Agent::move_toward`], and otherwise of [`Agent::explore`].
    fn goal(&self, _state: &Self::State) -> Option<Position> {
        None
    }
}

/// How an episode went.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ending {
    pub error: f64,
    pub succeeded: bool,
    /// How often each node of the program ran.
    pub runs: Vec<u64>,
}

impl Ending {
    pub fn scores(all: &[Self]) -> Scores {
        let efficiency = 1.0 - all.iter().map(|ending| ending.error).sum::<f64>() / all.len() as f64;
        Scores { cases: all.len(), arrived: all.iter().filter(|ending| ending.succeeded).count(), efficiency }
    }
}

/// A task whose state is hidden, and which plays many episodes at once.
pub(crate) trait Episodes: Send + Sync {
    /// The text of its words, and its list of senses.
    fn vocabulary(&self) -> [&str; 2];

    /// Plays each program from its seed.
    fn play(&self, episodes: &[(&Program, u64)]) -> Result<Vec<Ending>>;
}

/// A task in one state, as an agent finds it.
struct Scene<'a, T: Task>(&'a T, &'a T::State);

impl<T: Task> World for Scene<'_, T> {
    fn cell(&self, at: Position) -> Cell {
        self.0.cell(self.1, at)
    }

    fn answer(&self, sense: &str) -> bool {
        self.0.answer(self.1, sense)
    }
}

impl<T: Task> Episodes for T {
    fn vocabulary(&self) -> [&str; 2] {
        [self.words(), self.senses()]
    }

    fn play(&self, episodes: &[(&Program, u64)]) -> Result<Vec<Ending>> {
        let turns = self.max_turns();
        limits::check("the most turns of an episode", turns, 1..=limits::CHASE_TURNS)?;
        let play = |&(program, seed): &(&Program, u64)| {
            let mut state = self.start(&mut Stream::new(seed))?;
            let origin = self.origin(&state);
            let mut agent = Agent::new(program, origin, self.goal(&state).unwrap_or(origin)).counting();
            for _ in 0..turns {
                match self.goal(&state) {
                    _ if self.is_over(&state) => break,
                    Some(goal) => agent.move_toward(&Scene(self, &state), goal),
                    None => agent.explore(&Scene(self, &state)),
                };
                self.act(&mut state, &mut agent)?;
            }
            let error = self.error(&state);
            Ok(Ending { error, succeeded: error <= 0.0, runs: agent.into_runs() })
        };
        episodes.par_iter().map(play).collect()
    }
}

/// A user's task, with its words read.
#[derive(Clone)]
pub(crate) struct OwnTask<E = Arc<dyn Episodes>> {
    pub words: Words,
    pub senses: Senses,
    episodes: E,
}

impl<'a, E: std::ops::Deref<Target = dyn Episodes + 'a>> OwnTask<E> {
    pub fn new(episodes: E) -> Result<Self> {
        let [words, senses] = episodes.vocabulary();
        let words: Words = words.parse().map_err(|error: Error| error.about("the task's words"))?;
        let senses = Senses::unchecked(senses);
        senses.check(&words)?;
        Ok(Self { words, senses, episodes })
    }

    /// Refuses a word that has no meaning in it. `owner` is what the error says has the nodes.
    pub fn check_words(&self, owner: &str, nodes: &[Node]) -> Result<()> {
        let known: Vec<(bool, &str)> = self.words.nodes().flat_map(game_words).collect();
        let is_lacking = |&&node: &&Node| {
            let is_offered = node.is_own() || self.senses.allows(node) || node.group() == Some(Group::Diagonal);
            !is_offered || game_words(node).any(|word| !known.contains(&word))
        };
        let Some(word) = nodes.iter().find(is_lacking) else { return Ok(()) };
        Err(Error::input(format!("{owner} has {word}, which this task lacks"))
            .with_help("a task has the words that it defines, and the built-in ones that its senses list"))
    }

    pub fn play(&self, episodes: &[(&Program, u64)]) -> Result<Vec<Ending>> {
        let endings = self.episodes.play(episodes)?;
        let Some(Ending { error, .. }) = endings.iter().find(|ending| !ending.error.is_finite()) else {
            return Ok(endings);
        };
        Err(Error::input(format!("the task gave an episode the error {error}")).with_help("give each a finite number"))
    }

    /// Plays episodes on which no evolution trains, whatever its seed.
    pub fn try_out(&self, program: &Program, episodes: usize, seed: u64) -> Result<Vec<Ending>> {
        limits::check("the number of episodes", episodes, 1..=limits::CASES)?;
        self.check_words("the program", program.nodes())?;
        let episode = |number| (program, seed::mix(seed, Purpose::Compare, &[number as u64]));
        self.play(&(0..episodes).map(episode).collect::<Vec<_>>())
    }
}

/// Each name that a node leaves to the game, and whether that is an action.
fn game_words(node: Node) -> impl Iterator<Item = (bool, &'static str)> {
    node.game_words().into_iter().map(move |name| (node.is_terminal(), name))
}

impl Program {
    /// Plays some episodes of a task of your own, on all cores. No evolution trains on them, whatever its seed.
    ///
    /// # Errors
    ///
    /// If the program has a word that the task lacks, or the task fails.
    pub fn play(&self, task: &impl Task, episodes: usize, seed: u64) -> Result<Scores> {
        Ok(Ending::scores(&OwnTask::new(task as &dyn Episodes)?.try_out(self, episodes, seed)?))
    }
}
