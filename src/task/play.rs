//! Playing a game out. In each turn every agent acts once, in order or all at once, and then the rest of the world does.

use super::board::Board;
use super::collisions;
use super::finish::Finish;
use super::player::Player;
use super::rules::{Referee, Setup};
use crate::map::{Case, Position};
use crate::program::Program;
use crate::walk::{Look, Observer, Walk};

/// A game in progress. Each of its calls takes a player for each case of the setup.
pub(crate) struct Play<'a> {
    setup: &'a Setup,
    pub board: Board<'a>,
    pub agents: Vec<Finish>,
    /// The numbers of those whose own games go on.
    playing: Vec<usize>,
    referee: Box<dyn Referee + 'a>,
    turn: u32,
    /// One for each agent, or none.
    observers: Vec<Observer<'a>>,
}

impl<'a> Play<'a> {
    pub fn new(setup: &'a Setup) -> Self {
        let mut play = Self {
            setup,
            board: setup.board(),
            agents: setup.cases.iter().map(|case| Finish::at(case.start)).collect(),
            playing: (0..setup.cases.len()).collect(),
            referee: setup.task.referee(setup),
            turn: 0,
            observers: Vec::new(),
        };
        play.advance_world();
        play
    }

    pub fn target(&self, agent: usize) -> Position {
        self.referee.target(agent)
    }

    /// Whether it has ended of itself, and not for lack of turns.
    pub fn is_decided(&self) -> bool {
        self.playing.is_empty() || self.referee.is_over(&self.agents)
    }

    pub fn is_over(&self, turns: u32) -> bool {
        self.is_decided() || self.turn >= turns.min(self.setup.turns)
    }

    pub fn play_turn(&mut self, players: &mut [impl Player]) {
        let steps = self.setup.task.moves_at_once().then(|| self.step_at_once(players));
        let (mut steps, mut playing) = (steps.into_iter().flatten(), std::mem::take(&mut self.playing));
        playing.retain(|&number| {
            let (here, player) = (self.agents[number].position, &mut players[number]);
            let to = steps.next().unwrap_or_else(|| {
                self.board.set_agent(here, false);
                player.play(&self.board, here, self.referee.target(number))
            });
            self.board.set_agent(to, false);
            self.take_step(number, player, to) && self.goes_on(number)
        });
        self.playing = playing;
        self.turn += 1;
        self.advance_world();
    }

    /// The figures of each agent, if the game were to end here.
    pub fn finishes(&self, players: &[impl Player]) -> Vec<Finish> {
        let mut agents = self.agents.clone();
        for (number, (agent, player)) in agents.iter_mut().zip(players).enumerate() {
            agent.tally.takeovers = player.takeovers();
            agent.played = self.turn;
            self.referee.conclude(number, agent);
        }
        agents
    }

    fn advance_world(&mut self) {
        let mut playing = std::mem::take(&mut self.playing);
        self.referee.advance(self.turn, &playing, &self.agents, &mut self.board);
        playing.retain(|&number| self.goes_on(number));
        self.playing = playing;
    }

    /// The cell of each agent that is playing, after all have chosen on one board. That is brought up to date.
    fn step_at_once(&mut self, players: &mut [impl Player]) -> Vec<Position> {
        let from: Vec<Position> = self.playing.iter().map(|&number| self.agents[number].position).collect();
        let wish = |(&number, &here): (&usize, _)| players[number].play(&self.board, here, self.target(number));
        let to = collisions::settled(&from, self.playing.iter().zip(&from).map(wish).collect());
        for &at in &from {
            self.board.set_agent(at, false);
        }
        for &at in &to {
            self.board.set_agent(at, true);
        }
        to
    }

    /// Returns whether the agent had the actions for its turn. If not, it stays where it was.
    fn take_step(&mut self, number: usize, player: &impl Player, to: Position) -> bool {
        let (agent, board) = (&mut self.agents[number], &self.board);
        let here = agent.position;
        let way = board.movement.ways().find(|&way| to != here && board.step(here, way) == to);
        let fewest = || way.map_or(0, |way| 1 + agent.turns_before(way));
        let actions = agent.actions + player.actions().unwrap_or_else(fewest).max(1);
        if self.setup.terms.max_actions.is_some_and(|most| actions > most) {
            return false;
        }
        agent.actions = actions;
        agent.record_turn(way, board);
        if self.setup.cases.len() > 1 {
            agent.record_company(way.is_none(), board);
        }
        if let Some(observer) = self.observers.get_mut(number) {
            observer.see_on(board.ground(agent.position), agent.position, self.referee.target(number));
        }
        true
    }

    fn goes_on(&mut self, number: usize) -> bool {
        let agent = &mut self.agents[number];
        let verdict = self.referee.verdict(number, agent.position);
        agent.arrived = verdict == Some(true);
        agent.has_failed = verdict == Some(false);
        agent.nearest = agent.nearest.min(agent.position.distance(self.referee.target(number)));
        self.board.set_agent(agent.position, verdict.is_none());
        verdict.is_none()
    }
}

impl Setup {
    /// The map before the first turn.
    pub fn board(&self) -> Board<'_> {
        let mut board = Board::new(&self.cases[0].map, self.rules.movement(), self.terms.wraps);
        self.food.iter().for_each(|&at| board.set_food(at, true));
        board
    }

    /// Plays for at most `turns`. `watch` sees the agents and the first one's target, at first and after each turn.
    pub fn play(
        &self,
        players: &mut [impl Player],
        turns: u32,
        mut watch: impl FnMut(&[Finish], Position),
    ) -> Vec<Finish> {
        let mut play = Play::new(self);
        watch(&play.agents, play.target(0));
        while !play.is_over(turns) {
            play.play_turn(players);
            watch(&play.agents, play.target(0));
        }
        play.finishes(players)
    }

    /// As `play`, and if that is wanted, says how each agent's walk looked.
    pub fn play_and_look(&self, players: &mut [impl Player], turns: u32, is_wanted: bool) -> (Vec<Finish>, Vec<Look>) {
        let mut play = Play::new(self);
        let observed = self.cases.iter().filter(|_| is_wanted);
        play.observers = observed.map(|case| Observer::new(&case.map, case.start, case.goal)).collect();
        while !play.is_over(turns) {
            play.play_turn(players);
        }
        let finishes = play.finishes(players);
        let looks = play.observers.into_iter().zip(players).map(|(seen, player)| seen.finish(player.expansions()));
        (finishes, looks.collect())
    }

    /// As `play`, and gives each agent's path.
    pub fn walks(&self, players: &mut [impl Player], turns: u32) -> (Vec<Finish>, Vec<Walk>) {
        let mut paths = vec![Vec::new(); self.cases.len()];
        let watch = |agents: &[Finish], _| {
            let moved = agents.iter().zip(&mut paths).filter(|(agent, path)| path.last() != Some(&agent.position));
            moved.for_each(|(agent, path)| path.push(agent.position));
        };
        let finishes = self.play(players, turns, watch);
        let walk = |((case, finish), path): ((&Case, &Finish), _)| {
            Walk::new(case, self.rules, finish.outcome(), finish.tally_with_waits(), path)
        };
        let walks = self.cases.iter().zip(&finishes).zip(paths).map(walk).collect();
        (finishes, walks)
    }

    /// Plays a program to the end.
    pub fn finishes(&self, program: &Program, guarded: bool) -> Vec<Finish> {
        self.play(&mut self.units(program, guarded), self.turns, |_, _| {})
    }
}
