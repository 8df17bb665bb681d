//! The opening comment of a lesson or a task, as keys and values.

use std::ops::Range;

/// Lines that start with this are the C that the IR was compiled from.
pub const C_MARK: &str = ";|";

pub struct Header<'a> {
    pub fields: Vec<Field<'a>>,
    /// All that follows the header.
    pub rest: &'a str,
}

pub struct Field<'a> {
    pub key: &'a str,
    pub value: String,
    /// Its lines in the file, in bytes.
    pub span: Range<usize>,
}

impl<'a> Header<'a> {
    /// The header ends at the C, or at the first line that is not a comment.
    pub fn of(file: &'a str) -> Self {
        let mut rest = file.trim_start_matches(['\u{feff}', ' ', '\r', '\n']);
        let mut fields: Vec<Field> = Vec::new();
        while let Some(comment) = rest.strip_prefix(';').filter(|_| !rest.starts_with(C_MARK)) {
            let start = file.len() - rest.len();
            let line;
            (line, rest) = comment.split_once('\n').unwrap_or((comment, ""));
            let end = file.len() - rest.len();
            match fields.last_mut() {
                Some(field) if line.starts_with("  ") => {
                    field.value.extend([" ", line.trim()]);
                    field.span.end = end;
                }
                _ => {
                    let (key, value) = line.split_once(':').unwrap_or_default();
                    fields.push(Field { key: key.trim(), value: value.trim().into(), span: start..end });
                }
            }
        }
        Self { fields, rest }
    }

    pub fn all(&self, key: &str) -> impl Iterator<Item = &Field<'a>> {
        self.fields.iter().filter(move |field| field.key.eq_ignore_ascii_case(key))
    }

    pub fn field(&self, key: &'static str) -> Option<&str> {
        self.all(key).next().map(|field| field.value.trim())
    }
}
