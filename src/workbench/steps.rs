//! A walk, action by action, for the stepper.

use serde::Deserialize;
use serde_json::{Value, json};

use super::walks::Task;
use crate::error::Result;
use crate::limits;
use crate::map::{Case, Heading, Position, Rules};
use crate::program::{Action, Node, Question};
use crate::walk::{Outcome, Trace};

const MOST_FRAMES: u64 = 1000;

/// `count` frames, `stride` actions apart. A long walk has too many to send at once.
#[derive(Deserialize)]
pub(super) struct Window {
    #[serde(flatten)]
    task: Task,
    first: u64,
    stride: u64,
    count: u64,
}

/// Frame n is the moment before action n: where the agent stands, and what it asks. The last has no action.
pub(super) fn window(Window { task, first, stride, count }: &Window) -> Result<Value> {
    limits::check("count", *count, 1..=MOST_FRAMES)?;
    limits::check("stride", *stride, 1..=limits::MAX_MOVES)?;
    let (program, case) = (task.program.program()?.program, task.drawing.case()?);
    let mut trace = Trace::new(&program, &case, Rules::default()).guarded_if(task.guard);
    let (mut frames, mut position, mut heading, mut moves, mut cost) =
        (Vec::new(), case.start, Heading::East, 0_u64, 0_u64);
    for number in 0..first.saturating_add(stride * count) {
        let event = trace.next();
        if number >= *first && (event.is_none() || (number - first).is_multiple_of(*stride)) {
            let looks = |&(node, yes): &(usize, bool)| {
                let Node::Ask(question) = program.nodes()[node] else { return Vec::new() };
                sensed(question, &case, position, heading).into_iter().map(|at| (at, yes)).collect()
            };
            let (answers, is_fatal) = (trace.answers(), trace.outcome() == Some(Outcome::Died));
            frames.push(json!({
                "position": position, "heading": heading as u8, "moves": moves, "cost": cost, "answers": answers,
                "sensed": answers.iter().flat_map(looks).collect::<Vec<_>>(), "node": event.and_then(|event| event.node),
                "action": event.map(|event| event.action).or(is_fatal.then_some(Action::MoveForward)),
                "outcome": trace.outcome().filter(|_| event.is_none()),
            }));
        }
        let Some(event) = event else { break };
        if event.action == Action::MoveForward {
            (moves, cost) = (moves + 1, cost + u64::from(case.map.cell(event.position).price().unwrap_or(0)));
        }
        (position, heading) = (event.position, event.heading);
    }
    Ok(json!({ "frames": frames }))
}

/// The cells that a question looks at.
fn sensed(question: Question, case: &Case, here: Position, heading: Heading) -> Vec<Position> {
    use Question as Q;
    let (ahead, left, right) = (here.step(heading), here.step(heading.left()), here.step(heading.right()));
    let line = |cells: usize| {
        std::iter::successors(Some(ahead), |&at| case.map.is_open(at).then(|| at.step(heading))).take(cells).collect()
    };
    match question {
        Q::BlockedAhead1
        | Q::WaterAhead1
        | Q::EnemyAhead
        | Q::RoughAhead
        | Q::SteeperAhead
        | Q::LessSteepAhead
        | Q::RecordAhead
        | Q::VisitedAhead
        | Q::FreshestAhead => vec![ahead],
        Q::BlockedAhead2 | Q::WaterAhead2 => line(2),
        Q::BlockedAhead3 | Q::WaterAhead3 => line(3),
        Q::BlockedAhead4 => line(4),
        Q::BlockedAhead5 => line(5),
        Q::BlockedLeft | Q::VisitedLeft | Q::FreshestLeft | Q::CheaperLeft => vec![left],
        Q::BlockedRight | Q::VisitedRight | Q::FreshestRight | Q::CheaperRight => vec![right],
        Q::GoalAhead | Q::GoalLeft | Q::GoalRight | Q::GoalBehind | Q::GoalMostlyAhead | Q::AtRecord => vec![case.goal],
        Q::FlagA | Q::FlagB => Vec::new(),
    }
}
