//! Holds the crate to the code map of `docs/architecture.md`.
//!
//! There are two rules. A top folder of `src/` imports only from those above it in the map, and the modules
//! within one folder do not import each other in a circle. A name that a `mod.rs` re-exports counts as an
//! import of the file that defines it. Code under `#[cfg(test)]` is exempt. The second rule holds for `www/`
//! too.

#![cfg(not(target_family = "wasm"))]

#[path = "common/imports.rs"]
mod imports;
#[path = "common/page_imports.rs"]
mod page_imports;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;

use imports::{Import, find_imports};
use page_imports::find_page_imports;

/// The top modules, in the order of the code map.
const ORDER: &[&str] = &[
    "ir",
    "text",
    "analysis",
    "verify",
    "trace",
    "edit",
    "pass",
    "passes",
    "pipeline",
    "replay",
    "interp",
    "scene",
    "link",
    "playground",
    "web",
    "cli",
    "fuzzing",
];

/// These imports close a circle that lies in the nature of the thing. Each is a folder, the child that imports, and
/// the child that it imports.
///
/// A program stores the library functions that it calls. The machine runs the program, and so runs those. A library
/// function in turn reads its call from the program and works on the machine, as `qsort` does when it calls back.
const MUTUALLY_RECURSIVE: &[(&str, &str, &str)] =
    &[("interp", "libc", "machine"), ("interp", "libc", "program")];

static IMPORTS_OF_THE_CRATE: LazyLock<BTreeSet<Import>> = LazyLock::new(|| {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    find_imports(&|file| std::fs::read_to_string(source.join(file)).ok())
});

#[test]
fn a_folder_imports_only_from_those_above_it() {
    let violations = imports_against_order(&IMPORTS_OF_THE_CRATE, ORDER);
    assert!(violations.is_empty(), "\n{}", violations.join("\n"));
}

#[test]
fn siblings_do_not_import_each_other_in_a_circle() {
    assert_no_circles(&IMPORTS_OF_THE_CRATE);
}

fn assert_no_circles(imports: &BTreeSet<Import>) {
    let circles = circles_by_folder(imports);
    let mut report = String::new();
    for (folder, imports) in &circles {
        report += &format!("\nThese imports form circles in {folder}:\n  {}", imports.join("\n  "));
    }
    assert!(circles.is_empty(), "{report}");
}

#[test]
fn the_files_of_the_page_do_not_import_each_other_in_a_circle() {
    let imports = find_page_imports(Path::new(env!("CARGO_MANIFEST_DIR")));
    assert!(
        imports.iter().any(|import| import.to.join("/").starts_with("www/state/")),
        "no import of the page's state was found"
    );
    assert_no_circles(&imports);
}

#[test]
fn an_import_against_the_order_is_found() {
    let imports = imports_of_files(&[
        ("lib.rs", "mod low; mod high; mod stray;"),
        ("low.rs", "pub fn f() { println!(\"{}\", crate::high::g()); } #[cfg(test)] use crate::high::h;"),
        ("high.rs", "pub fn g() { crate::low::f() } pub fn h() {}"),
        ("stray.rs", "use crate::low::f;"),
    ]);
    assert_eq!(
        imports_against_order(&imports, &["low", "high"]),
        ["low uses high::g, which is below it in the code map", "stray is not in the code map"]
    );
}

#[test]
fn a_circle_is_found_through_re_exports_globs_and_subfolders() {
    let imports = imports_of_files(&[
        ("lib.rs", "mod top;"),
        ("top/mod.rs", "mod a; mod b; mod c; mod outside; pub use a::*; pub use b::B;"),
        ("top/a.rs", "use crate::top::B; pub struct A(B);"),
        ("top/b.rs", "pub struct B(super::c::C);"),
        ("top/c/mod.rs", "mod inner; pub struct C;"),
        ("top/c/inner.rs", "use crate::top::*; fn f(_: A) {}"),
        ("top/outside.rs", "use super::A;"),
    ]);
    let circles = circles_by_folder(&imports);
    assert_eq!(Vec::from_iter(circles.keys()), ["top"]);
    assert_eq!(circles["top"], ["a -> b (B)", "b -> c (C)", "c -> a (A)"]);
}

fn imports_of_files(files: &[(&str, &str)]) -> BTreeSet<Import> {
    find_imports(&|file| files.iter().find(|(name, _)| *name == file).map(|(_, text)| text.to_string()))
}

fn imports_against_order(imports: &BTreeSet<Import>, order: &[&str]) -> Vec<String> {
    let rank = |top: &str| order.iter().position(|&listed| listed == top);
    let mut violations = Vec::new();
    for Import { from, to, name } in imports {
        let (Some(user), Some(used)) = (from.first(), to.first()) else { continue };
        if rank(user).is_none() {
            violations.push(format!("{user} is not in the code map"));
        } else if rank(used) > rank(user) {
            let item = format!("{}::{name}", to.join("::"));
            violations.push(format!("{} uses {item}, which is below it in the code map", from.join("::")));
        }
    }
    violations.dedup();
    violations
}

/// For each pair of siblings, the names that the first imports from the second.
type SiblingGraph<'a> = BTreeMap<(&'a str, &'a str), BTreeSet<&'a str>>;

/// For each folder that has circles, describes the imports between its children that lie on one.
fn circles_by_folder(imports: &BTreeSet<Import>) -> BTreeMap<String, Vec<String>> {
    let mut graphs: BTreeMap<String, SiblingGraph> = BTreeMap::new();
    for Import { from, to, name } in imports {
        let depth = from.iter().zip(to).take_while(|(a, b)| a == b).count();
        // An import between a module and its own descendant is not one between siblings.
        if let (Some(user), Some(used)) = (from.get(depth), to.get(depth)) {
            let folder = from[..depth].join("/");
            if !MUTUALLY_RECURSIVE.contains(&(&folder, user, used)) {
                graphs.entry(folder).or_default().entry((user, used)).or_default().insert(name);
            }
        }
    }
    let mut circles: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (folder, graph) in &graphs {
        for (&(user, used), names) in graph {
            if reaches(graph, used, user) {
                let names = Vec::from_iter(names.iter().copied()).join(", ");
                circles.entry(folder.clone()).or_default().push(format!("{user} -> {used} ({names})"));
            }
        }
    }
    circles
}

fn reaches(graph: &SiblingGraph, start: &str, goal: &str) -> bool {
    let mut seen = BTreeSet::from([start]);
    let mut worklist = vec![start];
    while let Some(current) = worklist.pop() {
        for &(user, used) in graph.keys() {
            if user == current && seen.insert(used) {
                worklist.push(used);
            }
        }
    }
    seen.contains(goal)
}
