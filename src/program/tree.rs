//! A program as one flat list of nodes.

use std::hash::{Hash, Hasher};
use std::ops::{BitOr, Range};
use std::sync::Arc;

use super::{Dial, Dials, Node, Reads, Route, RouteSet, Sense, Words};
use crate::error::{Error, Result};
use crate::limits;
use crate::map::{Movement, Terrain};

/// A pathfinder: a binary tree of questions and actions, run from its root again and again.
///
/// It reads and displays as `(function left right)`; `{:#}` indents it over several lines. Any
/// [definitions](Words) that it needs come before the tree. Cloning one is cheap.
///
/// ```
/// let program: hampton::Program = "(isBlockedAhead1 moveForward turnLeft)".parse()?;
/// assert_eq!(program.size(), 3);
/// # Ok::<(), hampton::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    /// One whole tree in prefix order: a node, its left subtree, its right subtree. It is within the
    /// limits, and each `doBoth` has a terminal child. Only `new` makes one.
    nodes: Arc<[Node]>,
    /// The prices that it walks under, whatever those of the map are.
    terrain: Terrain,
    movement: Movement,
    /// Just those that the tree asks about.
    routes: RouteSet,
    /// The usual ones, if it asks about no route.
    dials: Dials,
}

impl Hash for Program {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.nodes.hash(state);
        self.routes.hash(state);
    }
}

/// Why a list of nodes is not a program, and the node at fault.
#[derive(Debug)]
pub(crate) enum Flaw {
    TooManyNodes,
    TooDeep(usize),
    BothNeedsTerminal(usize),
    Unfinished,
    AfterTheEnd(usize),
}

impl Program {
    pub(crate) fn new(nodes: Vec<Node>) -> Result<Self, Flaw> {
        if nodes.len() > limits::PROGRAM_NODES {
            return Err(Flaw::TooManyNodes);
        }
        // The level of each child still to come, and its `doBoth` if it has to be a terminal.
        let mut wanted = vec![(1, None)];
        for (index, node) in nodes.iter().enumerate() {
            let (level, both) = wanted.pop().ok_or(Flaw::AfterTheEnd(index))?;
            if level > limits::PROGRAM_LEVELS {
                return Err(Flaw::TooDeep(index));
            }
            if !node.is_terminal() {
                if let Some(both) = both {
                    return Err(Flaw::BothNeedsTerminal(both));
                }
                let left_is_function = nodes.get(index + 1).is_some_and(|left| !left.is_terminal());
                wanted.push((level + 1, (*node == Node::Both && left_is_function).then_some(index)));
                wanted.push((level + 1, None));
            }
        }
        if wanted.is_empty() {
            let routes = RouteSet::default().read_by(reads_of(&nodes), Route::plain);
            let (terrain, dials) = Default::default();
            Ok(Self { nodes: nodes.into(), terrain, movement: Movement::Four, routes, dials })
        } else {
            Err(Flaw::Unfinished)
        }
    }

    /// Another tree with all else that this one has; `None` if the nodes are no program.
    pub(crate) fn with_nodes(&self, nodes: Vec<Node>) -> Option<Self> {
        Some(
            Self { nodes: Self::new(nodes).ok()?.nodes, ..self.clone() }
                .with_routes(&self.routes)
                .with_dials(self.dials),
        )
    }

    /// The same tree, with those of these routes that it asks about. Any other is the plain one.
    pub(crate) fn with_routes(self, routes: &RouteSet) -> Self {
        Self { routes: routes.read_by(self.reads(), Route::plain), ..self }
    }

    pub(crate) fn routes(&self) -> &RouteSet {
        &self.routes
    }

    /// Whether it asks about a route.
    pub fn has_routes(&self) -> bool {
        !self.routes.is_empty()
    }

    pub(crate) fn with_dials(self, dials: Dials) -> Self {
        Self { dials: if self.has_routes() { dials } else { Dials::default() }, ..self }
    }

    pub(crate) fn dials(&self) -> Option<Dials> {
        self.has_routes().then_some(self.dials)
    }

    /// The value that it records for a dial; `None` if it has no route, and so no use for one.
    pub fn dial(&self, dial: Dial) -> Option<usize> {
        self.dials().map(|dials| dials.get(dial))
    }

    /// The same program with a dial turned. One that has no route stays as it is.
    ///
    /// ```
    /// use hampton::{Dial, Program};
    ///
    /// let program: Program = "(isRouteAheadA turnLeft moveForward)".parse()?;
    /// assert_eq!(program.with_dial(Dial::View, 3)?.dial(Dial::View), Some(3));
    /// # Ok::<(), hampton::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the value is outside the dial's [range](Dial::range).
    pub fn with_dial(self, dial: Dial, value: usize) -> Result<Self> {
        self.dials.with(dial, value).map(|dials| self.with_dials(dials))
    }

    pub(crate) fn with_terrain(self, terrain: &Terrain) -> Self {
        Self { terrain: terrain.clone(), ..self }
    }

    /// The program with these prices in the place of its own, for the kinds that both have.
    pub(crate) fn under(&self, terrain: &Terrain) -> Self {
        self.clone().with_terrain(&self.terrain.repriced_by(terrain))
    }

    pub(crate) fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// The movement that it records. It walks and exports under that, unless [`Rules`](crate::Rules) name another.
    pub fn movement(&self) -> Movement {
        self.movement
    }

    /// The same tree, for another movement.
    #[must_use]
    pub fn with_movement(self, movement: Movement) -> Self {
        Self { movement, ..self }
    }

    /// The definitions that it carries: its kinds of terrain, its routes, and the senses of a user's that it asks.
    pub fn words(&self) -> Words {
        Words { routes: self.routes.clone(), ..Words::needed_by(self.definitions(), &self.terrain) }
    }

    /// The same tree, of these words and under this movement. The words must not give any of its names another meaning.
    pub(crate) fn read_again(&self, words: &Words, movement: Movement) -> Result<Self> {
        let nodes = self.nodes.iter().map(|&node| words.counterpart(node)).collect::<Result<_>>()?;
        Ok(Self { nodes, terrain: words.terrain.clone(), movement, ..self.clone() })
    }

    /// Refuses a tree of nodes from several sources in which one name has two meanings.
    pub(super) fn check_names(&self) -> Result<()> {
        let words = Words::default().joined(&self.words())?;
        self.nodes.iter().try_for_each(|&node| words.counterpart(node).map(drop))
    }

    /// The sense of each question, in prefix order.
    pub(crate) fn senses(&self) -> impl Iterator<Item = Sense> {
        self.nodes.iter().filter_map(|node| node.sense())
    }

    /// Those, and its actions of the game's.
    pub(crate) fn definitions(&self) -> impl Iterator<Item = Sense> {
        self.nodes.iter().filter_map(|node| node.definition())
    }

    /// The nodes in prefix order: each is followed by its left subtree, then its right.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The number of nodes: those of its tree, and the numbers and operations of its routes.
    pub fn size(&self) -> usize {
        self.nodes.len() + self.routes.terms().count()
    }

    /// The number of levels: 1 for a lone terminal.
    pub fn depth(&self) -> usize {
        depth(&self.nodes)
    }

    pub(crate) fn subtree(&self, root: usize) -> Range<usize> {
        root..root + subtree_size(&self.nodes[root..])
    }

    /// For each function, the index of its right child. Its left child is the next node.
    pub(crate) fn right_children(&self) -> Vec<usize> {
        let mut right = vec![0; self.nodes.len()];
        let mut roots = Vec::new();
        for (index, node) in self.nodes.iter().enumerate().rev() {
            if !node.is_terminal() {
                roots.pop();
                right[index] = roots.pop().expect("a function has two children");
            }
            roots.push(index);
        }
        right
    }

    /// For each node, the node that runs once its subtree is done: the second child of a sequence,
    /// or the root. This one number is all the call stack that a program has.
    pub(crate) fn successors(&self, right: &[usize]) -> Vec<usize> {
        let mut after = vec![0; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate().filter(|(_, node)| !node.is_terminal()) {
            after[index + 1] = if node.is_sequence() { right[index] } else { after[index] };
            after[right[index]] = after[index];
        }
        after
    }

    /// The nodes at which a program with these successors can go on after an action, in order. The root is the first.
    pub(crate) fn parts(successors: &[usize]) -> Vec<usize> {
        successors.iter().copied().collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }

    /// All that its questions depend on.
    pub(crate) fn reads(&self) -> Reads {
        reads_of(&self.nodes)
    }

    /// What an agent needs to remember to run this program, in a few words.
    pub fn memory(&self) -> &'static str {
        self.reads().memory()
    }
}

pub(crate) fn reads_of(nodes: &[Node]) -> Reads {
    nodes.iter().map(|node| node.reads()).fold(Reads::NOTHING, BitOr::bitor)
}

/// The number of nodes in the tree that `nodes` starts with.
pub(crate) fn subtree_size(nodes: &[Node]) -> usize {
    let mut wanted = 1;
    let is_last = |node: &Node| {
        wanted += if node.is_terminal() { -1 } else { 1 };
        wanted == 0
    };
    1 + nodes.iter().position(is_last).expect("the nodes start with a whole tree")
}

pub(crate) fn depth(nodes: &[Node]) -> usize {
    levels(nodes).max().map_or(0, |deepest| deepest + 1)
}

/// The level of each node, from 0 at the root.
pub(crate) fn levels(nodes: &[Node]) -> impl Iterator<Item = usize> {
    let mut wanted = vec![0];
    nodes.iter().map_while(move |node| {
        let level = wanted.pop()?;
        if !node.is_terminal() {
            wanted.extend([level + 1; 2]);
        }
        Some(level)
    })
}

impl Flaw {
    pub(super) fn node(&self) -> Option<usize> {
        match *self {
            Self::TooDeep(node) | Self::BothNeedsTerminal(node) | Self::AfterTheEnd(node) => Some(node),
            Self::TooManyNodes | Self::Unfinished => None,
        }
    }
}

impl From<Flaw> for Error {
    fn from(flaw: Flaw) -> Self {
        match flaw {
            Flaw::TooManyNodes => {
                Self::input(format!("the program is over the limit of {} nodes", limits::PROGRAM_NODES))
            }
            Flaw::TooDeep(_) => {
                Self::input(format!("the program is over the limit of {} levels", limits::PROGRAM_LEVELS))
            }
            Flaw::BothNeedsTerminal(_) => Self::input("neither child of this doBoth is a terminal")
                .with_help("make one of them a single action, such as moveForward or turnLeft"),
            Flaw::Unfinished => Self::input("the program ends before its tree is whole")
                .with_help("every question, doBoth and doInOrder takes two children"),
            Flaw::AfterTheEnd(_) => Self::input("there is more after the end of the tree"),
        }
    }
}

impl TryFrom<Vec<Node>> for Program {
    type Error = Error;

    /// Makes a program of nodes in prefix order. It has the kinds of terrain that its senses name.
    /// It is refused if one name would have two meanings in it.
    fn try_from(nodes: Vec<Node>) -> Result<Self> {
        let program = Self::new(nodes)?;
        program.check_names()?;
        // Kinds from different files may not be able to stand in one.
        let words: Words = program.words().to_string().parse()?;
        Ok(program.with_terrain(&words.terrain))
    }
}

impl From<Program> for Vec<Node> {
    fn from(program: Program) -> Self {
        program.nodes.to_vec()
    }
}
