//! A walk, action by action, for the stepper.

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Value, json};

use super::course::Course;
use super::walks::Task;
use crate::error::Result;
use crate::limits;
use crate::map::{Case, Cost, Heading, Map, Movement, Position, Printed, Way};
use crate::program::{Action, Condition, Number, Offset};
use crate::walk::runtime::Runtime;
use crate::walk::thought::Belief;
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
    let Course { programs, case, rules, .. } = task.course()?;
    let (program, movement) = (&programs[0].program, rules.movement());
    let mut trace = Trace::new(program, &case, rules).guarded_if(task.guard);
    let mut frames = Vec::new();
    let (mut position, mut heading) = (case.start, Heading::East);
    let (mut moves, mut cost) = (0_u64, Cost::default());
    let mut mind = Mind::default();
    for number in 0..first.saturating_add(stride * count) {
        let is_wanted = number >= *first && (number - first).is_multiple_of(*stride);
        let before = (is_wanted && program.has_routes()).then(|| trace.agent().0.clone());
        let event = trace.next();
        if is_wanted || (number >= *first && event.is_none()) {
            let agent = &trace.agent().0;
            let has_thought = |before: &Runtime| before.expansions < agent.expansions;
            let looks = |&(node, yes): &(usize, bool)| {
                let mut cells = Vec::new();
                program.nodes()[node]
                    .sense()
                    .inspect(|sense| _ = mark(sense.condition(), &case, movement, (position, heading), &mut cells));
                cells.into_iter().map(move |at| (at, yes))
            };
            let (answers, is_fatal) = (trace.answers(), trace.outcome() == Some(Outcome::Died));
            frames.push(json!({
                "position": position, "heading": heading as u8, "moves": moves, "cost": Printed(cost.value()), "answers": answers,
                "sensed": answers.iter().flat_map(looks).collect::<Vec<_>>(), "node": event.and_then(|event| event.node),
                "action": event.map(|event| event.action).or(is_fatal.then_some(Action::MoveForward)),
                "outcome": trace.outcome().filter(|_| event.is_none()),
                "thoughts": before.filter(has_thought).map(|before| before.into_thoughts(&*case.map)),
                "news": program.has_routes().then(|| mind.news(agent, &case.map)),
            }));
        }
        let Some(event) = event else { break };
        if let Some(way) = Way::between(position, event.position) {
            (moves, cost) = (moves + 1, cost + movement.cost(way, case.map.cell(event.position).price().unwrap_or(0)));
        }
        (position, heading) = (event.position, event.heading);
    }
    Ok(json!({ "frames": frames }))
}

/// What the page has been told of an agent's memory.
#[derive(Default)]
struct Mind(FxHashMap<Position, Belief>);

impl Mind {
    /// Each cell of the map of which it believes something else by now: whether it is seen, and its rise.
    fn news(&mut self, agent: &Runtime, map: &Map) -> Vec<(Position, bool, i32)> {
        let earlier = std::mem::replace(&mut self.0, agent.beliefs());
        let changed = self.0.iter().filter(|&(at, belief)| earlier.get(at) != Some(belief));
        let forgotten = earlier.keys().filter(|at| !self.0.contains_key(at)).map(|&at| (at, false, 0));
        let all = changed.map(|(&at, belief)| (at, belief.is_seen, belief.rise)).chain(forgotten);
        all.filter(|news| map.contains(news.0)).collect()
    }
}

/// Adds the cells that a condition looks at, other than the agent's own. Returns its answer where the walls and
/// kinds settle it, so that a ray is marked only as far as it goes.
fn mark(
    condition: &Condition,
    case: &Case,
    movement: Movement,
    pose: (Position, Heading),
    cells: &mut Vec<Position>,
) -> Option<bool> {
    let at = |offset: Offset| offset.from(pose.0, pose.1);
    let mut add = |at: Position| cells.extend(Some(at).filter(|at| *at != pose.0 && !cells.contains(at)));
    match *condition {
        Condition::Wall(offset) => {
            add(at(offset));
            Some(!case.map.is_open(at(offset)))
        }
        Condition::Blocked(step) => mark(&Condition::blocked_under(movement, step), case, movement, pose, cells),
        Condition::Kind(symbol, offset) => {
            add(at(offset));
            Some(case.map.cell(at(offset)).is_of_kind(symbol))
        }
        Condition::Less(a, b) => {
            for number in [a.leaves(), b.leaves()].concat() {
                match number {
                    Number::Penalty(offset) | Number::Visits(offset) => add(at(offset)),
                    Number::Distance(_) | Number::Toward(_) => add(case.goal),
                    Number::Constant(_) | Number::FewestVisits | Number::Record | Number::Combined(..) => {}
                }
            }
            None
        }
        Condition::Route(_, step) => {
            add(at(step));
            None
        }
        Condition::Flag(_) | Condition::Sight(_) | Condition::Game(_) => None,
        Condition::Not(ref inner) => mark(inner, case, movement, pose, cells).map(|answer| !answer),
        Condition::And(_) | Condition::Or(_) | Condition::Sense(_) => {
            let settling = matches!(condition, Condition::Or(_));
            let mut answer = Some(!matches!(condition, Condition::Or(_)));
            for part in condition.parts() {
                match mark(part, case, movement, pose, cells) {
                    Some(part) if part == settling => return Some(settling),
                    part => answer = answer.and(part),
                }
            }
            answer
        }
    }
}
