//! Dead code elimination: removes each instruction that has no effect and whose result nothing uses, and then
//! whatever only that one used.
//!
//! ```text
//! %square = mul %x, %x
//! %unused = add %square, 1     →    ret %x
//! ret %x
//! ```
//!
//! It keeps values that only use each other, such as an unused loop counter. `adce` removes those too.

use crate::edit::remove_if_dead;
use crate::ir::{Inst, Type};
use crate::pass::words::{agree, name, names, spelt};
use crate::pass::{Context, Pass, Run, Topic};
use crate::trace::{Decision, Explanation, Subject, Verdict};

pub static PASS: Pass = Pass::new(
    "dce",
    "Remove the instructions that have no effect and no user.",
    Topic::Constants,
    Run::Function(run),
);

fn run(cx: &mut Context) {
    let insts: Vec<Inst> = cx.blocks().flat_map(|block| cx.insts(block)).collect();
    let mut has_changed = false;
    for inst in insts {
        has_changed |= remove_unused(cx, inst, "dce.remove");
    }
    if !has_changed {
        cx.decide(|f| {
            let text = format!("Each instruction of {} has an effect, or a result that is used.", f.label());
            Decision::new(Subject::Function, Verdict::LeftAlone, "dce.nothing", text)
        });
    }
}

/// Removes `inst` if it is dead, as a step of this `kind`, and returns whether it was.
pub(super) fn remove_unused(cx: &mut Context, inst: Inst, kind: &'static str) -> bool {
    let removed = remove_if_dead(&mut cx.edit, inst.into());
    let Some((_, dead_operands)) = removed.split_first() else { return false };
    cx.step(kind, |f| {
        let mut text = match f[inst].ty {
            Type::VOID => format!("`{}` has no effect.", spelt(f, inst)),
            _ => format!("Nothing uses {}, and computing it has no effect.", name(f, inst)),
        };
        if !dead_operands.is_empty() {
            let are = agree(dead_operands.len(), "is", "are");
            text += &format!(" Without it, {} {are} dead too.", names(f, dead_operands.iter().copied()));
        }
        Explanation::new("Remove a dead instruction", text).focus(removed.iter().copied())
    });
    true
}
