//! Finds which parts of memory a function may access, and what it does with its pointer parameters.

use crate::analysis::{
    OrderedSet, address_of, as_variable, call_effects, closure, derived_pointers, memory_access,
};
use crate::ir::*;

/// Sums up what the functions of one component access.
pub(super) fn effects_of(module: &Module, component: &OrderedSet<Global>) -> MemoryEffects {
    let mut effects = MemoryEffects::everywhere(Access::empty());
    // A recursive call does to what it is passed whatever the component does to its arguments.
    let mut passed_on = effects;
    for f in component.iter().map(|&function| module.body_of(function)) {
        for inst in f.blocks().flat_map(|block| f.body.insts(block)) {
            if is_recursive_call(f, inst, component) {
                passed_on = passed_on.union(through_arguments(f, inst, Access::all()));
            } else {
                effects = effects.union(effects_of_inst(f, inst));
            }
        }
    }
    effects =
        effects.union(passed_on.intersection(MemoryEffects::everywhere(effects.on(MemoryPart::Arguments))));
    // Keeping a variable in a register during a loop loads it first, so what is written may come to be read.
    let written = MemoryPart::ALL.iter().filter(|&&part| effects.on(part).contains(Access::WRITE));
    written.fold(effects, |widened, &part| widened.with(part, Access::all()))
}

/// Tells whether `inst` calls a function of the component, and does nothing besides.
pub(super) fn is_recursive_call(f: Function, inst: Inst, component: &OrderedSet<Global>) -> bool {
    let copies_memory = |index| f.call_param_has(inst, index, Attr::ByVal);
    f.called_function(inst).is_some_and(|callee| component.contains(&callee))
        && f[inst].as_call().is_some_and(|call| call.bundles.is_empty())
        && !(0..f[inst].arguments().len()).any(copies_memory)
}

fn effects_of_inst(f: Function, inst: Inst) -> MemoryEffects {
    let access = memory_access(f, inst);
    match f[inst].address() {
        _ if f.opcode(inst).is_call() => {
            let own = call_effects(f, inst);
            // What the callee reaches by a pointer that has escaped may be an argument of ours.
            let effects = own.with(MemoryPart::Arguments, own.on(MemoryPart::Other));
            effects.union(through_arguments(f, inst, own.on(MemoryPart::Arguments)))
        }
        Some(pointer) if f[inst].is_volatile() => {
            through(f, pointer, access).with(MemoryPart::Inaccessible, access)
        }
        Some(pointer) if f[inst].ordering().is_none() => through(f, pointer, access),
        _ => MemoryEffects::everywhere(access),
    }
}

fn through_arguments(f: Function, call: Inst, access: Access) -> MemoryEffects {
    let mut effects = MemoryEffects::everywhere(Access::empty());
    for (index, &argument) in f[call].arguments().iter().enumerate() {
        if f.module.types.is_pointer(f.module.types.scalar(f.type_of(argument))) {
            effects = effects.union(through(f, argument, access_to_argument(f, call, index, access)));
        }
    }
    effects
}

/// Narrows `access` by the attributes of one argument. The copy for a `byval` is made whatever the callee does.
fn access_to_argument(f: Function, call: Inst, index: usize, access: Access) -> Access {
    let has = |attr| f.call_param_has(call, index, attr);
    let limits = [(Attr::ReadNone, Access::empty()), (Attr::ReadOnly, Access::READ)];
    let allowed = limits.into_iter().find(|&(attr, _)| has(attr)).map_or(access, |(_, limit)| access & limit);
    if has(Attr::ByVal) { Access::READ } else { allowed }
}

/// Tells which parts of memory an access through `pointer` may touch. The function's own slots do not count.
fn through(f: Function, pointer: Value, access: Access) -> MemoryEffects {
    const MOST_SOURCES: usize = 32;
    let mut budget = MOST_SOURCES;
    let mut effects = MemoryEffects::everywhere(Access::empty());
    if access.is_empty() {
        return effects;
    }
    let elsewhere = effects.with(MemoryPart::Other, access).with(MemoryPart::Errno, access);
    let in_arguments = effects.with(MemoryPart::Arguments, access);
    closure([pointer], |pointer| {
        budget = budget.saturating_sub(1);
        let base = address_of(f, pointer).base;
        let reached = match (f.definition(base), as_variable(f, base)) {
            (Some(phi), _) if phi.opcode == Opcode::Phi && budget > 0 => {
                return phi.incoming().map(|(value, _)| value).collect();
            }
            (Some(select), _) if select.opcode == Opcode::Select && budget > 0 => {
                return select.operands[1..].to_vec();
            }
            (Some(slot), _) if slot.opcode == Opcode::Alloca => return Vec::new(),
            (_, Some((_, variable))) if variable.is_constant && access == Access::READ => return Vec::new(),
            (_, Some(_)) => elsewhere,
            _ if base.as_arg().is_some() => in_arguments,
            _ => elsewhere.union(in_arguments),
        };
        effects = effects.union(reached);
        Vec::new()
    });
    effects
}

/// Tells what the function does through a parameter whose address does not escape.
pub(super) fn access_through(f: Function, parameter: Arg) -> Access {
    let pointers = derived_pointers(f, parameter.into());
    let mut access = Access::empty();
    for user in pointers.iter().flat_map(|&pointer| f.body.users(pointer)) {
        if !f.opcode(user).is_call() {
            access |= memory_access(f, user);
        }
        for (index, _) in f[user].arguments().iter().enumerate().filter(|(_, it)| pointers.contains(*it)) {
            access |= access_to_argument(f, user, index, call_effects(f, user).on(MemoryPart::Arguments));
        }
    }
    access
}
