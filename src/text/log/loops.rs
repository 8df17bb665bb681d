//! Puts the blocks that a loop pass has printed back into their function.
//!
//! The dump has the loop, its preheader and its exits. If the pass has changed anything else, the parts do not fit
//! together, which shows in the names, the numbers or the comments that list each block's predecessors.

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};

use super::dump::references;

/// The text of each block, by its label. An entry block without a name has an empty label.
type Blocks<'a> = IndexMap<&'a str, String>;

fn label_of(line: &str) -> Option<&str> {
    let code = line.split(" ; ").next()?.trim_end();
    code.strip_suffix(':')
        .filter(|label| !label.starts_with(';') && (!label.contains(' ') || label.starts_with('"')))
}

fn blocks_of(text: &str) -> Blocks<'_> {
    let mut blocks = Blocks::new();
    let mut label = "";
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with(';')) {
        match label_of(line) {
            // An exit is printed once for each edge that leads to it.
            Some(own) => {
                label = own;
                blocks.insert(label, format!("{line}\n"));
            }
            None if line.starts_with("  ") => blocks.entry(label).or_default().extend([line, "\n"]),
            None => break,
        }
    }
    blocks
}

fn successors(block: &str) -> impl Iterator<Item = &str> {
    references(block, b"%")
        .filter(|name| block[..name.start].ends_with("label "))
        .map(|name| &block[name][1..])
}

/// Returns `function` with the blocks of `printed`, unless they do not fit. `is_type` knows the names of types.
pub(super) fn with_loop(function: &str, printed: &str, is_type: impl Fn(&str) -> bool) -> Option<String> {
    let (header, body) = function.split_once('\n')?;
    let mut blocks = blocks_of(body);
    let mut place = blocks.len();
    for (label, text) in blocks_of(printed) {
        match blocks.get_index_of(label) {
            Some(index) => (blocks[index], place) = (text, index + 1),
            None => {
                blocks.shift_insert(place, label, text);
                place += 1;
            }
        }
    }
    let mut reached = IndexSet::from([blocks.first()?.0.to_string()]);
    let mut done = 0;
    while let Some(label) = reached.get_index(done) {
        reached.extend(successors(blocks.get(label.as_str())?).map(String::from));
        done += 1;
    }
    blocks.retain(|label, _| reached.contains(*label));
    let fits = predecessors_agree(&blocks) && names_agree(header, &blocks, is_type);
    fits.then(|| format!("{header}\n{}}}", Vec::from_iter(blocks.into_values()).join("\n")))
}

fn predecessors_agree(blocks: &Blocks) -> bool {
    let mut found = BTreeSet::new();
    let mut listed = BTreeSet::new();
    for (&label, text) in blocks {
        found.extend(successors(text).map(|to| (label, to)));
        let comment =
            text.lines().next().and_then(|line| line.split_once("; preds = ")).map_or("", |it| it.1);
        for from in references(comment, b"%").map(|name| &comment[name][1..]) {
            // Only an entry block without a name has a number and no label.
            let is_entry = !blocks.contains_key(from) && blocks.contains_key("");
            listed.insert((if is_entry { "" } else { from }, label));
        }
    }
    found == listed
}

/// Tells whether each name is defined once, and the numbers count up without a gap.
fn names_agree(header: &str, blocks: &Blocks, is_type: impl Fn(&str) -> bool) -> bool {
    let names = |text| references(text, b"%").map(move |name| &text[name]).filter(|name| !is_type(name));
    let mut defined: Vec<String> = names(header).map(|name: &str| name[1..].to_owned()).collect();
    for (&label, text) in blocks {
        let count = || defined.iter().filter(|name| name.parse::<u32>().is_ok()).count();
        defined.push(if label.is_empty() { count().to_string() } else { label.into() });
        defined.extend(
            text.lines().filter_map(|line| Some(line.strip_prefix("  %")?.split_once(" = ")?.0.to_owned())),
        );
    }
    let numbers = defined.iter().filter_map(|name| name.parse::<u32>().ok());
    let known: IndexSet<&str> = defined.iter().map(String::as_str).collect();
    known.len() == defined.len()
        && numbers.zip(0..).all(|(number, expected)| number == expected)
        && blocks.values().flat_map(|text| names(text)).all(|name| known.contains(&name[1..]))
}
