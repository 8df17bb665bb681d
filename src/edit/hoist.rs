//! Moves an instruction to an earlier block.

use super::drop_location;
use crate::ir::*;

/// Moves `inst` to the end of `block`. If it is speculated, it loses the metadata and attributes whose violation is
/// undefined behaviour, since they may rest on the branches that it has moved above.
pub fn hoist(edit: &mut Editor, inst: Inst, block: Block, is_speculated: bool) {
    edit.move_inst(inst, edit.before_terminator(block));
    drop_location(edit, inst);
    let mut instruction = edit[inst].clone();
    if is_speculated {
        let harmless = [
            MetadataKind::DBG,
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
    edit.update(inst, |old| *old = instruction);
}
