//! Walks a program on a small map, action by action.
//!
//!     cargo run --example walk

use hampton::{Program, Reader, Rules, Trace};

fn main() -> hampton::Result<()> {
    let program: Program = "(isBlockedAhead1 moveForward turnRight)".parse()?;
    let rules = Rules::default();
    let case = Reader::default().parse("corner", b"S.3X\nXX.X\nG..X")?.case(None, None, rules)?;

    for event in Trace::new(&program, &case, rules) {
        println!("{:12} {}", event.action, event.position);
    }
    let walk = program.walk(&case, rules);
    println!("{}, at a cost of {}", walk.outcome, walk.cost);
    Ok(())
}
