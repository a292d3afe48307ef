//! Which settings are allowed, and which of them a run reads.

use crate::error::{Error, Note, Result};
use crate::gp::context::Context;
use crate::gp::settings::{Fitness, Operator, PartKind, Recipe, SelectionScheme, Setting, Settings};
use crate::gp::{Parts, PrimitiveSet};
use crate::limits::{self, check};
use crate::map::{Legend, Level, Reader, Rules};
use crate::program::{Dial, Node, Reads, Words, reads_of};
use crate::task::Terms;

impl Settings {
    /// The words and limits of a run with these settings, for making and varying trees in a loop of your own.
    ///
    /// # Errors
    ///
    /// If a setting is wrong.
    pub fn primitives(&self) -> Result<PrimitiveSet> {
        self.check()?;
        let settings = Self { words: Words { terrain: self.terrain()?, ..self.words.clone() }, ..self.clone() };
        Ok(PrimitiveSet::new(&self.all_senses().nodes(&self.words), &settings))
    }

    /// Makes ready what a run with these settings holds throughout. They must have passed `check`.
    pub(crate) fn context(self, levels: &[Level], parts: Parts, notes: &mut Vec<Note>) -> Result<Context> {
        parts.check_named_by(&self)?;
        notes.extend(self.unread(self.unusual()).chain(self.unweighted_crossover()).chain(self.unfit_senses()));
        let is_read = |setting| self.why_unread(setting).is_none();
        let in_effect = Self {
            cases: if is_read(Setting::Cases) { self.cases } else { 1 },
            failures: if is_read(Setting::Failures) { self.failures } else { 0.0 },
            sprint: if is_read(Setting::Sprint) { self.sprint } else { 0 },
            operators: self.operators.over(&self.recipe.procedure().operators()),
            words: Words { terrain: self.terrain()?, ..self.words.clone() },
            ..self.clone()
        };
        let niching = self.recipe.procedure().niching(&self);
        Context::new(self, in_effect, niching, levels, parts, notes)
    }

    pub(crate) fn check(&self) -> Result<()> {
        Setting::ALL.iter().try_for_each(|&setting| self.check_alone(setting)).and_then(|()| self.check_together())
    }

    /// The limits of one setting. They depend on no other, except that names may come from the words.
    pub(super) fn check_alone(&self, setting: Setting) -> Result<()> {
        use Setting as S;
        let name = setting.name();
        match setting {
            S::Generations => check(name, self.generations.unwrap_or(1), 1..=limits::STEPS),
            S::Evaluations => check(name, self.evaluations.unwrap_or(1), 1..=i64::MAX as u64),
            S::Patience => check(name, self.patience.unwrap_or(1), 1..=limits::STEPS),
            S::Population => check(name, self.population, 2..=limits::POPULATION),
            S::MaxNodes => check(name, self.max_nodes, 3..=limits::PROGRAM_NODES),
            S::Islands => check(name, self.islands, 1..=4096),
            S::Migration => check(name, self.migration, 1..=limits::STEPS),
            S::MaxMoves => Rules::new(self.max_moves, 0).map(drop),
            S::TurnCost => Rules::new(None, self.turn_cost).map(drop),
            S::TargetSpeed => Terms { target_speed: self.target_speed, ..Terms::USUAL }.checked().map(drop),
            S::Crowd => Terms { crowd: self.crowd, ..Terms::USUAL }.checked().map(drop),
            S::Keep => Terms { keep: self.keep, ..Terms::USUAL }.checked().map(drop),
            S::MaxActions => Terms { max_actions: self.max_actions, ..Terms::USUAL }.checked().map(drop),
            S::View => Dial::View.check(self.view),
            S::Lookahead => Dial::Lookahead.check(self.lookahead),
            S::Memory => Dial::Memory.check(self.memory),
            S::Senses => self.senses.check(&self.words).and_then(|()| self.senses.check_movement(self.movement)),
            S::Legend => Legend::parse(&self.legend, &self.words.terrain).map(drop),
            S::WallTiles => Reader::default().with_wall_tiles(&self.wall_tiles).map(drop),
            S::GroundTiles => Reader::default().with_ground_tiles(&self.ground_tiles).map(drop),
            S::Families => self.generator().map(drop),
            S::Size => check("the cells of a generated map", self.size.cells(), 2..=limits::TOTAL_CELLS),
            S::Cases => check(name, self.cases, 1..=limits::CASES),
            S::TrainingCases => check(name, self.training_cases, 1..=limits::CASES),
            S::ValidationCases => check(name, self.validation_cases, 1..=limits::CASES),
            S::TestCases => check(name, self.test_cases, 1..=limits::CASES),
            S::Era => check(name, self.era, 1..=limits::STEPS),
            S::Elites => check(name, self.elites, 0..=limits::POPULATION),
            S::Tournament => check(name, self.tournament, 1..=1000),
            S::Children => check(name, self.children, 0..=limits::POPULATION),
            S::WarmUp => check(name, self.warm_up, 0..=limits::STEPS),
            S::Sprint => check(name, self.sprint, 0..=10_000),
            S::Failures => check(name, self.failures, 0.0..=1.0),
            S::Lexicase => check(name, self.lexicase, 0.0..=1.0),
            S::Crossover => check(name, self.crossover, 0.0..=1.0),
            S::Parsimony => check(name, self.parsimony, 0.0..=1.0),
            S::Reproduction => check(name, self.reproduction, 0.0..=1.0),
            S::Mutation => check(name, self.mutation, 0.0..=1.0),
            S::Resolution => check(name, self.resolution, 2..=100),
            S::Recipe
            | S::Objectives
            | S::Behaviours
            | S::Seed
            | S::Words
            | S::Movement
            | S::Task
            | S::Wrap
            | S::Time
            | S::Fitness
            | S::SteadyState
            | S::Selection
            | S::Operators
            | S::Simplify
            | S::Parts
            | S::Maps
            | S::Format
            | S::Walls
            | S::Ground
            | S::Level
            | S::SkipUnreadable
            | S::Inputs
            | S::From => Ok(()),
        }
    }

    /// The limits on several settings at once. Each must have passed `check_alone`.
    pub(super) fn check_together(&self) -> Result<()> {
        self.recipe.procedure().check(self)?;
        if let Some(game) = self.game(0)? {
            game.check(self.rules()?)?;
            if self.fitness == Fitness::Score {
                return Err(Error::input("Strom's score is for one agent that walks to a goal")
                    .with_help("for any other task, or a crowd, use the fitness efficiency"));
            }
        }
        self.check_parts()?;
        // A user's fitness must be called before its columns are known.
        if let Some(niching) = self.recipe.procedure().niching(self).filter(|_| !self.has_part(PartKind::Fitness)) {
            niching.gauges(self, &[[0.0, 1.0]])?;
        }
        if self.recipe.reads(Setting::Cases) {
            check("population × cases", self.population * self.cases, 1..=limits::COMPARED_WALKS)?;
        }
        check("islands × population", self.islands * self.population, 2..=limits::TREES)
    }

    /// Refuses a part from outside that the run would not use.
    fn check_parts(&self) -> Result<()> {
        if self.has_part(PartKind::Task) {
            let others = [PartKind::Fitness, PartKind::Cases].into_iter().any(|kind| self.has_part(kind));
            if others || !self.maps.is_empty() || self.task != <_>::default() {
                return Err(Error::input("a task of your own makes its own cases, and has its own error")
                    .with_help("leave out maps, a built-in task, a fitness and a source of cases"));
            }
        }
        let replaced = [
            (PartKind::Selection, Setting::Selection),
            (PartKind::Operator, Setting::Operators),
            (PartKind::Cases, Setting::TrainingCases),
        ];
        match replaced.into_iter().find(|&(kind, setting)| self.has_part(kind) && !self.recipe.reads(setting)) {
            Some((kind, _)) => {
                Err(Error::input(format!("the {} recipe takes no {} of yours", self.recipe, kind.name()))
                    .with_help("use the generational or standard recipe"))
            }
            None => Ok(()),
        }
    }

    /// A note for a run that gives crossover no weight, and still has it.
    fn unweighted_crossover(&self) -> Option<Note> {
        let is_read = self.why_unread(Setting::Operators).is_none();
        (is_read && self.crossover > 0.0 && self.operators.get(Operator::Crossover) == Some(0.0)).then(|| {
            let share = self.crossover;
            format!("crossover has no weight, but still makes {share} of the children; for none, set crossover = 0")
                .into()
        })
    }

    /// A note on the senses that it leaves out, since its task has no goal.
    fn unfit_senses(&self) -> Option<Note> {
        let unfit = self.senses.nodes(&self.words).into_iter().filter(|&node| !node.is_own() && !self.task.fits(node));
        let names: Vec<&str> = unfit.map(Node::name).collect();
        let note = format!("the task {} has no goal, so trees do without {}", self.task, names.join(", "));
        (!names.is_empty()).then(|| note.into())
    }

    /// Why a run with these settings never reads this one, if it does not.
    pub(crate) fn why_unread(&self, setting: Setting) -> Option<String> {
        use Setting as S;
        match Recipe::ALL.iter().filter(|recipe| recipe.reads(setting)).collect::<Vec<_>>()[..] {
            // With no children there is no climber, which is as true of a recipe that has none.
            _ if self.recipe.reads(setting) || (setting == S::Children && self.children == 0) => {}
            [] => {}
            [only] => return Some(format!("only the {only} recipe reads it")),
            _ => return Some(format!("the {} recipe does not read it", self.recipe)),
        }
        if let Some(reason) = setting.name().parse().ok().and_then(|term| self.task.why_unread(term)) {
            return Some(reason);
        }
        let is_of_maps = setting != S::Movement && setting.is_about_cases() || setting == S::Fitness;
        let reason = match setting {
            _ if is_of_maps && self.has_part(PartKind::Task) => "the run has a task of your own",
            S::Selection if self.has_part(PartKind::Selection) => "the run has a selection of your own",
            S::Fitness | S::Sprint if self.has_part(PartKind::Fitness) => "a fitness of your own judges whole walks",
            S::Families | S::Size if self.has_part(PartKind::Cases) => "the run has a source of cases of your own",
            // A selection of a user's may call on a built-in one.
            S::Tournament | S::Lexicase if self.has_part(PartKind::Selection) => return None,
            S::Lexicase if self.selection != SelectionScheme::Mixed => "only selection = \"mixed\" reads it",
            S::Tournament if matches!(self.selection, SelectionScheme::Lexicase | SelectionScheme::Random) => {
                "this selection has no tournaments"
            }
            S::Tournament if self.selection == SelectionScheme::Mixed && self.lexicase >= 1.0 => {
                "with lexicase = 1, no parent comes from a tournament"
            }
            S::Sprint if self.fitness == Fitness::Score => "training on the score has no sprints",
            S::Sprint if self.screening().sprint == 0 => "this task has no sprints",
            S::Failures if !self.screening().mends => "this task is seldom done outright",
            S::View | S::Lookahead | S::Memory if !reads_of(&self.senses.nodes(&self.words)).any_of(Reads::ROUTES) => {
                "these senses ask about no route"
            }
            S::WarmUp if self.children == 0 => "the run has no climber",
            S::Migration if self.islands == 1 => "there is only one island",
            S::Families | S::Size if !self.maps.is_empty() => "the run trains on your maps, and generates none",
            _ if S::READING.contains(&setting) && self.map_files().next().is_none() => "the run reads no map file",
            _ => return None,
        };
        Some(reason.to_owned())
    }

    /// A note for each of these settings that the run never reads.
    pub(crate) fn unread(&self, settings: impl Iterator<Item = Setting>) -> impl Iterator<Item = Note> {
        settings.filter_map(|setting| Some(format!("{setting} changes nothing: {}", self.why_unread(setting)?).into()))
    }
}

impl Recipe {
    fn reads(self, setting: Setting) -> bool {
        self.procedure().reads().contains(&setting)
    }
}
