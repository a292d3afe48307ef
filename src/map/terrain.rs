//! Named kinds of cell, and their prices.

use std::fmt;
use std::sync::{Arc, LazyLock};

use super::Cell;
use crate::error::{Error, Result};

/// Water, enemies, or a kind that a user has defined.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Kind {
    pub name: Arc<str>,
    /// Its character in text maps. A built-in kind keeps its usual one as well.
    pub symbol: char,
    pub cell: Cell,
}

static BUILT_IN: LazyLock<[Kind; 2]> = LazyLock::new(|| {
    [("water", Cell::WATER), ("enemy", Cell::ENEMY)].map(|(name, cell)| Kind {
        name: name.into(),
        symbol: cell.symbol(),
        cell,
    })
});

impl Kind {
    pub fn built_in() -> &'static [Self] {
        &*BUILT_IN
    }

    /// Unlike water and enemies, it is only among a terrain's kinds once something has named it.
    pub fn food() -> Self {
        Self { name: "food".into(), symbol: Cell::FOOD.symbol(), cell: Cell::FOOD }
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// The number that stands for a kind in games and saved states. It depends on the name alone, so that it is the same
    /// in every file, and the hash (FNV-1a) must never change. It is negative, and exact in a float of 32 bits.
    pub fn code(name: &str) -> i32 {
        if let Some(place) = Self::built_in().iter().position(|built_in| built_in.is_named(name)) {
            return -2 - place as i32;
        }
        let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte.to_ascii_lowercase())).wrapping_mul(16_777_619);
        -1000 - (name.bytes().fold(2_166_136_261, mix) % 16_000_000) as i32
    }

    /// Its name and price, in words.
    pub fn describe(&self) -> String {
        let name = &self.name;
        self.cell
            .penalty()
            .map_or_else(|| format!("{name} as a wall"), |penalty| format!("{name} at penalty {penalty}"))
    }
}

impl fmt::Display for Kind {
    /// Its definition.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let price = self.cell.penalty().map_or("wall".to_owned(), |penalty| penalty.to_string());
        write!(f, "(terrain {} \"{}{}\" {price})", self.name, if self.symbol == '\\' { "\\" } else { "" }, self.symbol)
    }
}

/// The kinds that a user has defined or repriced. The default has none. Cloning one is cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Terrain(Option<Arc<Vec<Kind>>>);

impl Terrain {
    /// The kinds must differ in name and in symbol.
    pub fn new(kinds: Vec<Kind>) -> Self {
        Self((!kinds.is_empty()).then(|| Arc::new(kinds)))
    }

    pub fn defined(&self) -> &[Kind] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }

    pub fn is_standard(&self) -> bool {
        self.0.is_none()
    }

    /// Water and enemies, at their prices here, and then the user's own kinds.
    pub fn kinds(&self) -> impl Iterator<Item = &Kind> {
        let repriced =
            |kind: &'static Kind| self.defined().iter().find(|other| other.is_named(&kind.name)).unwrap_or(kind);
        Kind::built_in().iter().map(repriced).chain(self.own_kinds())
    }

    pub fn own_kinds(&self) -> impl Iterator<Item = &Kind> {
        self.defined().iter().filter(|kind| !Kind::built_in().iter().any(|other| other.is_named(&kind.name)))
    }

    pub fn named(&self, name: &str) -> Option<&Kind> {
        self.kinds().find(|kind| kind.is_named(name))
    }

    /// These kinds, and food unless they have a kind of that name.
    pub fn with_food(&self) -> Result<Self> {
        if self.named("food").is_some() { Ok(self.clone()) } else { self.joined(&Self::new(vec![Kind::food()])) }
    }

    /// The cell that is food here.
    pub fn food(&self) -> Cell {
        self.named("food").map_or(Cell::FOOD, |kind| kind.cell)
    }

    /// The cell at its kind's price here. One of a kind that is not defined here stays as it is.
    pub fn priced(&self, cell: Cell) -> Cell {
        self.defined().iter().find(|kind| kind.cell.is_same_kind(cell)).map_or(cell, |kind| kind.cell)
    }

    /// These kinds, at the prices of `others` where that has them too.
    pub fn repriced_by(&self, others: &Self) -> Self {
        Self::new(self.defined().iter().map(|kind| Kind { cell: others.priced(kind.cell), ..kind.clone() }).collect())
    }

    /// These kinds, and those of `others` that have other symbols.
    pub fn over(&self, others: &Self) -> Self {
        let is_new = |kind: &&Kind| !self.defined().iter().any(|own| own.cell.is_same_kind(kind.cell));
        let more: Vec<Kind> = others.defined().iter().filter(is_new).cloned().collect();
        if more.is_empty() { self.clone() } else { Self::new([self.defined(), &more].concat()) }
    }

    /// As [`over`](Self::over), but it refuses two kinds that could not be on one map.
    pub fn joined(&self, others: &Self) -> Result<Self> {
        let mut pairs = self.defined().iter().flat_map(|own| others.defined().iter().map(move |other| (own, other)));
        let clash = pairs.find(|(own, other)| {
            if own.is_named(&other.name) { !own.cell.is_same_kind(other.cell) } else { own.symbol == other.symbol }
        });
        clash.map_or_else(
            || Ok(self.over(others)),
            |(own, other)| {
                Err(Error::input(format!("{other} clashes with {own}")).with_help(
                    "give a kind the same name and symbol everywhere; a legend can give it other characters in a map",
                ))
            },
        )
    }

    /// Each defined kind's penalty by its name, with null for a wall.
    pub fn prices(&self) -> serde_json::Value {
        self.defined().iter().map(|kind| (&*kind.name, kind.cell.penalty())).collect()
    }

    /// The prices of the defined kinds, in words.
    pub fn describe(&self) -> String {
        self.defined().iter().map(Kind::describe).collect::<Vec<_>>().join(", ")
    }
}
