//! The public maps and reference figures in `../shared`, which are not part of the repository.

use serde_json::{Value, json};

use crate::common::{Desk, Ran, repository};

fn figure(report: &Value, walker: &str, field: &str) -> f64 {
    let results = report["results"].as_array().unwrap();
    results.iter().find(|result| result["name"] == walker).unwrap()[field].as_f64().unwrap()
}

#[test]
#[ignore = "needs ../shared"]
fn the_suites_optima_match() {
    let table = std::fs::read_to_string(repository("../shared/checks/suite-optimum.csv")).unwrap();
    let report = Desk::new().json("compare hand-greedy --maps @../shared/suite --against astar --by file");
    let row = |group: &Value| format!("{},{}", group["name"].as_str().unwrap(), group["results"][1]["total_cost"]);
    assert_eq!(
        report["groups"].as_array().unwrap().iter().map(row).collect::<Vec<_>>(),
        table.lines().skip(1).collect::<Vec<_>>()
    );
}

#[test]
#[ignore = "needs ../shared"]
fn the_sampled_trees_cost_the_right_total_on_every_instruction_set() {
    for (trees, total) in [("static", 41_093_312), ("tracker", 40_635_201)] {
        for instructions in ["portable", "avx2", "avx512"] {
            let line = format!("compare @../shared/checks/{trees}.trees --maps @../shared/suite --against none --json");
            let report: Value =
                serde_json::from_str(&Ran::of(Desk::new().command(&line).env("HAMPTON_SIMD", instructions)).ok())
                    .unwrap();
            let costs =
                report["results"].as_array().unwrap().iter().map(|result| result["total_cost"].as_u64().unwrap());
            assert_eq!(costs.sum::<u64>(), total);
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_rivals_are_as_strong_as_their_reference_figures_and_the_guard_costs_little() {
    let [plain, guarded] =
        ["", "--guard"].map(|flag| Desk::new().json(&format!("compare tracker --maps @../shared/suite {flag}")));
    let rivals = ["fog-astar", "least-visited", "tremaux", "bug", "lrta", "wall-follower", "astar", "dijkstra"];
    for (rival, reference) in rivals.into_iter().zip([0.704, 0.625, 0.616, 0.575, 0.476, 0.084, 1.02, 1.02]) {
        assert!(figure(&plain, rival, "efficiency") >= reference - 0.02, "{rival}");
    }
    assert!(figure(&plain, "tracker", "efficiency") - figure(&guarded, "tracker", "efficiency") < 0.01);
}

#[test]
#[ignore = "needs ../shared"]
fn every_scenario_of_the_corpus_gives_its_answer() {
    for (file, expected) in [
        ("arena.map", [160, 0, 6371]),
        ("den009d.map", [200, 0, 9640]),
        ("den312d.map", [320, 0, 23_027]),
        ("lak110d.map", [70, 0, 1016]),
        ("orz203d.map", [80, 0, 1334]),
        ("brc000d.map", [840, 10, 174_030]),
        ("Berlin_0_256.map", [930, 0, 214_565]),
        ("maze-32-32-2-random-1", [333, 0, 17_986]),
        ("room-64-64-8-random-1", [1000, 0, 58_784]),
        ("random-32-32-20-random-1", [409, 0, 9101]),
    ] {
        let report = Desk::new()
            .json(&format!("compare hand-greedy --against astar --maps @../shared/corpus/movingai/{file}.scen"));
        let astar = &report["results"][1];
        assert_eq!(json!([astar["cases"], report["unreachable"], astar["total_cost"]]), json!(expected), "{file}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_map_of_the_corpus_gives_its_answer() {
    let desk = Desk::new();
    for (file, optimum) in [
        ("movingai/maze512-1-0.map --start 1,1 --goal 511,511", 5172),
        ("image/tiny.png", 15),
        ("image/normal.png", 308),
        ("image/braid200.png", 596),
        ("image/perfect2k.png", 24_668),
        ("image/turtlebot3.pgm --start 160,183 --goal 238,183", 84),
        ("text/01-comma-SF.csv --legend 1=wall,F=goal", 96),
        ("text/baeldung-SE.txt", 20),
        ("cells/test_maze.txt", 27),
        ("thin/16MM2019CX.maze", 150),
    ] {
        assert_eq!(desk.json(&format!("solve astar @../shared/corpus/{file}"))["cost"], optimum, "{file}");
    }
    assert_eq!(desk.json("map show @../shared/corpus/image/turtlebot3.pgm")["open_cells"], 7939);
    for (file, expected) in [("csv", [100, 100, 161]), ("base64_zlib", [100, 100, 161]), ("flipped", [2, 2, 4])] {
        let mut show = desk.command(&format!("map show @../shared/corpus/tiled/tiled_{file}.tmx --json"));
        let map: Value = serde_json::from_str(&Ran::of(show.args(["--walls", "Tile Layer 1"])).ok()).unwrap();
        assert_eq!(json!([map["width"], map["height"], map["walls"]]), json!(expected));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_editors_files_of_the_corpus_give_their_answers() {
    let desk = Desk::new();
    for (line, field, answer) in [
        ("map show corpus/image/turtlebot3.yaml", "open_cells", json!(7939)),
        ("map show corpus/tiled/platformer.json", "walls", json!(218)),
        ("map show corpus/ldtk/Typical_TopDown_example.ldtk", "walls", json!(200)),
        ("map show corpus/ldtk/Typical_TopDown_example.ldtk --level World_Level_1", "walls", json!(90)),
        ("map show corpus/ldtk/Typical_TopDown_example.ldtk --level World_Level_2", "walls", json!(73)),
        ("map show corpus/ldtk/SeparateLevelFiles.ldtk", "walls", json!(18)),
        ("map show corpus/ldtk/SeparateLevelFiles.ldtk --level World_Level_1", "walls", json!(20)),
        ("map show corpus/ldtk/SeparateLevelFiles/World_Level_2.ldtkl", "walls", json!(13)),
    ] {
        let line = line.replace(" corpus/", " @../shared/corpus/");
        assert_eq!(desk.json(&line)[field], answer, "{line}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_advice_for_a_maze_of_the_corpus_leads_to_its_answer() {
    let desk = Desk::new();
    let line = "solve astar @../shared/corpus/text/01-comma-SF.csv";
    assert_eq!(desk.json(&format!("{line} {}", crate::advice::first_advice(&desk, line)))["cost"], 96);
}

#[test]
#[ignore = "needs ../shared"]
fn octile_astar_gives_the_last_column_of_every_scenario() {
    use hampton::{Control, Movement, Reader, Rules, Solver, SolverSettings};

    let (rules, mut checked) = (Rules::default().with_movement(Movement::Octile), 0);
    let files = std::fs::read_dir(repository("../shared/corpus/movingai")).unwrap().map(|entry| entry.unwrap().path());
    for path in files.filter(|path| path.extension().is_some_and(|extension| extension == "scen")) {
        let (text, level) =
            (std::fs::read_to_string(&path).unwrap(), Reader::default().read_all(&[&path]).unwrap().remove(0));
        for row in text.lines().map(|line| line.split('\t').collect::<Vec<_>>()).filter(|row| row.len() == 9) {
            let [start, goal] = [4, 6].map(|column| format!("{},{}", row[column], row[column + 1]).parse().ok());
            let case = level.case(start, goal, rules).unwrap();
            let walk =
                Solver::AStar.solve(&case, rules, &SolverSettings::default(), &mut Control::default()).unwrap().walk;
            let expected: f64 = row[8].trim().parse().unwrap();
            assert!((walk.cost - expected).abs() <= 1e-5 * expected, "{}: {row:?}", path.display());
            checked += usize::from(walk.arrived());
        }
    }
    assert!(checked > 4300, "{checked}");
}
