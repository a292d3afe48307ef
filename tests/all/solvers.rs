//! The classical solvers.

use hampton::{
    Case, Cell, Family, Heading, Map, Method, Outcome, Position, Rules, Size, Solver, SolverSettings, Walk, Walker,
};
use petgraph::graph::{DiGraph, NodeIndex};

use crate::common::{at, case_of, random_case, seeded, solve};

const COMPLETE: [Solver; 6] =
    [Solver::AStar, Solver::Dijkstra, Solver::Bfs, Solver::FogAStar, Solver::Tremaux, Solver::Bug];

fn seekers() -> impl Iterator<Item = &'static Solver> {
    Solver::ALL.iter().filter(|solver| solver.seeks())
}

fn walk(solver: Solver, case: &Case) -> Walk {
    solve(solver, case, Rules::default(), &SolverSettings::default())
}

/// The optimum over a graph of cells and headings.
fn petgraph_optimum(case: &Case, turn_cost: u32) -> Option<f64> {
    let map = case.map();
    let node =
        |at: Position, way: Heading| NodeIndex::new((at.y as usize * map.width() + at.x as usize) * 4 + way as usize);
    let mut graph = DiGraph::<(), u64>::new();
    for (at, way) in map.positions().flat_map(|at| Heading::ALL.map(|way| (at, way))) {
        graph
            .extend_with_edges([way.left(), way.right()].map(|to| (node(at, way), node(at, to), u64::from(turn_cost))));
        let step = map.cell(at.step(way)).penalty();
        graph.extend_with_edges(step.map(|penalty| (node(at, way), node(at.step(way), way), 1 + u64::from(penalty))));
    }
    let costs = petgraph::algo::dijkstra(&graph, node(case.start(), Heading::East), None, |edge| *edge.weight());
    Heading::ALL.iter().filter_map(|&way| costs.get(&node(case.goal(), way)).copied()).min().map(|cost| cost as f64)
}

#[test]
fn shortest_paths_equal_petgraphs_with_and_without_turn_costs() {
    let random = &mut seeded(5);
    for turn_cost in [0, 1, 3, 100].repeat(150) {
        let (case, rules) = (random_case(random), Rules::default().with_turn_cost(turn_cost).unwrap());
        let expected = petgraph_optimum(&case, turn_cost);
        assert_eq!(case.optimum(rules), expected);
        for solver in [Solver::AStar, Solver::Dijkstra] {
            let walk = solve(solver, &case, rules, &SolverSettings::default());
            assert_eq!(walk.arrived().then_some(walk.cost), expected, "{solver} {case:?}");
        }
    }
}

#[test]
fn complete_solvers_arrive_exactly_where_there_is_a_route() {
    let (random, rules) = (&mut seeded(6), Rules::default().with_max_moves(100_000).unwrap());
    for _ in 0..1000 {
        let case = random_case(random);
        let expected = if case.optimum(rules).is_some() { Outcome::Arrived } else { Outcome::Unreachable };
        for solver in COMPLETE {
            assert_eq!(solve(solver, &case, rules, &SolverSettings::default()).outcome, expected, "{solver} {case:?}");
        }
    }
}

#[test]
fn every_solver_stays_put_when_the_start_is_the_goal() {
    let case = Case::new(Map::new(3, 3, Cell::OPEN).unwrap(), at(1, 1), at(1, 1)).unwrap();
    for &solver in seekers() {
        let walk = walk(solver, &case);
        assert_eq!((walk.outcome, walk.cost, walk.path), (Outcome::Arrived, 0.0, vec![at(1, 1)]), "{solver}");
    }
}

#[test]
fn every_solver_crosses_one_row_and_one_column() {
    for (&solver, text) in seekers().flat_map(|solver| [(solver, "S.2G"), (solver, "G\n2\n.\nS")]) {
        let walk =
            solve(solver, &case_of(text), Rules::default().with_max_moves(999).unwrap(), &SolverSettings::default());
        assert!(walk.arrived() && walk.cost >= 5.0, "{solver}");
    }
}

#[test]
fn with_no_route_none_arrives_and_no_planner_gives_a_partial_path() {
    for (&solver, text) in seekers().flat_map(|solver| [(solver, "S..X.\n...XG"), (solver, "SXG")]) {
        let walk = walk(solver, &case_of(text));
        assert!(!walk.arrived());
        if solver.searches() || solver.memory() == "a plan" {
            assert_eq!((walk.cost, walk.path.len()), (0.0, 1), "{solver}");
        }
    }
}

#[test]
fn penalties_are_paid_and_only_bfs_is_blind_to_them() {
    let case = case_of("S9G\n...");
    assert_eq!(
        [Solver::AStar, Solver::Dijkstra, Solver::Bfs].map(|solver| walk(solver, &case).cost as u64),
        [4, 4, 11]
    );
}

#[test]
fn a_large_maze_overflows_no_stack() {
    let case = Family::Maze.generate(Size::new(512, 512).unwrap(), 1);
    for solver in COMPLETE.into_iter().filter(|&solver| solver != Solver::Bug) {
        assert!(walk(solver, &case).arrived(), "{solver}");
    }
}

#[test]
fn a_path_that_jumps_or_enters_a_wall_is_refused() {
    let case = case_of("SXG\n...");
    for path in [vec![at(0, 0), at(2, 0)], vec![at(0, 0), at(1, 0), at(2, 0)], vec![at(2, 1), at(2, 0)], vec![at(0, 0)]]
    {
        assert!(Walk::along(&case, Rules::default(), path, Outcome::Arrived).is_err());
    }
}

#[test]
fn every_family_gives_a_route_at_every_size_and_repeats_with_its_seed() {
    for &family in Family::ALL {
        for ((width, height), seed) in
            [(1, 2), (2, 1), (1, 30), (3, 3), (40, 40), (71, 9)].repeat(5).into_iter().zip(0..)
        {
            let [case, again] = [(); 2].map(|()| family.generate(Size::new(width, height).unwrap(), seed));
            assert_eq!((case.map().width(), case.map().height()), (width, height));
            assert!(case.optimum(Rules::default()).is_some() && case == again, "{family} {width}x{height}");
        }
    }
}

#[test]
fn a_seeded_solver_makes_the_same_walk_alone_and_in_a_comparison() {
    let case = case_of("S.......\n.X..2.X.\n........\n...3.X..\n.X.....G");
    let mut settings = SolverSettings::default();
    settings.method = Method::Published;
    settings.generations = Some(2);
    settings.population = Some(4);
    for solver in [Solver::RandomWalk, Solver::PathGa, Solver::FakeWalls, Solver::Swarm] {
        for seed in 1..=3 {
            settings.seed = seed;
            let compared = Walker::solver(solver, &settings).walk(&case, Rules::default()).unwrap();
            assert_eq!(solve(solver, &case, Rules::default(), &settings), compared, "{solver}, seed {seed}");
        }
    }
}
