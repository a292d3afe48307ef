//! The parts of a file that every language has.

use super::body::Writer;
use super::printer::Printer;
use super::text::{commented, each, fill, only_if};
use crate::export::code::{CellKind, Role, Type};
use crate::task::Call;
use crate::walk::runtime::constants::FURTHEST;

impl<P: Printer> Writer<'_, P> {
    /// The agent's summary and its usage, as one comment.
    pub fn preface(&self, example: &str) -> String {
        let marker = P::SYNTAX.comment;
        commented(marker, &self.agent.summary) + marker + "\n" + &commented(marker, self.usage(example).lines())
    }

    /// How to call the agent, the price of each kind, and the guard's promise. In `example`, `{0}` is its class and
    /// `{1}` ends the arguments of its constructor.
    pub fn usage(&self, example: &str) -> String {
        let brains = self.agent.enums.iter().filter(|it| it.of == Type::Brain);
        let first =
            each(brains, |it| format!(", {}", self.printer.outside_name(Role::Variant(it.of), &it.variants[0].1)));
        let lines = |kind: &CellKind| {
            each(&kind.meaning, |meaning| format!("    {}: {meaning}\n", self.printer.name(Role::Kind, &kind.name)))
        };
        let (example, kinds) = (fill(example, &[self.agent.class(), &first]), each(&self.agent.kinds, lines));
        let method = |name: &str| self.printer.name(Role::Method, name);
        let usual = method(Call::MoveToward.name());
        let calls = each(&self.agent.calls, |(task, call)| {
            format!("\nFor the task {task}, which it was evolved for, call {} in the place of {usual}.\n", method(call))
        });
        let guard = "\nIt has the guard: sent to a place, it arrives if a route exists, and otherwise says that there is none.\n";
        let guard = only_if(self.agent.guarded, guard);
        let game = format!(
            "\nThe agent leaves some senses and actions to the game, as {}.\n\
             That is a function of a Word. For a sense it answers yes or no, and for an action its answer is ignored.\n",
            P::SYNTAX.gives_game
        );
        let game = only_if(self.agent.calls_game(), &game);
        let axes = "x grows to the east and y to the SOUTH (down the page). An agent starts facing east.";
        format!(
            "x and y are whole numbers from -{FURTHEST} to {FURTHEST}.\n{axes}\n{example}{calls}\nBesides walls and plain ground, a cell can be:\n\n{kinds}{game}{guard}"
        )
    }

    /// The parts of a constructor that are for a choice of programs, and then those for the game's function.
    pub fn options<const N: usize>(&self, brain: [&str; N], game: [&str; N]) -> [String; N] {
        let Self { agent, .. } = self;
        std::array::from_fn(|at| {
            [only_if(agent.has_brains(), brain[at]), only_if(agent.calls_game(), game[at])].concat()
        })
    }

    /// The kinds of cell, from a pattern of the name and the code.
    pub fn kinds(&self, pattern: &str) -> String {
        let name = |kind: &CellKind| self.printer.name(Role::Kind, &kind.name);
        each(&self.agent.kinds, |kind| fill(pattern, &[name(kind), kind.code.to_string()]))
    }

    /// The enums, from a pattern of the name, the comment and the variants. The pattern of a variant has its name, and
    /// its value where a language needs one.
    pub fn enums(&self, pattern: &str, variant: &str) -> String {
        each(&self.agent.enums, |it| {
            let variants = each(it.variants.iter().enumerate(), |(number, (comment, name))| {
                let path = self.printer.name(Role::Variant(it.of), name);
                let own_name = path.rsplit(['.', ':']).next().unwrap_or(&path);
                let value =
                    if it.of == Type::Brain { number.to_string() } else { format!("{:?}", name.replace('_', "-")) };
                P::documentation(comment, true) + &fill(variant, &[own_name, &value])
            });
            fill(pattern, &[it.of.name(), &it.comment[0], &P::indent(&variants)])
        })
    }

    /// The constants, from patterns of the name, the values, the type and the count of values.
    pub fn constants(&self, single: &str, table: &str) -> String {
        each(&self.agent.constants, |constant| {
            let name = self.printer.name(Role::Constant, &constant.name);
            let lines = self.listed(&constant.values);
            let values =
                if lines.len() < 50 { lines.trim().trim_end_matches(',').to_owned() } else { format!("\n{lines}") };
            let parts = [&name, &values, P::type_name(constant.of), &constant.values.len().to_string()];
            let pattern = if constant.values.len() == 1 { single } else { table };
            P::documentation(&constant.comment, false) + &fill(pattern, &parts).replace(" \n", "\n")
        })
    }

    /// The fields, from a pattern of the name, the first value and the type.
    pub fn fields(&self, pattern: &str) -> String {
        each(&self.agent.fields, |field| {
            let value = match field.of {
                Type::Bool => "false",
                Type::Trail => "{}",
                Type::List => P::EMPTY_LIST,
                _ => "0",
            };
            let parts = [&self.printer.name(Role::Field, &field.name), value, P::type_name(field.of)];
            P::documentation(&field.comment, self.agent.is_public(&field.name)) + &fill(pattern, &parts)
        })
    }

    /// All of the agent's methods, each after a blank line.
    pub fn methods(&self) -> String {
        each(&self.agent.methods, |method| "\n".to_owned() + &self.printer.method(method, &self.body(method)))
    }
}
