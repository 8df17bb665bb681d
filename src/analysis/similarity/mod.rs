//! Finds stretches of code that do the same to different values.
//!
//! Each instruction gets a number for what it does, which turns the module into one string. The string's
//! repeats are stretches of like instructions. Those whose operands correspond one to one form a group.

mod details;
mod matching;
mod numbering;
mod repeats;

pub use details::Details;
pub use matching::*;
pub use numbering::{Numbering, SimilarityRules, needs_as_it_is};

use std::ops::Range;

use crate::ir::*;

/// Instructions that follow each other in the text of one function. They may span blocks.
#[derive(Clone, Debug)]
pub struct Stretch {
    pub function: Global,
    /// The place of its first instruction in the module's string.
    pub start: usize,
    pub insts: Vec<Inst>,
}

impl Stretch {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.insts.len()
    }

    pub fn first(&self) -> Inst {
        self.insts[0]
    }

    pub fn last(&self) -> Inst {
        self.insts[self.insts.len() - 1]
    }
}

/// A stretch in a group.
#[derive(Clone, Debug)]
pub struct Member {
    pub stretch: Stretch,
    /// Its value, block or constant in each of the group's roles.
    pub cast: Vec<Value>,
}

/// Two stretches of like instructions that do not match.
pub struct NearMiss {
    pub stretches: [Stretch; 2],
    pub row: usize,
    pub mismatch: Mismatch,
}

#[derive(Clone, Copy)]
pub enum Mismatch {
    /// The operands do not correspond one to one.
    Operands,
    /// They do, but two calls differ in their [`Details`].
    Details,
}

#[derive(Default)]
pub struct Similarities {
    /// The longest first. Each has at least two members, in the order of the text.
    pub groups: Vec<Vec<Member>>,
    pub near_misses: Vec<NearMiss>,
    /// Whether the shortest repeats were passed over, for [`COMPARISONS_ALLOWED`].
    pub is_cut_short: bool,
}

/// Each tail of a repeat is a repeat too, so their total length can grow with the square of the module's.
const COMPARISONS_ALLOWED: usize = 1_000_000;
const MORE_FOR_EACH_INSTRUCTION: usize = 50;

impl Similarities {
    pub fn find(module: &Module, numbering: &Numbering) -> Self {
        let (mut found, mut compared) = (Self::default(), 0);
        for repeat in repeats::repeats(&numbering.numbers) {
            let mut groups: Vec<(Roles, Vec<Member>)> = Vec::new();
            for stretch in repeat.starts.iter().map(|&start| numbering.stretch(start, repeat.length)) {
                compared += repeat.length * groups.len().max(1);
                if compared > COMPARISONS_ALLOWED + MORE_FOR_EACH_INSTRUCTION * numbering.numbers.len() {
                    return Self { is_cut_short: true, ..found };
                }
                found.admit(module, numbering, &mut groups, stretch);
            }
            found.groups.extend(groups.into_iter().map(|(_, members)| members).filter(|it| it.len() > 1));
        }
        found
    }

    /// Puts `stretch` into the first group that it matches, or into one of its own.
    fn admit(
        &mut self,
        module: &Module,
        numbering: &Numbering,
        groups: &mut Vec<(Roles, Vec<Member>)>,
        stretch: Stretch,
    ) {
        let f = module.body_of(stretch.function);
        let mut nearest: Option<(usize, Mismatch, &Stretch)> = None;
        for (roles, members) in groups.iter_mut() {
            let (row, mismatch) = match roles.cast(&f, &stretch) {
                Ok(cast) => match numbering.row_of_differing_details(&members[0].stretch, &stretch) {
                    None => return members.push(Member { stretch, cast }),
                    Some(row) => (row, Mismatch::Details),
                },
                Err(row) => (row, Mismatch::Operands),
            };
            if nearest.is_none_or(|(best, ..)| row > best) {
                nearest = Some((row, mismatch, &members[0].stretch));
            }
        }
        if let Some((row, mismatch, other)) = nearest {
            self.near_misses.push(NearMiss { stretches: [other.clone(), stretch.clone()], row, mismatch });
        }
        let roles = Roles::of(&f, &stretch);
        let cast = roles.own_cast();
        groups.push((roles, vec![Member { stretch, cast }]));
    }
}
