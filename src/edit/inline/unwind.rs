//! When an invoke is inlined, whatever would have unwound out of the callee goes to the invoke's pad instead.

use super::Inlined;
use crate::analysis::may_unwind;
use crate::edit::{copy_incoming, located_at, split_block};
use crate::ir::*;

/// Sends the inlined code's exceptions to the pad of `invoke`, which still ends the exit block. The invoke's own edge
/// is taken out of the pad's phis.
pub(super) fn forward(edit: &mut Editor, inlined: &mut Inlined, invoke: Inst) {
    let pad_block = edit[invoke].blocks().last().expect("an invoke has two targets");
    let pad = edit.first_non_phi(pad_block);
    let mut handler = None;
    for inst in inlined.insts(edit).collect::<Vec<_>>() {
        match edit[inst].opcode {
            Opcode::Call if may_unwind(edit.function(), inst) => {
                let from = edit.block_of(inst);
                inlined.blocks.insert(to_invoke(edit, inst, pad_block));
                copy_incoming(edit, pad_block, inlined.exit, from);
            }
            // The unwinder asks only the innermost pad what it catches.
            Opcode::LandingPad => {
                let outer = edit[pad].clone();
                edit.update(inst, |inner| {
                    inner.operands.extend(outer.operands);
                    inner.flags |= outer.flags;
                });
            }
            Opcode::Resume => {
                let handler = handler.get_or_insert_with(|| Handler::split_from(edit, pad, inlined.exit));
                handler.take_over(edit, inst);
            }
            _ => {}
        }
    }
    for phi in edit.phis(pad_block).collect::<Vec<_>>() {
        edit.retain_incoming(phi, |from| from != inlined.exit);
        if edit[phi].operands.is_empty() {
            edit.remove(phi);
        }
    }
}

/// Turns `call` into an invoke that unwinds to `pad_block`, and returns the block in which the code goes on.
fn to_invoke(edit: &mut Editor, call: Inst, pad_block: Block) -> Block {
    let block = edit.block_of(call);
    let next = edit.next_line(call).expect("a block has a terminator");
    let rest = split_block(edit, next, NewName::Suffixed(call.into(), ".noexc"));
    edit.remove(edit.terminator(block));
    edit.update(call, |call| {
        call.opcode = Opcode::Invoke;
        call.flags = Flags::empty();
        call.operands.insert_from_slice(call.operands.len() - 1, &[rest.into(), pad_block.into()]);
        call.metadata.set(MetadataKind::PROF, None);
        if let Payload::Call(data) = &mut call.payload {
            data.tail = None;
        }
    });
    rest
}

/// The code after the caller's landing pad. Unlike the pad, a jump may enter it.
struct Handler {
    block: Block,
    /// The phi that stands for the pad's exception.
    exception: Inst,
    /// There is one phi for each of the pad block's, with the value that the invoke brought.
    phis: Vec<(Inst, Value)>,
}

impl Handler {
    fn split_from(edit: &mut Editor, pad: Inst, invoking: Block) -> Self {
        let pad_block = edit.block_of(pad);
        let next = edit.next_line(pad).expect("a block has a terminator");
        let block = split_block(edit, next, NewName::Suffixed(pad_block.into(), ".body"));
        let at = edit.start_of(block);
        let stand_in = |edit: &mut Editor, value: Inst, name| {
            let phi = edit.insert(at, name, Instruction::phi(edit[value].ty, []));
            edit.replace_all_uses(value.into(), phi.into());
            edit.add_incoming(phi, value.into(), pad_block);
            phi
        };
        let outer: Vec<Inst> = edit.phis(pad_block).collect();
        let mut inner = Vec::new();
        for &phi in &outer {
            inner.push(stand_in(edit, phi, NewName::Suffixed(phi.into(), ".lpad-body")));
        }
        let exception = stand_in(edit, pad, NewName::Text("eh.lpad-body"));
        let brought =
            outer.iter().map(|&phi| edit[phi].incoming_from(invoking).expect("the invoke unwinds here"));
        Self { block, exception, phis: inner.into_iter().zip(brought).collect() }
    }

    fn take_over(&self, edit: &mut Editor, resume: Inst) {
        let from = edit.block_of(resume);
        for &(phi, value) in self.phis.iter().chain([&(self.exception, edit[resume].operands[0])]) {
            edit.add_incoming(phi, value, from);
        }
        edit.update(resume, |resume| *resume = located_at(Instruction::jump(self.block), resume));
    }
}
