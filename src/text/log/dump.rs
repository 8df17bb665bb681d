//! Sorts the lines of one dump, without parsing them.

use std::ops::Range;

use rustc_hash::FxHashMap;

/// A function, a declaration, a variable or an alias.
pub(super) struct Entity<'a> {
    /// As it is spelt, with its `@`.
    pub name: &'a str,
    pub text: &'a str,
    /// The comment above a function, which lists its attributes.
    pub attributes: &'a str,
}

#[derive(Default)]
pub(super) struct Dump<'a> {
    pub module_id: Option<&'a str>,
    /// The target, types, comdats and assembly.
    pub preamble: Vec<&'a str>,
    pub entities: Vec<Entity<'a>>,
    /// The attribute groups and the nodes of metadata, by their `#3` or `!5`.
    pub numbered: FxHashMap<&'a str, &'a str>,
    pub named_metadata: Vec<&'a str>,
    /// The blocks that a loop pass has printed.
    pub loop_text: Option<&'a str>,
    /// LLVM prints a pass's remarks before its banner, so these belong to the next one.
    pub remarks: Vec<&'a str>,
    pub ends_inside_function: bool,
}

const PREAMBLE: [&str; 4] = ["target ", "source_filename", "module asm", "$"];

impl<'a> Dump<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut dump = Self::default();
        let mut attributes = "";
        let mut rest = text;
        while !rest.is_empty() {
            let line = rest.lines().next().unwrap_or(rest);
            let mut length = rest.find('\n').map_or(rest.len(), |end| end + 1);
            if let Some(comment) = line.strip_prefix("; Function Attrs:") {
                attributes = comment;
            } else if let Some(id) = line.strip_prefix("; ModuleID = ") {
                // A second module is the result, which `opt -S` has written to the same stream.
                if dump.module_id.is_some() || !dump.entities.is_empty() {
                    break;
                }
                dump.module_id = Some(id);
            } else if line.starts_with("; Preheader:") || line.starts_with("; Loop:") {
                dump.loop_text.get_or_insert(rest);
            } else if line.starts_with("define ") {
                let end = memchr::memmem::find(rest.as_bytes(), b"\n}");
                dump.ends_inside_function = end.is_none();
                let Some(end) = end else { break };
                length = end + 2;
                dump.add_entity(&rest[..length], std::mem::take(&mut attributes));
            } else if line.starts_with("declare ") || line.starts_with('@') && line.contains(" = ") {
                dump.add_entity(line, std::mem::take(&mut attributes));
            } else {
                dump.add_line(line);
            }
            rest = &rest[length..];
        }
        dump
    }

    fn add_entity(&mut self, text: &'a str, attributes: &'a str) {
        if let Some(name) = references(text, b"@").next() {
            self.entities.push(Entity { name: &text[name], text, attributes });
        }
    }

    fn add_line(&mut self, line: &'a str) {
        match line.trim_start_matches("attributes ").split_once(" = ") {
            Some((name, definition)) if is_numbered(name) => _ = self.numbered.insert(name, definition),
            Some(_) if line.starts_with('!') => self.named_metadata.push(line),
            Some((_, definition)) if line.starts_with('%') && definition.starts_with("type ") => {
                self.preamble.push(line)
            }
            _ if PREAMBLE.iter().any(|start| line.starts_with(start)) => self.preamble.push(line),
            _ if line.starts_with("remark: ") || line.contains(": remark: ") => self.remarks.push(line),
            _ => {}
        }
    }

    pub fn is_module(&self) -> bool {
        self.module_id.is_some() || !self.preamble.is_empty()
    }
}

/// Tells whether `name` is such as `!5` or `#3`.
pub(super) fn is_numbered(name: &str) -> bool {
    name.strip_prefix(['!', '#']).is_some_and(|number| number.parse::<u32>().is_ok())
}

/// Finds each name that starts with one of `sigils`, outside strings and comments.
pub(super) fn references(text: &str, sigils: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let bytes = text.as_bytes();
    let past = move |from: usize, last: u8| {
        memchr::memchr(last, &bytes[from..]).map_or(bytes.len(), |at| from + at + 1)
    };
    let is_in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"-$._".contains(byte);
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let start = at;
            let byte = *bytes.get(at)?;
            at += 1;
            match byte {
                b'"' => at = past(at, b'"'),
                b';' => at = past(at, b'\n'),
                _ if sigils.contains(&byte) => {
                    let is_quoted = bytes.get(at) == Some(&b'"');
                    at = if is_quoted {
                        past(at + 1, b'"')
                    } else {
                        at + bytes[at..].iter().take_while(is_in_name).count()
                    };
                    return Some(start..at);
                }
                _ => {}
            }
        }
    })
}

/// Puts in the place of each `!5` or `#3` what `replacement` makes of it and of the text before it.
pub(super) fn renumbered(text: &str, mut replacement: impl FnMut(&str, &str) -> String) -> String {
    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    for found in references(text, b"!#").filter(|found| is_numbered(&text[found.clone()])) {
        result += &text[copied..found.start];
        result += &replacement(&text[found.clone()], &text[..found.start]);
        copied = found.end;
    }
    result + &text[copied..]
}

/// Takes out all that refers to the module's metadata or attribute groups, which a dump of one function lacks.
pub(super) fn without_numbered(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    for line in text.lines() {
        if line.trim_start().starts_with("#dbg_")
            || line.contains("(metadata ") && !line.starts_with("declare ")
        {
            continue;
        }
        let mut copied = 0;
        for found in references(line, b"!#").filter(|found| is_numbered(&line[found.clone()])) {
            // A node stands after the name of its attachment, as in `, !tbaa !5`.
            let before = &line[copied..found.start];
            let kept = before
                .rfind('!')
                .filter(|_| line[found.clone()].starts_with('!'))
                .map_or(before, |at| &before[..at]);
            result += kept.trim_end_matches([' ', ',']);
            copied = found.end;
        }
        result.extend([&line[copied..], "\n"]);
    }
    result.truncate(result.trim_end().len());
    result
}
