//! Simplifies the inlined code, and only that: folds what the arguments make constant, and merges blocks.

use super::Inlined;
use crate::analysis::{Analyses, OrderedSet, closure, is_dead};
use crate::edit::{
    merge_into_predecessor, merge_into_successor, remove_blocks, simplified, simplify_terminator,
    sole_jump_to,
};
use crate::ir::*;

/// What has gone from the inlined code.
#[derive(Default)]
pub struct Folded {
    pub values: Vec<Inst>,
    pub branches: Vec<Inst>,
    pub blocks: Vec<Block>,
}

impl Folded {
    pub fn is_empty(&self) -> bool {
        self.values.is_empty() && self.branches.is_empty()
    }
}

impl Inlined {
    pub fn tidy(mut self, edit: &mut Editor, analyses: &Analyses) -> Folded {
        let mut folded = self.fold(edit, analyses);
        self.merge_blocks(edit);
        self.remove_unused_slots(edit);
        folded.values.retain(|&value| edit[value].opcode != Opcode::Phi);
        folded
    }

    fn fold(&mut self, edit: &mut Editor, analyses: &Analyses) -> Folded {
        let mut folded = Folded::default();
        loop {
            let progress = folded.values.len() + folded.branches.len();
            let dom = analyses.dom(edit);
            for inst in
                self.insts(edit).filter(|&inst| dom.is_reachable(edit.block_of(inst))).collect::<Vec<_>>()
            {
                if edit[inst].opcode.is_terminator() {
                    if simplify_terminator(edit, edit.block_of(inst)) {
                        folded.branches.push(inst);
                    }
                } else if let Some(value) =
                    simplified(edit, &dom, inst).filter(|_| is_replaceable(edit.function(), inst))
                {
                    edit.replace_all_uses(inst.into(), value);
                    if is_dead(edit.function(), inst) {
                        edit.remove(inst);
                    }
                    folded.values.push(inst);
                }
            }
            if progress == folded.values.len() + folded.branches.len() {
                return folded;
            }
            folded.blocks.extend(self.remove_unreachable(edit));
        }
    }

    fn remove_unreachable(&mut self, edit: &mut Editor) -> OrderedSet<Block> {
        let reached =
            closure([self.head], |block| edit.successors(block).filter(|to| self.blocks.contains(to)));
        let dead: OrderedSet<Block> =
            self.blocks.iter().copied().filter(|block| !reached.contains(block)).collect();
        remove_blocks(edit, &dead);
        self.blocks.retain(|block| reached.contains(block));
        dead
    }

    fn merge_blocks(&mut self, edit: &mut Editor) {
        for block in std::mem::take(&mut self.blocks) {
            match sole_jump_to(edit.function(), block) {
                Some(from) => merge_into_predecessor(edit, from, block),
                None => _ = self.blocks.insert(block),
            }
        }
        let last = edit.has_block(self.exit).then(|| sole_jump_to(edit.function(), self.exit)).flatten();
        match last {
            Some(last) if last == self.head => merge_into_predecessor(edit, last, self.exit),
            Some(last) if self.blocks.shift_remove(&last) => merge_into_successor(edit, last, self.exit),
            _ => {}
        }
    }

    fn remove_unused_slots(&mut self, edit: &mut Editor) {
        for slot in std::mem::take(&mut self.slots) {
            let users: Vec<Inst> = edit.users(slot).collect();
            let is_added_marker =
                |user: &Inst| edit.function().is_lifetime_marker(*user) && !self.insts.contains(user);
            if users.iter().all(is_added_marker) {
                for inst in users.into_iter().chain([slot]) {
                    edit.remove(inst);
                }
            } else {
                self.slots.push(slot);
            }
        }
    }
}

/// Tells whether replacing `inst` is progress. For an instruction that stays for its effects, it is so only once.
fn is_replaceable(f: Function, inst: Inst) -> bool {
    f.is_used(inst) || is_dead(f, inst)
}
