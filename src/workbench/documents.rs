//! The user's maps, trees and words, as files in the working folder.
//!
//! A file's *revision* is a fingerprint of its bytes. A tab names the revision that it edited, and if the file has
//! another by then, the tab's work goes to a new file. So nothing that another tab or program wrote is ever replaced.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use serde::Deserialize;
use serde_json::{Value, json};

use super::Workbench;
use super::drawing::Drawing;
use super::job::lock;
use super::programs::Editable;
use super::receipt::{Document, Receipt};
use crate::error::{Error, Result};
use crate::{files, seed};

const FOLDER: &str = "workbench";
/// A map, a tree as text, an evolved program with its origin, and words.
const EXTENSIONS: [&str; 4] = ["txt", "tree", "json", "words"];
/// Even at four bytes a character, this fits the file systems' 255.
const LONGEST_NAME: usize = 60;

#[derive(Deserialize)]
pub(super) struct Keep {
    #[serde(flatten)]
    document: Document,
    #[serde(flatten)]
    content: Content,
    /// A page sends the same ticket until it has had an answer, and counts its edits. So a save that follows one whose
    /// answer was lost, as in a reload, is known for the same work.
    #[serde(default)]
    ticket: Option<String>,
    #[serde(default)]
    edits: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Content {
    Drawing(Drawing),
    Text(String),
}

#[derive(Deserialize)]
pub(super) struct Rename {
    file: String,
    name: String,
}

pub(super) fn fingerprint(bytes: &[u8]) -> String {
    format!("{:016x}", seed::fingerprint(bytes.iter().copied().map(u64::from)))
}

/// `None` if there is no such file.
fn revision_of(path: &Path) -> Result<Option<String>> {
    path.symlink_metadata().is_ok().then(|| files::read(path).map(|bytes| fingerprint(&bytes))).transpose()
}

/// A name that every file system takes.
fn plain(name: &str) -> String {
    let kept = |symbol: char| if symbol.is_control() || r#"/\:*?"<>|"#.contains(symbol) { '-' } else { symbol };
    let name: String = name.chars().map(kept).take(LONGEST_NAME).collect();
    Some(name.trim_matches([' ', '.', '-'])).filter(|name| !name.is_empty()).unwrap_or("untitled").to_owned()
}

fn split(file: &str) -> Result<(&str, &str)> {
    file.rsplit_once('.').filter(|(_, extension)| EXTENSIONS.contains(extension)).ok_or_else(|| {
        Error::input(format!("the workbench keeps only files that end in {}", EXTENSIONS.join(", ")))
            .in_file(Path::new(file))
    })
}

impl Workbench {
    fn document(&self, file: &str) -> Result<PathBuf> {
        split(file).and_then(|_| self.inside(&Path::new(FOLDER).join(file)))
    }

    /// The files, the last written first.
    pub(super) fn documents(&self) -> Result<Value> {
        let folder = self.inside(Path::new(FOLDER))?;
        let dated = |entry: std::fs::DirEntry| {
            let file = entry.file_name().into_string().ok().filter(|file| !file.starts_with('.'))?;
            let metadata = self.document(&file).ok()?.metadata().ok().filter(std::fs::Metadata::is_file)?;
            Some((metadata.modified().ok()?, file))
        };
        let mut found: Vec<(SystemTime, String)> =
            std::fs::read_dir(&folder).into_iter().flatten().flatten().filter_map(dated).collect();
        found.sort_by(|a, b| b.cmp(a));
        Ok(json!({ "files": found.iter().map(|(_, file)| file).collect::<Vec<_>>() }))
    }

    /// A tree or words load as they are, mistakes and all. A file that still has the given revision sends no value.
    pub(super) fn load(&self, Document { file, revision }: &Document) -> Result<Value> {
        let path = self.document(file)?;
        let bytes = files::read(&path)?;
        let (latest, text) = (fingerprint(&bytes), files::decode(&bytes));
        let (value, notes) = match split(file)? {
            _ if revision.as_ref() == Some(&latest) => (Value::Null, Vec::new()),
            (_, "txt") => Drawing::from_file(&path, &text).map(|(drawing, notes)| (json!(drawing), notes))?,
            _ => (json!(Editable::of_file(&path, &text)?.named(split(file)?.0)), Vec::new()),
        };
        Ok(json!({ "revision": latest, "value": value, "notes": notes }))
    }

    pub(super) fn keep(&self, Keep { document, content, ticket, edits }: &Keep) -> Result<Value> {
        let _writing = lock(&self.writing);
        let receipt = ticket.as_ref().and_then(|ticket| self.receipts.get(ticket));
        let kept = match receipt.as_deref() {
            Some(receipt) if receipt.edits >= *edits => return Ok(json!(receipt.document)),
            receipt => self.write(receipt.map_or(document, |receipt| &receipt.document), content)?,
        };
        if let Some(ticket) = ticket {
            self.receipts.insert(ticket, Arc::new(Receipt { document: kept.clone(), edits: *edits }));
        }
        Ok(json!(kept))
    }

    /// Writes a document, under the next free name if its own has other work in it.
    fn write(&self, Document { file, revision }: &Document, content: &Content) -> Result<Document> {
        let text = match content {
            Content::Drawing(drawing) if revision.is_some() => {
                &drawing.to_file(&files::read_text(&self.document(file)?).unwrap_or_default())?
            }
            Content::Drawing(drawing) => &drawing.to_file("")?,
            Content::Text(text) => text,
        };
        let ((name, extension), written) = (split(file)?, fingerprint(text.as_bytes()));
        files::create_folder(&self.inside(Path::new(FOLDER))?)?;
        let mut file = if revision.is_some() { file.clone() } else { format!("{}.{extension}", plain(name)) };
        let mut found = revision_of(&self.document(&file)?)?;
        let mut number = 1;
        // A new document takes no other's file, however alike they are, unless it is evolved and so never changes.
        let is_own = |found: &String, number| {
            let is_known = number == 1 && revision.is_some();
            (is_known && Some(found) == revision.as_ref()) || (*found == written && (is_known || extension == "json"))
        };
        while found.as_ref().is_some_and(|found| !is_own(found, number)) {
            number += 1;
            file = format!("{}-{number}.{extension}", plain(name));
            found = revision_of(&self.document(&file)?)?;
        }
        if found.as_ref() != Some(&written) {
            files::write(&self.document(&file)?, text)?;
        }
        Ok(Document { file, revision: Some(written) })
    }

    pub(super) fn rename(&self, Rename { file, name }: &Rename) -> Result<Value> {
        let (renamed, _writing) = (format!("{}.{}", plain(name), split(file)?.1), lock(&self.writing));
        let (from, to) = (self.document(file)?, self.document(&renamed)?);
        // Where letter case does not count, another spelling is the same file.
        if to.symlink_metadata().is_ok() && !files::is_same(&from, &to) {
            return Err(Error::input("there is a file of this name already").with_help("choose another").in_file(&to));
        }
        std::fs::rename(&from, to).map_err(|cause| Error::io("rename", &from, &cause))?;
        Ok(json!({ "file": renamed }))
    }

    /// It leaves a copy, since the page's undo does not outlast its tab.
    pub(super) fn discard(&self, Document { file, revision }: &Document) -> Result<Value> {
        let (path, _writing) = (self.document(file)?, lock(&self.writing));
        match revision_of(&path)? {
            None => {}
            found if found == *revision => {
                files::keep_copy(&path)?;
                std::fs::remove_file(&path).map_err(|cause| Error::io("delete", &path, &cause))?;
            }
            Some(_) => {
                return Err(Error::input("the file has changed since this page read it, so it is not deleted")
                    .with_help("reload the page to see it")
                    .in_file(&path));
            }
        }
        Ok(json!({}))
    }

    /// Saves a command's input under a name that comes from its content, so that the command stays true.
    pub(super) fn keep_input(&self, text: &str, extension: &str) -> Result<PathBuf> {
        let folder = Path::new("drawings");
        files::create_folder(&self.inside(folder)?)?;
        let path = self.inside(&folder.join(format!("{}.{extension}", fingerprint(text.as_bytes()))))?;
        files::write(&path, text).map(|()| path)
    }
}
