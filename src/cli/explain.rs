//! `hampton explain`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde_json::json;

use super::cases::CasesFlags;
use super::console::{Console, Exit, merged};
use super::flags::{GameFlags, MapFlags, RuleFlags};
use super::inputs::Inputs;
use super::progress;
use crate::error::Result;
use crate::names::count;
use crate::program::{Node, Reads};
use crate::study::{Comparison, Explanation};
use crate::task::{Game, Wording};

/// Show a program as if/else text, with how often each branch runs
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hampton explain tracker --maps maps")]
pub(super) struct Args {
    /// A .json or .tree file, a run's folder, or a shipped program
    program: PathBuf,
    #[command(flatten)]
    cases: CasesFlags,
    #[command(flatten)]
    reading: MapFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    game: GameFlags,
}

impl Args {
    pub fn run(mut self, console: Console) -> Result<Exit> {
        let inputs = &mut Inputs::new(&self.reading.words)?;
        let named = inputs.program(&self.program)?;
        self.game.inherit(&mut self.rules, std::slice::from_ref(&named))?;
        let program = &named.program;
        // Only the program that has its task can play it, so here it is only shown.
        let is_playable = !program.reads().any_of(Reads::GAME);
        let rules = self.rules.rules()?.with_movement_of(&[(&named.name, program)])?;
        let game = self.game.game(console, rules, self.cases.seed)?;
        inputs.add_kinds_of(self.game.task())?;
        let comparison = is_playable.then(|| self.cases.read(console, inputs, &self.reading, rules)).transpose()?;
        let cases = comparison.as_ref().map_or(&[][..], Comparison::cases);
        progress::stage("walking the cases");
        let explanation = match game.filter(|_| is_playable) {
            Some(game) => Explanation::of_games(program, cases, rules, game)?,
            None => Explanation::new(program, cases, rules),
        };
        let asked: BTreeSet<Node> = program.nodes().iter().copied().filter(|node| node.is_question()).collect();
        let (senses, words) = (asked.into_iter().map(Node::name).collect::<Vec<_>>(), program.words().forms());
        let (unused, simplified) = (explanation.unused_branches(), program.simplified().size());
        let json = || {
            let facts = json!({
                "name": named.name, "program": program.to_string(), "nodes": program.size(), "senses": senses, "words": words,
                "movement": rules.movement(), "memory": program.memory(), "unused_branches": unused, "simplified_nodes": simplified,
            });
            merged(&explanation, facts)
        };
        let text = || {
            let mut lines = named.summary();
            lines.push(format!("Senses: {}", if senses.is_empty() { "none".to_owned() } else { senses.join(", ") }));
            lines.extend(words.iter().map(|form| format!("  {form}")));
            lines.push(format!("Remembers: {}\n\n{explanation}", program.memory()));
            if !is_playable {
                return lines.join("\n")
                    + "\nIts task is not built in. The Rust or Python program that has it can count its branches.\n";
            }
            let noun = if self.cases.are_generated() { "generated case" } else { "case" };
            let (cases, did) = (count(explanation.cases, noun), game.map_or(Wording::USUAL, Game::wording).succeeded);
            lines.push(format!(
                "Each figure is the share of passes through the tree that run that line, on {cases} ({} {did}).",
                explanation.arrived
            ));
            lines.push(if unused.is_empty() {
                "Every branch ran.".to_owned()
            } else {
                format!("Branches that never ran: {}.", unused.len())
            });
            lines.extend((simplified < program.size()).then(|| {
                format!(
                    "`export --simplify` takes the same paths in {}, and turns no more often.",
                    count(simplified, "node")
                )
            }));
            lines.join("\n") + "\n"
        };
        console.result(json, text).map(|()| Exit::Done)
    }
}
