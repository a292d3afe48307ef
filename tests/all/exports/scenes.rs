//! Scenes that the library and every exported agent play alike.
//!
//! A scene is a list of calls, each a name and four numbers. A driver in `tests/drivers` reads them from
//! `scenes.txt`, and for each agent prints one line for each scene. A cell is a penalty, or -1 for a wall, -2 for
//! water, -3 for an enemy, and so on down through the user's kinds, or -128 where it is occupied.

use hampton::{Agent, Case, Cell, Heading, Map, Outcome, Position, Step};
use rand::RngExt;

use crate::common::{Random, anywhere, at, seeded};

/// The side of the drivers' grid.
const SIDE: i32 = 16;

#[derive(Clone, Copy)]
enum Call {
    Put(Position, Cell),
    New(Position, Position),
    /// So many steps.
    Step(i32),
    Toward(Position),
    Goal(Position),
    Chase(Position),
    Place(Position),
    Forget,
    Changed,
    /// Prints the state, and goes on with a new agent that has loaded it.
    Reload,
    End,
}

impl Call {
    fn line(self) -> String {
        let code = |cell: Cell| match cell {
            Cell::WATER => -2,
            Cell::ENEMY => -3,
            Cell::OCCUPIED => -128,
            cell if cell.to_string() == "*" => -4,
            cell if cell.to_string() == "≈" => -5,
            cell => cell.penalty().map_or(-1, i32::from),
        };
        let none = at(0, 0);
        let (name, first, second) = match self {
            Self::Put(place, cell) => ("put", place, at(code(cell), 0)),
            Self::New(start, goal) => ("new", start, goal),
            Self::Step(count) => ("step", at(count, 0), none),
            Self::Toward(target) => ("toward", target, none),
            Self::Goal(goal) => ("goal", goal, none),
            Self::Chase(target) => ("chase", target, none),
            Self::Place(place) => ("place", place, none),
            Self::Forget => ("forget", none, none),
            Self::Changed => ("changed", none, none),
            Self::Reload => ("reload", none, none),
            Self::End => ("end", none, none),
        };
        format!("{name} {} {} {} {}\n", first.x, first.y, second.x, second.y)
    }
}

pub struct Scene(Vec<Call>);

impl Scene {
    /// Every agent that plays them must have all the kinds that `random_case` puts on a map.
    pub fn all(random_case: fn(&mut Random) -> Case) -> Vec<Self> {
        let random = &mut seeded(10);
        let roomy = std::iter::repeat_with(|| random_case(random)).filter(|case| case.map().open_cells() > 60);
        let mut cases: Vec<Case> = roomy.take(4).collect();
        // A goal that no movement reaches, inside a wall whose lap begins with a diagonal step.
        let ring = |cell: Position| if (1..=2).contains(&cell.distance(at(4, 4))) { Cell::WALL } else { Cell::OPEN };
        cases.push(Case::new(Map::from_fn(9, 9, ring).unwrap(), at(1, 4), at(4, 4)).unwrap());
        cases.iter().map(|case| Self::new(case, random)).collect()
    }

    fn new(case: &Case, random: &mut Random) -> Self {
        let grid = (0..SIDE * SIDE).map(|index| at(index % SIDE, index / SIDE));
        let mut calls: Vec<Call> = grid.map(|place| Call::Put(place, case.map().cell(place))).collect();
        calls.push(Call::New(case.start(), case.goal()));
        calls.extend(walk(case.map(), random));
        calls.extend(hunt(case.map(), random));
        calls.push(Call::End);
        Self(calls)
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|call| call.line()).collect()
    }

    /// `printed` must be what `agent` does, and what it does if it takes up each state that was printed.
    pub fn check(
        &self,
        agent: impl Fn(Position, Position) -> Agent,
        guarded: bool,
        printed: &str,
    ) -> Result<(), String> {
        let (mut map, mut events) = (Map::new(SIDE as usize, SIDE as usize, Cell::WALL).unwrap(), printed.split(';'));
        let mut agents = [(); 2].map(|()| agent(at(0, 0), at(0, 0)));
        for (number, &call) in self.0.iter().enumerate() {
            match call {
                Call::Put(place, cell) => map.set(place, cell),
                Call::New(start, goal) => agents.fill(agent(start, goal)),
                Call::Goal(goal) => agents.iter_mut().for_each(|agent| agent.set_goal(goal)),
                Call::Chase(target) if guarded => agents.iter_mut().for_each(|agent| agent.chase(target)),
                Call::Place(place) => agents.iter_mut().for_each(|agent| agent.move_to(place, Heading::West)),
                Call::Forget => agents.iter_mut().for_each(Agent::forget_trail),
                Call::Changed => agents.iter_mut().for_each(Agent::map_changed),
                Call::Reload => {
                    let state = events.next().unwrap_or_default().split(' ').map(|word| word.parse().unwrap());
                    agents[1] = agent(at(0, 0), at(0, 0));
                    agents[1].load_state(&state.collect::<Vec<_>>()).map_err(|error| error.to_string())?;
                }
                _ => {}
            }
            let times = if let Call::Step(count) = call { count } else { matches!(call, Call::Toward(_)).into() };
            for time in 0..times {
                let (found, right) = (events.next(), agents.each_mut().map(|agent| act(agent, call, &map)));
                if right.iter().any(|right| Some(right.as_str()) != found) {
                    return Err(format!("{found:?} for {right:?} at {time} of call {number}, {}", call.line()));
                }
            }
        }
        Ok(())
    }
}

fn act(agent: &mut Agent, call: Call, map: &Map) -> String {
    let name = match call {
        Call::Toward(target) => format!("{:?}", agent.move_toward(map, target)),
        _ => match agent.step(map) {
            Step::Stopped(Outcome::Stuck) => "idle".to_owned(),
            Step::Stopped(outcome) => outcome.to_string(),
            action => format!("{action:?}"),
        },
    };
    format!("{} {} {}", name.to_lowercase(), agent.position(), agent.heading() as u8)
}

/// The first release's calls. The long wait is enough for the guard to lose patience.
fn walk(map: &Map, random: &mut Random) -> Vec<Call> {
    let spots = [(); 3].map(|()| anywhere(map, random));
    let flipped = if map.cell(spots[2]) == Cell::WALL { Cell::OPEN } else { Cell::WALL };
    let mut calls = vec![Call::Step(60), Call::Goal(spots[0]), Call::Step(30), Call::Forget, Call::Step(30)];
    calls.extend([Call::Place(spots[1]), Call::Step(10), Call::Put(spots[2], flipped), Call::Changed]);
    calls.extend([Call::Step(20), Call::Reload, Call::Step(1100)]);
    calls.extend((0..150).flat_map(|step| [Call::Chase(spots[step / 7 % 3]), Call::Step(1)]));
    calls
}

/// Game turns toward a target that wanders or jumps, among units that come and go.
fn hunt(map: &Map, random: &mut Random) -> Vec<Call> {
    let (mut calls, mut units) = (Vec::new(), [(); 8].map(|()| anywhere(map, random)));
    let mut target = anywhere(map, random);
    for turn in 0..500 {
        let next = at(target.x + random.random_range(-1..=1), target.y + random.random_range(-1..=1));
        let unit = &mut units[turn % 8];
        match random.random_range(0..40) {
            0 => target = anywhere(map, random),
            1 => calls.push(Call::Reload),
            2 | 3 => calls.push(Call::Changed),
            4 if turn % 3 == 0 => calls.push(Call::Place(anywhere(map, random))),
            5..15 if map.cell(next).is_open() => target = next,
            15..25 => {
                calls.push(Call::Put(*unit, map.cell(*unit)));
                *unit = if turn % 5 == 0 { target } else { anywhere(map, random) };
                calls.push(Call::Put(*unit, Cell::OCCUPIED));
            }
            _ => {}
        }
        calls.push(Call::Toward(target));
    }
    calls
}
