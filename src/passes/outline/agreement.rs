//! Keeps in the shared function only what holds for every region.
//!
//! Flags such as `nsw`, metadata such as `!range` and attributes such as `nounwind` are promises, and the
//! optimizer builds on them. LLVM 22 keeps the first region's, and so can miscompile the others.

use super::isolate::Part;
use crate::ir::*;

/// These name one place in the program, so even equal ones do not hold of shared code.
pub(super) const NEVER_SHARED: [MetadataKind; 3] =
    [MetadataKind::ASSIGN_ID, MetadataKind::ALIAS_SCOPE, MetadataKind::NOALIAS];

/// These restrain the compiler, so the shared function has each that any region's function has.
const DEMANDS: &[Attr] = &[
    Attr::NoImplicitFloat,
    Attr::NoRedZone,
    Attr::NullPointerIsValid,
    Attr::SafeStack,
    Attr::SanitizeAddress,
    Attr::SanitizeHwAddress,
    Attr::SanitizeMemTag,
    Attr::SanitizeMemory,
    Attr::SanitizeThread,
    Attr::ShadowCallStack,
    Attr::SpeculativeLoadHardening,
    Attr::UwTable,
];
/// The weakest first. The strongest that any region asks for is kept.
const STACK_PROTECTION: [Attr; 3] = [Attr::StackProtect, Attr::StackProtectStrong, Attr::StackProtectReq];
const STRING_DEMANDS: [&str; 4] =
    ["no-jump-tables", "probe-stack", "stack-probe-size", "min-legal-vector-width"];

pub(super) enum Dropped {
    Flags { row: usize, inst: Inst, flags: Flags },
    Metadata { row: usize, inst: Inst, kind: MetadataKind },
    Attribute(Attribute),
}

/// The attributes of the first region's function, as the shared function can have them.
pub(super) fn first_attributes(module: &mut Module, inherited: AttrSet) -> AttrSet {
    // One region may call a function that holds another, and then the shared function does recurse.
    let kept = module.attributes.without(inherited, &[Attr::NoRecurse, Attr::OptDebug]);
    module.attributes.with(kept, &[Attr::MinSize.into(), Attr::OptSize.into()], &module.symbols)
}

/// Makes the `rows` of `shared` and its attributes true of `part` as well.
pub(super) fn narrow(module: &mut Module, shared: Global, rows: &[Inst], part: &Part) -> Vec<Dropped> {
    let mut dropped = Vec::new();
    for (row, (&inst, &other)) in rows.iter().zip(&part.rows).enumerate() {
        let (mut ours, theirs) =
            (module.body_of(shared)[inst].clone(), &module.body_of(part.function).body[other]);
        let flags = ours.flags - theirs.flags;
        dropped.extend((!flags.is_empty()).then_some(Dropped::Flags { row, inst, flags }));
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
    let merged = merge_attributes(module, ours, theirs);
    let is_lost = |it: &&Attribute| !module.attributes[merged].contains(it) && !is_demand(module, it);
    dropped.extend(
        module.attributes[ours].iter().filter(is_lost).map(|&attribute| Dropped::Attribute(attribute)),
    );
    module.update_header(shared, |header| header.attributes.function = merged);
    dropped
}

fn is_demand(module: &Module, attribute: &Attribute) -> bool {
    match *attribute {
        Attribute::Known(kind, _) => DEMANDS.contains(&kind) || STACK_PROTECTION.contains(&kind),
        Attribute::String { key, .. } => {
            STRING_DEMANDS.iter().any(|demand| module.symbols[key] == *demand.as_bytes())
        }
    }
}

fn merge_attributes(module: &mut Module, ours: AttrSet, theirs: AttrSet) -> AttrSet {
    let (ours, theirs) = (&module.attributes[ours], &module.attributes[theirs]);
    let stays = |it: &&Attribute| is_demand(module, it) || ours.contains(it) && theirs.contains(it);
    let mut merged: Vec<Attribute> = theirs.iter().chain(ours).filter(stays).copied().collect();
    // Of two values for one demand the later is kept, so the stricter goes last.
    merged.sort_by_key(|attribute| match *attribute {
        Attribute::String { key, value } => {
            let text = str::from_utf8(&module.symbols[value]).unwrap_or_default();
            let amount = text.parse().unwrap_or(i64::from(text == "true"));
            if module.symbols[key] == *b"stack-probe-size" { amount.saturating_neg() } else { amount }
        }
        Attribute::Known(..) => 0,
    });
    let merged = module.attributes.intern(&merged, &module.symbols);
    let strongest = STACK_PROTECTION.iter().rposition(|&level| module.attributes.has(merged, level));
    module.attributes.without(merged, &STACK_PROTECTION[..strongest.unwrap_or(0)])
}
