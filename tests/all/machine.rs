//! A machine that is short of disk or memory, or will not be written to.

#![cfg(target_os = "linux")]

use crate::common::{Desk, Ran, TINY};
use crate::evolution::results;
use crate::programs::deep;

/// Runs a script with a mount namespace of its own. `$0` is the command.
fn with_mounts(desk: &Desk, script: &str) -> Ran {
    Ran::of(desk.tool("unshare").args([
        "--map-root-user",
        "--mount",
        "sh",
        "-c",
        script,
        env!("CARGO_BIN_EXE_hampton"),
    ]))
}

#[test]
#[ignore = "needs unshare, and leave to mount"]
fn a_full_disk_loses_nothing_that_was_saved() {
    let (desk, evolve) = (Desk::new(), format!("evolve {TINY} --resume --generations"));
    desk.ok(&format!("{evolve} 5 --out before"));
    desk.ok(&format!("{evolve} 9 --out whole"));
    let script = format!(
        "mkdir disk && mount -t tmpfs -o size=2m none disk && cp -r before disk/run && ! cat /dev/zero > disk/filler
         \"$0\" {evolve} 9 --out disk/run; status=$?; cp -r disk/run after; exit $status"
    );
    let ran = with_mounts(&desk, &script);
    assert!(ran.status == Some(3) && ran.err.contains("checkpoint.json: cannot write"), "{}", ran.err);
    assert_eq!(results(&desk, "after"), results(&desk, "before"));
    desk.ok(&format!("{evolve} 9 --out after"));
    assert_eq!(results(&desk, "after"), results(&desk, "whole"));
}

#[test]
#[ignore = "needs unshare, and leave to mount"]
fn a_read_only_folder_is_refused_before_the_work() {
    for command in ["evolve --time 1h --out", "labyrinth --iterations 999999999 --out", "export tracker --to rust -o"] {
        let ran = with_mounts(
            &Desk::new(),
            &format!("mkdir disk && mount -t tmpfs -o ro none disk && \"$0\" {command} disk/out"),
        );
        assert!(ran.status == Some(2) && ran.err.contains("disk/out"), "{command}: {}", ran.err);
    }
}

/// These are the limits of `docs/formats.md`.
#[test]
fn every_limit_is_refused_within_a_gigabyte() {
    let desk = Desk::new();
    std::fs::File::create(desk.path("huge.txt")).and_then(|file| file.set_len(1 << 31)).unwrap();
    desk.write("wide.txt", ".".repeat(4097)).write("header.map", "type octile\nheight 99999\nwidth 99999\nmap\n");
    desk.write("header.pgm", "P5 99999 99999 255\n").write("deep.tree", deep(1001)).write("m.txt", "S..\n..G");
    desk.write(
        "large.tree",
        format!("{}turnLeft{}", "(isFlagA (isFlagB turnLeft turnLeft) ".repeat(2500), ")".repeat(2500)),
    );
    desk.write("many.trees", "turnLeft\n".repeat(400)).write("runs.toml", "seeds = 10001");
    desk.write("variants.toml", format!("seeds = 1\n[grid]\npopulation = {:?}", (2..203).collect::<Vec<_>>()));
    for (line, limit) in [
        ("map show huge.txt", "64 MiB"),
        ("map show wide.txt", "4096"),
        ("map show header.map", "4096"),
        ("map show header.pgm", "4096"),
        ("map generate --size 4097", "4096"),
        ("map generate --size 4096 --count 5 -o maps", "to 4"),
        ("explain deep.tree", "1000 levels"),
        ("explain large.tree", "10000 nodes"),
        ("run tracker m.txt --max-moves 200000001", "200000000"),
        ("run tracker m.txt --turn-cost 101", "to 100"),
        ("evolve --population 100001", "100000"),
        ("evolve --population 100000 --islands 4096", "4194304"),
        ("evolve --population 100000 --set cases=1000", "33554432"),
        ("evolve --islands 4097", "4096"),
        ("evolve --max-nodes 10001", "10000"),
        ("evolve --generations 1000000000001", "1000000000000"),
        ("evolve --set test-cases=100001", "100000"),
        ("evolve --size 4096", "67108864"),
        ("evolve --threads 1025", "1024"),
        ("compare --cases 100001 --size 4", "100000"),
        ("compare many.trees --cases 100000 --size 2", "33554432"),
        ("solve path-ga m.txt --population 100001", "100000"),
        ("labyrinth --size 2048", "2047"),
        ("experiment run runs.toml", "10000"),
        ("experiment run variants.toml", "200"),
    ] {
        let script = format!("ulimit -v 1000000 && exec \"$0\" {line}");
        let ran =
            Ran::of(desk.tool("sh").args(["-c", &script, env!("CARGO_BIN_EXE_hampton")]).env("RAYON_NUM_THREADS", "2"));
        assert!(ran.status == Some(2) && ran.err.contains(limit), "{line}: {}", ran.err);
    }
}
