//! The intermediate form: an exported agent as data, in no particular language.
//!
//! It has only what C, Lua and every language between them can say. Names are in snake case, and
//! each printer respells them. The constructors simplify as they go, so that no linter finds a
//! constant condition, a double negation or a statement that cannot run.

use crate::names::named_enum;

/// The kind of cell that has another unit in it.
pub(super) const OCCUPIED: &str = "occupied";

/// The lines of a comment.
pub(super) type Comment = Vec<String>;

/// All that a printer needs.
#[derive(Default)]
pub(super) struct Agent {
    /// What the program is and where it came from.
    pub summary: Comment,
    /// The name of its class, if the user has given one.
    pub name: Option<String>,
    pub guarded: bool,
    /// Water, enemies, the user's kinds, and last an occupied cell.
    pub kinds: Vec<CellKind>,
    /// The variants of `Step` and of `Move`.
    pub steps: Vec<Variant>,
    pub moves: Vec<Variant>,
    pub constants: Vec<Constant>,
    pub fields: Vec<Field>,
    pub methods: Vec<Method>,
    /// The numbers of a saved state, before its trail.
    pub state: Vec<Expression>,
}

pub(super) struct CellKind {
    pub name: String,
    /// What the game's look-up returns for it, where a cell is a number.
    pub code: i32,
    /// A number, or the constant for a wall.
    pub penalty: Expression,
}

pub(super) struct Variant {
    pub comment: Comment,
    pub name: String,
}

pub(super) struct Constant {
    pub comment: Comment,
    pub name: String,
    pub of: Type,
    /// More than one value makes a table.
    pub values: Vec<Expression>,
}

pub(super) struct Field {
    pub comment: Comment,
    pub is_public: bool,
    pub is_saved: bool,
    pub name: String,
    pub of: Type,
}

#[derive(Clone, Default)]
pub(super) struct Method {
    pub comment: Comment,
    pub is_public: bool,
    /// A field without which a public method is left out.
    pub needs: Option<String>,
    pub name: String,
    pub parameters: Vec<(String, Type)>,
    pub returns: Option<Type>,
    pub body: Vec<Statement>,
}

named_enum! {
    pub(super) enum Type as "type" {
        Int = "int",
        /// A heading or a turn. It is never negative, so it can index a table.
        Way = "way",
        Bool = "bool",
        Step = "Step",
        Move = "Move",
        Cell = "Cell",
        /// A count for each position.
        Trail = "Trail",
        /// The numbers of a saved state.
        State = "State",
    }
}

#[derive(Clone)]
pub(super) enum Statement {
    /// It belongs to the next statement, and goes if that goes.
    Comment(Comment),
    Let {
        name: String,
        of: Type,
        is_mutable: bool,
        value: Expression,
    },
    Assign(Expression, Expression),
    Add(Expression, Expression),
    /// A call of a method that returns nothing.
    Call(Expression),
    If(Expression, Vec<Self>, Vec<Self>),
    /// Counts from zero to just below this number.
    For(String, i32, Vec<Self>),
    Loop(Vec<Self>),
    Return(Expression),
    /// Returns the result of the method with this index. The first is the default.
    Dispatch(Expression, Vec<String>),
    Native(Native),
}

named_enum! {
    /// The statements that each printer writes in its own way.
    pub(super) enum Native as "native statement" {
        /// Refuses an `x` or a `y` that is not whole, where types do not.
        CheckWhole = "check_whole",
        /// Returns the penalty of `cell`.
        ReturnPenalty = "return_penalty",
        /// Returns the trail's count at `x` and `y`.
        ReturnVisits = "return_visits",
        /// Adds one to the trail's count where the agent stands.
        AddVisit = "add_visit",
        ClearTrail = "clear_trail",
        /// Returns the numbers of `Agent::state`.
        ReturnState = "return_state",
        /// Returns those, and then x, y and the count for each cell of the trail.
        ReturnStateAndTrail = "return_state_and_trail",
        /// Returns false unless `state` has the right version and length.
        CheckState = "check_state",
        /// Replaces the trail with that of `state`.
        LoadTrail = "load_trail",
    }
}

#[derive(Clone, PartialEq)]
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
    /// A variant of `Step` or of `Move`.
    Variant(Type),
    Kind,
}

named_enum! {
    pub(super) enum BuiltIn as "function" {
        Abs = "abs",
        Min = "min",
        /// A way, brought into the range from 0 to 3.
        Wrap = "wrap",
        /// To a way from 0 to 7.
        WrapEighths = "wrap_eighths",
        /// The game's look-up of the cell at x and y.
        World = "world",
        /// A way as a number, a number as a way, and a condition as 0 or 1.
        Int = "int",
        Way = "way",
        Bit = "bit",
        /// The number at a place in `state`, counted from 0.
        Saved = "saved",
    }
}

named_enum! {
    /// The parser tries them in this order, so `<=` comes before `<`.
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
    }
}

#[derive(Clone, Copy, PartialEq)]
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

    /// Whether a public field or method has this name.
    pub fn is_public(&self, name: &str) -> bool {
        self.field(name).is_some_and(|field| field.is_public)
            || self.methods.iter().any(|method| method.is_public && method.name == name)
    }

    /// The name of a field or method, where an underscore marks one as private.
    pub fn member(&self, name: &str) -> String {
        if self.is_public(name) { name.to_owned() } else { format!("_{name}") }
    }
}

impl Operator {
    pub const fn binding(self) -> Binding {
        match self {
            Self::Times => Binding::Product,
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
            Self::Plus | Self::Minus | Self::Times => None,
        }
    }
}

impl Expression {
    pub fn name(role: Role, name: &str) -> Self {
        Self::Name(role, name.to_owned())
    }

    pub fn call(method: &str) -> Self {
        Self::Call(method.to_owned(), Vec::new())
    }

    /// A wall's penalty.
    pub fn blocked() -> Self {
        Self::name(Role::Constant, "blocked")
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

    /// Conditions joined, with no constants, repeats or needless nesting among them.
    pub fn chain(connective: Connective, parts: impl IntoIterator<Item = Self>) -> Self {
        let decisive = connective == Connective::Or;
        let flattened = parts.into_iter().flat_map(|part| match part {
            Self::Chain(inner, parts) if inner == connective => parts,
            other => vec![other],
        });
        let mut kept = Vec::new();
        for part in flattened {
            if part == Self::Bool(decisive) || kept.contains(&part.clone().negated()) {
                return Self::Bool(decisive);
            }
            if part != Self::Bool(!decisive) && !kept.contains(&part) {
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

    /// Adds statements to a block, unless it has ended already. With none, the comment on them goes too.
    pub fn append(block: &mut Vec<Self>, statements: Vec<Self>) {
        match block.last() {
            Some(Self::Return(_) | Self::Loop(_)) => {}
            Some(Self::Comment(_)) if statements.is_empty() => _ = block.pop(),
            _ => block.extend(statements),
        }
    }
}
