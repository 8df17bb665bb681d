//! Lesson files: IR whose opening comment says what to do with it.
//!
//! ```text
//! ; title: Unswitch a loop on a flag
//! ; topic: Loop unswitching
//! ; keywords: loop-invariant branch
//! ; pipeline: simple-loop-unswitch<nontrivial>
//! ; watch: The test of %flag leaves the loop.
//! ;   An indented line continues the one above.
//! ; try: Turn nontrivial off.
//! ; note unswitch.clone-loop: Ask which blocks the copy will lose.
//!
//! ;| void count(int n, int loud) {
//! ;|   …
//! ```
//!
//! Lines that start with `;|` are the C that the IR was compiled from.
//! The header ends at the first of those, or at the first line that is not a comment. Unknown keys are ignored, so that a file
//! written for a later version still opens.

use super::header::{C_MARK, Field, Header};
use super::{Lesson, to_stages};
use crate::pipeline::Pipeline;

/// A file's two texts.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LessonFile {
    /// The header and the IR.
    pub source: String,
    pub c: Option<String>,
}

impl LessonFile {
    /// Takes the C out of `file`. It stands in one piece, at the start or right after the header.
    pub fn split(file: &str) -> Self {
        let body = Header::of(file).rest.trim_start_matches(['\r', '\n']);
        let mut rest = body;
        let mut c = String::new();
        while let Some(marked) = rest.strip_prefix(C_MARK) {
            let line;
            (line, rest) = marked.split_once('\n').unwrap_or((marked, ""));
            c.extend([line.strip_prefix(' ').unwrap_or(line).trim_end_matches('\r'), "\n"]);
        }
        if c.is_empty() {
            return Self { source: file.into(), c: None };
        }
        let header = &file[..file.len() - body.len()];
        Self { source: [header, rest.trim_start_matches(['\r', '\n'])].concat(), c: Some(c) }
    }

    /// Undoes [`Self::split`].
    pub fn join(&self) -> String {
        let header = header_of(&self.source);
        let marked = |line: &str| format!("{C_MARK}{}{line}\n", if line.is_empty() { "" } else { " " });
        let c: String = self.c.iter().flat_map(|c| c.lines()).map(marked).collect();
        [header, &c, if c.is_empty() { "" } else { "\n" }, &self.source[header.len()..]].concat()
    }
}

/// Gives the lesson's header that `file` opens with, with the blank lines after it. An ordinary comment is none.
pub fn header_of(file: &str) -> &str {
    let body = Header::of(file).rest.trim_start_matches(['\r', '\n']);
    if matches!(Lesson::read(file), Ok(None)) { "" } else { &file[..file.len() - body.len()] }
}

/// Gives the text of each `note PLACE`, after its place.
fn notes_of(header: &Header) -> Vec<[String; 2]> {
    let note = |field: &Field| {
        let (word, place) = field.key.split_once(char::is_whitespace)?;
        word.eq_ignore_ascii_case("note").then(|| [place.trim().to_lowercase(), field.value.clone()])
    };
    header.fields.iter().filter_map(note).collect()
}

impl Lesson {
    /// `None` if the opening comment has none of a lesson's keys, and so is only a comment.
    pub fn read(file: &str) -> Result<Option<Self>, String> {
        let header = Header::of(file);
        let notes = notes_of(&header);
        // "Note that" and the like start ordinary comments too.
        let names_step = |[place, _]: &[String; 2]| place.parse::<usize>().is_ok() || place.contains('.');
        let has_key =
            ["title", "pipeline", "watch", "try", "goal"].iter().any(|key| header.field(key).is_some());
        if !has_key && !notes.iter().any(names_step) {
            return Ok(None);
        }
        let is_task = header.field("goal").is_some();
        if header.field("title").is_some() && header.field("pipeline").is_none() && !is_task {
            return Err("a lesson's opening comment needs a line `; pipeline: …` beside its title".into());
        }
        let text = |key| header.field(key).unwrap_or_default().to_owned();
        let (pipeline, warnings) = Pipeline::parse_with_warnings(&text("pipeline"))
            .map_err(|error| format!("in the lesson's pipeline, {error}"))?;
        let LessonFile { source, c } = LessonFile::split(header.rest.trim_start_matches(['\r', '\n']));
        Ok(Some(Self {
            title: text("title"),
            topic: header.field("topic").unwrap_or("More").into(),
            keywords: text("keywords"),
            stages: to_stages(&pipeline),
            warnings,
            watch: text("watch"),
            exercise: text("try"),
            notes,
            source,
            c,
        }))
    }
}
