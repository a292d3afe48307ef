//! Imports point one way.
//!
//! A file imports another when it names an item that the other defines. Re-exports are followed to that file, so a
//! `mod.rs` that only declares and re-exports imports nothing. Unit tests may import what they like.

use std::collections::BTreeMap;
use std::path::Path;

use petgraph::algo::tarjan_scc;
use petgraph::graph::DiGraph;
use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::common::{Desk, repository};

/// A path such as `crate::map::Case`, or the place of a module in the crate, such as `map::case`.
type Segments = Vec<String>;

#[derive(Default)]
struct Module {
    file: String,
    /// The path that each `use` gives a name to.
    names: BTreeMap<String, Segments>,
    /// Every path that it writes, other than in a re-export.
    paths: Vec<Segments>,
}

impl Module {
    fn read(&mut self, tokens: TokenStream) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let mut rest = &tokens[..];
        let mut is_public = false;
        while let Some(token) = rest.first() {
            match token {
                TokenTree::Group(group) if group.to_string().replace(' ', "") == "[cfg(test)]" => {
                    rest = &rest[rest.iter().position(ends_an_item).unwrap_or(0) + 1..];
                }
                TokenTree::Group(group) => {
                    self.read(group.stream());
                    rest = &rest[1..];
                }
                TokenTree::Ident(word) if word == "use" => {
                    rest = &rest[1..];
                    for (name, path) in take_paths(&mut rest, &[]) {
                        self.paths.extend((!is_public).then(|| path.clone()));
                        self.names.insert(name, path);
                    }
                }
                TokenTree::Ident(word) if word == "mod" => {
                    if let Some(TokenTree::Group(body)) = rest.get(2) {
                        self.read_inner_module(body.stream());
                    }
                    rest = &rest[3..];
                    is_public = false;
                }
                TokenTree::Ident(word) => {
                    is_public |= word == "pub";
                    self.paths.extend(take_paths(&mut rest, &[]).into_iter().map(|(_, path)| path));
                }
                _ => rest = &rest[1..],
            }
            is_public &= !ends_an_item(token);
        }
    }

    /// A module within the file has names of its own, and its `super` is the file.
    fn read_inner_module(&mut self, tokens: TokenStream) {
        let mut inner = Self::default();
        inner.read(tokens);
        self.paths
            .extend(inner.paths.iter().map(|path| path.strip_prefix(&["super".to_owned()]).unwrap_or(path).to_vec()));
    }
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

fn ends_an_item(token: &TokenTree) -> bool {
    is_mark(token, ';') || matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

/// Takes one path off the front, or all those of a tree such as `a::{b, c as d}`, each with the name that it ends in.
fn take_paths(tokens: &mut &[TokenTree], prefix: &[String]) -> Vec<(String, Segments)> {
    match *tokens {
        [TokenTree::Ident(word), first, second, rest @ ..] if is_mark(first, ':') && is_mark(second, ':') => {
            *tokens = rest;
            take_paths(tokens, &[prefix, &[word.to_string()]].concat())
        }
        [TokenTree::Ident(word), rest @ ..] => {
            *tokens = rest;
            let path = if word == "self" { prefix.to_vec() } else { [prefix, &[word.to_string()]].concat() };
            let name = match rest {
                [TokenTree::Ident(keyword), name, ..] if keyword == "as" => name.to_string(),
                _ => path.last().cloned().unwrap_or_default(),
            };
            vec![(name, path)]
        }
        [TokenTree::Group(group), rest @ ..] => {
            *tokens = rest;
            let inner: Vec<TokenTree> = group.stream().into_iter().collect();
            let branches = inner.split(|token| is_mark(token, ',')).filter(|branch| !branch.is_empty());
            branches.flat_map(|mut branch| take_paths(&mut branch, prefix)).collect()
        }
        // A glob, or the `<` of a turbofish.
        _ => vec![(String::new(), [prefix, &["*".to_owned()]].concat())],
    }
}

struct Crate(BTreeMap<Segments, Module>);

impl Crate {
    fn read(source: &Path) -> Self {
        let mut modules = BTreeMap::new();
        let mut unread = vec![source.to_owned()];
        while let Some(path) = unread.pop() {
            let file = path.strip_prefix(source).unwrap().to_string_lossy().replace('\\', "/");
            if path.is_dir() {
                unread.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
            } else if let Some(stem) = file.strip_suffix(".rs").filter(|stem| !stem.ends_with("tests")) {
                let place = stem.split('/').filter(|part| !["mod", "lib"].contains(part)).map(str::to_owned).collect();
                let mut module = Module { file, ..Module::default() };
                module.read(std::fs::read_to_string(&path).unwrap().parse().unwrap());
                modules.insert(place, module);
            }
        }
        Self(modules)
    }

    /// The module that defines what a path names, when it is written in the module at `place`.
    fn home(&self, place: &[String], path: &[String]) -> Option<&Module> {
        let (first, rest) = path.split_first()?;
        let module = &self.0[place];
        let child = [place, std::slice::from_ref(first)].concat();
        let inner = match first.as_str() {
            "crate" => &[],
            "self" => place,
            "super" => place.split_last()?.1,
            _ if self.0.contains_key(&child) && !rest.is_empty() => &child,
            _ => {
                let used = module.names.get(first).filter(|used| used.len() > 1 && used[0] != *first)?;
                return self.home(place, &[used, rest].concat());
            }
        };
        let next = rest.first()?;
        let leads_on = next == "super"
            || self.0[inner].names.contains_key(next)
            || self.0.contains_key(&[inner, std::slice::from_ref(next)].concat());
        if leads_on { self.home(inner, rest) } else { Some(&self.0[inner]) }
    }

    /// Each file with another that it imports, and one of the paths by which it does so.
    fn imports(&self) -> BTreeMap<(&str, &str), String> {
        let mut imports = BTreeMap::new();
        for (place, module) in &self.0 {
            for path in &module.paths {
                if let Some(home) = self.home(place, path).filter(|home| home.file != module.file) {
                    imports.entry((module.file.as_str(), home.file.as_str())).or_insert_with(|| path.join("::"));
                }
            }
        }
        imports
    }

    /// A line for each import that is part of a circle, with an empty line after each circle.
    fn circles(&self) -> String {
        let imports = self.imports();
        let mut graph = DiGraph::<&str, ()>::new();
        let nodes: BTreeMap<&str, _> =
            self.0.values().map(|module| (module.file.as_str(), graph.add_node(&module.file))).collect();
        graph.extend_with_edges(imports.keys().map(|(from, to)| (nodes[from], nodes[to])));
        let mut lines = Vec::new();
        for circle in tarjan_scc(&graph).iter().filter(|files| files.len() > 1) {
            let within =
                imports.iter().filter(|((from, to), _)| [from, to].iter().all(|&file| circle.contains(&nodes[file])));
            lines.extend(within.map(|((from, to), path)| format!("{from} imports {to} for {path}")));
            lines.push(String::new());
        }
        lines.join("\n")
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let circles = Crate::read(repository("src").as_ref()).circles();
    assert!(circles.is_empty(), "these files import each other:\n\n{circles}");
}

#[test]
fn evolution_does_not_import_pictures() {
    let source = Crate::read(repository("src").as_ref());
    let mut imports = source.imports();
    imports.retain(|(from, to), _| from.starts_with("gp/") && to.starts_with("picture/"));
    assert!(imports.is_empty(), "{imports:#?}");
}

#[test]
fn a_circle_is_found_through_re_exports_and_macros_but_not_through_unit_tests() {
    let desk = Desk::new();
    desk.write("lib.rs", "mod a; mod c; pub use a::B;")
        .write("a/mod.rs", "mod b; pub(crate) use b::{B, other as renamed};")
        .write(
            "a/b.rs",
            "mod inner { use super::other; } pub struct B; pub fn other() { println!(\"{}\", crate::c::C); }",
        )
        .write("c.rs", "pub const C: u8 = 1; #[cfg(test)] mod tests { use crate::B; }");
    assert_eq!(Crate::read(&desk.path("")).circles(), "");
    desk.write("c.rs", "use super::a::{self}; pub const C: u8 = 1; fn f() { a::renamed() }");
    assert_eq!(
        Crate::read(&desk.path("")).circles(),
        "a/b.rs imports c.rs for crate::c::C\nc.rs imports a/b.rs for a::renamed\n"
    );
}
