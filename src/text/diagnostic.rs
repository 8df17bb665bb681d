//! A diagnostic says what is wrong with a text, and where.

use std::ops::Range;

#[cfg(not(target_family = "wasm"))]
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// The span is in bytes, and lies within one line.
    pub span: Range<usize>,
    /// Lines count from one.
    pub line: usize,
    /// Columns count characters, from one.
    pub column: usize,
    pub message: String,
    /// A suggestion, such as "did you mean `%sum`?".
    pub help: Option<String>,
}

impl Diagnostic {
    /// Creates a diagnostic. If `span` covers several lines, only the first is marked.
    pub fn new(source: &str, span: Range<usize>, message: impl Into<String>) -> Self {
        let start = source.floor_char_boundary(span.start);
        let marked = &source[start..source.ceil_char_boundary(span.end).max(start)];
        let before = &source[..start];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Self {
            span: start..start + marked.find(['\r', '\n']).unwrap_or(marked.len()),
            line: before.matches('\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
            message: message.into(),
            help: None,
        }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Suggests the nearest of `known`, if one is near `word`.
    pub fn suggesting<'a>(self, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(word, known) {
            Some(name) => self.with_help(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    /// Renders the message above the source line that it is about, as a compiler does.
    #[cfg(not(target_family = "wasm"))]
    pub fn render(&self, source: &str, path: &str) -> String {
        let mark = AnnotationKind::Primary.span(self.span.clone()).label(self.help.as_deref());
        let snippet = Snippet::source(source).path(path).annotation(mark);
        Renderer::plain().render(&[Level::ERROR.primary_title(&self.message).element(snippet)])
    }
}

/// Returns the name in `known` that `word` is most likely a misspelling of. A tie goes to the longest name,
/// since it has the most in common with `word`.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    /// Comparing takes quadratic time, and nobody types longer names.
    const MAX_LENGTH: usize = 200;
    let tolerance = word.len().div_ceil(3).min(4);
    let lowercase = word.to_lowercase();
    known
        .into_iter()
        .filter(|&name| {
            name != word && name.len() <= MAX_LENGTH && name.len().abs_diff(word.len()) <= tolerance
        })
        .map(|name| (strsim::osa_distance(&lowercase, &name.to_lowercase()), name))
        .filter(|&(distance, _)| distance <= tolerance && distance < word.len())
        .min_by_key(|&(distance, name)| (distance, std::cmp::Reverse(name.len()), name))
        .map(|(_, name)| name)
}
