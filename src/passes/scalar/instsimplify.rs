//! Replaces each instruction whose result is a constant or an existing value, and removes what becomes dead.
//! It never makes a new instruction, and never changes the control-flow graph.
//!
//! ```text
//! %same = add %x, 0
//! %none = sub %same, %x     →    ret 0
//! ret %none
//! ```

use super::dce::remove_unused;
use crate::analysis::{DomTree, OrderedSet};
use crate::edit::{remove_if_dead, simplified_by_rule};
use crate::ir::Inst;
use crate::pass::words::{name, names, spelt};
use crate::pass::{Context, Pass, Run, Topic};
use crate::trace::{Decision, Explanation, Subject, Verdict};

pub static PASS: Pass = Pass::new(
    "instsimplify",
    "Replace instructions whose result is a constant or an existing value.",
    Topic::Local,
    Run::Function(run),
);

fn run(cx: &mut Context) {
    let dom = cx.dom();
    let mut pending: OrderedSet<Inst> =
        dom.reverse_postorder().iter().flat_map(|&block| cx.insts(block)).collect();
    // The worklist is popped from its end.
    pending.reverse();
    let mut has_changed = false;
    while let Some(inst) = pending.pop() {
        if cx.has_inst(inst) && dom.is_reachable(cx.block_of(inst)) {
            // Its users may become simpler in turn, so they are looked at again.
            let users: Vec<Inst> = cx.users(inst).filter(|&user| user != inst).collect();
            if replace(cx, &dom, inst, "instsimplify.replace") {
                pending.extend(users);
                has_changed = true;
            } else {
                has_changed |= remove_unused(cx, inst, "instsimplify.remove");
            }
        }
    }
    if !has_changed {
        cx.decide(|f| {
            let text = format!(
                "Each reachable instruction of {} has an effect or a user, and no rule shows one to be a constant or an existing value.",
                f.label()
            );
            Decision::new(Subject::Function, Verdict::LeftAlone, "instsimplify.nothing", text)
        });
    }
}

/// Replaces `inst` if a rule simplifies it, as a step of this `kind`, and returns whether one did.
pub(super) fn replace(cx: &mut Context, dom: &DomTree, inst: Inst, kind: &'static str) -> bool {
    if !cx.is_used(inst) {
        return false;
    }
    let Some((value, rule)) = simplified_by_rule(&mut cx.edit, dom, inst) else { return false };
    let users: Vec<Inst> = cx.users(inst).filter(|&user| user != inst).collect();
    cx.edit.replace_all_uses(inst.into(), value);
    let removed = remove_if_dead(&mut cx.edit, inst.into());
    cx.step(kind, |f| {
        let mut text = format!("`{}` is just {}. The rule: {rule}.", spelt(f, inst), name(f, value));
        if let [_, dead @ ..] = &removed[..]
            && !dead.is_empty()
        {
            text += &format!(" Then nothing needs {} either.", names(f, dead.iter().copied()));
        }
        Explanation::new("Simplify an instruction", text)
            .focus([inst.into(), value])
            .focus(users.iter().copied())
    });
    true
}
