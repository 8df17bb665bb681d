//! The rows of a block or a signature: its lines, their ghosts, the pass's notes, and what is left out.

use super::style::{Cut, Style};
use super::wrap::{COLUMNS, columns, shorten, words, wrap};
use super::{Comparison, Fold, Row, RowRole, Side, Token, TokenKind};
use crate::interp::counted;
use crate::ir::{Global, Id};
use crate::trace::{LineDiff, Mark};

/// A block with more lines than this shows only its ends, and the neighbourhood of what matters.
const MOST_LINES: usize = 16;
const LINES_AT_EACH_END: usize = 4;
/// Fewer lines than this are not worth a row that says they are left out.
const SHORTEST_GAP: usize = 3;
/// A block that is cut to a few lines has this many.
const FEW_LINES: usize = 3;
const MOST_ROWS_OF_A_LINE: usize = 10;
const MOST_ROWS_OF_A_FACT: usize = 3;

/// What a block's picture makes of one of its lines.
#[derive(Clone, Copy, PartialEq)]
enum Showing {
    Shown,
    LeftOut,
    /// It is drawn in that block, so a few such lines need only one row here.
    MovedTo(Id),
}

impl Comparison<'_> {
    pub(super) fn signature_rows(&self, function: Global, side: Side, width: usize) -> Vec<Row> {
        let name = &self.names[&function];
        let mark = self.diff.function(function);
        let [old, new] =
            self.versions(self.old.signatures.get(&function), self.new.signatures.get(&function), mark);
        let in_focus = new.iter().filter_map(|token| token.id).any(|id| self.is_in_focus(Id::from_u32(id)));
        let source_line = self.provenance.lines_of_global(function).map(|lines| lines.first);
        let c_lines = Vec::from_iter(self.provenance.c_lines.of_function(function));
        let template =
            Row { mark, in_focus, source_line, c_lines, ..blank(format!("@{name}"), RowRole::Code) };
        self.version_rows(template, [old, new], side, width)
    }

    pub(super) fn block_rows(
        &self,
        block: Id,
        side: Side,
        Style { fold, columns: width, .. }: Style,
    ) -> Vec<Row> {
        let facts = self.facts(side);
        let mut rows = self.fact_rows(block, block, "above", facts.above.get(&block), width);
        if side != Side::Before {
            for (lists, role) in
                [(&self.remarks.notes, RowRole::Note), (&self.remarks.planned_lines, RowRole::Planned)]
            {
                for (index, text) in lists.get(&block).into_iter().flatten().enumerate() {
                    let template = blank(format!("{}.{role:?}{index}", block.as_u32()), role);
                    rows.extend(self.wrapped(width, &template, words(TokenKind::Note, text)));
                }
            }
        }

        let mut lines = self.lines(block);
        lines.retain(|line| match side {
            Side::Before => line.is_before,
            Side::After => line.is_after,
            Side::Merged => true,
        });
        let showings = self.showings(block, &lines, side, fold);
        let flagged: Vec<(LineDiff, Showing)> = lines.into_iter().zip(showings).collect();
        for run in flagged.chunk_by(|a, b| a.1 == b.1) {
            match run[0] {
                (first, Showing::LeftOut)
                    if run.len() >= SHORTEST_GAP || run.len() > 1 && self.cuts.contains_key(&block) =>
                {
                    rows.push(elided(block, first.id, format!("… {} more lines", run.len())))
                }
                (first, Showing::MovedTo(other)) if run.len() >= SHORTEST_GAP => {
                    let text = format!("{} lines moved to {}", run.len(), shorten(&self.listed(other).name));
                    let template = Row { mark: Mark::Moved, ..elided(block, first.id, String::new()) };
                    rows.extend(self.wrapped(width, &template, words(TokenKind::Note, &text)))
                }
                _ => rows.extend(run.iter().flat_map(|(line, _)| self.line_rows(block, line, side, width))),
            }
        }
        rows.extend(self.fact_rows(block, block, "below", facts.below.get(&block), width));
        if let Some(reason) = self.heat(side).reasons.get(&block) {
            let template = blank(format!("{}.odds", block.as_u32()), RowRole::Odds);
            rows.extend(self.wrapped(width, &template, words(TokenKind::Note, reason)));
        }
        rows
    }

    /// Gives a step's data-flow sets in one row, which stays when a slide has no room for the block's lines.
    pub(super) fn row_of_sets(&self, block: Id, side: Side) -> Option<Row> {
        let facts = Some(self.facts(side)).filter(|facts| facts.are_sets_of_the_step)?;
        let sets = Vec::from_iter(
            [&facts.above, &facts.below].into_iter().filter_map(|it| it.get(&block)).flatten().cloned(),
        );
        let tokens = sets.join(&Token::new(TokenKind::Plain, "  "));
        let fits = (1..=COLUMNS).contains(&columns(&tokens));
        fits.then(|| Row { tokens, ..blank(format!("{}.sets", block.as_u32()), RowRole::Fact) })
    }

    /// `subject` is `block` or one of its instructions.
    fn fact_rows(
        &self,
        block: Id,
        subject: Id,
        place: &str,
        facts: Option<&Vec<Vec<Token>>>,
        width: usize,
    ) -> Vec<Row> {
        let mut all = Vec::new();
        for (index, fact) in facts.into_iter().flatten().enumerate() {
            let key = format!("{}.{place}{index}", subject.as_u32());
            let id = (subject != block).then_some(subject.as_u32());
            let mut rows =
                self.wrapped(width, &Row { id, ..blank(key.clone(), RowRole::Fact) }, fact.clone());
            if rows.len() > MOST_ROWS_OF_A_FACT + 1 && !self.is_revealed(block) && !self.is_in_focus(block) {
                let text = format!("… {} more rows", rows.drain(MOST_ROWS_OF_A_FACT..).count());
                rows.push(Row { key, ..elided(block, subject, text) });
            }
            all.extend(rows);
        }
        all
    }

    fn showings(&self, block: Id, lines: &[LineDiff], side: Side, fold: Fold) -> Vec<Showing> {
        let count = lines.len();
        let is_whole_block_the_point =
            self.diff.block(block) != Mark::Kept && self.diff.block(block) != Mark::Changed;
        let cut = self.cuts.get(&block).copied();
        let shows_only_what_matters =
            cut.is_some() || fold == Fold::Excerpt && !is_whole_block_the_point && !self.is_in_focus(block);
        let matters = |line: &LineDiff| self.line_matters(block, line);
        let few = (0..count).filter(|&at| matters(&lines[at])).take(FEW_LINES).last();
        let is_shown = |at: usize| match at.min(count - 1 - at) {
            _ if cut == Some(Cut::FewLines) => {
                few.map_or(at < FEW_LINES, |last| at <= last && matters(&lines[at]))
            }
            _ if shows_only_what_matters => matters(&lines[at]),
            from_end if count <= MOST_LINES || from_end < LINES_AT_EACH_END => true,
            _ => lines[at - 1..=at + 1].iter().any(matters),
        };
        let showing = |(at, line): (usize, &LineDiff)| match self.diff.after.block_of(line.id) {
            _ if self.is_revealed(block) && cut.is_none() => Showing::Shown,
            Some(other) if side == Side::Merged && other != block => Showing::MovedTo(other),
            _ if is_shown(at) => Showing::Shown,
            _ => Showing::LeftOut,
        };
        lines.iter().enumerate().map(showing).collect()
    }

    fn line_rows(&self, block: Id, line: &LineDiff, side: Side, width: usize) -> Vec<Row> {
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
            c_lines: self.c_lines(id),
            parts: self.statements.parts_of(id).iter().map(|part| part.as_u32()).collect(),
            ..blank(id.as_u32().to_string(), RowRole::Code)
        };
        let mut rows = self.version_rows(template.clone(), [old, new], side, width);

        if !self.is_revealed(block)
            && !self.is_revealed(id)
            && rows.len() > MOST_ROWS_OF_A_LINE + SHORTEST_GAP
        {
            let count = rows.len();
            let rest = rows.split_off(MOST_ROWS_OF_A_LINE);
            rows.extend(rest.into_iter().filter(|row| row.tokens.iter().any(|token| token.differs)));
            let key = format!("{}.{}.cut", template.key, line.is_after);
            rows.extend((count > rows.len()).then(|| Row {
                key,
                ..elided(block, id, format!("… {}", counted((count - rows.len()) as u64, "more row")))
            }));
        }

        let facts = self.facts(side).above.get(&id).filter(|_| !is_left_behind);
        rows.splice(..0, self.fact_rows(block, id, "above", facts, width));

        let notes = self.remarks.notes.get(&id).filter(|_| side != Side::Before && !is_left_behind);
        for (index, note) in notes.into_iter().flatten().enumerate() {
            let tokens = words(TokenKind::Note, &format!("  {note}"));
            match rows.last_mut() {
                Some(last) if columns(&last.tokens) + columns(&tokens) <= width => last.tokens.extend(tokens),
                _ => {
                    let key = format!("{}.Note{index}", template.key);
                    rows.extend(self.wrapped(
                        width,
                        &Row { id: template.id, ..blank(key, RowRole::Note) },
                        tokens,
                    ));
                }
            }
        }
        rows
    }

    fn version_rows(&self, template: Row, [old, new]: [Vec<Token>; 2], side: Side, width: usize) -> Vec<Row> {
        match (side, template.mark) {
            (Side::Before, _) => self.wrapped(width, &template, old),
            (Side::After, _) | (Side::Merged, Mark::Kept) => self.wrapped(width, &template, new),
            // What changed is not in the text, as with a function's entry count.
            (Side::Merged, Mark::Changed) if old == new => self.wrapped(width, &template, new),
            // A removed row keeps its key, so that it fades where it stood.
            (Side::Merged, Mark::Removed) => {
                self.wrapped(width, &Row { role: RowRole::Ghost, ..template }, old)
            }
            (Side::Merged, _) => {
                let ghost =
                    Row { key: format!("{}.old", template.key), role: RowRole::Ghost, ..template.clone() };
                [self.wrapped(width, &ghost, old), self.wrapped(width, &template, new)].concat()
            }
        }
    }

    fn wrapped(&self, width: usize, template: &Row, tokens: Vec<Token>) -> Vec<Row> {
        let rows =
            wrap(tokens, width, self.spec.detail).into_iter().filter(|tokens| !tokens.is_empty()).enumerate();
        rows.map(|(index, tokens)| Row {
            key: format!("{}.{index}", template.key),
            tokens,
            ..template.clone()
        })
        .collect()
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
        c_lines: Vec::new(),
        parts: Vec::new(),
    }
}

fn elided(block: Id, first: Id, text: String) -> Row {
    let tokens = vec![Token::new(TokenKind::Note, text)];
    Row { tokens, ..blank(format!("{}.from{}", block.as_u32(), first.as_u32()), RowRole::Elided) }
}
