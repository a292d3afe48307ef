//! A program as one source file.
//!
//! Each language has a template with the agent's fixed parts, and three kinds of markup:
//!
//! - `%if a b` ... `%end` keeps its lines if the program uses any of the features; `!a` negates one.
//! - `code %% a b` does the same for one line.
//! - `%header`, `%cases`, `%tree` and `%patience` are filled in.
//!
//! The tree is written in a neutral notation first: `@name` is a member of the agent, `#` is the
//! world where a language must pass it, and a word in capitals is a constant.

use std::collections::BTreeSet;

use super::Language;
use super::dialect::Dialect;
use crate::program::{Action, NamedProgram, Node, Program, Question};
use crate::walk::PATIENCE;

impl NamedProgram {
    /// The program as one source file with no dependencies, for a game to call a step at a time. It
    /// acts exactly as an [`Agent`](crate::Agent) does, and has only the senses and memory that it uses.
    pub fn to_source(&self, language: Language, guarded: bool) -> String {
        let mut writer = Writer::new(&self.program, language);
        if guarded {
            writer.features.extend(["guard", "record"].map(str::to_owned));
        }
        let (tree, cases) = writer.tree();
        let comment = language.dialect().comment;
        // `</` would end a script that is pasted into a page.
        let header: Vec<String> =
            self.summary().iter().map(|line| format!("{comment}{}", line.replace("</", "< /"))).collect();

        let holds =
            |feature: &str| writer.features.contains(feature.trim_start_matches('!')) != feature.starts_with('!');
        let any_holds = |features: &str| features.split_whitespace().any(holds);
        let (mut lines, mut conditions) = (Vec::new(), Vec::new());
        for line in language.dialect().template.lines() {
            let (code, features) = line.split_once(" %% ").unwrap_or((line, "!"));
            let indent = &code[..code.len() - code.trim_start().len()];
            match code.trim_start().split_once(' ').unwrap_or((code.trim_start(), "")) {
                ("%if", features) => conditions.push(any_holds(features)),
                ("%end", _) => _ = conditions.pop(),
                _ if conditions.contains(&false) || !any_holds(features) => {}
                ("%header", _) => lines.extend_from_slice(&header),
                ("%tree", _) => lines.extend_from_slice(&tree),
                ("%cases", _) => lines.extend(cases.iter().map(|case| format!("{indent}{case}"))),
                _ => lines.push(code.replace("%patience", &PATIENCE.to_string())),
            }
        }
        lines.join("\n") + "\n"
    }
}

/// Each sense, in terms of the templates' helpers. A wall's penalty is `BLOCKED`, above any other.
fn definition(question: Question) -> &'static str {
    use Question as Q;
    match question {
        Q::BlockedAhead1 => "@penalty(#AHEAD) == BLOCKED",
        Q::BlockedAhead2 => "@wall_within(#2)",
        Q::BlockedAhead3 => "@wall_within(#3)",
        Q::BlockedAhead4 => "@wall_within(#4)",
        Q::BlockedAhead5 => "@wall_within(#5)",
        Q::WaterAhead1 => "@water_within(#1)",
        Q::WaterAhead2 => "@water_within(#2)",
        Q::WaterAhead3 => "@water_within(#3)",
        Q::EnemyAhead => "@enemy_at(#AHEAD)",
        Q::SteeperAhead => "@penalty(#AHEAD) < BLOCKED && @penalty(#AHEAD) > @penalty_at(#@x, @y)",
        Q::LessSteepAhead => "@penalty(#AHEAD) < @penalty_at(#@x, @y)",
        Q::RoughAhead => "@penalty(#AHEAD) >= 5 && @penalty(#AHEAD) < BLOCKED",
        Q::BlockedLeft => "@penalty(#LEFT) == BLOCKED",
        Q::BlockedRight => "@penalty(#RIGHT) == BLOCKED",
        Q::CheaperLeft => "@penalty(#LEFT) < @penalty(#AHEAD)",
        Q::CheaperRight => "@penalty(#RIGHT) < @penalty(#AHEAD)",
        Q::GoalAhead => "@goal_offset(AHEAD) > 0",
        Q::GoalRight => "@goal_offset(RIGHT) > 0",
        Q::GoalBehind => "@goal_offset(AHEAD) < 0",
        Q::GoalLeft => "@goal_offset(LEFT) > 0",
        Q::GoalMostlyAhead => "2 * @goal_offset(AHEAD) >= @distance()",
        Q::AtRecord => "@distance() == @record",
        Q::RecordAhead => "@distance() == @record && @goal_offset(AHEAD) > 0 && @penalty(#AHEAD) < BLOCKED",
        Q::VisitedAhead => "@visits(AHEAD) > 0",
        Q::VisitedLeft => "@visits(LEFT) > 0",
        Q::VisitedRight => "@visits(RIGHT) > 0",
        Q::FreshestAhead => "@freshest(#AHEAD)",
        Q::FreshestLeft => "@freshest(#LEFT)",
        Q::FreshestRight => "@freshest(#RIGHT)",
        Q::FlagA => "@flag_a",
        Q::FlagB => "@flag_b",
    }
}

struct Writer<'a> {
    program: &'a Program,
    right: Vec<usize>,
    successors: Vec<usize>,
    /// The nodes at which the tree can resume: the root, and each `doBoth`'s second child.
    parts: Vec<usize>,
    language: Language,
    dialect: &'static Dialect,
    /// The members that the tree mentions, and `guard` and `resumes`.
    features: BTreeSet<String>,
    lines: Vec<String>,
}

impl<'a> Writer<'a> {
    fn new(program: &'a Program, language: Language) -> Self {
        let right = program.right_children();
        let successors = program.successors(&right);
        let parts = successors.iter().copied().collect::<BTreeSet<_>>().into_iter().collect();
        let (features, lines) = (BTreeSet::new(), Vec::new());
        Self { program, right, successors, parts, language, dialect: language.dialect(), features, lines }
    }

    /// The methods of the tree and its questions, and the cases that dispatch to its parts.
    fn tree(&mut self) -> (Vec<String>, Vec<String>) {
        let mut cases = Vec::new();
        for (number, root) in self.parts.clone().into_iter().enumerate() {
            let name = match number {
                0 if self.parts.len() == 1 => "decide".to_owned(),
                0 => "root".to_owned(),
                _ => format!("part_{number}"),
            };
            self.method(self.dialect.part, &name, |writer, depth| writer.branch(root, depth, true));
            if number > 0 {
                self.features.insert("resumes".to_owned());
                let call = if self.language == Language::Python {
                    format!("_{name}")
                } else {
                    self.spell(&format!("@{name}(#)"))
                };
                cases.push(self.dialect.case.replacen("{}", &number.to_string(), 1).replace("{}", &call));
            }
        }
        for &question in Question::ALL.iter().filter(|&&question| self.program.nodes().contains(&Node::Ask(question))) {
            self.method(self.dialect.question, &snake_case(question.name()), |writer, depth| {
                writer.line(depth, writer.dialect.last_return, definition(question));
            });
        }
        (std::mem::take(&mut self.lines), cases)
    }

    fn method(&mut self, opening: &[&str], name: &str, body: impl FnOnce(&mut Self, usize)) {
        let (depth, name) = (self.dialect.depth, self.language.member(name, true));
        self.lines.push(String::new());
        let first = self.lines.len();
        self.lines.extend(opening.iter().map(|line| self.dialect.indent.repeat(depth) + &line.replace("{}", &name)));
        body(self, depth + 1);
        if !self.lines[first + 1..].iter().any(|line| line.contains("world")) {
            self.lines[first] = self.lines[first].replace("world:", "_world:");
        }
        self.close(depth);
    }

    /// Writes the decisions from `node` down to an action. The smaller branch of a question goes in the
    /// `if` and the larger follows it, so even the largest tree nests no more than 13 deep.
    fn branch(&mut self, mut node: usize, depth: usize, is_last: bool) {
        let action = loop {
            match self.program.nodes()[node] {
                Node::Act(action) => break action,
                Node::Both => node += 1,
                Node::Ask(question) => {
                    let (no, yes) = (node + 1, self.right[node]);
                    let negated = yes - no < self.program.subtree(yes).len();
                    let not = if negated { self.dialect.not } else { "" };
                    for pattern in self.dialect.open_if {
                        self.line(depth, pattern, &format!("{not}@{}(#)", snake_case(question.name())));
                    }
                    self.branch(if negated { no } else { yes }, depth + 1, false);
                    self.close(depth);
                    node = if negated { yes } else { no };
                }
            }
        };
        if let Ok(part @ 1..) = self.parts.binary_search(&self.successors[node]) {
            self.line(depth, self.dialect.statement, &format!("@next_part = {part}"));
        }
        // A flag that no question reads needs no memory.
        if let Some((flag, value)) = action.flag().filter(|&(flag, _)| self.program.nodes().contains(&Node::Ask(flag)))
        {
            let write = format!("{} = {value}", definition(flag));
            self.line(depth, self.dialect.statement, &write);
        }
        let step = match action {
            Action::MoveForward => "STEP_FORWARD",
            Action::TurnLeft => "STEP_TURN_LEFT",
            Action::TurnRight => "STEP_TURN_RIGHT",
            Action::SetFlagA | Action::ClearFlagA | Action::SetFlagB | Action::ClearFlagB => "STEP_IDLE",
        };
        self.line(depth, if is_last { self.dialect.last_return } else { self.dialect.early_return }, step);
    }

    fn line(&mut self, depth: usize, pattern: &str, neutral: &str) {
        let code = self.spell(neutral);
        self.lines.push(self.dialect.indent.repeat(depth) + &pattern.replace("{}", &code));
    }

    fn close(&mut self, depth: usize) {
        self.lines.extend(self.dialect.close.map(|close| self.dialect.indent.repeat(depth) + close));
    }

    /// Turns the neutral notation into the language, and notes the features that it mentions.
    fn spell(&mut self, neutral: &str) -> String {
        let is_rust = self.language == Language::Rust;
        let neutral = neutral.replace("(#)", if is_rust { "(world)" } else { "()" });
        let neutral = neutral.replace('#', if is_rust { "world, " } else { "" });
        let mut code = String::new();
        for piece in neutral.split_inclusive([' ', '(', ')', ',', '!']) {
            let word = piece.trim_end_matches([' ', '(', ')', ',', '!']);
            match word {
                "&&" => code += self.dialect.and,
                "==" => code += self.dialect.equals,
                "false" | "true" => code += self.dialect.booleans[usize::from(word == "true")],
                _ if word.starts_with('@') => {
                    code += self.language.this();
                    code += &self.language.member(&word[1..], piece.ends_with('('));
                }
                _ if word.starts_with(char::is_uppercase) => code += &self.language.constant(word),
                _ => code += word,
            }
            code += &piece[word.len()..];
            self.features.extend(Some(word.trim_start_matches('@').to_owned()).filter(|word| !word.is_empty()));
        }
        code
    }
}

/// `isBlockedAhead1` as `is_blocked_ahead_1`.
fn snake_case(name: &str) -> String {
    name.chars().flat_map(|c| (!c.is_ascii_lowercase()).then_some('_').into_iter().chain(c.to_lowercase())).collect()
}
