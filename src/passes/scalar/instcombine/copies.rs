//! Lets a local array that is filled from a constant, and then only read, be that constant.

use crate::analysis::{DomTree, as_variable, derived_pointers, escapes, fixed_layout, may_write};
use crate::ir::*;
use crate::pass::Context;
use crate::pass::words::name;
use crate::trace::Explanation;

pub(super) fn use_constant_source(cx: &mut Context, _: &DomTree, copy: Inst) -> bool {
    let Some((slot, source)) = only_copy(cx.function(), copy) else { return false };
    let markers = Vec::from_iter(cx.users(slot).filter(|&user| cx.function().is_lifetime_marker(user)));
    for inst in markers.into_iter().chain([copy]) {
        cx.edit.remove(inst);
    }
    cx.edit.replace(slot, source);
    cx.step("instcombine.use-constant", |f| {
        let text = format!(
            "{} is filled from the constant {}, and after that it is only read. So the constant is read in its place.",
            name(f, slot),
            name(f, source)
        );
        Explanation::new("Read a constant in place of its copy", text).focus([slot, copy])
    });
    true
}

/// Returns the slot and the constant, if `copy` is all that writes the slot and the constant can stand for it.
fn only_copy(f: Function, copy: Inst) -> Option<(Inst, Value)> {
    f.intrinsic(copy).filter(|&it| it == Intrinsic::MemCpy && f.opcode(copy) == Opcode::Call)?;
    let &[Value::Inst(slot), source, _, Value::Const(Constant::FALSE)] = f[copy].arguments() else {
        return None;
    };
    let Payload::Alloca { allocated, align } = f[slot].payload else { return None };
    let (data, variable) = as_variable(f, source)?;
    let only_reads = |user: Inst| user == copy || f.is_lifetime_marker(user) || !may_write(f, user);
    let fits = variable.is_constant
        && variable.initializer.is_some()
        && data.thread_local.is_none()
        && data.align.unwrap_or(1) >= align
        && f.type_of(source) == f[slot].ty
        && f.int(f[slot].operands[0]) == Some(1)
        && fixed_layout(f, data.value_type)?.stride() >= fixed_layout(f, allocated)?.stride()
        && !escapes(f, slot.into())
        && derived_pointers(f, slot.into()).iter().all(|&pointer| f.users(pointer).all(only_reads));
    fits.then_some((slot, source))
}
