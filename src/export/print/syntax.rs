//! The table of patterns that describes a language.

/// How a language spells statements. In a pattern, `{0}`, `{1}` and so on are the parts that vary.
pub(super) struct Syntax {
    pub indent: &'static str,
    /// How many levels a method is indented.
    pub method_depth: usize,
    pub comment: &'static str,
    /// What ends a simple statement.
    pub end: &'static str,
    /// What follows the head of a block, and the line that closes one.
    pub open: &'static str,
    pub close: &'static str,
    /// What precedes the value of a local that never changes, and of one that does: its name and its type.
    pub constant_local: &'static str,
    pub mutable_local: &'static str,
    /// What adds a value to a variable.
    pub add: &'static str,
    pub if_head: &'static str,
    /// These two take the place of the line that would close the branch before them.
    pub else_if_head: &'static str,
    pub else_head: &'static str,
    /// The counter, the number at which it stops, and its last value.
    pub for_head: &'static str,
    pub loop_head: &'static str,
    /// Whether an `if` with one short statement goes on one line.
    pub has_short_if: bool,
    /// Whether a method ends in its result, with no `return`.
    pub has_tail_result: bool,
    /// Whether an expression must be in brackets to run over several lines.
    pub wraps_in_brackets: bool,
    pub not: &'static str,
    pub and: &'static str,
    pub or: &'static str,
    pub booleans: [&'static str; 2],
    /// Equal and unequal, for numbers and for steps.
    pub equality: [&'static str; 2],
    pub step_equality: [&'static str; 2],
    /// The built-in functions. Unless `{0}` follows a bracket, it must bind as tightly as a call.
    pub abs: &'static str,
    pub min: &'static str,
    pub wrap: &'static str,
    pub wrap_eighths: &'static str,
    pub world: &'static str,
    pub int: &'static str,
    pub way: &'static str,
    pub bit: &'static str,
    pub saved: &'static str,
    /// The line that gives a kind of cell its penalty.
    pub price: &'static str,
    /// The names that a kind of cell must not take.
    pub reserved: &'static str,
}

/// What the heirs of C share.
pub(super) const C_FAMILY: Syntax = Syntax {
    indent: "    ",
    method_depth: 1,
    comment: "//",
    end: ";",
    open: " {",
    close: "}\n",
    constant_local: "{1} {0} = ",
    mutable_local: "{1} {0} = ",
    add: "{0} += {1}",
    if_head: "if ({0})",
    else_if_head: "} else if ({0})",
    else_head: "} else",
    for_head: "for (int {0} = 0; {0} < {1}; {0}++)",
    loop_head: "while (true)",
    has_short_if: true,
    has_tail_result: false,
    wraps_in_brackets: false,
    not: "!",
    and: "&&",
    or: "||",
    booleans: ["false", "true"],
    equality: ["==", "!="],
    step_equality: ["==", "!="],
    abs: "abs({0})",
    min: "min({0}, {1})",
    wrap: "{0} & 3",
    wrap_eighths: "{0} & 7",
    world: "cellAt({0}, {1})",
    int: "{0}",
    way: "{0}",
    bit: "{0}",
    saved: "state[{0}]",
    price: "if (cell == {0}) return {1};\n",
    reserved: "",
};
