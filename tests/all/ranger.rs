//! The `ranger` senses and their champion.

use hampton::{Family, Generator, NamedProgram, Program, Rules};

use crate::common::case_of;

/// What a question says at the start of a map, where the agent faces east.
fn says(question: &str, map: &str) -> bool {
    let program: Program = format!("({question} turnLeft turnRight)").parse().unwrap();
    let case = case_of(&map.replace(' ', "\n"));
    hampton::Trace::new(&program, &case, Rules::default()).next().unwrap().action == hampton::Action::TurnRight
}

#[test]
fn a_cheap_way_looks_three_steps_on_and_shuns_corners() {
    let lure = "S1999 29999 11119 9999G";
    assert!(!says("isCheapWayAhead", lure) && says("isCheapWayRight", lure) && !says("isCheapWayLeft", lure));
    assert!(says("isCheapWayAhead", "S..X. .X.X. ....G") && !says("isCheapWayAhead", "S..X. .XXX. ....G"));
    assert!(says("isClearWayAhead", "S......G") && !says("isClearWayAhead", "S....X.G ........"));
}

#[test]
fn a_gap_way_leads_to_the_nearer_gap_on_the_goals_side() {
    assert!(says("isGapWayAhead", "...S... .XXXX.X ...G..."));
    assert!(!says("isGapWayAhead", "...S... X.XXXX. ...G..."));
    assert!(!says("isGapWayAhead", "...G... ...S... .XXXX.X"));
    assert!(!says("isGapWayAhead", "...SX.. .XXXX.X ...G..."));
}

#[test]
fn a_wall_way_keeps_to_walls_and_out_of_dead_ends() {
    let room = "....... ....... ....... XS..... ....... ....... ......G";
    assert!(says("isWallWayLeft", room) && says("isWallWayRight", room) && !says("isWallWayAhead", room));
    assert!(!says("isWallWayAhead", ".XXXX S..X. .XXX. ....G") && says("isWallWayAhead", ".XXXX S..X. .X.X. ....G"));
    assert!(says("isCornerWayLeft", "X... .S.G ....") && !says("isCornerWayRight", "X... .S.G ...."));
}

#[test]
fn taking_the_wall_way_always_arrives() {
    let program: Program = "(isWallWayAhead turnLeft moveForward)".parse().unwrap();
    let rules = Rules::default().with_max_moves(1_000_000).unwrap();
    for (family, seed) in Family::ALL.iter().flat_map(|family| (0..10).map(move |seed| (family, seed))) {
        assert!(program.walk(&family.generate("24x20".parse().unwrap(), seed), rules).arrived(), "{family} {seed}");
    }
}

#[test]
fn the_champion_beats_those_with_simpler_senses() {
    let cases = Generator::default().cases(600, 9).unwrap();
    let [ranger, tracker, scout] = ["ranger", "tracker", "scout"].map(|name| {
        let program = NamedProgram::shipped(name).unwrap().program;
        let walks = hampton::Walks::of(&[program], &cases, Rules::default()).unwrap();
        walks.summaries().iter().map(|walk| walk.efficiency).sum::<f64>()
    });
    assert!(ranger > tracker.max(scout), "{ranger} {tracker} {scout}");
}
