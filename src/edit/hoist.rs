//! Moves an instruction to an earlier block.

use super::without_line;
use crate::ir::*;

/// Moves `inst` to the end of `block`. If it is speculated, it loses the metadata and attributes whose violation is
/// undefined behaviour, since they may rest on the branches that it has moved above.
pub fn hoist(edit: &mut Editor, inst: Inst, block: Block, is_speculated: bool) {
    edit.move_inst(inst, edit.before_terminator(block));
    let mut instruction = edit[inst].clone();
    // A debugger would jump back and forth to the old line. A call must keep its scope, for inlining.
    let location = instruction.metadata.get(MetadataKind::DBG).filter(|_| instruction.opcode.is_call());
    if is_speculated {
        let harmless = [
            MetadataKind::ANNOTATION,
            MetadataKind::RANGE,
            MetadataKind::NONNULL,
            MetadataKind::ALIGN,
            MetadataKind::PROF,
        ];
        instruction.metadata.retain(|kind| harmless.contains(&kind));
        if let Payload::Call(call) = &mut instruction.payload {
            let promises = [Attr::NoUndef, Attr::Dereferenceable, Attr::DereferenceableOrNull];
            for set in call.attributes.params.iter_mut().chain([&mut call.attributes.result]) {
                *set = edit.module.attributes.without(*set, &promises);
            }
        }
    }
    instruction.metadata.set(MetadataKind::DBG, location.map(|location| without_line(edit.module, location)));
    edit.update(inst, |old| *old = instruction);
}
