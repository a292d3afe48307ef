//! Everything that a program can be exported as.

use crate::error::{Error, Result};
use crate::export::{Language, SourceOptions};
use crate::names;
use crate::picture::Picture;
use crate::program::NamedProgram;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Json,
    Tree,
    Dot,
    Svg,
    Png,
    Source(Language),
}

/// What a user has asked for besides the programs.
#[derive(Default)]
pub(crate) struct Request {
    /// Unless this says otherwise, source code has the guard.
    pub guard: Option<bool>,
    pub guard_patience: Option<u32>,
    pub name: Option<String>,
}

impl Target {
    /// Each with its name and its extension, either of which selects it.
    pub const ALL: [(Self, &str, &str); 12] = [
        (Self::Source(Language::CSharp), "csharp", "cs"),
        (Self::Source(Language::Rust), "rust", "rs"),
        (Self::Source(Language::JavaScript), "javascript", "js"),
        (Self::Source(Language::Python), "python", "py"),
        (Self::Source(Language::GdScript), "gdscript", "gd"),
        (Self::Source(Language::Lua), "lua", "lua"),
        (Self::Source(Language::C), "c", "h"),
        (Self::Json, "json", "json"),
        (Self::Tree, "tree", "tree"),
        (Self::Dot, "dot", "dot"),
        (Self::Svg, "svg", "svg"),
        (Self::Png, "png", "png"),
    ];

    /// Only source code can hold several programs.
    pub fn write(self, programs: &[NamedProgram], request: Request) -> Result<Vec<u8>> {
        let Request { guard, guard_patience, name } = request;
        if guard == Some(false) && guard_patience.is_some() {
            return Err(Error::input("the guard is left out, and yet is given a patience")
                .with_help("give only one of the two"));
        }
        let lacks = [
            ("a class's name", name.is_some()),
            ("the guard", guard == Some(true) || guard_patience.is_some()),
            ("a second program", programs.len() > 1),
        ];
        let named = &programs[0];
        Ok(match (self, lacks.into_iter().find(|&(_, is_asked)| is_asked)) {
            (Self::Source(language), _) => SourceOptions { guarded: guard.unwrap_or(true), guard_patience, name }
                .source(programs, language)?
                .into(),
            (_, Some((what, _))) => {
                let languages = Language::ALL.iter().map(|language| language.name()).collect::<Vec<_>>().join(", ");
                return Err(Error::input(format!("{what} is not part of a tree, so only source code can hold it"))
                    .with_help(format!("leave out {what}, or export to one of {languages}")));
            }
            (Self::Json, _) => named.to_json().into(),
            (Self::Tree, _) => named.to_tree().into(),
            (Self::Dot, _) => named.to_dot().into(),
            (Self::Svg, _) => Picture::of_tree(named).to_svg().into(),
            (Self::Png, _) => Picture::of_tree(named).to_png()?,
        })
    }
}

impl std::str::FromStr for Target {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.to_lowercase().replace("c#", "cs").replace("mjs", "js");
        let found = Self::ALL.iter().find(|(_, name, extension)| text == *name || text == *extension);
        found.map(|row| row.0).ok_or_else(|| names::not_among("export format", &text, Self::ALL.map(|row| row.1)))
    }
}

#[test]
fn every_language_is_a_target_of_the_same_name() {
    for &language in Language::ALL {
        assert_eq!(language.name().parse::<Target>().unwrap(), Target::Source(language));
    }
}
