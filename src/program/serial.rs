//! Programs in stored data: as a list of names, or as text.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::preamble::Preamble;
use super::syntax::Tokens;
use super::text::TreeAlone;
use super::{Program, Words};
use crate::error::Result;

impl Program {
    pub(super) fn names(&self) -> impl Iterator<Item = String> {
        self.nodes().iter().map(|node| node.name().to_owned())
    }
}

/// A flat list, which no depth can overflow: its definitions if it has any, and then its nodes' names.
impl Serialize for Program {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.forms().into_iter().chain(self.names()).collect::<Vec<_>>().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Program {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let items = Vec::<String>::deserialize(deserializer)?;
        let (forms, names) = items.split_at(items.iter().take_while(|item| item.starts_with('(')).count());
        let preamble = Preamble::default().read(&mut Tokens::new(&forms.join("\n")));
        preamble.and_then(|preamble| preamble.program_of_names(names)).map_err(de::Error::custom)
    }
}

/// For serde's `with`: a program as one line of text, which is far shorter than a list of its nodes.
pub(crate) mod as_text {
    use super::{Deserialize, Deserializer, Program, Serializer, de};

    pub fn serialize<S: Serializer>(program: &Program, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(program)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Program, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

/// As [`as_text`], for programs of one run. If they need definitions, those are the list's first item. Each has its
/// own routes.
pub(crate) mod all_as_text {
    use super::{Deserialize, Deserializer, Preamble, Program, Serializer, Tokens, TreeAlone, Words, de};

    pub fn serialize<S: Serializer>(programs: &[Program], serializer: S) -> Result<S::Ok, S::Error> {
        let terrain = programs.first().map(|first| first.terrain().clone()).unwrap_or_default();
        let words = Words::needed_by(programs.iter().flat_map(Program::definitions), &terrain);
        let movement = programs.first().map(Program::movement).unwrap_or_default();
        let forms = Preamble { words, movement, dials: programs.iter().find_map(Program::dials) }.forms();
        let trees = programs.iter().map(|program| {
            program.routes().forms().chain([TreeAlone(program).to_string()]).collect::<Vec<_>>().join(" ")
        });
        serializer.collect_seq((!forms.is_empty()).then(|| forms.join("\n")).into_iter().chain(trees))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Program>, D::Error> {
        let mut items = Vec::<String>::deserialize(deserializer)?.into_iter().peekable();
        let definitions = items.next_if(|first| Tokens::new(first).only_definitions().is_ok());
        let above =
            Preamble::default().read(&mut Tokens::new(&definitions.unwrap_or_default())).map_err(de::Error::custom)?;
        items.map(|text| Program::parse(&text, &above).map_err(de::Error::custom)).collect()
    }
}
