//! A built-in task, played one step at a time. `_environment.py` makes a Gymnasium environment of it.

use numpy::PyArray1;
use pyo3::prelude::*;
use self_cell::self_cell;
use serde_json::json;

use super::job::on_threads;
use super::view::{Viewer, ways};
use super::warn;
use super::world::{GAME, MapSource, READING, RULES, World};
use crate::error::Error;
use crate::gp::Setting;
use crate::map::{Case, Generator, Level, Planner, Position, Rules};
use crate::seed::Stream;
use crate::task::{Board, Game, Play, Player, Setup, WalkSummary};

/// The pairs that are drawn on a map with no ends.
const PAIRS: usize = 1000;
/// What a unit of cost is worth as a reward.
const COST_REWARD: f64 = 0.05;

/// Where episodes come from.
#[pyclass(frozen, module = "hampton._native")]
pub(super) struct Environment {
    world: World,
    /// One for each family, if there are no cases.
    generators: Vec<Generator>,
    cases: Vec<Case>,
}

#[pymethods]
impl Environment {
    #[new]
    fn new(py: Python<'_>, maps: Option<Vec<MapSource>>, settings: String) -> PyResult<Self> {
        let mut environment = on_threads(py, 1, move |_| {
            let alone: Vec<_> = GAME.iter().copied().filter(|&setting| setting != Setting::Crowd).collect();
            let own = [Setting::View, Setting::Families, Setting::Size];
            let mut world = World::new(&settings, &[RULES, READING, &alone, &own])?;
            world.programs([])?;
            world.settings.game(0)?.iter().try_for_each(|game| game.check(world.rules))?;
            let levels = world.levels(maps.as_deref().unwrap_or_default())?;
            let cases = crate::study::Comparison::of_levels(&levels, PAIRS, 0, world.rules)?.cases().to_vec();
            let has_target = world.settings.task.has_target();
            let is_fit = |case: &Case| !has_target || case.start != case.goal && case.optimum(world.rules).is_some();
            let cases: Vec<Case> = cases.into_iter().filter(is_fit).collect();
            if maps.is_some() && cases.is_empty() {
                return Err(Error::input("no case of these maps has a route"));
            }
            let (size, terrain) = (world.settings.size, world.settings.terrain()?);
            let generator = |&family| Ok(Generator::new(&[family], size)?.with_terrain(&terrain));
            let generators = world.settings.families.iter().map(generator).collect::<crate::Result<_>>()?;
            Ok(Self { world, generators, cases })
        })?;
        warn(py, std::mem::take(&mut environment.world.notes)).map(|()| environment)
    }

    /// The view, and the number of actions.
    fn shape(&self) -> (usize, usize) {
        (self.world.settings.view, ways(self.world.rules.movement()).len() + 1)
    }

    fn begin(&self, seed: u64) -> crate::Result<Episode> {
        let (stream, World { settings, rules, .. }) = (&mut Stream::new(seed), &self.world);
        let case = match self.cases.len() {
            0 => self.generators[stream.below(self.generators.len())].one(stream),
            count => self.cases[stream.below(count)].clone(),
        };
        let game = Game::of_terms(settings.task, settings.terms(), stream.bits())?;
        Ok(Episode::new(Setup::new(game, &case, *rules), settings.view, *rules))
    }
}

self_cell!(
    struct OwnedPlay {
        owner: Setup,
        #[covariant]
        dependent: Play,
    }
);

/// A player that does as it has been told.
struct Told {
    viewer: Viewer,
    action: usize,
}

impl Player for Told {
    fn play(&mut self, board: &Board<'_>, here: Position, _: Position) -> Position {
        self.viewer.step(board, here, self.action, true)
    }
}

#[pyclass(module = "hampton._native")]
pub(super) struct Episode {
    play: OwnedPlay,
    player: [Told; 1],
    optimum: f64,
    /// The true cost from each padded cell to a goal that stays where it is.
    costs_to_goal: Vec<u32>,
}

impl Episode {
    fn new(setup: Setup, view: usize, rules: Rules) -> Self {
        let (case, aim) = (&setup.cases[0], setup.task.aim());
        let viewer = Viewer::new(view, aim.has_target(), rules.movement(), case.start);
        let costs_to_goal = Planner::with(|planner| planner.costs_to_goal(case, rules.movement()));
        let optimum = case.optimum(rules).unwrap_or(0.0);
        Self {
            play: OwnedPlay::new(setup, |setup| Play::new(setup)),
            player: [Told { viewer, action: 0 }],
            optimum,
            costs_to_goal,
        }
    }

    fn summary(&self) -> (WalkSummary, bool) {
        let (setup, finish) = (self.play.borrow_owner(), self.play.borrow_dependent().finishes(&self.player)[0]);
        (WalkSummary::of_finish(&finish, &setup.cases[0], self.optimum, setup.rules), finish.merit.is_some())
    }

    /// A step's reward is the gain in this.
    fn worth(&self) -> f64 {
        let (setup, (walk, has_merit)) = (self.play.borrow_owner(), self.summary());
        if has_merit {
            return walk.efficiency;
        }
        let left = if setup.route.is_empty() {
            f64::from(self.costs_to_goal[setup.cases[0].map.index(walk.end)]) / Planner::unit(setup.rules.movement())
        } else {
            walk.end.distance(self.play.borrow_dependent().target(0)).into()
        };
        f64::from(walk.arrived()) - COST_REWARD * (walk.cost + left)
    }
}

#[pymethods]
impl Episode {
    fn observe<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f32>> {
        let play = self.play.borrow_dependent();
        self.player[0].viewer.observe(py, &play.board, play.agents[0].position, play.target(0))
    }

    /// The reward, whether the game is decided, and whether it is over.
    fn step(&mut self, action: usize) -> (f64, bool, bool) {
        let (before, Self { play, player, .. }) = (self.worth(), &mut *self);
        player[0].action = action;
        if !play.borrow_dependent().is_over(u32::MAX) {
            play.with_dependent_mut(|_, play| play.play_turn(player));
        }
        let play = self.play.borrow_dependent();
        (self.worth() - before, play.is_decided(), play.is_over(u32::MAX))
    }

    fn figures(&self) -> String {
        let (walk, _) = self.summary();
        json!({ "is_success": walk.arrived(), "efficiency": walk.efficiency, "cost": walk.cost, "moves": walk.moves })
            .to_string()
    }

    /// The map, with the agent as its start and any target as its goal.
    fn text(&self) -> String {
        let (setup, play) = (self.play.borrow_owner(), self.play.borrow_dependent());
        let mut map = (*setup.cases[0].map).clone();
        map.positions().for_each(|at| map.set(at, play.board.ground(at)));
        let goals = setup.task.aim().has_target().then(|| play.target(0)).into_iter().collect();
        Level { start: Some(play.agents[0].position), goals, ..Level::new("", map) }.to_rows()
    }
}
