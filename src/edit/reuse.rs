//! Replaces a redundant instruction by an earlier one.

use crate::ir::*;

/// Replaces `redundant` by `earlier`. If that is an instruction of the same kind, it now serves the users of both, and
/// so keeps only the flags and metadata that hold for both.
pub fn reuse(edit: &mut Editor, redundant: Inst, earlier: Value) {
    let other = edit[redundant].clone();
    if let Some(kept) = earlier.as_inst().filter(|&kept| edit[kept].opcode == other.opcode) {
        let harmless = [MetadataKind::DBG, MetadataKind::TBAA, MetadataKind::PROF, MetadataKind::NOUNDEF];
        edit.update(kept, |kept| {
            kept.flags -= (Flags::POISON_GENERATING | Flags::FAST) - other.flags;
            let own = kept.metadata.clone();
            kept.metadata
                .retain(|kind| harmless.contains(&kind) || own.get(kind) == other.metadata.get(kind));
        });
    }
    edit.replace(redundant, earlier);
}
