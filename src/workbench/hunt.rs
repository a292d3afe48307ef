//! A chase in which the user steers the target. As in any chase, a monster that catches it leaves the map.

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
use crate::map::{Cell, Map, Movement, Position, Way};
use crate::task::{Game, Setup, Task};
use crate::walk::Agent;

const MOST_MONSTERS: usize = 200;

#[derive(Deserialize)]
pub(super) struct Start {
    id: String,
    drawing: Drawing,
    /// The monsters take these in turn.
    programs: Vec<Editable>,
    crowd: usize,
    guard: bool,
    /// It decides where the monsters start.
    seed: u32,
    #[serde(flatten)]
    world: World,
}

#[derive(Deserialize)]
pub(super) struct Turn {
    id: String,
    /// The target takes one step toward this cell.
    toward: Option<Position>,
    /// False in the turns that slower monsters sit out.
    monsters_move: bool,
}

struct Hunt {
    map: Arc<Map>,
    movement: Movement,
    target: Position,
    /// Those that are still hunting, each with the number of its program.
    monsters: Vec<(usize, Agent)>,
    /// How many of each program have caught the target.
    catches: Vec<usize>,
}

impl Hunt {
    fn new(Start { drawing, programs, crowd, guard, seed, world, .. }: &Start) -> Result<Self> {
        limits::check("the kinds of monster", programs.len(), 1..=MOST_RACERS)?;
        limits::check("the number of monsters", *crowd, programs.len()..=MOST_MONSTERS)?;
        let Course { programs, case, rules, .. } = Course::new(world, drawing, programs)?;
        let setup = Setup::new(Game::new(Task::Chase, 0.0, *crowd, (*seed).into())?, &case, rules);
        let kinds = (0..programs.len()).cycle();
        let monster = |(kind, case): (usize, _)| (kind, setup.agent(&programs[kind].program, case, *guard));
        let monsters = kinds.zip(&setup.cases).map(monster).collect();
        Ok(Self {
            map: case.map,
            movement: rules.movement(),
            target: case.goal,
            monsters,
            catches: vec![0; programs.len()],
        })
    }

    fn play(&mut self, &Turn { toward, monsters_move, .. }: &Turn) {
        let mut taken: FxHashSet<Position> = self.monsters.iter().map(|(_, agent)| agent.position()).collect();
        let Self { map, movement, target, monsters, catches } = self;
        if let Some(wanted) = toward {
            let last = map.size().last();
            let wanted = Position::new(wanted.x.clamp(-1, last.x + 1), wanted.y.clamp(-1, last.y + 1));
            let is_free = |way: Way| map.is_open(way.from(*target)) && !taken.contains(&way.from(*target));
            let steps = movement.ways().filter(|&way| movement.allows(way, is_free)).map(|way| way.from(*target));
            // Of equally near cells the first wins, so the target stays unless a step brings it nearer.
            *target = [*target].into_iter().chain(steps).min_by_key(|at| at.beeline(wanted)).unwrap_or(*target);
        }
        monsters.retain_mut(|(kind, agent)| {
            taken.remove(&agent.position());
            if monsters_move && !movement.is_beside(agent.position(), *target) {
                agent.move_toward(&|at| if taken.contains(&at) { Cell::OCCUPIED } else { map.cell(at) }, *target);
            }
            if movement.is_beside(agent.position(), *target) {
                catches[*kind] += 1;
                return false;
            }
            taken.insert(agent.position());
            true
        });
    }

    fn describe(&self) -> Value {
        let monster = |(kind, agent): &(usize, Agent)| json!({ "kind": kind, "position": agent.position(), "heading": agent.heading() as u8 });
        let monsters: Vec<Value> = self.monsters.iter().map(monster).collect();
        json!({ "target": self.target, "monsters": monsters, "catches": self.catches })
    }
}

/// The hunts that tabs have begun.
#[derive(Default)]
pub(super) struct Hunts(Recent<Mutex<Hunt>>);

impl Hunts {
    pub fn start(&self, request: &Start) -> Result<Value> {
        let hunt = Hunt::new(request)?;
        let scene = hunt.describe();
        self.0.insert(&request.id, Arc::new(Mutex::new(hunt)));
        Ok(scene)
    }

    pub fn play(&self, turn: &Turn) -> Result<Value> {
        let gone = || Error::input("the workbench no longer has this game").with_help("start a new one");
        let hunt = self.0.get(&turn.id).ok_or_else(gone)?;
        let mut hunt = lock(&hunt);
        hunt.play(turn);
        Ok(hunt.describe())
    }
}
