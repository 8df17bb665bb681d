//! The journal is the reversible record of every edit. A step of a pass is a position in it.

use std::mem;

use cranelift_entity::{EntitySet, SecondaryMap};

use super::Module;
use crate::ir::{At, Block, BlockAt, Global, GlobalData, Inst, Instruction, Operands};

/// Applying a change turns it into its own inverse, so one entry serves for undo and redo.
#[derive(Clone, Debug)]
pub(in crate::ir) enum Change {
    PlaceInst(Inst, Option<At>),
    MoveLines {
        first: Inst,
        last: Inst,
        at: At,
    },
    PlaceBlock(Block, Option<BlockAt>),
    Splice {
        inst: Inst,
        start: u32,
        len: u32,
        operands: Operands,
    },
    Rewrite(Inst, Box<Instruction>),
    Header(Box<GlobalData>),
    /// Puts the global at this index in the module, or (with `None`) takes it out.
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
    /// Edits are counted even while the journal is off.
    edit_counts: SecondaryMap<Global, u64>,
    /// The edited globals in order, with one entry for consecutive edits to the same one. This is kept even
    /// while the journal is off.
    edit_order: Vec<Global>,
    listed: EntitySet<Global>,
}

impl Module {
    /// Starts recording, so that later edits can be undone. Until then, edits cost no memory.
    pub fn start_journal(&mut self) {
        self.journal.is_on = true;
    }

    pub fn journal_position(&self) -> JournalPosition {
        JournalPosition(self.journal.applied)
    }

    /// Returns a number that grows with each edit to `global`.
    pub fn edit_count(&self, global: Global) -> u64 {
        self.journal.edit_counts[global]
    }

    /// Returns the edited globals in order, with one entry for consecutive edits to the same one.
    pub fn edit_turns(&self) -> &[Global] {
        &self.journal.edit_order
    }

    pub fn has_global(&self, global: Global) -> bool {
        self.journal.listed.contains(global)
    }

    /// Undoes or redoes edits until the module is as it was at `position`.
    pub fn seek(&mut self, position: JournalPosition) {
        let mut entries = mem::take(&mut self.journal.entries);
        let from = mem::replace(&mut self.journal.applied, position.0);
        if position.0 < from {
            for (global, change) in entries[position.0..from].iter_mut().rev() {
                self.apply(*global, change);
            }
        } else {
            for (global, change) in &mut entries[from..position.0] {
                self.apply(*global, change);
            }
        }
        self.journal.entries = entries;
    }

    /// Returns the globals that were edited between two positions, in the order of their first edit.
    pub fn edited_between(&self, from: JournalPosition, to: JournalPosition) -> Vec<Global> {
        let edited = self.journal.entries[from.0..to.0].iter().map(|&(global, _)| global);
        edited.collect::<indexmap::IndexSet<_, rustc_hash::FxBuildHasher>>().into_iter().collect()
    }

    /// Returns the lines that were added, removed or changed between two positions. Some may come several times.
    pub fn lines_edited_between(
        &self,
        from: JournalPosition,
        to: JournalPosition,
    ) -> impl Iterator<Item = (Global, Inst)> {
        self.journal.entries[from.0..to.0].iter().filter_map(|(global, change)| match *change {
            Change::PlaceInst(inst, _) | Change::Splice { inst, .. } | Change::Rewrite(inst, _) => {
                Some((*global, inst))
            }
            _ => None,
        })
    }

    pub(in crate::ir) fn commit(&mut self, global: Global, mut change: Change) {
        self.apply(global, &mut change);
        self.journal.edit_counts[global] += 1;
        if self.journal.edit_order.last() != Some(&global) {
            self.journal.edit_order.push(global);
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
            Change::MoveLines { first, last, at } => {
                *at = self.body_mut(global).move_lines(*first, *last, *at)
            }
            Change::PlaceBlock(block, at) => *at = self.body_mut(global).place_block(*block, *at),
            Change::Splice { inst, start, len, operands } => {
                let range = *start as usize..(*start + *len) as usize;
                *len = operands.len() as u32;
                *operands = self.body_mut(global).splice_operands(*inst, range, operands);
            }
            Change::Rewrite(inst, new) => **new = self.body_mut(global).rewrite(*inst, (**new).clone()),
            Change::Header(data) => mem::swap(&mut self.globals[global], data),
            Change::Listed(index) => match index.take() {
                Some(new_index) => {
                    self.order.insert(new_index, global);
                    self.journal.listed.insert(global);
                }
                None => {
                    *index = self.order.iter().rposition(|&listed| listed == global);
                    if let Some(old_index) = *index {
                        self.order.remove(old_index);
                    }
                    self.journal.listed.remove(global);
                }
            },
        }
    }
}
