//! Three monsters chase a player around a level whose gate shuts half-way through.
//!
//!     cargo run --example game_loop --no-default-features

use hampton::{Agent, Cell, NamedProgram, Position, Reader};

const LEVEL: &str = "\
..........X.........
..XXXXX...X...~~~...
......X...X...~~~...
......X.............
..XXXXX...X...555...
..........X.........
..........XXXXXXXX..
....................";

fn main() -> hampton::Result<()> {
    let mut map = Reader::default().parse("level", LEVEL.as_bytes())?.map().clone();
    let (brain, mut player) = (NamedProgram::shipped("scout")?.program, Position::new(19, 5));
    let spawn = |(x, y)| Agent::new(&brain, Position::new(x, y), player).guarded();
    let mut monsters = [(0, 0), (4, 3), (8, 5)].map(spawn).to_vec();

    for turn in 0.. {
        if turn == 6 {
            map.set(Position::new(10, 3), Cell::WALL);
            monsters.iter_mut().for_each(Agent::map_changed);
        }
        if turn % 4 == 0 && player.y > 0 {
            player.y -= 1;
        }
        for number in 0..monsters.len() {
            let units: Vec<Position> = monsters.iter().map(Agent::position).collect();
            monsters[number].move_toward(&|at| if units.contains(&at) { Cell::OCCUPIED } else { map.cell(at) }, player);
        }
        if let Some(number) = monsters.iter().position(|monster| monster.position() == player) {
            println!("turn {turn}: a monster catches the player at {player}");
            monsters.remove(number);
        }
        if monsters.is_empty() {
            break;
        }
    }
    Ok(())
}
