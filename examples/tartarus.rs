//! Teller's Tartarus, as a task of your own: in 80 actions, push six boxes to the walls of a 6×6 room.
//!
//! A box scores 1 against a wall and 2 in a corner, so 10 is the most. The agent feels only its eight neighbours.

use hampton::{
    Agent, Control, Evolution, Explanation, Heading, Parts, Position, Recipe, Result, Settings, Stream, Task,
};

const LAST: i32 = 5;

struct Tartarus;

struct Room {
    boxes: Vec<Position>,
    at: Position,
    heading: Heading,
}

fn is_wall(at: Position) -> bool {
    at.x < 0 || at.y < 0 || at.x > LAST || at.y > LAST
}

impl Task for Tartarus {
    type State = Room;

    fn words(&self) -> &'static str {
        "(action push) (action left) (action right) (sense isBoxAhead (game)) (sense isBoxLeft (game))
         (sense isBoxRight (game)) (sense isBoxAheadLeft (game)) (sense isBoxAheadRight (game))
         (sense isBoxBehindLeft (game)) (sense isBoxBehindRight (game))
         (sense isWallAhead (game)) (sense isWallLeft (game)) (sense isWallRight (game))"
    }

    /// Nothing starts against a wall, and no four boxes form a square, which could never be moved.
    fn start(&self, stream: &mut Stream) -> Result<Room> {
        let mut free: Vec<Position> = (0..16).map(|cell| Position::new(1 + cell % 4, 1 + cell / 4)).collect();
        let mut boxes: Vec<Position> = (0..7).map(|_| free.swap_remove(stream.below(free.len()))).collect();
        let at = boxes.swap_remove(0);
        let has_box = |at: &Position, (dx, dy): (i32, i32)| boxes.contains(&Position::new(at.x + dx, at.y + dy));
        if boxes.iter().any(|at| [(0, 1), (1, 0), (1, 1)].into_iter().all(|offset| has_box(at, offset))) {
            return self.start(stream);
        }
        Ok(Room { boxes, at, heading: Heading::ALL[stream.below(4)] })
    }

    fn answer(&self, &Room { ref boxes, at, heading }: &Room, sense: &str) -> bool {
        let (is_box, place) = sense.strip_prefix("isBox").map_or((false, &sense[6..]), |place| (true, place));
        let (left, right) = (heading.left(), heading.right());
        let cell = match place {
            "Ahead" => at.step(heading),
            "Left" => at.step(left),
            "Right" => at.step(right),
            "AheadLeft" => at.step(heading).step(left),
            "AheadRight" => at.step(heading).step(right),
            "BehindLeft" => at.step(heading.back()).step(left),
            _ => at.step(heading.back()).step(right),
        };
        if is_box { boxes.contains(&cell) } else { is_wall(cell) }
    }

    fn act(&self, room: &mut Room, agent: &mut Agent) -> Result<()> {
        let (ahead, beyond) = (room.at.step(room.heading), room.at.step(room.heading).step(room.heading));
        let is_free = |at| !is_wall(at) && !room.boxes.contains(&at);
        match agent.game_action() {
            Some("left") => room.heading = room.heading.left(),
            Some("right") => room.heading = room.heading.right(),
            Some(_) if is_free(ahead) || is_free(beyond) && !is_wall(ahead) => {
                room.boxes.iter_mut().filter(|at| **at == ahead).for_each(|at| *at = beyond);
                room.at = ahead;
            }
            _ => {}
        }
        Ok(())
    }

    fn max_turns(&self) -> u64 {
        80
    }

    fn error(&self, room: &Room) -> f64 {
        let walls = room.boxes.iter().flat_map(|at| [at.x, at.y]).filter(|&along| along == 0 || along == LAST);
        1.0 - walls.count() as f64 / 10.0
    }
}

fn main() -> Result<()> {
    let mut scores = Vec::new();
    for recipe in [Recipe::Random, Recipe::Standard] {
        let mut settings = Settings::of_task(&Tartarus)?;
        settings.recipe = recipe;
        settings.generations = None;
        settings.evaluations = Some(1_000_000);
        let parts = Parts::default().with_task("tartarus", Tartarus);
        let champion =
            Evolution::with_parts(settings, Vec::new(), parts)?.run(&mut Control::default())?.champion.program;
        scores.push(10.0 * champion.play(&Tartarus, 1000, 1)?.efficiency);
        println!("{}", Explanation::of_task(&champion, &Tartarus, 100, 1)?);
    }
    println!("In 1,000 new rooms, random search scores {:.2} and evolution {:.2}.", scores[0], scores[1]);
    assert!(scores[1] > scores[0] + 1.0);
    Ok(())
}
