//! The table of patterns that describes a language.

/// How a language spells statements. In a pattern, `{0}`, `{1}` and so on are the parts that vary.
#[expect(clippy::struct_excessive_bools, reason = "they are separate facts about a language")]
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
    /// What precedes the value of a local that never changes, and of one that does: its name, type and annotation.
    pub constant_local: &'static str,
    pub mutable_local: &'static str,
    /// Whether it has `a = b = 0` and `x, y = 1, 2`.
    pub joins_assignments: bool,
    /// The choice, by a condition, between two values.
    pub choice: Option<&'static str>,
    /// Whether it has `+=` and `-=`.
    pub has_updates: bool,
    pub if_head: &'static str,
    /// These two take the place of the line that would close the branch before them.
    pub else_if_head: &'static str,
    pub else_head: &'static str,
    /// The counter, its first value and the number at which it stops; and the same with a step.
    pub for_heads: [&'static str; 2],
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
    /// The product of two variables, if `*` will not do.
    pub product: Option<&'static str>,
    /// The whole part of one number over another, where neither is negative.
    pub quotient: &'static str,
    /// The built-in functions. A part binds as tightly as a call, unless it follows a bracket, a comma or `=`.
    pub abs: &'static str,
    pub min: &'static str,
    pub max: &'static str,
    pub bit: &'static str,
    pub int: &'static str,
    pub index: &'static str,
    pub coordinate: &'static str,
    pub quarters: &'static str,
    pub cell_at: &'static str,
    pub call_game: &'static str,
    /// The first part of these three is the trail.
    pub visits: &'static str,
    pub set_visits: &'static str,
    pub clear_trail: &'static str,
    pub scaled: &'static str,
    /// The first part is the list.
    pub reserve: &'static str,
    pub length: &'static str,
    pub saved: &'static str,
    /// The native statements. A state is returned without a trail or with one, and `{0}` is the lines of its fields.
    /// An agent with routes has a trail, and `save_cells` is then its `{1}`.
    pub return_penalty_of_ground: &'static str,
    pub refuse_other_data: &'static str,
    pub return_state: [&'static str; 2],
    pub save_cells: &'static str,
    pub borrow_memory: &'static str,
    /// Where a game gives the function that the agent calls with a `Word`.
    pub gives_game: &'static str,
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
    joins_assignments: false,
    choice: None,
    has_updates: true,
    if_head: "if ({0})",
    else_if_head: "} else if ({0})",
    else_head: "} else",
    for_heads: ["for (int {0} = {1}; {0} < {2}; {0}++)", "for (int {0} = {1}; {0} < {2}; {0} += {3})"],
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
    product: None,
    quotient: "{0} / {1}",
    abs: "abs({0})",
    min: "min({0}, {1})",
    max: "max({0}, {1})",
    bit: "{0}",
    int: "{0}",
    index: "{0}",
    coordinate: "coordinate({0})",
    quarters: "{0} & 3",
    cell_at: "cellAt({0}, {1})",
    call_game: "callGame({0})",
    visits: "{0}.get({1}, {2})",
    set_visits: "{0}.set({1}, {2}, {3})",
    clear_trail: "{0}.clear()",
    scaled: "scaled({0}, {1})",
    reserve: "{0}.reserve({1})",
    length: "{0}.length",
    saved: "state[{0}]",
    return_penalty_of_ground: "if (cell >= 0 && cell <= 9) return cell;\n",
    refuse_other_data: "if (state == null) return false;\n",
    return_state: ["", ""],
    save_cells: "",
    borrow_memory: "",
    gives_game: "its constructor's last argument",
    reserved: "",
};
