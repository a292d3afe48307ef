//! The four published methods.

use hampton::{Control, Family, LabyrinthMethod, LabyrinthSettings, Method, Rules, Size, Solver, SolverSettings};

use crate::common::{Desk, at, case_of, repository, solve};

fn settings(method: Method, generations: Option<u64>) -> SolverSettings {
    let mut settings = SolverSettings::default();
    (settings.method, settings.generations) = (method, generations);
    settings
}

#[test]
fn each_search_solves_a_small_map_and_repeats_with_its_seed() {
    let case = case_of("S...X...\n.XX.X.X.\n.X..2.X.\n.X.XXXX.\n...3...G");
    for solver in [Solver::PathGa, Solver::FakeWalls, Solver::Swarm] {
        for &method in Method::ALL {
            let [walk, again] = [(); 2].map(|()| solve(solver, &case, Rules::default(), &settings(method, Some(40))));
            assert!(walk.arrived() && walk == again, "{solver} {method}");
            assert!(method == Method::Published || solver == Solver::Swarm || walk.cost <= 14.0, "{solver}");
        }
    }
}

#[test]
fn the_path_ga_improves_on_its_first_generation_and_never_loses_its_best() {
    let case = Family::Scatter.generate(Size::DEFAULT, 2);
    for &method in Method::ALL {
        let found = Solver::PathGa.solve(&case, Rules::default(), &settings(method, Some(40)), &mut Control::default());
        let history = found.unwrap().history.unwrap();
        let best: Vec<f64> = history.samples().iter().map(|sample| sample.best_so_far).collect();
        assert!(best.is_sorted_by(|a, b| a >= b) && best[best.len() - 1] < best[0], "{method}");
    }
}

#[test]
fn fake_walls_keeps_a_solver_when_every_new_genome_blocks_the_way() {
    let mut settings = settings(Method::Published, Some(300));
    (settings.wall_rate, settings.mutation, settings.population) = (0.9, Some(0.9), Some(20));
    let case = case_of(&std::fs::read_to_string(repository("maps/maze.txt")).unwrap());
    assert!(solve(Solver::FakeWalls, &case, Rules::default(), &settings).arrived());
}

#[test]
fn the_labyrinth_search_reaches_the_articles_three_optima_within_its_iterations() {
    for (goal, target, iterations) in [(at(29, 29), 1740, 700), (at(10, 10), 1738, 53_500), (at(1, 0), 1739, 28_900)] {
        let mut settings = LabyrinthSettings::default();
        (settings.goal, settings.target, settings.iterations) = (Some(goal), Some(target), iterations);
        assert_eq!(settings.search(&mut Control::default()).unwrap().labyrinth.score(), target);
    }
}

#[test]
fn a_labyrinths_score_is_its_path_and_twice_the_rooms_expanded_off_it() {
    for &method in LabyrinthMethod::ALL {
        let mut settings = LabyrinthSettings::default();
        (settings.size, settings.start) = (Size::new(9, 6).unwrap(), at(4, 2));
        (settings.method, settings.iterations) = (method, 300);
        let labyrinth = settings.search(&mut Control::default()).unwrap().labyrinth;
        let (rooms, expanded) = (labyrinth.path().len() as u64, labyrinth.expanded().len() as u64);
        assert_eq!(labyrinth.score(), rooms - 1 + 2 * (expanded - rooms));
        let case = labyrinth.to_level().case(None, None, Rules::default()).unwrap();
        assert_eq!(case.optimum(Rules::default()), Some(2.0 * (rooms - 1) as f64));
    }
}

#[test]
fn a_search_saves_its_history_chart_picture_and_map() {
    let desk = Desk::new();
    let found = desk.json("labyrinth --size 6 --iterations 50 --out lab");
    assert!(found["iterations"] == 50 && found["passages"][0][1][1].is_u64() && found["score"].is_u64());
    assert_eq!(desk.read("lab/history.csv").lines().count(), 51);
    assert_eq!(desk.json("solve fake-walls lab/map.txt --out walls")["outcome"], "arrived");
    assert!(
        desk.read("walls/history.svg").contains("best so far") && desk.read("walls/picture.svg").contains("searched")
    );
}

#[test]
fn settings_that_make_no_sense_are_refused_by_name() {
    let desk = Desk::new();
    desk.refuses("solve path-ga @maps/maze.txt --population 0", &["population"]);
    desk.refuses("solve fake-walls @maps/maze.txt --mutation 1.5", &["mutation"]);
    desk.refuses("solve swarm @maps/maze.txt --held-out NaN", &["held-out"]);
    desk.refuses("labyrinth --goal 30,0", &["goal", "outside"]);
}
