//! The other files that a map draws on: its project, tilesets and templates. Each is read once, in either form.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::element::Element;
use super::objects::Object;
use super::project::Project;
use super::tileset::{Tileset, Tilesets};
use super::{json, xml};
use crate::error::{Error, Result};
use crate::files;
use crate::map::format::editors::{Job, Remark, Remarks, Source};
use crate::map::format::shapes::{Shape, sum};

const MOST_PROJECT_BYTES: usize = 4 << 20;

#[derive(Default)]
pub(super) struct Links {
    pub project: Rc<Project>,
    tilesets: FxHashMap<PathBuf, Rc<Tileset>>,
    /// By their paths, and whether they were read with their tiles.
    templates: FxHashMap<(PathBuf, bool), Object>,
    /// On the files that could not be found.
    pub remarks: Remarks,
}

impl Links {
    /// Reads the projects in the nearest folder that has any, from the map's own upward.
    pub fn read_project(&mut self, job: &mut Job<'_>) -> Result<()> {
        let mut roots = Vec::new();
        for path in job.files.nearest(job.path, "tiled-project") {
            let root = open_project_file(&path, job)?;
            // Before version 1.9, the classes of objects were in a file of their own.
            let types = root.get("objectTypesFile").filter(|name| !name.is_empty()).map(|name| root.path_of(name));
            roots.push(root);
            match types {
                Some(path) if job.files.has(&path) => roots.push(open_project_file(&path, job)?),
                Some(path) => {
                    self.remarks.add(Remark::MissingTypes, &path.file_name().unwrap_or_default().to_string_lossy());
                }
                None => {}
            }
        }
        self.project = Project::new(roots, job.budget)?.into();
        Ok(())
    }

    /// The tilesets of a map or a template. A missing one says nothing of its tiles.
    pub fn tilesets(&mut self, root: &Element, job: &mut Job<'_>) -> Result<Rc<Tilesets>> {
        let mut all = Vec::new();
        for element in root.all("tileset") {
            let first = element.number("firstgid", None)?;
            let Some(name) = element.get("source") else {
                all.push((first, Rc::new(self.tileset(element, job)?)));
                continue;
            };
            let path = element.path_of(name);
            if !self.tilesets.contains_key(&path) {
                let root = self.open(element, name, "tileset", job)?;
                let mut tileset = root.map_or(Ok(Tileset::default()), |root| self.tileset(&root, job))?;
                tileset.names = tileset.names.iter().cloned().chain([files::stem(&path)]).collect();
                self.tilesets.insert(path.clone(), Rc::new(tileset));
            }
            all.push((first, self.tilesets[&path].clone()));
        }
        Ok(Rc::new(Tilesets::new(all)))
    }

    fn tileset(&mut self, element: &Element, job: &mut Job<'_>) -> Result<Tileset> {
        let project = self.project.clone();
        let tileset = Tileset::read(element, &project, job.terrain, job.budget, &mut |shape| self.shape(shape, job));
        tileset.map_err(|error| element.placed(error))
    }

    /// A collision shape of a tile, in the pixels of its image; `None` if it is no wall.
    fn shape(&mut self, element: &Element, job: &mut Job<'_>) -> Result<Option<Shape>> {
        let template = self.template(element, false, job)?;
        let Object { outline, meaning, .. } = Object::read(element, &template, &Rc::default(), &self.project, job)?;
        let Some(shape) = outline.shape().filter(|_| !meaning.denies_wall) else { return Ok(None) };
        job.budget.keep(shape.points.len()).map_err(|error| element.placed(error))?;
        Ok(Some(shape.moved(|point| sum(outline.place, outline.turned(point)))))
    }

    /// An object of the map, with what it takes from its template.
    pub fn object(&mut self, element: &Element, tilesets: &Rc<Tilesets>, job: &mut Job<'_>) -> Result<Object> {
        let template = self.template(element, true, job)?;
        Object::read(element, &template, tilesets, &self.project, job).map_err(|error| element.placed(error))
    }

    /// The template of an object, or a blank one. That of a collision shape is read without its tile, whose tileset could
    /// be the one that is being read.
    fn template(&mut self, element: &Element, with_tile: bool, job: &mut Job<'_>) -> Result<Object> {
        let Some(name) = element.get("template") else { return Ok(Object::default()) };
        let key = (element.path_of(name), with_tile);
        if !self.templates.contains_key(&key) {
            let root = self.open(element, name, "template", job)?;
            let template = root.map_or(Ok(Object::default()), |root| self.object_in(&root, with_tile, job))?;
            self.templates.insert(key.clone(), template);
        }
        Ok(self.templates[&key].clone())
    }

    fn object_in(&mut self, template: &Element, with_tile: bool, job: &mut Job<'_>) -> Result<Object> {
        let again = "save the template again from Tiled";
        let object = template.child("object").ok_or_else(|| template.fault("this template has no object", again))?;
        if object.get("template").is_some() {
            return Err(object.fault("a template cannot name another template", again));
        }
        let tilesets = if with_tile { self.tilesets(template, job)? } else { Rc::default() };
        Object::read(object, &Object::default(), &tilesets, &self.project, job)
    }

    /// The root of the file that an element names, which must have this tag; `None` if there is no such file.
    fn open(&mut self, element: &Element, name: &str, tag: &str, job: &mut Job<'_>) -> Result<Option<Element>> {
        let path = element.path_of(name);
        if !job.files.has(&path) {
            self.remarks.add(if tag == "tileset" { Remark::MissingTileset } else { Remark::MissingTemplate }, name);
            return Ok(None);
        }
        let bytes = job.files.read(&path)?;
        job.budget.spend(bytes.len()).map_err(|error| element.placed(error))?;
        let root = parse(&path, &bytes)?;
        if root.tag != tag {
            return Err(root.fault(&format!("this is not a Tiled {tag}"), "correct the name in the file that uses it"));
        }
        self.note_names_in(&root, job);
        Ok(Some(root))
    }

    /// Keeps outputs from replacing the files that this one names, and remarks on the types that only a project explains.
    pub fn note_names_in(&mut self, root: &Element, job: &mut Job<'_>) {
        let lacks_types = !self.project.is_found && job.choices.is_empty();
        let mut paths = BTreeSet::new();
        root.visit(&mut |element| {
            paths.extend(element.named_files());
            // An enum that is stored as text has its name already.
            let is_opaque = lacks_types && matches!(element.get("type"), Some("class" | "int"));
            if let Some(custom) = element.get("propertytype").filter(|_| is_opaque) {
                self.remarks.add(Remark::MissingProject, custom);
            }
        });
        job.files.used.extend(paths);
    }
}

fn open_project_file(path: &Path, job: &mut Job<'_>) -> Result<Element> {
    let bytes = job.files.read(path)?;
    if bytes.len() > MOST_PROJECT_BYTES {
        let error = Error::input(format!("the project is over the limit of {} MiB", MOST_PROJECT_BYTES >> 20));
        return Err(error.with_help("remove the custom types that no map uses").in_file(path));
    }
    // Its elements take many times the memory of its text.
    job.budget.keep(bytes.len()).map_err(|error| error.in_file(path))?;
    parse(path, &bytes)
}

/// The root of any of Tiled's files, in either form.
pub(super) fn parse(path: &Path, bytes: &[u8]) -> Result<Element> {
    let source = Rc::new(Source { path: path.to_owned(), text: files::decode(bytes) });
    let is_json = source.text.trim_start().starts_with(['{', '[']);
    if is_json { json::parse(&source) } else { xml::parse(&source) }.map_err(|error| error.in_file(path))
}
