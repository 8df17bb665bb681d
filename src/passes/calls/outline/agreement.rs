//! Keeps in the shared function only what holds for every region.
//!
//! Flags such as `nsw`, metadata such as `!range` and attributes such as `nounwind` are promises, and the
//! optimizer builds on them. LLVM 22 keeps the first region's, and so can miscompile the others.

use super::part::Part;
use crate::edit::{is_demand, with_demands_of};
use crate::ir::*;

/// These kinds of metadata identify one point in the program, so even equal ones do not hold of shared code.
pub(super) const NEVER_SHARED: [MetadataKind; 3] =
    [MetadataKind::ASSIGN_ID, MetadataKind::ALIAS_SCOPE, MetadataKind::NOALIAS];

pub(super) enum Dropped {
    Flags { row: usize, inst: Inst, flags: Flags },
    Metadata { row: usize, inst: Inst, kind: MetadataKind },
    Attribute(Attribute),
}

/// Adapts the attributes of the first region's function to the shared function.
pub(super) fn first_attributes(module: &mut Module, inherited: AttrSet) -> AttrSet {
    // One region may call a function that holds another, and then the shared function does recurse.
    let kept = module.attributes.without(inherited, &[Attr::NoRecurse, Attr::OptDebug]);
    module.attributes.with(kept, &[Attr::MinSize.into(), Attr::OptSize.into()], &module.symbols)
}

/// Makes the `rows` of `shared` and its attributes true of `part` as well.
pub(super) fn narrow(module: &mut Module, shared: Global, rows: &[Inst], part: &Part) -> Vec<Dropped> {
    let mut dropped = Vec::new();
    for (row, (&inst, &other)) in rows.iter().zip(&part.rows).enumerate() {
        let mut ours = module.body_of(shared)[inst].clone();
        let theirs = &module.body_of(part.function).body[other];
        let flags = ours.flags - theirs.flags;
        if !flags.is_empty() {
            dropped.push(Dropped::Flags { row, inst, flags });
        }
        let differs = |&(kind, node): &(MetadataKind, Metadata)| {
            kind != MetadataKind::DBG && theirs.metadata.get(kind) != Some(node)
        };
        let kinds: Vec<MetadataKind> = ours.metadata.iter().filter(differs).map(|(kind, _)| kind).collect();
        ours.flags -= flags;
        ours.metadata.retain(|kind| !kinds.contains(&kind));
        dropped.extend(kinds.into_iter().map(|kind| Dropped::Metadata { row, inst, kind }));
        module.edit(shared).update(inst, |old| *old = ours);
    }
    let [ours, theirs] = [shared, part.function].map(|it| module.body_of(it).header().attributes.function);
    let theirs = first_attributes(module, theirs);
    let shared_too = module.attributes[theirs].to_vec();
    let common = module.attributes.retain(ours, |attribute| shared_too.contains(attribute));
    let merged = [ours, theirs].into_iter().fold(common, |merged, it| with_demands_of(module, merged, it));
    let is_lost = |it: &&Attribute| !module.attributes[merged].contains(it) && !is_demand(module, it);
    dropped.extend(
        module.attributes[ours].iter().filter(is_lost).map(|&attribute| Dropped::Attribute(attribute)),
    );
    module.update_header(shared, |header| header.attributes.function = merged);
    dropped
}
