//! Lesson files: IR whose opening comment says what to do with it.
//!
//! ```text
//! ; title: Unswitch a loop on a flag
//! ; topic: Loop unswitching
//! ; pipeline: simple-loop-unswitch<nontrivial>
//! ; watch: The test of %flag leaves the loop.
//! ;   An indented line continues the one above.
//! ```
//!
//! The header ends at the first line that is not a comment. Unknown keys are ignored, so that a file
//! written for a later version still opens.

use super::{Lesson, parse_stages};

impl Lesson {
    pub fn read(file: &str) -> Result<Self, String> {
        let mut source = file.trim_start_matches('\u{feff}');
        let mut fields: Vec<(&str, String)> = Vec::new();
        while let Some(comment) = source.strip_prefix(';') {
            let (line, rest) = comment.split_once('\n').unwrap_or((comment, ""));
            match fields.last_mut() {
                Some((_, value)) if line.starts_with("  ") => value.extend([" ", line.trim()]),
                _ => {
                    let (key, value) = line.split_once(':').unwrap_or_default();
                    fields.push((key.trim(), value.into()));
                }
            }
            source = rest;
        }
        let field = |key: &str| fields.iter().find(|(other, _)| *other == key).map(|(_, value)| value.trim());
        let required =
            |key| field(key).ok_or_else(|| format!("a lesson's opening comment needs a line `; {key}: …`"));
        Ok(Self {
            title: required("title")?.into(),
            topic: field("topic").unwrap_or("More").into(),
            stages: parse_stages(required("pipeline")?)?,
            watch: field("watch").unwrap_or_default().into(),
            source: source.trim_start_matches(['\r', '\n']).into(),
        })
    }
}
