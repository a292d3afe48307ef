//! Drawing operators by their weights, built-in ones and users' alike, and making children with them.

use std::sync::Arc;

use rand::RngExt;
use rand::distr::weighted::WeightedIndex;

use super::grow::{Draft, PrimitiveSet};
use super::vary::TRIES;
use crate::error::{Error, Result};
use crate::gp::{Operator, OperatorWeights, Settings};
use crate::program::{Node, Program, Words};
use crate::seed::{Random, Stream};

const MOST_OWN_OPERATORS: usize = 100;

/// A mutation or a crossover. A closure with the arguments of [`vary`](Self::vary) that returns `Option<Program>` is
/// one too.
pub trait Variation: Send + Sync {
    /// A child of `parent`. A mutation ignores `mate`. The run tries again, up to ten times, if there is no child or it
    /// is too large or the same as its parent.
    ///
    /// # Errors
    ///
    /// Any error stops the run, and leaves it as it was before that generation. So does a child with a word that the
    /// run's senses lack.
    fn vary(
        &self,
        parent: &Program,
        mate: &Program,
        primitives: &PrimitiveSet,
        stream: &mut Stream,
    ) -> Result<Option<Program>>;
}

impl<F: Fn(&Program, &Program, &PrimitiveSet, &mut Stream) -> Option<Program> + Send + Sync> Variation for F {
    fn vary(
        &self,
        parent: &Program,
        mate: &Program,
        primitives: &PrimitiveSet,
        stream: &mut Stream,
    ) -> Result<Option<Program>> {
        Ok(self(parent, mate, primitives, stream))
    }
}

impl PrimitiveSet {
    /// A draft as any built-in operator changes it.
    fn change(&self, operator: Operator, Draft { nodes, routes }: Draft, mate: &Program, random: &mut Random) -> Draft {
        if Operator::OF_FORMULAS.contains(&operator) {
            return Draft { nodes, routes: self.change_route(operator, &routes, mate.routes(), random) };
        }
        let nodes = match operator {
            Operator::Remember if !self.flags.is_empty() => self.remembering(&nodes, mate.nodes(), random),
            Operator::Twin if !self.flags.is_empty() => self.twinned(&nodes, mate.nodes(), random),
            _ => self.change_subtree(operator, &nodes, mate.nodes(), random),
        };
        Draft::from_parents(nodes, [&routes, mate.routes()])
    }
}

impl Variation for Operator {
    fn vary(
        &self,
        parent: &Program,
        mate: &Program,
        primitives: &PrimitiveSet,
        stream: &mut Stream,
    ) -> Result<Option<Program>> {
        let draft = primitives.change(*self, Draft::of(parent), mate, &mut stream.0);
        Ok(primitives.program_of(draft, &mut stream.0))
    }
}

/// The built-in operators together, as a run uses them: one or two are drawn by their weights, and the child is
/// simplified, fits the size, and differs from its parent.
impl Variation for OperatorWeights {
    fn vary(
        &self,
        parent: &Program,
        mate: &Program,
        primitives: &PrimitiveSet,
        stream: &mut Stream,
    ) -> Result<Option<Program>> {
        Breeder::of_weights(self, primitives, &[])?.child([parent, mate], primitives, Chances::USUAL, stream)
    }
}

#[derive(Clone)]
pub(in crate::gp) struct OwnOperator {
    pub name: String,
    pub weight: f64,
    pub variation: Arc<dyn Variation>,
}

/// The chances with which a recipe makes a child.
#[derive(Clone, Copy)]
pub(in crate::gp) struct Chances {
    /// Of plain subtree crossover, beyond its weight among the operators.
    pub crossover: f64,
    /// Of a second change, which can cross a dip that neither would alone.
    pub twice: f64,
}

impl Chances {
    pub const USUAL: Self = Self { crossover: 0.0, twice: 0.2 };
}

enum Choice {
    BuiltIn(Operator),
    Own(OwnOperator),
}

pub(in crate::gp) struct Breeder {
    choices: Vec<Choice>,
    weights: WeightedIndex<f64>,
    /// Every word that the run may use, and their definitions.
    allowed: Vec<Node>,
    words: Words,
}

impl Breeder {
    pub fn new(
        settings: &Settings,
        allowed: Vec<Node>,
        primitives: &PrimitiveSet,
        own: &[OwnOperator],
    ) -> Result<Self> {
        Ok(Self { allowed, words: settings.words.clone(), ..Self::of_weights(&settings.operators, primitives, own)? })
    }

    fn of_weights(weights: &OperatorWeights, primitives: &PrimitiveSet, own: &[OwnOperator]) -> Result<Self> {
        crate::limits::check("the number of your own operators", own.len(), 0..=MOST_OWN_OPERATORS)?;
        own.iter().try_for_each(|own| OperatorWeights::check_weight(&own.name, own.weight))?;
        let built_in = Operator::ALL.iter().map(|&operator| {
            let usual =
                operator.usual_weight(primitives.turns_to_look, primitives.steers, primitives.has_free_routes()).into();
            (Choice::BuiltIn(operator), weights.get(operator).unwrap_or(usual))
        });
        let own = own.iter().map(|own| (Choice::Own(own.clone()), own.weight));
        let (choices, weights): (Vec<_>, Vec<f64>) = built_in.chain(own).unzip();
        let weights = WeightedIndex::new(weights)
            .map_err(|_| Error::input("every operator has the weight 0").with_help("give at least one a weight"))?;
        Ok(Self { choices, weights, allowed: Vec::new(), words: Words::default() })
    }

    /// A child that differs from its parent.
    pub fn child(
        &self,
        [parent, mate]: [&Program; 2],
        primitives: &PrimitiveSet,
        Chances { crossover, twice }: Chances,
        stream: &mut Stream,
    ) -> Result<Option<Program>> {
        for _ in 0..TRIES {
            let first =
                if stream.0.random_bool(crossover) { &Choice::BuiltIn(Operator::Crossover) } else { self.draw(stream) };
            let mut draft = self.change(first, Draft::of(parent), mate, primitives, stream)?;
            if let Some(changed) = draft.take_if(|_| stream.0.random_bool(twice)) {
                draft = self.change(self.draw(stream), changed, mate, primitives, stream)?;
            }
            let child = draft.and_then(|draft| primitives.program_of(draft, &mut stream.0));
            let child = child.map(|child| primitives.tidied(child));
            if let Some(child) = child.filter(|child| child.size() <= primitives.max_nodes && child != parent) {
                return Ok(Some(child));
            }
        }
        Ok(None)
    }

    fn draw(&self, stream: &mut Stream) -> &Choice {
        &self.choices[stream.0.sample(&self.weights)]
    }

    /// A built-in operator works on a draft, so a second change can mend a rule that the first broke.
    fn change(
        &self,
        choice: &Choice,
        draft: Draft,
        mate: &Program,
        primitives: &PrimitiveSet,
        stream: &mut Stream,
    ) -> Result<Option<Draft>> {
        let own = match choice {
            Choice::BuiltIn(operator) => {
                return Ok(Some(primitives.change(*operator, draft, mate, &mut stream.0)));
            }
            Choice::Own(own) => own,
        };
        let Some(parent) = primitives.program_of(draft, &mut stream.0) else { return Ok(None) };
        let Some(mut child) = own.variation.vary(&parent, mate, primitives, stream)? else { return Ok(None) };
        let stranger = |child: &Program| child.nodes().iter().copied().find(|node| !self.allowed.contains(node));
        if stranger(&child).is_some() && child.nodes().iter().all(|node| self.words.node(node.name()).is_ok()) {
            // A sense that was read from other text may still be one of the run's.
            let blame = |error: Error| error.about(&format!("the operator `{}`", own.name));
            child = child.read_again(&self.words, parent.movement()).map_err(blame)?;
        }
        match stranger(&child) {
            None => {
                // A tree that was put together from bare nodes has the plain route, and was not meant to lose its own.
                let routes = child.routes().unusual().over(parent.routes());
                Ok(Some(Draft::from_parents(child.into(), [&routes, mate.routes()])))
            }
            Some(word) => Err(Error::input(format!(
                "the operator `{}` made a tree with {word}, which the run's senses lack",
                own.name
            ))
            .with_help("take new nodes from the primitive set that it is given, or add the word to the senses")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn children_keep_to_their_senses_and_size() {
        let stream = &mut Stream::new(1);
        for (senses, turns_to_look) in [
            ("hampton", true),
            ("hampton,-doBoth", false),
            ("hampton,-turnLeft", false),
            ("scout", false),
            ("navigator,route-b", false),
        ] {
            let operators = "others=1".parse().unwrap();
            let settings =
                Settings { senses: senses.parse().unwrap(), max_nodes: 30, operators, ..Settings::default() };
            let allowed = settings.senses.nodes(&settings.words);
            let primitives = PrimitiveSet::new(&allowed, &settings);
            assert_eq!(primitives.turns_to_look, turns_to_look);
            let breeder = Breeder::new(&settings, allowed.clone(), &primitives, &[]).unwrap();
            let mut parent = primitives.program(&mut stream.0);
            for _ in 0..500 {
                let mate = primitives.program(&mut stream.0);
                parent =
                    breeder.child([&parent, &mate], &primitives, Chances::USUAL, stream).unwrap().unwrap_or(parent);
                assert!(parent.size() <= 30 && parent.nodes().iter().all(|node| allowed.contains(node)), "{parent}");
            }
        }
    }

    #[test]
    fn a_users_operator_cannot_bring_in_the_built_in_meaning_of_a_shadowed_name() {
        let words = "(sense isGoalAhead (wall 1 0))".parse().unwrap();
        let settings = Settings { words, operators: "others=0".parse().unwrap(), ..Settings::default() };
        let allowed = settings.senses.nodes(&settings.words);
        let primitives = PrimitiveSet::new(&allowed, &settings);
        let vary = |_: &Program, _: &Program, _: &PrimitiveSet, _: &mut Stream| {
            "(isGoalAhead turnLeft turnRight)".parse().ok()
        };
        let own = OwnOperator { name: "mine".to_owned(), weight: 1.0, variation: Arc::new(vary) };
        let breeder = Breeder::new(&settings, allowed, &primitives, &[own]).unwrap();
        let parent = "moveForward".parse().unwrap();
        let error = breeder.child([&parent; 2], &primitives, Chances::USUAL, &mut Stream::new(1)).unwrap_err();
        assert!(error.message().contains("`mine`: isGoalAhead has two meanings"), "{error}");
    }

    #[test]
    fn operators_are_drawn_by_their_weights() {
        let settings = Settings { operators: "hoist=0.3,lift=0.1,others=0".parse().unwrap(), ..Settings::default() };
        let breeder = Breeder::new(&settings, Vec::new(), &PrimitiveSet::new(&[], &settings), &[]).unwrap();
        let stream = &mut Stream::new(1);
        let mut drawn = std::collections::BTreeMap::new();
        for _ in 0..4000 {
            let Choice::BuiltIn(operator) = breeder.draw(stream) else { unreachable!() };
            *drawn.entry(*operator).or_insert(0) += 1;
        }
        assert!(drawn.len() == 2 && (2900..3100).contains(&drawn[&Operator::Hoist]), "{drawn:?}");
    }
}
