//! Three monsters chase a player around a level whose gate shuts half-way through.
//!
//!     cargo run --example game_loop --no-default-features

use hampton::{Agent, Cell, NamedProgram, Outcome, Position, Reader, Step};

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

    for tick in 0.. {
        if tick == 12 {
            map.set(Position::new(10, 3), Cell::WALL);
            monsters.iter_mut().for_each(Agent::map_changed);
        }
        if tick % 8 == 0 && player.y > 0 {
            player.y -= 1;
        }
        monsters.retain_mut(|monster| {
            monster.chase(player);
            let has_arrived = monster.step(&map) == Step::Stopped(Outcome::Arrived);
            if has_arrived {
                println!("tick {tick}: a monster catches the player at {player}");
            }
            !has_arrived
        });
        if monsters.is_empty() {
            break;
        }
    }
    Ok(())
}
