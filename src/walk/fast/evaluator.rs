//! The quickest way that there is to walk a program.

use super::routes::Pilot;
use super::{Attempt, Compiled, Course, Ending, Exact, Instructions, Layout};
use crate::map::{Map, Rules};
use crate::program::{Program, Reads};
use crate::walk::runtime::Runtime;
use crate::walk::{Look, Outcome, Trace};

pub(crate) enum Evaluator {
    /// Its figures of a failure are only good enough for a task's own error.
    Quick(Compiled),
    Exact(Box<Exact>),
    /// For routes, and whatever else the kernel cannot observe.
    Reference(Program),
}

impl Evaluator {
    /// The layout must have every sense of the program, and be that of any course that it walks.
    pub fn quick(program: &Program, layout: &Layout) -> Self {
        if program.reads().any_of(Reads::BEYOND_KERNEL) {
            Self::Reference(program.clone())
        } else {
            Self::Quick(Compiled::new(program, layout))
        }
    }

    /// As `quick`, for callers that need the figures of failures too.
    pub fn exact(program: &Program, layout: &Layout) -> Self {
        if program.reads().any_of(Reads::BEYOND_KERNEL) {
            Self::quick(program, layout)
        } else {
            Self::Exact(Exact::new(program, layout).into())
        }
    }

    /// Makes the walks, and fills in their results. Only a quick one can chase.
    pub fn walk(&self, course: &Course, attempts: &mut [Attempt]) {
        self.walk_and_look(course, attempts, false);
    }

    /// Also says how each walk looked, if that is wanted. Only an exact one knows that of a walk in a loop.
    pub fn walk_and_look(&self, course: &Course, attempts: &mut [Attempt], is_wanted: bool) -> Vec<Look> {
        let mut looks = vec![Look::default(); if is_wanted { attempts.len() } else { 0 }];
        match self {
            Self::Quick(compiled) => compiled.walk_with(Instructions::best(), course, attempts, &mut looks),
            Self::Exact(exact) => exact.walk_with(Instructions::best(), course, attempts, &mut looks),
            Self::Reference(program) => {
                let (mut pilot, mut looks) = (Pilot::new(program, course.rules.movement()), looks.iter_mut());
                for attempt in attempts {
                    by_reference(program, pilot.as_mut(), course, attempt, looks.next());
                }
            }
        }
        looks
    }
}

fn by_reference(
    program: &Program,
    pilot: Option<&mut Pilot>,
    course: &Course,
    attempt: &mut Attempt,
    look: Option<&mut Look>,
) {
    let (case, rules) = (course.case_of(attempt), Rules { max_moves: Some(attempt.max_moves.into()), ..course.rules });
    let (trace, is_watched) = (|| Trace::new(program, &case, rules), look.is_some());
    let piloted = pilot.and_then(|pilot| {
        pilot.fly(|flight| finish(trace(), attempt, is_watched, |agent, map| flight.think(agent, map)))
    });
    let seen;
    (*attempt, seen) = match piloted {
        Some(((walked, seen), remembered)) => (Attempt { remembered: remembered as u32, ..walked }, seen),
        None => finish(trace(), attempt, is_watched, |_, _| {}),
    };
    look.into_iter().zip(seen).for_each(|(look, seen)| *look = seen);
}

fn finish(
    mut trace: Trace<'_>,
    attempt: &Attempt,
    is_watched: bool,
    mut think: impl FnMut(&mut Runtime, &Map),
) -> (Attempt, Option<Look>) {
    let goal = trace.agent().goal();
    let look = is_watched.then(|| trace.look_with(&mut think));
    let (outcome, tally, end, record) = trace.ending_with(&mut think);
    let walked = Attempt {
        ending: match outcome {
            Outcome::Arrived => Ending::Arrived,
            Outcome::Exhausted => Ending::OutOfMoves,
            _ => Ending::Failed,
        },
        died: outcome == Outcome::Died,
        tally,
        record,
        short_by: (goal.x - end.x, goal.y - end.y),
        cells: Some(trace.agent().0.trail.cells() as u32),
        remembered: trace.agent().cells_remembered() as u32,
        ..*attempt
    };
    (walked, look)
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::gp::{OperatorWeights, Settings, Variation};
    use crate::map::{Case, Cell, Family, Movement, Position, Size};
    use crate::program::{Dial, NamedProgram};
    use crate::seed::{Stream, pick};

    /// Returns how many walks the pilot made itself.
    fn assert_agreement(program: &Program, cases: &[Case], movement: Movement, moves: u64) -> usize {
        let rules = Rules::new(Some(moves), 0).unwrap();
        let course = Course::new(cases, rules, &Layout::of([program], cases, movement));
        let mut pilot = Pilot::new(program, movement);
        let check = |attempt: Attempt| {
            let [piloted, plain] = [pilot.as_mut(), None].map(|pilot| {
                let (mut attempt, mut look) = (attempt, Look::default());
                by_reference(program, pilot, &course, &mut attempt, Some(&mut look));
                (attempt, look)
            });
            assert_eq!(piloted, plain, "{program}");
            let case = course.case_of(&attempt);
            let mut trace = Trace::new(program, &case, course.rules);
            pilot
                .as_mut()
                .and_then(|pilot| pilot.fly(|flight| trace.ending_with(|agent, map| flight.think(agent, map))))
        };
        course.attempts().into_iter().filter_map(check).count()
    }

    #[test]
    fn a_pilot_makes_the_walks_of_the_reference() {
        let (stream, mut piloted) = (&mut Stream::new(1), 0);
        for (round, &movement) in (0..240).zip(Movement::ALL.iter().cycle()) {
            let mut settings = Settings::of_senses(["navigator", "navigator,route-b"][round % 2].parse().unwrap());
            (settings.movement, settings.words) = (movement, "(terrain enemy \"V\" 60)".parse().unwrap());
            let primitives = settings.primitives().unwrap();
            let shipped = NamedProgram::shipped(["navigator", "hand-route"][round / 3 % 2]).unwrap().program;
            let mut program = if round % 4 == 0 { primitives.first_tree(stream) } else { shipped };
            for _ in 0..stream.below(6) {
                let mate = primitives.first_tree(stream);
                program =
                    OperatorWeights::default().vary(&program, &mate, &primitives, stream).unwrap().unwrap_or(program);
            }
            let random = &mut stream.0;
            let dials =
                [random.random_range(1..11), *pick(&[1, 7, 64, 300], random), *pick(&[0, 90, 16_384, 16_384], random)];
            let program =
                Dial::ALL.iter().zip(dials).fold(program, |it, (&dial, value)| it.with_dial(dial, value).unwrap());
            let size = Size::new(random.random_range(2..30), random.random_range(2..30)).unwrap();
            let mut cases: Vec<Case> =
                Family::STANDARD.iter().map(|family| family.generate(size, random.random())).collect();
            // One goal is walled in.
            let mut map = (*cases[0].map).clone();
            cases[0]
                .goal
                .neighbours()
                .into_iter()
                .filter(|&at| at != cases[0].start)
                .for_each(|at| map.set(at, Cell::WALL));
            cases[0].map = map.into();
            piloted += assert_agreement(&program, &Case::all_priced(&cases, program.terrain()), movement, 150);
        }
        assert!(piloted > 1000, "{piloted}");
    }

    #[test]
    fn a_walk_that_outgrows_the_table_of_beliefs_is_left_to_the_reference() {
        let program = NamedProgram::shipped("navigator").unwrap().program;
        let map = std::sync::Arc::new(Map::new(200, 400, Cell::OPEN).unwrap());
        let ends = [Position::new(9, 0), Position::new(199, 0)].map(|start| (start, Position::new(208 - start.x, 399)));
        let cases = ends.map(|(start, goal)| Case::new(map.clone(), start, goal).unwrap());
        assert_eq!(assert_agreement(&program, &cases, Movement::Four, 2000), 1);
    }
}
