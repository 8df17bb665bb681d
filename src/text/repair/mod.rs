//! Mends IR as people really paste it: out of a chat, a slide, a log or the middle of a module.
//!
//! Every line keeps its place and its length, and whatever is added goes after the last one. So a position in
//! the mended text is that position in the user's.

mod characters;
mod dumps;
mod encoding;
mod foreign;
mod missing;
mod tokens;
mod wrapping;

pub use dumps::{Dumps, choosing_dump};
pub use encoding::decode;
pub use foreign::advice_for_other_language;

pub struct Repair {
    pub text: String,
    /// What was done, in sentences. None if the text is unchanged.
    pub notes: Vec<String>,
    pub dumps: Option<Dumps>,
}

/// For text that is no valid IR as it stands.
pub fn repair(source: &str) -> Repair {
    let mut repair = Repair { text: source.to_owned(), notes: Vec::new(), dumps: None };
    characters::normalize(&mut repair);
    wrapping::unwrap(&mut repair);
    dumps::keep_one(&mut repair, source);
    wrapping::drop_surroundings(&mut repair);
    missing::drop_metadata(&mut repair);
    missing::declare(&mut repair);
    repair
}

impl Repair {
    /// `change` gets each line's number from zero and its text, and may return a shorter text for it.
    /// If any line changes, `note` is noted.
    fn edit_lines(&mut self, note: &str, mut change: impl FnMut(usize, &str) -> Option<String>) {
        let mut edited = String::with_capacity(self.text.len());
        for (number, whole) in self.text.split_inclusive(['\n', '\r']).enumerate() {
            let line = whole.trim_end_matches(['\n', '\r']);
            let new = change(number, line);
            let new = new.as_deref().unwrap_or(line);
            edited.extend([new, &" ".repeat(line.len() - new.len()), &whole[line.len()..]]);
        }
        if edited != self.text {
            self.text = edited;
            self.notes.push(note.to_owned());
        }
    }

    /// As [`Self::edit_lines`] counts them.
    fn lines(&self) -> impl Iterator<Item = &str> + Clone {
        self.text.split_inclusive(['\n', '\r']).map(|line| line.trim_end_matches(['\n', '\r']))
    }
}
