//! How walks look; the recipes that keep an archive; and picking from a run.

use std::collections::BTreeSet;

use hampton::{Cases, Cell, Generator, NamedProgram, Rules, RunFolder, Walks, hypervolume, pareto_ranks};
use rand::RngExt;

use crate::common::{Desk, case_of, seeded};

const SMALL: &str = "--population 40 --size 14 --set era=4 --set cases=12 --set training-cases=108 \
                     --set validation-cases=108 --set test-cases=108";

#[test]
fn a_look_counts_what_a_watcher_sees() {
    // It goes east into the dead end, back to the west wall, and so on until its moves are up.
    let pacer = "(isVisitedAhead (isBlockedAhead1 moveForward (doBoth turnLeft turnLeft)) moveForward)";
    let (case, rules) = (case_of("S~.#.\n####G"), Rules::default().with_max_moves(5).unwrap());
    let walks = Walks::of(&[pacer.parse().unwrap()], &[case], rules).unwrap();
    let look = &walks.looks()[0];
    assert_eq!(walks.summaries()[0].moves, 5);
    assert_eq!([look.reversals, look.revisits, look.along_walls, look.detour], [2, 3, 5, 3]);
    assert_eq!([look.entered(Cell::WATER), look.entered(Cell::ENEMY), look.expanded], [3, 0, 0]);
}

#[test]
fn prepared_cases_take_programs_of_new_senses() {
    let all = Generator::default().cases(24, 1).unwrap();
    let prepared = Cases::new(all.clone(), Rules::default());
    for name in ["hand-greedy", "ranger", "tracker-king", "navigator", "scout"] {
        let program = [NamedProgram::shipped(name).unwrap().program];
        let (walks, plain) = (prepared.walk(&program).unwrap(), Walks::of(&program, &all, Rules::default()).unwrap());
        assert_eq!(walks.summaries(), plain.summaries());
        assert!(walks.looks().iter().map(|look| look.revisits).eq(plain.measure(hampton::Walk::revisits)));
        assert_eq!(walks.looks()[0].expanded > 0, name == "navigator");
    }
}

#[test]
fn ranks_and_volumes_equal_those_found_by_brute_force() {
    let random = &mut seeded(1);
    for figures in [1, 2, 3, 4].repeat(20) {
        let point = |_| (0..figures).map(|_| f64::from(random.random_range(0..5_u8))).collect();
        let points: Vec<Vec<f64>> = (0..12).map(point).collect();
        let covers = |a: &[f64], b: &[f64]| a.iter().zip(b).all(|(a, b)| a <= b);
        let ranks = pareto_ranks(&points).unwrap();
        for (point, &rank) in points.iter().zip(&ranks) {
            let betters = points.iter().zip(&ranks).filter(|(other, _)| covers(other, point) && *other != point);
            assert_eq!(rank, betters.map(|(_, rank)| rank + 1).max().unwrap_or(0));
        }
        let corner = |cube: u32| (0..figures).map(|axis| f64::from(cube >> (2 * axis) & 3)).collect::<Vec<_>>();
        let cubes = (0..4_u32.pow(figures)).filter(|&cube| points.iter().any(|point| covers(point, &corner(cube))));
        assert_eq!(hypervolume(&points, &vec![4.0; figures as usize]).unwrap().round() as usize, cubes.count());
    }
}

#[test]
fn an_archive_is_the_same_on_any_threads_and_after_a_resume() {
    let desk = Desk::new();
    for flags in
        ["nsga2 --senses tracker", "map-elites --islands 2 --set migration=3", "map-elites --task chase --crowd 3"]
    {
        let [whole, halves] = ["whole", "halves"].map(|name| format!("{name}-{}", flags.len()));
        desk.ok(&format!("evolve {SMALL} --recipe {flags} --generations 7 --threads 1 --out {whole}"));
        desk.ok(&format!("evolve {SMALL} --recipe {flags} --generations 5 --threads 3 --out {halves}"));
        desk.ok(&format!("evolve --generations 7 --resume --out {halves}"));
        for file in ["archive.json", "archive.csv", "archive.svg", "history.csv"] {
            assert_eq!(desk.read(&format!("{whole}/{file}")), desk.read(&format!("{halves}/{file}")), "{flags}");
        }
    }
}

#[test]
fn no_member_of_a_front_is_beaten_in_every_objective() {
    let desk = Desk::new();
    desk.ok(&format!(
        "evolve {SMALL} --senses tracker --recipe nsga2 --objectives Efficiency,+walls,nodes --generations 30 -o run"
    ));
    let archive = RunFolder::read_archive(desk.path("run")).unwrap().unwrap();
    let costs = |figures: &[f64]| vec![-figures[0], -figures[1], figures[2]];
    let points: Vec<_> = archive.members.iter().map(|elite| costs(&elite.validation_figures)).collect();
    assert!(points.len() > 3 && pareto_ranks(&points).unwrap().iter().all(|&rank| rank == 0));
    let history = RunFolder::read_history(desk.path("run")).unwrap();
    let [first, last] = [0, 29].map(|step| history.samples()[step].statistics.unwrap().archive.hypervolume.unwrap());
    assert!(last > first && desk.read("run/history.csv").contains(",hypervolume"));
    assert_eq!(NamedProgram::load_all(desk.path("run/archive.trees")).unwrap().len(), points.len());
}

#[test]
fn a_grid_has_one_tree_in_a_cell_and_does_as_well_on_new_cases() {
    let desk = Desk::new();
    desk.ok(&format!("evolve {SMALL} --senses tracker --recipe map-elites --set cases=2 --generations 40 -o run"));
    let archive = RunFolder::read_archive(desk.path("run")).unwrap().unwrap();
    let cells: BTreeSet<_> = archive.members.iter().map(|elite| &elite.cell).collect();
    assert!(cells.len() == archive.members.len() && cells.len() > 15);
    let history = RunFolder::read_history(desk.path("run")).unwrap();
    let trained = history.samples()[39].statistics.unwrap().archive.qd_score.unwrap();
    assert!(archive.test.qd_score.unwrap() > 0.6 * trained, "{:?} {trained}", archive.test);
}

#[test]
fn a_wrong_figure_is_refused_before_any_work() {
    let desk = Desk::new();
    for (flags, words) in [
        ("nsga2 --objectives efficiency,trns", "turns"),
        ("nsga2 --objectives turns", "number of objectives"),
        ("nsga2 --objectives turns,Turns", "twice"),
        ("nsga2 --objectives nodes,turns:1..0", "lower end first"),
        ("map-elites --behaviours detour --task explore", "unknown figure"),
        ("map-elites --behaviours turns,walls,water,enemy", "resolution"),
    ] {
        desk.refuses(&format!("evolve --recipe {flags} -o run"), &[words]);
    }
    assert!(!desk.path("run").exists());
    assert!(
        desk.run(&format!("evolve {SMALL} --generations 1 --behaviours turns")).err.contains("only the map-elites")
    );
}

#[test]
fn an_experiment_compares_archives() {
    let desk = Desk::new();
    let settings =
        "size = 14\npopulation = 20\ngenerations = 2\ntraining-cases = 36\nvalidation-cases = 36\ntest-cases = 36";
    let variants = "[[variants]]\nname = 'plain'\n[[variants]]\nname = 'grid'\nrecipe = 'map-elites'\nbehaviours = ['turns', 'walls']";
    desk.write("both.toml", format!("seeds = 2\ntest-cases = 12\n[settings]\n{settings}\n{variants}"));
    let report = desk.json("experiment run both.toml");
    let score = |name| {
        report["variants"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()["qd_score"].as_f64()
    };
    assert!(score("plain").is_none() && score("grid") > Some(0.0), "{report}");
    assert!(
        desk.read("both.runs/runs.csv").contains("qd_score") && desk.read("both.runs/report.md").contains("QD score")
    );
}

#[test]
fn picks_are_spread_out_or_keep_to_their_limits() {
    let desk = Desk::new();
    desk.ok(&format!("evolve {SMALL} --recipe map-elites --generations 15 -o run"));
    let levels = desk.json("pick run --levels 3 --cases 100");
    let efficiency = |level: usize| levels["picks"][level]["figures"]["efficiency"].as_f64().unwrap();
    assert!(efficiency(0) + 0.05 < efficiency(1) && efficiency(1) + 0.05 < efficiency(2), "{levels}");
    desk.ok("export run/pick-1/level-1.json run/pick-1/level-3.json --to python");
    assert!(desk.read("run/pick-1/paths.svg").contains("level-2"));

    let small = desk.json("pick run --max nodes=14 --min arrival=0.5 --cases 50");
    assert!(small["picks"][0]["figures"]["nodes"].as_f64() <= Some(14.0) && desk.path("run/pick-2/pick.json").exists());
    desk.refuses("pick run --min efficiency=1.1 --cases 10", &["the nearest has efficiency"]);
    desk.refuses("pick run --max speed=1", &["unknown figure"]);
    desk.refuses("pick run -o run", &["not empty"]);
    desk.refuses("pick nowhere", &["not the folder of a run"]);
}
