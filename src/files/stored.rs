//! The header that every stored JSON format starts with.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::read_text;
use crate::error::{Error, Result};

/// A JSON format that the product stores: its name, and the latest version that this release knows.
#[derive(Clone, Copy)]
pub(crate) struct Stored {
    pub format: &'static str,
    pub version: u32,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
}

impl Stored {
    pub fn to_json(self, body: &impl Serialize) -> String {
        #[derive(Serialize)]
        struct Whole<'a, T> {
            #[serde(flatten)]
            header: Header,
            #[serde(flatten)]
            body: &'a T,
        }
        let whole = Whole { header: Header { format: self.format.into(), version: self.version }, body };
        serde_json::to_string_pretty(&whole).expect("stored types have text keys") + "\n"
    }

    pub fn load<T: DeserializeOwned>(self, path: &Path) -> Result<T> {
        self.parse(&read_text(path)?).map_err(|error| error.in_file(path))
    }

    pub fn parse<T: DeserializeOwned>(self, text: &str) -> Result<T> {
        self.parse_with_version(text).map(|(_, body)| body)
    }

    /// Reads the header first, so that a newer file is refused as newer and not as damaged.
    pub fn parse_with_version<T: DeserializeOwned>(self, text: &str) -> Result<(u32, T)> {
        let broken = |cause: serde_json::Error| {
            // An error that is found once the whole object is read has no place.
            let (line, column) = (cause.line(), cause.column());
            let reason = cause.to_string().replace(&format!(" at line {line} column {column}"), "");
            Error::input(format!("not a valid {} file: {reason}", self.format)).at(line.max(1), column.max(1))
        };
        let header: Header = serde_json::from_str(text).map_err(broken)?;
        if header.format != self.format {
            let found = crate::names::excerpt(&header.format);
            return Err(Error::input(format!("this is a {found} file, not a {} file", self.format)));
        }
        self.check_version(header.version)?;
        Ok((header.version, serde_json::from_str(text).map_err(broken)?))
    }

    pub fn check_version(self, version: u32) -> Result<()> {
        if version <= self.version {
            return Ok(());
        }
        let Self { format, version: known } = self;
        Err(Error::input(format!("this {format} file has version {version}, and this release reads up to {known}"))
            .with_help("open it with a newer hampton"))
    }
}
