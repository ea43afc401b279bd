//! `crates/app` is in layers that point one way, and none of its modules form a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Item, ItemMod, ItemUse, UseTree};

/// Each layer may use only those before it.
const LAYERS: [&str; 13] = [
    "base", "input", "settings", "records", "game", "store", "menu", "session", "draw", "games",
    "devices", "run", "cli",
];
/// The layers that know no file and no display. All else that is before `run` knows no file either.
const PURE: [&str; 6] = ["input", "settings", "records", "game", "menu", "session"];
/// What a layer may not use, though that comes before it.
const STRANGERS: [(&str, &str); 5] = [
    ("devices", "games"),
    ("devices", "xclassics_rules::chomp"),
    ("devices", "xclassics_rules::tt"),
    ("games::chomp", "games::tt"),
    ("games::tt", "games::chomp"),
];

/// The words of a path, such as `input::keys`.
type Name = Vec<String>;

/// The paths that a module names, as they are written. Its tests may use anything.
#[derive(Default)]
struct Paths(Vec<Name>);

impl Paths {
    fn add_tree(&mut self, mut path: Name, tree: &UseTree) {
        let ident = match tree {
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_tree(path.clone(), tree);
                }
                return;
            }
            UseTree::Path(next) => {
                path.push(next.ident.to_string());
                return self.add_tree(path, &next.tree);
            }
            UseTree::Name(last) => Some(&last.ident),
            UseTree::Rename(last) => Some(&last.ident),
            UseTree::Glob(_) => None,
        };
        if let Some(ident) = ident {
            path.push(ident.to_string());
        }
        self.0.push(path);
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_tree(Name::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.0.push(path.segments.iter().map(|it| it.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        if !is_for_tests(item) {
            visit::visit_item_mod(self, item);
        }
    }
}

fn is_for_tests(item: &ItemMod) -> bool {
    let mut lists = item.attrs.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists.any(|list| list.path.is_ident("cfg") && list.tokens.to_string() == "test")
}

struct Modules(BTreeMap<Name, Paths>);

impl Modules {
    /// `source` gives the text of a module.
    fn read(source: impl Fn(&Name) -> String) -> Self {
        let mut modules = BTreeMap::new();
        let mut unread = vec![Name::new()];
        while let Some(name) = unread.pop() {
            let file = syn::parse_file(&source(&name)).unwrap();
            let mut paths = Paths::default();
            paths.visit_file(&file);
            for item in &file.items {
                if let Item::Mod(child) = item
                    && child.content.is_none()
                    && !is_for_tests(child)
                {
                    unread.push([&name[..], &[child.ident.to_string()]].concat());
                }
            }
            modules.insert(name, paths);
        }
        Self(modules)
    }

    /// The module that a path leads to, through any `use` that hands the name on. For another
    /// crate it is the path itself.
    fn resolve(&self, from: &Name, path: &[String]) -> Name {
        let mut module = from.clone();
        for (index, word) in path.iter().enumerate() {
            let child = [&module[..], std::slice::from_ref(word)].concat();
            if word == "crate" {
                module.clear();
            } else if word == "super" {
                module.pop();
            } else if word == "self" {
                continue;
            } else if self.0.contains_key(&child) {
                module = child;
            } else if index == 0 {
                return path.to_vec();
            } else {
                let handed_on = self.0[&module].0.iter().find(|path| path.last() == Some(word));
                return match handed_on {
                    Some(path) if module != *from => self.resolve(&module, path),
                    _ => module,
                };
            }
        }
        module
    }

    fn faults(&self) -> BTreeSet<String> {
        let mut faults = BTreeSet::new();
        // A module counts as one with all that is in it, so only neighbours can form a circle.
        let mut uses: BTreeMap<Name, BTreeSet<Name>> = BTreeMap::new();
        for (user, paths) in self.0.iter().filter(|(name, _)| !name.is_empty()) {
            for used in paths.0.iter().map(|path| self.resolve(user, path)) {
                if is_forbidden(&user.join("::"), &used.join("::")) {
                    faults.insert(format!("{} uses {}", user.join("::"), used.join("::")));
                }
                if let Some(fork) = user.iter().zip(&used).position(|(one, other)| one != other) {
                    uses.entry(user[..=fork].to_vec()).or_default().insert(used[..=fork].to_vec());
                }
            }
        }
        for start in uses.keys() {
            let mut reached = BTreeSet::new();
            let mut next = vec![start];
            while let Some(module) = next.pop() {
                next.extend(
                    uses.get(module).into_iter().flatten().filter(|&it| reached.insert(it)),
                );
            }
            if reached.contains(start) {
                faults.insert(format!("{} is in a circle", start.join("::")));
            }
        }
        let strays = self.0.keys().filter(|name| name.len() == 1 && layer(&name[0]).is_none());
        faults.extend(strays.map(|name| format!("{} is in no layer", name[0])));
        faults
    }
}

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| module.split("::").next() == Some(layer))
}

fn is_forbidden(user: &str, used: &str) -> bool {
    let is_in =
        |module: &str, outer: &str| format!("{module}::").starts_with(&format!("{outer}::"));
    let is_pure = PURE.iter().any(|layer| is_in(user, layer));
    let has_files = ["store", "run", "cli"].iter().any(|layer| is_in(user, layer));
    layer(used) > layer(user)
        || is_pure && (is_in(used, "xclassics_screen") || is_in(used, "std::fs"))
        || !has_files && is_in(used, "store") && !is_in(used, "store::requests")
        || STRANGERS.iter().any(|(one, other)| is_in(user, one) && is_in(used, other))
}

#[test]
fn every_module_uses_only_earlier_layers_and_is_in_no_circle() {
    let modules = Modules::read(|name| {
        let path =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/app/src").join(name.join("/"));
        let files = [path.with_extension("rs"), path.join("mod.rs"), path.join("lib.rs")];
        files.iter().find_map(|file| fs::read_to_string(file).ok()).unwrap()
    });
    assert_eq!(modules.faults(), BTreeSet::new());
}

#[test]
fn a_later_layer_a_circle_and_a_stray_module_are_all_found() {
    let modules = Modules::read(|name| {
        let source = match name.join("::").as_str() {
            "" => "mod base; mod input; mod odd;",
            "base" => "fn f() { crate::input::g() } #[cfg(test)] mod tests { use crate::odd; }",
            "input" => "mod a; mod b; mod c; pub use a::A;",
            "input::a" => "use super::{b, c};",
            "input::b" => "use super::A;",
            "input::c" => "use xclassics_screen::Scene;",
            _ => "",
        };
        source.to_owned()
    });
    let expected = [
        "base uses input",
        "input::a is in a circle",
        "input::b is in a circle",
        "input::c uses xclassics_screen::Scene",
        "odd is in no layer",
    ];
    assert!(modules.faults().iter().eq(expected), "{:?}", modules.faults());
}
