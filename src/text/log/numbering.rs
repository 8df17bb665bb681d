//! Gives attribute groups and nodes of metadata numbers that hold for all dumps of a log.
//!
//! A node is known by its text and by the nodes that it names. A `distinct` one may be part of a cycle and change what
//! it lists, so it is known only by its text, its scope and its place among its likes.

use rustc_hash::{FxHashMap, FxHashSet};

use super::dump::renumbered;

/// Nodes that differ only deeper down than this are taken for one.
const MAX_DEPTH: usize = 64;

#[derive(Default)]
pub(super) struct Numbering {
    names: FxHashMap<String, String>,
    /// The lines that define all that has been numbered.
    pub definitions: String,
}

/// Translates the numbers of one dump.
pub(super) struct Translation<'a> {
    numbering: &'a mut Numbering,
    in_dump: &'a FxHashMap<&'a str, &'a str>,
    known: FxHashMap<&'a str, String>,
    in_progress: FxHashSet<&'a str>,
    likes: FxHashMap<String, usize>,
    /// These have got a number, and not yet a definition.
    undefined: Vec<(String, &'a str)>,
    /// Something was named that the dump does not define, so the dump is cut off.
    pub has_gaps: bool,
}

impl<'a> Translation<'a> {
    pub fn new(numbering: &'a mut Numbering, in_dump: &'a FxHashMap<&'a str, &'a str>) -> Self {
        let (known, in_progress, likes, undefined) = Default::default();
        Self { numbering, in_dump, known, in_progress, likes, undefined, has_gaps: false }
    }

    pub fn translate(&mut self, text: &str) -> String {
        let translated = renumbered(text, |name, _| self.stable_name(name));
        while let Some((name, definition)) = self.undefined.pop() {
            let definition = renumbered(definition, |name, _| self.stable_name(name));
            let start = if name.starts_with('#') { "attributes " } else { "" };
            self.numbering.definitions += &format!("{start}{name} = {definition}\n");
        }
        translated
    }

    fn stable_name(&mut self, name: &str) -> String {
        let Some((&name, &definition)) = self.in_dump.get_key_value(name) else {
            self.has_gaps = true;
            return String::new();
        };
        if let Some(known) = self.known.get(name) {
            return known.clone();
        }
        let is_distinct = definition.starts_with("distinct ");
        self.in_progress.insert(name);
        let mut key = renumbered(definition, |child, before| {
            let is_telling = !is_distinct
                || definition.starts_with("distinct !{")
                || before.ends_with("scope: ")
                || before.ends_with("inlinedAt: ");
            let can_follow = !self.in_progress.contains(child) && self.in_progress.len() < MAX_DEPTH;
            if is_telling && can_follow { self.stable_name(child) } else { String::new() }
        });
        self.in_progress.remove(name);
        if is_distinct {
            let likes = self.likes.entry(key.clone()).or_default();
            *likes += 1;
            key += &likes.to_string();
        }
        let count = self.numbering.names.len();
        let stable = self.numbering.names.entry(key).or_insert_with(|| {
            let stable = format!("{}{count}", &name[..1]);
            self.undefined.push((stable.clone(), definition));
            stable
        });
        self.known.insert(name, stable.clone());
        stable.clone()
    }
}
