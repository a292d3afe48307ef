//! The intermediate form: an exported agent as data, in no particular language.
//!
//! It has only what C, Lua and every language between them can say. Names are in snake case, and
//! each printer respells them. The constructors simplify as they go, so that no linter finds a
//! constant condition, a double negation or a statement that cannot run.

use rustc_hash::FxHashSet;

use crate::names::named_enum;

/// The kind of cell that has another unit in it.
pub(super) const OCCUPIED: &str = "occupied";
/// The list that agents can share.
pub(super) const MEMORY: &str = "cells";
/// The field that says which program an agent runs, in a file that has several.
pub(super) const BRAIN: &str = "brain";

/// The lines of a comment.
pub(super) type Comment = Vec<String>;

/// All that a printer needs.
#[derive(Clone, Default)]
pub(super) struct Agent {
    /// What the programs are and where they came from.
    pub summary: Comment,
    /// Each task of the programs that needs another call than the usual one, with that call.
    pub calls: Vec<(&'static str, &'static str)>,
    /// The name of its class, if the user has given one.
    pub name: Option<String>,
    pub guarded: bool,
    /// Water, enemies, the user's kinds, and last an occupied cell.
    pub kinds: Vec<CellKind>,
    pub enums: Vec<Enum>,
    pub constants: Vec<Constant>,
    pub fields: Vec<Field>,
    pub methods: Vec<Method>,
    /// The names of the public fields and methods.
    pub public: FxHashSet<String>,
    /// The numbers of a saved state, before its trail.
    pub state: Vec<Expression>,
}

#[derive(Clone)]
pub(super) struct CellKind {
    pub name: String,
    /// What the game's look-up returns for it, where a cell is a number.
    pub code: i32,
    pub meaning: Comment,
}

#[derive(Clone)]
pub(super) struct Enum {
    pub comment: Comment,
    pub of: Type,
    pub variants: Vec<(Comment, String)>,
}

#[derive(Clone)]
pub(super) struct Constant {
    pub comment: Comment,
    pub name: String,
    pub of: Type,
    /// More than one value makes a table.
    pub values: Vec<Expression>,
}

#[derive(Clone)]
pub(super) struct Field {
    pub comment: Comment,
    pub is_saved: bool,
    pub name: String,
    pub of: Type,
}

#[derive(Clone, Default)]
pub(super) struct Method {
    pub comment: Comment,
    pub name: String,
    pub parameters: Vec<(String, Type)>,
    pub returns: Option<Type>,
    pub body: Vec<Statement>,
}

named_enum! {
    pub(super) enum Type as "type" {
        Int = "i32",
        /// A number that is never negative, so it can index a table.
        Index = "usize",
        Bool = "bool",
        Step = "Step",
        Move = "Move",
        Brain = "Brain",
        /// A sense or an action that is left to the game.
        Word = "Word",
        Cell = "Cell",
        /// A count for each position.
        Trail = "Trail",
        /// Whole numbers by their places, from 0.
        List = "List",
        /// Another agent.
        Agent = "Self",
        /// The numbers of a saved state.
        State = "Vec",
    }
}

#[derive(Clone)]
pub(super) enum Statement {
    Let {
        name: String,
        of: Type,
        is_mutable: bool,
        value: Expression,
    },
    Assign(Expression, Expression),
    /// A call that returns nothing.
    Call(Expression),
    If(Expression, Vec<Self>, Vec<Self>),
    /// Counts from the first number to just below the second, in steps of the third.
    For(String, [Expression; 3], Vec<Self>),
    Loop(Vec<Self>),
    Return(Expression),
    /// Returns the result of the method with this index. The first is the default.
    Dispatch(Expression, Vec<String>),
    Native(Native),
}

named_enum! {
    /// The statements that each printer writes in its own way. `walk/native.rs` has them as macros.
    pub(super) enum Native as "macro" {
        ReturnPenaltyOfGround = "return_penalty_of_ground",
        ReturnState = "return_state",
        RefuseOtherData = "refuse_other_data",
        BorrowMemory = "borrow_memory",
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Expression {
    Int(i32),
    Bool(bool),
    Name(Role, String),
    /// An element of a constant table.
    Element(String, Box<Self>),
    Call(String, Vec<Self>),
    BuiltIn(BuiltIn, Vec<Self>),
    Not(Box<Self>),
    Negative(Box<Self>),
    Binary(Box<Self>, Operator, Box<Self>),
    /// Two or more conditions.
    Chain(Connective, Vec<Self>),
}

/// What a name stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Local,
    Field,
    Method,
    Constant,
    Variant(Type),
    Kind,
}

named_enum! {
    /// The functions that each printer writes in its own way, by their names in the runtime.
    pub(super) enum BuiltIn as "function" {
        Abs = "abs",
        Min = "min",
        Max = "max",
        /// A condition as 0 or 1, an index as a number, and a number as an index.
        Bit = "from",
        Int = "i32",
        Index = "usize",
        /// `walk/native.rs` has these nine.
        Coordinate = "coordinate",
        Quarters = "quarters",
        CellAt = "cell_at",
        Visits = "get",
        SetVisits = "set",
        ClearTrail = "clear",
        Scaled = "scaled",
        Item = "index",
        Reserve = "reserve",
        /// Asks the game a sense, or has it carry out an action.
        CallGame = "call_game",
        /// The length of `state`, and its number at a place that is counted from 0.
        Length = "len",
        Saved = "state",
    }
}

named_enum! {
    pub(super) enum Operator as "operator" {
        Equal = "==",
        Unequal = "!=",
        AtMost = "<=",
        Less = "<",
        AtLeast = ">=",
        Greater = ">",
        Plus = "+",
        Minus = "-",
        Times = "*",
        Quotient = "/",
        Remainder = "%",
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Connective {
    And,
    Or,
}

/// How tightly an expression holds together. It needs brackets where something tighter is wanted.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Binding {
    Chain,
    Comparison,
    Sum,
    Product,
    Prefix,
    Atom,
}

impl Agent {
    pub fn class(&self) -> &str {
        self.name.as_deref().unwrap_or("Agent")
    }

    pub fn has_trail(&self) -> bool {
        self.field("trail").is_some()
    }

    pub fn has_routes(&self) -> bool {
        self.field(MEMORY).is_some()
    }

    pub fn has_brains(&self) -> bool {
        self.field(BRAIN).is_some()
    }

    pub fn calls_game(&self) -> bool {
        self.enums.iter().any(|it| it.of == Type::Word)
    }

    /// The methods among which the tree's dispatch chooses, if it has one.
    pub fn parts(&self) -> Option<&[String]> {
        self.methods.iter().flat_map(|method| &method.body).find_map(|statement| match statement {
            Statement::Dispatch(_, methods) => Some(&methods[..]),
            _ => None,
        })
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }

    pub fn is_public(&self, name: &str) -> bool {
        self.public.contains(name)
    }

    /// The name of a field or method, where an underscore marks one as private.
    pub fn member(&self, name: &str) -> String {
        if self.is_public(name) { name.to_owned() } else { format!("_{name}") }
    }
}

impl Operator {
    pub const fn binding(self) -> Binding {
        match self {
            Self::Times | Self::Quotient | Self::Remainder => Binding::Product,
            Self::Plus | Self::Minus => Binding::Sum,
            _ => Binding::Comparison,
        }
    }

    /// The comparison with the other answer.
    const fn opposite(self) -> Option<Self> {
        match self {
            Self::Equal => Some(Self::Unequal),
            Self::Unequal => Some(Self::Equal),
            Self::Less => Some(Self::AtLeast),
            Self::AtMost => Some(Self::Greater),
            Self::Greater => Some(Self::AtMost),
            Self::AtLeast => Some(Self::Less),
            Self::Plus | Self::Minus | Self::Times | Self::Quotient | Self::Remainder => None,
        }
    }
}

impl Expression {
    pub fn name(role: Role, name: &str) -> Self {
        Self::Name(role, name.to_owned())
    }

    /// A wall's penalty.
    pub fn blocked() -> Self {
        Self::name(Role::Constant, "blocked")
    }

    /// The element of a table that belongs to the agent's program.
    pub fn of_brain(table: &str) -> Self {
        Self::Element(table.to_owned(), Box::new(Self::name(Role::Field, BRAIN)))
    }

    pub fn binary(self, operator: Operator, right: Self) -> Self {
        Self::Binary(Box::new(self), operator, Box::new(right))
    }

    /// The opposite condition. The negation moves inward, so it only ever stands before a name or a call.
    pub fn negated(self) -> Self {
        match self {
            Self::Bool(value) => Self::Bool(!value),
            Self::Not(inner) => *inner,
            Self::Binary(left, operator, right) => {
                Self::Binary(left, operator.opposite().expect("only a condition is negated"), right)
            }
            Self::Chain(connective, parts) => {
                let other = if connective == Connective::And { Connective::Or } else { Connective::And };
                Self::Chain(other, parts.into_iter().map(Self::negated).collect())
            }
            other => Self::Not(Box::new(other)),
        }
    }

    /// Conditions joined, with no constants, repeated tests or needless nesting among them.
    pub fn chain(connective: Connective, parts: impl IntoIterator<Item = Self>) -> Self {
        let decisive = connective == Connective::Or;
        let flattened = parts.into_iter().flat_map(|part| match part {
            Self::Chain(inner, parts) if inner == connective => parts,
            other => vec![other],
        });
        let (mut kept, mut opposites) = (Vec::new(), FxHashSet::default());
        for part in flattened {
            // To compare inner chains would take time at every level of a deep condition.
            let is_test = !matches!(part, Self::Chain(..));
            if part == Self::Bool(decisive) || is_test && opposites.contains(&part) {
                return Self::Bool(decisive);
            }
            if part != Self::Bool(!decisive) && (!is_test || opposites.insert(part.clone().negated())) {
                kept.push(part);
            }
        }
        if kept.len() > 1 { Self::Chain(connective, kept) } else { kept.pop().unwrap_or(Self::Bool(!decisive)) }
    }
}

impl Statement {
    /// An `if`, or as much of it as can have any effect.
    pub fn branch(condition: Expression, then: Vec<Self>, otherwise: Vec<Self>) -> Vec<Self> {
        match condition {
            Expression::Bool(true) => then,
            Expression::Bool(false) => otherwise,
            _ if then.is_empty() && otherwise.is_empty() => Vec::new(),
            _ if then.is_empty() => vec![Self::If(condition.negated(), otherwise, then)],
            _ => vec![Self::If(condition, then, otherwise)],
        }
    }
}
