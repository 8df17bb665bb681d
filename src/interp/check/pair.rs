//! Prepares two versions of a function to run on the same inputs.

use super::Versions;
use crate::interp::program::Program;
use crate::ir::Global;

/// Builds a program for each version of a function. An error says why the two differ without any need to run
/// them.
pub fn programs(versions: &mut dyn Versions, functions: [Global; 2]) -> Result<[Program; 2], String> {
    let mut build = |side: usize, peer: Option<&Program>| {
        Program::beside(versions.module(side).body_of(functions[side]), peer)
    };
    let mut before = build(0, None);
    let mut after = build(1, Some(&before));
    let is_new = |name: &_| !before.variables.contains_key(name) && after.variables[name].is_shared;
    if after.variables.keys().any(is_new) {
        before = build(0, Some(&after));
    }
    if !before.callees[before.entry].has_signature_of(&after.callees[after.entry]) {
        return Err("its parameters or its result have other types".into());
    }
    let has_counterpart = |index: &usize| {
        let own = &before.callees[*index];
        own.is_runnable()
            && after.callee_named(&own.name).is_some_and(|it| it.is_runnable() && it.has_signature_of(own))
    };
    before.companions = before.companions.iter().copied().filter(has_counterpart).collect();
    agree_on_declarations(&mut before, &mut after)?;
    Ok([before, after])
}

/// Merges the contracts of declared functions. What the original says of a declared function holds in both
/// versions. What the other says holds in both only for the library, whose functions LLVM knows without being
/// told.
fn agree_on_declarations(before: &mut Program, after: &mut Program) -> Result<(), String> {
    for new in after.callees.iter_mut().filter(|it| it.is_used && it.code.is_none() && it.is_external()) {
        let Some(old) = before.callees.iter_mut().find(|old| old.name == new.name && old.code.is_none())
        else {
            continue;
        };
        if new.is_library {
            old.contract = old.contract.and(&new.contract);
        } else if new.contract.is_pure() && !old.contract.is_pure() && old.is_used {
            return Err(format!("it says that {} writes no memory, and the original does not", new.name));
        }
        new.contract = new.contract.and(&old.contract);
    }
    Ok(())
}
