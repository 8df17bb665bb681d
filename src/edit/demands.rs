//! Merges attributes when a function takes in code of another. A demand restrains the compiler, and holds if either
//! function makes it. A permission frees the compiler, and holds only if both give it.

use crate::ir::*;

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
/// The weakest level comes first.
const STACK_PROTECTION: [Attr; 3] = [Attr::StackProtect, Attr::StackProtectStrong, Attr::StackProtectReq];
const STRING_DEMANDS: &[&str] =
    &["min-legal-vector-width", "no-builtins", "no-jump-tables", "probe-stack", "stack-probe-size"];
const STRING_PERMISSIONS: &[&str] = &[
    "approx-func-fp-math",
    "less-precise-fpmad",
    "no-infs-fp-math",
    "no-nans-fp-math",
    "no-signed-zeros-fp-math",
    "no-trapping-math",
    "unsafe-fp-math",
];

pub fn is_demand(module: &Module, attribute: &Attribute) -> bool {
    match *attribute {
        Attribute::Known(kind, _) => DEMANDS.contains(&kind) || STACK_PROTECTION.contains(&kind),
        Attribute::String { key, .. } => {
            let key = &module.symbols[key];
            key.starts_with(b"no-builtin-") || STRING_DEMANDS.iter().any(|demand| key == demand.as_bytes())
        }
    }
}

fn is_permission(module: &Module, attribute: &Attribute) -> bool {
    match *attribute {
        Attribute::Known(kind, _) => kind == Attr::MustProgress,
        Attribute::String { key, .. } => {
            STRING_PERMISSIONS.iter().any(|permission| module.symbols[key] == *permission.as_bytes())
        }
    }
}

/// Returns what `ours`, the attributes of a function, become when it takes in code from one with `theirs`.
pub fn merged_attributes(module: &mut Module, ours: AttrSet, theirs: AttrSet) -> AttrSet {
    let stays = |it: &&Attribute| !is_permission(module, it) || module.attributes[theirs].contains(it);
    let kept: Vec<Attribute> = module.attributes[ours].iter().filter(stays).copied().collect();
    let kept = module.attributes.intern(&kept, &module.symbols);
    with_demands_of(module, kept, theirs)
}

/// Adds the demands among `theirs` to `ours`. Of two demands on one matter, the stricter stays.
pub fn with_demands_of(module: &mut Module, ours: AttrSet, theirs: AttrSet) -> AttrSet {
    let demands = module.attributes[theirs].iter().filter(|it| is_demand(module, it));
    let mut merged: Vec<Attribute> = demands.chain(&module.attributes[ours]).copied().collect();
    // Of two with one name, interning keeps the later.
    merged.order_by_key(|attribute| match *attribute {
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
