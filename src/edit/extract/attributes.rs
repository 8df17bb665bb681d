//! Chooses the new function's attributes: those of the old one that hold of a part of it, and what the region adds.

use super::Prepared;
use crate::analysis::{is_convergent, may_write};
use crate::ir::*;

/// These describe the function as a whole, or how it is called, and need not hold of a part of it.
const NOT_INHERITED: &[Attr] = &[
    Attr::AlignStack,
    Attr::AllocKind,
    Attr::AllocSize,
    Attr::Builtin,
    Attr::Convergent,
    Attr::CoroDestroyOnlyWhenComplete,
    Attr::CoroElideSafe,
    Attr::HybridPatchable,
    Attr::JumpTable,
    Attr::Memory,
    Attr::Naked,
    Attr::NoBuiltin,
    Attr::NoCreateUndefOrPoison,
    Attr::NoDivergenceSource,
    Attr::NoMerge,
    Attr::NoReturn,
    Attr::NoSync,
    Attr::PresplitCoroutine,
    Attr::ReturnsTwice,
    Attr::Speculatable,
    Attr::WillReturn,
];
/// These string attributes describe the function as a whole. With `"interrupt"`, for one, the new function would return
/// as an interrupt handler does.
const STRINGS_NOT_INHERITED: &[&str] = &[
    "alloc-family",
    "alloc-variant-zeroed",
    "cmse_nonsecure_entry",
    "dontcall-error",
    "dontcall-warn",
    "instrument-function-entry",
    "instrument-function-entry-inlined",
    "instrument-function-exit",
    "instrument-function-exit-inlined",
    "interrupt",
    "loader-replaceable",
    "modular-format",
    "signal",
    "thunk",
    "wasm-export-name",
];

pub(super) fn of_part(
    module: &mut Module,
    old: Global,
    Prepared { region, exits, .. }: &Prepared,
) -> AttrSet {
    let f = module.body_of(old);
    let calls: Vec<Inst> = region.insts(&f).filter(|&inst| f[inst].opcode.is_call()).collect();
    // A `nofree` function may free what it has allocated itself, and the region may hold only the freeing.
    let may_free = calls.iter().any(|&call| may_write(f, call) && !f.call_has(call, Attr::NoFree));
    let is_inherited = |attribute: &Attribute| match *attribute {
        Attribute::Known(Attr::NoFree, _) => !may_free,
        Attribute::Known(kind, _) => !NOT_INHERITED.contains(&kind),
        Attribute::String { key, .. } => {
            !STRINGS_NOT_INHERITED.iter().any(|it| module.symbols[key] == *it.as_bytes())
        }
    };
    let mut attributes: Vec<Attribute> =
        module.attributes[f.header().attributes.function].iter().copied().filter(is_inherited).collect();

    let unwinds = |&block: &Block| {
        matches!(f[f.terminator(block)].opcode, Opcode::Resume | Opcode::CleanupRet | Opcode::CatchSwitch)
    };
    if exits.is_empty() && !region.blocks.iter().any(unwinds) {
        attributes.push(Attr::NoReturn.into());
    }
    // What may not be done to one of the region's calls may not be done to the call of the region.
    if calls.iter().any(|&call| is_convergent(f, call)) {
        attributes.push(Attr::Convergent.into());
    }
    if calls.iter().any(|&call| f.call_has(call, Attr::NoDuplicate)) {
        attributes.push(Attr::NoDuplicate.into());
    }
    module.attributes.intern(&attributes, &module.symbols)
}
