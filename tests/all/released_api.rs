//! The whole public API of the first release, used as a user could use it. This file must compile and pass
//! unchanged against every later release.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use hampton::{Action, Agent, Case, Cell, Comparison, Control, Difference, ENGINE_VERSION, Error, ErrorKind, Event};
use hampton::{Evolution, Evolved, Explanation, Family, Finding, Fitness, Format, FoundLabyrinth, FrontMember};
use hampton::{Generator, Grouping, HardestMap, HardestSearch, Heading, History, Labyrinth, LabyrinthMethod};
use hampton::{LabyrinthSettings, Language, Legend, Level, Map, Method, NamedProgram, Node, Origin, Outcome};
use hampton::{Pathfinder, Picture, Position, Program, Progress, Question, Reader, Recipe, Report, Result, Rules};
use hampton::{RunFolder, Sample, Scores, Senses, Settings, Size, Solution, Solver, SolverSettings, Standing, Step};
use hampton::{Stopped, Trace, Verdict, Verification, Walk, Walker, World, limits};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Each type has these traits.
macro_rules! implement {
    ([$($traits:tt)+]: $($type:ty),+ $(,)?) => {{
        fn check<T: $($traits)+>() {}
        $(check::<$type>();)+
    }};
}

/// The enum has these variants, at these discriminants, and `ALL` begins with them.
macro_rules! named {
    ($type:ident: $($variant:ident $name:literal)+) => {{
        const NAMES: &[&str] = &[$($type::$variant.name()),+];
        implement!([Copy + Debug + Display + Ord + Hash + FromStr<Err = Error> + Serialize + DeserializeOwned]: $type);
        implement!([Send + Sync + Unpin + UnwindSafe + RefUnwindSafe]: $type);
        assert_eq!(NAMES, [$($name),+]);
        for (number, variant) in [$($type::$variant),+].into_iter().enumerate() {
            assert_eq!((variant as usize, $type::ALL[number]), (number, variant));
            assert_eq!(NAMES[number].parse::<$type>().unwrap(), variant);
        }
    }};
}

/// The struct has public fields of these types.
macro_rules! fields {
    ($type:ty { $($field:ident: $field_type:ty),+ $(,)? }) => {
        $(let _: fn(&$type) -> &$field_type = |value| &value.$field;)+
    };
}

/// Each function has this signature.
macro_rules! signatures {
    ($($($function:path),+ => $signature:ty;)+) => {
        $($(let _: $signature = $function;)+)+
    };
}

#[test]
fn types_keep_their_traits() {
    implement!([Send + Sync + Unpin + Debug]: Error, Evolution, RunFolder, Comparison, Report, Walker, Trace<'_>);
    implement!([Clone]: Report, Walker);
    implement!([UnwindSafe + RefUnwindSafe]: Error, RunFolder, Comparison, Trace<'_>);
    implement!([Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe]:
        Agent, Case, Cell, Comparison, Difference, ErrorKind, Event, Evolved, Explanation, Finding, FoundLabyrinth,
        FrontMember, Generator, HardestMap, HardestSearch, Heading, History, Labyrinth, LabyrinthSettings, Legend,
        Level, Map, NamedProgram, Node, Origin, Picture, Position, Program, Progress, Reader, Rules, Sample, Scores,
        Senses, Settings, Size, Solution, SolverSettings, Standing, Step, Trace<'_>, Verdict, Verification, Walk);
    implement!([Copy]: Cell, ErrorKind, Event, Heading, Node, Position, Progress, Rules, Sample, Scores, Size, Step);
    implement!([Eq]: Case, ErrorKind, Event, Generator, Legend, Rules, Senses, Size, Step, Walk);
    implement!([Eq + Hash]: Cell, Heading, Map, Node, Position, Program);
    implement!([Ord]: Node);
    implement!([PartialEq]: Difference, FrontMember, History, LabyrinthSettings, NamedProgram, Origin, Sample, Scores,
        Settings, SolverSettings, Standing);
    implement!([Default + Debug]: Control<'_>, Generator, HardestSearch, Heading, LabyrinthMethod, LabyrinthSettings,
        Legend, Method, Position, Reader, Rules, Scores, Senses, Settings, SolverSettings, Verification);
    implement!([Display]: Cell, Explanation, Node, Position, Program, Senses, Size);
    implement!([FromStr<Err = Error>]: Legend, Node, Position, Program, Senses, Size);
    implement!([Serialize]: Difference, Event, Explanation, Finding, Heading, Standing, Verdict, Walk);
    implement!([Serialize + DeserializeOwned]: FrontMember, History, NamedProgram, Node, Origin, Position, Program,
        Rules, Sample, Scores, Senses, Settings, Size);
    implement!([std::error::Error]: Error);
    implement!([Iterator<Item = Event>]: Trace<'_>);
    implement!([World]: Map, fn(Position) -> Cell);
    implement!([TryFrom<Vec<Node>, Error = Error> + Into<Vec<Node>>]: Program);
    implement!([From<[i32; 2]> + Into<[i32; 2]>]: Position);
    implement!([From<Case>]: Level);
}

#[test]
fn enums_keep_their_variants_names_and_order() {
    named!(Question: BlockedAhead1 "isBlockedAhead1" BlockedAhead2 "isBlockedAhead2" BlockedAhead3 "isBlockedAhead3"
        BlockedAhead4 "isBlockedAhead4" BlockedAhead5 "isBlockedAhead5" WaterAhead1 "isWaterAhead1"
        WaterAhead2 "isWaterAhead2" WaterAhead3 "isWaterAhead3" EnemyAhead "isEnemyAhead" SteeperAhead "isSteeperAhead"
        LessSteepAhead "isLessSteepAhead" RoughAhead "isRoughAhead" BlockedLeft "isBlockedLeft"
        BlockedRight "isBlockedRight" CheaperLeft "isCheaperLeft" CheaperRight "isCheaperRight" GoalAhead "isGoalAhead"
        GoalRight "isGoalRight" GoalBehind "isGoalBehind" GoalLeft "isGoalLeft" GoalMostlyAhead "isGoalMostlyAhead"
        AtRecord "isAtRecord" RecordAhead "isRecordAhead" VisitedAhead "isVisitedAhead" VisitedLeft "isVisitedLeft"
        VisitedRight "isVisitedRight" FreshestAhead "isFreshestAhead" FreshestLeft "isFreshestLeft"
        FreshestRight "isFreshestRight" FlagA "isFlagA" FlagB "isFlagB");
    named!(Action: MoveForward "moveForward" TurnLeft "turnLeft" TurnRight "turnRight" SetFlagA "setFlagA"
        ClearFlagA "clearFlagA" SetFlagB "setFlagB" ClearFlagB "clearFlagB");
    named!(Outcome: Arrived "arrived" Died "died" Exhausted "exhausted" Stuck "stuck" Unreachable "unreachable");
    named!(Family: Scatter "scatter" Terrain "terrain" Traps "traps" Rooms "rooms" Caves "caves" Maze "maze"
        Carved "carved");
    named!(Format: Text "text" Csv "csv" MovingAi "movingai" Scenario "scen" Thin "thin" Cells "cells" Png "png"
        Pgm "pgm" Tiled "tiled");
    named!(Solver: AStar "astar" Dijkstra "dijkstra" Bfs "bfs" FogAStar "fog-astar" Lrta "lrta" Tremaux "tremaux"
        LeastVisited "least-visited" Bug "bug" WallFollower "wall-follower" Greedy "greedy" RandomWalk "random-walk"
        PathGa "path-ga" FakeWalls "fake-walls" Swarm "swarm");
    named!(Language: Rust "rust" CSharp "csharp" JavaScript "javascript" Python "python");
    named!(Recipe: Standard "standard" Original "original" Random "random");
    named!(Fitness: Efficiency "efficiency" Score "score");
    named!(Grouping: Family "family" File "file");
    named!(Method: Improved "improved" Published "published");
    named!(LabyrinthMethod: Improved "improved" Published "published" Guided "guided" Plain "plain");
    named!(Stopped: Finished "finished" OutOfTime "out-of-time" Interrupted "interrupted");
    assert_eq!(Family::STANDARD, &Family::ALL[..6]);
    assert_ne!(ErrorKind::Input, ErrorKind::Machine);
}

#[test]
fn exhaustive_matches_and_const_calls_compile() {
    const fn quarters(heading: Heading) -> u8 {
        match heading {
            Heading::East => 0,
            Heading::South => 1,
            Heading::West => 2,
            Heading::North => 3,
        }
    }
    const fn outcome(step: Step) -> Option<Outcome> {
        match step {
            Step::Forward | Step::TurnLeft | Step::TurnRight => None,
            Step::Stopped(outcome) => Some(outcome),
        }
    }
    const fn letter(cell: Cell) -> char {
        match cell {
            Cell::OPEN => '.',
            Cell::WATER => '~',
            Cell::ENEMY => 'V',
            Cell::WALL => 'X',
            _ => '?',
        }
    }
    const THERE: Position = Position::new(1, 2).step(Heading::East.right().right().left().back());
    const FIGURES: (u32, (i32, i32), Option<u8>, bool) = (
        THERE.distance(Position { x: 0, y: 0 }),
        Heading::South.delta(),
        Cell::ground(200).penalty(),
        Cell::WALL.is_open(),
    );
    const NAMES: [&str; 3] = [Node::Ask(Question::FlagA).name(), Node::Both.name(), Node::Act(Action::TurnLeft).name()];
    const SOLVER: (bool, &str, &str) = (Solver::Bug.searches(), Solver::Bug.knows(), Solver::Bug.memory());
    const HEADINGS: [Heading; 4] = Heading::ALL;
    const LIMITS: ([usize; 11], [u64; 3], [u32; 2]) = {
        use limits::{CASES, COMPARED_WALKS, MAP_SIDE, POPULATION, PROGRAM_LEVELS, PROGRAM_NODES, RUNS, THREADS};
        use limits::{FILE_BYTES, MAX_MOVES, STEPS, TOTAL_CELLS, TREES, TURN_COST, VARIANTS};
        let sizes = [
            MAP_SIDE,
            PROGRAM_NODES,
            PROGRAM_LEVELS,
            POPULATION,
            TREES,
            CASES,
            TOTAL_CELLS,
            COMPARED_WALKS,
            RUNS,
            VARIANTS,
            THREADS,
        ];
        (sizes, [FILE_BYTES, MAX_MOVES, STEPS], [TURN_COST, ENGINE_VERSION])
    };

    let Position { x, y } = THERE;
    assert_eq!(((x, y), FIGURES), ((1, 1), (2, (0, 1), Some(9), false)));
    assert_eq!((NAMES, SOLVER), (["isFlagA", "doBoth", "turnLeft"], (false, "4 neighbours", "a few bytes")));
    assert_eq!(HEADINGS.map(quarters), HEADINGS.map(|heading| heading as u8));
    assert_eq!(outcome(Step::Stopped(Outcome::Died)), Some(Outcome::Died));
    for cell in [Cell::ground(0), Cell::WATER, Cell::ENEMY, Cell::WALL] {
        assert_eq!(letter(cell).to_string(), cell.to_string());
    }
    assert_eq!([Cell::WATER, Cell::ENEMY, Cell::WALL].map(Cell::penalty), [Some(5), Some(9), None]);
    let released = [4096, 10_000, 1000, 100_000, 1 << 22, 100_000, 64 << 20, 1 << 25, 10_000, 200, 1024];
    assert!(LIMITS.0.iter().zip(released).all(|(&now, then)| now >= then));
    assert!(LIMITS.1.iter().zip([64 << 20, 200_000_000, 1_000_000_000_000]).all(|(&now, then)| now >= then));
    assert!(LIMITS.2.iter().zip([100, 1]).all(|(&now, then)| now >= then));
}

/// Compiling this is the check.
const _: fn() = || {
    fields!(NamedProgram { name: String, origin: Option<Origin>, program: Program });
    fields!(Origin { command: String, seed: u64, engine: u32, generations: u64, validation: Scores, test: Scores });
    fields!(Scores { cases: usize, arrived: usize, efficiency: f64 });
    fields!(Walk { outcome: Outcome, moves: u64, turns: u64, cost: u64, score: u64, takeovers: u64, path: Vec<Position> });
    fields!(Event { action: Action, node: Option<usize>, position: Position, heading: Heading });
    fields!(Evolved { champion: NamedProgram, front: Vec<FrontMember>, coverage: String, history: History, stopped: Stopped });
    fields!(FrontMember { program: Program, validation: Scores, test: Scores });
    fields!(Sample { step: u64, evaluations: u64, mean: f64, best: f64, best_so_far: f64 });
    fields!(Progress { sample: Sample, last_step: Option<u64>, elapsed: Duration, left: Option<Duration> });
    fields!(Solution { walk: Walk, history: Option<History>, stopped: Stopped });
    fields!(Explanation { cases: usize, arrived: usize, runs: Vec<u64> });
    fields!(Difference { name: String, baseline: String, mean: f64, interval: Option<[f64; 2]> });
    fields!(HardestSearch { size: Size, rules: Rules, seed: u64, iterations: u64 });
    fields!(HardestMap { case: Case, walk: Walk, optimum: u64, history: History, stopped: Stopped });
    fields!(FoundLabyrinth { labyrinth: Labyrinth, found_at: u64, history: History, stopped: Stopped });
    fields!(Verification { rules: Rules, guarded: bool, pairs: Option<u64>, seed: u64 });
    fields!(Finding {
        map: String,
        level: usize,
        start: Position,
        goal: Position,
        outcome: Outcome,
        end: Position,
        cost: u64,
        optimum: u64,
    });
    fields!(Verdict {
        cases: u64, arrived: u64, unreachable: u64, sampled: bool, pairs: u64, efficiency: f64, guarded_cases: u64,
        failures: Vec<Finding>, detours: Vec<Finding>,
    });
    fields!(Standing {
        name: String, cases: usize, arrived: usize, arrival_interval: [f64; 2], efficiency: f64,
        efficiency_interval: Option<[f64; 2]>, total_cost: u64, total_moves: u64, total_turns: u64,
        guarded_cases: Option<usize>, takeovers: Option<u64>, seconds_per_case: f64, knows: &'static str,
        remembers: &'static str,
    });
    fields!(Settings {
        recipe: Recipe, seed: u64, senses: Senses, generations: Option<u64>, time: Option<Duration>, population: usize,
        max_nodes: usize, islands: usize, migration: u64, fitness: Fitness, max_moves: Option<u64>, turn_cost: u32,
        maps: Vec<PathBuf>, format: Option<Format>, legend: String, walls: Vec<String>, families: Vec<Family>,
        size: Size, from: Vec<PathBuf>, cases: usize, failures: f64, training_cases: usize, validation_cases: usize,
        test_cases: usize, era: u64, elites: usize, tournament: usize, lexicase: f64, crossover: f64, lineages: usize,
        children: usize, sprint: u32, parsimony: f64, reproduction: f64, mutation: f64, steady_state: bool,
    });
    fields!(SolverSettings {
        seed: u64, sight: usize, unseen_penalty: u8, method: Method, population: Option<usize>,
        generations: Option<u64>, mutation: Option<f64>, elites: f64, wall_rate: f64, networks: usize, hidden: usize,
        batch: usize, epochs: usize, held_out: f64, patience: usize,
    });
    fields!(LabyrinthSettings {
        size: Size, start: Position, goal: Option<Position>, seed: u64, iterations: u64, target: Option<u64>,
        method: LabyrinthMethod, removals: usize, box_size: usize, remove_rate: f64, add_rate: f64, threshold: u64,
        shorter_threshold: u64, accept_rate: f64, patience: u64,
    });
};

type Walks<'a> = [(&'a str, &'a Walk)];
type Groups = Vec<(String, Vec<Standing>)>;
type End = Option<Position>;

/// Compiling this is the check. The generic functions are called in the tests below.
const _: fn() = || {
    signatures! {
        Error::kind => fn(&Error) -> ErrorKind;
        Error::message => fn(&Error) -> &str;
        Error::help => fn(&Error) -> Option<&str>;
        Error::file => fn(&Error) -> Option<&Path>;
        Error::line, Error::column => fn(&Error) -> Option<usize>;
        Size::new => fn(usize, usize) -> Result<Size>;
        Size::width, Size::height => fn(Size) -> usize;
        Map::new => fn(usize, usize, Cell) -> Result<Map>;
        Map::width, Map::height, Map::open_cells => fn(&Map) -> usize;
        Map::contains => fn(&Map, Position) -> bool;
        Map::cell => fn(&Map, Position) -> Cell;
        Map::set => fn(&mut Map, Position, Cell);
        Case::group => fn(&Case) -> &str;
        Case::map => fn(&Case) -> &Map;
        Case::start, Case::goal => fn(&Case) -> Position;
        Case::optimum => fn(&Case, Rules) -> Option<u64>;
        Rules::with_max_moves => fn(Rules, u64) -> Result<Rules>;
        Rules::with_turn_cost => fn(Rules, u32) -> Result<Rules>;
        Rules::max_moves => fn(Rules, &Map) -> u64;
        Rules::turn_cost => fn(Rules) -> u32;
        Level::new => fn(&str, Map) -> Level;
        Level::name => fn(&Level) -> &str;
        Level::map => fn(&Level) -> &Map;
        Level::case => fn(&Level, End, End, Rules) -> Result<Case>;
        Level::given_cases => fn(&Level, Rules) -> Vec<Case>;
        Level::to_bytes => fn(&Level, Format) -> Result<Vec<u8>>;
        Level::to_text => fn(&Level) -> String;
        Level::losses => fn(&Level, Format) -> Vec<String>;
        Reader::with_format => fn(Reader, Format) -> Reader;
        Reader::with_legend => fn(Reader, Legend) -> Reader;
        Reader::with_walls => fn(Reader, &str) -> Reader;
        Reader::take_notes => fn(&mut Reader) -> Vec<String>;
        Family::generate => fn(Family, Size, u64) -> Case;
        Generator::new => fn(&[Family], Size) -> Result<Generator>;
        Generator::cases => fn(&Generator, usize, u64) -> Result<Vec<Case>>;
        Program::nodes => fn(&Program) -> &[Node];
        Program::size, Program::depth => fn(&Program) -> usize;
        Program::memory => fn(&Program) -> &'static str;
        Program::simplified => fn(&Program) -> Program;
        Program::walk => fn(&Program, &Case, Rules) -> Walk;
        NamedProgram::new => fn(&str, Program) -> NamedProgram;
        NamedProgram::shipped => fn(&str) -> Result<NamedProgram>;
        NamedProgram::to_json, NamedProgram::to_tree, NamedProgram::to_dot => fn(&NamedProgram) -> String;
        NamedProgram::to_source => fn(&NamedProgram, Language, bool) -> String;
        Senses::allows => fn(&Senses, Node) -> bool;
        Agent::new => fn(&Program, Position, Position) -> Agent;
        Agent::guarded => fn(Agent) -> Agent;
        Agent::position, Agent::goal => fn(&Agent) -> Position;
        Agent::heading => fn(&Agent) -> Heading;
        Agent::is_guard_in_control => fn(&Agent) -> bool;
        Agent::set_goal, Agent::chase => fn(&mut Agent, Position);
        Agent::move_to => fn(&mut Agent, Position, Heading);
        Agent::map_changed, Agent::forget_trail => fn(&mut Agent);
        Trace::new => fn(&Program, &'static Case, Rules) -> Trace<'static>;
        Trace::guarded => fn(Trace<'static>) -> Trace<'static>;
        Trace::answers => for<'a> fn(&'a Trace<'static>) -> &'a [(usize, bool)];
        Trace::outcome => fn(&Trace<'static>) -> Option<Outcome>;
        Trace::finish => fn(Trace<'static>) -> Walk;
        Walk::along => fn(&Case, Rules, Vec<Position>, Outcome) -> Result<Walk>;
        Walk::arrived => fn(&Walk) -> bool;
        Walk::end => fn(&Walk) -> Position;
    }
};

/// Compiling this is the check.
const _: fn() = || {
    signatures! {
        Settings::of_recipe => fn(Recipe) -> Settings;
        Settings::to_toml => fn(&Settings) -> Result<String>;
        Settings::command => fn(&Settings, u64) -> String;
        Evolution::new => fn(Settings) -> Result<Evolution>;
        Evolution::with_levels => fn(Settings, Vec<Level>) -> Result<Evolution>;
        Evolution::resume => fn(RunFolder, Settings, Vec<Level>) -> Result<Evolution>;
        Evolution::saving_to => fn(Evolution, RunFolder) -> Result<Evolution>;
        Evolution::with_checkpoint_every => fn(Evolution, Duration) -> Evolution;
        Evolution::elapsed => fn(&Evolution) -> Duration;
        Evolution::settings => fn(&Evolution) -> &Settings;
        Evolution::generations => fn(&Evolution) -> u64;
        Evolution::take_notes => fn(&mut Evolution) -> Vec<String>;
        Evolution::run => fn(&mut Evolution, &mut Control<'_>) -> Result<Evolved>;
        RunFolder::path => fn(&RunFolder) -> &Path;
        RunFolder::settings => fn(&RunFolder) -> Result<Settings>;
        History::step_name, History::measure => fn(&History) -> &str;
        History::samples => fn(&History) -> &[Sample];
        History::steps => fn(&History) -> u64;
        History::to_csv => fn(&History) -> String;
        Solver::solve => fn(Solver, &Case, Rules, &SolverSettings, &mut Control<'_>) -> Result<Solution>;
        Walker::program => fn(&NamedProgram, bool) -> Walker;
        Walker::solver => fn(Solver, &SolverSettings) -> Walker;
        Walker::name => fn(&Walker) -> &str;
        Walker::walk => fn(&Walker, &Case, Rules) -> Result<Walk>;
        Comparison::new => fn(Vec<Case>, Rules) -> Comparison;
        Comparison::of_levels => fn(&[Level], usize, u64, Rules) -> Result<Comparison>;
        Comparison::cases => fn(&Comparison) -> &[Case];
        Comparison::run => fn(&Comparison, &[Walker]) -> Result<Report>;
        Report::unreachable => fn(&Report) -> usize;
        Report::standings => fn(&Report) -> Vec<Standing>;
        Report::by_group => fn(&Report, Grouping) -> Groups;
        Report::difference => fn(&Report, usize, usize) -> Difference;
        Explanation::new => fn(&Program, &[Case], Rules) -> Explanation;
        Explanation::unused_branches => fn(&Explanation) -> Vec<usize>;
        Verification::run => fn(&Verification, &Program, &[Level]) -> Result<Verdict>;
        HardestSearch::run => fn(&HardestSearch, &Walker, &mut Control<'_>) -> Result<HardestMap>;
        LabyrinthSettings::search => fn(&LabyrinthSettings, &mut Control<'_>) -> Result<FoundLabyrinth>;
        Labyrinth::size => fn(&Labyrinth) -> Size;
        Labyrinth::score => fn(&Labyrinth) -> u64;
        Labyrinth::path, Labyrinth::expanded => fn(&Labyrinth) -> Vec<Position>;
        Labyrinth::passages => fn(&Labyrinth) -> Vec<[Position; 2]>;
        Labyrinth::to_level => fn(&Labyrinth) -> Level;
        Picture::to_svg => fn(&Picture) -> &str;
        Picture::to_png => fn(&Picture) -> Result<Vec<u8>>;
        Picture::of_level => fn(&Level) -> Picture;
        Picture::of_walks => fn(&Case, &Walks<'_>) -> Picture;
        Picture::of_solution => fn(&Case, &str, &Solution) -> Picture;
        Picture::of_verdict => fn(&[Level], &Verdict) -> Picture;
        Picture::of_labyrinth => fn(&Labyrinth) -> Picture;
        Picture::of_report => fn(&Report) -> Picture;
        Picture::of_tree => fn(&NamedProgram) -> Picture;
        Picture::of_history => fn(&str, &History) -> Picture;
        Picture::of_front => fn(&[FrontMember]) -> Picture;
        Picture::animate => fn(&Case, &Walks<'_>) -> Result<Vec<u8>>;
    }
};

/// A game's own world and a researcher's own solver, with only the methods that the release required.
struct Corridor;

impl World for Corridor {
    fn cell(&self, at: Position) -> Cell {
        if at.y == 0 && (0..4).contains(&at.x) { Cell::OPEN } else { Cell::WALL }
    }
}

impl Pathfinder for Corridor {
    fn walk(&self, case: &Case, rules: Rules) -> Result<Walk> {
        Walk::along(case, rules, case.map().positions().collect(), Outcome::Exhausted)
    }
}

#[test]
fn outside_worlds_and_solvers_work() -> Result<()> {
    let (world, solver): (&dyn World, &dyn Pathfinder) = (&Corridor, &Corridor);
    let (start, goal, named) = (Position::default(), Position::new(3, 0), NamedProgram::shipped("hand-greedy")?);
    assert_eq!(Agent::new(&named.program, start, goal).step(&Corridor), Step::Forward);
    assert_eq!((solver.knows(), solver.memory()), ("unstated", "unstated"));

    let case = Case::new(Arc::new(Map::from_fn(4, 1, |at| world.cell(at))?), start, goal)?.in_group("corridor");
    let walkers = [Walker::custom("mine", Corridor), Walker::program(&named, true)];
    let report =
        Comparison::new(vec![case.clone()], Rules::default()).run_with_progress(&walkers, |_: u64, _: u64| {})?;
    assert_eq!(report.standings().iter().map(|standing| standing.total_cost).collect::<Vec<_>>(), [3, 3]);
    let verdict = Verification::default().run_with_progress(&named.program, &[case.into()], |_: u64, _: u64| {})?;
    assert_eq!((verdict.cases, verdict.arrived), (12, 12));
    assert!(Solver::classical().any(|solver| solver == Solver::Bug));
    assert!(NamedProgram::shipped_names().take(3).eq(["tracker", "scout", "hampton"]));
    Ok(())
}

#[test]
fn a_run_goes_through_its_folder_and_comes_back() -> Result<()> {
    let desk = tempfile::tempdir().unwrap();
    let mut reader = Reader::default();
    let map = desk.path().join("m.txt");
    std::fs::write(&map, reader.parse("m.txt", b"S...\n.X..\n...G")?.to_text()).unwrap();
    assert_eq!(reader.read(&map)?.map(), reader.read_all(&[&map])?[0].map());

    let mut settings = Settings::default();
    (settings.generations, settings.population, settings.maps) = (Some(2), 20, vec![map]);
    (settings.training_cases, settings.validation_cases, settings.size) = (20, 20, Size::DEFAULT);
    let (folder, mut heard) = (RunFolder::create_in(desk.path())?, 0);
    let run = folder.path().to_owned();
    let control = Control::default().with_time(Duration::MAX).with_stop_flag(Arc::new(AtomicBool::new(false)));
    let mut evolution = Evolution::new(settings.clone())?.saving_to(folder)?;
    let evolved = evolution.run(&mut control.with_observer(|progress: &Progress| heard = progress.sample.step))?;
    drop(evolution);

    assert_eq!((heard, RunFolder::open(&run)?.settings()?), (2, settings.clone()));
    assert_eq!(Settings::load(run.join("settings.toml"))?, settings);
    assert_eq!((RunFolder::read_history(&run)?, RunFolder::read_front(&run)?), (evolved.history, evolved.front));
    assert_eq!(NamedProgram::load_all(run.join("best.json"))?, [NamedProgram::load(run.join("best.json"))?]);
    assert_eq!(RunFolder::create(&run).unwrap_err().kind(), ErrorKind::Input);
    Picture::of_tree(&evolved.champion).save(run.join("tree.svg"))
}
