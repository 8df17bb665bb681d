//! Picking functions out of printed IR, and comparing their code.

use std::collections::{BTreeMap, HashMap};

/// The text of each function that `module` defines, on one line. Attribute groups and the tuples that
/// it mentions are spelt out, so that their numbers do not matter.
pub fn functions(module: &str) -> BTreeMap<String, String> {
    code_of(module).into_iter().map(|(name, lines)| (name, lines.join(" "))).collect()
}

/// For each function, its lines without local names and in no order. It is equal for two functions that
/// differ only in names and in the order of blocks, phis and phi entries.
pub fn fingerprints(module: &str) -> BTreeMap<String, Vec<String>> {
    let blur = |line: &String| {
        let blur_word = |word: &str| {
            if word.starts_with('%') || word.ends_with(':') { "%".into() } else { word.replace(',', "") }
        };
        let mut words: Vec<String> = line.split([' ', '(', ')']).map(blur_word).collect();
        if line.contains(" = phi ") {
            words.sort();
        }
        words.join(" ")
    };
    let fingerprint = |lines: Vec<String>| {
        let mut lines: Vec<String> = lines.iter().map(blur).collect();
        lines.sort();
        lines
    };
    code_of(module).into_iter().map(|(name, lines)| (name, fingerprint(lines))).collect()
}

fn code_of(module: &str) -> BTreeMap<String, Vec<String>> {
    let definitions: HashMap<&str, &str> = module
        .lines()
        .filter_map(|line| line.trim_start_matches("attributes ").split_once(" = "))
        .filter(|(name, _)| name.starts_with(['!', '#']))
        .collect();
    let mut found = BTreeMap::new();
    let mut lines = module.lines();
    while let Some(header) = lines.find(|line| line.starts_with("define ")) {
        let body = lines.by_ref().take_while(|&line| line != "}");
        let code = [header]
            .into_iter()
            .chain(body)
            .map(|line| line.split(';').next().unwrap().trim())
            .filter(|line| !line.is_empty());
        found.insert(name_defined_by(header), code.map(|line| spell_out(line, &definitions, 2)).collect());
    }
    found
}

pub fn name_defined_by(header: &str) -> String {
    header.split_once('@').unwrap().1.split('(').next().unwrap().to_owned()
}

fn spell_out(text: &str, definitions: &HashMap<&str, &str>, depth: u32) -> String {
    let spell = |piece: &str| {
        let word = piece.trim_end_matches([' ', ',', '{', '}', ')']);
        match definitions.get(word) {
            Some(content) if depth > 0 && !content.contains("!DI") => {
                spell_out(content, definitions, depth - 1) + &piece[word.len()..]
            }
            Some(_) => format!("!{}", &piece[word.len()..]),
            None => piece.to_owned(),
        }
    };
    text.split_inclusive([' ', '{']).map(spell).collect()
}
