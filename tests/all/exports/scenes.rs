//! Scenes that the library and every exported agent play alike.
//!
//! A scene is a list of calls, each a name and four numbers. A driver in `tests/drivers` reads them from
//! `scenes.txt`, and for each agent prints one line for each scene. A cell is the number that a game would give.

use hampton::{Agent, Case, Cell, Heading, Map, Outcome, Position, Step};
use rand::RngExt;

use crate::arrivals::{DOORS, dungeon, room};
use crate::common::{Random, anywhere, at, repository, seeded};

/// The side of the drivers' grid.
const SIDE: i32 = 20;
/// The largest coordinate.
const FURTHEST: i32 = 30_000_000;
/// The numbers of a saved state before its cells.
const FIELDS: usize = 62;
/// The codes of the kinds `class` and `left`, which are the same in every file of every release.
pub const OWN_KINDS: [i32; 2] = [-8_971_239, -2_901_080];

#[derive(Clone, Copy)]
enum Call {
    Put(Position, Cell),
    /// A cell that no agent knows.
    Stray(Position, i32),
    New(Position, Position),
    /// So many steps.
    Step(i32),
    Toward(Position),
    Away(Position),
    Explore,
    Gather(Position),
    Goal(Position),
    Chase(Position),
    Place(Position),
    /// Tells the agent that it is where it is.
    Stay,
    Forget,
    Changed,
    /// Prints the state, and goes on with a new agent that has loaded it.
    Reload,
    /// Adds to some numbers, and prints whether the agent loads those.
    Number(i32),
    Load,
    End,
}

impl Call {
    fn line(self) -> String {
        let code = |cell: Cell| match cell {
            Cell::WATER => -2,
            Cell::ENEMY => -3,
            Cell::OCCUPIED => -128,
            cell if cell.to_string() == "*" => OWN_KINDS[0],
            cell if cell.to_string() == "≈" => OWN_KINDS[1],
            cell => cell.penalty().map_or(-1, i32::from),
        };
        let none = at(0, 0);
        let (name, first, second) = match self {
            Self::Put(place, cell) => ("put", place, at(code(cell), 0)),
            Self::Stray(place, code) => ("put", place, at(code, 0)),
            Self::Stay => ("stay", none, none),
            Self::Number(number) => ("number", at(number, 0), none),
            Self::Load => ("load", none, none),
            Self::New(start, goal) => ("new", start, goal),
            Self::Step(count) => ("step", at(count, 0), none),
            Self::Toward(target) => ("toward", target, none),
            Self::Away(pursuer) => ("away", pursuer, none),
            Self::Gather(place) => ("gather", place, none),
            Self::Explore => ("explore", none, none),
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
    pub fn all(maps: usize, random_case: fn(&mut Random) -> Case) -> Vec<Self> {
        let random = &mut seeded(10);
        let roomy = std::iter::repeat_with(|| random_case(random)).filter(|case| case.map().open_cells() > 60);
        let mut cases: Vec<Case> = roomy.take(maps).collect();
        // A goal that no movement reaches, inside a wall whose lap begins with a diagonal step.
        let ring = |cell: Position| if (1..=2).contains(&cell.distance(at(4, 4))) { Cell::WALL } else { Cell::OPEN };
        cases.push(Case::new(Map::from_fn(9, 9, ring).unwrap(), at(1, 4), at(4, 4)).unwrap());
        cases.iter().map(|case| Self::new(case, random)).collect()
    }

    fn new(case: &Case, random: &mut Random) -> Self {
        let calls = [walk(case.map(), random), hunt(case.map(), random), misuse(case.map(), random)];
        Self::of(case.map(), case.start(), case.goal(), calls.concat())
    }

    fn of(map: &Map, start: Position, goal: Position, calls: Vec<Call>) -> Self {
        let grid = (0..SIDE * SIDE).map(|index| at(index % SIDE, index / SIDE));
        let grid = grid.map(|place| Call::Put(place, map.cell(place)));
        Self(grid.chain([Call::New(start, goal)]).chain(calls).chain([Call::End]).collect())
    }

    /// The games of `arrivals.rs`, and the states that the second release saved.
    pub fn hard_games() -> Vec<Self> {
        let (dungeon, goal) = (dungeon(), at(13, 9));
        let turns = |count: i32, each: &dyn Fn(i32) -> Vec<Call>| (0..count).flat_map(each).collect::<Vec<_>>();
        let door = |cell| DOORS.map(|door| Call::Put(door, cell)).to_vec();
        let to_goal = |count| turns(count, &|_| vec![Call::Toward(goal)]);
        let wait = [door(Cell::OCCUPIED), to_goal(2500), vec![Call::Reload, Call::Changed], to_goal(500)].concat();
        let mut games = vec![
            Self::of(&dungeon, at(2, 2), goal, turns(60, &|_| vec![Call::Changed, Call::Stay, Call::Toward(goal)])),
            Self::of(&dungeon, at(18, 4), at(2, 6), turns(30, &|turn| vec![Call::Toward(at(2 + turn % 2, 6))])),
            Self::of(&room(), at(5, 5), at(9, 5), turns(30, &|turn| vec![Call::Toward(at(9, 5 + turn % 2))])),
            Self::of(&dungeon, at(2, 2), goal, [wait, door(Cell::OPEN), to_goal(300)].concat()),
        ];
        let samples = std::fs::read_to_string(repository("tests/stored/2/agents.json")).unwrap();
        for sample in serde_json::from_str::<Vec<serde_json::Value>>(&samples).unwrap() {
            let case = crate::common::case_of(sample["map"].as_str().unwrap());
            let state = sample["state"].as_array().unwrap().iter().map(|it| Call::Number(it.as_i64().unwrap() as i32));
            let calls = state.chain([Call::Load]).chain([Call::Toward(case.goal()); 30]);
            games.push(Self::of(case.map(), at(0, 0), at(0, 0), calls.collect()));
        }
        games
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|call| call.line()).collect()
    }

    /// `printed` must be what `agent` does, and what it does if it takes up each state that was printed.
    pub fn check(&self, agent: impl Fn(Position, Position) -> Agent, printed: &str) -> Result<(), String> {
        let (mut map, mut events) = (Map::new(SIDE as usize, SIDE as usize, Cell::WALL).unwrap(), printed.split(';'));
        let mut agents = [(); 2].map(|()| agent(at(0, 0), at(0, 0)));
        let mut numbers = Vec::new();
        for (number, &call) in self.0.iter().enumerate() {
            match call {
                Call::Put(place, cell) => map.set(place, cell),
                Call::New(start, goal) => agents.fill(agent(start, goal)),
                Call::Goal(goal) => agents.iter_mut().for_each(|agent| agent.set_goal(goal)),
                Call::Stray(place, _) => map.set(place, Cell::WALL),
                Call::Stay => agents.iter_mut().for_each(|agent| agent.move_to(agent.position(), agent.heading())),
                Call::Number(number) => numbers.push(number),
                Call::Load => {
                    let state = std::mem::take(&mut numbers);
                    let (found, right) = (events.next(), agents.each_mut().map(|it| it.load_state(&state).is_ok()));
                    if found != Some(&right[0].to_string()) {
                        return Err(format!("{found:?} for the loading of {state:?}\n"));
                    }
                }
                Call::Chase(target) => agents.iter_mut().for_each(|agent| agent.chase(target)),
                Call::Place(place) => agents.iter_mut().for_each(|agent| agent.move_to(place, Heading::West)),
                Call::Forget => agents.iter_mut().for_each(Agent::forget_trail),
                Call::Changed => agents.iter_mut().for_each(Agent::map_changed),
                Call::Reload => {
                    let state = events.next().unwrap_or_default().split_whitespace().map(|word| word.parse().unwrap());
                    agents[1] = agent(at(0, 0), at(0, 0));
                    agents[1].load_state(&state.collect::<Vec<_>>()).map_err(|error| error.to_string())?;
                }
                _ => {}
            }
            let is_turn = matches!(call, Call::Toward(_) | Call::Away(_) | Call::Explore | Call::Gather(_));
            let times = if let Call::Step(count) = call { count } else { is_turn.into() };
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
        Call::Away(pursuer) => format!("{:?}", agent.move_away(map, pursuer)),
        Call::Gather(place) => format!("{:?}", agent.gather_at(map, place)),
        Call::Explore => format!("{:?}", agent.explore(map)),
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

/// Game turns of every kind, with a target that wanders or jumps, among units that come and go.
fn hunt(map: &Map, random: &mut Random) -> Vec<Call> {
    let (mut calls, mut units) = (Vec::new(), [(); 8].map(|()| anywhere(map, random)));
    let (mut target, place) = (anywhere(map, random), anywhere(map, random));
    for turn in 0..500 {
        calls.extend((turn == 280).then_some(Call::Put(place, Cell::OCCUPIED)));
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
        calls.push(match turn {
            200..240 => Call::Away(target),
            240..280 => Call::Explore,
            280..360 => Call::Gather(place),
            _ => Call::Toward(target),
        });
    }
    calls
}

/// Cells and states that are not what they should be, and the far ends of the world.
fn misuse(map: &Map, random: &mut Random) -> Vec<Call> {
    let mut calls: Vec<Call> = [10, 255, -4, -77, i32::MAX].map(|code| Call::Stray(anywhere(map, random), code)).into();
    calls.extend([Call::Place(anywhere(map, random)), Call::Changed]);
    calls.extend([Call::Toward(anywhere(map, random)); 30]);
    for wrong in [-1, 1, 2, 5, 8, FURTHEST + 1, i32::MAX, i32::MIN] {
        let (length, version) = [(54, 2), (46, 1), (52, 2)][random.random_range(0..3)];
        let place = random.random_range(0..length);
        calls
            .extend((0..length).map(|at| Call::Number(if at == place { wrong } else { version * i32::from(at == 0) })));
        calls.extend([Call::Load, Call::Toward(anywhere(map, random))]);
    }
    // A state with two cells in its memory. Its dials are low enough for any export in C.
    for wrong in [-1, 1, 7, 90_000_000, i32::MAX, i32::MIN] {
        let mut state = [0; FIELDS + 4 + 2 * 10];
        state[0] = 3;
        state[FIELDS - 7..FIELDS + 4].copy_from_slice(&[1, 1, 0, 0, 0, 0, 1, 2, 0, 9, 2]);
        let place = random.random_range(FIELDS - 4..state.len());
        state[place] = wrong;
        calls.extend(state.map(Call::Number));
        calls.extend([Call::Load, Call::Place(anywhere(map, random)), Call::Toward(anywhere(map, random))]);
    }
    let (far, opposite) = (at(FURTHEST, -FURTHEST), at(-FURTHEST, FURTHEST));
    calls.extend([Call::Toward(far); 5]);
    calls.extend([Call::Place(opposite), Call::Toward(far), Call::Reload, Call::Step(5)]);
    calls
}
