//! Marks a function's last call `tail`, which lets the back end give it the caller's frame.

use crate::analysis::{belongs_to_frame, returns_twice};
use crate::ir::*;
use crate::pass::Context;
use crate::pass::words::spelt;
use crate::trace::Explanation;

pub(super) fn run(cx: &mut Context) {
    let f = cx.function();
    if needs_its_frame(f) {
        return;
    }
    for call in f.blocks().filter_map(|block| last_call(f, block)).collect::<Vec<_>>() {
        cx.edit.update(call, |call| {
            if let Payload::Call(data) = &mut call.payload {
                data.tail = Some(TailKind::Tail);
            }
        });
        cx.step("tailcall.mark", |f| {
            let text = format!(
            "Only the return follows `{}`, and {} keeps nothing in its frame that the callee could reach.",
            spelt(f, call),
            f.label()
            );
            Explanation::new("Mark a tail call", text).focus([call])
        });
    }
}

/// Tells whether a callee might touch the frame of `f`: its stack slots or its arguments in memory. `tail` promises
/// that it does not.
fn needs_its_frame(f: Function) -> bool {
    let is_in_frame = |arg| {
        [Attr::ByVal, Attr::InAlloca, Attr::Preallocated]
            .iter()
            .any(|&it| f.module.attributes.has(f.arg_attrs(arg), it))
    };
    let mut insts = f.blocks().flat_map(|block| f.body.insts(block));
    f.signature().variadic
        || f.has_attr(Attr::PresplitCoroutine)
        || f.args().any(is_in_frame)
        || insts.any(|inst| {
            f[inst].opcode == Opcode::Alloca || returns_twice(f, inst) || belongs_to_frame(f, inst)
        })
}

fn last_call(f: Function, block: Block) -> Option<Inst> {
    let end = f.terminator(block);
    let call = f.insts(block).take_while(|&inst| inst != end).last()?;
    let is_plain = f[call].as_call().is_some_and(|data| data.tail.is_none() && data.bundles.is_empty())
        && f.called_function(call).is_some()
        && f.intrinsic(call).is_none();
    (is_plain && f[end].opcode == Opcode::Ret && f[end].operands.iter().all(|&it| it == call.into()))
        .then_some(call)
}
