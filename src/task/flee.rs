//! Staying free from a pursuer that knows the way. Of a crowd, it goes for the nearest.

use rand::RngExt;

use super::board::Board;
use super::call::Call;
use super::finish::{Finish, Merit};
use super::flood::Flood;
use super::rules::{Aim, Referee, Screening, Setup, TaskRules, Wording, short_turns};
use super::terms::{Term, Terms};
use crate::map::{Algorithm, Map, Planner, Position};
use crate::program::formula::Input;
use crate::seed::Random;

/// The pursuer comes from the goal, and the game begins when it is so many moves off.
const HEAD_START: std::ops::RangeInclusive<usize> = 4..=8;

pub(super) struct Flee;

impl TaskRules for Flee {
    fn describe(&self, terms: Terms) -> String {
        let agents = match terms.keep {
            None => terms.agents(["flees", "flee"]),
            Some(keep) => format!("{} {keep} cells from", terms.agents(["keeps", "keep"])),
        };
        format!("{agents} a pursuer that moves at speed {}", terms.target_speed)
    }

    fn wording(&self, terms: Terms) -> Wording {
        let (figure, meaning, counted) = match terms.keep {
            None => ("time free", "the share of the turns before it is caught", "turns free"),
            Some(_) => ("in range", "the share of the turns within a cell of that distance", "turns in range"),
        };
        let (succeeds, succeeded) = ("stays free", "stayed free");
        Wording { succeeds, succeeded, heading: succeeds, figure, meaning, counted, ..Wording::SHORT }
    }

    fn reads(&self) -> &'static [Term] {
        &[Term::TargetSpeed, Term::Keep]
    }

    fn aim(&self) -> Aim {
        Aim::Distance
    }

    fn usual_turns(&self, map: &Map) -> u64 {
        short_turns(map)
    }

    fn set_up(&self, setup: &mut Setup, random: &mut Random) {
        let (case, rules) = (&mut setup.cases[0], setup.rules);
        if let Some((way, _)) = Planner::with(|planner| planner.route(case, rules, Algorithm::BreadthFirst)) {
            case.goal = way[random.random_range(HEAD_START).min(way.len() - 1)];
        }
        let pursuer = case.goal;
        setup.add_agents(|at| at.distance(pursuer) as usize >= *HEAD_START.start(), |_, _| pursuer, random);
    }

    fn referee<'a>(&self, setup: &'a Setup) -> Box<dyn Referee + 'a> {
        let ranges = vec![Range::default(); setup.cases.len()];
        Box::new(Pursuer { setup, at: setup.cases[0].goal, flood: Flood::default(), ranges })
    }

    fn call(&self) -> Call {
        Call::MoveAway
    }

    fn is_known_by_success(&self) -> bool {
        true
    }

    fn screening(&self) -> Screening {
        Screening::GRADED
    }

    fn preset(&self) -> Option<&'static str> {
        Some("runner")
    }

    fn inputs(&self) -> &'static [Input] {
        use Input::{Beeline, Distance, Fresh, Nearness, Price, Rise, Seen, Unseen, Visits, Walls};
        &[Price, Seen, Unseen, Walls, Visits, Rise, Distance, Beeline, Fresh, Nearness]
    }

    fn rivals(&self) -> Option<&'static [&'static str]> {
        Some(&["flee-map", "least-visited", "greedy", "random-walk"])
    }
}

/// How well an agent has held its distance.
#[derive(Clone, Copy, Default)]
struct Range {
    turns_in_it: u32,
    /// A turn adds 1 at just that distance, and less the further from it.
    closeness: f64,
}

struct Pursuer<'a> {
    setup: &'a Setup,
    at: Position,
    flood: Flood,
    ranges: Vec<Range>,
}

impl Pursuer<'_> {
    fn step(&mut self, board: &Board<'_>) {
        if let Some(prey) = self.flood.spread(board, self.at, |at| board.map.is_open(at), |at| board.has_agent(at)) {
            self.at = self.flood.first_step(board, prey);
        }
    }
}

impl Referee for Pursuer<'_> {
    fn advance(&mut self, turn: u32, playing: &[usize], agents: &[Finish], board: &mut Board<'_>) {
        let terms = self.setup.terms;
        if turn == 0 {
            return;
        } else if !playing.is_empty() && terms.target_moves(turn) > terms.target_moves(turn - 1) {
            self.step(board);
        }
        let Some(keep) = terms.keep.map(f64::from) else { return };
        for &number in playing {
            let miss = ((agents[number].position.beeline(self.at) as f64).sqrt() - keep).abs();
            self.ranges[number].turns_in_it += u32::from(miss < 1.5);
            self.ranges[number].closeness += 1.0 / (1.0 + miss * miss / 4.0);
        }
    }

    fn target(&self, _: usize) -> Position {
        self.at
    }

    fn verdict(&self, _: usize, at: Position) -> Option<bool> {
        self.setup.rules.movement().is_beside(self.at, at).then_some(false)
    }

    fn conclude(&self, agent: usize, finish: &mut Finish) {
        let (out_of, Range { turns_in_it, closeness }) = (self.setup.turns, self.ranges[agent]);
        finish.arrived = !finish.has_failed;
        let free = finish.turns.saturating_sub(finish.has_failed.into());
        let (count, credit) =
            if self.setup.terms.keep.is_some() { (turns_in_it, closeness) } else { (free, free.into()) };
        let error = 1.0 - 0.3 * f64::from(finish.arrived) - 0.7 * credit / f64::from(out_of);
        finish.merit = Some(Merit { count, out_of, error: error.max(0.0) });
    }
}
