//! Makes the shared function hand back each caller's outputs, by stores before each return. Where the regions need
//! different outputs, each set gets an output block, and a switch picks among them.

use super::border::{ExitPhi, Output};
use super::exits::Store;
use super::explain;
use super::shared::Shared;
use crate::analysis::{OrderedSet, only};
use crate::edit::{SplitSettings, integer, split_block, split_predecessors, store, switch};
use crate::ir::*;
use crate::pass::ModuleContext;

impl Shared<'_> {
    pub fn store_outputs(&mut self, cx: &mut ModuleContext, index: usize) {
        match self.exits.set_of(index) {
            None if self.exits.has_selector => {
                cx.step(self.function, "outline.no-outputs", |f| explain::no_outputs(f, self, index))
            }
            None => {}
            Some(set) if set < self.exits.output_blocks.len() => {
                cx.step(self.function, "outline.reuse-output-block", |f| {
                    explain::reused(f, self, index, set)
                });
            }
            Some(set) => {
                let stores = self.write_set(&mut cx.module.edit(self.function), set);
                cx.step(self.function, "outline.store-outputs", |f| {
                    explain::stored(f, self, index, set, &stores)
                });
            }
        }
    }

    /// Writes the stores of one output set. With a selector, their blocks are unreachable until the switch is added.
    fn write_set(&mut self, edit: &mut Editor, set: usize) -> Vec<Inst> {
        let mut blocks = Vec::new();
        let mut written = Vec::new();
        let slots: Vec<Arg> = edit.args().skip(self.group.parameters.len()).collect();
        for (exit, stores) in self.exits.sets[set].clone().into_iter().enumerate() {
            let mut block = self.exits.stubs[exit];
            if self.exits.has_selector && !stores.is_empty() {
                block = edit.insert_block(BlockAt::End, NewName::Text(&format!("output_block_{set}_{exit}")));
                edit.insert(
                    At::EndOf(block),
                    NewName::Unnamed,
                    Instruction::new(Opcode::Unreachable, Type::VOID, []),
                );
            }
            blocks.push((!stores.is_empty()).then_some(block));
            for Store { slot, output, equal_before } in stores {
                let value = match output {
                    Output::Row(row) => self.rows[row],
                    Output::Phi(phi) => self.exit_phi(edit, phi, equal_before),
                };
                let store = store(edit.function(), value.into(), slots[slot].into());
                written.push(edit.insert(edit.before_terminator(block), NewName::Unnamed, store));
            }
        }
        self.exits.output_blocks.push(blocks);
        written
    }

    fn exit_phi(&mut self, edit: &mut Editor, wanted: ExitPhi, equal_before: usize) -> Inst {
        let key = (wanted, equal_before);
        if let Some(&phi) = self.exits.phis.get(&key) {
            return phi;
        }
        let ExitPhi { exit, entries } = &key.0;
        let stub = self.exits.stubs[*exit];
        let entries: Vec<(Value, Block)> =
            entries.iter().map(|&(role, row)| (self.by_role[&role], edit.block_of(self.rows[row]))).collect();
        let branching: OrderedSet<Block> = entries.iter().map(|&(_, from)| from).collect();
        // The edges meet in a block before the stub, which an earlier region may have called for.
        let others = edit.predecessors(stub).filter(|from| !branching.contains(from));
        let meeting = only(others).unwrap_or_else(|| {
            let settings =
                SplitSettings { block_suffix: ".phi_block", phi_suffix: "", keeps_every_phi: true };
            split_predecessors(edit, stub, &branching, settings)
        });
        let phi = Instruction::phi(edit.function().type_of(entries[0].0), entries);
        let phi = edit.insert(edit.start_of(meeting), NewName::Unnamed, phi);
        self.exits.phis.insert(key, phi);
        phi
    }

    pub fn add_switch(&self, cx: &mut ModuleContext) {
        let edit = &mut cx.module.edit(self.function);
        let Some(selector) = edit.args().last().filter(|_| self.exits.has_selector) else { return };
        for (exit, &stub) in self.exits.stubs.iter().enumerate() {
            let last =
                split_block(edit, edit.terminator(stub), NewName::Text(&format!("final_block_{exit}")));
            edit.move_block(last, BlockAt::End);
            let mut cases = Vec::new();
            for (set, block) in
                (0..).zip(&self.exits.output_blocks).filter_map(|(set, blocks)| Some((set, blocks[exit]?)))
            {
                edit.update(edit.terminator(block), |end| *end = Instruction::jump(last));
                cases.push((integer(edit.module, Type::I32, set), block));
            }
            edit.update(edit.terminator(stub), |jump| *jump = switch(selector.into(), last, cases));
        }
        cx.step(self.function, "outline.add-switch", |f| explain::switched(f, self, selector));
    }
}
