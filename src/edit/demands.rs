//! The function attributes that restrain the compiler. Code takes them along into any function that it joins.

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
/// The weakest first.
const STACK_PROTECTION: [Attr; 3] = [Attr::StackProtect, Attr::StackProtectStrong, Attr::StackProtectReq];
const STRING_DEMANDS: [&str; 4] =
    ["no-jump-tables", "probe-stack", "stack-probe-size", "min-legal-vector-width"];

pub fn is_demand(module: &Module, attribute: &Attribute) -> bool {
    match *attribute {
        Attribute::Known(kind, _) => DEMANDS.contains(&kind) || STACK_PROTECTION.contains(&kind),
        Attribute::String { key, .. } => {
            STRING_DEMANDS.iter().any(|demand| module.symbols[key] == *demand.as_bytes())
        }
    }
}

/// `ours` with the demands among `theirs`. Of two on one matter, the stricter stays.
pub fn with_demands_of(module: &mut Module, ours: AttrSet, theirs: AttrSet) -> AttrSet {
    let demands = module.attributes[theirs].iter().filter(|it| is_demand(module, it));
    let mut merged: Vec<Attribute> = demands.chain(&module.attributes[ours]).copied().collect();
    // Of two with one name, interning keeps the later.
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
