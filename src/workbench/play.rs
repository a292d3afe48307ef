//! Games in which the user takes a part, turn by turn.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde_json::{Value, json};

use super::course::Course;
use super::drawing::Drawing;
use super::job::{Recent, lock};
use super::programs::Editable;
use super::walks::MOST_RACERS;
use super::world::World;
use crate::error::{Error, Result};
use crate::limits;
use crate::map::{Case, Cell, Position, Rules, Sight};
use crate::seed::{self, Purpose};
use crate::task::{BuiltInTask, Flood, Game, Setup};
use crate::walk::{Agent, Move};

const MOST_UNITS: usize = 200;
/// What a guard notices.
const WATCH: Sight = Sight::Field(3);
/// No unit starts nearer to the user than this, unless it is of the user's squad.
const HEAD_START: u32 = 6;

#[derive(Deserialize)]
pub(super) struct Start {
    id: String,
    /// What the units do: they chase the user, flee, explore as guards, or rally where the user says.
    task: BuiltInTask,
    drawing: Drawing,
    /// The units take these in turn.
    programs: Vec<Editable>,
    crowd: usize,
    guard: bool,
    /// It decides where the units start.
    seed: u32,
    #[serde(flatten)]
    world: World,
}

#[derive(Deserialize)]
pub(super) struct Turn {
    id: String,
    order: Option<Order>,
    /// False in the turns that slower units sit out.
    units_move: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Order {
    /// A key's direction, across and down.
    Step(i8, i8),
    /// A cell to find the way to.
    Aim(Position),
}

struct Unit {
    /// The number of its program.
    kind: usize,
    agent: Agent,
    has_settled: bool,
}

struct Match {
    task: BuiltInTask,
    setup: Setup,
    /// The user's cell, or the place where the squad is to gather.
    user: Position,
    /// The cell that the user must slip through to.
    exit: Position,
    /// Those that are still on the map. One leaves it when it catches the user, or is caught.
    units: Vec<Unit>,
    /// The kind and the last cell of each that has left.
    catches: Vec<(usize, Position)>,
}

impl Match {
    fn new(&Start { task, ref drawing, ref programs, crowd, guard, seed, ref world, .. }: &Start) -> Result<Self> {
        limits::check("the kinds of unit", programs.len(), 1..=MOST_RACERS)?;
        limits::check("the number of units", crowd, programs.len()..=MOST_UNITS)?;
        let Course { programs, case, rules, .. } = Course::new(world, drawing, programs)?;
        programs.iter().try_for_each(|named| task.check_words(&named.name, &named.program))?;
        let user = if task == BuiltInTask::Explore { case.start } else { case.goal };
        let setup = if task == BuiltInTask::Rally {
            Setup::new(Game::new(task, 0.0, crowd, seed.into())?, &case, rules)
        } else {
            scattered(&case.between(user, user), rules, crowd, seed.into())?
        };
        let unit = |(kind, case): (usize, _)| Unit {
            kind,
            agent: setup.agent(&programs[kind].program, case, guard),
            has_settled: false,
        };
        let mut units: Vec<Unit> = (0..programs.len()).cycle().zip(&setup.cases).map(unit).collect();
        if let Some((leader, squad)) = units.split_first_mut().filter(|_| task == BuiltInTask::Rally) {
            for unit in squad {
                unit.agent.share_memory(&mut leader.agent);
            }
        }
        Ok(Self { task, setup, user, exit: case.goal, units, catches: Vec::new() })
    }

    fn obey(&mut self, order: Order, taken: &FxHashSet<Position>) {
        let (board, here) = (self.setup.board(), self.user);
        let is_squad = self.task == BuiltInTask::Rally;
        let is_free = |at| board.map.is_open(at) && (is_squad || !taken.contains(&at));
        self.user = match order {
            Order::Step(across, down) => {
                let wanted = Position::new(here.x + i32::from(across.signum()), here.y + i32::from(down.signum()));
                // Of equally near cells the first wins, so the user stays unless a step leads nearer.
                let choices = [here].into_iter().chain(board.steps(here, is_free));
                choices.min_by_key(|at| at.beeline(wanted)).unwrap_or(here)
            }
            Order::Aim(wanted) if wanted == here || !board.map.contains(wanted) => here,
            Order::Aim(wanted) => {
                let mut flood = Flood::default();
                flood.spread(&board, here, is_free, |at| at == wanted);
                let nearest = flood.reached().iter().copied().min_by_key(|at| at.beeline(wanted)).unwrap_or(here);
                if is_squad { nearest } else { flood.first_step(&board, nearest) }
            }
        };
    }

    fn play(&mut self, &Turn { order, units_move, .. }: &Turn) {
        let mut taken: FxHashSet<Position> = self.units.iter().map(|unit| unit.agent.position()).collect();
        if let Some(order) = order {
            self.obey(order, &taken);
        }
        let Self { task, setup, user, units, catches, .. } = self;
        let (map, movement) = (&setup.cases[0].map, setup.rules.movement());
        let is_catch = |at| matches!(task, BuiltInTask::Chase | BuiltInTask::Flee) && movement.is_beside(at, *user);
        units.retain_mut(|Unit { kind, agent, has_settled }| {
            taken.remove(&agent.position());
            if units_move && !is_catch(agent.position()) {
                let world = |at| if taken.contains(&at) { Cell::OCCUPIED } else { map.cell(at) };
                let deed = match task {
                    BuiltInTask::Flee => agent.move_away(&world, *user),
                    BuiltInTask::Explore => agent.explore(&world),
                    BuiltInTask::Rally => agent.gather_at(&world, *user),
                    _ => agent.move_toward(&world, *user),
                };
                *has_settled = deed == Move::Arrived;
            }
            let at = agent.position();
            if is_catch(at) {
                catches.push((*kind, at));
            } else {
                taken.insert(at);
            }
            !is_catch(at)
        });
    }

    /// The ground that the guards see.
    fn watched(&self) -> Vec<Position> {
        let (map, mut cells) = (&self.setup.cases[0].map, Vec::new());
        for at in self.units.iter().filter(|_| self.task == BuiltInTask::Explore).map(|unit| unit.agent.position()) {
            cells.push(at);
            let see = |at, cell: Cell| cells.extend(cell.is_open().then_some(at));
            WATCH.scan(|at| map.cell(at), at, self.setup.rules.movement(), see);
        }
        cells
    }

    fn describe(&self) -> Value {
        let unit = |Unit { kind, agent, has_settled }: &Unit| json!({ "kind": kind, "position": agent.position(), "heading": agent.heading() as u8, "has_settled": has_settled });
        let watched = self.watched();
        let ending = match self.task {
            BuiltInTask::Explore if watched.contains(&self.user) => Some("A guard has seen you."),
            BuiltInTask::Explore if self.user == self.exit => Some("You have slipped through unseen."),
            BuiltInTask::Flee if self.units.is_empty() => Some("You have caught them all."),
            _ if self.units.is_empty() => Some("Every monster has caught you."),
            _ => None,
        };
        let units: Vec<Value> = self.units.iter().map(unit).collect();
        json!({ "user": self.user, "units": units, "catches": self.catches, "watched": watched, "ending": ending })
    }
}

/// A crowd on cells that the user can reach, and at a distance.
fn scattered(user: &Case, rules: Rules, crowd: usize, seed: u64) -> Result<Setup> {
    let mut setup = Setup::new(Game::LONE_WALK, user, rules);
    setup.terms.crowd = crowd + 1;
    let is_far = |at: Position| at.distance(user.start) >= HEAD_START;
    setup.add_agents(is_far, |_, _| user.start, &mut seed::stream(seed, Purpose::Game, &[]));
    setup.cases.remove(0);
    if setup.cases.is_empty() {
        return Err(Error::input(format!("no cell that you can reach is {HEAD_START} or more steps from you"))
            .with_help("play on a larger map"));
    }
    Ok(setup)
}

/// The games that tabs have begun.
#[derive(Default)]
pub(super) struct Games(Recent<Mutex<Match>>);

impl Games {
    pub fn start(&self, request: &Start) -> Result<Value> {
        let game = Match::new(request)?;
        let scene = game.describe();
        self.0.insert(&request.id, Arc::new(Mutex::new(game)));
        Ok(scene)
    }

    pub fn play(&self, turn: &Turn) -> Result<Value> {
        let gone = || Error::input("the workbench no longer has this game").with_help("start a new one");
        let game = self.0.get(&turn.id).ok_or_else(gone)?;
        let mut game = lock(&game);
        game.play(turn);
        Ok(game.describe())
    }
}
