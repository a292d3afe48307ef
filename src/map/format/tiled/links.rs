//! The other files that a map names: tilesets and templates. Each is read once, in either form.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::element::{Element, Source};
use super::objects::Object;
use super::tileset::{Tileset, Tilesets};
use super::{json, xml};
use crate::error::Result;
use crate::files;
use crate::map::format::editors::Job;

#[derive(Default)]
pub(super) struct Links {
    tilesets: FxHashMap<PathBuf, Rc<Tileset>>,
    templates: FxHashMap<PathBuf, Object>,
    /// The files that could not be found, as they are named.
    pub missing_tilesets: BTreeSet<String>,
    pub missing_templates: BTreeSet<String>,
}

impl Links {
    /// The tilesets of a map or a template. A missing one says nothing of its tiles.
    pub fn tilesets(&mut self, root: &Element, job: &mut Job<'_>) -> Result<Rc<Tilesets>> {
        let mut all = Vec::new();
        for element in root.all("tileset") {
            let first = element.number("firstgid", None)?;
            let Some(name) = element.get("source") else {
                all.push((first, Rc::new(Tileset::read(element, job.terrain, job.budget)?)));
                continue;
            };
            let path = element.path_of(name);
            if !self.tilesets.contains_key(&path) {
                let root = open(element, name, "tileset", job)?;
                self.missing_tilesets.extend(root.is_none().then(|| name.to_owned()));
                let mut tileset =
                    root.map_or(Ok(Tileset::default()), |root| Tileset::read(&root, job.terrain, job.budget))?;
                tileset.names.push(files::stem(&path));
                self.tilesets.insert(path.clone(), Rc::new(tileset));
            }
            all.push((first, self.tilesets[&path].clone()));
        }
        Ok(Rc::new(Tilesets::new(all)))
    }

    /// An object of the map, with what it takes from its template.
    pub fn object(&mut self, element: &Element, tilesets: &Rc<Tilesets>, job: &mut Job<'_>) -> Result<Object> {
        let Some(name) = element.get("template") else {
            return Object::read(element, &Object::default(), tilesets, job.terrain);
        };
        let path = element.path_of(name);
        if !self.templates.contains_key(&path) {
            let root = open(element, name, "template", job)?;
            self.missing_templates.extend(root.is_none().then(|| name.to_owned()));
            let template = root.map_or(Ok(Object::default()), |root| self.template(&root, job))?;
            self.templates.insert(path.clone(), template);
        }
        Object::read(element, &self.templates[&path], tilesets, job.terrain)
    }

    fn template(&mut self, root: &Element, job: &mut Job<'_>) -> Result<Object> {
        let again = "save the template again from Tiled";
        let object = root.child("object").ok_or_else(|| root.fault("this template has no object", again))?;
        if object.get("template").is_some() {
            return Err(object.fault("a template cannot name another template", again));
        }
        Object::read(object, &Object::default(), &self.tilesets(root, job)?, job.terrain)
    }
}

/// The root of the file that an element names, which must have this tag; `None` if there is no such file.
fn open(element: &Element, name: &str, tag: &str, job: &mut Job<'_>) -> Result<Option<Element>> {
    let path = element.path_of(name);
    if !job.files.has(&path) {
        return Ok(None);
    }
    let bytes = job.files.read(&path)?;
    job.budget.spend(bytes.len()).map_err(|error| element.placed(error))?;
    let root = parse(&path, &bytes)?;
    if root.tag != tag {
        return Err(root.fault(&format!("this is not a Tiled {tag}"), "correct the name in the file that uses it"));
    }
    note_named_files(&root, job);
    Ok(Some(root))
}

/// Keeps outputs from replacing the files that this one names.
pub(super) fn note_named_files(root: &Element, job: &mut Job<'_>) {
    let mut paths = BTreeSet::new();
    root.add_named_files(&mut paths);
    job.files.used.extend(paths);
}

/// The root of a map, tileset or template in either form.
pub(super) fn parse(path: &Path, bytes: &[u8]) -> Result<Element> {
    let source = Rc::new(Source { path: path.to_owned(), text: files::decode(bytes) });
    let is_json = source.text.trim_start().starts_with('{');
    if is_json { json::parse(&source) } else { xml::parse(&source) }.map_err(|error| error.in_file(path))
}
