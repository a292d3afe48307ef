//! One seed and its settings give one result under one engine version. `tests/golden/N` has small runs that
//! engine N made. If a change alters one of them, raise `ENGINE_VERSION` and store the new engine's runs
//! in the place of these.

use hampton::{ENGINE_VERSION, NamedProgram};

use crate::common::repository;
use crate::stored::desk_with;

#[test]
fn every_golden_run_gives_its_stored_history_and_champion() {
    let golden = repository(&format!("tests/golden/{ENGINE_VERSION}"));
    let runs = std::fs::read_dir(&golden).expect("this engine version has golden runs");
    let names: Vec<String> = runs.map(|run| run.unwrap().file_name().into_string().unwrap()).collect();
    assert!(["standard", "islands", "original"].iter().all(|name| names.contains(&(*name).to_owned())));
    let desk = desk_with("maps", "maps");
    for name in names {
        desk.ok(&format!("evolve --config @tests/golden/{ENGINE_VERSION}/{name}/settings.toml --out {name}"));
        let history = std::fs::read_to_string(format!("{golden}/{name}/history.csv")).unwrap();
        assert_eq!(desk.read(&format!("{name}/history.csv")), history, "{name}");
        let [found, stored] = [desk.path(&name), format!("{golden}/{name}").into()].map(|folder| {
            let NamedProgram { program, origin, .. } = NamedProgram::load(folder).unwrap();
            (program, origin.map(|origin| (origin.engine, origin.validation, origin.test)))
        });
        assert_eq!(found, stored, "{name}");
    }
}
