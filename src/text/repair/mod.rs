//! Repairs IR as people really paste it: out of a chat, a slide, a log or the middle of a module.
//!
//! Every edit is recorded in [`Origins`], so that an error can point into the user's own text.

mod characters;
mod demangled;
mod dumps;
mod encoding;
mod hidden_metadata;
mod missing;
mod origins;
mod other_languages;
mod quoted;
mod tokens;
mod transcript;
mod typos;
mod wrapping;

use std::ops::Range;

#[cfg(not(target_family = "wasm"))]
pub use dumps::choosing_dump;
pub use encoding::decode;
use origins::{Origins, Replacement};
pub use other_languages::{advice_for_other_language, is_c};
pub use quoted::is_one_escaped_line;

pub struct Repair {
    pub text: String,
    /// Each of these sentences says what was repaired. There are none if the text is unchanged.
    pub notes: Vec<String>,
    /// The titles of the dumps, such as "After SROAPass on main", if the text holds several.
    pub dumps: Vec<String>,
    pub origins: Origins,
}

/// A range of the text, and what is to stand there.
type Edit = (Range<usize>, String);

/// Repairs a text that is not valid IR as it stands.
pub fn repair(source: &str) -> Repair {
    let mut repair = unwrap(source);
    dumps::keep_one(&mut repair, source);
    wrapping::drop_surroundings(&mut repair);
    let is_transcript = transcript::keep_ir(&mut repair);
    demangled::quote_names(&mut repair);
    if is_transcript {
        transcript::resolve_duplicates(&mut repair);
    }
    hidden_metadata::drop_references(&mut repair);
    missing::declare(&mut repair);
    repair
}

/// Undoes what a chat, a mail or a string literal has done to a text.
pub fn unwrapped(source: &str) -> String {
    unwrap(source).text
}

fn unwrap(source: &str) -> Repair {
    let mut repair =
        Repair { text: source.to_owned(), notes: Vec::new(), dumps: Vec::new(), origins: Origins::default() };
    quoted::unquote(&mut repair);
    characters::normalize(&mut repair);
    wrapping::unwrap(&mut repair);
    repair
}

impl Repair {
    /// Applies `edits`, which must be in the order of the text and must not overlap. If there are any, `note`
    /// is added to the notes.
    fn apply(&mut self, note: &str, edits: Vec<Edit>) {
        if edits.is_empty() {
            return;
        }
        let mut edited = String::with_capacity(self.text.len());
        let mut replacements = Vec::with_capacity(edits.len());
        let mut copied = 0;
        for (old, new_text) in edits {
            edited += &self.text[copied..old.start];
            let new = edited.len()..edited.len() + new_text.len();
            edited += &new_text;
            copied = old.end;
            replacements.push(Replacement { old, new });
        }
        self.text = edited + &self.text[copied..];
        self.origins.add_round(replacements);
        self.notes.push(note.to_owned());
    }

    /// Edits the text line by line. `change` gets each line's number from zero and its text, and returns
    /// edits with ranges in that line.
    fn edit_lines<Edits: IntoIterator<Item = Edit>>(
        &mut self,
        note: &str,
        mut change: impl FnMut(usize, &str) -> Edits,
    ) {
        let mut edits = Vec::new();
        let mut start = 0;
        for (number, line) in self.lines().enumerate() {
            for (range, text) in change(number, line) {
                edits.push((start + range.start..start + range.end, text));
            }
            start += line.len() + 1;
        }
        self.apply(note, edits);
    }

    /// Empties the lines that `is_unwanted` picks by their number from zero and their text.
    fn drop_lines(&mut self, note: &str, is_unwanted: impl Fn(usize, &str) -> bool) {
        self.edit_lines(note, |number, line| {
            (!line.trim().is_empty() && is_unwanted(number, line)).then(|| removal(0..line.len()))
        });
    }

    /// Returns the lines as [`Self::edit_lines`] counts them, where exactly one character ends each.
    fn lines(&self) -> impl Iterator<Item = &str> + Clone {
        self.text.split(['\n', '\r'])
    }
}

fn removal(range: Range<usize>) -> Edit {
    (range, String::new())
}

fn insertion(at: usize, text: &str) -> Edit {
    (at..at, text.into())
}
