//! The kinds of terrain and the senses that a user has defined.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use rustc_hash::FxHashSet;

use super::define::{Scope, define};
use super::presets::PRESETS;
use super::syntax::{Form, Tokens};
use super::{Group, Node, Question, Sense};
use crate::error::{Error, Result};
use crate::map::{Cell, Legend, Reader, Terrain};
use crate::{files, names};

/// Kinds of terrain and senses of your own. `docs/words.md` describes the forms.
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
    /// No two have one name.
    pub(crate) senses: Vec<Sense>,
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
        self.terrain.is_standard() && self.senses.is_empty()
    }

    /// The definitions that some nodes need, each after those that it names, with the kinds of `terrain`.
    pub(super) fn needed_by(nodes: impl Iterator<Item = Node>, terrain: &Terrain) -> Self {
        fn add(sense: Sense, seen: &mut FxHashSet<Sense>, words: &mut Words) {
            if seen.insert(sense) {
                sense.definition().senses.iter().for_each(|&named| add(named, seen, words));
                words.terrain = words.terrain.over(&Terrain::new(sense.definition().kinds.clone()));
                words.senses.push(sense);
            }
        }
        let mut words = Self { terrain: terrain.clone(), senses: Vec::new() };
        let mut own =
            nodes.filter_map(|node| if let Node::Sense(sense) = node { Some(sense) } else { None }).peekable();
        if own.peek().is_some() {
            let mut seen = Question::senses().collect();
            own.for_each(|sense| add(sense, &mut seen, &mut words));
            // One definition is kept twice if it was read under two prices.
            let mut meanings = FxHashSet::default();
            words.senses.retain(|sense| meanings.insert((sense.name().to_lowercase(), sense.signature())));
        }
        words
    }

    /// These, and what some forms of `text` define. Their prices win over these.
    pub(super) fn with_forms(&self, text: &str, forms: &[Form<'_>]) -> Result<Self> {
        if forms.is_empty() {
            return Ok(self.clone());
        }
        let sets = PRESETS.iter().map(|preset| preset.0).chain(Group::ALL.iter().map(|group| group.name()));
        let senses = Question::senses().chain(self.senses.iter().copied()).collect();
        let scope = Scope {
            terrain: self.terrain.clone(),
            senses,
            reserved: Node::all().map(Node::name).chain(sets).collect(),
        };
        let (terrain, senses) = define(text, forms, &scope)?;
        Self { terrain, senses }.joined(self)
    }

    /// These, and those of `others` that they lack. Where the two price a kind differently, these win.
    pub(crate) fn joined(&self, others: &Self) -> Result<Self> {
        let mut senses = self.senses.clone();
        for &other in &others.senses {
            match senses.iter().find(|sense| sense.is_named(other.name())) {
                None => senses.push(other),
                Some(sense) if sense.signature() == other.signature() => {}
                Some(sense) => {
                    return Err(Error::input(format!("{} has two meanings: {sense:?} and {other:?}", other.name()))
                        .with_help("rename one of the two, or make them the same"));
                }
            }
        }
        Ok(Self { terrain: self.terrain.joined(&others.terrain)?, senses })
    }

    /// The word of this name, built in or one of these.
    pub(crate) fn node(&self, name: &str) -> Result<Node> {
        let own = || self.senses.iter().copied().map(Node::Sense);
        Node::built_in(name).or_else(|| own().find(|node| node.name().eq_ignore_ascii_case(name))).ok_or_else(|| {
            let known: Vec<&str> = Node::all().chain(own()).map(Node::name).collect();
            let error = names::unknown("name", name, known.iter().copied());
            let link = if names::nearest(name, &known).is_some() { " If not," } else { ";" };
            let advice = "a sense of your own needs its definition, above the tree or in a words file";
            let help = format!("{}{link} {advice}", error.help().unwrap_or_default());
            error.with_help(help)
        })
    }

    /// Each definition, on one line.
    pub(crate) fn forms(&self) -> Vec<String> {
        let senses = self.senses.iter().map(|sense| sense.definition().form.clone());
        self.terrain.defined().iter().map(ToString::to_string).chain(senses).collect()
    }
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
        let meaning = |sense: &Sense| (sense.name(), sense.signature());
        self.terrain == other.terrain && self.senses.iter().map(meaning).eq(other.senses.iter().map(meaning))
    }
}

impl Eq for Words {}

impl FromStr for Words {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut tokens = Tokens::new(text);
        let forms = tokens.definitions()?;
        if let Some((offset, token)) = tokens.next() {
            let head = tokens.next().filter(|_| token == "(").map_or(token, |head| head.1);
            let help = names::nearest(head, &["terrain", "sense"]).map_or_else(
                || "write each as (terrain ...) or (sense ...), and begin any other line with ;".to_owned(),
                |nearest| format!("did you mean `({nearest} ...)`?"),
            );
            return Err(Error::input(format!("`{}` does not begin a definition", names::excerpt(head)))
                .with_help(help)
                .at_offset(text, offset));
        }
        Self::default().with_forms(text, &forms)
    }
}

impl fmt::Display for Words {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.forms().iter().try_for_each(|form| writeln!(f, "{form}"))
    }
}

names::serde_as_text!(Words);
