//! Replaces each instruction whose result is a constant or an existing value, and removes what falls idle.
//! It never makes a new instruction, and never changes the graph.
//!
//! ```text
//! %same = add %x, 0
//! %none = sub %same, %x     →    ret 0
//! ret %none
//! ```

use super::context::Context;
use super::words::{agree, name, names, spelt};
use crate::analysis::{DomTree, OrderedSet};
use crate::edit::{remove_if_dead, simplified_by_rule};
use crate::ir::Inst;
use crate::trace::{Ruling, Story, Subject, Verdict};

pub(super) fn run(cx: &mut Context) {
    let dom = cx.dom();
    let mut pending: OrderedSet<Inst> =
        dom.reverse_postorder().iter().flat_map(|&block| cx.insts(block)).collect();
    // The next one comes last.
    pending.reverse();
    let mut has_changed = false;
    while let Some(inst) = pending.pop() {
        if cx.has_inst(inst) && dom.is_reachable(cx.block_of(inst)) {
            has_changed |= replace(cx, &dom, inst, &mut pending) || remove_idle(cx, inst);
        }
    }
    if !has_changed {
        cx.decide(|f| {
            let text = format!(
                "Each instruction of {} is needed, and no rule shows one to be a constant or a value that is there already.",
                f.label()
            );
            Ruling::new(Subject::Function, Verdict::LeftAlone, "instsimplify.nothing", text)
        });
    }
}

/// The users of `inst` may become simpler in turn, so they are looked at again.
fn replace(cx: &mut Context, dom: &DomTree, inst: Inst, pending: &mut OrderedSet<Inst>) -> bool {
    if !cx.is_used(inst) {
        return false;
    }
    let Some((value, rule)) = simplified_by_rule(&mut cx.edit, dom, inst) else { return false };
    let users: Vec<Inst> = cx.users(inst).filter(|&user| user != inst).collect();
    cx.edit.replace_all_uses(inst.into(), value);
    let removed = remove_if_dead(&mut cx.edit, inst.into());
    cx.step("instsimplify.replace", |f| {
        let mut text = format!("`{}` is just {}. The rule: {rule}.", spelt(f, inst), name(f, value));
        if let [_, idle @ ..] = &removed[..]
            && !idle.is_empty()
        {
            text += &format!(" Then nothing needs {} either.", names(f, idle.iter().copied()));
        }
        Story::new("Simplify an instruction", text).focus([inst.into(), value]).focus(users.iter().copied())
    });
    pending.extend(users);
    true
}

fn remove_idle(cx: &mut Context, inst: Inst) -> bool {
    let removed = remove_if_dead(&mut cx.edit, inst.into());
    if !removed.is_empty() {
        cx.step("instsimplify.remove", |f| {
            let text = format!(
                "Nothing needs {}, and {} no effect.",
                names(f, removed.iter().copied()),
                agree(removed.len(), "it has", "they have")
            );
            Story::new("Remove what is unused", text).focus(removed.iter().copied())
        });
    }
    !removed.is_empty()
}
