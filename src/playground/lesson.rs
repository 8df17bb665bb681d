//! Lesson files: IR whose opening comment says what to do with it.
//!
//! ```text
//! ; title: Unswitch a loop on a flag
//! ; topic: Loop unswitching
//! ; pipeline: simple-loop-unswitch<nontrivial>
//! ; watch: The test of %flag leaves the loop.
//! ;   An indented line continues the one above.
//! ; try: Turn nontrivial off.
//! ; note unswitch.clone-loop: Ask which blocks the copy will lose.
//! ```
//!
//! The header ends at the first line that is not a comment. Unknown keys are ignored, so that a file
//! written for a later version still opens.

use super::{Lesson, parse_stages};

/// The opening comment of a file, as keys and values.
pub(super) struct Header<'a> {
    pub fields: Vec<(&'a str, String)>,
    rest: &'a str,
}

impl<'a> Header<'a> {
    pub fn of(file: &'a str) -> Self {
        let mut rest = file.trim_start_matches(['\u{feff}', ' ', '\r', '\n']);
        let mut fields: Vec<(&str, String)> = Vec::new();
        while let Some(comment) = rest.strip_prefix(';') {
            let line;
            (line, rest) = comment.split_once('\n').unwrap_or((comment, ""));
            match fields.last_mut() {
                Some((_, value)) if line.starts_with("  ") => value.extend([" ", line.trim()]),
                _ => {
                    let (key, value) = line.split_once(':').unwrap_or_default();
                    fields.push((key.trim(), value.trim().into()));
                }
            }
        }
        Self { fields, rest }
    }

    pub fn field(&self, key: &str) -> Option<&str> {
        self.fields.iter().find(|(other, _)| other.eq_ignore_ascii_case(key)).map(|(_, value)| value.trim())
    }
}

impl Lesson {
    /// `None` if the file has neither a title nor a pipeline, and so does not mean to be a lesson.
    pub fn read(file: &str) -> Result<Option<Self>, String> {
        let header = Header::of(file);
        if header.field("title").or(header.field("pipeline")).is_none() {
            return Ok(None);
        }
        let required = |key| {
            header.field(key).ok_or_else(|| format!("a lesson's opening comment needs a line `; {key}: …`"))
        };
        let note =
            |(key, text): &(&str, String)| Some([key.strip_prefix("note ")?.trim().into(), text.clone()]);
        Ok(Some(Self {
            title: required("title")?.into(),
            topic: header.field("topic").unwrap_or("More").into(),
            stages: parse_stages(required("pipeline")?)
                .map_err(|error| format!("in the lesson's pipeline, {error}"))?,
            watch: header.field("watch").unwrap_or_default().into(),
            exercise: header.field("try").unwrap_or_default().into(),
            notes: header.fields.iter().filter_map(note).collect(),
            source: header.rest.trim_start_matches(['\r', '\n']).into(),
        }))
    }
}
