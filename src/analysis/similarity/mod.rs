//! Finds sequences of instructions that do the same to different values, as LLVM's `IRSimilarityIdentifier` does.
//!
//! Each instruction gets a number for what it does, which turns the module into one string. The string's
//! repeats are sequences of like instructions. Those whose operands correspond one to one form a group.

mod compat;
mod details;
mod matching;
mod numbering;
mod repeats;
mod sequence;

pub use details::Details;
pub use matching::*;
pub use numbering::{Numbering, SimilarityRules, needs_as_it_is};
pub use sequence::Sequence;

use crate::ir::*;

/// A sequence in a group.
#[derive(Clone, Debug)]
pub struct Member {
    pub sequence: Sequence,
    /// The sequence has this value, block or constant in each of the group's roles.
    pub by_role: Vec<Value>,
}

/// Two sequences of like instructions that do not match.
pub struct NearMiss {
    pub sequences: [Sequence; 2],
    pub row: usize,
    pub mismatch: Mismatch,
}

#[derive(Clone, Copy)]
pub enum Mismatch {
    /// The operands do not correspond one to one.
    Operands,
    /// The operands correspond, but two calls differ in their [`Details`].
    Details,
}

#[derive(Default)]
pub struct Similarities {
    /// The longest group comes first. Each has at least two members, in the order of the text.
    pub groups: Vec<Vec<Member>>,
    pub near_misses: Vec<NearMiss>,
    /// Whether the search skipped the shortest repeats, because it reached [`COMPARISONS_ALLOWED`].
    pub is_cut_short: bool,
}

/// Each tail of a repeat is a repeat too, so their total length can grow with the square of the module's.
const COMPARISONS_ALLOWED: usize = 1_000_000;
const MORE_FOR_EACH_INSTRUCTION: usize = 50;

impl Similarities {
    pub fn find(module: &Module, numbering: &Numbering) -> Self {
        let mut found = Self::default();
        let mut compared = 0;
        for repeat in repeats::repeats(&numbering.numbers) {
            let mut groups: Vec<(Roles, Vec<Member>)> = Vec::new();
            for &start in &repeat.starts {
                let sequence = numbering.sequence(start, repeat.length);
                compared += repeat.length * groups.len().max(1);
                if compared > COMPARISONS_ALLOWED + MORE_FOR_EACH_INSTRUCTION * numbering.numbers.len() {
                    return Self { is_cut_short: true, ..found };
                }
                let unmatched = found.admit(module, numbering, &mut groups, sequence);
                // A group that the last sequence founds would stay alone.
                if let Some(sequence) = unmatched.filter(|_| repeat.starts.last() != Some(&start)) {
                    let roles = Roles::of(&module.body_of(sequence.function), &sequence);
                    let by_role = roles.own_values();
                    groups.push((roles, vec![Member { sequence, by_role }]));
                }
            }
            found.groups.extend(groups.into_iter().map(|(_, members)| members).filter(|it| it.len() > 1));
        }
        found
    }

    /// Puts `sequence` into the first group that it matches. Gives it back if there is none.
    fn admit(
        &mut self,
        module: &Module,
        numbering: &Numbering,
        groups: &mut [(Roles, Vec<Member>)],
        sequence: Sequence,
    ) -> Option<Sequence> {
        let f = module.body_of(sequence.function);
        let mut nearest: Option<(usize, Mismatch, &Sequence)> = None;
        for (roles, members) in groups.iter_mut() {
            let (row, mismatch) = match roles.match_with(&f, &sequence) {
                Ok(by_role) => match numbering.row_of_differing_details(&members[0].sequence, &sequence) {
                    None => {
                        members.push(Member { sequence, by_role });
                        return None;
                    }
                    Some(row) => (row, Mismatch::Details),
                },
                Err(row) => (row, Mismatch::Operands),
            };
            if nearest.is_none_or(|(best, ..)| row > best) {
                nearest = Some((row, mismatch, &members[0].sequence));
            }
        }
        if let Some((row, mismatch, other)) = nearest {
            self.near_misses.push(NearMiss { sequences: [other.clone(), sequence.clone()], row, mismatch });
        }
        Some(sequence)
    }
}
