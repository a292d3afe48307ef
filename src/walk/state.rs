//! An agent's state as plain numbers, in the layout that exported agents have too.
//!
//! The layout is a stored format: the version, the fields of `export/runtime/fields.txt` in their order, and then x, y and
//! the count for each cell of the trail.

use super::Agent;
use super::bug::{Bug, Doubt, Lap};
use super::guard::{Guard, LoopFinder};
use crate::error::{Error, Result};
use crate::map::{Heading, Position, Way};
use crate::program::Program;

pub(crate) const STATE_VERSION: i32 = 1;
/// The numbers before the trail.
pub(crate) const STATE_FIELDS: usize = 43;
/// A state with a larger number is damaged, and sums of its numbers might overflow.
const LARGEST: u32 = 1 << 27;

impl Agent {
    /// All that the agent remembers, as plain numbers for a saved game. The first is the layout's version.
    pub fn save_state(&self) -> Vec<i32> {
        let (body, guard, eighths) = (&self.body, self.guard.unwrap_or_default(), self.eighths_per_way());
        let (bug, loops, target) = (guard.bug.unwrap_or_default(), guard.loops, self.target.unwrap_or_default());
        let lap = bug.lap.unwrap_or(Lap { away: 0, mark: Default::default(), last_way: Way::default() });
        let (doubt, parts) = (bug.doubt.unwrap_or_default(), self.parts());
        let way = |way: Way| (way.index() / eighths) as i32;
        let part = |node: usize| parts.binary_search(&node).unwrap_or(0) as i32;
        let (flag, count) = (i32::from, u32::cast_signed);
        let fields: [&[i32]; 12] = [
            &[STATE_VERSION, body.position.x, body.position.y, body.heading as i32, body.goal.x, body.goal.y],
            &[part(self.next), count(body.record), body.record_cell.x, body.record_cell.y],
            &[flag(body.flags[0]), flag(body.flags[1]), count(self.spins)],
            &[flag(self.target.is_some()), target.x, target.y, flag(self.is_closing_in), count(self.drift)],
            &[way(self.last_way), count(self.waits), count(guard.nearest), count(guard.idle)],
            &[flag(guard.in_control()), flag(guard.has_no_route), count(bug.record)],
            &[flag(guard.way.is_some()), way(guard.way.unwrap_or(lap.last_way))],
            &[flag(bug.lap.is_some()), (lap.away % (8 / eighths)) as i32, lap.mark.0.x, lap.mark.0.y, way(lap.mark.1)],
            &[flag(bug.doubt.is_some()), flag(doubt.met_unit), count(doubt.steps), count(doubt.marked_at)],
            &[count(guard.detour)],
            &[loops.seen.0.x, loops.seen.0.y, count(loops.seen.1), part(loops.seen.2)],
            &[count(loops.moves), count(loops.seen_at)],
        ];
        let mut trail: Vec<[i32; 3]> =
            body.visits.iter().flatten().map(|(at, &visits)| [at.x, at.y, count(visits)]).collect();
        trail.sort_unstable();
        [fields.concat(), trail.concat()].concat()
    }

    /// Takes up a state from [`save_state`](Self::save_state), or from an exported agent's call of that name.
    ///
    /// # Errors
    ///
    /// If the numbers are not such a state. The agent is then unchanged.
    pub fn load_state(&mut self, state: &[i32]) -> Result<()> {
        let split = state
            .split_at_checked(STATE_FIELDS)
            .filter(|_| state.iter().all(|number| number.unsigned_abs() <= LARGEST));
        let Some((fields, trail)) = split.filter(|(fields, trail)| fields[0] == STATE_VERSION && trail.len() % 3 == 0)
        else {
            return Err(Error::input(format!("these numbers are not an agent's state of version {STATE_VERSION}")));
        };
        let mut next = Reader { numbers: fields[1..].iter(), eighths: self.eighths_per_way(), parts: self.parts() };
        let body = &mut self.body;
        (body.position, body.heading) = (next.position(), Heading::East.turned(next.count() as usize));
        (body.goal, self.next, body.record, body.record_cell) =
            (next.position(), next.node(), next.count(), next.position());
        (body.flags, self.spins) = ([next.flag(), next.flag()], next.count());
        (self.target, self.is_closing_in, self.drift) =
            (next.flag().then_some(next.position()), next.flag(), next.count());
        (self.last_way, self.waits) = (next.way(), next.count());
        if let Some(guard) = &mut self.guard {
            *guard = next.guard(*guard);
        }
        if let Some(visits) = &mut body.visits {
            *visits = trail.chunks(3).map(|cell| (Position::new(cell[0], cell[1]), cell[2].unsigned_abs())).collect();
        }
        Ok(())
    }

    /// A four-way agent counts ways in quarters.
    pub(super) fn eighths_per_way(&self) -> usize {
        Way::ALL.len() / self.body.movement.ways().len()
    }

    fn parts(&self) -> Vec<usize> {
        Program::parts(&self.successors)
    }
}

/// Reads the fields in their order. A field that is not in use still has its place, so `then_some` must not be `then`.
struct Reader<'a> {
    numbers: std::slice::Iter<'a, i32>,
    eighths: usize,
    parts: Vec<usize>,
}

impl Reader<'_> {
    fn number(&mut self) -> i32 {
        self.numbers.next().copied().unwrap_or(0)
    }

    fn count(&mut self) -> u32 {
        self.number().max(0).cast_unsigned()
    }

    fn flag(&mut self) -> bool {
        self.number() != 0
    }

    fn position(&mut self) -> Position {
        Position::new(self.number(), self.number())
    }

    fn way(&mut self) -> Way {
        Way::default().turned(self.count() as usize * self.eighths)
    }

    /// A state that another program saved may name a part that this one lacks.
    fn node(&mut self) -> usize {
        let part = self.count() as usize;
        self.parts.get(part).copied().unwrap_or(0)
    }

    fn guard(&mut self, old: Guard) -> Guard {
        let (nearest, idle, in_control, has_no_route, record) =
            (self.count(), self.count(), self.flag(), self.flag(), self.count());
        let (has_way, last_way, is_following) = (self.flag(), self.way(), self.flag());
        let away = if self.number() == 1 { Way::RIGHT } else { Way::LEFT };
        let lap = is_following.then_some(Lap { away, mark: (self.position(), self.way()), last_way });
        let doubt =
            self.flag().then_some(Doubt { met_unit: self.flag(), steps: self.count(), marked_at: self.count() });
        let (detour, seen) = (self.count(), (self.position(), self.count(), self.node()));
        let loops = LoopFinder { seen, moves: self.count(), seen_at: self.count() };
        let (bug, way) = (in_control.then_some(Bug { record, lap, doubt }), has_way.then_some(last_way));
        Guard { nearest, idle, bug, way, detour, has_no_route, loops, ..old }
    }
}
