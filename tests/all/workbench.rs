//! The workbench's server. `tests/page` has the tests of its page.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::common::{Desk, Ran, TINY, repository};

struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start(desk: &Desk, flags: &str) -> Self {
        let mut process =
            desk.command(&format!("workbench --port 0 --json {flags}")).stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let url = serde_json::from_str::<Value>(&line).unwrap()["url"].as_str().unwrap().to_owned();
        Self { process, address: url.trim_start_matches("http://").trim_end_matches('/').to_owned() }
    }

    /// The status and the body.
    fn send(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        let (mut stream, mut answer) = (TcpStream::connect(&self.address).unwrap(), String::new());
        let head =
            format!("{request} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len());
        stream.write_all((head + body).as_bytes()).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn ask(&self, route: &str, request: &Value) -> Value {
        serde_json::from_str(&self.send(&format!("POST /api/{route}"), "Host: localhost", &request.to_string()).1)
            .unwrap()
    }

    #[track_caller]
    fn refuses(&self, route: &str, request: &Value, words: &str) {
        let answer = self.ask(route, request);
        assert!(answer["error"].as_str().is_some_and(|error| error.contains(words)), "{answer}");
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

#[test]
fn it_listens_on_loopback_and_answers_only_its_own_page() {
    let desk = Desk::new();
    let server = Server::start(desk.write("notes.txt", "mine"), "");
    let own = format!("Host: {0}\r\nOrigin: http://{0}", server.address);
    assert!(server.address.starts_with("127.0.0.1:"));
    assert_eq!([server.send("GET /", &own, "").0, server.send("POST /api/start", &own, "").0], [200, 200]);
    for foreign in [
        "Host: example.com",
        "Host: localhost.example.com:80",
        "Host: localhost\r\nOrigin: null",
        "Host: localhost:1\r\nOrigin: http://localhost:2",
    ] {
        assert_eq!(
            [server.send("GET /", foreign, "").0, server.send("POST /api/start", foreign, "").0],
            [403, 403],
            "{foreign}"
        );
    }
    assert_eq!([server.send("GET /notes.txt", &own, "").0, server.send("GET /api/evolve", &own, "").0], [404, 405]);
}

#[test]
fn a_taken_port_is_the_machines_failure() {
    let desk = Desk::new();
    let server = Server::start(&desk, "");
    let second = desk.run(&format!("workbench --port {}", server.address.split_once(':').unwrap().1));
    assert!(second.status == Some(3) && second.err.contains("--port"), "{}", second.err);
}

#[test]
fn it_stays_inside_its_folder() {
    let desk = Desk::new();
    desk.ok(&format!("evolve {TINY} --generations 1 --out outside"));
    desk.ok(&format!("evolve {TINY} --generations 1 --out work/runs/inside"));
    #[cfg(unix)]
    std::os::unix::fs::symlink(desk.path("outside"), desk.path("work/runs/link")).unwrap();
    let server = Server::start(&desk, "--dir work");
    assert_eq!(server.ask("runs", &json!({}))["runs"].as_array().unwrap().len(), 1);
    assert_eq!(server.ask("run", &json!({ "name": "runs/inside" }))["generations"], 1);
    for name in [json!("../outside"), json!(desk.path("outside")), json!("runs/link")] {
        server.refuses("run", &json!({ "name": name }), "outside the workbench's folder");
    }
    // An upload that names a file gets it from the upload, never from the disk.
    let scenario = format!("version 1\n0\t{}\t41\t17\t0\t0\t1\t0\t1\n", repository("maps/keep.txt"));
    let content = base64::Engine::encode(&base64::prelude::BASE64_STANDARD, scenario);
    server.refuses("open", &json!({ "files": [{ "name": "a.scen", "content": content }] }), "keep.txt");
}

#[test]
fn documents_stay_in_their_folder_and_never_replace_other_work() {
    let desk = Desk::new();
    let server = Server::start(desk.write("notes.txt", "mine"), "");
    let keep = |file: &str, revision: &Value, text: &str| {
        server.ask("keep", &json!({ "file": file, "revision": revision, "text": text }))
    };
    let first = keep("../a/b.tree", &Value::Null, "turnLeft");
    assert_eq!(first["file"], "a-b.tree");
    assert_eq!(keep("c.tree", &Value::Null, "turnLeft")["file"], "c.tree");
    assert_eq!(keep("c.tree", &Value::Null, "turnLeft")["file"], "c-2.tree");
    assert_eq!(keep("a-b.tree", &first["revision"], "turnRight")["file"], "a-b.tree");
    assert_eq!(keep("a-b.tree", &first["revision"], "moveForward")["file"], "a-b-2.tree");
    server.refuses("discard", &first, "has changed");
    server.refuses("rename", &json!({ "file": "a-b.tree", "name": "a-b-2" }), "of this name already");
    server.refuses("keep", &json!({ "file": "run.sh", "text": "" }), "only files that end in");
    for route in ["load", "keep", "rename", "discard"] {
        let request = json!({ "file": "../notes.txt", "revision": "", "name": "taken", "text": "" });
        server.refuses(route, &request, "outside the workbench's folder");
    }
    assert_eq!([desk.read("workbench/a-b.tree"), desk.read("notes.txt")], ["turnRight", "mine"]);
}

#[test]
fn every_drawing_comes_back_from_its_file() {
    let desk = Desk::new();
    let server = Server::start(&desk, "");
    for (width, cells) in [(2, ".."), (1, "7~"), (3, "1111X1"), (2, "V*é🔥"), (4, ".|-+o-+."), (2, "2211")] {
        let count = cells.chars().count();
        let goal = [width - 1, count / width - 1];
        let drawing = json!({ "name": format!("m{width}-{count}"), "width": width, "cells": cells, "start": [0, 0], "goal": goal });
        let kept = server.ask("keep", &json!({ "file": format!("m{width}-{count}.txt"), "drawing": drawing }));
        assert_eq!(server.ask("load", &json!({ "file": kept["file"] }))["value"], drawing, "{cells}");
        server.ask("discard", &kept);
    }
}

#[test]
fn stored_documents_open_whole() {
    let desk = crate::stored::desk_with("tests/stored/2/workbench", "workbench");
    let server = Server::start(&desk, "");
    let load = |file| server.ask("load", &json!({ "file": file }))["value"].clone();
    let map = json!({ "name": "crypt", "width": 4, "cells": "6.*..X~*", "start": [0, 0], "goal": [3, 1] });
    assert_eq!(load("crypt.txt"), map);
    for file in ["hug.tree", "my.words"] {
        assert_eq!(load(file)["text"], desk.read(&format!("workbench/{file}")));
    }
}

#[test]
fn a_map_costs_the_same_in_the_page_and_in_its_file() {
    let desk = Desk::new();
    let server = Server::start(&desk, "");
    let drawing = json!({ "name": "bog", "width": 4, "cells": "3999", "start": [0, 0], "goal": [3, 0] });
    let race = json!({ "drawing": drawing, "programs": [], "solvers": ["astar"], "guard": false });
    assert_eq!(server.ask("race", &race)["racers"][0]["cost"], 30);
    server.ask("keep", &json!({ "file": "bog.txt", "drawing": drawing }));
    assert_eq!(desk.json("solve astar workbench/bog.txt")["cost"], 30);
    assert_eq!(server.ask("load", &json!({ "file": "bog.txt" }))["value"], drawing);
}

#[test]
fn an_upload_takes_its_project_and_ground_and_a_refusal_has_its_notes_and_readings() {
    use base64::Engine;

    let server = Server::start(&Desk::new(), "");
    let file = |name, text: String| json!({ "name": name, "content": base64::prelude::BASE64_STANDARD.encode(text) });
    let map = file("m.tmx", crate::tiled_projects::yard());
    let project = file("game.tiled-project", crate::tiled_projects::project().to_string());
    assert_eq!(server.ask("open", &json!({ "files": [project, map] }))["drawing"]["cells"], "XX....");
    let opened = server.ask("open", &json!({ "files": [map], "ground": ["Statue"], "ground_tiles": "1" }));
    assert_eq!(opened["drawing"]["cells"], "..XXXX");

    let lone = std::fs::read_to_string(repository("tests/data/checks/maps/only-start.txt")).unwrap();
    let opened = server.ask("open", &json!({ "files": [file("only-start.txt", lone)] }));
    assert_ne!(opened["drawing"]["start"], opened["drawing"]["goal"]);
    assert!(opened["notes"][0].as_str().unwrap().contains("names no goal"), "{opened}");

    let refusal = server.ask("open", &json!({ "files": [map] }));
    assert!(refusal["notes"][0].as_str().unwrap().contains("no .tiled-project"), "{refusal}");
    assert!(!refusal["error"].as_str().unwrap().contains("readings"), "{refusal}");
    assert_eq!(
        refusal["suggestions"][0],
        json!({ "options": [["walls", "a"]], "gives": { "walls": 2, "regions": 1 } })
    );
}

#[test]
fn a_random_walk_is_the_same_in_a_race_in_solve_and_in_compare() {
    let desk = Desk::new();
    let server = Server::start(desk.write("room.txt", "S....\n.....\n..G..\n.....\n....."), "");
    let drawing = json!({ "name": "room", "width": 5, "cells": ".".repeat(25), "start": [0, 0], "goal": [2, 2] });
    let race = json!({ "drawing": drawing, "programs": [], "solvers": ["random-walk"], "guard": false });
    let raced = &server.ask("race", &race)["racers"][0];
    let solved = desk.json("solve random-walk room.txt");
    let compared = &desk.json("compare hand-bug --maps room.txt --against random-walk")["results"][1];
    assert_eq!(raced["outcome"], "arrived");
    assert_eq!([&solved["moves"], &solved["turns"]], [&raced["moves"], &raced["turns"]]);
    assert_eq!([&compared["total_moves"], &compared["total_turns"]], [&raced["moves"], &raced["turns"]]);
}

#[test]
fn sizes_bodies_and_jobs_have_limits() {
    let desk = Desk::new();
    let server = Server::start(&desk, "");
    server.refuses("generate", &json!({ "family": "caves", "size": "1025", "seed": "1" }), "1024");
    assert_eq!(server.send("POST /api/open", "Host: localhost", &" ".repeat((32 << 20) + 1)).0, 413);
    for (width, cells, goal, cause) in [
        (0, "", 0, "has no cells"),
        (2, "...", 1, "not a rectangle"),
        (2, ".é.", 1, "not a rectangle"),
        (2, ".X", 1, "the goal 1,0 is on a wall"),
        (2, "..", i32::MAX, "off the 2x1 map"),
    ] {
        let drawing = json!({ "name": "", "width": width, "cells": cells, "start": [0, 0], "goal": [goal, 0] });
        assert_eq!(
            server
                .send("POST /api/save", "Host: localhost", &json!({ "drawing": drawing, "to": "text" }).to_string())
                .0,
            200
        );
        server.refuses("save", &json!({ "drawing": drawing, "to": "text" }), cause);
    }
    let evolve =
        json!({ "senses": "tracker", "seed": "18446744073709551615", "generations": 1_000_000, "families": ["caves"] });
    assert!(server.ask("evolve", &evolve)["command"].as_str().unwrap().contains("--seed 18446744073709551615"));
    server.refuses("evolve", &evolve, "running already");
}

#[test]
#[ignore = "needs Node.js, Chromium, Firefox, and `npm ci` in tests/page"]
fn the_page_works_in_a_browser() {
    let mut node = Desk::new().tool("node");
    node.current_dir(repository("tests/page"))
        .args(["--test", "--test-reporter=tap"])
        .env("HAMPTON", env!("CARGO_BIN_EXE_hampton"));
    let report = Ran::of(&mut node).ok();
    assert!(report.contains("# fail 0") && report.contains("in firefox"), "{report}");
}
