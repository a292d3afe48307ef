//! The kinds of terrain, the senses and the routes that a user has defined.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use rustc_hash::{FxHashMap, FxHashSet};

use super::condition::Definition;
use super::define::{Scope, define};
use super::syntax::{Form, Tokens};
use super::{Node, RouteSet, Sense};
use crate::error::{Error, Result};
use crate::map::{Cell, Legend, Reader, Terrain};
use crate::{files, names};

/// Kinds of terrain, senses, actions and routes of your own. `docs/words.md` describes the forms.
///
/// It reads and displays as its definitions. A program's text may begin with the same forms.
///
/// ```
/// use hampton::{Settings, Words};
///
/// let words: Words = r#"(terrain torchlight "*" 30) (sense isLitAhead (torchlight 1 0))"#.parse()?;
/// assert_eq!(words.cell("torchlight").and_then(|cell| cell.penalty()), Some(30));
/// let mut settings = Settings::default();
/// settings.words = words;
/// # Ok::<(), hampton::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Words {
    pub(crate) terrain: Terrain,
    /// The senses, the helpers and the actions. No two have one name, and none has that of a built-in sense that another names.
    pub(crate) senses: Vec<Sense>,
    pub(crate) routes: RouteSet,
}

impl Words {
    /// Reads a file of definitions.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or a definition is wrong.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        files::read_text(path.as_ref())?.parse().map_err(|error: Error| error.in_file(path.as_ref()))
    }

    /// The cell of the kind with this name, for a map or a [`World`](crate::World) of your own.
    pub fn cell(&self, kind: &str) -> Option<Cell> {
        self.terrain.named(kind).map(|kind| kind.cell)
    }

    /// Reads a legend whose meanings may be these kinds, as in `L=torchlight`.
    ///
    /// # Errors
    ///
    /// If the legend is wrong.
    pub fn legend(&self, text: &str) -> Result<Legend> {
        Legend::parse(text, &self.terrain)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.terrain.is_standard() && self.senses.is_empty() && self.routes.is_empty()
    }

    /// The words that trees can use, which are all but the helpers.
    pub(super) fn offered(&self) -> impl Iterator<Item = Sense> {
        self.senses.iter().copied().filter(|sense| !sense.is_helper())
    }

    /// The same as nodes: first the actions, and then the senses.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = Node> {
        let of_kind = |is_action| self.offered().map(Sense::node).filter(move |node| node.is_terminal() == is_action);
        of_kind(true).chain(of_kind(false))
    }

    /// The sense that this name means in a tree, if that is one of these.
    pub(super) fn sense(&self, name: &str) -> Option<Sense> {
        self.offered().find(|sense| sense.is_named(name))
    }

    /// The definitions that some senses need, each after those that it names, with the kinds of `terrain`.
    pub(super) fn needed_by(senses: impl Iterator<Item = Sense>, terrain: &Terrain) -> Self {
        fn add(sense: Sense, seen: &mut FxHashSet<Sense>, words: &mut Words) {
            let Definition { kinds, senses, .. } = sense.definition();
            if (!sense.is_built_in() || !kinds.is_empty()) && seen.insert(sense) {
                words.terrain = words.terrain.over(&Terrain::new(kinds.clone()));
                if !sense.is_built_in() {
                    for &named in senses {
                        add(named, seen, words);
                    }
                    words.add(sense);
                }
            }
        }
        let mut words = Self { terrain: terrain.clone(), ..Self::default() };
        let mut seen = FxHashSet::default();
        senses.for_each(|sense| add(sense, &mut seen, &mut words));
        words
    }

    /// These kinds, and any that a built-in sense among some nodes looks for.
    pub(crate) fn terrain_for(&self, nodes: &[Node]) -> Result<Terrain> {
        self.terrain.joined(&Self::needed_by(nodes.iter().filter_map(|node| node.sense()), &Terrain::default()).terrain)
    }

    fn add(&mut self, sense: Sense) {
        if !self.senses.iter().any(|own| own.is_named(sense.name()) && own.is_like(sense)) {
            self.senses.push(sense);
        }
    }

    /// Reads the definitions above a tree that may use these words.
    pub(super) fn forms_above_tree<'a>(&self, tokens: &mut Tokens<'a>) -> Result<Vec<Form<'a>>> {
        tokens.definitions(|word, earlier| {
            let defines_it =
                |form: &Form<'_>| form.begins_with("sense") && form.sense_name().is_some_and(|name| name.is(word));
            self.sense(word).is_some() || earlier.iter().any(defines_it)
        })
    }

    /// These, and what some forms of `text` define. Their prices and routes win over these.
    pub(super) fn with_forms(&self, text: &str, forms: &[Form<'_>]) -> Result<Self> {
        if forms.is_empty() {
            return Ok(self.clone());
        }
        let senses = self.offered().chain(Sense::built_in().iter().copied()).collect();
        let (terrain, senses, routes) =
            define(text, forms, &Scope { terrain: self.terrain.clone(), senses, group: None })?;
        if let Some([first, second]) = clash(self.senses.iter().chain(&senses)) {
            let mut names = forms.iter().filter_map(Form::sense_name);
            let place = names.find(|name| name.is(first.name())).unwrap_or(&forms[0]);
            return Err(two_meanings(Node::Ask(first), Node::Ask(second)).at_offset(text, place.offset));
        }
        Self { terrain, senses, routes }.joined(self)
    }

    /// These, and those of `others` that they lack. Where the two price a kind or define a route differently, these win.
    pub(crate) fn joined(&self, others: &Self) -> Result<Self> {
        if let Some([first, second]) = clash(self.senses.iter().chain(&others.senses)) {
            return Err(two_meanings(Node::Ask(first), Node::Ask(second)));
        }
        let terrain = self.terrain.joined(&others.terrain)?;
        let mut all = Self { terrain, senses: self.senses.clone(), routes: self.routes.over(&others.routes) };
        others.senses.iter().for_each(|&sense| all.add(sense));
        Ok(all)
    }

    /// The word that this name means in a tree: one of these, or else a built-in one.
    pub(crate) fn node(&self, name: &str) -> Result<Node> {
        if let Some(node) = self.sense(name).map(Sense::node).or_else(|| Node::built_in(name)) {
            return Ok(node);
        }
        if let Some(helper) = self.senses.iter().find(|helper| helper.is_named(name)) {
            return Err(Error::input(format!("{helper} is a helper, which only the definitions of its file can name"))
                .with_help(format!("define it as (sense {helper} ...) for trees to ask it")));
        }
        let known: Vec<&str> = Node::all().map(Node::name).chain(self.offered().map(Sense::name)).collect();
        let error = names::unknown("name", name, known.iter().copied());
        let link = if names::nearest(name, &known).is_some() { " If not," } else { ";" };
        let advice = "a sense of your own needs its definition, above the tree or in a words file";
        let help = format!("{}{link} {advice}", error.help().unwrap_or_default());
        Err(error.with_help(help))
    }

    /// The word that a node's name means here, which must be what the node means.
    pub(super) fn counterpart(&self, node: Node) -> Result<Node> {
        let here = self.node(node.name())?;
        let is_alike = here.definition().zip(node.definition()).is_some_and(|(here, there)| here.is_like(there));
        if here == node || is_alike { Ok(here) } else { Err(two_meanings(node, here)) }
    }

    /// Each definition, on one line. The senses come last, since one may be called `helper`, `action` or `route`.
    pub(crate) fn forms(&self) -> Vec<String> {
        let helpers = self.senses.iter().copied().filter(|sense| sense.is_helper());
        let senses =
            helpers.chain(self.nodes().filter_map(Node::definition)).map(|sense| sense.definition().form.clone());
        self.terrain.defined().iter().map(ToString::to_string).chain(self.routes.forms()).chain(senses).collect()
    }
}

/// Two meanings of one name, among these definitions and the senses that they name. No one text could hold both.
fn clash<'a>(definitions: impl Iterator<Item = &'a Sense>) -> Option<[Sense; 2]> {
    let mut by_name = FxHashMap::default();
    definitions.flat_map(|sense| sense.definition().senses.iter().chain([sense])).find_map(|&sense| {
        let first = *by_name.entry(sense.name().to_lowercase()).or_insert(sense);
        (!first.is_like(sense)).then_some([first, sense])
    })
}

fn two_meanings(first: Node, second: Node) -> Error {
    let meaning = |node: Node| match node.definition() {
        Some(sense) if !sense.is_built_in() => sense.definition().form.clone(),
        _ => "the built-in one".to_owned(),
    };
    Error::input(format!("{first} has two meanings: {} and {}", meaning(first), meaning(second)))
        .with_help("a name has one meaning throughout a program or a run, so rename a definition of your own")
}

impl Reader {
    /// Reads these kinds of terrain too: by their symbols in text, and by their names in Tiled.
    #[must_use]
    pub fn with_words(self, words: &Words) -> Self {
        self.with_terrain(&words.terrain)
    }
}

impl PartialEq for Words {
    fn eq(&self, other: &Self) -> bool {
        let meanings = |words: &Self| -> Vec<_> {
            words
                .nodes()
                .filter_map(Node::definition)
                .map(|it| (it.name(), it.definition().role, it.signature()))
                .collect()
        };
        self.terrain == other.terrain && self.routes == other.routes && meanings(self) == meanings(other)
    }
}

impl Eq for Words {}

impl FromStr for Words {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::default().with_forms(text, &Tokens::new(text).only_definitions()?)
    }
}

impl fmt::Display for Words {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.forms().iter().try_for_each(|form| writeln!(f, "{form}"))
    }
}

names::serde_as_text!(Words);
