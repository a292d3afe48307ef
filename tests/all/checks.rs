//! Small files that a release misread or refused, with their right answers.

use serde_json::{Value, json};

use crate::common::Desk;
use crate::stored::desk_with;

#[track_caller]
fn assert_answers(desk: &Desk, answers: &[(&str, Value)]) {
    for (line, answer) in answers {
        let found = desk.json(line);
        answer.as_object().unwrap().iter().for_each(|(field, value)| assert_eq!(found[field], *value, "{line}"));
    }
}

#[test]
fn every_small_map_gives_its_answer() {
    let desk = desk_with("tests/data/checks/maps", "");
    assert_answers(
        &desk,
        &[
            ("solve astar layer-offset.tmx", json!({ "cost": 7 })),
            ("map show alignment-walls.tmx --walls walls", json!({ "walls": 2, "optimum": 6 })),
            ("map show wall-tile-object.tmx", json!({ "walls": 3 })),
            ("map show collision-shape.tmx", json!({ "walls": 4 })),
            ("map show wall-class-object.tmx", json!({ "walls": 4 })),
            ("map show layer-property.tmx", json!({ "walls": 4 })),
            ("map show template-ends.tmx", json!({ "start": [1, 1], "goal": [3, 1], "optimum": 4 })),
            ("map show polygon-goal.tmx", json!({ "goal": [3, 0] })),
            ("map show one-layer.tmx --wall-tiles 1", json!({ "walls": 2 })),
            ("map show two-layers.tmx --walls Walls --walls Trees", json!({ "walls": 2 })),
            ("map show map.tmj --walls walls", json!({ "rows": [".X."] })),
            ("map show json-tileset.tmx --walls walls", json!({ "walls": 2, "optimum": 6 })),
            ("solve astar start-override.tmx --start 0,1", json!({ "cost": 6 })),
            ("map show negate.yaml", json!({ "open_cells": 5 })),
            ("evolve specks.pgm --generations 1 --population 9 --senses hampton", json!({ "generations": 1 })),
            ("solve astar two-maps.scen --case 2", json!({ "cost": 5 })),
            ("solve astar scaled.scen", json!({ "cost": 6 })),
            ("map show mouse.num", json!({ "width": 9, "height": 9 })),
            ("solve astar size-line.txt", json!({ "cost": 4 })),
            ("map show pacman.lay --legend %=wall,P=start,.=goal", json!({ "optimum": 6 })),
            ("map show fence.csv --legend 1=wall", json!({ "walls": 20 })),
        ],
    );
    assert!(desk.run("map show negate.pgm").err.contains("negate.yaml was not used"));
}

#[test]
fn every_small_level_gives_its_answer() {
    let desk = desk_with("tests/data/checks/levels", "");
    let ring = json!({ "open_cells": 8, "walls": 17 });
    assert_answers(
        &desk,
        &[
            ("map show floor-only.ldtk", ring.clone()),
            ("map show floor-only.ldtk --ground floor", ring.clone()),
            ("map show walkable-only.tmx", ring),
            ("map show tags.ldtk", json!({ "walls": 16 })),
            ("map show tags-and-crate.ldtk", json!({ "walls": 17 })),
            ("map show project/yard.tmx", json!({ "walls": 3 })),
            ("map show render-grid.tmx", json!({ "rows": ["......", "......", "......", ".X....", "......"] })),
            ("map show string-prop.tmx --walls walls", json!({ "width": 5 })),
            ("map show layer-named-collision.ldtk", json!({ "walls": 1 })),
            ("map show tag-flag.ldtk --walls obstacle", json!({ "walls": 1 })),
            ("map show one-empty.ldtk --level Field", json!({ "walls": 0 })),
            ("evolve one-empty.ldtk --generations 1 --population 9 --senses hampton", json!({ "generations": 1 })),
            ("map show camp.txt", json!({ "optimum": 56 })),
        ],
    );
    let capsule = desk.json("map show capsule.tmx");
    assert_eq!([&capsule["rows"][0], &capsule["rows"][7]], [".XXXXXXXXXX."; 2]);
    assert!(desk.run("map show floor-only.ldtk").err.contains("only what is marked 'floor'"));
    assert!(desk.run("map show one-empty.ldtk --level Field").err.contains("Field: it has no wall"));
    desk.refuses(
        "map show walkable-mixed.tmx",
        &["the tile 1", "--wall-tiles 1", "walls: 17", "--ground-tiles 1", "walls: 1,"],
    );
    desk.refuses("map show entity-walls.ldtk", &["'BrickWall', 'Coin'", "try:  --walls BrickWall"]);
}
