//! A step as a unified diff. Lines are paired by identity, so a clone never passes for its original.

use rustc_hash::FxHashMap;

use super::wrap::printed_rows;
use super::{Comparison, DiffLine, Relevance, ShownFunction, TextDiff, Token, TokenKind};
use crate::ir::{Global, Id};
use crate::trace::{Mark, align};

impl Comparison<'_> {
    pub fn text_diff(&self) -> TextDiff {
        let mut lines = Vec::new();
        for &ShownFunction { function, .. } in
            self.spec.functions.iter().filter(|it| it.relevance != Relevance::Bystander)
        {
            let [old, new] = [false, true].map(|is_after| self.text(function, is_after));
            let [old_keys, new_keys] = [&old, &new].map(|lines| keys(lines));
            for (before, after) in align(&old_keys, &new_keys) {
                let Some(line) = after.map(|at| &new[at]).or(before.map(|at| &old[at])) else { continue };
                let mark = match (before.and(after), line.mark) {
                    // The signature comes first. It may have changed in what is not shown, such as its entry count.
                    (Some(0), Mark::Changed) => Mark::Changed,
                    (Some(_), _) => Mark::Kept,
                    (None, Mark::Kept) => Mark::Moved,
                    (None, mark) => mark,
                };
                let [before, after] = [before, after].map(|index| index.map(|index| index as u32 + 1));
                lines.push(DiffLine { before, after, mark, ..line.clone() });
            }
        }
        TextDiff { lines }
    }

    /// The function on one side of the step. The lines have no numbers yet.
    fn text(&self, function: Global, is_after: bool) -> Vec<DiffLine> {
        let blocks = if is_after { &self.diff.after } else { &self.diff.before }.blocks(function);
        if blocks.is_empty() {
            return Vec::new();
        }
        let mut lines = Vec::new();
        let mut add = |id: Option<Id>, mark: Mark, tokens: Vec<Token>| {
            let in_focus = id.is_some_and(|id| self.is_in_focus(id));
            let id = id.map(Id::as_u32);
            let c_lines = id.map(|id| self.c_lines(Id::from_u32(id))).unwrap_or_default();
            let line = |tokens| DiffLine {
                before: None,
                after: None,
                id,
                mark,
                in_focus,
                tokens,
                c_lines: c_lines.clone(),
            };
            lines.extend(printed_rows(tokens).into_iter().map(line));
        };
        let pick = |[old, new]: [Vec<Token>; 2]| if is_after { new } else { old };
        let plain = |text: &str| Token::new(TokenKind::Plain, text);

        let mark = self.diff.function(function);
        let signature =
            self.versions(self.old.signatures.get(&function), self.new.signatures.get(&function), mark);
        add(None, mark, [pick(signature), vec![plain(" {")]].concat());
        for &block in blocks {
            let family = Some(self.provenance.family(block).as_u32());
            let label = Token {
                id: Some(block.as_u32()),
                family,
                ..Token::new(TokenKind::Label, &self.listed(block).name)
            };
            let block_mark = Some(self.diff.block(block)).filter(|&mark| mark != Mark::Changed);
            add(Some(block), block_mark.unwrap_or(Mark::Kept), vec![label, plain(":")]);
            for line in self.lines(block) {
                let is_there = if is_after { line.is_after } else { line.is_before };
                if is_there {
                    let versions =
                        self.versions(self.old.lines.get(&line.id), self.new.lines.get(&line.id), line.mark);
                    add(Some(line.id), line.mark, [vec![plain("  ")], pick(versions)].concat());
                }
            }
        }
        add(None, mark, vec![plain("}")]);
        lines
    }
}

/// What must be equal for two lines to be one. The text of a line that was kept does not count: metadata
/// is numbered afresh at every step.
fn keys(lines: &[DiffLine]) -> Vec<(Option<u32>, usize, String)> {
    let mut rows_so_far: FxHashMap<Option<u32>, usize> = FxHashMap::default();
    let key = |line: &DiffLine| {
        if line.mark != Mark::Kept {
            return (line.id, 0, line.tokens.iter().map(|token| &token.text[..]).collect());
        }
        let row = rows_so_far.entry(line.id).or_default();
        *row += 1;
        (line.id, *row, String::new())
    };
    lines.iter().map(key).collect()
}
