//! Writes profile metadata into a text, leaving its comments and layout as the user wrote them.

use std::ops::Range;

use logos::Logos;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Parsed;
use super::lexer::Lexeme;
use crate::ir::{Function, Inst, Sort};

pub struct ProfileEditor<'a> {
    source: &'a str,
    parsed: &'a Parsed,
    tokens: Vec<(Lexeme, Range<usize>)>,
    /// The token that starts `!7 = …`, by its number.
    definitions: FxHashMap<u32, usize>,
    /// Replacements of ranges of the source, which do not overlap.
    edits: Vec<(Range<usize>, String)>,
    /// The tokens that `edits` remove.
    dropped: Vec<Range<usize>>,
    /// The new nodes, by what stands between their braces.
    nodes: indexmap::IndexSet<String, rustc_hash::FxBuildHasher>,
    first_number: u64,
    flags_line: Option<String>,
}

impl<'a> ProfileEditor<'a> {
    /// `parsed` must be the result of parsing `source`.
    pub fn new(source: &'a str, parsed: &'a Parsed) -> Self {
        let tokens =
            Lexeme::lexer(source).spanned().map(|(it, span)| (it.unwrap_or(Lexeme::Stray), span)).collect();
        let mut editor = Self {
            source,
            parsed,
            tokens,
            definitions: FxHashMap::default(),
            edits: Vec::new(),
            dropped: Vec::new(),
            nodes: indexmap::IndexSet::default(),
            first_number: 0,
            flags_line: None,
        };
        editor.definitions = (0..editor.tokens.len())
            .filter(|&at| editor.lexeme(at + 2) == Lexeme::Equals)
            .filter_map(|at| Some((editor.number_at(at)?, at)))
            .collect();
        editor.first_number = editor.definitions.keys().max().map_or(0, |&last| u64::from(last) + 1);
        editor
    }

    /// Adds a tuple with these items, and returns its name.
    pub fn node(&mut self, items: String) -> String {
        format!("!{}", self.first_number + self.nodes.insert_full(items).0 as u64)
    }

    /// Sets the branch weights of `inst`. Weights that are all zero say nothing, and are dropped. Large ones
    /// are scaled to fit 32 bits.
    pub fn set_weights(&mut self, f: Function, inst: Inst, weights: &[u64]) {
        let Some(span) = f.identity(inst).and_then(|it| self.parsed.source_map.local(it.id)) else { return };
        let largest = weights.iter().copied().max().unwrap_or(0);
        let node = (weights.len() > 1 && largest > 0).then(|| {
            let scale = largest / u64::from(u32::MAX) + 1;
            let weights: Vec<String> =
                weights.iter().map(|weight| format!("i32 {}", weight / scale)).collect();
            self.node(format!("!\"branch_weights\", {}", weights.join(", ")))
        });
        self.attach(span, ", ", node);
    }

    pub fn set_entry_count(&mut self, f: Function, count: u64) {
        let body = f.identity(f.entry()).and_then(|it| self.parsed.source_map.local(it.id));
        let Some((whole, body)) = self.parsed.source_map.global(f.global).zip(body) else { return };
        // The header ends before the brace that comes before the first block.
        let end = self.tokens[self.token_at(body.start).saturating_sub(2)].1.end;
        let node = self.node(format!("!\"function_entry_count\", i64 {count}"));
        self.attach(whole.start..end, " ", Some(node));
    }

    /// Makes `summary` the module's flag `ProfileSummary`.
    pub fn set_summary(&mut self, summary: &str) {
        let flag = self.node(format!("i32 1, !\"ProfileSummary\", {summary}"));
        let lists = (0..self.tokens.len()).filter(|&at| self.text(at) == "!llvm.module.flags");
        let lists: Vec<Range<usize>> = lists.map(|at| at + 2..self.end_of_node(at + 2)).collect();
        let is_summary = |at: &usize| {
            let start = self.number_at(*at).and_then(|number| self.definitions.get(&number));
            start.is_some_and(|&start| {
                (start..self.end_of_node(start + 3)).any(|it| self.text(it) == "\"ProfileSummary\"")
            })
        };
        match (lists.iter().cloned().flatten().find(is_summary), lists.last()) {
            (Some(old), _) => self.replace(old..old + 2, flag),
            (None, Some(list)) => {
                let brace = self.tokens[list.end - 1].1.start;
                let separator = if list.len() > 3 { ", " } else { "" };
                self.edits.push((brace..brace, format!("{separator}{flag}")));
            }
            (None, None) => self.flags_line = Some(format!("!llvm.module.flags = !{{{flag}}}\n")),
        }
    }

    pub fn finish(mut self) -> String {
        self.drop_unused_nodes();
        self.edits.order_by_key(|(range, _)| (range.start, range.end));
        let mut text = String::new();
        let mut copied = 0;
        for (range, new) in &self.edits {
            text += &self.source[copied..range.start.max(copied)];
            text += new;
            copied = range.end;
        }
        text += &self.source[copied..];
        if !self.nodes.is_empty() {
            text.truncate(text.trim_end().len());
            text += if text.lines().last().is_some_and(|line| line.starts_with('!')) { "\n" } else { "\n\n" };
        }
        text.extend(self.flags_line);
        for (items, number) in self.nodes.iter().zip(self.first_number..) {
            text += &format!("!{number} = !{{{items}}}\n");
        }
        text
    }

    /// Replaces the `!prof` in `span`, or adds one at its end.
    fn attach(&mut self, span: Range<usize>, separator: &str, node: Option<String>) {
        let old = (self.token_at(span.start)..self.token_at(span.end)).find(|&at| self.text(at) == "!prof");
        match (old, node) {
            (Some(at), Some(node)) => self.replace(at + 1..self.end_of_node(at + 1), node),
            (Some(at), None) => self.replace(at - 1..self.end_of_node(at + 1), String::new()),
            (None, Some(node)) => self.edits.push((span.end..span.end, format!("{separator}!prof {node}"))),
            (None, None) => {}
        }
    }

    fn replace(&mut self, tokens: Range<usize>, text: String) {
        self.edits.push((self.tokens[tokens.start].1.start..self.tokens[tokens.end - 1].1.end, text));
        self.dropped.push(tokens);
    }

    /// Removes the nodes that only the old profile mentioned, so that profiling again leaves no unused nodes.
    fn drop_unused_nodes(&mut self) {
        let mut mentions: FxHashMap<u32, usize> = FxHashMap::default();
        for number in (0..self.tokens.len()).filter_map(|at| self.number_at(at)) {
            *mentions.entry(number).or_default() += 1;
        }
        let mut removed = FxHashSet::default();
        while let Some(tokens) = self.dropped.pop() {
            for number in tokens.filter_map(|at| self.number_at(at)).collect::<Vec<_>>() {
                let left = mentions.entry(number).and_modify(|count| *count -= 1).or_default();
                // If one mention is left, it is the definition itself.
                if *left == 1
                    && let Some(&start) = self.definitions.get(&number)
                    && removed.insert(number)
                {
                    let end = self.end_of_node(start + 3);
                    let rest = &self.source[self.tokens[end - 1].1.end..];
                    let rest = rest.strip_prefix('\r').unwrap_or(rest).strip_prefix('\n').unwrap_or(rest);
                    self.edits
                        .push((self.tokens[start].1.start..self.source.len() - rest.len(), String::new()));
                    self.dropped.push(start + 3..end);
                }
            }
        }
    }

    /// Returns the index of the token after the node, such as `!7` or `!{…}`, that begins at `start`.
    fn end_of_node(&self, start: usize) -> usize {
        if self.number_at(start).is_some() {
            return start + 2;
        }
        let mut depth = 0;
        for at in start..self.tokens.len() {
            match self.lexeme(at) {
                Lexeme::OpenBrace | Lexeme::OpenParen => depth += 1,
                Lexeme::CloseBrace | Lexeme::CloseParen if depth == 1 => return at + 1,
                Lexeme::CloseBrace | Lexeme::CloseParen => depth -= 1,
                _ => {}
            }
        }
        self.tokens.len()
    }

    /// Returns the number of the node, such as `!7`, that begins at the token `at`.
    fn number_at(&self, at: usize) -> Option<u32> {
        (self.lexeme(at) == Lexeme::Bang).then(|| self.text(at + 1).parse().ok())?
    }

    fn token_at(&self, offset: usize) -> usize {
        self.tokens.partition_point(|(_, span)| span.start < offset)
    }

    fn lexeme(&self, at: usize) -> Lexeme {
        self.tokens.get(at).map_or(Lexeme::End, |&(lexeme, _)| lexeme)
    }

    fn text(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |(_, span)| &self.source[span.clone()])
    }
}
