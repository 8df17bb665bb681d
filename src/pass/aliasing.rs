//! Says why two accesses to memory may alias, and whether `restrict` might tell them apart.

use super::words::name;
use crate::analysis::{address_of, as_variable, base_of};
use crate::ir::{AtomicOrdering, Function, Inst, Opcode, Value};
use crate::trace::{Decision, Parameter, Remedy};

/// Adds the cause to `decision`, in which `other` has stopped a pass from moving or removing `access`.
pub fn with_alias_cause(decision: Decision, f: Function, access: Inst, other: Inst) -> Decision {
    let Some(base) = f[access].address().map(|address| base_of(f, address)) else { return decision };
    let other_address = f[other].address().map(|address| address_of(f, address));
    let is_object = |base: Value| {
        as_variable(f, base).is_some() || f.definition(base).is_some_and(|it| it.opcode == Opcode::Alloca)
    };
    let own = name(f, base);
    let mut is_separable = true;
    let cause = match other_address {
        _ if f[other].ordering() > Some(AtomicOrdering::Unordered) => {
            is_separable = false;
            "It is atomic, so another thread may act there.".into()
        }
        None if !f.opcode(other).is_call() => return decision,
        None if f[other].arguments().iter().any(|&it| base_of(f, it) == base) => {
            is_separable = false;
            format!("The call is given {}{own}.", if is_object(base) { "the address of " } else { "" })
        }
        None if is_object(base) => format!("Nothing shows that the callee cannot reach {own}."),
        None => format!("Nothing shows that the callee cannot reach what {own} points to."),
        Some(address) if address.base == base => {
            is_separable = false;
            let is_certain = address.offset.is_some()
                && f[access].address().is_some_and(|it| address_of(f, it).offset.is_some());
            format!(
                "Both go through {own}, {}.",
                if is_certain { "to bytes that overlap" } else { "at offsets that may be equal" }
            )
        }
        Some(address) => {
            let theirs = name(f, address.base);
            match (base, address.base) {
                (Value::Arg(_), Value::Arg(_)) => {
                    format!("The caller may pass {own} and {theirs} pointing into one object.")
                }
                _ if is_object(base) => format!("Nothing shows that {theirs} does not point to {own}."),
                (_, object) if is_object(object) => {
                    format!("Nothing shows that {own} does not point to {theirs}.")
                }
                _ => format!("Nothing shows that {own} and {theirs} point to different objects."),
            }
        }
    };
    let bases = [Some(base), other_address.map(|address| address.base)];
    let parameter = bases.into_iter().flatten().find(|base| is_separable && base.as_arg().is_some());
    let restrict = parameter.map(|parameter| {
        let spell = |name| f.module.symbols.spell(name).to_string();
        Remedy::Restrict(Parameter {
            function: spell(f.module[f.global].name),
            name: spell(f.name(parameter)),
        })
    });
    Decision {
        text: format!("{} {cause}", decision.text),
        remedy: decision.remedy.clone().or(restrict),
        ..decision
    }
}
