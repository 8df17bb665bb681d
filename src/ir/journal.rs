//! The reversible record of every edit. A step of a pass is a position in it.

use std::mem;

use cranelift_entity::{EntitySet, SecondaryMap};

use super::{At, Block, BlockAt, Global, GlobalData, Inst, Instruction, Module, Operands};

/// Applying a change turns it into its own inverse, so one entry serves for undo and redo.
#[derive(Clone, Debug)]
pub(super) enum Change {
    PlaceInst(Inst, Option<At>),
    PlaceBlock(Block, Option<BlockAt>),
    Splice {
        inst: Inst,
        start: u32,
        len: u32,
        operands: Operands,
    },
    Rewrite(Inst, Box<Instruction>),
    Header(Box<GlobalData>),
    /// Puts the global at this place in the module, or (with `None`) takes it out.
    Listed(Option<usize>),
}

/// A state that the module has been in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct JournalPosition(usize);

#[derive(Clone, Debug, Default)]
pub(super) struct Journal {
    is_on: bool,
    /// Entries before `applied` undo; those from it on redo.
    entries: Vec<(Global, Change)>,
    applied: usize,
    /// Counted even while the journal is off.
    edit_counts: SecondaryMap<Global, u64>,
    /// The global of each run of edits, also while the journal is off.
    turns: Vec<Global>,
    listed: EntitySet<Global>,
}

impl Module {
    /// From now on edits can be undone. Until then they cost no memory.
    pub fn start_journal(&mut self) {
        self.journal.is_on = true;
    }

    pub fn journal_position(&self) -> JournalPosition {
        JournalPosition(self.journal.applied)
    }

    /// Grows with each edit to `global`.
    pub fn edit_count(&self, global: Global) -> u64 {
        self.journal.edit_counts[global]
    }

    /// The globals that have been edited, in order, one entry for each run of edits to one of them.
    pub fn edit_turns(&self) -> &[Global] {
        &self.journal.turns
    }

    pub fn has_global(&self, global: Global) -> bool {
        self.journal.listed.contains(global)
    }

    /// Undoes or redoes edits until the module is as it was at `position`.
    pub fn seek(&mut self, position: JournalPosition) {
        let mut entries = mem::take(&mut self.journal.entries);
        let from = mem::replace(&mut self.journal.applied, position.0);
        let apply = |(global, change): &mut (Global, Change)| self.apply(*global, change);
        if position.0 < from {
            entries[position.0..from].iter_mut().rev().for_each(apply);
        } else {
            entries[from..position.0].iter_mut().for_each(apply);
        }
        self.journal.entries = entries;
    }

    /// The globals that were edited between two positions, in the order of their first edit.
    pub fn edited_between(&self, from: JournalPosition, to: JournalPosition) -> Vec<Global> {
        let edited = self.journal.entries[from.0..to.0].iter().map(|&(global, _)| global);
        edited.collect::<indexmap::IndexSet<_, rustc_hash::FxBuildHasher>>().into_iter().collect()
    }

    pub(super) fn commit(&mut self, global: Global, mut change: Change) {
        self.apply(global, &mut change);
        self.journal.edit_counts[global] += 1;
        if self.journal.turns.last() != Some(&global) {
            self.journal.turns.push(global);
        }
        if self.journal.is_on {
            self.journal.entries.truncate(self.journal.applied);
            self.journal.entries.push((global, change));
            self.journal.applied += 1;
        }
    }

    fn apply(&mut self, global: Global, change: &mut Change) {
        match change {
            Change::PlaceInst(inst, at) => *at = self.body_mut(global).place_inst(*inst, *at),
            Change::PlaceBlock(block, at) => *at = self.body_mut(global).place_block(*block, *at),
            Change::Splice { inst, start, len, operands } => {
                let range = *start as usize..(*start + *len) as usize;
                *len = operands.len() as u32;
                *operands = self.body_mut(global).splice_operands(*inst, range, operands);
            }
            Change::Rewrite(inst, new) => **new = self.body_mut(global).rewrite(*inst, (**new).clone()),
            Change::Header(data) => mem::swap(&mut self.globals[global], data),
            Change::Listed(place) => {
                let was_at =
                    if place.is_some() { None } else { self.order.iter().rposition(|&it| it == global) };
                match (*place, was_at) {
                    (Some(place), _) => self.order.insert(place, global),
                    (_, Some(place)) => _ = self.order.remove(place),
                    _ => {}
                }
                if place.is_some() {
                    self.journal.listed.insert(global);
                } else {
                    self.journal.listed.remove(global);
                }
                *place = was_at;
            }
        }
    }
}
