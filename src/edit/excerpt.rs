//! Moves or copies code from one function to another.

use super::{Copies, Rehoming};
use crate::ir::*;

/// Some blocks, lifted out of their function. Their operands are still that function's handles.
pub struct Excerpt {
    pub blocks: Vec<ExcerptBlock>,
}

pub struct ExcerptBlock {
    pub block: Block,
    identity: Identity,
    pub lines: Vec<ExcerptLine>,
}

pub struct ExcerptLine {
    pub inst: Inst,
    identity: Identity,
    pub instruction: Instruction,
}

/// The identity and the names that an excerpt's blocks and instructions get in their new function.
#[derive(Clone, Copy)]
pub enum Arrival<'a> {
    Moved,
    /// They are copies, under the same names and numbers.
    Cloned,
    /// They are copies, with a suffix to their names.
    Renamed(&'a str),
}

impl<'a> Arrival<'a> {
    pub fn of(self, original: Identity) -> (NewName<'a>, Lineage) {
        match self {
            Self::Moved => (NewName::Kept(original.name), Lineage::Moved(original)),
            Self::Cloned => (NewName::Kept(original.name), Lineage::CloneOf(original.id)),
            Self::Renamed(suffix) => (NewName::Like(original.name, suffix), Lineage::CloneOf(original.id)),
        }
    }
}

impl ExcerptLine {
    pub fn of(body: &Body, inst: Inst) -> Self {
        Self { inst, identity: identity(body, inst), instruction: body[inst].clone() }
    }

    /// Inserts the line at `at`. `copies` must know all its operands.
    pub fn place(self, edit: &mut Editor, at: At, arrival: Arrival, copies: &mut Copies) {
        let (name, lineage) = arrival.of(self.identity);
        copies.insert(self.inst, edit.add_inst(at, name, copies.remap(&self.instruction), lineage));
    }
}

impl Excerpt {
    pub fn of(body: &Body, blocks: impl IntoIterator<Item = Block>) -> Self {
        let lift = |block| {
            let mut lines = Vec::with_capacity(body.lines(block).count());
            lines.extend(body.lines(block).map(|inst| ExcerptLine::of(body, inst)));
            ExcerptBlock { block, identity: identity(body, block), lines }
        };
        Self { blocks: blocks.into_iter().map(lift).collect() }
    }

    pub fn instructions(&mut self) -> impl Iterator<Item = &mut Instruction> {
        self.blocks.iter_mut().flat_map(|block| &mut block.lines).map(|line| &mut line.instruction)
    }

    pub fn drop_debug_records(&mut self) {
        for block in &mut self.blocks {
            block.lines.retain(|line| !line.instruction.opcode.is_debug_record());
        }
    }

    /// Inserts the blocks at `at`. `copies` must map each value and block that the excerpt uses but does not hold, and
    /// gains the rest. A debug record that mentions anything else gets poison in its place.
    pub fn place(self, edit: &mut Editor, at: BlockAt, arrival: Arrival, copies: &mut Copies) {
        /// Most callers add a few blocks and lines of their own.
        const SPARE: usize = 8;
        let count = self.blocks.iter().map(|block| block.lines.len()).sum();
        let mut created = Vec::with_capacity(count);
        edit.reserve(self.blocks.len() + SPARE, count + SPARE);
        copies.reserve(count + self.blocks.len());
        for ExcerptBlock { block, identity, lines } in self.blocks {
            let (name, lineage) = arrival.of(identity);
            let copy = edit.add_block(at, name, lineage);
            copies.insert(block, copy);
            // An operand may come after its user, so the lines wait until all of them exist.
            for ExcerptLine { inst, identity, mut instruction } in lines {
                let operands = std::mem::take(&mut instruction.operands);
                let (name, lineage) = arrival.of(identity);
                let line = edit.create_inst(name, instruction, lineage);
                copies.insert(inst, line);
                created.push((line, operands, copy));
            }
        }
        let unknown = edit.poison(Type::PTR);
        for (line, mut operands, block) in created {
            for operand in &mut operands {
                *operand = match copies.get(*operand) {
                    Some(copy) => copy,
                    None if !operand.is_local() => *operand,
                    None if edit.opcode(line).is_debug_record() => unknown,
                    None => panic!("an excerpt uses a value that nothing stands for"),
                };
            }
            edit.place_created(line, operands, At::EndOf(block));
        }
    }
}

fn identity(body: &Body, local: impl Into<Value>) -> Identity {
    body.identity(local).expect("a block, an instruction and an argument have identities")
}

/// Adds a copy of `original` to the module. No block of it may have its address taken.
pub fn clone_function(module: &mut Module, original: Global) -> (Global, Copies) {
    let f = module.body_of(original);
    let args: Vec<_> = f.args().map(|arg| (arg, f.arg_type(arg), identity(&f, arg))).collect();
    let mut excerpt = Excerpt::of(&f, f.blocks());

    let mut data = module[original].clone();
    let stem = module.global_name(original).to_vec();
    data.name = module.unique_global_name(&stem);
    if let Some(mut rehoming) = Rehoming::into_copy(module, original) {
        data.metadata.set(MetadataKind::DBG, Some(rehoming.subprogram()));
        for instruction in excerpt.instructions() {
            rehoming.apply(module, instruction);
        }
    }
    let clone = module.add_function(data, original);
    let edit = &mut module.edit(clone);
    let mut copies = Copies::default();
    for (arg, ty, identity) in args {
        let (name, lineage) = Arrival::Cloned.of(identity);
        copies.insert(arg, edit.add_arg(ty, name, lineage));
    }
    excerpt.place(edit, BlockAt::End, Arrival::Cloned, &mut copies);
    (clone, copies)
}
