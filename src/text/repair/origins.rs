//! Maps a position in the repaired text back to the user's own text.

use std::ops::Range;

#[derive(Default)]
pub struct Origins {
    /// Each round of replacements, in the order of the text.
    rounds: Vec<Vec<Replacement>>,
}

pub(super) struct Replacement {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

impl Origins {
    pub(super) fn add_round(&mut self, replacements: Vec<Replacement>) {
        self.rounds.push(replacements);
    }

    /// Maps a range back. A range that begins or ends inside a replacement takes in all that was replaced.
    pub fn of(&self, Range { mut start, mut end }: Range<usize>) -> Range<usize> {
        for round in self.rounds.iter().rev() {
            start = match round[..round.partition_point(|it| it.new.start <= start)].last() {
                Some(last) if start < last.new.end => last.old.start,
                Some(last) => last.old.end + (start - last.new.end),
                None => start,
            };
            end = match round[..round.partition_point(|it| it.new.start < end)].last() {
                Some(last) => last.old.end + end.saturating_sub(last.new.end),
                None => end,
            };
        }
        start..end.max(start)
    }
}
