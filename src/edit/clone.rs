//! Copies blocks within a function.

use rustc_hash::FxHashMap;

use crate::analysis::OrderedSet;
use crate::ir::*;

/// A map from originals to their copies.
#[derive(Default)]
pub struct Copies {
    of: FxHashMap<Value, Value>,
    /// The originals that are blocks, in the order of their copying.
    blocks: Vec<Block>,
}

impl Copies {
    pub fn insert(&mut self, original: impl Into<Value>, copy: impl Into<Value>) {
        let original = original.into();
        if self.of.insert(original, copy.into()).is_none() {
            self.blocks.extend(original.as_block());
        }
    }

    pub fn reserve(&mut self, more: usize) {
        self.of.reserve(more);
    }

    pub fn has(&self, original: impl Into<Value>) -> bool {
        self.of.contains_key(&original.into())
    }

    pub fn get(&self, original: Value) -> Option<Value> {
        self.of.get(&original).copied()
    }

    /// Returns the copy of `original`. What was not copied stands for itself.
    pub fn value(&self, original: impl Into<Value>) -> Value {
        let original = original.into();
        self.get(original).unwrap_or(original)
    }

    pub fn block(&self, original: Block) -> Block {
        self.value(original).as_block().expect("a block's copy is a block")
    }

    pub fn inst(&self, original: Inst) -> Inst {
        self.value(original).as_inst().expect("an instruction's copy is an instruction")
    }

    /// Lists the copied blocks, in the order of their making.
    pub fn blocks(&self) -> impl Iterator<Item = Block> {
        self.blocks.iter().map(|&original| self.block(original))
    }

    /// Returns `instruction` with copies in place of the originals that it mentions.
    pub fn remap(&self, instruction: &Instruction) -> Instruction {
        let mut copy = instruction.clone();
        for operand in &mut copy.operands {
            *operand = self.value(*operand);
        }
        copy
    }
}

/// Copies `blocks` to `at`. Nothing branches to the copies yet, so their phis keep only the entries for
/// edges among them. Where they branch out, the target's phis get entries for the new edges.
pub fn clone_blocks(edit: &mut Editor, blocks: &[Block], at: BlockAt, suffix: &str) -> Copies {
    let mut copies = Copies::default();
    for &block in blocks {
        copies.insert(block, edit.clone_block(block, at, suffix));
    }
    let mut lines = Vec::new();
    for &block in blocks {
        for line in edit.lines(block).collect::<Vec<_>>() {
            let mut instruction = copies.remap(&edit[line]);
            if instruction.opcode == Opcode::Phi {
                let inside = edit[line].incoming().filter(|&(_, from)| copies.has(from));
                instruction.operands = inside.flat_map(|(value, from)| [value, copies.value(from)]).collect();
            }
            let copy = edit.insert_clone(
                line,
                At::EndOf(copies.block(block)),
                NewName::After(line.into(), suffix),
                instruction,
            );
            copies.insert(line, copy);
            lines.push(copy);
        }
    }
    // An operand may have been copied after its user.
    for copy in lines {
        if edit[copy].operands.iter().any(|&operand| copies.has(operand)) {
            edit.update(copy, |instruction| *instruction = copies.remap(instruction));
        }
    }
    let targets: OrderedSet<Block> = blocks.iter().flat_map(|&block| edit.successors(block)).collect();
    for target in targets.into_iter().filter(|&target| !copies.has(target)) {
        for phi in edit.phis(target).collect::<Vec<_>>() {
            for (value, from) in
                edit[phi].incoming().filter(|&(_, from)| copies.has(from)).collect::<Vec<_>>()
            {
                edit.add_incoming(phi, copies.value(value), copies.block(from));
            }
        }
    }
    copies
}
