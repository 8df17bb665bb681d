//! Makes the callee's stack frame part of the caller's.

use super::Inlined;
use crate::analysis::{address_of, call_effects, escapes};
use crate::edit::{alloca, call_intrinsic, end_lifetime, integer, located_at, slot_pointer, start_lifetime};
use crate::ir::*;

pub(super) fn has_byval_argument(module: &Module, site: &Instruction) -> bool {
    let callee = site.callee().and_then(|callee| module[module.as_global(callee)?].as_function());
    let mut lists =
        site.as_call().map(|call| &call.attributes).into_iter().chain(callee.map(|it| &it.attributes));
    lists.any(|list| list.params.iter().any(|&set| module.attributes.has(set, Attr::ByVal)))
}

/// Returns the call's arguments. A `byval` one stands for a copy that the call makes, which is now written out.
pub(super) fn copy_byval_arguments(edit: &mut Editor, call: Inst, callee: Global) -> Vec<Value> {
    let promised = edit.module.body_of(callee).header().attributes.clone();
    let only_reads = !call_effects(edit.function(), call).anywhere().contains(Access::WRITE);
    let mut arguments = edit[call].arguments().to_vec();
    for (index, argument) in arguments.iter_mut().enumerate() {
        let f = edit.function();
        let set = promised.param(index);
        let Some(AttrValue::Type(ty)) = f.module.attributes.get(set, Attr::ByVal) else { continue };
        let align = f.module.attributes.int(set, Attr::Align).unwrap_or(1);
        // The callee's `align` describes the copy. Only the call's says how the original is aligned.
        let at_site = f[call].as_call().map(|data| data.attributes.param(index)).unwrap_or_default();
        let source_align = f.module.attributes.int(at_site, Attr::Align).unwrap_or(1);
        // The original can serve if the callee can tell the two apart neither by writing nor by their addresses.
        let source = f.module.body_of(callee);
        let shows_address = source.args().nth(index).is_some_and(|copy| escapes(source, copy.into()));
        if !only_reads || shows_address || known_alignment(f, *argument) < align {
            let slot = add_slot(edit, *argument, ty, align.max(source_align));
            fill_slot(edit, call, slot, *argument, source_align);
            *argument = slot.into();
        }
    }
    arguments
}

fn known_alignment(f: Function, pointer: Value) -> u64 {
    let address = address_of(f, pointer);
    match (f.definition(address.base).map(|base| &base.payload), address.offset) {
        (Some(&Payload::Alloca { align, .. }), Some(0)) => align,
        _ => 1,
    }
}

/// Adds a slot to the caller's frame for a copy of the `allocated` at `source`.
fn add_slot(edit: &mut Editor, source: Value, allocated: Type, least_align: u64) -> Inst {
    let align = edit.module.layout_of(allocated).map_or(1, |layout| layout.preferred_align).max(least_align);
    let slot =
        Instruction { payload: Payload::Alloca { allocated, align }, ..alloca(edit.module, allocated) };
    let slot = Instruction { ty: edit.function().type_of(source), ..slot };
    edit.insert(edit.start_of(edit.entry()), NewName::After(source, ""), slot)
}

/// Copies from `source` into `slot`, just before `call`.
fn fill_slot(edit: &mut Editor, call: Inst, slot: Inst, source: Value, source_align: u64) {
    let Payload::Alloca { allocated, align } = edit[slot].payload else {
        unreachable!("a slot is an alloca")
    };
    start_lifetime(edit, At::Before(call), slot.into());
    let size = edit.module.layout_of(allocated).map_or(0, TypeLayout::store_size);
    let size = integer(edit.module, Type::I64, size);
    let mut copy =
        call_intrinsic(edit, "memcpy", Type::VOID, &[slot.into(), source, size, Constant::FALSE.into()]);
    if let Payload::Call(data) = &mut copy.payload {
        let Module { attributes, symbols, .. } = &mut *edit.module;
        let aligned =
            |align| attributes.intern(&[Attribute::Known(Attr::Align, AttrValue::Int(align))], symbols);
        data.attributes.params = [align, source_align].map(aligned).into_iter().collect();
    }
    edit.insert(At::Before(call), NewName::Unnamed, located_at(copy, &edit[call]));
}

/// Moves the slots of a fixed size to the caller's entry, so that a loop around the call does not pile them up, and
/// returns them. For the other slots, the stack pointer is restored at each return.
pub(super) fn adopt_slots(edit: &mut Editor, inlined: &Inlined, byval_copies: &[Value]) -> Vec<Inst> {
    let first = inlined.blocks[0];
    let returns = inlined.blocks.iter().map(|&block| edit.terminator(block));
    let returns: Vec<Inst> = returns.filter(|&last| edit[last].opcode == Opcode::Ret).collect();
    let is_fixed = |&slot: &Inst| {
        edit.block_of(slot) == first
            && edit[slot].operands[0].is_const()
            && !edit[slot].flags.contains(Flags::INALLOCA)
    };
    let slots = inlined.insts(edit).filter(|&inst| edit[inst].opcode == Opcode::Alloca);
    let (fixed, dynamic): (Vec<Inst>, Vec<Inst>) = slots.partition(is_fixed);
    for &ret in &returns {
        for &copy in byval_copies.iter() {
            end_lifetime(edit, At::Before(ret), copy);
        }
    }
    let top = edit.start_of(edit.entry());
    for &slot in fixed.iter() {
        edit.move_inst(slot, top);
    }
    let start = edit.start_of(first);
    for &slot in &fixed {
        let has_markers = edit.users(slot).any(|user| edit.function().is_lifetime_marker(user));
        if !has_markers && !edit[slot].flags.contains(Flags::SWIFTERROR) {
            start_lifetime(edit, start, slot.into());
            for &ret in returns.iter() {
                end_lifetime(edit, At::Before(ret), slot.into());
            }
        }
    }
    if !dynamic.is_empty() {
        let pointer = slot_pointer(edit.module);
        let save = call_intrinsic(edit, "stacksave", pointer, &[]);
        let saved = edit.insert(edit.start_of(first), NewName::Text("savedstack"), save);
        for ret in returns {
            let restore = call_intrinsic(edit, "stackrestore", Type::VOID, &[saved.into()]);
            edit.insert(At::Before(ret), NewName::Unnamed, restore);
        }
    }
    fixed
}
