//! Sinks the instructions that only the code after the loop needs into the exits, where they use the last iteration's
//! values.

use super::{can_insert_in_exit, clobber, is_movable};
use crate::analysis::{AccessesByObject, Loop, OrderedSet};
use crate::edit::{drop_location, forget_value};
use crate::ir::*;
use crate::pass::Context;
use crate::pass::aliasing::with_alias_cause;
use crate::pass::words::{loop_place, name, names, spelt};
use crate::trace::{Decision, Explanation, Subject, Verdict};

pub(super) fn run(cx: &mut Context, the_loop: Loop, writers: &AccessesByObject) {
    let dom = cx.dom();
    let mut blocks: Vec<Block> = the_loop.own_blocks().collect();
    blocks.order_by_key(|&block| dom.place(block));
    // Backwards an instruction comes before its operands, so one sweep moves whole chains.
    for inst in blocks.iter().flat_map(|&block| cx.insts(block)).collect::<Vec<_>>().into_iter().rev() {
        let f = cx.function();
        if !is_only_needed_after(f, the_loop, inst) || !is_movable(f, inst) || !can_be_copied(f, inst) {
            continue;
        }
        // A sunk load needs this check even if its memory never changes, since the loop may free that memory.
        match clobber(f, inst, writers) {
            None => sink(cx, the_loop, inst),
            Some(writer) => cx.decide(|f| {
                let text = format!(
                    "Only the code after the loop needs {}, but it is not sunk: `{}` may change the memory that it reads.",
                    name(f, inst), spelt(f, writer)
                );
                let decision = Decision::new(Subject::Instruction(inst), Verdict::LeftAlone, "licm.not-sunk", text);
                with_alias_cause(Decision { blame: Some(writer), ..decision }, f, inst, writer)
            }),
        }
    }
}

/// Tells whether only code after the loop uses `inst`. In LCSSA form, its users are then phis in the exits, which must
/// have no other value to choose.
fn is_only_needed_after(f: Function, the_loop: Loop, inst: Inst) -> bool {
    let is_exit_phi = |user: Inst| {
        f[user].opcode == Opcode::Phi
            && !the_loop.contains(f.block_of(user))
            && f[user].incoming().all(|(value, _)| value == inst.into())
            && can_insert_in_exit(&f, the_loop, f.block_of(user))
    };
    f.is_used(inst) && f.users(inst).all(is_exit_phi)
}

/// Tells whether each exit can get a copy of `inst`, whose operands reach it through phis.
fn can_be_copied(f: Function, inst: Inst) -> bool {
    !f.call_has(inst, Attr::NoDuplicate) && f[inst].operands.iter().all(|&it| f.type_of(it) != Type::TOKEN)
}

fn sink(cx: &mut Context, the_loop: Loop, inst: Inst) {
    let phis: OrderedSet<Inst> = cx.users(inst).collect();
    let exits: OrderedSet<Block> = phis.iter().map(|&phi| cx.block_of(phi)).collect();
    forget_value(&mut cx.edit, inst);
    drop_location(&mut cx.edit, inst);
    let original = cx[inst].clone();
    let mut sunk = Vec::new();
    for &exit in &exits {
        let operands = original.operands.iter().map(|&operand| value_in_exit(cx, operand, exit)).collect();
        let instruction = Instruction { operands, ..original.clone() };
        let at = cx.after_phis(exit);
        if sunk.is_empty() {
            cx.edit.move_inst(inst, at);
            cx.edit.update(inst, |old| *old = instruction);
            sunk.push(inst);
        } else {
            sunk.push(cx.edit.insert_clone(inst, at, NewName::After(inst.into(), ".le"), instruction));
        }
    }
    for phi in phis {
        let exit = exits.get_index_of(&cx.block_of(phi)).expect("each phi's block is listed");
        cx.edit.replace(phi, sunk[exit].into());
    }
    cx.step("licm.sink", |f| {
        let text = format!(
            "The loop at {} computed {}, but only the last result is used, after the loop. It is now computed once, in {}.", loop_place(f, the_loop.header()), name(f, inst), names(f, exits));
        Explanation::new(format!("Sink {}", name(f, inst)), text).focus(sunk)
    });
}

/// Returns `value` as `exit` may use it: through an LCSSA phi, if it comes from a loop that ends there.
fn value_in_exit(cx: &mut Context, value: Value, exit: Block) -> Value {
    let loops = cx.loops();
    let defining_loop = value.as_inst().and_then(|inst| loops.innermost(cx.block_of(inst)));
    if defining_loop.is_none_or(|defining| defining.contains(exit)) {
        return value;
    }
    let existing = cx.phis(exit).find(|&phi| cx[phi].incoming().all(|(entry, _)| entry == value));
    let phi = existing.unwrap_or_else(|| {
        let phi =
            Instruction::phi(cx.function().type_of(value), cx.predecessors(exit).map(|from| (value, from)));
        cx.edit.insert(cx.start_of(exit), NewName::Suffixed(value, ".lcssa"), phi)
    });
    phi.into()
}
