//! Imports go one way: no crate has a circle of files or of folders, and the renderer keeps to its floors.
//!
//! A re-export is no import. Whoever uses the name imports the file that defines it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Item, UseTree, Visibility};

/// The renderer's top-level modules, lowest first.
const FLOORS: &[&[&str]] = &[
    &["browser"],
    &["host", "locale"],
    &["ui"],
    &["state"],
    &["widgets"],
    &["panel"],
    &["component", "first_screen"],
];

#[test]
fn the_core_has_no_circle() {
    assert_eq!(Crate::read("src/lib.rs").circles(), [""; 0]);
}

#[test]
fn the_command_has_no_circle() {
    assert_eq!(Crate::read("../cli/src/main.rs").circles(), [""; 0]);
}

#[test]
fn the_renderer_has_no_circle() {
    assert_eq!(Crate::read("../../src/lib.rs").circles(), [""; 0]);
}

#[test]
fn the_renderer_imports_only_downwards() {
    assert_eq!(Crate::read("../../src/lib.rs").upward_imports(FLOORS), [""; 0]);
}

#[test]
fn finds_a_circle_through_a_re_export_and_a_macro() {
    let source = "pub use b::B; mod a { use crate::B; } mod b { fn f() { m!(super::a::A) } }";
    assert_eq!(Crate::parse(source).circles(), ["a -> b -> a"]);
}

#[test]
fn finds_a_circle_of_folders_whose_files_have_none() {
    let source = "mod a { mod x { use crate::b::y::Y; } mod z {} } mod b { mod y { use crate::a::z::Z; } }";
    assert_eq!(Crate::parse(source).circles(), ["a -> b -> a"]);
}

#[test]
fn finds_a_circle_between_a_folder_and_its_file() {
    let source = "mod a { fn f() { x::g() } mod x { use super::f; } }";
    assert_eq!(Crate::parse(source).circles(), ["a -> a::x -> a"]);
}

#[test]
fn finds_an_import_from_above_and_a_module_on_no_floor() {
    let source = "mod low { use crate::high::H; } mod high { use crate::stray::S; } mod stray {}";
    let found = Crate::parse(source).upward_imports(&[&["low"], &["high"]]);
    assert_eq!(found, ["high -> stray", "low -> high"]);
}

/// The segments of a path. That of a module starts below the crate's root.
type Segments = Vec<String>;
type Graph = BTreeMap<Segments, BTreeSet<Segments>>;

#[derive(Default)]
struct Module {
    /// What each `use` binds.
    bindings: BTreeMap<String, Segments>,
    /// The paths in its code and its private `use`s, as they are written.
    paths: Vec<Segments>,
}

#[derive(Default)]
struct Crate(BTreeMap<Segments, Module>);

impl Crate {
    fn read(root: &str) -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(root);
        let mut modules = Self::default();
        modules.add(Vec::new(), items_in(&root), &root.with_file_name(""));
        modules
    }

    fn parse(source: &str) -> Self {
        let mut modules = Self::default();
        modules.add(Vec::new(), syn::parse_file(source).expect("valid Rust").items, Path::new(""));
        modules
    }

    /// Adds a module, and those that it declares, whose files are in `folder`.
    fn add(&mut self, name: Segments, items: Vec<Item>, folder: &Path) {
        let mut module = Module::default();
        for item in items {
            match item {
                Item::Mod(child) if child.ident == "tests" => {}
                Item::Mod(child) => {
                    let folder = folder.join(child.ident.to_string());
                    let file = Some(folder.join("mod.rs")).filter(|file| file.exists());
                    let file = file.unwrap_or_else(|| folder.with_extension("rs"));
                    let items = child.content.map_or_else(|| items_in(&file), |(_, items)| items);
                    self.add(joined(&name, &child.ident), items, &folder);
                }
                Item::Use(item) => module.bind(&item.tree, &[], matches!(item.vis, Visibility::Inherited)),
                item => module.scan(item.to_token_stream()),
            }
        }
        self.0.insert(name, module);
    }

    /// The module that defines what `path` names in `module`. For another crate's item, that which names it.
    fn resolve(&self, module: &[String], path: &[String]) -> Segments {
        let Some((first, rest)) = path.split_first() else { return module.to_vec() };
        let child = joined(module, first);
        let is_child = self.0.contains_key(&child);
        match (first.as_str(), self.0[module].bindings.get(first)) {
            ("crate", _) => self.resolve(&[], rest),
            ("self", _) => self.resolve(module, rest),
            ("super", _) => self.resolve(&module[..module.len() - 1], rest),
            // A function may be re-exported under the name of its module.
            (_, binding) if is_child && (binding.is_none() || !rest.is_empty()) => self.resolve(&child, rest),
            (_, Some(bound)) if bound[0] != *first || (is_child && bound.len() > 1) => {
                self.resolve(module, &[bound, rest].concat())
            }
            _ => module.to_vec(),
        }
    }

    fn imports(&self) -> BTreeSet<(Segments, Segments)> {
        let mut imports = BTreeSet::new();
        for (name, module) in &self.0 {
            // A lone word is a variable or a field, unless a `use` binds it.
            let paths =
                module.paths.iter().filter(|path| path.len() > 1 || module.bindings.contains_key(&path[0]));
            imports.extend(paths.map(|path| (name.clone(), self.resolve(name, path))));
        }
        imports.retain(|(from, to)| from != to);
        imports
    }

    /// Circles of files, and of the folders that hold them.
    fn circles(&self) -> Vec<String> {
        let (mut files, mut siblings) = (Graph::new(), Graph::new());
        for (from, to) in self.imports() {
            if let Some(depth) = from.iter().zip(&to).position(|(ours, theirs)| ours != theirs) {
                siblings.entry(from[..=depth].to_vec()).or_default().insert(to[..=depth].to_vec());
            }
            files.entry(from).or_default().insert(to);
        }
        let circles =
            [&files, &siblings].map(|graph| graph.keys().filter_map(|start| circle_from(start, graph)));
        let circles: BTreeSet<_> = circles.into_iter().flatten().collect();
        circles.iter().map(|circle| show(circle)).collect()
    }

    /// The imports of a higher floor. A module that is on no floor counts as above them all.
    fn upward_imports(&self, floors: &[&[&str]]) -> Vec<String> {
        let floor = |module: &Segments| {
            let is_on = |floor: &&[&str]| module.first().is_some_and(|top| floor.contains(&top.as_str()));
            floors.iter().position(is_on).unwrap_or(floors.len())
        };
        let upward = self.imports().into_iter().filter(|(from, to)| floor(from) < floor(to));
        upward.map(|(from, to)| show(&[from, to])).collect()
    }
}

impl Module {
    fn bind(&mut self, tree: &UseTree, prefix: &[String], is_import: bool) {
        let (name, path) = match tree {
            UseTree::Path(path) => return self.bind(&path.tree, &joined(prefix, &path.ident), is_import),
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.bind(tree, prefix, is_import));
            }
            // What a glob re-exports cannot be followed, so it counts as an import.
            UseTree::Glob(_) => return self.paths.push(joined(prefix, "*")),
            UseTree::Name(name) if name.ident == "self" => {
                (prefix[prefix.len() - 1].clone(), prefix.to_vec())
            }
            UseTree::Name(name) => (name.ident.to_string(), joined(prefix, &name.ident)),
            UseTree::Rename(rename) => (rename.rename.to_string(), joined(prefix, &rename.ident)),
        };
        if is_import {
            self.paths.push(path.clone());
        }
        self.bindings.insert(name, path);
    }

    /// Goes by tokens, so that it sees into macros such as `view!`.
    fn scan(&mut self, tokens: TokenStream) {
        let mut punctuation = String::new();
        let mut follows_word = false;
        for token in tokens {
            match &token {
                TokenTree::Punct(mark) => {
                    punctuation.push(mark.as_char());
                    continue;
                }
                TokenTree::Ident(word) => match (punctuation.as_str(), self.paths.last_mut()) {
                    ("::", Some(path)) if follows_word => path.push(word.to_string()),
                    (".", _) => {}
                    _ => self.paths.push(vec![word.to_string()]),
                },
                // `pub(in path)` imports nothing.
                TokenTree::Group(group) if group.stream().to_string().starts_with("in ") => {}
                TokenTree::Group(group) => self.scan(group.stream()),
                TokenTree::Literal(_) => {}
            }
            follows_word = matches!(token, TokenTree::Ident(_)) && punctuation != ".";
            punctuation.clear();
        }
    }
}

/// The shortest way back to `start` that passes only modules that sort after it, so that each circle has one start.
fn circle_from(start: &Segments, graph: &Graph) -> Option<Vec<Segments>> {
    let mut ways = VecDeque::from([vec![start.clone()]]);
    let mut seen = BTreeSet::new();
    while let Some(way) = ways.pop_front() {
        for next in graph.get(way.last()?).into_iter().flatten() {
            let longer = [way.as_slice(), std::slice::from_ref(next)].concat();
            if next == start {
                return Some(longer);
            }
            if next > start && seen.insert(next) {
                ways.push_back(longer);
            }
        }
    }
    None
}

fn items_in(file: &Path) -> Vec<Item> {
    let source = fs::read_to_string(file).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    syn::parse_file(&source).unwrap_or_else(|error| panic!("{}: {error}", file.display())).items
}

fn joined(path: &[String], last: impl ToString) -> Segments {
    [path, &[last.to_string()]].concat()
}

fn show(way: &[Segments]) -> String {
    let name = |module: &Segments| if module.is_empty() { "crate".to_owned() } else { module.join("::") };
    way.iter().map(name).collect::<Vec<_>>().join(" -> ")
}
