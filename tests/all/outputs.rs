//! No output destroys an input, a link or a user's edit.

use crate::common::{Desk, Ran, TINY};
use crate::evolution::results;
use crate::stored::desk_with;

const MAP: &str = "S...\n.X..\n...G\n";

#[test]
fn an_output_that_is_an_input_is_refused_and_the_input_is_whole() {
    let desk = desk_with("maps", "");
    desk.write("m.txt", MAP).write("a.scen", "version 1\n0\tm.png\t4\t3\t0\t0\t3\t2\t5\n");
    desk.ok("map convert m.txt -o m.png");
    desk.ok("export scout -o s.json");
    desk.write("run/best.json", desk.read("s.json")).write("p.png", "moveForward");
    desk.write("levels/m.png", std::fs::read(desk.path("m.png")).unwrap());
    desk.write("sub/a.tsx", r#"<tileset><image source="../art.png"/></tileset>"#).write("art.png", "art");
    let external = r#"<tileset firstgid="900" source="sub/a.tsx"/></map>"#;
    desk.write("external.tmx", desk.read("dungeon.tmx").replace("</map>", external));
    std::fs::hard_link(desk.path("m.png"), desk.path("twin.png")).unwrap();
    for (line, input) in [
        ("verify scout a.scen -o a.scen", "a.scen"),
        ("verify scout a.scen --picture m.png", "m.png"),
        ("export s.json --to python -o s.json", "s.json"),
        ("export run --to python -o run/best.json", "run/best.json"),
        ("solve astar m.png --picture ./sub/../m.png", "m.png"),
        ("run scout m.png --picture twin.png", "m.png"),
        ("compare --maps levels --picture levels/m.png", "levels/m.png"),
        ("map show dungeon.tmx --picture dungeon-tiles.png", "dungeon-tiles.png"),
        ("map show external.tmx --picture art.png", "art.png"),
        ("map convert m.txt m.txt --to csv", "m.txt"),
        ("hardest s.json -o s.json", "s.json"),
        ("hardest p.png --picture p.png", "p.png"),
    ] {
        let before = std::fs::read(desk.path(input)).unwrap();
        desk.refuses(line, &["is an input"]);
        assert_eq!(std::fs::read(desk.path(input)).unwrap(), before, "{line}");
    }
    desk.refuses("labyrinth -o l.png --picture ./l.png", &["two outputs"]);
    desk.write("tests.csv", MAP).write("x.toml", "test-maps = [\"tests.csv\"]");
    desk.refuses("experiment run x.toml --out .", &["tests.csv", "is an input"]);
}

#[test]
fn converting_onto_a_second_map_keeps_a_copy_of_it() {
    let desk = Desk::new();
    desk.write("a.txt", MAP);
    for (old, copy) in [("S.G\n", "b.txt.bak"), ("G.S\n", "b.txt.2.bak")] {
        let ran = desk.write("b.txt", old).run("map convert a.txt b.txt");
        assert!(ran.status == Some(0) && ran.err.contains(copy), "{}", ran.err);
        assert_eq!([desk.read("b.txt"), desk.read(copy)], [MAP, old]);
    }
    assert_eq!(desk.read("b.txt.bak"), "S.G\n");
}

#[cfg(unix)]
#[test]
fn writing_goes_through_links_and_keeps_the_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let desk = Desk::new();
    desk.write("game/agent.py", "old");
    std::fs::set_permissions(desk.path("game/agent.py"), PermissionsExt::from_mode(0o640)).unwrap();
    for (link, target) in
        [("near.py", "game/agent.py"), ("far.py", "near.py"), ("new.py", "game/new.py"), ("loop.py", "loop.py")]
    {
        symlink(target, desk.path(link)).unwrap();
    }
    for (link, file) in [("far.py", "game/agent.py"), ("new.py", "game/new.py")] {
        desk.ok(&format!("export scout -o {link}"));
        assert!(desk.path(link).is_symlink() && desk.read(file).contains("class Agent"));
    }
    assert_eq!(desk.path("game/agent.py").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    desk.refuses("export scout -o loop.py", &["circle"]);
}

#[cfg(target_os = "linux")]
#[test]
fn pipes_and_devices_are_written_as_streams() {
    let desk = Desk::new();
    let tree = desk.write("log", "earlier\n").ok("export hand-greedy --to tree");
    let export = "hampton export hand-greedy --to tree -o";
    let script = format!(
        "mkfifo pipe && ln -s pipe link && {{ {export} link & cat pipe >piped; }} && {export} /dev/stdout >>log && {export} /dev/null"
    );
    Ran::of(&mut desk.shell(&script)).ok();
    assert_eq!([desk.read("piped"), desk.read("log")], [tree.clone(), format!("earlier\n{tree}")]);
}

#[test]
fn a_resumed_run_uses_an_edited_limit_and_refuses_any_other_edit() {
    let desk = Desk::new();
    desk.ok(&format!("evolve {TINY} --generations 3 --out run"));
    desk.ok(&format!("evolve {TINY} --generations 6 --out whole"));
    let settings = desk.read("run/settings.toml");
    let other = settings.replace("population = 30", "population = 31");
    desk.write("run/settings.toml", &other).refuses("evolve --out run --resume", &["population = 30", "settings.toml"]);
    assert_eq!(desk.read("run/settings.toml"), other);

    let longer = settings.replace("generations = 3", "# Three were too few.\ngenerations = 6");
    desk.write("run/settings.toml", &longer).write("run/best.tree", "turnLeft");
    let ran = desk.run("evolve --out run --resume");
    assert!(ran.err.contains("settings.toml.bak") && ran.err.contains("best.tree.bak"), "{}", ran.err);
    assert_eq!(results(&desk, "run"), results(&desk, "whole"));
    assert_eq!([desk.read("run/settings.toml.bak"), desk.read("run/best.tree.bak")], [longer, "turnLeft".to_owned()]);
    assert!(!desk.run("evolve --out run --resume --generations 7").err.contains(".bak"));
}
