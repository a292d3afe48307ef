//! Commands that a user can paste into a shell.

use std::fmt;
use std::path::Path;

/// Some words of a command line, each quoted as it needs.
#[derive(Clone, Default)]
pub(crate) struct CommandLine(Vec<String>);

impl CommandLine {
    /// `hampton` and a command, such as `experiment run`.
    pub fn new(command: &str) -> Self {
        Self(vec!["hampton".to_owned(), command.to_owned()])
    }

    /// An argument that is a path. One that begins with a dash would be taken for a flag.
    pub fn path(mut self, path: &Path) -> Self {
        let path = path.to_string_lossy();
        self.0.push(quote(&if path.starts_with('-') { format!("./{path}") } else { path.into_owned() }));
        self
    }

    pub fn paths(self, paths: &[impl AsRef<Path>]) -> Self {
        paths.iter().map(AsRef::as_ref).fold(self, Self::path)
    }

    pub fn switch(mut self, name: &str) -> Self {
        self.0.push(format!("--{name}"));
        self
    }

    pub fn flag(mut self, name: &str, value: impl fmt::Display) -> Self {
        let value = value.to_string();
        self.0.push(format!("--{name}{}{}", if value.starts_with('-') { '=' } else { ' ' }, quote(&value)));
        self
    }

    /// The flag once for each value, if there are any.
    pub fn flags(self, name: &str, values: impl IntoIterator<Item = impl fmt::Display>) -> Self {
        values.into_iter().fold(self, |line, value| line.flag(name, value))
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join(" "))
    }
}

fn quote(word: &str) -> String {
    // `shlex` quotes `=` and `,`, which are harmless after a word's first character and common in our values.
    let is_plain =
        word.starts_with(char::is_alphanumeric) && word.chars().all(|c| c.is_alphanumeric() || "_-+=.,/:".contains(c));
    match shlex::try_quote(word) {
        Ok(quoted) if !is_plain => quoted.into_owned(),
        _ => word.to_owned(),
    }
}
