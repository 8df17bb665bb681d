//! Finds which file of `www/` imports which other, for `tests/architecture.rs`.
//!
//! `import type` is left out, since it is erased before the page runs and so has no bearing on the order in which
//! the files are loaded.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::imports::Import;

/// `project` is the folder that holds `www/`. Each path in the result starts with `www`.
pub fn find_page_imports(project: &Path) -> BTreeSet<Import> {
    let mut imports = BTreeSet::new();
    let mut worklist = vec![vec!["www".to_owned()]];
    while let Some(path) = worklist.pop() {
        let file = project.join(path.join("/"));
        if file.is_dir() {
            for entry in fs::read_dir(&file).unwrap() {
                let name = entry.unwrap().file_name().into_string().unwrap();
                worklist.push([&path[..], &[name]].concat());
            }
        } else if file.extension().is_some_and(|extension| extension == "ts" || extension == "tsx") {
            for target in relative_imports(&fs::read_to_string(&file).unwrap()) {
                imports.insert(Import {
                    from: path.clone(),
                    to: resolve(&path, target),
                    name: target.to_owned(),
                });
            }
        }
    }
    imports
}

/// Prettier starts each import on a line of its own, and puts its path in double quotes.
fn relative_imports(source: &str) -> Vec<&str> {
    let mut targets = Vec::new();
    let mut is_in_import = false;
    for line in source.lines() {
        is_in_import |= line.starts_with("import ") && !line.starts_with("import type ");
        if is_in_import && let Some(target) = line.split('"').nth(1) {
            is_in_import = false;
            if target.starts_with('.') {
                targets.push(target);
            }
        }
    }
    targets
}

fn resolve(importer: &[String], target: &str) -> Vec<String> {
    let mut path = importer[..importer.len() - 1].to_vec();
    for segment in target.split('/') {
        match segment {
            "." => {}
            ".." => _ = path.pop(),
            name => path.push(name.to_owned()),
        }
    }
    path
}
