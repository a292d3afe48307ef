//! A sense, and what it means: a yes or no, put together from a few primitive tests.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::BitOr;
use std::sync::Arc;

use super::Group;
use super::intern::Interner;
use super::primitives::{Flag, Number, Offset, Reads, RouteName, hash};
use crate::map::{Heading, Kind, Movement, Position, Way};
use crate::seed;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Condition {
    /// The cell cannot be entered.
    Wall(Offset),
    /// The movement does not allow the step to this neighbour.
    Blocked(Offset),
    /// The cell is of the kind that has this symbol, whatever its price.
    Kind(char, Offset),
    Less(Number, Number),
    Flag(Flag),
    /// The first step of this route leads to this neighbour.
    Route(RouteName, Offset),
    /// The target is within this many cells, and no wall is on the straight line to it.
    Sight(i32),
    /// The game answers for the sense of this name.
    Game(Arc<str>),
    Not(Arc<Self>),
    And(Vec<Self>),
    Or(Vec<Self>),
    Sense(Sense),
}

impl Condition {
    pub fn negated(self) -> Self {
        Self::Not(Arc::new(self))
    }

    /// What `Blocked` means under a movement, in terms of walls.
    pub fn blocked_under(movement: Movement, step: Offset) -> Self {
        let way = step.way(Heading::East);
        let origin = Position::default();
        let wall = |way: Way| Self::Wall(Offset { forward: way.from(origin).x as i8, right: way.from(origin).y as i8 });
        let needed = Way::ALL.into_iter().filter(|&cell| !movement.allows(way, |other| other != cell));
        let always = Self::Less(Number::Constant(0), Number::Constant(1));
        if movement.allows(way, |_| true) { Self::Or(needed.map(wall).collect()) } else { always }
    }

    /// The conditions that this one is made of; none for a primitive test.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Not(inner) => std::slice::from_ref(inner),
            Self::And(parts) | Self::Or(parts) => parts,
            Self::Sense(sense) => std::slice::from_ref(sense.condition()),
            _ => &[],
        }
    }

    /// The names for which it needs an answer from the game.
    pub fn game_words(&self) -> Vec<&str> {
        match self {
            Self::Game(name) => vec![name],
            _ if self.reads().any_of(Reads::GAME) => self.parts().iter().flat_map(Self::game_words).collect(),
            _ => Vec::new(),
        }
    }

    /// The same tests of other cells. A sense that it names is written out.
    pub fn moved(&self, moved: &impl Fn(Offset) -> Offset) -> Self {
        let parts = || self.parts().iter().map(|part| part.moved(moved)).collect();
        match *self {
            Self::Wall(offset) => Self::Wall(moved(offset)),
            Self::Blocked(offset) => Self::Blocked(moved(offset)),
            Self::Kind(symbol, offset) => Self::Kind(symbol, moved(offset)),
            Self::Less(a, b) => Self::Less(a.moved(moved), b.moved(moved)),
            Self::Flag(_) | Self::Sight(_) | Self::Game(_) => self.clone(),
            Self::Route(name, step) => Self::Route(name, moved(step)),
            Self::Not(ref inner) => inner.moved(moved).negated(),
            Self::And(_) => Self::And(parts()),
            Self::Or(_) => Self::Or(parts()),
            Self::Sense(sense) => sense.condition().moved(moved),
        }
    }

    /// What it would say after so many quarter turns clockwise.
    pub fn turned(&self, quarters: usize) -> Self {
        self.moved(&|offset| offset.after_right_turns(4 - quarters % 4))
    }

    pub fn reads(&self) -> Reads {
        use Number::{Constant, Visits};
        match *self {
            Self::Wall(_) | Self::Blocked(_) | Self::Kind(..) => Reads::MAP,
            Self::Less(Constant(0), Visits(_)) | Self::Less(Visits(_), Constant(1)) => Reads::TRAIL,
            Self::Less(a, b) if (a.reads() | b.reads()).any_of(Reads::TRAIL) => a.reads() | b.reads() | Reads::COUNTS,
            Self::Less(a, b) => a.reads() | b.reads(),
            Self::Flag(flag) => Reads::flag(flag),
            Self::Route(name, _) => Reads::route(name) | Reads::MAP | Reads::GOAL | Reads::TRAIL | Reads::COUNTS,
            Self::Sight(_) => Reads::SIGHT | Reads::MAP | Reads::GOAL,
            Self::Game(_) => Reads::GAME,
            Self::Sense(sense) => sense.reads(),
            Self::Not(_) | Self::And(_) | Self::Or(_) => {
                self.parts().iter().map(Self::reads).fold(Reads::NOTHING, BitOr::bitor)
            }
        }
    }

    /// A hash of its meaning, as far as its form shows that: the names of senses and the order of parts do not
    /// count.
    pub fn signature(&self) -> u64 {
        self.moved_signature(&|offset| offset)
    }

    /// The signature that it would have if it were [`moved`](Self::moved).
    pub fn moved_signature(&self, moved: &impl Fn(Offset) -> Offset) -> u64 {
        let at = |tag, offset| moved(offset).signature(tag);
        let parts = || self.parts().iter().map(|part| part.moved_signature(moved)).fold(0, u64::wrapping_add);
        match *self {
            Self::Wall(offset) => at(8, offset),
            Self::Blocked(offset) => at(15, offset),
            Self::Kind(symbol, offset) => hash(&[symbol.into(), at(9, offset)]),
            Self::Less(a, b) => hash(&[10, a.signature(moved), b.signature(moved)]),
            Self::Flag(flag) => hash(&[11, flag as u64]),
            Self::Route(name, step) => hash(&[name as u64, at(17, step)]),
            Self::Sight(reach) => hash(&[18, reach as u64]),
            Self::Game(ref name) => hash(&[19, seed::fingerprint(name.bytes().map(u64::from))]),
            Self::Not(_) => hash(&[12, parts()]),
            Self::And(_) => hash(&[13, parts()]),
            Self::Or(_) => hash(&[14, parts()]),
            Self::Sense(_) => parts(),
        }
    }
}

/// A yes/no sense with its definition. The built-in ones parse from their names, and [`Words`](crate::Words) makes
/// others from `(sense ...)` forms.
// A node must be `Copy` and know its name for good. So a definition is never freed, and is kept only once.
// Packing keeps a node to nine bytes, where alignment would make it sixteen.
#[derive(Clone, Copy)]
#[repr(Rust, packed)]
pub struct Sense(&'static Definition);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Sense,
    /// Only the definitions of its own file can name it.
    Helper,
    /// It is a terminal, which the game carries out.
    Action,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Definition {
    pub name: String,
    /// `None` for a user's definition.
    pub group: Option<Group>,
    pub role: Role,
    /// The whole form, on one line.
    pub form: String,
    pub condition: Condition,
    /// The kinds and the senses that the form names.
    pub kinds: Vec<Kind>,
    pub senses: Vec<Sense>,
    /// Its levels and its tests, with those of the senses that it names.
    pub levels: usize,
    pub tests: usize,
    pub reads: Reads,
}

impl Sense {
    pub(super) fn new(definition: Definition) -> Self {
        static KEPT: Interner<Definition> = Interner::new();
        Self(KEPT.intern(definition))
    }

    /// Its name in programs.
    pub const fn name(self) -> &'static str {
        self.definition().name.as_str()
    }

    /// Whether it is part of the language. A user's sense is not, even if it has the name of one that is.
    pub const fn is_built_in(self) -> bool {
        self.definition().group.is_some()
    }

    pub(super) const fn is_helper(self) -> bool {
        matches!(self.definition().role, Role::Helper)
    }

    pub(super) const fn definition(self) -> &'static Definition {
        self.0
    }

    pub(crate) fn condition(self) -> &'static Condition {
        &self.definition().condition
    }

    /// The senses and helpers that its definition names.
    pub(crate) fn named_senses(self) -> impl Iterator<Item = Self> {
        self.definition().senses.iter().copied()
    }

    pub(crate) fn reads(self) -> Reads {
        self.definition().reads
    }

    pub(crate) fn signature(self) -> u64 {
        self.condition().signature()
    }

    pub(crate) fn is_named(self, name: &str) -> bool {
        self.name().eq_ignore_ascii_case(name)
    }

    /// Whether either could take the other's place in a file. One definition makes two senses if it is read under two
    /// prices, say.
    pub(super) fn is_like(self, other: Self) -> bool {
        let meaning = |sense: Self| (sense.is_built_in(), sense.definition().role, sense.signature());
        self == other || meaning(self) == meaning(other)
    }
}

impl PartialEq for Sense {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.definition(), other.definition())
    }
}

impl Eq for Sense {}

impl Hash for Sense {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.definition(), state);
    }
}

impl Ord for Sense {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        let key = |sense: &Self| {
            let definition = sense.definition();
            (!sense.is_built_in(), definition.group, &definition.form, std::ptr::from_ref(definition))
        };
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Sense {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Sense {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Sense {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.definition().form)
    }
}
