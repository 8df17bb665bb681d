//! The rows of a block or a signature: its lines, their ghosts, the pass's notes, and what is left out.

use super::wrap::{COLUMNS, columns, words, wrap};
use super::{Comparison, Row, RowRole, Side, Token, TokenKind};
use crate::ir::{Global, Id};
use crate::trace::{LineDiff, Mark};

/// A block with more lines than this shows only its ends, and the neighbourhood of what matters.
const MOST_LINES: usize = 16;
const LINES_AT_EACH_END: usize = 4;
/// Fewer lines than this are not worth a row that says they are left out.
const SHORTEST_GAP: usize = 3;
const MOST_ROWS_OF_A_LINE: usize = 10;

impl Comparison<'_> {
    pub(super) fn signature_rows(&self, function: Global, name: &str, side: Side) -> Vec<Row> {
        let mark = self.diff.function(function);
        let [old, new] =
            self.versions(self.old.signatures.get(&function), self.new.signatures.get(&function), mark);
        let in_focus = new.iter().filter_map(|token| token.id).any(|id| self.is_in_focus(Id::from_u32(id)));
        let source_line = self.provenance.lines_of_global(function).map(|lines| lines.first);
        let template = Row { mark, in_focus, source_line, ..blank(format!("@{name}"), RowRole::Code) };
        self.version_rows(template, [old, new], side)
    }

    pub(super) fn block_rows(&self, block: Id, side: Side) -> Vec<Row> {
        let mut rows = Vec::new();
        if side != Side::Before {
            for (lists, role) in
                [(&self.remarks.notes, RowRole::Note), (&self.remarks.planned_lines, RowRole::Planned)]
            {
                for (index, text) in lists.get(&block).into_iter().flatten().enumerate() {
                    let template = blank(format!("{}.{role:?}{index}", block.as_u32()), role);
                    rows.extend(self.wrapped(&template, words(TokenKind::Note, text)));
                }
            }
        }

        let mut lines = self.diff.lines(block);
        lines.retain(|line| match side {
            _ if self.is_hidden(line.id) => false,
            Side::Before => line.is_before,
            Side::After => line.is_after,
            Side::Merged => true,
        });
        let is_shown = self.lines_to_show(block, &lines);
        let flagged: Vec<(LineDiff, bool)> = lines.into_iter().zip(is_shown).collect();
        for run in flagged.chunk_by(|a, b| a.1 == b.1) {
            match run[0] {
                (first, false) if run.len() >= SHORTEST_GAP => {
                    rows.push(elided(block, first.id, run.len(), "lines"))
                }
                _ => rows.extend(run.iter().flat_map(|(line, _)| self.line_rows(block, line, side))),
            }
        }
        rows
    }

    fn lines_to_show(&self, block: Id, lines: &[LineDiff]) -> Vec<bool> {
        let count = lines.len();
        if count <= MOST_LINES || self.is_revealed(block) {
            return vec![true; count];
        }
        // In a block that is new or gone as a whole, no line stands out for being so.
        let shared_mark = Some(self.diff.block(block)).filter(|&mark| mark != Mark::Changed);
        let matters = |line: &LineDiff| {
            (line.mark != Mark::Kept && Some(line.mark) != shared_mark)
                || self.is_in_focus(line.id)
                || self.is_revealed(line.id)
                || self.remarks.notes.contains_key(&line.id)
        };
        let is_near_an_end = |index: usize| index.min(count - 1 - index) < LINES_AT_EACH_END;
        (0..count).map(|at| is_near_an_end(at) || lines[at - 1..=at + 1].iter().any(matters)).collect()
    }

    fn line_rows(&self, block: Id, line: &LineDiff, side: Side) -> Vec<Row> {
        let &LineDiff { id, mark, .. } = line;
        let [mut old, mut new] = self.versions(self.old.lines.get(&id), self.new.lines.get(&id), mark);
        if !line.is_before {
            old.clear();
        }
        if !line.is_after {
            new.clear();
        }
        let is_left_behind = side == Side::Merged && mark == Mark::Moved && !line.is_after;
        let template = Row {
            id: Some(id.as_u32()),
            mark,
            in_focus: self.is_in_focus(id) && !is_left_behind,
            source_line: self.provenance.lines_of_local(id).map(|lines| lines.first),
            ..blank(id.as_u32().to_string(), RowRole::Code)
        };
        let mut rows = self.version_rows(template.clone(), [old, new], side);

        if !self.is_revealed(block)
            && !self.is_revealed(id)
            && rows.len() > MOST_ROWS_OF_A_LINE + SHORTEST_GAP
        {
            let (count, mut index) = (rows.len(), 0);
            rows.retain(|row| {
                index += 1;
                index <= MOST_ROWS_OF_A_LINE || row.tokens.iter().any(|token| token.differs)
            });
            let key = format!("{}.{}.cut", template.key, line.is_after);
            rows.extend(
                (count > rows.len()).then(|| Row { key, ..elided(block, id, count - rows.len(), "rows") }),
            );
        }

        let notes = self.remarks.notes.get(&id).filter(|_| side != Side::Before && !is_left_behind);
        for (index, note) in notes.into_iter().flatten().enumerate() {
            let tokens = words(TokenKind::Note, &format!("  ; {note}"));
            match rows.last_mut() {
                Some(last) if columns(&last.tokens) + columns(&tokens) <= COLUMNS => {
                    last.tokens.extend(tokens)
                }
                _ => {
                    let key = format!("{}.Note{index}", template.key);
                    rows.extend(self.wrapped(&Row { id: template.id, ..blank(key, RowRole::Note) }, tokens));
                }
            }
        }
        rows
    }

    fn version_rows(&self, template: Row, [old, new]: [Vec<Token>; 2], side: Side) -> Vec<Row> {
        match (side, template.mark) {
            (Side::Before, _) => self.wrapped(&template, old),
            (Side::After, _) | (Side::Merged, Mark::Kept) => self.wrapped(&template, new),
            // A removed row keeps its key, so that it fades where it stood.
            (Side::Merged, Mark::Removed) => self.wrapped(&Row { role: RowRole::Ghost, ..template }, old),
            (Side::Merged, _) => {
                let ghost =
                    Row { key: format!("{}.old", template.key), role: RowRole::Ghost, ..template.clone() };
                [self.wrapped(&ghost, old), self.wrapped(&template, new)].concat()
            }
        }
    }

    fn wrapped(&self, template: &Row, tokens: Vec<Token>) -> Vec<Row> {
        let rows = wrap(tokens, self.shot.detail).into_iter().filter(|tokens| !tokens.is_empty()).enumerate();
        rows.map(|(index, tokens)| Row { key: format!("{}.{index}", template.key), tokens, ..*template })
            .collect()
    }

    fn is_revealed(&self, id: Id) -> bool {
        self.shot.reveal.as_ref().is_none_or(|ids| ids.contains(&id.as_u32()))
    }
}

fn blank(key: String, role: RowRole) -> Row {
    Row {
        key,
        role,
        id: None,
        mark: Mark::Kept,
        in_focus: false,
        y: 0,
        tokens: Vec::new(),
        source_line: None,
    }
}

fn elided(block: Id, first: Id, count: usize, things: &str) -> Row {
    let tokens = vec![Token::new(TokenKind::Note, format!("… {count} more {things}"))];
    Row { tokens, ..blank(format!("{}.from{}", block.as_u32(), first.as_u32()), RowRole::Elided) }
}
