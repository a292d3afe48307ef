//! An island's archive, as its recipe works on it.
//!
//! A tree that does well on a few cases may only have been lucky. So every elite is judged on the same few hundred,
//! which change with the era. A newcomer walks those in stages, and is dropped as soon as it would have no place.

use super::island::{Generation, Island};
use super::population;
use crate::error::Result;
use crate::gp::evaluation::{Evaluation, Reading};
use crate::gp::niching::{Niches, Point};
use crate::gp::{Population, Settings};
use crate::program::Program;
use crate::search::{Figures, Statistics};

/// An elite is judged on at least this many walks, and in a crowd on at least this many games.
const WALKS: usize = 216;
const GAMES: usize = 18;
/// Each stage has this many times the cases of the last.
const GROWTH: usize = 3;

/// The defaults of a recipe that keeps an archive. Its walks are all whole, and every elite is validated and tested.
pub(super) fn defaults(preset: Settings) -> Settings {
    Settings {
        generations: preset.generations.min(Some(200)),
        patience: None,
        population: preset.population.min(200),
        validation_cases: preset.validation_cases.min(540 * preset.cases.div_ceil(48)),
        test_cases: preset.test_cases.min(540 * preset.cases.div_ceil(48)),
        ..preset
    }
}

#[derive(Clone)]
struct Elite {
    program: Program,
    readings: Vec<Reading>,
}

#[derive(Clone)]
pub(super) struct Elites {
    era: u64,
    /// The cases that judge them are the first so many of the era.
    cases: usize,
    members: Vec<Elite>,
    /// The walks that it has made in this generation.
    walks: usize,
}

impl Elites {
    pub fn of(island: &mut Island, Generation { context, training, number }: Generation<'_>) -> Result<Self> {
        if let Some(kept) = island.recall::<Self>().filter(|kept| kept.era == training.era) {
            return Ok(Self { walks: 0, ..kept });
        }
        let set = &training.journeys;
        let cases = set.cases_for(WALKS.max(GROWTH * context.settings.cases)).max(GAMES.min(set.len()));
        let readings = set.read_all(&island.elites.iter().collect::<Vec<_>>(), &(0..cases).collect::<Vec<_>>())?;
        let members =
            island.elites.iter().cloned().zip(readings).map(|(program, readings)| Elite { program, readings });
        // A run that is resumed walks them again, and must count just what it would have.
        let walks = if number.is_multiple_of(context.settings.era) { island.elites.len() * cases } else { 0 };
        let mut elites = Self { era: training.era, cases, members: members.collect(), walks };
        elites.settle(context.niches());
        Ok(elites)
    }

    /// Admits those that earn a place. Returns how all of them did in the first stage.
    pub fn offer(&mut self, trees: &[&Program], generation: Generation<'_>, seed: u64) -> Result<Population> {
        let context = generation.context;
        let set = &generation.training.journeys;
        let niches = generation.context.niches();
        let first = (seed % self.cases as u64) as usize;
        let order: Vec<usize> = (first..self.cases).chain(0..first).collect();
        let mut walked = set.cases_for(context.settings.cases).min(self.cases);
        let readings = set.read_all(trees, &order[..walked])?;
        self.walks += trees.len() * walked;
        let scored = population::of_readings(trees, &readings, context);

        let newcomers = trees.iter().zip(readings).map(|(&tree, readings)| Elite { program: tree.clone(), readings });
        let mut newcomers: Vec<Elite> = newcomers.filter(|new| !self.has(&new.program)).collect();
        while walked < self.cases {
            let as_rival = |elite: &Elite| {
                let on_these: Vec<Reading> = order[..walked].iter().map(|&case| elite.readings[case]).collect();
                niches.rival(Point::of(&elite.program, &on_these), &elite.point())
            };
            let points: Vec<Point> =
                self.members.iter().map(as_rival).chain(newcomers.iter().map(Elite::point)).collect();
            let mut keeps = niches.keeps(&points).into_iter().skip(self.members.len());
            newcomers.retain(|_| keeps.next() == Some(true));

            let stage = &order[walked..(GROWTH * walked).min(self.cases)];
            let more = set.read_all(&newcomers.iter().map(|new| &new.program).collect::<Vec<_>>(), stage)?;
            newcomers.iter_mut().zip(more).for_each(|(new, more)| new.readings.extend(more));
            self.walks += newcomers.len() * stage.len();
            walked += stage.len();
        }
        for mut new in newcomers {
            new.readings.rotate_right(first);
            self.members.push(new);
        }
        self.settle(niches);
        Ok(scored)
    }

    /// Leaves them with the island, whose best tree is now the best of them. Adds their part to a generation's figures.
    pub fn hand_over(self, island: &mut Island, figures: Figures, generation: Generation<'_>) -> Figures {
        let (context, evaluations) = (generation.context, figures.evaluations + self.walks as u64);
        let error = |elite: &&Elite| {
            Evaluation::of(&Reading::results(&elite.readings)).charged(&elite.program, context.node_price())
        };
        if let Some(best) = self.members.iter().min_by(|a, b| error(a).total_cmp(&error(b))) {
            island.best = best.program.clone();
        }
        let archive = context.niches().scores(&self.points());
        island.elites = self.members.iter().map(|elite| elite.program.clone()).collect();
        island.remember(self);
        Figures { evaluations, statistics: figures.statistics.map(|rest| Statistics { archive, ..rest }), ..figures }
    }

    fn has(&self, tree: &Program) -> bool {
        self.members.iter().any(|elite| elite.program == *tree)
    }

    fn points(&self) -> Vec<Point> {
        self.members.iter().map(Elite::point).collect()
    }

    fn settle(&mut self, niches: &Niches) {
        let mut keeps = niches.keeps(&self.points()).into_iter();
        self.members.retain(|_| keeps.next() == Some(true));
    }
}

impl Elite {
    fn point(&self) -> Point {
        Point::of(&self.program, &self.readings)
    }
}
