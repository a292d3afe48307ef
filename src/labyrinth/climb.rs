//! The search itself: a climb that may try a slightly worse labyrinth for a while.

use rand::RngExt;

use super::grid::{Labyrinth, Survey};
use super::published::Walls;
use super::{LabyrinthMethod, LabyrinthSettings, improved};
use crate::error::Result;
use crate::search::{self, Control, Figures, History, Scene, Search, Stopped};
use crate::seed::{self, Purpose, Random};

/// What a labyrinth search found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FoundLabyrinth {
    /// The hardest labyrinth.
    pub labyrinth: Labyrinth,
    /// The iteration that first reached its score.
    pub found_at: u64,
    /// The scores, iteration by iteration: of the labyrinth being changed, the candidate, and the best.
    pub history: History,
    /// Why the search stopped.
    pub stopped: Stopped,
}

impl LabyrinthSettings {
    /// Runs the search from a random spanning tree.
    ///
    /// # Errors
    ///
    /// If a setting is outside its limits, or an end is outside the labyrinth.
    pub fn search(&self, control: &mut Control<'_>) -> Result<FoundLabyrinth> {
        let goal = self.goal.unwrap_or(self.size.last());
        self.check()?;
        let mut random = seed::stream(self.seed, Purpose::Labyrinth, &[]);
        let mut labyrinth = Labyrinth::closed(self.size, self.start, goal);
        let walls = Walls::of(&labyrinth);
        walls.connect(&mut labyrinth, &mut random);
        let first = Scored { labyrinth, survey: Survey::default() };
        let best = first.clone();
        let current = first.clone();
        let candidate = first;
        let mut climb = Climb { settings: self, walls, best, current, candidate, found_at: 1, matched_at: 0, random };
        let mut history = History::new("iteration", "score");
        let stopped = search::run(&mut climb, &mut history, control)?;
        Ok(FoundLabyrinth { labyrinth: climb.best.labyrinth, found_at: climb.found_at, history, stopped })
    }
}

impl Labyrinth {
    pub(crate) fn scene(&self) -> Scene {
        let searched = self.expanded().into_iter().map(Self::cell_of).collect();
        Scene { path: self.path_on_map(), searched, level: Some(self.to_level()), ..Scene::default() }
    }
}

#[derive(Clone)]
struct Scored {
    labyrinth: Labyrinth,
    survey: Survey,
}

struct Climb<'a> {
    settings: &'a LabyrinthSettings,
    walls: Walls,
    best: Scored,
    /// What the next candidate is made from: the best, or one that is being tried for a while.
    current: Scored,
    candidate: Scored,
    found_at: u64,
    /// The last step that matched the best, or returned to it.
    matched_at: u64,
    random: Random,
}

impl Climb<'_> {
    fn mutate(&mut self) {
        let (labyrinth, survey) = (&mut self.candidate.labyrinth, &self.current.survey);
        labyrinth.doors.copy_from_slice(&self.current.labyrinth.doors);
        match self.settings.method {
            LabyrinthMethod::Improved => improved::mutate(labyrinth, survey, &mut self.random),
            LabyrinthMethod::Plain => self.walls.mutate(labyrinth, None, self.settings, &mut self.random),
            _ => self.walls.mutate(labyrinth, Some(survey), self.settings, &mut self.random),
        }
    }

    /// The article's second and third cases: a candidate a little worse than the best.
    fn is_worth_a_try(&mut self) -> bool {
        let settings = self.settings;
        let best = &self.best.survey;
        let candidate = &self.candidate.survey;
        let behind = best.score - candidate.score;
        let near =
            behind <= settings.threshold || (candidate.moves < best.moves && behind <= settings.shorter_threshold);
        settings.method != LabyrinthMethod::Plain && near && self.random.random_bool(settings.accept_rate)
    }
}

impl Search for Climb<'_> {
    fn step(&mut self, step: u64) -> Result<Figures> {
        if step > 0 {
            self.mutate();
        }
        self.candidate.labyrinth.survey(&mut self.candidate.survey);
        let score = self.candidate.survey.score;
        if score >= self.best.survey.score {
            self.found_at = if score > self.best.survey.score { step + 1 } else { self.found_at };
            self.best = self.candidate.clone();
            self.matched_at = step;
            std::mem::swap(&mut self.current, &mut self.candidate);
        } else if step - self.matched_at >= self.settings.patience {
            self.current = self.best.clone();
            self.matched_at = step;
        } else if self.is_worth_a_try() {
            std::mem::swap(&mut self.current, &mut self.candidate);
        }
        let (mean, best_so_far) = (self.current.survey.score as f64, self.best.survey.score as f64);
        Ok(Figures { evaluations: 1, mean, best: score as f64, best_so_far, statistics: None })
    }

    fn scene(&mut self) -> Scene {
        self.best.labyrinth.scene()
    }

    fn last_step(&self) -> Option<u64> {
        Some(self.settings.iterations)
    }

    fn is_done(&self) -> bool {
        let Labyrinth { start, goal, .. } = self.best.labyrinth;
        start == goal || self.settings.target.is_some_and(|target| self.best.survey.score >= target)
    }
}
