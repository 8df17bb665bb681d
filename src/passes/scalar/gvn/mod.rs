//! Global value numbering: values that are sure to be equal get one number, and one of them serves for all.
//!
//! ```text
//! %a = load %p                    %a = load %p
//! store 0, %elsewhere        →    store 0, %elsewhere
//! %b = load %p                    ret 0
//! ret (%a + 1) - (1 + %b)
//! ```
//!
//! An instruction's number follows from its operation and its operands' numbers. A load has one more operand:
//! its clobber, which is the last node of MemorySSA that may have changed what it reads.

mod joins;
mod table;

use super::instsimplify;
use crate::analysis::{DomTree, MemoryNode, MemorySsa};
use crate::edit::reuse;
use crate::ir::*;
use crate::pass::aliasing::with_alias_cause;
use crate::pass::words::{name, spelt};
use crate::pass::{Context, OptParameter, Pass, Run, Topic};
use crate::trace::{Decision, Explanation, Subject, Verdict};
use table::ValueTable;

pub static PASS: Pass = Pass {
    opt_parameters: &[
        OptParameter::Switch("pre"),
        OptParameter::Switch("load-pre"),
        OptParameter::Switch("split-backedge-load-pre"),
        OptParameter::Switch("memdep"),
        OptParameter::Switch("memoryssa"),
    ],
    ..Pass::new(
        "gvn",
        "Give equal values one number, loads included, and compute each only once.",
        Topic::Redundancy,
        Run::Function(run),
    )
};

/// For a larger function, only the replacements are shown.
const MAX_SIZE_SHOWN_IN_FULL: usize = 60;
/// An explanation looks this far back for an earlier access.
const MAX_LINES_SEARCHED: usize = 64;

fn run(cx: &mut Context) {
    let dom = cx.dom();
    let edits_before = cx.edit_count();
    let memory = cx.memory_ssa();
    let mut table = ValueTable::default();
    let shows_all = cx.size() <= MAX_SIZE_SHOWN_IN_FULL;
    for &block in dom.reverse_postorder() {
        let known = table.len();
        for inst in cx.insts(block).collect::<Vec<_>>() {
            if cx.has_inst(inst) {
                instsimplify::replace(cx, &dom, inst, "gvn.simplify");
            }
            if cx.has_inst(inst) && cx[inst].ty != Type::VOID {
                number(cx, &dom, &memory, &mut table, inst);
            }
        }
        if shows_all && table.len() > known {
            cx.step("gvn.number-block", |f| {
                let text = format!(
                    "Each value of {} gets a value number, which stands for its operation and the numbers of its operands.",
                    name(f, block)
                );
                table.shown(f, Explanation::new("Number the values of a block", text).focus([block]), known..table.len())
            });
        }
        propagate_condition(cx, &dom, block);
    }
    joins::replace_loads(cx, &dom);
    if cx.edit_count() == edits_before {
        cx.decide(|f| {
            let text =
                format!("No value of {} has the same value number as one that dominates it.", f.label());
            Decision::new(Subject::Function, Verdict::LeftAlone, "gvn.nothing", text)
        });
    }
}

fn number(cx: &mut Context, dom: &DomTree, memory: &MemorySsa, table: &mut ValueTable, inst: Inst) {
    let f = cx.function();
    let is_load = f[inst].opcode == Opcode::Load && f[inst].plain_access().is_some();
    let clobber = is_load.then(|| memory.clobber_of(f, dom, inst)).flatten();
    if let Some(MemoryNode::Def(store)) = clobber
        && f.has_inst(store)
        && f[store]
            .plain_access()
            .is_some_and(|address| table.number_of(address) == table.number_of(f[inst].operands[0]))
        && f.type_of(f[store].operands[0]) == f[inst].ty
    {
        cx.edit.replace(inst, cx[store].operands[0]);
        return cx.step("gvn.forward-store", |f| {
            let text = format!(
                "Going back through MemorySSA, the last write that may touch what {} reads is `{}`, to that very address. \
                 So it is {}.",
                name(f, inst),
                spelt(f, store),
                name(f, f[store].operands[0])
            );
            Explanation::new("Forward a store", text).focus([inst, store])
        });
    }
    let number = table.assign(f, inst, clobber);
    let is_available =
        |&leader: &Inst| f.has_inst(leader) && dom.dominates(f.block_of(leader), f.block_of(inst));
    let Some(leader) = table.members(number).filter(|&member| member != inst).find(is_available) else {
        if let Some(MemoryNode::Def(writer)) = clobber.filter(|_| cx.recorder.is_on()) {
            explain_reload(cx, dom, inst, writer);
        }
        return;
    };
    reuse(&mut cx.edit, inst, leader.into());
    cx.step(if is_load { "gvn.reuse-load" } else { "gvn.reuse" }, |f| {
        let how =
            if is_load { " Both read the same address, and no write in between can touch it." } else { "" };
        let text = format!(
            "{1} dominates {0} and has the same value number, #{number}.{how} So {1} replaces {0}.",
            name(f, inst),
            name(f, leader)
        );
        let title = if is_load { "Reuse a load" } else { "Reuse an equal value" };
        table.shown(f, Explanation::new(title, text).focus([inst, leader]), number..number + 1)
    });
}

/// Says why `load` stays, if `writer` is all that parts it from an earlier access to the same address.
fn explain_reload(cx: &mut Context, dom: &DomTree, load: Inst, writer: Inst) {
    let f = cx.function();
    if !f.has_inst(writer) {
        return;
    }
    let previous =
        |&line: &Inst| f.previous_line(line).or_else(|| f.last_line(dom.parent(f.block_of(line))?));
    let is_same = |&other: &Inst| {
        f[other].plain_access() == f[load].address() && f.type_of(f.accessed_value(other)) == f[load].ty
    };
    let Some(earlier) =
        std::iter::successors(previous(&writer), previous).take(MAX_LINES_SEARCHED).find(is_same)
    else {
        return;
    };
    cx.decide(|f| {
        let text = format!(
            "{} reads the same address as `{}`, but stays: `{}` comes between them, and may change that memory.",
            name(f, load),
            spelt(f, earlier),
            spelt(f, writer)
        );
        let decision = Decision::new(Subject::Instruction(load), Verdict::LeftAlone, "gvn.clobbered", text);
        with_alias_cause(Decision { blame: Some(writer), ..decision }, f, load, writer)
    });
}

/// Uses what the branch of `block` implies in the blocks that one of its edges dominates: the value of the condition,
/// and the value of an integer that the condition found equal to a constant.
fn propagate_condition(cx: &mut Context, dom: &DomTree, block: Block) {
    let Some((condition, targets)) = cx[cx.terminator(block)].as_branch().filter(|(_, [yes, no])| yes != no)
    else {
        return;
    };
    for (target, truth) in targets.into_iter().zip([true, false]) {
        if !dom.is_only_entered_from(cx, target, block) {
            continue;
        }
        let equality = cx.function().definition(condition).filter(|compare| {
            compare.payload == Payload::ICmp(if truth { IntPredicate::Eq } else { IntPredicate::Ne })
                && cx.function().int(compare.operands[1]).is_some()
        });
        let equality = equality.map(|compare| (compare.operands[0], compare.operands[1]));
        for (value, constant) in [(condition, Constant::bool(truth).into())].into_iter().chain(equality) {
            let is_dominated =
                |&user: &Inst| cx[user].opcode != Opcode::Phi && dom.dominates(target, cx.block_of(user));
            let users: Vec<Inst> = cx.users(value).filter(is_dominated).collect();
            for &user in users.iter() {
                cx.edit.replace_operand(user, value, constant);
            }
            if !users.is_empty() {
                cx.step("gvn.use-condition", |f| {
                    let text = format!(
                        "{} is only reached when {} is {truth}. So in every block that it dominates, {} is {}.",
                        name(f, target),
                        name(f, condition),
                        name(f, value),
                        name(f, constant)
                    );
                    Explanation::new("Propagate the branch condition", text)
                        .focus(users)
                        .focus([f.terminator(block)])
                });
            }
        }
    }
}
