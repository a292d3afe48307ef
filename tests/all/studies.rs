//! `compare`, `verify`, `hardest` and `explain`.

use hampton::{Comparison, Generator, NamedProgram, Rules, Walker};
use serde_json::json;

use crate::common::{Desk, PRESETS, random_program, seeded};

const WALLED: &str = "S.X.\n..XG\n";

#[test]
fn a_comparison_has_the_reference_evaluators_figures() {
    let (random, rules) = (&mut seeded(9), Rules::default().with_turn_cost(1).unwrap());
    let mut programs: Vec<_> = NamedProgram::shipped_names().map(|name| NamedProgram::shipped(name).unwrap()).collect();
    programs.extend(PRESETS.map(|preset| NamedProgram::new(preset, random_program(preset, random))));
    let (cases, walkers) =
        (Generator::default().cases(30, 1).unwrap(), programs.iter().map(|named| Walker::program(named, false)));
    let report = Comparison::new(cases.clone(), rules).run(&walkers.collect::<Vec<_>>()).unwrap();
    for (named, standing) in programs.iter().zip(report.standings()) {
        let walks = cases.iter().map(|case| (named.program.walk(case, rules), case.optimum(rules).unwrap()));
        let arrivals: Vec<(f64, f64)> =
            walks.filter(|(walk, _)| walk.arrived()).map(|(walk, best)| (walk.cost, best)).collect();
        let efficiency = arrivals.iter().map(|&(cost, best)| best / cost).sum::<f64>() / 30.0;
        assert_eq!((standing.arrived, standing.total_cost), (arrivals.len(), arrivals.iter().map(|pair| pair.0).sum()));
        assert!((standing.efficiency - efficiency).abs() < 1e-12);
    }
}

#[test]
fn compare_counts_cases_with_no_route_apart_and_pairs_its_differences() {
    let desk = Desk::new();
    desk.write("m/a.txt", "S9G\n...").write("m/b.txt", WALLED).write("m/c.txt", "S.G").write("on.tree", "moveForward");
    let report = desk.json("compare on.tree --maps m --against astar");
    let (tree, gap) = (&report["results"][0], &report["differences"][0]);
    assert_eq!(
        json!([report["unreachable"], tree["name"], tree["cases"], tree["arrived"], tree["total_cost"]]),
        json!([1, "on", 2, 2, 13])
    );
    assert!((gap["mean"].as_f64().unwrap() + 7.0 / 22.0).abs() < 1e-12);
}

#[test]
fn compare_with_no_arguments_ranks_the_champions_among_the_classical_solvers() {
    let table = Desk::new().ok("compare --cases 12");
    assert!(["tracker", "scout", "fog-astar", "remembers", "caves"].iter().all(|word| table.contains(word)));
    assert!(!table.contains("path-ga"));
    assert!(Desk::new().ok("compare --cases 1 --size 9 --against path-ga").contains("searched anew"));
}

#[test]
fn names_stay_text_in_tables_pictures_and_dot() {
    let (desk, name) = (Desk::new(), "=1+2|<script>\"a\",\\\n&");
    desk.write("p.json", NamedProgram::new(name, "turnLeft".parse().unwrap()).to_json());
    let compare = "compare p.json --cases 2 --against none";
    let table = desk.ok(&format!("{compare} --csv --picture bars.svg"));
    let row = csv::Reader::from_reader(table.as_bytes()).into_records().next().unwrap().unwrap();
    assert_eq!(&row[0], "'=1+2|<script>\"a\",\\\u{fffd}&");
    assert!(desk.ok(&format!("{compare} --markdown")).contains(r"| =1+2\|\<script\>"));
    assert!(desk.ok("export p.json --to dot").contains(r#"<script>\"a\",\\"#));
    desk.ok("run p.json @maps/maze.txt --picture walk.svg");
    for svg in [desk.read("bars.svg"), desk.read("walk.svg"), desk.ok("export p.json --to svg")] {
        let document = roxmltree::Document::parse(&svg).unwrap();
        assert!(document.descendants().any(|node| node.text().is_some_and(|text| text.contains("<script>"))));
    }
}

#[test]
fn verify_walks_every_pair_and_saves_failures_that_evolve_can_read() {
    let desk = Desk::new();
    desk.write("m.txt", WALLED).write("on.tree", "moveForward");
    let ran = desk.run("verify on.tree m.txt -o bad.scen --picture bad.svg --json");
    let verdict: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!(
        json!([ran.status, verdict["cases"], verdict["arrived"], verdict["unreachable"]]),
        json!([1, 14, 2, 16])
    );
    assert_eq!(json!([verdict["failures"][0]["map"], verdict["failures"][0]["outcome"]]), json!(["m.txt", "died"]));
    assert_eq!(desk.json("compare on.tree --maps bad.scen --against none")["results"][0]["arrived"], 0);
    assert_eq!(desk.json("verify on.tree m.txt --guard")["arrived"], 14);
    assert!(desk.ok("verify tracker @maps/keep.txt --guard --cases 100").contains("a sample of 100"));
}

#[test]
fn the_hardest_map_is_small_has_a_route_and_shows_the_failure() {
    let desk = Desk::new();
    desk.ok("hardest hampton -o trap.txt");
    let walk = desk.json("run hampton trap.txt");
    assert!(walk["outcome"] != "arrived" && walk["optimum"].is_u64(), "{walk}");
    assert!(desk.read("trap.txt").len() < 80);
}

#[test]
fn explain_counts_branches_and_names_those_that_never_run() {
    let desk = Desk::new();
    desk.write("m.txt", "S..G").write("p.tree", "(isEnemyAhead moveForward turnLeft)");
    let explained = desk.json("explain p.tree --maps m.txt");
    assert_eq!(json!([explained["runs"], explained["unused_branches"]]), json!([[3, 3, 0], [2]]));
    assert!(desk.ok("explain p.tree --maps m.txt").contains(" never  if isEnemyAhead:"));
}

#[test]
fn the_bars_of_programs_have_one_colour_and_those_of_solvers_another() {
    let desk = Desk::new();
    desk.ok("compare navigator ranger tracker --against fog-astar --cases 6 --view 5 --picture bars.svg");
    let picture = desk.read("bars.svg");
    let bars = picture.split("<rect").filter(|tag| tag.contains(r#"height="16.0""#));
    let fills: Vec<&str> = bars.map(|tag| tag.split("fill=").nth(1).unwrap().split('"').nth(1).unwrap()).collect();
    let alike = |fill: &&str| fills.iter().filter(|other| *other == fill).count();
    assert_eq!(fills.iter().map(alike).sum::<usize>(), 3 * 3 + 1, "{fills:?}");
}
