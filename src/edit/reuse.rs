//! Replaces a redundant instruction by an earlier one.

use crate::ir::*;

/// Replaces `redundant` by `earlier`.
pub fn reuse(edit: &mut Editor, redundant: Inst, earlier: Value) {
    serve_for(edit, earlier, redundant);
    edit.replace(redundant, earlier);
}

/// Prepares `earlier` to serve the users of `redundant` too. If it is an instruction of the same kind, it keeps only the
/// flags and metadata that hold for both.
pub fn serve_for(edit: &mut Editor, earlier: Value, redundant: Inst) {
    let other = edit[redundant].clone();
    if let Some(kept) = earlier.as_inst().filter(|&kept| edit[kept].opcode == other.opcode) {
        let harmless = [MetadataKind::DBG, MetadataKind::TBAA, MetadataKind::PROF, MetadataKind::NOUNDEF];
        keep_common_promises(edit, kept, &other, &harmless);
    }
}

/// Takes from `kept` the flags and the metadata that `other` lacks, except for metadata of the `harmless` kinds.
pub fn keep_common_promises(edit: &mut Editor, kept: Inst, other: &Instruction, harmless: &[MetadataKind]) {
    edit.update(kept, |kept| {
        kept.flags -= (Flags::POISON_GENERATING | Flags::FAST) - other.flags;
        let own = kept.metadata.clone();
        kept.metadata.retain(|kind| harmless.contains(&kind) || own.get(kind) == other.metadata.get(kind));
    });
}
